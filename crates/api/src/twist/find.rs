//! Finding algorithms.

use cubarium_job::Job;
use cubarium_methods::{Costs, Finder, Wanted, discover};
use cubarium_twist::{Bounds, Distance, Ignore};

use super::algorithms::{Algorithm, Algorithms};
use super::sheet::SheetRequest;
use super::start::Start;
use super::study::Study;
use crate::error::{Error, ErrorKind};

/// The algorithms that [`find`] is to look for. Each leaves solved whatever else the study's goal shows.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Sought {
    /// Short sequences that move few pieces.
    #[default]
    FewPieces,
    /// Those that solve this case.
    Case(Start),
    /// Those that change these pieces, places and twists in any way.
    Changing(Ignore),
    /// Some for every case of a step.
    Sheet(SheetRequest),
}

/// What [`find`] is to look for, and how far.
#[derive(Clone, Debug, Default)]
pub struct FindRequest {
    /// Which algorithms.
    pub sought: Sought,
    /// How many moves longer than the shortest an algorithm may be.
    pub slack: usize,
    /// The longest to look for.
    pub max_depth: Option<usize>,
    /// What to sort by, if not by length.
    pub costs: Option<Costs>,
    /// The most to list. On a sheet, that is for each case.
    pub limit: Option<usize>,
}

/// Finds algorithms.
pub fn find(study: &Study, request: &FindRequest, job: &Job) -> Result<Algorithms, Error> {
    let blank = match &request.sought {
        Sought::Case(start) => study.for_blanks(start)?,
        _ => None,
    };
    let study = blank.as_ref().unwrap_or(study);
    let mut found = Algorithms {
        list: Vec::new(),
        reason: None,
        has_costs: request.costs.is_some(),
        puzzle: study.puzzle().clone(),
        solved: study.masked(study.puzzle().solved())?,
    };
    let puzzle = study.puzzle();
    let costs = request.costs.clone().unwrap_or_default();
    let limit = request.limit.unwrap_or(usize::MAX);
    // One more than is listed tells whether there are more.
    let with_one_more = request.limit.map(|limit| limit.saturating_add(1));
    let bounds = Bounds::default().with_max_length(request.max_depth).with_slack(request.slack);
    let wanted = Wanted::default().with_bounds(bounds).with_costs(costs.clone());
    let finder = || Finder::new(&study.compiled, wanted.with_limit(with_one_more));
    let all = match &request.sought {
        Sought::FewPieces => discover(&study.compiled, &costs, limit.saturating_add(1), job)?,
        Sought::Changing(changing) => {
            finder()?.changing(&loosened(study, changing, job)?.compiled, job)?
        }
        Sought::Case(start) => {
            let case = study.masked(start.position(puzzle, job)?)?;
            let mut all = finder()?.for_case(&case, job)?;
            for own in &mut all {
                own.moves = start.in_owners_frame(std::mem::take(&mut own.moves));
            }
            if all.is_empty()
                && study.compiled.solver(job)?.distance(&case) == Distance::Unreachable
            {
                let diagnosis = study.compiled.diagnose(&case);
                found.reason = Some(format!("this case cannot be solved: {diagnosis}"));
            }
            all
        }
        Sought::Sheet(sheet) => {
            let looser = loosened(study, &sheet.changing, job)?;
            let list = sheet.rows(study, &looser, &finder()?, request.limit, job)?;
            return Ok(Algorithms { list, ..found });
        }
    };
    found.list.extend(all.iter().take(limit).map(|own| Algorithm::new(puzzle, Some(own), None)));
    found.list.iter_mut().for_each(|own| own.more = all.len() > limit);
    Ok(found)
}

/// The study in which what is to change does not matter either.
fn loosened(study: &Study, changing: &Ignore, job: &Job) -> Result<Study, Error> {
    let mut looser = study.options.clone();
    looser.ignore.pieces.extend_from_slice(&changing.pieces);
    looser.ignore.places.extend_from_slice(&changing.places);
    looser.ignore.twists.extend_from_slice(&changing.twists);
    if looser == study.options {
        return Err(Error::of(ErrorKind::NothingToFind, "there is nothing to find"));
    }
    looser.shape = None;
    Study::new(study.puzzle(), looser, job)
}
