//! Matching names as people type them.

/// Comparing takes quadratic time, and nobody typed a longer word.
const LONGEST_WORD: usize = 200;
/// With more slips than one in this many letters, it is another word.
const LETTERS_PER_SLIP: usize = 3;
/// Anything shorter is part of too many names.
const SHORTEST_OVERLAP: usize = 3;

/// A file that is kept inside a crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltIn {
    /// What people call it, in the form of [`plain_name`].
    pub name: &'static str,
    /// Its contents.
    pub text: &'static str,
}

/// The [`BuiltIn`]s for the files in a crate's `puzzles` folder that have an ending and these stems.
#[macro_export]
macro_rules! built_ins {
    ($ending:literal: $($name:literal),* $(,)?) => {
        &[$($crate::BuiltIn::new(
            $name,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles/", $name, $ending)),
        )),*]
    };
}

impl BuiltIn {
    /// The file with this name and these contents.
    pub const fn new(name: &'static str, text: &'static str) -> Self {
        Self { name, text }
    }

    /// Whether `typed` names it. Case, spaces, `_`, `-` and apostrophes don't matter.
    pub fn is_called(&self, typed: &str) -> bool {
        plain_name(typed).replace('-', "") == self.name.replace('-', "")
    }
}

/// The name in lower case, with `-` between its words and `x` for `×`.
pub fn plain_name(typed: &str) -> String {
    let lower = typed.to_lowercase().replace('×', "x").replace(['\'', '’'], "");
    let words = lower
        .split(|c: char| c.is_whitespace() || c == '_' || c == '-')
        .filter(|word| !word.is_empty());
    words.collect::<Vec<&str>>().join("-")
}

/// Suggests the one of `known` that `word` is most likely a slip for, or the beginning of.
pub(crate) fn did_you_mean<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let word = (word.len() < LONGEST_WORD).then(|| plain_name(word))?;
    let slips = |name: &str| {
        let name = plain_name(name);
        let distance = strsim::damerau_levenshtein(&word, &name);
        let is_near = distance <= word.chars().count() / LETTERS_PER_SLIP;
        let overlaps = word.len().min(name.len()) >= SHORTEST_OVERLAP
            && (name.contains(&word) || word.starts_with(&name));
        (is_near || overlaps).then_some((!is_near, distance))
    };
    let (_, best) = known.into_iter().filter_map(|name| Some((slips(name)?, name))).min()?;
    Some(format!("did you mean `{best}`?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_that_means_nothing_is_ignored() {
        let cube = BuiltIn { name: "rubiks-cube", text: "" };
        assert!(
            ["Rubik’s Cube", "RUBIKS_CUBE", "rubikscube"].iter().all(|typed| cube.is_called(typed))
        );
        assert!(!cube.is_called("rubiks"));
    }

    #[test]
    fn only_near_names_are_suggested() {
        let known = ["soma", "diabolical", "pocket-cube"];
        assert_eq!(did_you_mean("diabolcal", known).unwrap(), "did you mean `diabolical`?");
        assert_eq!(did_you_mean("pocket", known).unwrap(), "did you mean `pocket-cube`?");
        assert_eq!(did_you_mean("Soma cube", known).unwrap(), "did you mean `soma`?");
        assert_eq!(did_you_mean("skewb", known), None);
    }
}
