//! Running tasks on a job's threads, in any order or with their output in task order.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fmt, thread};

use crate::{Cancelled, Job};

/// The messages that one task may hold while it waits for earlier tasks.
const BUFFERED_MESSAGES: usize = 64;
/// The tasks that each thread may run ahead of the consumer.
const TASKS_AHEAD: usize = 16;

/// Where a task of [`Job::stream`] sends its output.
pub struct Outlet<'a, M> {
    deliver: &'a mut dyn FnMut(M) -> bool,
    stopped: &'a AtomicBool,
}

impl<M> Outlet<'_, M> {
    /// Sends a message, waiting while the buffer is full.
    pub fn send(&mut self, message: M) {
        if self.is_open() && !(self.deliver)(message) {
            self.stopped.store(true, Ordering::Relaxed);
        }
    }

    /// Whether more output is wanted. A task should return soon after this turns false.
    pub fn is_open(&self) -> bool {
        !self.stopped.load(Ordering::Acquire)
    }
}

impl Job {
    /// Runs `work` on every task, in no fixed order. Each thread makes its own scratch with `init`.
    pub fn for_each<T, S>(
        &self,
        tasks: impl IntoIterator<Item = T, IntoIter: Send>,
        init: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T) -> Result<(), Cancelled> + Sync,
    ) -> Result<(), Cancelled> {
        let tasks = tasks.into_iter();
        let threads = self.threads_for(&tasks);
        let queue = Mutex::new(tasks);
        let failed = AtomicBool::new(false);
        let worker = || {
            let mut scratch = init();
            while !failed.load(Ordering::Relaxed) {
                let Some(task) = lock(&queue).next() else { break };
                if self.check().and_then(|()| work(&mut scratch, task)).is_err() {
                    failed.store(true, Ordering::Relaxed);
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                // If the system has no thread to spare, the others do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, worker);
            }
            worker();
        });
        if failed.into_inner() { Err(Cancelled) } else { Ok(()) }
    }

    /// Runs `work` on every task, in no fixed order, even if the job is cancelled. That is for a short
    /// step which must not be left half done.
    pub fn for_each_to_the_end<T>(
        &self,
        tasks: impl IntoIterator<Item = T, IntoIter: Send>,
        work: impl Fn(T) + Sync,
    ) {
        let whole = |(): &mut (), task: T| {
            work(task);
            Ok(())
        };
        let _ = self.unobserved().for_each(tasks, || (), whole);
    }

    /// Runs `produce` on every task and hands what it sends to `consume`, on the calling thread and
    /// in task order. Memory is bounded, however slow the consumer is.
    pub fn stream<T, S, M: Send>(
        &self,
        tasks: impl IntoIterator<Item = T, IntoIter: Send>,
        init: impl Fn() -> S + Sync,
        produce: impl Fn(&mut S, T, &mut Outlet<'_, M>) -> Result<(), Cancelled> + Sync,
        mut consume: impl FnMut(M) -> ControlFlow<()>,
    ) -> Result<(), Cancelled> {
        let tasks = tasks.into_iter();
        let threads = self.threads_for(&tasks);
        let stopped = AtomicBool::new(false);
        let failed = AtomicBool::new(false);
        let run = |scratch: &mut S, task: T, deliver: &mut dyn FnMut(M) -> bool| {
            let mut outlet = Outlet { deliver, stopped: &stopped };
            if self.check().and_then(|()| produce(scratch, task, &mut outlet)).is_err() {
                // A task that is cut short by this must not be seen to end before the failure is.
                failed.store(true, Ordering::Relaxed);
                stopped.store(true, Ordering::Release);
            }
        };
        let queue = Mutex::new(tasks);
        thread::scope(|scope| {
            let (announce, announced) = sync_channel::<Receiver<M>>(threads * TASKS_AHEAD);
            let workers = if threads > 1 { threads } else { 0 };
            for announce in std::iter::repeat_n(announce, workers) {
                let queue = &queue;
                let stopped = &stopped;
                let init = &init;
                let run = &run;
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    let mut scratch = init();
                    while !stopped.load(Ordering::Relaxed) {
                        let (sender, receiver) = sync_channel(BUFFERED_MESSAGES);
                        // Announcing under the lock keeps the channels in task order.
                        let mut queue = lock(queue);
                        let Some(task) = queue.next() else { break };
                        if announce.send(receiver).is_err() {
                            break;
                        }
                        drop(queue);
                        run(&mut scratch, task, &mut |message| sender.send(message).is_ok());
                    }
                });
            }
            // After a failure a task's output may have a gap, so nothing more is passed on.
            let mut messages = announced.into_iter().flatten();
            if messages.any(|message| failed.load(Ordering::Relaxed) || consume(message).is_break())
            {
                stopped.store(true, Ordering::Relaxed);
            }
        });
        // Tasks are left here only if no worker was started.
        let mut scratch = None;
        for task in lock(&queue).by_ref().take_while(|_| !stopped.load(Ordering::Relaxed)) {
            run(scratch.get_or_insert_with(&init), task, &mut |message| {
                consume(message).is_continue()
            });
        }
        if failed.into_inner() { Err(Cancelled) } else { Ok(()) }
    }

    fn threads_for(&self, tasks: &impl Iterator) -> usize {
        tasks.size_hint().1.map_or(self.threads(), |most| most.clamp(1, self.threads()))
    }
}

/// A panic in another thread is raised again when the scope ends, so poison can be ignored.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<M> fmt::Debug for Outlet<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outlet").field("is_open", &self.is_open()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::Observer;

    fn streamed(job: &Job, limit: usize) -> Result<Vec<u32>, Cancelled> {
        let mut seen = Vec::new();
        let produce = |(): &mut (), task: u32, outlet: &mut Outlet<'_, u32>| {
            (0..200).for_each(|n| outlet.send(task * 200 + n));
            Ok(())
        };
        job.stream(
            0..100,
            || (),
            produce,
            |n| {
                seen.push(n);
                if seen.len() == limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        )?;
        Ok(seen)
    }

    #[test]
    fn output_follows_task_order_and_stops_when_asked() {
        for threads in [1, 2, 7] {
            let job = Job::new().with_threads(threads);
            assert_eq!(streamed(&job, usize::MAX), Ok((0..20_000).collect()));
            assert_eq!(streamed(&job, 450), Ok((0..450).collect()));
        }
    }

    #[test]
    fn a_cancelled_job_does_no_work() {
        struct Stop;
        impl Observer for Stop {
            fn is_cancelled(&self) -> bool {
                true
            }
        }
        for threads in [1, 3] {
            let job = Job::new().with_threads(threads).with_observer(Arc::new(Stop));
            assert_eq!(streamed(&job, usize::MAX), Err(Cancelled));
            assert_eq!(job.for_each(0..9, || (), |(), _| unreachable!()), Err(Cancelled));
        }
    }
}
