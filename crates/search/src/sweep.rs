//! Counting without visiting each solution.
//!
//! Always cover the first open anchor, and many partial solutions leave the very same node behind.
//! So each node is kept once, with the number of ways to reach it, in a bucket for its first open
//! anchor. The buckets are emptied in order. On a long thin region the number of nodes stays
//! bounded while the number of solutions grows exponentially.

use std::hash::BuildHasher;

use cubarium_job::Progress;
use hashbrown::{DefaultHashBuilder, HashTable};
use num_bigint::BigUint;

use crate::packed::{Field, Packing};
use crate::{Cancelled, Count, Engine, Job, OptionId, Problem, Start, Stats};

/// Counts the solutions, or gives up if the problem cannot be packed, if that looks like taking
/// more than `steps`, or if memory runs out.
pub(crate) fn count(
    problem: &Problem,
    starts: &[Start],
    steps: f64,
    job: &Job,
) -> Result<Option<Count>, Cancelled> {
    let Some(packing) = Packing::new(problem) else { return Ok(None) };
    let mut sweep = Sweep::new(problem, &packing, job);
    let mut solutions = BigUint::ZERO;
    for group in starts.chunk_by(|a, b| a.banned == b.banned) {
        let Some(found) = sweep.run(group, steps)? else { return Ok(None) };
        solutions += found;
    }
    Ok(Some(Count {
        solutions,
        stats: Stats { engine: Engine::Sweep, nodes: sweep.steps, tasks: 1 },
    }))
}

/// An option, ready to be tested against a node.
struct Step {
    option: OptionId,
    /// The one-bit fields that it takes, by word.
    flags: Vec<(usize, u64)>,
    /// The other fields, and how much it takes from each.
    counters: Vec<(Field, u32)>,
}

impl Step {
    fn fits(&self, node: &[u64]) -> bool {
        self.flags.iter().all(|&(word, flags)| node[word] & flags == flags)
            && self.counters.iter().all(|&(field, times)| field.read(node) >= times)
    }
}

#[derive(Default)]
struct Bucket {
    nodes: Vec<u64>,
    ways: Vec<BigUint>,
    index: HashTable<u32>,
}

struct Sweep<'a> {
    problem: &'a Problem,
    packing: &'a Packing,
    job: &'a Job,
    /// By anchor: the options whose first anchor it is.
    steps_at: Vec<Vec<Step>>,
    /// By anchor, and then one for nodes without an open anchor.
    buckets: Vec<Bucket>,
    hasher: DefaultHashBuilder,
    waiting: u64,
    steps: u64,
}

impl<'a> Sweep<'a> {
    fn new(problem: &'a Problem, packing: &'a Packing, job: &'a Job) -> Self {
        let mut steps_at: Vec<Vec<Step>> = (0..packing.anchors).map(|_| Vec::new()).collect();
        for option in problem.options() {
            let mut step = Step { option, flags: Vec::new(), counters: Vec::new() };
            let mut first = usize::MAX;
            for used in problem.uses(option) {
                let field = packing.fields[used.item.index()];
                first = first.min(field.bit);
                match step.flags.last_mut() {
                    _ if field.width > 1 || used.times > 1 => {
                        step.counters.push((field, used.times))
                    }
                    Some((word, flags)) if *word == field.bit / 64 => {
                        *flags |= 1 << (field.bit % 64)
                    }
                    _ => step.flags.push((field.bit / 64, 1 << (field.bit % 64))),
                }
            }
            steps_at[first].push(step);
        }
        let buckets = (0..=packing.anchors).map(|_| Bucket::default()).collect();
        Self {
            problem,
            packing,
            job,
            steps_at,
            buckets,
            hasher: DefaultHashBuilder::default(),
            waiting: 0,
            steps: 0,
        }
    }

    /// Counts below starts that all ban the same options.
    fn run(&mut self, starts: &[Start], allowed_steps: f64) -> Result<Option<BigUint>, Cancelled> {
        let (anchors, words) = (self.packing.anchors, self.packing.words());
        for start in starts {
            if let Some(node) = self.packing.node_after(self.problem, &start.chosen) {
                self.add(&node, &BigUint::from(start.weight));
            }
        }
        let mut child = vec![0; words];
        let (mut previous_work, mut most_waiting, mut has_levelled) = (0, 0, false);
        for anchor in 0..anchors {
            let bucket = std::mem::take(&mut self.buckets[anchor]);
            let mut steps = std::mem::take(&mut self.steps_at[anchor]);
            let usable = partition(&mut steps, |step| !starts[0].bans(step.option));
            let before = self.steps;
            for (index, (node, ways)) in bucket.nodes.chunks(words).zip(&bucket.ways).enumerate() {
                for step in steps[..usable].iter().filter(|step| step.fits(node)) {
                    child.copy_from_slice(node);
                    self.packing.choose(self.problem, &mut child, step.option);
                    self.add(&child, ways);
                    self.steps += 1;
                }
                if index % 1024 == 0 {
                    // The work of a whole bucket is known only once it has stopped growing.
                    let ahead = previous_work as f64 * (anchors - anchor) as f64;
                    let fraction =
                        has_levelled.then(|| self.steps as f64 / (self.steps as f64 + ahead + 1.0));
                    self.job.report(Progress::new("merging equal regions", fraction, 0))?;
                    let projected = self.steps as f64
                        + (self.steps - before) as f64 * (anchors - anchor) as f64;
                    // Vectors and tables that double as they grow take up to twice their contents.
                    let bytes = self.waiting * 2 * (8 * words as u64 + 48 + ways.bits() / 8);
                    if projected > allowed_steps || bytes > self.job.memory().0 {
                        return Ok(None);
                    }
                }
            }
            self.waiting -= bucket.ways.len() as u64;
            (previous_work, has_levelled) = (self.steps - before, self.waiting <= most_waiting);
            most_waiting = most_waiting.max(self.waiting);
            self.steps_at[anchor] = steps;
        }
        let ends = std::mem::take(&mut self.buckets[anchors]);
        self.waiting = 0;
        let is_settled =
            |node: &[u64]| self.packing.fields.iter().all(|field| field.read(node) <= field.slack);
        Ok(Some(
            ends.nodes
                .chunks(words)
                .zip(ends.ways)
                .filter(|(node, _)| is_settled(node))
                .map(|(_, ways)| ways)
                .sum(),
        ))
    }

    fn add(&mut self, node: &[u64], ways: &BigUint) {
        let first_open = node
            .iter()
            .position(|&word| word != 0)
            .map(|word| 64 * word + node[word].trailing_zeros() as usize);
        let Bucket { nodes, ways: all_ways, index } =
            &mut self.buckets[first_open.unwrap_or(usize::MAX).min(self.packing.anchors)];
        let stored = |place: &u32| &nodes[*place as usize * node.len()..][..node.len()];
        let hash = self.hasher.hash_one(node);
        if let Some(&place) = index.find(hash, |place| stored(place) == node) {
            all_ways[place as usize] += ways;
        } else {
            index.insert_unique(hash, all_ways.len() as u32, |place| {
                self.hasher.hash_one(stored(place))
            });
            nodes.extend_from_slice(node);
            all_ways.push(ways.clone());
            self.waiting += 1;
        }
    }
}

/// Moves the steps that pass to the front, and returns their number.
fn partition(steps: &mut [Step], passes: impl Fn(&Step) -> bool) -> usize {
    steps.sort_by_key(|step| !passes(step));
    steps.partition_point(passes)
}
