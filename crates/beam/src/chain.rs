//! Finding stages from the moves alone: each does without one more layer, until two are left.

use cubarium_job::{Cancelled, Job};
use cubarium_state::{Move, Reach, Space};

use crate::limits;
use crate::stage::Stage;

/// A stage has at most so many bits of cases. Smaller ones are joined while they stay within the second number.
const MOST_BITS: u64 = 64;
const JOINED_BITS: u64 = 30;

impl Stage {
    /// Stages for a space, if its moves fall into a chain of subgroups whose steps are small enough.
    /// They do where each move takes a small part of the puzzle, as on a Megaminx.
    pub fn chain(space: &Space, job: &Job) -> Result<Option<Vec<Self>>, Cancelled> {
        let (goal, moves) = (&space.goals()[0], space.moves());
        if goal.pieces().len() > limits::SLOTS || moves.len() > limits::STAGE_MOVES {
            return Ok(None);
        }
        let turns = Vec::from_iter(moves.iter().map(|own| Move::new(own.effect().clone())));
        let mut is_moved = vec![false; goal.pieces().len()];
        // From the smallest: each subgroup's moves, and its bits of positions.
        let mut groups: Vec<(Vec<usize>, u64)> = vec![(Vec::new(), 0)];
        let mut own: Vec<usize> = Vec::new();
        let new_slots = |index: usize, is_moved: &[bool]| {
            Vec::from_iter(
                (0..is_moved.len()).filter(|&slot| turns[index].carries(slot) && !is_moved[slot]),
            )
        };
        while let Some(next) = (0..moves.len())
            .filter(|index| !own.contains(index))
            .min_by_key(|&index| new_slots(index, &is_moved).len())
        {
            job.check()?;
            new_slots(next, &is_moved).into_iter().for_each(|slot| is_moved[slot] = true);
            own.extend(
                (0..moves.len()).filter(|&index| {
                    turns[index].turns().flatten().eq(turns[next].turns().flatten())
                }),
            );
            let effects = Vec::from_iter(own.iter().map(|&index| moves[index].effect().clone()));
            let Ok(Some(reach)) = Reach::new(goal, &effects) else { return Ok(None) };
            let bits = reach.count().bits();
            match &groups[..] {
                [.., (_, last)] if bits > last + MOST_BITS => return Ok(None),
                [.., (_, before), (_, last)]
                    if bits == *last
                        || bits <= before + JOINED_BITS
                        || *last <= JOINED_BITS / 4 =>
                {
                    drop(groups.pop())
                }
                _ => {}
            }
            groups.push((own.clone(), bits));
        }
        Ok(Some(
            groups
                .windows(2)
                .rev()
                .map(|pair| Self::new(pair[1].0.clone(), pair[0].0.clone()))
                .collect(),
        ))
    }
}
