//! Moves on a scramble and on its inverse: NISS, the normal–inverse scramble switch.
//!
//! If `A` has been done after the scramble `S`, and `B` after its inverse, what is left to solve is
//! `B' S A`. Any `C` that solves that makes `A C B'` a solution of `S`.

use std::collections::BTreeSet;
use std::fmt;

use cubarium_state::simplified;
use hashbrown::HashSet;

use crate::steps::{Generator, steps};
use crate::{Metric, Piece, Position, Puzzle, Solution, Step, StudyError, Transformation};

/// Part of a solution. `Display` writes the moves on the inverse in round brackets: `F R (B' U)`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Skeleton {
    /// The moves that follow the scramble.
    pub normal: Solution,
    /// The moves that follow its inverse.
    pub inverse: Solution,
}

impl Skeleton {
    /// What it leaves to undo of a scramble of its puzzle, whatever would block it.
    ///
    /// # Panics
    /// If the scramble has another number of slots.
    pub fn around(&self, scramble: &Transformation) -> Transformation {
        let undone = |all: Transformation, step: &Step| step.action.effect().inverse().then(&all);
        let before = self.inverse.steps().iter().fold(scramble.clone(), undone);
        self.normal.steps().iter().fold(before, |all, step| all.then(step.action.effect()))
    }

    /// The moves in the order in which they solve the scramble, if they leave nothing to solve.
    pub fn in_one_line(&self) -> Solution {
        joined(&self.normal, &self.inverse.inverse())
    }
}

impl fmt::Display for Skeleton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.normal.is_empty(), self.inverse.is_empty()) {
            (_, true) => write!(f, "{}", self.normal),
            (true, false) => write!(f, "({})", self.inverse),
            (false, false) => write!(f, "{} ({})", self.normal, self.inverse),
        }
    }
}

fn joined(first: &Solution, second: &Solution) -> Solution {
    first.steps().iter().chain(second.steps()).cloned().collect()
}

impl Puzzle {
    /// Whether each position tells which position undoes it. That takes pieces that all differ, and
    /// moves that are never blocked.
    pub fn has_inverses(&self) -> bool {
        let mut ids = HashSet::new();
        let shows_twists_alike =
            |pieces: &[Piece]| pieces.windows(2).all(|pair| pair[0].twists == pair[1].twists);
        self.rules.is_empty()
            && self.solved.iter().all(|piece| ids.insert(piece.id))
            && self.slots_by_set().all(|(_, slots)| shows_twists_alike(&self.solved[slots]))
    }

    /// Reads a sequence in which the moves in round brackets are on the inverse. Where moves can be
    /// blocked there is no inverse, and brackets mean what they do in any sequence.
    pub fn parse_skeleton(&self, text: &str) -> Result<Skeleton, StudyError> {
        let read = |part: &str| match self.parse(part) {
            Ok(sequence) => Ok(sequence.spell(Metric::HalfTurn).0),
            Err(source) => Err(StudyError::Notation { text: text.to_owned(), source }),
        };
        if !self.rules.is_empty() {
            return Ok(Skeleton { normal: read(text)?, inverse: Solution::default() });
        }
        let [normal, inverse] = apart(text);
        Ok(Skeleton { normal: read(&normal)?, inverse: read(&inverse)? })
    }

    /// What is left to solve of a position after a skeleton.
    pub fn after_skeleton(
        &self,
        position: &Position,
        skeleton: &Skeleton,
    ) -> Result<Position, StudyError> {
        let mut position = position.clone();
        let scramble = self.solved().change_to(&position, self.identity());
        let scramble = scramble.ok_or(StudyError::ForeignPosition)?;
        if !skeleton.inverse.is_empty() {
            let before = self.apply(self.solved(), &skeleton.inverse.inverse());
            let before = before.filter(|_| self.has_inverses()).ok_or(StudyError::NoInverses)?;
            position = before.after(&scramble);
        }
        skeleton.normal.steps().iter().zip(1..).try_fold(position, |at, (step, number)| {
            let next = self.apply(&at, &Solution(vec![step.clone()]));
            next.ok_or_else(|| StudyError::Blocked { number, name: step.name().to_owned() })
        })
    }
}

/// The text twice, with spaces for all but the normal moves, and for all but those on the inverse
/// and their brackets. Bytes keep their places, so that a fault can be shown in the text.
fn apart(text: &str) -> [String; 2] {
    let mut parts = [String::new(), String::new()];
    let mut depth = 0usize;
    let mut comment_end = 0;
    for (at, letter) in text.char_indices() {
        let rest = &text[at..];
        if at >= comment_end && (rest.starts_with("//") || letter == '#') {
            comment_end = at + rest.find('\n').unwrap_or(rest.len());
        } else if at >= comment_end && rest.starts_with("/*") {
            comment_end = at + rest.find("*/").map_or(rest.len(), |end| end + 2);
        }
        let is_move = at >= comment_end;
        depth += usize::from(is_move && letter == '(');
        for (part, is_own) in parts.iter_mut().zip([depth == 0, depth > 0]) {
            match is_move && is_own {
                true => part.push(letter),
                false => part.extend(std::iter::repeat_n(' ', letter.len_utf8())),
            }
        }
        depth = depth.saturating_sub(usize::from(is_move && letter == ')'));
    }
    parts
}

impl Puzzle {
    /// One skeleton and then another, without the moves that cancel or that make one move together.
    pub fn continued(&self, first: &Skeleton, second: &Skeleton) -> Skeleton {
        Skeleton {
            normal: self.cancelled(&joined(&first.normal, &second.normal)),
            inverse: self.cancelled(&joined(&first.inverse, &second.inverse)),
        }
    }

    /// The sequence without the moves that cancel or that make one move together, and what it
    /// counts as. Rotations are free, and any other move counts as if it were one of the puzzle's own.
    pub fn tidied(&self, moves: &Solution, metric: Metric) -> (Solution, usize) {
        let moves = self.cancelled(moves);
        let spelt = self.parse(&moves.to_string()).map(|own| own.spell(metric).1);
        let length = spelt.unwrap_or(moves.len());
        (moves, length)
    }

    fn cancelled(&self, moves: &Solution) -> Solution {
        // Where moves can be blocked, two that commute may not be allowed in the other order.
        if !self.rules.is_empty() {
            return moves.clone();
        }
        // In any metric, `R R` is written `R2`.
        let families: BTreeSet<&str> = moves.steps().iter().map(Step::family).collect();
        let listed = String::from_iter(families.into_iter().flat_map(|family| [family, ","]));
        let powers = Generator::all(self, Some(&listed), Metric::HalfTurn)
            .and_then(|generators| steps(self, &generators, Metric::HalfTurn));
        let steps: Vec<Step> =
            moves.steps().iter().cloned().chain(powers.into_iter().flatten()).collect();
        let effects: Vec<Transformation> =
            steps.iter().map(|step| step.action().effect().clone()).collect();
        simplified(0..moves.len(), &effects).into_iter().map(|index| steps[index].clone()).collect()
    }
}
