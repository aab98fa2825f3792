//! `cubarium cache`.

use clap::Subcommand;
use cubarium_api::files::CacheEntry;
use cubarium_api::job::Bytes;
use cubarium_api::render::{Align, Table, counted, printable};
use serde::Serialize;

use crate::context::Context;
use crate::failure::{Failure, Outcome};

#[derive(Clone, Copy, Debug, Default, Subcommand)]
pub(crate) enum Command {
    /// List the cached tables, as `cache` alone does
    #[default]
    List,
    /// Remove the cached tables
    Clear,
}

#[derive(Serialize)]
struct Entry<'a> {
    path: String,
    label: &'a str,
    bytes: u64,
}

pub(crate) fn run(command: Command, context: &Context) -> Result<Outcome, Failure> {
    if !context.may_cache {
        return Err(Failure::new("--no-cache leaves `cache` nothing to work on"));
    }
    let cache = context
        .cache()
        .ok_or_else(|| Failure::new("there is no home folder").with_help("set CUBARIUM_CACHE"))?;
    let folder = printable(&cache.folder().display().to_string());
    let (entries, verb) = match command {
        Command::List => (cache.entries(), "in"),
        Command::Clear => (cache.clear(), "removed from"),
    };
    let entries =
        entries.map_err(|error| Failure::new(format!("cannot use `{folder}`: {error}")))?;
    let mut table = Table::new(&[("", Align::Right), ("", Align::Left)]);
    for CacheEntry { path, label, size, .. } in &entries {
        table.row([&size.to_string(), label]);
        context
            .show(&Entry { path: path.display().to_string(), label, bytes: size.0 }, String::new)?;
    }
    let total = Bytes(entries.iter().map(|entry| entry.size.0).sum());
    context.say(|| {
        format!("{table}{} ({total}) {verb} {folder}\n", counted(entries.len(), "table"))
    })?;
    Ok(Outcome::Done)
}
