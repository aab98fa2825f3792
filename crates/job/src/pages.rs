//! Large zeroed arrays that are read at random.

use std::ops::{Deref, DerefMut};

use self::memory::{Memory, zeroed};

/// Zeroed bytes that are aligned for any number. With the feature `mmap` they ask for huge pages.
#[derive(Debug)]
pub struct LargeArray(Memory);

impl LargeArray {
    /// There is none if the system refuses the memory.
    pub fn new(bytes: u64) -> Option<Self> {
        usize::try_from(bytes).ok().and_then(zeroed).map(Self)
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
    #[derive(Debug)]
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
