//! Exact answers for two games, pin alley and Pentago.

pub mod pentago;
