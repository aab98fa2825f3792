//! The masks that are worth trying on a part.
//!
//! The best ones hide just what some of the moves change: the goal then stays put under those moves,
//! so few positions are near it. They also tend to be symmetric. Runs of single pieces serve where
//! the moves offer nothing of the kind.

use std::hash::BuildHasher;
use std::sync::Arc;

use cubarium_state::{Mask, Piece, Position, Symmetry, Transformation};
use hashbrown::{DefaultHashBuilder, HashMap, HashSet};

use super::layout::Layout;
use super::part::Part;

/// The most keys of a view. With 256 symmetries at most, its classes then fit a `u32` too.
pub(super) const MOST_KEYS: f64 = (1u32 << 26) as f64;
/// The pieces that are looked at, over all the masks of subgroups that are tried.
const MASK_BUDGET: usize = 600_000;
/// Only a mask with this many symmetries makes a table small enough to be worth varying.
const SYMMETRIES_FOR_VARIANTS: u32 = 4;

/// The pieces that a view tells apart, if they are the first or the last few.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Run {
    First(usize),
    Last(usize),
}

pub(super) struct View {
    pub(super) part: Arc<Part>,
    pub(super) mask: Mask,
    pub(super) layout: Layout,
    pub(super) run: Option<Run>,
    pub(super) size: f64,
    /// The symmetries that leave it as it is, a bit for each.
    pub(super) symmetries: u128,
    /// For each of some short sequences, a hash of what it makes of the goal.
    pub(super) near: Vec<u64>,
}

/// The masks that subsets of `moves` keep, as many as a fixed budget allows.
pub(crate) fn subgroup_masks(goal: &Position, moves: &[Transformation]) -> Vec<Mask> {
    let most = MASK_BUDGET / (goal.pieces().len() * moves.len() + 1);
    let mut open = vec![Mask::showing_all(goal)];
    let mut masks = Vec::new();
    let mut seen = HashSet::new();
    // Depth first, since the coarse masks matter most.
    while let Some(mask) = open.pop().filter(|_| masks.len() <= most) {
        for step in moves.iter().filter(|step| !mask.keeps(goal, step)) {
            let mut coarser = mask.clone();
            coarser.hide_change(goal, step);
            open.extend(seen.insert(coarser.clone()).then_some(coarser));
        }
        masks.push(mask);
    }
    masks
}

impl View {
    /// The views of a part that are small enough. `words` are the short sequences.
    pub(super) fn all(
        part: &Arc<Part>,
        symmetries: &[Symmetry],
        words: &[Vec<usize>],
    ) -> Vec<Self> {
        let goal = &part.goals[0];
        let after = |word: &Vec<usize>| {
            word.iter().fold(goal.clone(), |position, &index| position.after(&part.effects[index]))
        };
        let near: Vec<Position> = words.iter().map(after).collect();
        let hasher = DefaultHashBuilder::default();
        let mut seen = HashSet::new();
        let mut views = Vec::new();
        let mut add = |mask: Mask, run: Option<Run>| -> Option<u32> {
            seen.insert((mask.clone(), matches!(run, Some(Run::Last(_))))).then_some(())?;
            let layout = Layout::new(part, &mask.apply(goal)?);
            (layout.range() <= MOST_KEYS).then_some(())?;
            let near = near.iter().map(|position| hasher.hash_one(mask.apply(position))).collect();
            let size = part.size(&mask);
            let mut view =
                Self { part: part.clone(), mask, layout, run, size, symmetries: 0, near };
            view.symmetries = (symmetries.iter()).rfold(0, |set, symmetry| {
                set << 1 | u128::from(view.recolouring(symmetry).is_some())
            });
            let count = view.symmetries.count_ones();
            views.push(view);
            Some(count)
        };
        for (mask, run) in runs(part) {
            add(mask, Some(run));
        }
        for mask in subgroup_masks(goal, &part.effects) {
            let is_symmetric =
                add(mask.clone(), None).is_some_and(|count| count >= SYMMETRIES_FOR_VARIANTS);
            for variant in variants(goal, &mask).into_iter().filter(|_| is_symmetric) {
                add(variant, None);
            }
        }
        views
    }

    /// Every piece of the part, in every twist.
    pub(super) fn facelets(&self) -> impl Iterator<Item = Piece> {
        let pieces = self.part.goals[0].pieces().iter();
        pieces.flat_map(|&piece| (0..piece.twists).map(move |gain| piece.twisted(gain)))
    }

    /// What a symmetry makes of each masked piece, if it leaves the view as it is.
    pub(super) fn recolouring(&self, symmetry: &Symmetry) -> Option<HashMap<Piece, Piece>> {
        let is_inside = |slot: usize| self.part.slots.binary_search(&slot).is_ok();
        self.part.slots.iter().all(|&slot| is_inside(symmetry.sources()[slot].0)).then_some(())?;
        let mut colours = HashMap::new();
        let is_kept = self.facelets().all(|piece| {
            let image = self.mask.look(symmetry.look(piece));
            *colours.entry(self.mask.look(piece)).or_insert(image) == image
        });
        is_kept.then_some(colours)
    }

    /// Whether a move leaves the goal looking as it is.
    pub(super) fn is_idle(&self, index: usize) -> bool {
        self.mask.keeps(&self.part.goals[0], &self.part.effects[index])
    }
}

/// A mask without its twists, and with the pieces of each kind in turn told apart.
fn variants(goal: &Position, mask: &Mask) -> Vec<Mask> {
    let mut untwisted = mask.clone();
    goal.pieces().iter().for_each(|&piece| untwisted.hide_twist(piece));
    let mut kinds: Vec<u16> = goal.pieces().iter().map(|&piece| mask.look(piece).id).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let mut variants = vec![untwisted.clone()];
    for kind in kinds {
        let others = goal.pieces().iter().filter(|&&piece| mask.look(piece).id != kind);
        let mut naming = Mask::showing_all(goal);
        goal.pieces().iter().for_each(|&piece| naming.hide_twist(piece));
        others.clone().zip(others.skip(1)).for_each(|(&a, &b)| naming.merge(a, b));
        variants.extend([mask.and(&naming), untwisted.and(&naming)]);
    }
    variants
}

/// The masks that tell apart the first or the last few kinds of piece, and show every twist, or only
/// theirs, or none.
fn runs(part: &Part) -> Vec<(Mask, Run)> {
    const LONGEST: usize = 12;
    let goal = &part.goals[0];
    let mut pieces: Vec<Piece> =
        goal.pieces().iter().map(|&piece| Piece { twist: 0, ..piece }).collect();
    pieces.sort_unstable();
    pieces.dedup();
    let mut masks = Vec::new();
    for count in 0..=pieces.len().min(LONGEST) {
        let (first, last) = (&pieces[count..], &pieces[..pieces.len() - count]);
        for (others, run) in [(first, Run::First(count)), (last, Run::Last(count))] {
            let mut mask = Mask::showing_all(goal);
            others.windows(2).for_each(|pair| mask.merge(pair[0], pair[1]));
            for hidden in [&[][..], others, &pieces] {
                hidden.iter().for_each(|&piece| mask.hide_twist(piece));
                masks.push((mask.clone(), run));
            }
        }
    }
    masks
}
