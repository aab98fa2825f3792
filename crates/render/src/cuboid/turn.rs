//! Telling a turn from where the stickers have gone, and putting it into words.

use std::collections::BTreeSet;
use std::fmt;

use cubarium_faces::{Face, Symmetry};

use super::{Cuboid, Spot};

/// A turn of some of a cuboid's layers. `Display` says how to do it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The face from which it looks clockwise.
    pub(super) face: Face,
    /// The layers, from 0 at that face.
    pub(super) layers: BTreeSet<i32>,
    depth: i32,
    pub(super) is_half: bool,
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut layers: Vec<i32> = self.layers.iter().map(|layer| layer + 1).collect();
        let mut face = self.face;
        // It is told from the face that the layers are nearer to.
        if 2 * layers.iter().sum::<i32>() > layers.len() as i32 * (self.depth + 1) {
            layers = layers.iter().rev().map(|layer| self.depth + 1 - layer).collect();
            face = face.opposite();
        }
        let what = match layers[..] {
            _ if layers.len() as i32 == self.depth => "the whole puzzle".to_owned(),
            [1] => format!("the {face} layer"),
            [only] => format!("layer {only} from the {face}"),
            _ => {
                let numbers: Vec<String> = layers.iter().map(i32::to_string).collect();
                format!("layers {} from the {face}", numbers.join(", "))
            }
        };
        let way = if face == self.face { "clockwise" } else { "anticlockwise" };
        match self.is_half {
            true => write!(f, "Give {what} half a turn."),
            false => write!(f, "Turn {what} {way}, as seen from the {face}."),
        }
    }
}

impl Cuboid<Face> {
    /// The turn that has brought each sticker from the face that it names, if one turn has.
    pub fn turn(&self) -> Option<Turn> {
        let all = || {
            Face::ALL
                .into_iter()
                .flat_map(|face| self.squares(face).map(move |(_, spot)| (face, spot)))
        };
        let strays = || all().filter(|(face, spot)| self.stickers[spot] != *face);
        let mut turns = Face::ALL.into_iter().flat_map(|face| [(face, false), (face, true)]);
        turns.find_map(|(face, is_half)| {
            let quarter = Symmetry::quarter_turn(face);
            let rotation = if is_half { quarter.then(quarter) } else { quarter };
            let layers: BTreeSet<i32> = strays().map(|(_, spot)| self.layer(spot, face)).collect();
            let fits = |(own, spot): (Face, Spot)| {
                let has_moved = layers.contains(&self.layer(spot, face));
                own == if has_moved {
                    rotation.face(self.stickers[&spot])
                } else {
                    self.stickers[&spot]
                }
            };
            (!layers.is_empty() && all().all(fits)).then(|| Turn {
                face,
                layers: layers.clone(),
                depth: self.along(face),
                is_half,
            })
        })
    }
}
