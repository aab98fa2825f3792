//! Colours that may be mistyped.
//!
//! A slip such as `rde` is one more colour, which makes solutions that the real cubes do not have.
//! Names are compared by their *stems*, in which every number is the same, so that `c12` is no slip for
//! `c13`. Two stems that are one keystroke apart become equal when at most a letter is left out of
//! each, so they are found by hashing and not by comparing every two.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap};

use crate::tower::plain;
use crate::{Colour, Tower};

/// Shorter names are codes, which are all close to each other.
const LETTERS_IN_A_WORD: usize = 3;
/// Words with this many letters may be two keystrokes apart.
const LETTERS_IN_A_LONG_WORD: usize = 5;
/// A longer name was hardly typed.
const LONGEST_STEM: usize = 40;
/// So many of the commonest stems are compared with every lone one, for slips that hashing misses.
const COMMON_STEMS: usize = 32;

/// A colour that is on one face only, and whose name is a near miss of another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slip {
    /// The colour on that face.
    pub lone: Colour,
    /// The one that may have been meant.
    pub near: Colour,
}

struct Stem {
    text: String,
    letters: usize,
    /// The first colour that has it, and the faces of all that do.
    colour: Colour,
    faces: usize,
}

impl Stem {
    /// The stem as it is, and without each of its characters.
    fn shortenings(&self) -> impl Iterator<Item = String> {
        let text = &self.text;
        let without = |(at, c): (usize, char)| [&text[..at], &text[at + c.len_utf8()..]].concat();
        text.char_indices().map(without).chain([text.clone()])
    }

    /// The keystrokes between the two, if this may be a slip for the other or short for it.
    fn distance_as_slip(&self, other: &Self) -> Option<usize> {
        let allowed = if self.letters.min(other.letters) >= LETTERS_IN_A_LONG_WORD { 2 } else { 1 };
        let is_short = other.faces > 1 && other.text.starts_with(&self.text);
        let is_comparable = self.colour != other.colour
            && self.letters.max(other.letters) >= LETTERS_IN_A_WORD
            && (is_short || self.letters.abs_diff(other.letters) <= allowed);
        let distance = is_comparable.then(|| strsim::osa_distance(&self.text, &other.text))?;
        (is_short || distance <= allowed).then_some(distance)
    }
}

impl Tower {
    /// The colours that may be mistyped, in their order. There are none unless the tower has more
    /// colours than cubes.
    pub fn slips(&self) -> Vec<Slip> {
        if self.colours().len() <= self.cubes().len() {
            return Vec::new();
        }
        let stems = self.stems();
        let hasher = DefaultHashBuilder::default();
        // By shortening: the two commonest stems that have it, so that a stem finds one beside itself.
        let mut alike: HashMap<u64, [u16; 2]> = HashMap::new();
        for (stem, index) in stems.iter().zip(0..) {
            for shortening in stem.shortenings() {
                let found = alike.entry(hasher.hash_one(shortening)).or_insert([index; 2]);
                if found[0] == found[1] {
                    found[1] = index;
                }
            }
        }
        let slip = |lone: &Stem| {
            let hashed = lone.shortenings().flat_map(|short| alike[&hasher.hash_one(short)]);
            let others =
                hashed.map(|at| &stems[usize::from(at)]).chain(stems.iter().take(COMMON_STEMS));
            let ranked = others.filter_map(|other| {
                Some((lone.distance_as_slip(other)?, Reverse(other.faces), other.colour))
            });
            ranked.min().map(|(.., near)| Slip { lone: lone.colour, near })
        };
        stems.iter().filter(|stem| stem.faces == 1).filter_map(slip).collect()
    }

    /// The stems, the commonest first.
    fn stems(&self) -> Vec<Stem> {
        let mut stems: HashMap<String, Stem> = HashMap::new();
        for colour in self.cubes().iter().flat_map(|cube| cube.into_faces()) {
            let name = plain(self.name(colour));
            let mut text: Vec<char> = name.replace(char::is_numeric, "0").chars().collect();
            text.dedup_by(|a, b| (*a, *b) == ('0', '0'));
            if text.len() <= LONGEST_STEM {
                let letters = text.iter().filter(|c| c.is_alphabetic()).count();
                let new = |text: &String| Stem { text: text.clone(), letters, colour, faces: 0 };
                stems.entry(String::from_iter(text)).or_insert_with_key(new).faces += 1;
            }
        }
        let mut stems: Vec<Stem> = stems.into_values().collect();
        stems.sort_unstable_by_key(|stem| (Reverse(stem.faces), stem.colour));
        stems
    }
}
