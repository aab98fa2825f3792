//! `cubarium pack apart`.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use clap::Args;
use cubarium_job::Bytes;
use cubarium_pack::{
    Disassembly, Listener, PackError, Packing, Sets, Survey, SurveyOptions, Verdict,
};
use cubarium_render::{bold, printable};
use serde::{Deserialize, Serialize};

use super::cases::Case;
use super::input::Input;
use super::keep::Keeper;
use super::labels::Labels;
use super::long_run::{LongRun, Question};
use super::shard_file::Finding;
use super::steps::{self, Narrator};
use super::{draw, survey};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::report::Listing;
use crate::values::parse_positive;

/// A summary in JSON has a level for each assembly, which takes this much until it is printed.
const BYTES_PER_LISTED_LEVEL: u64 = 40;
const UNDECIDED: &str = "\nThe undecided assemblies may come apart; raise --max-positions, or see the manual's limits.\n";

#[derive(Debug, Args)]
pub(crate) struct ApartArgs {
    /// List each assembly that comes apart, with its pieces and level
    #[arg(long)]
    list: bool,
    /// List each with a drawing, and the moves that take it apart and build it
    #[arg(long)]
    steps: bool,
    /// Keep only those that need at least this many moves to free the first pieces
    #[arg(long, value_name = "N")]
    min_level: Option<u32>,
    /// Give a line for each set of pieces that the pool offers
    #[arg(long)]
    by_pieces: bool,
    /// Keep only the sets of pieces of which exactly one assembly comes apart
    #[arg(long)]
    unique: bool,
    /// Store those that are kept, with their moves: .xmpuzzle for BurrTools, .html or .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace an .xmpuzzle that has other contents
    #[arg(long, requires = "output")]
    force: bool,
    /// List or store only the first N; all are still counted
    #[arg(long, value_name = "N", value_parser = parse_positive::<NonZeroU64>)]
    limit: Option<NonZeroU64>,
    /// Leave an assembly undecided when one separation takes more positions than this
    #[arg(long, value_name = "N", default_value_t = NonZeroU32::MIN.saturating_add(SurveyOptions::default().max_positions - 1), value_parser = parse_positive::<NonZeroU32>)]
    max_positions: NonZeroU32,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    long_run: LongRun,
}

pub(super) fn run(args: &ApartArgs, context: &Context) -> Result<Outcome, Failure> {
    let output = args.output.as_deref();
    let report = ApartReport {
        list: args.list || args.steps || (args.limit.is_some() && output.is_none()),
        steps: args.steps,
        by_pieces: args.by_pieces,
        unique: args.unique,
        output: output.is_some(),
        min_level: args.min_level,
        limit: args.limit.map(NonZeroU64::get),
        max_positions: args.max_positions.get(),
    };
    let sieve = report.sieve();
    let cases = args.input.load(sieve.sets != Sets::Together, context)?;
    let mut keeper = output.map(|path| Keeper::new(path, &cases, None, args.force)).transpose()?;
    args.long_run.run(
        &cases,
        &Question { words: report.words(), strategy: &Default::default(), output },
        context,
        |case, packer| {
            report.print(case, &mut keeper, context, |listener| packer.apart(&sieve, listener))
        },
        |packer, shard| Ok(Finding::Apart { report, share: packer.apart_shard(&sieve, shard)? }),
    )
}

/// Which assemblies are wanted, and how they are shown.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct ApartReport {
    list: bool,
    steps: bool,
    by_pieces: bool,
    unique: bool,
    pub(super) output: bool,
    min_level: Option<u32>,
    limit: Option<u64>,
    max_positions: u32,
}

impl ApartReport {
    pub(super) fn sieve(self) -> SurveyOptions {
        let mut sieve = SurveyOptions::default();
        sieve.min_level = self.min_level.unwrap_or(sieve.min_level);
        sieve.max_positions = self.max_positions;
        sieve.max_listed = if self.has_assemblies() { self.limit.unwrap_or(u64::MAX) } else { 0 };
        sieve.sets = match (self.unique, self.by_pieces) {
            (true, _) => Sets::Unique,
            (_, true) => Sets::Each,
            _ => Sets::Together,
        };
        sieve
    }

