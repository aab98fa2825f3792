//! Why positions cannot be numbered.

use num_bigint::BigUint;

use crate::StateError;

pub(super) const MAX_SIZE_BITS: u64 = 63;

/// Why positions were not numbered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NumberingError {
    /// The goal and the generators are not of one puzzle.
    #[error(transparent)]
    State(#[from] StateError),
    /// There are 2⁶³ positions or more, or one kind of identical pieces has over 2²⁰ arrangements.
    #[error("{}", too_large(at_least))]
    TooLarge {
        /// A lower bound on their number.
        at_least: BigUint,
    },
    /// No numbering of these positions has the layout.
    #[error("the layout is not one of this puzzle's")]
    UnknownLayout,
}

fn too_large(at_least: &BigUint) -> String {
    if at_least.bits() > MAX_SIZE_BITS {
        format!("there are too many positions to number: at least {at_least}")
    } else {
        "one kind of identical pieces has too many arrangements to number: over 2²⁰".to_owned()
    }
}
