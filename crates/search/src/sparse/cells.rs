//! A board that keeps the live options of each item at the front of an array.

use super::board::{Board, Change, Decision, push_least};
use super::fronts::Fronts;
use super::minima::Minima;
use crate::incidence::Incidence;
use crate::{ItemId, OptionId};

/// With this many live options for each way, it pays to find the first without sorting them all.
const OPTIONS_PER_WAY: usize = 32;

pub(super) struct DancingCells<'a> {
    problem: &'a Incidence,
    /// By use: its option, and its place in `members`.
    owners: Vec<OptionId>,
    places: Vec<u32>,
    /// The uses of each item, from `begins` on, the `live` ones first.
    members: Vec<u32>,
    begins: Vec<u32>,
    live: Vec<u32>,
    /// By item: how often it may still be used, the largest use, and the fewest options it needs.
    left: Vec<u32>,
    heaviest: Vec<u32>,
    needed: Vec<u32>,
    /// Of the ways to branch on each item.
    fewest: Minima,
    fronts: Fronts,
    is_live: Vec<bool>,
    live_options: usize,
    trail: Vec<Change>,
}

impl<'a> DancingCells<'a> {
    pub(super) fn new(problem: &'a Incidence) -> Self {
        let items = problem.item_count();
        let uses = problem.all_uses();
        let mut begins = vec![0; items + 1];
        uses.iter().for_each(|used| begins[used.item.index() + 1] += 1);
        (0..items).for_each(|item| begins[item + 1] += begins[item]);
        let mut board = Self {
            problem,
            owners: problem
                .options()
                .flat_map(|option| problem.span(option).map(move |_| option))
                .collect(),
            places: Vec::with_capacity(uses.len()),
            members: vec![0; uses.len()],
            begins,
            live: vec![0; items],
            left: problem.bounds().iter().map(|bounds| bounds.most).collect(),
            heaviest: vec![1; items],
            needed: vec![0; items],
            fewest: Minima::new(items),
            fronts: Fronts::default(),
            is_live: vec![true; problem.option_count()],
            live_options: problem.option_count(),
            trail: Vec::new(),
        };
        for (index, used) in uses.iter().enumerate() {
            let item = used.item.index();
            let place = board.begins[item] + board.live[item];
            board.places.push(place);
            board.members[place as usize] = index as u32;
            board.live[item] += 1;
            board.heaviest[item] = board.heaviest[item].max(used.times);
        }
        (0..items).for_each(|item| board.set_left(item, board.left[item]));
        problem
            .options()
            .filter(|&option| problem.is_impossible(option))
            .for_each(|option| board.kill(option));
        board.trail.clear();
        board
    }

    fn set_left(&mut self, item: usize, left: u32) {
        let bounds = self.problem.bounds()[item];
        let owed = left.saturating_sub(bounds.most - bounds.least);
        self.left[item] = left;
        self.fewest.forget(item);
        self.needed[item] = if owed <= 1 { owed } else { owed.div_ceil(self.heaviest[item]) };
    }

    /// The first of the items with the fewest ways, among those that need a use.
    fn hardest(&mut self) -> Option<usize> {
        self.fewest.first_least(|items| {
            let counts = self.live[items.clone()].iter().zip(&self.needed[items]);
            counts.map(|(&live, &needed)| ways(live, needed))
        })
    }
}

impl Board for DancingCells<'_> {
    fn is_live(&self, option: OptionId) -> bool {
        self.is_live.get(option.index()) == Some(&true)
    }

    fn kill(&mut self, option: OptionId) {
        for (index, used) in self.problem.span(option).zip(self.problem.uses(option)) {
            let item = used.item.index();
            self.live[item] -= 1;
            self.fewest.forget(item);
            let place = self.places[index];
            let last = self.begins[item] + self.live[item];
            let other = std::mem::replace(&mut self.members[last as usize], index as u32);
            self.members[place as usize] = other;
            self.places[other as usize] = place;
            self.places[index] = last;
        }
        self.is_live[option.index()] = false;
        self.live_options -= 1;
        self.trail.push(Change::Killed(option));
    }

    fn choose(&mut self, option: OptionId) {
        self.kill(option);
        self.trail.push(Change::Chosen(option));
        for used in self.problem.uses(option) {
            let item = used.item.index();
            if used.colour.is_none() {
                self.set_left(item, self.left[item] - used.times);
                if self.left[item] >= self.heaviest[item] {
                    continue;
                }
            }
            // Killing swaps with the last live member, which going backwards has already seen.
            for place in (self.begins[item]..self.begins[item] + self.live[item]).rev() {
                let index = self.members[place as usize] as usize;
                let other = self.problem.all_uses()[index];
                if other.colour != used.colour || other.times > self.left[item] {
                    self.kill(self.owners[index]);
                }
            }
        }
    }

    fn mark(&self) -> usize {
        self.trail.len()
    }

    fn undo(&mut self, mark: usize) {
        self.fronts.undo(mark);
        while self.trail.len() > mark {
            match self.trail.pop() {
                Some(Change::Killed(option)) => {
                    for item in self.problem.uses(option).iter().map(|used| used.item.index()) {
                        self.live[item] += 1;
                        self.fewest.forget(item);
                    }
                    self.is_live[option.index()] = true;
                    self.live_options += 1;
                }
                Some(Change::Chosen(option)) => {
                    for used in
                        self.problem.uses(option).iter().filter(|used| used.colour.is_none())
                    {
                        self.set_left(used.item.index(), self.left[used.item.index()] + used.times);
                    }
                }
                None => {}
            }
        }
    }

    fn decide(&mut self, order: &[ItemId]) -> Decision {
        let is_needed = |item: &usize| self.needed.get(*item).is_some_and(|&needed| needed > 0);
        let item = order.iter().map(|item| item.index()).find(is_needed).or_else(|| self.hardest());
        match item.map(|item| (item, ways(self.live[item], self.needed[item]))) {
            None => Decision::Solved,
            Some((_, 0)) => Decision::Dead,
            Some((item, ways)) => Decision::Branch { item, ways: ways as usize },
        }
    }

    fn options_of(&self, item: usize) -> impl Iterator<Item = OptionId> {
        let members = &self.members[self.begins[item] as usize..][..self.live[item] as usize];
        members.iter().map(|&index| self.owners[index as usize])
    }

    fn push_first(&mut self, item: usize, ways: usize, choices: &mut Vec<OptionId>) {
        if (self.live[item] as usize) < ways.saturating_mul(OPTIONS_PER_WAY) {
            return push_least(self.options_of(item), ways, choices);
        }
        let members = &self.members[self.begins[item] as usize..self.begins[item + 1] as usize];
        let options = members.iter().map(|&index| self.owners[index as usize]);
        let rest = self.fronts.advance(item, self.trail.len(), options, &self.is_live);
        choices.extend(rest.iter().filter(|option| self.is_live[option.index()]).take(ways));
    }

    fn extras(&self) -> impl Iterator<Item = OptionId> {
        self.problem.options().filter(|&option| self.is_live(option)).take(self.live_options)
    }
}

/// The number of an item's live options that can come first among those that it needs.
fn ways(live: u32, needed: u32) -> u32 {
    if needed == 0 { u32::MAX } else { (live + 1).saturating_sub(needed) }
}
