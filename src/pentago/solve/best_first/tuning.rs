//! The best-first search's constants. They change its speed, never a proof.
//!
//! They also steer the strategy's short search, so after a change run `prove extend`.

/// With more marbles, the depth-first search is quicker than the network.
pub const MOST_MARBLES: u8 = 24;

/// Under any win estimate that a won position is likely to have: a threshold for never giving up.
pub const LOWEST_THRESHOLD: f32 = 1e-6;

/// A draft takes a win on trust if the network gives it a higher chance than this.
pub const TRUSTED_CHANCE: f32 = 0.93;
/// Once it has trusted the answers to so many replies, it skips the lesser ones.
pub const TRUSTED_REPLIES: u8 = 5;

/// A move is kept until its estimate is under this share of its rival's, since switching wastes
/// work. This is the 1+ε trick of df-pn.
pub const SWITCH_RATIO: f32 = 0.92;

/// An untried move's estimate is the position's, times its policy odds against the best to this
/// power. The policy is far surer of its order than the outcomes bear out.
pub const POLICY_POWER: f32 = 0.2;

/// By the count of a reply's unanswered twists: log2 of the factor by which undoing cuts the proofs.
pub const UNDO_HALVINGS: [f32; 9] = [0.0, 0.0, 0.0, 0.6, 1.0, 1.3, 1.6, 1.8, 2.0];
/// For each halving, the logit that undoing gains, and the share of its estimate that any other
/// twist loses.
pub const UNDO_LOGIT: f32 = 1.4;
pub const UNDO_DISCOUNT: f32 = 0.09;

/// With a higher win estimate, a proof is too small to be worth sharing among threads.
pub const HIGHEST_ESTIMATE_SHARED: f32 = 0.7;
