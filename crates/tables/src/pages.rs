//! Large arrays, and fetching from them ahead of use.

use cubarium_job::Bytes;
pub(crate) use cubarium_job::LargeArray;

use crate::TableError;

pub(crate) fn zeroed(bytes: u64) -> Result<LargeArray, TableError> {
    LargeArray::new(bytes).ok_or(TableError::OutOfMemory(Bytes(bytes)))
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
