//! Cutting a search into numbered tasks, which depend only on the problem.
//!
//! The tasks are all held in memory, so there are at most some thousands. Where that leaves them
//! long, each is cut again into subtasks, or *legs*, when its turn comes.
//! A leg is what a thread takes, what a
//! shard is dealt, and what a checkpoint counts as done.

use cubarium_job::{BadBookmark, Shard, Stopped, VectorPath};

use crate::digest::Digest;
use crate::estimate::ENDLESS;
use crate::walker::{Route, Walker};
use crate::{Cancelled, Engine, Estimate, Job, Search, Start, Stats};

/// The nodes to visit for the estimate that sizes the tasks.
const SIZING_EFFORT: u64 = 2000;
/// A search that can never finish gains nothing from more tasks than this.
const ENDLESS_TASKS: f64 = 16.0;
const MAX_TASKS: f64 = 16384.0;
const MAX_LEGS: f64 = 4096.0;
/// A task is cut into legs that are this many times as long as a task should be.
const LEG_LENGTH: f64 = 16.0;
/// With this many legs each, shards take about equally long.
const LEGS_PER_SHARD: f64 = 256.0;
/// No leg is made shorter than this share of what a task should be, to balance shards.
const SHORTEST_LEG: f64 = 0.02;
/// Several subtrees in a task even out their sizes.
const ROUTES_PER_TASK: usize = 4;
/// The nodes that each engine visits in a few milliseconds, which is what a task should take.
const BIT_SLICED_TASK_NODES: f64 = 200_000.0;
const SPARSE_TASK_NODES: f64 = 20_000.0;
const LOOK_AHEAD_TASK_NODES: f64 = 10_000.0;
/// The sparse engine replays each task's route, at a cost that grows with the number of items.
const MOST_REPLAYED_ITEMS: f64 = 1e6;
/// Keeps the sum of the estimates finite.
const LARGEST_SIZE: f64 = 1e100;
/// A saved split with more tasks or legs than this is damaged.
const MOST_SAVED_PIECES: u32 = 1 << 20;
/// The nodes that a cut may visit, for each piece and beside them.
const CUTTING_NODES_PER_PIECE: u64 = 64;
const CUTTING_NODES: u64 = 256;

/// All that estimates decide about the tasks. A checkpoint keeps it, so that a release with other
/// estimates still makes the same tasks.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "bookmarks", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Split {
    /// By start: its share of the work, and the tasks wanted of it.
    starts: Vec<(f64, u32)>,
    legs_per_task: u32,
    /// `None` if the search is too large to finish.
    pub(crate) estimated_nodes: Option<f64>,
}

impl Split {
    /// A split with enough legs for so many `shards`.
    pub(crate) fn new(search: &Search<'_>, estimate: &Estimate, shards: usize) -> Self {
        let (nodes_per_task, most) = match search.backtracker() {
            Engine::BitSliced => (BIT_SLICED_TASK_NODES, MAX_TASKS),
            Engine::LookAhead => (LOOK_AHEAD_TASK_NODES, MAX_TASKS),
            _ => (
                SPARSE_TASK_NODES,
                MAX_TASKS.min(MOST_REPLAYED_ITEMS / search.problem.item_count() as f64),
            ),
        };
        let sizes = estimate.nodes_by_start.iter().map(|nodes| nodes.clamp(1.0, LARGEST_SIZE));
        let total: f64 = sizes.clone().sum();
        let estimated_nodes = Some(total).filter(|_| estimate.nodes.mean.is_finite());
        let wanted =
            estimated_nodes.map_or(ENDLESS_TASKS, |nodes| (nodes / nodes_per_task).min(most));
        let starts: Vec<(f64, u32)> =
            sizes.map(|size| (size / total, ((wanted * (size / total)) as u32).max(1))).collect();

        let tasks = starts.iter().map(|&(_, tasks)| f64::from(tasks)).sum::<f64>().max(1.0);
        let length = estimated_nodes.unwrap_or(0.0) / tasks / nodes_per_task;
        let for_shards = (LEGS_PER_SHARD * (shards - 1) as f64 / tasks).min(length / SHORTEST_LEG);
        let legs = (length / LEG_LENGTH).max(for_shards.ceil()).min(most).clamp(1.0, MAX_LEGS);
        Self { starts, legs_per_task: legs as u32, estimated_nodes }
    }

