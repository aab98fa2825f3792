//! Predicting a count and its time.

use cubarium_job::Job;
use cubarium_pack::{Forecast, Interval, Strategy};
use serde::Serialize;

use super::count::Totals;
use super::puzzle::{Caveats, Prepared, Puzzle};
use crate::error::Error;
use crate::json::is_false;

/// The result of [`estimate`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Estimate<'a> {
    exact: bool,
    /// The numbers.
    #[serde(flatten)]
    pub figures: Figures,
    /// What qualifies them.
    #[serde(flatten)]
    pub caveats: Caveats<'a>,
}

/// The numbers of an [`Estimate`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Figures {
    /// The count was so quick that it was simply done.
    Counted {
        /// What it found.
        #[serde(flatten)]
        totals: Totals,
        /// The time that it took.
        seconds: f64,
    },
    /// Random probes suggest these.
    Probed(Probes),
}

/// What random probes suggest. Each number has a likely range, and is `None` if no probe met one of
/// what it counts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Probes {
    /// The solutions, if few of them are symmetric.
    pub solutions: Option<f64>,
    /// Their range.
    pub solutions_range: [f64; 2],
    /// The raw count.
    pub raw: Option<f64>,
    /// Its range.
    pub raw_range: [f64; 2],
    /// The nodes of a backtracking search.
    pub nodes: Option<f64>,
    /// Their range.
    pub nodes_range: [f64; 2],
    /// The time of a count on the job's threads.
    pub seconds: Option<f64>,
    /// Its range.
    pub seconds_range: [f64; 2],
    /// Whether counting merges equal regions here, and so may take far less time.
    #[serde(skip_serializing_if = "is_false")]
    pub may_be_quicker: bool,
}

impl Probes {
    /// A sentence on how the time may be wrong, if there is a reason to think so.
    pub fn remark(&self) -> Option<&'static str> {
        self.may_be_quicker.then_some(
            "Counting merges equal regions here, so it may take far less time than this.",
        )
    }
}

/// Predicts the number of solutions and the time to count them, in about a second.
pub fn estimate<'a>(puzzle: &'a Puzzle, job: &Job) -> Result<Estimate<'a>, Error> {
    let Prepared { packer, caveats } = puzzle.prepare(&Strategy::Auto, job)?;
    let mean = |own: Interval| (own.mean != 0.0 || !own.high.is_infinite()).then_some(own.mean);
    let range = |own: Interval| [own.low, own.high];
    let figures = match packer.estimate()? {
        Forecast::Counted(count, time) => {
            Figures::Counted { totals: count.into(), seconds: time.as_secs_f64() }
        }
        Forecast::Estimated { solutions, raw, nodes, seconds, may_merge, .. } => {
            Figures::Probed(Probes {
                solutions: mean(solutions),
                solutions_range: range(solutions),
                raw: mean(raw),
                raw_range: range(raw),
                nodes: mean(nodes),
                nodes_range: range(nodes),
                seconds: mean(seconds),
                seconds_range: range(seconds),
                may_be_quicker: may_merge,
            })
        }
        _ => return Err(Error::new("this kind of forecast cannot be shown")),
    };
    Ok(Estimate { exact: matches!(figures, Figures::Counted { .. }), figures, caveats })
}
