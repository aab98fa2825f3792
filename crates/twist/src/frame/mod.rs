//! Between the space that an engine searches, and the puzzle in its owner's hands.
//!
//! A study is stated as its owner sees it: the moves are those in their hands, and a goal counts in
//! every way up that solves the puzzle. Engines know only a [`Space`](crate::Space). A [`Frame`] says
//! how the one becomes the other, and a [`Route`] takes positions there and solutions back. Nothing
//! outside this module knows which piece is held.

mod bans;
mod hold;
mod orbit;
mod route;
mod spelling;

use cubarium_state::Mask;
use hashbrown::{HashMap, HashSet};

pub(crate) use self::bans::Bans;
use self::bans::LastMove;
use self::hold::Hold;
pub(crate) use self::orbit::Orbit;
pub(crate) use self::route::{Route, Start};
pub(crate) use self::spelling::Spellings;
use crate::{Arrival, Move, Position, Rotation, Study, StudyError, Transformation};

/// How a study becomes a space.
#[derive(Clone, Debug)]
pub(crate) enum Frame {
    /// As it is. No position that the moves reach is a rotation of another, or those differ.
    Fixed,
    /// Some pieces are held still, which leaves one position for each class.
    Held(Hold),
    /// As it is, and turned positions must be recognised under these rotations.
    Compared(Vec<Transformation>),
    /// Each position also tells what the last move was, since some moves may not follow others.
    Remembering(LastMove),
}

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
            None if study.asks_for_rotations || study.reaches_rotations() => {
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

    /// The group under which the space's positions are one position of the study, or none.
    pub(crate) fn equivalences(&self) -> &[Transformation] {
        match self {
            Self::Compared(rotations) => rotations,
            Self::Remembering(last_move) => &last_move.shifts,
            Self::Fixed | Self::Held(_) => &[],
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
