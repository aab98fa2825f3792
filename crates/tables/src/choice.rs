//! Choosing an engine from the structure of a space, or refusing one that cannot fit.

use cubarium_job::{Bytes, Job, Shard};
use cubarium_state::{Numbering, NumberingError, Space, Symmetry};

use crate::growth::Growth;
use crate::layouts::{Layouts, plain_cost, symmetries_for};
use crate::record::{Counts, Record};
use crate::{Engine, Reason, Request, SavedLevel, Table, TableError, TableShard, hashed};

/// Below this many positions, compiling moves for rows takes longer than a hashed search.
const FEW_POSITIONS: u64 = 2000;
/// A partial table is hashed if it holds less than one in so many of the positions.
const SPARSE_RATIO: f64 = 400.0;
/// A forecast of a partial table's size is trusted to within this factor.
const FORECAST_DOUBT: f64 = 2.0;
/// From this many positions on, the least memory is reckoned as if they could be put in rows.
const BEYOND_NUMBERING: f64 = (1u64 << 63) as f64;
/// Rows take two bits a position.
const POSITIONS_PER_BYTE: f64 = 4.0;
/// Fewer positions than this are hashed in less time than it takes to number the space.
const QUICKLY_HASHED: f64 = 1e5;
/// The nanoseconds for a hashed position, and for each of its slots.
const HASHED_COST: f64 = 60.0;
const SLOT_COST: f64 = 2.0;

/// A request, and what has been found out about it.
struct Choice<'a> {
    space: &'a Space,
    request: &'a Request,
    job: &'a Job,
    /// The size of a partial table, which is far too high once the levels stop growing.
    wanted: Option<f64>,
}

fn build(space: &Space, request: &Request, job: &Job) -> Result<Table, TableError> {
    let total_at = |depth: usize| Growth::of(space, job).map(|growth| growth.total_at(depth));
    let choice =
        Choice { space, request, job, wanted: request.max_depth.map(total_at).transpose()? };
    let most = choice.wanted.unwrap_or(f64::INFINITY);
    if !space.rules().is_empty() {
        return choice.hashed(most, Reason::Rules);
    } else if !request.equivalences.is_empty() {
        return choice.hashed(most, Reason::Equivalences);
    } else if matches!(request.engine, Some(Engine::Hashed | Engine::SymmetricHashed)) {
        return choice.hashed(most, Reason::Requested);
    }
    let is_free_choice = request.engine.is_none();
    if let Some(wanted) = choice.wanted.filter(|&wanted| is_free_choice && wanted < QUICKLY_HASHED)
    {
        return choice.hashed(wanted, Reason::Partial);
    }
    let numbering = match Numbering::new(&space.goals()[0], &space.effects()) {
        Ok(numbering) => numbering,
        Err(NumberingError::TooLarge { at_least }) => {
            let positions = u128::try_from(at_least).map_or(f64::INFINITY, |count| count as f64);
            let reason = if choice.wanted.is_some() { Reason::Partial } else { Reason::Irregular };
            return choice.hashed_or_refused(positions, reason);
        }
        Err(_) => return choice.hashed(most, Reason::Irregular),
    };
    let size = numbering.size() as f64;
    if space.goals().iter().any(|goal| numbering.rank(goal).is_none()) {
        choice.hashed_or_refused(size, Reason::SeparateGoals)
    } else if is_free_choice && numbering.size() < FEW_POSITIONS {
        choice.hashed(size, Reason::Small)
    } else if is_free_choice && choice.wanted.is_some_and(|wanted| wanted * SPARSE_RATIO < size) {
        choice.hashed_or_refused(size, Reason::Partial)
    } else {
        choice.rows(&numbering)
    }
}

