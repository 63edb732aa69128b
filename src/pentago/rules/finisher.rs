//! The defender's replies that lose within three more plies, found all at once from the lines.
//!
//! The attacker places a marble and twists so that, wherever the defender twists next, two
//! different cells would each make five. One marble cannot block both. Only certain wins are found.

use super::bitboard::Bitboard;
use super::lines::{Line, PATTERNS};
use super::moves::{Cell, Twist};
use super::open_lines::OpenLines;
use super::orientations::Parity::{Even, Odd};
use super::orientations::{Orientation, Orientations};
use super::steps::{Step, Steps};

/// Up to 64 lines that need at most two marbles, by their bit in a mask.
struct Threats {
    lines: [Line; 64],
    len: usize,
    /// For each cell, the lines that need it.
    needing: [u64; 36],
    /// The lines that need at most one marble.
    ripe: u64,
    complete: u64,
    /// The cells that the lines need, and that the ripe ones do.
    cells: Bitboard,
    ripe_cells: Bitboard,
}

/// Scratch space, kept so that it need not be cleared.
#[doc(hidden)]
pub struct Finisher {
    attacker: Threats,
    defender: Threats,
    vacant: Bitboard,
    /// For each cell, where it would make five. All empty between uses.
    fives: [Orientations; 36],
    /// The orientation after each twist.
    twisted: [Orientations; 8],
}

impl Default for Finisher {
    fn default() -> Self {
        Self {
            attacker: Threats::new(),
            defender: Threats::new(),
            vacant: Bitboard::EMPTY,
            fives: [Orientations::NONE; 36],
            twisted: Twist::ALL.map(|twist| Orientation::default().twisted(twist).alone()),
        }
    }
}

impl Finisher {
    /// The mover's safe steps, without those that are seen to lose within three more plies.
    #[inline(always)]
    pub fn lasting_steps(&mut self, lines: &OpenLines) -> Steps {
        let mut steps = lines.safe_steps();
        if lines.stance.vacant().len() >= 4 && self.read(lines) {
            self.strike_off(&mut steps);
        }
        steps
    }

    /// Reads a position in which the defender is to move, and at least four cells are vacant.
    /// Returns false if it has too many lines, and then nothing more may be asked.
    #[inline(always)]
    pub fn read(&mut self, lines: &OpenLines) -> bool {
        let vacant = lines.stance.vacant();
        debug_assert!(vacant.len() >= 4);
        self.vacant = vacant;
        self.attacker.clear();
        self.defender.clear();
        lines.for_their_strong_lines(|line| self.attacker.add(line, vacant));
        lines.for_my_strong_lines(|line| self.defender.add(line, vacant));
        // Ripe lines come first, so if the last that fits is not ripe, none is missing.
        (self.attacker.ripe | self.defender.ripe) >> 63 == 0
    }

    /// Exactly the replies after which the attacker neither has five nor can win at once.
    #[inline(always)]
    pub fn safe_replies(&self) -> Steps {
        let decisive = self.attacker.ripe_cells | self.defender.ripe_cells;
        let mut replies = Steps::on(self.vacant);
        replies.remove(self.losing_twists(None), !decisive);
        for cell in decisive.cells() {
            replies.remove(self.losing_twists(Some(cell)), Bitboard::of(cell));
        }
        replies
    }

    /// A bit for each twist that loses at once after `reply`, or after a cell on no ripe line.
    #[inline(always)]
    fn losing_twists(&self, reply: Option<Cell>) -> u8 {
        let (patterns, attacker, defender) = (&*PATTERNS, &self.attacker, &self.defender);
        let (mut by_placing, mut by_twisting) = (Orientations::NONE, Orientations::NONE);
        for line in attacker.among(attacker.ripe & !attacker.needing(reply)) {
            by_placing |= patterns.of(line).home[Odd];
            by_twisting |= patterns.of(line).home[Even];
        }
        // Two fives draw.
        for line in defender.among(defender.complete | defender.ripe & defender.needing(reply)) {
            by_twisting -= patterns.of(line).home[Even];
        }
        self.twists_into(by_placing | by_twisting.neighbours())
    }

    /// A bit for each twist that leads to one of `orientations`.
    #[inline(always)]
    pub(crate) fn twists_into(&self, orientations: Orientations) -> u8 {
        let mut twists = 0;
        for (twist, &twisted) in self.twisted.iter().enumerate() {
            twists |= u8::from(orientations.meets(twisted)) << twist;
        }
        twists
    }

