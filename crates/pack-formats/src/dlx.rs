//! Writing a puzzle as exact cover, for Knuth's programs. Its solutions are the raw packings.

use cubarium_files::{FileError, Losses};
use cubarium_pack::{Job, PackError, Packer, PieceKind, Puzzle};

use crate::memory;

pub(crate) fn write(puzzle: &Puzzle, job: &Job, losses: &mut Losses) -> Result<String, FileError> {
    losses.of_detail(true, "the geometry, so that a solver gives the raw count");
    let room = puzzle.room();
    let cell = |cell: cubarium_pack::Cell| format!("c{}", room.index_of(cell).unwrap_or(0));
    let mut text = format!(
        "| Items c0 to c{} are the cells, in reading order.\n",
        room.len().saturating_sub(1)
    );
    let (mut primary, mut secondary) = (Vec::new(), Vec::new());
    let mut is_stocked = vec![false; puzzle.pieces.len()];
    for PieceKind { pieces, count, .. } in puzzle.kinds() {
        let [least, most] = [count.start(), count.end()].map(|&end| end.min(room.len() as u64 + 1));
        let first = pieces[0];
        if most > 0 {
            is_stocked[first] = true;
            let name = puzzle.pieces[first].name.replace(char::is_control, " ");
            text += &format!("| p{first} is {name}\n");
            let bounds =
                if [least, most] == [1; 2] { String::new() } else { format!("{least}:{most}|") };
            primary.push(format!("{bounds}p{first}"));
        }
    }
    let holes = puzzle.max_holes.filter(|&most| most > 0);
    primary.extend(holes.map(|most| format!("0:{most}|holes")));
    let mut options = String::new();
    for (at, site) in room.iter() {
        if site.is_optional && puzzle.max_holes.is_none() { &mut secondary } else { &mut primary }
            .push(cell(at));
        options
            .extend((site.is_optional && holes.is_some()).then(|| format!("holes {}\n", cell(at))));
    }
    if primary.is_empty() {
        return Err(FileError::new("DLX text needs a piece to use or a cell that must be filled"));
    }
    // The packer asks for the memory of a search, which is more than this text takes.
    let packer = Packer::new(puzzle, job).map_err(|error| match error {
        PackError::OverBudget(over) => memory::refusal(over),
        other => FileError::new(other),
    })?;
    let bar = if secondary.is_empty() { "" } else { " | " };
    text += &format!("{}{bar}{}\n{options}", primary.join(" "), secondary.join(" "));
    for (piece, cells) in packer.placements().filter(|&(piece, _)| is_stocked[piece]) {
        text +=
            &format!("p{piece} {}\n", cells.cells().map(cell).collect::<Vec<String>>().join(" "));
    }
    Ok(text)
}
