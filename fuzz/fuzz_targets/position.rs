//! Each way to give a position: moves, files of scrambles, cycles, stickers, patterns and rows.

#![no_main]

use std::ops::ControlFlow;
use std::sync::LazyLock;

use cubarium_twist_formats::twist::Puzzle;
use cubarium_twist_formats::{for_each_scramble, read_cycles, read_pattern};
use libfuzzer_sys::fuzz_target;

static PUZZLES: LazyLock<[Puzzle; 5]> = LazyLock::new(|| {
    ["pocket-cube", "rubiks-cube", "slim-tower", "bicube", "pyraminx"].map(cubarium_fuzz::twisty)
});

fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let puzzle = &PUZZLES[usize::from(choice) % PUZZLES.len()];
    let _ = for_each_scramble(bytes, puzzle, |_| ControlFlow::Continue(()));
    let Ok(text) = str::from_utf8(bytes) else { return };
    let _ = puzzle.parse(text).map(|sequence| sequence.position());
    let _ = puzzle.parse_skeleton(text).map(|own| puzzle.after_skeleton(puzzle.solved(), &own));
    let _ = (read_cycles(text, puzzle), read_pattern(text, puzzle), puzzle.read_stickers(text));
    let _ = cubarium_export::Columns::new(puzzle).read(text);
});
