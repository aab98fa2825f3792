//! Stickers that are left blank, because they do not matter.
//!
//! The goal is then that each sticker which is given ends up on the face of its colour. The stickers of
//! a slot leave some twisted pieces that can be there. Slots that leave the same ones, but for a twist,
//! hold pieces of one *kind*, which look alike. Each way to give all the kinds homes is a goal: four
//! corners that show just yellow have one, and a single such corner has four.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashMap;

use super::StickerError;
use crate::study::Goal;
use crate::{Mask, Options, Piece, Position, Puzzle, Study, StudyError, limits};

const BLANK: &str = "?";
/// The homes that are tried, for each goal that is allowed.
const TRIES_PER_GOAL: usize = 200;

/// Whether a letter can be part of a typed colour.
pub(super) fn is_colour(letter: char) -> bool {
    letter.is_alphanumeric() || BLANK.starts_with(letter)
}

/// What some stickers tell, where others are blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blanks {
    /// It hides what they do not tell.
    mask: Mask,
    /// The positions, as they look, in which each is on the face of its colour.
    goals: Vec<Position>,
}

impl Blanks {
    /// Whether the stickers tell all that a goal shows, given how the solved puzzle looks to that.
    pub fn settle(&self, solved: &Position) -> bool {
        let mut meanings: HashMap<Piece, Piece> = HashMap::new();
        let mut pairs =
            self.goals.iter().flat_map(|goal| goal.pieces().iter().zip(solved.pieces()));
        pairs.all(|(look, piece)| {
            (0..look.twists.max(piece.twists)).all(|gain| {
                *meanings.entry(look.twisted(gain)).or_insert(piece.twisted(gain))
                    == piece.twisted(gain)
            })
        })
    }

    /// The study, with the metric and the moves of `options`, whose goal is that each sticker is on
    /// the face of its colour.
    pub fn study(&self, puzzle: &Puzzle, options: &Options) -> Result<Study, StudyError> {
        let mut positions = Vec::from_iter(self.goals.iter().map(|goal| puzzle.part_of(goal)));
        let mut seen = BTreeSet::new();
        positions.retain(|position| seen.insert(position.clone()));
        if !positions[0].suits(puzzle.identity()) {
            return Err(StudyError::ForeignPosition);
        }
        let goal = |position: Position| Goal { position, sequence: String::new() };
        let goals = (self.mask.clone(), positions.into_iter().map(goal).collect());
        Study::of_goals(puzzle, options, goals, puzzle.ways_up())
    }
}

/// Pieces that the stickers do not tell apart.
struct Kind {
    /// The twisted pieces that one of them can be, as it lies untwisted.
    pieces: BTreeSet<Piece>,
    /// The slots that hold one, each with its twist.
    slots: Vec<(usize, u8)>,
    /// The slots in which one can belong, each with the twist that it then has.
    homes: Vec<(usize, u8)>,
}

/// By slot: the kind of the piece that belongs there, and its twist.
type Homes = Vec<Option<(usize, u8)>>;

