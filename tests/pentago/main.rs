//! Pentago as a library: the rules, boards and records as text, perfect play, the bot and reviews.

mod agreement;
mod book;
mod bot;
mod cases;
mod chances;
mod checks;
mod draws;
mod floor;
mod guide;
mod lookup;
mod minimax;
mod node_count;
mod obvious;
mod record;
mod review;
mod rules;
mod solve;
mod strategy;
mod text;
mod threads;
mod variations;
