//! Tables as bytes, which are used where they lie.
//!
//! ```text
//! space's hash, u128 │ complete, u8 │ deepest level, u64 │ depths, u64 × count │ form, u8 │ distances
//! ```
//!
//! Numbers are little-endian, and a list follows its count, a u64.

mod dense;
mod sorted;

use std::io::{self, Write};

use cubarium_job::Stored;
use cubarium_state::Space;
use xxhash_rust::xxh3::xxh3_128;

pub(crate) use self::dense::{Dense, Planes};
pub(crate) use self::sorted::{Sorted, write_sorted};
use crate::table::Distances;
use crate::{Engine, Reason, Stats, Table};

const DENSE: u8 = 1;
const SORTED: u8 = 2;

/// Why bytes are no table of a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// They were written for other goals, moves or rules.
    #[error("the table is of another puzzle, or of other moves or goals")]
    Foreign,
    /// They are not as [`Table::write`] writes them.
    #[error("the table is damaged")]
    Damaged,
}

impl Table {
    /// Writes the table with its distances. That takes 2 bits a position if every move can be undone
    /// and positions can be numbered. The bytes have no version and no checksum of their own.
    ///
    /// It is an error if the distances were not [kept](crate::Request::keeping_distances).
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let distances = self.distances.as_ref().ok_or_else(|| {
            io::Error::new(io::ErrorKind::InvalidInput, crate::TableError::NoDistances)
        })?;
        out.write_all(&xxh3_128(&self.space.fingerprint()).to_le_bytes())?;
        out.write_all(&[self.is_complete.into()])?;
        out.write_all(&(self.deepest as u64).to_le_bytes())?;
        write_list(out, &self.depths)?;
        distances.write(&self.space, out)
    }

    /// The table that [`Self::write`] wrote for this space. Its bytes are not copied. If they were
    /// changed, it may miss solutions or give long ones, but never a sequence that does not solve.
    pub fn read(space: &Space, bytes: Stored) -> Result<Self, ReadError> {
        let mut reader = Reader((*bytes).as_ref());
        if u128::from_le_bytes(reader.array()?) != xxh3_128(&space.fingerprint()) {
            return Err(ReadError::Foreign);
        }
        let [is_complete] = reader.array()?;
        let deepest = reader.count()?;
        let depths = reader.list()?;
        let total = depths.iter().try_fold(0, |total: u64, &count| total.checked_add(count));
        if total.is_none_or(|total| total == 0) || deepest > 8 * (*bytes).as_ref().len() {
            return Err(ReadError::Damaged);
        }
        let (engine, distances): (Engine, Box<dyn Distances>) = match reader.array()? {
            [DENSE] => (Engine::Rows, Box::new(Dense::read(space, reader, bytes.clone())?)),
            [SORTED] => (Engine::Hashed, Box::new(Sorted::read(space, reader, bytes.clone())?)),
            _ => return Err(ReadError::Damaged),
        };
        Ok(Self {
            space: space.clone(),
            depths,
            deepest,
            is_complete: is_complete == 1,
            farthest: Vec::new(),
            distances: Some(distances),
            stats: Stats { engine, reason: Reason::Stored, positions_per_lookup: 1, lookups: 0 },
        })
    }
}

pub(crate) fn write_list(out: &mut dyn Write, numbers: &[u64]) -> io::Result<()> {
    [numbers.len() as u64]
        .iter()
        .chain(numbers)
        .try_for_each(|number| out.write_all(&number.to_le_bytes()))
}

/// The bytes that are still to be read.
pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl Reader<'_> {
    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], ReadError> {
        let (&array, rest) = self.0.split_first_chunk().ok_or(ReadError::Damaged)?;
        self.0 = rest;
        Ok(array)
    }

    pub(crate) fn count(&mut self) -> Result<usize, ReadError> {
        usize::try_from(u64::from_le_bytes(self.array()?)).map_err(|_| ReadError::Damaged)
    }

    pub(crate) fn list(&mut self) -> Result<Vec<u64>, ReadError> {
        (0..self.count()?).map(|_| self.array().map(u64::from_le_bytes)).collect()
    }
}

/// The last `length` bytes of what is stored.
fn tail(bytes: &Stored, length: usize) -> &[u8] {
    let bytes = (**bytes).as_ref();
    &bytes[bytes.len() - length..]
}
