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

impl Options {
    /// Counts moves in this metric.
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Uses these moves instead of the puzzle's own, such as `U,D,R2`.
    #[must_use]
    pub fn with_moves(self, moves: impl Into<String>) -> Self {
        Self { moves: Some(moves.into()), ..self }
    }

    /// Says whether positions that differ by a turn of the whole puzzle are one.
    #[must_use]
    pub fn with_up_to_rotation(self, up_to_rotation: bool) -> Self {
        Self { up_to_rotation, ..self }
    }

    /// Leaves something out of the goal.
    #[must_use]
    pub fn with_ignore(self, ignore: Ignore) -> Self {
        Self { ignore, ..self }
    }

    /// Adds goals beside the solved position, each as a sequence that makes it.
    #[must_use]
    pub fn with_goals(mut self, sequences: impl IntoIterator<Item: Into<String>>) -> Self {
        self.goals.extend(strings(sequences));
        self
    }

    /// Makes a [shape](crate::Shapes::parse) of a bandaged puzzle the whole goal.
    #[must_use]
    pub fn with_shape(self, shape: impl Into<String>) -> Self {
        Self { shape: Some(shape.into()), ..self }
    }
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

impl Ignore {
    /// Adds pieces of which neither the place nor the twist matters.
    #[must_use]
    pub fn with_pieces(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.pieces.extend(strings(names));
        self
    }

    /// Adds one group of pieces that may take each other's places.
    #[must_use]
    pub fn with_places(mut self, group: impl IntoIterator<Item: Into<String>>) -> Self {
        self.places.push(strings(group).collect());
        self
    }

    /// Adds pieces that may have any twist.
    #[must_use]
    pub fn with_twists(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.twists.extend(strings(names));
        self
    }

    /// Adds pieces that matter, so that those which no list names do not.
    #[must_use]
    pub fn with_all_but(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.all_but.extend(strings(names));
        self
    }
}

fn strings(texts: impl IntoIterator<Item: Into<String>>) -> impl Iterator<Item = String> {
    texts.into_iter().map(Into::into)
}
