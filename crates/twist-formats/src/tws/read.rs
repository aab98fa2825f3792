//! Reading a definition.

use cubarium_files::{FileError, Token};
use cubarium_twist::{
    Action, Arrival, Definition, NamedMove, Piece, Puzzle, PuzzleError, Role, Set, Transformation,
    limits,
};

use super::body::{Vectors, Words};
use super::sets::Sets;
use crate::labels::{ids, role_by_name};

const COMMANDS: [&str; 16] = [
    "Name",
    "Set",
    "Solved",
    "StartState",
    "Move",
    "MoveTransformation",
    "MoveSequence",
    "MoveAlias",
    "Illegal",
    "Block",
    "Ignore",
    "ForbiddenPairs",
    "ForbiddenGroups",
    "ParallelMoves",
    "Multiplicators",
    "MoveLimits",
];

pub(crate) fn read(text: &str) -> Result<Puzzle, FileError> {
    let mut reader = Reader {
        words: Words::new(text),
        definition: Definition::new(Vec::new()),
        sets: Sets::default(),
        labels: None,
        origins: Vec::new(),
        banned: Vec::new(),
        is_ksolve: false,
    };
    while let Some(command) = reader.words.next() {
        reader.command(command)?;
    }
    let Reader { mut definition, origins, banned, is_ksolve, .. } = reader;
    for named in
        definition.moves.iter_mut().filter(|named| is_ksolve && named.role == Role::Rotation)
    {
        named.role = Role::Turn;
    }
    Puzzle::new(definition).map_err(|error| {
        let banned = |name: &String| banned.iter().find(|word| word.as_str() == name);
        let origin = match &error {
            PuzzleError::ForbiddenPair(name) => banned(name),
            _ => error.faulty_move().map(|index| &origins[index]),
        };
        origin.map_or_else(|| FileError::new(&error), |origin| origin.error(&error))
    })
}

struct Reader<'a> {
    words: Words<'a>,
    definition: Definition,
    sets: Sets,
    /// The file's number for the piece in each slot, from when the sets are complete.
    labels: Option<Vec<u64>>,
    /// Where each move is named.
    origins: Vec<Token<'a>>,
    /// The moves that the bans name.
    banned: Vec<Token<'a>>,
    /// Whether a command has shown the file to be ksolve's, which knows no rotations.
    is_ksolve: bool,
}

impl<'a> Reader<'a> {
    fn command(&mut self, command: Token<'a>) -> Result<(), FileError> {
        let unknown = || {
            command.error(format!("`{command}` is not a command")).suggesting(&command, COMMANDS)
        };
        let keyword =
            COMMANDS.into_iter().find(|keyword| command.is(keyword)).ok_or_else(unknown)?;
        match keyword {
            "Name" => self.definition.name = joined(&self.words.rest_of_line()),
            "Set" if self.labels.is_none() => self.set(command)?,
            "Set" => return Err(command.error("the sets come before the solved position")),
            "Solved" | "StartState" if self.labels.is_none() => self.solved(command)?,
            "Solved" | "StartState" => {
                return Err(command.error("there is a solved position already"));
            }
            _ if self.labels.is_none() => {
                return Err(command.error(format!("`{command}` comes after the sets and `Solved`")));
            }
            "Move" | "MoveTransformation" => {
                let name = self.words.argument(command, "a name")?;
                let body = self.words.body(command, &self.sets)?;
                self.add_move(
                    name,
                    self.action(name, &body, keyword == "Move")?,
                    role_by_name(&name),
                )?;
            }
            "MoveSequence" | "MoveAlias" => match &self.words.rest_of_line()[..] {
                [name, moves @ ..] if !moves.is_empty() => {
                    self.add_move(
                        *name,
                        Action::Sequence(joined(moves)),
                        if keyword == "MoveAlias" { Role::Alias } else { role_by_name(name) },
                    )?;
                }
                _ => return Err(command.error(format!("`{command}` needs a name and moves"))),
            },
            "Illegal" => self.illegal(command)?,
            "Block" => self.block(command)?,
            "ForbiddenPairs" | "ForbiddenGroups" => self.bans(command)?,
            _ => {
                self.is_ksolve = true;
                self.words.until_end(command)?;
            }
        }
        Ok(())
    }

