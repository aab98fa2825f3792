//! Finding a subgroup that splits a space into two stages which are each searched in a moment.

use cubarium_job::Job;
use cubarium_state::{Mask, Position, Reach, Rules, Space, Symmetry, orbits};
use hashbrown::HashSet;

use crate::TableError;
use crate::masks::subgroup_masks;

/// A stage of up to so many bits of positions is quick whatever it is like. So is one of up to the second number,
/// if its two largest orbits, which a pruning table can see, lack no more than the third.
const SMALL_BITS: f64 = 28.0;
const STAGE_BITS: f64 = 35.0;
const MOST_HIDDEN_BITS: f64 = 6.0;
/// The masks whose subgroups are measured, of those that keep the most moves.
const MOST_MEASURED: usize = 24;
/// Each bit that a mask does not show doubles the starts to try.
const MOST_UNSEEN_BITS: f64 = 1.5;
const MOST_SYMMETRIES: usize = 120;
/// The bits of a count that its logarithm is taken from: more than an `f64` keeps, and within a `u64`.
const LEADING_BITS: u64 = 60;

pub(crate) struct Split {
    /// What shows whether a position is in the subgroup, and the indices of that's moves.
    pub(crate) mask: Mask,
    pub(crate) kept: Vec<usize>,
    pub(crate) first: Space,
    pub(crate) last: Space,
    /// For each other subgroup that is like it, a symmetry that takes that to it.
    pub(crate) symmetries: Vec<Symmetry>,
}

pub(crate) fn bits_of(reach: &Reach) -> f64 {
    let count = reach.count();
    let shift = count.bits().saturating_sub(LEADING_BITS);
    (u64::try_from(count >> shift).unwrap_or(1) as f64).log2() + shift as f64
}

/// The bits of a space's positions, or infinity if they cannot be counted.
fn measured(space: &Space) -> Result<f64, TableError> {
    Ok(Reach::new(&space.goals()[0], &space.effects())?
        .map_or(f64::INFINITY, |reach| bits_of(&reach)))
}

/// Whether shortest solutions are found in a moment, in a space with so many bits of positions.
pub(crate) fn is_quick(space: &Space, bits: f64) -> Result<bool, TableError> {
    if bits <= SMALL_BITS || bits > STAGE_BITS {
        return Ok(bits <= SMALL_BITS);
    }
    let (pieces, effects) = (space.goals()[0].pieces(), space.effects());
    let mut each = Vec::new();
    for orbit in orbits(pieces.len(), &effects) {
        let own = Vec::from_iter(effects.iter().filter_map(|effect| effect.within(&orbit)));
        let goal = Position::new(orbit.iter().map(|&slot| pieces[slot]))?;
        each.extend(Reach::new(&goal, &own)?.map(|reach| bits_of(&reach)));
    }
    each.sort_by(|a, b| b.total_cmp(a));
    Ok(bits - each.iter().take(2).sum::<f64>() <= MOST_HIDDEN_BITS)
}

/// The most even split of a space with one goal, no rules and so many bits of positions.
pub(crate) fn split(space: &Space, bits: f64, job: &Job) -> Result<Option<Split>, TableError> {
    let (goal, effects) = (&space.goals()[0], space.effects());
    if bits > 2.0 * STAGE_BITS {
        return Ok(None);
    }
    let mut symmetries = space.symmetries(MOST_SYMMETRIES).members;
    let with_moves = |mask: Mask| {
        let kept =
            Vec::from_iter((0..effects.len()).filter(|&index| mask.keeps(goal, &effects[index])));
        (1..effects.len()).contains(&kept.len()).then_some((mask, kept))
    };
    let mut masks =
        Vec::from_iter(subgroup_masks(goal, &effects).into_iter().filter_map(with_moves));
    // The more moves a subgroup keeps, the larger it tends to be.
    masks.sort_by_key(|(_, kept)| std::cmp::Reverse(kept.len()));
    let (mut splits, mut met) = (Vec::new(), HashSet::new());
    for (mask, kept) in masks.into_iter().take(MOST_MEASURED) {
        job.check()?;
        if met.contains(&kept) {
            continue;
        }
        met.extend(symmetries.iter().map(|symmetry| image(&kept, symmetry)));
        let moves = kept.iter().map(|&index| space.moves()[index].clone()).collect();
        let last = Space::new(vec![goal.clone()], moves, Rules::default())?;
        let first = Space::new(
            mask.apply(goal).into_iter().collect(),
            space.moves().to_vec(),
            Rules::default(),
        )?;
        let inside = measured(&last)?;
        if inside.max(bits - inside) <= STAGE_BITS {
            splits.push((inside, Split { mask, kept, first, last, symmetries: Vec::new() }));
        }
    }
    splits.sort_by(|a, b| (a.0 - bits / 2.0).abs().total_cmp(&(b.0 - bits / 2.0).abs()));
    for (inside, mut split) in splits {
        let shown = measured(&split.first)?;
        if bits - inside - shown <= MOST_UNSEEN_BITS
            && is_quick(&split.first, shown)?
            && is_quick(&split.last, inside)?
        {
            let mut met = HashSet::<Vec<usize>>::from_iter([split.kept.clone()]);
            symmetries.retain(|symmetry| {
                let is_brought = |&index: &usize| split.kept.contains(&symmetry.moves()[index]);
                met.insert((0..effects.len()).filter(is_brought).collect())
            });
            split.symmetries = symmetries;
            return Ok(Some(split));
        }
    }
    Ok(None)
}

/// The moves that a symmetry makes of some, in order.
fn image(moves: &[usize], symmetry: &Symmetry) -> Vec<usize> {
    let mut image = Vec::from_iter(moves.iter().map(|&index| symmetry.moves()[index]));
    image.sort_unstable();
    image
}
