//! What the commands' reports share: lists of solutions, counts, and work done.

use std::ops::ControlFlow;

pub(crate) use cubarium_render::counted;
use cubarium_search::Stats;

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;

/// Counts what a search lists, and stops it at a limit or when printing fails.
pub(crate) struct Listing {
    limit: u64,
    listed: u64,
    failure: Option<Failure>,
}

impl Listing {
    pub(crate) fn up_to(limit: u64) -> Self {
        Self { limit, listed: 0, failure: None }
    }

    /// Prints one more, given its number from 1.
    pub(crate) fn add(
        &mut self,
        print: impl FnOnce(u64) -> Result<(), Failure>,
    ) -> ControlFlow<()> {
        self.listed += 1;
        self.failure = print(self.listed).err();
        if self.failure.is_some() || self.listed >= self.limit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// The number that were listed.
    pub(crate) fn finish(self) -> Result<u64, Failure> {
        self.failure.map_or(Ok(self.listed), Err)
    }

    /// Ends a list of solutions: with the work done if that is wanted, and with a note if it is empty.
    pub(crate) fn conclude(
        self,
        stats: Option<String>,
        context: &Context,
    ) -> Result<Outcome, Failure> {
        let listed = self.finish()?;
        match stats {
            Some(stats) if context.is_json => context.tell(stats),
            Some(stats) => context.say(|| format!("\n{stats}\n"))?,
            None => {}
        }
        if listed == 0 {
            context.note("there is no solution");
        }
        Ok(if listed == 0 { Outcome::NothingFound } else { Outcome::Done })
    }
}

pub(crate) fn stats_json(stats: Stats) -> Json {
    Json::new().raw(
        "stats",
        Json::new()
            .with("engine", stats.engine.to_string())
            .with("nodes", stats.nodes)
            .with("tasks", stats.tasks),
    )
}

pub(crate) fn stats_text(stats: Stats, context: &Context) -> String {
    format!(
        "{} in {}, on the {} engine ({})",
        counted(stats.nodes, "node"),
        counted(stats.tasks, "task"),
        stats.engine,
        context.job().vector_path()
    )
}
