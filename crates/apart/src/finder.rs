//! Finding the nearest separation of one part of an assembly.

use hashbrown::HashSet;

use crate::blocking::BlockingGraphs;
use crate::budget::Budget;
use crate::gaps::{Gaps, Offset};
use crate::nearest::{Outcome, Positions};
use crate::set::Set;
use crate::small::SmallSplitter;
use crate::{ApartError, Job, Placed, PoseId};

/// What outlives an assembly.
#[derive(Debug)]
pub(crate) struct SeparationFinder<'k> {
    pub(crate) job: Job,
    pub(crate) max_positions: u32,
    pub(crate) gaps: Gaps<'k>,
    pub(crate) positions: Positions,
    pub(crate) small: SmallSplitter,
    /// Larger parts as they lay in their assemblies, from their first pieces.
    pub(crate) locked: HashSet<Vec<(PoseId, Offset)>>,
    pub(crate) remembered: usize,
    pub(crate) most_remembered: usize,
}

impl SeparationFinder<'_> {
    pub(crate) fn nearest<S: Set>(
        &mut self,
        blocking: &mut BlockingGraphs<S>,
        part: S,
        pieces: &[Placed],
    ) -> Result<Outcome, ApartError> {
        // A whole assembly does not come up twice.
        let key = part.first().filter(|_| part.len() < pieces.len()).map(|first| {
            let placed = |piece: usize| {
                (pieces[piece].pose, Offset::of(pieces[piece].origin - pieces[first].origin))
            };
            part.iter().map(placed).collect::<Vec<(PoseId, Offset)>>()
        });
        if key.as_ref().is_some_and(|key| self.locked.contains(key)) {
            return Ok(Outcome::Locked);
        }
        let ending = self.positions.search(
            blocking,
            part,
            &mut self.gaps,
            &Budget { positions: self.max_positions, job: &self.job },
        )?;
        if let Some(key) = key.filter(|_| ending == Outcome::Locked) {
            self.remembered += key.len();
            if self.remembered > self.most_remembered {
                self.locked.clear();
                self.remembered = key.len();
            }
            self.locked.insert(key);
        }
        Ok(ending)
    }
}
