//! The masks that are worth trying on a part.
//!
//! The best ones hide just what some of the moves change: the goal then stays put under those moves,
//! so few positions are near it. They also tend to be symmetric, and every other mask with their
//! symmetries is tried too. Runs of single pieces serve where the moves offer nothing of the kind.

use std::hash::BuildHasher;
use std::sync::Arc;

use cubarium_state::{Mask, Piece, Position, Symmetry};
use hashbrown::{DefaultHashBuilder, HashMap, HashSet};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::halves::Halves;
use super::layout::Layout;
use super::part::Part;
use crate::masks::{recolouring, subgroup_masks, symmetric_masks};
use crate::packed::{CodeMap, Codec};

/// The most keys of a view that is listed. With 256 symmetries at most, its classes then fit a `u32`.
pub(super) const MOST_KEYS: f64 = (1u32 << 26) as f64;
/// Only a group of this many symmetries makes tables small enough to try every mask that it keeps.
const LEAST_SYMMETRIES: u32 = 4;
/// That is done for the largest few groups, and for so many masks of each.
const MOST_GROUPS: usize = 2;
const MOST_SYMMETRIC_MASKS: usize = 150;

/// The steps of the walk that meets a sample of a view's positions.
const SAMPLE: u32 = 1 << 14;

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
    /// The keys of its two [`Halves`] together, if it can be cut in two.
    pub(super) half_keys: Option<f64>,
    pub(super) run: Option<Run>,
    pub(super) size: f64,
    /// The symmetries that leave it as it is, a bit for each.
    pub(super) symmetries: u128,
    /// Those of the first 64 moves that leave the goal looking as it is.
    pub(super) idle: u64,
    /// For each of some short sequences, a hash of what it makes of the goal.
    pub(super) near: Vec<u64>,
}

pub(super) struct CodedView {
    pub(super) codec: Codec,
    pub(super) goals: Vec<Vec<u32>>,
    pub(super) symmetries: Vec<CodeMap>,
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
        let mut add = |mask: Mask, run: Option<Run>| -> Option<u128> {
            seen.insert((mask.clone(), matches!(run, Some(Run::Last(_))))).then_some(())?;
            let masked = mask.apply(goal)?;
            let layout = Layout::new(part, &masked);
            let halves = (part.conceivable(&masked) <= MOST_KEYS)
                .then(|| Halves::new(&Codec::new(std::slice::from_ref(&masked), &part.effects)));
            let half_keys = halves.flatten().map(|halves| halves.keys());
            (layout.range() <= MOST_KEYS || half_keys.is_some()).then_some(())?;
            let near = near.iter().map(|position| hasher.hash_one(mask.apply(position))).collect();
            let size = part.size(&mask);
            let effects = part.effects.iter().take(64);
            let idle =
                effects.rfold(0, |set, effect| set << 1 | u64::from(mask.keeps(goal, effect)));
            let mut view = Self {
                part: part.clone(),
                mask,
                layout,
                half_keys,
                run,
                size,
                symmetries: 0,
                idle,
                near,
            };
            view.symmetries = (symmetries.iter()).rfold(0, |set, symmetry| {
                set << 1 | u128::from(view.recolouring(symmetry).is_some())
            });
            views.push(view);
            views.last().map(|view| view.symmetries)
        };
        for (mask, run) in runs(part) {
            add(mask, Some(run));
        }
        let masks = subgroup_masks(goal, &part.effects);
        let mut groups: Vec<u128> = masks.into_iter().filter_map(|mask| add(mask, None)).collect();
        // Of groups that are alike, every part must take the same.
        groups.sort_unstable_by_key(|group| (group.count_zeros(), *group));
        groups.dedup_by_key(|group| group.count_ones());
        groups.retain(|group| group.count_ones() >= LEAST_SYMMETRIES);
        let pieces = |slots: &[usize]| slots.iter().map(|&slot| goal.pieces()[slot]).collect();
        let sets: Vec<Vec<Piece>> = part.orbits.iter().map(|orbit| pieces(&orbit.slots)).collect();
        for &group in groups.iter().take(MOST_GROUPS) {
            let masks = symmetric_masks(goal, &sets, &members(symmetries, group), |_| true);
            for mask in masks.into_iter().rev().take(MOST_SYMMETRIC_MASKS) {
                add(mask, None);
            }
        }
        views
    }

    /// Its goals and its maps as codes. `symmetries` leave it as it is; none stands for the identity.
    pub(super) fn coded(&self, symmetries: &[Symmetry]) -> CodedView {
        let part = &self.part;
        let goals: Vec<Position> =
            part.goals.iter().filter_map(|goal| self.mask.apply(goal)).collect();
        let codec = Codec::new(&goals, &part.effects);
        let turned = |symmetry: &Symmetry| {
            let colours = self.recolouring(symmetry).unwrap_or_default();
            let source = |slot: usize| {
                let (from, twist) = symmetry.sources()[part.slots[slot]];
                (part.slots.partition_point(|&other| other < from), twist)
            };
            CodeMap::new(&codec, source, |piece| colours.get(&piece).copied().unwrap_or(piece))
        };
        let others = symmetries.iter().skip(1).map(turned);
        CodedView {
            goals: goals.iter().filter_map(|goal| codec.codes(goal)).collect(),
            symmetries: [CodeMap::identity(&codec)].into_iter().chain(others).collect(),
            codec,
        }
    }

    /// An estimate of its classes under a group. By Burnside's lemma, they are its size over the
    /// group's order, times the mean number of symmetries that leave a position as it is.
    pub(super) fn classes(&self, group: &[Symmetry]) -> f64 {
        let CodedView { codec, goals, symmetries } = self.coded(group);
        let moves =
            Vec::from_iter(self.part.effects.iter().map(|own| CodeMap::of_move(&codec, own)));
        let mut codes = goals.into_iter().next().unwrap_or_default();
        let mut next = Vec::new();
        let mut kept = 0;
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for step in (0..SAMPLE).filter_map(|_| moves.choose(&mut rng)) {
            next.clear();
            next.extend(step.apply(&codes));
            std::mem::swap(&mut codes, &mut next);
            let keeps = |map: &&CodeMap| map.apply(&codes).eq(codes.iter().copied());
            kept += symmetries.iter().filter(keeps).count();
        }
        self.size / symmetries.len() as f64 * kept as f64 / f64::from(SAMPLE)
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
        recolouring(&self.mask, symmetry, self.facelets())
    }

    /// Whether a move leaves the goal looking as it is.
    pub(super) fn is_idle(&self, index: usize) -> bool {
        self.mask.keeps(&self.part.goals[0], &self.part.effects[index])
    }
}

/// The symmetries that have a bit in `set`.
pub(super) fn members(symmetries: &[Symmetry], set: u128) -> Vec<Symmetry> {
    let kept = symmetries.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1);
    kept.map(|(_, symmetry)| symmetry.clone()).collect()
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
