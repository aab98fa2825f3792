//! `cargo xtask verify`.
//!
//! Each check compares what the libraries produce with a snapshot, which shows what changed, and
//! with published numbers, which refreshing a snapshot cannot alter.

mod cubes;
mod packings;
mod tables;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use cubarium_job::Job;

#[derive(Debug, Args)]
#[command(after_help = "After an intended change, INSTA_UPDATE=always rewrites the snapshots.")]
pub(crate) struct VerifyArgs {
    /// Run only the checks whose names have this in them
    filter: Option<String>,
    /// Take each built-in puzzle from NAME.toml in this folder, if it is there
    #[arg(long, value_name = "FOLDER")]
    puzzles: Option<PathBuf>,
}

/// What a check regenerated, and whether its other tests passed.
struct Regenerated {
    snapshot: Option<String>,
    verdict: Result<String>,
}

type Check<'a> = Box<dyn Fn() -> Result<Regenerated> + 'a>;

impl VerifyArgs {
    /// The text of a built-in puzzle, or of a file under `fixtures`.
    fn text(&self, name: &str) -> Result<String> {
        let mut built_ins = [
            cubarium_stack::BUILT_INS,
            cubarium_pack_formats::BUILT_INS,
            cubarium_twist_formats::BUILT_INS,
        ]
        .into_iter()
        .flatten();
        let replacement = self
            .puzzles
            .as_ref()
            .map(|folder| folder.join(format!("{name}.toml")))
            .filter(|path| path.exists());
        match (replacement, built_ins.find(|built_in| built_in.name == name)) {
            (None, Some(built_in)) => Ok(built_in.text.to_owned()),
            (path, _) => std::fs::read_to_string(
                path.unwrap_or_else(|| crate::workspace().join("fixtures").join(name)),
            )
            .with_context(|| format!("cannot read {name}")),
        }
    }
}

pub(crate) fn run(args: &VerifyArgs) -> Result<()> {
    let mut checks: Vec<(&str, Check<'_>)> = vec![
        ("instant-insanity", Box::new(|| tower(&args.text("instant-insanity")?, (1, 8)))),
        ("five-ways", Box::new(|| tower(&args.text("stack/five-ways.txt")?, (5, 40)))),
        (
            "diabolical-solutions",
            Box::new(|| packings::check(&args.text("diabolical")?, [13, 26, 624], true)),
        ),
        (
            "soma-solutions",
            Box::new(|| packings::check(&args.text("soma")?, [240, 480, 11_520], false)),
        ),
    ];
    checks.extend(
        tables::KNOWN.iter().map(|known| (known.name, Box::new(|| known.check(args)) as Check<'_>)),
    );
    checks.extend(
        cubes::CUBES
            .map(|(size, most)| (size, Box::new(move || cubes::check(size, most)) as Check<'_>)),
    );
    checks.retain(|(name, _)| args.filter.as_ref().is_none_or(|filter| name.contains(filter)));
    ensure!(!checks.is_empty(), "no check has such a name");

    let mut failed = 0;
    for (name, check) in &checks {
        let verdict = check().and_then(|Regenerated { snapshot, verdict }| {
            let matches = snapshot.is_none_or(|snapshot| matches_snapshot(name, &snapshot));
            verdict.and_then(|summary| {
                if matches {
                    Ok(summary)
                } else {
                    Err(anyhow!("it differs from its snapshot, as shown above"))
                }
            })
        });
        failed += usize::from(verdict.is_err());
        println!(
            "{}",
            verdict.map_or_else(
                |error| format!("FAILED  {name}: {error:#}"),
                |summary| format!("ok      {name}: {summary}")
            )
        );
    }
    println!("{} passed, {failed} failed", checks.len() - failed);
    ensure!(failed == 0, "verification failed");
    Ok(())
}

/// Insta prints the difference, and then panics.
fn matches_snapshot(name: &str, text: &str) -> bool {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(crate::workspace().join("fixtures/snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    catch_unwind(AssertUnwindSafe(|| settings.bind(|| insta::assert_snapshot!(name, text)))).is_ok()
}

fn tower(text: &str, published: (u64, u64)) -> Result<Regenerated> {
    let count = cubarium_stack::Tower::read(text, None)?.count(&Job::new())?;
    ensure!(
        (&count.solutions, &count.raw) == (&published.0.into(), &published.1.into()),
        "found {} and {} raw, not {published:?}",
        count.solutions,
        count.raw
    );
    Ok(Regenerated {
        snapshot: None,
        verdict: Ok(format!("{} up to symmetry, {} raw", count.solutions, count.raw)),
    })
}
