//! Solving a loose orbit by 3-cycles, once its tallies are right.
//!
//! Each step takes the cycle that solves most pieces for its length. When none solves any, look-alike
//! pieces are given homes of their own, so that the order is even and the twists add up to nothing.

use cubarium_job::{Cancelled, Job};
use cubarium_state::Piece;

use crate::cycles::{Cycle, Cycles};
use crate::loose::parity;

struct Sorter<'a> {
    cycles: &'a Cycles,
    pieces: Vec<Piece>,
    goal: Vec<Piece>,
    letters: Vec<usize>,
}

/// Letters that take the orbit's pieces, of all of a position's, to the goal.
pub(crate) fn sort(cycles: &Cycles, pieces: &[Piece], job: &Job) -> Result<Vec<usize>, Cancelled> {
    let pieces = cycles.orbit.slots.iter().map(|&slot| pieces[slot]).collect();
    let mut sorter =
        Sorter { cycles, pieces, goal: cycles.orbit.goal.clone(), letters: Vec::new() };
    let mut is_labelled = false;
    while sorter.pieces != sorter.goal {
        job.check()?;
        match sorter.best() {
            Some(cycle) => sorter.turn(cycle),
            None if std::mem::replace(&mut is_labelled, true) => sorter.untwist(),
            None => sorter.label(),
        }
    }
    Ok(sorter.letters)
}

impl Sorter<'_> {
    fn unsolved(&self) -> Vec<usize> {
        (0..self.goal.len()).filter(|&slot| self.pieces[slot] != self.goal[slot]).collect()
    }

    /// The pieces that a cycle brings to its slots.
    fn brought(&self, [a, b, c]: Cycle) -> [(usize, Piece); 3] {
        [(a, b), (b, c), (c, a)].map(|(from, to)| {
            (to.0, self.pieces[from.0].twisted(self.cycles.less(to.1, from.1) as u8))
        })
    }

    fn turn(&mut self, cycle: Cycle) {
        self.brought(cycle).into_iter().for_each(|(slot, piece)| self.pieces[slot] = piece);
        self.letters.extend(self.cycles.letters(cycle));
    }

    fn best(&self) -> Option<Cycle> {
        let (unsolved, twists) = (self.unsolved(), self.cycles.orbit.twists);
        let facelets = |slot: usize| (0..twists).map(move |twist| (slot, twist));
        let (mut best, mut most) = (None, 0.0);
        for &a in &unsolved {
            let is_home = |&(b, twist): &(usize, usize)| {
                b != a && self.pieces[a].twisted(twist as u8) == self.goal[b]
            };
            for b in unsolved.iter().copied().flat_map(facelets).filter(is_home) {
                for c in (0..self.goal.len()).filter(|&c| c != a && c != b.0).flat_map(facelets) {
                    let cycle = [(a, 0), b, c];
                    let right = self.brought(cycle).map(|(slot, own)| own == self.goal[slot]);
                    let lost = usize::from(self.pieces[c.0] == self.goal[c.0]);
                    let gain = right.into_iter().filter(|&is_right| is_right).count() - lost;
                    let worth = gain as f64 / self.cycles.length(cycle) as f64;
                    if worth > most {
                        (best, most) = (Some(cycle), worth);
                    }
                }
            }
        }
        best
    }

    /// Hands one piece's twist to another, where all are in their places.
    fn untwist(&mut self) {
        let [a, b, ..] = self.unsolved()[..] else { unreachable!("the twists add up to nothing") };
        let there_and_back = |c: usize| {
            let gain = self.cycles.less(0, self.pieces[a].twist.into());
            [[(a, 0), (b, 0), (c, 0)], [(b, 0), (a, gain), (c, gain)]]
        };
        let others = (0..self.goal.len()).filter(|&c| c != a && c != b).map(there_and_back);
        let best =
            others.min_by_key(|both| self.cycles.length(both[0]) + self.cycles.length(both[1]));
        best.into_iter().flatten().for_each(|cycle| self.turn(cycle));
    }

    /// Names each piece after the slot that it is to go to, and shows all of its twist.
    fn label(&mut self) {
        let (pieces, goal, twists) = (&self.pieces, &self.goal, self.cycles.orbit.twists);
        let strays =
            Vec::from_iter((0..goal.len()).filter(|&slot| pieces[slot].id != goal[slot].id));
        let (mut homes, mut free) = (Vec::from_iter(0..goal.len()), strays.clone());
        for &slot in &strays {
            let home = free.iter().position(|&home| goal[home].id == pieces[slot].id);
            homes[slot] = free.swap_remove(home.expect("it has the goal's pieces"));
        }
        if parity(homes.clone()) == 1 {
            let all = || strays.iter().copied().chain(0..goal.len());
            let twin = |a: usize| all().find(|&b| b != a && pieces[a].id == pieces[b].id);
            let (a, b) = all().find_map(|a| Some((a, twin(a)?))).expect("its parity is hidden");
            homes.swap(a, b);
        }
        let excess = |(piece, &home): (&Piece, &usize)| {
            usize::from((piece.twist + piece.twists - goal[home].twist) % piece.twists)
        };
        let mut excess: Vec<usize> = pieces.iter().zip(&homes).map(excess).collect();
        // By sum of twists: slots whose hidden twists, added once each, make it that.
        let mut ways: Vec<Option<Vec<usize>>> = vec![None; twists];
        ways[excess.iter().sum::<usize>() % twists] = Some(Vec::new());
        for sum in (0..twists).cycle().take(twists * twists) {
            let Some(way) = ways[sum].clone() else { continue };
            for slot in strays.iter().copied().chain(0..goal.len()) {
                let next = (sum + usize::from(pieces[slot].twists)) % twists;
                ways[next].get_or_insert_with(|| [&way[..], &[slot]].concat());
            }
        }
        for slot in ways.swap_remove(0).expect("the sum that shows is right") {
            excess[slot] = (excess[slot] + usize::from(pieces[slot].twists)) % twists;
        }
        let piece = |(home, twist): (usize, usize)| Piece {
            id: home as u16,
            twist: twist as u8,
            twists: twists as u8,
        };
        self.goal = (0..goal.len()).map(|home| piece((home, 0))).collect();
        self.pieces = homes.into_iter().zip(excess).map(piece).collect();
    }
}
