//! Folding solutions into a value, in their fixed order, in shards and across runs.

use std::ops::ControlFlow;

use cubarium_job::{BadBookmark, Outlet, Shard, Stopped};

use crate::digest::Digest;
use crate::keeping::{Bookmark, Keepable};
use crate::memory::Backlog;
use crate::meter::{Finished, ProgressMeter};
use crate::share::Part;
use crate::tasks::{Split, Task, TaskSplitter, Tasks};
use crate::walker::{Findings, Walker};
use crate::{Cancelled, Job, Search, Solution, WorkShare};

/// With fewer legs than this for each shard, the shards would be uneven. But such a search is short,
/// so each walks all of it, and the solutions are dealt out instead.
const FEWEST_LEGS: u64 = 8;
/// What is selected from a solution is taken to need this much, and so much more for each option.
const BYTES_PER_SOLUTION: u64 = 192;
const BYTES_PER_OPTION: u64 = 12;

/// Where a solution comes in a search's order. It is the same in every shard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "bookmarks", derive(serde::Serialize, serde::Deserialize))]
pub struct Ordinal(u64, u64);

/// What a bookmark holds before the value, with the digest of the search or of its tasks.
#[cfg_attr(feature = "bookmarks", derive(serde::Serialize, serde::Deserialize))]
enum Record {
    Folded(Digest, WorkShare),
    /// With the first place that has not been folded, and the sums of the legs before its own.
    Walking(Digest, Split, Ordinal, Finished),
}

enum Message<T> {
    /// With the memory that they take.
    Found(Vec<(Ordinal, T)>, u64),
    /// The leg with this number is over.
    End(u64, Finished),
}

struct Leg {
    number: u64,
    /// Its place among the legs that this run walks.
    turn: u64,
    task: Task,
}

