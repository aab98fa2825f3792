//! The symmetries that also keep a space's other goals and its rules.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::Symmetry;
use crate::{Move, Position, Space};

/// Symmetries that form a group.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SymmetryGroup {
    /// The identity is the first. Without any move there are none.
    pub members: Vec<Symmetry>,
    /// Whether it is certain that there are no more.
    pub is_whole: bool,
}

impl Space {
    /// At most `most` symmetries that keep the first goal, the set of goals, the moves and the
    /// rules, and so every distance.
    pub fn symmetries(&self, most: usize) -> SymmetryGroup {
        let mut group = Symmetry::listed(&self.goals()[0], &self.effects(), most);
        if self.goals().len() == 1 && self.rules().is_empty() {
            return group;
        }
        let numbers: HashMap<&Position, usize> = self.goals().iter().zip(0..).collect();
        let mut goal_maps: Vec<Vec<usize>> = Vec::new();
        group.members.retain(|symmetry| {
            let image = |goal: &Position| numbers.get(&symmetry.apply_whole(goal)?).copied();
            let map = self.goals().iter().map(image).collect::<Option<Vec<usize>>>();
            map.filter(|_| self.keeps_rules(symmetry)).map(|map| goal_maps.push(map)).is_some()
        });
        if !is_closed(&group.members, &goal_maps) {
            group.members.truncate(1);
            group.is_whole = false;
        }
        group
    }

    fn keeps_rules(&self, symmetry: &Symmetry) -> bool {
        if self.rules().is_empty() {
            return true;
        }
        let goal = &self.goals()[0];
        let ids: HashMap<u16, u16> = symmetry.looks().map(|(from, to)| (from.id, to.id)).collect();
        let mut slots = vec![0; goal.0.len()];
        symmetry.sources.iter().enumerate().for_each(|(to, &(from, _))| slots[from] = to);
        let is_rigid = symmetry.looks().all(|(from, to)| ids[&from.id] == to.id)
            && (symmetry.facelets.iter().zip(&symmetry.renamed))
                .all(|(&(from, _), &to)| slots[from] == symmetry.facelets[to].0);
        let image = |id: u16| ids.get(&id).copied().unwrap_or(id);
        let blocks = |name: &dyn Fn(u16) -> u16| -> BTreeSet<BTreeSet<u16>> {
            let named = |block: &Vec<u16>| block.iter().map(|&id| name(id)).collect();
            self.rules().blocks.iter().map(named).collect()
        };
        let forbidden: BTreeSet<(usize, u16)> = self.rules().forbidden.iter().copied().collect();
        let has_image = |(step, &index): (&Move, &usize)| {
            let turns = step.turns().map(|turn| turn.map(|slot| slots[slot]));
            let turned = Move::of_turns(self.moves()[index].effect().clone(), turns);
            self.moves().iter().any(|other| {
                other.effect() == turned.effect() && other.has_cuts_of(&turned, self.glued_slots())
            })
        };
        is_rigid
            && blocks(&image) == blocks(&|id| id)
            && forbidden.iter().all(|&(slot, id)| forbidden.contains(&(slots[slot], image(id))))
            && self.moves().iter().zip(&symmetry.moves).all(has_image)
    }
}

impl Symmetry {
    /// As [`Self::apply`], if all facelets of each slot agree on the piece that they show.
    fn apply_whole(&self, position: &Position) -> Option<Position> {
        let image = self.apply(position)?;
        let agrees = |(&(from, twist), &renamed): (&(usize, u8), &usize)| {
            let (to, gain) = self.facelets[renamed];
            self.look(position.0[from].twisted(twist)) == image.0[to].twisted(gain)
        };
        self.facelets.iter().zip(&self.renamed).all(agrees).then_some(image)
    }
}

/// Whether any two, one after the other, do to the moves and the goals what a third does.
fn is_closed(members: &[Symmetry], goal_maps: &[Vec<usize>]) -> bool {
    let all = || members.iter().map(Symmetry::moves).zip(goal_maps);
    let by_moves: HashMap<&[usize], &Vec<usize>> = all().collect();
    let then = |first: &[usize], second: &[usize]| -> Vec<usize> {
        first.iter().map(|&to| second[to]).collect()
    };
    all().all(|first| {
        all().all(|second| {
            by_moves.get(&then(first.0, second.0)[..]) == Some(&&then(first.1, second.1))
        })
    })
}
