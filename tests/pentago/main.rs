//! Pentago as a library: the rules, boards and records as text, perfect play, the bot and reviews.

mod agreement;
mod book;
mod bot;
mod cases;
mod chances;
mod checks;
mod draws;
mod lookup;
mod minimax;
mod minimum_search;
mod network;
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
