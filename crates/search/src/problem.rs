//! An exact-cover problem with numbered items and options.

use std::fmt;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use hashbrown::HashSet;

use crate::lanes::Matrix;
use crate::limits;
use crate::sparse::Index;

/// An item of a [`Problem`]. Items are numbered from 0 in the order that they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(pub(crate) u32);

/// An option of a [`Problem`]. Options are numbered from 0 in the order that they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OptionId(pub(crate) u32);

impl ItemId {
    /// The item's number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl OptionId {
    /// The option's number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How an option uses an item. An [`ItemId`] converts to a single plain use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub(crate) item: ItemId,
    pub(crate) times: u32,
    pub(crate) colour: Option<NonZeroU32>,
}

impl Use {
    /// A use that counts `times` towards the item's bounds.
    pub fn times(item: ItemId, times: u32) -> Self {
        Self { item, times, colour: None }
    }

    /// A use of an at-most-once item that any number of options may share if their colours agree.
    pub fn coloured(item: ItemId, colour: NonZeroU32) -> Self {
        Self { item, times: 1, colour: Some(colour) }
    }
}

impl From<ItemId> for Use {
    fn from(item: ItemId) -> Self {
        Self::times(item, 1)
    }
}

/// Why items or an option were refused. The problem is left as it was.
///
/// An `index` is a place, from 0, among the items that were given in the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemError {
    /// The least number of uses is above the most.
    EmptyRange,
    /// An item was declared twice.
    RedeclaredItem {
        /// Which item.
        index: usize,
    },
    /// An option has no items, or uses one zero times.
    EmptyOption,
    /// An option has an item that was not declared.
    UnknownItem {
        /// Which item.
        index: usize,
    },
    /// An option has an item twice.
    RepeatedItem {
        /// Which item.
        index: usize,
    },
    /// A colour was given to an item that is not of the at-most-once kind.
    MisplacedColour {
        /// Which item.
        index: usize,
    },
    /// There are more than [`limits::USES`] items or uses.
    TooLarge,
}

impl fmt::Display for ProblemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyRange => write!(f, "an item's least number of uses is above its most"),
            Self::RedeclaredItem { .. } => write!(f, "an item is declared twice"),
            Self::EmptyOption => write!(f, "an option must use its items, and have at least one"),
            Self::UnknownItem { .. } => write!(f, "an option has an item that was not declared"),
            Self::RepeatedItem { .. } => write!(f, "an option has the same item twice"),
            Self::MisplacedColour { .. } => {
                write!(f, "only an item that is used at most once can have a colour")
            }
            Self::TooLarge => {
                write!(f, "the problem has more than {} items or uses of items", limits::USES)
            }
        }
    }
}

impl std::error::Error for ProblemError {}

/// How often an item must and may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) least: u32,
    pub(crate) most: u32,
}

impl Bounds {
    pub(crate) const ONCE: Self = Self { least: 1, most: 1 };
    pub(crate) const OPTIONAL: Self = Self { least: 0, most: 1 };
}

/// Items with bounds, and options that use them. A solution is any set of options that keeps
/// every item within its bounds. So, unlike in Knuth's programs, an option with no required item is
/// free to be in a solution or not.
///
/// An [`ItemId`] or an [`OptionId`] is only a number, and means nothing to another problem.
#[derive(Clone, Debug)]
pub struct Problem {
    bounds: Vec<Bounds>,
    uses: Vec<Use>,
    /// Where each option's uses begin, and then where the last one's end.
    offsets: Vec<u32>,
    /// Compiled for the first search that needs it, and shared by later ones.
    matrix: OnceLock<Option<Arc<Matrix>>>,
    index: OnceLock<Option<Arc<Index>>>,
}

impl Problem {
    /// A problem with no items, whose one solution is empty.
    pub fn new() -> Self {
        Self {
            bounds: Vec::new(),
            uses: Vec::new(),
            offsets: vec![0],
            matrix: OnceLock::new(),
            index: OnceLock::new(),
        }
    }

