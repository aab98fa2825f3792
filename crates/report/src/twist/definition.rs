//! A puzzle's pieces, faces and moves.

use std::collections::BTreeSet;
use std::ops::Range;

use cubarium_api::twist::{self, Appearance, Description, Panel, Puzzle, Role, Set};
use cubarium_render::{Align, Swatch, Table, bold, counted, printable, side_by_side};

/// The columns that a move's name and order take, and the fewest that its cycles get.
const NAME_COLUMNS: usize = 24;
const LEAST_CYCLE_COLUMNS: usize = 20;
/// A place with more stickers, such as a dial with its hours, is listed without them.
const MOST_STICKERS_NAMED: usize = 8;

/// The puzzle's note, and its sets of pieces.
pub fn pieces(puzzle: &Puzzle, columns: usize) -> String {
    let note = (!puzzle.note.is_empty()).then(|| printable(&puzzle.note) + "\n");
    let sets = puzzle.slots_by_set().map(|(set, slots)| set_text(puzzle, set, slots, columns));
    note.into_iter().chain(sets).collect()
}

/// What each move does, and the names of the rotations and aliases.
pub fn moves(
    Description { puzzle, rotations, aliases, .. }: &Description,
    columns: usize,
) -> String {
    let mut text = format!("\n{}\n{}", bold("moves"), effects(puzzle, columns));
    for (label, names) in [("rotations", rotations), ("aliases", aliases)] {
        let words = names.iter().map(|name| (printable(name), name.chars().count()));
        let list = format!("\n{}\n{}", bold(label), wrapped(words, columns));
        text.extend((!names.is_empty()).then_some(list));
    }
    text
}

fn effects(puzzle: &Puzzle, columns: usize) -> Table {
    let room = columns.saturating_sub(NAME_COLUMNS).max(LEAST_CYCLE_COLUMNS);
    let mut table = Table::new(&[("", Align::Left), ("", Align::Left), ("", Align::Left)]);
    let all = puzzle.moves.iter().zip(puzzle.effects());
    for (named, effect) in all.filter(|(named, _)| named.role == Role::Turn) {
        let mut cycles = twist::write_cycles(puzzle, effect).unwrap_or_default();
        if let Some((end, _)) = cycles.char_indices().nth(room) {
            cycles.replace_range(end.., "…");
        }
        table.row([format!(" {}", named.name), format!("order {}", effect.order()), cycles]);
    }
    table
}

/// Each face's places, in the order that their colours are typed.
pub fn faces(puzzle: &Puzzle, columns: usize) -> String {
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
    side_by_side(&faces, columns)
}

/// Each face's stickers, in the rows that they are read in.
pub fn appearance(shown: &Appearance, columns: usize) -> String {
    let face = |(name, rows): &(String, Vec<Vec<Swatch>>)| {
        let width = Swatch::common_width(&rows.concat());
        let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
        let row = |row: &Vec<Swatch>| {
            let stickers: String = row.iter().map(|swatch| swatch.draw(width)).collect();
            format!(" {}{stickers}\n", " ".repeat((widest - row.len()) * width / 2))
        };
        format!(" {}:\n{}", printable(name), rows.iter().map(row).collect::<String>())
    };
    side_by_side(&shown.faces.iter().map(face).collect::<Vec<String>>(), columns)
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
        let colours = puzzle.stickers.get(slot).filter(|own| own.len() <= MOST_STICKERS_NAMED);
        let colours = colours.map_or(&[][..], Vec::as_slice);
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
