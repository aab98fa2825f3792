//! `cubarium show --cut-list`: the sticks to saw and glue.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cubarium_pack::{Colour, Piece, Puzzle, Shape};
use cubarium_render::{Align, Card, Cut, Section, Sheet, Stick, Swatch, Table, bold, side_by_side};

use super::draw;
use super::pictures::{all_pieces, copies_to_make, numbered, within_limit};
use crate::context::Context;
use crate::failure::Failure;
use crate::json::Json;
use crate::output::Output;
use crate::report::counted;

struct Entry {
    piece: Piece,
    copies: u32,
    cut: Cut,
}

impl Entry {
    fn heading(&self) -> String {
        match self.copies {
            1 => self.piece.name.clone(),
            copies => format!("{} ×{copies}", self.piece.name),
        }
    }

    fn sum(&self) -> String {
        let length =
            |stick: &Stick| draw::with_colour(&stick.length.to_string(), Colour(stick.colour));
        let sum = self.cut.sticks.iter().map(length).collect::<Vec<String>>().join(" + ");
        if self.cut.is_fewest { sum } else { sum + ", though fewer sticks may make it" }
    }

    fn json(&self) -> Json {
        let stick = |stick: &Stick| {
            let cells: Vec<[i32; 3]> = stick.cells().map(|cell| cell.to_array()).collect();
            Json::new()
                .with("length", stick.length)
                .with("cells", cells)
                .and(colour_json(stick.colour))
        };
        (Json::new().with("name", &self.piece.name).with("copies", self.copies))
            .with("fewest", self.cut.is_fewest)
            .list("sticks", self.cut.sticks.iter().map(stick))
    }

    /// The piece's layers, with a letter for each stick.
    fn text(&self, columns: usize) -> String {
        let sticks = self.cut.sticks.iter().enumerate();
        let label =
            |number: usize| ('a'..='z').nth(number).map_or((number + 1).to_string(), String::from);
        let swatch = |number: usize| {
            let colour = Colour(self.cut.sticks[number].colour);
            Swatch::numbered(&draw::with_colour(&label(number), colour), number)
        };
        let cells =
            sticks.flat_map(|(number, stick)| stick.cells().map(move |cell| (cell, number)));
        let layers = draw::by_label(&Shape::labelled(cells), swatch, columns);
        format!(" {}: {}\n{layers}", bold(&self.heading()), self.sum())
    }
}

fn colour_json(colour: u8) -> Option<Json> {
    (colour > 0).then(|| Json::new().with("colour", colour))
}

/// Prints or draws the cut list, with lengths in millimetres too if a `cell` has a size.
pub(super) fn run(
    puzzle: &Puzzle,
    title: &str,
    cell: Option<f64>,
    output: Option<Output<'_>>,
    context: &Context,
) -> Result<(), Failure> {
    let pieces = all_pieces(puzzle);
    within_limit(pieces.iter().map(|piece| piece.shape.len() as u64).sum(), "the pieces")?;
    let mut entries = Vec::new();
    // The sticks of each length and colour, in the reverse of the order to list them in.
    let mut totals = BTreeMap::<(usize, Reverse<u8>), u64>::new();
    for piece in pieces {
        context.job().check()?;
        let copies = copies_to_make(&piece, puzzle);
        let cut = Cut::by_colour(&numbered(&piece.shape));
        for stick in &cut.sticks {
            *totals.entry((stick.length, Reverse(stick.colour))).or_default() += u64::from(copies);
        }
        entries.push(Entry { piece, copies, cut });
    }
    let length = |cells: u64| match cell {
        Some(side) => format!(
            "{} ({} mm)",
            counted(cells, "cell"),
            (cells as f64 * side * 100.0).round() / 100.0
        ),
        None => counted(cells, "cell"),
    };
    let lines = || {
        totals.iter().rev().map(|(&(cells, Reverse(colour)), &count)| {
            let colour = if colour > 0 { format!(", in colour {colour}") } else { String::new() };
            [counted(count, "stick"), length(cells as u64) + &colour]
        })
    };
    let stock: u64 = totals.iter().map(|(&(cells, _), count)| cells as u64 * count).sum();
    let summary = format!("{} of square stock in all, and more for the saw's cuts", length(stock));
    let title = format!("{title}: cut list");

    if let Some(output) = &output {
        let cards =
            entries.iter().map(|entry| Card::new(entry.cut.figure(), entry.heading(), entry.sum()));
        let sticks: Vec<String> = lines().map(|line| line.join(" of ")).collect();
        let sections = [
            Section::new("Saw", []).with_text(sticks.join("\n")),
            Section::new("Glue", cards).with_text("Each stick is marked with its length in cells."),
        ];
        output.save_sheet(&Sheet::new(&title, &summary).with(sections), context)?;
    }
    let total = |(&(length, Reverse(colour)), count): (&(usize, Reverse<u8>), &u64)| {
        Json::new().with("length", length).with("count", count).and(colour_json(colour))
    };
    context.emit(
        || {
            Json::new()
                .list("pieces", entries.iter().map(Entry::json))
                .list("sticks", totals.iter().rev().map(total))
                .and(cell.map(|side| Json::new().with("cell_mm", side)))
        },
        || {
            let mut table = Table::new(&[("saw", Align::Right), ("each of", Align::Left)]);
            for line in lines() {
                table.row(line);
            }
            let drawings: Vec<String> =
                entries.iter().map(|entry| entry.text(context.columns())).collect();
            let drawings = side_by_side(&drawings, context.columns());
            format!(
                "{}\n\n{table}\n{summary}.\nEach letter is one stick:\n\n{drawings}",
                bold(&title)
            )
        },
    )
}
