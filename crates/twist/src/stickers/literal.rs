//! Dials and wedges, whose stickers go by the names that the definition gives them.
//!
//! Most of a dial's hours are out of sight, and a wedge's colours do not tell its shape. So no colour
//! scheme can be inferred, and a face of wedges is read by its pieces: `yrb` is a corner that is yellow
//! on the face and red and blue on the rim, and `yb` is an edge.

use hashbrown::HashMap;

use super::{StickerError, typed};
use crate::{Look, Panel, Piece, Position, Puzzle, limits};

/// A piece on a face of wedges.
struct Run {
    initials: String,
    wedges: Vec<Piece>,
}

fn sorted(word: &str) -> Vec<char> {
    let mut letters: Vec<char> = word.chars().collect();
    letters.sort_unstable();
    letters
}

impl Puzzle {
    pub(super) fn is_read_literally(&self) -> bool {
        self.faces.iter().any(|panel| matches!(panel.look, Look::Dials | Look::Wedges(_)))
    }

    /// By face: a position's colours as they are [read](Self::read_stickers), which for wedges is a
    /// word of initials for each piece. Half a corner, at either end of a face, ends with `-`.
    pub fn face_words(&self, position: &Position) -> Vec<Vec<String>> {
        let colours = self.colours(position);
        let words = |panel: &Panel| match panel.look {
            Look::Wedges(_) => {
                self.runs(panel, position).into_iter().map(|run| run.initials).collect()
            }
            _ => (panel.stickers(self))
                .filter_map(|(slot, at)| Some((*colours.get(slot)?.get(at)?).to_owned()))
                .collect(),
        };
        self.faces.iter().map(words).collect()
    }

    fn runs(&self, panel: &Panel, position: &Position) -> Vec<Run> {
        let (colours, shapes) = (self.colours(position), self.shapes());
        let wedges: Vec<(usize, usize)> =
            panel.stickers(self).filter(|&(slot, _)| slot < colours.len()).collect();
        let block = |&(slot, _): &(usize, usize)| shapes.as_ref()?.block(position.pieces()[slot]);
        let are_glued =
            |a: &(usize, usize), b: &(usize, usize)| block(a).is_some() && block(a) == block(b);
        let run = |run: &[(usize, usize)]| {
            let rim = run.iter().flat_map(|&(slot, face)| {
                colours[slot].iter().zip(0..).filter(move |&(_, at)| at != face).map(|(own, _)| own)
            });
            let all = colours[run[0].0].get(run[0].1).into_iter().chain(rim);
            let is_cut = wedges.iter().filter(|own| are_glued(own, &run[0])).count() > run.len();
            Run {
                initials: all
                    .flat_map(|own| own.chars().take(1))
                    .chain(is_cut.then_some('-'))
                    .collect(),
                wedges: run.iter().map(|&(slot, _)| position.pieces()[slot]).collect(),
            }
        };
        wedges.chunk_by(are_glued).map(run).collect()
    }

