//! `cubarium pack solve`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;
use cubarium_pack::{Packer, Packing, Verdict};
use cubarium_render::bold;

use super::cases::Case;
use super::count::SearchArgs;
use super::input::Input;
use super::keep::Keeper;
use super::labels::Labels;
use super::sizes::SizeArgs;
use super::steps::{self, Narrator};
use super::{draw, hint};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::output;
use crate::report::{Listing, stats_text};
use crate::values::HowMany;
use crate::values::fresh_seed;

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
    #[arg(long, conflicts_with_all = ["all", "limit", "output", "steps", "stats"])]
    hint: bool,
    /// Add the moves to the JSON; text and files always have them
    #[arg(long)]
    steps: bool,
    /// Write the solutions to a file: .svg to print, .html for a browser, .xmpuzzle for BurrTools, or .stl for the first one's pieces
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace an .xmpuzzle that has other contents
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    sizes: SizeArgs,
}

pub(super) fn run(args: &SolveArgs, context: &Context) -> Result<Outcome, Failure> {
    let cases = args.input.load(false, context)?;
    let path = args.output.as_deref();
    args.sizes.check(path, false)?;
    if args.how_many.asked() > Some(1) && path.is_some_and(|path| output::ending(path) == "stl") {
        return Err(Failure::new(
            "an .stl has the pieces of one solution, so it takes no --all or --limit",
        ));
    }
    let keeper = path.map(|path| Keeper::new(path, &cases, Some(&args.sizes), args.force));
    let mut keeper = keeper.transpose()?;
    let seed = args.seed.or_else(|| {
        args.random
            .then(fresh_seed)
            .inspect(|seed| context.note(format!("--seed {seed} gives this again")))
    });
    cases.for_each(context, |case| {
        let packer = case.packer(&args.search.strategy, context)?;
        let packer = seed.into_iter().fold(packer, Packer::shuffled);
        case.tell_obstacle(context);
        if args.hint {
            return hint::run(case, &packer, context);
        }
        let outcome = solve(args, case, &packer, &mut keeper, context)?;
        if let Some(saved) = Keeper::end(&mut keeper, context)?.filter(|saved| saved.path.is_some())
        {
            context.emit(|| saved.json(), String::new)?;
        }
        Ok(outcome)
    })
}

/// Prints or keeps the solutions of one puzzle. Which they are never depends on where they go.
fn solve(
    args: &SolveArgs,
    case: &Case,
    packer: &Packer<'_>,
    keeper: &mut Option<Keeper<'_>>,
    context: &Context,
) -> Result<Outcome, Failure> {
    let asked = args.how_many.asked();
    let needs_verdicts = !context.is_json || args.steps || keeper.is_some();
    let mut listing = Listing::up_to(asked.unwrap_or(1));
    keeper.iter_mut().for_each(|keeper| keeper.begin(case));
    let mut add = |packing: Packing, verdict: Option<Verdict>| -> ControlFlow<()> {
        listing.add(|number| match (keeper.as_mut(), verdict) {
            (Some(keeper), Some(verdict)) => keeper.add(packing, verdict, context),
            (_, verdict) => {
                let (verdict, number) = (verdict.as_ref(), asked.map(|_| number));
                context.emit(
                    || json(case, &packing, verdict, args.steps),
                    || text(case, &packing, verdict, number, context.columns()),
                )
            }
        })
    };
    let stats = match asked {
        None => packer.solve_to_build(|packing, verdict| _ = add(packing, Some(verdict))),
        Some(_) if needs_verdicts => {
            packer.solve_and_build(|packing, verdict| add(packing, Some(verdict)))
        }
        Some(_) => packer.solve(|packing| add(packing, None)),
    };
    let stats = stats?.filter(|_| args.search.stats);
    let strategy = &args.search.strategy;
    let work = stats.map(|stats| format!("strategy {strategy}: {}", stats_text(stats, context)));
    listing.conclude(work, context)
}

fn json(case: &Case, packing: &Packing, verdict: Option<&Verdict>, with_moves: bool) -> Json {
    Json::new()
        .list("pieces", packing.placements().iter().map(draw::json))
        .and(verdict.map(|verdict| steps::verdict_json(verdict, with_moves)))
        .and(case.json())
}

/// A solution, under its number if it is one of a list.
fn text(
    case: &Case,
    packing: &Packing,
    verdict: Option<&Verdict>,
    number: Option<u64>,
    columns: usize,
) -> String {
    let placements = packing.placements();
    let title = if number > Some(1) { String::new() } else { case.heading() };
    let heading =
        number.map(|number| bold(&format!("Solution {number}")) + "\n").unwrap_or_default();
    let drawing = draw::in_target(&case.puzzle, placements, |_| "-", columns);
    let steps = match verdict {
        Some(Verdict::Apart(disassembly)) => {
            let labels = &Labels::new(&case.puzzle, placements).by_placement;
            Narrator { labels, disassembly }.building()
        }
        Some(Verdict::Locked) => {
            "\nThis cannot be built by sliding. `cubarium pack apart` finds those that can.\n"
                .to_owned()
        }
        Some(Verdict::Undecided(limit)) => {
            format!("\nWhether this can be built by sliding is undecided: {limit}.\n")
        }
        None => String::new(),
    };
    format!("{title}\n{heading}{drawing}{steps}")
}
