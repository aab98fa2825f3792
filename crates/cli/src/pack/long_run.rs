//! `--checkpoint` and `--shard`, for the searches of packing puzzles.

use std::path::Path;

use clap::Args;
use cubarium_job::Shard;
use cubarium_pack::{Packer, Strategy};

use super::cases::{Case, Cases};
use super::envelope::digest;
use super::shard_file::{Finding, Line, Posed};
use crate::checkpoint::{CheckpointArgs, Subject};
use crate::context::Context;
use crate::failure::{Failure, Outcome};

#[derive(Debug, Args)]
pub(super) struct LongRun {
    #[command(flatten)]
    checkpoint: CheckpointArgs,
    /// Do only part I of N, from 1, and print it as JSON for `cubarium merge`
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    shard: Option<Shard>,
}

/// What is asked of each puzzle.
pub(super) struct Question<'a> {
    /// The command, with each option that changes a result. Checkpoints are tied to these words.
    pub(super) words: String,
    pub(super) strategy: &'a Strategy,
    pub(super) output: Option<&'a Path>,
}

impl LongRun {
    pub(super) fn is_sharded(&self) -> bool {
        self.shard.is_some()
    }

    /// Answers the question for each case with `whole`, or prints what `part` finds for the shard.
    pub(super) fn run(
        &self,
        cases: &Cases,
        question: &Question<'_>,
        context: &Context,
        mut whole: impl FnMut(&Case, &Packer<'_>) -> Result<Outcome, Failure>,
        part: impl Fn(&Packer<'_>, Shard) -> Result<Finding, Failure>,
    ) -> Result<Outcome, Failure> {
        if self.shard.is_some() && question.output.is_some() {
            context.note("a shard writes no file: give --output to `cubarium merge` too");
        }
        let sound: Vec<&Case> = cases.0.iter().flatten().collect();
        let words = match question.strategy {
            Strategy::Auto => question.words.clone(),
            strategy => format!("{} --strategy {strategy}", question.words),
        };
        let fingerprint = |words: &str| {
            let puzzles = sound.iter().flat_map(|case| case.puzzle.fingerprint());
            words.bytes().chain([0]).chain(puzzles).collect::<Vec<u8>>()
        };
        let subject = || {
            let words =
                self.shard.map_or(words.clone(), |shard| format!("{words} --shard {shard}"));
            let title = match &sound[..] {
                [only] => only.title.clone(),
                _ => format!("{} problems", sound.len()),
            };
            Subject { label: format!("{title} ({words})"), bytes: fingerprint(&words) }
        };
        let run = self.shard.map(|shard| (shard, digest(&fingerprint(&words))));
        if sound.is_empty() {
            return cases.for_each(context, |_| Ok(Outcome::Done));
        }
        self.checkpoint.keep(subject, context, |bookmark| {
            let mut number = 0;
            cases.for_each(context, |case| {
                number += 1;
                let packer =
                    case.packer(question.strategy, context)?.with_bookmark(bookmark.part(number));
                let Some((shard, run)) = &run else { return whole(case, &packer) };
                let line = Line {
                    shard: *shard,
                    run: run.clone(),
                    command: words.clone(),
                    case: [number, sound.len()],
                    posed: Posed::of(case)?,
                    finding: part(&packer, *shard)?,
                };
                context.emit_line(&line.to_json()?).map(|()| Outcome::Done)
            })
        })
    }
}
