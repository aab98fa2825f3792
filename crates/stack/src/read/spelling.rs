//! The line `colours: N`, and the refusal of slips that no such line confirms.

use cubarium_files::{FileError, Token};

use super::words::words;
use crate::{Slip, Tower};

/// More would not fit a line of help.
const MOST_SLIPS_NAMED: usize = 3;

/// The number on a line such as `colours: 5`, which a spreadsheet may have filled with empty cells.
pub(super) fn stated_number(line: Token<'_>) -> Option<Token<'_>> {
    let (key, rest) = line.as_str().split('#').next()?.split_once(':')?;
    let is_key =
        |word: &str| ["colours", "colors"].iter().any(|own| word.eq_ignore_ascii_case(own));
    let mut key = words(key);
    let mut rest = words(rest);
    match (key.next(), key.next(), rest.next(), rest.next()) {
        (Some(key), None, Some(number), None) if is_key(key) => Some(line.at(number)),
        _ => None,
    }
}

/// Refuses a tower that has another number of colours than its `text` states, or else has a slip.
pub(super) fn check(tower: &Tower, text: Token<'_>) -> Result<(), FileError> {
    let found = tower.colours().len();
    let mut stated = text.fields('\n').filter_map(stated_number).peekable();
    if stated.peek().is_none() {
        let Some(&slip) = tower.slips().first() else { return Ok(()) };
        let help = format!(
            "mend it or, if the cubes do have {found} colours, begin the file with the line \
             `colours: {found}`"
        );
        return Err(place(tower.name(slip.lone), text).error(doubt(tower, slip)).with_help(help));
    }
    for number in stated {
        if number.number::<usize>("a number of colours")? != found {
            let error = number.error(format!("the cubes have {found} colours, and not {number}"));
            let doubts: Vec<String> = tower
                .slips()
                .iter()
                .take(MOST_SLIPS_NAMED)
                .map(|&slip| doubt(tower, slip))
                .collect();
            return Err(if doubts.is_empty() { error } else { error.with_help(doubts.join("; ")) });
        }
    }
    Ok(())
}

fn doubt(tower: &Tower, slip: Slip) -> String {
    let [lone, near] = [slip.lone, slip.near].map(|colour| tower.name(colour));
    format!("`{lone}` is on one face only, and may be a slip for `{near}`")
}

/// Where a colour stands in a text: outside a comment, if that can be told.
fn place<'a>(colour: &str, text: Token<'a>) -> Token<'a> {
    let find = |line: &'a str| words(line).find(|word| *word == colour);
    let lines = text.as_str().lines();
    let outside = lines.clone().find_map(|line| find(line.split('#').next()?));
    text.at(outside.or_else(|| lines.clone().find_map(find)).unwrap_or(""))
}
