//! Sets of pieces, as narrow as the assembly allows.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, Not};

/// A set of small numbers, a bit each.
pub(crate) trait Set:
    Copy + Debug + Default + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn only(piece: usize) -> Self;

    fn len(self) -> usize;

    fn first(self) -> Option<usize>;

    /// All numbers or none. Selecting with this takes no branch.
    fn all_if(is_all: bool) -> Self {
        if is_all { !Self::default() } else { Self::default() }
    }

    fn of(pieces: impl IntoIterator<Item = usize>) -> Self {
        pieces.into_iter().fold(Self::default(), |set, piece| set | Self::only(piece))
    }

    fn is_empty(self) -> bool {
        self == Self::default()
    }

    fn has(self, piece: usize) -> bool {
        !(self & Self::only(piece)).is_empty()
    }

    fn without(self, other: Self) -> Self {
        self & !other
    }

    fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            self.first().inspect(|&piece| self = self.without(Self::only(piece)))
        })
    }
}

macro_rules! word_sets {
    ($($word:ty),*) => {$(
        impl Set for $word {
            fn only(piece: usize) -> Self {
                1 << piece
            }

            fn len(self) -> usize {
                self.count_ones() as usize
            }

            fn first(self) -> Option<usize> {
                (self != 0).then(|| self.trailing_zeros() as usize)
            }
        }
    )*};
}

word_sets!(u8, u16, u64);

/// A set with room for as many pieces as there may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wide([u64; crate::limits::PIECES / 64]);

impl Set for Wide {
    fn only(piece: usize) -> Self {
        let mut set = Self::default();
        set.0[piece / 64] = u64::only(piece % 64);
        set
    }

    fn len(self) -> usize {
        self.0.into_iter().map(Set::len).sum()
    }

    fn first(self) -> Option<usize> {
        self.0.iter().enumerate().find_map(|(at, word)| Some(64 * at + word.first()?))
    }

    fn has(self, piece: usize) -> bool {
        self.0[piece / 64].has(piece % 64)
    }
}

impl BitAnd for Wide {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Wide {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Wide {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}
