//! One process's loop over levels.

use std::cell::RefCell;
use std::collections::VecDeque;

use cubarium_job::Job;
use cubarium_tables::{ShardFindings, TableError, TableShard};

use crate::flow::{Dataflow, Report};
use crate::slots::{SaveSlots, Status};
use crate::{ClusterError, Hosts};

/// The batches whose rows are on their way at once. A lender answers only between its own batches.
const BATCHES_AHEAD: usize = 4;

pub(crate) struct Levels<'a> {
    pub(crate) flow: Dataflow<'a>,
    pub(crate) table: &'a RefCell<TableShard>,
    pub(crate) slots: &'a mut SaveSlots,
    pub(crate) hosts: &'a Hosts,
    pub(crate) job: &'a Job,
}

impl Levels<'_> {
    /// Finds every level, and returns the depth that it went on from.
    pub(crate) fn run(mut self) -> Result<usize, ClusterError> {
        let statuses = self.compare_slots()?;
        if let Some(index) = Status::straggler(&statuses) {
            return Err(ClusterError::NoCommonLevel { peer: self.hosts.peer(index) });
        }
        if let Some(saved) = self.slots.take(Status::common(&statuses)) {
            self.table.borrow_mut().restore(saved)?;
        }
        let first = self.table.borrow().depth();
        while !self.table.borrow().is_finished() {
            // This round also keeps every ask back until all have closed the level before.
            if self.compare_slots()?.iter().any(|status| status.is_due) {
                self.slots.save(&self.table.borrow());
            }
            self.pull_level()?;
            let own = Report::After(self.table.borrow().news());
            let news: Vec<ShardFindings> = self.end_round(own, |report| match report {
                Report::After(news) => Some(news),
                Report::Before(_) => None,
            })?;
            self.table.borrow_mut().close_level(&news)?;
        }
        Ok(first)
    }

    fn compare_slots(&mut self) -> Result<Vec<Status>, ClusterError> {
        let own = Report::Before(self.slots.status(&self.table.borrow()));
        let statuses = self.end_round(own, |report| match report {
            Report::Before(status) => Some(status),
            Report::After(_) => None,
        })?;
        self.slots.agree(&statuses);
        Ok(statuses)
    }

    /// Ends a round in which every process must give the same kind of report.
    fn end_round<T>(
        &mut self,
        own: Report,
        open: fn(Report) -> Option<T>,
    ) -> Result<Vec<T>, ClusterError> {
        let all: Vec<T> = self.flow.end_round(own)?.into_iter().filter_map(open).collect();
        if all.len() == self.flow.workers() {
            Ok(all)
        } else {
            Err(TableError::Inconsistent.into())
        }
    }

    fn pull_level(&mut self) -> Result<(), ClusterError> {
        let mut asked = VecDeque::new();
        let mut numbers = 0..;
        loop {
            let batches = std::iter::from_fn(|| self.table.borrow_mut().next_batch(self.job));
            for (batch, number) in batches.take(BATCHES_AHEAD - asked.len()).zip(&mut numbers) {
                self.flow.ask(number, &batch);
                asked.push_back((number, batch));
            }
            let Some((number, batch)) = asked.pop_front() else { return Ok(()) };
            let lent = self.flow.loans(number, &batch)?;
            let lent: Vec<&[u32]> = lent.iter().map(|words| &words.0[..]).collect();
            self.table.borrow_mut().pull(batch, &lent, self.job)?;
        }
    }
}
