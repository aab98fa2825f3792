//! The text format of Knuth's programs DLX1, DLX2 and DLX3.
//!
//! The first line lists the primary items, and after a `|` the secondary ones. A primary item may
//! have bounds, as `2:3|name`. Each later line is an option, in which a secondary item may have a
//! colour, as `name:c`. A line that begins with `|` is a comment.
//!
//! ```
//! let file = cubarium_dlx::DlxFile::read("A B | X \n A X:1 \n B X:1 \n B X:2")?;
//! let solutions: Vec<_> = file.cover.solutions().collect();
//! assert_eq!(solutions, [[&"A X:1", &"B X:1"]]);
//! assert_eq!(file.cover.count(&cubarium_dlx::Job::new())?, 1u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::num::NonZeroU32;

pub use cubarium_files as files;
pub use cubarium_files::FileError;
use cubarium_files::Token;
pub use cubarium_search as search;
pub use cubarium_search::Job;
use cubarium_search::job::Bytes;
use cubarium_search::{Cover, ProblemError};
use hashbrown::HashMap;

/// What each part of a file takes in the problem and in the tables of names, while those grow.
const BYTES_PER_ITEM: usize = 160;
const BYTES_PER_OPTION: usize = 24;
const BYTES_PER_USE: usize = 14;
const BYTES_PER_COLOUR: usize = 80;

/// A problem as a file gave it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DlxFile<'a> {
    /// The problem. Each option's label is its line.
    pub cover: Cover<&'a str, &'a str>,
    /// The number of options that were dropped, as Knuth drops them, for having no primary item.
    pub dropped: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Primary,
    Secondary,
}

impl<'a> DlxFile<'a> {
    /// The memory that `text` takes once it has been read, which can be known before.
    pub fn memory_to_read(text: &str) -> Bytes {
        let mut lines =
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('|'));
        let items = lines.next().map_or(0, |line| line.split_whitespace().count());
        let options = lines.map(|line| {
            BYTES_PER_OPTION
                + BYTES_PER_USE * line.split_whitespace().count()
                + BYTES_PER_COLOUR * line.matches(':').count()
        });
        Bytes((text.len() + BYTES_PER_ITEM * items + options.sum::<usize>()) as u64)
    }

    /// Reads a problem. Names and colours may be longer than Knuth's programs allow.
    pub fn read(text: &'a str) -> Result<Self, FileError> {
        let mut lines =
            Token::new(text).fields('\n').filter(|line| !line.is_empty() && !line.starts_with('|'));
        let mut file = Self { cover: Cover::new(), dropped: 0 };
        let roles = read_items(
            lines.next().ok_or_else(|| FileError::new("there is no line of items"))?,
            &mut file.cover,
        )?;
        let mut colours: HashMap<&str, NonZeroU32> = HashMap::new();
        for line in lines {
            let mut plain = Vec::new();
            let mut coloured = Vec::new();
            for word in line.words() {
                let (name, colour) = word
                    .as_str()
                    .split_once(':')
                    .map_or((word.as_str(), None), |(name, colour)| (name, Some(colour)));
                let unknown = || {
                    word.error(format!("`{}` is not among the items", word.at(name)))
                        .suggesting(name, roles.keys().copied())
                };
                match (*roles.get(name).ok_or_else(unknown)?, colour) {
                    (_, None) => plain.push(name),
                    (Role::Primary, Some(_)) => {
                        return Err(word.error("a primary item takes no colour"));
                    }
                    (Role::Secondary, Some("")) => return Err(word.error("the colour is missing")),
                    (Role::Secondary, Some(colour)) => {
                        let next = NonZeroU32::MIN.saturating_add(colours.len() as u32);
                        coloured.push((name, *colours.entry(colour).or_insert(next)));
                    }
                }
            }
            if plain.iter().any(|name| roles[name] == Role::Primary) {
                file.cover
                    .coloured_option(line.as_str(), plain, coloured)
                    .map_err(|error| line.error(error))?;
            } else {
                file.dropped += 1;
            }
        }
        Ok(file)
    }
}

fn read_items<'a>(
    line: Token<'a>,
    cover: &mut Cover<&'a str, &'a str>,
) -> Result<HashMap<&'a str, Role>, FileError> {
    let mut roles = HashMap::new();
    let mut role = Role::Primary;
    // The bar before the secondary items may touch the first of them.
    let words = line.words().flat_map(|word| {
        let (bar, rest) = word.as_str().split_at(usize::from(word.starts_with('|')));
        [bar, rest].into_iter().filter(|part| !part.is_empty()).map(move |part| word.at(part))
    });
    for word in words {
        let (name, bounds) = match (word.as_str().split_once('|'), role) {
            (Some(("", "")), Role::Primary) => {
                role = Role::Secondary;
                continue;
            }
            (Some(("", "")), Role::Secondary) => {
                return Err(word.error("there is a second `|` among the items"));
            }
            (Some(_), Role::Secondary) => {
                return Err(word.error("a secondary item takes no bounds"));
            }
            (Some((bounds, name)), Role::Primary) => {
                let (least, most) = bounds.split_once(':').unwrap_or((bounds, bounds));
                (
                    name,
                    word.at(least).number("a number of uses")?
                        ..=word.at(most).number("a number of uses")?,
                )
            }
            (None, _) => (word.as_str(), u32::from(role == Role::Primary)..=1),
        };
        if name.is_empty() || name.contains([':', '|']) {
            return Err(word.error("an item needs a name without `:` or `|`"));
        }
        cover.bound(name, bounds).map_err(|error| match error {
            ProblemError::RedeclaredItem { .. } => {
                word.error(format!("`{}` is listed twice", word.at(name)))
            }
            other => word.error(other),
        })?;
        roles.insert(name, role);
    }
    Ok(roles)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_colours_and_comments_are_read() {
        let file = DlxFile::read("| demo\n\nA 2:3|C | X\nA C X:a\nC X:a\n C X:b\nC\nX\n").unwrap();
        let mut solutions: Vec<Vec<&str>> =
            file.cover.solutions().map(|options| options.into_iter().copied().collect()).collect();
        solutions.sort();
        assert_eq!(
            solutions,
            [vec!["A C X:a", "C"], vec!["A C X:a", "C X:a"], vec!["A C X:a", "C X:a", "C"]]
        );
        assert_eq!(file.dropped, 1);
    }

    #[test]
    fn the_bar_needs_no_space_after_it() {
        let file = DlxFile::read("A B |X Y\nA X\nB X\nB Y").unwrap();
        assert_eq!(file.cover.solutions().collect::<Vec<_>>(), [[&"A X", &"B Y"]]);
    }

    #[test]
    fn faults_get_their_line_and_cause() {
        for (text, error) in [
            ("| nothing", "there is no line of items"),
            ("A A", "line 1: `A` is listed twice"),
            ("3:2|A", "line 1: an item's least number of uses is above its most"),
            ("x|A", "line 1: `x` is not a number of uses"),
            ("A\nA A", "line 2: an option has the same item twice"),
            ("A\n\nA:1", "line 3: a primary item takes no colour"),
            ("row1\nrow2", "line 2: `row2` is not among the items (did you mean `row1`?)"),
        ] {
            assert_eq!(DlxFile::read(text).unwrap_err().to_string(), error);
        }
    }
}
