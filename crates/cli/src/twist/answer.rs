//! Answering for one position, by whichever solver was asked for.

use std::ops::ControlFlow;

use cubarium_methods::{Attempt, MethodSolver, Shortfall};
use cubarium_render::{Align, Section, Table, printable};
use cubarium_twist::{
    Bounds, Diagnosis, Distance, FastSolver, Job, Position, Puzzle, Solution, Solver, Step, Study,
};

use super::given::{Given, masked};
use super::input::noted;
use super::pictures::Painter;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::report::{Listing, counted};

pub(super) enum Means {
    Optimal(Solver),
    Fast(FastSolver),
    Method(MethodSolver),
}

pub(super) struct Answerer<'a> {
    pub(super) study: Study,
    pub(super) means: Means,
    pub(super) bounds: Bounds,
    /// The most solutions to list for a position, if more than one is wanted.
    pub(super) limit: Option<u64>,
    /// The steps of each solution as pictures, if they are wanted.
    pub(super) pictures: Option<Pictures>,
    pub(super) job: &'a Job,
    pub(super) context: &'a Context,
}

#[derive(Default)]
pub(super) struct Pictures {
    pub(super) sections: Vec<Section>,
    positions: usize,
}

impl Pictures {
    /// Adds a solution in the owner's frame, given in stages that may have no names.
    fn add(
        &mut self,
        puzzle: &Puzzle,
        question: Question<'_>,
        stages: &[(&str, &Solution)],
    ) -> Result<(), Failure> {
        let painter = match question.given {
            Given::Stickers(reading) => Painter::new(puzzle).for_owner(reading, question.position),
            Given::Position(_) => Painter::new(puzzle),
        };
        let steps: Vec<(&str, &Step)> = stages
            .iter()
            .flat_map(|&(name, moves)| moves.steps().iter().map(move |step| (name, step)))
            .collect();
        self.positions += steps.len() + 1;
        painter.afford(self.positions)?;
        let whole: Solution = steps.iter().map(|&(_, step)| step.clone()).collect();
        let heading =
            question.label.map_or(format!("Solution {}", self.sections.len() + 1), str::to_owned);
        let section = Section::new(heading, painter.steps(question.position, &steps));
        self.sections.push(section.with_text(whole.to_string()).stepped());
        Ok(())
    }
}

/// One position to answer for.
#[derive(Clone, Copy)]
struct Question<'a> {
    given: &'a Given,
    position: &'a Position,
    /// What a file calls it, if it is one of a file's.
    label: Option<&'a str>,
    /// What every line of JSON says of it.
    facts: &'a Json,
}

impl Question<'_> {
    fn labelled(self, text: &str) -> String {
        printable(&self.label.map_or(text.to_owned(), |label| format!("{label}: {text}"))) + "\n"
    }
}

fn solution_json(solution: &Solution, length: usize) -> Json {
    Json::new().with("solution", solution.to_string()).with("length", length)
}

fn solution_text(solution: &Solution, length: usize) -> String {
    if solution.is_empty() {
        "(solved already)".to_owned()
    } else {
        format!("{solution}  ({})", counted(length, "move"))
    }
}

