//! A word for every 3-cycle of a loose orbit: a known one, and moves that set it up.

use cubarium_job::{Cancelled, Job};
use cubarium_state::Transformation;

use crate::loose::Loose;
use crate::word::support;

/// A slot, and one of its twists.
pub(crate) type Facelet = (usize, usize);

/// Takes the first facelet to the second, that to the third, and the third to the first.
pub(crate) type Cycle = [Facelet; 3];

/// The 3-cycle that an effect is, if it is one.
pub(crate) fn cycle_of(effect: &Transformation) -> Option<Cycle> {
    let mut moved = support(effect);
    let first = moved.next().filter(|_| moved.take(3).count() == 2)?;
    let source = |(slot, twist): Facelet| {
        let own = effect.arrivals()[slot];
        let twists = usize::from(own.twists);
        (usize::from(own.from), (twist + twists - usize::from(own.twist)) % twists)
    };
    let third = source((first, 0));
    let second = source(third);
    (third.0 != first && source(second) == (first, 0)).then_some([(first, 0), second, third])
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    length: u32,
    /// The letter that sets it up, or past the letters the known word that it is.
    way: u32,
}

#[derive(Debug)]
pub(crate) struct Cycles {
    pub(crate) orbit: Loose,
    known: Vec<Vec<usize>>,
    entries: Vec<Entry>,
}

impl Cycles {
    /// Each of `tools` makes a 3-cycle on the orbit, and there is at least one.
    pub(crate) fn new(orbit: Loose, tools: &[Vec<usize>], job: &Job) -> Result<Self, Cancelled> {
        const MOST_SHIFTS: usize = 32;
        let size = orbit.slots.len().pow(3) * orbit.twists.pow(2);
        let entries = vec![Entry { length: u32::MAX, way: 0 }; size];
        let mut table = Self { orbit, known: Vec::new(), entries };
        let letters = table.orbit.alphabet.effects.len();
        let shortest = tools.iter().map(Vec::len).min().unwrap_or(0);
        // By length, from the shortest: the cycles that have been given it.
        let mut waiting: Vec<Vec<[(u8, u8); 3]>> = Vec::new();
        let offer = |table: &mut Self, waiting: &mut Vec<Vec<_>>, cycle: Cycle, new: Entry| {
            let index = table.index(cycle);
            let is_shorter = new.length < table.entries[index].length;
            if is_shorter {
                table.entries[index] = new;
                let level = new.length as usize - shortest;
                waiting.resize(waiting.len().max(level + 1), Vec::new());
                waiting[level].push(cycle.map(|(slot, twist)| (slot as u8, twist as u8)));
            }
            is_shorter
        };
        for tool in tools {
            // Moving its first letter to the end sets up another cycle at no cost.
            for shift in 0..tool.len().min(MOST_SHIFTS) {
                let word = table.orbit.alphabet.word([&tool[shift..], &tool[..shift]].concat());
                for word in [table.orbit.alphabet.inverse(&word), word] {
                    let way = (letters + table.known.len()) as u32;
                    let entry = Entry { length: tool.len() as u32, way };
                    if cycle_of(&word.effect)
                        .is_some_and(|own| offer(&mut table, &mut waiting, own, entry))
                    {
                        table.known.push(word.letters);
                    }
                }
            }
        }
        let active = table.orbit.alphabet.active();
        let mut level = 0;
        while let Some(cycles) = waiting.get_mut(level).map(std::mem::take) {
            for cycle in cycles {
                job.check()?;
                let cycle = cycle.map(|(slot, twist)| (slot.into(), twist.into()));
                for &letter in &active {
                    let entry = Entry { length: (shortest + level + 2) as u32, way: letter as u32 };
                    let farther = table.before(cycle, letter);
                    offer(&mut table, &mut waiting, farther, entry);
                }
            }
            level += 1;
        }
        Ok(table)
    }

    /// The cycle that a letter takes to this one.
    #[inline]
    fn before(&self, cycle: Cycle, letter: usize) -> Cycle {
        let arrivals = self.orbit.alphabet.effects[letter].arrivals();
        cycle.map(|(slot, twist)| {
            (arrivals[slot].from.into(), self.less(twist, arrivals[slot].twist.into()))
        })
    }

    /// The difference of two twists.
    #[inline]
    pub(crate) fn less(&self, twist: usize, other: usize) -> usize {
        if twist >= other { twist - other } else { twist + self.orbit.twists - other }
    }

    #[inline]
    fn index(&self, [a, b, c]: Cycle) -> usize {
        let [a, b, c] = match a.0.min(b.0).min(c.0) {
            least if least == a.0 => [a, b, c],
            least if least == b.0 => [b, c, a],
            _ => [c, a, b],
        };
        let (slots, twists) = (self.orbit.slots.len(), self.orbit.twists);
        let places = (a.0 * slots + b.0) * slots + c.0;
        (places * twists + self.less(b.1, a.1)) * twists + self.less(c.1, a.1)
    }

    pub(crate) fn length(&self, cycle: Cycle) -> usize {
        self.entries[self.index(cycle)].length as usize
    }

    pub(crate) fn letters(&self, mut cycle: Cycle) -> Vec<usize> {
        let alphabet = &self.orbit.alphabet;
        let mut setup = Vec::new();
        loop {
            let way = self.entries[self.index(cycle)].way as usize;
            if let Some(known) = way.checked_sub(alphabet.effects.len()) {
                let rest = self.known[known].iter().copied().chain(alphabet.undoing(&setup));
                return alphabet.joined(&setup, rest);
            }
            setup.push(way);
            cycle = self.before(cycle, alphabet.inverses[way]);
        }
    }
}
