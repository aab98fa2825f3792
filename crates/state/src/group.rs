//! Permutation groups as stabiliser chains (Schreier–Sims).
//!
//! Level `k` is about the elements that leave the slots before `k` still. For everything that
//! they can bring to slot `k`, it keeps one that does. Dividing an element by the one that matches
//! it, level by level, is *sifting*; only members of the group end as the identity.

use num_bigint::BigUint;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Arrival, StateError, Transformation};

/// A chain that is not complete sifts at most half of the group, so this many random elements in a
/// row leave no practical doubt.
const CONVINCING_RUN: usize = 64;
const POOL: usize = 16;
/// Up to this many slots, the chain is also proved complete.
const PROVED_SLOTS: usize = 64;
/// Product replacement mixes poorly in a pool of few more elements than generators.
const SPARE_ELEMENTS: usize = 10;
/// The steps for each element of the pool before its products are taken as random.
const WARM_UP_STEPS: usize = 16;

#[derive(Clone, Debug, Default)]
struct Level {
    /// What can be brought to the slot, other than itself untwisted, each with the inverse of an
    /// element that brings it.
    ways: Vec<(Arrival, Transformation)>,
}

impl Level {
    fn bits(&self) -> f64 {
        (self.ways.len() as f64 + 1.0).log2()
    }

    /// Makes `element` leave this level's slot still too, and says whether that could be done.
    fn divide(&self, element: &mut Transformation, slot: usize) -> bool {
        element.0[slot].is_still(slot)
            || self.undoing(element.0[slot]).is_some_and(|inverse| {
                element.0[slot..]
                    .iter_mut()
                    .for_each(|arrival| *arrival = inverse.through(*arrival));
                true
            })
    }

    fn undoing(&self, arrival: Arrival) -> Option<&Transformation> {
        self.ways.iter().find(|(known, _)| *known == arrival).map(|(_, inverse)| inverse)
    }
}

/// All products of some transformations.
///
/// The chain is built from seeded random elements. For up to 64 slots it is then proved complete;
/// for more, the chance of an order that is too low is about 2⁻⁶⁴.
///
/// ```
/// use cubarium_state::{Group, Transformation};
///
/// let swap = Transformation::from_sources([1, 0, 2, 3])?;
/// let cycle = Transformation::from_sources([1, 2, 3, 0])?;
/// assert_eq!(Group::new(&[swap, cycle])?.order(), 24u32.into());
/// # Ok::<(), cubarium_state::StateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Group {
    identity: Transformation,
    levels: Vec<Level>,
    /// The strong generators, each with the first slot that it does not leave still.
    generators: Vec<(usize, Transformation)>,
}

impl Group {
    /// The group that `generators` make.
    pub fn new(generators: &[Transformation]) -> Result<Self, StateError> {
        if generators.iter().any(|generator| !generator.has_slots_of(&generators[0])) {
            return Err(StateError::Mismatch);
        }
        let identity =
            generators.first().map_or(Transformation(Box::new([])), Transformation::identity);
        Ok(Self::up_to(identity, generators, f64::INFINITY))
    }

    /// The group, or part of it if that has more than `bits` bits in its order already.
    pub(crate) fn up_to(
        identity: Transformation,
        generators: &[Transformation],
        bits: f64,
    ) -> Self {
        let mut group = Self::trivial(identity);
        let mut sampler = ProductReplacement::new(&group.identity, generators);
        if group.levels.len() > PROVED_SLOTS {
            group.descend((0..POOL).map(|_| sampler.next()).collect(), bits);
        }
        let mut run = 0;
        let mut given = generators.iter().cloned();
        while run < CONVINCING_RUN + generators.len() {
            run = if group.absorb(given.next().unwrap_or_else(|| sampler.next())) {
                0
            } else {
                run + 1
            };
            if group.bits() > bits {
                return group;
            }
        }
        while group.levels.len() <= PROVED_SLOTS
            && let Some(missing) = group.unsifted_schreier_generator()
        {
            group.absorb(missing);
        }
        group
    }

    /// Fills most of a long chain by taking a pool of random elements down it together, which spares
    /// each new generator a sift from the top.
    fn descend(&mut self, mut pool: Vec<Transformation>, bits: f64) {
        let mut found = 0.0;
        for slot in 0..self.levels.len() {
            // Most slots of a large puzzle are settled by earlier ones, and need no mixing.
            if pool.iter().all(|element| element.0[slot].is_still(slot)) {
                continue;
            }
            for index in 0..pool.len() {
                pool[index] = pool[index].then(&pool[(index + 1 + slot % (POOL - 1)) % POOL]);
                let arrival = pool[index].0[slot];
                if !arrival.is_still(slot) && self.levels[slot].undoing(arrival).is_none() {
                    self.absorb(pool[index].clone());
                }
            }
            for element in &mut pool {
                self.levels[slot].divide(element, slot);
            }
            found += self.levels[slot].bits();
            if found > bits {
                return;
            }
        }
    }

    /// The subgroup of index `index` that `project` maps this group onto, evenly.
    pub(crate) fn subgroup(
        &self,
        index: usize,
        project: impl Fn(&Transformation) -> Transformation,
    ) -> Self {
        let order = self.order() / index;
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut subgroup = Self::trivial(self.identity.clone());
        while subgroup.order() < order {
            subgroup.absorb(project(&self.random(|bound| rng.random_range(0..bound))));
        }
        subgroup
    }

