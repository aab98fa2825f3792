//! A scramble that lists pieces and twists.

use std::cmp::Reverse;
use std::collections::HashMap;

use cubarium_files::{FileError, Token};
use cubarium_twist::{Ignore, Piece, Position, Puzzle};

use super::body::Vectors;
use crate::labels::labels;

/// The position of a body, and what it leaves open. An old-style one counts its pieces from 1.
pub(super) fn read(
    body: &[Vectors<'_>],
    is_old_style: bool,
    label: Token<'_>,
    puzzle: &Puzzle,
) -> Result<(Position, Ignore), FileError> {
    let places: Vec<&str> = puzzle.places().collect();
    let mut pieces: Vec<Piece> =
        puzzle.solved.iter().map(|&piece| Piece { twist: 0, ..piece }).collect();
    let mut open = Ignore::default();
    for vectors in body {
        let mut unplaced = Vec::new();
        for (index, home) in homes(vectors, is_old_style, puzzle)?.into_iter().enumerate() {
            let piece = puzzle.solved[home];
            let twist = vectors.twists.get(index);
            let is_open = |word: &Token<'_>| word.starts_with('?');
            unplaced.extend(is_open(&vectors.pieces[index]).then(|| places[home].to_owned()));
            open.twists.extend(
                (twist.is_some_and(is_open) && piece.twists > 1).then(|| places[home].to_owned()),
            );
            let twist = vectors
                .twist_of(twist.map(|&word| supplied(word)).filter(|word| !word.is_empty()))?;
            pieces[vectors.slots.start + index] = Piece { twist: twist % piece.twists, ..piece };
        }
        open.places.extend((unplaced.len() > 1).then_some(unplaced));
    }
    Ok((Position::new(pieces).map_err(|error| label.error(error))?, open))
}

/// A number without the `?` that leaves it open. It may be empty.
fn supplied(word: Token<'_>) -> Token<'_> {
    word.at(word.as_str().strip_prefix('?').unwrap_or(word.as_str()))
}

/// For each of a set's places, the slot where its piece belongs. Pieces have the definition's numbers,
/// with or without its gaps, or else each that of its place, even where they are identical.
fn homes(
    vectors: &Vectors<'_>,
    is_old_style: bool,
    puzzle: &Puzzle,
) -> Result<Vec<usize>, FileError> {
    let first = i64::from(is_old_style);
    let slots = vectors.slots.clone();
    let number =
        |&word: &Token<'_>| match supplied(word) {
            number if !number.is_empty() => {
                Ok(Some(i64::from(number.number::<u32>("the number of a piece")?) - first))
            }
            _ if puzzle.rules.is_empty() => Ok(None),
            _ => Err(word
                .error("where moves can be blocked, an open piece needs its number, as in `?3`")),
        };
    let numbers: Vec<Option<i64>> = vectors.pieces.iter().map(number).collect::<Result<_, _>>()?;
    let ranks: Vec<i64> =
        labels(puzzle, slots.clone()).into_iter().map(|label| label as i64).collect();
    let by_place: Vec<i64> = (0..slots.len() as i64).collect();
    let numberings = [puzzle.labels.get(slots.clone()).unwrap_or(&ranks), &ranks, &by_place];
    let tries = numberings.map(|known| matched(&numbers, known).map_err(|stray| (stray, known)));
    // The numbering that explains most of the list tells best where the slip is.
    let misfit =
        |homes: &Result<_, (usize, _)>| homes.as_ref().err().map(|&(stray, _)| Reverse(stray));
    let homes = tries.into_iter().min_by_key(misfit).unwrap_or(Ok(Vec::new()));
    let homes = homes.map_err(|(stray, known)| {
        let word = vectors.pieces[stray];
        let least = known.iter().min().unwrap_or(&0) + first;
        let most = known.iter().max().unwrap_or(&0) + first;
        word.error(match numbers[stray].is_some_and(|number| known.contains(&number)) {
            true => format!("piece {} is there too often", supplied(word)),
            false => format!(
                "this set has no piece {}; its numbers go from {least} to {most}",
                supplied(word)
            ),
        })
    })?;
    Ok(homes.into_iter().map(|home| slots.start + home).collect())
}

/// For each number, the index of an equal label of its own; an open one gets a label that is left
/// over. The error is the index of the first number that finds none.
fn matched(numbers: &[Option<i64>], labels: &[i64]) -> Result<Vec<usize>, usize> {
    let mut free: HashMap<i64, Vec<usize>> = HashMap::new();
    labels
        .iter()
        .enumerate()
        .rev()
        .for_each(|(index, &label)| free.entry(label).or_default().push(index));
    let mut homes = vec![None; numbers.len()];
    for (at, number) in numbers.iter().enumerate() {
        homes[at] =
            number.map(|number| free.get_mut(&number).and_then(Vec::pop).ok_or(at)).transpose()?;
    }
    let mut left: Vec<usize> = free.into_values().flatten().collect();
    left.sort_unstable();
    Ok(homes.into_iter().filter_map(|home| home.or_else(|| left.pop())).collect())
}
