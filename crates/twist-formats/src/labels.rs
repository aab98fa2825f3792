//! The numbers and names that other programs' files give to pieces, sets and rotations.

use std::collections::BTreeSet;
use std::ops::Range;

use cubarium_twist::{NamedMove, Puzzle, Role, Transformation, limits};

/// Numbers one set's pieces from its first slot on, in the order of their labels and without gaps.
pub(crate) fn ids(labels: &[u64], first_slot: usize) -> Vec<u16> {
    let distinct: Vec<u64> =
        labels.iter().copied().collect::<BTreeSet<u64>>().into_iter().collect();
    labels
        .iter()
        .map(|label| (first_slot + distinct.partition_point(|other| other < label)) as u16)
        .collect()
}

/// The distinct numbers of one set's pieces, in order. A piece's label in a file is its place here.
pub(crate) fn distinct_ids(puzzle: &Puzzle, slots: Range<usize>) -> Vec<u16> {
    puzzle.solved[slots]
        .iter()
        .map(|piece| piece.id)
        .collect::<BTreeSet<u16>>()
        .into_iter()
        .collect()
}

/// The labels of one set's solved pieces, from 0.
pub(crate) fn labels(puzzle: &Puzzle, slots: Range<usize>) -> Vec<usize> {
    let distinct = distinct_ids(puzzle, slots.clone());
    puzzle.solved[slots].iter().map(|piece| distinct.partition_point(|&id| id < piece.id)).collect()
}

/// The role that twsearch gives a name: `x`, `y2`, `z'` and `UFv` are rotations.
pub(crate) fn role_by_name(name: &str) -> Role {
    let is_axis = matches!(name.strip_suffix(['2', '\'']).unwrap_or(name), "x" | "y" | "z");
    let is_viewed = name.strip_suffix('v').is_some_and(|stem| {
        !stem.is_empty() && stem.chars().all(|c| c == '_' || c.is_ascii_uppercase())
    });
    if is_axis || is_viewed { Role::Rotation } else { Role::Turn }
}

/// The turns and rotations, under ASCII names from which [`role_by_name`] gives their roles, and whether
/// any had to be renamed.
pub(crate) fn exported_moves(puzzle: &Puzzle) -> (Vec<(String, &Transformation)>, bool) {
    let mut taken: BTreeSet<String> = puzzle.moves.iter().map(|named| named.name.clone()).collect();
    let mut any_renamed = false;
    let mut name = |named: &NamedMove| {
        // Signs and the slash go by the names that cubing.js gives them.
        let borrowed = match named.name.strip_suffix('+') {
            Some(family) if puzzle.notation.is_signed => format!("{family}_PLUS_"),
            _ => named.name.replace('/', "_SLASH_"),
        };
        if borrowed != named.name && borrowed.is_ascii() && taken.insert(borrowed.clone()) {
            return borrowed;
        } else if role_by_name(&named.name) == named.role && named.name.is_ascii() {
            return named.name.clone();
        }
        any_renamed = true;
        let capitals: String = named
            .name
            .chars()
            .filter(char::is_ascii_alphabetic)
            .map(|c| c.to_ascii_uppercase())
            .collect();
        let candidates = (1..).map(|bars| {
            if named.role == Role::Rotation {
                format!("{capitals}{}v", "_".repeat(bars))
            } else {
                named.name.replace(|c: char| !c.is_ascii(), "X") + &"_".repeat(bars)
            }
        });
        candidates.into_iter().find(|candidate| taken.insert(candidate.clone())).unwrap_or_default()
    };
    let moves =
        puzzle.moves.iter().zip(puzzle.effects()).filter(|(named, _)| named.role != Role::Alias);
    (moves.map(|(named, effect)| (name(named), effect)).collect(), any_renamed)
}

/// The sets' names as distinct single words, short enough to be read back.
pub(crate) fn exported_sets(puzzle: &Puzzle) -> Vec<String> {
    let mut taken = BTreeSet::from(["end".to_owned()]);
    let name = |name: &str| {
        let word: String = name
            .chars()
            .take(limits::SET_NAME_BYTES / 2)
            .map(|c| if c.is_ascii_alphanumeric() { c } else { '_' })
            .collect();
        let word = if word.starts_with(|c: char| c.is_ascii_alphabetic()) {
            word
        } else {
            format!("SET{word}")
        };
        let numbered = (taken.len()..).map(|number| format!("{word}_{number}"));
        (std::iter::once(word.clone()).chain(numbered))
            .find(|candidate| taken.insert(candidate.to_lowercase()))
            .unwrap_or_default()
    };
    puzzle.sets.iter().map(|set| set.name.as_str()).map(name).collect()
}
