//! Pieces that some moves keep together, such as the two wings of a big cube's edge.

use crate::items::{Items, Place, Spot};

/// The most places of a pair.
const MOST_PAIR_PLACES: usize = 4096;

/// Two pieces, each by its slot and a twist.
pub(crate) type Ends = [(usize, usize); 2];

fn spots(items: &mut Items, slots: &[usize]) -> Vec<Spot> {
    slots.iter().map(|&slot| items.locate(items.whole(slot, 0))).collect()
}

/// The orbits, but for those that only copy what the distinct pieces of another do.
pub(crate) fn free_orbits(items: &mut Items) -> Vec<usize> {
    let moves = items.moves();
    let (mut free, mut leaders): (Vec<usize>, Vec<Spot>) = Default::default();
    for (orbit, slots) in items.orbits.clone().iter().enumerate() {
        let own = spots(items, slots);
        let is_even = own.iter().all(|spot| spot.0 == own[0].0);
        let leads = |&leader: &Spot| {
            own.iter().any(|&spot| items.follows([leader, spot], &moves).is_some())
        };
        if !(is_even && leaders.iter().any(leads)) {
            free.push(orbit);
            leaders.extend((is_even && items.is_distinct(orbit)).then_some(own[0]));
        }
    }
    free
}

/// For each way in which the kept moves, and not all moves, hold pieces of these orbits together: its pairs.
/// Ties that follow from others are left out, first those that the most moves break.
pub(crate) fn ties(items: &mut Items, orbits: &[usize], kept: &[usize]) -> Vec<Vec<Ends>> {
    let mut leaders = Vec::from_iter(0..items.seats.len());
    let mut is_new = |ends: &Ends| {
        let [one, other] = ends.map(|(slot, _)| leaders[slot]);
        leaders.iter_mut().filter(|leader| **leader == other).for_each(|leader| *leader = one);
        one != other
    };
    let mut all = all_ties(items, orbits, kept);
    all.sort();
    all.iter_mut().for_each(|(_, pairs)| pairs.retain(&mut is_new));
    all.into_iter()
        .filter(|(breaks, pairs)| *breaks > 0 && !pairs.is_empty())
        .map(|(_, pairs)| pairs)
        .collect()
}

/// Each tie of the kept moves, after the number of moves that break it.
fn all_ties(items: &mut Items, orbits: &[usize], kept: &[usize]) -> Vec<(usize, Vec<Ends>)> {
    let slots =
        Vec::from_iter(orbits.iter().flat_map(|&orbit| items.orbits[orbit].iter().copied()));
    let spots = spots(items, &slots);
    let end = |home: usize, place: Place| {
        let twists = usize::from(items.goal.pieces()[home].twists);
        (
            items.orbits[items.seats[home].0][usize::from(place) / twists],
            usize::from(place) % twists,
        )
    };
    let mut is_met = vec![false; items.seats.len()];
    let mut found = Vec::new();
    for (&slot, &a) in slots.iter().zip(&spots) {
        let own = items.follows([a, a], kept).unwrap_or_default();
        if is_met[slot] || own.len() == 1 {
            continue;
        }
        own.iter().for_each(|pair| is_met[end(slot, pair[0]).0] = true);
        for (&other, &b) in slots.iter().zip(&spots).filter(|&(&other, _)| other > slot) {
            let is_small = items.tracks[a.0].places * items.tracks[b.0].places <= MOST_PAIR_PLACES;
            let is_mutual = || is_small && items.follows([b, a], kept).is_some();
            let Some(pairs) = items.follows([a, b], kept).filter(|_| is_mutual()) else { continue };
            let breaks = |&index: &usize| {
                let after = |pair: &[Place; 2]| {
                    [items.after(a.0, pair[0], index), items.after(b.0, pair[1], index)]
                };
                pairs.iter().any(|pair| !pairs.contains(&after(pair)))
            };
            let ends = pairs.iter().map(|pair| [end(slot, pair[0]), end(other, pair[1])]);
            found.push(((0..items.effects.len()).filter(breaks).count(), ends.collect()));
        }
    }
    found
}
