//! Positions as fixed-width strings.

use std::ops::Range;

use cubarium_twist::{ListedPosition, Piece, Position, Puzzle, Shapes};

use crate::ExportError;

#[derive(Clone, Debug)]
enum Content {
    Solution,
    Scramble,
    /// Some slots, and the letters that each takes.
    Permutation(Range<usize>, u32),
    /// Some slots, and the digits that each takes.
    Orientation(Range<usize>, u32),
    Shape(Shapes),
}

/// The text columns of a puzzle's rows.
///
/// A set's permutation is `p` and then, for each place, the piece in it: `A` for the one that belongs
/// in the set's first place, and so on. Its orientation is `o` and each place's twist. A set of over 26
/// places, or of over 10 twists, takes more characters for each. The first letter keeps a spreadsheet
/// from reading `0120` as a number.
#[derive(Clone, Debug)]
pub struct Columns {
    names: Vec<String>,
    contents: Vec<Content>,
    /// By piece: the first slot where it belongs.
    homes: Vec<usize>,
    solved: Position,
}

impl Columns {
    /// The columns of a puzzle.
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut homes =
            vec![0; puzzle.solved.iter().map(|piece| usize::from(piece.id) + 1).max().unwrap_or(0)];
        puzzle
            .solved
            .iter()
            .enumerate()
            .rev()
            .for_each(|(slot, piece)| homes[usize::from(piece.id)] = slot);
        let mut columns = Self {
            names: Vec::new(),
            contents: Vec::new(),
            homes,
            solved: puzzle.solved().clone(),
        };
        columns.add("solution", Content::Solution);
        columns.add("scramble", Content::Scramble);
        let width = |values: usize, base: usize| (values.max(2) - 1).ilog(base) + 1;
        for (set, slots) in puzzle.slots_by_set() {
            let letters = width(slots.len(), 26);
            columns.add(
                &format!("{}_permutation", set.name),
                Content::Permutation(slots.clone(), letters),
            );
            if set.twists > 1 {
                let digits = width(set.twists.into(), 10);
                columns
                    .add(&format!("{}_orientation", set.name), Content::Orientation(slots, digits));
            }
        }
        puzzle.shapes().into_iter().for_each(|shapes| columns.add("shape", Content::Shape(shapes)));
        columns
    }

    /// Adds a column under a name that needs no quotes in SQL.
    fn add(&mut self, name: &str, content: Content) {
        let mut name = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "_");
        if !name.starts_with(char::is_alphabetic) {
            name.insert_str(0, "set_");
        }
        while self.names.contains(&name) {
            name.push('_');
        }
        self.names.push(name);
        self.contents.push(content);
    }

    /// Their names: `solution`, `scramble`, then `SET_permutation` and `SET_orientation` for each set,
    /// and `shape` if the puzzle is bandaged.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub(crate) fn write(&self, column: usize, listed: &ListedPosition<'_>, text: &mut String) {
        let pieces = listed.position().pieces();
        let mut spell = |first: char,
                         numbers: &mut dyn Iterator<Item = usize>,
                         (zero, base): (u8, usize),
                         width: u32| {
            text.push(first);
            for number in numbers {
                text.extend(
                    (0..width)
                        .rev()
                        .map(|digit| char::from(zero + (number / base.pow(digit) % base) as u8)),
                );
            }
        };
        match &self.contents[column] {
            Content::Permutation(slots, width) => {
                let home = |piece: &Piece| self.homes[usize::from(piece.id)] - slots.start;
                spell('p', &mut pieces[slots.clone()].iter().map(home), (b'A', 26), *width);
            }
            Content::Orientation(slots, width) => {
                spell(
                    'o',
                    &mut pieces[slots.clone()].iter().map(|piece| piece.twist.into()),
                    (b'0', 10),
                    *width,
                );
            }
            Content::Solution => listed.write_solution(text),
            Content::Scramble => listed.write_scramble(text),
            Content::Shape(shapes) => text.push_str(&shapes.of(listed.position())),
        }
    }

    /// The position that a row's permutations and orientations give, in order, between spaces or commas.
    pub fn read(&self, text: &str) -> Result<Position, ExportError> {
        let mut words = text
            .split(|c: char| c.is_whitespace() || ",|".contains(c))
            .filter(|word| !word.is_empty());
        let mut pieces = self.solved.pieces().to_vec();
        for (name, content) in self.names.iter().zip(&self.contents) {
            let (slots, width, first, (zero, base)) = match content {
                Content::Permutation(slots, width) => (slots, *width as usize, 'p', (b'A', 26)),
                Content::Orientation(slots, width) => (slots, *width as usize, 'o', (b'0', 10)),
                _ => continue,
            };
            let expected = || {
                ExportError::Position(format!(
                    "{name}: `{first}` and {} characters that fit it",
                    slots.len() * width
                ))
            };
            let word = words
                .next()
                .and_then(|word| word.strip_prefix([first, first.to_ascii_uppercase()]));
            let word =
                word.filter(|word| word.len() == slots.len() * width).ok_or_else(expected)?;
            for (slot, digits) in
                slots.clone().zip(word.to_ascii_uppercase().as_bytes().chunks(width))
            {
                let add = |number: usize, digit: &u8| {
                    Some(
                        number * base
                            + Some(usize::from(digit.wrapping_sub(zero)))
                                .filter(|&value| value < base)?,
                    )
                };
                let number = digits.iter().try_fold(0, add).ok_or_else(expected)?;
                pieces[slot] = match first {
                    'p' => Piece {
                        twist: 0,
                        ..*self.solved.pieces()[slots.clone()].get(number).ok_or_else(expected)?
                    },
                    _ => Piece {
                        twist: u8::try_from(number)
                            .ok()
                            .filter(|&twist| twist < pieces[slot].twists)
                            .ok_or_else(expected)?,
                        ..pieces[slot]
                    },
                };
            }
        }
        let is_over = words.all(|word| word.starts_with('s'));
        let position =
            Position::new(pieces).ok().filter(|read| is_over && read.has_pieces_of(&self.solved));
        position.ok_or_else(|| {
            ExportError::Position("each of the puzzle's pieces once, and nothing more".to_owned())
        })
    }
}
