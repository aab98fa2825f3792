//! Exact cover over the caller's own item and option types.

use std::hash::Hash;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::{Cancelled, ItemId, Job, OptionId, Problem, ProblemError, Search, Use};

/// An exact-cover problem whose items are values of `I`, and whose options carry a label `O`.
///
/// Declare the items first, then add the options. The crate's introduction has an example.
#[derive(Clone, Debug)]
pub struct Cover<I, O> {
    problem: Problem,
    items: HashMap<I, ItemId>,
    labels: Vec<O>,
}

impl<I: Eq + Hash, O> Cover<I, O> {
    /// A problem with no items yet.
    pub fn new() -> Self {
        Self { problem: Problem::new(), items: HashMap::new(), labels: Vec::new() }
    }

    /// Declares items that must be used exactly once.
    pub fn require(&mut self, items: impl IntoIterator<Item = I>) -> Result<(), ProblemError> {
        items.into_iter().try_for_each(|item| self.bound(item, 1..=1))
    }

    /// Declares items that may be used once, or be shared by options that agree on a colour.
    pub fn allow(&mut self, items: impl IntoIterator<Item = I>) -> Result<(), ProblemError> {
        items.into_iter().try_for_each(|item| self.bound(item, 0..=1))
    }

    /// Declares an item whose number of uses must lie in `times`.
    pub fn bound(&mut self, item: I, times: RangeInclusive<u32>) -> Result<(), ProblemError> {
        if self.items.contains_key(&item) {
            return Err(ProblemError::RedeclaredItem);
        }
        self.items.insert(item, self.problem.add_item(times)?);
        Ok(())
    }

    /// Adds an option that uses each of `items` once.
    pub fn option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = I>,
    ) -> Result<(), ProblemError> {
        self.coloured_option(label, items, [])
    }

    /// Adds an option that uses each of `items` once, and gives each of `coloured` a colour.
    pub fn coloured_option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = I>,
        coloured: impl IntoIterator<Item = (I, NonZeroU32)>,
    ) -> Result<(), ProblemError> {
        let id = |item: I| self.items.get(&item).copied().ok_or(ProblemError::UnknownItem);
        let plain = items.into_iter().map(|item| id(item).map(Use::from));
        let shared =
            coloured.into_iter().map(|(item, colour)| Ok(Use::coloured(id(item)?, colour)));
        let uses: Vec<Use> = plain.chain(shared).collect::<Result<_, _>>()?;
        self.problem.add_option(uses)?;
        self.labels.push(label);
        Ok(())
    }

    /// The solutions, found lazily on the calling thread, each as its options' labels in the order
    /// that they were added.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<&O>> {
        Search::new(&self.problem).into_iter().map(|solution| self.labels(&solution.options))
    }

    /// The number of solutions, counted on the job's threads.
    pub fn count(&self, job: &Job) -> Result<BigUint, Cancelled> {
        Ok(Search::new(&self.problem).count(job)?.solutions)
    }

    /// The numbered problem, for a [`Search`] of your own.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The labels of options that a search of [`Self::problem`] found.
    pub fn labels(&self, options: &[OptionId]) -> Vec<&O> {
        options.iter().filter_map(|option| self.labels.get(option.index())).collect()
    }
}

impl<I: Eq + Hash, O> Default for Cover<I, O> {
    fn default() -> Self {
        Self::new()
    }
}