/// A position that fits the colours and what they tell, if some are blank.
pub(super) fn read(
    puzzle: &Puzzle,
    faces: &[Vec<String>],
) -> Result<Option<(Position, Blanks)>, StickerError> {
    if !faces.iter().flatten().any(|colour| colour == BLANK) {
        return Ok(None);
    } else if !puzzle.rules.is_empty() {
        return Err(StickerError::BlanksAndRules);
    }
    let kinds = kinds(puzzle, faces)?;
    let found = ways_home(&kinds)?;
    let first = found.first().ok_or(StickerError::NoSuchPieces)?;

    // The first goal says which real piece stands for each of a kind.
    let mut real: Vec<Vec<Piece>> = vec![Vec::new(); kinds.len()];
    for (piece, &(kind, twist)) in puzzle.solved.iter().zip(first.iter().flatten()) {
        real[kind].push(piece.twisted(piece.twists - twist));
    }
    let mut mask = Mask::showing_all(puzzle.solved());
    let mut pieces = puzzle.solved.clone();
    for (kind, real) in kinds.iter().zip(&real) {
        let is_alike = |&gain: &u8| twisted(&kind.pieces, gain) == kind.pieces;
        (1..real[0].twists)
            .filter(is_alike)
            .for_each(|gain| mask.merge(real[0], real[0].twisted(gain)));
        for (&piece, &(slot, twist)) in real.iter().zip(&kind.slots) {
            mask.merge(real[0], piece);
            pieces[slot] = piece.twisted(twist);
        }
    }
    // A tip is turned only if both it and the piece under it are known.
    for tip in puzzle.tips() {
        if [tip.slot, tip.base].iter().any(|&slot| mask.look(pieces[slot]).twists == 1) {
            pieces[tip.slot] = puzzle.solved[tip.slot].twisted(puzzle.gain(&pieces, tip.base));
        }
    }
    let mut looks = HashMap::new();
    for (slot, &(kind, _)) in first.iter().flatten().enumerate() {
        if *looks.entry(mask.look(puzzle.solved[slot]).id).or_insert(kind) != kind {
            return Err(StickerError::BlankTwin(place(puzzle, slot)));
        }
    }
    let goal = |homes: &Homes| {
        let look = |&(kind, twist): &(usize, u8)| mask.look(real[kind][0].twisted(twist));
        Position::new(homes.iter().flatten().map(look)).ok()
    };
    let goals = found.iter().filter_map(goal).collect();
    let position = Position::new(pieces).map_err(|_| StickerError::Unrecognised)?;
    Ok(Some((position, Blanks { mask, goals })))
}

fn place(puzzle: &Puzzle, slot: usize) -> String {
    puzzle.places().nth(slot).unwrap_or_default().to_owned()
}

fn twisted(pieces: &BTreeSet<Piece>, gain: u8) -> BTreeSet<Piece> {
    pieces.iter().map(|piece| piece.twisted(gain)).collect()
}

/// By the owner's name for a colour, the puzzle's. Fixed centres tell it, and otherwise its name does.
fn scheme<'a>(
    puzzle: &'a Puzzle,
    centres: &[usize],
    faces: &'a [Vec<String>],
) -> Result<BTreeMap<&'a str, &'a str>, StickerError> {
    let given = puzzle.faces.iter().zip(faces).flat_map(|(panel, colours)| {
        let stickers = panel.rows.iter().flatten().zip(colours).filter(|(_, own)| *own != BLANK);
        stickers.map(move |(slot, own)| (&own[..], &panel.colour[..], centres.contains(slot)))
    });
    let on_centres = given.clone().filter(|&(.., is_centre)| is_centre);
    let mut scheme: BTreeMap<&str, &str> = on_centres.map(|(own, usual, _)| (own, usual)).collect();
    let colours = || puzzle.faces.iter().map(|panel| &panel.colour[..]);
    let by_name = |own: &str| {
        let named =
            BTreeSet::from_iter(colours().filter(|colour| colour.to_lowercase().starts_with(own)));
        named.first().copied().filter(|_| named.len() == 1)
    };
    let is_usual = scheme.iter().all(|(own, usual)| by_name(own) == Some(usual));
    for (own, ..) in given {
        if !scheme.contains_key(own) {
            let usual = by_name(own).filter(|_| is_usual);
            scheme.insert(own, usual.ok_or_else(|| StickerError::UnplacedColour(own.to_owned()))?);
        }
    }
    Ok(scheme)
}

