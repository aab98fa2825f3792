//! From flags and files to the puzzles that a command works on.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use cubarium_api::pack::read_document;
use cubarium_files::FileError;
use cubarium_pack::{Definition, Puzzle, Shape, Site};
use cubarium_pack_formats::{PieceList, parse_box};

use super::cases::{Case, Cases};
use crate::context::Context;
use crate::failure::Failure;
use crate::values::{parse_copies, parse_positive};
use cubarium_api::Family;

#[derive(Debug, Args)]
pub(crate) struct Input {
    /// A built-in name, a file (TOML, BurrTools, polycube or Soma figures), or - for standard input
    #[arg(required_unless_present_any = ["sides", "target"])]
    puzzle: Option<PathBuf>,
    /// Take only this problem of a file that has several, from 1
    #[arg(long, value_name = "K", conflicts_with = "sides", help_heading = "Puzzle", value_parser = parse_positive::<NonZeroUsize>)]
    problem: Option<NonZeroUsize>,
    /// Use these pieces: a file, or sets such as soma, pentominoes, tetracubes or polycubes-6
    #[arg(long, value_name = "SET", help_heading = "Puzzle")]
    pieces: Option<PathBuf>,
    /// Fill a box, such as 3x4x5 or 6x10
    #[arg(long = "box", value_name = "SIZE", value_parser = parse_box, help_heading = "Puzzle")]
    sides: Option<Shape<Site>>,
    /// Fill the shape in this file: a drawing, many figures, or another puzzle's target
    #[arg(long, value_name = "FILE", conflicts_with = "sides", help_heading = "Puzzle")]
    target: Option<PathBuf>,
    /// Use each piece this often: a number, a range such as 0..1, or `any`
    #[arg(long, value_name = "COUNT", value_parser = parse_copies, help_heading = "Puzzle")]
    copies: Option<RangeInclusive<u32>>,
    /// Hold a piece on these cells first, such as T=0,0,0/1,0,0/2,0,0/1,1,0; may be repeated
    #[arg(long, value_name = "PIECE=CELLS", value_parser = parse_place, help_heading = "Puzzle")]
    place: Vec<(String, Shape)>,
    /// Leave at most this many optional cells empty
    #[arg(long, value_name = "N", help_heading = "Puzzle")]
    max_holes: Option<u32>,
    /// Never turn flat pieces over
    #[arg(long, help_heading = "Puzzle")]
    no_flip: bool,
    /// Treat equal shapes that a BurrTools file lists apart as copies of one piece
    #[arg(long, help_heading = "Puzzle")]
    merge_equal: bool,
}

fn parse_place(text: &str) -> Result<(String, Shape), &'static str> {
    const EXPECTED: &str = "expected a name and its cells, such as T=0,0,0/1,0,0/2,0,0/1,1,0";
    let (name, cells) = text.rsplit_once(['=', ':', '@']).ok_or(EXPECTED)?;
    let cells = cells.replace(", ", ",");
    let cell = |cell: &str| match cell
        .split(',')
        .map(|at| at.parse().ok())
        .collect::<Option<Vec<i32>>>()?[..]
    {
        [x, y] => Some([x, y, 0]),
        [x, y, z] => Some([x, y, z]),
        _ => None,
    };
    let cells = cells
        .split(|c: char| c.is_whitespace() || "/;()[]".contains(c))
        .map(|cell| cell.trim_matches(','))
        .filter(|cell| !cell.is_empty());
    Ok((
        name.trim().to_owned(),
        Shape::new(cells.map(cell).collect::<Option<Vec<[i32; 3]>>>().ok_or(EXPECTED)?),
    ))
}

impl Input {
    /// Works out the puzzles. With `is_pool`, pieces that overfill the target become optional.
    pub(super) fn load(&self, is_pool: bool, context: &Context) -> Result<Cases, Failure> {
        let mut file = None;
        let has_own_target = self.sides.is_some() || self.target.is_some();
        let pieces = match (&self.pieces, &self.puzzle) {
            (Some(_), Some(_)) if has_own_target => {
                return Err(Failure::new(
                    "with --pieces and a target, nothing is left to take from the puzzle",
                ));
            }
            (Some(set), _) => Some(read_pieces(set)?),
            (None, Some(puzzle)) if has_own_target => Some(read_pieces(puzzle)?),
            (None, None) if self.sides.is_some() => {
                return Err(
                    Failure::new("a box needs pieces").with_help("add some, such as --pieces soma")
                );
            }
            (None, _) => None,
        };
        let definitions: Vec<Result<Definition, Failure>> =
            match (&self.sides, self.target.as_ref().or(self.puzzle.as_ref())) {
                (Some(sides), _) => {
                    let mut definition = Definition::with_sites(sides.clone(), Vec::new());
                    definition.name = sides
                        .extent()
                        .map(|side| side.to_string())
                        .join("x")
                        .trim_end_matches("x1")
                        .to_owned();
                    vec![Ok(definition)]
                }
                (None, None) => Vec::new(),
                (None, Some(path)) => {
                    let source = crate::disk::find(path, Some(Family::Pack))?;
                    let document = read_document(&source, self.problem)?;
                    let definitions = document.problems.into_iter().map(|problem| {
                        problem
                            .map(|problem| problem.puzzle.into_definition())
                            .map_err(|error| Failure::from(source.blame(error)))
                    });
                    let definitions = definitions.collect();
                    file = Some(source);
                    definitions
                }
            };
        self.check_effects(&definitions, pieces.is_some())?;
        let is_many = definitions.len() > 1;
        let case = |(definition, number): (Result<Definition, Failure>, usize)| {
            let puzzle = self.adjusted(definition?, pieces.as_ref(), is_pool, context)?;
            let name = file.as_ref().map_or(&puzzle.name[..], |source| {
                if is_many { &puzzle.name } else { source.title(&puzzle.name) }
            });
            let title =
                match self.pieces.as_ref().or(self.puzzle.as_ref()).filter(|_| pieces.is_some()) {
                    _ if is_many => {
                        format!("Problem {number}: {name}").trim_end_matches(": ").to_owned()
                    }
                    Some(set) => format!("{} in {name}", set.display()),
                    None => name.to_owned(),
                };
            Ok(Case::new(puzzle, title, is_many.then_some(number)))
        };
        Ok(Cases(definitions.into_iter().zip(1..).map(case).collect()))
    }

