//! Shortest solutions of positions that are near the goal.
//!
//! The search goes as deep as the shape's distance allows, and meets a ball of positions round the goal.

use cubarium_job::{Cancelled, Job};
use cubarium_state::{AutomatonState, MoveAutomaton, Position, Space, Transformation};
use hashbrown::HashMap;

use super::shapes::Shapes;

/// The most pieces in all the positions of the ball.
const BALL_PIECES: usize = 1 << 20;

#[derive(Debug)]
pub(super) struct Near {
    effects: Vec<Transformation>,
    automaton: MoveAutomaton,
    /// Every position within the radius but the goal, with a move towards the goal.
    ball: HashMap<Position, Option<usize>>,
    radius: usize,
    /// Whether the ball has every position.
    is_complete: bool,
}

struct Walk<'a> {
    near: &'a Near,
    shapes: &'a Shapes,
    moves: Vec<usize>,
    nodes_left: u64,
    job: &'a Job,
}

impl Near {
    pub(super) fn new(space: &Space, shapes: &Shapes) -> Self {
        let goal = &space.goals()[0];
        let mut near = Self {
            effects: space.effects(),
            automaton: MoveAutomaton::new(space),
            ball: HashMap::from([(goal.clone(), None)]),
            radius: 0,
            is_complete: false,
        };
        let mut rim = vec![(0, goal.clone())];
        while !rim.is_empty() {
            let mut next = Vec::new();
            for (shape, position) in &rim {
                for (index, edge) in shapes.edges(*shape).iter().enumerate() {
                    let Some(edge) = edge else { continue };
                    let after = position.after(&near.effects[index]);
                    if near.ball.try_insert(after.clone(), Some(shapes.inverses[index])).is_ok() {
                        next.push((edge.to as usize, after));
                    }
                }
                if near.ball.len() * goal.pieces().len() > BALL_PIECES {
                    next.iter().for_each(|(_, position)| _ = near.ball.remove(position));
                    return near;
                }
            }
            near.radius += 1;
            rim = next;
        }
        Self { is_complete: true, ..near }
    }

    /// A shortest solution, unless it is longer than `max_length` or takes more than so many nodes to find.
    pub(super) fn search(
        &self,
        shapes: &Shapes,
        (shape, position): (usize, &Position),
        max_length: usize,
        nodes: u64,
        job: &Job,
    ) -> Result<Option<Vec<usize>>, Cancelled> {
        let mut walk = Walk { near: self, shapes, moves: Vec::new(), nodes_left: nodes, job };
        let deepest = if self.is_complete { 0 } else { max_length.saturating_sub(self.radius) };
        for depth in 0..=deepest {
            if walk.descend(shape, position, AutomatonState::default(), depth)? {
                return Ok(Some(walk.moves).filter(|moves| moves.len() <= max_length));
            } else if walk.nodes_left == 0 {
                break;
            }
        }
        Ok(None)
    }
}

impl Walk<'_> {
    /// Whether just `depth` moves lead into the ball. If so, the moves to the goal have been added.
    fn descend(
        &mut self,
        shape: usize,
        position: &Position,
        ending: AutomatonState,
        depth: usize,
    ) -> Result<bool, Cancelled> {
        let Near { effects, automaton, ball, radius, .. } = self.near;
        self.nodes_left = self.nodes_left.saturating_sub(1);
        if depth == 0 {
            let is_within = ball.contains_key(position);
            let mut position = position.clone();
            while let Some(&Some(index)) = ball.get(&position) {
                self.moves.push(index);
                position = position.after(&effects[index]);
            }
            return Ok(is_within);
        }
        self.job.check()?;
        for &(index, ending) in automaton.after(ending) {
            let to = self.shapes.edges(shape)[index].map(|edge| edge.to as usize);
            let is_hopeful =
                |&to: &usize| self.nodes_left > 0 && self.shapes.depth(to) < depth + radius;
            let Some(to) = to.filter(is_hopeful) else { continue };
            self.moves.push(index);
            if self.descend(to, &position.after(&effects[index]), ending, depth - 1)? {
                return Ok(true);
            }
            self.moves.pop();
        }
        Ok(false)
    }
}
