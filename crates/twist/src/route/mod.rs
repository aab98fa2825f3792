//! A study as one space: positions go there, and solutions come back.

mod framing;
mod holding;
mod last_move;
mod orbit;
mod spelling;

use std::borrow::Cow;
use std::sync::OnceLock;

use hashbrown::HashSet;

pub(crate) use self::orbit::Orbit;
use self::spelling::Style;
use crate::frame::{Frame, SpellingCache};
use crate::rotations::Renaming;
use crate::{Position, Rotation, Solution, Space, Step, Study, TableError};

/// One of a study's goals after one of its rotations, by their indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TurnedGoal {
    goal: usize,
    rotation: usize,
}

/// A position of the space whose solutions serve for the owner's position.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    pub(crate) position: Position,
    /// The index of the rotation that turns it as its owner holds it.
    offset: usize,
}

/// A study in one frame, with some of its goals.
#[derive(Debug)]
pub(crate) struct Route {
    pub(crate) study: Study,
    pub(crate) frame: Frame,
    pub(crate) space: Space,
    /// What each of the space's goals is.
    goals: Vec<TurnedGoal>,
    /// Whether the space's moves are just the study's steps.
    pub(crate) has_own_moves: bool,
    dictionary: OnceLock<SpellingCache>,
    orbits: OnceLock<Vec<Orbit>>,
}

impl Study {
    /// The goals, each the way up that it was given.
    pub(crate) fn upright_goals(&self) -> Vec<TurnedGoal> {
        (0..self.goals.len()).map(|goal| TurnedGoal { goal, rotation: 0 }).collect()
    }

    /// The goals, in every way up, that lie in some of `orbits`. The upright ones come first.
    fn goals_within(&self, orbits: &[Orbit]) -> Vec<TurnedGoal> {
        let turned =
            |rotation| (0..self.goals.len()).map(move |goal| TurnedGoal { goal, rotation });
        let mut seen = HashSet::new();
        let is_new_and_within = |&goal: &TurnedGoal| {
            let position = self.turned_goal(goal);
            orbits.iter().any(|orbit| orbit.contains(&position)) && seen.insert(position)
        };
        (0..self.ways_up.len()).flat_map(turned).filter(is_new_and_within).collect()
    }

    fn turned_goal(&self, turned: TurnedGoal) -> Position {
        self.goals[turned.goal].position.after(&self.ways_up[turned.rotation].effect)
    }

    fn orbits_of(&self, goals: &[TurnedGoal]) -> Vec<Orbit> {
        let mut orbits: Vec<Orbit> = Vec::new();
        for goal in goals.iter().map(|&goal| self.turned_goal(goal)) {
            if !orbits.iter().any(|orbit| orbit.contains(&goal)) {
                orbits.push(Orbit::new(&goal, self.effects()));
            }
        }
        orbits
    }
}

impl Route {
    /// With every goal that the moves can reach from the upright ones, so that distances are true.
    pub(crate) fn new(study: &Study, frame: Frame) -> Result<Self, TableError> {
        let goals = match frame {
            Frame::Compared(_) => study.goals_within(&study.orbits_of(&study.upright_goals())),
            _ => study.upright_goals(),
        };
        Self::to(study, frame, goals)
    }

    /// For the nearest position of each class. If the moves are alike from every side, the upright
    /// goals are enough for that.
    pub(crate) fn for_counting(study: &Study) -> Result<Self, TableError> {
        match study.frame.clone() {
            frame @ Frame::Compared(_) if study.is_alike_from_every_side() => {
                Self::to(study, frame, study.upright_goals())
            }
            frame => Self::new(study, frame),
        }
    }

    /// With just these goals.
    pub(crate) fn to(
        study: &Study,
        frame: Frame,
        goals: Vec<TurnedGoal>,
    ) -> Result<Self, TableError> {
        let mut ends: Vec<(TurnedGoal, Position)> = Vec::new();
        for goal in goals {
            let position = study.turned_goal(goal);
            match &frame {
                Frame::Held(hold) => ends.extend(hold.righted(&position).map(|(held, offset)| {
                    (TurnedGoal { rotation: study.undoing(offset).index, ..goal }, held)
                })),
                Frame::Remembering(last_move) => {
                    let start = last_move.start(&position);
                    let all =
                        |start: Position| last_move.shifts.iter().map(move |by| start.after(by));
                    ends.extend(start.into_iter().flat_map(all).map(|end| (goal, end)));
                }
                Frame::Fixed | Frame::Compared(_) => ends.push((goal, position)),
            }
        }
        let mut seen = HashSet::new();
        let (goals, ends) = ends.into_iter().filter(|(_, end)| seen.insert(end.clone())).unzip();
        let own = study.steps.iter().map(|step| &step.action);
        let (moves, rules) = match &frame {
            Frame::Held(hold) => (hold.moves.clone(), &study.puzzle.rules),
            Frame::Remembering(last_move) => (last_move.moves.clone(), &last_move.rules),
            Frame::Fixed | Frame::Compared(_) => {
                (own.clone().cloned().collect(), &study.puzzle.rules)
            }
        };
        let has_own_moves = moves.iter().eq(own);
        let space = Space::new(ends, moves, rules.clone())?;
        Ok(Self {
            study: study.clone(),
            frame,
            space,
            goals,
            has_own_moves,
            dictionary: Default::default(),
            orbits: Default::default(),
        })
    }

