//! The rules and the walk that the proof rests on. Nothing in this folder uses the engine.
//!
//! The book claims that each of its entries is lost for the player to move. `walk` tests one such
//! claim, and may take the other entries on trust: those it reaches have more marbles, so no claim
//! can rest on itself. Once every entry has passed, a first move to any entry wins the game.

pub mod book;
pub mod rules;
pub mod walk;
