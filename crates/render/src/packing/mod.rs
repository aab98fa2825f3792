//! A packing puzzle and its solutions, as plain data to be drawn.

mod figures;
mod order;
mod steps;
mod viewer;

use cubarium_polycube::{Cell, Shape};
use indexmap::IndexSet;

use self::steps::{Motion, Step};
use crate::isometric::clearest_turn;
use crate::{Swatch, printable};

/// A piece, on its own or at its place in a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    look: Look,
    cells: Shape<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Look {
    name: String,
    swatch: Swatch,
}

impl Part {
    /// A part whose faces carry the swatch's label. Each cell's own label is the number of its
    /// colour, in puzzles whose cells have colours, and otherwise 0.
    pub fn new(name: &str, swatch: Swatch, cells: Shape<u8>) -> Self {
        Self { look: Look { name: printable(name), swatch }, cells }
    }
}

/// One move in taking a solution apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slide {
    parts: Vec<usize>,
    offset: Cell,
    leaves: bool,
}

impl Slide {
    /// Some parts, by their places in the solution, move together by `offset` cells.
    pub fn new(parts: impl IntoIterator<Item = usize>, offset: impl Into<Cell>) -> Self {
        Self { parts: parts.into_iter().collect(), offset: offset.into(), leaves: false }
    }

    /// The parts go on that way and leave the others for good. Later slides may take them apart
    /// in their turn. With no offset, they are taken away and no direction is shown.
    #[must_use]
    pub fn leaving(self) -> Self {
        Self { leaves: true, ..self }
    }
}

/// A slide names no part, a part that is not there, or parts that have already left each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("slide {} does not move parts of one assembly", .0 + 1)]
pub struct SlideError(usize);

#[derive(Clone, Debug)]
struct Solution {
    parts: Vec<usize>,
    steps: Vec<Step>,
    caption: String,
}

impl Solution {
    fn has_shifts(&self) -> bool {
        self.steps.iter().any(|step| matches!(step.motion, Motion::Shift(_)))
    }
}

/// A target, its pieces, and any number of solutions.
///
/// Solutions share their placements, so that many thousands make a small page.
///
/// ```
/// use cubarium_render::polycube::Shape;
/// use cubarium_render::{PackingScene, Part, Slide, Swatch};
///
/// let cells = |cells: &[[i32; 3]]| Shape::new(cells.to_vec()).relabelled(|_, ()| 0);
/// let left = Part::new("left", Swatch::numbered("L", 0), cells(&[[0, 0, 0]]));
/// let right = Part::new("right", Swatch::numbered("R", 1), cells(&[[1, 0, 0]]));
///
/// let mut scene = PackingScene::new("Two cubes", &cells(&[[0, 0, 0], [1, 0, 0]]), &cells(&[]));
/// scene.add_taken_apart(vec![left, right], &[Slide::new([1], [1, 0, 0]).leaving()], "level 1")?;
/// assert!(scene.to_svg().contains("Slide R (right) in from the right."));
/// # Ok::<(), cubarium_render::SlideError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PackingScene {
    title: String,
    looks: IndexSet<Look>,
    shapes: IndexSet<Shape<u8>>,
    /// A look and a shape each.
    parts: IndexSet<(usize, usize)>,
    /// All of the target's cells.
    room: Shape,
    target: Vec<usize>,
    pieces: Vec<(usize, String)>,
    solutions: Vec<Solution>,
}

impl PackingScene {
    /// On a sheet, a solution with more steps than this is shown only as it ends, and by its layers.
    pub const MOST_STEPS: usize = 200;

    /// A scene of a target: the cells that must be filled, and those that may stay empty.
    pub fn new(title: &str, required: &Shape<u8>, optional: &Shape<u8>) -> Self {
        let mut scene = Self {
            title: title.to_owned(),
            looks: IndexSet::new(),
            shapes: IndexSet::new(),
            parts: IndexSet::new(),
            room: Shape::new(required.cells().chain(optional.cells())),
            target: Vec::new(),
            pieces: Vec::new(),
            solutions: Vec::new(),
        };
        for (label, cells) in [("", required), ("+", optional)] {
            let part = scene.keep(Part::new("", Swatch::plain(label), cells.clone()));
            scene.target.push(part);
        }
        scene
    }

    /// Adds a piece, which is turned to show it best, with a caption such as how many there are.
    pub fn add_piece(&mut self, piece: Part, caption: &str) {
        let cells = piece.cells.turned(clearest_turn(&piece.cells));
        let piece = self.keep(Part { cells, ..piece });
        self.pieces.push((piece, caption.to_owned()));
    }

    /// Adds a solution, to be built from the bottom up, with each part coming straight in from a
    /// side that is still open, if one is.
    pub fn add_solution(&mut self, parts: Vec<Part>, caption: &str) {
        let slides = order::straight_out(&parts);
        let steps = steps::of_slides(parts.len(), &slides).unwrap_or_default();
        self.push(parts, steps, caption);
    }

    /// Adds a solution with the slides that take it apart. It is built by undoing them.
    pub fn add_taken_apart(
        &mut self,
        parts: Vec<Part>,
        slides: &[Slide],
        caption: &str,
    ) -> Result<(), SlideError> {
        let steps = steps::of_slides(parts.len(), slides)?;
        self.push(parts, steps, caption);
        Ok(())
    }

    /// A sheet to print. It has the target and the pieces if there is no solution, and the steps
    /// of a single solution. Of several it has just the layers, unless parts must move within one.
    pub fn to_svg(&self) -> String {
        figures::sheet(self).to_svg()
    }

    /// A web page on which to turn the solutions, pull them apart and build them step by step.
    pub fn to_html(&self) -> String {
        viewer::write(self)
    }

    fn keep(&mut self, part: Part) -> usize {
        let pair = (self.looks.insert_full(part.look).0, self.shapes.insert_full(part.cells).0);
        self.parts.insert_full(pair).0
    }

    fn push(&mut self, parts: Vec<Part>, steps: Vec<Step>, caption: &str) {
        let parts = parts.into_iter().map(|part| self.keep(part)).collect();
        self.solutions.push(Solution { parts, steps, caption: printable(caption) });
    }

    fn part(&self, part: usize) -> (&Look, &Shape<u8>) {
        let (look, shape) = self.parts[part];
        (&self.looks[look], &self.shapes[shape])
    }
}