    fn trivial(identity: Transformation) -> Self {
        Self { levels: vec![Level::default(); identity.0.len()], identity, generators: Vec::new() }
    }

    /// The number of elements.
    pub fn order(&self) -> BigUint {
        self.levels.iter().map(|level| level.ways.len() + 1).filter(|&ways| ways > 1).product()
    }

    pub(crate) fn bits(&self) -> f64 {
        self.levels.iter().map(Level::bits).sum()
    }

    /// Whether the transformation is a product of the generators.
    pub fn contains(&self, element: &Transformation) -> bool {
        element.is_identity()
            || (element.has_slots_of(&self.identity) && self.sift(&mut element.clone()).is_none())
    }

    pub(crate) fn identity(&self) -> &Transformation {
        &self.identity
    }

    /// Some elements that make the whole group.
    pub fn generators(&self) -> impl Iterator<Item = &Transformation> + Clone {
        self.generators.iter().map(|(_, generator)| generator)
    }

    /// An element drawn uniformly, if `below` draws uniformly from the numbers below its argument.
    pub fn random(&self, mut below: impl FnMut(u32) -> u32) -> Transformation {
        let mut element = self.identity.clone();
        for level in self.levels.iter().filter(|level| !level.ways.is_empty()) {
            if let Some((_, inverse)) = level.ways.get(below(level.ways.len() as u32 + 1) as usize)
            {
                element.0.iter_mut().for_each(|arrival| *arrival = inverse.through(*arrival));
            }
        }
        element
    }

    /// The least of all `element.then(member)`.
    pub(crate) fn least_multiple(&self, mut element: Transformation) -> Transformation {
        for (slot, level) in self.levels.iter().enumerate() {
            let best = level.ways.iter().min_by_key(|(arrival, _)| element.through(*arrival));
            if let Some((_, inverse)) =
                best.filter(|(arrival, _)| element.through(*arrival) < element.0[slot])
            {
                element = element.then(&inverse.inverse());
            }
        }
        element
    }

    /// Divides as far as it can, and returns the slot at which it got stuck.
    fn sift(&self, element: &mut Transformation) -> Option<usize> {
        self.levels.iter().enumerate().position(|(slot, level)| !level.divide(element, slot))
    }

    /// Makes `element` a member, and says whether that changed the chain.
    fn absorb(&mut self, mut element: Transformation) -> bool {
        let Some(stuck) = self.sift(&mut element) else { return false };
        self.generators.push((stuck, element));
        let newest = self.generators.len() - 1;
        for (slot, level) in self.levels.iter_mut().enumerate().take(stuck + 1) {
            // Known ways need only the new generator, and new ways need them all.
            let known = level.ways.len();
            let mut next = 0;
            while next <= level.ways.len() {
                let generators = &self.generators[if next <= known { newest } else { 0 }..];
                for (_, generator) in generators.iter().filter(|(first, _)| *first >= slot) {
                    let (arrival, inverse) = match next.checked_sub(1) {
                        Some(way) => (level.ways[way].0, &level.ways[way].1),
                        None => (self.identity.0[slot], &self.identity),
                    };
                    let brought = generator.through(arrival);
                    if brought != arrival
                        && !brought.is_still(slot)
                        && level.undoing(brought).is_none()
                    {
                        level.ways.push((brought, inverse.then(&generator.inverse())));
                    }
                }
                next += 1;
            }
        }
        true
    }

    /// By Schreier's lemma the chain is complete once each generator, times each way, sifts.
    fn unsifted_schreier_generator(&self) -> Option<Transformation> {
        self.levels.iter().enumerate().find_map(|(slot, level)| {
            level.ways.iter().find_map(|(_, inverse)| {
                let way = inverse.inverse();
                let generators = self.generators.iter().filter(|(first, _)| *first >= slot);
                generators
                    .map(|(_, generator)| generator.then(&way))
                    .find_map(|mut product| self.sift(&mut product).map(|_| product))
            })
        })
    }
}

/// Nearly uniform elements from generators alone, by product replacement with an accumulator.
struct ProductReplacement {
    pool: Vec<Transformation>,
    product: Transformation,
    rng: ChaCha8Rng,
}

impl ProductReplacement {
    fn new(identity: &Transformation, generators: &[Transformation]) -> Self {
        let pool = generators
            .iter()
            .chain([identity])
            .cycle()
            .take(generators.len() + SPARE_ELEMENTS)
            .cloned()
            .collect();
        let mut sampler =
            Self { pool, product: identity.clone(), rng: ChaCha8Rng::seed_from_u64(0) };
        for _ in 0..WARM_UP_STEPS * sampler.pool.len() {
            sampler.next();
        }
        sampler
    }

    fn next(&mut self) -> Transformation {
        let size = self.pool.len() as u32;
        let target = self.rng.random_range(0..size);
        let other = (target + self.rng.random_range(1..size)) % size;
        self.pool[target as usize] = self.pool[target as usize].then(&self.pool[other as usize]);
        self.product = self.product.then(&self.pool[target as usize]);
        self.product.clone()
    }
}
