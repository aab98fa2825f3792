//! Choosing what solves each orbit, and putting a solution together.

use cubarium_job::{Cancelled, Job, Progress};
use cubarium_state::{Piece, Position, Space, Transformation, limits::SLOTS, orbits, simplified};

use crate::chain::Chain;
use crate::commutators::{self, Tool};
use crate::cycles::Cycles;
use crate::gauge::Gauge;
use crate::loose::Loose;
use crate::sorting::sort;
use crate::word::Alphabet;
use crate::{limits, shrinking};

/// The words that are tried for an orbit without a short 3-cycle, at first and if that finds none.
const TRIES: [usize; 2] = [20_000, 200_000];

/// Solves every position of a space whose moves form a group. A solution is the same on any threads.
#[derive(Debug)]
pub struct WordSolver {
    space: Space,
    gauge: Gauge,
    /// In measured twists: the moves, and the goal.
    alphabet: Alphabet,
    goal: Position,
    /// In the order to solve them.
    loose: Vec<Cycles>,
    /// The slots that the chain solves, besides the tallies of the loose orbits.
    rest: Vec<usize>,
    chain: Chain,
}

impl WordSolver {
    /// Works out its words. There is no solver if the space has rules, several goals or no move, or is
    /// past the [limits].
    pub fn new(space: &Space, job: &Job) -> Result<Option<Self>, Cancelled> {
        let ([goal], true, [_, ..]) = (space.goals(), space.rules().is_empty(), space.moves())
        else {
            return Ok(None);
        };
        let given = Alphabet::new(space.effects());
        let mut orbits = orbits(goal.pieces().len(), &given.effects);
        let gauge = Gauge::new(goal, &given.effects, &orbits);
        let alphabet = given.map(|effect| gauge.effect(effect));
        let Some(Ok(goal)) = gauge.pieces(goal).map(Position::new) else { return Ok(None) };
        let pieces = goal.pieces();
        let is_blank = |orbit: &Vec<usize>| {
            orbit.iter().all(|&slot| pieces[slot] == Piece::plain(pieces[orbit[0]].id))
        };
        let mut is_free = vec![false; pieces.len()];
        for slot in orbits.extract_if(.., |orbit| is_blank(orbit)).flatten() {
            is_free[slot] = true;
        }
        let loose = each(job, &orbits, |orbit| Ok(Loose::new(orbit, &alphabet, pieces)))?;
        let loose =
            with_cycles(loose.into_iter().flatten().collect(), &alphabet, &mut is_free, job)?;

        let rest = Vec::from_iter((0..pieces.len()).filter(|&slot| !is_free[slot]));
        let orbits = Vec::from_iter(loose.iter().map(|own| &own.orbit));
        let letters = with_tallies(&alphabet.within(&rest), &orbits);
        if letters.effects[0].arrivals().len() > limits::CHAIN_SLOTS {
            return Ok(None);
        }
        let chain = Chain::new(for_chain(pieces, &rest, &loose), letters, job)?;
        Ok(chain.map(|chain| Self {
            space: space.clone(),
            gauge,
            alphabet,
            goal,
            loose,
            rest,
            chain,
        }))
    }

    /// A position in measured twists, if it has the goal's pieces.
    fn measured(&self, position: &Position) -> Option<Position> {
        position.suits(self.space.moves()[0].effect()).then_some(())?;
        Position::new(self.gauge.pieces(position)?).ok().filter(|own| own.has_pieces_of(&self.goal))
    }

    /// Whether any moves solve the position.
    pub fn can_solve(&self, position: &Position) -> bool {
        let seen =
            self.measured(position).map(|own| for_chain(own.pieces(), &self.rest, &self.loose));
        seen.is_some_and(|seen| self.chain.can_solve(&seen))
    }

    /// A solution, as indices of the space's moves, unless the position has none.
    pub fn solve(&self, position: &Position, job: &Job) -> Result<Option<Vec<usize>>, Cancelled> {
        let Some(start) = self.measured(position) else { return Ok(None) };
        let seen = for_chain(start.pieces(), &self.rest, &self.loose);
        let Some(mut letters) = self.chain.solve(&seen, job)? else { return Ok(None) };
        let effects = self.space.effects();
        let after = |at: Position, &letter: &usize| at.after(&self.alphabet.effects[letter]);
        let mut position = letters.iter().fold(start, after);
        for cycles in &self.loose {
            let own = sort(cycles, position.pieces(), job)?;
            position = own.iter().fold(position, after);
            letters.extend(own);
        }
        // A move that has no inverse among the space's is undone by repeating it.
        let spelt = letters.into_iter().flat_map(|letter| match letter < effects.len() {
            true => std::iter::repeat_n(letter, 1),
            false => {
                let undone = self.alphabet.inverses[letter];
                let order = usize::try_from(effects[undone].order()).unwrap_or(usize::MAX);
                std::iter::repeat_n(undone, order - 1)
            }
        });
        Ok(Some(simplified(spelt, &effects)))
    }
}

