//! Giving a study extra pieces that tell its last move.

use crate::frame::{Bans, LastMove, merge};
use crate::{Arrival, Move, Piece, Study, StudyError, TableError, Transformation, limits};

impl LastMove {
    pub(crate) fn new(bans: &Bans, study: &Study) -> Result<Self, StudyError> {
        if study.ways_up.len() > 1 {
            return Err(StudyError::Bans("a goal that counts any way up"));
        }
        let steps = &study.steps;
        // Otherwise `R2 R'` would get round a ban on what follows `R`.
        let followers = |a: usize| -> Vec<usize> {
            (0..steps.len())
                .filter(|&b| bans.pairs.contains(&(a, b)) || merge(steps, a, b))
                .collect()
        };
        let mut banned: Vec<Vec<usize>> = (0..steps.len()).map(followers).chain([vec![]]).collect();
        banned.sort_unstable();
        banned.dedup();
        let first = study.puzzle.solved.len();
        let slots = first + banned.len() + 1;
        let blank = study.puzzle.solved.iter().map(|piece| piece.id).max().unwrap_or(0);
        let (Some(anchor), true) = (
            blank.checked_add(3).filter(|_| slots <= limits::PLACES),
            slots * banned.len() * steps.len() <= limits::MOVE_ENTRIES,
        ) else {
            return Err(StudyError::TooManySteps);
        };
        let [blank, token] = [anchor - 2, anchor - 1];
        let mut extra = vec![Piece::plain(blank); banned.len()];
        extra[0] = Piece::plain(token);
        extra.push(Piece::plain(anchor));
        let mut rules = study.puzzle.rules.clone();
        rules.blocks.push(vec![token, anchor]);

        let shifted = |effect: &Transformation, by: usize| {
            let sources = (0..banned.len()).map(|to| (to + banned.len() - by) % banned.len());
            let sources = sources.chain([banned.len()]).map(|from| (first + from) as u16);
            let extra = sources.map(|from| Arrival { from, twist: 0, twists: 1 });
            Transformation::new(effect.arrivals().iter().copied().chain(extra))
                .map_err(TableError::from)
        };
        let identity = study.puzzle.identity();
        let shifts = (0..banned.len()).map(|by| shifted(identity, by)).collect::<Result<_, _>>()?;
        let mut last_move = Self { extra, moves: Vec::new(), steps: Vec::new(), rules, shifts };
        for (index, step) in steps.iter().enumerate() {
            let to = banned.binary_search(&followers(index)).unwrap_or(0);
            for from in (0..banned.len()).filter(|&from| !banned[from].contains(&index)) {
                let effect =
                    shifted(step.action.effect(), (to + banned.len() - from) % banned.len())?;
                let turns = step.action.turns().map(Iterator::collect::<Vec<usize>>);
                let gate = vec![first + from, slots - 1];
                last_move.moves.push(Move::of_turns(effect, turns.chain([gate])));
                last_move.steps.push(index);
            }
        }
        Ok(last_move)
    }
}
