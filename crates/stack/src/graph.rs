//! The graph of opposite faces: a vertex for each colour, and an edge for each pair of opposite faces.

use cubarium_job::Bytes;
use hashbrown::HashMap;

use crate::{Colour, Cube, Tower};

const BYTES_PER_CUBE: u64 = 2048;
const BYTES_PER_COLOUR: u64 = 640;

/// The colours of two opposite faces, the lesser first.
pub(crate) type Pair = [Colour; 2];

/// How a cube's pairs lie: front and back, right and left, and hidden.
pub(crate) type Lie = [Pair; 3];

/// A cube's pairs, sorted. Two cubes can show the same rings exactly when these are equal.
pub(crate) fn pairs(cube: &Cube<Colour>) -> [Pair; 3] {
    let faces = cube.into_faces();
    let mut pairs =
        [0, 2, 4].map(|at| [faces[at].min(faces[at + 1]), faces[at].max(faces[at + 1])]);
    pairs.sort_unstable();
    pairs
}

pub(crate) fn is_loop(pair: Pair) -> bool {
    pair[0] == pair[1]
}

/// How many of a pair's two faces have a colour.
pub(crate) fn ends(pair: Pair, colour: Colour) -> usize {
    pair.iter().filter(|&&end| end == colour).count()
}

pub(crate) struct Graph {
    pub(crate) colours: usize,
    /// By cube: the distinct ways that it can lie, sorted.
    pub(crate) lies: Vec<Vec<Lie>>,
    /// The cubes in groups that are interchangeable, those with no twin first.
    pub(crate) kinds: Vec<Vec<usize>>,
    /// By cube: the one before it in its kind, and the one after.
    pub(crate) twins: Vec<[Option<usize>; 2]>,
    /// Whether only the pairs at the front and the back are to be chosen.
    pub(crate) is_half: bool,
}

impl Graph {
    /// The most that the graph of so many cubes and colours takes, with its search.
    pub(crate) fn memory(cubes: usize, colours: usize) -> Bytes {
        Bytes(cubes as u64 * BYTES_PER_CUBE + colours as u64 * BYTES_PER_COLOUR)
    }

    pub(crate) fn new(tower: &Tower) -> Self {
        let mut kinds: Vec<Vec<usize>> = Vec::new();
        let mut known = HashMap::new();
        let mut lies = Vec::new();
        for (cube, [a, b, c]) in tower.cubes().iter().map(pairs).enumerate() {
            let kind = *known.entry([a, b, c]).or_insert(kinds.len());
            kinds.resize(kinds.len().max(kind + 1), Vec::new());
            kinds[kind].push(cube);
            let mut own = vec![[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]];
            own.sort_unstable();
            own.dedup();
            lies.push(own);
        }
        kinds.sort_by_key(Vec::len);
        let mut twins = vec![[None; 2]; lies.len()];
        for pair in kinds.iter().flat_map(|kind| kind.windows(2)) {
            twins[pair[0]][1] = Some(pair[1]);
            twins[pair[1]][0] = Some(pair[0]);
        }
        Self { colours: tower.colours().len(), lies, kinds, twins, is_half: false }
    }

    /// The problem of filling just the front and the back, with every cube told from its twins.
    pub(crate) fn half(tower: &Tower) -> Self {
        let twins = vec![[None; 2]; tower.cubes().len()];
        let mut graph = Self { kinds: Vec::new(), twins, is_half: true, ..Self::new(tower) };
        graph.lies.iter_mut().for_each(|lies| lies.dedup_by_key(|lie| lie[0]));
        graph
    }
}

/// The lies of some twins, sorted, after a quarter turn of the tower.
pub(crate) fn quarter_turned(lies: &[Lie]) -> Vec<Lie> {
    let mut turned: Vec<Lie> =
        lies.iter().map(|&[front, right, hidden]| [right, front, hidden]).collect();
    turned.sort_unstable();
    turned
}
