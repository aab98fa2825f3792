//! A cuboid's pieces and moves, as a definition.

use super::pieces::Pieces;
use super::{Cuboid, moves};
use crate::Definition;

impl Cuboid {
    /// The puzzle. Its own moves each turn everything on the far side of one cut from a held piece,
    /// or from the core if every side is odd. Other layers, wide moves and rotations have names too.
    pub fn definition(self) -> Definition {
        let pieces = Pieces::of(self);
        let mut definition = pieces.definition(self);
        definition.name = format!("{self} cuboid");
        definition.moves = moves::all(self, &pieces);
        definition.any_way_up = true;
        definition.reduction = self.reduction(&definition.sets);
        let shifts =
            |a: i32, b: i32, across: i32| a != b && a % 2 == b % 2 && a.min(b).min(across) > 1;
        let [x, y, z] = self.sides;
        // The least distances of the WCA's Regulation 4b3.
        definition.scrambling.least_depth = match self.sides {
            [2, 2, 2] => 4,
            _ if x == y && y == z => 2,
            _ => 0,
        };
        if shifts(x, y, z) || shifts(y, z, x) || shifts(x, z, y) {
            definition.note = format!(
                "A real {self} can change its shape. Only the moves that keep the shape are counted."
            );
        }
        definition
    }
}
