//! The faces and axes on which a method can be done.
//!
//! A method is written for one side. For another, we turn the puzzle and recolour it, so that one
//! set of tables serves every side: a scramble `S` is seen as `r S r'`, and a move `M` there is the
//! owner's `r' M r`. A side goes by the names of moves, since those are what a rotation permutes on
//! any puzzle.

use std::sync::OnceLock;

use cubarium_twist::{
    Job, Options, Position, Puzzle, Rotation, Step, Study, StudyError, Transformation,
};
use hashbrown::HashMap;

use super::Method;
use super::stage::{Stage, Starts};
use crate::MethodError;

/// One way to hold the puzzle for a method.
#[derive(Clone, Debug)]
pub(super) struct Side {
    /// The words of its name, each as the moves in it.
    words: Vec<Vec<String>>,
    /// Such as `D-FR`. It is empty if the method names no side.
    pub(super) name: String,
    pub(super) rotation: Transformation,
}

impl Side {
    /// Whether some typed words begin its name.
    fn begins_with(&self, typed: &[String]) -> bool {
        let is_same = |(typed, own): (&String, &Vec<String>)| letters(&own.concat()) == *typed;
        typed.len() <= self.words.len() && typed.iter().zip(&self.words).all(is_same)
    }

    /// Whether each of some typed words is part of one of its own.
    fn has_parts(&self, typed: &[String]) -> bool {
        let has = |typed: &String| {
            let is_part = |word: &Vec<String>| {
                let part =
                    word.iter().filter(|own| letters(own).chars().all(|c| typed.contains(c)));
                letters(&part.cloned().collect::<String>()) == *typed
            };
            self.words.iter().any(is_part)
        };
        typed.iter().all(has)
    }
}

/// What words share that differ only in the order and the case of their letters.
fn letters(word: &str) -> String {
    let mut letters: Vec<char> = word.to_uppercase().chars().collect();
    letters.sort_unstable();
    letters.into_iter().collect()
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| c == '-' || c.is_whitespace()).filter(|word| !word.is_empty())
}

/// What `effect` is to someone who turns the puzzle by `rotation` only afterwards.
pub(super) fn turned(effect: &Transformation, rotation: &Transformation) -> Transformation {
    rotation.inverse().then(effect).then(rotation)
}

/// The sides that some names between commas stand for. Part of a name stands for all that have it.
pub(super) fn chosen(all: Vec<Side>, typed: &str) -> Result<Vec<Side>, MethodError> {
    if all[0].words.is_empty() {
        return Err(MethodError::NoSides);
    }
    let mut is_chosen = vec![false; all.len()];
    for name in typed.split(',') {
        let typed: Vec<String> = words(name).map(letters).collect();
        let fitting = |fits: fn(&Side, &[String]) -> bool| {
            let found = Vec::from_iter((0..all.len()).filter(|&at| fits(&all[at], &typed)));
            Some(found).filter(|found| !found.is_empty() && !typed.is_empty())
        };
        let Some(found) = fitting(Side::begins_with).or_else(|| fitting(Side::has_parts)) else {
            let sides = all.into_iter().map(|side| side.name).collect();
            return Err(MethodError::UnknownSide { typed: name.trim().to_owned(), sides });
        };
        found.into_iter().for_each(|at| is_chosen[at] = true);
    }
    Ok(all.into_iter().zip(is_chosen).filter_map(|(side, is_own)| is_own.then_some(side)).collect())
}

impl Method {
    /// Its sides, the one that it is written for first. Without a name for that, it has no other.
    pub(super) fn sides(&self) -> Result<Vec<Side>, MethodError> {
        let puzzle = self.whole.puzzle();
        let identity = puzzle.identity().clone();
        let Some((name, place)) = self.file.side() else {
            return Ok(vec![Side { words: Vec::new(), name: String::new(), rotation: identity }]);
        };
        let read = |word: &str| match puzzle.parse(word) {
            Ok(sequence) => Ok(sequence.spell(self.metric()).0),
            Err(error) => Err(place.clone().saying(format!("a side is named by moves: {error}"))),
        };
        let written: Vec<_> = words(name).map(read).collect::<Result<_, _>>()?;
        if written.is_empty() {
            return Err(place.saying("a side is named by moves, such as D or FB").into());
        }
        let mut sides: Vec<Side> = Vec::new();
        for rotation in self.rotations("a step with sides")? {
            let image = |step: &Step| {
                let effect = turned(step.action().effect(), &rotation);
                let find =
                    |effect: &Transformation| puzzle.effects().iter().position(|own| own == effect);
                let found = find(&effect).or_else(|| find(&effect.inverse()));
                found.ok_or_else(|| MethodError::NamelessMove(step.name().to_owned()))
            };
            let mut words: Vec<Vec<String>> = Vec::new();
            for word in &written {
                let mut moves: Vec<usize> =
                    word.steps().iter().map(image).collect::<Result<_, _>>()?;
                moves.sort_unstable();
                words.push(moves.into_iter().map(|at| puzzle.moves[at].name.clone()).collect());
            }
            if sides.first().is_some_and(|first| first.words == words)
                && !self.stages.iter().all(|stage| stage.is_kept_by(&rotation))
            {
                let fault = "this does not tell the side: the puzzle can be turned so that these \
                    moves stay, and the goal is another";
                return Err(place.saying(fault).with_help("add a word, as in D-FR").into());
            } else if sides.iter().all(|side| side.words != words) {
                let spelt: Vec<String> = words.iter().map(|word| spelt(puzzle, word)).collect();
                sides.push(Side { words, name: spelt.join("-"), rotation });
            }
        }
        sides[1..].sort_by(|a, b| a.name.cmp(&b.name));
        Ok(sides)
    }

