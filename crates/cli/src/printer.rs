//! Printing very many plain lines quickly.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::context::Context;
use crate::failure::Failure;

/// Gathers lines, and prints them when they are many or have waited.
pub(crate) struct Printer<'a> {
    context: &'a Context,
    pending: String,
    printed: Instant,
    failure: Option<Failure>,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(context: &'a Context) -> Self {
        Self { context, pending: String::new(), printed: Instant::now(), failure: None }
    }

    /// Adds a line, and says to stop if printing has failed.
    pub(crate) fn line(&mut self, line: &str) -> ControlFlow<()> {
        self.pending.extend([line, "\n"]);
        if self.pending.len() > 1 << 16 || self.printed.elapsed() > Duration::from_millis(50) {
            self.failure = self.context.print(&self.pending).err();
            self.pending.clear();
            self.printed = Instant::now();
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn finish(self) -> Result<(), Failure> {
        self.failure.map_or_else(|| self.context.print(&self.pending), Err)
    }
}
