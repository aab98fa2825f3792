//! Positions drawn at random.

use cubarium_job::Job;
use serde::Serialize;

use super::errors::explain;
use super::study::{Study, cycles_between, note};
use crate::error::Error;
use crate::sink::Sink;

/// What [`scramble`] is to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScrambleRequest {
    /// How many positions. The default is one.
    pub count: u64,
    /// The same seed draws the same ones.
    pub seed: u64,
    /// The fewest moves that a position may need. With 0, the default, it is what the puzzle asks, or 1.
    pub min_depth: usize,
}

impl Default for ScrambleRequest {
    fn default() -> Self {
        Self { count: 1, seed: 0, min_depth: 0 }
    }
}

/// One position that was drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Scramble {
    /// A sequence that makes it, unless none could be written.
    pub scramble: Option<String>,
    /// Where its pieces have gone, as cycles.
    pub position: String,
    /// Whether each position had the same chance. If not, no solver takes the puzzle, and the moves are random.
    pub random_state: bool,
    /// The request's seed.
    pub seed: u64,
    /// What the puzzle's definition says of every result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// Draws positions, each with the same chance.
pub fn scramble(
    study: &Study,
    request: &ScrambleRequest,
    job: &Job,
    sink: Sink<'_, Scramble>,
) -> Result<(), Error> {
    let puzzle = study.puzzle();
    let mut scrambler = study.compiled.scrambler(request.seed, request.min_depth, job)?;
    let solved = study.masked(puzzle.solved())?;
    for _ in 0..request.count {
        job.check()?;
        let drawn = scrambler.draw(job).map_err(|error| explain(error, puzzle))?;
        let scramble = Scramble {
            scramble: drawn.sequence,
            position: cycles_between(puzzle, &solved, &drawn.position).unwrap_or_default(),
            random_state: drawn.is_random_state,
            seed: request.seed,
            note: note(puzzle),
        };
        if sink(&scramble).is_break() {
            break;
        }
    }
    Ok(())
}
