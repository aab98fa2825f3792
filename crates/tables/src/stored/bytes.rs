//! The parts that every stored form is made of.

use std::cmp::Ordering;
use std::io;
use std::io::Write;

use cubarium_job::Stored;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The forms of distances. A change to one takes a new number.
pub(crate) const DENSE: u8 = 1;
pub(crate) const SORTED: u8 = 2;
pub(crate) const SYMMETRIC_ROWS: u8 = 3;
pub(crate) const SYMMETRIC_SORTED: u8 = 4;

/// Why bytes are no table of a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// They were written for other goals, moves or rules.
    #[error("the table is of another puzzle, or of other moves or goals")]
    Foreign,
    /// They are not as [`Table::write`](crate::Table::write) writes them.
    #[error("the table is damaged")]
    Damaged,
}

pub(crate) fn write_list(out: &mut dyn Write, numbers: &[u64]) -> io::Result<()> {
    [numbers.len() as u64]
        .iter()
        .chain(numbers)
        .try_for_each(|number| out.write_all(&number.to_le_bytes()))
}

/// Writes a value in postcard's encoding.
pub(crate) fn write_value(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    out.write_all(&postcard::to_stdvec(value).map_err(io::Error::other)?)
}

/// The rest of the record that begins with `key`, among sorted ones of one length.
pub(crate) fn find_record<'a>(records: &'a [u8], length: usize, key: &[u8]) -> Option<&'a [u8]> {
    let mut left = 0..records.len() / length;
    while !left.is_empty() {
        let middle = left.start.midpoint(left.end);
        let (own, rest) = records[middle * length..][..length].split_at(key.len());
        match own.cmp(key) {
            Ordering::Less => left.start = middle + 1,
            Ordering::Greater => left.end = middle,
            Ordering::Equal => return Some(rest),
        }
    }
    None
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

    pub(crate) fn value<T: DeserializeOwned>(&mut self) -> Result<T, ReadError> {
        let (value, rest) = postcard::take_from_bytes(self.0).or(Err(ReadError::Damaged))?;
        self.0 = rest;
        Ok(value)
    }

    pub(crate) fn list(&mut self) -> Result<Vec<u64>, ReadError> {
        (0..self.count()?).map(|_| self.array().map(u64::from_le_bytes)).collect()
    }
}

/// The last `length` bytes of what is stored.
pub(super) fn tail(bytes: &Stored, length: usize) -> &[u8] {
    let bytes = (**bytes).as_ref();
    &bytes[bytes.len() - length..]
}
