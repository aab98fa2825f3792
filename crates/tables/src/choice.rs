//! Choosing an engine from the structure of a space, or refusing one that cannot fit.

use cubarium_job::{Bytes, Job};
use cubarium_state::{NumberingError, Space};

use crate::growth::Growth;
use crate::record::{Counts, Record};
use crate::rows::RowShape;
use crate::{Engine, Reason, Request, SavedLevel, Table, TableError, hashed, rows};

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

fn build(space: &Space, request: &Request, job: &Job) -> Result<Table, TableError> {
    let hashed = |reason: Reason| hashed::build(space, request, reason, job);
    let refuse = |needed: Bytes| {
        let depth_that_fits = Growth::of(space, job)?
            .depth_within(job.memory().0 / hashed::bytes_per_position(space));
        Err(TableError::TooLarge { needed, budget: job.memory(), depth_that_fits })
    };
    if !space.rules().is_empty() {
        return hashed(Reason::Rules);
    } else if !request.equivalences.is_empty() {
        return hashed(Reason::Equivalences);
    } else if request.engine == Some(Engine::Hashed) {
        return hashed(Reason::Requested);
    }

    // The size of a partial table, which is far too high once the levels stop growing.
    let wanted = request
        .max_depth
        .map(|depth| Growth::of(space, job).map(|growth| growth.total_at(depth)))
        .transpose()?;
    let hashed_or_refused = |positions: f64, reason: Reason| {
        let positions = wanted.map_or(positions, |wanted| wanted.min(positions));
        let bytes = positions * hashed::bytes_per_position(space) as f64;
        // A forecast may be too high, so the search itself has the last word in a close case.
        match bytes / if wanted.is_some() { FORECAST_DOUBT } else { 1.0 } {
            likely if likely <= job.memory().0 as f64 => hashed(reason),
            _ if positions >= BEYOND_NUMBERING => {
                refuse(Bytes((positions / POSITIONS_PER_BYTE) as u64))
            }
            _ => refuse(Bytes(bytes as u64)),
        }
    };
    let is_free_choice = request.engine.is_none();
    if is_free_choice && wanted.is_some_and(|wanted| wanted < QUICKLY_HASHED) {
        return hashed(Reason::Partial);
    }
    let numbering = match rows::number(space) {
        Ok(numbering) => numbering,
        Err(NumberingError::TooLarge { at_least }) => {
            let positions = u128::try_from(at_least).map_or(f64::INFINITY, |count| count as f64);
            return hashed_or_refused(
                positions,
                if wanted.is_some() { Reason::Partial } else { Reason::Irregular },
            );
        }
        Err(_) => return hashed(Reason::Irregular),
    };
    let size = numbering.size() as f64;
    let row_bytes = RowShape::of(&numbering.radices()).memory(space, request);
    if space.goals().iter().any(|goal| numbering.rank(goal).is_none()) {
        hashed_or_refused(size, Reason::SeparateGoals)
    } else if is_free_choice && numbering.size() < FEW_POSITIONS {
        hashed(Reason::Small)
    } else if wanted.is_some_and(|wanted| {
        row_bytes > job.memory() || (is_free_choice && wanted * SPARSE_RATIO < size)
    }) {
        hashed_or_refused(size, Reason::Partial)
    } else if row_bytes > job.memory() {
        refuse(row_bytes)
    } else {
        let reason = if is_free_choice { Reason::Group } else { Reason::Requested };
        match rows::build(space, numbering, request, reason, job)? {
            Some(table) => Ok(table),
            None => hashed_or_refused(size, Reason::Irregular),
        }
    }
}

impl Table {
    /// Searches the space on the job's threads. One that cannot fit is refused before the search.
    pub fn build(space: &Space, request: &Request, job: &Job) -> Result<Self, TableError> {
        // A saved level settles the engine, whatever the memory is now.
        let table = match Record::recall(&request.bookmark, space)? {
            Some((Record::Counted(counts), _)) => return Ok(counts.into_table(space)?),
            Some((Record::Rows(header), bitmaps)) => {
                rows::resume(space, SavedLevel { header, bitmaps }, request, job)?
            }
            Some((Record::Hashed(header), keys)) => {
                hashed::resume(space, (header, keys), request, job)?
            }
            None => build(space, request, job)?,
        };
        if request.bookmark.is_kept() && !request.keep_distances && request.farthest == 0 {
            Counts::note(&table, &request.bookmark);
        }
        Ok(table)
    }

    /// The memory that the whole table of a space without rules would take, unless its positions
    /// are too many to number.
    pub fn memory_needed(space: &Space) -> Option<Bytes> {
        Some(
            rows::RowShape::of(&rows::number(space).ok()?.radices()).memory(space, &Request::new()),
        )
    }
}
