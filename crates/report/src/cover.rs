//! Exact covers.

use cubarium_api::Job;
use cubarium_api::cover::{Solution, Work};
use cubarium_render::{counted, printable};

/// The work that a job did.
pub fn work(work: &Work, job: &Job) -> String {
    let nodes = counted(work.nodes, "node");
    let tasks = counted(work.tasks, "task");
    format!("{nodes} in {tasks}, on the {} engine ({})", work.engine, job.vector_path())
}

/// A solution's options, under its number.
pub fn solution(solution: &Solution<'_>, number: u64) -> String {
    let line = |option: &&str| format!("  {}\n", printable(&option.replace('\t', " ")));
    format!("Solution {number}\n{}", solution.options.iter().map(line).collect::<String>())
}
