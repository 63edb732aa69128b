//! The `winning-moves` command.

use std::process::ExitCode;

use winning_moves::config::{Cli, Command};
use winning_moves::server;

fn main() -> ExitCode {
    let cli = match Cli::from_env() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            // The first paragraph has the cause; the rest is usage.
            let message = error.to_string();
            let cause = message
                .lines()
                .map(str::trim)
                .take_while(|line| !line.is_empty());
            eprintln!("{} (see --help)", cause.collect::<Vec<_>>().join(" "));
            return ExitCode::from(2);
        }
        Err(help_or_version) => help_or_version.exit(),
    };
    let outcome = match cli.command {
        None => server::run(&cli.config),
        Some(Command::Healthcheck) => server::healthcheck(&cli.config),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
