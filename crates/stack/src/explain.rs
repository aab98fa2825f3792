//! The argument that a person can follow with pencil and paper.

use std::ops::ControlFlow;

use crate::graph::{self, Graph, Pair, ends};
use crate::search::for_each_choice;
use crate::{Colour, Face, Job, SearchError, Stacking, Tower};

/// A solvable tower's subgraphs are listed only if it has at most this many cubes.
const MOST_CUBES_LISTED: usize = 12;
/// Subgraphs are listed only if there are at most this many.
const MOST_SUBGRAPHS: usize = 12;

/// A pair of opposite faces from each cube, with no colour on more than two of those faces. It can
/// fill the front and the back of the tower.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Subgraph(Vec<Pair>);

impl Subgraph {
    /// Each cube's pair, the lesser colour first.
    pub fn pairs(&self) -> &[[Colour; 2]] {
        &self.0
    }

    /// The first cube of `tower` whose pair both subgraphs need, although it has that pair only once.
    /// Two subgraphs with no such cube make a solution.
    pub fn clash(&self, other: &Self, tower: &Tower) -> Option<usize> {
        (tower.opposite_faces().zip(&self.0).zip(&other.0)).position(|((all, own), other)| {
            own == other && all.iter().filter(|&pair| pair == own).count() == 1
        })
    }
}

impl Stacking {
    /// The pairs at the front and the back, and those at the right and the left.
    pub fn subgraphs(&self) -> [Subgraph; 2] {
        [Face::Front, Face::Right].map(|face| {
            let pairs = self.cubes().iter().map(|cube| [cube[face], cube[face.opposite()]]);
            Subgraph(pairs.map(|[a, b]| [a.min(b), a.max(b)]).collect())
        })
    }
}

/// Why a tower has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// There are fewer colours than cubes.
    TooFewColours,
    /// There is no colour to spare, so each must show four times, and this one shows at most so often.
    Scarce(Colour, usize),
    /// However the cubes lie, this colour shows at least so often, which is more than four times.
    Plentiful(Colour, usize),
    /// Not even the front and the back can be filled: there is no [`Subgraph`].
    NoSubgraph,
    /// There are subgraphs, but any two of them [clash](Subgraph::clash).
    SubgraphsClash,
}

/// The result of [`Tower::explain`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The first solution, or the simplest reason why there is none.
    pub outcome: Result<Stacking, Obstacle>,
    /// Every subgraph, if the argument needs them and they are few enough to check by hand.
    pub subgraphs: Option<Vec<Subgraph>>,
}

impl Tower {
    /// The graph of opposite faces: each cube's three edges between colours.
    pub fn opposite_faces(&self) -> impl ExactSizeIterator<Item = [[Colour; 2]; 3]> {
        self.cubes().iter().map(graph::pairs)
    }

    /// Solves the tower by way of its graph, or finds what stands in the way.
    pub fn explain(&self, job: &Job) -> Result<Explanation, SearchError> {
        if let Some(obstacle) = self.count_faces() {
            return Ok(Explanation { outcome: Err(obstacle), subgraphs: None });
        }
        let (solution, mut all) = (self.first_solutions(1, job)?.pop(), Vec::new());
        if solution.is_none() || self.cubes().len() <= MOST_CUBES_LISTED {
            for_each_choice(&Graph::half(self), job, |lies| {
                all.push(Subgraph(lies.iter().map(|lie| lie[0]).collect()));
                Ok(if all.len() > MOST_SUBGRAPHS {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            })?;
        }
        all.sort_unstable();
        let obstacle = if all.is_empty() { Obstacle::NoSubgraph } else { Obstacle::SubgraphsClash };
        let subgraphs = Some(all).filter(|all| (1..=MOST_SUBGRAPHS).contains(&all.len()));
        Ok(Explanation { outcome: solution.ok_or(obstacle), subgraphs })
    }

    /// An obstacle that counting the faces of each colour shows.
    fn count_faces(&self) -> Option<Obstacle> {
        let Some(spare) = self.colours().len().checked_sub(self.cubes().len()) else {
            return Some(Obstacle::TooFewColours);
        };
        let mut shown = std::collections::BTreeMap::<Colour, [usize; 2]>::new();
        for pairs in self.opposite_faces() {
            let mut colours = pairs.concat();
            colours.sort_unstable();
            colours.dedup();
            for colour in colours {
                let mut faces = pairs.map(|pair| ends(pair, colour));
                faces.sort_unstable();
                let [least, most] = shown.entry(colour).or_default();
                (*least, *most) = (*least + faces[0] + faces[1], *most + faces[1] + faces[2]);
            }
        }
        shown.into_iter().find_map(|(colour, [least, most])| match (least, most, spare) {
            (5.., _, _) => Some(Obstacle::Plentiful(colour, least)),
            (_, ..4, 0) => Some(Obstacle::Scarce(colour, most)),
            _ => None,
        })
    }
}
