//! Naming pieces, and hiding those that are named.

use cubarium_state::Mask;
use hashbrown::HashMap;

use crate::{Piece, Puzzle, StudyError};

impl Puzzle {
    /// The slots that some names stand for. Each is a set's or a place's, or a pattern in which `*`
    /// is any letters: `U*` is every place that begins with U, and `*` is every place. A set's name
    /// and a colon before a pattern, as in `edges:U*`, keep it to that set.
    pub fn slots(&self, names: &[impl AsRef<str>]) -> Result<Vec<usize>, StudyError> {
        let set = |name: &str| {
            self.slots_by_set()
                .find(|(set, _)| set.name.eq_ignore_ascii_case(name))
                .map(|(_, slots)| slots)
        };
        let mut all = Vec::new();
        for name in names.iter().map(AsRef::as_ref) {
            let within = name.split_once(':').and_then(|(own, pattern)| Some((set(own)?, pattern)));
            let (slots, pattern) = within.unwrap_or((0..self.solved.len(), name));
            let places = self.places().enumerate().filter(|(slot, _)| slots.contains(slot));
            let found: Vec<usize> = match set(name) {
                Some(slots) => slots.collect(),
                None if pattern.contains('*') => {
                    places.filter(|(_, place)| fits(pattern, place)).map(|(slot, _)| slot).collect()
                }
                None => {
                    self.slot(pattern).filter(|slot| slots.contains(slot)).into_iter().collect()
                }
            };
            if found.is_empty() {
                return Err(StudyError::UnknownPlace(name.to_owned()));
            }
            all.extend(found);
        }
        all.sort_unstable();
        all.dedup();
        Ok(all)
    }

    /// The names of the sets, and then of the places.
    pub fn piece_names(&self) -> impl Iterator<Item = &str> {
        self.sets.iter().map(|set| set.name.as_str()).chain(self.places())
    }

    /// A sentence on the names that [`Self::slots`] takes, with examples from this puzzle.
    pub fn naming_help(&self) -> String {
        let sets: Vec<&str> = self.sets.iter().map(|set| set.name.as_str()).take(6).collect();
        let place = self.places().next().unwrap_or_default();
        let initial: String = place.chars().take(1).collect();
        format!(
            "name a set ({}), a place such as {place}, or with {initial}* all places that begin so",
            sets.join(", ")
        )
    }

    /// The mask that hides the twists of the pieces that belong in `twists`, and lets those that belong
    /// in one of `groups` take each other's places, within their sets. A slot that the puzzle lacks
    /// hides nothing.
    pub fn mask(&self, twists: &[usize], groups: &[Vec<usize>]) -> Mask {
        let mut mask = Mask::showing_all(self.solved());
        let pieces = |slots: &[usize]| -> Vec<(usize, Piece)> {
            let set_of = |slot: usize| {
                self.slots_by_set().take_while(|(_, slots)| slots.end <= slot).count()
            };
            slots.iter().filter_map(|&slot| Some((set_of(slot), *self.solved.get(slot)?))).collect()
        };
        pieces(twists).into_iter().for_each(|(_, piece)| mask.hide_twist(piece));
        for group in groups {
            let mut firsts: HashMap<(usize, u8), Piece> = HashMap::new();
            for (set, piece) in pieces(group) {
                let piece = Piece { twist: 0, ..piece };
                mask.merge(*firsts.entry((set, mask.look(piece).twists)).or_insert(piece), piece);
            }
        }
        mask
    }

    /// Whether a mask confuses a piece that a rule names with another.
    pub(crate) fn hides_ruled_piece(&self, mask: &Mask) -> bool {
        let look = |id: u16| mask.look(Piece::plain(id)).id;
        let mut alike: HashMap<u16, Vec<u16>> = HashMap::new();
        for piece in &self.solved {
            let ids = alike.entry(look(piece.id)).or_default();
            if ids.len() < 2 && !ids.contains(&piece.id) {
                ids.push(piece.id);
            }
        }
        self.ruled_pieces().any(|id| alike.get(&look(id)).is_some_and(|ids| ids != &[id]))
    }
}

fn fits(pattern: &str, name: &str) -> bool {
    let mut parts = pattern.split('*');
    let inner =
        parts.next().and_then(|first| name.strip_prefix(first)?.strip_suffix(parts.next_back()?));
    inner
        .and_then(|inner| parts.try_fold(inner, |rest, part| Some(rest.split_once(part)?.1)))
        .is_some()
}
