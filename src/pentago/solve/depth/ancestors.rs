//! The large nodes that a thread is searching, so that it can leave one that another has decided.

use super::undecided::{Proven, Undecided};
use crate::pentago::solve::effort::Interrupted;
use crate::pentago::solve::table::{Key, Table};

/// From the highest down. The root is not among them, since its move must be found.
#[derive(Default)]
pub struct Ancestors(Vec<Visit>);

struct Visit {
    key: Key,
    undecided: Undecided,
    /// Another thread's answer, once it has been noticed.
    overtaken_by: Option<Proven>,
}

impl Ancestors {
    /// Enters a node, unless the table has decided one above it, so that the work would be in vain.
    pub fn enter(
        &mut self,
        table: &Table,
        key: Key,
        undecided: Undecided,
    ) -> Result<(), Interrupted> {
        for (above, ply) in self.0.iter_mut().zip(0..) {
            let (known, mut left) = (Proven::from_words(table.get(above.key)), above.undecided);
            left.close(known);
            if left.open.is_empty() {
                above.overtaken_by = Some(known);
                return Err(Interrupted::Overtaken { ply });
            }
        }
        self.0.push(Visit {
            key,
            undecided,
            overtaken_by: None,
        });
        Ok(())
    }

    /// Leaves the last node with its `own` result, or with the answer that overtook it.
    pub fn leave(&mut self, own: Result<Proven, Interrupted>) -> Result<Proven, Interrupted> {
        (self.0.pop().and_then(|it| it.overtaken_by)).map_or(own, Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pentago::rules::Orientations;

    #[test]
    fn work_is_given_up_as_far_as_the_first_node_that_is_wholly_decided() {
        let (table, mut ancestors) = (&Table::new(1 << 20), Ancestors::default());
        let [root, middle, lower, leaf] = [1, 2, 3, 4].map(Key::new);
        let (one, other) = (Orientations::only(0), Orientations::only(1));
        let asked = Undecided::whole(one | other);
        let prove = |key, succeeds| {
            let fails = Orientations::NONE;
            let proven = Proven { succeeds, fails };
            table.update(key, 1, |_| proven.words());
            proven
        };

        prove(root, one);
        for key in [root, middle, lower] {
            assert_eq!(ancestors.enter(table, key, asked), Ok(()));
        }
        let [answer, _] = [middle, lower].map(|key| prove(key, one | other));
        let overtaken = ancestors.enter(table, leaf, asked).unwrap_err();
        assert_eq!(ancestors.leave(Err(overtaken)), Err(overtaken));
        assert_eq!(ancestors.leave(Err(overtaken)), Ok(answer));
        assert_eq!(ancestors.enter(table, leaf, asked), Ok(()));
    }
}
