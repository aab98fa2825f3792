//! `cubarium twist find`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anstream::adapter::strip_str;
use clap::{ArgGroup, Args};
use cubarium_api::output::Output;
use cubarium_api::render::counted;
use cubarium_api::twist::{self, Costs, FindRequest, Grouping, SheetRequest, Sought, Study};
use cubarium_report::twist::algorithms as table;

use super::given::GivenArgs;
use super::input::Input;
use crate::context::Context;
use crate::disk;
use crate::failure::{Failure, Outcome};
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
    #[arg(long, requires = "changes", conflicts_with_all = ["given"], help_heading = "Algorithms", group = "with_sheet")]
    sheet: bool,
    /// On a sheet, merge the cases that differ by these moves before and after, such as U or U,D
    #[arg(long, value_name = "MOVES", requires = "with_sheet", help_heading = "Algorithms")]
    layer: Vec<String>,
    /// On a sheet, group the cases by their twists, their places, or some pieces such as corners
    #[arg(long, value_name = "WHAT", requires = "with_sheet", help_heading = "Algorithms")]
    group_by: Option<Grouping>,
    /// On a sheet, call the cases as this file does [default: the usual names, where there are such]
    #[arg(long, value_name = "FILE", requires = "with_sheet", help_heading = "Algorithms")]
    names: Option<PathBuf>,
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
    /// List up to this many [default: 20, or on a sheet 1 for each case]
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
    let output = Output::checked(args.output.as_deref(), &["csv", "txt", "svg", "html"])?;
    let job = &context.caching_job(&puzzle.name);
    let usual = if args.sheet { 1 } else { USUAL_LIMIT };
    let limit = (!args.all).then(|| args.limit.map_or(usual, NonZeroUsize::get));
    if args.sheet && args.slack > 0 && args.cost.is_none() && limit == Some(1) {
        return Err(Failure::new(
            "a sheet has the cheapest algorithm for each case, so --slack needs --cost or --limit",
        ));
    }
    let mut options = args.input.options();
    if !args.keep.is_empty() {
        let lists = [&args.keep, &args.change, &args.change_place, &args.change_twist];
        options.ignore.all_but =
            lists.into_iter().flat_map(|list| twist::parse_names(list)).collect();
    }
    let study = Study::new(&puzzle, options, job)?;
    let changing = twist::parse_pieces(&args.change, &args.change_place, &args.change_twist);
    let request = FindRequest {
        sought: match args.case.read(&puzzle, false)? {
            Some(case) => Sought::Case(case),
            None if args.discover => Sought::FewPieces,
            None if args.sheet => Sought::Sheet(SheetRequest {
                changing,
                layers: args.layer.clone(),
                grouping: args.group_by.clone(),
                names: args.names.as_deref().map(disk::read).transpose()?,
            }),
            None => Sought::Changing(changing),
        },
        slack: args.slack.into(),
        max_depth: args.max_depth,
        costs: args.cost.clone(),
        limit,
    };
    let found = twist::find(&study, &request, job)?;
    found.reason.iter().for_each(|reason| context.tell(reason));
    let Some(first) = found.list.first() else {
        let within = args.max_depth.map(|most| format!(" of up to {}", counted(most, "move")));
        context.tell(format!("there is no such algorithm{}", within.unwrap_or_default()));
        return Ok(Outcome::NothingFound);
    };
    match output {
        Some(file) if file.is_picture() => context.save_sheet(Some(file), Some(&found.sheet()?)),
        Some(file) if file.ending == "csv" => context.save(&file, &found.to_csv()?),
        Some(file) => context.save(&file, strip_str(&table(&found)).to_string().as_bytes()),
        None => context.say(|| table(&found)),
    }?;
    found.list.iter().try_for_each(|own| context.show(own, String::new).map(drop))?;
    if args.sheet {
        let cases = found.list.iter().filter(|own| !own.is_alternative()).count();
        context.note(format!("{}, beside the solved one", counted(cases, "case")));
    } else if first.more && args.limit.is_none() {
        context.warn("there are more; --all or --limit lists them");
    }
    let has_any = found.list.iter().any(|own| own.algorithm.is_some());
    Ok(if has_any { Outcome::Done } else { Outcome::NothingFound })
}