    /// The goals that the moves may reach from a masked position that has no [start](Self::start).
    pub(crate) fn other_goals(&self, position: &Position) -> Vec<TurnedGoal> {
        match self.serves_all() || !position.suits(self.study.puzzle.identity()) {
            true => Vec::new(),
            false => self.study.goals_within(&[Orbit::new(position, self.study.effects())]),
        }
    }

    /// Whether it has the goals of every position, however that is held.
    fn serves_all(&self) -> bool {
        self.study.ways_up.len() == 1 || matches!(self.frame, Frame::Held(_))
    }

    /// Where the space takes up a masked position, unless its goals are not the ones to reach.
    pub(crate) fn start(&self, position: &Position) -> Option<Start> {
        let position = match &self.frame {
            _ if !position.suits(self.study.puzzle.identity()) => None,
            Frame::Held(hold) => {
                return hold.righted(position).map(|(position, offset)| Start { position, offset });
            }
            Frame::Remembering(last_move) => last_move.start(position),
            _ if self.serves_all() || self.may_reach(position) => Some(position.clone()),
            _ => self.renamed(position),
        };
        position.map(|position| Start { position, offset: 0 })
    }

    fn may_reach(&self, position: &Position) -> bool {
        let orbits = self.orbits.get_or_init(|| self.study.orbits_of(&self.goals));
        orbits.iter().any(|orbit| orbit.contains(position))
    }

    /// A position within reach that differs only in the names of its pieces, if the goals and the
    /// rules make nothing of those.
    fn renamed(&self, position: &Position) -> Option<Position> {
        let study = &self.study;
        let renamed = |rotation: &Rotation| {
            let renaming = Renaming::new(&study.goals[0].position, &rotation.effect)?;
            let renamed = renaming.apply(position).filter(|renamed| self.may_reach(renamed))?;
            let stays =
                |goal: &Position| renaming.apply(goal).is_some_and(|goal| study.is_goal(&goal));
            study.goals().all(stays).then_some(renamed)
        };
        study.puzzle.rules.is_empty().then(|| study.ways_up[1..].iter().find_map(renamed))?
    }

