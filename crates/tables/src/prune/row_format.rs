//! How a pattern's depths lie in its rows.

/// How depths lie in a row: in 4 bits or 8, plus one, with 0 for one that was not marked.
#[derive(Clone, Copy)]
pub(super) struct RowFormat {
    /// 1 for two entries in a byte, and 0 for one.
    pub(super) halving: u32,
    pub(super) row_entries: usize,
}

impl RowFormat {
    pub(super) fn new(columns: usize, is_deep: bool) -> Self {
        Self { halving: (!is_deep).into(), row_entries: columns.next_multiple_of(16) }
    }

    pub(super) fn row_bytes(self) -> usize {
        self.row_entries >> self.halving
    }

    pub(super) fn deepest(self) -> usize {
        255 >> (4 * self.halving)
    }

    /// Where a column is marked, a byte each, so that eight bytes of marks match a word's low halves
    /// of bytes and the next eight its high ones.
    pub(super) fn mark_place(self, column: usize) -> usize {
        if self.halving == 0 {
            column
        } else {
            column & !15 | (column & 1) << 3 | (column & 15) >> 1
        }
    }

    /// Gives `depth` to the marked entries that have none, lists and counts them, and clears the marks.
    pub(super) fn merge(
        self,
        marks: &mut [u8],
        values: &mut [u8],
        depth: usize,
        mut list: Option<&mut Vec<u32>>,
    ) -> u64 {
        let mut count = 0;
        let bits = 8 >> self.halving;
        let marks = marks.as_chunks_mut::<8>().0.chunks_mut(1 << self.halving);
        for ((marks, values), first) in marks.zip(values.as_chunks_mut::<8>().0).zip(0..) {
            let take = |marks: &mut [u8; 8]| u64::from_le_bytes(std::mem::take(marks));
            let marked = marks.iter_mut().rfold(0, |word, marks| word << 4 | take(marks));
            let word = u64::from_le_bytes(*values);
            let known = word | word >> 1 | word >> 2 | word >> 3;
            let mut new = marked & !(known | known >> (bits - 4));
            *values = (word | (new * (depth as u64 + 1))).to_le_bytes();
            // Each field holds 0 or 1, so this product adds them all up in its top byte.
            let pairs = (new + (new >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
            count += pairs.wrapping_mul(0x0101_0101_0101_0101) >> 56;
            while let Some(list) = list.as_mut().filter(|_| new != 0) {
                list.push(
                    (first << (3 + self.halving)) + (new.trailing_zeros() >> (3 - self.halving)),
                );
                new &= new - 1;
            }
        }
        count
    }
}
