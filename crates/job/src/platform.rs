//! What the target has to offer. No other module of an engine asks which target it runs on.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::{Bytes, Clock, limits};

/// Here the standard library has no threads, and panics when it is asked the time.
const IS_BARE_WASM: bool = cfg!(all(target_family = "wasm", target_os = "unknown"));
const IS_64_BIT: bool = usize::BITS >= 64;

pub(crate) const MOST_THREADS: usize =
    if cfg!(feature = "threads") && !IS_BARE_WASM { limits::THREADS } else { 1 };

/// With 32 bits, a quarter of the addresses: the heap has gaps, and not all that it holds is budgeted.
pub(crate) const USUAL_MEMORY: Bytes = Bytes(if IS_64_BIT { 4 << 30 } else { 1 << 30 });

/// No array is larger than `isize::MAX`, so whatever a job can afford has a length that fits a `usize`.
pub(crate) const MOST_MEMORY: Bytes = Bytes(if IS_64_BIT { u64::MAX } else { isize::MAX as u64 });

pub(crate) const CLOCK: Option<Clock> = if IS_BARE_WASM { None } else { Some(system_time) };

fn system_time() -> Duration {
    static FIRST_ASKED: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_ASKED.elapsed()
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
