//! The words for a packing's moves, which text, JSON and pictures share.

use cubarium_pack::polycube::{Axis, Face};
use cubarium_pack::{Action, Cell, Disassembly, Placement, Puzzle, Step, Verdict};
use cubarium_render::{Instruction, Motion};
use serde::{Serialize, Serializer};

use super::labels::Labels;
use crate::json::as_text;

/// One move in taking a packing apart. Pieces are numbered by their places in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The pieces that are still together.
    pub part: Vec<usize>,
    /// Those of them that move.
    pub pieces: Vec<usize>,
    /// The direction.
    #[serde(serialize_with = "as_direction")]
    pub towards: Face,
    /// The cells that they go, or `None` if they leave the others for good.
    pub distance: Option<u32>,
}

impl Move {
    pub(super) fn all(disassembly: &Disassembly) -> Vec<Self> {
        let moves = disassembly.separations().iter().flat_map(|separation| {
            separation.slides.iter().map(|slide| Self {
                part: separation.pieces.clone(),
                pieces: slide.pieces.clone(),
                towards: slide.towards,
                distance: slide.distance,
            })
        });
        moves.collect()
    }
}

fn as_direction<S: Serializer>(face: &Face, serializer: S) -> Result<S::Ok, S::Error> {
    as_text(&words(*face).key, serializer)
}

/// For `serialize_with`: a verdict as one word.
pub(super) fn as_word<S: Serializer>(
    verdict: &Option<Verdict>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let word = |verdict: &Verdict| match verdict {
        Verdict::Apart(_) => "apart",
        Verdict::Locked => "locked",
        Verdict::Undecided(_) => "undecided",
    };
    verdict.as_ref().map(word).serialize(serializer)
}

/// The sentence for a verdict that is undecided.
pub(super) fn doubt(verdict: &Verdict) -> Option<String> {
    let Verdict::Undecided(limit) = verdict else { return None };
    Some(format!("Whether this can be built by sliding is undecided: {limit}."))
}

/// What to do with a packing. Pieces are called by their labels in its layers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Directions {
    /// What they are for.
    pub title: &'static str,
    /// A sentence for each step. There is none if the packing is all one piece.
    pub steps: Vec<String>,
    /// Whether some step is to the front or the back, which a drawing of layers does not explain.
    pub has_depth: bool,
}

impl Directions {
    pub(super) fn to_take_apart(
        puzzle: &Puzzle,
        placements: &[Placement],
        moves: &Disassembly,
    ) -> Self {
        let labels = &Labels::new(puzzle, placements).by_placement;
        let mut steps = Vec::new();
        let mut in_hand = Some(0);
        for (index, separation) in moves.separations().iter().enumerate() {
            if in_hand != Some(index) {
                steps.push(format!("Turn to {}.", listed(&separation.pieces, labels)));
            }
            for slide in &separation.slides {
                let halves = match slide.distance {
                    Some(distance) => sliding(slide.towards, distance),
                    None => taking_out(&slide.pieces, slide.towards),
                };
                steps.push(halves.join(&listed(&slide.pieces, labels)));
            }
            in_hand = separation.remaining;
        }
        Self::new("To take it apart", steps, moves)
    }

    pub(super) fn to_build(puzzle: &Puzzle, placements: &[Placement], moves: &Disassembly) -> Self {
        let labels = &Labels::new(puzzle, placements).by_placement;
        let mut steps = Step::to_build(placements, Some(moves));
        if moves.separations().is_empty() {
            steps.clear();
        }
        // Single pieces that go straight to their places, from one side, make one sentence.
        let side = |step: &Step| match (step.action, &step.pieces[..]) {
            (Action::Add { from, short, .. }, [_]) if short == Cell::default() => Some(from),
            _ => None,
        };
        let sentence = |row: &[Step]| match side(&row[0]).filter(|_| row.len() > 1) {
            Some(from) => {
                let order: Vec<&str> = row.iter().map(|step| &labels[step.pieces[0]][..]).collect();
                format!("Add {}, in this order: {}.", words(from).from, order.join(", "))
            }
            None => instruction(&row[0], labels).forwards.join(&listed(&row[0].pieces, labels)),
        };
        let rows = steps.chunk_by(|a, b| side(a).is_some() && side(a) == side(b));
        Self::new("To build it", rows.map(sentence).collect(), moves)
    }

