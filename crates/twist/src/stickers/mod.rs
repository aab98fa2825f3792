//! Positions as the colours that people see.

mod meaning;
mod net;
mod recognise;
mod sideways;
mod typed;

use cubarium_faces::Face;

use crate::{Panel, Piece, Position, Puzzle, Solution};

/// Why colours are no position of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum StickerError {
    #[error("the puzzle does not say where its stickers are")]
    NoFaces,
    #[error("there is no face `{0}`")]
    UnknownFace(String),
    #[error("face {0} is given twice")]
    RepeatedFace(String),
    #[error("face {0} is missing")]
    MissingFace(String),
    #[error("face {face} has {expected} stickers, and {given} are given")]
    FaceSize { face: String, expected: usize, given: usize },
    #[error("the puzzle has {expected} stickers, and {given} are given")]
    Size { expected: usize, given: usize },
    #[error("{0}")]
    ColourCounts(String),
    #[error("no piece has the colours at {place}: {colours}")]
    NoSuchPiece { place: String, colours: String },
    #[error("the piece with the colours {colours} is both at {first} and at {second}")]
    RepeatedPiece { colours: String, first: String, second: String },
    #[error("these colours fit no pieces of the puzzle; are the faces read in the right order?")]
    Unrecognised,
}

/// What some colours can mean. [`Puzzle::position_of`] tells which position they do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The position in each colour scheme that fits, the likeliest first. There is at least one.
    positions: Vec<Position>,
    /// Whether the first has the colours that the puzzle's definition names.
    is_usual_scheme: bool,
    /// If a cuboid is held on its side: by the puzzle's face, the owner's.
    faces: Option<[Face; 6]>,
    colours: Vec<String>,
}

impl Reading {
    /// The colours as the owner calls them, for the puzzle's faces in their order, row by row.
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
    /// A cuboid's may also be laid out as a net.
    pub fn read_stickers(&self, text: &str) -> Result<Reading, StickerError> {
        if self.faces.is_empty() {
            return Err(StickerError::NoFaces);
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
        let (positions, is_usual_scheme) = recognise::positions(self, &faces)?;
        Ok(Reading { positions, is_usual_scheme, faces: turned, colours: faces.concat() })
    }

    /// By slot: the colours of the piece there, in the order of [`Definition::stickers`](crate::Definition::stickers).
    pub fn colours(&self, position: &Position) -> Vec<Vec<&str>> {
        let homes: hashbrown::HashMap<u16, usize> =
            self.solved.iter().enumerate().rev().map(|(slot, piece)| (piece.id, slot)).collect();
        let shown = |piece: &Piece| homes.get(&piece.id).map(|&home| self.colours_of(home, *piece));
        position.pieces().iter().map(|piece| shown(piece).unwrap_or_default()).collect()
    }

    /// The colours of a piece that belongs in `home`, as it is twisted.
    fn colours_of(&self, home: usize, piece: Piece) -> Vec<&str> {
        let twists = usize::from(self.identity().arrivals()[home].twists);
        let back = (twists + usize::from(self.solved[home].twist)
            - usize::from(piece.twist) % twists)
            % twists;
        let runs = self.stickers.get(home).into_iter().flat_map(|colours| colours.chunks(twists));
        runs.flat_map(|run| run.iter().cycle().skip(back).take(run.len()))
            .map(String::as_str)
            .collect()
    }

    /// Which of a slot's stickers is on a face.
    pub fn sticker_on(&self, panel: &Panel, slot: usize) -> Option<usize> {
        self.stickers.get(slot)?.iter().position(|colour| *colour == panel.colour)
    }
}
