//! `cubarium convert`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use cubarium_files::Loss;
use cubarium_pack_formats::Format as PackFormat;
use cubarium_stack::FaceOrder;
use cubarium_twist_formats::Format as TwistFormat;

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::source::{Family, Source};
use crate::values::parse_positive;
use crate::{output, pack, stack, twist};

#[derive(Debug, Args)]
#[command(after_help = "Formats go by the output's ending, or by --to:
  packing puzzles  toml, xmpuzzle (BurrTools), def (polycube), txt (Soma figures), dlx (Knuth)
  twisty puzzles   toml, tws (twsearch), json (KPuzzle)")]
pub(crate) struct ConvertArgs {
    /// A built-in name, a file, or - for standard input
    puzzle: PathBuf,
    /// The file to write [default: standard output]
    #[arg(required_unless_present = "to")]
    output: Option<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Option<String>,
    /// Convert only this problem of a file that has several, from 1
    #[arg(long, value_name = "K", value_parser = parse_positive::<NonZeroUsize>)]
    problem: Option<NonZeroUsize>,
    /// Write the file even if the format cannot hold the same puzzle, or it replaces another
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &ConvertArgs, context: &Context) -> Result<Outcome, Failure> {
    let source = Source::puzzle(&args.puzzle, None)?;
    if args.problem.is_some() && source.family() != Family::Pack {
        return Err(Failure::new("--problem is for files of packing puzzles"));
    }
    let output = args.output.as_deref().filter(|&path| path != Path::new("-"));
    output.iter().try_for_each(|path| output::check_folder(path))?;
    let ending = args
        .to
        .as_ref()
        .map(|to| to.trim_start_matches('.').to_lowercase())
        .or(output.map(output::ending))
        .unwrap_or_else(|| "toml".to_owned());
    let unknown = |known: &str| {
        Failure::new(format!("this puzzle cannot be written as `{ending}`"))
            .with_help(format!("its formats are {known}"))
    };
    let mut bytes = Vec::new();
    let (text, losses) = match source.family() {
        Family::Stack if ending == "txt" => native_text(&source, None, None, context)?,
        Family::Stack => {
            return Err(stack::read(&source, None).err().unwrap_or_else(|| unknown("only txt")));
        }
        Family::Method => return Err(Failure::new("a method has no other format")),
        Family::Pack => {
            let format = PackFormat::from_ending(&ending)
                .ok_or_else(|| unknown("toml, xmpuzzle, def, txt and dlx"))?;
            let written = pack::read_document(&source, args.problem)?
                .write(format)
                .map_err(|error| source.blame(error))?;
            report_losses(&written.losses, format, args.force, context)?;
            if ending != "xml" {
                written.save(&mut bytes)?;
            }
            (written.text, written.losses)
        }
        Family::Twist => {
            let format =
                TwistFormat::from_ending(&ending).ok_or_else(|| unknown("toml, tws and json"))?;
            let written = cubarium_twist_formats::write(&twist::read(&source)?, format)?;
            report_losses(&written.losses, format, args.force, context)?;
            (written.text, written.losses)
        }
    };
    let Some(path) = output else { return print(&text, &losses, context) };
    output::save_puzzle(path, if bytes.is_empty() { text.as_bytes() } else { &bytes }, args.force)?;
    let written = Json::new().with("written", path.display().to_string());
    context.emit(|| written.and(losses_json(&losses)), String::new)?;
    Ok(Outcome::Done)
}

/// Prints a file's text, and in JSON what was left out of it.
pub(crate) fn print(text: &str, losses: &[Loss], context: &Context) -> Result<Outcome, Failure> {
    if context.is_json && !losses.is_empty() {
        context.emit_line(&Json::new().with("source", text).and(losses_json(losses)))?;
    } else {
        context.emit_file(text)?;
    }
    Ok(Outcome::Done)
}

pub(crate) fn losses_json(losses: &[Loss]) -> Json {
    let lost: Vec<&str> = losses.iter().map(|loss| loss.what.as_str()).collect();
    let is_another = losses.iter().any(|loss| loss.changes_puzzle);
    Json::new().with("left_out", lost).with_flag("another_puzzle", is_another)
}

/// Says what a format cannot hold, and unless `force`d refuses what would make another puzzle.
pub(crate) fn report_losses(
    losses: &[Loss],
    format: impl std::fmt::Display,
    force: bool,
    context: &Context,
) -> Result<(), Failure> {
    let listed = |changes: bool| {
        losses
            .iter()
            .filter(|loss| loss.changes_puzzle == changes)
            .map(|loss| loss.what.as_str())
            .collect::<Vec<&str>>()
            .join("; ")
    };
    let (meaning, detail) = (listed(true), listed(false));
    if !meaning.is_empty() {
        let message =
            format!("{format} cannot hold {meaning}, so the file would be another puzzle");
        if !force {
            return Err(Failure::new(message)
                .with_help("nothing was written; `cubarium convert --force` writes it anyway"));
        }
        context.warn(message);
    }
    if !detail.is_empty() {
        context.warn(format!("left out of {format}: {detail}"));
    }
    Ok(())
}

/// The puzzle in its family's native format, with what that leaves out. If it is in that format
/// already, this is its own text, comments and all.
pub(crate) fn native_text(
    source: &Source,
    problem: Option<NonZeroUsize>,
    order: Option<FaceOrder>,
    context: &Context,
) -> Result<(String, Vec<Loss>), Failure> {
    let unchanged = || Ok((source.text.clone(), Vec::new()));
    match source.family() {
        Family::Method => unchanged(),
        Family::Stack => Ok((stack::read(source, order)?.write(), Vec::new())),
        Family::Pack => {
            let document = pack::read_document(source, problem)?;
            if document.format == PackFormat::Native {
                return unchanged();
            }
            let written =
                document.write(PackFormat::Native).map_err(|error| source.blame(error))?;
            report_losses(&written.losses, PackFormat::Native, false, context)?;
            Ok((written.text, written.losses))
        }
        Family::Twist => {
            let puzzle = twist::read(source)?;
            if TwistFormat::detect(&source.text) == Some(TwistFormat::Native) {
                return unchanged();
            }
            let written = cubarium_twist_formats::write(&puzzle, TwistFormat::Native)?;
            report_losses(&written.losses, TwistFormat::Native, true, context)?;
            Ok((written.text, written.losses))
        }
    }
}
