//! `cubarium show`, for twisty puzzles.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use cubarium_render::{Align, Card, Section, Sheet, Swatch, Table, bold, printable, side_by_side};
use cubarium_twist::{Panel, Puzzle, Role, Set};

use super::given::scrambled;
use super::pictures::Painter;
use super::read;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::output::Output;
use crate::report::counted;
use cubarium_api::Source;

const ROLES: [(Role, &str); 3] =
    [(Role::Turn, "moves"), (Role::Rotation, "rotations"), (Role::Alias, "aliases")];

pub(crate) fn show(
    source: &Source,
    scramble: Option<&str>,
    output: Option<&Path>,
    context: &Context,
) -> Result<Outcome, Failure> {
    let puzzle = read(source)?;
    if let Some(output) = Output::for_pictures(output)? {
        let (position, painter) =
            (scrambled(&puzzle, scramble.unwrap_or(""))?, Painter::new(&puzzle));
        let heading = scramble.map_or("Solved".to_owned(), |moves| format!("After {moves}"));
        let card = Card::new(painter.figure(&position, None), heading, "");
        let sheet = Sheet::new(source.title(&puzzle.name), &puzzle.note);
        output.save_sheet(&sheet.with([Section::new("", [card])]), context)?;
        let name = output.path.display().to_string();
        return context
            .emit(|| Json::new().with("written", name), String::new)
            .map(|()| Outcome::Done);
    }
    let names = |role: Role| {
        puzzle
            .moves
            .iter()
            .filter(|named| named.role == role)
            .map(|named| named.name.as_str())
            .collect::<Vec<&str>>()
    };
    let json = || {
        let sets = puzzle.sets.iter().map(|set| {
            Json::new()
                .with("name", &set.name)
                .with("places", &set.places)
                .with("twists", set.twists)
        });
        let json =
            Json::new().with("family", "twist").with("name", &puzzle.name).list("sets", sets);
        ROLES.into_iter().fold(json, |json, (role, key)| json.with(key, names(role)))
    };
    context.emit(json, || {
        let mut text = format!("{}\n", bold(source.title(&puzzle.name)));
        text.extend((!puzzle.note.is_empty()).then(|| printable(&puzzle.note) + "\n"));
        text.extend(
            puzzle
                .slots_by_set()
                .map(|(set, slots)| set_text(&puzzle, set, slots, context.columns())),
        );
        text.extend((!puzzle.faces.is_empty()).then(|| faces_text(&puzzle, context.columns())));
        text += &format!("\n{}\n", bold("moves"));
        let mut table = Table::new(&[("", Align::Left), ("", Align::Left), ("", Align::Left)]);
        for (named, effect) in
            puzzle.moves.iter().zip(puzzle.effects()).filter(|(named, _)| named.role == Role::Turn)
        {
            let cycles = cubarium_twist_formats::write_cycles(&puzzle, effect).unwrap_or_default();
            let room = context.columns().saturating_sub(24).max(20);
            let shown = cycles
                .char_indices()
                .nth(room)
                .map_or(cycles.clone(), |(end, _)| format!("{}…", &cycles[..end]));
            table.row([format!(" {}", named.name), format!("order {}", effect.order()), shown]);
        }
        text += &table.to_string();
        for (role, label) in ROLES.into_iter().skip(1).filter(|&(role, _)| !names(role).is_empty())
        {
            text += &format!(
                "\n{}\n{}",
                bold(label),
                wrapped(
                    names(role).into_iter().map(|name| (printable(name), name.chars().count())),
                    context.columns()
                )
            );
        }
        let rules = [
            (puzzle.rules.blocks.len(), "bandaged block"),
            (puzzle.rules.forbidden.len(), "ban"),
            (puzzle.forbidden_pairs.len(), "forbidden pair"),
        ];
        text.extend(
            rules
                .into_iter()
                .filter(|&(count, _)| count > 0)
                .map(|(count, noun)| format!("\n{}; --source lists them.\n", counted(count, noun))),
        );
        text
    })?;
    Ok(Outcome::Done)
}

/// Each face's places, as `--stickers` reads them.
fn faces_text(puzzle: &Puzzle, columns: usize) -> String {
    let places: Vec<&str> = puzzle.places().collect();
    let width = places.iter().map(|place| place.chars().count()).max().unwrap_or(0);
    let face = |(number, panel): (usize, &Panel)| {
        let widest = panel.rows.iter().map(Vec::len).max().unwrap_or(0);
        let row = |row: &Vec<usize>| {
            let names: String =
                row.iter().map(|&slot| format!(" {:width$}", printable(places[slot]))).collect();
            format!("{}{names}\n", " ".repeat((widest - row.len()) * (width + 1) / 2))
        };
        let colour = Swatch::named(&panel.colour, number).draw(0);
        format!(
            " {}:{colour}\n{}",
            printable(&panel.name),
            panel.rows.iter().map(row).collect::<String>()
        )
    };
    let faces: Vec<String> = puzzle.faces.iter().enumerate().map(face).collect();
    format!("\n{}, as --stickers reads them\n{}", bold("faces"), side_by_side(&faces, columns))
}

/// A set's places, each with its stickers if they are known.
fn set_text(puzzle: &Puzzle, set: &Set, slots: Range<usize>, columns: usize) -> String {
    let pieces = &puzzle.solved[slots.clone()];
    let kinds = pieces.iter().map(|piece| piece.id).collect::<BTreeSet<u16>>().len();
    let hidden = pieces.iter().filter(|piece| piece.twists < set.twists).count();
    let facts = [
        Some(counted(pieces.len(), "piece")),
        (kinds < pieces.len()).then(|| format!("of {}", counted(kinds, "kind"))),
        (set.twists > 1).then(|| format!("{} twists each", set.twists)),
        (hidden > 0).then(|| format!("hidden on {hidden}")),
    ];
    let places = set.places.iter().zip(slots).map(|(place, slot)| {
        let colours = puzzle.stickers.get(slot).map_or(&[][..], Vec::as_slice);
        let stickers: String = colours
            .iter()
            .enumerate()
            .map(|(number, colour)| Swatch::named(colour, number).draw(0))
            .collect();
        let width = place.chars().count()
            + colours.iter().map(|colour| colour.chars().count() + 2).sum::<usize>();
        if stickers.is_empty() {
            (printable(place), width)
        } else {
            (format!("{} {stickers} ", printable(place)), width + 2)
        }
    });
    format!(
        "\n{}: {}\n{}",
        bold(&set.name),
        facts.into_iter().flatten().collect::<Vec<String>>().join(", "),
        wrapped(places, columns)
    )
}

/// Sets words, each given with its width, in indented lines.
fn wrapped(words: impl Iterator<Item = (String, usize)>, columns: usize) -> String {
    let (mut lines, mut used) = (vec![String::new()], 0);
    for (word, width) in words {
        if used > 0 && used + 1 + width > columns {
            lines.push(String::new());
            used = 0;
        }
        lines.last_mut().into_iter().for_each(|line| *line += &format!(" {word}"));
        used += 1 + width;
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}
