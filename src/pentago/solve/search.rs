use fearless_simd::{Level, Simd, dispatch};

use super::lines::{LiveLines, PATTERNS, Patterns};
use super::orientations::Orientations;
use super::pressure::{HARMLESS, Pressure, WEIGHTS};
use super::root::{Attacker, Question, Root};
use super::scores::{Row, Scores};
use super::table::{Key, Proven, Table};
use super::threats::Threats;
use crate::pentago::bitboard::Bitboard;
use crate::pentago::{Cell, Move};

const NODES_BETWEEN_STOP_CHECKS: u64 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupted {
    OutOfBudget,
    Stopped,
}

#[derive(Clone, Copy)]
struct Node {
    /// The mover's, then the opponent's.
    marbles: [Bitboard; 2],
    attacking: bool,
    plies: u8,
    parity: usize,
}

impl Node {
    fn new(root: &Root, question: Question) -> Self {
        Self {
            marbles: root.marbles(),
            attacking: question.attacker == Attacker::Mover,
            plies: question.plies,
            parity: root.orientation.parity(),
        }
    }
    #[inline(always)]
    fn vacant(&self) -> Bitboard {
        !(self.marbles[0] | self.marbles[1])
    }
    #[inline(always)]
    fn after(&self, cell: Cell) -> Self {
        Self {
            marbles: [self.marbles[1], self.marbles[0] | Bitboard::of(cell)],
            attacking: !self.attacking,
            plies: self.plies - 1,
            parity: self.parity ^ 1,
        }
    }
}

#[derive(Clone)]
struct Frame {
    lines: [LiveLines; 2],
    threats: [Threats; 2],
    pressure: Pressure,
    counter: Pressure,
    costs: [Row; 36],
}

impl Frame {
    #[inline(always)]
    fn enter(&mut self, node: &Node, sources: [&LiveLines; 2]) {
        let vacant = node.vacant();
        self.lines[0].filter(sources[0], node.marbles[1], vacant, node.plies.div_ceil(2));
        self.lines[1].filter(sources[1], node.marbles[0], vacant, node.plies / 2);
    }
    #[inline(always)]
    fn key(&self, node: &Node) -> Key {
        let vacant = self.live_cells(node);
        let [a, b] =
            [0, 1].map(|side| u128::from((node.marbles[side] & self.lines[side].cover | vacant).0));
        Key::new(
            a | b << 36
                | u128::from(node.plies) << 72
                | (node.parity as u128) << 78
                | u128::from(node.attacking) << 79,
        )
    }
    #[inline(always)]
    fn live_cells(&self, node: &Node) -> Bitboard {
        node.vacant() & (self.lines[0].cover | self.lines[1].cover)
    }
    #[inline(always)]
    fn find_threats(&mut self, patterns: &Patterns, node: &Node) {
        for side in 0..2 {
            self.threats[side].find(patterns, &self.lines[side], node.vacant());
        }
    }
    /// Where the mover may twist to after `cell` without the opponent succeeding at once.
    #[inline(always)]
    fn playable(&self, node: &Node, cell: Cell) -> Orientations {
        let [mine, theirs] = &self.threats;
        let (here, next) = (node.parity, node.parity ^ 1);
        if node.plies == 1 {
            return !theirs.fives[next];
        }
        let mut by_twist = theirs.fives_despite(cell, here);
        if !node.attacking {
            by_twist -= mine.fives_with(cell, here);
        }
        !(theirs.fives_despite(cell, next) | by_twist.neighbours())
    }
}

pub struct Workspace {
    table: Table,
    frames: Vec<Frame>,
}

impl Workspace {
    pub fn new(table_bytes: usize) -> Self {
        Self {
            table: Table::new(table_bytes),
            frames: Vec::new(),
        }
    }
}

pub struct Search<'a> {
    frames: &'a mut [Frame],
    vectors: Level,
    walk: Walk<'a>,
}

