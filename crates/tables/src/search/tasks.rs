//! A long search as tasks, one for each way to begin, whose solutions come in order.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use cubarium_job::{Cancelled, Job, Outlet, Progress};
use cubarium_state::{AutomatonState, MoveAutomaton, Symmetry};

use super::context::SearchContext;
use super::walk::{Branch, Effort, Walker};

/// There is a task for about so many nodes, within these numbers of tasks.
const TASK_NODES: f64 = 500_000.0;
const FEWEST_TASKS: f64 = 100.0;
const ENOUGH_TASKS: f64 = 20_000.0;
const MOST_TASKS: usize = 1 << 17;

pub(super) struct Tasks<'a> {
    context: &'a SearchContext,
    automaton: &'a MoveAutomaton,
    branch: Branch<'a>,
    /// The first few moves of all plain sequences, in order.
    prefixes: Vec<Vec<usize>>,
    nodes: AtomicU64,
    is_cut: AtomicBool,
}

impl<'a> Tasks<'a> {
    pub(super) fn new(
        context: &'a SearchContext,
        automaton: &'a MoveAutomaton,
        branch: Branch<'a>,
        forecast: f64,
    ) -> Self {
        let wanted = (forecast / TASK_NODES).clamp(FEWEST_TASKS, ENOUGH_TASKS) as usize;
        let growth = automaton.after(AutomatonState::default()).len();
        let mut prefixes = Vec::new();
        for level in automaton.levels().take(branch.length) {
            prefixes = level;
            if prefixes.len() >= wanted || prefixes.len() * growth > MOST_TASKS {
                break;
            }
        }
        Self { context, automaton, branch, prefixes, nodes: 0.into(), is_cut: false.into() }
    }

    /// Visits the solutions in order. `symmetries` leave the start as it is, and it has no shorter
    /// solution unless there are none.
    ///
    /// A symmetry takes a shortest solution to another. So until one is found, a task can have none
    /// if a symmetry takes it to an earlier task.
    pub(super) fn run(
        self,
        symmetries: &[&Symmetry],
        job: &Job,
        visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<Effort, Cancelled> {
        let is_first = |&task: &usize| {
            let prefix = &self.prefixes[task];
            let image = |symmetry: &&Symmetry| {
                prefix.iter().map(|&index| &symmetry.moves()[index]).lt(prefix)
            };
            !symmetries.iter().any(image)
        };
        let mut rest = 0..self.prefixes.len();
        if !symmetries.is_empty() {
            let firsts: Vec<usize> = rest.clone().filter(is_first).collect();
            let mut has_solution = false;
            rest.start = rest.end;
            self.stream(&firsts, job, |message| match message {
                Message::Solution(solution) => {
                    has_solution = true;
                    visit(&solution)
                }
                Message::Done(task) if has_solution => {
                    rest.start = task + 1;
                    ControlFlow::Break(())
                }
                Message::Done(_) => ControlFlow::Continue(()),
            })?;
        }
        self.stream(&Vec::from_iter(rest), job, |message| match message {
            Message::Solution(solution) => visit(&solution),
            Message::Done(_) => ControlFlow::Continue(()),
        })?;
        Ok(Effort { nodes: self.nodes.into_inner(), is_cut: self.is_cut.into_inner() })
    }

    fn stream(
        &self,
        tasks: &[usize],
        job: &Job,
        consume: impl FnMut(Message) -> ControlFlow<()>,
    ) -> Result<(), Cancelled> {
        let length = self.branch.length;
        let activity = format!("depth {} searched in full; trying {length}", length - 1);
        let search = |walker: &mut Walker, at: usize, outlet: &mut Outlet<'_, Message>| {
            let progress = Progress::new(&activity, Some(at as f64 / tasks.len() as f64), 0);
            job.report(progress.with_work(self.nodes.load(Relaxed)))?;
            let mut found = |solution: Option<&[usize]>| {
                solution.into_iter().for_each(|own| outlet.send(Message::Solution(own.to_vec())));
                let goes_on = outlet.is_open() && job.check().is_ok();
                if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let branch = Branch { prefix: &self.prefixes[tasks[at]], ..self.branch };
            let effort = walker.run(self.context, self.automaton, branch, &mut found);
            self.nodes.fetch_add(effort.nodes, Relaxed);
            self.is_cut.fetch_or(effort.is_cut, Relaxed);
            job.check().map(|()| outlet.send(Message::Done(tasks[at])))
        };
        job.stream(0..tasks.len(), Walker::default, search, consume)
    }
}

enum Message {
    Solution(Vec<usize>),
    /// The task with this number has no more.
    Done(usize),
}
