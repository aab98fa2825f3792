//! Writing `.def`.

use std::collections::BTreeMap;

use cubarium_files::{FileError, Losses};
use cubarium_pack::{Cell, Colour, Puzzle, Shape};
use cubarium_polycube::{Axis, Isometry, Symmetry};

use super::OUTSIDE;
use crate::size;

/// polycube numbers its pieces, the stationary ones too, in one byte.
const MOST_PIECES: u64 = u8::MAX as u64;

pub(crate) fn write(puzzles: &[&Puzzle], losses: &mut Losses) -> Result<String, FileError> {
    let texts: Vec<String> =
        puzzles.iter().map(|puzzle| write_puzzle(puzzle, losses)).collect::<Result<_, _>>()?;
    Ok(texts.join("\n"))
}

/// Notes what the format cannot say, and refuses what polycube would.
fn check(puzzle: &Puzzle, losses: &mut Losses) -> Result<(), FileError> {
    let has_optional = puzzle.room().iter().any(|(_, site)| site.is_optional);
    let has_ranges = puzzle.pieces.iter().any(|piece| piece.count.start() != piece.count.end());
    let shapes = puzzle.pieces.iter().map(|piece| &piece.shape);
    let shapes = shapes.chain(puzzle.placed.iter().map(|placed| &placed.cells));
    let mut colours = (shapes.flat_map(Shape::iter).map(|(_, colour)| colour))
        .chain(puzzle.target.iter().map(|(_, site)| site.colour));
    losses.of_meaning(has_optional, "cells that may stay empty");
    losses.of_meaning(colours.any(|colour| colour != Colour::NONE), "colours");
    losses.of_meaning(has_ranges, "ranges of counts");
    losses.of_meaning(
        puzzle.keeps_equal_pieces_apart(),
        "the difference between pieces of one shape",
    );

    let volumes =
        puzzle.pieces.iter().map(|piece| u64::from(*piece.count.end()) * piece.shape.len() as u64);
    let volume: u64 = volumes.sum();
    let room = puzzle.room().len() as u64;
    if volume != room && !has_optional && !has_ranges {
        return Err(FileError::new(format!(
            "the pieces have {volume} cells and the target takes {room}, and polycube reads only equal volumes"
        )));
    }
    Ok(())
}

/// The turn that lays a shape at z = 0 with its upper side up, if pieces may not be turned over.
fn laying_flat<L: Copy + Ord>(shape: &Shape<L>, puzzle: &Puzzle) -> Symmetry {
    let side = shape.flat_axis().filter(|_| !puzzle.flip).unwrap_or(Axis::Z).face();
    let turn = Symmetry::rotations().find(|turn| turn.face(side) == Axis::Z.face());
    turn.unwrap_or(Symmetry::IDENTITY)
}

fn write_puzzle(puzzle: &Puzzle, losses: &mut Losses) -> Result<String, FileError> {
    check(puzzle, losses)?;
    let symmetry = laying_flat(&puzzle.target, puzzle);
    let turned = puzzle.target.moved(Isometry { symmetry, shift: Cell::default() });
    let into_box = Isometry { symmetry, shift: Cell::default() - turned.origin() };
    let target = puzzle.target.moved(into_box);
    let [x, y, z] = target.extent();
    let whole = size::cuboid(&[x, y, z].map(i64::from)).map_err(FileError::new)?;
    let outside = whole.filtered(|cell, _| !target.contains(cell)).unlabelled();

    let copies: Vec<usize> = (puzzle.pieces.iter())
        .map(|piece| (*piece.count.end() as usize).min(whole.len() / piece.shape.len() + 1))
        .collect();
    let stationary = puzzle.placed.len() + usize::from(!outside.is_empty());
    let pieces = copies.iter().map(|&own| own as u64).sum::<u64>() + stationary as u64;
    if pieces > MOST_PIECES {
        let message = format!("there are {pieces} pieces, and polycube reads up to {MOST_PIECES}");
        return Err(FileError::new(message));
    }

    let mut text = String::new();
    if !puzzle.name.is_empty() {
        text += &format!("# {}\n", puzzle.name.replace(char::is_control, " "));
    }
    text += &format!("D:xDim={x}:yDim={y}:zDim={z}{}\n", if puzzle.flip { "" } else { ":oneSide" });
    let mut uses: BTreeMap<String, usize> = BTreeMap::from([(OUTSIDE.to_owned(), 1)]);
    let mut plain_name = |wanted: &str| {
        let stem = wanted.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let used = uses.entry(stem.clone()).or_default();
        *used += 1;
        let name = if *used > 1 || stem.is_empty() { format!("{stem}-{used}") } else { stem };
        losses
            .of_detail(name != wanted, "some names, since each piece needs a plain one of its own");
        name
    };
    for (piece, copies) in puzzle.pieces.iter().zip(copies) {
        let shape = piece.shape.turned(laying_flat(&piece.shape, puzzle));
        text.extend((0..copies).map(|_| line(&plain_name(&piece.name), 'M', &shape)));
    }
    for placed in &puzzle.placed {
        text += &line(&plain_name(&placed.name), 'S', &placed.cells.moved(into_box));
    }
    text.extend((!outside.is_empty()).then(|| line(OUTSIDE, 'S', &outside)));
    Ok(text + "~D\n")
}

fn line<L: Copy + Ord>(name: &str, kind: char, shape: &Shape<L>) -> String {
    let cells: Vec<String> = shape.cells().map(|Cell { x, y, z }| format!("{x} {y} {z}")).collect();
    format!("C:name={name}:type={kind}:layout={}\n", cells.join(", "))
}
