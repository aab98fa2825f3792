//! Listing the polycubes of one size, each class once.

use std::ops::ControlFlow;

use cubarium_job::{Bytes, Cancelled, Job, Progress};

use super::grow::Grower;
use super::{Equivalence, Polycubes};
use crate::{Shape, Symmetry};

/// Listed shapes travel between threads this many at a time.
const BATCH: usize = 256;

/// The most that the batches of one thread take while they wait for a slow consumer.
const BYTES_PER_LISTING_THREAD: Bytes = Bytes(96 << 20);

impl Polycubes {
    /// Hands one of each to `consume`, in a fixed order, until it breaks. Unless they are
    /// [`Equivalence::Fixed`], each lies with its longest side along x and its shortest along z.
    /// That need not be its canonical form.
    ///
    /// ```
    /// use std::collections::HashSet;
    /// use std::ops::ControlFlow;
    /// use cubarium_polycube::{Equivalence, Job, Polycubes, Symmetry};
    ///
    /// let mut free = HashSet::new();
    /// Polycubes::new(5).unwrap().for_each(Equivalence::UpToRotation, &Job::new(), |shape| {
    ///     free.insert(shape.canonical(Symmetry::all()));
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(free.len(), 23);
    /// # Ok::<(), cubarium_polycube::Cancelled>(())
    /// ```
    pub fn for_each(
        self,
        equivalence: Equivalence,
        job: &Job,
        mut consume: impl FnMut(Shape) -> ControlFlow<()>,
    ) -> Result<(), Cancelled> {
        self.list_into(equivalence, job, &mut consume)
    }

    /// Not generic, so that it is compiled and optimised here, and not in the caller's crate.
    fn list_into(
        self,
        equivalence: Equivalence,
        job: &Job,
        consume: &mut dyn FnMut(Shape) -> ControlFlow<()>,
    ) -> Result<(), Cancelled> {
        let group = self.symmetries(equivalence);
        let is_first = |shape: &Shape| {
            let extent = shape.extent();
            let keeps_box = |symmetry: &&Symmetry| symmetry.vector(extent).map(i32::abs) == extent;
            equivalence == Equivalence::Fixed
                || (extent[0] >= extent[1] && extent[1] >= extent[2])
                    && group[1..]
                        .iter()
                        .filter(keeps_box)
                        .all(|&symmetry| shape.turned(symmetry) >= *shape)
        };
        let seeds = Grower::new(self).seeds();
        job.with_threads_for(BYTES_PER_LISTING_THREAD).stream(
            seeds.iter().enumerate(),
            || Grower::new(self),
            |grower, (index, seed), outlet| {
                let mut batch = Vec::new();
                grower.list(seed, &mut |shape| {
                    batch.extend(Some(shape.normalised()).filter(is_first));
                    if batch.len() == BATCH {
                        outlet.send(std::mem::take(&mut batch));
                    }
                    outlet.is_open() && job.check().is_ok()
                });
                outlet.send(batch);
                job.report(Progress::new("listing", Some(index as f64 / seeds.len() as f64), 0))
            },
            |batch| batch.into_iter().try_for_each(&mut *consume),
        )
    }
}
