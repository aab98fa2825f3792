//! The gaps of the pairs that came up lately, where one comparison finds them.

use fearless_simd::Simd;

use crate::gaps::{FREE, Gaps, Offset};
use crate::{Cell, PoseId};

/// The bits of a pose's number, and of each coordinate of an offset, in a key.
pub(super) const POSE_BITS: u32 = 17;
pub(super) const AXIS_BITS: u32 = 10;
const OFFSET_BITS: u32 = 3 * AXIS_BITS;
/// So many slots take 256 KiB, which leaves room for the positions in a processor's second cache.
const SLOT_BITS: u32 = 14;

/// The gap to a piece that is not in the way. All others are shorter wherever they are used.
pub(super) const CLEAR: u8 = u8::MAX;

/// By axis, how far the first piece can go forwards, and then the same for the second. The fourth
/// of each is [`CLEAR`] unless they overlap.
pub(super) type Rooms = [u8; 8];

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
    pub(super) fn between<S: Simd>(&mut self, simd: S, poses: [PoseId; 2], offset: i32, gaps: &mut Gaps<'_>) -> Rooms {
        let both = u64::from(poses[0].0 + 1) << POSE_BITS | u64::from(poses[1].0);
        let key = both << OFFSET_BITS | u64::from(offset as u32) & ((1 << OFFSET_BITS) - 1);
        let slot = ((key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize;
        match self.slots.get(slot) {
            Some(&[known, rooms]) if known == key => rooms.to_le_bytes(),
            _ => self.keep(slot, key, measured(simd, poses, offset, gaps)),
        }
    }

    #[cold]
    fn keep(&mut self, slot: usize, key: u64, rooms: Rooms) -> Rooms {
        if self.slots.is_empty() {
            self.slots = vec![[0; 2]; 1 << SLOT_BITS];
        }
        self.slots[slot] = [key, u64::from_le_bytes(rooms)];
        rooms
    }
}

#[cold]
fn measured<S: Simd>(simd: S, [first, second]: [PoseId; 2], offset: i32, gaps: &mut Gaps<'_>) -> Rooms {
    let offset = unpacked(offset);
    // Small poses are measured sooner than they are found in a large table.
    let layers = gaps.kit.pose(first).layers().zip(gaps.kit.pose(second).layers());
    let pair = match layers {
        Some((own, other)) => simd.vectorize(#[inline(always)] || own.measure(simd, other, offset)),
        None => gaps.between(first, second, Offset::of(offset.into())),
    };
    let byte = |room: u16| if room == FREE { CLEAR } else { room.min(u16::from(CLEAR - 1)) as u8 };
    std::array::from_fn(|index| byte(pair.clearances[index / 4][index % 4]))
}
