//! Goals that ignore some pieces.

use hashbrown::HashMap;

use crate::{Piece, Position, Puzzle, StudyError};

/// What does not matter about some pieces. Each name is a set's or a place's; it may end in `*` to
/// stand for every place whose name begins so.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ignore {
    /// The pieces that, within their set, may take each other's places.
    pub places: Vec<String>,
    /// The pieces that may have any twist.
    pub twists: Vec<String>,
}

/// What each piece looks like once that is ignored: its number, and the twists that show.
#[derive(Clone, Debug)]
pub(crate) struct Mask(HashMap<u16, (u16, u8)>);

impl Mask {
    pub(crate) fn new(puzzle: &Puzzle, ignore: &Ignore) -> Result<Self, StudyError> {
        let mut looks: HashMap<u16, (u16, u8)> =
            puzzle.solved.iter().map(|piece| (piece.id, (piece.id, piece.twists))).collect();
        for slot in slots(puzzle, &ignore.twists)? {
            looks.entry(puzzle.solved[slot].id).and_modify(|look| look.1 = 1);
        }
        let mut firsts: HashMap<(usize, u8), u16> = HashMap::new();
        for slot in slots(puzzle, &ignore.places)? {
            let id = puzzle.solved[slot].id;
            if puzzle
                .rules
                .blocks
                .iter()
                .flatten()
                .chain(puzzle.rules.forbidden.iter().map(|(_, id)| id))
                .any(|&ruled| ruled == id)
            {
                return Err(StudyError::RuledPiece(
                    puzzle.places().nth(slot).unwrap_or_default().to_owned(),
                ));
            }
            let set = puzzle.slots_by_set().take_while(|(_, slots)| slots.end <= slot).count();
            looks.entry(id).and_modify(|look| look.0 = *firsts.entry((set, look.1)).or_insert(id));
        }
        Ok(Self(looks))
    }

    /// The position as it looks, unless it has a piece that the puzzle lacks.
    pub(crate) fn apply(&self, position: &Position) -> Option<Position> {
        let look = |piece: &Piece| {
            self.0.get(&piece.id).map(|&(id, twists)| Piece {
                id,
                twist: piece.twist % twists,
                twists,
            })
        };
        Position::new(position.pieces().iter().map(look).collect::<Option<Vec<Piece>>>()?).ok()
    }
}

fn slots(puzzle: &Puzzle, names: &[String]) -> Result<Vec<usize>, StudyError> {
    let mut all = Vec::new();
    for name in names {
        let set = puzzle.slots_by_set().find(|(set, _)| set.name.eq_ignore_ascii_case(name));
        let found: Vec<usize> = match (set, name.strip_suffix('*')) {
            (Some((_, slots)), _) => slots.collect(),
            (None, Some(start)) => puzzle
                .places()
                .enumerate()
                .filter(|(_, place)| place.starts_with(start))
                .map(|(slot, _)| slot)
                .collect(),
            (None, None) => puzzle.slot(name).into_iter().collect(),
        };
        if found.is_empty() {
            return Err(StudyError::UnknownPlace(name.clone()));
        }
        all.extend(found);
    }
    Ok(all)
}