    fn new(title: &'static str, steps: Vec<String>, moves: &Disassembly) -> Self {
        let has_depth = moves.slides().any(|slide| slide.towards.axis() == Axis::Y);
        Self { title, steps, has_depth }
    }
}

/// The ways to speak of one direction.
struct Words {
    key: &'static str,
    /// After a number of cells.
    along: &'static str,
    out: &'static str,
    from: &'static str,
}

fn words(face: Face) -> Words {
    let [key, along, out, from] = match face {
        Face::Up => ["up", "up", "upwards", "from above"],
        Face::Down => ["down", "down", "downwards", "from below"],
        Face::Front => ["front", "to the front", "to the front", "from the front"],
        Face::Back => ["back", "to the back", "to the back", "from the back"],
        Face::Right => ["right", "to the right", "to the right", "from the right"],
        Face::Left => ["left", "to the left", "to the left", "from the left"],
    };
    Words { key, along, out, from }
}

/// A step's motion, and its sentences both ways.
pub(super) fn instruction(step: &Step, labels: &[String]) -> Instruction {
    let together = together(&step.pieces);
    let in_place = |opening: &str, ending: &str, backwards: [&str; 2]| Instruction {
        motion: Motion::Arrive(Cell::default()),
        forwards: [opening.to_owned(), format!("{together}{ending}")],
        backwards: backwards.map(String::from),
    };
    match step.action {
        Action::Start => in_place("Start with ", ".", ["Put ", " aside."]),
        Action::StartAnew => {
            in_place("Set that aside, and start anew with ", ".", ["Put ", " aside."])
        }
        Action::Fit => in_place("Fit ", " in.", ["Take ", " out."]),
        Action::Add { from, anchor, short, was_built_aside } => {
            let anchor = &labels[anchor];
            let onto = was_built_aside.then(|| format!(" to the part with {anchor}"));
            let stop = (short != Cell::default()).then(|| {
                let first = &labels[step.pieces[0]];
                let offsets = offsets(short);
                format!(", so that {first} is {offsets} from its final place against {anchor}")
            });
            let [onto, stop] = [onto, stop].map(Option::unwrap_or_default);
            let side = words(from).from;
            Instruction {
                motion: Motion::Arrive(from.normal().into()),
                forwards: ["Add ".to_owned(), format!("{together}{onto} {side}{stop}.")],
                backwards: taking_out(&step.pieces, from),
            }
        }
        Action::Slide { towards, distance } => {
            let back = towards.opposite();
            Instruction {
                motion: Motion::Shift(back.normal().map(|unit| unit * distance as i32).into()),
                forwards: sliding(towards, distance),
                backwards: sliding(back, distance),
            }
        }
    }
}

fn sliding(towards: Face, distance: u32) -> [String; 2] {
    ["Slide ".to_owned(), format!(" by {distance} {}.", words(towards).along)]
}

fn taking_out(pieces: &[usize], towards: Face) -> [String; 2] {
    ["Take ".to_owned(), format!("{} out {}.", together(pieces), words(towards).out)]
}

fn together(pieces: &[usize]) -> &'static str {
    if pieces.len() > 1 { " together" } else { "" }
}

/// Such as `1 up and 2 to the left`.
fn offsets(by: Cell) -> String {
    let legs = Axis::ALL.into_iter().filter(|&axis| by.along(axis) != 0).map(|axis| {
        let face = if by.along(axis) > 0 { axis.face() } else { axis.face().opposite() };
        format!("{} {}", by.along(axis).abs(), words(face).along)
    });
    in_a_row(&legs.collect::<Vec<String>>())
}

fn listed(pieces: &[usize], labels: &[String]) -> String {
    in_a_row(&pieces.iter().map(|&piece| labels[piece].clone()).collect::<Vec<String>>())
}

fn in_a_row(items: &[String]) -> String {
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
