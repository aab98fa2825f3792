//! The results of packing searches, for a terminal.

use cubarium_api::cover::Work;
use cubarium_api::pack::{
    Assembly, Caveats, Count, Directions, Placement, Puzzle, Sets, Strategy, Survey, Surveys,
};
use cubarium_api::render::{Table, bold, counted, numbered_lines, printable, with_commas};

use crate::context::Context;
use crate::cover;

/// The highest levels that a summary shows.
const SHOWN_LEVELS: usize = 12;

pub(super) fn title(puzzle: &Puzzle) -> String {
    format!("{}{}\n", if puzzle.number > Some(1) { "\n" } else { "" }, bold(&puzzle.title))
}

/// What stands above a puzzle's results.
pub(super) fn heading(caveats: &Caveats<'_>) -> String {
    const EQUAL: &str = "Equal shapes that the file lists apart count as different pieces; --merge-equal makes them copies.\n";
    let mut text = title(caveats.puzzle) + if caveats.equal_pieces_differ { EQUAL } else { "" };
    text.extend(caveats.reason.iter().map(|why| format!("Nothing fits: {}.\n", printable(why))));
    text
}

/// Gives the proof that nothing fits, for a command that then has no result to put it in.
pub(super) fn tell_reason(caveats: &Caveats<'_>, context: &Context) {
    let place = caveats.puzzle.number.map(|own| format!(" in problem {own}")).unwrap_or_default();
    caveats.reason.iter().for_each(|reason| context.tell(format!("nothing fits{place}: {reason}")));
}

pub(super) fn work(work: &Work, strategy: &Strategy, context: &Context) -> String {
    format!("strategy {}: {}", printable(&strategy.to_string()), cover::work(work, context))
}

/// The flag that holds a piece where it is.
pub(super) fn place_flag(placement: &Placement) -> String {
    let cells: Vec<String> = placement.cells.cells().map(|cell| cell.to_string()).collect();
    format!("--place {}={}", printable(&placement.name), cells.join("/"))
}

pub(super) fn directions(Directions { title, steps, has_depth, .. }: Directions) -> String {
    let compass = if has_depth { " (the front is at the foot of each layer)" } else { "" };
    let text = format!("\n{}{compass}\n{}", bold(title), numbered_lines(&steps));
    if steps.is_empty() { String::new() } else { text }
}

pub(super) fn count(count: &Count<'_>, context: &Context) -> String {
    let done = count.stats.as_ref().map(|done| work(done, &count.strategy, context) + "\n");
    let totals = Table::of_counts(count.totals.in_words());
    format!("{}{totals}{}", heading(&count.caveats), done.unwrap_or_default())
}

pub(super) fn sets(sets: &Sets<'_>) -> String {
    let mut table = Table::with_numbers(&["solutions", "up to rotation", "raw", "pieces"], 0..3);
    for set in sets.iter() {
        table.row(set.totals.in_words().map(|(number, _)| number)).texts([set.pieces.to_string()]);
    }
    heading(&sets.caveats) + &of_sets(&table, sets.iter().len())
}

fn of_sets(table: &Table, count: usize) -> String {
    let table = if count == 0 { String::new() } else { table.to_string() };
    format!("{table}{} of pieces\n", counted(count, "set"))
}

pub(super) fn assembly(assembly: &Assembly<'_>, context: &Context) -> String {
    let Assembly { number, level, packing, .. } = assembly;
    if assembly.moves.is_none() {
        let names: Vec<&str> = packing.placements().iter().map(|one| &one.name[..]).collect();
        let names = printable(&names.join(" "));
        return format!("{number:>6}  level {:<12}  {names}\n", level.to_string());
    }
    let title = bold(&format!("Assembly {number}, level {level}"));
    let steps = assembly.directions().map(directions).concat();
    format!("\n{title}\n{}{steps}", assembly.layers().draw(context.columns()))
}

pub(super) fn surveys(surveys: &Surveys<'_>) -> String {
    const UNDECIDED: &str = "\nThe undecided assemblies may come apart; raise --max-positions, or see the manual's limits.\n";
    let advice = if surveys.iter().any(|survey| survey.undecided > 0) { UNDECIDED } else { "" };
    if let Some(whole) = surveys.iter().next().filter(|survey| survey.pieces.is_none()) {
        return survey(&whole) + advice;
    }
    let headings = ["assemblies", "come apart", "highest level", "pieces"];
    let mut table = Table::with_numbers(&headings, 0..2);
    for set in surveys.iter() {
        let highest = set.levels.keys().next_back().map_or("-".to_owned(), ToString::to_string);
        let row = table.row([with_commas(set.assemblies), set.coming_apart(), highest]);
        row.texts(set.pieces.map(|pieces| pieces.to_string()));
    }
    of_sets(&table, surveys.iter().len()) + advice
}

fn survey(survey: &Survey<'_>) -> String {
    let totals = Table::of_counts(survey.in_words());
    let levels = Table::with_numbers(&["assemblies", "level"], 0..1);
    let levels = levels.with_rows(survey.highest_levels(SHOWN_LEVELS));
    if survey.levels.is_empty() { totals.to_string() } else { format!("{totals}\n{levels}") }
}