    /// Whether the assemblies themselves are found out, and not only counted.
    pub(super) fn has_assemblies(self) -> bool {
        self.list || self.output
    }

    fn words(self) -> String {
        let flags = [
            ("list", self.list && !self.steps),
            ("steps", self.steps),
            ("by-pieces", self.by_pieces),
            ("unique", self.unique),
            ("output", self.output),
        ];
        let is_usual = self.max_positions == SurveyOptions::default().max_positions;
        let numbers = [
            ("min-level", self.min_level.map(u64::from)),
            ("limit", self.limit),
            ("max-positions", (!is_usual).then_some(self.max_positions.into())),
        ];
        let mut words = "pack apart".to_owned();
        words.extend(
            flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| format!(" --{flag}")),
        );
        words.extend(
            numbers.iter().filter_map(|&(flag, number)| Some(format!(" --{flag} {}", number?))),
        );
        words
    }

    /// Shows and keeps what `survey` tells its listener, and then shows the surveys.
    pub(super) fn print(
        self,
        case: &Case,
        keeper: &mut Option<Keeper<'_>>,
        context: &Context,
        survey: impl FnOnce(Option<&mut Listener<'_>>) -> Result<Vec<Survey>, PackError>,
    ) -> Result<Outcome, Failure> {
        context.say(|| case.heading())?;
        let (mut listing, is_heard) = (Listing::up_to(u64::MAX), self.list || keeper.is_some());
        keeper.iter_mut().for_each(|keeper| keeper.begin(case));
        let listener: &mut Listener<'_> = &mut |packing, disassembly| {
            listing.add(|number| {
                if self.list {
                    print(case, number, &packing, &disassembly, self.steps, context)?;
                }
                let Some(keeper) = keeper else { return Ok(()) };
                keeper.add(packing, Verdict::Apart(disassembly), context)
            })
        };
        let surveys = survey(is_heard.then_some(listener))?;
        if listing.finish()? > 0 && self.list {
            context.say(|| "\n".to_owned())?;
        }
        // A file that cannot be written must not cost the result of the search.
        let saved = Keeper::end(keeper, context);
        let remarks = saved.as_ref().ok().and_then(Option::as_ref).map(|saved| &saved.remarks);
        for survey in surveys.iter().filter(|_| context.is_json) {
            context.job().afford(Bytes(BYTES_PER_LISTED_LEVEL * survey.separable()))?;
            context.emit_line(&survey::json(case, survey).and(remarks.cloned()))?;
        }
        if surveys.is_empty() && context.is_json {
            case.tell_obstacle(context);
        }
        let sieve = self.sieve();
        context.say(|| match &surveys[..] {
            [whole] if sieve.sets == Sets::Together => survey::text(whole, sieve.min_level),
            sets => survey::sets_text(case, sets),
        })?;
        if surveys.iter().any(|survey| survey.undecided > 0) {
            context.say(|| UNDECIDED.to_owned())?;
        }
        saved.map(|_| Outcome::Done)
    }
}

fn print(
    case: &Case,
    number: u64,
    packing: &Packing,
    disassembly: &Disassembly,
    with_steps: bool,
    context: &Context,
) -> Result<(), Failure> {
    let (placements, level) = (packing.placements(), disassembly.level());
    context.emit(
        || {
            (Json::new()
                .list("pieces", placements.iter().map(draw::json))
                .with("level", level.moves()))
            .and(with_steps.then(|| steps::json(disassembly)))
            .and(case.json())
        },
        || {
            if !with_steps {
                let names: Vec<String> =
                    placements.iter().map(|placement| printable(&placement.name)).collect();
                return format!(
                    "{number:>6}  level {:<12}  {}\n",
                    level.to_string(),
                    names.join(" ")
                );
            }
            let labels = &Labels::new(&case.puzzle, placements).by_placement;
            let narrator = Narrator { labels, disassembly };
            format!(
                "\n{}\n{}{}{}",
                bold(&format!("Assembly {number}, level {level}")),
                draw::in_target(&case.puzzle, placements, |_| "-", context.columns()),
                narrator.taking_apart(),
                narrator.building()
            )
        },
    )
}
