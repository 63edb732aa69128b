//! What every route shares, from a body's bytes to an answer's. It knows no game.

pub mod batch;
pub mod decode;
pub mod dispatch;
pub mod fallback;
pub mod json;
pub mod keys;
pub mod lines;
pub mod payload;
pub mod problem;
pub mod query;
pub mod shape;

#[cfg(test)]
mod tests;
