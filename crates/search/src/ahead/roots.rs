//! The tables that walks begin from, one for each start.

use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::{Level, dispatch};

use super::memo;
use super::node::{Node, Scratch};
use super::table::Table;
use crate::Start;
use crate::incidence::Incidence;

/// A root is first settled from the anchors with up to this many options.
const FIRST_REACH: u32 = 8;
/// The roots that are kept. Probes, the cutting into tasks and each leg all ask for the same ones.
const KEPT: usize = 8;
/// A walk's tables at least halve from one to the next, and its nodes take about as much again.
const TABLES_PER_WALK: u64 = 2;

/// A problem compiled for the look-ahead engine.
#[derive(Debug)]
pub(crate) struct Roots {
    whole: Table,
    /// The latest last.
    kept: Mutex<Vec<(Start, Option<Arc<Table>>)>>,
}

impl Roots {
    /// Compiles the problem, if it suits this engine.
    pub(crate) fn new(problem: &Incidence) -> Option<Self> {
        Some(Self { whole: Table::new(problem)?, kept: Mutex::default() })
    }

    /// The memory that a walker is expected to take at most.
    pub(crate) fn walker_bytes(&self) -> u64 {
        TABLES_PER_WALK * self.whole.bytes() + memo::MOST_BYTES as u64
    }

    /// The options that are left when a start has been settled, unless it has no solution.
    pub(super) fn of(&self, start: &Start, simd: Level) -> Option<Arc<Table>> {
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, root)) = kept().iter().find(|(own, _)| own == start) {
            return root.clone();
        }
        let root = self.settled(start, simd).map(Arc::new);
        let mut kept = kept();
        if kept.len() == KEPT {
            kept.remove(0);
        }
        kept.push((start.clone(), root.clone()));
        root
    }

    fn settled(&self, start: &Start, simd: Level) -> Option<Table> {
        let whole = &self.whole;
        let mut node = Node::root(whole, 0).after(whole, start.chosen.iter().copied())?;
        let banned = whole.ids.iter().enumerate().filter(|&(_, &id)| start.bans(id));
        banned.for_each(|(option, _)| node.ban(option));
        let scratch = &mut Scratch::default();
        let mut narrow: Option<Table> = None;
        // A look from few options is cheap, and may leave far less to do for the longer ones.
        let mut reach = FIRST_REACH;
        loop {
            let table = narrow.as_ref().unwrap_or(whole);
            if !dispatch!(simd, _ => node.settle(table, reach, scratch)) {
                return None;
            }
            if reach >= table.reach() || 2 * node.live_count() <= table.ids.len() {
                let narrower = table.narrowed(&node.live, &node.stock);
                if reach >= narrower.reach() {
                    return Some(narrower);
                }
                node = Node::root(&narrower, reach);
                narrow = Some(narrower);
            }
            reach = (reach + reach / 2).min(narrow.as_ref().unwrap_or(whole).reach());
        }
    }
}
