//! How far a search of rows has come.

use cubarium_job::Progress;

use super::shard::RowShard;
use crate::forecast;

/// So many new positions reach as many blocks as one random one would.
const CLUSTERING: f64 = 4.0;
/// What every level costs even if it pulls nothing, in passes of one move.
const COPY_COST: f64 = 0.3;

/// The work behind and ahead of a level, in passes over the whole table.
pub(super) struct WorkForecast {
    activity: String,
    found: u64,
    done: f64,
    this_level: f64,
    ahead: f64,
}

impl WorkForecast {
    pub(super) fn new(table: &RowShard) -> Self {
        let RowShard { depths, request, .. } = table;
        let size = table.numbering.size();
        let moves = table.space.moves().len();
        let blocks = table.grew.len() as f64;
        let rows = table.shape.rows as f64;
        let mut unseen = size as f64;
        let mut passes = Vec::new();
        let later = forecast::later_levels(depths, size);
        for level in depths.iter().map(|&count| count as f64).chain(later) {
            // A row is pulled if it is not full, from the neighbours whose blocks grew. New positions
            // cluster, so they reach fewer blocks than random ones would.
            unseen = (unseen - level).max(0.0);
            let spread = 1.0 - (-level / blocks / CLUSTERING).exp();
            passes.push(spread * (1.0 - (-unseen / rows).exp()) + COPY_COST / moves as f64);
        }
        passes.truncate(request.max_depth.unwrap_or(usize::MAX));
        let (behind, rest) = passes.split_at(depths.len() - 1);
        Self {
            activity: format!("depth {}", depths.len()),
            found: depths.iter().sum(),
            done: behind.iter().sum(),
            this_level: rest[0],
            ahead: rest.iter().sum(),
        }
    }

    pub(super) fn progress(&self, share_of_level: f64, found: u64) -> Progress<'_> {
        let fraction = (self.done + share_of_level * self.this_level) / (self.done + self.ahead);
        Progress::new(&self.activity, Some(fraction), self.found + found)
    }
}
