//! Sets of pieces, by name or from a file.

use std::ops::ControlFlow;

use cubarium_files::{FileError, plain_name};
use cubarium_pack::{Job, Piece, Shape};
use cubarium_polycube::{Equivalence, Polycubes, Symmetry};

use crate::piece_list::{LARGEST_LETTERED, PieceList};
use crate::{BUILT_INS, Document, Format, native};

const PREFIXES: [&str; 10] =
    ["mono", "do", "tro", "tetro", "pento", "hexo", "hepto", "octo", "nono", "deco"];

const SOLID_PREFIXES: [&str; 9] =
    ["mono", "di", "tri", "tetra", "penta", "hexa", "hepta", "octa", "nona"];

/// The largest sets that are within the limit on pieces.
const LARGEST_FLAT: usize = 11;

const LARGEST_SOLID: usize = 9;

impl PieceList {
    /// The set with this name: all polyominoes or polycubes of a size, or a built-in puzzle's pieces.
    /// Mirror-image polycubes are two pieces, and so are polyominoes in a `one-sided-` set.
    pub fn named(name: &str) -> Option<Self> {
        if let Some(built_in) = BUILT_INS.iter().find(|built_in| built_in.is_called(name)) {
            return Self::read(built_in.text).ok();
        }
        let name = plain_name(name);
        let (name, flip) =
            name.strip_prefix("one-sided-").map_or((&name[..], true), |rest| (rest, false));
        let size_in = |ending: &str, plurals: &[&str], prefixes: &[&str], numbered: &str| {
            let by_prefix = prefixes.iter().position(|prefix| {
                plurals.iter().any(|plural| name == format!("{prefix}{ending}{plural}"))
            });
            by_prefix.map(|index| index + 1).or_else(|| {
                name.strip_prefix(numbered)?.trim_start_matches(['-', ':']).parse().ok()
            })
        };
        let flat = size_in("mino", &["", "s", "es"], &PREFIXES, "polyominoes")
            .filter(|&size| size <= LARGEST_FLAT);
        let solid = size_in("cube", &["", "s"], &SOLID_PREFIXES, "polycubes")
            .filter(|&size| size <= LARGEST_SOLID && flip);
        let polycubes = match (flat, solid) {
            (Some(size), _) => Polycubes::new(size)?.flat(),
            (_, size) => Polycubes::new(size?)?,
        };
        let mut shapes = Vec::new();
        let equivalence =
            if flat.is_some() && flip { Equivalence::Free } else { Equivalence::UpToRotation };
        let keep = |shape: Shape| {
            shapes.push(shape);
            ControlFlow::Continue(())
        };
        polycubes.for_each(equivalence, &Job::new().with_threads(1), keep).ok()?;
        Some(Self { flip, ..Self::numbered(shapes) }.with_usual_names())
    }

    /// Gives pentominoes and tetracubes the letters that people know them by.
    fn with_usual_names(mut self) -> Self {
        let source = if self.flip {
            ["pentominoes-6x10", "tetracubes-2x4x4"]
        } else {
            ["one-sided-pentominoes-3x30"; 2]
        };
        let turns: Vec<Symmetry> = Symmetry::rotations()
            .filter(|turn| self.flip || turn.vector([0, 0, 1]) == [0, 0, 1])
            .collect();
        let is_small = self.pieces[0].shape.len() <= LARGEST_LETTERED;
        let known = source
            .into_iter()
            .filter(|_| is_small)
            .filter_map(Self::named)
            .flat_map(|list| list.pieces);
        let mut lettered = Vec::new();
        for piece in known {
            let shape = piece.shape.canonical(turns.iter().copied());
            if let Some(index) = self
                .pieces
                .iter()
                .position(|own| own.shape.canonical(turns.iter().copied()) == shape)
            {
                self.pieces.remove(index);
                lettered.push(piece);
            }
        }
        self.pieces
            .iter_mut()
            .zip(1..)
            .for_each(|(piece, number): (&mut Piece, u64)| piece.name = number.to_string());
        self.pieces.splice(0..0, lettered);
        self
    }

    /// Reads the pieces of a native file, which needs no target, or of another file's first problem.
    /// In a file of drawings, each figure is a piece.
    pub fn read(text: &str) -> Result<Self, FileError> {
        if Format::detect(text) == Some(Format::Native) {
            return native::read_pieces(text);
        }
        let mut document = Document::read(text)?;
        if document.format != Format::Figures {
            let definition = document.problems.swap_remove(0)?.puzzle.into_definition();
            return Ok(Self { pieces: definition.pieces, flip: definition.flip });
        }
        let figures: Vec<_> = document.problems.into_iter().collect::<Result<_, _>>()?;
        let mut list =
            Self::numbered(figures.iter().map(|figure| figure.puzzle.target.unlabelled()));
        for (piece, figure) in list
            .pieces
            .iter_mut()
            .zip(&figures)
            .filter(|(_, figure)| !figure.puzzle.name.is_empty())
        {
            piece.name.clone_from(&figure.puzzle.name);
        }
        Ok(list)
    }

    /// The pieces in the native format.
    pub fn write(&self) -> Result<String, FileError> {
        native::write_pieces(&self.pieces, self.flip)
    }
}
