//! Why a search of a tower did not finish.

use cubarium_job::OverBudget;

use crate::Cancelled;

/// Why a search did not finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The observer stopped it.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// It needs more memory than its job allows.
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
}
