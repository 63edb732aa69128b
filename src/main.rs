//! The `winning-moves` command.

use std::process::ExitCode;

use clap::Parser;
use winning_moves::config::{Cli, Command};
use winning_moves::server;

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            // The first line has the cause; the rest is usage.
            let message = error.to_string();
            eprintln!(
                "{} (see --help)",
                message.lines().next().unwrap_or_default()
            );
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
