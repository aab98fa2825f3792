//! What to branch on next, found without looking at the whole tower.
//!
//! The items play a knockout tournament. A guess changes few of them, and only their matches are
//! played again.

/// How soon an item is to be branched on. The least goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Urgency {
    pub(super) stage: u8,
    pub(super) ease: u32,
}

/// An item after its urgency, so that the earlier of two equals wins.
type Entry = (Urgency, u32);

const NOBODY: Entry = (Urgency { stage: u8::MAX, ease: 0 }, 0);

pub(super) struct BranchQueue {
    /// The winner at each node. Node `n` has the children `2n` and `2n + 1`, and the items come last.
    winners: Vec<Entry>,
    stale: Vec<usize>,
    is_stale: Vec<bool>,
}

impl BranchQueue {
    pub(super) fn new(items: usize) -> Self {
        let winners = vec![NOBODY; 2 * items];
        Self { winners, stale: (0..items).collect(), is_stale: vec![true; items] }
    }

    /// Notes that an item's urgency may have changed.
    pub(super) fn touch(&mut self, item: usize) {
        if !std::mem::replace(&mut self.is_stale[item], true) {
            self.stale.push(item);
        }
    }

    /// The most urgent item, of those that have an `urgency`.
    pub(super) fn first(&mut self, urgency: impl Fn(usize) -> Option<Urgency>) -> Option<usize> {
        for item in self.stale.drain(..) {
            self.is_stale[item] = false;
            let mut node = self.is_stale.len() + item;
            let mut winner = urgency(item).map_or(NOBODY, |urgency| (urgency, item as u32));
            while node > 0 && std::mem::replace(&mut self.winners[node], winner) != winner {
                winner = winner.min(self.winners[node ^ 1]);
                node /= 2;
            }
        }
        (self.winners[1] != NOBODY).then_some(self.winners[1].1 as usize)
    }
}
