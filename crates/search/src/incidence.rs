//! Which options use which items: a problem as the engines read it.

use std::num::NonZeroU32;

/// An item of a [`Problem`](crate::Problem). Items are numbered from 0 in the order that they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(pub(crate) u32);

impl ItemId {
    /// The item's number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An option of a [`Problem`](crate::Problem). Options are numbered from 0 in the order that they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OptionId(pub(crate) u32);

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

#[derive(Clone, Debug)]
pub(crate) struct Incidence {
    pub(crate) bounds: Vec<Bounds>,
    pub(crate) uses: Vec<Use>,
    /// Where each option's uses begin, and then where the last one's end.
    pub(crate) offsets: Vec<u32>,
}

impl Incidence {
    pub(crate) fn item_count(&self) -> usize {
        self.bounds.len()
    }

    pub(crate) fn option_count(&self) -> usize {
        self.offsets.len() - 1
    }

    pub(crate) fn options(&self) -> impl ExactSizeIterator<Item = OptionId> + use<> {
        (0..self.option_count() as u32).map(OptionId)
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
