//! How a person should attack a puzzle.

use cubarium_job::Job;
use cubarium_pack::{BigUint, Colour, Placement, Shape, Strategy, Work};
use cubarium_render::{Layers, approximately, counted, with_commas};
use serde::{Serialize, Serializer};

use super::cells::as_cells;
use super::layers;
use super::puzzle::{Caveats, Prepared, Puzzle};
use crate::error::Error;
use crate::json::BigCount;

/// A piece is worth starting with if it lies in at most this many ways.
const MOST_POSES_SHOWN: usize = 3;

/// The result of [`explain`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation<'a> {
    /// The rotations of the space that is left to fill, the identity included.
    pub rotations: usize,
    /// Its reflections, if the pieces can build the mirror image of every packing.
    pub reflections: usize,
    /// The number of solutions, if they were few enough to go through.
    pub solutions: Option<u64>,
    /// Each kind of piece, in the puzzle's order.
    pub pieces: Vec<PieceReport<'a>>,
    /// The usual orders of placing the pieces, and last the best that was found. There is none if
    /// the pieces are too many, or none must be used.
    pub orders: Vec<Order<'a>>,
    /// What qualifies it.
    #[serde(flatten)]
    pub caveats: Caveats<'a>,
}

/// Where one kind of piece can lie.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PieceReport<'a> {
    /// Its name.
    pub name: &'a str,
    /// The number of its cells.
    #[serde(skip)]
    pub cells: usize,
    /// The number of ways to put it into the empty target.
    pub placements: usize,
    /// The number of those that differ by more than a symmetry.
    pub up_to_symmetry: usize,
    /// The number of those that cover a corner and strand no cell.
    pub in_a_corner: usize,
    /// Those that some solution has, the commonest first, if the solutions are known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub poses: Option<Vec<Pose>>,
    /// Its place in the puzzle's pieces.
    #[serde(skip)]
    piece: usize,
}

/// A placement, standing for all that symmetry makes of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Pose {
    /// Its cells.
    #[serde(serialize_with = "as_cells")]
    pub cells: Shape<Colour>,
    /// Where they lie, in words.
    #[serde(rename = "where")]
    pub situation: String,
    /// The packings with a piece held just there.
    pub packings: u64,
    /// The solutions among those.
    pub solutions: u64,
}

/// An order in which to place the pieces.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Order<'a> {
    /// The name of the strategy that searches in it, or `best`.
    pub strategy: String,
    /// The pieces' names.
    pub order: Vec<&'a str>,
    /// The partial packings that it meets, with no use of symmetry.
    #[serde(serialize_with = "as_whole_number")]
    pub partial_packings: f64,
    /// Whether those were counted, and not estimated.
    pub exact: bool,
    /// The place in the puzzle's pieces of its first.
    #[serde(skip)]
    first: Option<usize>,
    /// Whether it begins with what is hardest to place.
    #[serde(skip)]
    is_leading: bool,
}

fn as_whole_number<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    format!("{number:.0}").parse::<BigUint>().ok().map(BigCount).serialize(serializer)
}

/// A piece that lies in few ways, and so is worth starting with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opening {
    /// A heading that names it.
    pub title: String,
    /// What holding it leaves to do.
    pub summary: String,
    /// Each way: in words, as a placement, and in the target.
    pub ways: Vec<(String, Placement, Layers)>,
}

