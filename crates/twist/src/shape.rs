//! The shape of a bandaged puzzle: which places are glued together, whatever their colours.

use crate::{Piece, Position, Puzzle, StudyError};

/// What blocks are called, in the order that their first places come. There may be more blocks than
/// letters, and then each takes two.
const LETTERS: &[u8; 26] = b"abcdefghijklmnopqrstuvwxyz";

/// Tells the shapes of one puzzle's positions.
#[derive(Clone, Debug)]
pub struct Shapes {
    /// By piece: its block, where blocks that share a piece are one.
    block_of: Vec<Option<usize>>,
    blocks: usize,
    home: String,
}

impl Puzzle {
    /// What tells shapes, if the puzzle has blocks.
    pub fn shapes(&self) -> Option<Shapes> {
        let pieces = self.rules.blocks.iter().flatten().max()?;
        let mut block_of = vec![None; usize::from(*pieces) + 1];
        for (index, block) in self.rules.blocks.iter().enumerate() {
            let joined: Vec<usize> =
                block.iter().filter_map(|&id| block_of[usize::from(id)]).collect();
            for (id, own) in block_of.iter_mut().enumerate() {
                if block.contains(&(id as u16)) || own.is_some_and(|own| joined.contains(&own)) {
                    *own = Some(index);
                }
            }
        }
        let mut shapes = Shapes { block_of, blocks: self.rules.blocks.len(), home: String::new() };
        shapes.home = shapes.of(self.solved());
        Some(shapes)
    }
}

impl Shapes {
    /// The number of the block that a piece is in, if it is glued.
    pub fn block(&self, piece: Piece) -> Option<usize> {
        self.block_of.get(usize::from(piece.id)).copied().flatten()
    }

    /// The shape as text: `s`, and for each place the letter of its block, or `0` for a free piece.
    pub fn of(&self, position: &Position) -> String {
        let width =
            if self.blocks < LETTERS.len() { 1 } else { self.blocks.ilog(LETTERS.len()) + 1 };
        let mut text = String::from("s");
        let mut met = Vec::new();
        for piece in position.pieces() {
            let number = self.block(*piece).map(|block| {
                met.iter().position(|&known| known == block).unwrap_or_else(|| {
                    met.push(block);
                    met.len() - 1
                })
            });
            text.extend((0..width).rev().map(|digit| {
                number.map_or('0', |number| {
                    LETTERS[number / LETTERS.len().pow(digit) % LETTERS.len()].into()
                })
            }));
        }
        text
    }

    /// The shape that people mean by `home`, or by a text as [`Self::of`] gives.
    pub fn parse(&self, typed: &str) -> Result<String, StudyError> {
        match typed.trim().to_lowercase() {
            shape if shape == "home" => Ok(self.home.clone()),
            shape if shape.len() == self.home.len() && shape.starts_with('s') => Ok(shape),
            _ => Err(StudyError::UnknownShape { typed: typed.to_owned(), home: self.home.clone() }),
        }
    }
}
