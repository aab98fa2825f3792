//! Printing and saving what a long search finds, or what its shards found.

use std::path::Path;

use cubarium_api::pack::{Finding, Sets, Surveys};
use cubarium_api::render::counted;
use cubarium_api::{Error, Sink, output, to_json};
use cubarium_report::pack as report;

use super::{file, text};
use crate::context::Context;
use crate::failure::{Failure, Outcome};

const UNDECIDED: &str = "\nThe undecided assemblies may come apart; raise --max-positions, or see the manual's limits.\n";

/// Where findings go.
pub(super) struct Report<'a> {
    /// The file for assemblies, or the folder for sets of pieces.
    pub(super) path: Option<&'a Path>,
    pub(super) is_forced: bool,
    pub(super) context: &'a Context,
}

impl Report<'_> {
    /// Reports on each finding of a search. A fault with one puzzle does not stop the others.
    pub(super) fn on<'p>(
        &self,
        search: impl FnOnce(Sink<'_, Finding<'p>>) -> Result<(), Error>,
    ) -> Result<Outcome, Failure> {
        let context = self.context;
        let mut outcome = Outcome::Done;
        let mut set_number = 0;
        context.stream(search, |finding, _| {
            let ended = match finding {
                Finding::Testing(own) => Ok(context.say(|| text::heading(own))?),
                Finding::Assembly(one) => {
                    return context.show(one, || report::assembly(one, context.columns()));
                }
                Finding::Count(one) => {
                    let text = || text::heading(&one.caveats) + &report::count(one, context.job());
                    context.show(one, text).map(drop)
                }
                Finding::Sets(sets) => self.sets(sets, &mut set_number),
                Finding::Surveys(surveys) => self.surveys(surveys),
                Finding::Share(share) => context.print(&(to_json(share) + "\n")),
                Finding::Failed(error) => Err(error.clone().into()),
            };
            ended.or_else(|bad| context.complain(bad).map(|()| outcome = Outcome::PartlyBad))?;
            Ok(outcome)
        })?;
        Ok(outcome)
    }

    /// With a folder, each set is written into it, under the first free number after `last_number`.
    fn sets(&self, sets: &Sets<'_>, last_number: &mut u64) -> Result<(), Failure> {
        if let Some(folder) = self.path.filter(|_| sets.iter().len() > 0) {
            output::make_folder(folder)?;
            let paths = |number| folder.join(format!("set-{number}.toml"));
            for set in sets.iter() {
                *last_number = output::save_numbered(paths, *last_number + 1, &set.text()?)?;
            }
            let count = counted(sets.iter().len(), "puzzle");
            self.context.note(format!("wrote {count} into {}", folder.display()));
        }
        if !self.context.is_json {
            return self.context.say(|| text::heading(&sets.caveats) + &report::sets(sets));
        }
        text::tell_reason(&sets.caveats, self.context);
        sets.iter().try_for_each(|set| self.context.show(&set, String::new).map(drop))
    }

    fn surveys(&self, surveys: &Surveys<'_>) -> Result<(), Failure> {
        let context = self.context;
        context.say(|| if surveys.listed > 0 { "\n" } else { "" }.to_owned())?;
        // A file that cannot be written must not cost the result of the search.
        let saved = surveys.file.as_ref().zip(self.path).map_or(Ok(()), |(file, path)| {
            file::save(file.as_ref().map_err(Error::clone)?, path, self.is_forced, context)
        });
        for mut survey in surveys.iter().filter(|_| context.is_json) {
            survey.afford_json(context.job())?;
            survey.shortfall = survey.shortfall.filter(|_| saved.is_ok());
            context.show(&survey, String::new)?;
        }
        if context.is_json && surveys.iter().len() == 0 {
            text::tell_reason(&surveys.caveats, context);
        }
        let advice = if surveys.iter().any(|own| own.undecided > 0) { UNDECIDED } else { "" };
        context.say(|| report::surveys(surveys) + advice).and(saved)
    }
}
