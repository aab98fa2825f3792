//! Packing puzzles and their solutions as SVG, HTML and STL files.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use clap::Args;
use cubarium_pack::{Colour, Piece, Placement, Puzzle, Shape};
use cubarium_render::{Mesh, PackingScene, Part, Sizes, Slide, Swatch, with_commas};

use super::input::Cases;
use super::{draw, show};
use crate::context::Context;
use crate::failure::Failure;
use crate::json::Json;
use crate::limits;
use crate::output::Output;

pub(super) const ENDINGS: [&str; 3] = ["svg", "html", "stl"];

const USUAL_CELL: f64 = 15.0;
const USUAL_CLEARANCE: f64 = 0.3;
/// The usual bevel, as a share of the cell.
const USUAL_BEVEL: f64 = 0.05;

#[derive(Debug, Default, Args)]
#[command(next_help_heading = "Sizes of pieces, in millimetres")]
pub(super) struct SizeArgs {
    /// The side of a cell, such as 19 or 3/4in [default for .stl: 15]
    #[arg(long, value_name = "MM", value_parser = millimetres)]
    pub(super) cell: Option<f64>,
    /// The gap between neighbouring pieces in an .stl [default: 0.3]
    #[arg(long, value_name = "MM", value_parser = millimetres)]
    clearance: Option<f64>,
    /// How much is taken off each edge in an .stl [default: a twentieth of the cell]
    #[arg(long, value_name = "MM", value_parser = millimetres)]
    bevel: Option<f64>,
}

/// Reads `12`, `0.25mm`, `0.75in` or `3/4in`.
fn millimetres(text: &str) -> Result<f64, &'static str> {
    let inches = text.strip_suffix("in").or(text.strip_suffix('"'));
    let number = inches.unwrap_or(text.trim_end_matches("mm"));
    let (above, below) = number.split_once('/').unwrap_or((number, "1"));
    let [above, below] = [above, below].map(|part| part.trim().parse().unwrap_or(f64::NAN));
    Some(above / below * if inches.is_some() { 25.4 } else { 1.0 })
        .filter(|length| (0.0..=1000.0).contains(length))
        .ok_or("expected up to 1000 millimetres, such as 12 or 0.25, or inches, such as 3/4in")
}

impl SizeArgs {
    /// Refuses sizes that would have no effect.
    pub(super) fn check(&self, output: Option<&Path>, is_cut_list: bool) -> Result<(), Failure> {
        let is_mesh = output.is_some_and(|path| crate::output::ending(path) == "stl");
        if !is_mesh && self.clearance.or(self.bevel).is_some() {
            Err(Failure::new("--clearance and --bevel are for an --output that ends in .stl"))
        } else if !is_mesh && !is_cut_list && self.cell.is_some() {
            Err(Failure::new("--cell is for `show --cut-list`, or an --output that ends in .stl"))
        } else {
            Ok(())
        }
    }

    fn sizes(&self) -> Result<Sizes, Failure> {
        let cell = self.cell.unwrap_or(USUAL_CELL);
        let clearance = self.clearance.unwrap_or(USUAL_CLEARANCE);
        Sizes::new(cell, clearance, self.bevel.unwrap_or(cell * USUAL_BEVEL)).map_err(Failure::new)
    }
}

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

fn numbered(cells: &Shape<Colour>) -> Shape<u8> {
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
        let case = only(&cases.cases)?.as_ref().map_err(Failure::clone)?;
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
        let parts = placements.iter().zip(draw::labels(placements).0).map(|(one, label)| {
            let own = self.colours.get(&one.name).copied().filter(|_| seen.insert(&one.name));
            let colour = own.or_else(|| spare.next()).unwrap_or_default();
            Part::new(&one.name, Swatch::numbered(&label, colour), numbered(&one.cells))
        });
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

    /// Writes the file, and says so as JSON.
    pub(super) fn save(self, context: &Context) -> Result<Json, Failure> {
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
            }
            let mesh = Mesh::of_pieces(&pieces, self.sizes);
            self.output.save(|file| mesh.write_stl(file), context)?;
        }
        let name = self.output.path.display().to_string();
        Ok(Json::new().with("written", name).with("solutions", self.solutions))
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
