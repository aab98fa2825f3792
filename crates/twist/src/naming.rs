//! Naming pieces.

use wildmatch::WildMatchPattern;

use crate::{Panel, Puzzle, StudyError};

/// More would not fit a line of help.
const MOST_SETS_NAMED: usize = 6;

/// A pattern in which only `*` is special. The wildcard for one letter cannot be turned off, so it is
/// a code point that Unicode keeps out of all text.
type Glob = WildMatchPattern<'*', { char::MAX }>;

impl Puzzle {
    /// The slots that some names stand for. Each is a set's or a place's, or a pattern in which `*`
    /// is any letters: `UF*` is every place that begins so, and `*` is every place. On a cuboid, a
    /// face's letter and `*` are the places on that face. A set's name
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
                None if let Some(face) =
                    self.face_named(pattern).filter(|_| !pattern.contains(':')) =>
                {
                    face.rows
                        .iter()
                        .flatten()
                        .copied()
                        .filter(|slot| slots.contains(slot))
                        .collect()
                }
                None if pattern.contains('*') => {
                    let glob = Glob::new(pattern);
                    places.filter(|(_, place)| glob.matches(place)).map(|(slot, _)| slot).collect()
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

    /// The cuboid's face of a name such as `F*` or `edges:F*`.
    pub(crate) fn face_named(&self, name: &str) -> Option<&Panel> {
        let pattern = name.split_once(':').map_or(name, |(_, pattern)| pattern);
        let name = pattern.strip_suffix('*').filter(|_| self.cuboid_sides().is_some())?;
        self.faces.iter().find(|panel| panel.name == name)
    }

    /// The names of the sets, and then of the places.
    pub fn piece_names(&self) -> impl Iterator<Item = &str> {
        self.sets.iter().map(|set| set.name.as_str()).chain(self.places())
    }

    /// A sentence on the names that [`Self::slots`] takes, with examples from this puzzle.
    pub fn naming_help(&self) -> String {
        let sets: Vec<&str> =
            self.sets.iter().map(|set| set.name.as_str()).take(MOST_SETS_NAMED).collect();
        let place = self.places().next().unwrap_or_default();
        let initial: String = place.chars().take(1).collect();
        let all = if self.cuboid_sides().is_some() { "on that face" } else { "that begin so" };
        format!(
            "name a set ({}), a place such as {place}, or with {initial}* all places {all}",
            sets.join(", ")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_star_is_special() {
        let places = ["a?", "ab", "[a]", "aba", "a"];
        let fitting = |pattern: &str| -> Vec<&str> {
            places.into_iter().filter(|place| Glob::new(pattern).matches(place)).collect()
        };
        assert_eq!(fitting("*"), places);
        assert_eq!(fitting("*?"), ["a?"]);
        assert_eq!(fitting("[a]*"), ["[a]"]);
        assert_eq!(fitting("a*a"), ["aba"]);
    }
}
