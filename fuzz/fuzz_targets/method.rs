//! Files of methods and steps, and of names for cases.

#![no_main]

use std::sync::LazyLock;

use cubarium_methods::twist::Puzzle;
use cubarium_methods::{CaseNames, Method, MethodFile, StepOptions, StepSolver};
use libfuzzer_sys::fuzz_target;

static PUZZLE: LazyLock<Puzzle> = LazyLock::new(|| cubarium_fuzz::twisty("floppy"));

fuzz_target!(|text: &str| {
    if let Ok(file) = MethodFile::read(text) {
        let job = cubarium_fuzz::job();
        let _ = Method::new(&file, &PUZZLE, &job).map(|method| method.judge(1, &job));
        let _ = StepSolver::new(&file, &PUZZLE, &StepOptions::default(), &job);
    }
    let _ = CaseNames::read(text, &PUZZLE);
});
