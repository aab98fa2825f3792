//! Gathering packings and their moves for `--output`.

use std::path::Path;

use cubarium_job::Bytes;
use cubarium_pack::{Packing, Verdict};
use cubarium_pack_formats::{Document, Format, Problem, Solution};
use cubarium_render::Slide;

use super::cases::{Case, Cases};
use super::pictures::{self, Pictures};
use super::sizes::SizeArgs;
use crate::context::Context;
use crate::convert;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::output::Output;

/// What a cell of a packing, and a piece in one of its moves, take until they are written.
const BYTES_PER_CELL: u64 = 64;
const BYTES_PER_MOVE_AND_PIECE: u64 = 48;

/// Packings that are bound for one file.
pub(super) enum Keeper<'a> {
    Pictures(Box<Pictures<'a>>),
    BurrTools { output: Output<'a>, problems: Vec<Problem>, bytes: u64 },
}

impl<'a> Keeper<'a> {
    /// Checks the path. Pieces can be printed only if there are `sizes` for them.
    pub(super) fn new(
        path: &'a Path,
        cases: &'a Cases,
        sizes: Option<&SizeArgs>,
    ) -> Result<Self, Failure> {
        let drawn = if sizes.is_some() { &pictures::ENDINGS[..] } else { &Output::PICTURES };
        let output = Output::new(path, &[drawn, &["xmpuzzle"]].concat())?;
        if output.ending == "xmpuzzle" {
            return Ok(Self::BurrTools { output, problems: Vec::new(), bytes: 0 });
        }
        let pictures = Pictures::new(cases, output, sizes.unwrap_or(&SizeArgs::default()))?;
        Ok(Self::Pictures(pictures.into()))
    }

    /// Turns to the next puzzle.
    pub(super) fn begin(&mut self, case: &Case) {
        if let Self::BurrTools { problems, .. } = self {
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
        match self {
            Self::Pictures(pictures) => {
                let slides: Option<Vec<Slide>> =
                    verdict.disassembly().map(|moves| moves.slides().map(drawn).collect());
                pictures.add(placements, slides.as_deref(), &caption(&verdict))
            }
            Self::BurrTools { problems, bytes, .. } => {
                let moves = verdict
                    .disassembly()
                    .map_or(0, |moves| moves.slides().count() * placements.len());
                let cells: usize = placements.iter().map(|placement| placement.cells.len()).sum();
                *bytes += cells as u64 * BYTES_PER_CELL + moves as u64 * BYTES_PER_MOVE_AND_PIECE;
                let solution = Solution::new(&packing, verdict.disassembly().cloned());
                if let Some(problem) = problems.last_mut() {
                    problem.solutions.push(solution);
                }
                let afforded = context.job().afford(Bytes(*bytes));
                afforded.map_err(|error| Failure::new(error).with_help("store fewer with --limit"))
            }
        }
    }

    /// Writes the file, and says so as JSON, unless some input was bad or there is nothing to draw.
    pub(super) fn save(self, outcome: Outcome, context: &Context) -> Result<Option<Json>, Failure> {
        match self {
            _ if outcome == Outcome::PartlyBad => Ok(None),
            Self::Pictures(pictures) if !pictures.has_solutions() => {
                context.note("there is nothing to draw, so no file was written");
                Ok(None)
            }
            Self::Pictures(pictures) => pictures.save(context).map(Some),
            Self::BurrTools { output, problems, .. } => {
                let solutions: usize = problems.iter().map(|problem| problem.solutions.len()).sum();
                if solutions == 0 && output.path.exists() {
                    context.warn(format!(
                        "there is nothing to store, so {} stays as it was",
                        output.path.display()
                    ));
                    return Ok(None);
                }
                let written = Document::new(problems).write(Format::BurrTools)?;
                convert::report_losses(&written.losses, Format::BurrTools, false, context)?;
                output.save(|file| written.save(file), context)?;
                Ok(Some(
                    Json::new()
                        .with("written", output.path.display().to_string())
                        .with("solutions", solutions),
                ))
            }
        }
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
