//! Making a set with exactly one solution.

use cubarium_job::Job;
use cubarium_render::counted;
use cubarium_stack::{DesignError, Tower};
use serde::Serialize;

use super::puzzle::{Description, Puzzle, describe};
use crate::error::Error;

/// The colours of a small set. A larger one has c1, c2 and so on.
const COLOURS: [&str; 12] = [
    "red", "green", "blue", "white", "yellow", "orange", "purple", "cyan", "pink", "brown", "grey",
    "magenta",
];

/// The result of [`design`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Design {
    /// Its cubes.
    #[serde(flatten)]
    pub description: Description,
    /// What makes the same set again.
    pub seed: u64,
    /// The set, to solve or to draw.
    #[serde(skip)]
    pub puzzle: Puzzle,
}

impl Design {
    /// The set as a file.
    pub fn text(&self) -> String {
        format!("# {}.\n{}", self.puzzle.name, self.puzzle.tower.write())
    }
}

/// Makes a set of cubes that has exactly one solution. It has as many colours, which get the usual
/// names if none is given.
pub fn design(cubes: usize, colours: &[String], seed: u64, job: &Job) -> Result<Design, Error> {
    let colours: Vec<String> = match (colours.len(), COLOURS.get(..cubes)) {
        (0, Some(usual)) => usual.iter().map(|&name| name.to_owned()).collect(),
        (0, None) => (1..=cubes.min(cubarium_stack::limits::CUBES))
            .map(|number| format!("c{number}"))
            .collect(),
        (given, _) if given == cubes => colours.to_vec(),
        (given, _) => {
            return Err(Error::new(format!(
                "{cubes} cubes take {cubes} colours, and {given} are named"
            )));
        }
    };
    let names: Vec<&str> = colours.iter().map(String::as_str).collect();
    let tower = Tower::design(&names, seed, job).map_err(|error| match error {
        DesignError::Search(error) => error.into(),
        _ => Error::new(error),
    })?;
    let name = format!("{} with one solution, from seed {seed}", counted(cubes, "cube"));
    let puzzle = Puzzle { name, tower };
    Ok(Design { description: describe(&puzzle, job)?, seed, puzzle })
}
