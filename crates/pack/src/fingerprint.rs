//! What tells one puzzle from another in checkpoints and shards.

use crate::{Colour, Puzzle, Shape};

impl Puzzle {
    /// Bytes that differ between any two puzzles with other results. The puzzle's name is not among
    /// them. Checkpoints are tied to them, so they stay the same from release to release.
    pub fn fingerprint(&self) -> Vec<u8> {
        let mut print = Print(Vec::new());
        print.list([self.pieces.len() as u32, self.placed.len() as u32]);
        print.list([self.flip, self.merge_equal].map(u32::from));
        print.list(self.max_holes);
        let pairs = self.colour_pairs.iter().flatten().flat_map(|&(piece, target)| [piece, target]);
        print.list([u32::from(self.colour_pairs.is_some())]);
        print.list(pairs.map(|colour| colour.0.into()));
        print.shape(&self.target.relabelled(|_, site| site.colour));
        print.list(self.target.iter().map(|(_, site)| site.is_optional.into()));
        for piece in &self.pieces {
            print.list(piece.name.chars().map(u32::from));
            print.list([*piece.count.start(), *piece.count.end()]);
            print.list(piece.groups.iter().flat_map(|group| [group.number, group.copies]));
            print.shape(&piece.shape.normalised());
        }
        for placed in &self.placed {
            print.list(placed.name.chars().map(u32::from));
            print.list(placed.group);
            print.shape(&placed.cells);
        }
        print.0
    }
}

struct Print(Vec<u8>);

impl Print {
    fn list(&mut self, numbers: impl IntoIterator<Item = u32>) {
        let numbers: Vec<u32> = numbers.into_iter().collect();
        self.0.extend([numbers.len() as u32].iter().chain(&numbers).flat_map(|n| n.to_le_bytes()));
    }

    fn shape(&mut self, shape: &Shape<Colour>) {
        self.list(shape.iter().flat_map(|(cell, colour)| {
            cell.to_array().map(i32::cast_unsigned).into_iter().chain([colour.0.into()])
        }));
    }
}
