//! Reading definitions and patterns.

use cubarium_files::FileError;
use cubarium_files::limits::JSON_MARKS;
use cubarium_twist::{
    Action, Arrival, Definition, NamedMove, Piece, Puzzle, PuzzleError, Set, Transformation, limits,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::labels::{ids, role_by_name};

/// The aliases are the names of earlier versions of cubing.js.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    #[serde(default)]
    name: String,
    orbits: Value,
    #[serde(alias = "startPieces", alias = "startStateData")]
    default_pattern: Map<String, Value>,
    moves: Map<String, Value>,
    #[serde(alias = "experimentalDerivedMoves")]
    derived_moves: Option<Map<String, Value>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Orbit {
    orbit_name: String,
    num_pieces: usize,
    #[serde(alias = "orientations")]
    num_orientations: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PatternOrbit {
    #[serde(alias = "permutation")]
    pieces: Vec<u64>,
    orientation: Vec<i64>,
    orientation_mod: Option<Vec<u8>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MoveOrbit {
    permutation: Vec<u16>,
    #[serde(alias = "orientation")]
    orientation_delta: Vec<i64>,
}

/// The orbits of a list, or of the object by name that earlier versions have.
fn orbits(text: &str, listed: &Value) -> Result<Vec<Orbit>, FileError> {
    let named = |(name, orbit): (&String, &Value)| {
        let mut orbit = orbit.as_object().cloned().unwrap_or_default();
        orbit.insert("orbitName".to_owned(), name.as_str().into());
        Value::Object(orbit)
    };
    let list =
        listed.as_object().map_or_else(|| listed.clone(), |all| all.iter().map(named).collect());
    Vec::deserialize(list).map_err(|error| error_at(text, &["orbits"], error))
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, FileError> {
    if text.bytes().filter(|byte| b",:[{".contains(byte)).count() > JSON_MARKS {
        return Err(FileError::new(format!(
            "the file is past the limit of {JSON_MARKS} keys and values"
        )));
    }
    let straightened = |error: serde_json::Error| {
        serde_json::from_str(&text.replace(['“', '”'], "\"")).map_err(|_| error)
    };
    serde_json::from_str(text).or_else(straightened).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or(&text[text.len()..]);
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
        FileError::at(
            text,
            &line[line.floor_char_boundary(error.column().saturating_sub(1))..],
            message,
        )
    })
}

/// An error at the last of `keys`, each found after the one before. JSON values keep no places.
fn error_at(text: &str, keys: &[&str], message: impl std::fmt::Display) -> FileError {
    let mut place = &text[..0];
    let mut rest = text;
    for key in keys.iter().map(|key| format!("\"{key}\"")) {
        if let Some(at) = rest.find(&key) {
            (place, rest) = rest[at..].split_at(key.len());
        }
    }
    FileError::at(text, place, message)
}

/// One orbit's part of a pattern or a move, which `keys` lead to.
fn orbit_of<T: DeserializeOwned>(
    text: &str,
    keys: &[&str],
    orbit: Option<&Value>,
    set: &Set,
) -> Result<T, FileError> {
    let orbit = orbit
        .ok_or_else(|| error_at(text, keys, format!("orbit `{}` is missing here", set.name)))?;
    T::deserialize(orbit).map_err(|error| error_at(text, &[keys, &[&set.name]].concat(), error))
}

/// Makes a pattern the solved position.
fn pattern(
    text: &str,
    keys: &[&str],
    orbits: &Map<String, Value>,
    definition: &mut Definition,
) -> Result<(), FileError> {
    let mut pieces = Vec::new();
    let mut all_labels = Vec::new();
    for (set, slots) in definition.slots_by_set() {
        let fault = |message: String| error_at(text, &[keys, &[&set.name]].concat(), message);
        let PatternOrbit { pieces: labels, orientation, orientation_mod } =
            orbit_of(text, keys, orbits.get(&set.name), set)?;
        let moduli = orientation_mod.unwrap_or_else(|| vec![0; slots.len()]);
        if [labels.len(), orientation.len(), moduli.len()] != [slots.len(); 3] {
            return Err(fault(format!(
                "each list of orbit `{}` needs {} numbers",
                set.name,
                slots.len()
            )));
        }
        let shown: Vec<u8> = moduli
            .into_iter()
            .map(|modulus| if modulus == 0 { set.twists } else { modulus })
            .collect();
        if shown.iter().any(|shown| set.twists % shown != 0)
            || orientation.iter().any(|twist| twist.unsigned_abs() >= set.twists.into())
        {
            return Err(fault(format!(
                "an orientation is below {0}, and an orientationMod divides {0}",
                set.twists
            )));
        }
        all_labels.extend(labels.iter().map(|&label| label as i64));
        // Pieces with one number that show their twists differently can be told apart.
        let looks: Vec<u64> = labels
            .iter()
            .zip(&shown)
            .map(|(label, &shown)| label.saturating_mul(256).saturating_add(shown.into()))
            .collect();
        let numbered = ids(&looks, slots.start).into_iter().zip(orientation).zip(shown);
        pieces.extend(numbered.map(|((id, twist), twists)| Piece {
            id,
            twist: twist.rem_euclid(twists.into()) as u8,
            twists,
        }));
    }
    definition.solved = pieces;
    definition.labels = all_labels;
    Ok(())
}

fn effect(
    text: &str,
    name: &str,
    orbits: &Value,
    definition: &Definition,
) -> Result<Transformation, FileError> {
    let mut arrivals = Vec::new();
    for (set, slots) in definition.slots_by_set() {
        let MoveOrbit { permutation, orientation_delta } =
            orbit_of(text, &["moves", name], orbits.get(&set.name), set)?;
        let own = permutation.iter().zip(&orientation_delta).map(|(&from, &twist)| Arrival {
            from,
            twist: twist.rem_euclid(set.twists.into()) as u8,
            twists: set.twists,
        });
        if [permutation.len(), orientation_delta.len()] != [slots.len(); 2]
            || Transformation::new(own.clone()).is_err()
        {
            let message = format!(
                "move `{name}` is no permutation: orbit `{}` needs each number below {} once, and as many twists",
                set.name,
                slots.len()
            );
            return Err(error_at(text, &["moves", name, &set.name], message));
        }
        arrivals.extend(
            own.map(|arrival| Arrival { from: arrival.from + slots.start as u16, ..arrival }),
        );
    }
    Transformation::new(arrivals).map_err(FileError::new)
}

pub(crate) fn read(text: &str) -> Result<Puzzle, FileError> {
    let file: File = parse(text).map_err(|error| {
        if text.contains("\"orbits\"") {
            error
        } else {
            error
                .with_cause(crate::causes::PATTERN_AS_DEFINITION)
                .with_help("a pattern is no definition")
        }
    })?;
    let mut sets = Vec::new();
    let mut places = 0usize;
    for Orbit { orbit_name, num_pieces, num_orientations } in &orbits(text, &file.orbits)? {
        places = places.saturating_add(*num_pieces);
        if places > limits::PLACES
            || orbit_name.len() > limits::SET_NAME_BYTES
            || !(1..=limits::TWISTS.into()).contains(num_orientations)
        {
            let message = format!(
                "an orbit has a short name and 1 to {} orientations, and a puzzle at most {} pieces",
                limits::TWISTS,
                limits::PLACES
            );
            return Err(error_at(text, &["orbits", orbit_name], message));
        }
        sets.push(Set::numbered(orbit_name, *num_pieces, *num_orientations as u8));
    }
    let mut definition = Definition::new(sets);
    definition.name = file.name;
    pattern(text, &["defaultPattern"], &file.default_pattern, &mut definition)?;
    for (name, orbits) in &file.moves {
        let action = Action::Effect(effect(text, name, orbits, &definition)?, Vec::new());
        definition.moves.push(NamedMove::new(name, action, role_by_name(name)));
    }
    for (name, sequence) in
        file.derived_moves.iter().flatten().filter(|(name, _)| !file.moves.contains_key(*name))
    {
        let sequence = sequence.as_str().ok_or_else(|| {
            error_at(text, &["derivedMoves", name], "a derived move is a sequence in quotes")
        })?;
        definition.moves.push(NamedMove::new(
            name,
            Action::Sequence(sequence.to_owned()),
            role_by_name(name),
        ));
    }
    let names: Vec<String> = definition.moves.iter().map(|named| named.name.clone()).collect();
    Puzzle::new(definition).map_err(|error: PuzzleError| match error.faulty_move() {
        Some(index) => error_at(
            text,
            &[if index < file.moves.len() { "moves" } else { "derivedMoves" }, &names[index]],
            &error,
        ),
        None => FileError::new(error),
    })
}

/// The puzzle with a KPuzzle pattern as its solved position, as for one step of a method.
pub fn read_pattern(text: &str, puzzle: &Puzzle) -> Result<Puzzle, FileError> {
    if !puzzle.rules.is_empty() {
        return Err(FileError::new(
            "a pattern renumbers the pieces, which a puzzle with blocks or bans cannot allow",
        ));
    }
    let mut definition = puzzle.clone().into_definition();
    pattern(text, &[], &parse(text)?, &mut definition)?;
    definition.stickers.clear();
    definition.faces.clear();
    Puzzle::new(definition).map_err(FileError::new)
}
