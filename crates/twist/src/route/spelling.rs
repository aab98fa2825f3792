//! Writing the same turns for a puzzle that is held another way.
//!
//! On a 2×2×2, `L` does what `R` does but for a rotation. So a sequence has many spellings, which
//! differ in how the puzzle is turned along the way. Its *offset* is the rotation that takes the
//! puzzle as the sequence has it to the puzzle as the spelling has it. Each move, at each offset, has
//! a few spellings that lead to a next offset, and the best spelling is a cheapest path.

use std::sync::OnceLock;

use crate::frame::{SpellingCache, Spellings};
use crate::steps::Generator;
use crate::{Move, Role, Rotation, Solution, Step, Study, steps};

impl Spellings {
    pub(crate) fn of(study: &Study) -> Self {
        let puzzle = &study.puzzle;
        let slots = 0..puzzle.solved.len();
        let is_other_side = |&index: &usize| {
            let alias = puzzle.power(index, 1);
            let is_across = |own: &Step| {
                slots.clone().all(|slot| own.action.carries(slot) != alias.carries(slot))
            };
            study.steps.iter().any(is_across)
        };
        let may_use_aliases = study.has_usual_moves && puzzle.any_way_up && study.bans.is_none();
        let aliases: Vec<Generator> = (0..puzzle.moves.len())
            .filter(|&index| may_use_aliases && puzzle.moves[index].role == Role::Alias)
            .filter(is_other_side)
            .map(|index| Generator::of_move(puzzle, index))
            .collect();
        let mut all = study.steps.clone();
        all.extend(steps::steps(puzzle, &aliases, study.options.metric).into_iter().flatten());
        let cost = |(index, step): (usize, &Step)| {
            let width = slots.clone().filter(|&slot| step.action.carries(slot)).count();
            if may_use_aliases { 2 * width + usize::from(index >= study.steps.len()) } else { 0 }
        };
        let costs = all.iter().enumerate().map(cost).collect();
        let dictionary =
            SpellingCache::new(all.iter().map(|step| step.action.clone()).collect(), study);
        Self { steps: all, costs, dictionary }
    }
}

/// What a spelling must be like. Offsets are indices of rotations, and `None` is any.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) first_offset: Option<usize>,
    pub(crate) last_offset: Option<usize>,
    /// Whether it is the narrowest, with aliases, or has just the study's own steps.
    pub(crate) is_narrowest: bool,
}

impl SpellingCache {
    pub(crate) fn new(moves: Vec<Move>, study: &Study) -> Self {
        Self { entries: vec![OnceLock::new(); moves.len() * study.ways_up.len()], moves }
    }

    fn entry(&self, study: &Study, index: usize, offset: usize) -> &[(usize, usize)] {
        self.entries[index * study.ways_up.len() + offset].get_or_init(|| {
            let wanted = &self.moves[index];
            let rotation = Move::of_whole(study.ways_up[offset].effect.clone());
            let rest = wanted.effect().inverse().then(rotation.effect());
            let spelt = |(at, step): (usize, &Step)| {
                let next = study.rotation(&rest.then(step.action.effect()))?;
                let glued = study.puzzle.glued_slots();
                rotation.then(&step.action).has_cuts_of(wanted, glued).then_some((at, next.index))
            };
            study.spellings().steps.iter().enumerate().filter_map(spelt).collect()
        })
    }

    /// The first offset and the indices of the steps that spell a sequence of its moves, if any do.
    pub(crate) fn spell(
        &self,
        study: &Study,
        sequence: &[usize],
        style: Style,
    ) -> Option<(usize, Vec<usize>)> {
        let offsets = 0..study.ways_up.len();
        let cost = |step: usize| match style.is_narrowest {
            true => Some(study.spellings().costs[step]),
            false => (step < study.steps.len()).then_some(0),
        };
        // By moves left and offset: the least cost of the rest, with its first step and next offset.
        type Way = Option<(usize, usize, usize)>;
        let is_last = |offset: usize| style.last_offset.is_none_or(|last| last == offset);
        let mut ways: Vec<Vec<Way>> =
            vec![offsets.clone().map(|offset| is_last(offset).then_some((0, 0, 0))).collect()];
        for (left, &index) in sequence.iter().rev().enumerate() {
            let way = |&(step, next): &(usize, usize)| {
                Some((cost(step)? + ways[left][next]?.0, step, next))
            };
            let best =
                |offset: usize| self.entry(study, index, offset).iter().filter_map(way).min();
            ways.push(offsets.clone().map(best).collect());
        }
        let firsts =
            offsets.filter(|&offset| style.first_offset.is_none_or(|first| first == offset));
        let (_, first) =
            firsts.filter_map(|offset| Some((ways[sequence.len()][offset]?.0, offset))).min()?;
        let steps = ways[1..].iter().rev().scan(first, |offset, ways| {
            let (_, step, next) = ways[*offset]?;
            *offset = next;
            Some(step)
        });
        Some((first, steps.collect()))
    }
}

impl Study {
    /// The same turns with as few pieces in each as can be, such as `L` for `3Rw` on a 4×4×4. The
    /// puzzle may then end another way up. A study with a list of moves keeps to those.
    pub fn narrowest(&self, solution: &Solution) -> Solution {
        let respelt = self.has_usual_moves.then(|| self.respelt(solution, None)).flatten();
        respelt.unwrap_or_else(|| solution.clone())
    }

    /// As many turns that do just what `solution` and then `rotation` do, if there are such.
    pub fn with_rotation(&self, solution: &Solution, rotation: &Rotation) -> Option<Solution> {
        match rotation.index {
            0 => Some(solution.clone()),
            last => self.respelt(solution, Some(last)),
        }
    }

    fn respelt(&self, solution: &Solution, last_offset: Option<usize>) -> Option<Solution> {
        let Spellings { steps, dictionary, .. } = self.spellings();
        let index = |step: &Step| steps.iter().position(|own| own.action == step.action);
        let sequence: Vec<usize> = solution.steps().iter().map(index).collect::<Option<_>>()?;
        let style = Style { first_offset: Some(0), last_offset, is_narrowest: true };
        let (_, spelt) = dictionary.spell(self, &sequence, style)?;
        Some(spelt.into_iter().map(|index| steps[index].clone()).collect())
    }
}

impl Study {
    pub(crate) fn spellings(&self) -> &Spellings {
        self.spellings.get_or_init(|| Spellings::of(self))
    }
}
