//! The order in which a line lists six faces.

use std::str::FromStr;

use cubarium_files::FileError;

use super::words::colours;
use crate::Face;

/// The order in which a line lists a cube's six faces. It parses from their letters, as in
/// `UDFBRL`, or from their names: `top,bottom,front,back,right,left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaceOrder(pub(super) [Face; 6]);

impl FaceOrder {
    /// The message of the error that giving an order cures.
    pub const MISSING: &str = "a line of six colours does not say which faces are opposite";

    /// The face with this name or letter.
    pub(super) fn face(name: &str) -> Option<Face> {
        match name.to_lowercase().as_str() {
            "up" => Some(Face::Up),
            "down" => Some(Face::Down),
            name => Face::ALL.into_iter().find(|face| {
                face.to_string() == name || name.eq_ignore_ascii_case(&face.letter().to_string())
            }),
        }
    }
}

impl FromStr for FaceOrder {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        let faces: Option<Vec<Face>> = colours(text, 6).into_iter().map(Self::face).collect();
        let faces = faces
            .filter(|faces| Face::ALL.iter().all(|face| faces.contains(face)))
            .and_then(|faces| faces.try_into().ok());
        faces.map(Self).ok_or_else(|| FileError::new("expected each of the six faces once, as in UDFBRL or top,bottom,front,back,right,left"))
    }
}
