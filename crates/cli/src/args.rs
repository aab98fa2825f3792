//! The commands, and the flags that they all take.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;
use std::time::Duration;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use cubarium_job::Bytes;

use crate::{cache, convert, cover, pack, show, stack, twist};

const AFTER_HELP: &str = "\
Examples:
  cubarium stack solve instant-insanity
  cubarium pack count soma
  cubarium pack count --pieces pentominoes --box 3x4x5
  cubarium twist table 2x2x3
  cubarium twist solve pocket-cube \"R U2 F'\"

A PUZZLE is a built-in name (see `cubarium list`), a file, or - for standard input.
CUBARIUM_CACHE names the folder for cached tables.
CUBARIUM_SIMD=portable|avx2|avx512 caps the vector instructions that are used.
Exit status: 0 done; 1 nothing found; 2 bad usage or input, or past a limit; 130 interrupted.";

/// Count and solve cube puzzles: towers of coloured cubes, polycube packings and twisty puzzles
#[derive(Debug, Parser)]
#[command(name = "cubarium", bin_name = "cubarium", version, after_help = AFTER_HELP, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) global: Global,
}

impl Cli {
    /// Parses the arguments or exits, and tells whether they ask for a file to be written.
    pub(crate) fn read() -> (Self, bool) {
        let matches = Self::command().get_matches();
        let writes_file =
            std::iter::successors(Some(&matches), |outer| Some(outer.subcommand()?.1))
                .flat_map(|matches| matches.ids())
                .any(|id| ["output", "save", "export"].contains(&id.as_str()));
        (Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()), writes_file)
    }
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Towers of coloured cubes, such as Instant Insanity
    #[command(subcommand)]
    Stack(stack::Command),
    /// Polycubes in a shape, such as the Soma cube
    #[command(subcommand)]
    Pack(pack::Command),
    /// Twisty puzzles, such as the Pocket Cube
    #[command(subcommand)]
    Twist(twist::Command),
    /// Add up the shards of a search, to what one run would have printed
    Merge(pack::merge::MergeArgs),
    /// List the built-in puzzles
    List,
    /// Draw a puzzle, or print it as a file to edit
    Show(show::ShowArgs),
    /// Write a puzzle in another format
    Convert(convert::ConvertArgs),
    /// Count or list the solutions of an exact-cover problem in Knuth's DLX text
    Cover(cover::CoverArgs),
    /// List or remove the tables that solving has cached
    Cache {
        #[command(subcommand)]
        command: Option<cache::Command>,
    },
    /// Print a script that completes commands and flags in a shell
    Completions(crate::manual::CompletionsArgs),
    /// Print the man page, or write one for each command
    Man(crate::manual::ManArgs),
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Global {
    /// Print one JSON object a line, and nothing else, on standard output
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Use this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=cubarium_job::limits::THREADS as i64))]
    pub(crate) threads: Option<u16>,
    /// Use at most this much memory, such as 2G [default: three quarters of what is free]
    #[arg(long, global = true, value_name = "SIZE")]
    pub(crate) memory: Option<Bytes>,
    /// Neither read nor write cached tables
    #[arg(long, global = true)]
    pub(crate) no_cache: bool,
    /// Show no progress and no notes
    #[arg(short, long, global = true)]
    pub(crate) quiet: bool,
}

/// A new seed that is short enough to type again.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

/// Reads a time such as `30` or `0.5`.
pub(crate) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok().filter(|&seconds| seconds <= 1e9);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 30 or 0.5")
}

/// How many solutions to list.
#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct HowMany {
    /// List every solution
    #[arg(long, conflicts_with = "limit")]
    pub(crate) all: bool,
    /// List up to this many solutions
    #[arg(long, value_name = "N")]
    pub(crate) limit: Option<NonZeroU64>,
}

impl HowMany {
    /// The most to list, if either flag was given.
    pub(crate) fn asked(self) -> Option<u64> {
        if self.all { Some(u64::MAX) } else { self.limit.map(NonZeroU64::get) }
    }
}
