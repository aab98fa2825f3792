//! The nodes that wait at one depth of the tree.

use std::ops::Range;

use super::batch::Link;
use super::matrix::Matrix;
use super::plane::LANES;

/// The children of one batch.
#[derive(Clone, Debug)]
struct ChildGroup {
    places: Range<usize>,
    /// Where `Level::candidates` lists the options that can be alive in them.
    candidates: Range<usize>,
}

/// Nodes of one depth, in the order of a depth-first walk.
#[derive(Clone, Debug)]
pub(super) struct Level {
    /// For each word of a node, its value in each node.
    pub(super) words: Vec<Vec<u64>>,
    pub(super) links: Vec<Link>,
    groups: Vec<ChildGroup>,
    candidates: Vec<u32>,
    /// The number of nodes that have been expanded.
    expanded: usize,
}

impl Level {
    pub(super) fn new(matrix: &Matrix) -> Self {
        let words = vec![Vec::new(); matrix.layout.words()];
        Self { words, links: Vec::new(), groups: Vec::new(), candidates: Vec::new(), expanded: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.words.iter_mut().for_each(Vec::clear);
        self.links.clear();
        self.groups.clear();
        self.candidates.clear();
        self.expanded = 0;
    }

    pub(super) fn waiting(&self) -> usize {
        self.links.len() - self.expanded
    }

    /// The number of candidates that the level holds for all its groups.
    pub(super) fn candidate_count(&self) -> usize {
        self.candidates.len()
    }

    /// Marks the next batch as expanded, and returns its places.
    pub(super) fn take_batch(&mut self) -> Range<usize> {
        let begin = self.expanded;
        self.expanded += self.waiting().min(LANES);
        begin..self.expanded
    }

    /// Works out the nodes of the links that were appended since the last call.
    pub(super) fn derive_nodes(&mut self, matrix: &Matrix, parents: &Self) {
        for ((word, parents), deltas) in
            self.words.iter_mut().zip(&parents.words).zip(&matrix.deltas)
        {
            let fresh = &self.links[word.len()..];
            word.extend(
                fresh
                    .iter()
                    .map(|link| parents[link.parent as usize] - deltas[link.option as usize]),
            );
        }
    }

    /// Notes that only `candidates` can be alive in the nodes appended since the last call.
    pub(super) fn close_group(&mut self, candidates: &[u32]) {
        let places = self.groups.last().map_or(0, |group| group.places.end)..self.links.len();
        if !places.is_empty() {
            let begin = self.candidates.len();
            self.candidates.extend_from_slice(candidates);
            self.groups.push(ChildGroup { places, candidates: begin..self.candidates.len() });
        }
    }

    /// The options that can be alive in the nodes at `places`.
    pub(super) fn candidates<'a>(
        &'a self,
        places: &Range<usize>,
        union: &'a mut Union,
    ) -> &'a [u32] {
        let first = self.groups.partition_point(|group| group.places.end <= places.start);
        let last = self.groups.partition_point(|group| group.places.start < places.end);
        match &self.groups[first..last] {
            [group] => &self.candidates[group.candidates.clone()],
            groups => {
                union.of(groups.iter().map(|group| &self.candidates[group.candidates.clone()]))
            }
        }
    }
}

/// Scratch for merging lists of options.
pub(super) struct Union {
    seen: Vec<bool>,
    merged: Vec<u32>,
}

impl Union {
    pub(super) fn new(matrix: &Matrix) -> Self {
        Self { seen: vec![false; matrix.options], merged: vec![0; matrix.options + 1] }
    }

    fn of<'a>(&mut self, lists: impl Iterator<Item = &'a [u32]>) -> &[u32] {
        let seen = &mut self.seen[..];
        let merged = &mut self.merged[..];
        let mut count = 0;
        for list in lists {
            for &option in list {
                merged[count] = option;
                count += usize::from(!std::mem::replace(&mut seen[option as usize], true));
            }
        }
        merged[..count].iter().for_each(|&option| seen[option as usize] = false);
        &merged[..count]
    }
}
