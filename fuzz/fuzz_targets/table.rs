//! What a saved table holds, as if its checksum were right. The input is changes to a true one.

#![no_main]

use std::sync::{Arc, LazyLock};

use cubarium_twist_formats::twist::job::Stored;
use cubarium_twist_formats::twist::{Engine, Options, Puzzle, Request, Study};
use libfuzzer_sys::fuzz_target;

static PUZZLE: LazyLock<Puzzle> = LazyLock::new(|| cubarium_fuzz::twisty("floppy"));
static STUDY: LazyLock<Study> =
    LazyLock::new(|| Study::new(&PUZZLE, &Options::default(), &cubarium_fuzz::job()).unwrap());
static TABLES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    [Engine::Rows, Engine::Hashed].map(|engine| {
        let mut bytes = Vec::new();
        let request = Request::default().with_engine(engine).keeping_distances();
        STUDY.table(&request, &cubarium_fuzz::job()).unwrap().write(&mut bytes).unwrap();
        bytes
    })
});

fuzz_target!(|changes: &[u8]| {
    for table in &*TABLES {
        let stored: Stored = Arc::new(cubarium_fuzz::changed(table, changes));
        if let Ok(mut solver) = STUDY.stored_solver(&stored) {
            let position = STUDY.scrambled(&PUZZLE.parse("F2 R2 B2").unwrap()).unwrap();
            let _ = solver.solve(&position, None, &cubarium_fuzz::job());
        }
    }
});
