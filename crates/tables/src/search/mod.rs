//! Depth-first search to a given length, with pruning tables that grow with the work.

mod walk;

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use cubarium_job::{Job, Outlet, Progress};
use cubarium_state::{AutomatonState, MoveAutomaton, Position, Space};

use self::walk::{SearchContext, Walker};
use crate::TableError;
use crate::prune::{Plan, Planner};

/// Below this many nodes, a search is over before tables could be planned.
const UNGUIDED_NODES: f64 = 100_000.0;
/// The cost of the first tier of tables, in entries filled, and the factor from tier to tier.
const FIRST_TIER: f64 = (1 << 20) as f64;
const TIER_STEP: f64 = 16.0;
/// A node takes as long as filling this many entries.
const NODE_COST: f64 = 12.0;
/// Loading a table from the store is this many times quicker than building it.
const STORED_GAIN: f64 = 16.0;
/// A search of more nodes than this is cut into at least so many tasks.
const PARALLEL_NODES: f64 = 200_000.0;
const TASKS: usize = 200;
/// About this share of the first moves may follow a later move.
const PLAIN_SHARE: f64 = 0.75;
/// A table that fits the memory costs at most about this for each byte, so no later tier is
/// planned.
const MOST_COST_PER_BYTE: f64 = 4.0;
/// A tier is not worth building unless it prunes this many times better than the one before.
const LEAST_IMPROVEMENT: f64 = 1.5;

pub(crate) struct Searcher {
    context: SearchContext,
    walker: Walker,
    space: Space,
    planner: Option<Planner>,
    /// The plans of the tiers above the one in use, as far as they have been worked out.
    plans: Vec<Plan>,
    next_cost: f64,
    worth: f64,
    /// By length: the nodes of the latest search.
    latest: Vec<f64>,
    nodes: u64,
    nodes_at_last_tier: u64,
    is_exhausted: bool,
}

impl Searcher {
    pub(crate) fn new(space: &Space) -> Self {
        Self {
            context: SearchContext::new(space),
            walker: Walker::default(),
            space: space.clone(),
            planner: None,
            plans: Vec::new(),
            next_cost: FIRST_TIER,
            worth: 1.0,
            latest: Vec::new(),
            nodes: 0,
            nodes_at_last_tier: 0,
            is_exhausted: false,
        }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    /// Whether each piece of the position is where such a piece can come.
    pub(crate) fn knows(&self, position: &Position) -> bool {
        self.context.codec.codes(position).is_some()
    }

    /// Does as [`Solver::solutions`](crate::Solver::solutions).
    pub(crate) fn solutions(
        &mut self,
        position: &Position,
        length: usize,
        automaton: &MoveAutomaton,
        job: &Job,
        visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, TableError> {
        self.is_exhausted = false;
        let Some(start) = self.context.codec.codes(position) else {
            return Ok(ControlFlow::Continue(()));
        };
        if length == 0 {
            return Ok(if self.space.is_goal(position) {
                visit(&[])
            } else {
                ControlFlow::Continue(())
            });
        }
        self.latest.resize(self.latest.len().max(length + 1), 0.0);
        let growth = automaton.after(AutomatonState::default()).len() as f64 * PLAIN_SHARE;
        let forecast = self.upgrade(self.latest[length - 1] * growth, automaton, job)?;

        let context = &self.context;
        let mut flow = ControlFlow::Continue(());
        let mut pass_on = |solution: &[usize]| {
            flow = visit(solution);
            flow
        };
        let (nodes, is_cut) = if forecast < PARALLEL_NODES {
            let mut found = |solution: Option<&[usize]>| match solution {
                Some(solution) => pass_on(solution),
                None if job.check().is_ok() => ControlFlow::Continue(()),
                None => ControlFlow::Break(()),
            };
            self.walker.run(context, automaton, (&start, &[], length), &mut found)
        } else {
            let prefixes = prefixes(automaton, length);
            let nodes = AtomicU64::new(0);
            let is_cut = AtomicBool::new(false);
            let activity = format!("depth {} searched in full; trying {length}", length - 1);
            let search = |walker: &mut Walker, task: usize, outlet: &mut Outlet<'_, Vec<usize>>| {
                let progress =
                    Progress::new(&activity, Some(task as f64 / prefixes.len() as f64), 0);
                job.report(progress.with_work(nodes.load(Relaxed)))?;
                let mut found = |solution: Option<&[usize]>| {
                    solution.into_iter().for_each(|solution| outlet.send(solution.to_vec()));
                    let goes_on = outlet.is_open() && job.check().is_ok();
                    if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                };
                let own =
                    walker.run(context, automaton, (&start, &prefixes[task], length), &mut found);
                nodes.fetch_add(own.0, Relaxed);
                is_cut.fetch_or(own.1, Relaxed);
                job.check()
            };
            job.stream(0..prefixes.len(), Walker::default, search, |solution| pass_on(&solution))?;
            (nodes.into_inner(), is_cut.into_inner())
        };
        job.check()?;
        self.nodes += nodes;
        self.latest[length] = nodes as f64;
        self.is_exhausted = !is_cut && flow.is_continue();
        Ok(flow)
    }

    /// Moves to the highest tier that costs less than the searching that it would spare, counting
    /// what has been spent since the last move. Returns the forecast for the tables then in use.
    fn upgrade(
        &mut self,
        forecast: f64,
        automaton: &MoveAutomaton,
        job: &Job,
    ) -> Result<f64, TableError> {
        let spent = (self.nodes - self.nodes_at_last_tier) as f64;
        if self.planner.is_none() && spent + forecast < UNGUIDED_NODES {
            return Ok(forecast);
        }
        let planner = self.planner.get_or_insert_with(|| Planner::new(&self.space, automaton));
        let memory = job.memory().0 as f64;
        let within_sight = ((spent + forecast) * NODE_COST * STORED_GAIN * TIER_STEP)
            .min(MOST_COST_PER_BYTE * TIER_STEP * memory);
        while self.next_cost <= within_sight {
            let best = self.plans.last().map_or(self.worth, |plan| plan.worth);
            self.plans.extend(
                planner
                    .plan(self.next_cost, memory)
                    .filter(|plan| plan.worth > LEAST_IMPROVEMENT * best),
            );
            self.next_cost *= TIER_STEP;
        }
        let mut chosen = None;
        let mut gain = 1.0;
        for (index, plan) in self.plans.iter().enumerate() {
            let demand = (spent + forecast / gain) * NODE_COST;
            if demand > plan.cost || (demand * STORED_GAIN > plan.cost && plan.is_stored(job)) {
                chosen = Some(index);
                gain = plan.worth / self.worth;
            }
        }
        let Some(plan) = chosen.and_then(|index| self.plans.drain(..=index).next_back()) else {
            return Ok(forecast);
        };
        // The old tables go first, so that the new ones have all the memory.
        self.context.probes.clear();
        self.context.probes = planner.probes(&plan, &self.context.codec, job)?;
        self.worth = plan.worth;
        self.nodes_at_last_tier = self.nodes;
        self.latest.iter_mut().for_each(|nodes| *nodes /= gain);
        Ok(forecast / gain)
    }
}

/// The first few moves of all plain sequences, in order.
fn prefixes(automaton: &MoveAutomaton, length: usize) -> Vec<Vec<usize>> {
    let mut prefixes = Vec::new();
    for level in automaton.levels().take(length) {
        prefixes = level;
        if prefixes.len() >= TASKS {
            break;
        }
    }
    prefixes
}
