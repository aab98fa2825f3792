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
            let threads = counted(context.job().threads(), "thread");
            let mut remarks = format!("The time is for `pack count` on {threads}.\n");
            if may_merge {
                remarks +=
                    "Counting merges equal regions here, so it may take far less time than this.\n";
            }
            context.emit(
                || {
                    let json = rows.into_iter().fold(Json::new().with("exact", false), with_range);
                    json.with_flag("may_be_quicker", may_merge).and(case.json())
                },
                || format!("{}{}{remarks}", case.heading(), table(rows)),
            )?;
        }
        _ => return Err(Failure::new("this kind of forecast cannot be shown")),
    }
    Ok(Outcome::Done)
}

/// Whether the probes met nothing of what is counted, which leaves its number unknown.
fn is_unknown(interval: Interval) -> bool {
    interval.mean == 0.0 && interval.high.is_infinite()
}

fn with_range(json: Json, (key, interval): (&str, Interval)) -> Json {
    let mean = (!is_unknown(interval)).then_some(interval.mean);
    json.with(key, mean).with(&format!("{key}_range"), [interval.low, interval.high])
}

fn table(rows: [(&str, Interval); 4]) -> Table {
    let mut table =
        Table::new(&[("", Align::Left), ("about", Align::Right), ("likely range", Align::Left)]);
    for (label, interval) in rows {
        let (label, show): (&str, fn(f64) -> String) =
            if label == "seconds" { ("time", duration) } else { (label, approximately) };
        if is_unknown(interval) {
            table.row([label, "unknown", "no probe met one"]);
        } else {
            let range = format!("{} to {}", show(interval.low), show(interval.high));
            table.row([label, &show(interval.mean), &range]);
        }
    }
    table
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..1.0 => format!("{:.0} ms", (seconds * 1000.0).max(1.0)),
        ..10.0 => format!("{seconds:.1} seconds"),
        ..SECONDS_IN_A_YEAR => HumanDuration(Duration::from_secs_f64(seconds)).to_string(),
        _ => format!("{} years", approximately(seconds / SECONDS_IN_A_YEAR)),
    }
}
