//! Where the stickers are.

use cubarium_files::{FileError, TomlWriter};
use cubarium_twist::{Definition, Look, Panel};
use serde::Deserialize;
use toml::Spanned;

use super::source::Source;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FaceTable {
    name: String,
    colour: String,
    rows: Vec<Spanned<String>>,
    outlines: Option<Spanned<Vec<Spanned<String>>>>,
    dials: Option<Spanned<bool>>,
    wedges: Option<Spanned<u16>>,
}

fn outline(source: &Source<'_>, text: &Spanned<String>) -> Result<Vec<[i16; 2]>, FileError> {
    let corner = |word: &str| {
        let (x, y) = word.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?])
    };
    let corners: Option<Vec<[i16; 2]>> = text.get_ref().split_whitespace().map(corner).collect();
    corners.filter(|corners| corners.len() > 2).ok_or_else(|| {
        let message =
            "an outline is three or more corners in whole numbers, such as `0,0 40,0 20,35`";
        source.error(text, message)
    })
}

fn look(source: &Source<'_>, table: &FaceTable, stickers: usize) -> Result<Look, FileError> {
    const JUST_ONE: &str = "a face has just one of `outlines`, `dials` and `wedges`";
    let dials = table.dials.as_ref().filter(|dials| *dials.get_ref());
    match (&table.outlines, dials, &table.wedges) {
        (None, None, None) => Ok(Look::Rows),
        (None, Some(_), None) => Ok(Look::Dials),
        (None, None, Some(start)) if stickers < 4 || *start.get_ref() >= 360 => {
            Err(source.error(start, "a face has four or more wedges, from 0 to 359 degrees"))
        }
        (None, None, Some(start)) => Ok(Look::Wedges(*start.get_ref())),
        (Some(all), None, None) if all.get_ref().len() != stickers => Err(source.error(
            all,
            format!(
                "the rows have {stickers} stickers, and there are {} outlines",
                all.get_ref().len()
            ),
        )),
        (Some(all), None, None) => {
            let outlines = all.get_ref().iter().map(|text| outline(source, text));
            outlines.collect::<Result<_, _>>().map(Look::Outlines)
        }
        (Some(all), ..) => Err(source.error(all, JUST_ONE)),
        (None, Some(dials), Some(_)) => Err(source.error(dials, JUST_ONE)),
    }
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
    let rows = table.rows.iter().map(row).collect::<Result<_, _>>()?;
    let mut panel = Panel::new(&table.name, &colour, rows);
    panel.look = look(source, table, panel.rows.iter().map(Vec::len).sum())?;
    Ok(panel)
}

pub(super) fn write(toml: &mut TomlWriter, panel: &Panel, places: &[String]) {
    let row = |row: &Vec<usize>| {
        row.iter().map(|&slot| &places[slot][..]).collect::<Vec<&str>>().join(" ")
    };
    toml.array_table("face");
    toml.entry("name", panel.name.as_str());
    toml.entry("colour", panel.colour.as_str());
    toml.entry("rows", panel.rows.iter().map(row).collect::<Vec<String>>());
    let outline = |corners: &Vec<[i16; 2]>| {
        corners.iter().map(|[x, y]| format!("{x},{y}")).collect::<Vec<String>>().join(" ")
    };
    match &panel.look {
        Look::Outlines(outlines) => toml.column("outlines", outlines.iter().map(outline)),
        Look::Dials => toml.entry("dials", true),
        Look::Wedges(start) => toml.entry("wedges", u32::from(*start)),
        _ => {}
    }
}
