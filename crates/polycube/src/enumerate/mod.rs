//! Counting and listing the polycubes of one size, without keeping any.
//!
//! Redelmeier's method grows each fixed polycube exactly once. The other counts follow by
//! Burnside's lemma from the few polycubes that each symmetry leaves unchanged, which are grown
//! orbit by orbit.

mod grow;
mod symmetric;

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cubarium_job::{Bytes, Cancelled, Job, Progress};

use self::grow::Grower;
use crate::{Face, Shape, Symmetry, limits};

/// Listed shapes travel between threads this many at a time.
const BATCH: usize = 256;
/// The most that the batches of one thread take while they wait for a slow consumer.
const BYTES_PER_LISTING_THREAD: Bytes = Bytes(96 << 20);
const BYTES_PER_COUNTING_THREAD: Bytes = Bytes(1 << 20);
/// A prime, so that it keeps in step with no pattern among the seeds.
const SEED_STRIDE: usize = 61;

/// When two polycubes are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Equivalence {
    /// When a shift takes one to the other.
    Fixed,
    /// When a rotation does too: for flat ones, a rotation in their plane.
    UpToRotation,
    /// When a reflection does too.
    Free,
}

/// The number of polycubes under each [`Equivalence`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Up to shifts.
    pub fixed: u64,
    /// Up to shifts and rotations.
    pub up_to_rotation: u64,
    /// Up to shifts, rotations and reflections.
    pub free: u64,
}

/// The connected shapes of one size.
///
/// ```
/// use cubarium_polycube::{Job, Polycubes};
///
/// let pentominoes = Polycubes::new(5).unwrap().flat().census(&Job::new())?;
/// assert_eq!((pentominoes.fixed, pentominoes.up_to_rotation, pentominoes.free), (63, 18, 12));
/// # Ok::<(), cubarium_polycube::Cancelled>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Polycubes {
    size: usize,
    is_flat: bool,
}

impl Polycubes {
    /// The polycubes of 1 to [`limits::ENUMERATED_CELLS`] cells.
    pub fn new(size: usize) -> Option<Self> {
        (1..=limits::ENUMERATED_CELLS).contains(&size).then_some(Self { size, is_flat: false })
    }

    /// Only those in one layer: the polyominoes.
    #[must_use]
    pub fn flat(self) -> Self {
        Self { is_flat: true, ..self }
    }

    /// The symmetries that make two of them the same, as [`Shape::canonical`] takes them. The identity
    /// is first.
    pub fn symmetries(self, equivalence: Equivalence) -> Vec<Symmetry> {
        let belongs = |symmetry: &Symmetry| match equivalence {
            Equivalence::Fixed => *symmetry == Symmetry::IDENTITY,
            Equivalence::UpToRotation => symmetry.is_rotation(),
            Equivalence::Free => true,
        };
        Symmetry::all()
            .filter(|symmetry| !self.is_flat || symmetry.face(Face::Up) == Face::Up)
            .filter(belongs)
            .collect()
    }

    /// Counts them.
    pub fn census(self, job: &Job) -> Result<Census, Cancelled> {
        let job = &job.with_threads_for(BYTES_PER_COUNTING_THREAD);
        let seeds = Grower::new(self).seeds();
        let [fixed, done] = [0; 2].map(AtomicU64::new);
        // Neighbouring seeds grow alike, so a stride through them makes progress even.
        let strided =
            (0..SEED_STRIDE).flat_map(|offset| seeds.iter().skip(offset).step_by(SEED_STRIDE));
        job.for_each(
            strided,
            || Grower::new(self),
            |grower, seed| {
                let found = fixed.fetch_add(grower.count(seed, job)?, Relaxed);
                job.report(Progress::new(
                    "counting",
                    Some(done.fetch_add(1, Relaxed) as f64 / seeds.len() as f64),
                    found,
                ))
            },
        )?;
        let fixed = fixed.into_inner();

        // Conjugate symmetries leave equally many polycubes unchanged.
        let group = self.symmetries(Equivalence::Free);
        let conjugates = |symmetry: Symmetry| {
            group.iter().map(move |&other| other.inverse().then(symmetry).then(other))
        };
        let mut classes: Vec<Symmetry> =
            group[1..].iter().filter_map(|&symmetry| conjugates(symmetry).min()).collect();
        classes.sort_unstable();
        let sums = [fixed, 0].map(AtomicU64::new);
        job.for_each(
            classes.chunk_by(|a, b| a == b),
            || (),
            |(), class| {
                let unchanged = symmetric::count(self, class[0], job)?;
                sums[usize::from(!class[0].is_rotation())]
                    .fetch_add(unchanged * class.len() as u64, Relaxed);
                Ok(())
            },
        )?;
        let [by_rotations, by_reflections] = sums.map(AtomicU64::into_inner);
        let order = group.len() as u64;
        Ok(Census {
            fixed,
            up_to_rotation: by_rotations / (order / 2),
            free: (by_rotations + by_reflections) / order,
        })
    }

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
            |batch| batch.into_iter().try_for_each(&mut consume),
        )
    }
}
