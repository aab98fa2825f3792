//! Finding the colour scheme, and with it the pieces.
//!
//! A *scheme* gives each of the owner's colours one of the definition's. Guessing which piece lies in
//! a slot settles some of it, so a few guesses settle it all. A scheme that explains all but a few
//! slots shows where the owner slipped.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::StickerError;
use crate::{Piece, Position, Puzzle};

/// The slots that may be wrong among those that settle a scheme, and the most guesses.
const MOST_SLIPS: usize = 2;
const MOST_GUESSES: usize = 100_000;
/// With more pieces wrong, the scheme is more likely to blame than the typing.
const MOST_WRONG_PIECES: usize = 4;
/// More would not fit a line.
const MOST_COLOURS_NAMED: usize = 6;

type Scheme<'a> = BTreeMap<&'a str, &'a str>;

/// What the owner sees in one slot, and what can be there.
struct SlotColours<'a> {
    slot: usize,
    /// Some of its stickers, each with the owner's colour.
    seen: Vec<(usize, &'a str)>,
    set: usize,
}

struct Recogniser<'a> {
    puzzle: &'a Puzzle,
    slot_colours: Vec<SlotColours<'a>>,
    /// By set: each twisted piece with its colours.
    pieces: Vec<Vec<(Piece, Vec<&'a str>)>>,
    schemes: BTreeSet<Scheme<'a>>,
    guesses: usize,
}

/// The positions that the colours can mean, the likeliest first, and whether that one has the usual colours.
pub(super) fn positions(
    puzzle: &Puzzle,
    faces: &[Vec<String>],
) -> Result<(Vec<Position>, bool), StickerError> {
    check_counts(puzzle, faces)?;
    let mut recogniser = Recogniser::new(puzzle, faces);
    recogniser.guess(0, &Scheme::new(), MOST_SLIPS);
    // Without fixed centres, the way up is the one in which the puzzle is nearest to solved.
    let strays = puzzle.stray_counter(puzzle.solved());
    let holds_a_piece = puzzle.holds_a_piece();
    let oddity = |position: &Position| {
        let is_wrong = |&slot: &usize| position.pieces()[slot] != puzzle.solved[slot];
        match holds_a_piece {
            true => (
                puzzle.core().iter().filter(|slot| is_wrong(slot)).count(),
                (0..puzzle.solved.len()).filter(is_wrong).count(),
            ),
            false => (strays(position), 0),
        }
    };
    let mut readings: Vec<(Vec<StickerError>, Position, usize)> = Vec::new();
    for scheme in &recogniser.schemes {
        let (pieces, slips) = recogniser.read(scheme);
        let unusual = scheme.iter().filter(|(own, usual)| !usual.starts_with(**own)).count();
        readings.extend(Position::new(pieces).ok().map(|position| (slips, position, unusual)));
    }
    // Colours do not show what is glued, so there the definition's own must decide.
    let is_glued = !puzzle.rules.is_empty();
    readings.sort_by_cached_key(|(slips, position, unusual)| {
        (slips.len(), if is_glued { *unusual } else { 0 }, oddity(position), *unusual)
    });
    match readings.first() {
        Some((slips, _, unusual)) if slips.is_empty() => {
            let is_usual = *unusual == 0;
            let whole = readings.into_iter().take_while(|(slips, ..)| slips.is_empty());
            Ok((whole.map(|(_, position, _)| position).collect(), is_usual))
        }
        Some((slips, ..)) if slips.len() <= MOST_WRONG_PIECES => Err(slips[0].clone()),
        _ => Err(StickerError::Unrecognised),
    }
}

fn check_counts(puzzle: &Puzzle, faces: &[Vec<String>]) -> Result<(), StickerError> {
    let mut given = BTreeMap::<&str, usize>::new();
    let mut expected = BTreeMap::<&str, usize>::new();
    faces.iter().flatten().for_each(|colour| *given.entry(colour).or_default() += 1);
    puzzle
        .faces
        .iter()
        .for_each(|panel| *expected.entry(&panel.colour).or_default() += panel.len());
    let mut unmet: Vec<usize> = expected.values().copied().collect();
    let mut is_met = |count: usize| {
        unmet.iter().position(|&own| own == count).map(|at| unmet.remove(at)).is_some()
    };
    let mut odd: Vec<(&str, usize)> =
        given.into_iter().filter(|&(_, count)| !is_met(count)).collect();
    if odd.is_empty() {
        return Ok(());
    }
    odd.sort_by_key(|&(_, count)| Reverse(count));
    let times =
        |count: usize| if count == 1 { "once".to_owned() } else { format!("{count} times") };
    let listed: Vec<String> = odd
        .iter()
        .take(MOST_COLOURS_NAMED)
        .map(|&(colour, count)| format!("`{colour}` is used {}", times(count)))
        .collect();
    let sizes: BTreeSet<usize> = expected.values().copied().collect();
    Err(StickerError::ColourCounts(format!(
        "{}; each of the puzzle's {} colours is on {} stickers",
        listed.join(" and "),
        expected.len(),
        sizes.iter().map(usize::to_string).collect::<Vec<String>>().join(" or ")
    )))
}

