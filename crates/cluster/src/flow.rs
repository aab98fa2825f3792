//! The dataflow.
//!
//! ```text
//! asks    ── exchange by owner ──▶ lend ── exchange by asker ──▶ loans ───┐
//! reports ── exchange by hearer ───────────────────────────────▶ reports ─┴─▶ probe
//! ```
//!
//! A timestamp is a *round*, which each worker ends with a report to all. Once the probe has passed
//! a round, all its asks have been answered everywhere, so a level can be closed.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use cubarium_job::Job;
use cubarium_tables::{Batch, ShardFindings, TableShard};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use timely::container::CapacityContainerBuilder;
use timely::dataflow::channels::pact::Exchange;
use timely::dataflow::operators::vec::Map;
use timely::dataflow::operators::{Operator, Probe};
use timely::dataflow::{InputHandleVec, ProbeHandle, StreamVec};
use timely::worker::Worker;

use crate::ClusterError;
use crate::network::Network;
use crate::slots::Status;
use crate::words::RowWords;

/// How long an idle worker sleeps before it looks for a reason to stop.
const NAP: Duration = Duration::from_millis(20);

/// Something on its way between two workers.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Payload<T> {
    pub(crate) from: usize,
    to: usize,
    /// The number of its batch, or of its round.
    pub(crate) number: u64,
    pub(crate) contents: T,
}

/// What a worker says at the end of a round.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Report {
    Before(Status),
    After(ShardFindings),
}

type Inbox<T> = Rc<RefCell<Vec<Payload<T>>>>;

pub(crate) struct Dataflow<'a> {
    worker: &'a mut Worker,
    network: &'a Network<'a>,
    job: &'a Job,
    asks: InputHandleVec<u64, Payload<Vec<u64>>>,
    reports: InputHandleVec<u64, Payload<Report>>,
    loans: Inbox<RowWords>,
    heard: Inbox<Report>,
    probe: ProbeHandle<u64>,
}

impl<'a> Dataflow<'a> {
    pub(crate) fn new(
        worker: &'a mut Worker,
        network: &'a Network<'a>,
        table: Rc<RefCell<TableShard>>,
        job: &'a Job,
    ) -> Self {
        let mut asks = InputHandleVec::new();
        let mut reports = InputHandleVec::new();
        let probe = ProbeHandle::new();
        let (loans, heard) = worker.dataflow(|scope| {
            // An exchange holds back what an input gives it until the round ends, but not what an
            // operator gives it.
            let asks_sent = asks.to_stream(scope).map(|ask| ask);
            let by_owner = Exchange::new(|ask: &Payload<Vec<u64>>| ask.to as u64);
            let loans = asks_sent.unary(by_owner, "lend", |_, _| {
                move |input, output| {
                    input.for_each(|round, asks| {
                        output.session(&round).give_iterator(asks.drain(..).map(|ask| {
                            let mut contents = RowWords::spare();
                            table.borrow().lend(&ask.contents, &mut contents.0);
                            Payload { from: ask.to, to: ask.from, number: ask.number, contents }
                        }));
                    });
                }
            });
            (deliver(loans, &probe), deliver(reports.to_stream(scope), &probe))
        });
        Self { worker, network, job, asks, reports, loans, heard, probe }
    }

    pub(crate) fn workers(&self) -> usize {
        self.worker.peers()
    }

    /// Asks for the blocks that a batch wants.
    pub(crate) fn ask(&mut self, number: u64, batch: &Batch) {
        let from = self.worker.index();
        for (to, blocks) in batch.wanted() {
            self.asks.send(Payload { from, to, number, contents: blocks.to_vec() });
        }
        self.asks.flush();
    }

    /// What each worker has lent for a batch. Meanwhile this one lends too.
    pub(crate) fn loans(
        &mut self,
        number: u64,
        batch: &Batch,
    ) -> Result<Vec<RowWords>, ClusterError> {
        let lenders = batch.wanted().count();
        self.step_until(|flow| {
            flow.loans.borrow().iter().filter(|loan| loan.number == number).count() >= lenders
        })?;
        let mut lent = vec![RowWords::default(); self.workers()];
        for loan in self.loans.borrow_mut().extract_if(.., |loan| loan.number == number) {
            if let Some(own) = lent.get_mut(loan.from) {
                *own = loan.contents;
            }
        }
        Ok(lent)
    }

    /// Ends the round, and returns every worker's report on it, in order.
    pub(crate) fn end_round(&mut self, report: Report) -> Result<Vec<Report>, ClusterError> {
        let from = self.worker.index();
        let round = *self.reports.time();
        for (to, contents) in std::iter::repeat_n(report, self.workers()).enumerate() {
            self.reports.send(Payload { from, to, number: round, contents });
        }
        self.asks.advance_to(round + 1);
        self.reports.advance_to(round + 1);
        self.step_until(|flow| !flow.probe.less_equal(&round))?;
        let mut reports: Vec<_> =
            self.heard.borrow_mut().extract_if(.., |report| report.number == round).collect();
        reports.sort_by_key(|report| report.from);
        Ok(reports.into_iter().map(|report| report.contents).collect())
    }

    fn step_until(&mut self, is_done: impl Fn(&Self) -> bool) -> Result<(), ClusterError> {
        self.worker.step();
        while !is_done(self) {
            self.job.check()?;
            self.network.check()?;
            self.worker.step_or_park(Some(NAP));
        }
        Ok(())
    }
}

/// Sends each parcel to its worker, where it waits in the inbox.
fn deliver<T: Clone + Send + Serialize + DeserializeOwned + 'static>(
    payloads: StreamVec<'_, u64, Payload<T>>,
    probe: &ProbeHandle<u64>,
) -> Inbox<T> {
    let inbox = Inbox::default();
    let own = Rc::clone(&inbox);
    let by_address = Exchange::new(|payload: &Payload<T>| payload.to as u64);
    let delivered = payloads.unary::<CapacityContainerBuilder<Vec<()>>, _, _, _>(
        by_address,
        "deliver",
        |_, _| move |input, _| input.for_each(|_, payloads| own.borrow_mut().append(payloads)),
    );
    delivered.probe_with(probe);
    inbox
}
