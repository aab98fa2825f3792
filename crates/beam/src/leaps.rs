//! Sequences that change little, for positions from which every single move seems to lead away.
//!
//! Two short ways from the goal that end alike in all but one orbit make such a *leap*: there by one, and
//! back by the other.

use cubarium_job::{Cancelled, Job};
use hashbrown::{HashMap, HashSet};

use crate::items::Place;
use crate::keys::{among, key};
use crate::scorer::{Look, Scorer};

/// The ways from the goal: their greatest length, and how many of each length are kept.
const DEPTH: usize = 6;
const WAYS: usize = 15_000;
pub(crate) const LONGEST_LEAP: usize = 2 * DEPTH;
/// The sequences that are scored for each orbit, and the leaps that are kept in all.
const MOST_SCORED: usize = 5000;
const LEAPS: usize = 1000;

/// Indices of a stage's moves.
pub(crate) type Leap = Vec<u8>;

struct Way {
    moves: Leap,
    places: Vec<Place>,
    score: u16,
}

/// Short ways from the goal, in order of length, to the positions that seem nearest to it.
fn ways(scorer: &Scorer, job: &Job) -> Result<Vec<Way>, Cancelled> {
    let (mut scratch, mut looks) = (Vec::new(), vec![Look::default(); scorer.moves()]);
    let mut ways = vec![Way { moves: Vec::new(), places: scorer.items.home(), score: 0 }];
    let (mut seen, mut first) = (HashSet::new(), 0);
    for _ in 0..DEPTH {
        let mut children = Vec::new();
        for (parent, way) in ways.iter().enumerate().skip(first) {
            job.check()?;
            scorer.looks_after(&way.places, &mut scratch, &mut looks);
            let away = looks.iter().zip(0..=u8::MAX).filter(|(look, _)| look.score > 0);
            children.extend(away.map(|(look, step)| (look.score, look.seen, parent as u32, step)));
        }
        children.sort_unstable();
        first = ways.len();
        for (score, _, parent, step) in
            children.into_iter().filter(|own| seen.insert(own.1)).take(WAYS)
        {
            let parent = &ways[parent as usize];
            let places = scorer.items.all_after(&parent.places, step.into()).collect();
            ways.push(Way { moves: [&parent.moves[..], &[step]].concat(), places, score });
        }
    }
    Ok(ways)
}

/// The leaps that do most for their length, for each orbit in turn. `kept` are the subgroup's moves.
pub(crate) fn leaps(
    scorer: &Scorer,
    inverses: &[u8],
    kept: &[usize],
    job: &Job,
) -> Result<Vec<Leap>, Cancelled> {
    let (ways, items) = (ways(scorer, job)?, &scorer.items);
    let undoing =
        |moves: &[u8]| Leap::from_iter(moves.iter().rev().map(|&own| inverses[usize::from(own)]));
    let mut near =
        Vec::from_iter(ways.iter().filter(
            |way| matches!(way.moves[..], [_, _, .., last] if !kept.contains(&last.into())),
        ));
    near.sort_by_key(|way| way.score);
    let mut groups =
        vec![Vec::from_iter(near.into_iter().take(MOST_SCORED).map(|way| way.moves.clone()))];

    let parts = scorer.parts.len();
    let keys =
        ways.iter().flat_map(|way| scorer.parts.iter().map(|part| key(among(part, &way.places))));
    let keys = Vec::from_iter(keys);
    let mut met = HashSet::new();
    for orbit in 0..items.orbits.len() {
        let is_other = |&part: &usize| {
            scorer.parts[part].iter().all(|own| !items.orbits_of(own.item).contains(&orbit))
        };
        let others = Vec::from_iter((0..parts).filter(is_other));
        if others.len() == parts || !met.insert(others.clone()) {
            continue;
        }
        let mut firsts: HashMap<u64, &Way> = HashMap::new();
        let mut found = Vec::new();
        for (way, keys) in ways.iter().zip(keys.chunks(parts)) {
            let first = *firsts
                .entry(others.iter().fold(0, |sum: u64, &part| sum.wrapping_add(keys[part])))
                .or_insert(way);
            if first.moves.last().is_some_and(|last| Some(last) != way.moves.last()) {
                found.push([&way.moves[..], &undoing(&first.moves)].concat());
            }
        }
        found.sort_by_key(Vec::len);
        groups.push(
            found.into_iter().take(MOST_SCORED).flat_map(|own| [undoing(&own), own]).collect(),
        );
    }

    let (mut ranked, mut scratch) = (Vec::new(), Vec::new());
    for group in groups {
        job.check()?;
        let mut scored = |moves: Leap| {
            let end = moves
                .iter()
                .fold(items.home(), |at, &own| items.all_after(&at, own.into()).collect());
            Some((scorer.look(&end, &mut scratch), moves)).filter(|(look, _)| look.score > 0)
        };
        let mut group = Vec::from_iter(group.into_iter().filter_map(&mut scored));
        group.sort_by_key(|(look, moves)| usize::from(look.score) * moves.len());
        ranked.extend(group.into_iter().enumerate());
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    let mut seen = HashSet::new();
    let new = ranked.into_iter().filter(|(_, (look, _))| seen.insert(look.seen));
    Ok(new.take(LEAPS).map(|(_, (_, moves))| undoing(&moves)).collect())
}
