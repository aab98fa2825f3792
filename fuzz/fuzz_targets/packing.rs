//! Every format of packing puzzles and of pieces. Whatever is written must read back.

#![no_main]

use cubarium_pack_formats::pack::Packer;
use cubarium_pack_formats::{Document, Format, PieceList, parse_box};
use libfuzzer_sys::fuzz_target;

/// Larger puzzles are only read, since writing them would take most of the time.
const SMALL: usize = 300;

fuzz_target!(|text: &str| {
    let _ = (PieceList::read(text), parse_box(text));
    let Ok(document) = Document::read(text) else { return };
    let mut puzzles = document.problems.iter().flatten().map(|problem| &problem.puzzle);
    let cells = |puzzle: &cubarium_pack_formats::pack::Puzzle| {
        puzzle.target.len() + puzzle.pieces.iter().map(|piece| piece.shape.len()).sum::<usize>()
    };
    if puzzles.clone().map(cells).sum::<usize>() > SMALL {
        return;
    }
    let _ = puzzles.next().map(|puzzle| Packer::new(puzzle, &cubarium_fuzz::job()));
    for format in [Format::Native, Format::BurrTools, Format::Polycube, Format::Figures] {
        if let Ok(written) = document.write(format) {
            let again = Document::read(&written.text)
                .and_then(|again| again.problems.into_iter().collect::<Result<Vec<_>, _>>());
            let is_whole = written.losses.iter().all(|loss| !loss.changes_puzzle);
            assert!(again.is_ok() || !is_whole, "{format}: {again:?}\n{}", written.text);
        }
    }
});
