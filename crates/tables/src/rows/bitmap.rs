//! Large arrays of zeroed words.

use cubarium_job::Bytes;
use memmap2::MmapMut;

use super::shape::Shape;
use crate::TableError;

/// A row is read as a whole vector, which may reach this far past the last word.
const PADDING_BYTES: usize = 16;

/// One bit for each position.
pub(super) struct Bitmap(MmapMut);

impl Bitmap {
    pub(super) fn new(shape: &Shape) -> Result<Self, TableError> {
        let bytes = shape.rows * 4 * shape.stride() as u64 + PADDING_BYTES as u64;
        let map = usize::try_from(bytes).ok().and_then(|bytes| MmapMut::map_anon(bytes).ok());
        let map = map.ok_or(TableError::OutOfMemory(Bytes(bytes)))?;
        // Neighbours lie far apart, so huge pages save many address translations. It is only advice.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map))
    }

    pub(super) fn words(&self) -> &[u32] {
        bytemuck::cast_slice(&self.0[..self.0.len() - PADDING_BYTES])
    }

    pub(super) fn words_mut(&mut self) -> &mut [u32] {
        let end = self.0.len() - PADDING_BYTES;
        bytemuck::cast_slice_mut(&mut self.0[..end])
    }

    /// The words, and the padding after them.
    pub(super) fn padded(&self) -> &[u32] {
        bytemuck::cast_slice(&self.0)
    }
}
