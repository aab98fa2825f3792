//! What people call cases, such as `OLL 27` and `T perm`.

use std::collections::BTreeMap;

use cubarium_files::{FileError, check_version, parse_toml, plain_name};
use cubarium_twist::{Cuboid, Ignore, Job, Options, Position, Puzzle, Study, Transformation};
use hashbrown::{HashMap, HashSet};
use serde::Deserialize;
use toml::Spanned;

use crate::turns::{Turns, any_way_up};

const VERSION: u32 = 1;
const USUAL: &str = include_str!("../puzzles/case-names.toml");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    set: Vec<Spanned<SetTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SetTable {
    cuboid: Option<Spanned<String>>,
    #[serde(default)]
    layers: Vec<Spanned<String>>,
    #[serde(default)]
    ignore: Vec<String>,
    #[serde(default)]
    ignore_place: Vec<String>,
    #[serde(default)]
    ignore_twist: Vec<String>,
    algorithms: BTreeMap<String, Spanned<String>>,
}

/// Names for one puzzle's cases. A file gives them in sets, each case by an algorithm that solves it.
#[derive(Clone, Debug, Default)]
pub struct CaseNames(Vec<NameSet>);

#[derive(Clone, Debug)]
struct NameSet {
    /// It shows what tells the set's cases apart.
    study: Study,
    turns: Turns,
    cases: Vec<NamedCase>,
}

/// A case with a name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedCase {
    /// What people call it.
    pub name: String,
    /// What makes it of the solved puzzle.
    pub setup: Transformation,
    /// The turns before and after that which leave it the same case.
    pub layers: Vec<Transformation>,
}

impl CaseNames {
    /// The usual names of the last layer's cases on the 3×3×3 and the 2×2×2. Other puzzles have none.
    pub fn usual(puzzle: &Puzzle) -> Self {
        Self::read(USUAL, puzzle).unwrap_or_default()
    }

    /// Reads the sets of a file that are for this puzzle.
    pub fn read(text: &str, puzzle: &Puzzle) -> Result<Self, FileError> {
        check_version(text, VERSION)?;
        let file: File = parse_toml(text)?;
        let mut sets = Vec::new();
        for table in &file.set {
            if let Some(size) = &table.get_ref().cuboid {
                let cuboid = size.get_ref().parse::<Cuboid>();
                let cuboid =
                    cuboid.map_err(|error| FileError::in_span(text, size.span(), error))?;
                if cuboid.definition().moves != puzzle.moves {
                    continue;
                }
            }
            sets.push(NameSet::read(table, text, puzzle)?);
        }
        Ok(Self(sets))
    }

    /// Whether it has no name at all.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|set| set.cases.is_empty())
    }

    /// The cases that have this name, or this word in it.
    pub fn called(&self, typed: &str) -> impl Iterator<Item = &NamedCase> {
        let typed = plain_name(typed).replace('-', "");
        self.0.iter().flat_map(|set| &set.cases).filter(move |case| {
            let name = plain_name(&case.name);
            name.replace('-', "") == typed || name.split('-').any(|word| word == typed)
        })
    }

    /// For each class of a study's masked positions, its name in the first set that has one. A name
    /// fits if the study tells its case from the set's others, and tells no more than the set does.
    pub(crate) fn of_classes(
        &self,
        study: &Study,
        classes: &[Vec<Position>],
    ) -> Vec<Option<String>> {
        let members = || {
            classes.iter().enumerate().flat_map(|(at, all)| all.iter().map(move |own| (at, own)))
        };
        let class_of: HashMap<Position, usize> =
            members().map(|(at, member)| (any_way_up(study, member), at)).collect();
        let mut names = vec![None; classes.len()];
        for set in &self.0 {
            let mut fitting: Vec<HashSet<&str>> = vec![HashSet::new(); classes.len()];
            for case in &set.cases {
                for before in set.turns.effects() {
                    let made = study.solved().after(before).after(&case.setup);
                    for after in set.turns.effects() {
                        let class = class_of.get(&any_way_up(study, &made.after(after)));
                        class.into_iter().for_each(|&at| _ = fitting[at].insert(&case.name));
                    }
                }
            }
            let mut firsts: HashMap<Position, usize> = HashMap::new();
            let mut is_split = vec![false; classes.len()];
            let fits_any = fitting.iter().any(|own| own.len() == 1);
            for (at, member) in members().filter(|_| fits_any) {
                let Ok(look) = set.study.masked(member) else { continue };
                let first = *firsts.entry(any_way_up(study, &look)).or_insert(at);
                [first, at].into_iter().for_each(|own| is_split[own] |= first != at);
            }
            for ((name, fitting), is_split) in names.iter_mut().zip(fitting).zip(is_split) {
                if name.is_none() && fitting.len() == 1 && !is_split {
                    *name = fitting.into_iter().next().map(str::to_owned);
                }
            }
        }
        names
    }
}

impl NameSet {
    fn read(spanned: &Spanned<SetTable>, text: &str, puzzle: &Puzzle) -> Result<Self, FileError> {
        let table = spanned.get_ref();
        let blame = |error: &dyn std::fmt::Display| FileError::in_span(text, spanned.span(), error);
        let effect = |typed: &Spanned<String>| match puzzle.parse(typed.get_ref()) {
            Ok(sequence) => Ok(sequence.effect()),
            Err(error) => Err(FileError::in_span(text, typed.span(), error)),
        };
        let ignore = Ignore::default().with_pieces(&table.ignore).with_twists(&table.ignore_twist);
        let ignore = table.ignore_place.chunks(1).fold(ignore, Ignore::with_places);
        let study = Study::new(puzzle, &Options::default().with_ignore(ignore), &Job::new());
        let layers: Vec<Transformation> =
            table.layers.iter().map(effect).collect::<Result<_, _>>()?;
        let case = |(name, algorithm): (&String, &Spanned<String>)| {
            let undone = effect(algorithm)?.inverse();
            if undone.is_identity() {
                return Err(FileError::in_span(text, algorithm.span(), "this solves no case"));
            }
            // An algorithm may leave the puzzle turned.
            let held = puzzle.as_held(&puzzle.solved().after(&undone));
            let setup = puzzle.solved().change_to(&held, puzzle.identity()).unwrap_or(undone);
            Ok(NamedCase { name: name.clone(), setup, layers: layers.clone() })
        };
        Ok(Self {
            study: study.map_err(|error| blame(&error))?,
            turns: Turns::new(puzzle.identity(), &[], &layers).map_err(|error| blame(&error))?,
            cases: table.algorithms.iter().map(case).collect::<Result<_, FileError>>()?,
        })
    }
}
