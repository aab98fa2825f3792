//! An exact-cover problem with numbered items and options.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use hashbrown::HashSet;

use crate::ahead::Roots;
use crate::incidence::{Bounds, Incidence, ItemId, OptionId, Use};
use crate::lanes::Matrix;
use crate::limits;
use crate::sparse::Index;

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

/// Items with bounds, and options that use them. A solution is any set of options that keeps
/// every item within its bounds. So, unlike in Knuth's programs, an option with no required item is
/// free to be in a solution or not.
///
/// An [`ItemId`] or an [`OptionId`] is only a number, and means nothing to another problem.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) incidence: Incidence,
    /// Compiled for the first search that needs it, and shared by later ones.
    matrix: OnceLock<Option<Arc<Matrix>>>,
    index: OnceLock<Option<Arc<Index>>>,
    roots: OnceLock<Option<Arc<Roots>>>,
}

impl Problem {
    /// A problem with no items, whose one solution is empty.
    pub fn new() -> Self {
        Self {
            incidence: Incidence { bounds: Vec::new(), uses: Vec::new(), offsets: vec![0] },
            matrix: OnceLock::new(),
            index: OnceLock::new(),
            roots: OnceLock::new(),
        }
    }

    /// Adds an item: `1..=1` is Knuth's primary kind, and `0..=1` his secondary.
    pub fn add_item(&mut self, times: RangeInclusive<u32>) -> Result<ItemId, ProblemError> {
        if times.is_empty() {
            return Err(ProblemError::EmptyRange);
        }
        if self.incidence.bounds.len() == limits::USES {
            return Err(ProblemError::TooLarge);
        }
        self.forget_compiled();
        self.incidence.bounds.push(Bounds { least: *times.start(), most: *times.end() });
        Ok(ItemId(self.incidence.bounds.len() as u32 - 1))
    }

    /// Adds an option, which a solution holds at most once.
    pub fn add_option(
        &mut self,
        uses: impl IntoIterator<Item: Into<Use>>,
    ) -> Result<OptionId, ProblemError> {
        let begin = self.incidence.uses.len();
        self.incidence.uses.extend(uses.into_iter().map(Into::into));
        if let Err(error) = self.check(&self.incidence.uses[begin..]) {
            self.incidence.uses.truncate(begin);
            return Err(error);
        }
        self.incidence.uses[begin..].sort_unstable_by_key(|used| used.item);
        self.forget_compiled();
        self.incidence.offsets.push(self.incidence.uses.len() as u32);
        Ok(OptionId(self.incidence.offsets.len() as u32 - 2))
    }

    fn check(&self, uses: &[Use]) -> Result<(), ProblemError> {
        let miscoloured = |used: &Use| {
            used.colour.is_some() && self.incidence.bounds[used.item.index()] != Bounds::OPTIONAL
        };
        if uses.is_empty() || uses.iter().any(|used| used.times == 0) {
            Err(ProblemError::EmptyOption)
        } else if let Some(index) =
            uses.iter().position(|used| used.item.index() >= self.incidence.bounds.len())
        {
            Err(ProblemError::UnknownItem { index })
        } else if let Some(index) = first_repeat(uses.iter().map(|used| used.item)) {
            Err(ProblemError::RepeatedItem { index })
        } else if let Some(index) = uses.iter().position(miscoloured) {
            Err(ProblemError::MisplacedColour { index })
        } else if self.incidence.uses.len() > limits::USES {
            Err(ProblemError::TooLarge)
        } else {
            Ok(())
        }
    }

    /// The number of items.
    pub fn item_count(&self) -> usize {
        self.incidence.item_count()
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.incidence.option_count()
    }

    /// Every option, in order.
    pub fn options(&self) -> impl ExactSizeIterator<Item = OptionId> + use<> {
        self.incidence.options()
    }

    /// The problem for the bit-sliced engine, if it suits that.
    pub(crate) fn matrix(&self) -> Option<&Arc<Matrix>> {
        self.matrix.get_or_init(|| Matrix::new(&self.incidence).map(Arc::new)).as_ref()
    }

    /// Its options by colour, if it has so many colours that the sparse engine should look them up.
    pub(crate) fn index(&self) -> Option<&Index> {
        self.index.get_or_init(|| Index::new(&self.incidence).map(Arc::new)).as_deref()
    }

    /// The problem for the look-ahead engine, if it suits that.
    pub(crate) fn roots(&self) -> Option<&Arc<Roots>> {
        self.roots.get_or_init(|| Roots::new(&self.incidence).map(Arc::new)).as_ref()
    }

    fn forget_compiled(&mut self) {
        self.matrix.take();
        self.index.take();
        self.roots.take();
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
