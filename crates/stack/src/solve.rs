//! Towers as exact cover.

use std::ops::ControlFlow;

use cubarium_faces::Symmetry;
use cubarium_search::{Cover, ProblemError, Search, Stats};

use crate::{Cancelled, Colour, Cube, Job, Ring, Tower};

/// The result of [`Tower::count`]. Cubes that can show the same rings are interchangeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The solutions, up to turning the tower and standing it on its head.
    pub solutions: u64,
    /// The ways to give each cube a ring so that no side repeats a colour.
    pub raw: u64,
    /// The work done.
    pub stats: Stats,
}

/// A solution: how each cube stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stacking {
    cubes: Vec<Cube<Colour>>,
}

impl Stacking {
    /// The tower's cubes in their order, each turned as it stands.
    pub fn cubes(&self) -> &[Cube<Colour>] {
        &self.cubes
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Item {
    Kind(usize),
    Shown { side: usize, colour: Colour },
}

/// A kind of cube, and the ring that one of them shows.
type Choice = (usize, Ring<Colour>);

struct Encoding<'a> {
    tower: &'a Tower,
    /// Each cube's kind, which is the place of the first cube with the same rings.
    kinds: Vec<usize>,
    cover: Cover<Item, Choice>,
}

impl<'a> Encoding<'a> {
    fn new(tower: &'a Tower) -> Self {
        Self::try_new(tower).expect("a tower within its limits is a valid problem")
    }

    fn try_new(tower: &'a Tower) -> Result<Self, ProblemError> {
        let rings: Vec<Vec<Ring<Colour>>> = tower.cubes().iter().map(Cube::rings).collect();
        let mut firsts = hashbrown::HashMap::new();
        let kinds: Vec<usize> = rings
            .iter()
            .enumerate()
            .map(|(cube, rings)| *firsts.entry(rings).or_insert(cube))
            .collect();
        let mut colours: Vec<Colour> =
            tower.cubes().iter().flat_map(|cube| cube.into_faces()).collect();
        colours.sort_unstable();
        colours.dedup();

        let mut cover = Cover::new();
        let shown =
            colours.iter().flat_map(|&colour| (0..4).map(move |side| Item::Shown { side, colour }));
        // With no colour to spare, each side must show them all, which prunes far more.
        if colours.len() <= kinds.len() {
            cover.require(shown)?
        } else {
            cover.allow(shown)?
        }
        for kind in (0..kinds.len()).filter(|&cube| kinds[cube] == cube) {
            let copies = kinds.iter().filter(|&&other| other == kind).count() as u32;
            cover.bound(Item::Kind(kind), copies..=copies)?;
            for &ring in rings[kind].iter().filter(|_| colours.len() >= kinds.len()) {
                let sides = ring
                    .0
                    .into_iter()
                    .enumerate()
                    .map(|(side, colour)| Item::Shown { side, colour });
                cover.option((kind, ring), sides.chain([Item::Kind(kind)]))?;
            }
        }
        Ok(Self { tower, kinds, cover })
    }

    /// Streams the least solution of each class, with the number of solutions in the class.
    fn classes(
        &self,
        job: &Job,
        consume: impl FnMut((Vec<Choice>, u64)) -> ControlFlow<()>,
    ) -> Result<Stats, Cancelled> {
        let select = |solution: cubarium_search::Solution| {
            let choices = self.cover.labels(&solution.options);
            let mut stances: [Vec<Choice>; 8] = std::array::from_fn(|stance| {
                choices.iter().map(|(kind, ring)| (*kind, ring.stances()[stance])).collect()
            });
            stances.iter_mut().for_each(|stance| stance.sort_unstable());
            let unchanged = stances.iter().filter(|&stance| *stance == stances[0]).count() as u64;
            stances
                .iter()
                .all(|stance| *stance >= stances[0])
                .then(|| (stances[0].clone(), 8 / unchanged))
        };
        Search::new(self.cover.problem()).stream(job, select, consume)
    }

    fn stacking(&self, mut choices: Vec<Choice>) -> Stacking {
        let cubes = self.tower.cubes().iter().zip(&self.kinds).filter_map(|(cube, &kind)| {
            let (_, ring) = choices.remove(choices.iter().position(|choice| choice.0 == kind)?);
            Symmetry::rotations()
                .map(|rotation| cube.turned(rotation))
                .find(|turned| turned.ring() == ring)
        });
        Stacking { cubes: cubes.collect() }
    }
}

impl Tower {
    /// Counts the solutions.
    pub fn count(&self, job: &Job) -> Result<Count, Cancelled> {
        let (mut solutions, mut raw) = (0, 0);
        let stats = Encoding::new(self).classes(job, |(_, size)| {
            (solutions, raw) = (solutions + 1, raw + size);
            ControlFlow::Continue(())
        })?;
        Ok(Count { solutions, raw, stats })
    }

    /// Hands one solution of each class to `consume`, in a fixed order, until it breaks.
    pub fn solve(
        &self,
        job: &Job,
        mut consume: impl FnMut(Stacking) -> ControlFlow<()>,
    ) -> Result<Stats, Cancelled> {
        let encoding = Encoding::new(self);
        encoding.classes(job, |(choices, _)| consume(encoding.stacking(choices)))
    }
}
