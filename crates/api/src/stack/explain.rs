//! The proof on paper, by the graph of opposite faces.

use cubarium_job::Job;
use cubarium_render::{Card, Figure, Section, Sheet};
use cubarium_stack::{Colour, Face, Obstacle, Stacking, Subgraph, Tower};
use serde::Serialize;

use super::memory::Need;
use super::puzzle::Puzzle;
use super::{pictures, solve};
use crate::error::Error;

/// The result of [`explain`]. An edge is a pair of colours.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Proof<'a> {
    /// Whether there is a solution.
    pub solvable: bool,
    /// By cube: its three edges.
    pub edges: Vec<[[&'a str; 2]; 3]>,
    /// Each subgraph, with an edge for each cube, unless they are too many to list.
    pub subgraphs: Option<Vec<Vec<[&'a str; 2]>>>,
    /// The number of colours, in which a mistyped one shows.
    pub colours: usize,
    /// The rings of a solution, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rings: Option<Vec<[&'a str; 4]>>,
    /// Why there is none, if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// In sentences: which of the listed subgraphs go together.
    #[serde(skip)]
    pub clashes: Vec<String>,
    /// That solution, with its two subgraphs.
    #[serde(skip)]
    pub solution: Option<(Stacking, [Direction; 2])>,
    /// All of it as pictures, if that was asked for.
    #[serde(skip)]
    pub sheet: Option<Sheet>,
}

/// One of a solution's two subgraphs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Direction {
    /// What to call it.
    pub name: String,
    /// Each cube's colours on one side and on the opposite one.
    pub arrows: Vec<[Colour; 2]>,
}

impl Proof<'_> {
    /// What the graph is.
    pub const GRAPH: &'static str = "\
        Draw a point for each colour. For each pair of opposite faces, join their colours by an edge \
        with the cube's number.";
    /// What a subgraph is.
    pub const SUBGRAPH: &'static str = "\
        The front and the back of a tower take one edge from each cube, and at most two ends at any \
        colour: call that a subgraph. The right and the left take another, with none of the same \
        edges.";
    /// How two subgraphs give a solution.
    pub const WALK: &'static str = "\
        Follow the arrows of each subgraph. Every cube shows the colour behind its arrow on the one \
        side, and the colour ahead on the opposite side, so no side gets a colour twice.";

    /// What a listed subgraph is called. Letters would be taken for colours, and numbers for cubes.
    pub fn numeral(index: usize) -> String {
        const UNITS: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
        "X".repeat((index + 1) / 10) + UNITS[(index + 1) % 10]
    }

    /// The sentence that ends a proof that there is no solution.
    pub fn failure(&self) -> Option<String> {
        self.reason.as_ref().map(|reason| format!("There is no solution: {reason}."))
    }
}

/// Gives the proof that a person could do with a pencil.
pub fn explain<'a>(puzzle: &'a Puzzle, with_sheet: bool, job: &Job) -> Result<Proof<'a>, Error> {
    let tower = &puzzle.tower;
    with_sheet.then(|| pictures::check_size(tower)).transpose()?;
    Need::to_solve_and_draw(tower).with_pictures(with_sheet, tower).check(job)?;
    let explanation = tower.explain(job)?;
    let listed = explanation.subgraphs.as_deref().unwrap_or_default();
    let names = |pair: [Colour; 2]| pair.map(|colour| tower.name(colour));
    let edges = |subgraph: &Subgraph| subgraph.pairs().iter().copied().map(names).collect();
    let stacking = explanation.outcome.as_ref().ok();
    let mut proof = Proof {
        solvable: stacking.is_some(),
        edges: tower.opposite_faces().map(|pairs| pairs.map(names)).collect(),
        subgraphs: explanation.subgraphs.as_ref().map(|all| all.iter().map(edges).collect()),
        colours: tower.colours().len(),
        rings: stacking.map(|stacking| solve::rings(tower, stacking)),
        reason: explanation.outcome.as_ref().err().map(Obstacle::to_string),
        clashes: clashes(tower, listed),
        solution: stacking.map(|stacking| (stacking.clone(), directions(stacking, listed))),
        sheet: None,
    };
    proof.sheet = with_sheet.then(|| sheet(puzzle, &proof, listed));
    Ok(proof)
}

