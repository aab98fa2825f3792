//! Making a puzzle with one solution.
//!
//! A solution is planted: each of its two subgraphs is one cycle through all the colours, since a
//! second cycle could be walked the other way for a second solution. The hidden faces are drawn at
//! random, and the set is kept if the solver finds nothing else.

use cubarium_faces::Symmetry;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::graph::Graph;
use crate::tower::plain;
use crate::{Cube, Job, SearchError, Tower, limits};

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DesignError {
    /// There are fewer than 3 colours, or more than [`limits::DESIGNED_CUBES`].
    #[error("a set is made of 3 to {most} cubes, and not {0}", most = limits::DESIGNED_CUBES)]
    Size(usize),
    /// Two colours have one name.
    #[error("the colour `{0}` is named twice")]
    RepeatedColour(String),
    /// A name is [no colour's](Tower::is_colour_name), so the set could not be written.
    #[error("`{0}` is not a colour: use only letters and digits")]
    ColourName(String),
    /// The search for other solutions did not finish.
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// Each cube's pair in a cycle through all the colours.
fn cycle<'a>(colours: &[&'a str], rng: &mut ChaCha8Rng) -> Vec<[&'a str; 2]> {
    let mut order = colours.to_vec();
    order.shuffle(rng);
    let mut pairs: Vec<[&str; 2]> =
        (0..order.len()).map(|at| [order[at], order[(at + 1) % order.len()]]).collect();
    pairs.shuffle(rng);
    pairs
}

impl Tower {
    /// A set of different cubes, one for each colour, that has exactly one solution. The same colours
    /// and seed give the same set.
    pub fn design(colours: &[&str], seed: u64, job: &Job) -> Result<Self, DesignError> {
        if !(3..=limits::DESIGNED_CUBES).contains(&colours.len()) {
            return Err(DesignError::Size(colours.len()));
        } else if let Some(&odd) = colours.iter().find(|colour| !Self::is_colour_name(colour)) {
            return Err(DesignError::ColourName(odd.to_owned()));
        }
        let mut seen = hashbrown::HashSet::new();
        if let Some(&twice) = colours.iter().find(|colour| !seen.insert(plain(colour))) {
            return Err(DesignError::RepeatedColour(twice.to_owned()));
        }
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        loop {
            let (across, along) = (cycle(colours, rng), cycle(colours, rng));
            let cubes = across.into_iter().zip(along).map(|([front, back], [right, left])| {
                let [up, down] = [(); 2].map(|()| colours[rng.random_range(0..colours.len())]);
                // Turned at random, so that the nets do not give the solution away.
                let turn = Symmetry::rotations().choose(rng).unwrap_or(Symmetry::IDENTITY);
                Cube::new([up, down, front, back, right, left]).turned(turn)
            });
            let tower = Self::new(cubes).map_err(|_| DesignError::Size(colours.len()))?;
            if Graph::new(&tower).kinds.len() == colours.len()
                && tower.first_solutions(2, job)?.len() == 1
            {
                return Ok(tower);
            }
        }
    }
}
