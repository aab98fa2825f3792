//! Keys for the positions of a view: small numbers, with gaps, that are sums over its slots.

use cubarium_state::{Piece, Position};

use super::part::{Orbit, Part};

/// One digit of a key. Orbits and slots are counted within the part.
enum Digit {
    /// The twist in a slot, if its piece has no more twists than the digit has values.
    TwistAt(usize),
    /// The twist of the one piece of its kind in an orbit.
    TwistOf(usize, Piece),
    /// Which of these kinds is in a slot; any other counts as the first.
    KindAt(usize, usize, Vec<Piece>),
    /// Where in an orbit the one piece of its kind is.
    PlaceOf(usize, Piece),
}

pub(super) struct Layout {
    /// The least significant first, each with its number of values.
    digits: Vec<(Digit, usize)>,
}

impl Layout {
    /// The layout for the positions that have the pieces of the masked `goal`.
    pub(super) fn new(part: &Part, goal: &Position) -> Self {
        let mut digits = Vec::new();
        // Twists leave the fewest gaps, so as the low digits they keep the used keys close together.
        for (index, orbit) in part.orbits.iter().enumerate().filter(|(_, orbit)| orbit.is_twisted) {
            digits.extend(twist_digits(part, index, &orbit.inventory(goal)));
        }
        for (index, orbit) in part.orbits.iter().enumerate() {
            digits.extend(place_digits(orbit, index, &orbit.inventory(goal)));
        }
        digits.retain(|&(_, values)| values > 1);
        Self { digits }
    }

    /// Every key is below this.
    pub(super) fn range(&self) -> f64 {
        range(&self.digits)
    }

    /// What a masked piece in a slot adds to the key.
    pub(super) fn term(&self, part: &Part, slot: usize, piece: Piece) -> u32 {
        let place_of = |orbit: usize, kind: Piece| {
            let orbit = &part.orbits[orbit];
            orbit.slots.binary_search(&slot).ok().filter(|_| orbit.kind(piece) == kind)
        };
        self.digits.iter().rfold(0, |key, (digit, values)| {
            let value = match *digit {
                Digit::TwistAt(at) if at == slot && usize::from(piece.twists) <= *values => {
                    Some(piece.twist.into())
                }
                Digit::TwistOf(orbit, kind) => place_of(orbit, kind).map(|_| piece.twist.into()),
                Digit::KindAt(orbit, at, ref kinds) if at == slot => {
                    kinds.iter().position(|&kind| kind == part.orbits[orbit].kind(piece))
                }
                Digit::PlaceOf(orbit, kind) => place_of(orbit, kind),
                _ => None,
            };
            key * *values as u32 + value.unwrap_or(0) as u32
        })
    }
}

fn range(digits: &[(Digit, usize)]) -> f64 {
    digits.iter().map(|&(_, values)| values as f64).product()
}

fn twist_digits(part: &Part, index: usize, inventory: &[(Piece, usize)]) -> Vec<(Digit, usize)> {
    let orbit = &part.orbits[index];
    let twists = inventory[0].0.twists;
    let by_slot = |twists: u8, skipped: usize| {
        orbit.slots[skipped..].iter().map(move |&slot| (Digit::TwistAt(slot), usize::from(twists)))
    };
    if inventory.iter().all(|(kind, _)| kind.twists == twists) {
        return by_slot(twists, part.has_twist_law(orbit, twists).into()).collect();
    }
    let common = inventory.iter().filter(|&&(_, count)| count > 1).map(|(kind, _)| kind.twists);
    let twists = common.max().unwrap_or(1);
    let singles = inventory.iter().filter(|(kind, _)| kind.twists > twists);
    let by_piece = singles.map(|&(kind, _)| (Digit::TwistOf(index, kind), kind.twists.into()));
    by_slot(twists, 0).chain(by_piece).collect()
}

/// The commonest kinds are told slot by slot, and pieces that are alone of their kind may be told by
/// their places instead. What is in the first slot follows from the rest.
fn place_digits(orbit: &Orbit, index: usize, inventory: &[(Piece, usize)]) -> Vec<(Digit, usize)> {
    let kinds: Vec<Piece> = inventory.iter().map(|&(kind, _)| kind).collect();
    let with_by_slot = |count: usize| -> Vec<(Digit, usize)> {
        let (common, singles) = kinds.split_at(count);
        let by_slot = orbit.slots[1..]
            .iter()
            .map(|&slot| (Digit::KindAt(index, slot, common.to_vec()), count));
        let by_piece = singles.iter().map(|&kind| (Digit::PlaceOf(index, kind), orbit.slots.len()));
        by_slot.chain(by_piece).collect()
    };
    let common = inventory.iter().filter(|&&(_, count)| count > 1).count().max(1);
    let fewest = with_by_slot(common);
    let all = with_by_slot(kinds.len());
    if range(&all) < range(&fewest) { all } else { fewest }
}