impl Choice<'_> {
    /// The quickest rows that fit.
    fn rows(&self, numbering: &Numbering) -> Result<Table, TableError> {
        let Self { space, request, job, .. } = *self;
        let size = numbering.size() as f64;
        let symmetries = symmetries_for(space, request, plain_cost(space, numbering.size()), job)?;
        let reason = if request.engine.is_none() { Reason::Group } else { Reason::Requested };
        let mut needs = Vec::new();
        // Which of the farthest positions are kept depends on the layout, and must not on the memory.
        let most = if request.farthest > 0 { 1 } else { usize::MAX };
        for (layout, memory) in Layouts::new(space, request, numbering, &symmetries).take(most) {
            if memory > job.memory() {
                needs.push(memory);
            } else if let Some(table) =
                TableShard::laid_out(space, request, (layout, reason), Shard::WHOLE, job)?
            {
                return table.finish(job);
            }
        }
        match needs.into_iter().min() {
            Some(_) if self.wanted.is_some() => self.hashed_or_refused(size, Reason::Partial),
            Some(needed) => self.refuse(needed, &symmetries),
            None => self.hashed_or_refused(size, Reason::Irregular),
        }
    }

    fn symmetries_to_hash(&self, positions: f64) -> Result<Vec<Symmetry>, TableError> {
        let each = HASHED_COST + SLOT_COST * self.space.goals()[0].pieces().len() as f64;
        symmetries_for(self.space, self.request, positions * each, self.job)
    }

    /// Hashes about so many positions.
    fn hashed(&self, positions: f64, reason: Reason) -> Result<Table, TableError> {
        let symmetries = self.symmetries_to_hash(positions)?;
        hashed::build(self.space, self.request, (&symmetries, reason), self.job)
    }

    fn hashed_or_refused(&self, positions: f64, reason: Reason) -> Result<Table, TableError> {
        let positions = self.wanted.map_or(positions, |wanted| wanted.min(positions));
        let symmetries = self.symmetries_to_hash(positions)?;
        let classes = positions / symmetries.len().max(1) as f64;
        let bytes = classes * hashed::bytes_per_position(self.space) as f64;
        // A forecast may be too high, so the search itself has the last word in a close case.
        match bytes / if self.wanted.is_some() { FORECAST_DOUBT } else { 1.0 } {
            likely if likely <= self.job.memory().0 as f64 => {
                hashed::build(self.space, self.request, (&symmetries, reason), self.job)
            }
            _ if positions >= BEYOND_NUMBERING => {
                self.refuse(Bytes((classes / POSITIONS_PER_BYTE) as u64), &symmetries)
            }
            _ => self.refuse(Bytes(bytes as u64), &symmetries),
        }
    }

    fn refuse(&self, needed: Bytes, symmetries: &[Symmetry]) -> Result<Table, TableError> {
        let budget = self.job.memory();
        let classes = budget.0 / hashed::bytes_per_position(self.space);
        // Symmetric positions make the classes more than their share, most of all in the first levels.
        let positions = classes.saturating_mul((symmetries.len() as u64 * 3 / 4).max(1));
        let depth_that_fits = Growth::of(self.space, self.job)?.depth_within(positions);
        Err(TableError::TooLarge { needed, budget, depth_that_fits })
    }
}

impl Table {
    /// Searches the space on the job's threads. One that cannot fit is refused before the search.
    pub fn build(space: &Space, request: &Request, job: &Job) -> Result<Self, TableError> {
        // A saved level settles the engine, whatever the memory is now.
        let table = match Record::recall(&request.bookmark, space)? {
            Some((Record::Counted(counts), _)) => return Ok(counts.into_table(space, None)?),
            Some((Record::CountedClasses(counts, classes), _)) => {
                return Ok(counts.into_table(space, Some(classes))?);
            }
            Some((record @ (Record::Rows(_) | Record::SymmetricRows(_)), bulk)) => {
                TableShard::resume(space, request, SavedLevel { record, bulk }, job)?.finish(job)?
            }
            Some((Record::Hashed(header), keys)) => {
                hashed::resume(space, (header, None, keys), request, job)?
            }
            Some((Record::SymmetricHashed(header, maps), keys)) => {
                hashed::resume(space, (header, Some(maps), keys), request, job)?
            }
            None => build(space, request, job)?,
        };
        if request.bookmark.is_kept() && !request.keep_distances && request.farthest == 0 {
            Counts::note(&table, &request.bookmark);
        }
        Ok(table)
    }

    /// The least memory that the whole table of a space without rules would take, unless its positions
    /// are too many to number.
    pub fn memory_needed(space: &Space) -> Option<Bytes> {
        let numbering = Numbering::new(&space.goals()[0], &space.effects()).ok()?;
        let request = Request::new();
        let symmetries =
            symmetries_for(space, &request, plain_cost(space, numbering.size()), &Job::new())
                .ok()?;
        Layouts::new(space, &request, &numbering, &symmetries).map(|(_, memory)| memory).min()
    }
}
