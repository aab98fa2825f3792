//! Why a position cannot be solved: the least tampering that would explain it.

use std::fmt;

use cubarium_state::Reach;
use cubarium_words::WordSolver;

use crate::{Job, Move, Piece, Position, Puzzle, Rules, Space, Study};

/// The most faults that are looked for at once.
const MOST_FAULTS: usize = 3;
/// The pieces in all the explanations that are tried, so that a diagnosis stays quick on a large puzzle.
const MOST_PIECES: usize = 1 << 23;

/// Something that only taking the puzzle apart can do, to the set with this name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// A piece that has two twists is flipped.
    Flipped(String),
    /// A piece is twisted.
    Twisted(String),
    /// Two pieces are swapped.
    Swapped(String),
}

/// Why no moves of a study solve a position. `Display` says it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagnosis {
    /// It could be solved with these faults mended.
    Faults(Vec<Fault>),
    /// The fixed centres, which are of the set with this name, are not as any way up has them.
    Centres(String),
    /// It takes other moves of the puzzle.
    OtherMoves,
    /// It could be solved if no move were ever blocked.
    Blocked,
    /// Nothing simple explains it.
    Unexplained,
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |fault: &Fault| match fault {
            Fault::Flipped(set) => format!("one of the {set} is flipped"),
            Fault::Twisted(set) => format!("one of the {set} is twisted"),
            // Where parities are tied, a swap in one set cannot be told from one in another.
            Fault::Swapped(_) => "two pieces are swapped".to_owned(),
        };
        f.write_str(&match self {
            Self::Faults(faults) => {
                faults.iter().map(words).collect::<Vec<String>>().join(", and ")
            }
            Self::Centres(set) => format!("the {set} are wrong, and no move changes how they lie"),
            Self::OtherMoves => "it takes moves other than these".to_owned(),
            Self::Blocked => "the moves that would solve it are blocked".to_owned(),
            Self::Unexplained => "the puzzle's moves cannot put the pieces there".to_owned(),
        })
    }
}

/// What a puzzle's own moves make of a goal.
enum Reachable {
    Counted(Box<Reach>),
    /// Where very many pieces are identical.
    Solvable(Box<WordSolver>),
}

impl Reachable {
    fn of(goal: &Position, puzzle: &Puzzle) -> Option<Self> {
        let effects = puzzle.own_effects();
        if let Some(reach) = Reach::new(goal, &effects).ok()? {
            return Some(Self::Counted(reach.into()));
        }
        let space = Space::new(
            vec![goal.clone()],
            effects.into_iter().map(Move::new).collect(),
            Rules::default(),
        );
        Some(Self::Solvable(WordSolver::new(&space.ok()?, &Job::new()).ok()??.into()))
    }

    fn contains(&self, position: &Position) -> bool {
        match self {
            Self::Counted(reach) => reach.contains(position),
            Self::Solvable(words) => words.can_solve(position),
        }
    }
}

impl Study {
    /// Explains a position that is known to have no solution.
    pub fn diagnose(&self, position: &Position) -> Diagnosis {
        let puzzle = &self.puzzle;
        let goal = &self.goals[0].position;
        let position = &self.look(position);
        let reach = Reachable::of(goal, puzzle).filter(|_| position.suits(puzzle.identity()));
        let Some(reach) = reach else { return Diagnosis::Unexplained };
        let righted = (self.ways_up.iter().map(|rotation| position.after(&rotation.effect)))
            .min_by_key(puzzle.stray_counter(goal));
        if puzzle.any_way_up && !self.ways_up.iter().any(|way| self.is_upright(position, way)) {
            let is_wrong = |&slot: &usize| {
                righted
                    .as_ref()
                    .is_some_and(|best| best.pieces()[slot].id != self.solved().pieces()[slot].id)
            };
            let wrong = puzzle.core().iter().copied().find(is_wrong).unwrap_or(0);
            let set = puzzle.slots_by_set().find(|(_, slots)| slots.contains(&wrong));
            return Diagnosis::Centres(set.map(|(set, _)| set.name.clone()).unwrap_or_default());
        }
        let pieces = righted.as_ref().unwrap_or(position).pieces();

        let mut mended: Vec<(Vec<Piece>, Vec<Fault>, usize)> =
            vec![(pieces.to_vec(), Vec::new(), 0)];
        let repairs = repairs(puzzle, pieces);
        let mut next = 0;
        while let Some((pieces, faults, first)) = mended.get(next).cloned() {
            if Position::new(pieces.iter().copied()).is_ok_and(|position| reach.contains(&position))
            {
                return match faults[..] {
                    [] if puzzle.rules.is_empty() && self.bans.is_none() => Diagnosis::OtherMoves,
                    [] => Diagnosis::Blocked,
                    _ => Diagnosis::Faults(faults),
                };
            }
            let more = repairs
                .iter()
                .enumerate()
                .skip(first)
                .filter(|(_, (fault, ..))| !faults.contains(fault));
            let has_room = faults.len() < MOST_FAULTS && mended.len() * pieces.len() < MOST_PIECES;
            for (at, (fault, [a, b], gain)) in more.filter(|_| has_room) {
                let mut pieces = pieces.clone();
                pieces.swap(*a, *b);
                pieces[*a] = pieces[*a].twisted(*gain);
                mended.push((pieces, [&faults[..], std::slice::from_ref(fault)].concat(), at + 1));
            }
            next += 1;
        }
        Diagnosis::Unexplained
    }
}

/// For each orbit, twists of one piece and a swap of two: the fault, two slots to swap, and a twist.
fn repairs(puzzle: &Puzzle, pieces: &[Piece]) -> Vec<(Fault, [usize; 2], u8)> {
    let mut repairs = Vec::new();
    for orbit in cubarium_state::orbits(pieces.len(), &puzzle.own_effects()) {
        let Some((set, _)) = puzzle.slots_by_set().find(|(_, slots)| slots.contains(&orbit[0]))
        else {
            continue;
        };
        if let Some(&slot) = orbit.iter().find(|&&slot| pieces[slot].twists > 1) {
            let fault = if pieces[slot].twists == 2 { Fault::Flipped } else { Fault::Twisted };
            repairs.extend(
                (1..pieces[slot].twists).map(|gain| (fault(set.name.clone()), [slot; 2], gain)),
            );
        }
        let other = orbit.iter().find(|&&slot| pieces[slot].id != pieces[orbit[0]].id);
        repairs
            .extend(other.map(|&other| (Fault::Swapped(set.name.clone()), [orbit[0], other], 0)));
    }
    repairs
}
