//! Which packings can be built by sliding, and how hard they are to take apart.

mod rig;
mod survey;

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use cubarium_apart::{ApartError, Separator, Verdict};

use self::rig::Rig;
use self::survey::Tally;
pub use self::survey::{Sets, Sieve, Survey};
use crate::classes::Class;
use crate::{Disassembly, PackError, Packer, Packing};

/// The assemblies that the threads share out at once, at first and at most. The search for them may
/// be one task, and the search for a way apart many times the work.
const BATCHES: [usize; 2] = [16, 1 << 13];
/// The pieces in a batch at most.
const BATCH_PIECES: usize = 1 << 17;
/// The shares of a batch for each thread.
const SHARES: usize = 16;

/// Hears of each assembly that passes a [`Sieve`], and may stop the search.
pub type Listener<'a> = dyn FnMut(Packing, Disassembly) -> ControlFlow<()> + 'a;

impl Packer<'_> {
    /// As [`solve`](Self::solve), and tells of each packing whether it can be built by sliding. The
    /// moves number the pieces as [`Packing::placements`] does.
    pub fn solve_and_build(
        &self,
        mut consume: impl FnMut(Packing, Verdict) -> ControlFlow<()>,
    ) -> Result<Option<crate::Stats>, PackError> {
        let rig = Rig::new(self)?;
        let (mut separator, mut failure) = (Separator::new(&rig.kit, &self.job), None);
        let stats =
            self.classes(|mut class| match rig.test(&mut separator, &mut class.placements) {
                Ok(verdict) => {
                    consume(Packing::new(self.puzzle, &self.board, &class.placements), verdict)
                }
                Err(error) => {
                    failure = Some(error);
                    ControlFlow::Break(())
                }
            })?;
        failure.map_or(Ok(stats), |error| Err(error.into()))
    }

    /// Tests one packing of each class, on all the job's threads. It gives one survey, or one for
    /// each set of pieces if the sieve says so. If the listener stops it, they cover what was tested.
    pub fn apart(
        &self,
        sieve: &Sieve,
        mut listener: Option<&mut Listener<'_>>,
    ) -> Result<Vec<Survey>, PackError> {
        let rig = Rig::new(self)?;
        let mut tally = Tally::new(self, sieve);
        let new_separator =
            || Separator::new(&rig.kit, &self.job).with_most_positions(sieve.most_positions);
        let idle = Mutex::new(Vec::new());
        let mut test = |batch: Vec<Class>| {
            let mut flow = Ok(ControlFlow::Continue(()));
            self.test_batch(&rig, (&idle, &new_separator), &batch, |tested| {
                flow = tested.map_err(PackError::from).and_then(|(class, verdict)| {
                    let survivor =
                        tally.add(&class, verdict)?.filter(|_| sieve.sets != Sets::Unique);
                    Ok(survivor.zip(listener.as_mut()).map_or(
                        ControlFlow::Continue(()),
                        |(disassembly, listener)| {
                            listener(
                                Packing::new(self.puzzle, &self.board, &class.placements),
                                disassembly,
                            )
                        },
                    ))
                });
                flow.as_ref().copied().unwrap_or(ControlFlow::Break(()))
            })?;
            flow
        };
        let (mut batch, mut size, mut flow) =
            (Vec::new(), BATCHES[0], Ok(ControlFlow::Continue(())));
        self.classes(|class| {
            let pieces = class.placements.len() * (batch.len() + 1);
            batch.push(class);
            if batch.len() >= size || pieces >= BATCH_PIECES {
                size = (2 * size).min(BATCHES[1]);
                flow = test(std::mem::take(&mut batch));
            }
            flow.as_ref().copied().unwrap_or(ControlFlow::Break(()))
        })?;
        let is_stopped = flow?.is_break() || test(batch)?.is_break();

        let (surveys, examples): (Vec<Survey>, Vec<_>) = tally.finish().unzip();
        if let Some(listener) = listener.filter(|_| sieve.sets == Sets::Unique && !is_stopped) {
            let mut separator = new_separator();
            for mut placements in examples {
                if let Verdict::Apart(disassembly) = rig.test(&mut separator, &mut placements)?
                    && listener(Packing::new(self.puzzle, &self.board, &placements), disassembly)
                        .is_break()
                {
                    break;
                }
            }
        }
        Ok(surveys)
    }

    /// Hands each class to `consume` in order, with its verdict. Separators outlive the batch, with
    /// all that they have learnt.
    fn test_batch<'k>(
        &self,
        rig: &Rig<'_>,
        (idle, new_separator): (&Mutex<Vec<Separator<'k>>>, &(impl Fn() -> Separator<'k> + Sync)),
        batch: &[Class],
        mut consume: impl FnMut(Result<(Class, Verdict), ApartError>) -> ControlFlow<()>,
    ) -> Result<(), PackError> {
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(self.job.stream(
            batch.chunks(batch.len().div_ceil(SHARES * self.job.threads()).max(1)),
            || (),
            |(), share, outlet| {
                let known = idle().pop();
                let mut separator = known.unwrap_or_else(new_separator);
                let test = |mut class: Class| {
                    rig.test(&mut separator, &mut class.placements).map(|verdict| (class, verdict))
                };
                let tested: Vec<_> =
                    share.iter().take_while(|_| outlet.is_open()).cloned().map(test).collect();
                idle().push(separator);
                outlet.send(tested);
                Ok(())
            },
            |tested| tested.into_iter().try_for_each(&mut consume),
        )?)
    }
}
