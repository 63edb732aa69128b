//! Which inputs share their weights.
//!
//! An input adds a *row* of weights to a cell's units, [`CHANNELS`] for each twist. Its eight
//! symmetric forms share that row, with the twists changed as the board is.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::pentago::rules::{
    Bitboard, Cell, Line, NEAR_LINES, Orientation, PATTERNS, Symmetry, Twist, lines_in_order,
};

pub const CHANNELS: usize = 16;

/// [`CHANNELS`] units for each twist.
pub const WIDTH: usize = 8 * CHANNELS;

/// For each twist, the one that it becomes.
pub type TwistMap = [u8; 8];

/// Something that the network is told of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// It is empty, the mover's or the opponent's: 0, 1 or 2.
    Owner(usize, Cell),
    /// A line needs it. The mover's lines with one, two, three and more marbles are grades 0 to 3,
    /// and the opponent's 4 to 7. Of those with one marble, only the near ones count.
    Line(usize, Bitboard, Cell),
    /// It has these twists that do not lose at once (0), or that last (1).
    Twists(usize, u8),
}

struct Rows {
    /// The input that stands for each row.
    inputs: Vec<Input>,
    /// Each input's row, and the symmetry that leads from that row's input to it.
    sources: HashMap<Input, (usize, Symmetry)>,
}

static ROWS: LazyLock<Rows> = LazyLock::new(|| {
    let (mut inputs, mut sources) = (Vec::new(), HashMap::new());
    for input in Input::all() {
        if !sources.contains_key(&input) {
            sources.extend(
                Symmetry::ALL.map(|symmetry| (input.mapped(symmetry), (inputs.len(), symmetry))),
            );
            inputs.push(input);
        }
    }
    Rows { inputs, sources }
});

pub fn rows() -> usize {
    ROWS.inputs.len()
}

pub fn twist_map(symmetry: Symmetry) -> TwistMap {
    Twist::ALL.map(|twist| symmetry.twist(twist).index() as u8)
}

impl Input {
    fn all() -> impl Iterator<Item = Self> {
        let owners = (0..3).flat_map(|owner| {
            Bitboard::FULL
                .cells()
                .map(move |cell| Self::Owner(owner, cell))
        });
        let lines = (0..8).flat_map(|grade| {
            let lines = lines_of_grade(grade).iter();
            lines.flat_map(move |&line| {
                line.cells()
                    .cells()
                    .map(move |cell| Self::Line(grade, line.cells(), cell))
            })
        });
        let twists =
            (0..2).flat_map(|grade| (0..=u8::MAX).map(move |set| Self::Twists(grade, set)));
        owners.chain(lines).chain(twists)
    }

    /// Its row, and for each twist of that row, the twist whose units it is added to.
    pub fn source(self) -> (usize, TwistMap) {
        let (row, symmetry) = ROWS.sources[&self];
        (row, twist_map(symmetry))
    }

    pub fn mapped(self, symmetry: Symmetry) -> Self {
        match self {
            Self::Owner(owner, cell) => Self::Owner(owner, symmetry.cell(cell)),
            Self::Line(grade, line, cell) => {
                Self::Line(grade, symmetry.cells(line), symmetry.cell(cell))
            }
            Self::Twists(grade, set) => {
                Self::Twists(grade, mapped_twists(set, &twist_map(symmetry)))
            }
        }
    }
}

pub fn lines_of_grade(grade: usize) -> &'static [Line] {
    let lines = lines_in_order();
    if grade.is_multiple_of(4) {
        &lines[..NEAR_LINES]
    } else {
        lines
    }
}

/// A set of twists, on a board changed so.
pub fn mapped_twists(twists: u8, twist_map: &TwistMap) -> u8 {
    (0..8)
        .map(|twist| (twists >> twist & 1) << twist_map[twist])
        .sum()
}

/// What training needs to know of one twist's weights in a row.
pub struct Sharing {
    /// The first twist whose weights must be the same, since the input is its own mirror image.
    pub twin: usize,
    /// The same for weights that mean much the same, and can learn from one another.
    pub family: [usize; 5],
}

/// By row and by twist.
pub fn sharings() -> Vec<Sharing> {
    let homes = |&line: &Line| (line.cells(), PATTERNS.of(line).homes().collect());
    let homes: HashMap<Bitboard, Vec<Orientation>> = PATTERNS.lines.iter().map(homes).collect();
    let sharing = |input: Input, twist: Twist| {
        let turns = |cell: Cell| usize::from(Bitboard::block(twist.block).contains(cell));
        let family = match input {
            Input::Owner(owner, cell) => [owner, 0, 0, 0, turns(cell)],
            Input::Line(grade, line, cell) => {
                let (homes, start) = (&homes[&line], Orientation::default());
                let [now, after] = [start, start.twisted(twist)].map(|from| {
                    usize::from(
                        homes
                            .iter()
                            .map(|home| home.twists_from(from))
                            .min()
                            .unwrap_or(0),
                    )
                });
                [3 + grade, homes.len(), now, after, turns(cell)]
            }
            Input::Twists(grade, set) => {
                let [own, reverse] =
                    [twist, twist.reversed()].map(|either| usize::from(set >> either.index() & 1));
                [11 + grade, set.count_ones() as usize, own, reverse, 0]
            }
        };
        let mirrors = Symmetry::ALL
            .into_iter()
            .filter(|&symmetry| input.mapped(symmetry) == input);
        let twin = mirrors
            .map(|mirror| mirror.twist(twist).index())
            .min()
            .unwrap_or(0);
        Sharing { twin, family }
    };
    (ROWS
        .inputs
        .iter()
        .flat_map(|&input| Twist::ALL.map(|twist| sharing(input, twist))))
    .collect()
}
