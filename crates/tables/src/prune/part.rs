//! The parts of a puzzle that views are of: a large orbit, or several small ones.

use cubarium_state::{Group, Mask, Piece, Position, Reach, Space, Transformation, orbits};
use hashbrown::HashMap;

/// Orbits are put together while they have up to this many bits of arrangements in all.
const BUNDLE_BITS: f64 = 17.0;
/// Only this many parts are viewed, and only parts with up to this many slots.
const MOST_PARTS: usize = 8;
const MOST_SLOTS: usize = 256;
/// Less than this is rounding error: to tell two positions apart takes a whole bit.
pub(super) const NEGLIGIBLE_BITS: f64 = 0.5;

pub(super) struct Orbit {
    /// Its slots, counted within the part.
    pub(super) slots: Vec<usize>,
    pub(super) is_twisted: bool,
}

impl Orbit {
    /// What tells a piece from the others here. A twist that never changes is part of that.
    pub(super) fn kind(&self, piece: Piece) -> Piece {
        if self.is_twisted { Piece { twist: 0, ..piece } } else { piece }
    }

    /// The kinds of piece in a position, each with its number, the commonest first.
    pub(super) fn inventory(&self, position: &Position) -> Vec<(Piece, usize)> {
        let mut counts: HashMap<Piece, usize> = HashMap::new();
        for &slot in &self.slots {
            *counts.entry(self.kind(position.pieces()[slot])).or_default() += 1;
        }
        let mut counts: Vec<(Piece, usize)> = counts.into_iter().collect();
        counts.sort_unstable_by_key(|&(kind, count)| (std::cmp::Reverse(count), kind));
        counts
    }

    /// The bits of its arrangements, if no law tied them.
    fn bits(&self, position: &Position) -> f64 {
        let factorial =
            |count: usize| (2..=count).map(|factor| (factor as f64).log2()).sum::<f64>();
        let own = |(kind, count): (Piece, usize)| {
            let twists = if self.is_twisted { f64::from(kind.twists).log2() } else { 0.0 };
            count as f64 * twists - factorial(count)
        };
        factorial(self.slots.len()) + self.inventory(position).into_iter().map(own).sum::<f64>()
    }
}

pub(super) struct Part {
    /// Its slots in the puzzle, sorted.
    pub(super) slots: Vec<usize>,
    pub(super) orbits: Vec<Orbit>,
    pub(super) goals: Vec<Position>,
    /// What each move does to it.
    pub(super) effects: Vec<Transformation>,
    /// Whether it is one orbit, whose pieces can be arranged and twisted in nearly every way.
    is_free: bool,
}

impl Part {
    pub(super) fn all(space: &Space) -> Vec<Self> {
        let goal = &space.goals()[0];
        let effects = space.effects();
        let mut bundles: Vec<(Vec<usize>, f64)> = Vec::new();
        for slots in orbits(goal.pieces().len(), &effects) {
            let orbit = Orbit { is_twisted: is_twisted(&slots, &effects), slots };
            let bits = orbit.bits(goal);
            let inventory = orbit.inventory(goal);
            let is_alike = space.goals().iter().all(|other| orbit.inventory(other) == inventory);
            if bits < NEGLIGIBLE_BITS || orbit.slots.len() > MOST_SLOTS || !is_alike {
                continue;
            }
            match bundles.iter_mut().find(|(_, taken)| taken + bits <= BUNDLE_BITS) {
                Some((slots, taken)) => {
                    slots.extend(orbit.slots);
                    *taken += bits;
                }
                None => bundles.push((orbit.slots, bits)),
            }
        }
        bundles
            .into_iter()
            .take(MOST_PARTS)
            .filter_map(|(slots, _)| Self::new(space, slots))
            .collect()
    }

    pub(super) fn new(space: &Space, mut slots: Vec<usize>) -> Option<Self> {
        slots.sort_unstable();
        let within =
            |goal: &Position| Position::new(slots.iter().map(|&slot| goal.pieces()[slot])).ok();
        let goals: Vec<Position> = space.goals().iter().map(within).collect::<Option<_>>()?;
        let effects: Vec<Transformation> =
            space.moves().iter().map(|step| step.effect().within(&slots)).collect::<Option<_>>()?;
        let orbit = |slots: Vec<usize>| Orbit { is_twisted: is_twisted(&slots, &effects), slots };
        let orbits: Vec<Orbit> = orbits(slots.len(), &effects).into_iter().map(orbit).collect();
        let is_free = matches!(&orbits[..], [only] if {
            let twists = if only.is_twisted { effects[0].arrivals()[0].twists } else { 1 };
            let order = Group::new(&effects).ok()?.order();
            (2..=slots.len()).fold(order * 2u32, |rest, factor| rest / factor / twists) > 0u32.into()
        });
        Some(Self { slots, orbits, goals, effects, is_free })
    }

    /// Whether an orbit's twists add up, modulo `twists`, to the same in every position.
    pub(super) fn has_twist_law(&self, orbit: &Orbit, twists: u8) -> bool {
        let total = |twist: &dyn Fn(usize) -> u8| {
            orbit.slots.iter().map(|&slot| u32::from(twist(slot))).sum::<u32>() % u32::from(twists)
        };
        let of_goal = |goal: &Position| total(&|slot| goal.pieces()[slot].twist);
        self.effects.iter().all(|effect| total(&|slot| effect.arrivals()[slot].twist) == 0)
            && self.goals.iter().all(|goal| of_goal(goal) == of_goal(&self.goals[0]))
    }

    /// The bits of its positions under a mask, if no law tied them.
    pub(super) fn bits(&self, mask: &Mask) -> f64 {
        mask.apply(&self.goals[0])
            .map_or(0.0, |goal| self.orbits.iter().map(|orbit| orbit.bits(&goal)).sum())
    }

    /// What an orbit's twists always add up to the same modulo, with the pieces of a masked goal.
    pub(super) fn twist_law(&self, orbit: &Orbit, goal: &Position) -> u8 {
        let twists = orbit.slots.iter().map(|&slot| goal.pieces()[slot].twists);
        let least = twists.clone().min().unwrap_or(1);
        let is_shown = twists.into_iter().all(|own| own % least == 0);
        if orbit.is_twisted && is_shown && self.has_twist_law(orbit, least) { least } else { 1 }
    }

    /// The number of arrangements of a masked goal's pieces that obey the laws of twists.
    pub(super) fn conceivable(&self, goal: &Position) -> f64 {
        let own = |orbit: &Orbit| orbit.bits(goal).exp2() / f64::from(self.twist_law(orbit, goal));
        self.orbits.iter().map(own).product::<f64>().round()
    }

    /// The number of positions under a mask, to within a small factor.
    pub(super) fn size(&self, mask: &Mask) -> f64 {
        let Some(goal) = mask.apply(&self.goals[0]) else { return f64::INFINITY };
        if self.is_free {
            return self.conceivable(&goal);
        }
        let count = Reach::new(&goal, &self.effects).ok().flatten().map(|reach| reach.count());
        count
            .and_then(|count| u128::try_from(count).ok())
            .map_or(f64::INFINITY, |count| count as f64)
    }
}

fn is_twisted(slots: &[usize], effects: &[Transformation]) -> bool {
    effects.iter().any(|effect| slots.iter().any(|&slot| effect.arrivals()[slot].twist != 0))
}
