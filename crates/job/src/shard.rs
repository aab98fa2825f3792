//! One of several parts of a job.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

#[cfg(feature = "bookmarks")]
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::limits;

/// Part I of N, which is written `I/N` with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The whole job: `1/1`.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// The part with this `number`, from 1, of `count`.
    pub fn new(number: usize, count: usize) -> Result<Self, ShardError> {
        if count > limits::SHARDS {
            Err(ShardError::TooMany)
        } else if (1..=count).contains(&number) {
            Ok(Self { index: number as u32 - 1, count: count as u32 })
        } else {
            Err(ShardError::OutOfRange)
        }
    }

    /// Its place among the parts, from 0.
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The number of parts.
    pub fn count(self) -> usize {
        self.count as usize
    }

    /// Whether it gets the thing with this number, when things are dealt to the parts in turn.
    pub fn takes(self, number: u64) -> bool {
        number % u64::from(self.count) == u64::from(self.index)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let number = |text: &str| text.trim().parse().map_err(|_| ShardError::Malformed);
        let (own, count) = text.split_once('/').ok_or(ShardError::Malformed)?;
        Self::new(number(own)?, number(count)?)
    }
}

#[cfg(feature = "bookmarks")]
impl Serialize for Shard {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

#[cfg(feature = "bookmarks")]
impl<'de> Deserialize<'de> for Shard {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}

/// Why there is no such [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShardError {
    /// The text is not of the form `I/N`.
    Malformed,
    /// The number is not from 1 to the count.
    OutOfRange,
    /// The count is past [`limits::SHARDS`].
    TooMany,
}

impl fmt::Display for ShardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed => f.write_str("expected a part and the number of parts, such as 3/64"),
            Self::OutOfRange => f.write_str("N parts are numbered from 1 to N"),
            Self::TooMany => write!(f, "the limit is {} parts", limits::SHARDS),
        }
    }
}

impl Error for ShardError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_numbered_from_one() {
        assert_eq!("1/1".parse(), Ok(Shard::WHOLE));
        assert_eq!(" 03 / 64".parse::<Shard>().map(|shard| shard.to_string()), Ok("3/64".into()));
        for (text, error) in [
            ("3", ShardError::Malformed),
            ("-1/4", ShardError::Malformed),
            ("0/4", ShardError::OutOfRange),
            ("5/4", ShardError::OutOfRange),
            ("1/0", ShardError::OutOfRange),
            ("1/100001", ShardError::TooMany),
        ] {
            assert_eq!(text.parse::<Shard>(), Err(error), "{text}");
        }
    }
}
