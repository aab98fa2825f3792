//! Positions as small numbers, a slot at a time or packed into keys, and the moves on them.

mod codec;
mod key_set;
mod move_filter;
mod moves;

pub(crate) use codec::Codec;
pub(crate) use key_set::{BUCKETS, Bucket, KeyHasher};
pub(crate) use move_filter::MoveFilter;
pub(crate) use moves::PackedMoves;
