//! The first few of an item's many live options.
//!
//! An item that needs nearly all of its n options has few ways, and is branched on n times in a row.
//! Sorting its live options each time would take n² steps. But further down a branch its first live
//! option only ever comes later, so a look through its options in order goes on from the last.

use hashbrown::HashMap;

use crate::OptionId;

/// All the options of an item in order, and how many at their front are known to be dead.
struct Front {
    options: Vec<OptionId>,
    dead: usize,
}

/// A front as it was before it moved, at a mark of the board.
struct Advance {
    mark: usize,
    item: usize,
    dead: usize,
}

#[derive(Default)]
pub(super) struct Fronts {
    by_item: HashMap<usize, Front>,
    trail: Vec<Advance>,
}

impl Fronts {
    /// An item's options from the first that is live at the board's `mark`.
    pub(super) fn advance(
        &mut self,
        item: usize,
        mark: usize,
        options: impl Iterator<Item = OptionId>,
        is_live: &[bool],
    ) -> &[OptionId] {
        let front = self.by_item.entry(item).or_insert_with(|| {
            let mut options: Vec<OptionId> = options.collect();
            options.sort_unstable();
            Front { options, dead: 0 }
        });
        let rest = front.options[front.dead..].iter();
        let newly_dead = rest.take_while(|option| !is_live[option.index()]).count();
        if newly_dead > 0 {
            self.trail.push(Advance { mark, item, dead: front.dead });
            front.dead += newly_dead;
        }
        &front.options[front.dead..]
    }

    /// Forgets what was learnt after the board's `mark`.
    #[inline]
    pub(super) fn undo(&mut self, mark: usize) {
        while let Some(Advance { item, dead, .. }) = self.trail.pop_if(|last| last.mark > mark) {
            self.by_item.entry(item).and_modify(|front| front.dead = dead);
        }
    }
}
