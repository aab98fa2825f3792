//! How fast the levels of a space grow, from a short trial.

use cubarium_job::{Bytes, Job};
use cubarium_state::Space;

use crate::{TableError, hashed};

/// The memory for the trial search that measures how fast levels grow.
const TRIAL_MEMORY: Bytes = Bytes(2 << 20);
/// Levels that do not shrink would be forecast for ever.
const MOST_FORECAST_LEVELS: usize = 10_000;

/// The first few levels, from which later ones are forecast.
pub(crate) struct Growth {
    depths: Vec<u64>,
    /// The factor from one level to the next; 0 if there is no next.
    factor: f64,
}

impl Growth {
    pub(crate) fn of(space: &Space, job: &Job) -> Result<Self, TableError> {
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
        let levels =
            self.depths.iter().map(|&count| count as f64).chain(later.take(MOST_FORECAST_LEVELS));
        levels.take_while(|&level| level >= 1.0).scan(0.0, |total, level| {
            *total += level;
            Some(*total)
        })
    }

    pub(crate) fn total_at(&self, depth: usize) -> f64 {
        self.totals().take(depth.saturating_add(1)).last().unwrap_or(1.0)
    }

    pub(crate) fn depth_within(&self, positions: u64) -> usize {
        self.totals().take_while(|&total| total <= positions as f64).count().saturating_sub(1)
    }
}