impl Search<'_> {
    /// Does as [`Self::stream`] for one shard's solutions, which `add` adds to `value` with their
    /// places. The value is saved at `bookmark`; if one is there, it is taken and the search goes on
    /// after the last solution in it.
    ///
    /// If `add` takes long, it may offer the value to be saved meanwhile, and it may be cancelled. Either
    /// way the solution counts as added, so what is left to do for it must be in the value.
    #[cfg(feature = "bookmarks")]
    pub fn fold<V: serde::Serialize + serde::de::DeserializeOwned, T: Send>(
        &self,
        value: &mut V,
        shard: Shard,
        bookmark: &Bookmark,
        job: &Job,
        select: impl Fn(Solution) -> Option<T> + Sync,
        add: impl FnMut(&mut V, (Ordinal, T), &dyn Fn(&V)) -> Result<ControlFlow<()>, Cancelled>,
    ) -> Result<WorkShare, Stopped> {
        self.fold_share(value, shard, bookmark, job, select, add)
    }

    pub(crate) fn fold_share<V: Keepable, T: Send>(
        &self,
        value: &mut V,
        shard: Shard,
        bookmark: &Bookmark,
        job: &Job,
        select: impl Fn(Solution) -> Option<T> + Sync,
        mut add: impl FnMut(&mut V, (Ordinal, T), &dyn Fn(&V)) -> Result<ControlFlow<()>, Cancelled>,
    ) -> Result<WorkShare, Stopped> {
        let (tasks, first, mut work) = match bookmark.recall()? {
            Some((Record::Folded(digest, share), saved)) if digest == self.digest([]) => {
                *value = saved;
                return Ok(share);
            }
            Some((Record::Folded(..), _)) => return Err(BadBookmark.into()),
            Some((Record::Walking(digest, split, next, work), saved)) => {
                let tasks = Tasks::again(self, split, &digest, job)?;
                *value = saved;
                (tasks, next, work)
            }
            None => (Tasks::in_order(self, job)?, Ordinal::default(), Finished::default()),
        };
        let digest = (bookmark.is_kept() || shard != Shard::WHOLE).then(|| tasks.digest(self));
        let save = |next: Ordinal, work: Finished, value: &V| {
            if let Some(digest) = &digest {
                bookmark.save(&(
                    Record::Walking(digest.clone(), tasks.split.clone(), next, work),
                    value,
                ));
            }
        };
        let offer = |next: Ordinal, work: Finished, value: &V| {
            if bookmark.is_due(0) {
                save(next, work, value);
            }
        };
        let walks_all = tasks.leg_count() < FEWEST_LEGS * shard.count() as u64;
        let meter =
            ProgressMeter::new(self, &tasks, if walks_all { 1 } else { shard.count() }, work, job);
        let keep = |place: Ordinal, solution: Solution| {
            let is_own = place >= first && (!walks_all || shard.takes(place.0 + place.1));
            is_own.then(|| select(solution)).flatten()
        };
        let legs =
            (first.0..tasks.leg_count()).filter(|&leg| walks_all || tasks.is_dealt(leg, shard));

        let mut splitter = TaskSplitter::new(job.vector_path());
        let mut next = first;
        let mut flow = Ok(ControlFlow::Continue(()));
        let search = &tasks.on_engine(self);
        let backlog = Backlog::new(job);
        let walked = search.fitted(job).stream(
            legs.zip(0..).map(|(number, turn)| Leg {
                number,
                turn,
                task: splitter.leg(search, &tasks, number),
            }),
            || search.walker(job.vector_path()),
            |walker, leg, outlet| walk(&meter, walker.as_mut(), leg, &keep, &backlog, outlet),
            |message| {
                match message {
                    Message::Found(found, bytes) => {
                        for (place, item) in found {
                            next = Ordinal(place.0, place.1 + 1);
                            flow = add(value, (place, item), &|value| offer(next, work, value));
                            if flow != Ok(ControlFlow::Continue(())) {
                                return ControlFlow::Break(());
                            }
                        }
                        backlog.consume(bytes);
                    }
                    Message::End(leg, mut finished) => {
                        backlog.end_leg();
                        // A leg that every shard walks is counted by one.
                        finished.nodes *= u64::from(tasks.is_dealt(leg, shard));
                        work += finished;
                        next = Ordinal(leg + 1, 0);
                    }
                }
                offer(next, work, value);
                ControlFlow::Continue(())
            },
        );
        // After a break the value is final, even if a thread that ran ahead was cancelled.
        let nodes = match (flow, walked) {
            (Ok(ControlFlow::Break(())), _) => meter.nodes(),
            (Ok(_), Ok(())) => work.nodes,
            _ => {
                save(next, work, value);
                return Err(Cancelled.into());
            }
        };
        let share = WorkShare { part: Part::new(digest, shard), stats: tasks.stats(nodes) };
        if bookmark.is_kept() {
            bookmark.note(&(Record::Folded(self.digest([]), share.clone()), value));
        }
        Ok(share)
    }
}

/// Walks a leg, and sends what `keep` makes of its solutions.
fn walk<T>(
    meter: &ProgressMeter<'_>,
    walker: &mut dyn Walker,
    Leg { number, turn, task }: Leg,
    keep: &impl Fn(Ordinal, Solution) -> Option<T>,
    backlog: &Backlog,
    outlet: &mut Outlet<'_, Message<T>>,
) -> Result<(), Cancelled> {
    let mut places = (0..).map(|index| Ordinal(number, index));
    let finished = meter.run(walker, &task, &mut Findings::keeping_solutions(), |findings| {
        let found = findings.kept.iter_mut().flat_map(|kept| kept.drain(..)).zip(&mut places);
        let mut bytes = 0;
        let kept: Vec<(Ordinal, T)> = found
            .filter_map(|(options, place)| {
                let own_bytes = BYTES_PER_SOLUTION + BYTES_PER_OPTION * options.len() as u64;
                let item = keep(place, Solution::new(options, task.start))?;
                bytes += own_bytes;
                Some((place, item))
            })
            .collect();
        if !kept.is_empty() {
            backlog.add(turn, bytes, || outlet.is_open());
            outlet.send(Message::Found(kept, bytes));
        }
        outlet.is_open()
    })?;
    outlet.send(Message::End(number, finished));
    Ok(())
}
