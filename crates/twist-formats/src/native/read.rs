//! Reading the native format.

use std::collections::{BTreeMap, BTreeSet};

use cubarium_files::{FileError, check_version, parse_toml};
use cubarium_twist::{
    Action, Cuboid, Definition, NamedMove, Puzzle, PuzzleError, Role, Transformation, limits,
};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::customs::{self, NotationTable, ScramblesTable};
use super::faces::{self, FaceTable};
use super::reduction::StageTable;
use super::sets::{self, SetTable};
use super::source::Source;
use super::{VERSION, cycles};

type Name = Spanned<String>;
type Moves = BTreeMap<Name, Spanned<Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    name: Option<String>,
    note: Option<String>,
    cuboid: Option<Name>,
    distinct_centres: Option<Spanned<bool>>,
    any_way_up: Option<bool>,
    #[serde(default)]
    blocks: Vec<Vec<Name>>,
    slices: Option<Vec<Name>>,
    #[serde(default)]
    forbidden_pairs: Vec<[Name; 2]>,
    #[serde(default)]
    set: Vec<SetTable>,
    #[serde(default)]
    face: Vec<FaceTable>,
    #[serde(default)]
    moves: Moves,
    #[serde(default)]
    rotations: Moves,
    #[serde(default)]
    aliases: Moves,
    #[serde(default)]
    forbidden: BTreeMap<Name, Vec<Name>>,
    #[serde(default)]
    notation: NotationTable,
    #[serde(default)]
    scrambles: ScramblesTable,
    #[serde(default)]
    reduction: Vec<StageTable>,
}

/// Reads what happens to a puzzle's pieces, in the cycle notation of the native format.
pub fn read_cycles(text: &str, puzzle: &Puzzle) -> Result<Transformation, FileError> {
    Ok(cycles::read(&Source::new(text), &Spanned::new(0..text.len(), text.to_owned()), puzzle)?.0)
}

pub(crate) fn read(text: &str) -> Result<Puzzle, FileError> {
    check_version(text, VERSION)?;
    let source = &Source::new(text);
    let file = parse_toml::<File>(text)?;
    let mut definition = pieces(source, &file)?;
    definition.name = file.name.unwrap_or(definition.name);
    definition.note = file.note.unwrap_or(definition.note);
    definition.any_way_up = file.any_way_up.unwrap_or(definition.any_way_up);
    if !file.face.is_empty() {
        let faces = file.face.iter().map(|table| faces::read(source, table, &definition));
        definition.faces = faces.collect::<Result<_, _>>()?;
    }
    // A name of the file's own goes before a cuboid's alias.
    let is_taken = |name: &str| {
        [&file.moves, &file.rotations, &file.aliases].iter().any(|table| table.contains_key(name))
    };
    definition.moves.retain(|named| named.role != Role::Alias || !is_taken(&named.name));
    if !file.moves.is_empty() {
        // A cuboid's own moves then serve only to make the file's.
        definition
            .moves
            .iter_mut()
            .filter(|named| named.role == Role::Turn)
            .for_each(|named| named.role = Role::Alias);
    }

    let mut listed: Vec<(&Name, &Spanned<Value>, Role)> = Vec::new();
    for (table, role) in
        [(&file.moves, Role::Turn), (&file.rotations, Role::Rotation), (&file.aliases, Role::Alias)]
    {
        listed.extend(table.iter().map(|(name, value)| (name, value, role)));
    }
    listed.sort_by_key(|(name, ..)| name.span().start);
    if (listed.len() + definition.moves.len()) * definition.solved.len() > limits::MOVE_ENTRIES {
        return Err(FileError::new(PuzzleError::TooLarge));
    }
    let generated = definition.moves.len();
    for &(name, value, role) in &listed {
        let action = action(source, value, &definition)?;
        definition.moves.push(NamedMove::new(name.get_ref(), action, role));
    }
    if let Some(slices) = &file.slices {
        definition.moves.iter_mut().for_each(|named| named.is_slice = false);
        for name in slices {
            let named = definition.moves.iter_mut().find(|named| named.name == *name.get_ref());
            named
                .ok_or_else(|| {
                    source.error(name, format!("there is no move `{}`", name.get_ref()))
                })?
                .is_slice = true;
        }
    }

    definition.rules.blocks = blocks(source, &file.blocks, &definition)?;
    for (place, pieces) in &file.forbidden {
        for piece in pieces {
            let ban = (
                source.slot(place, &definition)?,
                definition.solved[source.slot(piece, &definition)?].id,
            );
            definition.rules.forbidden.push(ban);
        }
    }
    let names = |pair: &[Name; 2]| pair.each_ref().map(|name| name.get_ref().clone());
    definition.forbidden_pairs = file.forbidden_pairs.iter().map(names).collect();
    let customary = customs::read(&file.notation, &file.scrambles, &mut definition);
    // A cuboid's own stages may not suit moves of the file's, under the same names.
    if !file.reduction.is_empty() || !listed.is_empty() {
        definition.reduction = file.reduction.iter().map(StageTable::stage).collect();
    }
    let puzzle = Puzzle::new(definition).map_err(|error| {
        if let PuzzleError::UnknownMove(odd)
        | PuzzleError::Pair(odd, _)
        | PuzzleError::TurnOver(odd) = &error
            && let Some(name) = customary.iter().find(|name| name.get_ref() == odd)
        {
            return source.error(name, &error);
        }
        if let PuzzleError::ForbiddenPair(banned) = &error
            && let Some(name) =
                file.forbidden_pairs.iter().flatten().find(|name| name.get_ref() == banned)
        {
            return source.error(name, &error);
        }
        match error.faulty_move().and_then(|index| listed.get(index.checked_sub(generated)?)) {
            Some((name, ..)) => source.error(name, &error),
            None if error == PuzzleError::NoMoves => {
                FileError::new(error).with_help("add [moves], with lines such as `U = \"(A B C)\"`")
            }
            None => FileError::new(error),
        }
    })?;
    file.reduction.iter().try_for_each(|stage| stage.check(source, &puzzle))?;
    Ok(puzzle)
}

