//! What a search says of its progress.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use cubarium_job::{Observer, Progress};
use cubarium_polycube::{Equivalence, Polycubes};

use crate::{Definition, Job, Packer, Piece, Puzzle, Shape, SurveyOptions};

#[derive(Default)]
struct Fractions(Mutex<Vec<f64>>);

impl Observer for Fractions {
    fn progress(&self, progress: Progress<'_>) {
        self.0.lock().unwrap().extend(progress.fraction);
    }
}

fn pentominoes(sides: [i32; 3]) -> Puzzle {
    let mut pieces = Vec::new();
    let add = |shape: Shape| {
        pieces.push(Piece::new(pieces.len().to_string(), &shape));
        ControlFlow::Continue(())
    };
    Polycubes::new(5).unwrap().flat().for_each(Equivalence::Free, &Job::new(), add).unwrap();
    Puzzle::new(Definition::new(&Shape::cuboid(sides), pieces)).unwrap()
}

#[test]
fn the_progress_of_a_survey_never_goes_back() {
    let fractions = Arc::new(Fractions::default());
    let job = Job::new().with_threads(2).with_observer(fractions.clone());
    let puzzle = pentominoes([6, 10, 1]);
    let survey =
        Packer::new(&puzzle, &job).unwrap().apart(&SurveyOptions::default(), None).unwrap();
    let fractions = fractions.0.lock().unwrap();
    assert_eq!(survey[0].assemblies, 2339);
    assert!(fractions.len() > 10 && fractions.is_sorted(), "{fractions:?}");
}

#[test]
fn the_progress_of_a_survey_waits_for_the_tests() {
    let fractions = Arc::new(Fractions::default());
    let job = Job::new().with_threads(2).with_observer(fractions.clone());
    let puzzle = pentominoes([6, 10, 1]);
    let latest = || fractions.0.lock().unwrap().last().copied().unwrap_or(0.0);
    let mut shown = Vec::new();
    let listener = &mut |_, _| {
        shown.push(latest());
        ControlFlow::Continue(())
    };
    Packer::new(&puzzle, &job).unwrap().apart(&SurveyOptions::default(), Some(listener)).unwrap();
    let halfway = shown[shown.len() / 2];
    assert!((0.2..0.8).contains(&halfway), "{halfway}");
    assert_eq!(latest(), 1.0);
}