    /// Adds an item: `1..=1` is Knuth's primary kind, and `0..=1` his secondary.
    pub fn add_item(&mut self, times: RangeInclusive<u32>) -> Result<ItemId, ProblemError> {
        if times.is_empty() {
            return Err(ProblemError::EmptyRange);
        }
        if self.bounds.len() == limits::USES {
            return Err(ProblemError::TooLarge);
        }
        self.forget_compiled();
        self.bounds.push(Bounds { least: *times.start(), most: *times.end() });
        Ok(ItemId(self.bounds.len() as u32 - 1))
    }

    /// Adds an option, which a solution holds at most once.
    pub fn add_option(
        &mut self,
        uses: impl IntoIterator<Item: Into<Use>>,
    ) -> Result<OptionId, ProblemError> {
        let begin = self.uses.len();
        self.uses.extend(uses.into_iter().map(Into::into));
        if let Err(error) = self.check(&self.uses[begin..]) {
            self.uses.truncate(begin);
            return Err(error);
        }
        self.uses[begin..].sort_unstable_by_key(|used| used.item);
        self.forget_compiled();
        self.offsets.push(self.uses.len() as u32);
        Ok(OptionId(self.offsets.len() as u32 - 2))
    }

    fn check(&self, uses: &[Use]) -> Result<(), ProblemError> {
        let miscoloured = |used: &Use| {
            used.colour.is_some() && self.bounds[used.item.index()] != Bounds::OPTIONAL
        };
        if uses.is_empty() || uses.iter().any(|used| used.times == 0) {
            Err(ProblemError::EmptyOption)
        } else if let Some(index) =
            uses.iter().position(|used| used.item.index() >= self.bounds.len())
        {
            Err(ProblemError::UnknownItem { index })
        } else if let Some(index) = first_repeat(uses.iter().map(|used| used.item)) {
            Err(ProblemError::RepeatedItem { index })
        } else if let Some(index) = uses.iter().position(miscoloured) {
            Err(ProblemError::MisplacedColour { index })
        } else if self.uses.len() > limits::USES {
            Err(ProblemError::TooLarge)
        } else {
            Ok(())
        }
    }

    /// The number of items.
    pub fn item_count(&self) -> usize {
        self.bounds.len()
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// Every option, in order.
    pub fn options(&self) -> impl ExactSizeIterator<Item = OptionId> + use<> {
        (0..self.option_count() as u32).map(OptionId)
    }

    /// The problem for the bit-sliced engine, if it suits that.
    pub(crate) fn matrix(&self) -> Option<&Arc<Matrix>> {
        self.matrix.get_or_init(|| Matrix::new(self).map(Arc::new)).as_ref()
    }

    /// Its options by colour, if it has so many colours that the sparse engine should look them up.
    pub(crate) fn index(&self) -> Option<&Index> {
        self.index.get_or_init(|| Index::new(self).map(Arc::new)).as_deref()
    }

    fn forget_compiled(&mut self) {
        self.matrix.take();
        self.index.take();
    }

    pub(crate) fn bounds(&self) -> &[Bounds] {
        &self.bounds
    }

    pub(crate) fn all_uses(&self) -> &[Use] {
        &self.uses
    }

    /// The places of an option's uses in [`Self::all_uses`].
    pub(crate) fn span(&self, option: OptionId) -> std::ops::Range<usize> {
        self.offsets[option.index()] as usize..self.offsets[option.index() + 1] as usize
    }

    /// An option's uses, sorted by item.
    pub(crate) fn uses(&self, option: OptionId) -> &[Use] {
        &self.uses[self.span(option)]
    }

    /// Whether the option uses some item more often than any solution may.
    pub(crate) fn is_impossible(&self, option: OptionId) -> bool {
        self.uses(option).iter().any(|used| used.times > self.bounds[used.item.index()].most)
    }
}

impl Default for Problem {
    fn default() -> Self {
        Self::new()
    }
}

/// The place of the first item that has come before.
fn first_repeat(mut items: impl Iterator<Item = ItemId> + Clone) -> Option<usize> {
    if items.clone().is_sorted_by(|a, b| a < b) {
        return None;
    }
    let mut seen = HashSet::with_capacity(items.size_hint().0);
    items.position(|item| !seen.insert(item))
}
