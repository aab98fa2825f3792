//! The summary of `pack apart`, for a whole puzzle or for each set of pieces.

use cubarium_pack::Survey;
use cubarium_render::{Align, Table, with_commas};

use super::cases::Case;
use super::sets::{pieces_json, pieces_text};
use crate::json::Json;
use crate::report::counted;

/// The highest levels that a summary in text shows.
const SHOWN_LEVELS: usize = 12;

pub(super) fn json(case: &Case, survey: &Survey) -> Json {
    let levels =
        survey.levels.iter().rev().flat_map(|(level, &count)| (0..count).map(|_| level.moves()));
    let if_any = |key: &str, count: u64| (count > 0).then(|| Json::new().with(key, count));
    (Json::new().and(survey.pieces.as_ref().map(|pieces| pieces_json(case, pieces))))
        .with("assemblies", survey.assemblies)
        .with("separable", survey.separable())
        .with("levels", levels.collect::<Vec<&[u32]>>())
        .and(if_any("below_min_level", survey.too_easy))
        .and(if_any("undecided", survey.undecided))
        .and(case.json())
}

pub(super) fn text(survey: &Survey, min_level: u32) -> String {
    let verb = |count: u64| if count == 1 { "comes apart" } else { "come apart" };
    let wanted =
        if min_level > 1 { format!(" at level {min_level} or above") } else { String::new() };
    let mut totals = Table::new(&[("", Align::Right), ("", Align::Left)]);
    totals.row([
        &with_commas(survey.assemblies)[..],
        if survey.assemblies == 1 { "assembly" } else { "assemblies" },
    ]);
    totals.row([with_commas(survey.separable()), format!("{}{wanted}", verb(survey.separable()))]);
    if survey.too_easy > 0 {
        totals.row([with_commas(survey.too_easy), format!("{} sooner", verb(survey.too_easy))]);
    }
    if survey.undecided > 0 {
        totals.row([&with_commas(survey.undecided)[..], "undecided"]);
    }
    if survey.levels.is_empty() {
        return totals.to_string();
    }
    let mut levels = Table::new(&[("assemblies", Align::Right), ("level", Align::Left)]);
    for (level, count) in survey.levels.iter().rev().take(SHOWN_LEVELS) {
        levels.row([with_commas(count), level.to_string()]);
    }
    if survey.levels.len() > SHOWN_LEVELS {
        levels.row([
            &with_commas(survey.levels.values().rev().skip(SHOWN_LEVELS).sum::<u64>())[..],
            "lower ones",
        ]);
    }
    format!("{totals}\n{levels}")
}

pub(super) fn sets_text(case: &Case, sets: &[Survey]) -> String {
    let mut table = Table::new(&[
        ("assemblies", Align::Right),
        ("come apart", Align::Right),
        ("highest level", Align::Left),
        ("pieces", Align::Left),
    ]);
    for set in sets {
        let undecided = if set.undecided > 0 {
            format!(" and {} undecided", with_commas(set.undecided))
        } else {
            String::new()
        };
        let highest = set.levels.keys().next_back().map_or("-".to_owned(), ToString::to_string);
        table
            .row([
                with_commas(set.assemblies),
                with_commas(set.separable() + set.too_easy) + &undecided,
                highest,
            ])
            .texts([pieces_text(case, set.pieces.as_deref().unwrap_or_default())]);
    }
    format!(
        "{}{} of pieces\n",
        if sets.is_empty() { String::new() } else { table.to_string() },
        counted(sets.len(), "set")
    )
}
