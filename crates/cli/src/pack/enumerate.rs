//! `cubarium pack enumerate`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use cubarium_job::Bytes;
use cubarium_pack::{Piece, Shape};
use cubarium_pack_formats::PieceList;
use cubarium_polycube::{Between, Equivalence, Polycubes, Symmetry};
use cubarium_render::{Align, Table, approximately, bold, with_commas};

use super::{draw, show};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::output;
use crate::report::{Listing, counted};
use crate::values::parse_sizes;
use cubarium_api::limits;
use cubarium_api::pack::read_document;
use cubarium_api::{Family, Source};

/// Listed pieces are drawn this many at a time.
const DRAWN_TOGETHER: usize = 60;
/// What a piece and each of its cells take until all are written.
const BYTES_PER_PIECE: u64 = 600;
const BYTES_PER_CELL: u64 = 64;

#[derive(Debug, Args)]
pub(crate) struct EnumerateArgs {
    /// The number of cells; with --within it may be a range such as 3..5, or be left out
    #[arg(value_name = "N", value_parser = parse_sizes, required_unless_present = "within")]
    size: Option<RangeInclusive<usize>>,
    /// Only the flat ones: the polyominoes
    #[arg(long)]
    flat: bool,
    /// Draw the pieces, and not only count them
    #[arg(long, conflicts_with = "output")]
    list: bool,
    /// Which pieces are the same in a list [default: rotation]
    #[arg(long, value_enum, conflicts_with = "within")]
    up_to: Option<UpTo>,
    /// Write the pieces to this file, for --pieces to read; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a file that has other contents
    #[arg(long, requires = "output")]
    force: bool,
    /// List the pieces that have all of a shape's # cells and any of its + cells, as a file of pieces
    #[arg(long, value_name = "SHAPE")]
    within: Option<PathBuf>,
    /// Keep only pieces that hang together
    #[arg(long, requires = "within")]
    connected: bool,
    /// Keep only pieces that a saw can cut from a stick with notches across it
    #[arg(long, requires = "within")]
    notchable: bool,
    /// Keep only pieces that some rotation or reflection leaves the same
    #[arg(long, requires = "within")]
    symmetric: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum UpTo {
    Shift,
    Rotation,
    Reflection,
}

pub(super) fn run(args: &EnumerateArgs, context: &Context) -> Result<Outcome, Failure> {
    if let Some(path) = &args.within {
        let source = crate::disk::find(path, Some(Family::Pack))?;
        args.output.iter().try_for_each(|path| output::check_folder(path))?;
        return put_out(args, within(args, &source, context)?, context);
    }
    let size = args
        .size
        .as_ref()
        .filter(|sizes| sizes.start() == sizes.end())
        .map_or(0, |sizes| *sizes.start());
    let polycubes = Polycubes::new(size).ok_or_else(|| {
        Failure::new(format!(
            "the size is one number from 1 to {}",
            cubarium_polycube::limits::ENUMERATED_CELLS
        ))
    })?;
    let polycubes = if args.flat { polycubes.flat() } else { polycubes };
    if args.list || args.output.is_some() {
        return list(args, polycubes, context);
    } else if args.up_to.is_some() {
        return Err(Failure::new(
            "--up-to is for --list or --output; without them, all three counts are given",
        ));
    }
    let census = polycubes.census(context.job())?;
    let mut table = Table::new(&[("", Align::Right), ("", Align::Left)]);
    for (count, meaning) in [
        (census.fixed, "fixed"),
        (census.up_to_rotation, "up to rotation"),
        (census.free, "free: up to rotation and reflection"),
    ] {
        table.row([&with_commas(count), meaning]);
    }
    context.emit(
        || {
            Json::new()
                .with("size", size)
                .with("fixed", census.fixed)
                .with("up_to_rotation", census.up_to_rotation)
                .with("free", census.free)
        },
        || {
            format!(
                "{}\n{table}",
                bold(&format!(
                    "{} of {}",
                    if args.flat { "Polyominoes" } else { "Polycubes" },
                    counted(size, "cell")
                ))
            )
        },
    )?;
    Ok(Outcome::Done)
}

fn within(args: &EnumerateArgs, source: &Source, context: &Context) -> Result<Vec<Shape>, Failure> {
    let problems = read_document(source, None)?.problems;
    let [problem] = problems.try_into().map_err(|problems: Vec<_>| {
        Failure::new(format!("--within takes one shape, and the file has {}", problems.len()))
    })?;
    let hull = problem.map_err(|error| Failure::from(source.blame(error)))?.puzzle.room();
    let between =
        Between::new(&hull.filtered(|_, site| !site.is_optional).unlabelled(), &hull.unlabelled());
    let between = args.size.clone().into_iter().fold(between, Between::with_sizes);
    if between.candidates() > f64::from(limits::CELL_SETS) {
        let message = format!(
            "there are {} sets of cells to try, and the limit is {}",
            approximately(between.candidates()),
            approximately(f64::from(limits::CELL_SETS))
        );
        return Err(Failure::new(message).with_help("give a size, or mark fewer cells with +"));
    }
    let keep = |shape: &Shape| {
        (!args.flat || shape.flat_axis().is_some())
            && (!args.connected || shape.is_connected())
            && (!args.notchable || shape.is_notchable())
            && (!args.symmetric || shape.symmetries(Symmetry::all()).len() > 1)
    };
    let mut listing = Listing::up_to(u64::MAX);
    let mut shapes = Vec::new();
    between.for_each(context.job(), keep, |shape| {
        listing.add(|number| {
            afford(number, &shape, context)?;
            shapes.push(shape);
            Ok(())
        })
    })?;
    listing.finish().map(|_| shapes)
}

/// Refuses to hold more pieces of this size than fit in memory.
fn afford(pieces: u64, shape: &Shape, context: &Context) -> Result<(), Failure> {
    let each = BYTES_PER_PIECE + BYTES_PER_CELL * shape.len() as u64;
    Ok(context.job().afford(Bytes(pieces * each))?)
}

fn list(args: &EnumerateArgs, polycubes: Polycubes, context: &Context) -> Result<Outcome, Failure> {
    let equivalence = match args.up_to {
        Some(UpTo::Shift) => Equivalence::Fixed,
        Some(UpTo::Rotation) | None => Equivalence::UpToRotation,
        Some(UpTo::Reflection) => Equivalence::Free,
    };
    args.output.iter().try_for_each(|path| output::check_folder(path))?;
    let (mut listing, mut waiting) = (Listing::up_to(u64::MAX), Vec::new());
    polycubes.for_each(equivalence, context.job(), |shape| {
        listing.add(|number| {
            waiting.push(Piece::new(number.to_string(), &shape));
            match args.output {
                Some(_) if waiting.len() > cubarium_pack::limits::PIECES => {
                    Err(Failure::new(cubarium_pack::PuzzleError::TooManyPieces)
                        .with_help("--list --json streams any number"))
                }
                Some(_) => afford(number, &shape, context),
                None if waiting.len() == DRAWN_TOGETHER => {
                    print(&std::mem::take(&mut waiting), context)
                }
                None => Ok(()),
            }
        })
    })?;
    let listed = listing.finish()?;
    if args.output.is_some() {
        return put_out(
            args,
            waiting.iter().map(|piece| piece.shape.unlabelled()).collect(),
            context,
        );
    }
    print(&waiting, context)?;
    context.say(|| counted(listed, "piece") + "\n").map(|()| Outcome::Done)
}

fn print(pieces: &[Piece], context: &Context) -> Result<(), Failure> {
    if context.is_json {
        let json = |piece: &Piece| {
            Json::new().with("name", &piece.name).with("cells", draw::cells(&piece.shape))
        };
        return pieces.iter().try_for_each(|piece| context.emit(|| json(piece), String::new));
    }
    context.say(|| show::pieces(pieces, context.columns()) + "\n")
}

/// Writes pieces as a file or, if they are asked for so, draws them.
fn put_out(
    args: &EnumerateArgs,
    shapes: Vec<Shape>,
    context: &Context,
) -> Result<Outcome, Failure> {
    let list = PieceList::numbered(shapes);
    match args.output.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => output::save_puzzle(path, list.write()?.as_bytes(), args.force)?,
        None if args.list || context.is_json => print(&list.pieces, context)?,
        None => drop(context.show_file(&list.write()?, None::<&()>)?),
    }
    context.note(counted(list.pieces.len(), "piece"));
    Ok(Outcome::Done)
}
