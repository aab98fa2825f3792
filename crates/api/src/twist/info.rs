//! What is known of a study without a search.

use serde::Serialize;

use super::study::{Study, note};
use crate::error::Error;
use crate::json::{BigCount, as_text};

/// The result of [`info`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Info {
    /// The order of the group that the moves make, as if nothing blocked them.
    #[serde(serialize_with = "as_text")]
    pub group_order: BigCount,
    /// The positions in the whole table, where that can be known.
    pub positions: Option<BigCount>,
    /// The symmetries of the moves and the solved puzzle, if they were determined.
    pub symmetries: Option<BigCount>,
    /// The memory that the whole table would take, if that is known.
    pub table_bytes: Option<u64>,
    /// Whether the moves can turn the whole puzzle, so that a table counts a position many times.
    pub turns_whole_puzzle: bool,
    /// What the puzzle's definition says of every result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// Tells the group's order, the positions, the symmetries and a table's size.
pub fn info(study: &Study) -> Result<Info, Error> {
    let info = study.compiled.info()?;
    Ok(Info {
        group_order: info.group_order.into(),
        positions: info.positions.map(BigCount),
        symmetries: info.symmetries.map(BigCount),
        table_bytes: info.memory.map(|memory| memory.0),
        turns_whole_puzzle: info.turns_whole_puzzle,
        note: note(study.puzzle()),
    })
}
