//! Telling whether some moves could lead from one position to another.

use std::sync::OnceLock;

use cubarium_state::{Mask, Reach};

use crate::{Position, Transformation};

/// The positions that some moves would reach from one, if nothing blocked them.
#[derive(Debug)]
pub(crate) struct Orbit {
    start: Position,
    effects: Vec<Transformation>,
    /// What the moves never change, which rules most positions out at once.
    invariant: Mask,
    reach: OnceLock<Option<Reach>>,
}

impl Orbit {
    pub(crate) fn new(start: &Position, effects: Vec<Transformation>) -> Self {
        let invariant = Mask::kept_by(start, &effects);
        Self { start: start.clone(), effects, invariant, reach: OnceLock::new() }
    }

    /// Whether the position is one of them. In a group too large to tell, it may be.
    pub(crate) fn contains(&self, position: &Position) -> bool {
        let reach = || Reach::new(&self.start, &self.effects).ok().flatten();
        *position == self.start
            || (self.invariant.apply(position) == self.invariant.apply(&self.start)
                && self.reach.get_or_init(reach).as_ref().is_none_or(|all| all.contains(position)))
    }
}
