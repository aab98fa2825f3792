//! The gaps of the pairs that came up lately, where one comparison finds them.

use fearless_simd::Simd;

use crate::gaps::{FREE, Gaps, Offset};
use crate::layers::{CLEAR, Rooms};
use crate::{Cell, PoseId};

/// The bits of a pose's number, and of each coordinate of an offset, in a key.
pub(super) const POSE_BITS: u32 = 17;
pub(super) const AXIS_BITS: u32 = 10;
const OFFSET_BITS: u32 = 3 * AXIS_BITS;
/// So many slots take 256 KiB, which leaves room for the positions in a processor's second cache.
const SLOT_BITS: u32 = 14;

/// A vector as one number, to which others can be added.
#[inline(always)]
pub(super) fn packed(cell: Cell) -> i32 {
    cell.x + (cell.y << AXIS_BITS) + (cell.z << (2 * AXIS_BITS))
}

fn unpacked(mut rest: i32) -> [i32; 3] {
    [(); 3].map(|()| {
        let low = rest << (32 - AXIS_BITS) >> (32 - AXIS_BITS);
        rest = (rest - low) >> AXIS_BITS;
        low
    })
}

/// Each pair has one slot, which it takes from whatever was there.
#[derive(Debug, Default)]
pub(super) struct RecentPairs {
    /// A key, which is never zero, and its rooms. There is none until the first is needed.
    slots: Vec<[u64; 2]>,
}

impl RecentPairs {
    /// The rooms when `second` lies at the [`packed`] `offset` from `first`.
    #[inline(always)]
    pub(super) fn between<S: Simd>(
        &mut self,
        simd: S,
        poses: [PoseId; 2],
        offset: i32,
        gaps: &mut Gaps<'_>,
    ) -> Rooms {
        let both = u64::from(poses[0].0 + 1) << POSE_BITS | u64::from(poses[1].0);
        let key = both << OFFSET_BITS | u64::from(offset as u32) & ((1 << OFFSET_BITS) - 1);
        let slot =
            ((key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize;
        match self.slots.get(slot) {
            Some(&[known, rooms]) if known == key => rooms,
            _ => self.keep(slot, key, measured(simd, poses, offset, gaps)),
        }
    }

    #[cold]
    fn keep(&mut self, slot: usize, key: u64, rooms: Rooms) -> Rooms {
        if self.slots.is_empty() {
            self.slots = vec![[0; 2]; 1 << SLOT_BITS];
        }
        self.slots[slot] = [key, rooms];
        rooms
    }
}

#[cold]
fn measured<S: Simd>(
    simd: S,
    [first, second]: [PoseId; 2],
    offset: i32,
    gaps: &mut Gaps<'_>,
) -> Rooms {
    let offset = unpacked(offset);
    // Small poses are measured sooner than they are found in a large table.
    let layers = gaps.kit.pose(first).layers().zip(gaps.kit.pose(second).layers());
    if let Some((own, other)) = layers {
        return simd.vectorize(
            #[inline(always)]
            || own.measure(simd, other, offset),
        );
    }
    let clearances = gaps.between(first, second, Offset::of(offset.into())).clearances;
    let byte = |room: u16| if room == FREE { CLEAR } else { room.min(u16::from(CLEAR - 1)) as u8 };
    Rooms::from_le_bytes(std::array::from_fn(|index| byte(clearances[index / 4][index % 4])))
}
