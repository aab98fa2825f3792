//! Large zeroed arrays that are read at random, and fetching from them ahead of use.

use std::ops::{Deref, DerefMut};

use cubarium_job::Bytes;
use memmap2::MmapMut;

use crate::TableError;

pub(crate) struct Pages(MmapMut);

impl Pages {
    pub(crate) fn new(bytes: u64) -> Result<Self, TableError> {
        let map = usize::try_from(bytes).ok().and_then(|bytes| MmapMut::map_anon(bytes).ok());
        let map = map.ok_or(TableError::OutOfMemory(Bytes(bytes)))?;
        // Reads lie far apart, so huge pages save many address translations. It is only advice.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map))
    }
}

impl Deref for Pages {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Pages {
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
