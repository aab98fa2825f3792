//! Gathering packings and their moves for `--output`.

use std::fs::File;
use std::path::{Path, PathBuf};

use cubarium_job::Bytes;
use cubarium_pack::{Packing, Puzzle, Verdict};
use cubarium_pack_formats::{Document, Format, Problem, Solution};
use cubarium_render::{PackingScene, Slide};

use super::cases::{Case, Cases};
use super::pictures::{self, Pictures};
use super::sizes::SizeArgs;
use crate::context::Context;
use crate::convert;
use crate::failure::Failure;
use crate::json::Json;
use crate::output::{self, Output};

/// What a cell of a packing, and a piece in one of its moves, take until they are written.
const BYTES_PER_CELL: u64 = 64;
const BYTES_PER_MOVE_AND_PIECE: u64 = 96;
/// What a piece of a packing and its step take until they are drawn, and a cell on a sheet.
const BYTES_PER_DRAWN_PIECE: u64 = 160;
const BYTES_PER_CELL_ON_SHEET: u64 = 1600;
/// What a cell takes in each step on a sheet.
const BYTES_PER_CELL_AND_STEP: u64 = 1200;

/// Packings that are bound for one file, which is written once every puzzle has had its turn.
pub(super) struct Keeper<'a> {
    store: Store<'a>,
    cases_left: usize,
    bytes: u64,
}

enum Store<'a> {
    Pictures { pictures: Box<Pictures<'a>>, sheet: Option<SheetSize> },
    BurrTools { output: Output<'a>, problems: Vec<Problem>, is_forced: bool },
}

/// The memory that a sheet will take. It has the steps of a single solution, and of several only if
/// some piece must shift within one.
#[derive(Default)]
struct SheetSize {
    solutions: u64,
    has_shifts: bool,
    layers: u64,
    steps: u64,
}

impl SheetSize {
    /// Adds a solution, and returns the bytes for all so far.
    fn add(&mut self, cells: u64, steps: u64, verdict: &Verdict) -> u64 {
        let mut slides = verdict.disassembly().into_iter().flat_map(|moves| moves.slides());
        self.solutions += 1;
        self.has_shifts |= slides.any(|slide| slide.distance.is_some());
        self.layers += cells * BYTES_PER_CELL_ON_SHEET;
        if steps <= PackingScene::MOST_STEPS as u64 {
            self.steps += cells * steps * BYTES_PER_CELL_AND_STEP;
        }
        self.layers + if self.solutions == 1 || self.has_shifts { self.steps } else { 0 }
    }
}

/// What became of the file.
pub(super) struct Saved {
    /// `None` if there was nothing to put in it.
    pub(super) path: Option<PathBuf>,
    pub(super) solutions: usize,
    /// How it falls short of what was asked for.
    pub(super) remarks: Json,
}

impl Saved {
    fn nothing(message: String, context: &Context) -> Self {
        context.warn(message);
        Self { path: None, solutions: 0, remarks: Json::new().with("nothing_written", true) }
    }

    pub(super) fn json(self) -> Json {
        let path = self.path.map(|path| path.display().to_string());
        Json::new().with("written", path).with("solutions", self.solutions).and(self.remarks)
    }
}

impl<'a> Keeper<'a> {
    /// Checks the path. Pieces can be printed only if there are `sizes` for them.
    pub(super) fn new(
        path: &'a Path,
        cases: &'a Cases,
        sizes: Option<&SizeArgs>,
        is_forced: bool,
    ) -> Result<Self, Failure> {
        let drawn = if sizes.is_some() { &pictures::ENDINGS[..] } else { &Output::PICTURES };
        let output = Output::new(path, &[drawn, &["xmpuzzle"]].concat())?;
        let store = if output.ending == "xmpuzzle" {
            check_storable(path, cases, is_forced)?;
            Store::BurrTools { output, problems: Vec::new(), is_forced }
        } else if is_forced {
            return Err(Failure::new("--force is for an .xmpuzzle; a picture is always replaced"));
        } else {
            let sheet = (output.ending == "svg").then(SheetSize::default);
            let pictures = Pictures::new(cases, output, sizes.unwrap_or(&SizeArgs::default()))?;
            Store::Pictures { pictures: pictures.into(), sheet }
        };
        Ok(Self { store, cases_left: cases.0.len(), bytes: 0 })
    }

    /// Turns to the next puzzle.
    pub(super) fn begin(&mut self, case: &Case) {
        if let Store::BurrTools { problems, .. } = &mut self.store {
            problems.push(case.puzzle.clone().into());
        }
    }

    pub(super) fn add(
        &mut self,
        packing: Packing,
        verdict: Verdict,
        context: &Context,
    ) -> Result<(), Failure> {
        let placements = packing.placements();
        let pieces = placements.len() as u64;
        let cells: u64 = placements.iter().map(|placement| placement.cells.len() as u64).sum();
        let moves = verdict.disassembly().map_or(0, |moves| moves.slides().count() as u64);
        let mut sheet_bytes = 0;
        match &mut self.store {
            Store::Pictures { pictures, sheet } => {
                self.bytes += (pieces + moves) * BYTES_PER_DRAWN_PIECE;
                let steps = pieces.max(moves + 1);
                sheet_bytes = sheet.as_mut().map_or(0, |sheet| sheet.add(cells, steps, &verdict));
                let slides: Option<Vec<Slide>> =
                    verdict.disassembly().map(|moves| moves.slides().map(drawn).collect());
                pictures.add(placements, slides.as_deref(), &caption(&verdict))?;
            }
            Store::BurrTools { problems, .. } => {
                self.bytes += cells * BYTES_PER_CELL + moves * pieces * BYTES_PER_MOVE_AND_PIECE;
                let solution = Solution::new(&packing, verdict.disassembly().cloned());
                if let Some(problem) = problems.last_mut() {
                    problem.solutions.push(solution);
                }
            }
        }
        let afforded = context.job().afford(Bytes(self.bytes + sheet_bytes));
        afforded.map_err(|error| {
            Failure::new(error).with_help("store fewer with --limit, or allow more with --memory")
        })
    }

    /// Ends a puzzle that went well. If it is the last and all have, this writes the file.
    pub(super) fn end(
        keeper: &mut Option<Self>,
        context: &Context,
    ) -> Result<Option<Saved>, Failure> {
        let complete = keeper.take_if(|keeper| {
            keeper.cases_left -= 1;
            keeper.cases_left == 0
        });
        complete.map(|keeper| keeper.store.save(context)).transpose()
    }
}

impl Store<'_> {
    fn save(self, context: &Context) -> Result<Saved, Failure> {
        match self {
            Self::Pictures { pictures, .. } if pictures.has_solutions() => pictures.save(context),
            Self::Pictures { .. } => Ok(Saved::nothing(
                "there is nothing to draw, so no file was written".to_owned(),
                context,
            )),
            Self::BurrTools { output, problems, is_forced } => {
                let solutions: usize = problems.iter().map(|problem| problem.solutions.len()).sum();
                if solutions == 0 && output.path.exists() {
                    let path = output.path.display();
                    let message = format!("there is nothing to store, so {path} stays as it was");
                    return Ok(Saved::nothing(message, context));
                }
                let written = Document::new(problems).write(Format::BurrTools)?;
                crate::old::report_losses(&written.losses, Format::BurrTools, false, context)?;
                let mut bytes = Vec::new();
                written.save(&mut bytes)?;
                output.save_puzzle(&bytes, is_forced, context)?;
                let losses =
                    (!written.losses.is_empty()).then(|| crate::old::losses_json(&written.losses));
                Ok(Saved {
                    path: Some(output.path.to_owned()),
                    solutions,
                    remarks: Json::new().and(losses),
                })
            }
        }
    }
}

