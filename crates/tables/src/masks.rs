//! Masks that follow a puzzle's structure: those that some moves keep, and those that symmetries do.

use cubarium_state::{Mask, Piece, Position, Symmetry, Transformation};
use hashbrown::{HashMap, HashSet};

/// The pieces that are looked at, over all the masks of subgroups that are tried.
const MASK_BUDGET: usize = 600_000;
/// The same, over all the masks that symmetries keep.
const SYMMETRIC_BUDGET: usize = 4_000_000;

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

/// The masks that `symmetries` keep and that merge pieces only within one of `sets`, the finest first,
/// as many as a fixed budget allows. No coarser one is made of a mask that is not `wanted`.
pub(crate) fn symmetric_masks(
    goal: &Position,
    sets: &[Vec<Piece>],
    symmetries: &[Symmetry],
    mut wanted: impl FnMut(&Mask) -> bool,
) -> Vec<Mask> {
    let all = Mask::showing_all(goal);
    let mut budget = SYMMETRIC_BUDGET;
    let mut merged = |mask: &Mask, pairs: &[[Piece; 2]]| {
        budget = budget.checked_sub(pairs.len() * goal.pieces().len())?;
        let mut coarser = mask.clone();
        pairs.iter().for_each(|&[a, b]| coarser.merge(a, b));
        Some(coarser)
    };
    // Every such mask is a join of least ones, each of which merges one pair and its images.
    let mut masks = vec![all.clone()];
    let mut seen: HashSet<Mask> = HashSet::from([all.clone()]);
    let mut least: Vec<Vec<[Piece; 2]>> = Vec::new();
    let mut met = HashSet::new();
    for set in sets {
        for &piece in set {
            if met.contains(&piece.id) {
                continue;
            }
            met.extend(symmetries.iter().map(|symmetry| symmetry.look(piece).id));
            for other in set.iter().flat_map(|own| (0..own.twists).map(|gain| own.twisted(gain))) {
                let image = |symmetry: &Symmetry| [piece, other].map(|own| symmetry.look(own));
                let pairs: Vec<[Piece; 2]> = symmetries.iter().map(image).collect();
                let Some(mask) = merged(&all, &pairs) else { return masks };
                if seen.insert(mask.clone()) && wanted(&mask) {
                    masks.push(mask);
                    least.push(pairs);
                }
            }
        }
    }
    let mut next = 1;
    while let Some(mask) = masks.get(next).cloned() {
        for pairs in least.iter().filter(|pairs| mask.look(pairs[0][0]) != mask.look(pairs[0][1])) {
            let Some(coarser) = merged(&mask, pairs) else { return masks };
            masks.extend((seen.insert(coarser.clone()) && wanted(&coarser)).then_some(coarser));
        }
        next += 1;
    }
    masks
}

/// What a symmetry makes of each look of some pieces, if those that look alike still do.
pub(crate) fn recolouring(
    mask: &Mask,
    symmetry: &Symmetry,
    mut pieces: impl Iterator<Item = Piece>,
) -> Option<HashMap<Piece, Piece>> {
    let mut colours = HashMap::new();
    let is_kept = pieces.all(|piece| {
        let image = mask.look(symmetry.look(piece));
        *colours.entry(mask.look(piece)).or_insert(image) == image
    });
    is_kept.then_some(colours)
}
