//! A step of a puzzle whose moves can be blocked, such as bringing a Square-1 back to a cube.
//!
//! The puzzle may be far too large to list. But what moves are allowed depends only on the shape, so
//! two positions are one *case* if they have one shape and look alike to the step. The cases that the
//! start leads to are found level by level, as far as the solutions reach.

use std::ops::ControlFlow;
use std::sync::Arc;

use cubarium_job::{Bytes, Progress};
use cubarium_state::{AutomatonState, MoveAutomaton};
use cubarium_twist::{
    Bounds, Job, Mask, Options, Position, Puzzle, Shapes, Skeleton, Solution, Space, Study,
    StudyError, TableError, Transformation,
};
use hashbrown::HashMap;

use super::MethodFile;
use super::rotations::free_rotations;
use super::step_terms::{StepOptions, StepSolution};
use crate::MethodError;

/// What a case takes beside its links, for each slot and beside them.
const BYTES_PER_SLOT: usize = 10;
const BYTES_PER_CASE: usize = 200;

type Case = (Option<String>, Option<Position>);

/// What some stages ask for together.
#[derive(Debug)]
struct Goal {
    mask: Mask,
    solved: Option<Position>,
    shape: Option<String>,
}

#[derive(Debug)]
pub(super) struct BlockedStep {
    pub(super) whole: Arc<Study>,
    /// With the moves to use where the stages before are done, and where they are not.
    studies: [Study; 2],
    before: Option<Goal>,
    goal: Goal,
    shapes: Option<Shapes>,
    /// What turns the puzzle to each way up in which a goal counts.
    ways_up: Vec<Transformation>,
}

/// The cases that a start leads to, the start first.
struct Graph {
    numbers: HashMap<Case, u32>,
    /// By case: a position of it, and whether it is a goal.
    cases: Vec<(Position, bool)>,
    /// For the cases whose moves have been tried: the case that each move leads to. A goal has none.
    links: Vec<Vec<Option<u32>>>,
}

impl BlockedStep {
    pub(super) fn new(
        file: &MethodFile,
        puzzle: &Puzzle,
        options: &StepOptions,
        job: &Job,
    ) -> Result<Self, MethodError> {
        if file.side().is_some() {
            return Err(MethodError::NoRotations("a step with sides"));
        } else if options.sides.is_some() {
            return Err(MethodError::NoSides);
        } else if !puzzle.forbidden_pairs.is_empty() {
            return Err(StudyError::Bans("a step").into());
        }
        let (metric, definitions) = file.definitions(puzzle, options.metric)?;
        let mut goals: Vec<Goal> = Vec::new();
        for own in &definitions {
            let mask = goals.last().map_or(own.mask.clone(), |before| before.mask.and(&own.mask));
            let shape = own.shape.clone().or_else(|| goals.last()?.shape.clone());
            goals.push(Goal { solved: mask.apply(puzzle.solved()), mask, shape });
        }
        let last = &definitions[definitions.len() - 1];
        if last.algorithms.is_some() {
            return Err(MethodError::StepWithAlgorithms(last.name.clone()));
        }
        let with_moves = |moves: Option<&String>| {
            let mut plain = Options::default().with_metric(metric);
            plain.moves = moves.cloned();
            Study::new(puzzle, &plain, job)
        };
        let asked = options.moves.as_ref();
        let turned = free_rotations(puzzle).iter().skip(1).map(|way| way.effect().clone());
        Ok(Self {
            whole: with_moves(None)?.into(),
            studies: [with_moves(asked.or(last.options.moves.as_ref()))?, with_moves(asked)?],
            goal: goals.remove(definitions.len() - 1),
            before: goals.pop(),
            shapes: puzzle.shapes(),
            ways_up: [puzzle.identity().clone()].into_iter().chain(turned).collect(),
        })
    }

    fn meets(&self, goal: &Goal, position: &Position) -> bool {
        self.ways_up.iter().map(|way| position.after(way)).any(|turned| {
            let shape = || self.shapes.as_ref().map(|shapes| shapes.of(&turned));
            goal.mask.apply(&turned) == goal.solved
                && (goal.shape.is_none() || goal.shape == shape())
        })
    }

    /// The number of a position's case, which is added if it is new.
    fn number(&self, graph: &mut Graph, position: Position) -> u32 {
        // A ban tells pieces apart that no shape does.
        let look = match self.whole.puzzle().rules.forbidden[..] {
            [] => self.goal.mask.apply(&position),
            _ => Some(position.clone()),
        };
        let case = (self.shapes.as_ref().map(|shapes| shapes.of(&position)), look);
        *graph.numbers.entry(case).or_insert_with(|| {
            let is_goal = self.meets(&self.goal, &position);
            graph.cases.push((position, is_goal));
            graph.cases.len() as u32 - 1
        })
    }

