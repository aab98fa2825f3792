//! BurrTools' `.xmpuzzle`, on the cubic grid.

mod entries;
mod markup;
mod placed;
mod read;
mod solution;
mod write;
mod xml;

use cubarium_polycube::{Face, Symmetry};

pub(crate) use self::read::read;
pub(crate) use self::write::write;

/// What a file holds beside its problems.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extras {
    /// Red, green and blue, for each colour from 1 on.
    pub(crate) palette: Vec<[u8; 3]>,
    pub(crate) comment: String,
    /// What was in the file and was not kept.
    pub(crate) skipped: Vec<&'static str>,
}

/// The rotations, by the numbers that stored solutions give them.
fn rotations() -> Vec<Symmetry> {
    // BurrTools' own quarter turns take (x, y, z) to (x, −z, y), (−z, y, x) and (−y, x, z).
    let [x, y, z] = [Face::Left, Face::Front, Face::Up].map(Symmetry::quarter_turn);
    let tips = [Symmetry::IDENTITY, y, y.then(y), y.inverse(), z, z.inverse()];
    tips.into_iter()
        .flat_map(|tip| [Symmetry::IDENTITY, x, x.then(x), x.inverse()].map(|spin| spin.then(tip)))
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn rotations_have_burrtools_numbers() {
        let images = [1, 4, 16, 5].map(|number| super::rotations()[number].vector([1, 2, 3]));
        assert_eq!(images, [[1, -3, 2], [-3, 2, 1], [-2, 1, 3], [-2, -3, 1]]);
    }
}
