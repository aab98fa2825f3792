//! Tables as bytes.
//!
//! ```text
//! space's hash, u128 │ complete, u8 │ deepest level, u64 │ depths, u64 × count │ form, u8 │ distances
//! ```
//!
//! Numbers are little-endian, and a list follows its count, a u64.

use std::io;
use std::io::Write;

use cubarium_job::Stored;
use cubarium_state::Space;
use xxhash_rust::xxh3::xxh3_128;

use crate::stored::{
    DENSE, Dense, ReadError, Reader, SORTED, SYMMETRIC_ROWS, SYMMETRIC_SORTED, Sorted, write_list,
};
use crate::symmetric::SymmetricDistances;
use crate::table::Distances;
use crate::{Engine, Reason, Stats, Table};

impl Table {
    /// Writes the table with its distances. That takes at most about 2 bits a position if every move can be undone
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
            [SORTED] => {
                (Engine::Hashed, Box::new(Sorted::read((space, false), reader, bytes.clone())?))
            }
            [SYMMETRIC_ROWS] => (
                Engine::SymmetricRows,
                Box::new(SymmetricDistances::read(space, reader, bytes.clone())?),
            ),
            [SYMMETRIC_SORTED] => (
                Engine::SymmetricHashed,
                Box::new(Sorted::read((space, true), reader, bytes.clone())?),
            ),
            _ => return Err(ReadError::Damaged),
        };
        Ok(Self {
            space: space.clone(),
            depths,
            classes: None,
            deepest,
            is_complete: is_complete == 1,
            farthest: Vec::new(),
            distances: Some(distances),
            stats: Stats { engine, reason: Reason::Stored, positions_per_lookup: 1, lookups: 0 },
        })
    }
}
