//! Large zeroed arrays that are read at random, and fetching from them ahead of use.

use std::ops::{Deref, DerefMut};

use cubarium_job::Bytes;

use self::memory::{Memory, zeroed};
use crate::TableError;

pub(crate) struct LargeArray(Memory);

impl LargeArray {
    pub(crate) fn new(bytes: u64) -> Result<Self, TableError> {
        let memory = usize::try_from(bytes).ok().and_then(zeroed);
        memory.map(Self).ok_or(TableError::OutOfMemory(Bytes(bytes)))
    }
}

impl Deref for LargeArray {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for LargeArray {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl DerefMut for LargeArray {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

/// Starts fetching the cache line at `address`, which need not be valid.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "it has no safe form outside a function with target features")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address has no effect but speed.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(address.cast());
    }
    let _ = address;
}

#[cfg(feature = "mmap")]
mod memory {
    pub(super) use memmap2::MmapMut as Memory;

    pub(super) fn zeroed(bytes: usize) -> Option<Memory> {
        let map = Memory::map_anon(bytes).ok()?;
        // Reads lie far apart, so huge pages save many address translations. It is only advice.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(map)
    }
}

#[cfg(not(feature = "mmap"))]
mod memory {
    use std::ops::{Deref, DerefMut};

    /// Bytes that lie in whole words, so that they are aligned for any entry.
    pub(super) struct Memory {
        words: Vec<u64>,
        bytes: usize,
    }

    pub(super) fn zeroed(bytes: usize) -> Option<Memory> {
        let length = bytes.div_ceil(size_of::<u64>());
        let mut words = Vec::new();
        words.try_reserve_exact(length).ok()?;
        words.resize(length, 0);
        Some(Memory { words, bytes })
    }

    impl Deref for Memory {
        type Target = [u8];

        #[inline]
        fn deref(&self) -> &[u8] {
            &bytemuck::cast_slice(&self.words)[..self.bytes]
        }
    }

    impl DerefMut for Memory {
        fn deref_mut(&mut self) -> &mut [u8] {
            &mut bytemuck::cast_slice_mut(&mut self.words)[..self.bytes]
        }
    }
}