    /// Refuses a flag that could change none of the puzzles.
    fn check_effects(
        &self,
        definitions: &[Result<Definition, Failure>],
        has_other_pieces: bool,
    ) -> Result<(), Failure> {
        let is_true_of_all = |test: fn(&Definition) -> bool| {
            definitions.iter().all(|definition| definition.as_ref().is_ok_and(test))
        };
        if self.max_holes.is_some()
            && is_true_of_all(|one| one.target.iter().all(|(_, site)| !site.is_optional))
        {
            Err(Failure::new("--max-holes caps empty `+` cells, and this target has none")
                .with_help("draw one with them for --target"))
        } else if self.merge_equal && (has_other_pieces || is_true_of_all(|one| one.merge_equal)) {
            Err(Failure::new(
                "--merge-equal is for a BurrTools file; here equal shapes are copies already",
            ))
        } else {
            Ok(())
        }
    }

    fn adjusted(
        &self,
        mut definition: Definition,
        pieces: Option<&PieceList>,
        is_pool: bool,
        context: &Context,
    ) -> Result<Puzzle, Failure> {
        let mut copies = self.copies.clone();
        if let Some(list) = pieces {
            (definition.pieces, definition.flip, definition.merge_equal) =
                (list.pieces.clone(), list.flip, true);
            if let [only] = &list.pieces[..]
                && only.count == (1..=1)
            {
                copies = copies.or(Some(0..=u32::MAX));
            }
        }
        let volume: u64 = definition
            .pieces
            .iter()
            .map(|piece| u64::from(*piece.count.start()) * piece.shape.len() as u64)
            .sum();
        let overfills = copies.is_none() && volume > definition.target.len() as u64;
        if overfills && is_pool {
            context.note("the pieces have more cells than the target, so each may be left out");
        } else if overfills && pieces.is_some() {
            context.note("to let pieces be left out, add --copies 0..1");
        }
        for piece in &mut definition.pieces {
            let own =
                if overfills && is_pool { 0..=*piece.count.end() } else { piece.count.clone() };
            piece.count = copies.clone().unwrap_or(own);
        }
        definition.flip &= !self.no_flip;
        definition.merge_equal |= self.merge_equal;
        definition.max_holes = self.max_holes.or(definition.max_holes);
        let puzzle = Puzzle::new(definition).map_err(Failure::new)?;
        self.place.iter().try_fold(puzzle, |puzzle, (name, cells)| {
            puzzle.with_placed(name, cells).map_err(|error| {
                Failure::new(error).with_help(
                    "cells are x,y,z from 0: x runs right, y down the page, and z down the layers",
                )
            })
        })
    }
}

/// The pieces of a file, or of named sets between commas or plus signs.
fn read_pieces(argument: &Path) -> Result<PieceList, Failure> {
    let typed = argument.to_string_lossy();
    if typed == "-" || (argument.exists() && !argument.is_dir()) {
        let source = crate::disk::read(argument)?;
        return PieceList::read(&source.text).map_err(|error| Failure::from(source.blame(error)));
    }
    let named = |name: &str| {
        let help = "sets have names such as soma, pentominoes, hexacubes, up to polyominoes-11 and polycubes-9";
        let known = PieceList::EXAMPLES
            .iter()
            .copied()
            .chain(cubarium_pack_formats::BUILT_INS.iter().map(|known| known.name));
        PieceList::named(name).ok_or_else(|| {
            FileError::new(format!("there is no file or set of pieces `{name}`"))
                .with_help(help)
                .suggesting(name, known)
        })
    };
    let lists: Vec<PieceList> = typed.split([',', '+']).map(named).collect::<Result<_, _>>()?;
    lists
        .into_iter()
        .reduce(PieceList::joined)
        .ok_or_else(|| Failure::new("no set of pieces is named"))
}
