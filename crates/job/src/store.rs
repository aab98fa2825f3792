//! Keeping results from one search to the next.

use std::io::{self, Write};
use std::sync::Arc;

/// Bytes that were stored, wherever they lie now.
pub type Stored = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Keeps tables that took long to build. It may forget any of them, but what it gives back must be
/// just what it was given.
pub trait Store: Send + Sync {
    /// Whether [`Self::get`] is likely to find something. It should be quick.
    fn has(&self, key: &[u8]) -> bool;

    /// What was put under `key`.
    fn get(&self, key: &[u8]) -> Option<Stored>;

    /// Copies what was put under `key` into `bytes`, and says whether it was just so long. If not,
    /// `bytes` may hold anything. A store can do this without a second copy of a large table.
    fn load(&self, key: &[u8], bytes: &mut [u8]) -> bool {
        let stored = self.get(key).filter(|stored| (**stored).as_ref().len() == bytes.len());
        stored.map(|stored| bytes.copy_from_slice((*stored).as_ref())).is_some()
    }

    /// May forget what was put under `key`, which is of no more use.
    fn forget(&self, _key: &[u8]) {}

    /// Keeps what `write` writes. `what` describes it to people.
    fn put(&self, key: &[u8], what: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>);
}

/// The last `length` of some bytes, without copying them.
pub fn tail(bytes: Stored, length: usize) -> Stored {
    struct Tail(Stored, usize);
    impl AsRef<[u8]> for Tail {
        fn as_ref(&self) -> &[u8] {
            let bytes = (*self.0).as_ref();
            &bytes[bytes.len().saturating_sub(self.1)..]
        }
    }
    Arc::new(Tail(bytes, length))
}
