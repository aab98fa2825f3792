//! What may be asked of a puzzle.

use crate::Metric;

/// How to study a puzzle. The default is its own moves, in the half-turn metric, to solved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// What counts as one move.
    pub metric: Metric,
    /// The moves to use instead of the puzzle's own, such as `U,D,R2`. One may be a whole sequence.
    pub moves: Option<String>,
    /// Whether positions that differ by a turn of the whole puzzle are one.
    pub up_to_rotation: bool,
    /// What does not matter in the goal.
    pub ignore: Ignore,
    /// Further goals beside the solved position, each as a sequence that makes it.
    pub goals: Vec<String>,
    /// For a bandaged puzzle: a [shape](crate::Shapes::parse) that is the whole goal.
    pub shape: Option<String>,
}

/// What does not matter about some pieces, each named as for [`Puzzle::slots`](crate::Puzzle::slots).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ignore {
    /// The pieces that may have any twist, and within their set take each other's places.
    pub pieces: Vec<String>,
    /// Groups of pieces. Those of one group and set may take each other's places.
    pub places: Vec<Vec<String>>,
    /// The pieces that may have any twist.
    pub twists: Vec<String>,
    /// If there are any: every piece that no list names is among `pieces`, but for fixed centres.
    pub all_but: Vec<String>,
}
