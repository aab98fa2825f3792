//! How a puzzle's moves are written, and what is asked of its scrambles.

use cubarium_files::TomlWriter;
use cubarium_twist::Definition;
use serde::Deserialize;
use toml::{Spanned, Value};

type Name = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NotationTable {
    pair: Option<[Name; 2]>,
    #[serde(default)]
    signed: bool,
    turn_over: Option<Name>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScramblesTable {
    least_depth: Option<u16>,
    leaves_free: Option<Name>,
}

/// Puts both tables into the definition, and returns the names of moves that they hold.
pub(super) fn read<'a>(
    notation: &'a NotationTable,
    scrambles: &'a ScramblesTable,
    definition: &mut Definition,
) -> Vec<&'a Name> {
    let text = |name: &Name| name.get_ref().clone();
    definition.notation.pair = notation.pair.as_ref().map(|pair| pair.each_ref().map(text));
    definition.notation.is_signed = notation.signed;
    definition.notation.turn_over = notation.turn_over.as_ref().map(text);
    let own = &mut definition.scrambling;
    own.least_depth = scrambles.least_depth.map_or(own.least_depth, usize::from);
    own.leaves_free = scrambles.leaves_free.as_ref().map(text);
    notation
        .pair
        .iter()
        .flatten()
        .chain(&notation.turn_over)
        .chain(&scrambles.leaves_free)
        .collect()
}

pub(super) fn write(toml: &mut TomlWriter, Definition { notation, scrambling, .. }: &Definition) {
    let mut section = |name: &str, entries: &[(&str, Option<Value>)]| {
        toml.section(
            &[name],
            entries.iter().filter_map(|(key, value)| Some((key, value.clone()?))),
        );
    };
    section(
        "notation",
        &[
            ("pair", notation.pair.as_ref().map(|pair| pair.to_vec().into())),
            ("signed", notation.is_signed.then_some(true.into())),
            ("turn_over", notation.turn_over.clone().map(Value::from)),
        ],
    );
    let least_depth = u32::try_from(scrambling.least_depth).ok().filter(|&depth| depth > 0);
    section(
        "scrambles",
        &[
            ("least_depth", least_depth.map(Value::from)),
            ("leaves_free", scrambling.leaves_free.clone().map(Value::from)),
        ],
    );
}
