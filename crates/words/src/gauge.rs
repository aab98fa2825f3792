//! Measuring twists so that none is left which a piece's place settles.
//!
//! Each slot gets a zero of its own, carried there from its orbit's first slot. The moves then add only
//! multiples of some step. What a twist has besides those never changes, and so is part of the piece's name.

use cubarium_state::{Arrival, Piece, Position, Transformation};
use hashbrown::HashMap;

use crate::word::gcd;

#[derive(Clone, Copy, Debug, Default)]
struct Scale {
    orbit: usize,
    zero: usize,
    step: usize,
}

#[derive(Debug)]
pub(crate) struct Gauge {
    /// By slot.
    scales: Vec<Scale>,
    /// By orbit, then by a piece with the lasting part of its twist: its new number.
    names: HashMap<(usize, Piece), u16>,
}

impl Gauge {
    pub(crate) fn new(goal: &Position, effects: &[Transformation], orbits: &[Vec<usize>]) -> Self {
        let mut scales = vec![Scale::default(); goal.pieces().len()];
        let mut is_met = vec![false; scales.len()];
        for (orbit, slots) in orbits.iter().enumerate() {
            let twists = usize::from(effects[0].arrivals()[slots[0]].twists);
            let (mut waiting, mut step) = (vec![slots[0]], twists);
            is_met[slots[0]] = true;
            while let Some(slot) = waiting.pop() {
                for arrival in effects.iter().map(|effect| effect.arrivals()[slot]) {
                    let from = usize::from(arrival.from);
                    let zero = (scales[slot].zero + twists - usize::from(arrival.twist)) % twists;
                    if std::mem::replace(&mut is_met[from], true) {
                        step = gcd(step, zero.abs_diff(scales[from].zero));
                    } else {
                        scales[from].zero = zero;
                        waiting.push(from);
                    }
                }
            }
            slots.iter().for_each(|&slot| scales[slot] = Scale { orbit, step, ..scales[slot] });
        }
        let mut names = HashMap::new();
        for (scale, &piece) in scales.iter().zip(goal.pieces()) {
            let next = names.len() as u16;
            names.entry((scale.orbit, scale.split(piece).0)).or_insert(next);
        }
        Self { scales, names }
    }

    pub(crate) fn effect(&self, effect: &Transformation) -> Transformation {
        let arrivals = effect.arrivals().iter().zip(&self.scales).map(|(own, scale)| {
            let twists = usize::from(own.twists);
            let gain = usize::from(own.twist) + self.scales[usize::from(own.from)].zero;
            let twist = (gain + twists - scale.zero) % twists / scale.step;
            Arrival { twist: twist as u8, twists: (twists / scale.step) as u8, ..*own }
        });
        Transformation::new(arrivals).expect("every slot of an orbit has one step")
    }

    /// The pieces of a position, unless some of them are not the goal's.
    pub(crate) fn pieces(&self, position: &Position) -> Option<Vec<Piece>> {
        let measured = |(scale, &piece): (&Scale, &Piece)| {
            let (lasting, rest) = scale.split(piece);
            Some(Piece { id: *self.names.get(&(scale.orbit, lasting))?, ..rest })
        };
        self.scales.iter().zip(position.pieces()).map(measured).collect()
    }
}

impl Scale {
    /// A piece with the part of its twist that lasts, and with the rest of it in steps.
    fn split(self, piece: Piece) -> (Piece, Piece) {
        let shown = usize::from(piece.twists);
        let twist = (usize::from(piece.twist) + shown - self.zero % shown) % shown;
        let unit = gcd(self.step, shown);
        let is_twist = |&steps: &usize| (twist % unit + steps * self.step) % shown == twist;
        let steps = (0..shown).find(is_twist).unwrap_or(0);
        let lasting = Piece { twist: (twist % unit) as u8, ..piece };
        (lasting, Piece { twist: steps as u8, twists: (shown / unit) as u8, ..piece })
    }
}
