//! Choosing the frame of a study.

use cubarium_state::Mask;
use hashbrown::{HashMap, HashSet};

use crate::frame::{Frame, Hold, LastMove};
use crate::{Arrival, Move, Position, Rotation, Study, StudyError, Transformation};

impl Frame {
    /// The frame for counting. Where several would give the same counts, stored tables and
    /// checkpoints depend on which is taken: the fixed one only if it `may_be_fixed`.
    pub(crate) fn of(study: &Study, may_be_fixed: bool) -> Result<Self, StudyError> {
        if let Some(bans) = study.bans.as_ref().filter(|bans| bans.change_lengths()) {
            return LastMove::new(bans, study).map(Self::Remembering);
        } else if study.ways_up.len() == 1 || (may_be_fixed && !study.reaches_rotations()) {
            return Ok(Self::Fixed);
        }
        Ok(match Hold::find(study) {
            Some(hold) => Self::Held(hold),
            None if study.options.up_to_rotation || study.reaches_rotations() => {
                Self::Compared(study.ways_up.iter().map(|way| way.effect.clone()).collect())
            }
            None => Self::Fixed,
        })
    }

    /// The frame for solving, in which the puzzle may be handed over any way up.
    pub(crate) fn for_solving(study: &Study) -> Self {
        match &study.frame {
            Self::Fixed if study.ways_up.len() > 1 => {
                Hold::find(study).map_or(Self::Fixed, Self::Held)
            }
            frame => frame.clone(),
        }
    }
}

impl Study {
    /// Whether the moves may reach two positions that are rotations of each other. They cannot if
    /// what they never change tells which way up the puzzle is.
    fn reaches_rotations(&self) -> bool {
        let mut mask = Mask::showing_all(&self.goals[0].position);
        for goal in self.goals() {
            self.steps.iter().for_each(|step| mask.hide_change(goal, step.action.effect()));
        }
        let looks: HashSet<Position> = self.goals().filter_map(|goal| mask.apply(goal)).collect();
        let mut turns = self.ways_up[1..].iter();
        turns.any(|turn| looks.iter().any(|look| looks.contains(&look.after(&turn.effect))))
    }

    /// Whether, however the puzzle is turned, its moves make the same cuts. A position is then as far
    /// from the goal in one way up as in another.
    pub(crate) fn find_alike_from_every_side(&self) -> bool {
        if self.bans.is_some() || !self.puzzle.rules.forbidden.is_empty() {
            return false;
        }
        let mut by_class: HashMap<Transformation, Vec<&Move>> = HashMap::new();
        for step in &self.steps {
            let class = least_rotation(step.action.effect(), &self.ways_up);
            by_class.entry(class).or_default().push(&step.action);
        }
        let is_known = |step: Move| {
            let alike = by_class.get(&least_rotation(step.effect(), &self.ways_up));
            alike.into_iter().flatten().any(|own| own.has_cuts_of(&step, self.puzzle.glued_slots()))
        };
        let mut generators = self.ways_up.iter().filter(|rotation| rotation.moves().len() == 1);
        generators.all(|rotation| {
            let rotation = Move::of_whole(rotation.effect.clone());
            self.steps.iter().all(|step| is_known(rotation.then(&step.action)))
        })
    }
}

/// The least of what `effect` and then a rotation do.
fn least_rotation(effect: &Transformation, rotations: &[Rotation]) -> Transformation {
    let through = |arrival: &Arrival| {
        let before = effect.arrivals()[usize::from(arrival.from)];
        (before.from, (before.twist + arrival.twist) % before.twists)
    };
    let order = |a: &&Rotation, b: &&Rotation| {
        a.effect.arrivals().iter().map(through).cmp(b.effect.arrivals().iter().map(through))
    };
    rotations
        .iter()
        .min_by(order)
        .map_or_else(|| effect.clone(), |least| effect.then(&least.effect))
}

impl Study {
    pub(crate) fn is_alike_from_every_side(&self) -> bool {
        self.ways_up.len() == 1
            || *self.is_alike_from_every_side.get_or_init(|| self.find_alike_from_every_side())
    }
}
