//! `cubarium twist find`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use cubarium_methods::{Algorithm, Costs, Finder, SheetEntry, Wanted, discover};
use cubarium_twist::{Distance, Job, Options, Study};
use cubarium_twist_formats::explain_notation;

use super::algorithms::{Line, cells, json, sheet, table};
use super::given::{GivenArgs, masked};
use super::input::{Input, explain, groups, names, noted};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::output;
use crate::report::counted;
use crate::values::parse_positive;

const USUAL_LIMIT: usize = 20;

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("changes").multiple(true).conflicts_with("given"))]
#[command(
    after_help = "A case is given as the sequence that sets it up, or with --position or --stickers.

Examples:
  cubarium twist find rubiks-cube --position '(UF UR UB)' --moves R,U --slack 2
  cubarium twist find rubiks-cube --change-twist URF,UFL --cost F=2,B=3
  cubarium twist find rubiks-cube --sheet --change 'U*' --ignore-place 'U*' --layer U
  cubarium twist find skewb --discover"
)]
pub(crate) struct FindArgs {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    case: GivenArgs,
    /// Without a case: the pieces that are to change, in any way
    #[arg(long, value_name = "PIECES", group = "changes", help_heading = "Pieces")]
    change: Vec<String>,
    /// Pieces that are to change their places only; each use is a group of its own
    #[arg(long, value_name = "PIECES", group = "changes", help_heading = "Pieces")]
    change_place: Vec<String>,
    /// Pieces that are to change their twists only
    #[arg(long, value_name = "PIECES", group = "changes", help_heading = "Pieces")]
    change_twist: Vec<String>,
    /// The pieces that must end up solved; but for fixed centres, those not named anywhere don't matter [default: all that are not ignored]
    #[arg(long, value_name = "PIECES", conflicts_with = "goal_shape", help_heading = "Pieces")]
    keep: Vec<String>,
    /// List an algorithm for every case in which only the pieces to change are unsolved
    #[arg(long, requires = "changes", conflicts_with_all = ["given", "limit", "all"], help_heading = "Algorithms")]
    sheet: bool,
    /// On a sheet, merge the cases that differ by this move before and after, such as U
    #[arg(long, value_name = "MOVE", requires = "sheet", help_heading = "Algorithms")]
    layer: Option<String>,
    /// List short sequences that move few pieces
    #[arg(long, conflicts_with_all = ["given", "changes", "slack", "max_depth"], help_heading = "Algorithms")]
    discover: bool,
    /// Admit algorithms that are up to N moves longer than the shortest
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Algorithms")]
    slack: u16,
    /// Look only for algorithms up to this long
    #[arg(long, value_name = "N", help_heading = "Algorithms")]
    max_depth: Option<usize>,
    /// Sort by these costs of moves, such as F=1.5,B=3,R2=1.2; any other costs 1
    #[arg(long, value_name = "COSTS", help_heading = "Algorithms")]
    cost: Option<Costs>,
    /// List up to this many [default: 20]
    #[arg(long, value_name = "N", conflicts_with = "all", help_heading = "Algorithms", value_parser = parse_positive::<NonZeroUsize>)]
    limit: Option<NonZeroUsize>,
    /// List them all
    #[arg(long, help_heading = "Algorithms")]
    all: bool,
    /// Write the list to a .csv or .txt file, or with a picture of each case to .svg or .html
    #[arg(short, long, value_name = "FILE", help_heading = "Algorithms")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: &FindArgs, context: &Context) -> Result<Outcome, Failure> {
    let puzzle = args.input.puzzle(context)?;
    let output = args
        .output
        .as_deref()
        .map(|path| output::Output::new(path, &["csv", "txt", "svg", "html"]))
        .transpose()?;
    let job = &context.caching_job(&puzzle.name);
    if args.sheet && args.slack > 0 && args.cost.is_none() {
        return Err(Failure::new(
            "a sheet has the cheapest algorithm for each case, so --slack needs --cost",
        ));
    }
    let options = options(args);
    let study = Study::new(&puzzle, &options, job).map_err(|error| explain(error, &puzzle))?;
    let limit = (!args.all).then(|| args.limit.map_or(USUAL_LIMIT, NonZeroUsize::get));
    // One more than is shown tells whether there are more.
    let mut lines =
        search(args, (&study, &options), limit.map(|limit| limit.saturating_add(1)), job, context)?;
    let has_more =
        !args.sheet && limit.is_some_and(|limit| lines.drain(limit.min(lines.len())..).count() > 0);
    if lines.is_empty() {
        context.tell(args.max_depth.map_or("there is no such algorithm".to_owned(), |most| {
            format!("there is no such algorithm of up to {}", counted(most, "move"))
        }));
        return Ok(Outcome::NothingFound);
    }
    let rows: Vec<Vec<(&str, String)>> =
        lines.iter().map(|line| cells(line, &puzzle, args.cost.is_some())).collect();
    match output {
        Some(output) if output.is_picture() => {
            output.save_sheet(&sheet(&lines, &study)?, context)?
        }
        Some(output) if output.ending == "csv" => {
            output.save(|file| cubarium_export::write_csv(file, &rows), context)?
        }
        Some(output) => output.save(
            |file| {
                file.write_all(anstream::adapter::strip_str(&table(&rows)).to_string().as_bytes())
            },
            context,
        )?,
        None => context.say(|| table(&rows))?,
    }
    let more =
        || Json::new().and(has_more.then(|| Json::new().with("more", true))).and(noted(&puzzle));
    lines
        .iter()
        .try_for_each(|line| context.emit(|| json(line, &puzzle).and(more()), String::new))?;
    if args.sheet {
        context.note(format!("{}, beside the solved one", counted(lines.len(), "case")));
    } else if has_more && args.limit.is_none() {
        context.warn("there are more; --all or --limit lists them");
    }
    Ok(if lines.iter().any(|line| line.algorithm.is_some()) {
        Outcome::Done
    } else {
        Outcome::NothingFound
    })
}

