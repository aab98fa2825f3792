//! Shortening a sequence where its loops meet.

use cubarium_state::{Space, Transformation};
use hashbrown::HashMap;

use super::shapes::Shapes;

/// The longest run of moves that is replaced.
const WINDOW: usize = 6;
/// The most pieces in the effects of all pairs of moves. Beyond that, only single moves are shortcuts.
const PAIR_PIECES: usize = 1 << 22;

#[derive(Debug)]
pub(super) struct Shortcuts {
    effects: Vec<Transformation>,
    /// By effect: its sequences of up to two moves, the shortest first. Some may be blocked.
    words: HashMap<Transformation, Vec<Vec<usize>>>,
}

impl Shortcuts {
    pub(super) fn new(space: &Space) -> Self {
        let effects = space.effects();
        let mut words: HashMap<Transformation, Vec<Vec<usize>>> = HashMap::new();
        words.extend(effects.first().map(|first| (first.identity(), vec![Vec::new()])));
        let all = || effects.iter().enumerate();
        all().for_each(|(index, own)| words.entry(own.clone()).or_default().push(vec![index]));
        if effects.len().pow(2).saturating_mul(space.goals()[0].pieces().len()) <= PAIR_PIECES {
            for ((a, first), (b, second)) in all().flat_map(|a| all().map(move |b| (a, b))) {
                words.entry(first.then(second)).or_default().push(vec![a, b]);
            }
        }
        Self { effects, words }
    }

    /// Moves that do the same from a shape, and are allowed as `moves` are.
    pub(super) fn shortened(&self, shapes: &Shapes, start: usize, moves: Vec<usize>) -> Vec<usize> {
        let follow = |shape: usize, &index: &usize| Some(shapes.edges(shape)[index]?.to as usize);
        // Each move with the shape before it.
        let mut done: Vec<(usize, usize)> = Vec::new();
        let mut shape = start;
        let mut waiting: Vec<usize> = moves.into_iter().rev().collect();
        while let Some(index) = waiting.pop() {
            done.push((shape, index));
            shape = follow(shape, &index).unwrap_or(shape);
            let mut effect = self.effects[index].clone();
            for first in (done.len().saturating_sub(WINDOW)..done.len() - 1).rev() {
                let (before, earlier) = done[first];
                effect = self.effects[earlier].then(&effect);
                let is_shortcut = |word: &&Vec<usize>| {
                    word.len() < done.len() - first
                        && word.iter().try_fold(before, follow).is_some()
                };
                if let Some(word) = self.words.get(&effect).into_iter().flatten().find(is_shortcut)
                {
                    waiting.extend(word.iter().rev());
                    done.truncate(first);
                    shape = before;
                    break;
                }
            }
        }
        done.into_iter().map(|(_, index)| index).collect()
    }
}