    /// Removes from `replies` those that lose to a finishing move.
    #[inline(always)]
    pub fn strike_off(&mut self, replies: &mut Steps) {
        // Missing some of the attacker's lines only hides wins, but each of the defender's counts.
        if !self.defender.is_whole() {
            return;
        }
        let (mut finishes, mut count) = ([(Cell(0), 0, Bitboard::EMPTY); 36], 0);
        for cell in (self.attacker.cells | self.defender.ripe_cells).cells() {
            let (targets, involved) = self.finish(cell, None);
            let twists = self.twists_before(targets);
            if twists != 0 {
                let meddling = involved | self.defender.cells;
                replies.remove(twists, !(meddling | Bitboard::of(cell)));
                finishes[count] = (cell, twists, meddling & !Bitboard::of(cell));
                count += 1;
            }
        }
        for &(cell, twists, meddling) in &finishes[..count] {
            for reply in (meddling & replies.cells_with(twists)).cells() {
                let (targets, _) = self.finish(cell, Some(reply));
                replies.remove(self.twists_before(targets), Bitboard::of(reply));
            }
        }
    }

    /// By the number of each of `replies` that [`Self::strike_off`] would remove, the finishing move.
    /// It undoes the twist where it can.
    pub fn finishing_steps(&mut self, replies: &Steps) -> [Option<Step>; Step::COUNT] {
        let mut steps = [None; Step::COUNT];
        let cells = (self.attacker.cells | self.defender.ripe_cells).cells();
        let finishes =
            |&cell: &Cell| self.defender.is_whole() && !self.finish(cell, None).0.is_empty();
        let cells = Vec::from_iter(cells.filter(finishes));
        for reply in replies.cells_with(Steps::EVERY_TWIST).cells() {
            for &cell in cells.iter().filter(|&&cell| cell != reply) {
                let (targets, _) = self.finish(cell, Some(reply));
                let can_undo = targets.meets(Orientation::default().alone());
                let twists = self.twists_before(targets) & replies.twists_on(reply);
                for twist in Twist::ALL {
                    let step = &mut steps[Step::new(reply, twist).index()];
                    if twists >> twist.index() & 1 == 1 && (can_undo || step.is_none()) {
                        *step = step_into(targets, cell, twist);
                    }
                }
                if can_undo {
                    break;
                }
            }
        }
        steps
    }

    /// A bit for each twist after which the attacker can twist to one of `targets`.
    #[inline(always)]
    fn twists_before(&self, targets: Orientations) -> u8 {
        if targets.is_empty() {
            0
        } else {
            self.twists_into(targets.neighbours())
        }
    }

    /// The orientations in which taking `cell` finishes the game, when the defender has taken
    /// `reply` or else a cell that makes no difference. Also the cells that this relies on.
    #[inline(always)]
    fn finish(&mut self, cell: Cell, reply: Option<Cell>) -> (Orientations, Bitboard) {
        let (patterns, attacker, defender) = (&*PATTERNS, &self.attacker, &self.defender);
        let mine = (attacker.ripe | attacker.needing[cell.index()]) & !attacker.needing(reply);
        if mine.count_ones() < 2 && mine & attacker.ripe == 0 {
            return (Orientations::NONE, Bitboard::EMPTY);
        }
        let (mut once, mut twice) = (Orientations::NONE, Orientations::NONE);
        let mut involved = Bitboard::EMPTY;
        for line in attacker.among(mine) {
            let needed = line.cells() & self.vacant & !Bitboard::of(cell);
            let reach = patterns.of(line).reach[Odd];
            if needed.is_empty() {
                twice |= reach;
            } else {
                let fives = &mut self.fives[needed.first().index()];
                twice |= once & (reach - *fives);
                once |= reach;
                *fives |= reach;
                involved = involved | needed;
            }
        }
        for cell in involved.cells() {
            self.fives[cell.index()] = Orientations::NONE;
        }
        if twice.is_empty() {
            return (Orientations::NONE, involved);
        }

        // A five of the defender's would win or draw, on that turn or with the attacker's twist.
        let theirs = (defender.ripe | defender.needing(reply)) & !defender.needing[cell.index()];
        let mut exposed = Orientations::NONE;
        for line in defender.among(theirs) {
            twice -= patterns.of(line).reach[Odd];
            exposed |= patterns.of(line).reach[Even];
        }
        (!((!twice).neighbours() | exposed), involved)
    }
}

/// After the defender's `twist`, the step that takes `cell` and twists to one of `targets`. The cell
/// is named as it lay before that twist.
fn step_into(targets: Orientations, cell: Cell, twist: Twist) -> Option<Step> {
    let twisted = Orientation::default().twisted(twist);
    let mut answers = [twist.reversed()].into_iter().chain(Twist::ALL);
    let answer = answers.find(|&answer| targets.meets(twisted.twisted(answer).alone()))?;
    Some(Step::new(Bitboard::of(cell).twisted(twist).first(), answer))
}

