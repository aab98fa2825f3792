//! Depth-first search to a given length, with pruning tables that grow with the work.

mod context;
mod sieve;
mod tasks;
mod tiers;
mod walk;

use std::ops::{ControlFlow, RangeInclusive};

use cubarium_job::{Bytes, Job};
use cubarium_state::{AutomatonState, MoveAutomaton, Position, Space, Symmetry};
use hashbrown::HashMap;

use self::context::SearchContext;
use self::sieve::Question;
use self::tasks::Tasks;
use self::tiers::Tiers;
use self::walk::{Branch, Walker};
use crate::TableError;
use crate::prune::{Planner, Probes, Tier};

/// Below this many nodes, a search is over before tables could be planned.
const UNGUIDED_NODES: f64 = 100_000.0;
/// A search of more nodes than this is cut into tasks.
const PARALLEL_NODES: f64 = 50_000.0;
/// Large batches read a probe's small tables while those are still in the cache, and small ones come
/// sooner to a first solution. A batch has a child for so many nodes of the search, and at most
/// about so many codes.
const BATCH: RangeInclusive<usize> = 512..=4096;
const NODES_PER_CHILD: f64 = 500.0;
const BATCH_CODES: usize = 1 << 18;
/// About this share of the first moves may follow a later move.
const PLAIN_SHARE: f64 = 0.75;
/// A batch has fewer children than twice this, so that their numbers fit a question.
const MOST_MOVES: usize = 1 << (Question::BITS - 1);
/// The unsolved positions that are remembered.
const MOST_UNSOLVED: usize = 1 << 12;

pub(crate) struct Searcher {
    context: SearchContext,
    walker: Walker,
    tiers: Option<Tiers>,
    /// By length: the nodes of the latest search.
    latest: Vec<f64>,
    nodes: u64,
    nodes_at_last_tier: u64,
    /// For some positions, a length below which they are known to have no solution.
    unsolved: HashMap<Vec<u32>, usize>,
    is_exhausted: bool,
}

impl Searcher {
    pub(crate) fn new(space: &Space) -> Self {
        Self {
            context: SearchContext::new(space),
            walker: Walker::default(),
            tiers: None,
            latest: Vec::new(),
            nodes: 0,
            nodes_at_last_tier: 0,
            unsolved: HashMap::new(),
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

    /// Does as [`Solver::prepare`](crate::Solver::prepare).
    pub(crate) fn prepare(
        &mut self,
        automaton: &MoveAutomaton,
        job: &Job,
    ) -> Result<Bytes, TableError> {
        if let Some(tier) = self.tiers(automaton).last(job) {
            self.move_to(&tier, job)?;
        }
        Ok(Bytes(self.context.probes.bytes))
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
        if self.context.turns.len() > MOST_MOVES {
            return Err(TableError::TooManyMoves(MOST_MOVES));
        }
        let Some(start) = self.context.codec.codes(position) else {
            return Ok(ControlFlow::Continue(()));
        };
        let is_goal = self.context.goals.contains(&start);
        if length == 0 {
            return Ok(if is_goal { visit(&[]) } else { ControlFlow::Continue(()) });
        }
        let is_shortest =
            if length == 1 { !is_goal } else { self.unsolved.remove(&start) == Some(length) };
        self.latest.resize(self.latest.len().max(length + 1), 0.0);
        let growth = automaton.after(AutomatonState::default()).len() as f64 * PLAIN_SHARE;
        let forecast = self.upgrade(self.latest[length - 1] * growth, automaton, job)?;

        let mut flow = None;
        let mut pass_on = |solution: &[usize]| *flow.insert(visit(solution));
        let most = (BATCH_CODES / start.len()).clamp(*BATCH.start(), *BATCH.end());
        let batch = ((forecast / NODES_PER_CHILD) as usize).clamp(*BATCH.start(), most);
        let branch = Branch { start: &start, prefix: &[], length, batch, path: job.vector_path() };
        let effort = if forecast < PARALLEL_NODES {
            let mut found = |solution: Option<&[usize]>| match solution {
                Some(solution) => pass_on(solution),
                None if job.check().is_ok() => ControlFlow::Continue(()),
                None => ControlFlow::Break(()),
            };
            self.walker.run(&self.context, automaton, branch, &mut found)
        } else {
            let symmetries = if is_shortest { self.symmetries_of(position) } else { Vec::new() };
            Tasks::new(&self.context, automaton, branch, forecast).run(
                &symmetries,
                job,
                &mut pass_on,
            )?
        };
        job.check()?;
        self.nodes += effort.nodes;
        self.latest[length] = effort.nodes as f64;
        if is_shortest && flow.is_none() {
            if self.unsolved.len() >= MOST_UNSOLVED {
                self.unsolved.clear();
            }
            self.unsolved.insert(start, length + 1);
        }
        let flow = flow.unwrap_or(ControlFlow::Continue(()));
        self.is_exhausted = !effort.is_cut && flow.is_continue();
        Ok(flow)
    }

    /// The known symmetries, other than the identity, that leave a position as it is.
    fn symmetries_of(&self, position: &Position) -> Vec<&Symmetry> {
        let tiers = self.tiers.iter().filter(|_| self.context.move_filter.is_none());
        let all = tiers.flat_map(|tiers| tiers.planner.symmetries().iter().skip(1));
        all.filter(|symmetry| symmetry.apply(position).as_ref() == Some(position)).collect()
    }

    fn tiers(&mut self, automaton: &MoveAutomaton) -> &mut Tiers {
        self.tiers.get_or_insert_with(|| {
            self.context.prepare_for_tables(automaton);
            Tiers::new(Planner::new(
                &self.context.space,
                automaton,
                self.context.inverter.is_some(),
            ))
        })
    }

    /// Moves to the tier that the search has earned, and returns the forecast for the tables then in use.
    fn upgrade(
        &mut self,
        forecast: f64,
        automaton: &MoveAutomaton,
        job: &Job,
    ) -> Result<f64, TableError> {
        let spent = (self.nodes - self.nodes_at_last_tier) as f64;
        if self.tiers.is_none() && spent + forecast < UNGUIDED_NODES {
            return Ok(forecast);
        }
        match self.tiers(automaton).earned(spent, forecast, job) {
            Some(tier) => Ok(forecast / self.move_to(&tier, job)?),
            None => Ok(forecast),
        }
    }

    /// Returns how many times better the tier is than the one before.
    fn move_to(&mut self, tier: &Tier, job: &Job) -> Result<f64, TableError> {
        // If this fails there are no tables, and every tier is open again.
        let Some(mut tiers) = self.tiers.take() else { return Ok(1.0) };
        // The old tables go first, so that the new ones have all the memory.
        self.context.probes = Probes::default();
        let SearchContext { codec, inverter, .. } = &self.context;
        self.context.probes = tiers.planner.probes(tier, (codec, inverter.as_ref()), job)?;
        let gain = self.tiers.insert(tiers).move_to(tier);
        self.nodes_at_last_tier = self.nodes;
        self.latest.iter_mut().for_each(|nodes| *nodes /= gain);
        Ok(gain)
    }
}
