//! The ways of building a table, and the reasons for each.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A way of building a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Engine {
    /// A bit for each position, in rows that a move shuffles at once.
    Rows,
    /// A packed key for each position, in a hash table.
    Hashed,
    /// Two bits for each position of one row in each class under the space's symmetries.
    SymmetricRows,
    /// A packed key for each class under them.
    SymmetricHashed,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rows => "rows",
            Self::Hashed => "hashed",
            Self::SymmetricRows => "symmetric rows",
            Self::SymmetricHashed => "symmetric hashed",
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