    /// A position of the space as one of the study.
    pub(crate) fn shown<'p>(&self, position: &'p Position) -> Cow<'p, Position> {
        match &self.frame {
            Frame::Remembering(last_move) => {
                last_move.forgetting(position).map_or(Cow::Borrowed(position), Cow::Owned)
            }
            _ => Cow::Borrowed(position),
        }
    }

    /// Whether the space's moves and goals can be read as the study's own.
    pub(crate) fn is_direct(&self) -> bool {
        self.has_own_moves && self.study.bans.is_none() && self.goals == self.study.upright_goals()
    }

    /// The owner's steps for a solution of a start. They have been applied to `position` and checked.
    pub(crate) fn owners(
        &self,
        position: &Position,
        start: &Start,
        moves: &[usize],
    ) -> Option<Solution> {
        let mut solution = self.solution(moves, start.offset)?;
        if self.has_lookalike_moves() {
            solution = self.plainest(position, &solution, start.offset != 0)?;
            if solution.steps().windows(2).any(|pair| self.are_one_step(&pair[0], &pair[1])) {
                return None;
            }
        }
        let end = self.study.puzzle.apply(position, &solution)?;
        self.study.is_goal(&end).then_some(solution)
    }

    /// Whether two moves may differ, for all that the goal shows, only by a rotation: `U` and `D` do if
    /// the middle layer is ignored. Several of the space's solutions are then one of the owner's.
    pub(crate) fn has_lookalike_moves(&self) -> bool {
        matches!(self.frame, Frame::Held(_)) && self.study.solved() != self.study.puzzle.solved()
    }

    /// Whether two turns of one layer come to a single step, or to nothing.
    fn are_one_step(&self, first: &Step, second: &Step) -> bool {
        let both = first.action.effect().then(second.action.effect());
        let is_both = |step: &Step| *step.action.effect() == both;
        first.family() == second.family()
            && (both.is_identity() || self.study.spellings().steps.iter().any(is_both))
    }

    /// The solution through the same positions, up to rotation, that takes the first step to each.
    /// Where its own step looks just as that one does, it matters which was meant.
    fn plainest(
        &self,
        position: &Position,
        solution: &Solution,
        may_use_aliases: bool,
    ) -> Option<Solution> {
        let Frame::Held(hold) = &self.frame else { return None };
        let class = |position: &Position| hold.righted(position).map(|(held, _)| held);
        let rules = &self.study.puzzle.rules;
        let steps = match may_use_aliases {
            true => self.study.spellings().narrowest_first(),
            false => self.study.steps.iter().collect(),
        };
        let mut meant = position.clone();
        let mut plain = position.clone();
        let follow = |own: &Step| {
            let is_in_step = meant == plain;
            meant = rules.apply(&meant, &own.action)?;
            let stop = class(&meant);
            let mut ends =
                steps.iter().filter_map(|&step| Some((step, rules.apply(&plain, &step.action)?)));
            let (first, end) = ends.find(|(_, end)| class(end) == stop)?;
            plain = end;
            Some(if is_in_step && meant == plain { own } else { first }.clone())
        };
        solution.steps().iter().map(follow).collect()
    }

    /// The steps for some of the space's moves, for a puzzle that is turned by this rotation.
    pub(crate) fn solution(&self, moves: &[usize], offset: usize) -> Option<Solution> {
        let style =
            Style { first_offset: Some(offset), last_offset: None, is_narrowest: offset != 0 };
        let (_, mut steps) = self.spelt(moves, style)?;
        if let Some(bans) = &self.study.bans {
            steps = bans.obeying(steps)?;
        }
        Some(self.study.in_written_order(self.steps(&steps)))
    }

    /// What solutions share that differ only in the order of commuting moves, where the engines cannot tell.
    pub(crate) fn order_free(&self, moves: &[usize]) -> Option<Vec<usize>> {
        let Frame::Remembering(last_move) = &self.frame else { return None };
        let steps = moves.iter().map(|&index| last_move.steps[index]).collect();
        Some(self.study.bans.as_ref()?.sorted(steps))
    }

    /// A sequence that makes a position of the space from the solved puzzle, given its solution. It
    /// leaves the puzzle turned by the rotation with this index, or if there is none any way up.
    pub(crate) fn scramble(
        &self,
        position: &Position,
        moves: &[usize],
        offset: Option<usize>,
    ) -> Option<String> {
        let study = &self.study;
        let step = |at: Position, &index: &usize| at.after(self.space.moves()[index].effect());
        let end = moves.iter().fold(position.clone(), step);
        let turned = self.goals[self.space.goals().iter().position(|goal| *goal == end)?];
        let last_offset = Some(study.undoing(turned.rotation).index);
        let exact = Style { first_offset: offset, last_offset, is_narrowest: offset.is_some() };
        let anyhow = Style { first_offset: None, is_narrowest: false, ..exact };
        let as_they_are =
            Style { first_offset: Some(0), last_offset: Some(0), is_narrowest: false };
        let (before, (first, steps)) =
            match self.spelt(moves, exact).or_else(|| self.spelt(moves, anyhow)) {
                Some(spelt) => (0, spelt),
                None => (turned.rotation, self.spelt(moves, as_they_are)?),
            };
        let after = &study.ways_up[offset.unwrap_or(first)].effect;
        let after = study.rotation(&study.undoing(first).effect.then(after))?;
        let undoing = study.in_written_order(self.steps(&steps).inverse());
        let parts = [study.ways_up[before].moves(), &undoing, after.moves()];
        let rest: Solution = parts.into_iter().flat_map(Solution::steps).cloned().collect();
        Some(format!("{} {rest}", study.goals[turned.goal].sequence).trim().to_owned())
    }

    fn spelt(&self, moves: &[usize], style: Style) -> Option<(usize, Vec<usize>)> {
        let is_upright =
            style.first_offset.unwrap_or(0) == 0 && style.last_offset.unwrap_or(0) == 0;
        match &self.frame {
            Frame::Remembering(last_move) => {
                Some((0, moves.iter().map(|&index| last_move.steps[index]).collect()))
            }
            _ if self.has_own_moves && is_upright => Some((0, moves.to_vec())),
            _ => {
                let new = || SpellingCache::new(self.space.moves().to_vec(), &self.study);
                self.dictionary.get_or_init(new).spell(&self.study, moves, style)
            }
        }
    }

    fn steps(&self, indices: &[usize]) -> Solution {
        let step = |&index: &usize| {
            self.study
                .steps
                .get(index)
                .unwrap_or_else(|| &self.study.spellings().steps[index])
                .clone()
        };
        indices.iter().map(step).collect()
    }
}
