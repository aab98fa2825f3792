//! `cubarium pack solve`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;
use cubarium_pack::{PackError, Packer, Packing, Placement, Stats, Verdict};
use cubarium_render::{bold, printable};

use super::cases::Case;
use super::count::SearchArgs;
use super::draw;
use super::input::Input;
use super::keep::Keeper;
use super::sizes::SizeArgs;
use super::steps::{self, Narrator};
use crate::args::HowMany;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::report::{Listing, stats_text};
use crate::values::fresh_seed;

/// Over the square of the pieces: the packings to look through for one that can be built.
const PATIENCE: usize = 500_000;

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
    /// Add the moves to the JSON; text and files always have them
    #[arg(long)]
    steps: bool,
    /// Write the solutions to a file: .svg to print, .html for a browser, .xmpuzzle for BurrTools, or .stl for the first one's pieces
    #[arg(short, long, value_name = "FILE")]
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
    args.sizes.check(args.output.as_deref(), false)?;
    let mut keeper = args
        .output
        .as_deref()
        .map(|path| Keeper::new(path, &cases, Some(&args.sizes)))
        .transpose()?;
    let seed = args.seed.or_else(|| {
        args.random
            .then(fresh_seed)
            .inspect(|seed| context.note(format!("--seed {seed} gives this again")))
    });
    let outcome = cases.for_each(context, |case| {
        let packer =
            seed.into_iter().fold(case.packer(&args.search.strategy, context)?, Packer::shuffled);
        if args.hint {
            return hint(case, &packer, context);
        }
        let mut listing = Listing::up_to(args.how_many.asked().unwrap_or(1));
        let number = |number: u64| args.how_many.asked().map(|_| number);
        let solve_and_build = |consume: &mut dyn FnMut(Packing, Verdict) -> ControlFlow<()>| {
            if args.how_many.asked().is_some() {
                return packer.solve_and_build(consume);
            }
            let (best, stats) = first_buildable(&packer)?;
            let _ = best.map(|(packing, verdict)| consume(packing, verdict));
            Ok(stats)
        };
        let stats = if let Some(keeper) = &mut keeper {
            keeper.begin(case);
            solve_and_build(&mut |packing, verdict| {
                listing.add(|_| keeper.add(packing, verdict, context))
            })
        } else if context.is_json && !args.steps {
            packer
                .solve(|packing| listing.add(|at| print(case, &packing, None, number(at), context)))
        } else {
            solve_and_build(&mut |packing, verdict| {
                listing.add(|at| print(case, &packing, Some(&verdict), number(at), context))
            })
        };
        let stats = stats?.filter(|_| args.search.stats);
        listing.conclude(
            stats.map(|stats| {
                format!("strategy {}: {}", args.search.strategy, stats_text(stats, context))
            }),
            context,
        )
    })?;
    if let Some(written) = keeper.map(|keeper| keeper.save(outcome, context)).transpose()?.flatten()
    {
        context.emit(|| written, String::new)?;
    }
    Ok(outcome)
}

/// Prints a solution, under its number if it is one of a list.
fn print(
    case: &Case,
    packing: &Packing,
    verdict: Option<&Verdict>,
    number: Option<u64>,
    context: &Context,
) -> Result<(), Failure> {
    let placements = packing.placements();
    context.emit(
        || Json::new().list("pieces", placements.iter().map(draw::json)).and(verdict.map(steps::verdict_json)).and(case.json()),
        || {
            let title = if number > Some(1) { String::new() } else { case.heading() };
            let heading = number.map(|number| bold(&format!("Solution {number}")) + "\n").unwrap_or_default();
            let drawing = draw::in_target(&case.puzzle.target, placements, |_| "-", context.columns());
            let steps = match verdict {
                Some(Verdict::Apart(disassembly)) => Narrator { labels: &draw::labels(placements).0, disassembly }.building(),
                Some(Verdict::Locked) => "\nThis cannot be built by sliding. `cubarium pack apart` finds those that can.\n".to_owned(),
                Some(Verdict::Undecided(limit)) => format!("\nWhether this can be built by sliding is undecided: {limit}.\n"),
                None => String::new(),
            };
            format!("{title}\n{heading}{drawing}{steps}")
        },
    )
}

type Built = (Packing, Verdict);

/// The first packing that may be built, if one comes soon, or else the first.
fn first_buildable(packer: &Packer<'_>) -> Result<(Option<Built>, Option<Stats>), PackError> {
    let (mut best, mut spent) = (None, 0);
    let stats = packer.solve_and_build(|packing, verdict| {
        spent += packing.placements().len().pow(2);
        let is_possible = verdict != Verdict::Locked;
        if is_possible || best.is_none() {
            best = Some((packing, verdict));
        }
        if is_possible || spent >= PATIENCE {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    Ok((best, stats))
}

/// Gives the next piece to put in.
fn hint(case: &Case, packer: &Packer<'_>, context: &Context) -> Result<Outcome, Failure> {
    let (best, _) = first_buildable(packer)?;
    let Some((packing, verdict)) = best else {
        context.note("there is no solution");
        if !case.puzzle.placed.is_empty() {
            context.emit(
                || Json::new().with("dead_end", true).and(case.json()),
                || "Dead end: no solution has these pieces where they are.\n".to_owned(),
            )?;
        }
        return Ok(Outcome::NothingFound);
    };
    match verdict.disassembly() {
        None if verdict == Verdict::Locked => {
            context.warn("this leads to a packing that cannot be built by sliding")
        }
        Some(moves) if moves.slides().any(|slide| slide.distance.is_some()) => {
            context.note(
                "some pieces must be shifted to let others in; without --hint, every move is shown",
            );
        }
        _ => {}
    }
    let next = packing
        .building_order(verdict.disassembly())
        .first()
        .map(|&next| &packing.placements()[next]);
    print_hint(case, next, context).map(|()| Outcome::Done)
}

fn print_hint(case: &Case, next: Option<&Placement>, context: &Context) -> Result<(), Failure> {
    let Some(next) = next else {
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
