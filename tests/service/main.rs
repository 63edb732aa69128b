//! The real binary, over a socket.

mod batches;
mod bot;
mod fuzzing;
mod games;
mod hang_ups;
mod http_10;
mod input;
mod limits;
mod observability;
mod pages;
mod process;
mod records;
mod refusals;
mod review;
mod searches;
mod spec;
mod stream;
mod support;
mod traces;
