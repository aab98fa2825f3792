//! Fast solutions of large cubes. If their stages failed, 3-cycles would still solve them, in four times the moves.

use anyhow::{Context, Result, ensure};
use cubarium_job::Job;
use cubarium_twist::{Cuboid, Options, Puzzle, Study};

use super::Regenerated;

/// Each cube, and the most moves for a random position with a little effort.
pub(super) const CUBES: [(&str, usize); 3] = [("5x5x5", 120), ("6x6x6", 190), ("7x7x7", 280)];
const EFFORT: f64 = 0.25;

pub(super) fn check(size: &str, most: usize) -> Result<Regenerated> {
    let (cube, job) = (Puzzle::new(size.parse::<Cuboid>()?.definition())?, Job::new());
    let study = Study::new(&cube, &Options::default(), &job)?;
    let mut solver =
        study.fast_solver(&job)?.context("it has no solver")?.with_effort(EFFORT.try_into()?);
    let position = cube.random_position(0)?;
    let solution = solver.solve(&position, None, &job)?.context("it was not solved")?;
    let end = position.after(&cube.parse(&solution.to_string())?.effect());
    ensure!(
        study.is_goal(&end) && solution.len() <= most,
        "{solution} is no solution of up to {most} moves"
    );
    Ok(Regenerated { snapshot: None, verdict: Ok(format!("solved in {} moves", solution.len())) })
}
