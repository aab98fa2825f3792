//! Exact-cover problems in the text of Knuth's DLX programs.

use cubarium_dlx::DlxFile;
use cubarium_job::{Bytes, Job};
use cubarium_search::{Search, Stats};
use serde::{Serialize, Serializer};

use crate::error::Error;
use crate::json::BigCount;
use crate::sink::{Limited, Sink};
use crate::source::Source;

/// A problem that has been read.
#[derive(Clone, Debug)]
pub struct Problem<'a> {
    file: DlxFile<'a>,
    /// What it takes as it stands.
    memory: Bytes,
}

/// The work that an exact-cover search did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Work {
    /// The engine's name.
    pub engine: String,
    /// The partial solutions that it looked at.
    pub nodes: u64,
    /// The parts that the search was cut into.
    pub tasks: u64,
}

impl From<Stats> for Work {
    fn from(stats: Stats) -> Self {
        Self { engine: stats.engine.to_string(), nodes: stats.nodes, tasks: stats.tasks as u64 }
    }
}

/// The result of [`count`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The number of solutions.
    pub solutions: BigCount,
    /// The work done, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Work>,
    /// The options that were left out for having no primary item, if any were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped_options: Option<usize>,
}

/// One result of [`solve`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solution<'a> {
    /// The lines of its options. Each is serialised as a list of its items.
    #[serde(serialize_with = "as_items")]
    pub options: Vec<&'a str>,
    /// As for a [`Count`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped_options: Option<usize>,
}

fn as_items<S: Serializer>(options: &[&str], serializer: S) -> Result<S::Ok, S::Error> {
    serializer
        .collect_seq(options.iter().map(|line| line.split_whitespace().collect::<Vec<&str>>()))
}

/// Reads a problem.
pub fn load<'a>(source: &'a Source, job: &Job) -> Result<Problem<'a>, Error> {
    let memory = DlxFile::memory_to_read(&source.text);
    job.afford(memory)?;
    Ok(Problem { file: DlxFile::read(&source.text).map_err(|error| source.blame(error))?, memory })
}

impl Problem<'_> {
    /// The options that are left out for having no primary item, if any are.
    pub fn dropped_options(&self) -> Option<usize> {
        Some(self.file.dropped).filter(|&dropped| dropped > 0)
    }

    /// Its search, and a job with the memory that is left for that.
    fn search(&self, job: &Job) -> Result<(Search<'_>, Job), Error> {
        let search = Search::new(self.file.cover.problem());
        job.afford(Bytes(self.memory.0 + search.least_memory().0))?;
        Ok((search, job.clone().with_memory(Bytes(job.memory().0 - self.memory.0))))
    }
}

/// Counts the solutions.
pub fn count(problem: &Problem<'_>, with_stats: bool, job: &Job) -> Result<Count, Error> {
    let (search, job) = problem.search(job)?;
    let count = search.count(&job)?;
    let stats = with_stats.then(|| count.stats.into());
    Ok(Count {
        solutions: count.solutions.into(),
        stats,
        dropped_options: problem.dropped_options(),
    })
}

/// Lists up to `limit` solutions, and gives the work done.
pub fn solve<'a>(
    problem: &Problem<'a>,
    limit: u64,
    job: &Job,
    sink: Sink<'_, Solution<'a>>,
) -> Result<Work, Error> {
    let (search, job) = problem.search(job)?;
    let mut sink = Limited::new(sink, limit);
    let dropped_options = problem.dropped_options();
    let stats = search.stream(
        &job,
        |solution| {
            Some(problem.file.cover.labels(&solution.options).into_iter().copied().collect())
        },
        |options| sink.add(&Solution { options, dropped_options }),
    )?;
    Ok(stats.into())
}
