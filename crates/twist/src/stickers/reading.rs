//! Reading typed colours as a position.

use cubarium_faces::Face;

use super::blanks::{self, Blanks};
use super::error::StickerError;
use super::{recognise, sideways, typed};
use crate::{Position, Puzzle, Solution};

/// What some colours can mean. [`Puzzle::position_of`] tells which position they do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The position in each colour scheme that fits, the likeliest first. There is at least one.
    pub(super) positions: Vec<Position>,
    /// Whether the first has the colours that the puzzle's definition names.
    pub(super) is_usual_scheme: bool,
    /// If a cuboid is held on its side: by the puzzle's face, the owner's.
    faces: Option<[Face; 6]>,
    colours: Vec<String>,
    /// What is known, if some stickers are blank.
    pub(super) blanks: Option<Blanks>,
}

impl Reading {
    /// What the other stickers tell, if some are blank. Its position is then just one that fits them.
    pub fn blanks(&self) -> Option<&Blanks> {
        self.blanks.as_ref()
    }

    /// The colours as the owner calls them, for the puzzle's faces in their order, row by row. There
    /// are none if they must be called as the definition calls them.
    pub fn colours(&self) -> impl Iterator<Item = &str> {
        self.colours.iter().map(String::as_str)
    }

    /// Where one of a cuboid's own faces is, as the owner holds it.
    pub fn owners_face(&self, face: Face) -> Face {
        self.faces.map_or(face, |faces| faces[face as usize])
    }

    /// A solution of one of the positions, with its moves named as the owner holds the puzzle.
    pub fn in_owners_frame(&self, solution: Solution) -> Solution {
        match self.faces {
            Some(faces) => sideways::renamed(solution, faces),
            None => solution,
        }
    }
}

impl Puzzle {
    /// Reads the colours of all stickers, held any way round and in any colour scheme.
    ///
    /// Faces come in the order of [`Definition::faces`](crate::Definition::faces), or in any order
    /// after their names, as in `U: wwww`. Each is read row by row. A colour is a letter or a word.
    /// A cuboid's may also be laid out as a net. Dials and wedges are read as [`Self::face_words`] has them.
    /// Any other sticker may be a [blank](Reading::blanks), `?`.
    pub fn read_stickers(&self, text: &str) -> Result<Reading, StickerError> {
        if self.faces.is_empty() {
            return Err(StickerError::NoFaces);
        } else if self.is_read_literally() {
            let positions = vec![self.read_literally(text)?];
            return Ok(Reading {
                positions,
                is_usual_scheme: true,
                faces: None,
                colours: Vec::new(),
                blanks: None,
            });
        }
        let readings =
            typed::faces(text, &self.faces)?.into_iter().map(|faces| self.read_faces(faces));
        // If none fits, the likeliest tells best what is wrong.
        readings.min_by_key(Result::is_err).unwrap_or(Err(StickerError::Unrecognised))
    }

    fn read_faces(&self, mut faces: typed::Faces) -> Result<Reading, StickerError> {
        let misfit =
            self.faces.iter().zip(&faces).find(|(panel, colours)| panel.len() != colours.len());
        let error = misfit.map(|(panel, colours)| StickerError::FaceSize {
            face: panel.name.clone(),
            expected: panel.len(),
            given: colours.len(),
        });
        let turned =
            error.map(|error| sideways::stand_up(self, &mut faces).ok_or(error)).transpose()?;
        let (positions, is_usual_scheme, blanks) = match blanks::read(self, &faces)? {
            Some((position, blanks)) => (vec![position], true, Some(blanks)),
            None => {
                recognise::positions(self, &faces).map(|(all, is_usual)| (all, is_usual, None))?
            }
        };
        Ok(Reading { positions, is_usual_scheme, faces: turned, colours: faces.concat(), blanks })
    }
}
