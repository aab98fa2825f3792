//! What the search for one separation may spend.

use cubarium_job::{Bytes, Job};

use crate::{ApartError, limits};

/// The moves between looks at the job.
const MOVES_PER_CHECK: u64 = 1 << 14;
/// Following the arrows between this many pieces takes about as long as a move.
const PIECES_PER_MOVE: u64 = 8;

pub(crate) struct Budget<'a> {
    pub(crate) positions: u32,
    pub(crate) job: &'a Job,
}

/// A budget as one search uses it up.
pub(crate) struct Allowance<'a> {
    budget: &'a Budget<'a>,
    bytes_per_position: usize,
    /// Following the arrows of many pieces is the work of many moves.
    moves_per_visit: u64,
    moves: u64,
    most_moves: u64,
    next_check: u64,
}

impl<'a> Allowance<'a> {
    pub(crate) fn new(budget: &'a Budget<'a>, pieces: usize, bytes_per_position: usize) -> Self {
        Self {
            budget,
            bytes_per_position,
            moves_per_visit: (pieces as u64 / PIECES_PER_MOVE).pow(2),
            moves: 0,
            most_moves: u64::from(budget.positions) * limits::MOVES_PER_POSITION,
            next_check: MOVES_PER_CHECK,
        }
    }

    /// Pays for finding what can move in a position.
    #[inline(always)]
    pub(crate) fn visit(&mut self) {
        self.moves += self.moves_per_visit;
    }

    /// Pays for some moves, after which so many `positions` are known. Says whether that was too much.
    #[inline(always)]
    pub(crate) fn spend(&mut self, moves: u16, positions: usize) -> Result<bool, ApartError> {
        self.moves += u64::from(moves);
        if self.moves >= self.next_check {
            self.next_check = self.moves + MOVES_PER_CHECK;
            check(self.budget.job, positions * self.bytes_per_position)?;
        }
        Ok(self.is_spent() || positions > self.budget.positions as usize)
    }

    /// Whether there have been too many moves.
    #[inline(always)]
    pub(crate) fn is_spent(&self) -> bool {
        self.moves > self.most_moves
    }
}

#[cold]
fn check(job: &Job, bytes: usize) -> Result<(), ApartError> {
    // Every thread may be doing the same, and a vector that grows takes twice its length.
    job.afford(Bytes(2 * bytes as u64 * job.threads() as u64))?;
    Ok(job.check()?)
}
