//! Where the stickers are.

use cubarium_files::{FileError, TomlWriter};
use cubarium_twist::{Definition, Panel};
use serde::Deserialize;
use toml::Spanned;

use super::source::Source;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FaceTable {
    name: String,
    colour: String,
    rows: Vec<Spanned<String>>,
}

pub(super) fn read(
    source: &Source<'_>,
    table: &FaceTable,
    definition: &Definition,
) -> Result<Panel, FileError> {
    let colour = table.colour.to_lowercase();
    let row = |row: &Spanned<String>| -> Result<Vec<usize>, FileError> {
        let slot = |name: &str| {
            let slot = source.slot(&Spanned::new(row.span(), name.to_owned()), definition)?;
            let has_colour = definition.stickers.get(slot).is_some_and(|own| own.contains(&colour));
            has_colour
                .then_some(slot)
                .ok_or_else(|| source.error(row, format!("`{name}` has no {colour} sticker")))
        };
        row.get_ref().split_whitespace().map(slot).collect()
    };
    Ok(Panel::new(&table.name, &colour, table.rows.iter().map(row).collect::<Result<_, _>>()?))
}

pub(super) fn write(toml: &mut TomlWriter, panel: &Panel, places: &[String]) {
    let row = |row: &Vec<usize>| {
        row.iter().map(|&slot| &places[slot][..]).collect::<Vec<&str>>().join(" ")
    };
    toml.array_table("face");
    toml.entry("name", panel.name.as_str());
    toml.entry("colour", panel.colour.as_str());
    toml.entry("rows", panel.rows.iter().map(row).collect::<Vec<String>>());
}
