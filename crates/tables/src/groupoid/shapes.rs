//! The graph of shapes, and the loop that each of its edges closes.

use cubarium_job::{Bytes, Job};
use cubarium_state::{Move, Position, Rules, Space, Transformation};
use hashbrown::HashMap;

use crate::TableError;

/// What a hash table and the allocator add to each list of slots.
const OVERHEAD: usize = 96;

/// What the rules see of the piece in a slot: its block, where 0 is none and the others are numbered
/// as they first come, and a number for the slots that it may not be left in.
type Look = (u16, u16);

/// A move that is allowed in some shape.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) to: u32,
    /// The index of the loop that comes to it along the tree, takes it, and goes back along the tree.
    pub(super) closes: u32,
}

/// What some loops do, and the shortest of them.
#[derive(Clone, Debug)]
pub(super) struct Loop {
    pub(super) effect: Transformation,
    pub(super) length: usize,
    shape: usize,
    index: usize,
}

/// A shape's place in a breadth-first tree from the goal's.
#[derive(Clone, Debug)]
struct Branch {
    way: Transformation,
    back: Transformation,
    depth: usize,
    /// The shape before it, and the move from there.
    parent: (usize, usize),
}

#[derive(Debug)]
pub(super) struct Shapes {
    /// By piece: its block, where blocks that share a piece are one, and its bans.
    looks: Vec<Look>,
    indices: HashMap<Vec<Look>, u32>,
    tree: Vec<Branch>,
    /// By shape and move.
    edges: Vec<Option<Edge>>,
    pub(super) loops: Vec<Loop>,
    /// By move: the one that undoes it.
    pub(super) inverses: Vec<usize>,
}

fn looks(rules: &Rules, goal: &Position) -> Vec<Look> {
    let pieces = goal.pieces().iter().map(|piece| usize::from(piece.id) + 1).max().unwrap_or(0);
    let mut looks = vec![(0, 0); pieces];
    for block in &rules.blocks {
        let ids = || block.iter().map(|&id| usize::from(id)).filter(|&id| id < pieces);
        let Some(leader) = ids().next() else { continue };
        let joined: Vec<u16> = ids().map(|id| looks[id].0).filter(|&own| own > 0).collect();
        let number = joined.first().copied().unwrap_or(leader as u16 + 1);
        looks.iter_mut().filter(|look| joined.contains(&look.0)).for_each(|look| look.0 = number);
        ids().for_each(|id| looks[id].0 = number);
    }
    let mut kinds: HashMap<Vec<usize>, u16> = HashMap::new();
    for (id, look) in looks.iter_mut().enumerate() {
        let own = rules.forbidden.iter().filter(|&&(_, own)| usize::from(own) == id);
        let mut slots: Vec<usize> = own.map(|&(slot, _)| slot).collect();
        slots.sort_unstable();
        let next = kinds.len() as u16;
        look.1 = *kinds.entry(slots).or_insert(next);
    }
    looks
}

impl Shapes {
    /// The shapes that the moves reach from the first goal, as far as `most_edges` and the job's memory
    /// allow. There are none if a move cannot be undone.
    pub(super) fn of(
        space: &Space,
        most_edges: usize,
        job: &Job,
    ) -> Result<Option<Self>, TableError> {
        let (goal, moves, rules) = (&space.goals()[0], space.moves(), space.rules());
        let index_of: HashMap<&Move, usize> = moves.iter().zip(0..).collect();
        let inverses = moves.iter().map(|step| index_of.get(&step.inverse()).copied()).collect();
        let (Some(inverses), Some(first)) = (inverses, moves.first()) else { return Ok(None) };
        let identity = first.effect().identity();
        if rules.apply(goal, &Move::of_whole(identity.clone())).is_none() {
            return Ok(None);
        }
        let home = Branch { way: identity.clone(), back: identity, depth: 0, parent: (0, 0) };
        let mut shapes = Self {
            looks: looks(rules, goal),
            indices: HashMap::new(),
            tree: vec![home],
            edges: Vec::new(),
            loops: Vec::new(),
            inverses,
        };
        shapes.indices.insert(shapes.key(goal), 0);
        let mut loop_indices: HashMap<Transformation, u32> = HashMap::new();
        let list = size_of_val(goal.pieces()) + OVERHEAD;
        let mut shape = 0;
        while shape < shapes.len() {
            job.check()?;
            let edges = shapes.len() * moves.len();
            let lists = 3 * shapes.len() + 2 * shapes.loops.len();
            let bytes = lists * list + 4 * edges * size_of::<Edge>();
            if edges > most_edges || Bytes(bytes as u64) > job.memory() {
                break;
            }
            let position = goal.after(&shapes.tree[shape].way);
            for (index, step) in moves.iter().enumerate() {
                let edge = rules.apply(&position, step).map(|after| {
                    let way = shapes.tree[shape].way.then(step.effect());
                    let to = shapes.reach(&after, &way, (shape, index));
                    let effect = way.then(&shapes.tree[to].back);
                    let length = shapes.tree[shape].depth + 1 + shapes.tree[to].depth;
                    let new = Loop { effect, length, shape, index };
                    Edge { to: to as u32, closes: shapes.keep(new, &mut loop_indices) }
                });
                shapes.edges.push(edge);
            }
            shape += 1;
        }
        Ok(Some(shapes))
    }

