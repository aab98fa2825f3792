//! The shapes that lie between a core and a hull, as a designer lists the pieces of a burr.

use std::ops::{ControlFlow, RangeInclusive};

use cubarium_job::{Cancelled, Job, Progress};
use hashbrown::HashSet;

use crate::{Cell, Shape, Symmetry};

/// A binomial of this many factors is over 2¹⁰²⁴, and so infinite already as an `f64`.
const MOST_FACTORS: usize = 1100;
/// Often enough to cancel promptly, and too seldom to cost time.
const TRIES_PER_REPORT: u64 = 256;

/// The shapes that hold all of some required cells and any of some optional ones.
///
/// ```
/// use cubarium_polycube::{Between, Job, Shape};
///
/// let square = Between::new(&Shape::new([[0, 0, 0]]), &Shape::cuboid([2, 2, 1]));
/// assert_eq!(square.shapes(&Job::new(), Shape::is_connected)?.len(), 4);
/// # Ok::<(), cubarium_polycube::job::Cancelled>(())
/// ```
#[derive(Clone, Debug)]
pub struct Between {
    required: Shape,
    optional: Vec<Cell>,
    sizes: RangeInclusive<usize>,
}

impl Between {
    /// The shapes of any size with all of `required` and otherwise only cells of `optional`.
    pub fn new(required: &Shape, optional: &Shape) -> Self {
        let optional = optional.cells().filter(|&cell| !required.contains(cell)).collect();
        Self { required: required.clone(), optional, sizes: 1..=usize::MAX }
    }

    /// Only those whose number of cells is in `sizes`.
    #[must_use]
    pub fn with_sizes(self, sizes: RangeInclusive<usize>) -> Self {
        Self { sizes: (*sizes.start()).max(1)..=*sizes.end(), ..self }
    }

    /// The numbers of optional cells that a shape may have.
    fn extras(&self) -> impl Iterator<Item = usize> {
        (0..=self.optional.len())
            .filter(|extra| self.sizes.contains(&(self.required.len() + extra)))
    }

    /// The number of sets of cells that [`Self::shapes`] will try.
    pub fn candidates(&self) -> f64 {
        let optional = self.optional.len();
        let choose = |extra: usize| {
            (0..extra.min(optional - extra).min(MOST_FACTORS))
                .map(|taken| (optional - taken) as f64 / (taken + 1) as f64)
                .product::<f64>()
        };
        self.extras().map(choose).sum()
    }

    /// The shapes that `keep` passes, one of each up to rotation, the smallest first. Each lies as
    /// it was found among the given cells.
    pub fn shapes(
        &self,
        job: &Job,
        keep: impl Fn(&Shape) -> bool,
    ) -> Result<Vec<Shape>, Cancelled> {
        let mut shapes = Vec::new();
        self.for_each(job, keep, |shape| {
            shapes.push(shape);
            ControlFlow::Continue(())
        })?;
        Ok(shapes)
    }

    /// Hands the [`shapes`](Self::shapes) to `consume` until it breaks. A copy of each is kept meanwhile.
    pub fn for_each(
        &self,
        job: &Job,
        keep: impl Fn(&Shape) -> bool,
        mut consume: impl FnMut(Shape) -> ControlFlow<()>,
    ) -> Result<(), Cancelled> {
        self.list_into(job, &keep, &mut consume)
    }

    /// Not generic, so that it is compiled and optimised here, and not in the caller's crate.
    fn list_into(
        &self,
        job: &Job,
        keep: &dyn Fn(&Shape) -> bool,
        consume: &mut dyn FnMut(Shape) -> ControlFlow<()>,
    ) -> Result<(), Cancelled> {
        let mut seen = HashSet::new();
        let total = self.candidates();
        let mut tried = 0u64;
        for extra in self.extras() {
            let mut picks: Vec<usize> = (0..extra).collect();
            loop {
                let shape = Shape::new(
                    self.required.cells().chain(picks.iter().map(|&pick| self.optional[pick])),
                );
                if keep(&shape)
                    && seen.insert(shape.canonical(Symmetry::rotations()))
                    && consume(shape).is_break()
                {
                    return Ok(());
                }
                tried += 1;
                if tried.is_multiple_of(TRIES_PER_REPORT) {
                    job.report(Progress::new(
                        "listing",
                        Some(tried as f64 / total),
                        seen.len() as u64,
                    ))?;
                }
                let Some(place) =
                    (0..extra).rfind(|&place| picks[place] + extra - place < self.optional.len())
                else {
                    break;
                };
                let first = picks[place] + 1;
                picks[place..].iter_mut().zip(first..).for_each(|(pick, next)| *pick = next);
            }
        }
        Ok(())
    }
}