/// The study's options, in which with `--keep` all pieces that are not named don't matter.
fn options(args: &FindArgs) -> Options {
    let mut options = args.input.options();
    if !args.keep.is_empty() {
        let lists = [&args.keep, &args.change, &args.change_place, &args.change_twist];
        options.ignore.all_but = lists.into_iter().flat_map(|list| names(list)).collect();
    }
    options
}

fn search(
    args: &FindArgs,
    (study, options): (&Study, &Options),
    limit: Option<usize>,
    job: &Job,
    context: &Context,
) -> Result<Vec<Line>, Failure> {
    let puzzle = study.puzzle();
    let mut wanted = Wanted::default();
    (wanted.bounds.max_length, wanted.bounds.slack) = (args.max_depth, args.slack.into());
    (wanted.costs, wanted.limit) = (args.cost.clone().unwrap_or_default(), limit);
    let lines = |all: Vec<Algorithm>| {
        all.into_iter().map(|algorithm| Line { algorithm: Some(algorithm), case: None }).collect()
    };
    if args.discover {
        return Ok(lines(discover(study, &wanted.costs, limit.unwrap_or(usize::MAX), job)?));
    }
    let finder = Finder::new(study, wanted)?;
    if let Some(given) = args.case.read(puzzle)? {
        let case = masked(study, given.position(puzzle, job)?)?;
        let mut found = finder.for_case(&case, job)?;
        found.iter_mut().for_each(|own| own.moves = given.owners(std::mem::take(&mut own.moves)));
        if found.is_empty() && study.solver(job)?.distance(&case) == Distance::Unreachable {
            context.tell(format!("this case cannot be solved: {}", study.diagnose(&case)));
        }
        return Ok(lines(found));
    }
    let mut looser = options.clone();
    looser.ignore.pieces.extend(names(&args.change));
    looser.ignore.places.extend(groups(&args.change_place));
    looser.ignore.twists.extend(names(&args.change_twist));
    if looser == *options {
        return Err(Failure::new("there is nothing to find")
            .with_help("give a case, the pieces to --change, or --discover"));
    }
    looser.shape = None;
    let looser = Study::new(puzzle, &looser, job).map_err(|error| explain(error, puzzle))?;
    if !args.sheet {
        return Ok(lines(finder.changing(&looser, job)?));
    }
    let layer = |typed: &String| {
        puzzle.parse(typed).map_err(|error| explain_notation(&error, typed, puzzle))
    };
    let layer = args.layer.as_ref().map(layer).transpose()?.map(|sequence| sequence.effect());
    let solved = masked(study, puzzle.solved())?;
    let line = |SheetEntry { position, positions, algorithm, .. }: SheetEntry| Line {
        algorithm,
        case: solved.change_to(&position, puzzle.identity()).map(|change| (change, positions)),
    };
    Ok(finder.sheet(&looser, layer.as_ref(), job)?.into_iter().map(line).collect())
}
