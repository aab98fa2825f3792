//! The moves that take a packing apart and build it, in words and as JSON.

use cubarium_pack::{Cell, Disassembly, Separation, Slide, Verdict};
use cubarium_polycube::{Axis, Face};
use cubarium_render::bold;

use crate::json::Json;

/// The one word for a direction that a drawing of layers does not explain.
const COMPASS: &str = " (the front is at the foot of each layer)";

/// The ways to speak of one direction.
struct Words {
    key: &'static str,
    /// After a number of cells.
    along: &'static str,
    out: &'static str,
    from: &'static str,
}

fn words(face: Face) -> Words {
    let [key, along, out, from] = match face {
        Face::Up => ["up", "up", "upwards", "from above"],
        Face::Down => ["down", "down", "downwards", "from below"],
        Face::Front => ["front", "to the front", "to the front", "from the front"],
        Face::Back => ["back", "to the back", "to the back", "from the back"],
        Face::Right => ["right", "to the right", "to the right", "from the right"],
        Face::Left => ["left", "to the left", "to the left", "from the left"],
    };
    Words { key, along, out, from }
}

/// The keys that say whether and how a packing comes apart.
pub(super) fn verdict_json(verdict: &Verdict, with_moves: bool) -> Json {
    let word = match verdict {
        Verdict::Apart(_) => "apart",
        Verdict::Locked => "locked",
        Verdict::Undecided(_) => "undecided",
    };
    let moves = verdict
        .disassembly()
        .filter(|_| with_moves)
        .map(|moves| Json::new().with("level", moves.level().moves()).and(json(moves)));
    Json::new().with("verdict", word).and(moves)
}

pub(super) fn json(disassembly: &Disassembly) -> Json {
    let slides = disassembly.separations().iter().flat_map(|separation| {
        separation.slides.iter().map(|slide| {
            (Json::new().with("part", &separation.pieces).with("pieces", &slide.pieces))
                .with("towards", words(slide.towards).key)
                .with("distance", slide.distance)
        })
    });
    Json::new().list("moves", slides)
}

/// Puts moves into words, calling pieces by their labels in a drawing.
pub(super) struct Narrator<'a> {
    pub(super) labels: &'a [String],
    pub(super) disassembly: &'a Disassembly,
}

impl Narrator<'_> {
    pub(super) fn taking_apart(&self) -> String {
        let (mut steps, mut at_hand) = (Vec::new(), Some(0));
        for (index, separation) in self.disassembly.separations().iter().enumerate() {
            if at_hand != Some(index) {
                steps.push(format!("Turn to {}.", self.listed(&separation.pieces)));
            }
            steps.extend(separation.slides.iter().map(|slide| match slide.distance {
                Some(_) => self.sliding(slide, slide.towards),
                None => format!(
                    "Take {} out {}.",
                    self.together(&slide.pieces),
                    words(slide.towards).out
                ),
            }));
            at_hand = separation.remaining;
        }
        self.numbered("To take it apart", &steps)
    }

    pub(super) fn building(&self) -> String {
        let mut shifts = vec![Cell::default(); self.labels.len()];
        let shift_by = |shifts: &mut [Cell], slide: &Slide, by: Cell| {
            slide.pieces.iter().for_each(|&piece| shifts[piece] = shifts[piece] + by);
        };
        self.disassembly.slides().for_each(|slide| shift_by(&mut shifts, slide, slide.shift()));

        // Single pieces that go straight to their places, from one side, make one step.
        let (mut steps, mut row): (Vec<String>, Vec<(usize, Face)>) = (Vec::new(), Vec::new());
        for Separation { pieces, slides, removed, remaining, .. } in
            self.disassembly.separations().iter().rev()
        {
            let Some((entry, slides)) = slides.split_last() else { continue };
            let rest: Vec<usize> = pieces
                .iter()
                .copied()
                .filter(|piece| entry.pieces.binary_search(piece).is_err())
                .collect();
            if remaining.is_none() {
                self.end_row(&mut row, &mut steps);
                // A part that is put in whole has been built already, just before this.
                let opening =
                    if steps.is_empty() { "Start" } else { "Set that aside, and start anew" };
                steps.push(format!("{opening} with {}.", self.together(&rest)));
            }
            let short = shifts[entry.pieces[0]] - shifts[rest[0]];
            if let ([piece], true) = (&entry.pieces[..], short == Cell::default()) {
                row.push((*piece, entry.towards));
            } else {
                self.end_row(&mut row, &mut steps);
                steps.push(self.adding(entry, rest[0], removed.is_some(), short));
            }
            for slide in slides.iter().rev() {
                self.end_row(&mut row, &mut steps);
                steps.push(self.sliding(slide, slide.towards.opposite()));
                shift_by(&mut shifts, slide, Cell::default() - slide.shift());
            }
        }
        self.end_row(&mut row, &mut steps);
        self.numbered("To build it", &steps)
    }

    fn end_row(&self, row: &mut Vec<(usize, Face)>, steps: &mut Vec<String>) {
        for alike in std::mem::take(row).chunk_by(|a, b| a.1 == b.1) {
            let labels: Vec<&str> =
                alike.iter().map(|&(piece, _)| &self.labels[piece][..]).collect();
            let from = words(alike[0].1).from;
            steps.push(match labels[..] {
                [only] => format!("Add {only} {from}."),
                _ => format!("Add {from}, in this order: {}.", labels.join(", ")),
            });
        }
    }

    /// Putting pieces in, which stop `short` of their final place beside the piece `anchor`.
    fn adding(&self, entry: &Slide, anchor: usize, was_built_aside: bool, short: Cell) -> String {
        let (first, anchor) = (&self.labels[entry.pieces[0]], &self.labels[anchor]);
        let onto =
            if was_built_aside { format!(" to the part with {anchor}") } else { String::new() };
        let offsets = Axis::ALL.into_iter().filter(|&axis| short.along(axis) != 0).map(|axis| {
            let face = if short.along(axis) > 0 { axis.face() } else { axis.face().opposite() };
            format!("{} {}", short.along(axis).abs(), words(face).along)
        });
        let offsets = in_a_row(&offsets.collect::<Vec<String>>());
        let stop = if offsets.is_empty() {
            offsets
        } else {
            format!(", so that {first} is {offsets} from its final place against {anchor}")
        };
        format!("Add {}{onto} {}{stop}.", self.together(&entry.pieces), words(entry.towards).from)
    }

    fn sliding(&self, slide: &Slide, towards: Face) -> String {
        format!(
            "Slide {} by {} {}.",
            self.listed(&slide.pieces),
            slide.distance.unwrap_or(0),
            words(towards).along
        )
    }

    fn together(&self, pieces: &[usize]) -> String {
        self.listed(pieces) + if pieces.len() > 1 { " together" } else { "" }
    }

    fn listed(&self, pieces: &[usize]) -> String {
        in_a_row(&pieces.iter().map(|&piece| self.labels[piece].clone()).collect::<Vec<String>>())
    }

    fn numbered(&self, title: &str, steps: &[String]) -> String {
        if steps.is_empty() {
            return String::new();
        }
        let has_depth = self.disassembly.slides().any(|slide| slide.towards.axis() == Axis::Y);
        let width = steps.len().to_string().len() + 1;
        let lines =
            steps.iter().zip(1..).map(|(step, number)| format!("{number:>width$}. {step}\n"));
        format!(
            "\n{}{}\n{}",
            bold(title),
            if has_depth { COMPASS } else { "" },
            lines.collect::<String>()
        )
    }
}

fn in_a_row(items: &[String]) -> String {
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
