//! A small shape as a word for each of its layers.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::Shape;
use crate::lines::across;

const SIDE: usize = 8;
/// The room before a piece that is not in the way. All others are shorter wherever they are used.
pub(crate) const CLEAR: u8 = u8::MAX;

/// A byte for each axis, from the lowest, with how far the first of two pieces can go forwards; and from
/// the fifth the same for the second. The fourth is [`CLEAR`] unless they overlap.
pub(crate) type Rooms = u64;

/// A normalised shape of up to 8 × 8 × 8, sliced along each axis.
#[derive(Debug)]
pub(crate) struct Layers {
    extent: [i32; 3],
    /// By axis and layer: a byte for each row.
    layers: [[u64; SIDE]; 3],
}

impl Layers {
    pub(crate) fn new(shape: &Shape) -> Option<Self> {
        let extent = shape.extent();
        extent.iter().all(|&side| side <= SIDE as i32).then(|| {
            let mut layers = [[0; SIDE]; 3];
            for cell in shape.cells().map(crate::Cell::to_array) {
                for (axis, layers) in layers.iter_mut().enumerate() {
                    let [row, column] = across(axis).map(|other| cell[other]);
                    layers[cell[axis] as usize] |= 1 << (8 * row + column);
                }
            }
            Self { extent, layers }
        })
    }

    /// The rooms when `other` lies at `offset` from this one.
    #[inline(always)]
    pub(crate) fn measure<S: Simd>(&self, simd: S, other: &Self, offset: [i32; 3]) -> Rooms {
        let mut rooms = Rooms::MAX;
        for axis in 0..3 {
            let [down, right] = across(axis).map(|side| offset[side]);
            if down.abs().max(right.abs()) >= SIDE as i32 {
                continue;
            }
            // A bit for each difference between the layers of two cells in one line, the least first.
            let mut meetings = 0u32;
            let own = u64x8::load_array_ref(simd, &self.layers[axis]);
            let (kept, shift) = (staying(right), 8 * down + right);
            let theirs = (u64x8::load_array_ref(simd, &other.layers[axis]) & kept)
                << shift.max(0) as u32
                >> (-shift).max(0) as u32;
            for &layer in &theirs.to_array()[..other.extent[axis] as usize] {
                meetings = meetings << 1 | u32::from(!(own & layer).simd_eq(0).to_bitmask() as u8);
            }
            // The bit of the cells that are level with each other.
            let level = other.extent[axis] - 1 + offset[axis];
            let below = |bit: i32| (1u32 << bit.clamp(0, 2 * SIDE as i32)) - 1;
            let (ahead, behind) = (meetings & below(level), meetings & !below(level + 1));
            if ahead | behind != meetings {
                return 0;
            }
            let nearest_ahead = 31 - ahead.leading_zeros() as i32;
            let gaps = [level - nearest_ahead - 1, behind.trailing_zeros() as i32 - level - 1];
            for (byte, met, gap) in [(axis, ahead, gaps[0]), (4 + axis, behind, gaps[1])] {
                let room = if met == 0 { CLEAR } else { gap.min(i32::from(CLEAR - 1)) as u8 };
                rooms ^= Rooms::from(!room) << (8 * byte);
            }
        }
        rooms
    }
}

/// The cells of a layer that stay in their rows when it moves by under 8 columns.
#[inline(always)]
fn staying(right: i32) -> u64 {
    ((0xff00 >> (8 + right)) & 0xff) * 0x0101_0101_0101_0101
}
