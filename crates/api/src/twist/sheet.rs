//! Sheets of algorithms: their layers, groups and names.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::str::FromStr;

use cubarium_job::Job;
use cubarium_methods::{CaseNames, Finder, Layout, SheetEntry, SheetGroup};
use cubarium_twist::{Ignore, Options, Puzzle, Solution};

use super::algorithms::{Algorithm, SheetCase};
use super::errors::explain;
use super::lists::{parse_layers, parse_names};
use super::study::{Study, cycles_between};
use crate::error::Error;
use crate::source::Source;

/// Which sheet [`find`](super::find) is to make.
#[derive(Clone, Debug, Default)]
pub struct SheetRequest {
    /// The pieces, places and twists that may be unsolved.
    pub changing: Ignore,
    /// Cases that differ by these moves before and after are one. Each may be a list, such as `U,D`.
    pub layers: Vec<String>,
    /// What the cases of a group have in common, if there are to be groups.
    pub grouping: Option<Grouping>,
    /// A file of names for the cases, instead of the usual ones.
    pub names: Option<Source>,
}

/// What the cases of a group have in common. It parses from `twists`, `places` or a list of pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// How the pieces are twisted.
    Twists,
    /// Where they are.
    Places,
    /// Both, of just these pieces.
    Pieces(Vec<String>),
}

impl FromStr for Grouping {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(match text {
            "twists" => Self::Twists,
            "places" => Self::Places,
            _ => Self::Pieces(parse_names(&[text.to_owned()])),
        })
    }
}

/// The names of a file, or else the usual ones.
fn case_names(file: Option<&Source>, puzzle: &Puzzle) -> Result<CaseNames, Error> {
    let Some(file) = file else { return Ok(CaseNames::usual(puzzle)) };
    match CaseNames::read(&file.text, puzzle).map_err(|error| file.blame(error))? {
        names if names.is_empty() => {
            Err(Error::new("it has no names for this puzzle").within(&file.name))
        }
        names => Ok(names),
    }
}

impl SheetRequest {
    /// A row for each of up to `limit` algorithms of each case, or for a case without one.
    pub(super) fn rows(
        &self,
        study: &Study,
        looser: &Study,
        finder: &Finder<'_>,
        limit: Option<usize>,
        job: &Job,
    ) -> Result<Vec<Algorithm>, Error> {
        let puzzle = study.puzzle();
        let listed =
            String::from_iter(parse_layers(&self.layers).iter().flat_map(|own| [own, ","]));
        let layers = Some(Options::default().with_moves(&listed)).filter(|_| !listed.is_empty());
        let layers = layers.map(|options| Study::new(puzzle, options, job)).transpose()?;
        let groups = self.grouping.as_ref().map(|by| self.coarser(study, by, job)).transpose()?;
        let names = case_names(self.names.as_ref(), puzzle)?;
        let mut layout = Layout::default();
        layout.layers = layers.as_ref().map_or(&[], |own| own.compiled.steps());
        layout.algorithms = NonZeroUsize::new(limit.unwrap_or(usize::MAX));
        layout.groups = groups.as_ref().map(|own| &own.compiled);
        layout.names = Some(&names);

        let common = match &self.grouping {
            Some(Grouping::Pieces(names)) => names.join(", "),
            Some(Grouping::Places) => "places".to_owned(),
            _ => "twists".to_owned(),
        };
        let label = |group: &SheetGroup| {
            let cycles = || cycles_between(puzzle, layout.groups?.solved(), &group.position);
            let cycles = || cycles().filter(|cycles| !["", "()"].contains(&cycles.as_str()));
            group.name.clone().or_else(cycles).unwrap_or_else(|| format!("{common} solved"))
        };
        let mut rows = Vec::new();
        for entry in finder.sheet_with(&looser.compiled, layout, job)? {
            let SheetEntry { position, positions, algorithm, alternatives, name, group, .. } =
                &entry;
            let change = study.compiled.solved().change_to(position, puzzle.identity());
            let case = SheetCase {
                case: cycles_between(puzzle, study.compiled.solved(), position),
                setup: algorithm.as_ref().map(|first| first.moves.inverse().to_string()),
                positions: *positions,
                name: name.clone(),
                group: group.as_ref().map(label),
                rank: (limit != Some(1)).then_some(1),
                before: None,
                after: None,
            };
            let row = |found, case| Algorithm::new(puzzle, found, change.clone().zip(Some(case)));
            rows.push(row(algorithm.as_ref(), case.clone()));
            for (other, rank) in alternatives.iter().zip(2..) {
                let turns = |moves: &Solution| (!moves.is_empty()).then(|| moves.to_string());
                let [before, after] = [&other.before, &other.after].map(turns);
                let case = SheetCase { rank: Some(rank), before, after, ..case.clone() };
                rows.push(row(Some(&other.algorithm), case));
            }
        }
        Ok(rows)
    }

    /// The study whose goal shows just what the cases of a group have in common.
    fn coarser(&self, study: &Study, grouping: &Grouping, job: &Job) -> Result<Study, Error> {
        let puzzle = study.puzzle();
        let slots = |names: &[String]| puzzle.slots(names).map_err(|error| explain(error, puzzle));
        let Ignore { pieces, places, twists, .. } = &self.changing;
        let mut options = study.options.clone();
        options.shape = None;
        match grouping {
            Grouping::Twists => {
                options.ignore.places.extend(places.iter().chain([pieces]).cloned());
            }
            Grouping::Places => options.ignore.twists.extend(twists.iter().chain(pieces).cloned()),
            Grouping::Pieces(names) => {
                let shown = slots(names)?;
                let changing = slots(&[&pieces[..], twists, &places.concat()].concat())?;
                if !changing.iter().any(|slot| shown.contains(slot)) {
                    return Err(Error::new("the pieces that tell the groups do not change"));
                }
                let hidden = puzzle.places().enumerate();
                let hidden =
                    hidden.filter(|(slot, _)| changing.contains(slot) && !shown.contains(slot));
                options.ignore.pieces.extend(hidden.map(|(_, place)| place.to_owned()));
            }
        }
        Study::new(puzzle, options, job)
    }
}
