//! Reading the TOML of native files.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml_parser::lexer::TokenKind;

use crate::FileError;
use crate::limits::{TOML_KEYS, TOML_TOKENS};

/// Parses TOML. Curly quotes from a word processor are taken as straight ones where the text is not
/// valid with them. Spans in the result, and the error, are of `text`.
pub fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, FileError> {
    check_size(text)?;
    let mut result = toml::from_str(text);
    if result.is_err()
        && text.contains(['“', '”', '‘', '’'])
        && text.parse::<toml::Table>().is_err()
    {
        let straight = straighten(text);
        check_size(&straight)?;
        result = toml::from_str(&straight);
    }
    result.map_err(|error| {
        let message = error.message().trim();
        let at = |message: &str| match error.span() {
            Some(span) if span != (0..0) => FileError::in_span(text, span, message),
            _ => FileError::new(message),
        };
        // Serde lists the key and then the known ones, each in backticks.
        let mut quoted = message.split('`').skip(1).step_by(2);
        match quoted.next() {
            Some(key) if message.starts_with("unknown field") => {
                let keys = quoted.clone().collect::<Vec<&str>>().join(", ");
                at(&format!("unknown key `{key}`"))
                    .with_help(format!("the keys here are {keys}"))
                    .suggesting(key, quoted)
            }
            Some(key) if message.starts_with("missing field") => {
                at(&format!("the key `{key}` is missing"))
            }
            _ => at(&plainly(message)),
        }
    })
}

/// The parser takes a hundred bytes for each token and a thousand for each table, all at once.
fn check_size(text: &str) -> Result<(), FileError> {
    let mut keys = 0;
    for (tokens, token) in toml_parser::Source::new(text).lex().enumerate() {
        keys += usize::from(matches!(token.kind(), TokenKind::Equals | TokenKind::Dot));
        if tokens >= TOML_TOKENS || keys > TOML_KEYS {
            return Err(FileError::new(format!(
                "the file is past the limit of {TOML_KEYS} keys, or of {TOML_TOKENS} values, marks and spaces"
            )));
        }
    }
    Ok(())
}

/// A message of serde's or the parser's, in the words of someone who writes the file.
fn plainly(message: &str) -> String {
    let Some((found, expected)) = message
        .strip_prefix("invalid ")
        .and_then(|rest| rest.split_once(": ")?.1.rsplit_once(", expected "))
    else {
        return if message.starts_with("cannot recurse") {
            "lists or tables are nested too deeply"
        } else {
            message
        }
        .to_owned();
    };
    let expected = match expected {
        "a sequence" => "a list in square brackets",
        "a string" => "text in quotes",
        "a boolean" => "true or false",
        "u8" | "u16" | "u32" | "u64" | "usize" => {
            "a whole number that is not negative or too large"
        }
        "i32" | "i64" => "a whole number",
        _ if expected == "a map" || expected.starts_with("struct ") => "a table of keys and values",
        _ => expected,
    };
    let found = match found.split_once(' ').map_or(found, |(first, _)| first) {
        "map" => "a table",
        "sequence" => "a list",
        "string" => "text",
        _ => found.find('`').map_or(found, |at| &found[at..]),
    };
    format!("expected {expected}, and found {found}")
}

/// A curly quote takes three bytes, so each is padded with spaces outside its string, which keeps
/// later spans in place.
fn straighten(text: &str) -> String {
    let mut straight = String::with_capacity(text.len());
    let mut open: Option<char> = None;
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let kind = |c: char| {
            [('"', "\"“”"), ('\'', "'‘’")]
                .into_iter()
                .find(|(_, forms)| forms.contains(c))
                .map(|(plain, _)| plain)
        };
        let mut length = next.len_utf8();
        match kind(next).filter(|&quote| open.is_none_or(|open| open == quote)) {
            Some(quote) => {
                let run = rest.chars().take_while(|&c| kind(c) == Some(quote)).count();
                let count = if run >= 3 { 3 } else { 1 };
                length = rest.chars().take(count).map(char::len_utf8).sum();
                let quotes = quote.to_string().repeat(count);
                let padding = " ".repeat(length - count);
                straight.extend(if open.is_none() { [padding, quotes] } else { [quotes, padding] });
                open = open.xor(Some(quote));
            }
            None => {
                if next == '#' && open.is_none() {
                    length = rest.find('\n').unwrap_or(rest.len());
                }
                straight.push_str(&rest[..length]);
            }
        }
        rest = &rest[length..];
    }
    straight
}

/// Refuses a file whose `version` key, if it has one, is not `current`. Call it before the file is
/// parsed in full, so that a newer file is not blamed for its new keys.
pub fn check_version(text: &str, current: u32) -> Result<(), FileError> {
    #[derive(serde::Deserialize)]
    struct Header {
        version: Option<Spanned<u32>>,
    }
    match parse_toml::<Header>(text)?.version {
        Some(version) if *version.get_ref() != current => {
            let message = format!(
                "this is version {} of the format, and only version {current} is known",
                version.get_ref()
            );
            Err(FileError::in_span(text, version.span(), message)
                .with_help("a newer cubarium may read it"))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Example {
        name: String,
        shape: Option<String>,
    }

    #[test]
    fn curly_quotes_are_straightened_only_where_they_must_be() {
        let example: Example =
            parse_toml("# Bob’s\nname = “Rubik’s”\nshape = “““\n##\n”””\n").unwrap();
        assert_eq!(example, Example { name: "Rubik’s".into(), shape: Some("##\n".into()) });
        assert_eq!(parse_toml::<Example>("name = \"a “b”\"").unwrap().name, "a “b”");
    }

    #[test]
    fn an_unknown_key_gets_its_line_and_a_suggestion() {
        let error = parse_toml::<Example>("name = “a”\nshap = 1").unwrap_err();
        assert_eq!(error.to_string(), "line 2: unknown key `shap` (did you mean `shape`?)");
    }

    #[test]
    fn a_value_of_the_wrong_kind_is_explained_without_rusts_words() {
        for (value, found) in [("3", "`3`"), ("[1]", "a list"), ("{}", "a table")] {
            let error = parse_toml::<Example>(&format!("name = {value}")).unwrap_err();
            assert_eq!(error.message(), format!("expected text in quotes, and found {found}"));
        }
    }

    #[test]
    fn a_newer_version_is_named() {
        assert_eq!(check_version("name = 'a'", 1), Ok(()));
        assert!(
            check_version("version = 2\nnew = 1", 1).unwrap_err().message().contains("version 2")
        );
    }
}