impl Explanation<'_> {
    /// What [`Order::partial_packings`] measures.
    pub const WORK: &'static str = "\
        The work of an order is the number of partial packings that it meets, with no use of \
        symmetry.";

    /// The solutions and the symmetry, in sentences.
    pub fn summary(&self) -> String {
        let found = match self.solutions {
            Some(count) => format!("It has {}", counted(count, "solution")),
            None => "There are too many solutions to go through here".to_owned(),
        };
        let symmetry = match (self.rotations, self.reflections) {
            (1, 0) => "has no symmetry that the pieces can use".to_owned(),
            (turns, 0) => format!("looks the same in {turns} turned ways"),
            (turns, mirrored) => {
                format!("looks the same in {} ways, {mirrored} of them mirrored", turns + mirrored)
            }
        };
        format!("{found}. The space to fill {symmetry}.")
    }

    /// Sentences on the best order, and on what symmetry saves of it.
    pub fn advice(&self) -> Vec<String> {
        let Some(best) = self.orders.last() else { return Vec::new() };
        let first = self.pieces.iter().find(|report| best.first == Some(report.piece));
        let saving = first.filter(|first| first.up_to_symmetry < first.placements).map(|first| {
            let PieceReport { name, placements, up_to_symmetry: needed, .. } = *first;
            let left = approximately(best.partial_packings * needed as f64 / placements as f64);
            format!(
                "By symmetry, {name} needs only {needed} of its {placements} placements, which \
                 leaves about {left} of those."
            )
        });
        let order = format!("Place the pieces in the order {}.", best.order.join("-"));
        [order].into_iter().chain(saving).collect()
    }

    /// The most confined piece, and those that a good order starts with, if they lie in few ways.
    pub fn openings(&self) -> Vec<Opening> {
        let ways = |report: &PieceReport<'_>| report.poses.as_ref().map_or(0, Vec::len);
        let is_confined = |report: &&PieceReport<'_>| {
            (1..=MOST_POSES_SHOWN).contains(&ways(report))
                && self.caveats.puzzle.rules.pieces[report.piece].count == (1..=1)
        };
        let leading = self.orders.iter().filter(|order| order.is_leading);
        let firsts: Vec<usize> = leading.filter_map(|order| order.first).collect();
        let lead = |report: &PieceReport<'_>| firsts.iter().position(|&own| own == report.piece);
        let mut confined: Vec<&PieceReport<'_>> = self.pieces.iter().filter(is_confined).collect();
        confined.sort_by_key(|report| (ways(report), lead(report).unwrap_or(usize::MAX)));
        let ranked = confined.into_iter().enumerate();
        let shown = ranked.filter(|(rank, report)| *rank == 0 || lead(report).is_some());
        shown.map(|(_, report)| self.opening(report)).collect()
    }

    fn opening(&self, report: &PieceReport<'_>) -> Opening {
        let poses = report.poses.as_deref().unwrap_or_default();
        let packings = counted(poses.iter().map(|pose| pose.packings).sum::<u64>(), "packing");
        let solutions = counted(poses.iter().map(|pose| pose.solutions).sum::<u64>(), "solution");
        let summary = match poses {
            [_] => format!(
                "In every solution it lies like this, up to symmetry. Hold it there, and there are \
                 {packings}."
            ),
            _ => format!(
                "Hold it to one placement of each kind, and there are {packings}, which make \
                 {solutions}."
            ),
        };
        let pair = if self.reflections > 0 { "mirror pair" } else { "pair" };
        let way = |pose: &Pose| {
            let alike = match pose.packings {
                all if all == pose.solutions => String::new(),
                all if all == 2 * pose.solutions => {
                    format!(" in {}", counted(pose.solutions, pair))
                }
                _ => format!(", {} up to symmetry", with_commas(pose.solutions)),
            };
            let words = format!("{}{alike}: {}", counted(pose.packings, "packing"), pose.situation);
            let held = Placement::new(report.name, pose.cells.clone());
            let layers = layers::unfinished(&self.caveats.puzzle.rules, Some(&held));
            (words, held, layers)
        };
        let title = format!("Where {} lies", report.name);
        Opening { title, summary, ways: poses.iter().map(way).collect() }
    }
}

/// Works out what is worth knowing before trying the puzzle by hand.
pub fn explain<'a>(puzzle: &'a Puzzle, job: &Job) -> Result<Explanation<'a>, Error> {
    let Prepared { packer, caveats } = puzzle.prepare(&Strategy::Auto, job)?;
    let found = packer.explain()?;
    let pieces = &puzzle.rules.pieces;
    let pose = |pose: cubarium_pack::Pose| Pose {
        cells: pose.cells,
        situation: pose.situation.to_string(),
        packings: pose.packings,
        solutions: pose.solutions,
    };
    let report = |report: cubarium_pack::PieceReport| PieceReport {
        name: &pieces[report.piece].name,
        cells: pieces[report.piece].shape.len(),
        placements: report.placements,
        up_to_symmetry: report.distinct,
        in_a_corner: report.in_a_corner,
        poses: report.poses.map(|poses| poses.into_iter().map(pose).collect()),
        piece: report.piece,
    };
    let order = |order: cubarium_pack::Order| Order {
        strategy: match &order.strategy {
            Strategy::Order(_) => "best".to_owned(),
            named => named.to_string(),
        },
        order: order.pieces.iter().map(|&piece| pieces[piece].name.as_str()).collect(),
        partial_packings: order.work.value(),
        exact: matches!(order.work, Work::Exactly(_)),
        first: order.pieces.first().copied(),
        is_leading: matches!(order.strategy, Strategy::HardestFirst | Strategy::Order(_)),
    };
    Ok(Explanation {
        rotations: found.rotations,
        reflections: found.reflections,
        solutions: found.solutions,
        pieces: found.pieces.into_iter().map(report).collect(),
        orders: found.orders.into_iter().map(order).collect(),
        caveats,
    })
}
