//! The first player's winning strategy: positions that are proven lost for the side to move.
//!
//! Whatever the loser plays in an entry, the winner has a quick win, a move to another entry, or a
//! win that the short search proves. `tools/prove` writes the book, and checks it.

use crate::pentago::rules::{Move, Position, Stance};

/// An entry has a bit for the owner of each marble.
const OWNER_BITS: u8 = 23;

/// Entries of eight bytes, in order. From the top bit, one has the count of marbles, the cells that
/// they are on, and which of them are the mover's. It stands for all eight symmetries of its board.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Book<'a>(&'a [[u8; 8]]);

impl<'a> Book<'a> {
    pub const BUILT_IN: Book<'static> = Book(include_bytes!("book.bin").as_chunks().0);

    /// No entry has more.
    pub const MOST_MARBLES: u8 = OWNER_BITS;

    /// `None` unless `bytes` are whole entries, in order.
    pub fn from_bytes(bytes: &'a [u8]) -> Option<Self> {
        let (entries, rest) = bytes.as_chunks();
        (rest.is_empty() && entries.is_sorted()).then_some(Self(entries))
    }

    /// The bytes of a book of those `stances` that fit in one.
    pub fn bytes_of(stances: impl Iterator<Item = Stance>) -> Vec<u8> {
        let mut entries: Vec<[u8; 8]> = stances.filter_map(entry).collect();
        entries.sort_unstable();
        entries.dedup();
        entries.into_flattened()
    }

    pub fn is_lost(self, stance: Stance) -> bool {
        // Entries are sorted, and their top five bits count the marbles.
        let deepest = self.0.last().map_or(0, |last| last[0] >> 3);
        stance.marbles() <= deepest
            && entry(stance).is_some_and(|entry| self.0.binary_search(&entry).is_ok())
    }

    /// The moves to its positions.
    pub fn winning_moves(self, position: &Position) -> Vec<Move> {
        let is_lost = |next: Position| self.is_lost(Stance::of(&next));
        let mut moves = position.legal_moves();
        moves.retain(|&play| position.after(play).is_some_and(is_lost));
        moves
    }

    /// From the fewest marbles.
    pub fn stances(self) -> impl Iterator<Item = Stance> {
        self.0.iter().map(|&entry| {
            let entry = u64::from_be_bytes(entry);
            let filled = Stance::from_bits([entry >> OWNER_BITS, 0]).mine;
            let owned = filled.cells().zip(0..OWNER_BITS);
            let mine: u64 = owned
                .map(|(cell, at)| (entry >> at & 1) << cell.index())
                .sum();
            Stance::from_bits([mine, filled.0])
        })
    }
}

fn entry(stance: Stance) -> Option<[u8; 8]> {
    let Stance { mine, theirs } = stance.canonical();
    let (filled, marbles) = (mine | theirs, stance.marbles());
    let owners = filled.cells().zip(0..OWNER_BITS);
    let owners: u64 = owners
        .map(|(cell, at)| u64::from(mine.contains(cell)) << at)
        .sum();
    let entry = (u64::from(marbles) << 36 | filled.0) << OWNER_BITS | owners;
    (marbles <= OWNER_BITS).then(|| entry.to_be_bytes())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_book_holds_what_it_was_given_and_no_more() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut stances = (1..=30)
            .cycle()
            .map(|marbles| Stance::random(&mut rng, marbles));
        let given: Vec<Stance> = stances.by_ref().take(300).collect();
        let bytes = Book::bytes_of(given.iter().copied());
        let book = Book::from_bytes(&bytes).unwrap();
        let fitting = given.iter().filter(|stance| stance.marbles() <= OWNER_BITS);
        let kept: HashSet<Stance> = fitting.map(|stance| stance.canonical()).collect();
        assert_eq!(HashSet::from_iter(book.stances()), kept);
        for stance in stances.take(3000).chain(given) {
            assert_eq!(book.is_lost(stance), kept.contains(&stance.canonical()));
        }
        assert!(Book::from_bytes(&bytes[1..]).is_none());
        assert!(Book::from_bytes(&bytes.repeat(2)).is_none());
    }
}
