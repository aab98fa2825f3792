//! `cubarium stack count` and `cubarium stack solve`.

use std::path::PathBuf;

use clap::Args;
use cubarium_render::{Section, Sheet, bold, with_commas};
use cubarium_stack::{Stacking, Stats, Tower};

use super::{Input, draw, pictures};
use crate::args::HowMany;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::limits;
use crate::report::{Listing, counted};
use crate::source::Source;

#[derive(Debug, Args)]
pub(crate) struct CountArgs {
    #[command(flatten)]
    input: Input,
    /// Show the work done, beside what brute force would do
    #[arg(long)]
    stats: bool,
}

#[derive(Debug, Args)]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    search: CountArgs,
    #[command(flatten)]
    how_many: HowMany,
    /// Write the solutions as pictures: .svg to print, or .html for a browser
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn load(input: &Input, context: &Context) -> Result<(Source, Tower), Failure> {
    let (source, tower) = input.load(context)?;
    if tower.colours().len() < tower.cubes().len() {
        context.note(format!(
            "{} cannot all differ on a side with only {}",
            counted(tower.cubes().len(), "cube"),
            counted(tower.colours().len(), "colour")
        ));
    }
    Ok((source, tower))
}

fn work(stats: Stats, tower: &Tower) -> String {
    let towers = counted(tower.brute_force_towers(), "tower");
    format!("{} tried; brute force would build {towers}", counted(stats.nodes, "choice"))
}

pub(super) fn count(args: &CountArgs, context: &Context) -> Result<Outcome, Failure> {
    let (_, tower) = load(&args.input, context)?;
    let count = tower.count(context.job())?;
    let stats = args.stats.then(|| {
        (Json::new().raw("stats", Json::new().with("nodes", count.stats.nodes)))
            .raw("brute_force_towers", tower.brute_force_towers())
    });
    context.emit(
        || Json::new().raw("solutions", &count.solutions).raw("raw", &count.raw).and(stats),
        || {
            let work = if args.stats { work(count.stats, &tower) + "\n" } else { String::new() };
            format!(
                "{}, up to turning the tower and standing it on its head ({} raw)\n{work}",
                counted(&count.solutions, "solution"),
                with_commas(&count.raw)
            )
        },
    )?;
    Ok(Outcome::Done)
}

pub(super) fn run(args: &SolveArgs, context: &Context) -> Result<Outcome, Failure> {
    let (source, tower) = load(&args.search.input, context)?;
    let output = pictures::output(args.output.as_deref(), &tower)?;
    let (asked, most) = (args.how_many.asked(), limits::SOLUTION_CUBES / tower.cubes().len());
    let (mut listing, mut kept) = (Listing::up_to(asked.unwrap_or(1)), Vec::new());
    let stats = tower.solve(context.job(), |stacking| {
        listing.add(|number| match output {
            Some(_) if kept.len() == most => {
                Err(Failure::too_many_pictures(most, "solutions of this tower"))
            }
            Some(_) => {
                kept.push(stacking);
                Ok(())
            }
            None => {
                let gap = if number > 1 { "\n" } else { "" };
                let heading =
                    asked.map(|_| format!("{gap}{}\n", bold(&format!("Solution {number}"))));
                context.emit(
                    || draw::rings_json(&tower, &stacking),
                    || heading.unwrap_or_default() + &draw::table(&tower, &stacking),
                )
            }
        })
    })?;
    let outcome = listing.conclude(args.search.stats.then(|| work(stats, &tower)), context)?;
    if let Some(output) = output.filter(|_| outcome == Outcome::Done) {
        let sections = kept.iter().zip(1..).map(|(one, number)| section(&tower, one, number));
        output
            .save_sheet(&Sheet::new(&source.name, draw::summary(&tower)).with(sections), context)?;
        kept.iter()
            .try_for_each(|one| context.emit(|| draw::rings_json(&tower, one), String::new))?;
    }
    Ok(outcome)
}

fn section(tower: &Tower, stacking: &Stacking, number: u32) -> Section {
    let cards = pictures::holds(tower, stacking).into_iter().chain(pictures::from_all_sides(
        tower,
        stacking,
        "The tower",
    ));
    Section::new(format!("Solution {number}"), cards)
        .with_text("Hold each cube as shown, and stack them.")
        .stepped()
        .spoiler()
}
