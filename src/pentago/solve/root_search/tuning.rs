//! The root search's constants. They change its speed and its estimates, never a proof.

// The phases of a game, by the empty cells.

/// With no more, the depth-first search is quickest without the network.
pub const MOST_CELLS_WITHOUT_NETWORK: u8 = 18;
/// With so many a proof is seldom in reach, and the choice of move matters most.
pub const FEWEST_CELLS_IN_OPENING: u8 = 31;

// The minimum search, in nodes.

/// For finding the move where the table has the answer, which is nearly always enough.
pub const TABLE_MOVE_NODES: u64 = 500;
/// For one more look at a position that the strategy does not win.
pub const OFF_STRATEGY_NODES: u64 = 1000;

// The rounds. A share is a multiple of the round's budget, for each open question.

/// In nodes. Each later round has half as many again, so little is lost to interruptions.
pub const FIRST_BUDGET: u64 = 1000;

/// Iterative deepening gets little where another search is likelier to find the outcome: the
/// best-first search, or one depth-first search to the end. Once only distances are left, it gets
/// all.
pub const DEEPENING_SHARE: f32 = 0.08;
pub const LATE_DEEPENING_SHARE: f32 = 0.125;
pub const DISTANCE_SHARE: f32 = 2.0;

/// MCTS gets more where it is the only way to choose among moves: in the opening, and for `top`.
pub const MCTS_SHARE: f32 = 0.25;
pub const OPENING_MCTS_SHARE: f32 = 1.5;

/// The best-first search gets the first times the chance of a win, and the second in any case.
pub const BEST_FIRST_SHARE: f32 = 3.0;
pub const LEAST_BEST_FIRST_SHARE: f32 = 0.2;
/// The depth-first search gets the first times the square of the chance of a draw, and the second.
pub const DEPTH_FIRST_SHARE: f32 = 9.0;
pub const LEAST_DEPTH_FIRST_SHARE: f32 = 0.03;
/// The two searches' shares for a move that the network has not evaluated.
pub const UNEVALUATED_SHARES: (f32, f32) = (0.5, 1.0);

/// While the position is open, the rated moves get this part of its nodes for each question. A
/// question takes about two shares, so the position keeps two thirds of the work.
pub const RATED_MOVES_SHARE: f32 = 0.25;

/// A draw with `DRAW_CELLS` empty is tried for from this budget, in nodes. Each further cell makes
/// its proof so many times as large.
pub const DRAW_BUDGET: f32 = 300.0;
pub const DRAW_CELLS: i32 = 24;
pub const DRAW_GROWTH_PER_CELL: f32 = 2.5;

/// The best-first search's threshold is this over the fourth root of the budget, since a longer
/// search may go after less likely wins.
pub const THRESHOLD_SCALE: f32 = 0.4;

/// With more chance than this of a loss, every move will need refuting, so threads take different
/// ones.
pub const LIKELY_LOSS: f32 = 0.5;

// MCTS at the root.

/// The estimates have long stopped improving by then, and the tree's memory is given back.
pub const MOST_PLAYOUTS: u32 = 48_000;
/// Between two looks at the clock.
pub const PLAYOUTS_AT_A_TIME: u32 = 10;

/// For `top`, so many more moves than were asked for get playouts of their own. They are those
/// whose lead could be best, if it is off by this margin after one playout.
pub const SPARE_CONTENDERS: usize = 3;
pub const CONTENDER_MARGIN: f32 = 0.8;

/// In utility: moves whose lower bounds are this close to the best count as equal to it.
pub const TIE_MARGIN: f32 = 0.03;

// Principal variations.

/// An unproven variation goes past the first of these lengths only where MCTS has looked ahead.
pub const PV_PLIES_BY_POLICY: usize = 6;
pub const MOST_PV_PLIES: usize = 12;

/// The nodes for finding a proof's moves again: for one move, and for all in an answer.
pub const PV_MOVE_NODES: u64 = 300;
pub const PV_NODES: u64 = 1500;

/// A shorter variation says too little, so its first plies have more nodes to draw on.
pub const FIRST_PV_PLIES: usize = 4;
pub const FIRST_PV_MOVE_NODES: u64 = 1500;
pub const FIRST_PV_NODES: u64 = 6000;

/// Proving the first plies again gets more than the distance, which is seldom in reach. It takes
/// next to nothing while their proofs are at hand.
pub const RESTORING_PV_SHARE: f32 = 4.0;
/// In nodes. A smaller round could add little to `FIRST_PV_NODES`.
pub const LEAST_BUDGET_RESTORING_PV: u64 = 5000;
