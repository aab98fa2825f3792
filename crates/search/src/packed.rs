//! A node of the search as a few words.
//!
//! Without colours, what is left to do depends only on how often each item may still be used. A
//! node packs those numbers into bit fields. Choosing an option subtracts its own packed uses, and
//! no field ever borrows, because only an option that fits is chosen.
//!
//! The *anchors*, items that are used exactly once, take the lowest bits. If every option has an
//! anchor, then branching on anchors alone meets each solution exactly once.

use crate::OptionId;
use crate::incidence::{Bounds, Incidence};

/// Where a node keeps the number of uses that an item has left.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Field {
    /// The lowest bit. A field never straddles two words.
    pub(crate) bit: usize,
    pub(crate) width: usize,
    /// The most that may be left in a solution.
    pub(crate) slack: u32,
}

impl Field {
    pub(crate) fn read(self, node: &[u64]) -> u32 {
        (node[self.bit / 64] >> (self.bit % 64) & ((1 << self.width) - 1)) as u32
    }
}

/// The layout of one problem's nodes.
#[derive(Clone, Debug)]
pub(crate) struct NodeLayout {
    pub(crate) anchors: usize,
    /// Each item's field.
    pub(crate) fields: Vec<Field>,
    /// The node at which nothing is chosen.
    pub(crate) root: Vec<u64>,
}

impl NodeLayout {
    /// Packs the problem, unless it has colours or an option without an anchor.
    pub(crate) fn new(problem: &Incidence) -> Option<Self> {
        let bounds = problem.bounds();
        let is_anchored = |option| {
            problem.uses(option).iter().any(|used| bounds[used.item.index()] == Bounds::ONCE)
        };
        if problem.all_uses().iter().any(|used| used.colour.is_some())
            || !problem.options().all(is_anchored)
        {
            return None;
        }
        let (anchors, others): (Vec<usize>, Vec<usize>) =
            (0..bounds.len()).partition(|&item| bounds[item] == Bounds::ONCE);
        let mut fields = vec![Field::default(); bounds.len()];
        let mut root = vec![0];
        let mut bit = 0;
        for &item in anchors.iter().chain(&others) {
            let Bounds { least, most } = bounds[item];
            let width = most.max(1).ilog2() as usize + 1;
            if bit + width > 64 * root.len() {
                bit = 64 * root.len();
                root.push(0);
            }
            fields[item] = Field { bit, width, slack: most - least };
            root[bit / 64] |= u64::from(most) << (bit % 64);
            bit += width;
        }
        Some(Self { anchors: anchors.len(), fields, root })
    }

    pub(crate) fn words(&self) -> usize {
        self.root.len()
    }

    fn fits(&self, problem: &Incidence, node: &[u64], option: OptionId) -> bool {
        problem
            .uses(option)
            .iter()
            .all(|used| self.fields[used.item.index()].read(node) >= used.times)
    }

    /// Takes an option that fits out of `node`.
    pub(crate) fn choose(&self, problem: &Incidence, node: &mut [u64], option: OptionId) {
        for used in problem.uses(option) {
            let bit = self.fields[used.item.index()].bit;
            node[bit / 64] -= u64::from(used.times) << (bit % 64);
        }
    }

    /// The node at which `options` are chosen, unless they clash.
    pub(crate) fn node_after(&self, problem: &Incidence, options: &[OptionId]) -> Option<Vec<u64>> {
        let mut node = self.root.clone();
        for &option in options {
            if option.index() >= problem.option_count() || !self.fits(problem, &node, option) {
                return None;
            }
            self.choose(problem, &mut node, option);
        }
        Some(node)
    }
}
