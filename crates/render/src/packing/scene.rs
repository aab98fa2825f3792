//! A packing puzzle and its solutions, gathered to be drawn.

use cubarium_polycube::Shape;
use indexmap::IndexSet;

use super::part::{Look, Part, Slide, SlideError};
use super::steps::{Motion, Step};
use super::{order, steps};
use crate::isometric::clearest_turn;
use crate::{Swatch, printable};

#[derive(Clone, Debug)]
pub(super) struct Solution {
    pub(super) parts: Vec<usize>,
    pub(super) steps: Vec<Step>,
    pub(super) caption: String,
}

impl Solution {
    pub(super) fn has_shifts(&self) -> bool {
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
    pub(super) title: String,
    pub(super) looks: IndexSet<Look>,
    pub(super) shapes: IndexSet<Shape<u8>>,
    /// A look and a shape each.
    pub(super) parts: IndexSet<(usize, usize)>,
    /// All of the target's cells.
    pub(super) room: Shape,
    pub(super) target: Vec<usize>,
    pub(super) pieces: Vec<(usize, String)>,
    pub(super) solutions: Vec<Solution>,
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

    fn keep(&mut self, part: Part) -> usize {
        let pair = (self.looks.insert_full(part.look).0, self.shapes.insert_full(part.cells).0);
        self.parts.insert_full(pair).0
    }

    fn push(&mut self, parts: Vec<Part>, steps: Vec<Step>, caption: &str) {
        let parts = parts.into_iter().map(|part| self.keep(part)).collect();
        self.solutions.push(Solution { parts, steps, caption: printable(caption) });
    }

    pub(super) fn part(&self, part: usize) -> (&Look, &Shape<u8>) {
        let (look, shape) = self.parts[part];
        (&self.looks[look], &self.shapes[shape])
    }
}