    fn set(&mut self, command: Token<'a>) -> Result<(), FileError> {
        let [name, size, twists] = [(); 3].map(|()| {
            self.words.argument(command, "a name, a number of places and a number of twists")
        });
        let name = name?;
        let size = size?;
        let twists = twists?;
        let places: usize = size.number("a number of places")?;
        let twist_count: u64 = twists.number("a number of twists")?;
        if places == 0 || places.saturating_add(self.sets.places()) > limits::PLACES {
            return Err(size.error(format!(
                "a set has at least one place, and a puzzle at most {}",
                limits::PLACES
            )));
        } else if !(1..=limits::TWISTS.into()).contains(&twist_count) {
            return Err(twists.error(format!("a set has 1 to {} twists", limits::TWISTS)));
        } else if name.len() > limits::SET_NAME_BYTES || self.sets.has(&name) {
            return Err(name.error("each set needs a short name of its own"));
        }
        let set = Set::numbered(&name, places, twist_count as u8);
        self.sets.push(&set);
        self.definition.sets.push(set);
        Ok(())
    }

    fn solved(&mut self, command: Token<'a>) -> Result<(), FileError> {
        self.definition.solved = Definition::new(self.definition.sets.clone()).solved;
        let first = u64::from(command.is("Solved"));
        let numbers = |set: &Set| first..first + set.places.len() as u64;
        let mut labels: Vec<u64> = self.definition.sets.iter().flat_map(numbers).collect();
        for vectors in self.words.body(command, &self.sets)? {
            labels[vectors.slots.clone()].copy_from_slice(&vectors.labels()?);
            let pieces = &mut self.definition.solved[vectors.slots.clone()];
            let mut shown = vec![None; pieces.len()];
            for (index, id) in
                ids(&labels[vectors.slots.clone()], vectors.slots.start).into_iter().enumerate()
            {
                pieces[index] = vectors.twist(index)?.map_or(Piece::plain(id), |twist| Piece {
                    id,
                    twist,
                    twists: vectors.twist_count,
                });
                if *shown[usize::from(id) - vectors.slots.start].get_or_insert(pieces[index].twists)
                    != pieces[index].twists
                {
                    return Err(vectors.twists[index]
                        .error("identical pieces must all have `?`, or none of them"));
                }
            }
        }
        self.definition.labels =
            labels.iter().map(|label| label.wrapping_sub(first) as i64).collect();
        self.labels = Some(labels);
        Ok(())
    }

