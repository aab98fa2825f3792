//! Solving a file of scrambles, which may have settings of its own.

use std::io::BufRead;
use std::ops::ControlFlow;

use cubarium_files::FileError;
use cubarium_job::Job;
use cubarium_twist::Options;
use cubarium_twist_formats::{ScrambleEntry, ScrambleSettings, for_each_scramble};

use super::answer::Answer;
use super::solve::{Approach, Question, Solver};
use super::start::Start;
use super::study::{cycles_between, note};
use crate::error::{Error, ErrorKind};
use crate::sink::Sink;

impl Solver {
    /// Answers for each scramble of a file as soon as it is read: a sequence a line, or the records of
    /// twsearch or ksolve. A bad one gets an answer with its [error](Answer::error), and the rest go on.
    pub fn solve_file(
        &mut self,
        name: &str,
        reader: impl BufRead,
        job: &Job,
        sink: Sink<'_, Answer>,
    ) -> Result<(), Error> {
        let puzzle = self.study.puzzle().whole().clone();
        let mut ended = Ok(());
        for_each_scramble(reader, &puzzle, |entry| {
            let mut flow = ControlFlow::Continue(());
            ended = self.solve_entry(entry, name, job, &mut |answer| {
                flow = sink(answer);
                flow
            });
            if ended.is_ok() { flow } else { ControlFlow::Break(()) }
        })
        .map_err(|error| Error::from(error).within(name))?;
        ended
    }

    fn solve_entry(
        &mut self,
        entry: Result<ScrambleEntry<'_>, FileError>,
        file: &str,
        job: &Job,
        sink: Sink<'_, Answer>,
    ) -> Result<(), Error> {
        job.check()?;
        let obeyed = entry.map_err(Error::from).and_then(|mut entry| {
            if self.request.niss.is_some() && entry.label.contains('(') {
                let puzzle = self.study.puzzle();
                let start = Start::after_niss(puzzle, entry.label)?;
                entry.position = start.position(puzzle, job)?.clone();
            }
            self.restudy(self.options_for(&entry)?, job)?;
            Ok(entry)
        });
        let ScrambleEntry { label, position, is_random, settings, .. } = match obeyed {
            Ok(entry) => entry,
            Err(error) if *error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => {
                let _ = sink(&Answer { error: Some(error.within(file)), ..Answer::default() });
                return Ok(());
            }
        };
        let puzzle = self.study.puzzle().whole();
        let drawn = is_random.then(|| cycles_between(puzzle, puzzle.solved(), &position)).flatten();
        let label = drawn.as_ref().map_or(label.to_owned(), |cycles| format!("{label}, {cycles}"));
        let question = Question {
            start: &Start::at(position),
            slack: self.request.slack.or(settings.slack.filter(|&slack| slack > 0)),
            max_depth: self.request.max_depth.into_iter().chain(settings.max_depth).min(),
            facts: Answer {
                label: Some(label),
                position: drawn,
                note: note(puzzle),
                ..Answer::default()
            },
        };
        self.answer(&question, job, sink)
    }

    /// The solver's own options with what the file adds, unless that goes against the request.
    fn options_for(&self, entry: &ScrambleEntry<'_>) -> Result<Options, Error> {
        let own = &self.options;
        let ScrambleSettings { metric, slack, max_depth, .. } = entry.settings;
        let slack = slack.filter(|&slack| slack > 0);
        let mut wanted = own.clone().with_metric(metric.unwrap_or(own.metric));
        wanted.ignore.places.extend(entry.open.places.iter().cloned());
        wanted.ignore.twists.extend(entry.open.twists.iter().cloned());
        let request = &self.request;
        let clash = match request.approach {
            _ if request.fixed_metric && wanted.metric != own.metric => {
                "the metric that was asked for"
            }
            _ if request.slack.zip(slack).is_some_and(|(own, slack)| own != slack) => {
                "the slack that was asked for"
            }
            Approach::Fast if slack.is_some() => "solving fast",
            Approach::Method(_) if wanted != *own || slack.or(max_depth).is_some() => "a method",
            Approach::Step(_) if wanted.ignore != own.ignore => "a step",
            _ => return Ok(wanted),
        };
        Err(Error::new(format!("the file's settings for `{}` do not go with {clash}", entry.label)))
    }
}