fn directions(stacking: &Stacking, listed: &[Subgraph]) -> [Direction; 2] {
    [(0, "front to back", Face::Front), (1, "right to left", Face::Right)].map(
        |(index, way, face)| {
            let at = listed.iter().position(|other| *other == stacking.subgraphs()[index]);
            Direction {
                name: at.map_or(format!("From {way}"), |at| {
                    format!("{}, from {way}", Proof::numeral(at))
                }),
                arrows: stacking
                    .cubes()
                    .iter()
                    .map(|cube| [cube[face], cube[face.opposite()]])
                    .collect(),
            }
        },
    )
}

/// Which of the subgraphs go together, and at which cube the others need the same edge.
fn clashes(tower: &Tower, all: &[Subgraph]) -> Vec<String> {
    let line = |(index, own): (usize, &Subgraph)| {
        let others = all.iter().enumerate().skip(index).filter_map(|(at, other)| {
            let name = if at == index { "itself".to_owned() } else { Proof::numeral(at) };
            match own.clash(other, tower) {
                None => Some(format!("goes with {name}")),
                Some(_) if at == index => None,
                Some(cube) => Some(format!("shares an edge of cube {} with {name}", cube + 1)),
            }
        });
        let others: Vec<String> = others.collect();
        (!others.is_empty())
            .then(|| format!("{} {}.", Proof::numeral(index), others.join(", and ")))
    };
    let count = match all.len() {
        0 => None,
        1 => Some("There is just one subgraph.".to_owned()),
        count => Some(format!("There are just {count} subgraphs.")),
    };
    count.into_iter().chain(all.iter().enumerate().filter_map(line)).collect()
}

fn sheet(puzzle: &Puzzle, proof: &Proof<'_>, listed: &[Subgraph]) -> Sheet {
    let swatches = puzzle.swatches();
    let figure = |edges: &mut dyn Iterator<Item = ([Colour; 2], usize)>, is_directed: bool| {
        let edges = edges.map(|(pair, cube)| (pair.map(Colour::index), cube.to_string()));
        Figure::graph(&swatches, &edges.collect::<Vec<_>>(), is_directed)
    };
    let cubes = puzzle.tower.opposite_faces().zip(1..);
    let whole = figure(&mut cubes.flat_map(|(pairs, cube)| pairs.map(|pair| (pair, cube))), false);
    let graph = Section::new("The graph of opposite faces", [Card::new(whole, "", "")]);
    let listed = listed.iter().enumerate().map(|(index, subgraph)| {
        Card::new(
            figure(&mut subgraph.pairs().iter().copied().zip(1..), false),
            Proof::numeral(index),
            "",
        )
    });
    let about = format!("{}\n{}", Proof::SUBGRAPH, proof.clashes.join(" "));
    let subgraphs = Section::new("Its subgraphs", listed).with_text(about);
    let end = match &proof.solution {
        None => Section::new("What fails", []).with_text(proof.failure().unwrap_or_default()),
        Some((stacking, directions)) => {
            let walk = |way: &Direction| {
                Card::new(figure(&mut way.arrows.iter().copied().zip(1..), true), &way.name, "")
            };
            let cards =
                directions.iter().map(walk).chain(pictures::from_all_sides(puzzle, stacking));
            Section::new("The solution", cards).with_text(Proof::WALK).spoiler()
        }
    };
    Sheet::new(&puzzle.name, puzzle.summary()).with([
        graph.with_text(Proof::GRAPH),
        subgraphs.spoiler(),
        end,
    ])
}
