//! The command line. Every setting is a flag and an environment variable.

use std::time::Duration;
use std::{env, io};

use axum::http::{HeaderValue, Uri};
use clap::builder::{BoolishValueParser, RangedU64ValueParser, TypedValueParser};
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

/// The most that any setting in milliseconds may be, which is a day.
pub(crate) const MOST_MILLISECONDS: i64 = 86_400_000;

/// Serves exact answers for pin alley and Pentago as JSON over HTTP.
#[derive(Debug, Parser)]
#[command(
    version,
    next_line_help = true,
    after_help = "RUST_LOG filters the log (default: info). The standard OTEL_* variables turn on \
                  trace export.\n\nTry it:\n  curl -d '{\"lanes\": [\"IIII\", \".II.\"]}' \
                  http://127.0.0.1:8080/pin-alley/winning-moves"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub config: Config,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Exit 0 if the service at --host and --port is healthy, else 1
    Healthcheck,
}

#[derive(Debug, Args)]
pub struct Config {
    /// Address or name to listen on; 0.0.0.0 is every IPv4 interface
    #[arg(long, env = "WINNING_MOVES_HOST", default_value = "127.0.0.1")]
    #[arg(global = true)]
    pub host: String,

    /// Port to listen on; 0 picks a free one
    #[arg(long, env = "PORT", default_value = "8080", global = true)]
    pub port: u16,

    /// How log lines are written to standard output
    #[arg(long, env = "WINNING_MOVES_LOG_FORMAT", value_name = "FORMAT")]
    #[arg(default_value = "text", ignore_case = true)]
    pub log_format: LogFormat,

    /// Origins that browsers may call from, separated by commas, or * for any
    #[arg(long, env = "WINNING_MOVES_CORS_ORIGINS", value_name = "ORIGINS")]
    #[arg(default_value = "", hide_default_value = true, value_parser = origins)]
    pub cors_origins: Origins,

    /// Serve neither the playground at / nor the spec viewer at /docs
    #[arg(long, env = "WINNING_MOVES_NO_PAGES", value_parser = BoolishValueParser::new())]
    pub no_pages: bool,

    /// Threads that search at once [default: the cores available, up to 8]
    #[arg(long, env = "WINNING_MOVES_SEARCH_WORKERS", value_name = "N")]
    #[arg(help_heading = "Searches", value_parser = between(1, 1024))]
    pub search_workers: Option<usize>,

    /// Searches admitted beyond the workers; any more are answered `busy`
    #[arg(long, env = "WINNING_MOVES_SEARCH_QUEUE", value_name = "N")]
    #[arg(help_heading = "Searches", default_value = "32")]
    #[arg(value_parser = between(0, 1_000_000))]
    pub search_queue: usize,

    /// Memory for the table that all searches share
    #[arg(long = "table-mib", env = "WINNING_MOVES_TABLE_MIB")]
    #[arg(value_name = "MIB", help_heading = "Searches", default_value = "256")]
    #[arg(value_parser = mebibytes(1))]
    pub table_bytes: usize,

    /// The highest time_limit_ms that a caller may ask for
    #[arg(long = "max-time-limit-ms", env = "WINNING_MOVES_MAX_TIME_LIMIT_MS")]
    #[arg(value_name = "MS", help_heading = "Searches", default_value = "30000")]
    #[arg(value_parser = milliseconds())]
    pub max_time_limit: Duration,

    /// Time to send a request's headers, and for a connection to stay idle
    #[arg(long = "header-timeout-ms", env = "WINNING_MOVES_HEADER_TIMEOUT_MS")]
    #[arg(value_name = "MS", help_heading = "Limits", default_value = "30000")]
    #[arg(value_parser = milliseconds())]
    pub header_timeout: Duration,

    /// Time to send a request's body
    #[arg(long = "body-timeout-ms", env = "WINNING_MOVES_BODY_TIMEOUT_MS")]
    #[arg(value_name = "MS", help_heading = "Limits", default_value = "10000")]
    #[arg(value_parser = milliseconds())]
    pub body_timeout: Duration,

    /// Time for a caller to read an answer
    #[arg(long = "write-timeout-ms", env = "WINNING_MOVES_WRITE_TIMEOUT_MS")]
    #[arg(value_name = "MS", help_heading = "Limits", default_value = "20000")]
    #[arg(value_parser = milliseconds())]
    pub write_timeout: Duration,

