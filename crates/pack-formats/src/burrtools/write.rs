//! Writing `.xmpuzzle`.

use cubarium_files::{FileError, Losses};
use cubarium_pack::{Colour, Group, PieceKind, Puzzle, Shape, Site};

use super::xml::{check_marks, escaped};
use super::{Extras, placed, solution};
use crate::Problem;
use crate::limits::{COLOURS, FILE_CELLS};
use crate::size::voxels;

/// BurrTools keeps counts and the numbers of shapes and groups in 16 bits.
const MOST: u64 = u16::MAX as u64;
/// The `state` of a problem that has not been solved, and of one that has only some of its solutions.
const UNSOLVED: u8 = 0;
const PARTIAL: u8 = 3;

/// Writes only what can be read again. If the moves make the file too large, they are left out.
pub(crate) fn write(
    problems: &[&Problem],
    extras: &Extras,
    losses: &mut Losses,
) -> Result<String, FileError> {
    let too_many = |error: FileError| error.with_help("store fewer solutions");
    let solutions = problems.iter().flat_map(|problem| &problem.solutions);
    let cells = solutions.flat_map(|solution| &solution.placements).map(|(_, one)| one.cells.len());
    if cells.sum::<usize>() > FILE_CELLS / 2 {
        let message = format!("the solutions have over {} cells in all", FILE_CELLS / 2);
        return Err(too_many(FileError::new(message)));
    }
    let within_limits = |text: String| {
        cubarium_files::limits::check(&text).and_then(|()| check_marks(&text)).map(|()| text)
    };
    if let Ok(text) = within_limits(write_all(problems, extras, losses)?) {
        return Ok(text);
    }
    let mut bare: Vec<Problem> = problems.iter().copied().cloned().collect();
    bare.iter_mut()
        .flat_map(|problem| &mut problem.solutions)
        .for_each(|solution| solution.disassembly = None);
    losses.of_detail(true, "the moves, with which the file would be too large");
    within_limits(write_all(&bare.iter().collect::<Vec<&Problem>>(), extras, losses)?)
        .map_err(too_many)
}

fn write_all(
    problems: &[&Problem],
    extras: &Extras,
    losses: &mut Losses,
) -> Result<String, FileError> {
    let mut shapes = Shapes::default();
    let problems: String = problems
        .iter()
        .map(|problem| write_problem(problem, &mut shapes, losses))
        .collect::<Result<_, _>>()?;
    if shapes.colours > COLOURS {
        return Err(FileError::new(format!("BurrTools has colours from 1 to {COLOURS}")));
    }
    let colour = |index: usize| {
        let [red, green, blue] = extras
            .palette
            .get(index)
            .copied()
            .unwrap_or([97, 157, 211].map(|step| (255 - index * step % 200) as u8));
        format!("  <color red=\"{red}\" green=\"{green}\" blue=\"{blue}\"/>\n")
    };
    let colours: String =
        (0..extras.palette.len().max(shapes.colours.into())).map(colour).collect();
    Ok(format!(
        "<?xml version=\"1.0\"?>\n<puzzle version=\"2\">\n <gridType type=\"0\"/>\n <colors>\n{colours} </colors>\n \
         <shapes>\n{} </shapes>\n <problems>\n{problems} </problems>\n <comment>{}</comment>\n</puzzle>\n",
        shapes.elements.concat(),
        escaped(&extras.comment)
    ))
}

#[derive(Default)]
struct Shapes {
    elements: Vec<String>,
    /// The highest colour in use.
    colours: u8,
}

impl Shapes {
    /// Adds a shape, and returns its `id`.
    fn add(&mut self, name: &str, shape: &Shape<Site>) -> Result<u64, FileError> {
        let voxel = |site: Option<Site>| match site {
            None => "_".to_owned(),
            Some(Site { is_optional, colour }) => {
                let symbol = if is_optional { '+' } else { '#' };
                if colour == Colour::NONE {
                    symbol.to_string()
                } else {
                    format!("{symbol}{}", colour.0)
                }
            }
        };
        let [x, y, z] = shape.extent();
        let body: String = voxels(shape)?.into_iter().map(voxel).collect();
        self.colours = shape.iter().map(|(_, site)| site.colour.0).fold(self.colours, u8::max);
        self.elements.push(format!(
            "  <voxel x=\"{x}\" y=\"{y}\" z=\"{z}\" type=\"0\" name=\"{}\">{body}</voxel>\n",
            escaped(name)
        ));
        held(self.elements.len() as u64 - 1, "a shape's number")
    }
}

