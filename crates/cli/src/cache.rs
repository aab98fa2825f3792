//! `cubarium cache`, and where the cache is.

use std::path::PathBuf;

use clap::Subcommand;
use cubarium_files::{Cache, CacheEntry};
use cubarium_job::Bytes;
use cubarium_render::{Align, Table, printable};
use etcetera::BaseStrategy;

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::report::counted;

#[derive(Clone, Copy, Debug, Default, Subcommand)]
pub(crate) enum Command {
    /// List the cached tables, as `cache` alone does
    #[default]
    List,
    /// Remove the cached tables
    Clear,
}

/// The cache in `CUBARIUM_CACHE`, or else in the system's usual place.
pub(crate) fn find() -> Option<Cache> {
    let named =
        std::env::var_os("CUBARIUM_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let usual = || {
        Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("cubarium"))
    };
    named.or_else(usual).map(Cache::new)
}

pub(crate) fn run(command: Command, context: &Context) -> Result<Outcome, Failure> {
    if !context.may_cache {
        return Err(Failure::new("--no-cache leaves `cache` nothing to work on"));
    }
    let cache = find()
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
        let json = Json::new()
            .with("path", path.display().to_string())
            .with("label", label)
            .with("bytes", size.0);
        context.emit(|| json, String::new)?;
    }
    let total = Bytes(entries.iter().map(|entry| entry.size.0).sum());
    context.say(|| {
        format!("{table}{} ({total}) {verb} {folder}\n", counted(entries.len(), "table"))
    })?;
    Ok(Outcome::Done)
}
