//! Counting and recognising the reachable positions, without listing any.

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::feature::Feature;
use super::split::{Answers, MOST_ANSWERS, Split};
use crate::{Arrival, Group, Position, StateError, Transformation, orbits};

/// With identical pieces, positions are counted in groups of up to this many bits of order.
const MOST_BITS: f64 = 400.0;

/// The positions that some generators reach from a goal, however many they are.
///
/// ```
/// use cubarium_state::{Piece, Position, Reach, Transformation};
///
/// let row = |ids: [u16; 3]| Position::new(ids.map(Piece::plain));
/// let cycle = Transformation::from_sources([1, 2, 0])?;
/// let reach = Reach::new(&row([0, 1, 2])?, &[cycle])?.expect("the pieces are distinct");
/// assert_eq!(reach.count(), 3u32.into());
/// assert!(reach.contains(&row([2, 0, 1])?) && !reach.contains(&row([1, 0, 2])?));
/// # Ok::<(), cubarium_state::StateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reach {
    goal: Position,
    identity: Transformation,
    /// Features of look-alike pieces, each with its possible answers.
    lookalikes: Vec<(Feature, Answers)>,
    /// The goal's slot for a distinct piece, by each slot of its orbit and its number.
    homes: HashMap<(usize, u16), u16>,
    orbit_of: Vec<usize>,
    /// What is left of the group once the look-alike pieces are home, as it shows on the others.
    on_distinct: Group,
}

impl Reach {
    /// Works it out, where that can be done. It always can if all pieces are distinct and show their
    /// twists. Otherwise the group's order must be below 2⁴⁰⁰, and each kind of identical pieces must
    /// have at most 2²⁰ arrangements.
    pub fn new(goal: &Position, generators: &[Transformation]) -> Result<Option<Self>, StateError> {
        goal.check(generators)?;
        let (identity, visible) = visible_part(goal, generators);
        let is_distinct = bound_on_lookalikes(goal, &visible) == BigUint::from(1u32);
        let most_bits = if is_distinct { f64::INFINITY } else { MOST_BITS };
        let mut group = Group::up_to(identity.clone(), &visible, most_bits);
        if group.bits() > most_bits {
            return Ok(None);
        }
        let (features, distinct) = Feature::lookalikes_and_distinct(goal, &group);
        let mut lookalikes = Vec::new();
        for feature in &features {
            let Ok(split) = Split::of(goal, &group, feature, MOST_ANSWERS) else { return Ok(None) };
            let Some(Split { answers, subgroup }) = split else { continue };
            lookalikes.push((feature.clone(), answers));
            group = subgroup;
        }
        if !features.is_empty() {
            let mut generators: Vec<Transformation> = group.generators().cloned().collect();
            for &slot in features.iter().flat_map(|feature| &feature.home) {
                generators.iter_mut().for_each(|generator| generator.0[slot] = identity.0[slot]);
            }
            group = Group::up_to(identity.clone(), &generators, f64::INFINITY);
        }
        let mut orbit_of = vec![usize::MAX; goal.0.len()];
        distinct.iter().for_each(|feature| orbit_of[feature.home[0]] = feature.orbit);
        let home = |feature: &Feature| ((feature.orbit, feature.piece.id), feature.home[0] as u16);
        let homes = distinct.iter().map(home).collect();
        let goal = goal.clone();
        Ok(Some(Self { goal, identity, lookalikes, homes, orbit_of, on_distinct: group }))
    }

    /// The number of positions.
    pub fn count(&self) -> BigUint {
        self.lookalikes.iter().fold(self.on_distinct.order(), |count, (_, all)| count * all.len())
    }

    /// Whether the position is one of them.
    pub fn contains(&self, position: &Position) -> bool {
        self.remainder(position).is_some_and(|rest| self.on_distinct.contains(&rest))
    }

    /// What is left to do to the distinct pieces, if the others can be brought home.
    fn remainder(&self, position: &Position) -> Option<Transformation> {
        let mut rest = position.suits(&self.identity).then(|| position.clone())?;
        for (feature, answers) in &self.lookalikes {
            rest = rest.after(&answers.way_to(feature.answer(|slot| rest.0[slot]))?.inverse());
        }
        let arrival = |(slot, &still): (usize, &Arrival)| {
            let piece = rest.0[slot];
            if piece == self.goal.0[slot] {
                return Some(still);
            }
            let from = *self.homes.get(&(self.orbit_of[slot], piece.id))?;
            let home =
                Some(self.goal.0[usize::from(from)]).filter(|home| home.twists == piece.twists)?;
            Some(Arrival {
                from,
                twist: (piece.twist + home.twists - home.twist) % home.twists,
                ..still
            })
        };
        let arrivals: Option<Vec<Arrival>> =
            self.identity.0.iter().enumerate().map(arrival).collect();
        Transformation::new(arrivals?).ok()
    }
}

impl Group {
    /// The elements that leave `position` looking as it is. It is `None` if the position is of
    /// another puzzle, or if some kind of its pieces has over 2²⁰ arrangements.
    pub fn stabiliser(&self, position: &Position) -> Option<Self> {
        position.check([self.identity()]).ok()?;
        let (lookalikes, distinct) = Feature::lookalikes_and_distinct(position, self);
        lookalikes.iter().chain(&distinct).try_fold(self.clone(), |group, feature| {
            let split = Split::of(position, &group, feature, MOST_ANSWERS).ok()?;
            Some(split.map_or(group, |split| split.subgroup))
        })
    }
}

/// The identity, and the generators without what no position shows: the twists of an orbit whose
/// pieces all hide them, and the moves of one whose pieces also all look alike.
pub(super) fn visible_part(
    goal: &Position,
    generators: &[Transformation],
) -> (Transformation, Vec<Transformation>) {
    let from_goal = || {
        Transformation(
            goal.0
                .iter()
                .zip(0..)
                .map(|(piece, from)| Arrival { from, twist: 0, twists: piece.twists })
                .collect(),
        )
    };
    let identity = generators.first().map_or_else(from_goal, Transformation::identity);
    let mut visible = generators.to_vec();
    for orbit in orbits(goal.0.len(), generators) {
        if orbit.iter().all(|&slot| goal.0[slot].twists == 1) {
            let is_uniform = orbit.iter().all(|&slot| goal.0[slot].id == goal.0[orbit[0]].id);
            for generator in &mut visible {
                for &slot in &orbit {
                    let arrival = if is_uniform { identity.0[slot] } else { generator.0[slot] };
                    generator.0[slot] = Arrival { twist: 0, ..arrival };
                }
            }
        }
    }
    (identity, visible)
}

/// An upper bound on the number of the group's elements that leave the goal looking the same.
pub(super) fn bound_on_lookalikes(goal: &Position, generators: &[Transformation]) -> BigUint {
    let mut bound = BigUint::from(1u32);
    for orbit in orbits(goal.0.len(), generators) {
        let is_twisted = generators
            .iter()
            .any(|generator| orbit.iter().any(|&slot| generator.0[slot].twist != 0));
        let mut copies: HashMap<u16, u32> = HashMap::new();
        for &slot in &orbit {
            let piece = goal.0[slot];
            let hidden = if is_twisted { generators[0].0[slot].twists / piece.twists } else { 1 };
            let copies = copies.entry(piece.id).or_default();
            *copies += 1;
            bound *= *copies * u32::from(hidden);
        }
    }
    bound
}