fn held(number: u64, what: &str) -> Result<u64, FileError> {
    if number > MOST {
        return Err(FileError::new(format!(
            "{what} is {number}, and BurrTools reads up to {MOST}"
        )));
    }
    Ok(number)
}

/// Pieces that are interchangeable, which BurrTools must get as copies of one shape.
pub(super) struct Entry {
    pub(super) members: Vec<usize>,
    least: u64,
    pub(super) most: u64,
}

fn entries(puzzle: &Puzzle, room: usize) -> Vec<Entry> {
    let entry = |PieceKind { pieces, count, .. }| {
        let too_many = (room / puzzle.pieces[pieces[0]].shape.len()) as u64 + 1;
        let (least, most) = count.into_inner();
        // BurrTools keeps a place for every copy that is allowed, so few beyond the room are.
        Entry { members: pieces, least, most: most.min(least.max(too_many)) }
    };
    puzzle.kinds().into_iter().map(entry).collect()
}

fn write_problem(
    problem: &Problem,
    shapes: &mut Shapes,
    losses: &mut Losses,
) -> Result<String, FileError> {
    if !problem.puzzle.placed.is_empty() {
        return write_problem(&placed::as_pieces(problem, losses)?, shapes, losses);
    }
    let (puzzle, room) = (&problem.puzzle, &problem.puzzle.target);
    let entries = entries(puzzle, room.len());
    let fixed_volume: Option<u64> = entries
        .iter()
        .map(|entry| {
            (entry.least == entry.most)
                .then(|| entry.most * puzzle.pieces[entry.members[0]].shape.len() as u64)
        })
        .sum();
    losses.of_meaning(!puzzle.flip, "the rule against turning pieces over");
    losses.of_meaning(
        puzzle
            .max_holes
            .zip(fixed_volume)
            .is_some_and(|(holes, volume)| volume + u64::from(holes) < room.len() as u64),
        "a cap on holes without a range of counts",
    );
    losses.of_detail(
        entries.len() < puzzle.pieces.len(),
        "the names of equal pieces, which become copies of one",
    );

    let holes = puzzle.max_holes.map(|most| room.len().min(most as usize));
    let holes = holes.map_or(String::new(), |most| format!(" maxHoles=\"{most}\""));
    let state = match problem.solutions.len() {
        0 => format!("state=\"{UNSOLVED}\""),
        stored => format!("state=\"{PARTIAL}\" assemblies=\"{stored}\" solutions=\"{stored}\""),
    };
    let mut text =
        format!("  <problem name=\"{}\" {state}{holes}>\n   <shapes>\n", escaped(&puzzle.name));
    for Entry { members, least, most } in &entries {
        let piece = &puzzle.pieces[members[0]];
        let id = shapes.add(
            &piece.name,
            &piece.shape.relabelled(|_, colour| Site { is_optional: false, colour }),
        )?;
        held(*most, "a piece's count")?;
        let count = if least == most {
            format!("count=\"{most}\"")
        } else {
            format!("min=\"{least}\" max=\"{most}\"")
        };
        let groups = members.iter().flat_map(|&piece| &puzzle.pieces[piece].groups);
        let group = |group: &Group| {
            let number = held(group.number.into(), "a group's number")?;
            let copies = u64::from(group.copies).min(*most);
            Ok(format!("<group group=\"{number}\" count=\"{copies}\"/>"))
        };
        let groups: String = groups.map(group).collect::<Result<_, FileError>>()?;
        text += &format!("    <shape id=\"{id}\" {count}>{groups}</shape>\n");
    }
    text += &format!(
        "   </shapes>\n   <result id=\"{}\"/>\n   <bitmap>\n",
        shapes.add("Target", room)?
    );
    let colours = || (1..=shapes.colours).map(Colour);
    for (piece, target) in colours()
        .flat_map(|piece| colours().map(move |target| (piece, target)))
        .filter(|&(piece, target)| puzzle.allows(piece, target))
    {
        text += &format!("    <pair piece=\"{}\" result=\"{}\"/>\n", piece.0 - 1, target.0 - 1);
    }
    text += "   </bitmap>\n";
    if !problem.solutions.is_empty() {
        text += "   <solutions>\n";
        for stored in &problem.solutions {
            text += &solution::write(puzzle, &entries, stored, room.origin(), losses).ok_or_else(
                || FileError::new("a stored solution is not made of its puzzle's pieces"),
            )?;
        }
        text += "   </solutions>\n";
    }
    Ok(text + "  </problem>\n")
}
