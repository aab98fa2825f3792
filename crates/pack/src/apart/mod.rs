//! Which packings can be built by sliding, and how hard they are to take apart.

mod inspection;
mod rig;
mod survey;

use std::ops::ControlFlow;

use cubarium_apart::{Separator, Verdict};
use cubarium_search::WorkShare;
use serde::{Deserialize, Serialize};

use self::inspection::{Halt, Inspection, Progress, Survivor};
use self::rig::Rig;
use self::survey::Tally;
pub use self::survey::{Sets, Sieve, Survey};
use crate::classes::check_alike;
use crate::{Disassembly, PackError, Packer, Packing, Shard};

/// One shard's share of the [`Survey`]s, with the assemblies that it may have to list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SurveyShare {
    tally: Tally,
    survivors: Vec<Survivor>,
    work: Option<WorkShare>,
}

/// Hears of each assembly that passes a [`Sieve`], and may stop the search.
pub type Listener<'a> = dyn FnMut(Packing, Disassembly) -> ControlFlow<()> + 'a;

impl Packer<'_> {
    /// As [`solve`](Self::solve), and tells of each packing whether it can be built by sliding. The
    /// moves number the pieces as [`Packing::placements`] does.
    pub fn solve_and_build(
        &self,
        mut consume: impl FnMut(Packing, Verdict) -> ControlFlow<()>,
    ) -> Result<Option<crate::Stats>, PackError> {
        let rig = Rig::new(self)?;
        let (mut separator, mut failure) = (Separator::new(&rig.kit, &self.job), None);
        let stats =
            self.classes(|mut class| match rig.test(&mut separator, &mut class.placements) {
                Ok(verdict) => {
                    consume(Packing::new(self.puzzle, &self.board, &class.placements), verdict)
                }
                Err(error) => {
                    failure = Some(error);
                    ControlFlow::Break(())
                }
            })?;
        failure.map_or(Ok(stats), |error| Err(error.into()))
    }

    /// Tests one packing of each class, on all the job's threads. It gives one survey, or one for
    /// each set of pieces if the sieve says so. If the listener stops it, they cover what was tested.
    ///
    /// With a bookmark, the assemblies that the listener hears of are kept in memory and saved, and a
    /// run that goes on tells of them again.
    pub fn apart(
        &self,
        sieve: &Sieve,
        mut listener: Option<&mut Listener<'_>>,
    ) -> Result<Vec<Survey>, PackError> {
        let (rig, mut progress) = (Rig::new(self)?, Progress::default());
        let wanted = if listener.is_some() { sieve.max_listed } else { 0 };
        let outcome = Inspection::new(self, (sieve, wanted), &rig, listener.as_deref_mut())
            .run(&mut progress, Shard::WHOLE);
        let is_stopped = is_stopped(outcome.map(drop))?;
        if !progress.tally.suits(self) {
            return Err(cubarium_job::BadBookmark.into());
        }
        self.conclude(progress.tally, sieve, &rig, listener.filter(|_| !is_stopped))
    }

    /// Does one shard of [`Self::apart`], and keeps as many assemblies as the sieve would list.
    pub fn apart_shard(&self, sieve: &Sieve, shard: Shard) -> Result<SurveyShare, PackError> {
        let (rig, mut progress, mut work) = (Rig::new(self)?, Progress::default(), None);
        let outcome =
            Inspection::new(self, (sieve, sieve.max_listed), &rig, None).run(&mut progress, shard);
        is_stopped(outcome.map(|done| work = done))?;
        Ok(SurveyShare { tally: progress.tally, survivors: progress.survivors, work })
    }

    /// Does as [`Self::apart`], from what [`Self::apart_shard`] gave for each shard with this sieve.
    pub fn apart_of_shares(
        &self,
        sieve: &Sieve,
        shards: Vec<SurveyShare>,
        mut listener: Option<&mut Listener<'_>>,
    ) -> Result<Vec<Survey>, PackError> {
        check_alike(shards.iter().map(|shard| &shard.work))?;
        let (mut tally, mut survivors) = (Tally::default(), Vec::new());
        for shard in shards {
            tally.absorb(shard.tally);
            survivors.extend(shard.survivors);
        }
        let mut named = survivors.iter().flat_map(|survivor| &survivor.placements);
        if !tally.suits(self)
            || named.any(|&placement| !self.board.placements().contains(&placement))
        {
            return Err(PackError::UnlikeShares);
        }
        survivors.sort_unstable_by_key(|survivor| survivor.place);
        if let Some(listener) = &mut listener {
            let mut listed = survivors.into_iter().zip(0..sieve.max_listed);
            is_stopped(
                listed.try_for_each(|(own, _)| self.announce(&own.placements, own.moves, listener)),
            )?;
        }
        self.conclude(tally, sieve, &Rig::new(self)?, listener)
    }

    /// The surveys. The listener hears now of the one assembly of each unique set.
    fn conclude(
        &self,
        tally: Tally,
        sieve: &Sieve,
        rig: &Rig<'_>,
        listener: Option<&mut Listener<'_>>,
    ) -> Result<Vec<Survey>, PackError> {
        let (surveys, examples): (Vec<Survey>, Vec<_>) = tally.finish(sieve).unzip();
        if let Some(listener) = listener.filter(|_| sieve.sets == Sets::Unique) {
            let mut separator =
                Separator::new(&rig.kit, &self.job).with_max_positions(sieve.max_positions);
            let announce = |(mut placements, _)| match rig.test(&mut separator, &mut placements)? {
                Verdict::Apart(moves) => self.announce(&placements, moves, listener),
                _ => Ok(()),
            };
            is_stopped(examples.into_iter().zip(0..sieve.max_listed).try_for_each(announce))?;
        }
        Ok(surveys)
    }
}

/// Whether the listener stopped it.
fn is_stopped(outcome: Result<(), Halt>) -> Result<bool, PackError> {
    match outcome {
        Ok(()) => Ok(false),
        Err(Halt::Listener) => Ok(true),
        Err(Halt::Failed(error)) => Err(error),
    }
}
