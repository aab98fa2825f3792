//! A count, and the shards' shares of one.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorkShare {
    /// How the search was cut, unless this is the whole of it.
    pub(crate) split: Option<Digest>,
    pub(crate) stats: Stats,
}

impl WorkShare {
    /// The work of the whole search, from the shares of all its shards. It is `None` if there are
    /// none, or if they did not cut the search alike.
    pub fn sum<'a>(shares: impl IntoIterator<Item = &'a Self>) -> Option<Stats> {
        let mut shares = shares.into_iter();
        let first = shares.next()?;
        shares.try_fold(first.stats, |sum, share| {
            let nodes = sum.nodes.checked_add(share.stats.nodes)?;
            (share.split == first.split).then_some(Stats { nodes, ..sum })
        })
    }
}

/// One shard's share of a count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CountShare {
    #[serde(with = "decimal")]
    pub(crate) solutions: BigUint,
    pub(crate) work: WorkShare,
}

impl CountShare {
    /// The count, from the share of each shard. It is `None` as [`WorkShare::sum`] is.
    pub fn sum<'a>(shares: impl IntoIterator<Item = &'a Self, IntoIter: Clone>) -> Option<Count> {
        let shares = shares.into_iter();
        // A sweep is not cut, and only the shards that had the memory for it will have swept.
        if let Some(whole) = shares.clone().find(|share| share.work.split.is_none()) {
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
