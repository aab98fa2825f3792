//! Rows on their way between processes.

use std::cell::RefCell;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The buffers that a thread keeps for later, which are a few more than its batches ahead need.
const MOST_SPARES: usize = 32;

thread_local! {
    /// The allocator would give such large buffers back to the system, and fault them in again. Timely
    /// makes and drops messages with no context to hand, so the spares belong to the worker's thread.
    static SPARES: RefCell<Vec<Vec<u32>>> = const { RefCell::new(Vec::new()) };
}

/// Words that travel as one run of bytes, and not one by one. Both ends have one byte order.
#[derive(Clone, Default)]
pub(crate) struct RowWords(pub(crate) Vec<u32>);

impl RowWords {
    /// A buffer that may hold old words.
    pub(crate) fn spare() -> Self {
        Self(SPARES.with_borrow_mut(Vec::pop).unwrap_or_default())
    }

    /// Frees this thread's spares.
    pub(crate) fn release_spares() {
        SPARES.take();
    }
}

impl Drop for RowWords {
    fn drop(&mut self) {
        SPARES.with_borrow_mut(|spares| {
            if self.0.capacity() > 0 && spares.len() < MOST_SPARES {
                spares.push(std::mem::take(&mut self.0));
            }
        });
    }
}

impl Serialize for RowWords {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(bytemuck::cast_slice(&self.0))
    }
}

impl<'de> Deserialize<'de> for RowWords {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let bytes = <&[u8]>::deserialize(from)?;
        let mut words = Self::spare();
        words.0.clear();
        words.0.extend(bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)));
        Ok(words)
    }
}