/// Those of the orbits that 3-cycles are found for, in the order to solve them. They are chosen from
/// the last, whose words must change nothing else, and each frees its slots for the words of those before it.
fn with_cycles(
    orbits: Vec<Loose>,
    alphabet: &Alphabet,
    is_free: &mut [bool],
    job: &Job,
) -> Result<Vec<Cycles>, Cancelled> {
    if is_free.len() + 2 * orbits.len() > SLOTS {
        return Ok(Vec::new());
    }
    let whole = with_tallies(alphabet, &Vec::from_iter(&orbits));
    let layers = commutators::layers(alphabet);
    job.report(Progress::new("looking for 3-cycles", None, 0))?;
    let tools = each(job, &orbits, |orbit| commutators::tools(orbit, &whole, &layers, job))?;
    let mut left: Vec<(Loose, Vec<Tool>)> = orbits.into_iter().zip(tools).collect();
    let mut chosen = Vec::new();
    let mut tries = TRIES.into_iter();
    while !left.is_empty() {
        let is_kept = |slot: &usize| !is_free.get(*slot).is_some_and(|&is_free| is_free);
        let is_usable = |tool: &&Tool| !tool.disturbed.iter().any(is_kept);
        let shortest = |(at, (_, tools)): (usize, &(Loose, Vec<Tool>))| {
            Some((tools.iter().filter(is_usable).map(|tool| tool.letters.len()).min()?, at))
        };
        if let Some((_, at)) = left.iter().enumerate().filter_map(shortest).min() {
            let (orbit, tools) = left.remove(at);
            let words = tools.iter().filter(is_usable).map(|tool| tool.letters.clone());
            let words = Vec::from_iter(words);
            orbit.slots.iter().for_each(|&slot| is_free[slot] = true);
            chosen.push((orbit, words));
            tries = TRIES.into_iter();
            continue;
        }
        let Some(tries) = tries.next() else { break };
        let kept = Vec::from_iter((0..whole.effects[0].arrivals().len()).filter(is_kept));
        let on_kept = whole.within(&kept);
        let found = each(job, &left, |(orbit, _)| {
            let is_own =
                Vec::from_iter(kept.iter().map(|slot| orbit.slots.binary_search(slot).is_ok()));
            shrinking::three_cycles(&on_kept, &is_own, tries, job)
        })?;
        for ((_, tools), words) in left.iter_mut().zip(found) {
            tools.extend(words.into_iter().map(|letters| Tool { letters, disturbed: Vec::new() }));
        }
    }
    each(job, chosen.into_iter().rev(), |(orbit, words)| Cycles::new(orbit, &words, job))
}

/// The same letters, with more slots for the tallies of some orbits.
fn with_tallies(alphabet: &Alphabet, orbits: &[&Loose]) -> Alphabet {
    let mut letters = 0..;
    alphabet.map(|effect| {
        let (letter, mut arrivals) = (letters.next().unwrap_or(0), effect.arrivals().to_vec());
        for orbit in orbits {
            arrivals.extend(orbit.tallies_of(&orbit.alphabet.effects[letter], arrivals.len()));
        }
        Transformation::new(arrivals).expect("each tally stays in its own slot")
    })
}

/// What the chain sees of a position's pieces.
fn for_chain(pieces: &[Piece], rest: &[usize], loose: &[Cycles]) -> Position {
    let tallies = loose.iter().flat_map(|own| own.orbit.tallies_in(pieces));
    let tallies = tallies.zip(pieces.len() as u16..).map(|(tally, id)| Piece { id, ..tally });
    let all = rest.iter().map(|&slot| pieces[slot]).chain(tallies);
    Position::new(all).expect("they are a position's pieces, and others with new numbers")
}

/// The result for each item, in their order, worked out on the job's threads.
fn each<T: Send, R: Send>(
    job: &Job,
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<R, Cancelled> + Sync,
) -> Result<Vec<R>, Cancelled> {
    let items = Vec::from_iter(items);
    let mut results = Vec::from_iter(items.iter().map(|_| None));
    let keep = |(): &mut (), (item, result): (T, &mut Option<R>)| {
        work(item).map(|own| *result = Some(own))
    };
    job.for_each(items.into_iter().zip(&mut results), || (), keep)?;
    Ok(results.into_iter().flatten().collect())
}
