//! Choosing short loops, and the table that brings a position within their reach.

use cubarium_job::Job;
use cubarium_state::{Group, Transformation};
use hashbrown::HashMap;

use super::shapes::{Edge, Shapes};
use crate::TableError;

/// The chosen loops make a subgroup with at most this many cosets.
const MOST_COSETS: usize = 8;
/// Of the new loops of one length, this many are taken whether or not the others make them.
const MOST_ALIKE: usize = 24;

#[derive(Debug)]
pub(super) struct Cosets {
    /// The group of all loops.
    pub(super) whole: Group,
    /// The indices of the chosen ones, which have their inverses among them.
    pub(super) loops: Vec<usize>,
    count: usize,
    /// By loop and coset: the coset that it leads to. The subgroup itself is 0.
    after: Vec<u8>,
    /// By shape and coset: the moves to the goal's shape and the subgroup.
    distances: Vec<u32>,
}

/// Some loops, and the group that they make.
type Subgroup = (Vec<usize>, Group);

/// The groups of the loops up to each length, from the trivial one to that of all.
fn chain(shapes: &Shapes, job: &Job) -> Result<Vec<Subgroup>, TableError> {
    let loops = &shapes.loops;
    let indices: HashMap<&Transformation, usize> =
        loops.iter().map(|own| &own.effect).zip(0..).collect();
    let mut sorted: Vec<usize> = (0..loops.len()).collect();
    sorted.sort_by_key(|&index| loops[index].length);
    let group_of = |chosen: &[usize]| {
        let effects = chosen.iter().map(|&index| loops[index].effect.clone());
        Group::new(&effects.chain([shapes.way_to(0).clone()]).collect::<Vec<Transformation>>())
    };
    let mut chosen = Vec::new();
    let mut groups = vec![(Vec::new(), group_of(&chosen)?)];
    for level in sorted.chunk_by(|&a, &b| loops[a].length == loops[b].length) {
        let (before, mut group) = (chosen.len(), groups[groups.len() - 1].1.clone());
        for &index in level {
            job.check()?;
            if group.contains(&loops[index].effect) || chosen[before..].contains(&index) {
                continue;
            }
            let inverse = indices.get(&loops[index].effect.inverse()).filter(|&&own| own != index);
            chosen.extend([index].iter().chain(inverse));
            if chosen.len() - before >= MOST_ALIKE {
                group = group_of(&chosen)?;
            }
        }
        if chosen.len() > before {
            groups.push((chosen.clone(), group_of(&chosen)?));
        }
    }
    Ok(groups)
}

impl Cosets {
    pub(super) fn of(shapes: &Shapes, job: &Job) -> Result<Self, TableError> {
        let groups = chain(shapes, job)?;
        let (all, whole) = groups[groups.len() - 1].clone();
        let is_large = |(_, group): &&Subgroup| group.order() * MOST_COSETS >= whole.order();
        let (chosen, subgroup) = groups.iter().find(is_large).unwrap_or(&groups[0]);

        // Each coset by one of its members, and what undoes that.
        let mut members = vec![(shapes.way_to(0).clone(), shapes.way_to(0).clone())];
        let find = |members: &[(Transformation, Transformation)], element: &Transformation| {
            members.iter().position(|(_, back)| subgroup.contains(&element.then(back)))
        };
        let mut next = 0;
        while let Some((member, _)) = members.get(next).cloned() {
            for element in all.iter().map(|&index| member.then(&shapes.loops[index].effect)) {
                if find(&members, &element).is_none() {
                    members.push((element.clone(), element.inverse()));
                }
            }
            next += 1;
        }
        let mut after = Vec::new();
        for own in &shapes.loops {
            job.check()?;
            // What is in none of the others is in the last.
            let (_, others) = members.split_last().unwrap_or((&members[0], &[]));
            let coset = |(member, _): &(Transformation, _)| {
                find(others, &member.then(&own.effect)).unwrap_or(others.len()) as u8
            };
            after.extend(members.iter().map(coset));
        }
        let (loops, count) = (chosen.clone(), members.len());
        let mut cosets = Self { whole, loops, count, after, distances: Vec::new() };
        cosets.distances = cosets.measure(shapes);
        Ok(cosets)
    }

    /// Each allowed move from a shape and coset, with where it leads.
    fn neighbours(&self, shapes: &Shapes, node: usize) -> impl Iterator<Item = (usize, usize)> {
        let follow = move |(index, edge): (usize, &Option<Edge>)| {
            let Edge { to, closes } = (*edge)?;
            let coset = self.after[closes as usize * self.count + node % self.count];
            Some((index, to as usize * self.count + usize::from(coset)))
        };
        shapes.edges(node / self.count).iter().enumerate().filter_map(follow)
    }

    fn measure(&self, shapes: &Shapes) -> Vec<u32> {
        let mut distances = vec![u32::MAX; shapes.len() * self.count];
        distances[0] = 0;
        let mut queue = std::collections::VecDeque::from([0]);
        while let Some(node) = queue.pop_front() {
            for (_, next) in self.neighbours(shapes, node) {
                if distances[next] == u32::MAX {
                    distances[next] = distances[node] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// For each coset that a position of this shape might be in: the moves to the goal's shape and the subgroup.
    pub(super) fn ways_home(&self, shapes: &Shapes, shape: usize) -> Vec<Vec<usize>> {
        let way = |mut node: usize| {
            let nearer = || {
                let mut all = self.neighbours(shapes, node);
                let (index, next) =
                    all.find(|&(_, next)| self.distances[next] < self.distances[node])?;
                node = next;
                Some(index)
            };
            std::iter::from_fn(nearer).collect()
        };
        (shape * self.count..(shape + 1) * self.count).map(way).collect()
    }
}
