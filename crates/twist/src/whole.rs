//! Pieces that are seen and not counted: trivial tips, and those that are held.
//!
//! The Pyraminx's tips would make every table 81 times as large and tell nothing. So a [`Puzzle`] lacks
//! such sets, and keeps the *whole* puzzle beside it for scrambles, stickers and pictures. The whole
//! puzzle has the same slots and named moves, and then some more slots.

use std::ops::Range;

use crate::steps::Generator;
use crate::{
    Action, Arrival, Definition, Look, Metric, Panel, Position, Puzzle, PuzzleError, Role, SetKind,
    Solution, Step, Transformation,
};

/// A tip's slot, the slot under it, and the named move that twists it alone by 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tip {
    pub(crate) slot: usize,
    pub(crate) base: usize,
    pub(crate) turn: usize,
}

impl Puzzle {
    /// The puzzle with its [tips and held pieces](SetKind), which is itself if it has none.
    pub fn whole(&self) -> &Self {
        self.whole.as_deref().unwrap_or(self)
    }

    /// A position of the whole puzzle as one of this. Any other stays as it is.
    pub fn part_of(&self, position: &Position) -> Position {
        let pieces = position.pieces().iter().take(self.solved.len()).copied();
        let whole = self.whole.as_ref().filter(|whole| position.suits(whole.identity()));
        whole.and_then(|_| Position::new(pieces).ok()).unwrap_or_else(|| position.clone())
    }

    /// A position of this puzzle as one of the whole, with each tip in line with the piece under it.
    /// Any other stays as it is.
    pub fn whole_of(&self, position: &Position) -> Position {
        let Some(whole) = self.whole.as_ref().filter(|_| position.suits(self.identity())) else {
            return position.clone();
        };
        let mut pieces = [position.pieces(), &whole.solved[self.solved.len()..]].concat();
        for tip in whole.tips() {
            pieces[tip.slot] = pieces[tip.slot].twisted(whole.gain(&pieces, tip.base));
        }
        Position::new(pieces).unwrap_or_else(|_| position.clone())
    }

    /// One of this puzzle's steps as one of the whole.
    pub fn whole_step(&self, step: &Step) -> Step {
        let whole = self.whole.as_ref();
        let action = whole.and_then(|whole| whole.chain(&whole.parse(&step.name).ok()?.turns));
        Step { action: action.unwrap_or_else(|| step.action.clone()), ..step.clone() }
    }

    /// The steps of the whole puzzle that bring a position's tips in line with the pieces under them.
    /// They may be done at any time. A position of this puzzle needs none.
    pub fn tip_turns(&self, position: &Position, metric: Metric) -> Solution {
        let mut steps = Solution::default();
        let Some(whole) = self.whole.as_ref().filter(|whole| position.suits(whole.identity()))
        else {
            return steps;
        };
        for tip in whole.tips() {
            let generator = Generator::of_move(whole, tip.turn);
            let gain = |slot: usize| i64::from(whole.gain(position.pieces(), slot));
            let forward = (gain(tip.base) - gain(tip.slot)).rem_euclid(generator.order);
            let back = generator.order - forward;
            let (amount, times) = match metric {
                Metric::HalfTurn | Metric::SliceTurn => (forward, forward.min(1)),
                Metric::QuarterTurn if back < forward => (-1, back),
                _ => (1, forward),
            };
            steps.0.extend((0..times).map(|_| generator.step(whole, amount)));
        }
        steps
    }

    /// How far the piece in a slot is twisted from solved.
    pub(crate) fn gain(&self, pieces: &[crate::Piece], slot: usize) -> u8 {
        let piece = pieces[slot];
        (piece.twist + piece.twists - self.solved[slot].twist % piece.twists) % piece.twists
    }

    /// The tips of a whole puzzle.
    pub(crate) fn tips(&self) -> Vec<Tip> {
        let of_set = |(set, slots): (&crate::Set, Range<usize>)| match &set.kind {
            SetKind::TipsOf(bases) => self.tips_on(slots, bases).ok(),
            _ => None,
        };
        self.slots_by_set().filter_map(of_set).flatten().collect()
    }

