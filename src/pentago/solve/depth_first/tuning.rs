//! The depth-first search's constants. They change its speed, never an answer.
//!
//! The strategy's short search ends in this search, so after a change run `prove extend`.

use crate::pentago::eval::DOUBLING;

// What a node does, by the plies left.

/// With fewer, searching again is quicker than the table's cache miss.
pub const FEWEST_PLIES_STORED: u8 = 5;
/// With fewer, the undo game is no quicker than the real one.
pub const FEWEST_PLIES_UNDONE: u8 = 5;
/// With fewer, an attack is too small to be worth sharing among threads.
pub const FEWEST_PLIES_SHARED: u8 = 9;
/// With fewer, a proof's move is found again sooner by search than by looking every move up.
pub const FEWEST_PLIES_LOOKED_UP: u8 = 9;
/// With so many, a defence that the cost network picks saves more than it takes to pick it.
pub const FEWEST_PLIES_PICKED: u8 = 12;
/// But with no more cells empty at the root, the whole search is too short to gain by that.
pub const MOST_CELLS_UNPICKED: u8 = 18;

// Static move ordering, in the units of pressure: 32 is a complete line.

/// A threat leaves the defender few replies, so its subtree is small whether it wins or not. An
/// attack gains this for each line that it leaves one marble short, within reach of this orientation.
pub const ATTACK_THREAT_BONUS: u32 = 28;
/// And this for each such line within reach of an orientation one twist away.
pub const ATTACK_NEARBY_THREAT_BONUS: u32 = 9;

/// A defence costs the pressure that it leaves, and this, which makes room for the bonuses.
pub const DEFENCE_BASE_COST: u8 = 100;
/// For each row that it leaves one marble short, which forces the attacker's reply.
pub const DEFENCE_THREAT_BONUS: u8 = 24;
/// For each line within reach that it leaves one short, which rules out some twists.
pub const DEFENCE_NEARBY_THREAT_BONUS: u8 = 9;

// The undo game. Pressures are in the same units.

/// Over these the defender seldom holds: before the attacker's move, before a block within the
/// game, and after the block that would start one.
pub const UNDO_MOST_PRESSURE_AT_ATTACK: u8 = 100;
pub const UNDO_MOST_PRESSURE: u32 = 70;
pub const UNDO_MOST_PRESSURE_AT_DEFENCE: u8 = 45;
/// For an orientation that does not undo the attacker's twist, and so answers fewer attacks.
pub const UNDO_OTHER_TWIST_PENALTY: u8 = 6;
/// A hold is nearly always found early or not at all. These limit the orientations that a defender
/// tries, the cells that it tries in one position, and the positions of one game.
pub const UNDO_ORIENTATIONS_TRIED: usize = 4;
pub const UNDO_BLOCKS_TRIED: usize = 4;
pub const UNDO_MOST_POSITIONS: u32 = 1000;
/// So many positions take as long as a node of the real search, and are counted so.
pub const UNDO_POSITIONS_PER_NODE: u32 = 8;

// Picking a defence by its expected cost. Costs are logarithms of nodes.

/// One more defence gets a cheap estimate for so many nodes that the best so far will take.
pub const NODES_PER_CHEAP_ESTIMATE: u64 = 5;
/// Under this cost, a full estimate takes longer than it can save.
pub const LEAST_COST_FULLY_ESTIMATED: i16 = 6 * DOUBLING;

/// A defence's work is multiplied by the tries that it takes to find one that holds, to this power.
/// The cheap estimate's is lower, so that a doubtful defence gets a full one.
pub const RISK_POWER: i32 = 2;
pub const CHEAP_RISK_POWER: i32 = 1;
/// In eighths: its work is divided by the orientations that it serves, to this power.
pub const SERVED_POWER: i16 = 7;
/// For a defence that has answered another attack. The two proofs will share many positions.
pub const KILLER_BONUS: i16 = DOUBLING / 2;

/// A defence's budget is so much more than the next best would take, since switching wastes work.
pub const BUDGET_MARGIN: i16 = 7 * DOUBLING / 3;
/// In nodes: no budget is so small that it is mostly spent on picking.
pub const LEAST_BUDGET: u64 = 150;
/// The best defence that has no estimate yet is taken to be this much worse than the best that has.
pub const UNESTIMATED_PENALTY: i16 = 2 * DOUBLING;
/// A defence that overran its budget is expected to take this much more than it was seen to need.
pub const OVERRUN_PENALTY: i16 = DOUBLING / 2;

/// A node gives up at once if its best defence needs this many times the nodes that are left.
pub const GIVE_UP_FACTOR: u64 = 10;
/// So many nodes of a defence do not count towards that, since a small one is always worth a try.
pub const NODES_ALWAYS_TRIED: u64 = 160;
