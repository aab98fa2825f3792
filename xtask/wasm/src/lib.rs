//! Jobs of each family as functions that return a number, or -1 for an error.

#![expect(unsafe_code, reason = "a function is exported by its bare name")]

use std::ops::ControlFlow;

use cubarium_api::twist::{self, Options, SolveRequest, Solver, Start, Study, TableRequest};
use cubarium_api::{Error, Job, NoFiles, Source, pack, stack};

macro_rules! export {
    ($($name:ident = $job:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> i32 {
            $job.ok().flatten().and_then(|number| i32::try_from(number).ok()).unwrap_or(-1)
        }
    )*};
}

export! {
    instant_insanity = towers("instant-insanity");
    soma = packings("soma");
    soma_listed = listed_packings("soma");
    soma_estimate_is_sound = is_estimate_sound("soma", 240.0);
    soma_separable = separable("soma");
    skewb_table = positions("skewb", None);
    rubiks_cube_to_depth_3 = positions("rubiks-cube", Some(3));
    floppy_solve = solution_length("floppy", "(R2 F2)5");
    rubiks_cube_solve = solution_length("rubiks-cube", "R U F' L2 D B R' U2 F D'");
}

type Number = Result<Option<u64>, Error>;

fn built_in(name: &str) -> Result<Source, Error> {
    Source::find(name, None, &NoFiles)
}

fn towers(name: &str) -> Number {
    let tower = stack::load(&built_in(name)?, None)?;
    Ok(stack::count(&tower, false, &Job::new())?.solutions.0.try_into().ok())
}

fn packings(name: &str) -> Number {
    let puzzles = pack::load(&built_in(name)?, &Default::default())?;
    let count = pack::count(puzzles.only()?, &Default::default(), &Job::new())?;
    Ok(count.totals.solutions.0.try_into().ok())
}

fn listed_packings(name: &str) -> Number {
    let puzzles = pack::load(&built_in(name)?, &Default::default())?;
    let request = pack::SolveRequest { limit: Some(u64::MAX), ..Default::default() };
    let mut listed = 0;
    pack::solve(puzzles.only()?, &request, None, &Job::new(), &mut |_| {
        listed += 1;
        ControlFlow::Continue(())
    })?;
    Ok(Some(listed))
}

/// With no clock there is no time to forecast, but the probes must still come near the `solutions`.
fn is_estimate_sound(name: &str, solutions: f64) -> Number {
    let puzzles = pack::load(&built_in(name)?, &Default::default())?;
    let pack::Figures::Probed(probes) = pack::estimate(puzzles.only()?, &Job::new())?.figures
    else {
        return Ok(None);
    };
    let is_near = probes.solutions.is_some_and(|mean| (0.5..2.0).contains(&(mean / solutions)));
    Ok(Some((is_near && probes.seconds.is_none()).into()))
}

fn separable(name: &str) -> Number {
    let puzzles = pack::load(&built_in(name)?, &Default::default())?;
    let sink = &mut |_: &pack::Assembly<'_>| ControlFlow::Continue(());
    let surveys = pack::apart(puzzles.only()?, &Default::default(), None, &Job::new(), sink)?;
    Ok(Some(surveys.iter().map(|survey| survey.separable).sum()))
}

fn positions(name: &str, max_depth: Option<usize>) -> Number {
    let job = Job::new();
    let study = Study::new(&twist::load(&built_in(name)?)?, Options::default(), &job)?;
    let request = TableRequest { max_depth, ..Default::default() };
    Ok(Some(twist::table(&study, &request, None, &job)?.total))
}

fn solution_length(name: &str, scramble: &str) -> Number {
    let job = Job::new();
    let puzzle = twist::load(&built_in(name)?)?;
    let study = Study::new(&puzzle, Options::default(), &job)?;
    let mut solver = Solver::new(study, SolveRequest::default(), &job)?;
    let mut length = None;
    solver.solve(&Start::after_moves(&puzzle, scramble)?, &job, &mut |answer| {
        length = answer.length.map(|moves| moves as u64);
        ControlFlow::Continue(())
    })?;
    Ok(length)
}
