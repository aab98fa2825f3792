//! What a typed sequence does.

use std::fmt;

use crate::notation::Turn;
use crate::steps::Generator;
use crate::{
    Metric, NotationError, Position, Puzzle, Role, Solution, Step, StudyError, Transformation,
    notation,
};

/// Moves of the puzzle that [parsed](Puzzle::parse) them, with brackets written out.
#[derive(Clone)]
pub struct Sequence<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) turns: Vec<Turn>,
}

impl Sequence<'_> {
    /// The number of moves.
    pub fn len(&self) -> usize {
        self.turns.len()
    }

    /// Whether there is no move.
    pub fn is_empty(&self) -> bool {
        self.turns.is_empty()
    }

    /// The position that it makes of the solved puzzle, unless a move is blocked.
    pub fn position(&self) -> Result<Position, StudyError> {
        let puzzle = self.puzzle;
        self.turns.iter().enumerate().try_fold(puzzle.solved().clone(), |position, (at, turn)| {
            let named = &puzzle.moves[turn.index];
            let step = puzzle.power(turn.index, turn.amount);
            if turn.amount == 0 || named.role == Role::Rotation {
                return Ok(position.after(step.effect()));
            }
            puzzle.rules.apply(&position, &step).ok_or_else(|| {
                let is_pair = |two: &&[Turn]| Some([two[0].index, two[1].index]) == puzzle.pair();
                let pairs = self.turns[..=at].windows(2).filter(is_pair).count();
                StudyError::Blocked { number: at + 1 - pairs, name: named.name.clone() }
            })
        })
    }

    /// What it does, whatever would block it.
    pub fn effect(&self) -> Transformation {
        self.turns.iter().fold(self.puzzle.identity().clone(), |effect, turn| {
            effect.then(&self.puzzle.effects()[turn.index].power(turn.amount))
        })
    }

    /// Its steps, without the moves that change nothing, and its length in a metric. Rotations are
    /// free, and any other move counts as if it were one of the puzzle's own.
    pub fn spell(&self, metric: Metric) -> (Solution, usize) {
        let mut steps: Vec<Step> = Vec::new();
        let mut length = 0;
        for turn in &self.turns {
            let generator = Generator::of_move(self.puzzle, turn.index);
            let forward = turn.amount.rem_euclid(generator.order);
            let step = (forward > 0).then(|| generator.step(self.puzzle, turn.amount));
            if metric == Metric::HalfTurn
                && let Some((last, step)) = steps.last_mut().zip(step.as_ref())
                && let Some(both) = last.paired(step)
            {
                *last = both;
                continue;
            }
            steps.extend(step);
            length += match metric {
                _ if self.puzzle.moves[turn.index].role == Role::Rotation => 0,
                Metric::HalfTurn | Metric::SliceTurn => forward.min(1),
                Metric::QuarterTurn => forward.min(generator.order - forward),
                Metric::Clockwise => forward,
            } as usize;
        }
        (Solution(steps), length)
    }
}

/// Lists each move's name and power.
impl fmt::Debug for Sequence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |turn: &Turn| (&self.puzzle.moves[turn.index].name, turn.amount);
        f.debug_list().entries(self.turns.iter().map(named)).finish()
    }
}

impl Puzzle {
    /// Reads a sequence as cubers type it: `R U2 F'`, with groups `(R U)3`, commutators `[R, U]`,
    /// conjugates `[F: R U]`, and comments after `//` or `#`.
    pub fn parse(&self, text: &str) -> Result<Sequence<'_>, NotationError> {
        Ok(Sequence { puzzle: self, turns: notation::parse(text, &self.names)? })
    }
}
