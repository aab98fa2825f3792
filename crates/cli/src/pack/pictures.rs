//! Packing puzzles and their solutions as SVG, HTML and STL files.

use std::collections::{HashMap, HashSet};

use cubarium_pack::{Colour, Piece, Placement, Puzzle, Shape};
use cubarium_render::{Mesh, PackingScene, Part, Sizes, Slide, Swatch, with_commas};

use super::cases::Cases;
use super::keep::Saved;
use super::labels::Labels;
use super::show;
use super::sizes::SizeArgs;
use crate::context::Context;
use crate::failure::Failure;
use crate::json::Json;
use crate::output::Output;
use cubarium_api::limits;

pub(super) const ENDINGS: [&str; 3] = ["svg", "html", "stl"];

/// The one problem that a picture is of.
pub(super) fn only<T>(problems: &[T]) -> Result<&T, Failure> {
    match problems {
        [only] => Ok(only),
        _ => Err(Failure::new(format!(
            "this is for one problem, and the file has {}",
            problems.len()
        ))
        .with_help("choose one with --problem K")),
    }
}

pub(super) fn within_limit(cells: u64, what: &str) -> Result<(), Failure> {
    if cells <= limits::DRAWN_CELLS {
        return Ok(());
    }
    let [cells, most] = [cells, limits::DRAWN_CELLS].map(with_commas);
    Err(Failure::new(format!(
        "there are {cells} cells in {what}, and a picture holds at most {most}"
    )))
}

/// How many of a piece to make: as many as may be used, or as could fit if that is fewer.
pub(super) fn copies_to_make(piece: &Piece, puzzle: &Puzzle) -> u32 {
    let fitting = (puzzle.target.len() / piece.shape.len().max(1)).max(1) as u32;
    fitting.clamp(*piece.count.start(), *piece.count.end())
}

/// The pieces still to be placed, and those placed beforehand.
pub(super) fn all_pieces(puzzle: &Puzzle) -> Vec<Piece> {
    let placed = puzzle.placed.iter().map(|one| Piece::coloured(&one.name, one.cells.clone()));
    puzzle.pieces.iter().cloned().chain(placed).collect()
}

pub(super) fn numbered(cells: &Shape<Colour>) -> Shape<u8> {
    cells.relabelled(|_, colour| colour.0)
}

/// Gathers the solutions of one puzzle, and writes them in the form that the file's ending names.
pub(super) struct Pictures<'a> {
    puzzle: &'a Puzzle,
    output: Output<'a>,
    sizes: Sizes,
    scene: PackingScene,
    /// The number of each piece's colour, by its name.
    colours: HashMap<String, usize>,
    solutions: usize,
    /// The pieces of the first solution, which are the ones to print.
    first: Option<Vec<Shape>>,
}

impl<'a> Pictures<'a> {
    /// Checks all that can be checked before the search.
    pub(super) fn new(
        cases: &'a Cases,
        output: Output<'a>,
        sizes: &SizeArgs,
    ) -> Result<Self, Failure> {
        let case = only(&cases.0)?.as_ref().map_err(Failure::clone)?;
        Self::of(&case.puzzle, &case.title, output, sizes)
    }

    pub(super) fn of(
        puzzle: &'a Puzzle,
        title: &str,
        output: Output<'a>,
        sizes: &SizeArgs,
    ) -> Result<Self, Failure> {
        let pieces = all_pieces(puzzle);
        within_limit(puzzle.target.len() as u64, "the target")?;
        within_limit(pieces.iter().map(|piece| piece.shape.len() as u64).sum(), "the pieces")?;
        let [required, optional] = [false, true].map(|is_optional| {
            let sites = puzzle.target.filtered(|_, site| site.is_optional == is_optional);
            sites.relabelled(|_, site| site.colour.0)
        });
        let (mut scene, mut colours) =
            (PackingScene::new(title, &required, &optional), HashMap::new());
        for piece in pieces {
            let count = colours.len();
            let colour = *colours.entry(piece.name.clone()).or_insert(count);
            let label = if piece.name.chars().count() <= 3 { &piece.name[..] } else { "" };
            let part =
                Part::new(&piece.name, Swatch::numbered(label, colour), numbered(&piece.shape));
            scene.add_piece(part, show::copies(&piece).trim());
        }
        Ok(Self {
            puzzle,
            output,
            sizes: sizes.sizes()?,
            scene,
            colours,
            solutions: 0,
            first: None,
        })
    }

    /// Adds a solution, perhaps with the slides that take it apart and a caption such as its level.
    /// A slide names pieces by their places in `placements`.
    pub(super) fn add(
        &mut self,
        placements: &[Placement],
        slides: Option<&[Slide]>,
        caption: &str,
    ) -> Result<(), Failure> {
        let [most, cells] = if self.output.ending == "html" {
            [limits::PAGE_PACKINGS, limits::PAGE_CELLS]
        } else {
            [limits::SHEET_PACKINGS, limits::SHEET_CELLS]
        };
        let most = most.min(cells / self.puzzle.target.len().max(1));
        if self.solutions >= most {
            return Err(Failure::too_many_pictures(most, "solutions of this puzzle"));
        }
        self.solutions += 1;
        self.first
            .get_or_insert_with(|| placements.iter().map(|one| one.cells.unlabelled()).collect());
        // The first copy of a piece has the piece's colour, and the others have colours of their own.
        let (mut seen, mut spare) = (HashSet::new(), self.colours.len()..);
        let parts = placements.iter().zip(Labels::new(self.puzzle, placements).by_placement).map(
            |(one, label)| {
                let own = self.colours.get(&one.name).copied().filter(|_| seen.insert(&one.name));
                let colour = own.or_else(|| spare.next()).unwrap_or_default();
                Part::new(&one.name, Swatch::numbered(&label, colour), numbered(&one.cells))
            },
        );
        let parts = parts.collect();
        match slides {
            Some(slides) => {
                self.scene.add_taken_apart(parts, slides, caption).map_err(Failure::new)?
            }
            None => self.scene.add_solution(parts, caption),
        }
        Ok(())
    }

    pub(super) fn has_solutions(&self) -> bool {
        self.solutions > 0
    }

    pub(super) fn save(self, context: &Context) -> Result<Saved, Failure> {
        let mut remarks = Json::new();
        if self.output.is_picture() {
            let text = if self.output.ending == "svg" {
                self.scene.to_svg()
            } else {
                self.scene.to_html()
            };
            self.output.save(|file| file.write_all(text.as_bytes()), context)?;
        } else {
            let pieces = self.first.map_or_else(|| set_to_print(self.puzzle), Ok)?;
            if !pieces.iter().all(Shape::is_connected) {
                context.warn(
                    "some piece does not hang together face to face, and will print in parts",
                );
                remarks = remarks.with("prints_in_parts", true);
            }
            let mesh = Mesh::of_pieces(&pieces, self.sizes);
            self.output.save(|file| mesh.write_stl(file), context)?;
        }
        Ok(Saved { path: Some(self.output.path.to_owned()), solutions: self.solutions, remarks })
    }
}

fn set_to_print(puzzle: &Puzzle) -> Result<Vec<Shape>, Failure> {
    let pieces = all_pieces(puzzle);
    let cells = |piece: &Piece| u64::from(copies_to_make(piece, puzzle)) * piece.shape.len() as u64;
    within_limit(pieces.iter().map(cells).sum(), "the pieces")?;
    let copies =
        |piece: &Piece| vec![piece.shape.unlabelled(); copies_to_make(piece, puzzle) as usize];
    Ok(pieces.iter().flat_map(copies).collect())
}
