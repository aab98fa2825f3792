//! How much memory a command takes unless it is told.

use cubarium_api::job::Bytes;
use sysinfo::{MemoryRefreshKind, System};

pub(crate) fn share_of_free_memory() -> Option<Bytes> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let in_container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let free = system.available_memory().min(in_container.unwrap_or(u64::MAX));
    // `ulimit -v` counts the program and its threads' stacks too, so less of it is for tables.
    #[cfg(unix)]
    let free = rustix::process::getrlimit(rustix::process::Resource::As)
        .current
        .map_or(free, |cap| free.min(cap / 4 * 3));
    (free > 0).then_some(Bytes(free / 4 * 3))
}
