//! Chores of the workspace, run as `cargo xtask`.

#![expect(clippy::print_stdout, reason = "a chore reports to whoever ran it")]

mod bench;
mod verify;

use std::path::{Path, PathBuf};

use clap::Parser;

#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Regenerate the known solutions and tables, check them, and compare them with fixtures/
    Verify(verify::VerifyArgs),
    /// Time the release binary beside every peer that is on the PATH
    Bench(bench::BenchArgs),
}

fn main() -> anyhow::Result<()> {
    match Chore::parse() {
        Chore::Verify(args) => verify::run(&args),
        Chore::Bench(args) => bench::run(&args),
    }
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}
