//! Where the stickers are.

use cubarium_files::{FileError, toml_string};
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

pub(super) fn write(panel: &Panel, places: &[String]) -> String {
    let row = |row: &Vec<usize>| {
        toml_string(&row.iter().map(|&slot| &places[slot][..]).collect::<Vec<&str>>().join(" "))
    };
    format!(
        "\n[[face]]\nname = {}\ncolour = {}\nrows = [{}]\n",
        toml_string(&panel.name),
        toml_string(&panel.colour),
        panel.rows.iter().map(row).collect::<Vec<String>>().join(", ")
    )
}
