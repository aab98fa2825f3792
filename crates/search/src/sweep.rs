//! Counting without visiting each solution.
//!
//! Always cover the first open anchor, and many partial solutions leave the very same node behind.
//! So each node is kept once, with the number of ways to reach it, in a bucket for its first open
//! anchor. The buckets are emptied in order. On a long thin region the number of nodes stays
//! bounded while the number of solutions grows exponentially.

use std::hash::BuildHasher;

use cubarium_job::{BadBookmark, Progress, Stopped};
use hashbrown::{DefaultHashBuilder, HashTable};
use num_bigint::BigUint;

use crate::digest::Digest;
use crate::incidence::Incidence;
use crate::keeping::Bookmark;
use crate::packed::{Field, NodeLayout};
use crate::{Cancelled, Count, Engine, Job, OptionId, Search, Start, Stats};

/// The nodes between two looks at the memory, the work ahead, the job and the bookmark.
const STRETCH: usize = 1024;
/// The nodes may take this share of the job's memory. The rest is for the problem and its caller.
const MEMORY_SHARE: f64 = 0.75;
/// What a waiting node takes beside its words and its count's digits.
const NODE_OVERHEAD_BYTES: u64 = 48;

/// Counts the solutions, or gives up if the problem cannot be packed, if that looks like taking
/// more than `steps`, or if memory runs out. Without `steps`, it only goes on from the bookmark.
pub(crate) fn count(
    search: &Search<'_>,
    steps: Option<f64>,
    bookmark: &Bookmark,
    job: &Job,
) -> Result<Option<Count>, Stopped> {
    let saved: Option<(Digest, State)> = bookmark.recall()?;
    let layout =
        (steps.is_some() || saved.is_some()).then(|| NodeLayout::new(&search.problem.incidence));
    let Some(layout) = layout.flatten() else { return Ok(None) };
    let bits = layout.fields.iter().map(|field| field.bit as u32);
    let digest = bookmark.is_kept().then(|| search.digest(bits));
    let mut sweep = Sweep::new(&search.problem.incidence, &layout, steps.unwrap_or(0.0), job);
    if let Some((own, state)) = saved {
        Some(state)
            .filter(|_| Some(own) == digest)
            .map_or(Err(BadBookmark), |it| sweep.restore(it))?;
    }
    let save = |state: &State| digest.iter().for_each(|digest| bookmark.save(&(digest, state)));
    for starts in search.starts.chunk_by(|a, b| a.banned == b.banned).skip(sweep.state.group) {
        let save_if_due = |state: &State, bytes: u64| {
            if bookmark.is_due(bytes) {
                save(state);
            }
        };
        if !sweep.run(starts, save_if_due).inspect_err(|_| save(&sweep.state))? {
            return Ok(None);
        }
    }
    let State { solutions, steps, .. } = sweep.state;
    Ok(Some(Count { solutions, stats: Stats { engine: Engine::Sweep, nodes: steps, tasks: 1 } }))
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
#[cfg_attr(feature = "bookmarks", derive(serde::Serialize, serde::Deserialize))]
struct Bucket {
    nodes: Vec<u64>,
    ways: Vec<BigUint>,
    #[cfg_attr(feature = "bookmarks", serde(skip))]
    index: HashTable<u32>,
}

/// How far a sweep has come.
#[derive(Default)]
#[cfg_attr(feature = "bookmarks", derive(serde::Serialize, serde::Deserialize))]
struct State {
    allowed_steps: f64,
    /// The starts that ban the same options are swept together: the number of such groups that are
    /// done, and their solutions.
    group: usize,
    solutions: BigUint,
    /// Within a group: the anchor and the place in its bucket of the next node.
    next: Option<(usize, usize)>,
    /// By anchor, and then one for nodes without an open anchor.
    buckets: Vec<Bucket>,
    /// All steps, and those before the bucket that is being emptied.
    steps: u64,
    steps_before: u64,
}

struct Sweep<'a> {
    problem: &'a Incidence,
    layout: &'a NodeLayout,
    job: &'a Job,
    /// By anchor: the options whose first anchor it is.
    steps_at: Vec<Vec<Step>>,
    hasher: DefaultHashBuilder,
    /// The nodes in all buckets.
    waiting: u64,
    state: State,
}

