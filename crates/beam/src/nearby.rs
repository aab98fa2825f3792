//! Solutions of a few moves, which stages would miss.

use cubarium_job::{Cancelled, Job};
use cubarium_state::{Arrival, Position, Space};
use hashbrown::HashSet;

const LEVELS: usize = 12;
/// The slots that are read for one level, and the most positions in it.
const WORK: usize = 4_000_000;
const WIDTH: usize = 300;

/// A solution that is found by bringing more and more pieces home, as indices of the space's moves. It takes
/// a moment, and on a large puzzle finds most solutions of up to about six moves.
pub fn nearby(
    space: &Space,
    position: &Position,
    job: &Job,
) -> Result<Option<Vec<usize>>, Cancelled> {
    let (goal, effects) = (space.goals()[0].pieces(), space.effects());
    if !space.rules().is_empty() || !effects.iter().take(1).all(|effect| position.suits(effect)) {
        return Ok(None);
    }
    let width = (WORK / (goal.len() * effects.len() + 1)).clamp(1, WIDTH);
    let mut beam = vec![(position.clone(), Vec::new())];
    let mut met = HashSet::<Position>::from_iter([position.clone()]);
    for _ in 0..LEVELS {
        job.check()?;
        let mut children = Vec::new();
        for (parent, (position, moves)) in beam.iter().enumerate() {
            if space.is_goal(position) {
                return Ok(Some(moves.clone()));
            }
            let brought = |arrival: &Arrival| {
                position.pieces()[usize::from(arrival.from)].twisted(arrival.twist)
            };
            for (index, effect) in effects.iter().enumerate() {
                let strays = effect
                    .arrivals()
                    .iter()
                    .zip(goal)
                    .filter(|(arrival, home)| brought(arrival) != **home);
                children.push((strays.count(), parent, index));
            }
        }
        children.sort_unstable();
        let child = |(_, parent, index): (usize, usize, usize)| {
            let position = beam[parent].0.after(&effects[index]);
            met.insert(position.clone())
                .then(|| (position, [&beam[parent].1[..], &[index]].concat()))
        };
        beam = children.into_iter().filter_map(child).take(width).collect();
    }
    Ok(None)
}
