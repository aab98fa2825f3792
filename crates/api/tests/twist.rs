//! What a program can do with twisty puzzles that the command cannot.
#![cfg(feature = "twist")]

use std::ops::ControlFlow;

use cubarium_api::twist::{
    self, Answer, Approach, Method, Metric, Options, Puzzle, SolveRequest, Solver, Start, Study,
};
use cubarium_api::{ErrorKind, Job, NoFiles, Source, to_json};

fn source(name: &str) -> Source {
    Source::find(name, None, &NoFiles).unwrap()
}

fn puzzle(name: &str) -> Puzzle {
    twist::load(&source(name)).unwrap()
}

fn solver(puzzle: &Puzzle, options: Options, request: SolveRequest) -> Solver {
    let job = Job::new();
    Solver::new(Study::new(puzzle, options, &job).unwrap(), request, &job).unwrap()
}

fn keeping(answers: &mut Vec<Answer>, most: usize) -> impl FnMut(&Answer) -> ControlFlow<()> {
    move |answer| {
        answers.push(answer.clone());
        if answers.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

fn lengths(answers: &[Answer]) -> Vec<Option<usize>> {
    answers.iter().map(|answer| answer.length).collect()
}

#[test]
fn a_files_settings_end_with_the_file() {
    let (tower, job) = (puzzle("2x2x3"), Job::new());
    let mut solver = solver(&tower, Options::default(), SolveRequest::default());
    let half_turn = Start::after_moves(&tower, "U2").unwrap();
    let mut answers = Vec::new();
    let mut sink = keeping(&mut answers, usize::MAX);
    solver.solve_file("first", &b"QTM\nScrambleAlg a\nU2\nEnd\n"[..], &job, &mut sink).unwrap();
    solver.solve(&half_turn, &job, &mut sink).unwrap();
    solver.solve_file("again", &b"QTM\nScrambleAlg a\nU2\nEnd\n"[..], &job, &mut sink).unwrap();
    solver.solve_file("plain", &b"U2\n"[..], &job, &mut sink).unwrap();
    drop(sink);
    assert_eq!(lengths(&answers), [2, 1, 2, 1].map(Some));
}

#[test]
fn a_bad_scramble_is_an_answer_and_a_sink_can_stop_the_file() {
    let (floppy, job) = (puzzle("floppy"), Job::new());
    let mut solver = solver(&floppy, Options::default(), SolveRequest::default());
    let mut answers = Vec::new();
    let text = b"R2\nQ\nR2 F2\nF2\n";
    solver.solve_file("mine", &text[..], &job, &mut keeping(&mut answers, 3)).unwrap();
    assert_eq!(lengths(&answers), [Some(1), None, Some(2)]);
    assert_eq!(answers[1].error.as_ref().unwrap().origin(), Some("mine"));
    assert!(to_json(&answers[1]).starts_with(r#"{"solution":null,"length":null,"error":"line 2"#));
}

#[test]
fn pictures_are_of_the_solutions_since_the_last_sheet() {
    let (floppy, job) = (puzzle("floppy"), Job::new());
    let request = SolveRequest { pictures: true, ..Default::default() };
    let mut solver = solver(&floppy, Options::default(), request);
    for (scramble, last) in [("R2 F2", "Move 2 of 2"), ("R2", "Move 1 of 1")] {
        let start = Start::after_moves(&floppy, scramble).unwrap();
        solver.solve(&start, &job, &mut |_| ControlFlow::Continue(())).unwrap();
        let svg = solver.take_sheet().unwrap().to_svg();
        assert!(svg.contains(last) && !svg.contains("Solution 2"));
    }
    assert!(solver.take_sheet().is_none());
}

#[test]
fn a_request_that_cannot_take_effect_is_refused() {
    let (floppy, job) = (puzzle("floppy"), Job::new());
    let method = Approach::Method(Method::load(source("floppy-two-step")).unwrap().into());
    let by =
        |approach: &Approach| SolveRequest { approach: approach.clone(), ..Default::default() };
    let usual = Options::default;
    for (options, request, cause) in [
        (usual(), SolveRequest { limit: Some(2), ..by(&Approach::Fast) }, "just one"),
        (usual(), SolveRequest { slack: Some(1), ..by(&method) }, "just one"),
        (usual(), SolveRequest { max_depth: Some(3), ..by(&method) }, "its own"),
        (usual().with_metric(Metric::QuarterTurn), by(&method), "its own"),
    ] {
        let study = Study::new(&floppy, options, &job).unwrap();
        let error = Solver::new(study, request, &job).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_table_that_is_too_large_tells_the_depth_that_fits() {
    let job = Job::new().with_memory("8M".parse().unwrap());
    let study = Study::new(&puzzle("3x3x3"), Options::default(), &job).unwrap();
    let error = twist::table(&study, &Default::default(), None, &job).unwrap_err();
    let ErrorKind::TableTooLarge { depth_that_fits } = *error.kind() else { panic!("{error}") };
    let request = twist::TableRequest { max_depth: Some(depth_that_fits), ..Default::default() };
    let table = twist::table(&study, &request, None, &job).unwrap();
    assert_eq!((&table.depths[..3], table.complete), (&[1, 18, 243][..], false));
}
