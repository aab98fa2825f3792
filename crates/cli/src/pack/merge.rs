//! `cubarium merge`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use cubarium_files::FileError;
use cubarium_pack::{Count, PackError, PieceSet, Strategy};

use super::count::SetWriter;
use super::shard_file::{Finding, Line};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::source::Source;

/// A message names this many runs of missing shards at most.
const MOST_GAPS_NAMED: usize = 20;

#[derive(Debug, Args)]
pub(crate) struct MergeArgs {
    /// What each shard printed, in any order; one file may hold several, and - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What --output would have written in one run
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: &MergeArgs, context: &Context) -> Result<Outcome, Failure> {
    let sources: Vec<Source> =
        args.files.iter().map(|path| Source::file(path)).collect::<Result<_, _>>()?;
    let mut writer = SetWriter::new(args.output.as_deref());
    let mut worst = Outcome::Done;
    for lines in gather(&sources)? {
        let case = lines[0].posed.case()?;
        let packer = case.packer(&Strategy::Auto, context)?;
        worst = worst.max(match &lines[0].finding {
            Finding::Count { .. } if args.output.is_some() => {
                return Err(Failure::new("these shards are of a count, which has no --output"));
            }
            Finding::Count { report, .. } => {
                let shares = shares(&lines, |finding| match finding {
                    Finding::Count { share, .. } => Some(share),
                    _ => None,
                })?;
                report.print(&case, &packer, &Count::of_shards(&shares)?, context)?
            }
            Finding::Sets { report, .. } => {
                let shares = shares(&lines, |finding| match finding {
                    Finding::Sets { share, .. } => Some(share),
                    _ => None,
                })?;
                let sets = PieceSet::of_shards(&case.puzzle, &shares, report.most())?;
                report.print(&case, sets, &mut writer, context)?
            }
        });
    }
    Ok(worst)
}

/// What `pick` takes from each line, which must all be of one kind.
fn shares<T: Clone>(
    lines: &[Line],
    pick: impl Fn(&Finding) -> Option<&T>,
) -> Result<Vec<T>, PackError> {
    lines.iter().map(|line| pick(&line.finding).cloned().ok_or(PackError::UnlikeShards)).collect()
}

/// For each puzzle, one line from each shard of one run.
fn gather(sources: &[Source]) -> Result<Vec<Vec<Line>>, Failure> {
    let mut lines: BTreeMap<[usize; 2], (Line, &Source)> = BTreeMap::new();
    for source in sources {
        for (line, brace) in Line::read_all(&source.text).map_err(|error| source.blame(error))? {
            let refuse =
                |message: String| Err(source.blame(FileError::at(&source.text, brace, message)));
            if let Some((known, first)) = lines.values().next()
                && let Some(difference) = difference(&line, known, &first.name)
            {
                return refuse(difference);
            }
            let shard = line.shard;
            if let Some((_, first)) = lines.insert([line.case[0], shard.index()], (line, source)) {
                return refuse(format!("shard {shard} is repeated: it is also in {}", first.name));
            }
        }
    }
    let Some((first, _)) = lines.values().next() else { return Ok(Vec::new()) };
    let (cases, shards) = (1..=first.case[1], 0..first.shard.count());
    let lacks = |&shard: &usize| cases.clone().any(|case| !lines.contains_key(&[case, shard]));
    let missing: Vec<usize> = shards.clone().filter(lacks).map(|index| index + 1).collect();
    if !missing.is_empty() {
        let (noun, verb) = if missing.len() == 1 { ("shard", "is") } else { ("shards", "are") };
        let (missing, count) = (ranges(&missing), shards.len());
        return Err(Failure::new(format!(
            "{noun} {missing} of {count} {verb} missing or unfinished"
        )));
    }
    let mut take = |key: [usize; 2]| lines.remove(&key).map(|(line, _)| line);
    Ok(cases.map(|case| shards.clone().filter_map(|shard| take([case, shard])).collect()).collect())
}

/// Why `line` is not of the same run as `known`, which is in `file`.
fn difference(line: &Line, known: &Line, file: &str) -> Option<String> {
    let [own, other] = [line, known].map(|line| format!("{} ({})", line.posed.title, line.command));
    if line.run != known.run && own == other {
        Some(format!("this shard and {file} are both of {own}, but the puzzles differ"))
    } else if line.run != known.run {
        Some(format!("this shard is of {own}, and {file} is of {other}"))
    } else if line.shard.count() != known.shard.count() {
        Some(format!("this is shard {}, and {file} has shard {}", line.shard, known.shard))
    } else {
        None
    }
}

/// Ascending numbers as Slurm's `--array` takes them, such as `3,7-9`.
fn ranges(numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).enumerate().take(MOST_GAPS_NAMED + 1);
    let spelled = runs.map(|(index, run)| match run {
        _ if index == MOST_GAPS_NAMED => "…".to_owned(),
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    spelled.collect::<Vec<String>>().join(",")
}
