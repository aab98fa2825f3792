//! `cubarium pack estimate`.

use std::time::Duration;

use cubarium_pack::{Forecast, Interval, Strategy};
use cubarium_render::{Align, Table, approximately};
use indicatif::HumanDuration;

use super::cases::Case;
use super::count;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::report::counted;

const SECONDS_IN_A_YEAR: f64 = 31_557_600.0;

pub(super) fn run(case: &Case, context: &Context) -> Result<Outcome, Failure> {
    match case.packer(&Strategy::Auto, context)?.estimate()? {
        Forecast::Counted(count, time) => context.emit(
            || {
                Json::new()
                    .with("exact", true)
                    .and(count::json(&count))
                    .with("seconds", time.as_secs_f64())
                    .and(case.json())
            },
            || {
                format!(
                    "{}{}That is exact: counting took only {}.\n",
                    case.heading(),
                    count::text(&count),
                    duration(time.as_secs_f64())
                )
            },
        )?,
        Forecast::Estimated { solutions, raw, nodes, seconds, may_merge, .. } => {
            let rows =
                [("solutions", solutions), ("raw", raw), ("nodes", nodes), ("seconds", seconds)];
            let with_range =
                |json: Json, (key, Interval { mean, low, high, .. }): (&str, Interval)| {
                    json.with(key, mean).with(&format!("{key}_range"), [low, high])
                };
            let mut table = Table::new(&[
                ("", Align::Left),
                ("about", Align::Right),
                ("likely range", Align::Left),
            ]);
            for (label, interval) in rows {
                let (label, show): (&str, fn(f64) -> String) =
                    if label == "seconds" { ("time", duration) } else { (label, approximately) };
                table.row([
                    label,
                    &show(interval.mean),
                    &format!("{} to {}", show(interval.low), show(interval.high)),
                ]);
            }
            let threads = counted(context.job().threads(), "thread");
            context.emit(
                || {
                    rows.into_iter()
                        .fold(Json::new().with("exact", false), with_range)
                        .and(case.json())
                },
                || format!("{}{table}The time is for `pack count` on {threads}.\n", case.heading()),
            )?;
            if solutions.mean == 0.0 {
                context.note("no probe met a solution, so there are few or none");
            }
            if may_merge {
                context.note(
                    "counting merges equal regions here, so it may take far less time than this",
                );
            }
        }
        _ => return Err(Failure::new("this kind of forecast cannot be shown")),
    }
    Ok(Outcome::Done)
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..1.0 => format!("{:.0} ms", (seconds * 1000.0).max(1.0)),
        ..10.0 => format!("{seconds:.1} seconds"),
        ..SECONDS_IN_A_YEAR => HumanDuration(Duration::from_secs_f64(seconds)).to_string(),
        _ => format!("{} years", approximately(seconds / SECONDS_IN_A_YEAR)),
    }
}
