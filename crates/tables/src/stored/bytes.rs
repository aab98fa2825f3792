//! The parts that every stored form is made of.

use std::io;
use std::io::Write;

use cubarium_job::Stored;

pub(super) const DENSE: u8 = 1;

pub(super) const SORTED: u8 = 2;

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
pub(super) fn tail(bytes: &Stored, length: usize) -> &[u8] {
    let bytes = (**bytes).as_ref();
    &bytes[bytes.len() - length..]
}
