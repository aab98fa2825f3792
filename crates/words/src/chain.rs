//! Solving slot by slot, with the words of a stabiliser chain.
//!
//! Where pieces look alike, several words bring a right one, and only some may lead on. So it is a search,
//! which gives up a choice once the pieces that later words can trade are not the goal's.

use cubarium_job::{Cancelled, Job};
use cubarium_state::{Piece, Position, Reach, Transformation, orbits};

use crate::table::{self, Level};
use crate::word::{Alphabet, Word, support};

/// The choices that are tried for a shorter solution once one is known.
const MORE_CHOICES: usize = 2000;

#[derive(Debug)]
pub(crate) struct Chain {
    goal: Position,
    alphabet: Alphabet,
    levels: Vec<Level>,
    /// By level, and once more: the orbits of the words from there on.
    orbits: Vec<Vec<Vec<usize>>>,
    reach: Option<Reach>,
}

impl Chain {
    pub(crate) fn new(
        goal: Position,
        alphabet: Alphabet,
        job: &Job,
    ) -> Result<Option<Self>, Cancelled> {
        let Some(levels) = table::levels(&alphabet, &base(&goal, &alphabet.effects), job)? else {
            return Ok(None);
        };
        let orbits_from = |first: usize| {
            let words = levels[first..].iter().flat_map(|level| &level.words);
            orbits(goal.pieces().len(), words.map(|word| &word.effect))
        };
        let orbits = (0..=levels.len()).map(orbits_from).collect();
        let reach = Reach::new(&goal, &alphabet.effects).ok().flatten();
        Ok(Some(Self { goal, alphabet, levels, orbits, reach }))
    }

    pub(crate) fn can_solve(&self, position: &Position) -> bool {
        match &self.reach {
            Some(reach) => reach.contains(position),
            None => self.solve(position, &Job::new()).is_ok_and(|found| found.is_some()),
        }
    }

    /// Letters that take a position to the goal, if there are any.
    pub(crate) fn solve(
        &self,
        position: &Position,
        job: &Job,
    ) -> Result<Option<Vec<usize>>, Cancelled> {
        if self.reach.as_ref().is_some_and(|reach| !reach.contains(position)) {
            return Ok(None);
        }
        let mut search =
            Search { chain: self, job, letters: Vec::new(), best: None, more: MORE_CHOICES };
        search.descend(position, 0)?;
        // Any move first makes it another position, which may take far fewer.
        for letter in self.alphabet.active().into_iter().take_while(|_| !self.levels.is_empty()) {
            if search.best.is_some() {
                (search.letters, search.more) = (vec![letter], self.levels.len() + 1);
                search.descend(&position.after(&self.alphabet.effects[letter]), 0)?;
            }
        }
        Ok(search.best)
    }
}

struct Search<'a> {
    chain: &'a Chain,
    job: &'a Job,
    letters: Vec<usize>,
    best: Option<Vec<usize>>,
    more: usize,
}

impl Search<'_> {
    fn descend(&mut self, position: &Position, depth: usize) -> Result<(), Cancelled> {
        self.job.check()?;
        let Chain { goal, levels, orbits, .. } = self.chain;
        let ids = |position: &Position, orbit: &[usize]| {
            let mut ids = Vec::from_iter(orbit.iter().map(|&slot| position.pieces()[slot].id));
            ids.sort_unstable();
            ids
        };
        if self.best.as_ref().is_some_and(|best| self.more == 0 || self.letters.len() >= best.len())
            || orbits[depth].iter().any(|orbit| ids(position, orbit) != ids(goal, orbit))
        {
            return Ok(());
        }
        self.more -= usize::from(self.best.is_some());
        if position == goal {
            self.best = Some(self.letters.clone());
        }
        let Some(Level { slot, words, .. }) = levels.get(depth) else { return Ok(()) };
        let wanted = goal.pieces()[*slot];
        if position.pieces()[*slot] == wanted {
            self.descend(position, depth + 1)?;
        }
        let brings = |word: &&Word| {
            let arrival = word.effect.arrivals()[*slot];
            position.pieces()[usize::from(arrival.from)].twisted(arrival.twist) == wanted
        };
        let mut choices: Vec<&Word> = words.iter().filter(brings).collect();
        choices.sort_by_key(|word| word.letters.len());
        for word in choices {
            self.letters.extend(&word.letters);
            self.descend(&position.after(&word.effect), depth + 1)?;
            self.letters.truncate(self.letters.len() - word.letters.len());
        }
        Ok(())
    }
}

/// The slots in the order to solve them. The last ones are those of few moves, which leave the rest alone.
/// Those that offer a choice come after those that do not.
fn base(goal: &Position, effects: &[Transformation]) -> Vec<usize> {
    let pieces = goal.pieces();
    let mut is_taken = vec![false; pieces.len()];
    let mut base = Vec::new();
    loop {
        let left = |effect: &Transformation| {
            Vec::from_iter(support(effect).filter(|&slot| !is_taken[slot]))
        };
        let fewest =
            effects.iter().map(left).filter(|slots| !slots.is_empty()).min_by_key(Vec::len);
        let Some(slots) = fewest else { break };
        slots.iter().for_each(|&slot| is_taken[slot] = true);
        base.extend(slots);
    }
    base.reverse();
    let has_choice = |slot: usize| {
        let Piece { id, twists, .. } = pieces[slot];
        twists != effects[0].arrivals()[slot].twists
            || pieces.iter().filter(|own| own.id == id).count() > 1
    };
    let is_moved =
        |slot: usize| effects.iter().any(|own| usize::from(own.arrivals()[slot].from) != slot);
    base.sort_by_cached_key(|&slot| (has_choice(slot), is_moved(slot)));
    base
}
