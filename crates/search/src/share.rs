//! A count, and the shards' shares of one.

use std::collections::HashSet;

use cubarium_job::Shard;
use num_bigint::BigUint;

use crate::Stats;
use crate::digest::Digest;

/// The result of [`Search::count`](crate::Search::count).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The solutions, each by its start's weight.
    pub solutions: BigUint,
    /// The work done.
    pub stats: Stats,
}

/// One shard's share of a search's work, and what is needed to add it to the others'.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "bookmarks", derive(serde::Serialize, serde::Deserialize))]
pub struct WorkShare {
    /// `None` if this is the whole search.
    pub(crate) part: Option<Part>,
    pub(crate) stats: Stats,
}

/// Which part of a search a share is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "bookmarks", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Part {
    /// How the search was cut.
    split: Digest,
    shard: Shard,
}

impl Part {
    pub(crate) fn new(split: Option<Digest>, shard: Shard) -> Option<Self> {
        split.filter(|_| shard != Shard::WHOLE).map(|split| Self { split, shard })
    }
}

impl WorkShare {
    /// The work of the whole search, from the shares of all its shards in any order. It is `None` if a
    /// shard is missing or repeated, or if they did not cut the search alike.
    pub fn sum<'a>(shares: impl IntoIterator<Item = &'a Self>) -> Option<Stats> {
        let mut shares = shares.into_iter();
        let first = shares.next()?;
        let mut shards = HashSet::from([first.shard()]);
        let stats = shares.try_fold(first.stats, |sum, share| {
            let nodes = sum.nodes.checked_add(share.stats.nodes)?;
            (share.cut() == first.cut() && shards.insert(share.shard()))
                .then_some(Stats { nodes, ..sum })
        })?;
        (shards.len() == first.shard().count()).then_some(stats)
    }

    fn shard(&self) -> Shard {
        self.part.as_ref().map_or(Shard::WHOLE, |part| part.shard)
    }

    fn cut(&self) -> Option<(&Digest, usize)> {
        self.part.as_ref().map(|part| (&part.split, part.shard.count()))
    }
}

/// One shard's share of a count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "bookmarks", derive(serde::Serialize, serde::Deserialize))]
pub struct CountShare {
    #[cfg_attr(feature = "bookmarks", serde(with = "decimal"))]
    pub(crate) solutions: BigUint,
    pub(crate) work: WorkShare,
}

impl CountShare {
    /// The count, from the share of each shard. It is `None` as [`WorkShare::sum`] is, unless some
    /// shard swept the whole search.
    pub fn sum<'a>(shares: impl IntoIterator<Item = &'a Self, IntoIter: Clone>) -> Option<Count> {
        let shares = shares.into_iter();
        // A sweep is not cut, and only the shards that had the memory for it will have swept.
        if let Some(whole) = shares.clone().find(|share| share.work.part.is_none()) {
            return Some(whole.clone().into_count());
        }
        let stats = WorkShare::sum(shares.clone().map(|share| &share.work))?;
        Some(Count { solutions: shares.map(|share| &share.solutions).sum(), stats })
    }

    pub(crate) fn into_count(self) -> Count {
        Count { solutions: self.solutions, stats: self.work.stats }
    }
}

/// A number as a string of digits, which no JSON tool rounds.
#[cfg(feature = "bookmarks")]
pub(crate) mod decimal {
    use num_bigint::BigUint;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(crate) fn serialize<S: Serializer>(number: &BigUint, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&number.to_string())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<BigUint, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