impl Answerer<'_> {
    pub(super) fn answer(
        &mut self,
        given: &Given,
        label: Option<&str>,
        drawn: Option<String>,
    ) -> Result<Outcome, Failure> {
        let (study, context) = (&self.study, self.context);
        let puzzle = study.puzzle();
        let label = label.map(|label| {
            drawn.iter().fold(label.to_owned(), |label, cycles| format!("{label}, {cycles}"))
        });
        let label = label.as_deref();
        let facts = &Json::new()
            .and(drawn.map(|cycles| Json::new().with("position", cycles)))
            .and(noted(puzzle));
        let question =
            Question { given, position: given.position(puzzle, self.job)?, label, facts };
        let position = masked(study, question.position)?;
        let pictures = &mut self.pictures;
        let mut print = |solution: Solution, more: Option<Json>| {
            let solution = match given {
                Given::Stickers(_) => given.owners(study.narrowest(&solution)),
                Given::Position(_) => solution,
            };
            pictures
                .iter_mut()
                .try_for_each(|all| all.add(puzzle, question, &[("", &solution)]))?;
            context.emit(
                || solution_json(&solution, solution.len()).and(more).and(facts.clone()),
                || question.labelled(&solution_text(&solution, solution.len())),
            )
        };
        let within = |most: Option<usize>| {
            most.map(|most| format!("there is no solution of up to {}", counted(most, "move")))
        };
        let impossible =
            || format!("this position cannot be solved: {}", study.diagnose(&position));
        let why_not = match &mut self.means {
            Means::Optimal(solver) => {
                let mut listing = Listing::up_to(self.limit.unwrap_or(1));
                let scramble = label
                    .filter(|_| self.limit.is_some())
                    .map(|label| Json::new().with("scramble", label));
                solver.solutions(
                    std::slice::from_ref(&position),
                    self.bounds,
                    self.job,
                    |_, solution| {
                        listing.add(|_| print(solution, scramble.clone()))?;
                        ControlFlow::Continue(true)
                    },
                )?;
                match listing.finish()? {
                    0 => match solver.distance(&position) {
                        Distance::Unreachable => impossible(),
                        Distance::Beyond(depth) => {
                            format!("the position is not in the table, which ends at depth {depth}")
                        }
                        _ => within(self.bounds.max_length).unwrap_or_else(impossible),
                    },
                    _ => return Ok(Outcome::Done),
                }
            }
            Means::Fast(solver) => {
                match solver.solve(&position, self.bounds.max_length, self.job)? {
                    Some(solution) => {
                        return print(
                            solution,
                            Some(Json::new().with("optimal", solver.is_optimal())),
                        )
                        .map(|()| Outcome::Done);
                    }
                    None if solver.can_solve(&position) => {
                        "the stages found no solution so short; there may be one".to_owned()
                    }
                    None => impossible(),
                }
            }
            Means::Method(solver) => {
                let attempt = solver.solve(question.position, self.job)?;
                let is_possible = || study.diagnose(&position) == Diagnosis::OtherMoves;
                match &attempt.shortfall {
                    Some(Shortfall::MissedCase(_)) if !is_possible() => impossible(),
                    _ => return self.print_attempt(question, attempt),
                }
            }
        };
        if label.is_some() {
            let json = || {
                Json::new()
                    .with("solution", ())
                    .with("length", ())
                    .with("reason", &why_not)
                    .and(facts.clone())
            };
            context.emit(json, || question.labelled(&why_not))?;
        } else {
            context.tell(&why_not);
        }
        Ok(Outcome::NothingFound)
    }

    fn print_attempt(
        &mut self,
        question: Question<'_>,
        attempt: Attempt,
    ) -> Result<Outcome, Failure> {
        let Attempt { mut legs, shortfall, .. } = attempt;
        legs.iter_mut()
            .for_each(|leg| leg.moves = question.given.owners(std::mem::take(&mut leg.moves)));
        if let Some(pictures) = &mut self.pictures {
            let stages: Vec<_> = legs.iter().map(|leg| (&leg.stage[..], &leg.moves)).collect();
            pictures.add(self.study.puzzle(), question, &stages)?;
        }
        let whole: Solution = legs.iter().flat_map(|leg| leg.moves.steps()).cloned().collect();
        let length = legs.iter().map(|leg| leg.length).sum();
        let stages = legs.iter().map(|leg| {
            Json::new().with("name", &leg.stage).and(solution_json(&leg.moves, leg.length))
        });
        let reason = shortfall.as_ref().map(Shortfall::to_string);
        self.context.emit(
            || {
                let head = match &reason {
                    Some(reason) => {
                        Json::new().with("solution", ()).with("length", ()).with("reason", reason)
                    }
                    None => solution_json(&whole, length),
                };
                head.list("stages", stages).and(question.facts.clone())
            },
            || {
                let mut table =
                    Table::new(&[("", Align::Left), ("", Align::Right), ("", Align::Left)]);
                for leg in &legs {
                    table.row([
                        format!("  {}", leg.stage),
                        leg.length.to_string(),
                        leg.moves.to_string(),
                    ]);
                }
                let head = reason.clone().unwrap_or_else(|| solution_text(&whole, length));
                question.labelled(&head) + &table.to_string()
            },
        )?;
        Ok(if shortfall.is_some() { Outcome::NothingFound } else { Outcome::Done })
    }
}
