//! Turns of the whole puzzle within a method, which cost nothing and should be few.

use cubarium_twist::{Metric, Position, Puzzle, Role, Sequence, Solution, Step, Transformation};

pub(super) fn is_rotation(puzzle: &Puzzle, step: &Step) -> bool {
    puzzle.moves.iter().any(|named| named.role == Role::Rotation && named.name == step.family())
}

/// The sequences of up to two rotations, the shortest first, each with its effect.
pub(super) struct Rotations(Vec<(Solution, Transformation)>);

impl Rotations {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let named = puzzle.moves.iter().filter(|named| named.role == Role::Rotation).take(3);
        let powers = |name: &str| ["", "'", "2"].map(|power| format!("({name}){power}"));
        let singles: Vec<String> = named.flat_map(|named| powers(&named.name)).collect();
        let pairs = singles
            .iter()
            .flat_map(|first| singles.iter().map(move |second| format!("{first} {second}")));
        let texts = [String::new()].into_iter().chain(singles.iter().cloned()).chain(pairs);
        let sequences = texts.filter_map(|text| puzzle.parse(&text).ok());
        let spelt =
            |sequence: Sequence<'_>| (sequence.spell(Metric::HalfTurn).0, sequence.effect());
        Self(sequences.map(spelt).collect())
    }

    /// An algorithm, and after it the rotations that turn the puzzle back: to where it has changed
    /// the fewest pieces and, if that is another way up, to where the held piece is home.
    pub(super) fn turned_back(&self, puzzle: &Puzzle, moves: Solution) -> Vec<Solution> {
        let ends = self.0.iter().filter(|_| puzzle.any_way_up).filter_map(|(back, _)| {
            let whole: Solution = moves.steps().iter().chain(back.steps()).cloned().collect();
            Some((puzzle.apply(puzzle.solved(), &whole)?, whole))
        });
        let changed = |end: &Position| {
            end.pieces().iter().zip(&puzzle.solved).filter(|(own, home)| own != home).count()
        };
        let nearest = ends.clone().min_by_key(|(end, _)| changed(end));
        let held = ends.clone().find(|(end, _)| puzzle.as_held(end) == *end);
        let mut ways: Vec<Solution> =
            nearest.into_iter().chain(held).map(|(_, whole)| whole).collect();
        ways.dedup();
        if ways.is_empty() { vec![moves] } else { ways }
    }

    /// The steps with each run of rotations as short as it can be.
    pub(super) fn shortened(&self, puzzle: &Puzzle, steps: &[Step]) -> Solution {
        let runs = steps.chunk_by(|a, b| is_rotation(puzzle, a) && is_rotation(puzzle, b));
        let shortest = runs.flat_map(|run| {
            let whole = run
                .iter()
                .fold(puzzle.identity().clone(), |all, step| all.then(step.action().effect()));
            let same =
                self.0.iter().find(|(short, effect)| short.len() < run.len() && *effect == whole);
            same.map_or(run, |(short, _)| short.steps())
        });
        shortest.cloned().collect()
    }
}