impl<'a> Recogniser<'a> {
    fn new(puzzle: &'a Puzzle, faces: &'a [Vec<String>]) -> Self {
        let mut slot_colours = Vec::new();
        let mut pieces = Vec::new();
        for (set, (_, slots)) in puzzle.slots_by_set().enumerate() {
            slot_colours.extend(slots.clone().map(|slot| SlotColours {
                slot,
                seen: Vec::new(),
                set,
            }));
            let mut known = BTreeSet::new();
            let homes = slots.filter(|&slot| known.insert(puzzle.solved[slot].id));
            let twisted = |home: usize| {
                let all = (0..puzzle.solved[home].twists)
                    .map(move |gain| puzzle.solved[home].twisted(gain));
                all.map(move |piece| (piece, puzzle.colours_of(home, piece)))
            };
            pieces.push(homes.flat_map(twisted).collect());
        }
        for (panel, colours) in puzzle.faces.iter().zip(faces) {
            for ((slot, sticker), colour) in panel.stickers(puzzle).zip(colours) {
                slot_colours[slot].seen.push((sticker, colour));
            }
        }
        slot_colours.sort_by_key(|seen_in_slot| Reverse(seen_in_slot.seen.len()));
        Self { puzzle, slot_colours, pieces, schemes: BTreeSet::new(), guesses: 0 }
    }

    /// Extends a scheme by the sightings from `first` on.
    fn guess(&mut self, first: usize, scheme: &Scheme<'a>, slips: usize) {
        self.guesses += 1;
        let is_open = |&at: &usize| {
            self.slot_colours[at].seen.iter().any(|(_, own)| !scheme.contains_key(own))
        };
        let Some(at) =
            (first..self.slot_colours.len()).find(is_open).filter(|_| self.guesses < MOST_GUESSES)
        else {
            self.schemes.extend((0..first).all(|at| !is_open(&at)).then(|| scheme.clone()));
            return;
        };
        let extended = |(_, colours): &(Piece, Vec<&'a str>)| {
            self.slot_colours[at].seen.iter().try_fold(
                scheme.clone(),
                |mut scheme, &(sticker, own)| {
                    let usual = *colours.get(sticker)?;
                    let is_free = !scheme.values().any(|&taken| taken == usual);
                    scheme
                        .insert(own, usual)
                        .map_or(is_free, |known| known == usual)
                        .then_some(scheme)
                },
            )
        };
        let schemes: BTreeSet<Scheme<'a>> =
            self.pieces[self.slot_colours[at].set].iter().filter_map(extended).collect();
        schemes.iter().for_each(|scheme| self.guess(at + 1, scheme, slips));
        if slips > 0 {
            self.guess(at + 1, scheme, slips - 1);
        }
    }

    /// The pieces under a scheme, and what does not fit.
    fn read(&self, scheme: &Scheme<'a>) -> (Vec<Piece>, Vec<StickerError>) {
        let mut pieces = self.puzzle.solved.clone();
        let mut slips = Vec::new();
        let mut left: BTreeMap<u16, (usize, usize)> = BTreeMap::new();
        pieces.iter().for_each(|piece| left.entry(piece.id).or_default().0 += 1);
        let place = |slot: usize| self.puzzle.places().nth(slot).unwrap_or_default().to_owned();
        for SlotColours { slot, seen, set } in &self.slot_colours {
            let fits = |(_, colours): &&(Piece, Vec<&str>)| {
                seen.iter().all(|&(sticker, own)| colours.get(sticker) == scheme.get(own))
            };
            // Of pieces that the stickers cannot tell apart, the slot's own is likeliest.
            let rank =
                |piece: &Piece| (left[&piece.id].0 == 0, *piece != self.puzzle.solved[*slot]);
            let found =
                self.pieces[*set].iter().filter(fits).map(|&(piece, _)| piece).min_by_key(rank);
            let colours = || seen.iter().map(|&(_, own)| own).collect::<Vec<&str>>().join(", ");
            match found.and_then(|piece| Some((piece, left.get_mut(&piece.id)?))) {
                None => slips
                    .push(StickerError::NoSuchPiece { place: place(*slot), colours: colours() }),
                Some((_, &mut (0, other))) => {
                    slips.push(StickerError::RepeatedPiece {
                        colours: colours(),
                        first: place(other),
                        second: place(*slot),
                    });
                }
                Some((piece, left)) => (pieces[*slot], *left) = (piece, (left.0 - 1, *slot)),
            }
            if slips.len() > MOST_WRONG_PIECES {
                break;
            }
        }
        (pieces, slips)
    }
}