    /// Time for requests in flight to finish after SIGTERM or Ctrl-C
    #[arg(long = "drain-timeout-ms", env = "WINNING_MOVES_DRAIN_TIMEOUT_MS")]
    #[arg(value_name = "MS", help_heading = "Limits", default_value = "5000")]
    #[arg(value_parser = milliseconds())]
    pub drain_timeout: Duration,

    /// Size of a request line with its headers
    #[arg(long, env = "WINNING_MOVES_MAX_HEADER_BYTES", value_name = "BYTES")]
    #[arg(help_heading = "Limits", default_value = "16384")]
    #[arg(value_parser = between(8192, 1 << 20))]
    pub max_header_bytes: usize,

    /// Connections served at once; any more are answered `busy`
    #[arg(long, env = "WINNING_MOVES_MAX_CONNECTIONS", value_name = "N")]
    #[arg(help_heading = "Limits", default_value = "512")]
    #[arg(value_parser = between(1, 1_000_000))]
    pub max_connections: usize,

    /// Memory for all large bodies and answers in flight; any more are answered `busy`
    #[arg(long = "in-flight-mib", env = "WINNING_MOVES_IN_FLIGHT_MIB")]
    #[arg(value_name = "MIB", help_heading = "Limits", default_value = "48")]
    #[arg(value_parser = mebibytes(8))]
    pub in_flight_bytes: usize,

    /// Large, gzipped or costly requests worked on at once; the rest wait their turn
    #[arg(long, env = "WINNING_MOVES_BULK_WORKERS", value_name = "N")]
    #[arg(help_heading = "Limits", default_value = "2")]
    #[arg(value_parser = between(1, 1024))]
    pub bulk_workers: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Who may call from a browser. An empty list turns CORS off.
#[derive(Clone, Debug)]
pub enum Origins {
    Any,
    Listed(Vec<HeaderValue>),
}

impl Cli {
    /// Reads the arguments and variables. An empty variable counts as unset, since
    /// that is how templates such as Compose's `${NAME}` pass a missing one.
    pub fn from_env() -> Result<Self, clap::Error> {
        let without_empty_variable = |arg: Arg| match arg.get_env().and_then(env::var_os) {
            Some(value) if value.is_empty() => arg.env(None),
            _ => arg,
        };
        let command = Self::command().mut_args(without_empty_variable);
        Self::from_arg_matches(&command.try_get_matches()?)
    }
}

impl Config {
    /// The host without the brackets that a URL puts around an IPv6 address.
    pub(crate) fn bare_host(&self) -> &str {
        self.host.trim().trim_matches(['[', ']'])
    }

    /// `error`, saying what was being done at the configured address.
    pub(crate) fn failed_to(&self, action: &str, error: &io::Error) -> io::Error {
        io::Error::other(format!(
            "cannot {action} {}:{}: {error}",
            self.host, self.port
        ))
    }
}

fn between(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=most)
}

fn mebibytes(least: u64) -> impl TypedValueParser<Value = usize> {
    between(least, 1 << 20).map(|count| count.saturating_mul(1 << 20))
}

fn milliseconds() -> impl TypedValueParser<Value = Duration> {
    clap::value_parser!(u64)
        .range(1..=MOST_MILLISECONDS as u64)
        .map(Duration::from_millis)
}

fn origins(list: &str) -> Result<Origins, String> {
    let items = list
        .split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty());
    if items.clone().any(|item| item == "*") {
        return Ok(Origins::Any);
    }
    let listed = items.map(|item| {
        origin(item).ok_or_else(|| format!("{item:?} is not an origin such as https://example.com"))
    });
    listed.collect::<Result<_, _>>().map(Origins::Listed)
}

/// The origin as a browser would send it: lower case, with no slash at the end
/// and no default port.
fn origin(text: &str) -> Option<HeaderValue> {
    let uri: Uri = text.to_ascii_lowercase().parse().ok()?;
    let (scheme, authority) = (uri.scheme_str()?, uri.authority()?);
    let authority = match (scheme, authority.port_u16()) {
        ("http", Some(80)) | ("https", Some(443)) => authority.host(),
        _ => authority.as_str(),
    };
    let is_bare = uri.path() == "/" && uri.query().is_none() && !authority.contains(['*', '@']);
    format!("{scheme}://{authority}")
        .parse()
        .ok()
        .filter(|_| is_bare)
}
