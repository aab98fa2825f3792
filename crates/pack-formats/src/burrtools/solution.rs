//! Writing a stored solution: where the pieces lie, and the moves that BurrTools plays.

use std::fmt::Display;

use cubarium_files::Losses;
use cubarium_pack::{Cell, Puzzle, Separation};
use cubarium_polycube::Isometry;

use super::entries::Entry;
use super::markup::{Attributes, Markup};
use super::rotations;
use crate::Solution;
use crate::limits::XML_DEPTH;

/// How far BurrTools puts a piece that has left.
const AWAY: i32 = 20_000;
/// The elements around the first separation, and within the last.
const OTHER_DEPTH: usize = 8;

/// A piece of a solution as BurrTools knows it.
#[derive(Clone, Copy, Default)]
struct Slot {
    number: usize,
    hotspot: Cell,
}

/// Writes the `<solution>`, or returns `None` if it is not made of the puzzle's pieces.
pub(super) fn write(
    xml: &mut Markup,
    puzzle: &Puzzle,
    entries: &[Entry],
    solution: &Solution,
    losses: &mut Losses,
) -> Option<()> {
    let origin = puzzle.target.origin();
    let rotations = rotations();
    let mut words: Vec<String> = Vec::new();
    let mut slots = vec![Slot::default(); solution.placements.len()];
    for entry in entries {
        let shape = puzzle.pieces[entry.members[0]].shape.normalised();
        let end = words.len() + entry.most as usize;
        for ((_, placement), slot) in solution
            .placements
            .iter()
            .zip(&mut slots)
            .filter(|((piece, _), _)| entry.members.contains(piece))
        {
            let lying = placement.cells.normalised();
            let turn = rotations.iter().position(|&rotation| shape.turned(rotation) == lying)?;
            let turned =
                shape.moved(Isometry { symmetry: rotations[turn], shift: Cell::default() });
            *slot = Slot {
                number: words.len(),
                hotspot: placement.cells.origin() - origin - turned.origin(),
            };
            words.push(format!("{} {turn}", spaced(slot.hotspot.to_array())));
        }
        (words.len() <= end).then(|| words.resize(end, "x".to_owned()))?;
    }
    xml.line(4).open("solution", &[]).leaf("assembly", &[], &words.join(" "));
    let separations = solution.disassembly.as_ref().map_or(&[][..], |moves| moves.separations());
    if separations.len() + OTHER_DEPTH > XML_DEPTH {
        losses.of_detail(true, "the moves of assemblies with very many pieces");
    } else if let Some(first) = separations.first() {
        (first.pieces.len() == slots.len()).then_some(())?;
        write_separation(xml, separations, 0, &[], &mut slots);
    }
    xml.close("solution");
    Some(())
}

/// A separation with a state before and after each move, and then the separations of its parts.
fn write_separation(
    xml: &mut Markup,
    all: &[Separation],
    index: usize,
    attributes: &Attributes<'_>,
    slots: &mut [Slot],
) {
    let Separation { pieces, slides, removed, remaining, .. } = &all[index];
    let mut pieces = pieces.clone();
    pieces.sort_unstable_by_key(|&piece| slots[piece].number);
    let write_state = |xml: &mut Markup, place: &dyn Fn(usize) -> Cell| {
        xml.line(6).open("state", &[]);
        for (axis, name) in ["dx", "dy", "dz"].into_iter().enumerate() {
            xml.leaf(name, &[], &spaced(pieces.iter().map(|&piece| place(piece).to_array()[axis])));
        }
        xml.close("state");
    };
    let numbers = spaced(pieces.iter().map(|&piece| slots[piece].number));
    xml.line(5).open("separation", attributes);
    xml.leaf("pieces", &[("count", &pieces.len())], &numbers);
    write_state(xml, &|piece| slots[piece].hotspot);
    for slide in slides {
        for &piece in &slide.pieces {
            slots[piece].hotspot = slots[piece].hotspot + slide.shift();
        }
        let away = |piece: usize| {
            if slide.distance.is_none() && slide.pieces.contains(&piece) { AWAY } else { 0 }
        };
        write_state(xml, &|piece| {
            slots[piece].hotspot + slide.towards.normal().map(|step| step * away(piece)).into()
        });
    }
    for (part, kind) in [(removed, "removed"), (remaining, "left")] {
        if let Some(part) = *part {
            write_separation(xml, all, part, &[("type", &kind)], slots);
        }
    }
    xml.close("separation");
}

fn spaced(numbers: impl IntoIterator<Item: Display>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<String>>().join(" ")
}
