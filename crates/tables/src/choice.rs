//! Choosing an engine from the structure of a space, or refusing one that cannot fit.

use std::fmt;

use cubarium_job::{Bytes, Job};
use cubarium_state::{NumberingError, Space};
use serde::{Deserialize, Serialize};

use crate::rows::{self, Shape};
use crate::{Request, Table, TableError, hashed};

/// Below this many positions, compiling moves for rows takes longer than a hashed search.
const FEW_POSITIONS: u64 = 2000;
/// A partial table is hashed if it holds less than one in so many of the positions.
const SPARSE_RATIO: f64 = 400.0;
/// A forecast of a partial table's size is trusted to within this factor.
const FORECAST_DOUBT: f64 = 2.0;
/// From this many positions on, the least memory is reckoned as if they could be put in rows.
const BEYOND_NUMBERING: f64 = (1u64 << 63) as f64;
/// The memory for the trial search that measures how fast levels grow.
const TRIAL_MEMORY: Bytes = Bytes(2 << 20);

/// A way of building a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Engine {
    /// A bit for each position, in rows that a move shuffles at once.
    Rows,
    /// A packed key for each position, in a hash table.
    Hashed,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rows => "rows",
            Self::Hashed => "hashed",
        })
    }
}

/// Why an engine was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reason {
    /// The moves form a group, whose positions can be numbered without gaps.
    Group,
    /// The request named the engine.
    Requested,
    /// Rules stop some moves.
    Rules,
    /// Equivalent positions are counted once.
    Equivalences,
    /// There are few positions.
    Small,
    /// Only a small part of the positions is wanted.
    Partial,
    /// No move leads from one goal to some other.
    SeparateGoals,
    /// The positions cannot be numbered, or moves cannot be compiled, at a fair cost.
    Irregular,
    /// The table was read, not built.
    Stored,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Group => "the moves form a group, so positions can be numbered without gaps",
            Self::Requested => "it was asked for",
            Self::Rules => "some moves can be blocked, so the positions form no group",
            Self::Equivalences => "equivalent positions must be recognised one by one",
            Self::Small => "there are few positions",
            Self::Partial => "only a small part of the positions is wanted",
            Self::SeparateGoals => "the goals cannot be reached from one another",
            Self::Irregular => "large sets of identical pieces do not fall into short rows",
            Self::Stored => "the table was stored that way",
        })
    }
}

pub(crate) fn build(space: &Space, request: &Request, job: &Job) -> Result<Table, TableError> {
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
            _ if positions >= BEYOND_NUMBERING => refuse(Bytes((positions / 4.0) as u64)),
            _ => refuse(Bytes(bytes as u64)),
        }
    };
    let is_free_choice = request.engine.is_none();
    if is_free_choice && wanted.is_some_and(|wanted| wanted < 1e5) {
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
    let row_bytes = Shape::of(&numbering.radices()).memory(space, request);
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

/// The first few levels, from which later ones are forecast.
struct Growth {
    depths: Vec<u64>,
    /// The factor from one level to the next; 0 if there is no next.
    factor: f64,
}

impl Growth {
    fn of(space: &Space, job: &Job) -> Result<Self, TableError> {
        let (depths, is_complete) =
            hashed::first_levels(space, &job.clone().with_threads(1).with_memory(TRIAL_MEMORY))?;
        // Levels often grow by two factors in turn.
        let factor = match depths[..] {
            _ if is_complete => 0.0,
            [_, .., earlier, _, last] => (last as f64 / earlier as f64).sqrt(),
            [.., earlier, last] => last as f64 / earlier as f64,
            _ => space.moves().len() as f64,
        };
        Ok(Self { depths, factor })
    }

    /// The forecast number of positions up to each depth, for as long as that grows.
    fn totals(&self) -> impl Iterator<Item = f64> {
        let last = self.depths.last().map_or(0.0, |&count| count as f64);
        let later =
            std::iter::successors(Some(last * self.factor), |level| Some(level * self.factor));
        let levels = self.depths.iter().map(|&count| count as f64).chain(later.take(10_000));
        levels.take_while(|&level| level >= 1.0).scan(0.0, |total, level| {
            *total += level;
            Some(*total)
        })
    }

    fn total_at(&self, depth: usize) -> f64 {
        self.totals().take(depth.saturating_add(1)).last().unwrap_or(1.0)
    }

    fn depth_within(&self, positions: u64) -> usize {
        self.totals().take_while(|&total| total <= positions as f64).count().saturating_sub(1)
    }
}
