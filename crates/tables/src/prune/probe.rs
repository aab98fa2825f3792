//! One way of looking a position up in a pattern: turned by a symmetry, and perhaps inverted.

use std::sync::Arc;

use cubarium_state::{Space, Symmetry};

use super::coordinate::Entry;
use super::inverse::Inverter;
use super::pattern::{LookUps, Pattern, PatternSpec};
use super::sums::MoveSums;
use crate::packed::{Codec, Terms};

pub(crate) struct Probe {
    pattern: Arc<Pattern>,
    /// Whether the inverse is looked up. Its solution is the position's, backwards.
    pub(crate) is_inverse: bool,
    /// Those of the first 64 moves that leave the pattern's goal as it is. If a bound is tight, no
    /// such move can end the solution, or for the inverse begin it.
    pub(crate) idle: u64,
    /// With more moves left than this, it is not worth looking up.
    pub(crate) most_left: usize,
    row_keys: MoveSums,
    /// By the symmetry that the row asks for.
    column_keys: MoveSums,
}

impl Probe {
    pub(super) fn new(
        space: &Space,
        codec: &Codec,
        (spec, pattern): (&PatternSpec, &Arc<Pattern>),
        symmetry: Option<&Symmetry>,
        inverter: Option<&Inverter>,
    ) -> Self {
        // For each view, by its slot: the slot that is read for it, and the view's code for each there.
        let [rows, columns] = [0, 1].map(|half| -> Vec<(usize, Vec<u32>)> {
            let view = &spec.views[half];
            let reading = |(own, &slot): (usize, &usize)| {
                let (from, twist) = symmetry.map_or((slot, 0), |symmetry| symmetry.sources()[slot]);
                let codes = codec.alphabet(from).iter().map(|piece| {
                    let piece = piece.twisted(twist);
                    let turned = symmetry.map_or(piece, |symmetry| symmetry.look(piece));
                    pattern.codec(half).code(own, view.mask.look(turned))
                });
                (from, codes.collect())
            };
            view.part.slots.iter().enumerate().map(reading).collect()
        });
        let whole = |readings: &[(usize, Vec<u32>)], own: &Terms<u32>| {
            let mut terms = codec.terms(|_, _| 0u32);
            for ((from, codes), own) in readings.iter().zip(own) {
                for (term, &code) in terms[*from].iter_mut().zip(codes) {
                    *term = term.wrapping_add(own[code as usize]);
                }
            }
            inverter.map(|inverter| inverter.terms_before(&terms)).unwrap_or(terms)
        };
        let row_terms = whole(&rows, pattern.row_terms());
        let column_terms: Vec<Terms<u32>> =
            pattern.column_terms.iter().map(|own| whole(&columns, own)).collect();
        let effects = space.effects();
        let is_idle = |index: usize| {
            let image = symmetry.map_or(index, |symmetry| symmetry.moves()[index]);
            space.goals().len() == 1 && spec.views.iter().all(|view| view.is_idle(image))
        };
        Self {
            pattern: pattern.clone(),
            is_inverse: inverter.is_some(),
            idle: (0..effects.len().min(64))
                .rfold(0, |set, index| set << 1 | u64::from(is_idle(index))),
            most_left: *pattern.known().end(),
            row_keys: MoveSums::new(codec, &effects, &[row_terms]),
            column_keys: MoveSums::new(codec, &effects, &column_terms),
        }
    }

    /// The least bound above 0 that it may give.
    pub(super) fn least_known(&self) -> usize {
        *self.pattern.known().start()
    }

    /// Lower bounds for what some moves make of some positions. Each step is done for all before the
    /// next, so that their cache misses overlap.
    pub(crate) fn look_up<'a>(&self, codes: &[u32], asked: &[Question], scratch: &'a mut LookUps) -> &'a [u8] {
        let LookUps { rows, columns, .. } = scratch;
        rows.resize(asked.len(), 0);
        columns.resize(asked.len(), 0);
        let read = |sum: usize, index: usize| [sum, asked[index].step as usize, asked[index].position as usize];
        self.row_keys.add_up(codes, rows, |index| read(0, index));
        self.pattern.find_rows(rows);
        self.column_keys.add_up(codes, columns, |index| read(Entry(rows[index]).symmetry(), index));
        self.pattern.read(scratch)
    }
}

/// A position that a move makes, and what the caller knows of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Question {
    /// Where the codes of the position before the move begin.
    pub(crate) position: u32,
    pub(crate) step: u32,
    /// The caller's number for it, and the probes whose bound for it is just the moves left.
    pub(crate) child: u32,
    pub(crate) tight: u32,
}
