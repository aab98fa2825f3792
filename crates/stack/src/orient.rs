//! From two subgraphs to towers.
//!
//! A subgraph is paths and cycles. Walking along one of them, each cube shows the colour that is left
//! behind at the front and the one ahead at the back, so no side gets a colour twice. Each path or
//! cycle can be walked either way, and those are all the towers that the subgraphs make.

use std::ops::ControlFlow;

use cubarium_job::Bytes;
use hashbrown::HashSet;

use crate::graph::{Graph, Lie, is_loop, quarter_turned};
use crate::{Colour, Job, Ring, SearchError};

/// What remembering a tower takes beside its rings, even while the set of them grows.
const BYTES_PER_SEEN: usize = 128;

/// A path or a cycle, as the cubes on it and the side that their pairs begin on.
struct Walk {
    side: usize,
    cubes: Vec<usize>,
}

/// The towers of one choice of subgraphs.
pub(crate) struct Towers<'a> {
    graph: &'a Graph,
    rings: Vec<Ring<Colour>>,
    /// The walks that are to be tried both ways.
    walks: Vec<Walk>,
    /// If no two of those towers are one solution: how many raw towers each stands for.
    class_size: Option<u64>,
}

/// Directs one subgraph, writes it into the rings, and returns its walks that are not loops.
fn direct(lies: &[Lie], side: usize, colours: usize, rings: &mut [Ring<Colour>]) -> Vec<Walk> {
    let mut at_colour: Vec<Vec<usize>> = vec![Vec::new(); colours];
    for (cube, lie) in lies.iter().enumerate().filter(|(_, lie)| !is_loop(lie[side])) {
        lie[side].iter().for_each(|colour| at_colour[colour.index()].push(cube));
    }
    // A path must be walked from one of its ends.
    let mut starts: Vec<usize> =
        (0..colours).filter(|&colour| at_colour[colour].len() == 1).collect();
    starts.extend(0..colours);
    let mut walks = Vec::new();
    for mut here in starts {
        let mut cubes = Vec::new();
        while let Some(cube) = at_colour[here].pop() {
            let [a, b] = lies[cube][side];
            let (from, to) = if a.index() == here { (a, b) } else { (b, a) };
            rings[cube].0[side] = from;
            rings[cube].0[side + 2] = to;
            here = to.index();
            at_colour[here].retain(|&other| other != cube);
            cubes.push(cube);
        }
        walks.extend((!cubes.is_empty()).then_some(Walk { side, cubes }));
    }
    walks
}

impl<'a> Towers<'a> {
    pub(crate) fn new(graph: &'a Graph, lies: &[Lie]) -> Self {
        let mut rings: Vec<Ring<Colour>> = lies
            .iter()
            .map(|[front, right, _]| Ring([front[0], right[0], front[1], right[1]]))
            .collect();
        let mut walks = [0, 1].map(|side| direct(lies, side, graph.colours, &mut rings));
        let of_kinds = || {
            graph.kinds.iter().map(|kind| kind.iter().map(|&cube| lies[cube]).collect::<Vec<Lie>>())
        };
        // Turning or upending the tower can give it back only if a quarter turn gives the same
        // subgraphs, or if two twins lie alike.
        let is_plain = of_kinds().any(|own| own != quarter_turned(&own))
            && of_kinds().all(|own| own.windows(2).all(|pair| pair[0] != pair[1]));
        // Then each class has one tower in which a given walk of each subgraph goes a given way.
        let class_size =
            is_plain.then(|| walks.iter_mut().filter_map(Vec::pop).fold(2, |size, _| 2 * size));
        Self { graph, rings, walks: walks.into_iter().flatten().collect(), class_size }
    }

    /// If it is known without listing them: the power of two that counts the solutions, and the
    /// number of raw towers in each.
    pub(crate) fn shortcut(&self) -> Option<(usize, u64)> {
        self.class_size.map(|size| (self.walks.len(), size))
    }

    /// The tower in each of its eight stances, with twins' rings in order.
    fn stances(&self) -> [Vec<Ring<Colour>>; 8] {
        std::array::from_fn(|stance| {
            let mut rings = self.rings.clone();
            for kind in &self.graph.kinds {
                let mut own: Vec<_> =
                    kind.iter().map(|&cube| self.rings[cube].stances()[stance]).collect();
                own.sort_unstable();
                kind.iter().zip(own).for_each(|(&cube, ring)| rings[cube] = ring);
            }
            rings
        })
    }

    /// Hands `visit` each solution in its least stance, with its number of raw towers.
    pub(crate) fn for_each(
        mut self,
        job: &Job,
        mut visit: impl FnMut(&[Ring<Colour>], u64) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, SearchError> {
        let mut seen = HashSet::new();
        let fixed = Graph::memory(self.rings.len(), self.graph.colours);
        let each = size_of_val(&self.rings[..]) + BYTES_PER_SEEN;
        // A Gray code reverses one walk at a time.
        for step in 1u128.. {
            job.check()?;
            // The set grows by doubling.
            job.afford(Bytes(fixed.0 + seen.capacity() as u64 * each as u64))?;
            let mut stances = self.stances();
            stances.sort_unstable();
            let size = stances.chunk_by(|a, b| a == b).count() as u64;
            let is_new = self.class_size.is_some() || seen.insert(stances[0].clone());
            if is_new && visit(&stances[0], size).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            let Some(walk) = self.walks.get(step.trailing_zeros() as usize) else { break };
            walk.cubes.iter().for_each(|&cube| self.rings[cube].0.swap(walk.side, walk.side + 2));
        }
        Ok(ControlFlow::Continue(()))
    }
}