    /// The shape of a position that `way` has made. A new one is added to the tree.
    fn reach(
        &mut self,
        position: &Position,
        way: &Transformation,
        parent: (usize, usize),
    ) -> usize {
        let (key, next) = (self.key(position), self.len());
        let shape = *self.indices.entry(key).or_insert(next as u32) as usize;
        if shape == next {
            let depth = self.tree[parent.0].depth + 1;
            self.tree.push(Branch { way: way.clone(), back: way.inverse(), depth, parent });
        }
        shape
    }

    /// The index of a loop's effect, for which the shortest loop is kept.
    fn keep(&mut self, new: Loop, indices: &mut HashMap<Transformation, u32>) -> u32 {
        let Some(&index) = indices.get(&new.effect) else {
            indices.insert(new.effect.clone(), self.loops.len() as u32);
            self.loops.push(new);
            return self.loops.len() as u32 - 1;
        };
        if new.length < self.loops[index as usize].length {
            self.loops[index as usize] = new;
        }
        index
    }

    fn key(&self, position: &Position) -> Vec<Look> {
        let mut met: Vec<u16> = Vec::with_capacity(self.looks.len());
        let mut number = |block: u16| {
            let at = met.iter().position(|&known| known == block).unwrap_or(met.len());
            met.extend((at == met.len()).then_some(block));
            at as u16 + 1
        };
        let looks = position.pieces().iter().map(|piece| self.looks.get(usize::from(piece.id)));
        let renamed = |(block, bans): Look| (if block == 0 { 0 } else { number(block) }, bans);
        looks.map(|look| look.copied().unwrap_or_default()).map(renamed).collect()
    }

    pub(super) fn len(&self) -> usize {
        self.tree.len()
    }

    /// Whether it has every shape and edge.
    pub(super) fn is_complete(&self) -> bool {
        self.edges.len() == self.len() * self.inverses.len()
    }

    pub(super) fn find(&self, position: &Position) -> Option<usize> {
        self.indices.get(&self.key(position)).map(|&shape| shape as usize)
    }

    /// By move: its edge from a shape, unless it is blocked there.
    pub(super) fn edges(&self, shape: usize) -> &[Option<Edge>] {
        &self.edges[shape * self.inverses.len()..][..self.inverses.len()]
    }

    /// The fewest moves between a shape and the goal's.
    pub(super) fn depth(&self, shape: usize) -> usize {
        self.tree[shape].depth
    }

    /// What takes the goal's shape to another.
    pub(super) fn way_to(&self, shape: usize) -> &Transformation {
        &self.tree[shape].way
    }

    pub(super) fn loop_move(&self, index: usize) -> Move {
        Move::new(self.loops[index].effect.clone())
    }

    /// The moves of a loop.
    pub(super) fn word(&self, index: usize) -> Vec<usize> {
        let Loop { shape, index, .. } = self.loops[index];
        let upwards = |mut shape: usize| {
            let up = move |_| {
                let index;
                (shape, index) = self.tree[shape].parent;
                index
            };
            (0..self.depth(shape)).map(up).collect::<Vec<usize>>()
        };
        let end = self.edges(shape)[index].map_or(0, |edge| edge.to as usize);
        let back = upwards(end).into_iter().map(|index| self.inverses[index]);
        upwards(shape).into_iter().rev().chain([index]).chain(back).collect()
    }
}