    fn suits(&self, search: &Search<'_>) -> bool {
        self.starts.len() == search.starts.len()
            && self.starts.iter().all(|&(_, tasks)| (1..=MOST_SAVED_PIECES).contains(&tasks))
            && (1..=MOST_SAVED_PIECES).contains(&self.legs_per_task)
    }
}

/// Some subtrees below one start.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub(crate) start: usize,
    pub(crate) routes: Vec<Route>,
    /// Its estimated share of the whole search.
    pub(crate) share: f64,
    /// The nodes on the way to its routes that no other task or leg counts.
    pub(crate) nodes_above: u64,
}

#[derive(Debug)]
pub(crate) struct Tasks {
    pub(crate) split: Split,
    list: Vec<Task>,
    engine: Engine,
}

impl Search<'_> {
    /// The estimate that sizes the tasks.
    pub(crate) fn size_up(&self, job: &Job) -> Result<Estimate, Cancelled> {
        self.estimate_below(ENDLESS, SIZING_EFFORT, job)
    }
}

impl Tasks {
    /// The tasks whose order is that of the solutions.
    pub(crate) fn in_order(search: &Search<'_>, job: &Job) -> Result<Self, Cancelled> {
        Self::new(search, Split::new(search, &search.size_up(job)?, 1), job)
    }

    pub(crate) fn new(search: &Search<'_>, split: Split, job: &Job) -> Result<Self, Cancelled> {
        let mut list = Vec::new();
        let mut splitter = TaskSplitter::new(job.vector_path());
        for (start, &(share, pieces)) in split.starts.iter().enumerate() {
            let mut routes = vec![Route::new()];
            let pieces = pieces as usize;
            let go_on = || job.check().is_ok();
            let mut nodes_above =
                splitter.deepen(search, &search.starts[start], &mut routes, pieces, go_on);
            job.check()?;
            let mut chunks = routes.chunks(routes.len().div_ceil(pieces).max(1));
            // A start without routes still has nodes to count.
            for chunk in [chunks.next().unwrap_or_default()].into_iter().chain(chunks) {
                let share = share * chunk.len().max(1) as f64 / routes.len().max(1) as f64;
                let nodes_above = std::mem::take(&mut nodes_above);
                list.push(Task { start, routes: chunk.to_vec(), share, nodes_above });
            }
        }
        Ok(Self { split, list, engine: search.backtracker() })
    }

    /// The tasks of an earlier run, which must turn out to have the same `digest`. That run may have
    /// taken the bit-sliced engine where a new one would not.
    pub(crate) fn again(
        search: &Search<'_>,
        split: Split,
        digest: &Digest,
        job: &Job,
    ) -> Result<Self, Stopped> {
        if split.suits(search) {
            for engine in [search.backtracker(), Engine::BitSliced] {
                let tasks = Self::new(&search.clone().with_engine(engine), split.clone(), job)?;
                if tasks.digest(search) == *digest {
                    return Ok(tasks);
                }
            }
        }
        Err(BadBookmark.into())
    }

