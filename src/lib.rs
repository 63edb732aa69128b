//! Exact answers for two games, pin alley and Pentago.
//!
//! The two modules here are the solvers behind the `winning-moves` HTTP service.
//! They know nothing of HTTP or JSON, and with the default `server` feature
//! turned off they are all that is built.

pub mod pentago;
pub mod pin_alley;

#[cfg(feature = "server")]
mod budget;
#[cfg(feature = "server")]
mod http;
#[cfg(feature = "server")]
mod os;
#[cfg(feature = "server")]
mod routes;
#[cfg(feature = "server")]
mod telemetry;
#[cfg(feature = "server")]
mod workers;

// For the binary and the fuzzers only: none of this is a stable interface.
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod config;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod server;
#[cfg(feature = "server")]
#[doc(hidden)]
pub use routes::fuzz;
