//! Positions as small numbers, a slot at a time or packed into keys, and the moves on them.

mod code_map;
mod codec;
mod folding;
mod key_set;
mod move_filter;
mod moves;

pub(crate) use code_map::{CodeMap, Terms};
pub(crate) use codec::{Codec, Field};
pub(crate) use folding::{FOLDING_BYTES, Folding, Least, MOST_SYMMETRIES};
pub(crate) use key_set::{BUCKETS, Bucket, bucket_of, bytes_per_key};
pub(crate) use move_filter::MoveFilter;
pub(crate) use moves::PackedMoves;
