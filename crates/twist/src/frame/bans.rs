//! Moves that may not follow others.
//!
//! Most such bans only spare a search some work: they forbid one order of two moves that commute. A
//! solution can then be reordered, and the engines need not know. Any other ban changes distances.
//! For those, a position gets a row of extra slots with one token in it, which tells what the last
//! move was. Each move comes in one variant for each place of the token from which it is allowed, and
//! a block stops that variant unless the token is there.

use hashbrown::{HashMap, HashSet};

use crate::{Move, Piece, Position, Puzzle, Rules, Space, Step, TableError, Transformation};

/// The pairs of a study's steps of which the second may not directly follow the first.
#[derive(Clone, Debug)]
pub(crate) struct Bans {
    pub(crate) pairs: HashSet<(usize, usize)>,
    /// The puzzle with these steps, to tell which of them commute.
    pub(crate) space: Space,
    /// By step: its place in an order of commuting steps that breaks no ban, if that is all it takes.
    pub(crate) ranks: Option<Vec<usize>>,
}

impl Bans {
    /// The bans among some steps, if there are any.
    pub(crate) fn among(puzzle: &Puzzle, steps: &[Step]) -> Result<Option<Self>, TableError> {
        if puzzle.forbidden_pairs.is_empty() {
            return Ok(None);
        }
        let indices: HashMap<&Transformation, usize> =
            steps.iter().map(|step| step.action.effect()).zip(0..).collect();
        let index = |name: &str| indices.get(&puzzle.parse(name).ok()?.effect()).copied();
        let pair = |[first, second]: &[String; 2]| index(first).zip(index(second));
        let pairs: HashSet<(usize, usize)> =
            puzzle.forbidden_pairs.iter().filter_map(pair).collect();
        let moves = steps.iter().map(|step| step.action.clone()).collect();
        let space = Space::new(vec![puzzle.solved().clone()], moves, puzzle.rules.clone())?;
        // No shortest solution has two powers of a move side by side.
        let telling: Vec<(usize, usize)> =
            pairs.iter().copied().filter(|&(a, b)| !merge(steps, a, b)).collect();
        let are_orders = telling.iter().all(|&(a, b)| space.commute(a, b));
        let ranks = are_orders.then(|| ranks(steps.len(), telling)).flatten();
        Ok((!pairs.is_empty()).then_some(Self { pairs, space, ranks }))
    }

    /// Whether a shortest solution may be longer for them.
    pub(crate) fn change_lengths(&self) -> bool {
        self.ranks.is_none()
    }

    /// The steps in an order that does the same and breaks no ban, if that can be had.
    pub(crate) fn obeying(&self, sequence: Vec<usize>) -> Option<Vec<usize>> {
        let sequence = if self.change_lengths() { sequence } else { self.sorted(sequence) };
        let is_banned = |pair: &[usize]| self.pairs.contains(&(pair[0], pair[1]));
        (!sequence.windows(2).any(is_banned)).then_some(sequence)
    }

    /// The first of the sequences that differ from this one only in the order of commuting steps.
    pub(crate) fn sorted(&self, mut sequence: Vec<usize>) -> Vec<usize> {
        let rank = |step: usize| self.ranks.as_ref().map_or(step, |ranks| ranks[step]);
        for first in 0..sequence.len() {
            let may_lead = |&at: &usize| {
                sequence[first..at].iter().all(|&earlier| self.space.commute(earlier, sequence[at]))
            };
            let least =
                (first..sequence.len()).filter(may_lead).min_by_key(|&at| rank(sequence[at]));
            sequence[first..=least.unwrap_or(first)].rotate_right(1);
        }
        sequence
    }
}

/// Whether two steps are powers of one move, and together one step or none.
pub(crate) fn merge(steps: &[Step], a: usize, b: usize) -> bool {
    steps[a].family == steps[b].family && {
        let both = steps[a].action.effect().then(steps[b].action.effect());
        both.is_identity() || steps.iter().any(|step| *step.action.effect() == both)
    }
}

/// By step: its place in an order that puts the second of each pair before the first, if one does.
fn ranks(steps: usize, mut pairs: Vec<(usize, usize)>) -> Option<Vec<usize>> {
    let mut ranks = vec![usize::MAX; steps];
    for rank in 0..steps {
        let waiting: HashSet<usize> = pairs.iter().map(|&(first, _)| first).collect();
        let next = (0..steps).find(|step| ranks[*step] == usize::MAX && !waiting.contains(step))?;
        ranks[next] = rank;
        pairs.retain(|&(_, second)| second != next);
    }
    Some(ranks)
}

/// A study whose positions remember the last move.
#[derive(Clone, Debug)]
pub(crate) struct LastMove {
    /// The extra slots: one for each set of steps that some step bans, the empty set first, and then
    /// one whose piece is glued to the token.
    pub(crate) extra: Vec<Piece>,
    pub(crate) moves: Vec<Move>,
    /// By move: the step that it is a variant of.
    pub(crate) steps: Vec<usize>,
    pub(crate) rules: Rules,
    /// What moves the token to each of its places.
    pub(crate) shifts: Vec<Transformation>,
}

impl LastMove {
    /// The position before any move.
    pub(crate) fn start(&self, position: &Position) -> Option<Position> {
        Position::new(position.pieces().iter().chain(&self.extra).copied()).ok()
    }

    /// The position without its memory.
    pub(crate) fn forgetting(&self, position: &Position) -> Option<Position> {
        let pieces = position.pieces();
        Position::new(pieces[..pieces.len() - self.extra.len()].iter().copied()).ok()
    }
}