/// The kinds, those with the fewest homes first.
fn kinds(puzzle: &Puzzle, faces: &[Vec<String>]) -> Result<Vec<Kind>, StickerError> {
    let has_one_colour =
        |&slot: &usize| puzzle.stickers[slot].windows(2).all(|two| two[0] == two[1]);
    let core = if puzzle.holds_a_piece() { &[] } else { puzzle.core() };
    let centres: Vec<usize> = core.iter().copied().filter(has_one_colour).collect();
    let scheme = scheme(puzzle, &centres, faces)?;
    let mut seen: Vec<Vec<(usize, &str)>> = vec![Vec::new(); puzzle.solved.len()];
    for (panel, colours) in puzzle.faces.iter().zip(faces) {
        for ((slot, sticker), own) in panel.stickers(puzzle).zip(colours) {
            seen[slot].extend((own != BLANK).then_some((sticker, &own[..])));
        }
    }
    let mut kinds: BTreeMap<BTreeSet<Piece>, Vec<(usize, u8)>> = BTreeMap::new();
    for (set, slots) in puzzle.slots_by_set() {
        let poses = |home: usize| {
            (0..set.twists).map(move |gain| (home, puzzle.solved[home].twisted(gain)))
        };
        let all = Vec::from_iter(
            slots
                .clone()
                .flat_map(poses)
                .map(|(home, piece)| (piece, puzzle.colours_of(home, piece))),
        );
        for slot in slots {
            // A fixed centre is at home, whether or not its colour is given.
            let is_centre = centres.contains(&slot);
            let fits = |(piece, colours): &&(Piece, Vec<&str>)| {
                (!is_centre || piece.id == puzzle.solved[slot].id)
                    && seen[slot]
                        .iter()
                        .all(|&(sticker, own)| colours.get(sticker) == scheme.get(own))
            };
            let pieces: BTreeSet<Piece> =
                all.iter().filter(fits).map(|&(piece, _)| piece).collect();
            let untwisted = |twist: u8| (twisted(&pieces, set.twists - twist), twist);
            let Some((pieces, twist)) =
                (0..set.twists).map(untwisted).min().filter(|_| !pieces.is_empty())
            else {
                let colours = Vec::from_iter(seen[slot].iter().map(|&(_, own)| own)).join(", ");
                return Err(StickerError::NoSuchPiece { place: place(puzzle, slot), colours });
            };
            kinds.entry(pieces).or_default().push((slot, twist));
        }
    }
    let kind = |(pieces, slots): (BTreeSet<Piece>, Vec<(usize, u8)>)| {
        let mut homes = Vec::new();
        for (home, piece) in puzzle.solved.iter().enumerate() {
            let period = (1..piece.twists).find(|&gain| twisted(&pieces, gain) == pieces);
            let fits = |&twist: &u8| pieces.contains(&piece.twisted(piece.twists - twist));
            if (0..piece.twists).any(|twist| fits(&twist)) {
                homes.extend(
                    (0..period.unwrap_or(piece.twists)).filter(fits).map(|twist| (home, twist)),
                );
            }
        }
        Kind { pieces, slots, homes }
    };
    let mut kinds: Vec<Kind> = kinds.into_iter().map(kind).collect();
    kinds.sort_by_key(|kind| kind.homes.len());
    Ok(kinds)
}

/// The ways to give each piece a home.
fn ways_home(kinds: &[Kind]) -> Result<Vec<Homes>, StickerError> {
    // Each piece as its kind, and the number of that kind that come after it.
    let pieces = kinds.iter().enumerate();
    let pieces =
        pieces.flat_map(|(at, kind)| (0..kind.slots.len()).rev().map(move |more| (at, more)));
    let pieces: Vec<(usize, usize)> = pieces.collect();
    let mut homes: Homes = vec![None; pieces.len()];
    let mut found = Vec::new();
    // For each piece so far, the index of its home among its kind's. Those of one kind go up.
    let mut chosen: Vec<usize> = Vec::new();
    let mut next = 0;
    for _ in 0..limits::BLANK_GOALS * TRIES_PER_GOAL {
        let free = pieces.get(chosen.len()).and_then(|&(kind, more)| {
            let own = &kinds[kind].homes;
            let mut free = (next..own.len()).filter(|&at| homes[own[at].0].is_none());
            let first = free.next()?;
            (free.take(more).count() == more).then_some((kind, more, first))
        });
        if let Some((kind, more, at)) = free {
            let (home, twist) = kinds[kind].homes[at];
            homes[home] = Some((kind, twist));
            chosen.push(at);
            next = if more > 0 { at + 1 } else { 0 };
            continue;
        }
        found.extend((chosen.len() == pieces.len()).then(|| homes.clone()));
        if found.len() > limits::BLANK_GOALS {
            break;
        }
        let Some(at) = chosen.pop() else { return Ok(found) };
        homes[kinds[pieces[chosen.len()].0].homes[at].0] = None;
        next = at + 1;
    }
    Err(StickerError::TooManyGoals)
}
