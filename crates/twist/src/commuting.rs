//! Puzzles whose moves all commute, such as the Clock. Only the sum of each move's turns matters.

use cubarium_state::{Reach, simplified};

use crate::steps::Generator;
use crate::{BigUint, Metric, Solution, Step, Study};

impl Study {
    fn commutes(&self) -> bool {
        let effects: Vec<_> = self.generators.iter().map(Generator::effect).collect();
        let with_earlier = |(at, own): (usize, &&crate::Transformation)| {
            effects[..at].iter().all(|other| own.then(other) == other.then(own))
        };
        self.puzzle.rules.is_empty()
            && self.bans.is_none()
            && effects.iter().enumerate().all(with_earlier)
    }

    /// Whether the moves commute, and make each position in just one way. Every solution then comes to
    /// the same few moves, so a [fast](Self::fast_solver) one is the shortest.
    pub fn has_unique_solutions(&self) -> bool {
        let is_plain = self.metric() == Metric::HalfTurn
            && self.puzzle.pair().is_none()
            && self.goals.len() == 1
            && self.ways_up.len() == 1;
        let orders =
            || self.generators.iter().map(|own| own.order.unsigned_abs()).product::<BigUint>();
        let count =
            || Some(Reach::new(&self.goals[0].position, &self.effects()).ok()??.count().clone());
        is_plain && self.commutes() && count() == Some(orders())
    }

    /// If the moves all commute: the same solution with each move once, in the order of the definition.
    pub(crate) fn in_written_order(&self, solution: Solution) -> Solution {
        let index = |step: &Step| self.steps.iter().position(|own| own.action == step.action);
        let indices = self.commutes().then(|| solution.steps().iter().map(index).collect());
        let Some(mut indices): Option<Vec<usize>> = indices.flatten() else { return solution };
        indices.sort_by_key(|&index| {
            self.generators.iter().position(|own| own.name == self.steps[index].family)
        });
        if self.has_unique_solutions() {
            indices = simplified(indices.into_iter(), &self.effects());
        }
        indices.into_iter().map(|index| self.steps[index].clone()).collect()
    }
}