fn pieces(source: &Source<'_>, file: &File) -> Result<Definition, FileError> {
    match (&file.cuboid, &file.distinct_centres) {
        (Some(size), _) if !file.set.is_empty() => {
            Err(source.error(size, "a cuboid has its own sets, so the file can have no [[set]]"))
        }
        (Some(size), distinct) => {
            let cuboid: Cuboid =
                size.get_ref().parse().map_err(|error| source.error(size, error))?;
            Ok(if distinct.as_ref().is_some_and(|distinct| *distinct.get_ref()) {
                cuboid.with_distinct_centres()
            } else {
                cuboid
            }
            .definition())
        }
        (None, Some(distinct)) => {
            Err(source.error(distinct, "`distinct_centres` goes with `cuboid`"))
        }
        (None, None) if file.set.is_empty() => Err(FileError::new(PuzzleError::NoPlaces)
            .with_help("add a [[set]] with a name and places, or `cuboid = \"2x2x3\"`")),
        (None, None) => sets::read(source, &file.set),
    }
}

fn action(
    source: &Source<'_>,
    value: &Spanned<Value>,
    definition: &Definition,
) -> Result<Action, FileError> {
    match value.get_ref() {
        Value::String(text) => {
            cycles::read(source, &Spanned::new(value.span(), text.clone()), definition)
                .map(|(effect, carried)| Action::Effect(effect, carried))
        }
        Value::Table(table)
            if table.len() == 1
                && let Some(Value::String(text)) = table.get("sequence") =>
        {
            Ok(Action::Sequence(text.clone()))
        }
        _ => Err(source
            .error(value, "a move is cycles in quotes, or `{ sequence = \"R U\" }`")
            .with_help("keys such as `blocks` belong at the top of the file, before any [table]")),
    }
}

/// The numbers of each block's pieces. A rule cannot tell identical pieces apart, so it must take all.
fn blocks(
    source: &Source<'_>,
    blocks: &[Vec<Name>],
    definition: &Definition,
) -> Result<Vec<Vec<u16>>, FileError> {
    let homes = sets::homes(&definition.solved, 0..definition.solved.len());
    let block = |names: &Vec<Name>| {
        let slots: Vec<usize> =
            names.iter().map(|name| source.slot(name, definition)).collect::<Result<_, _>>()?;
        let glued: BTreeSet<usize> = slots.iter().copied().collect();
        let piece = |(name, &slot): (&Name, &usize)| {
            let id = definition.solved[slot].id;
            let loose = homes[&id].iter().find(|twin| !glued.contains(twin));
            let Some(twin) = loose.and_then(|&twin| definition.places().nth(twin)) else {
                return Ok(id);
            };
            let own = name.get_ref();
            let message = format!(
                "`{own}` is glued, so it is not identical to `{twin}`, which is not in this block"
            );
            let help = "take it out of `identical`, or for a cuboid set `distinct_centres = true`";
            Err(source.error(name, message).with_help(help))
        };
        names.iter().zip(&slots).map(piece).collect()
    };
    blocks.iter().map(block).collect()
}
