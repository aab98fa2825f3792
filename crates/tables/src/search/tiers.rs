//! When to move up to larger pruning tables.

use cubarium_job::Job;

use crate::prune::{Planner, Tier};

/// No tier that costs less than this, in entries filled, is taken while a dearer one is in sight.
const FIRST_TIER: f64 = (1 << 20) as f64;
/// A node takes as long as filling this many entries.
const NODE_COST: f64 = 10.0;
/// Loading a table from the store is this many times quicker than building it.
const STORED_GAIN: f64 = 24.0;
/// A tier is not worth loading unless it prunes this many times better than the one in use, nor
/// worth building unless it does far better, or is the last.
const LEAST_IMPROVEMENT: f64 = 1.3;
const LEAST_STEP: f64 = 5.0;

pub(super) struct Tiers {
    pub(super) planner: Planner,
    /// The tiers above the one in use, each dearer and better than the one before, as far as they
    /// have been worked out.
    above: Vec<Tier>,
    /// The worths of those that the store was found to lack. It is asked only once.
    unstored: Vec<f64>,
    /// The cost that they go up to.
    sight: f64,
    /// The worth of the tier in use, and of the last.
    worth: f64,
    best_worth: Option<f64>,
}

impl Tiers {
    pub(super) fn new(planner: Planner) -> Self {
        Self {
            planner,
            above: Vec::new(),
            unstored: Vec::new(),
            sight: 0.0,
            worth: 1.0,
            best_worth: None,
        }
    }

    /// The best tier that fits the job's memory.
    pub(super) fn last(&mut self, job: &Job) -> Option<Tier> {
        self.planner.tier(f64::INFINITY, job.memory().0 as f64)
    }

    /// The highest tier that costs less than the searching that it would spare: the nodes that have
    /// been `spent` on the tier in use, and those of the `forecast`.
    pub(super) fn earned(&mut self, spent: f64, forecast: f64, job: &Job) -> Option<Tier> {
        let demand = ((spent + forecast) * NODE_COST).max(FIRST_TIER);
        self.look_ahead(demand * STORED_GAIN, job);
        let best_worth = match self.best_worth {
            Some(worth) => worth,
            None => self.last(job).map_or(0.0, |tier| tier.worth),
        };
        self.best_worth = Some(best_worth);
        let mut chosen = None;
        let mut worth = self.worth;
        for (index, tier) in self.above.iter().enumerate() {
            let is_better = |factor: f64| tier.worth > factor * self.worth;
            let mut is_stored = || {
                let is_open = is_better(LEAST_IMPROVEMENT) && !self.unstored.contains(&tier.worth);
                let is_stored = is_open && tier.is_stored(job);
                self.unstored.extend((is_open && !is_stored).then_some(tier.worth));
                is_stored
            };
            let step = if tier.worth >= best_worth { LEAST_IMPROVEMENT } else { LEAST_STEP };
            // What a lower tier would spare is no reason for this one.
            let own = (spent + forecast * self.worth / worth) * NODE_COST;
            if (is_better(step) && own.max(FIRST_TIER) > tier.work)
                || (own * STORED_GAIN > tier.work && is_stored())
            {
                chosen = Some(index);
                worth = tier.worth;
            }
        }
        self.above.drain(..=chosen?).next_back()
    }

    /// Notes that a tier is in use, and returns how many times better it is than the one before.
    pub(super) fn move_to(&mut self, tier: &Tier) -> f64 {
        tier.worth / std::mem::replace(&mut self.worth, tier.worth)
    }

    fn look_ahead(&mut self, sight: f64, job: &Job) {
        if sight <= self.sight {
            return;
        }
        let known = self.above.len();
        let least = self.above.last().map_or(self.worth, |tier| tier.worth);
        // Looking farther spares many small steps, and a tier's work may be less than its cost.
        self.sight = 4.0 * sight;
        let mut cost = self.sight;
        while let Some(tier) = self.planner.tier(cost, job.memory().0 as f64)
            && tier.worth > least
        {
            cost = tier.cost;
            self.above.insert(known, tier);
            if cost < FIRST_TIER {
                break;
            }
        }
    }
}