    fn tips_on(&self, slots: Range<usize>, bases: &str) -> Result<Vec<Tip>, &'static str> {
        let mut sets = self.slots_by_set().filter(|(set, _)| set.kind == SetKind::Pieces);
        let (_, bases) = (sets.find(|(set, _)| set.name == bases))
            .filter(|(_, bases)| bases.len() == slots.len())
            .ok_or("it must name the set under its tips, which has as many places")?;
        let tip = |(slot, base): (usize, usize)| {
            let mut alone = self.stillness();
            alone[slot].twist = 1;
            let turn = (self.effects().iter().position(|effect| effect.arrivals() == alone))
                .ok_or("each tip must have a move that twists it by 1, and does nothing else")?;
            let goes_along = |(index, effect): (usize, &Transformation)| {
                let [own, under] = [slot, base].map(|slot| effect.arrivals()[slot]);
                let is_twist = [own.from, under.from].map(usize::from) == [slot, base];
                index == turn || (is_twist && own.twist == under.twist)
            };
            let show_alike =
                [slot, base].map(|at| self.solved[at].twists) == [alone[slot].twists; 2];
            (show_alike && self.effects().iter().enumerate().all(goes_along))
                .then_some(Tip { slot, base, turn })
                .ok_or("each tip must stay in its place, and twist with the piece under it")
        };
        slots.zip(bases).map(tip).collect()
    }

    /// The definition without its tips and held pieces, if it has any. A tip's move does nothing there.
    pub(crate) fn without_extras(&self) -> Result<Option<Definition>, PuzzleError> {
        let sets = self.sets.iter().take_while(|set| set.kind == SetKind::Pieces).count();
        if sets == self.sets.len() {
            return Ok(None);
        }
        let slots: usize = self.sets[..sets].iter().map(|set| set.places.len()).sum();
        for (set, own) in self.slots_by_set().skip(sets) {
            let error = |reason| PuzzleError::ExtraSet { set: set.name.clone(), reason };
            let still = &self.identity().arrivals()[own.clone()];
            let is_ruled = |id: u16| self.solved[own.clone()].iter().any(|piece| piece.id == id);
            match &set.kind {
                SetKind::Pieces => {
                    let set = self.sets[sets].name.clone();
                    return Err(PuzzleError::ExtraSet {
                        set,
                        reason: "it must come after the others",
                    });
                }
                _ if self.ruled_pieces().any(is_ruled) => return Err(error("a rule names it")),
                SetKind::TipsOf(bases) => drop(self.tips_on(own, bases).map_err(error)?),
                _ if self
                    .effects()
                    .iter()
                    .all(|effect| effect.arrivals()[own.clone()] == *still) => {}
                _ => return Err(error("it is held, and yet a move or a rotation turns it")),
            }
        }
        let mut rest = Definition::clone(self);
        rest.sets.truncate(sets);
        rest.solved.truncate(slots);
        rest.labels.truncate(slots);
        rest.stickers.truncate(slots);
        rest.faces.iter_mut().for_each(|panel| panel.keep_slots(slots));
        for named in &mut rest.moves {
            if let Action::Effect(effect, carried) = &mut named.action {
                let kept: &[Arrival] = &effect.arrivals()[..slots];
                *effect = Transformation::new(kept.to_vec()).map_err(PuzzleError::Solved)?;
                carried.retain(|&slot| slot < slots);
            }
        }
        self.tips().iter().for_each(|tip| rest.moves[tip.turn].role = Role::Alias);
        Ok(Some(rest))
    }
}

impl Panel {
    /// Drops the stickers of all but the first so many slots.
    fn keep_slots(&mut self, slots: usize) {
        if let Look::Outlines(outlines) = &mut self.look {
            let mut own = self.rows.iter().flatten();
            outlines.retain(|_| own.next().is_some_and(|&slot| slot < slots));
        }
        self.rows.iter_mut().for_each(|row| row.retain(|&slot| slot < slots));
        self.rows.retain(|row| !row.is_empty());
    }
}
