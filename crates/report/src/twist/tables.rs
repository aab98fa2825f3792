//! Tables of distances, and the positions in them.

use cubarium_api::Job;
use cubarium_api::job::Bytes;
use cubarium_api::twist::{self, Count, Exported, Info, Prepared, Row, Study};
use cubarium_render::{Align, Table, bar, bold, counted, printable, with_commas};

/// A longer number is shown by its first digits and its power of ten.
const MOST_DIGITS: usize = 60;
/// The longest bar of a chart, and the columns that its numbers take.
const BAR_COLUMNS: usize = 40;
const NUMBER_COLUMNS: usize = 26;
const CLASS_COLUMNS: usize = 16;

/// The puzzle's name, and what is being counted.
fn heading(study: &Study) -> String {
    format!("{}\n{}\n", bold(&study.puzzle().name), printable(&study.summary()))
}

/// A bar for each depth, after its classes if there are any.
fn bars(depths: &[u64], classes: Option<&[u64]>, columns: usize) -> Table {
    let most = depths.iter().copied().max().unwrap_or(0);
    let numbers = NUMBER_COLUMNS + classes.map_or(0, |_| CLASS_COLUMNS);
    let longest = columns.saturating_sub(numbers).clamp(4, BAR_COLUMNS);
    let names = ["depth", "positions"].into_iter().chain(classes.map(|_| "classes"));
    let heads = names.map(|name| (name, Align::Right)).chain([("", Align::Left)]);
    let mut chart = Table::new(&Vec::from_iter(heads));
    for (depth, &count) in depths.iter().enumerate() {
        let own = classes.and_then(|classes| classes.get(depth)).map(with_commas);
        let numbers = [depth.to_string(), with_commas(count)].into_iter().chain(own);
        chart.row(numbers.chain([bar(count, most, longest)]));
    }
    chart
}

/// The chart of a table that this job built.
pub fn table(table: &twist::Table, study: &Study, job: &Job, columns: usize) -> String {
    let chart = bars(&table.depths, table.classes.as_deref(), columns);
    let mut text = format!("{}\n{chart}\n{}\n", heading(study), table.summary());
    if let Some((classes, symmetries)) = table.classes.as_ref().zip(table.symmetries) {
        let classes = with_commas(classes.iter().sum::<u64>());
        let plural = if symmetries == 1 { "y" } else { "ies" };
        text += &format!("{classes} up to the puzzle's {symmetries} symmetr{plural}\n");
    }
    if let Some(farthest) = &table.farthest {
        let some = with_commas(farthest.len());
        let all = with_commas(table.depths.last().unwrap_or(&0));
        text += &format!("\nSequences that make {some} of the {all} at that depth:\n");
        text.extend(farthest.iter().map(|sequence| format!("  {}\n", printable(sequence))));
    }
    if let Some(stats) = &table.stats {
        let path = job.vector_path();
        let lookups = counted(stats.lookups, "look-up");
        let moved = counted(stats.positions_per_lookup, "position");
        text += &format!("\nEngine: {} ({path}), because {}.\n", stats.engine, stats.reason);
        text += &format!("{lookups} of {moved} each.\n");
        text.extend(stats.bytes_sent.map(|sent| format!("This process sent {}.\n", Bytes(sent))));
    }
    text
}

/// What is known of a study without a search, and whether its table fits a budget.
pub fn info(info: &Info, study: &Study, budget: Bytes) -> String {
    let has_rules = !study.puzzle().rules.is_empty();
    let if_blocked = |words: &'static str| if has_rules { words } else { "" };
    let unknown =
        format!("not known without a search{}", if_blocked(", since moves can be blocked"));
    let memory = match (info.table_bytes.map(Bytes), &info.positions) {
        (Some(memory), _) if memory > budget => {
            format!("{memory}, which is more than the {budget} allowed")
        }
        (Some(memory), _) => memory.to_string(),
        (None, Some(all)) => {
            let classes = info.symmetries.iter().fold(all.0.clone(), |all, each| all / &each.0);
            format!("at least {} bytes, at 2 bits a class", long(classes / 4u32))
        }
        (None, None) => unknown.clone(),
    };
    let mut table = Table::new(&[("", Align::Left), ("", Align::Left)]);
    table
        .row(["group order", &(long(&info.group_order) + if_blocked(", if no move were blocked"))]);
    table.row(["positions", &info.positions.as_ref().map_or(unknown, long)]);
    table.row(["symmetries", &info.symmetries.as_ref().map_or("not determined".to_owned(), long)]);
    table.row(["table's memory", &memory]);
    format!("{}\n{table}", heading(study))
}

fn long(number: impl ToString) -> String {
    let digits = number.to_string();
    if digits.len() <= MOST_DIGITS {
        with_commas(digits)
    } else {
        format!("{}.{}… × 10^{}", &digits[..1], &digits[1..6], digits.len() - 1)
    }
}

/// The chart of the positions that pass a query.
pub fn count(count: &Count, columns: usize) -> String {
    let chart = (count.total > 0).then(|| format!("{}\n", bars(&count.depths, None, columns)));
    format!("{}{}\n", chart.unwrap_or_default(), counted(count.total, "position"))
}

/// The line above a query's rows, without its end.
pub fn row_heading(row: &Row) -> String {
    line(row, "depth", &row.columns)
}

/// One of a query's rows, without its end.
pub fn row(row: &Row) -> String {
    line(row, &row.depth.to_string(), &row.texts)
}

/// Some cells, in the widths of a row. The solution has no fixed width, so it comes last.
fn line(row: &Row, depth: &str, cells: &[String]) -> String {
    let widths = row.columns.iter().zip(&row.texts).map(|(name, text)| name.len().max(text.len()));
    let fixed = cells.iter().zip(widths).skip(2);
    let fixed: String = fixed.map(|(cell, width)| format!("{cell:width$}  ")).collect();
    printable(format!("{depth:>5}  {fixed}{}", cells[0]).trim_end())
}

/// What was built for later searches.
pub fn prepared(prepared: Prepared) -> String {
    match prepared.bytes {
        0 => "this puzzle needs no pruning tables\n".to_owned(),
        bytes => format!("{} of pruning tables are ready\n", Bytes(bytes)),
    }
}

/// What an export wrote.
pub fn exported(rows: &Exported) -> String {
    format!("wrote {} rows to {}", with_commas(rows.total), rows.written)
}