struct Walk<'a> {
    table: &'a mut Table,
    patterns: &'static Patterns,
    stop: &'a dyn Fn() -> bool,
    nodes: u64,
    node_limit: u64,
    witness: (Cell, Orientations),
}

impl<'a> Search<'a> {
    pub fn new(workspace: &'a mut Workspace, vectors: Level, stop: &'a dyn Fn() -> bool) -> Self {
        let Workspace { table, frames } = workspace;
        frames.resize_with(38, || Frame {
            lines: [LiveLines::new(), LiveLines::new()],
            threats: [Threats::new(), Threats::new()],
            pressure: Pressure::new(),
            counter: Pressure::new(),
            costs: [Row::ZERO; 36],
        });
        table.start_search();
        Self {
            frames,
            vectors,
            walk: Walk {
                table,
                patterns: &PATTERNS,
                stop,
                nodes: 0,
                node_limit: u64::MAX,
                witness: (Cell(0), Orientations::NONE),
            },
        }
    }
    pub fn nodes(&self) -> u64 {
        self.walk.nodes
    }
    pub fn set_budget(&mut self, nodes: u64) {
        self.walk.node_limit = self.walk.nodes.saturating_add(nodes);
    }

    pub fn find_move(
        &mut self,
        root: &Root,
        question: Question,
    ) -> Result<Option<Move>, Interrupted> {
        if let Some(play) = root.immediate_success(question.attacker) {
            return Ok(Some(play));
        }
        let node = Node::new(root, question);
        self.frames[0].enter(&node, [&PATTERNS.all; 2]);
        let asked = Orientations::only(root.orientation.index());
        let proven = dispatch!(self.vectors, simd => self.walk.expand(simd, &node, self.frames, asked, Orientations::ALL))?;
        if (proven.succeeds & asked).is_empty() {
            return Ok(None);
        }
        let (cell, twists) = self.walk.witness;
        let is_witness = |&play: &Move| {
            root.locate(play)
                .is_some_and(|(c, o)| c == cell && !(o & twists).is_empty())
        };
        Ok(root.position.legal_moves().into_iter().find(is_witness))
    }

    pub fn try_moves(
        &mut self,
        root: &Root,
        question: Question,
        moves: &[Move],
    ) -> Result<Vec<(Move, bool)>, Interrupted> {
        let located: Vec<_> = moves
            .iter()
            .filter_map(|&play| Some((play, root.locate(play)?)))
            .collect();
        let Some(&(_, (cell, _))) = located.first() else {
            return Ok(Vec::new());
        };
        let node = Node::new(root, question);
        let (frame, below) = self.frames.split_first_mut().unwrap();
        frame.enter(&node, [&PATTERNS.all; 2]);
        frame.find_threats(&PATTERNS, &node);
        let mut open = located
            .iter()
            .fold(Orientations::NONE, |all, (_, (_, o))| all | *o)
            & frame.playable(&node, cell);
        let mut good = Orientations::NONE;
        while !open.is_empty() {
            let proven = dispatch!(self.vectors, simd => self.walk.visit(simd, &node.after(cell), &frame.lines, below, open, Orientations::ALL))?;
            good |= proven.fails;
            open -= proven.fails | proven.succeeds;
        }
        Ok(located
            .into_iter()
            .map(|(play, (_, o))| (play, !(o & good).is_empty()))
            .collect())
    }
}