    pub(super) fn read_literally(&self, text: &str) -> Result<Position, StickerError> {
        let wedge_faces = self.faces.iter().filter(|panel| matches!(panel.look, Look::Wedges(_)));
        let runs: Vec<Run> =
            wedge_faces.flat_map(|panel| self.runs(panel, self.solved())).collect();
        let expected = self.face_words(self.solved()).concat().len();
        let by_face = (text.contains([':', '=']) || text.len() > limits::STICKER_BYTES)
            .then(|| typed::faces(text, &self.faces))
            .transpose()?;
        let mut unnamed = typed::words(text).into_iter();
        if by_face.is_none() && unnamed.len() != expected {
            return Err(StickerError::Size { expected, given: unnamed.len() });
        }
        let mut placing = Placing::new(self);
        let mut seen: Vec<Vec<(usize, String)>> = vec![Vec::new(); self.solved.len()];
        for (number, panel) in self.faces.iter().enumerate() {
            let mut named = by_face.as_ref().map(|faces| faces[0][number].clone().into_iter());
            let stickers: Vec<(usize, usize)> = panel.stickers(self).collect();
            let mut given = 0;
            while let Some(word) = match &mut named {
                Some(words) => words.next(),
                None => (given < stickers.len()).then(|| unnamed.next()).flatten(),
            } {
                match (stickers.get(given), &panel.look) {
                    (Some(&(slot, _)), Look::Wedges(_)) => {
                        let run = runs.iter().find(|run| sorted(&run.initials) == sorted(&word));
                        let run = run.ok_or_else(|| placing.unknown(slot, &word))?;
                        for (&(slot, _), &piece) in stickers[given..].iter().zip(&run.wedges) {
                            placing.put(slot, piece, &word)?;
                        }
                        given += run.wedges.len();
                        continue;
                    }
                    (Some(&(slot, at)), _) => seen[slot].push((at, word)),
                    (None, _) => {}
                }
                given += 1;
            }
            if given != stickers.len() {
                let face = panel.name.clone();
                return Err(StickerError::FaceSize { face, expected: stickers.len(), given });
            }
        }
        for (slot, seen) in seen.iter().enumerate().filter(|(_, seen)| !seen.is_empty()) {
            placing.put_seen(slot, seen)?;
        }
        let position = Position::new(placing.pieces).ok();
        position.filter(|own| own.has_pieces_of(self.solved())).ok_or(StickerError::Unrecognised)
    }
}

/// A position that is being filled in.
struct Placing<'a> {
    puzzle: &'a Puzzle,
    pieces: Vec<Piece>,
    /// By piece: how many are left, and where the last was put.
    left: HashMap<u16, (usize, usize)>,
}

impl<'a> Placing<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let mut left: HashMap<u16, (usize, usize)> = HashMap::new();
        puzzle.solved.iter().for_each(|piece| left.entry(piece.id).or_default().0 += 1);
        Self { puzzle, pieces: puzzle.solved.clone(), left }
    }

    fn place(&self, slot: usize) -> String {
        self.puzzle.places().nth(slot).unwrap_or_default().to_owned()
    }

    fn unknown(&self, slot: usize, colours: &str) -> StickerError {
        StickerError::NoSuchPiece { place: self.place(slot), colours: colours.to_owned() }
    }

    fn put(&mut self, slot: usize, piece: Piece, colours: &str) -> Result<(), StickerError> {
        let (left, last) = self.left[&piece.id];
        if left == 0 {
            let [first, second] = [last, slot].map(|slot| self.place(slot));
            return Err(StickerError::RepeatedPiece { colours: colours.to_owned(), first, second });
        }
        self.left.insert(piece.id, (left - 1, slot));
        self.pieces[slot] = piece;
        Ok(())
    }

    /// Puts in a piece of the slot's set that shows these colours. A letter stands for one that begins so.
    fn put_seen(&mut self, slot: usize, seen: &[(usize, String)]) -> Result<(), StickerError> {
        let puzzle = self.puzzle;
        let homes =
            puzzle.slots_by_set().map(|(_, slots)| slots).find(|slots| slots.contains(&slot));
        let twisted = |home: usize| {
            let piece = puzzle.solved[home];
            (0..piece.twists).map(move |gain| (home, piece.twisted(gain)))
        };
        let fits = |&(home, piece): &(usize, Piece)| {
            let colours = puzzle.colours_of(home, piece);
            seen.iter().all(|(at, word)| {
                let is_letters = word.chars().all(char::is_alphabetic);
                colours
                    .get(*at)
                    .is_some_and(|own| own == word || is_letters && own.starts_with(word))
            })
        };
        let mut fitting =
            homes.into_iter().flatten().flat_map(twisted).filter(fits).map(|(_, own)| own);
        let found = fitting.clone().find(|piece| self.left[&piece.id].0 > 0).or(fitting.next());
        let colours = seen.iter().map(|(_, word)| &word[..]).collect::<Vec<&str>>().join(", ");
        self.put(slot, found.ok_or_else(|| self.unknown(slot, &colours))?, &colours)
    }
}
