//! Reading JSON values straight into valid ones.
//!
//! Serde's own impls are both too strict and too lax for callers: they refuse
//! `1.0` as an integer, take an array for a struct, and quote a wrong string in
//! full. A [`Shape`] accepts just the forms it names, and refuses the rest with
//! "must be ..., not ...".

mod object;
mod value;

pub use self::object::{Object, Whole};
pub use self::value::{Shape, Valid, WithText, count_rest, deserialize, fill};