    /// The search on the engine that can read the tasks' routes.
    pub(crate) fn on_engine<'p>(&self, search: &Search<'p>) -> Search<'p> {
        search.clone().with_engine(self.engine)
    }

    /// Differs between any two ways of cutting any searches.
    pub(crate) fn digest(&self, search: &Search<'_>) -> Digest {
        let routes = self.list.iter().flat_map(|task| {
            let steps = task
                .routes
                .iter()
                .flat_map(|route| [route.len() as u32].into_iter().chain(route.iter().copied()));
            [task.start as u32, task.routes.len() as u32].into_iter().chain(steps)
        });
        search.digest([self.engine as u32, self.split.legs_per_task].into_iter().chain(routes))
    }

    fn legs_per_task(&self) -> u64 {
        self.split.legs_per_task.into()
    }

    pub(crate) fn leg_count(&self) -> u64 {
        self.list.len() as u64 * self.legs_per_task()
    }

    /// The legs' numbers in an order whose every beginning is a fair sample of them.
    pub(crate) fn scattered(&self) -> impl Iterator<Item = u64> + Send + use<> {
        let tasks = self.list.len() as u64;
        let legs = self.legs_per_task();
        let bits = tasks.next_power_of_two().ilog2();
        let reversed = move |index: u64| index.reverse_bits().checked_shr(64 - bits).unwrap_or(0);
        (0..legs << bits)
            .map(move |place| (reversed(place / legs), place % legs))
            .filter_map(move |(task, leg)| (task < tasks).then_some(task * legs + leg))
    }

    /// Whether a leg is this shard's. Neighbours are alike in size, so they go to different shards.
    pub(crate) fn is_dealt(&self, leg: u64, shard: Shard) -> bool {
        shard.takes(leg / self.legs_per_task() + leg % self.legs_per_task())
    }

    pub(crate) fn stats(&self, nodes: u64) -> Stats {
        Stats { engine: self.engine, nodes, tasks: self.list.len() }
    }
}

/// Makes legs, most cheaply in their order.
pub(crate) struct TaskSplitter<'p> {
    path: VectorPath,
    walker: Option<Box<dyn Walker + 'p>>,
    /// The number of the task that was cut last, and that task with deeper routes.
    latest: Option<(u64, Task)>,
}

impl<'p> TaskSplitter<'p> {
    pub(crate) fn new(path: VectorPath) -> Self {
        Self { path, walker: None, latest: None }
    }

    pub(crate) fn leg(&mut self, search: &Search<'p>, tasks: &Tasks, number: u64) -> Task {
        let legs = tasks.legs_per_task();
        let index = number / legs;
        let leg = number % legs;
        let task = match self.latest.take() {
            Some((latest, task)) if latest == index => task,
            _ => {
                let mut task = tasks.list[index as usize].clone();
                let start = &search.starts[task.start];
                task.nodes_above +=
                    self.deepen(search, start, &mut task.routes, legs as usize, || true);
                task
            }
        };
        let task = &self.latest.insert((index, task)).1;
        let edge = |leg: u64| (leg * task.routes.len() as u64 / legs) as usize;
        Task {
            start: task.start,
            routes: task.routes[edge(leg)..edge(leg + 1)].to_vec(),
            share: task.share / legs as f64,
            nodes_above: if leg == 0 { task.nodes_above } else { 0 },
        }
    }

    /// Lengthens routes until they are enough for so many `pieces`, and returns the nodes on the way.
    /// Checkpoints rely on this staying as it is.
    fn deepen(
        &mut self,
        search: &Search<'p>,
        start: &Start,
        routes: &mut Vec<Route>,
        pieces: usize,
        go_on: impl Fn() -> bool,
    ) -> u64 {
        let mut visited = 0;
        // The bound on nodes stops a long chain of forced choices.
        while pieces > 1
            && routes.len() < pieces * ROUTES_PER_TASK
            && visited < CUTTING_NODES_PER_PIECE * pieces as u64 + CUTTING_NODES
            && go_on()
        {
            let walker = self.walker.get_or_insert_with(|| search.walker(self.path));
            let (deeper, nodes) = walker.deepen(start, routes);
            *routes = deeper;
            visited += nodes;
            if nodes == 0 {
                break;
            }
        }
        visited
    }
}
