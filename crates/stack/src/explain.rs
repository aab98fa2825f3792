//! The argument that a person can follow with pencil and paper.

use std::fmt;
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

/// Why a tower has no solution. `Display` gives the reason as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// There are fewer colours than cubes.
    TooFewColours {
        /// The number of cubes.
        cubes: usize,
        /// The number of colours.
        colours: usize,
    },
    /// There is no colour to spare, so each must show four times, and one cannot.
    Scarce {
        /// The colour's name.
        colour: String,
        /// The most faces that can show it.
        most: usize,
    },
    /// However the cubes lie, one colour shows more than four times.
    Plentiful {
        /// The colour's name.
        colour: String,
        /// The fewest faces that can show it.
        least: usize,
    },
    /// Not even the front and the back can be filled: there is no [`Subgraph`].
    NoSubgraph,
    /// There are subgraphs, but any two of them [clash](Subgraph::clash).
    SubgraphsClash,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooFewColours { cubes, colours } => write!(
                f,
                "a side needs a colour for each cube, and there are {} in {}",
                counted(*cubes, "cube"),
                counted(*colours, "colour")
            ),
            Self::Scarce { colour, most } => write!(
                f,
                "there is no colour to spare, so each must be on all four sides, and {colour} can show on at most {}",
                counted(*most, "face")
            ),
            Self::Plentiful { colour, least } => write!(
                f,
                "however the cubes are turned, {colour} shows on at least {least} faces, and there are only four sides"
            ),
            Self::NoSubgraph => {
                f.write_str("no such subgraph exists, so not even the front and back can be filled")
            }
            Self::SubgraphsClash => f.write_str(
                "whatever fills the front and back leaves no subgraph for the right and left",
            ),
        }
    }
}

/// A number with its noun. The limit on cubes keeps it to one comma.
fn counted(number: usize, noun: &str) -> String {
    match number {
        1 => format!("1 {noun}"),
        ..1000 => format!("{number} {noun}s"),
        _ => format!("{},{:03} {noun}s", number / 1000, number % 1000),
    }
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
        let solution = self.first_solutions(1, job)?.pop();
        let mut all = Vec::new();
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
        let cubes = self.cubes().len();
        let colours = self.colours().len();
        let Some(spare) = colours.checked_sub(cubes) else {
            return Some(Obstacle::TooFewColours { cubes, colours });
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
                *least = *least + faces[0] + faces[1];
                *most = *most + faces[1] + faces[2];
            }
        }
        shown.into_iter().find_map(|(colour, [least, most])| match (least, most, spare) {
            (5.., _, _) => {
                Some(Obstacle::Plentiful { colour: self.name(colour).to_owned(), least })
            }
            (_, ..4, 0) => Some(Obstacle::Scarce { colour: self.name(colour).to_owned(), most }),
            _ => None,
        })
    }
}
