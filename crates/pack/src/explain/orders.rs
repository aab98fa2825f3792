//! The work of placing the pieces in one order or another.
//!
//! The work of an order is the number of partial packings that it meets. How many there are of some
//! set of pieces does not depend on the order in which those were placed, so the best order is a
//! shortest path through the sets.

use std::collections::BTreeMap;

use cubarium_job::{Cancelled, Progress};
use cubarium_search::Search;
use hashbrown::HashMap;

use crate::encoding::Encoding;
use crate::plan::Plan;
use crate::stock::{Bounds, Stock};
use crate::{PackError, Packer, Strategy};

/// Orders are compared for up to so many pieces and cells of placements.
const MOST_PIECES: u64 = 32;
const MOST_USES: usize = 200_000;
/// Up to so many kinds, every order is considered. Beyond, the cheapest next piece is always taken.
const MOST_KINDS_FOR_BEST: usize = 8;
/// A number of partial packings is estimated if counting it would take more nodes than this.
const MOST_NODES: f64 = 300_000.0;
const EFFORT: u64 = 4000;

/// A number of partial packings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    /// Counted.
    Exactly(u64),
    /// Estimated from random probes.
    About(f64),
}

impl Work {
    /// The number, counted or not.
    pub fn value(self) -> f64 {
        match self {
            Self::Exactly(count) => count as f64,
            Self::About(count) => count,
        }
    }

    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Exactly(a), Self::Exactly(b)) => Self::Exactly(a + b),
            _ => Self::About(self.value() + other.value()),
        }
    }
}

/// An order of placing the pieces that must be used.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Order {
    /// The strategy that searches in this order.
    pub strategy: Strategy,
    /// Places in [`Definition::pieces`](crate::Definition::pieces), one for each kind of piece.
    pub pieces: Vec<usize>,
    /// The partial packings that it meets, with no use of symmetry. The empty one is not counted.
    pub work: Work,
}

pub(super) fn compare(packer: &Packer<'_>) -> Result<Vec<Order>, PackError> {
    let board = &packer.board;
    let kinds: Vec<usize> =
        (0..board.kinds.len()).filter(|&kind| board.kinds[kind].least > 0).collect();
    let pieces: u64 = board.kinds.iter().map(|kind| kind.least).sum();
    if packer.stock.is_err() || !(1..=MOST_PIECES).contains(&pieces) || board.uses() > MOST_USES {
        return Ok(Vec::new());
    }
    let mut partials = Partials { packer, known: HashMap::new() };
    let best = partials.best_order(&kinds)?;
    let mut candidates = Vec::new();
    for strategy in [Strategy::AsListed, Strategy::FewestFirst, Strategy::HardestFirst] {
        let order = strategy
            .order(packer.puzzle, board)?
            .into_iter()
            .flatten()
            .filter(|kind| kinds.contains(kind))
            .collect();
        candidates.push((strategy, order));
    }
    candidates.push((Strategy::Order(Vec::new()), best));

    let mut orders = Vec::new();
    for (strategy, order) in candidates {
        let work = (0..order.len()).try_fold(Work::Exactly(0), |work, next| {
            Ok::<_, Cancelled>(work.plus(partials.step(&order[..next], order[next])?))
        })?;
        orders.push(Order {
            strategy,
            pieces: order.iter().map(|&kind| board.kinds[kind].members[0]).collect(),
            work,
        });
    }
    // Always taking the cheapest next piece may lose to a rule of thumb. Of equals, the found one stays.
    let least = orders.iter().rev().min_by(|a, b| a.work.value().total_cmp(&b.work.value()));
    if let Some(best) = least.cloned() {
        let names = best.pieces.iter().map(|&piece| packer.puzzle.pieces[piece].name.clone());
        orders.pop();
        orders.push(Order { strategy: Strategy::Order(names.collect()), ..best });
    }
    Ok(orders)
}

/// The numbers of partial packings, by the copies of each kind in them.
struct Partials<'a> {
    packer: &'a Packer<'a>,
    known: HashMap<Vec<u32>, Work>,
}

impl Partials<'_> {
    /// Dijkstra's search over sets of kinds, or with many kinds only its first way down.
    fn best_order(&mut self, kinds: &[usize]) -> Result<Vec<usize>, Cancelled> {
        let mut open: BTreeMap<Vec<usize>, (f64, Vec<usize>)> =
            BTreeMap::from([(Vec::new(), (0.0, Vec::new()))]);
        let mut closed: Vec<Vec<usize>> = Vec::new();
        while let Some(set) =
            open.iter().min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0)).map(|(set, _)| set.clone())
        {
            let (cost, order) = open.remove(&set).unwrap_or_default();
            if order.len() == kinds.len() {
                return Ok(order);
            } else if kinds.len() > MOST_KINDS_FOR_BEST {
                open.clear();
            }
            for &next in kinds.iter().filter(|kind| !set.contains(kind)) {
                let longer = [&order[..], &[next]].concat();
                let mut larger = longer.clone();
                larger.sort_unstable();
                let cost = cost + self.step(&order, next)?.value();
                if !closed.contains(&larger) && open.get(&larger).is_none_or(|known| cost < known.0)
                {
                    open.insert(larger, (cost, longer));
                }
            }
            closed.push(set);
        }
        Ok(kinds.to_vec())
    }

    /// The partial packings met while placing the copies of `next` after all those of `placed`.
    fn step(&mut self, placed: &[usize], next: usize) -> Result<Work, Cancelled> {
        let kinds = &self.packer.board.kinds;
        let mut counts = vec![0; kinds.len()];
        placed.iter().for_each(|&kind| counts[kind] = kinds[kind].least as u32);
        let mut work = Work::Exactly(0);
        for copies in 1..=kinds[next].least as u32 {
            counts[next] = copies;
            if !self.known.contains_key(&counts) {
                self.known.insert(counts.clone(), self.count(&counts)?);
            }
            work = work.plus(self.known[&counts]);
        }
        Ok(work)
    }

    fn count(&self, counts: &[u32]) -> Result<Work, Cancelled> {
        let packer = self.packer;
        packer.job.report(Progress::new("comparing orders", None, self.known.len() as u64))?;
        let stock = Stock {
            kinds: counts.iter().map(|&count| Bounds::exactly(count)).collect(),
            holes: None,
        };
        let encoding = Encoding::new(packer.subject(&stock), 0);
        let search = Plan::quick(packer.subject(&stock), &packer.group(&stock))
            .restrict(Search::new(&encoding.problem), &encoding);
        let estimate = search.estimate(EFFORT, &packer.job)?;
        if estimate.nodes.mean > MOST_NODES {
            return Ok(Work::About(estimate.solutions.mean));
        }
        Ok(Work::Exactly(u64::try_from(search.count(&packer.job)?.solutions).unwrap_or(u64::MAX)))
    }
}
