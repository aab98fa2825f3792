//! Algorithms for each case of a step.

use std::num::NonZeroUsize;

use cubarium_job::Progress;
use cubarium_state::Symmetry;
use cubarium_twist::{Job, Position, Solution, Solver, Step, Study, Transformation};
use hashbrown::HashMap;

use crate::cases::{cases, changed};
use crate::turns::{Turns, any_way_up};
use crate::{Algorithm, CaseNames, Finder, MethodError, limits};

const MOST_SYMMETRIES: usize = 120;

/// What a sheet is to be like. The default is one algorithm for each position, in no groups.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Layout<'a> {
    /// Positions are one case if these steps, before and after, make one of the other.
    pub layers: &'a [Step],
    /// The most algorithms for a case, if that is not one.
    pub algorithms: Option<NonZeroUsize>,
    /// Cases that look alike to this study's goal make a group. It shows no more than the sheet's.
    pub groups: Option<&'a Study>,
    /// What to call the cases and the groups.
    pub names: Option<&'a CaseNames>,
}

/// One case of a sheet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetEntry {
    /// The case, turned as its algorithm needs it, if it has one.
    pub position: Position,
    /// The number of positions that are merged in it.
    pub positions: usize,
    /// Its cheapest algorithm, unless none is within the bounds.
    pub algorithm: Option<Algorithm>,
    /// The next cheapest.
    pub alternatives: Vec<Alternative>,
    /// What people call it.
    pub name: Option<String>,
    /// Its group, if the sheet has such.
    pub group: Option<SheetGroup>,
}

/// Another algorithm for a case, which may need the layers turned otherwise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alternative {
    /// What comes before it, from the entry's position.
    pub before: Solution,
    /// The algorithm.
    pub algorithm: Algorithm,
    /// What comes after it.
    pub after: Solution,
}

/// Cases that have something in common.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SheetGroup {
    /// Its place on the sheet, from 0.
    pub index: usize,
    /// What they have in common, as the study of the groups sees it.
    pub position: Position,
    /// What people call it.
    pub name: Option<String>,
}

impl Finder<'_> {
    /// An entry for each unsolved case in which the `looser` study's goal holds, the shortest first.
    /// Positions are one case if turns of `layer`, before and after, make one of the other.
    pub fn sheet(
        &self,
        looser: &Study,
        layer: Option<&Transformation>,
        job: &Job,
    ) -> Result<Vec<SheetEntry>, MethodError> {
        let turns = Turns::new(self.study.puzzle().identity(), &[], layer.cloned().as_slice())?;
        self.entries(looser, &turns, Layout::default(), job)
    }

    /// The same with any layout. Entries come group by group.
    pub fn sheet_with(
        &self,
        looser: &Study,
        layout: Layout<'_>,
        job: &Job,
    ) -> Result<Vec<SheetEntry>, MethodError> {
        let turns = Turns::new(self.study.puzzle().identity(), layout.layers, &[])?;
        self.entries(looser, &turns, layout, job)
    }

    fn entries(
        &self,
        looser: &Study,
        turns: &Turns,
        layout: Layout<'_>,
        job: &Job,
    ) -> Result<Vec<SheetEntry>, MethodError> {
        let too_many = MethodError::TooManyCases {
            what: "the sheet".to_owned(),
            limit: limits::SHEET_POSITIONS,
        };
        let all = cases(self.study, looser, limits::SHEET_POSITIONS, job)?.ok_or(too_many)?;
        let classes = self.merged(&all, turns, job)?;
        let names = layout.names.map(|names| names.of_classes(self.study, &classes));
        let groups = layout.groups.map(|by| grouped(by, &classes, layout.names)).transpose()?;
        let mut solver = self.study.solver(job)?;
        let symmetries = self.symmetries();
        let keeps_the_rest = |turn: &&Transformation| looser.is_goal(&looser.solved().after(turn));
        let search = CaseSearch {
            finder: self,
            turns,
            free_turns: turns.effects().skip(1).filter(keeps_the_rest).collect(),
            most: layout.algorithms.map_or(1, NonZeroUsize::get),
        };
        let mut entries = Vec::new();
        for (at, class) in classes.iter().enumerate() {
            let fraction = at as f64 / classes.len() as f64;
            job.report(Progress::new("solving cases", Some(fraction), at as u64))?;
            // Positions that a symmetry takes to each other are equally far from the goal.
            let mut members: Vec<Position> = Vec::new();
            for member in class {
                let is_known = symmetries
                    .iter()
                    .filter_map(|symmetry| symmetry.apply(member))
                    .any(|image| members.contains(&image));
                members.extend((!is_known).then(|| member.clone()));
            }
            entries.push(SheetEntry {
                positions: class.len(),
                name: names.as_ref().and_then(|all| all[at].clone()),
                group: groups.as_ref().map(|all| all[at].clone()),
                ..search.entry(&mut solver, &members, &job.clone().without_progress())?
            });
        }
        entries.sort_by_key(|entry| {
            let length = entry.algorithm.as_ref().map_or(usize::MAX, |own| own.moves.len());
            (entry.group.as_ref().map(|group| group.index), length)
        });
        Ok(entries)
    }

    /// The symmetries that keep the goal, the rules and the costs.
    fn symmetries(&self) -> Vec<Symmetry> {
        let effects: Vec<Transformation> = self.study.effects();
        let puzzle = self.study.puzzle();
        // A symmetry of the moves need not know which way up a piece is that they leave still.
        let is_plain = self.study.goals().len() == 1
            && puzzle.rules.is_empty()
            && puzzle.forbidden_pairs.is_empty()
            && !puzzle.holds_a_piece()
            && self.wanted.costs.is_uniform();
        self.study
            .goals()
            .filter(|_| is_plain)
            .flat_map(|goal| Symmetry::group(goal, &effects, MOST_SYMMETRIES))
            .collect()
    }

    /// The classes that have no goal in them.
    fn merged(
        &self,
        positions: &[Position],
        turns: &Turns,
        job: &Job,
    ) -> Result<Vec<Vec<Position>>, MethodError> {
        let study = self.study;
        let powers = || turns.effects();
        let any_way_up = |position: &Position| any_way_up(study, position);
        let mut left: HashMap<Position, &Position> =
            positions.iter().map(|position| (any_way_up(position), position)).collect();
        let mut classes = Vec::new();
        for position in positions {
            let Some(first) = left.remove(&any_way_up(position)) else { continue };
            let mut class = vec![first.clone()];
            // A turn after the algorithm comes to the same as a turn before the scramble. Where the
            // layer moves pieces that are kept, only some pairs of turns give a case again.
            for scrambled in powers().filter_map(|turn| study.after_first_undoing(turn, position)) {
                job.check()?;
                let others =
                    powers().filter_map(|after| left.remove(&any_way_up(&scrambled.after(after))));
                class.extend(others.cloned());
            }
            if !class.iter().any(|member| study.is_goal(member)) {
                classes.push(class);
            }
        }
        Ok(classes)
    }
}