    /// The sides that it names, or else every way to hold the puzzle.
    pub(super) fn ways_to_begin(&self) -> Result<Vec<Transformation>, MethodError> {
        let all = self.rotations("colour neutrality")?;
        Ok(match self.file.side() {
            Some(_) => self.sides()?.into_iter().map(|side| side.rotation).collect(),
            None => all,
        })
    }

    fn rotations(&self, purpose: &'static str) -> Result<Vec<Transformation>, MethodError> {
        let puzzle = self.whole.puzzle();
        match puzzle.rotations()? {
            all if all.len() == 1 || !puzzle.rules.is_empty() => {
                Err(MethodError::NoRotations(purpose))
            }
            all => Ok(all.iter().map(|way| way.effect().clone()).collect()),
        }
    }

    /// What makes a position of the solved puzzle, and the rotation that comes before that if the
    /// pieces are named for the way that the puzzle is held.
    pub(super) fn scramble_of(
        &self,
        position: &Position,
    ) -> Result<[Transformation; 2], MethodError> {
        let puzzle = self.whole.puzzle();
        let solved = puzzle.solved();
        let scramble = solved.change_to(position, puzzle.identity());
        let scramble = scramble.ok_or(StudyError::ForeignPosition)?;
        let rotations = puzzle.rotations().unwrap_or_default();
        let is_turned = |way: &Rotation| !self.whole.is_upright(position, way);
        let may_be_turned = self.holds_a_piece || rotations.first().is_some_and(is_turned);
        let renaming = may_be_turned.then(|| puzzle.as_held(position)).and_then(|held| {
            rotations.iter().find(|way| solved.after(way.effect()).after(&scramble) == held)
        });
        Ok([scramble, renaming.map_or(puzzle.identity(), |way| way.effect()).clone()])
    }
}

/// A word as the place with those letters is spelt, if there is one.
fn spelt(puzzle: &Puzzle, word: &[String]) -> String {
    let word = word.concat();
    let place = puzzle.slot(&word).and_then(|slot| puzzle.places().nth(slot));
    place
        .filter(|place| place.chars().all(|c| word.contains(c)))
        .map_or(word.clone(), str::to_owned)
}

impl Stage {
    /// Whether its goal is the same from the side that a rotation leads to.
    pub(super) fn is_kept_by(&self, rotation: &Transformation) -> bool {
        let Starts::Group { kept, .. } = &self.starts else { return rotation.is_identity() };
        let solved = self.study.puzzle().solved();
        kept.iter().all(|effect| self.is_done(&solved.after(&turned(effect, rotation))))
    }
}

/// Moves by what they do.
#[derive(Debug)]
pub(super) struct Dictionary {
    puzzle: Puzzle,
    usual: HashMap<Transformation, Step>,
    /// Every power of every named move.
    all: OnceLock<HashMap<Transformation, Step>>,
}

impl Dictionary {
    /// Of names for one effect, it prefers the study's.
    pub(super) fn new(study: &Study) -> Self {
        Self { puzzle: study.puzzle().clone(), usual: by_effect(study), all: OnceLock::new() }
    }

    /// The move that `effect` is, [turned](turned) by a rotation.
    pub(super) fn turned(
        &self,
        (name, effect): (&str, &Transformation),
        rotation: &Transformation,
    ) -> Result<&Step, MethodError> {
        let effect = turned(effect, rotation);
        let all = || {
            let names = self.puzzle.moves.iter().flat_map(|named| [&named.name[..], ","]);
            let options = Options::default().with_moves(String::from_iter(names));
            Study::new(&self.puzzle, &options, &Job::new())
                .map(|all| by_effect(&all))
                .unwrap_or_default()
        };
        (self.usual.get(&effect).or_else(|| self.all.get_or_init(all).get(&effect)))
            .ok_or_else(|| MethodError::NamelessMove(name.to_owned()))
    }
}

fn by_effect(study: &Study) -> HashMap<Transformation, Step> {
    study.steps().iter().rev().map(|step| (step.action().effect().clone(), step.clone())).collect()
}