    /// Tries the moves of the newest cases.
    fn grow(&self, graph: &mut Graph, study: &Study, job: &Job) -> Result<(), MethodError> {
        let puzzle = study.puzzle();
        let each = BYTES_PER_CASE
            + BYTES_PER_SLOT * puzzle.solved.len()
            + size_of::<Option<u32>>() * study.steps().len();
        for at in graph.links.len()..graph.cases.len() {
            job.report(Progress::new("trying cases", None, graph.cases.len() as u64))?;
            let most =
                u32::try_from(graph.cases.len() + study.steps().len()).map_or(u64::MAX, u64::from);
            job.afford(Bytes(most.saturating_mul(each as u64))).map_err(TableError::from)?;
            let (position, is_goal) = graph.cases[at].clone();
            let links = study.steps().iter().filter(|_| !is_goal).map(|step| {
                Some(self.number(graph, puzzle.rules.apply(&position, step.action())?))
            });
            let links = links.collect();
            graph.links.push(links);
        }
        Ok(())
    }

    pub(super) fn solutions(
        &self,
        position: &Position,
        bounds: Bounds,
        job: &Job,
        visit: &mut dyn FnMut(StepSolution) -> ControlFlow<()>,
    ) -> Result<(), MethodError> {
        let puzzle = self.whole.puzzle();
        if !position.suits(puzzle.identity()) || !position.has_pieces_of(puzzle.solved()) {
            return Err(StudyError::ForeignPosition.into());
        }
        let from_scratch = self.before.as_ref().is_some_and(|goal| !self.meets(goal, position));
        let study = &self.studies[usize::from(from_scratch)];
        let moves = study.steps().iter().map(|step| step.action().clone()).collect();
        let space = Space::new(vec![puzzle.solved().clone()], moves, puzzle.rules.clone())?;
        let automaton = MoveAutomaton::new(&space);
        let mut offer = |moves: &[usize]| {
            let normal: Solution = moves.iter().map(|&at| study.steps()[at].clone()).collect();
            if !puzzle.apply(position, &normal).is_some_and(|end| self.meets(&self.goal, &end)) {
                return ControlFlow::Continue(());
            }
            let moves = Skeleton { normal, inverse: Solution::default() };
            visit(StepSolution { moves, side: None, from_scratch })
        };

        let mut graph = Graph { numbers: HashMap::new(), cases: Vec::new(), links: Vec::new() };
        self.number(&mut graph, position.clone());
        if graph.cases[0].1 {
            let _ = offer(&[]);
            return Ok(());
        }
        let mut last = bounds.max_length.unwrap_or(usize::MAX);
        let mut length = 0;
        while length < last {
            length += 1;
            self.grow(&mut graph, study, job)?;
            if graph.cases.iter().any(|&(_, is_goal)| is_goal) {
                last = last.min(length.saturating_add(bounds.slack));
                if graph.walk(length, &automaton, job, &mut offer)?.is_break() {
                    break;
                }
            } else if graph.links.len() == graph.cases.len() {
                break;
            }
        }
        Ok(())
    }
}

impl Graph {
    /// By case: the fewest moves to a goal through the links so far, if those are at most `most`.
    fn distances(&self, most: usize) -> Vec<usize> {
        let start = |&(_, is_goal): &(Position, bool)| if is_goal { 0 } else { usize::MAX };
        let mut distances: Vec<usize> = self.cases.iter().map(start).collect();
        for level in 1..=most {
            for (at, links) in self.links.iter().enumerate() {
                let is_next = |&to: &u32| distances[to as usize] == level - 1;
                if distances[at] > level && links.iter().flatten().any(is_next) {
                    distances[at] = level;
                }
            }
        }
        distances
    }

    /// Visits the plain sequences of just `length` moves from the start to a goal.
    fn walk(
        &self,
        length: usize,
        automaton: &MoveAutomaton,
        job: &Job,
        visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, MethodError> {
        let distances = self.distances(length);
        let mut stops = vec![(0, automaton.after(AutomatonState::default()).iter())];
        let mut moves = Vec::new();
        while let Some((at, untried)) = stops.last_mut() {
            let Some(&(index, ending)) = untried.next() else {
                job.check()?;
                stops.pop();
                moves.pop();
                continue;
            };
            let Some(next) = self.links[*at][index].map(|next| next as usize) else { continue };
            let left = length - moves.len() - 1;
            if (1..=left).contains(&distances[next]) {
                moves.push(index);
                stops.push((next, automaton.after(ending).iter()));
            } else if left == 0
                && distances[next] == 0
                && visit(&[&moves[..], &[index]].concat()).is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
