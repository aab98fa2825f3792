//! Between the frame that tables are in, and the moves of whoever holds the puzzle.

use std::sync::OnceLock;

use cubarium_state::Space;

use crate::frame::Frame;
use crate::{Position, Solution, Step, Study, TableError, Transformation, frame};

/// A study in one frame.
#[derive(Debug)]
pub(crate) struct Framed<'a> {
    pub(crate) study: &'a Study<'a>,
    pub(crate) frame: Frame,
    pub(crate) space: Space,
    rotations: Vec<Transformation>,
    /// The steps for a position that is not held as tables hold it.
    narrowest: OnceLock<Vec<Step>>,
}

/// A position of the space whose solutions serve for the owner's position.
pub(crate) struct Start {
    pub(crate) position: Position,
    way: Way,
}

enum Way {
    /// It is the owner's, with the held pieces brought home.
    Righted,
    /// It is the owner's after a rotation, which this undoes. From that side, the same turns may go by
    /// other names, or be no moves at all.
    Turned(Transformation),
    /// Each piece has the name that it would have if the goal after this rotation were the goal itself.
    Renamed(Transformation),
}

impl<'a> Framed<'a> {
    pub(crate) fn new(study: &'a Study<'a>, frame: Frame) -> Result<Self, TableError> {
        let rotations = match &frame {
            Frame::Compared(rotations) => rotations.clone(),
            Frame::Fixed if study.puzzle.any_way_up => {
                frame::rotations(study.puzzle).unwrap_or_default()
            }
            _ => Vec::new(),
        };
        Ok(Self {
            space: study.space(&frame)?,
            study,
            frame,
            rotations,
            narrowest: OnceLock::new(),
        })
    }

    /// In the frame for solving: a puzzle that is solved any way up may be handed over any way up.
    pub(crate) fn for_solving(study: &'a Study<'a>) -> Result<Self, TableError> {
        let hold =
            || frame::rotations(study.puzzle).ok().and_then(|rotations| study.hold(&rotations));
        Self::new(
            study,
            match &study.frame {
                Frame::Fixed if study.puzzle.any_way_up => hold().map_or(Frame::Fixed, Frame::Held),
                frame => frame.clone(),
            },
        )
    }

    pub(crate) fn starts(&self, position: &Position) -> Vec<Start> {
        let turned = |rotation: &Transformation| match self.frame {
            Frame::Compared(_) => Some(Start {
                position: position.after(rotation),
                way: Way::Turned(rotation.inverse()),
            }),
            _ => Some(Start {
                position: frame::renamed(position, &self.study.goals[0].0, rotation)?,
                way: Way::Renamed(rotation.clone()),
            }),
        };
        match self.rotations[..] {
            _ if !position.suits(self.study.puzzle.identity()) => Vec::new(),
            [] => Vec::from_iter(
                self.righted(position).map(|position| Start { position, way: Way::Righted }),
            ),
            _ => self.rotations.iter().filter_map(turned).collect(),
        }
    }

    /// The owner's steps for a solution of a start. They have been applied to `position` and checked.
    pub(crate) fn owners(
        &self,
        position: &Position,
        start: &Start,
        moves: &[usize],
    ) -> Option<Solution> {
        self.space.is_solution(&start.position, moves).then_some(())?;
        let (stops, steps) = (self.stops(&start.position, moves), &self.study.steps);
        let as_they_are = || moves.iter().map(|&index| steps[index].clone()).collect::<Solution>();
        match &start.way {
            // Where several moves look alike, it matters which one was meant.
            Way::Righted if self.has_own_moves() && start.position == *position => {
                Some(as_they_are())
            }
            Way::Righted => {
                let is_upright = start.position == *position;
                let steps = if is_upright {
                    steps
                } else {
                    self.narrowest.get_or_init(|| self.study.narrowest_steps())
                };
                self.follow(position, stops.into_iter().skip(1), steps)
            }
            Way::Turned(back) => {
                self.follow(position, stops[1..].iter().map(|stop| stop.after(back)), steps)
            }
            Way::Renamed(rotation) => {
                // Renaming knows nothing of blocks, nor of a goal that looks different from another side.
                let solution = as_they_are();
                let end = self.study.puzzle.apply(position, &solution)?;
                self.space.is_goal(&end.after(&rotation.inverse())).then_some(solution)
            }
        }
    }

    /// A sequence that makes a position of the space from the solved puzzle, given its solution.
    pub(crate) fn recipe(&self, position: &Position, moves: &[usize]) -> Option<String> {
        let mut stops = self.stops(position, moves);
        let end = stops.pop()?;
        let (goal, sequence) =
            self.study.goals.iter().find(|(goal, _)| self.righted(goal).as_ref() == Some(&end))?;
        let undoing: Vec<Step> = self.study.steps.iter().map(Step::inverse).collect();
        let rest = self.follow(goal, stops.into_iter().rev(), &undoing)?;
        Some(format!("{sequence} {rest}").trim().to_owned())
    }

    /// Whether the space's moves are just the study's steps.
    pub(crate) fn has_own_moves(&self) -> bool {
        let own = self.study.steps.iter().map(|step| step.action.effect());
        self.space.moves().iter().map(|step| step.effect()).eq(own)
    }

    pub(crate) fn righted(&self, position: &Position) -> Option<Position> {
        match &self.frame {
            Frame::Held(hold) => hold.righted(position),
            _ => Some(position.clone()),
        }
    }

    /// The space's positions along some moves, both ends included.
    fn stops(&self, start: &Position, moves: &[usize]) -> Vec<Position> {
        let mut stops = vec![start.clone()];
        for (at, &index) in moves.iter().enumerate() {
            stops.push(stops[at].after(self.space.moves()[index].effect()));
        }
        stops
    }

    /// The steps that lead from `start` through positions that are `stops` once righted.
    fn follow(
        &self,
        start: &Position,
        stops: impl Iterator<Item = Position>,
        steps: &[Step],
    ) -> Option<Solution> {
        let mut position = start.clone();
        let step_to = |stop: Position| {
            let (step, after) = steps.iter().find_map(|step| {
                let after = self.study.puzzle.rules.apply(&position, &step.action)?;
                (self.righted(&after).as_ref() == Some(&stop)).then_some((step, after))
            })?;
            position = after;
            Some(step.clone())
        };
        stops.map(step_to).collect()
    }
}
