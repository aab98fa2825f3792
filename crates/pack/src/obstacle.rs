//! Short proofs that nothing fits.

use std::fmt;

use hashbrown::HashSet;

use crate::board::Board;
use crate::stock::Stock;
use crate::{Cell, Puzzle};

/// The sums that the search for a proof may form.
const MOST_SUMS: usize = 1 << 20;

/// Why a puzzle has no packing. `Display` gives the argument in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// No choice of pieces has as many cells as must and can be filled.
    Volume {
        /// The least and the most cells of the pieces that fit somewhere.
        pieces: (u128, u128),
        /// The least and the most cells that can be filled.
        target: (usize, usize),
    },
    /// A piece that must be used has no placement.
    FitsNowhere {
        /// Its name.
        piece: String,
    },
    /// No placement covers a cell that must be filled.
    Uncovered {
        /// The cell.
        cell: Cell,
    },
    /// On a chequerboard, the pieces cannot cover the right number of each colour.
    Parity {
        /// The target's cells of each colour.
        cells: [usize; 2],
    },
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = |least: u128, most: u128| {
            if least == most { least.to_string() } else { format!("{least} to {most}") }
        };
        match self {
            Self::Volume { pieces, target } => {
                let (low, high) = (target.0 as u128, target.1 as u128);
                if pieces.0 > high || pieces.1 < low {
                    write!(
                        f,
                        "the pieces have {} cells, and the target takes {}",
                        range(pieces.0, pieces.1),
                        range(low, high)
                    )
                } else {
                    write!(
                        f,
                        "no choice of pieces has the {} cells that the target takes",
                        range(low, high)
                    )
                }
            }
            Self::FitsNowhere { piece } => write!(f, "piece `{piece}` fits nowhere in the target"),
            Self::Uncovered { cell } => write!(f, "no piece can cover the cell at {cell}"),
            Self::Parity { cells: [dark, light] } => write!(
                f,
                "coloured like a chequerboard, the target has {dark} dark and {light} light cells, which the pieces can never match"
            ),
        }
    }
}

/// The stock of a puzzle, unless there is a cheap proof that it has no packing.
pub(crate) fn look_for(puzzle: &Puzzle, board: &Board) -> Result<Stock, Obstacle> {
    let room = board.cells.len();
    let target = (board.required().max(room.saturating_sub(board.max_holes as usize)), room);
    let volume = |only_fitting: bool| {
        let kinds = board.kinds.iter().filter(|kind| !only_fitting || !kind.placements.is_empty());
        let cells = kinds.map(|kind| {
            [kind.least, kind.most].map(|count| u128::from(count) * kind.size() as u128)
        });
        cells.fold((0, 0), |(least, most), own| (least + own[0], most + own[1]))
    };
    let (least, most) = volume(false);
    if least > room as u128 || most < target.0 as u128 {
        return Err(Obstacle::Volume { pieces: (least, most), target });
    }
    if let Some(kind) = board.kinds.iter().find(|kind| kind.least > 0 && kind.placements.is_empty())
    {
        return Err(Obstacle::FitsNowhere { piece: puzzle.pieces[kind.members[0]].name.clone() });
    }
    let mut is_settled: Vec<bool> = board.cells.iter().map(|(_, site)| site.is_optional).collect();
    for placement in
        board.kinds.iter().filter(|kind| kind.most > 0).flat_map(|kind| kind.placements.clone())
    {
        board.cells_of(placement).iter().for_each(|&cell| is_settled[cell as usize] = true);
    }
    if let Some(cell) = is_settled.iter().position(|&is_settled| !is_settled) {
        return Err(Obstacle::Uncovered { cell: board.cells[cell].0 });
    }

    let stock = Stock::of(board).filter(|stock| can_match(board, stock, target.0, |_| false));
    let stock = stock.ok_or(Obstacle::Volume { pieces: volume(true), target })?;
    let is_light = |cell: Cell| (cell.x + cell.y + cell.z) % 2 != 0;
    if !can_match(board, &stock, target.0, is_light) {
        let light = board.cells.iter().filter(|(cell, _)| is_light(*cell)).count();
        return Err(Obstacle::Parity { cells: [room - light, light] });
    }
    Ok(stock)
}

/// Whether the pieces might cover the right numbers of dark and light cells, each lying anywhere,
/// overlaps and all. It says yes if finding out would take long.
fn can_match(
    board: &Board,
    stock: &Stock,
    must_fill: usize,
    is_light: impl Fn(Cell) -> bool,
) -> bool {
    let tally = |cells: &[u32]| {
        let light = cells.iter().filter(|&&cell| is_light(board.cells[cell as usize].0)).count();
        [cells.len() - light, light]
    };
    let mut cells: Vec<u32> = (0..board.cells.len() as u32).collect();
    let all = tally(&cells);
    cells.retain(|&cell| !board.is_optional(cell));
    let required = tally(&cells);
    let mut sums: HashSet<[usize; 2]> = HashSet::from([[0; 2]]);
    let mut formed = 0;
    for (kind, bounds) in board.kinds.iter().zip(&stock.kinds) {
        // A shift keeps all of a piece's colours or changes them all, so its first cell tells which.
        let mut seen = [None; 2];
        let unlike = kind.placements.clone().filter(|&placement| {
            let run = Some(board.run_index(placement));
            std::mem::replace(&mut seen[tally(&board.cells_of(placement)[..1])[1]], run) != run
        });
        let steps: HashSet<[usize; 2]> = unlike.map(|own| tally(board.cells_of(own))).collect();
        let mut latest = sums.clone();
        for copy in 1..=bounds.most {
            formed += latest.len() * steps.len();
            if formed > MOST_SUMS {
                return true;
            }
            let next = latest
                .iter()
                .flat_map(|sum| steps.iter().map(|step| [sum[0] + step[0], sum[1] + step[1]]));
            latest = next.filter(|sum| sum[0] <= all[0] && sum[1] <= all[1]).collect();
            if copy <= bounds.least {
                sums.clear();
            }
            sums.extend(&latest);
        }
    }
    sums.iter()
        .any(|sum| sum[0] >= required[0] && sum[1] >= required[1] && sum[0] + sum[1] >= must_fill)
}