impl Walk<'_> {
    #[inline(never)]
    fn visit<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        above: &[LiveLines; 2],
        frames: &mut [Frame],
        asked: Orientations,
        mut wanted: Orientations,
    ) -> Result<Proven, Interrupted> {
        simd.vectorize(
            #[inline(always)]
            || {
                if self.nodes.is_multiple_of(NODES_BETWEEN_STOP_CHECKS) && (self.stop)() {
                    return Err(Interrupted::Stopped);
                }
                if self.nodes >= self.node_limit {
                    return Err(Interrupted::OutOfBudget);
                }
                let start = self.nodes;
                self.nodes += 1;
                frames[0].enter(node, [&above[1], &above[0]]);
                let key = frames[0].key(node);
                let known = self.table.get(key);
                let mut open = asked - known.succeeds - known.fails;
                if !(known.fails & asked).is_empty() {
                    wanted -= (known.fails & asked).neighbours();
                    open &= wanted.neighbours();
                }
                let mut proven = known;
                if !open.is_empty() {
                    let found = self.expand(simd, node, frames, open, wanted)?;
                    self.table.add(key, found, self.nodes - start);
                    proven.succeeds |= found.succeeds;
                    proven.fails |= found.fails;
                }
                Ok(Proven {
                    succeeds: proven.succeeds & asked,
                    fails: proven.fails & asked,
                })
            },
        )
    }

    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        frames: &mut [Frame],
        asked: Orientations,
        wanted: Orientations,
    ) -> Result<Proven, Interrupted> {
        let (frame, below) = frames.split_first_mut().unwrap();
        let mut cells = frame.live_cells(node);
        if cells.is_empty() {
            cells = Bitboard(node.vacant().0 & node.vacant().0.wrapping_neg());
        }
        frame.find_threats(self.patterns, node);
        if node.attacking {
            self.attack(simd, node, frame, below, cells, asked)
        } else {
            self.defend(simd, node, frame, below, cells, asked, wanted)
        }
    }

    #[inline(always)]
    fn attack<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        frame: &mut Frame,
        below: &mut [Frame],
        cells: Bitboard,
        asked: Orientations,
    ) -> Result<Proven, Interrupted> {
        if node.plies == 1 {
            return Ok(Proven {
                succeeds: Orientations::NONE,
                fails: asked,
            });
        }
        let vacant = node.vacant();
        frame.pressure.measure(
            simd,
            self.patterns,
            &frame.lines[0],
            vacant,
            WEIGHTS,
            |pattern| pattern.reach[node.parity],
        );
        let total = frame.pressure.total(simd);
        let harmless = total.at_most(HARMLESS);
        let mut open = asked - harmless;
        if open.is_empty() {
            return Ok(Proven {
                succeeds: Orientations::NONE,
                fails: harmless,
            });
        }
        let (mut first, mut second) = (Scores::splat(simd, 0), Scores::splat(simd, 0));
        for cell in cells.cells() {
            let through = frame.pressure.through(simd, cell);
            second = second.max(first.min(through));
            first = first.max(through);
        }
        frame.counter.measure(
            simd,
            self.patterns,
            &frame.lines[1],
            vacant,
            [0, 8, 4, 1, 0, 0],
            |pattern| pattern.reach[node.parity],
        );
        let exact = total.at_most(127);
        let mut order = [(0u8, Cell(0), Orientations::NONE); 36];
        let mut len = 0;
        let near = open.neighbours();
        for cell in cells.cells() {
            let through = frame.pressure.through(simd, cell);
            // The best block elsewhere is `first`, or `second` if this cell is the first.
            let is_first = (first - through).at_most(0);
            let after = total + through - first.within(!is_first, 0).max(second);
            let held = if node.plies >= 3 {
                after.at_most(HARMLESS) & exact
            } else {
                Orientations::NONE
            };
            let targets = frame.playable(node, cell) - held.neighbours();
            let targets = targets & near;
            if targets.is_empty() {
                continue;
            }
            let score = (through + frame.counter.through(simd, cell))
                .within(open & targets.neighbours(), 0)
                .highest();
            order[len] = (score, cell, targets);
            len += 1;
        }
        order[..len].sort_unstable_by_key(|entry| (!entry.0, entry.1));
        let mut succeeds = Orientations::NONE;
        for &(_, cell, targets) in &order[..len] {
            let targets = targets & open.neighbours();
            if targets.is_empty() {
                continue;
            }
            let child = self.visit(simd, &node.after(cell), &frame.lines, below, targets, open)?;
            if !child.fails.is_empty() {
                self.witness = (cell, child.fails);
                succeeds |= child.fails.neighbours();
                open -= succeeds;
                if open.is_empty() {
                    break;
                }
            }
        }
        Ok(Proven {
            succeeds,
            fails: open | harmless,
        })
    }

    #[inline(always)]
    fn defend<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        frame: &mut Frame,
        below: &mut [Frame],
        cells: Bitboard,
        asked: Orientations,
        mut wanted: Orientations,
    ) -> Result<Proven, Interrupted> {
        let vacant = node.vacant();
        let next = node.parity ^ 1;
        let mut open = asked;
        let mut proven = Proven::default();
        frame.pressure.measure(
            simd,
            self.patterns,
            &frame.lines[1],
            vacant,
            WEIGHTS,
            |pattern| pattern.reach[next],
        );
        frame.counter.measure(
            simd,
            self.patterns,
            &frame.lines[0],
            vacant,
            [0, 8, 8, 2, 0, 0],
            |pattern| pattern.reach[next],
        );
        let total = frame.pressure.total(simd);
        let exact = total.at_most(254);
        let base = Scores::splat(simd, 100) - frame.counter.total(simd).shr(1)
            + Scores::splat(simd, 4).within(
                if wanted == Orientations::ALL {
                    Orientations::NONE
                } else {
                    !wanted
                },
                0,
            );
        for cell in cells.cells() {
            let playable = frame.playable(node, cell);
            let left = total - frame.pressure.through(simd, cell);
            let held = if node.plies <= 2 {
                playable
            } else {
                left.at_most(HARMLESS) & exact
            };
            let saved = held.neighbours();
            proven.succeeds |= saved;
            if !(saved & open).is_empty() {
                self.witness = (cell, held);
                open -= saved;
                if open.is_empty() {
                    return Ok(proven);
                }
            }
            frame.costs[cell.index()] = (left + base - frame.counter.through(simd, cell))
                .min(Scores::splat(simd, 254))
                .within(playable, 255)
                .row();
        }
        let mut failures = 0;
        while !open.is_empty() {
            let mut best = Scores::splat(simd, 255);
            for cell in cells.cells() {
                best = best.min(Scores::load(simd, &frame.costs[cell.index()]));
            }
            let need = best.lowest_neighbour().within(open, 0);
            let worst = need.highest();
            let hardest = need.at_least(worst) & open;
            if worst == 255 {
                proven.fails |= hardest;
                wanted -= hardest.neighbours();
                open = (open - hardest) & wanted.neighbours();
                continue;
            }
            let options = hardest.first().neighbours();
            let cell = cells
                .cells()
                .find(|cell| {
                    !(Scores::load(simd, &frame.costs[cell.index()]).at_most(worst) & options)
                        .is_empty()
                })
                .unwrap();
            let costs = Scores::load(simd, &frame.costs[cell.index()]);
            let mut ask = (costs.at_most(worst) & options).first();
            let limit = (worst as i32 + failures * 2).clamp(0, 254) as u8;
            let mut uncovered = open - ask.neighbours();
            loop {
                let useful = costs.within(uncovered.neighbours(), 255);
                let lowest = useful.lowest();
                if lowest > limit {
                    break;
                }
                let extra = useful.at_most(lowest).first();
                ask |= extra;
                uncovered -= extra.neighbours();
            }
            if failures >= 4 {
                ask |= costs.at_most(limit) & options;
            }
            let child = self.visit(simd, &node.after(cell), &frame.lines, below, ask, open)?;
            frame.costs[cell.index()] = costs.within(!child.succeeds, 255).row();
            if !child.succeeds.is_empty() {
                failures += 1;
            }
            if !child.fails.is_empty() {
                self.witness = (cell, child.fails);
                proven.succeeds |= child.fails.neighbours();
                open -= proven.succeeds;
            }
        }
        Ok(proven)
    }
}
