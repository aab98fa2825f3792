//! The turns of some layers, which may come before and after an algorithm.

use cubarium_state::StateError;
use cubarium_twist::{Position, Solution, Step, Study, Transformation};
use hashbrown::HashSet;

use crate::{MethodError, limits};

/// Every way to turn some layers, each with the fewest steps that do it. The first is to leave them.
#[derive(Clone, Debug)]
pub(crate) struct Turns(Vec<(Transformation, Solution)>);

impl Turns {
    /// All products of some steps, and of some effects that have no names.
    pub(crate) fn new(
        identity: &Transformation,
        steps: &[Step],
        nameless: &[Transformation],
    ) -> Result<Self, MethodError> {
        let named = steps.iter().map(|step| (step.action().effect(), Some(step)));
        let generators = Vec::from_iter(named.chain(nameless.iter().map(|effect| (effect, None))));
        if generators.iter().any(|(effect, _)| !effect.has_slots_of(identity)) {
            return Err(StateError::Mismatch.into());
        }
        let mut all = vec![(identity.clone(), Solution::default())];
        let mut seen: HashSet<Transformation> = HashSet::from([identity.clone()]);
        let mut next = 0;
        while let Some((effect, moves)) = all.get(next).cloned() {
            for &(more, step) in &generators {
                let moves = moves.steps().iter().chain(step).cloned().collect();
                all.extend(seen.insert(effect.then(more)).then(|| (effect.then(more), moves)));
            }
            if all.len() > limits::LAYER_TURNS {
                return Err(MethodError::TooManyTurns);
            }
            next += 1;
        }
        Ok(Self(all))
    }

    pub(crate) fn effects(&self) -> impl Iterator<Item = &Transformation> + Clone {
        self.0.iter().map(|(effect, _)| effect)
    }

    /// The fewest turns before and after some moves with which those solve a masked case. If none will
    /// do, a rotation comes first.
    pub(crate) fn around(
        &self,
        study: &Study,
        case: &Position,
        moves: &Solution,
    ) -> Option<[Solution; 2]> {
        let then = |all: Transformation, step: &Step| all.then(step.action().effect());
        let effect = moves.steps().iter().fold(study.puzzle().identity().clone(), then);
        let mut ways = Vec::from_iter(study.free_rotations());
        ways.sort_by_key(|way| way.moves().len());
        ways.into_iter().find_map(|way| {
            self.0.iter().find_map(|(turn, before)| {
                let end = case.after(way.effect()).after(turn).after(&effect);
                let (_, after) = self.0.iter().find(|(last, _)| study.is_goal(&end.after(last)))?;
                let before = way.moves().steps().iter().chain(before.steps()).cloned().collect();
                Some([before, after.clone()])
            })
        })
    }
}

/// The least of a masked position's ways up that are one to the study.
pub(crate) fn any_way_up(study: &Study, position: &Position) -> Position {
    let ways = study.free_rotations().iter().map(|way| position.after(way.effect()));
    ways.min().unwrap_or_else(|| position.clone())
}
