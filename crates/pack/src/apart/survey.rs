//! Adding up verdicts, for a whole puzzle or for each set of pieces.

use std::collections::BTreeMap;

use cubarium_apart::{Disassembly, Level, Verdict};
use cubarium_job::Bytes;

use crate::board::PlacementId;
use crate::classes::{Class, Mirror};
use crate::packing::named;
use crate::{PackError, Packer};

/// What a set and a level take in memory, beside their lists.
const BYTES_PER_SET: u64 = 600;
const BYTES_PER_LEVEL: u64 = 100;

/// Whether sets of pieces are surveyed apart. A set and its mirror image are two sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sets {
    /// One survey covers them all.
    #[default]
    Together,
    /// Each set that has a packing gets one. With a least level, it must have one that reaches it.
    Each,
    /// Only the sets of which exactly one packing comes apart, at any level.
    Unique,
}

/// Which assemblies are wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sieve {
    /// The least moves until the first pieces are free.
    pub min_level: u32,
    /// Whether sets of pieces are surveyed apart.
    pub sets: Sets,
    /// The positions that the search for one separation may meet before it is left undecided.
    pub most_positions: u32,
}

impl Default for Sieve {
    fn default() -> Self {
        Self {
            min_level: 1,
            sets: Sets::Together,
            most_positions: cubarium_apart::limits::POSITIONS,
        }
    }
}

/// What became of some assemblies. Those that it does not name are locked, or of one piece.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// If it is of one set: places in [`Definition::pieces`](crate::Definition::pieces), in order,
    /// each with its copies.
    pub pieces: Option<Vec<(usize, u32)>>,
    /// The packings, up to rotation and reflection.
    pub assemblies: u64,
    /// How many come apart at each level that was wanted.
    pub levels: BTreeMap<Level, u64>,
    /// How many come apart below the least level.
    pub too_easy: u64,
    /// How many were left at a limit.
    pub undecided: u64,
}

impl Survey {
    /// How many come apart at the levels that were wanted.
    pub fn separable(&self) -> u64 {
        self.levels.values().sum()
    }
}

/// Surveys in the making.
pub(super) struct Tally<'a> {
    packer: &'a Packer<'a>,
    sieve: &'a Sieve,
    /// By the kinds of a set's pieces: its survey, and a packing that passed.
    sets: BTreeMap<Vec<usize>, (Survey, Vec<PlacementId>)>,
    bytes: u64,
}

impl<'a> Tally<'a> {
    pub(super) fn new(packer: &'a Packer<'a>, sieve: &'a Sieve) -> Self {
        let whole = (sieve.sets == Sets::Together).then(Default::default);
        Self { packer, sieve, sets: whole.into_iter().collect(), bytes: 0 }
    }

    /// Counts a class, and gives its moves back if it passes.
    pub(super) fn add(
        &mut self,
        class: &Class,
        verdict: Verdict,
    ) -> Result<Option<Disassembly>, PackError> {
        let level = verdict.disassembly().map(Disassembly::level).filter(|level| level.first() > 0);
        let is_undecided = matches!(verdict, Verdict::Undecided(_));
        if self.sieve.sets == Sets::Together {
            self.count(&[], level.as_ref(), is_undecided);
        } else {
            self.count(&class.placements, level.as_ref(), is_undecided);
            if let Some(image) = self.image_in_other_set(class) {
                self.count(&image, level.as_ref(), is_undecided);
            }
        }
        self.packer.job.afford(Bytes(self.bytes))?;
        Ok(match verdict {
            Verdict::Apart(moves)
                if level.is_some_and(|level| level.first() >= self.sieve.min_level) =>
            {
                Some(moves)
            }
            _ => None,
        })
    }

    fn kinds(&self, placements: &[PlacementId]) -> Vec<usize> {
        placements.iter().map(|&placement| self.packer.board.kind_of(placement)).collect()
    }

    /// The mirror image of a packing, if it takes other pieces.
    fn image_in_other_set(&self, class: &Class) -> Option<Vec<PlacementId>> {
        let Packer { maps, board, .. } = self.packer;
        let first_reflection = (class.mirror == Mirror::Other).then(|| maps.rotations())?;
        let image = maps.placements(board, first_reflection, &class.placements)?;
        (self.kinds(&image) != self.kinds(&class.placements)).then_some(image)
    }

    fn count(&mut self, placements: &[PlacementId], level: Option<&Level>, is_undecided: bool) {
        let (survey, example) = self.sets.entry(self.kinds(placements)).or_insert_with(|| {
            self.bytes += BYTES_PER_SET + 32 * placements.len() as u64;
            let named = named(self.packer.puzzle, &self.packer.board, placements);
            let copies =
                named.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.len() as u32));
            (Survey { pieces: Some(copies.collect()), ..Survey::default() }, Vec::new())
        });
        survey.assemblies += 1;
        survey.undecided += u64::from(is_undecided);
        let Some(level) = level else { return };
        if level.first() < self.sieve.min_level {
            survey.too_easy += 1;
        } else if let Some(count) = survey.levels.get_mut(level) {
            *count += 1;
        } else {
            self.bytes += BYTES_PER_LEVEL + 4 * level.moves().len() as u64;
            survey.levels.insert(level.clone(), 1);
            placements.clone_into(example);
        }
    }

    /// The surveys that were asked for, each with a packing that passed if it is of one set.
    pub(super) fn finish(self) -> impl Iterator<Item = (Survey, Vec<PlacementId>)> {
        self.sets.into_values().filter(|(survey, _)| match self.sieve.sets {
            Sets::Together => true,
            Sets::Each => self.sieve.min_level <= 1 || survey.separable() + survey.undecided > 0,
            // One that is undecided beside it is reported, so that nobody takes it for locked.
            Sets::Unique => survey.separable() == 1 && survey.too_easy == 0,
        })
    }
}
