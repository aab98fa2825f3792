//! The positions and steps of a search: goals, moves and rules.

use hashbrown::HashSet;

use crate::{Move, Position, Rules, StateError, Transformation};

/// Goals, moves and rules, checked to be of one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Space {
    goals: Vec<Position>,
    goal_set: HashSet<Position>,
    moves: Vec<Move>,
    rules: Rules,
    /// The slots in which it matters what a turn carries.
    glued_slots: Vec<usize>,
}

impl Space {
    /// The positions from which `moves` lead to one of `goals`, which must have the same pieces.
    pub fn new(
        mut goals: Vec<Position>,
        moves: Vec<Move>,
        rules: Rules,
    ) -> Result<Self, StateError> {
        let first = goals.first().ok_or(StateError::NoGoal)?;
        if !goals.iter().all(|goal| goal.has_pieces_of(first))
            || rules.forbidden.iter().any(|&(slot, _)| slot >= first.0.len())
        {
            return Err(StateError::Mismatch);
        }
        goals.iter().try_for_each(|goal| goal.check(moves.iter().map(Move::effect)))?;
        let mut goal_set = HashSet::new();
        goals.retain(|goal| goal_set.insert(goal.clone()));
        let effects: Vec<Transformation> = moves.iter().map(|step| step.effect().clone()).collect();
        let mut glued_slots: Vec<usize> =
            goals.iter().flat_map(|goal| rules.glued_slots(goal, &effects)).collect();
        glued_slots.sort_unstable();
        glued_slots.dedup();
        Ok(Self { goals, goal_set, moves, rules, glued_slots })
    }

    /// The goals, without repeats. There is at least one.
    pub fn goals(&self) -> &[Position] {
        &self.goals
    }

    /// Whether the position is one of the goals.
    pub fn is_goal(&self, position: &Position) -> bool {
        self.goal_set.contains(position)
    }

    /// Whether the moves with these indices are allowed in turn, and take `position` to a goal.
    pub fn is_solution(&self, position: &Position, moves: &[usize]) -> bool {
        let apply = |at: Position, &index: &usize| self.rules.apply(&at, self.moves.get(index)?);
        self.moves.iter().take(1).all(|step| position.suits(step.effect()))
            && moves.iter().try_fold(position.clone(), apply).is_some_and(|end| self.is_goal(&end))
    }

    /// Bytes that differ between any two spaces with other distances. Stored tables are tied to
    /// them, so they stay the same from release to release.
    pub fn fingerprint(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut list = |numbers: &mut dyn Iterator<Item = u32>| {
            bytes.extend(numbers.chain([u32::MAX]).flat_map(u32::to_le_bytes));
        };
        let word = |number: u16, twist: u8, twists: u8| {
            u32::from(number) << 16 | u32::from(twist) << 8 | u32::from(twists)
        };
        let counts = [self.goals.len(), self.moves.len(), self.rules.blocks.len()];
        list(&mut counts.into_iter().map(|count| count as u32));
        for goal in &self.goals {
            list(&mut goal.0.iter().map(|piece| word(piece.id, piece.twist, piece.twists)));
        }
        for step in &self.moves {
            list(&mut step.effect().0.iter().map(|to| word(to.from, to.twist, to.twists)));
            if self.rules.blocks.is_empty() {
                list(&mut std::iter::empty());
            } else {
                step.turns().for_each(|turn| list(&mut turn.map(|slot| slot as u32)));
            }
        }
        self.rules.blocks.iter().for_each(|block| list(&mut block.iter().copied().map(u32::from)));
        list(&mut self.rules.forbidden.iter().flat_map(|&(slot, id)| [slot as u32, id.into()]));
        bytes
    }

    /// The moves, each of which costs 1.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// What each move does.
    pub fn effects(&self) -> Vec<Transformation> {
        self.moves.iter().map(|step| step.effect().clone()).collect()
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn glued_slots(&self) -> &[usize] {
        &self.glued_slots
    }

    /// Whether either order of the moves with these indices does the same, and is allowed in the
    /// same positions.
    ///
    /// # Panics
    /// If an index is past the moves.
    pub fn commute(&self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|index| &self.moves[index]);
        let [first, second] = [a, b].map(Move::effect);
        let mut arrivals = first.0.iter().zip(&second.0);
        self.rules.forbidden.is_empty()
            && arrivals.all(|(&x, &y)| first.through(y) == second.through(x))
            && self.keeps_layers(first, b)
            && self.keeps_layers(second, a)
    }

    /// Whether `effect` takes no glued piece into or out of what a turn of `step` carries.
    fn keeps_layers(&self, effect: &Transformation, step: &Move) -> bool {
        step.carried().iter().all(|turn| {
            let stays =
                |&slot: &usize| turn.contains(slot) == turn.contains(effect.0[slot].from.into());
            self.glued_slots.iter().all(stays)
        })
    }

    /// For each turn of a move, whether it carries each slot that a glued piece can come to.
    pub(crate) fn layers(&self, step: &Move) -> Vec<bool> {
        let turns = step.carried().iter();
        turns.flat_map(|turn| self.glued_slots.iter().map(|&slot| turn.contains(slot))).collect()
    }

    /// Whether every move can be undone by one move.
    pub fn is_reversible(&self) -> bool {
        let known: HashSet<&Move> = self.moves.iter().collect();
        self.moves.iter().all(|step| known.contains(&step.inverse()))
    }
}
