//! The ways home through a table.

use std::ops::ControlFlow;

use cubarium_job::{Cancelled, Job};
use cubarium_state::{AutomatonState, MoveAutomaton, Position};

use crate::Table;
use crate::table::Distances;

impl Table {
    /// The first of the shortest sequences that take `position` to a goal, as indices of the space's
    /// moves. It is `None` if the position is not in the table, or if distances were not kept.
    pub fn solve(&self, position: &Position) -> Option<Vec<usize>> {
        let distances = self.distances.as_ref()?;
        let mut mark = distances.mark(position)?;
        let mut position = position.clone();
        let mut sequence = Vec::new();
        while !self.space.is_goal(&position) {
            (sequence.len() < self.deepest).then_some(())?;
            mark = distances
                .period()
                .map_or_else(|| mark.checked_sub(1), |period| Some((mark + period - 1) % period))?;
            let (index, nearer) =
                self.space.moves().iter().enumerate().find_map(|(index, step)| {
                    let after = self.space.rules().apply(&position, step)?;
                    (distances.mark(&after) == Some(mark)).then_some((index, after))
                })?;
            sequence.push(index);
            position = nearer;
        }
        Some(sequence)
    }

    /// Does as [`Solver::solutions`](crate::Solver::solutions).
    pub(crate) fn solutions(
        &self,
        position: &Position,
        length: usize,
        automaton: &MoveAutomaton,
        job: &Job,
        visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Cancelled> {
        let (Some(distances), Some(shortest)) = (&self.distances, self.solve(position)) else {
            return Ok(ControlFlow::Continue(()));
        };
        if length == 0 {
            return Ok(if shortest.is_empty() { visit(&[]) } else { ControlFlow::Continue(()) });
        }
        let untried = automaton.after(AutomatonState::default()).iter();
        let mut stops = vec![(position.clone(), shortest.len(), untried)];
        let mut sequence = Vec::new();
        while let Some((position, distance, untried)) = stops.last_mut() {
            let Some(&(index, ending)) = untried.next() else {
                job.check()?;
                stops.pop();
                sequence.pop();
                continue;
            };
            let Some(after) = self.space.rules().apply(position, &self.space.moves()[index]) else {
                continue;
            };
            let left = length - sequence.len() - 1;
            match neighbours_distance(&**distances, &after, *distance) {
                Some(0) if left == 0 && self.space.is_goal(&after) => {
                    let flow = visit(&[&sequence[..], &[index]].concat());
                    if flow.is_break() {
                        return Ok(flow);
                    }
                }
                Some(distance) if (1..=left).contains(&distance) => {
                    sequence.push(index);
                    stops.push((after, distance, automaton.after(ending).iter()));
                }
                _ => {}
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// The distance of a position that is one move from one at distance `before`.
fn neighbours_distance(
    distances: &dyn Distances,
    position: &Position,
    before: usize,
) -> Option<usize> {
    let mark = distances.mark(position)?;
    match distances.period() {
        Some(period) => (before.saturating_sub(1)..=before + 1).find(|near| near % period == mark),
        None => Some(mark),
    }
}
