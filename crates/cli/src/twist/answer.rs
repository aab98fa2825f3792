//! Answering for one position, by whichever solver was asked for.

use std::ops::ControlFlow;

use cubarium_methods::{Leg, MethodError, MethodSolver};
use cubarium_render::{Align, Section, Table, printable};
use cubarium_twist::{
    Bounds, Diagnosis, Distance, FastSolver, Job, Position, Puzzle, Solution, Solver, Step, Study,
};

use super::given::{Given, masked};
use super::pictures::Painter;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::report::{Listing, counted};

pub(super) enum Means<'a> {
    Optimal(Solver<'a>),
    Fast(FastSolver<'a>),
    Method(MethodSolver<'a>),
}

pub(super) struct Answerer<'a> {
    pub(super) study: &'a Study<'a>,
    pub(super) means: Means<'a>,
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
}

impl Question<'_> {
    fn owners(self, solution: Solution) -> Solution {
        match self.given {
            Given::Stickers(reading) => reading.in_owners_frame(solution),
            Given::Position(_) => solution,
        }
    }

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
    ) -> Result<Outcome, Failure> {
        let question = Question { given, position: self.choose(given)?, label };
        let (position, context) = (masked(self.study, question.position)?, self.context);
        let (puzzle, pictures) = (self.study.puzzle(), &mut self.pictures);
        let mut print = |solution: Solution, more: Option<Json>| {
            let solution = question.owners(solution);
            pictures
                .iter_mut()
                .try_for_each(|all| all.add(puzzle, question, &[("", &solution)]))?;
            context.emit(
                || solution_json(&solution, solution.len()).and(more),
                || question.labelled(&solution_text(&solution, solution.len())),
            )
        };
        let within = |most: Option<usize>| {
            most.map(|most| format!("there is no solution of up to {}", counted(most, "move")))
        };
        let impossible =
            || format!("this position cannot be solved: {}", self.study.diagnose(&position));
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
            Means::Method(solver) => match solver.solve(question.position, self.job) {
                Err(missed @ MethodError::MissedCase(_)) => match self.study.diagnose(&position) {
                    Diagnosis::OtherMoves => missed.to_string(),
                    _ => impossible(),
                },
                legs => return self.print_legs(question, legs?).map(|()| Outcome::Done),
            },
        };
        if label.is_some() {
            let json =
                || Json::new().with("solution", ()).with("length", ()).with("reason", &why_not);
            context.emit(json, || question.labelled(&why_not))?;
        } else {
            context.tell(&why_not);
        }
        Ok(Outcome::NothingFound)
    }

    /// The first of the positions that colours can mean which may have a solution.
    fn choose<'g>(&self, given: &'g Given) -> Result<&'g Position, Failure> {
        let may_solve = |position: &&Position| {
            self.study.masked(position).is_ok_and(|position| match &self.means {
                Means::Optimal(solver) => solver.distance(&position) != Distance::Unreachable,
                Means::Fast(solver) => solver.can_solve(&position),
                Means::Method(_) => true,
            })
        };
        let first = &given.positions()[0];
        let Given::Stickers(reading) = given else { return Ok(first) };
        let is_glued = !self.study.puzzle().rules.is_empty();
        let mut likely = reading.positions().iter().filter(may_solve);
        match likely.next() {
            _ if is_glued && reading.is_usual_scheme() => Ok(first),
            Some(_) if is_glued && likely.next().is_some() => Err(Failure::new(
                "in these colours it cannot be told which pieces are glued together",
            )
            .with_help("call each colour what `cubarium show PUZZLE` calls it")),
            chosen => Ok(chosen.unwrap_or(first)),
        }
    }

    fn print_legs(
        &mut self,
        question: Question<'_>,
        mut legs: Vec<Leg<'_>>,
    ) -> Result<(), Failure> {
        legs.iter_mut().for_each(|leg| leg.moves = question.owners(std::mem::take(&mut leg.moves)));
        if let Some(pictures) = &mut self.pictures {
            let stages: Vec<_> = legs.iter().map(|leg| (leg.stage, &leg.moves)).collect();
            pictures.add(self.study.puzzle(), question, &stages)?;
        }
        let whole: Solution = legs.iter().flat_map(|leg| leg.moves.steps()).cloned().collect();
        let length = legs.iter().map(|leg| leg.length).sum();
        let stages = legs.iter().map(|leg| {
            Json::new().with("name", leg.stage).and(solution_json(&leg.moves, leg.length))
        });
        self.context.emit(
            || solution_json(&whole, length).list("stages", stages),
            || {
                let mut table =
                    Table::new(&[("", Align::Left), ("", Align::Right), ("", Align::Left)]);
                legs.iter().for_each(|leg| {
                    _ = table.row([
                        format!("  {}", leg.stage),
                        leg.length.to_string(),
                        leg.moves.to_string(),
                    ])
                });
                question.labelled(&solution_text(&whole, length)) + &table.to_string()
            },
        )
    }
}