impl Threats {
    fn new() -> Self {
        Self {
            lines: [Line(0); 64],
            len: 0,
            needing: [0; 36],
            ripe: 0,
            complete: 0,
            cells: Bitboard::EMPTY,
            ripe_cells: Bitboard::EMPTY,
        }
    }

    #[inline(always)]
    fn clear(&mut self) {
        (self.len, self.needing, self.ripe, self.complete) = (0, [0; 36], 0, 0);
        (self.cells, self.ripe_cells) = (Bitboard::EMPTY, Bitboard::EMPTY);
    }

    #[inline(always)]
    fn add(&mut self, line: Line, vacant: Bitboard) {
        if let Some(slot) = self.lines.get_mut(self.len) {
            *slot = line;
            let (needed, bit) = (line.cells() & vacant, 1 << self.len);
            for cell in needed.cells() {
                self.needing[cell.index()] |= bit;
            }
            self.cells = self.cells | needed;
            if needed.len() <= 1 {
                self.ripe |= bit;
                self.complete |= if needed.is_empty() { bit } else { 0 };
                self.ripe_cells = self.ripe_cells | needed;
            }
        }
        self.len += 1;
    }

    #[inline(always)]
    fn needing(&self, cell: Option<Cell>) -> u64 {
        cell.map_or(0, |cell| self.needing[cell.index()])
    }

    /// Whether there was room for every line.
    #[inline(always)]
    fn is_whole(&self) -> bool {
        self.len <= self.lines.len()
    }

    #[inline(always)]
    fn among(&self, mut mask: u64) -> impl Iterator<Item = Line> {
        std::iter::from_fn(move || {
            let &line = self.lines.get(mask.trailing_zeros() as usize)?;
            mask &= mask - 1;
            Some(line)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pentago::rules::{Player, Position, Stance, Status};

    /// Whether the opponent of the player who makes `step` has won by it, or wins by `finishes`.
    fn loses(position: &Position, step: Step, finishes: impl Fn(&Position) -> bool) -> bool {
        match position.play(step.into()).unwrap().1 {
            Status::Ongoing(next) => finishes(&next),
            status => status == Status::Won(position.player().opponent()),
        }
    }

    fn wins_in_one(position: &Position) -> bool {
        !position.winning_moves().is_empty()
    }

    fn wins_in_three(position: &Position, first: Step) -> bool {
        let is_lost = |next: Position| {
            Steps::on(next.board().vacant())
                .iter()
                .all(|step| loses(&next, step, wins_in_one))
        };
        match position.play(first.into()).unwrap().1 {
            Status::Ongoing(next) => is_lost(next),
            status => status == Status::Won(Player::Two),
        }
    }

    #[test]
    fn safe_replies_are_exact_and_those_struck_off_lose_in_three() {
        let (mut rng, mut finisher) = (fastrand::Rng::with_seed(1), Finisher::default());
        let (mut struck, mut saved_by_two_fives) = (0, 0);
        for marbles in (8..=30).cycle().take(3000) {
            let stance = Stance::random(&mut rng, marbles);
            let (lines, position) = (OpenLines::new(stance), stance.position().unwrap());
            let vacant = position.board().vacant();
            if lines.wins_at_once() || !finisher.read(&lines) {
                continue;
            }
            let safe = finisher.safe_replies();
            let expected = Steps::on(vacant)
                .iter()
                .filter(|&step| !loses(&position, step, wins_in_one));
            assert!(safe.iter().eq(expected), "{stance:?}");
            saved_by_two_fives += usize::from(safe != lines.safe_steps());

            let mut left = safe;
            finisher.strike_off(&mut left);
            let gone: Vec<Step> = safe.iter().filter(|&step| !left.contains(step)).collect();
            let finishes = finisher.finishing_steps(&safe);
            assert!(
                safe.iter()
                    .all(|reply| finishes[reply.index()].is_some() != left.contains(reply))
            );
            for step in rng.choose_multiple(gone, 3) {
                let finish = finishes[step.index()].unwrap();
                let wins = |next: &Position| wins_in_three(next, finish);
                assert!(loses(&position, step, wins), "{stance:?} {step:?}");
                struck += 1;
            }
        }
        assert!(
            struck > 500 && saved_by_two_fives > 0,
            "{struck} {saved_by_two_fives}"
        );
    }
}
