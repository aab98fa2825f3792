//! Distances as bytes, which are used where they lie.

mod bytes;
mod dense;
mod sorted;

pub use self::bytes::ReadError;
pub(crate) use self::bytes::{
    DENSE, Reader, SORTED, SYMMETRIC_ROWS, SYMMETRIC_SORTED, find_record, write_list, write_value,
};
pub(crate) use self::dense::{Dense, Planes};
pub(crate) use self::sorted::{Sorted, write_sorted};
