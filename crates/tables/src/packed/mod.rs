//! Positions as small numbers, a slot at a time or packed into keys, and the moves on them.

mod codec;
mod key_set;
mod referee;
mod turns;

pub(crate) use codec::Codec;
pub(crate) use key_set::{BUCKETS, Bucket, Keys};
pub(crate) use referee::Referee;
pub(crate) use turns::Turns;
