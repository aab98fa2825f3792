//! `cubarium stack count` and `cubarium stack solve`.

use std::path::PathBuf;

use clap::Args;
use cubarium_render::{Section, Sheet, bold, with_commas};
use cubarium_stack::{Stacking, Stats, Tower};

use super::{Input, Need, draw, pictures};
use crate::args::HowMany;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::limits;
use crate::report::{Listing, counted};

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

/// Why there is no solution, if it is plain without a search.
fn shortage(tower: &Tower) -> Option<String> {
    (tower.colours().len() < tower.cubes().len()).then(|| {
        format!(
            "{} cannot all differ on a side with only {}",
            counted(tower.cubes().len(), "cube"),
            counted(tower.colours().len(), "colour")
        )
    })
}

fn work(stats: Stats, tower: &Tower) -> String {
    let towers = counted(tower.brute_force_towers(), "tower");
    format!("{} tried; brute force would build {towers}", counted(stats.nodes, "choice"))
}

pub(super) fn count(args: &CountArgs, context: &Context) -> Result<Outcome, Failure> {
    let (_, tower) = args.input.load()?;
    let count = tower.count(context.job())?;
    let reason = shortage(&tower);
    let stats = args.stats.then(|| {
        (Json::new().raw("stats", Json::new().with("nodes", count.stats.nodes)))
            .raw("brute_force_towers", tower.brute_force_towers())
    });
    let json = Json::new()
        .raw("solutions", &count.solutions)
        .raw("raw", &count.raw)
        .and(draw::colours_json(&tower))
        .and(reason.as_ref().map(|reason| Json::new().with("reason", reason)))
        .and(stats);
    let text = || {
        let counts = format!(
            "{}, up to turning the tower and standing it on its head ({} raw)",
            counted(&count.solutions, "solution"),
            with_commas(&count.raw)
        );
        let lines = [counts, reason.unwrap_or_else(|| draw::summary(&tower))].into_iter();
        let work = args.stats.then(|| work(count.stats, &tower));
        lines.chain(work).map(|line| line + "\n").collect()
    };
    context.emit(|| json, text)?;
    Ok(Outcome::Done)
}

pub(super) fn run(args: &SolveArgs, context: &Context) -> Result<Outcome, Failure> {
    let (source, tower) = args.search.input.load()?;
    let output = pictures::output(args.output.as_deref(), &tower)?;
    let need = Need::to_solve_and_draw(&tower);
    need.check(context)?;
    let (asked, most) = (args.how_many.asked(), limits::SOLUTION_CUBES / tower.cubes().len());
    let (mut listing, mut kept) = (Listing::up_to(asked.unwrap_or(1)), Vec::new());
    let stats = tower.solve(context.job(), |stacking| {
        listing.add(|number| match output {
            Some(_) if kept.len() == most => {
                Err(Failure::too_many_pictures(most, "solutions of this tower"))
            }
            Some(_) => {
                kept.push(stacking);
                need.with_pictures(kept.len(), &tower).check(context)
            }
            None => {
                let gap = if number > 1 { "\n" } else { "" };
                let heading =
                    asked.map(|_| format!("{gap}{}\n", bold(&format!("Solution {number}"))));
                context.emit(
                    || draw::solution_json(&tower, &stacking),
                    || heading.unwrap_or_default() + &draw::table(&tower, &stacking),
                )
            }
        })
    })?;
    if listing.finish()? == 0 {
        let summary = draw::summary(&tower);
        context.tell(match shortage(&tower) {
            Some(reason) => format!("there is no solution: {reason}"),
            None => format!("there is no solution for these {summary}"),
        });
        if args.search.stats {
            context.tell(work(stats, &tower));
        }
        return Ok(Outcome::NothingFound);
    }
    let gap = if output.is_some() { "" } else { "\n" };
    context.say(|| format!("{gap}{}\n", draw::summary(&tower)))?;
    match args.search.stats {
        true if context.is_json => context.tell(work(stats, &tower)),
        true => context.say(|| work(stats, &tower) + "\n")?,
        false => {}
    }
    if let Some(output) = output {
        let sections = kept.iter().zip(1..).map(|(one, number)| section(&tower, one, number));
        output
            .save_sheet(&Sheet::new(&source.name, draw::summary(&tower)).with(sections), context)?;
        kept.iter()
            .try_for_each(|one| context.emit(|| draw::solution_json(&tower, one), String::new))?;
    }
    Ok(Outcome::Done)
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
