//! Saving a level on every process, when any of them may die while the others save.
//!
//! Each process has two slots. It writes only to the one that does not hold the latest level that
//! all are known to have, so that level survives whatever happens to the new one.

use cubarium_job::{BadBookmark, Bookmark};
use cubarium_state::Space;
use cubarium_tables::{SavedLevel, TableShard};
use serde::{Deserialize, Serialize};

/// What a process has saved, and whether it would like to save again.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Status {
    depths: [Option<usize>; 2],
    pub(crate) is_due: bool,
}

impl Status {
    /// The latest level that every process has.
    pub(crate) fn common(all: &[Self]) -> Option<usize> {
        let depths = all.first()?.depths.into_iter().flatten();
        depths.filter(|&depth| all.iter().all(|other| other.depths.contains(&Some(depth)))).max()
    }

    /// A process that has lost its slots, if there is no common level though there once was one: no
    /// second slot is written before that. To start afresh would write over the others' work.
    pub(crate) fn straggler(all: &[Self]) -> Option<usize> {
        let full = all.iter().find(|own| own.depths[1].is_some() && Self::common(all).is_none())?;
        let lacking = all.iter().position(|&other| Self::common(&[*full, other]).is_none());
        lacking.or(Some(0))
    }
}

pub(crate) struct SaveSlots {
    bookmarks: [Bookmark; 2],
    depths: [Option<usize>; 2],
    /// What they held at the start.
    recalled: Vec<SavedLevel>,
    /// The slot that may be written, while the others are known to keep the common level too.
    spare: Option<usize>,
}

impl SaveSlots {
    pub(crate) fn recall(bookmarks: [Bookmark; 2], space: &Space) -> Result<Self, BadBookmark> {
        let recalled =
            [SavedLevel::recall(&bookmarks[0], space)?, SavedLevel::recall(&bookmarks[1], space)?];
        let depths = recalled.each_ref().map(|level| level.as_ref().map(SavedLevel::depth));
        Ok(Self {
            bookmarks,
            depths,
            recalled: recalled.into_iter().flatten().collect(),
            spare: None,
        })
    }

    /// A level from an earlier run, which shows how that laid the table out.
    pub(crate) fn sample(&self) -> Option<&SavedLevel> {
        self.recalled.first()
    }

    /// The level at this depth from an earlier run. The other is let go.
    pub(crate) fn take(&mut self, depth: Option<usize>) -> Option<SavedLevel> {
        self.recalled.drain(..).find(|level| Some(level.depth()) == depth)
    }

    /// What to tell the others. Nothing may be saved from then until they have all answered.
    pub(crate) fn status(&mut self, table: &TableShard) -> Status {
        self.spare = None;
        let is_due = self.bookmarks.iter().all(|bookmark| bookmark.is_due(table.saved_size()));
        Status { depths: self.depths, is_due }
    }

    /// Hears what all have saved.
    pub(crate) fn agree(&mut self, all: &[Status]) {
        let common = Status::common(all);
        self.spare = Some(usize::from(common.is_some() && self.depths[0] == common));
    }

    /// Saves the table's latest level, if that is safe and of any use.
    pub(crate) fn save(&mut self, table: &TableShard) {
        if let Some(spare) = self.spare
            && table.depth() > 0
            && !self.depths.contains(&Some(table.depth()))
            && table.save(&self.bookmarks[spare])
        {
            self.depths[spare] = Some(table.depth());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_run_goes_on_from_the_latest_level_that_all_have() {
        let none = None;
        let level = Some;
        for (slots, common, straggler) in [
            ([[none, none], [none, none]], none, None),
            ([[level(3), none], [none, none]], none, None),
            ([[level(3), level(5)], [level(3), none]], level(3), None),
            ([[level(7), level(5)], [level(3), level(5)]], level(5), None),
            ([[level(7), level(5)], [level(5), level(7)]], level(7), None),
            ([[level(7), level(5)], [none, none]], none, Some(1)),
        ] {
            let all = slots.map(|depths| Status { depths, is_due: false });
            assert_eq!((Status::common(&all), Status::straggler(&all)), (common, straggler));
        }
    }
}
