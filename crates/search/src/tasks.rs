//! Cutting a search into numbered tasks, which depend only on the problem.

use crate::estimate::ENDLESS;
use crate::walker::Route;
use crate::{Cancelled, Engine, Estimate, Job, Search, Stats};

/// The nodes to visit for the estimate that sizes the tasks.
const SIZING_EFFORT: u64 = 2000;
/// A search that can never finish gains nothing from more tasks than this.
const ENDLESS_TASKS: f64 = 16.0;
const MAX_TASKS: f64 = 16384.0;
/// Several subtrees in a task even out their sizes.
const ROUTES_PER_TASK: usize = 4;

/// Some subtrees below one start.
#[derive(Debug)]
pub(crate) struct Task {
    pub(crate) start: usize,
    pub(crate) routes: Vec<Route>,
    /// Its estimated share of the whole search.
    pub(crate) share: f64,
}

#[derive(Debug)]
pub(crate) struct Tasks {
    pub(crate) list: Vec<Task>,
    /// `None` if the search is too large to finish.
    pub(crate) estimated_nodes: Option<f64>,
    engine: Engine,
    /// The nodes on the way to the tasks.
    nodes_above: u64,
}

impl Search<'_> {
    /// The estimate that sizes the tasks.
    pub(crate) fn size_up(&self, job: &Job) -> Result<Estimate, Cancelled> {
        self.estimate_below(ENDLESS, SIZING_EFFORT, job)
    }
}

impl Tasks {
    pub(crate) fn new(
        search: &Search<'_>,
        estimate: &Estimate,
        job: &Job,
    ) -> Result<Self, Cancelled> {
        let engine = search.backtracker();
        // A task should take a few milliseconds. The sparse engine replays each route, at a cost
        // that grows with the number of items.
        let (nodes_per_task, most) = match engine {
            Engine::BitSliced => (200_000.0, MAX_TASKS),
            _ => (20_000.0, MAX_TASKS.min(1e6 / search.problem.item_count() as f64)),
        };
        let sizes: Vec<f64> =
            estimate.nodes_by_start.iter().map(|nodes| nodes.clamp(1.0, 1e100)).collect();
        let total: f64 = sizes.iter().sum();
        let estimated_nodes = Some(total).filter(|_| estimate.nodes.mean.is_finite());
        let wanted =
            estimated_nodes.map_or(ENDLESS_TASKS, |nodes| (nodes / nodes_per_task).min(most));

        let mut tasks = Self { list: Vec::new(), estimated_nodes, engine, nodes_above: 0 };
        let mut walker = None;
        for (start, size) in sizes.into_iter().enumerate() {
            let share = size / total;
            let pieces = ((wanted * share) as usize).max(1);
            let mut routes = vec![Route::new()];
            let mut visited = 0;
            // The bound on nodes stops a long chain of forced choices.
            while pieces > 1
                && routes.len() < pieces * ROUTES_PER_TASK
                && visited < 64 * pieces as u64 + 256
            {
                job.check()?;
                let walker = walker.get_or_insert_with(|| search.walker(job.path()));
                let (deeper, nodes) = walker.deepen(&search.starts[start], &routes);
                routes = deeper;
                visited += nodes;
                if nodes == 0 {
                    break;
                }
            }
            tasks.nodes_above += visited;
            for chunk in routes.chunks(routes.len().div_ceil(pieces).max(1)) {
                let share = share * chunk.len() as f64 / routes.len() as f64;
                tasks.list.push(Task { start, routes: chunk.to_vec(), share });
            }
        }
        Ok(tasks)
    }

    /// The tasks in an order whose every beginning is a fair sample of them.
    pub(crate) fn scattered(&self) -> impl Iterator<Item = &Task> + Send {
        let bits = self.list.len().next_power_of_two().ilog2();
        let reversed =
            move |index: usize| index.reverse_bits().checked_shr(usize::BITS - bits).unwrap_or(0);
        (0..1 << bits).filter_map(move |index| self.list.get(reversed(index)))
    }

    pub(crate) fn stats(&self, nodes_in_tasks: u64) -> Stats {
        Stats {
            engine: self.engine,
            nodes: self.nodes_above + nodes_in_tasks,
            tasks: self.list.len(),
        }
    }
}