/// How the algorithms of one case are found.
struct CaseSearch<'a> {
    finder: &'a Finder<'a>,
    turns: &'a Turns,
    /// The turns that take each case to a case, so that no algorithm need begin or end with one.
    free_turns: Vec<&'a Transformation>,
    most: usize,
}

impl CaseSearch<'_> {
    /// The entry for some positions of one case, with no name or group.
    fn entry(
        &self,
        solver: &mut Solver,
        members: &[Position],
        job: &Job,
    ) -> Result<SheetEntry, MethodError> {
        let Finder { study, wanted } = self.finder;
        let is_bare = |moves: &Solution| {
            let effects = || moves.steps().iter().map(|step| step.action().effect());
            self.most == 1 || !(self.begins_free(effects()) || self.begins_free(effects().rev()))
        };
        let found = self.finder.shortest(solver, members, Some(self.most), is_bare, job)?;
        let position = members[found.first().map_or(0, |&(member, _)| member)].clone();
        let mut algorithms = found.into_iter().map(|(member, moves)| {
            Algorithm::solving(study, &members[member], moves, &wanted.costs)
        });
        let algorithm = algorithms.next();
        let alternative = |algorithm: Algorithm| {
            let [before, after] = self.turns.around(study, &position, &algorithm.moves)?;
            Some(Alternative { before, algorithm, after })
        };
        let alternatives = algorithms.filter_map(alternative).collect();
        Ok(SheetEntry { position, positions: 0, algorithm, alternatives, name: None, group: None })
    }

    /// Whether a free turn is the first of some moves, or could be since it commutes with those before.
    fn begins_free<'e>(&self, effects: impl Iterator<Item = &'e Transformation>) -> bool {
        let effects: Vec<&Transformation> = effects.collect();
        let leads = |at: usize| {
            effects[..at].iter().all(|other| other.then(effects[at]) == effects[at].then(other))
        };
        (0..effects.len()).any(|at| self.free_turns.contains(&effects[at]) && leads(at))
    }
}

/// By class: its group. Those with the fewest pieces amiss come first.
fn grouped(
    study: &Study,
    classes: &[Vec<Position>],
    names: Option<&CaseNames>,
) -> Result<Vec<SheetGroup>, MethodError> {
    let upright = &study.free_rotations()[0];
    // A class has every turn of its case, so classes of one group have the same looks.
    let looks = |class: &Vec<Position>| -> Result<Vec<Position>, MethodError> {
        let mut looks: Vec<Position> =
            class.iter().map(|member| study.masked(member)).collect::<Result<_, _>>()?;
        looks.sort_by_cached_key(|look| (changed(study, look, upright), look.clone()));
        looks.dedup();
        Ok(looks)
    };
    let all: Vec<Vec<Position>> = classes.iter().map(looks).collect::<Result<_, _>>()?;
    let key = |looks: &Vec<Position>| (changed(study, &looks[0], upright), looks[0].clone());
    let mut groups = all.clone();
    groups.sort_by_cached_key(key);
    groups.dedup_by_key(|looks| key(looks));
    let names = names.map(|names| names.of_classes(study, &groups));
    let group = |looks: &Vec<Position>| {
        let index = groups.binary_search_by_key(&key(looks), key).unwrap_or(0);
        let is_solved = looks.iter().any(|look| study.is_goal(look));
        let name = names.as_ref().filter(|_| !is_solved).and_then(|all| all[index].clone());
        SheetGroup { index, position: looks[0].clone(), name }
    };
    Ok(all.iter().map(group).collect())
}
