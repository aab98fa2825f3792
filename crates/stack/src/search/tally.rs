//! The faces that one colour can still get in one direction.

/// More undecided faces than this count as no easier, which keeps an ease within 32 bits.
const MOST_LOOSE: usize = 1 << 8;
/// An ease is a fixed-point number, so that dividing it keeps the order.
const FRACTION_BITS: u32 = 16;

/// A set of a cube's lies, a bit for each.
pub(super) type Lies = u8;

/// The lies with which a cube adds 0, 1 and 2 faces to a tally.
#[derive(Clone, Copy)]
pub(super) struct Share(pub(super) [Lies; 3]);

impl Share {
    /// The least and the most that a cube with these lies open can add.
    pub(super) fn range(self, open: Lies) -> [usize; 2] {
        let can = self.0.map(|lies| lies & open != 0);
        let least = if can[0] { 0 } else { 2 - usize::from(can[1]) };
        [least, if can[2] { 2 } else { usize::from(can[1]) }]
    }
}

#[derive(Clone, Default)]
pub(super) struct Tally {
    /// The least and the most faces that it may end with.
    pub(super) allowed: [usize; 2],
    /// The least and the most that the open lies can give it.
    pub(super) possible: [usize; 2],
    /// The dead ends that it has met, which show where the puzzle is hard.
    pub(super) failures: usize,
}

impl Tally {
    /// The faces that it can help to fill.
    pub(super) fn reach(&self) -> isize {
        self.possible[1].min(2) as isize
    }

    /// Roughly the number of ways to complete it, for each dead end that it has met.
    pub(super) fn ease(&self) -> usize {
        let loose = (self.possible[1] - self.possible[0]).min(MOST_LOOSE);
        let ways = if self.possible[0] > 0 { loose } else { loose * (loose - 1) / 2 };
        (ways << FRACTION_BITS) / (self.failures + 1)
    }
}