impl<'a> Sweep<'a> {
    fn new(
        problem: &'a Incidence,
        layout: &'a NodeLayout,
        allowed_steps: f64,
        job: &'a Job,
    ) -> Self {
        let mut steps_at: Vec<Vec<Step>> = (0..layout.anchors).map(|_| Vec::new()).collect();
        for option in problem.options() {
            let mut step = Step { option, flags: Vec::new(), counters: Vec::new() };
            let mut first = usize::MAX;
            for used in problem.uses(option) {
                let field = layout.fields[used.item.index()];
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
        let buckets = (0..=layout.anchors).map(|_| Bucket::default()).collect();
        let state = State { allowed_steps, buckets, ..State::default() };
        let hasher = DefaultHashBuilder::default();
        Self { problem, layout, job, steps_at, hasher, waiting: 0, state }
    }

    fn restore(&mut self, mut state: State) -> Result<(), BadBookmark> {
        let words = self.layout.words();
        // Each node waits at its first open anchor, and none at an anchor that is done.
        let first_open = state.next.map_or(usize::MAX, |(anchor, _)| anchor);
        let is_in_order = |(anchor, bucket): (usize, &Bucket)| {
            bucket.nodes.len() == bucket.ways.len() * words
                && bucket
                    .nodes
                    .chunks(words)
                    .all(|node| anchor >= first_open && self.bucket_of(node) == anchor)
        };
        if state.buckets.len() != self.state.buckets.len()
            || !state.buckets.iter().enumerate().all(is_in_order)
            || state.steps > u64::MAX / 2
            || state.steps_before > state.steps
        {
            return Err(BadBookmark);
        }
        for Bucket { nodes, ways, index } in &mut state.buckets {
            let hash =
                |place: &u32| self.hasher.hash_one(&nodes[*place as usize * words..][..words]);
            *index = HashTable::with_capacity(ways.len());
            for place in 0..ways.len() as u32 {
                index.insert_unique(hash(&place), place, hash);
            }
            self.waiting += ways.len() as u64;
        }
        self.state = state;
        Ok(())
    }

    /// Counts below starts that all ban the same options, and says whether it came to the end.
    /// `offer` is shown the state, and roughly its size, whenever it could be saved.
    fn run(&mut self, starts: &[Start], offer: impl Fn(&State, u64)) -> Result<bool, Cancelled> {
        let anchors = self.layout.anchors;
        let words = self.layout.words();
        for start in if self.state.next.is_none() { starts } else { &[] } {
            if let Some(node) = self.layout.node_after(self.problem, &start.chosen) {
                self.add(&node, &BigUint::from(start.weight));
            }
        }
        let (first_anchor, mut place) = self.state.next.unwrap_or_default();
        let room = self.job.memory().0 as f64 * MEMORY_SHARE;
        let mut previous_work = 0;
        let mut most_waiting = 0;
        let mut has_levelled = false;
        for anchor in first_anchor..anchors {
            let usable = partition(&mut self.steps_at[anchor], |step| !starts[0].bans(step.option));
            while let Some(ways) = self.state.buckets[anchor].ways.get(place) {
                let node_bytes = 8 * words as u64 + ways.bits() / 8;
                place = self.expand(anchor, usable, place);
                self.state.next = Some((anchor, place));

                let steps = self.state.steps as f64;
                let left = (anchors - anchor) as f64;
                let projected = steps + (self.state.steps - self.state.steps_before) as f64 * left;
                // Vectors and tables that double as they grow take up to twice their contents.
                let bytes = self.waiting * 2 * (node_bytes + NODE_OVERHEAD_BYTES);
                if projected > self.state.allowed_steps || bytes as f64 > room {
                    return Ok(false);
                }
                // The work of a whole bucket is known only once it has stopped growing.
                let ahead = previous_work as f64 * left;
                let fraction = has_levelled.then(|| steps / (steps + ahead + 1.0));
                self.job.report(Progress::new("merging equal regions", fraction, 0))?;
                offer(&self.state, self.waiting * (node_bytes + 4));
            }
            self.waiting -= std::mem::take(&mut self.state.buckets[anchor]).ways.len() as u64;
            previous_work = self.state.steps - self.state.steps_before;
            has_levelled = self.waiting <= most_waiting;
            most_waiting = most_waiting.max(self.waiting);
            self.state.steps_before = self.state.steps;
            place = 0;
        }
        let ends = std::mem::take(&mut self.state.buckets[anchors]);
        let is_settled =
            |node: &[u64]| self.layout.fields.iter().all(|field| field.read(node) <= field.slack);
        let settled = ends.nodes.chunks(words).zip(ends.ways).filter(|(node, _)| is_settled(node));
        self.state.solutions += settled.map(|(_, ways)| ways).sum::<BigUint>();
        self.state.group += 1;
        self.state.next = None;
        self.waiting = 0;
        Ok(true)
    }

    /// Takes an anchor's first `usable` steps from a stretch of its nodes, and returns where that ends.
    fn expand(&mut self, anchor: usize, usable: usize, first: usize) -> usize {
        let bucket = std::mem::take(&mut self.state.buckets[anchor]);
        let steps = std::mem::take(&mut self.steps_at[anchor]);
        let mut child = vec![0; self.layout.words()];
        let end = bucket.ways.len().min(first + STRETCH);
        let nodes = bucket.nodes[first * child.len()..].chunks(child.len());
        for (node, ways) in nodes.zip(&bucket.ways[first..end]) {
            for step in steps[..usable].iter().filter(|step| step.fits(node)) {
                child.copy_from_slice(node);
                self.layout.choose(self.problem, &mut child, step.option);
                self.add(&child, ways);
                self.state.steps += 1;
            }
        }
        self.state.buckets[anchor] = bucket;
        self.steps_at[anchor] = steps;
        end
    }

    fn bucket_of(&self, node: &[u64]) -> usize {
        let first_open = node
            .iter()
            .position(|&word| word != 0)
            .map(|word| 64 * word + node[word].trailing_zeros() as usize);
        first_open.unwrap_or(usize::MAX).min(self.layout.anchors)
    }

    fn add(&mut self, node: &[u64], ways: &BigUint) {
        let bucket = self.bucket_of(node);
        let Bucket { nodes, ways: all_ways, index } = &mut self.state.buckets[bucket];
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Problem;

    #[test]
    fn a_state_with_a_node_out_of_its_bucket_is_refused() {
        let mut problem = Problem::new();
        let items = [(); 2].map(|()| problem.add_item(1..=1).unwrap());
        problem.add_option(items).unwrap();
        let layout = NodeLayout::new(&problem.incidence).unwrap();
        let job = Job::new();
        let restores = |node: u64, next: usize| {
            let mut buckets: Vec<Bucket> = (0..3).map(|_| Bucket::default()).collect();
            buckets[0].nodes = vec![node];
            buckets[0].ways = vec![1u32.into()];
            let state = State { buckets, next: Some((next, 0)), ..State::default() };
            Sweep::new(&problem.incidence, &layout, 0.0, &job).restore(state).is_ok()
        };
        assert_eq!([restores(0b11, 0), restores(0b10, 0), restores(0b11, 1)], [true, false, false]);
    }
}
