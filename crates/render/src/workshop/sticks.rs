//! Cutting a piece into the fewest straight sticks.
//!
//! The first cell in reading order that no stick has yet must begin one, which runs right, to the
//! front or down. The search tries each of those at each length, and gives up a branch once the
//! cells that are left need too many sticks even at the greatest length.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use cubarium_polycube::{Axis, Cell, Shape};

#[cfg(feature = "pictures")]
use crate::isometric::{self, Body};
#[cfg(feature = "pictures")]
use crate::{Figure, Swatch};

/// The search stops after this many sticks have been tried, with the best cut that it has found.
const MOST_TRIES: u32 = 200_000;
/// A piece with more cells is cut by always taking the longest stick.
const MOST_SEARCHED_CELLS: usize = 512;

/// A straight run of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stick {
    /// Its first cell.
    pub start: Cell,
    /// The way that it runs from there.
    pub axis: Axis,
    /// The number of its cells.
    pub length: usize,
    /// The number of their colour, or 0 if they have none.
    pub colour: u8,
}

impl Stick {
    /// Its cells, from the first.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(self.start), move |cell| Some(cell.beyond(self.axis.face())))
            .take(self.length)
    }
}

/// The sticks to saw and glue for one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut {
    /// The sticks, the longest first.
    pub sticks: Vec<Stick>,
    /// Whether it is proved that no fewer would do, as it is for pieces of any usual size.
    pub is_fewest: bool,
}

struct Search<'a> {
    shape: &'a Shape,
    cells: Vec<Cell>,
    is_cut: Vec<bool>,
    longest: usize,
    sticks: Vec<Stick>,
    best: Vec<Stick>,
    tries: u32,
}

impl Search<'_> {
    /// The longest stick of uncut cells from `start`.
    fn run(&self, start: Cell, axis: Axis) -> Stick {
        let is_free = |cell: &Cell| self.shape.index_of(*cell).is_some_and(|at| !self.is_cut[at]);
        let endless = Stick { start, axis, length: usize::MAX, colour: 0 };
        Stick { length: endless.cells().take_while(is_free).count(), ..endless }
    }

    fn mark(&mut self, stick: Stick, is_cut: bool) {
        for at in stick.cells().filter_map(|cell| self.shape.index_of(cell)) {
            self.is_cut[at] = is_cut;
        }
    }

    fn cut_greedily(&mut self) {
        for at in 0..self.cells.len() {
            let [x, y, z] = Axis::ALL.map(|axis| self.run(self.cells[at], axis));
            let longest = [z, y, x].into_iter().max_by_key(|stick| stick.length);
            if let Some(stick) = longest.filter(|stick| stick.length > 0) {
                self.mark(stick, true);
                self.best.push(stick);
            }
        }
        self.is_cut.fill(false);
    }

    fn improve(&mut self, left: usize) {
        if self.sticks.len() + left.div_ceil(self.longest) >= self.best.len() {
            return;
        }
        let Some(first) = self.is_cut.iter().position(|is_cut| !is_cut) else {
            return self.best.clone_from(&self.sticks);
        };
        for axis in Axis::ALL {
            let run = self.run(self.cells[first], axis);
            // A single cell is the same stick along every axis.
            for length in (if axis == Axis::X { 1 } else { 2 }..=run.length).rev() {
                if self.tries == MOST_TRIES {
                    return;
                }
                self.tries += 1;
                let stick = Stick { length, ..run };
                self.mark(stick, true);
                self.sticks.push(stick);
                self.improve(left - length);
                self.sticks.pop();
                self.mark(stick, false);
            }
        }
    }
}

impl Cut {
    /// Cuts a piece into as few sticks as can be found.
    pub fn of(piece: &Shape) -> Self {
        let mut search = Search {
            shape: piece,
            cells: piece.cells().collect(),
            is_cut: vec![false; piece.len()],
            longest: piece.extent().into_iter().fold(1, i32::max) as usize,
            sticks: Vec::new(),
            best: Vec::new(),
            tries: if piece.len() > MOST_SEARCHED_CELLS { MOST_TRIES } else { 0 },
        };
        search.cut_greedily();
        search.improve(piece.len());
        search.best.sort_by_key(|stick| Reverse(stick.length));
        let is_fewest =
            search.tries < MOST_TRIES || search.best.len() == piece.len().div_ceil(search.longest);
        Self { sticks: search.best, is_fewest }
    }

    /// Cuts a piece whose cells have colours, by number, into sticks of one colour each.
    pub fn by_colour(piece: &Shape<u8>) -> Self {
        let mut whole = Self { sticks: Vec::new(), is_fewest: true };
        for colour in piece.iter().map(|(_, colour)| colour).collect::<BTreeSet<u8>>() {
            let cut = Self::of(&piece.filtered(|_, own| own == colour).unlabelled());
            whole.sticks.extend(cut.sticks.into_iter().map(|stick| Stick { colour, ..stick }));
            whole.is_fewest &= cut.is_fewest;
        }
        whole.sticks.sort_by_key(|stick| Reverse(stick.length));
        whole
    }

    /// The piece, turned to show it best, with each stick in a colour and marked with its length.
    #[cfg(feature = "pictures")]
    pub fn figure(&self) -> Figure {
        let whole = Shape::labelled(
            self.sticks.iter().flat_map(|stick| stick.cells()).map(|cell| (cell, 0)),
        );
        let turn = isometric::clearest_turn(&whole);
        let swatches: Vec<Swatch> = (self.sticks.iter().enumerate())
            .map(|(number, stick)| Swatch::numbered(&stick.length.to_string(), number))
            .collect();
        let bodies = self.sticks.iter().zip(&swatches).map(|(stick, swatch)| Body {
            cells: Shape::labelled(stick.cells().map(|cell| (cell.turned(turn), stick.colour))),
            swatch,
            is_pale: false,
        });
        let mut figure = Figure::default();
        isometric::draw(&mut figure, &bodies.collect::<Vec<_>>());
        figure
    }
}
