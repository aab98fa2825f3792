//! Exact cover over the caller's own item and option types.

use std::hash::Hash;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use hashbrown::{HashMap, HashSet};
use num_bigint::BigUint;

use crate::{Cancelled, ItemId, Job, OptionId, Problem, ProblemError, Search, Use, limits};

/// An exact-cover problem whose items are values of `I`, and whose options carry a label `O`.
///
/// Declare the items first, then add the options. The crate's introduction has an example, and
/// [`Problem`] says what a solution is.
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
        self.declare(items, 1..=1)
    }

    /// Declares items that may be used once, or be shared by options that agree on a colour.
    pub fn allow(&mut self, items: impl IntoIterator<Item = I>) -> Result<(), ProblemError> {
        self.declare(items, 0..=1)
    }

    /// Declares an item whose number of uses must lie in `times`.
    ///
    /// ```
    /// // Two or three of four friends can come, but not both Ann and Bob.
    /// let mut party = cubarium_search::Cover::new();
    /// party.bound("seat", 2..=3)?;
    /// party.allow(["quarrel"])?;
    /// party.option("Ann", ["seat", "quarrel"])?;
    /// party.option("Bob", ["seat", "quarrel"])?;
    /// party.option("Cy", ["seat"])?;
    /// party.option("Di", ["seat"])?;
    /// assert_eq!(party.solutions().count(), 7);
    /// # Ok::<(), cubarium_search::ProblemError>(())
    /// ```
    pub fn bound(&mut self, item: I, times: RangeInclusive<u32>) -> Result<(), ProblemError> {
        self.declare([item], times)
    }

    /// Declares all of the items, or none.
    fn declare(
        &mut self,
        items: impl IntoIterator<Item = I>,
        times: RangeInclusive<u32>,
    ) -> Result<(), ProblemError> {
        let items: Vec<I> = items.into_iter().collect();
        let mut seen = HashSet::with_capacity(items.len());
        if let Some(index) =
            items.iter().position(|item| self.items.contains_key(item) || !seen.insert(item))
        {
            return Err(ProblemError::RedeclaredItem { index });
        } else if self.items.len() + items.len() > limits::USES {
            return Err(ProblemError::TooLarge);
        }
        drop(seen);
        for item in items {
            self.items.insert(item, self.problem.add_item(times.clone())?);
        }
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
        let plain = items.into_iter().map(|item| (item, None));
        let shared = coloured.into_iter().map(|(item, colour)| (item, Some(colour)));
        let used = |(index, (item, colour)): (usize, (I, Option<NonZeroU32>))| {
            let item = *self.items.get(&item).ok_or(ProblemError::UnknownItem { index })?;
            Ok(Use { item, times: 1, colour })
        };
        let uses: Vec<Use> = plain.chain(shared).enumerate().map(used).collect::<Result<_, _>>()?;
        self.problem.add_option(uses)?;
        self.labels.push(label);
        Ok(())
    }

    /// The solutions, found lazily on the calling thread, each as its options' labels in the order
    /// that they were added. To list on threads, or to cancel, see [`Search::stream`].
    pub fn solutions(&self) -> impl Iterator<Item = Vec<&O>> {
        Search::new(&self.problem).into_iter().map(|solution| self.labels(&solution.options))
    }

    /// The number of solutions, counted on the job's threads.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use cubarium_search::{Cancelled, Cover, Job};
    ///
    /// let mut cover = Cover::new();
    /// cover.require(['a'])?;
    /// cover.option(1, ['a'])?;
    /// let stop = Arc::new(AtomicBool::new(false));
    /// let job = Job::new().with_threads(2).with_observer(stop.clone());
    /// assert_eq!(cover.count(&job), Ok(1u32.into()));
    ///
    /// stop.store(true, Ordering::Relaxed); // From any thread, at any time.
    /// assert_eq!(cover.count(&job), Err(Cancelled));
    /// # Ok::<(), cubarium_search::ProblemError>(())
    /// ```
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