/// Refuses before the search, which may be long, a file that holds other puzzles.
fn check_storable(path: &Path, cases: &Cases, is_forced: bool) -> Result<(), Failure> {
    if is_forced || !output::has_contents(path) {
        return Ok(());
    }
    let puzzles_in = |text: &str| -> Option<Vec<Puzzle>> {
        let problems = Document::read(text).ok()?.problems.into_iter();
        problems.map(|problem| Some(problem.ok()?.puzzle)).collect()
    };
    let own = Document::new(cases.0.iter().flatten().map(|case| case.puzzle.clone()));
    let own = own.write(Format::BurrTools)?.text;
    let old = File::open(path).ok().and_then(|file| cubarium_files::read(file).ok());
    if old.is_some_and(|old| puzzles_in(&old) == puzzles_in(&own)) {
        Ok(())
    } else {
        Err(output::occupied(path))
    }
}

fn drawn(slide: &cubarium_pack::Slide) -> Slide {
    match slide.distance {
        Some(_) => Slide::new(slide.pieces.clone(), slide.shift().to_array()),
        None => Slide::new(slide.pieces.clone(), slide.towards.normal()).leaving(),
    }
}

fn caption(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Apart(moves) => match moves.level() {
            level if matches!(level.moves(), [] | [1]) => String::new(),
            level => format!("level {level}"),
        },
        Verdict::Locked => "cannot be built by sliding".to_owned(),
        Verdict::Undecided(_) => "not known to be possible by sliding".to_owned(),
    }
}
