//! Positions as the colours that people see.

mod blanks;
mod error;
mod literal;
mod meaning;
mod net;
mod reading;
mod recognise;
mod sideways;
mod typed;

pub use self::blanks::Blanks;
pub use self::error::StickerError;
pub use self::reading::Reading;
use crate::{Panel, Piece, Position, Puzzle};

impl Puzzle {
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
