//! `cubarium merge`.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::path::PathBuf;

use clap::Args;
use cubarium_files::FileError;
use cubarium_pack::{Count, PieceSet, Strategy};

use super::cases::Cases;
use super::keep::Keeper;
use super::sets::SetWriter;
use super::shard_file::{Finding, Line};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use cubarium_api::Source;

/// A message names this many runs of missing shards at most.
const MOST_GAPS_NAMED: usize = 20;

#[derive(Debug, Args)]
pub(crate) struct MergeArgs {
    /// What each shard printed, in any order; one file may hold several, and - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What --output would have written in one run
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace an .xmpuzzle that has other contents
    #[arg(long, requires = "output")]
    force: bool,
}

pub(crate) fn run(args: &MergeArgs, context: &Context) -> Result<Outcome, Failure> {
    let sources: Vec<Source> =
        args.files.iter().map(|path| crate::disk::read(path)).collect::<Result<_, _>>()?;
    let (gathered, output) = (gather(&sources)?, args.output.as_deref());
    let cases = gathered.iter().map(|lines| Ok(lines[0].posed.case()?)).collect();
    let cases = Cases(cases);
    let mut keeper = match (&gathered[0][0].finding, output) {
        (Finding::Count { .. }, Some(_)) => {
            return Err(Failure::new("these shards are of a count, which has no --output"));
        }
        (Finding::Sets { .. }, _) if args.force => {
            return Err(Failure::new(
                "sets of pieces replace no file, so there is nothing to --force",
            ));
        }
        (Finding::Apart { report, .. }, Some(_)) if !report.has_assemblies() => {
            return Err(Failure::new(
                "these shards have counted the assemblies, and not kept them",
            )
            .with_help("run them with --output or --list"));
        }
        (Finding::Apart { .. }, Some(path)) => Some(Keeper::new(path, &cases, None, args.force)?),
        (Finding::Apart { report, .. }, None) if report.output => {
            context.note("to store the assemblies, add --output FILE");
            None
        }
        _ => None,
    };
    let (mut writer, mut gathered) = (SetWriter::new(output), gathered.into_iter());
    for case in &cases.0 {
        let case = case.as_ref().map_err(Failure::clone)?;
        let packer = case.packer(&Strategy::Auto, context)?;
        // The lines of one run are all of one kind.
        let (mut counts, mut sets, mut surveys) = (Vec::new(), Vec::new(), Vec::new());
        for line in gathered.next().into_iter().flatten() {
            match line.finding {
                Finding::Count { report, share } => counts.push((report, share)),
                Finding::Sets { report, share } => sets.push((report, share)),
                Finding::Apart { report, share } => surveys.push((report, share)),
            }
        }
        if let Some((report, shares)) = parted(counts) {
            report.print(case, &Count::of_shares(&shares)?, context)?;
        } else if let Some((report, shares)) = parted(sets) {
            let sets = PieceSet::of_shares(&case.puzzle, &shares, report.most())?;
            report.print(case, sets, &mut writer, context)?;
        } else if let Some((report, shares)) = parted(surveys) {
            report.print(case, &mut keeper, context, |listener| {
                packer.apart_of_shares(&report.sieve(), shares, listener)
            })?;
        }
    }
    Ok(Outcome::Done)
}

/// The first report, and all the shares.
fn parted<R, S>(findings: Vec<(R, S)>) -> Option<(R, Vec<S>)> {
    let (reports, shares): (Vec<R>, Vec<S>) = findings.into_iter().unzip();
    Some((reports.into_iter().next()?, shares))
}

/// For each puzzle, one line from each shard of one run. There is at least one puzzle.
fn gather(sources: &[Source]) -> Result<Vec<Vec<Line>>, Failure> {
    let mut lines: BTreeMap<[usize; 2], (Line, &Source)> = BTreeMap::new();
    for source in sources {
        for (line, brace) in
            Line::read_all(&source.text).map_err(|error| Failure::from(source.blame(error)))?
        {
            let refuse = |message: String| {
                Err(source.blame(FileError::at(&source.text, brace, message)).into())
            };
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
    let Some((first, _)) = lines.values().next() else {
        return Err(Failure::new("no shard is given"));
    };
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
    } else if line.run != known.run || discriminant(&line.finding) != discriminant(&known.finding) {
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
