//! The real binary, over a socket.

mod batches;
mod games;
mod input;
mod limits;
mod observability;
mod process;
mod searches;
mod spec;
mod support;