    /// An old-style move counts from 1, and lists each twist by the slot that the piece leaves.
    fn action(
        &self,
        name: Token<'a>,
        body: &[Vectors<'a>],
        is_old_style: bool,
    ) -> Result<Action, FileError> {
        let mut arrivals = self.definition.stillness();
        let mut carried = Vec::new();
        for vectors in body {
            let first = u64::from(is_old_style);
            let size = vectors.slots.len();
            let mut is_taken = vec![false; size];
            for (index, (word, label)) in vectors.pieces.iter().zip(vectors.labels()?).enumerate() {
                let fault =
                    |cause: String| word.error(format!("move `{name}` is no permutation: {cause}"));
                let from = label.checked_sub(first).filter(|&from| from < size as u64);
                let from = from.ok_or_else(|| {
                    fault(format!("its numbers go from {first} to {}", first + size as u64 - 1))
                })? as usize;
                if std::mem::replace(&mut is_taken[from], true) {
                    return Err(fault(format!("{label} is there twice")));
                }
                let listed = if is_old_style { from } else { index };
                // In a set without twists, ksolve's files mark a piece that turns in place with a 1.
                let twist = if vectors.twist_count == 1
                    && vectors.twists.get(listed).is_some_and(|word| word.is("1"))
                {
                    carried.push(vectors.slots.start + listed);
                    0
                } else {
                    vectors.twist(listed)?.ok_or_else(|| {
                        vectors.twists[listed].error("a move's twist cannot be `?`")
                    })?
                };
                arrivals[vectors.slots.start + index] = Arrival {
                    from: (vectors.slots.start + from) as u16,
                    twist,
                    twists: vectors.twist_count,
                };
            }
        }
        Ok(Action::Effect(
            Transformation::new(arrivals).map_err(|error| name.error(error))?,
            carried,
        ))
    }

    fn add_move(&mut self, name: Token<'a>, action: Action, role: Role) -> Result<(), FileError> {
        if (self.origins.len() + 1) * self.definition.solved.len() > limits::MOVE_ENTRIES {
            return Err(name.error(PuzzleError::TooLarge));
        }
        if self.origins.len() == limits::MOVES {
            return Err(name.error(format!("a file has at most {} moves", limits::MOVES)));
        }
        self.definition.moves.push(NamedMove::new(name.as_str(), action, role));
        self.origins.push(name);
        Ok(())
    }

    fn illegal(&mut self, command: Token<'a>) -> Result<(), FileError> {
        let line = self.words.rest_of_line();
        let [set, slot, _, ..] = line[..] else {
            return Err(command.error("`Illegal` needs a set, a place and pieces"));
        };
        let slots = self.sets.find(set)?.slots;
        let nth = |word: Token<'_>| {
            let number = word
                .number::<usize>("a number")?
                .checked_sub(1)
                .and_then(|index| slots.clone().nth(index));
            number.ok_or_else(|| {
                word.error(format!("this set's numbers go from 1 to {}", slots.len()))
            })
        };
        for &piece in &line[2..] {
            self.definition.rules.forbidden.push((nth(slot)?, nth(piece)? as u16));
        }
        Ok(())
    }

    /// Pairs may be anywhere, and a group is a line.
    fn bans(&mut self, command: Token<'a>) -> Result<(), FileError> {
        self.is_ksolve = true;
        let lines = self.words.lines_until_end(command)?;
        let words = lines.concat();
        let pairs: Box<dyn Iterator<Item = [Token<'a>; 2]>> = match words.as_chunks() {
            _ if command.is("ForbiddenGroups") => Box::new(lines.iter().flat_map(|line| {
                let pairs = line.iter().flat_map(|&a| line.iter().map(move |&b| [a, b]));
                pairs.filter(|[a, b]| a.as_ptr() != b.as_ptr())
            })),
            (pairs, []) => Box::new(pairs.iter().copied()),
            (_, [.., odd]) => {
                return Err(odd.error(format!("`{odd}` has no move to make a pair with")));
            }
        };
        let all = &mut self.definition.forbidden_pairs;
        let room = (limits::FORBIDDEN_PAIRS + 1).saturating_sub(all.len());
        all.extend(pairs.take(room).map(|pair| pair.map(|word| word.as_str().to_owned())));
        self.banned.extend(&words);
        Ok(())
    }

    fn block(&mut self, command: Token<'a>) -> Result<(), FileError> {
        self.is_ksolve = true;
        let mut block = Vec::new();
        while let Some(listed) = self.words.set(command, &self.sets)? {
            for word in listed.lines.concat() {
                let label: u64 = word.number("the number of a piece")?;
                let slot = listed
                    .slots
                    .clone()
                    .find(|&slot| self.labels.as_ref().is_some_and(|labels| labels[slot] == label));
                block.push(
                    self.definition.solved[slot
                        .ok_or_else(|| word.error(format!("this set has no piece {label}")))?]
                    .id,
                );
            }
        }
        self.definition.rules.blocks.push(block);
        Ok(())
    }
}

fn joined(words: &[Token<'_>]) -> String {
    words.iter().map(|word| word.as_str()).collect::<Vec<&str>>().join(" ")
}
