//! The Pentago routes.

mod board;
pub mod bot;
mod examples;
mod moves;
pub mod play;
mod position;
pub mod review;
mod schemas;
pub mod search;
pub mod solve;
pub mod spec;
pub mod stream;
mod time_limit;
pub mod winning_move;
mod wire;

pub const SEARCH_ROUTES: [&str; 4] = [solve::ROUTE, stream::ROUTE, bot::ROUTE, review::ROUTE];
