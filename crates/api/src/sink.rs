//! Where results go that come one at a time.

use std::ops::ControlFlow;

/// What is handed each result as soon as it is found. `Break` ends the search, and is no error.
pub type Sink<'a, T> = &'a mut dyn FnMut(&T) -> ControlFlow<()>;

/// A sink that stops at a limit, and counts what it is given.
pub(crate) struct Limited<'a, T> {
    sink: Sink<'a, T>,
    limit: u64,
    pub(crate) listed: u64,
}

impl<'a, T> Limited<'a, T> {
    pub(crate) fn new(sink: Sink<'a, T>, limit: u64) -> Self {
        Self { sink, limit, listed: 0 }
    }

    pub(crate) fn add(&mut self, result: &T) -> ControlFlow<()> {
        if self.listed < self.limit {
            self.listed += 1;
            (self.sink)(result)?;
        }
        if self.listed < self.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
