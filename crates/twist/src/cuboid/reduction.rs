//! The stages that reduce a large cube to a 3×3×3, and solve that.
//!
//! A search loses its way among more than two or three orbits of centres. So the larger cubes take
//! the inner ones first, join the oblique ones into bars, and then move those as a 5×5×5's.

use super::Cuboid;
use crate::ReductionStage;

/// A stage's moves, its subgroup, its pieces, and the moves under which they look alike.
type Row = [&'static str; 4];

/// In these, `faces` are all the outer turns, `oriented` those that flip no edge, and `domino` those that twist
/// no corner either. `w2` are the turns of two layers, `h2` their half turns, and `x2` those and the quarter
/// turns on the axis of R.
const FOUR_AND_FIVE: [Row; 6] = [
    ["faces w2", "faces x2", "", ""],
    ["faces x2", "faces h2", "", ""],
    ["faces h2", "oriented h2", "", ""],
    ["oriented h2", "oriented", "", ""],
    ["oriented", "domino", "", ""],
    ["domino", "", "", ""],
];

const SIX: [Row; 14] = [
    ["faces w2 w3", "faces w2 x3", "centres4", ""],
    ["faces w2 x3", "faces w2", "centres2 centres3", "faces x2 x3"],
    ["faces w2", "faces x2", "centres1 centres2", ""],
    ["faces x2 x3", "faces x2 h3", "edges2 centres4", ""],
    ["faces x2 h3", "faces x2", "centres2 centres3", "faces h2 h3"],
    ["faces x2", "faces h2", "edges1 centres1 centres2", ""],
    ["faces h2 h3", "faces h3 Rw2 Lw2", "centres*", ""],
    ["faces h3 Rw2 Lw2", "faces h3", "centres*", ""],
    ["faces h3", "oriented h3", "edges2 centres4", ""],
    ["oriented h3", "oriented", "corners edges2 centres4", ""],
    ["faces h2", "oriented h2", "edges* centres1 centres2", ""],
    ["oriented h2", "oriented", "edges* centres1 centres2", ""],
    ["oriented", "domino", "corners edges2", ""],
    ["domino", "", "corners edges2", ""],
];

const SEVEN: [Row; 15] = [
    ["faces w2 w3", "faces w2 x3", "centres5 centres6", ""],
    ["faces w2 x3", "faces w2", "centres2 centres3 centres4", "faces x2 x3"],
    ["faces w2", "faces x2", "centres1 centres3", ""],
    ["faces x2 x3", "faces x2 h3", "edges2 centres5 centres6", ""],
    ["faces x2 h3", "faces x2", "centres2 centres3 centres4", "faces h2 h3"],
    ["faces x2", "faces h2", "edges1 centres1 centres3", ""],
    ["faces h2 h3", "faces h3 Rw2 Lw2", "centres*", ""],
    ["faces h3 Rw2 Lw2", "U D R L F2 B2 3Uw2 3Dw2 3Rw2 3Lw2 Rw2 Lw2", "centres*", ""],
    ["faces h3 Rw2 Lw2", "faces h3", "centres*", ""],
    ["faces h3", "oriented h3", "edges2 edges3 centres5 centres6", ""],
    ["oriented h3", "oriented", "edges2 edges3 centres5 centres6", ""],
    ["faces h2", "oriented h2", "edges1 edges3 centres1 centres3", ""],
    ["oriented h2", "oriented", "edges1 edges3 centres1 centres3", ""],
    ["oriented", "domino", "corners edges3", ""],
    ["domino", "", "corners edges3", ""],
];

impl Cuboid {
    /// There are stages for the cubes with 4 to 7 layers, unless their centres are distinct.
    pub(super) fn reduction(self, sets: &[crate::Set]) -> Vec<ReductionStage> {
        let [first, second, _, rest @ ..] = FOUR_AND_FIVE;
        // With one orbit of centres, the edges can be turned right on the way.
        let four = [&[first, [second[0], "oriented h2", "", ""]], &rest[..]].concat();
        let rows = match self.sides {
            _ if self.has_distinct_centres => &[],
            [4, 4, 4] => &four[..],
            [5, 5, 5] => &FOUR_AND_FIVE,
            [6, 6, 6] => &SIX,
            [7, 7, 7] => &SEVEN,
            _ => &[],
        };
        let moves = |words: &str| {
            Vec::from_iter(words.split_whitespace().map(|word| self.turns(word))).join(" ")
        };
        let pieces = |word: &str| {
            let is_meant = move |name: &&String| {
                word.strip_suffix('*').map_or(*name == word, |stem| name.starts_with(stem))
            };
            Vec::from_iter(sets.iter().map(|set| &set.name).filter(is_meant).cloned())
        };
        let stage = |[own, subgroup, sets, alike]: &Row| ReductionStage {
            moves: moves(own),
            subgroup: moves(subgroup),
            pieces: sets.split_whitespace().flat_map(pieces).collect(),
            alike: moves(alike),
        };
        rows.iter().map(stage).collect()
    }

    /// The moves that a word of a [`Row`] stands for.
    fn turns(self, word: &str) -> String {
        match word.as_bytes() {
            b"faces" => "U D R L F B".to_owned(),
            b"oriented" => "U D R2 L2 F B".to_owned(),
            b"domino" => "U D R2 L2 F2 B2".to_owned(),
            &[kind @ (b'w' | b'h' | b'x'), depth] => {
                // Half of the cube is turned from one side only.
                let faces =
                    if 2 * i32::from(depth - b'0') == self.sides[0] { "URF" } else { "UDRLFB" };
                let prefix = if depth == b'2' { "" } else { &word[1..] };
                let turn = |face: char| {
                    let is_quarter = kind == b'w' || (kind == b'x' && "RL".contains(face));
                    format!("{prefix}{face}w{}", if is_quarter { "" } else { "2" })
                };
                Vec::from_iter(faces.chars().map(turn)).join(" ")
            }
            _ => word.to_owned(),
        }
    }
}
