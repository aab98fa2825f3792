//! A bit for each position, in rows of whole words.

use super::shape::Shape;
use crate::TableError;
use crate::pages::Pages;

/// A row is read as a whole vector, which may reach this far past the last word.
const PADDING_BYTES: usize = 16;

/// One bit for each position.
pub(super) struct Bitmap(Pages);

impl Bitmap {
    pub(super) fn new(shape: &Shape) -> Result<Self, TableError> {
        Pages::new(shape.rows * 4 * shape.stride() as u64 + PADDING_BYTES as u64).map(Self)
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
