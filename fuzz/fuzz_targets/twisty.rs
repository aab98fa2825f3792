//! Every format of twisty puzzles. Whatever is written must read back.

#![no_main]

use cubarium_twist_formats::{Format, read, write};
use libfuzzer_sys::fuzz_target;

/// Larger puzzles are only read, since writing them would take most of the time.
const SMALL: usize = 60;

fuzz_target!(|text: &str| {
    let Some(puzzle) = read(text).ok().filter(|puzzle| puzzle.solved.len() <= SMALL) else {
        return;
    };
    for format in [Format::Native, Format::Tws, Format::KPuzzle] {
        if let Ok(written) = write(&puzzle, format) {
            let is_whole = written.losses.iter().all(|loss| !loss.changes_puzzle);
            let again = read(&written.text).map(drop);
            assert!(again.is_ok() || !is_whole, "{format}: {again:?}\n{}", written.text);
        }
    }
});
