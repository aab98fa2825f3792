//! `cubarium pack solve`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use clap::Args;
use cubarium_job::Bytes;
use cubarium_pack::Packing;
use cubarium_pack_formats::{Document, Format, Problem};
use cubarium_render::{bold, printable};

use super::count::SearchArgs;
use super::draw;
use super::input::{Case, Input};
use super::pictures::{self, Pictures, SizeArgs};
use crate::args::HowMany;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::report::{Listing, counted, stats_text};
use crate::source::Output;
use crate::{convert, source};

/// What a cell of a solution takes while it waits to be written.
const BYTES_PER_KEPT_CELL: u64 = 64;

#[derive(Debug, Args)]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    how_many: HowMany,
    /// Search in a random order, for a surprise
    #[arg(long)]
    random: bool,
    /// Make that order repeatable; implies --random
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Show only the next piece after those given with --place, or say that it is a dead end
    #[arg(long, conflicts_with_all = ["all", "limit", "output"])]
    hint: bool,
    /// Write the solutions to a file: .svg to print, .html for a browser, .xmpuzzle for BurrTools, or .stl for the first one's pieces
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    sizes: SizeArgs,
}

pub(super) fn run(args: &SolveArgs, context: &Context) -> Result<Outcome, Failure> {
    let cases = args.input.load(false, context)?;
    let endings = [&pictures::ENDINGS[..], &["xmpuzzle"]].concat();
    let output = args.output.as_ref().map(|path| Output::new(path, &endings, &cases.sources));
    let mut pictures = (output.transpose()?.filter(|output| output.ending != "xmpuzzle"))
        .map(|output| Pictures::new(&cases, output, &args.sizes))
        .transpose()?;
    let seed = args.seed.or_else(|| {
        args.random
            .then(|| RandomState::new().hash_one(0) % 1_000_000)
            .inspect(|seed| context.note(format!("--seed {seed} gives this again")))
    });
    let (mut stored, mut kept_cells) = (Vec::new(), 0);
    let outcome = cases.for_each(context, |case| {
        let packer = seed
            .into_iter()
            .fold(case.packer(&args.search.strategy, context)?, cubarium_pack::Packer::shuffled);
        let mut problem = Problem::from(case.puzzle.clone());
        let mut listing = Listing::up_to(args.how_many.asked().unwrap_or(1));
        let stats = packer.solve(|packing| {
            listing.add(|number| {
                if let Some(pictures) = &mut pictures {
                    return pictures.add(packing.placements(), None);
                }
                if args.output.is_none() {
                    return if args.hint {
                        hint(case, &packing, context)
                    } else {
                        print(case, &packing, args.how_many.asked().map(|_| number), context)
                    };
                }
                problem.solutions.push(
                    packing.found().map(|(piece, placement)| (piece, placement.clone())).collect(),
                );
                kept_cells += case.puzzle.target.len() as u64;
                context
                    .job()
                    .afford(Bytes(kept_cells * BYTES_PER_KEPT_CELL))
                    .map_err(|error| Failure::new(error).with_help("store fewer with --limit"))
            })
        })?;
        stored.push(problem);
        let outcome = listing.conclude(
            stats.filter(|_| args.search.stats).map(|stats| {
                format!("strategy {}: {}", args.search.strategy, stats_text(stats, context))
            }),
            context,
        )?;
        if args.hint && outcome == Outcome::NothingFound && !case.puzzle.placed.is_empty() {
            context.emit(
                || Json::new().with("dead_end", true).and(case.json()),
                || "Dead end: no solution has these pieces where they are.\n".to_owned(),
            )?;
        }
        Ok(outcome)
    })?;
    if let Some(pictures) = pictures {
        if outcome == Outcome::Done {
            pictures.save(context)?;
        }
    } else if let Some(path) = args.output.as_ref().filter(|_| outcome != Outcome::PartlyBad) {
        let solutions: usize = stored.iter().map(|problem| problem.solutions.len()).sum();
        let written = Document::new(stored).write(Format::BurrTools)?;
        convert::report_losses(&written.losses, Format::BurrTools, false, context)?;
        source::save(path, |file| written.save(file))?;
        let name = path.display().to_string();
        context.emit(
            || Json::new().with("written", &name).with("solutions", solutions),
            || format!("Stored {} in {}\n", counted(solutions, "solution"), printable(&name)),
        )?;
    }
    Ok(outcome)
}

/// Prints a solution, under its number if it is one of a list.
fn print(
    case: &Case,
    packing: &Packing,
    number: Option<u64>,
    context: &Context,
) -> Result<(), Failure> {
    context.emit(
        || Json::new().list("pieces", packing.placements().iter().map(draw::json)).and(case.json()),
        || {
            let title = if number > Some(1) { String::new() } else { case.heading() };
            let heading =
                number.map(|number| bold(&format!("Solution {number}")) + "\n").unwrap_or_default();
            format!(
                "{title}\n{heading}{}",
                draw::in_target(
                    &case.puzzle.target,
                    packing.placements(),
                    |_| "-",
                    context.columns()
                )
            )
        },
    )
}

fn hint(case: &Case, packing: &Packing, context: &Context) -> Result<(), Failure> {
    let Some(next) = packing.next_piece() else {
        return context.emit(
            || Json::new().list("pieces", []).and(case.json()),
            || "The puzzle is done.\n".to_owned(),
        );
    };
    context.emit(
        || Json::new().list("pieces", [draw::json(next)]).and(case.json()),
        || {
            let shown = [&case.puzzle.placed[..], std::slice::from_ref(next)].concat();
            let cells: Vec<String> = next.cells.cells().map(|cell| cell.to_string()).collect();
            let (name, drawing) = (printable(&next.name), draw::in_target(&case.puzzle.target, &shown, draw::to_fill, context.columns()));
            format!("{}Next, place {name}:\n\n{drawing}\nFor the hint after it, add --place {name}={}\n", case.heading(), cells.join("/"))
        },
    )
}
