//! Writing TOML that people will edit.
//!
//! A serialiser chooses the layout itself: it would put a drawing of one row on the line of its key,
//! and hoist a move's inline table out of its section. Here the caller gives the order and the line
//! breaks, and `toml_writer` spells every key and value.

use std::collections::BTreeMap;
use std::fmt;

use toml::Value;
use toml_writer::{TomlKey, TomlKeyBuilder, TomlStringBuilder, TomlWrite, WriteTomlValue};

/// A TOML document that is written from the top down. `Display` gives its text.
#[derive(Clone, Debug, Default)]
pub struct TomlWriter {
    text: String,
}

impl TomlWriter {
    /// Adds a key with its value on one line.
    pub fn entry(&mut self, key: &str, value: impl Into<Value>) {
        self.pair(key, |text| text.value(OneLine(&value.into())));
    }

    /// Adds a key with a string whose lines stay lines.
    pub fn drawing(&mut self, key: &str, lines: &str) {
        self.pair(key, |text| text.value(TomlStringBuilder::new(lines).as_ml_basic()));
    }

    /// Adds a key with an array that has a line for each item.
    pub fn column(&mut self, key: &str, items: impl IntoIterator<Item: Into<Value>>) {
        self.pair(key, |text| {
            text.open_array()?;
            text.newline()?;
            for item in items {
                text.push_str("  ");
                text.value(OneLine(&item.into()))?;
                text.val_sep()?;
                text.newline()?;
            }
            text.close_array()
        });
    }

    /// Begins the next table of the array `name`.
    pub fn array_table(&mut self, name: &str) {
        self.line(|text| {
            text.newline()?;
            text.open_array_of_tables_header()?;
            text.key(spelt(name))?;
            text.close_array_of_tables_header()
        });
    }

    /// Begins the table at a path of keys.
    pub fn table(&mut self, path: &[&str]) {
        self.line(|text| {
            text.newline()?;
            text.open_table_header()?;
            for (index, key) in path.iter().enumerate() {
                if index > 0 {
                    text.key_sep()?;
                }
                text.key(spelt(key))?;
            }
            text.close_table_header()
        });
    }

    /// Adds a table with these entries, unless there are none.
    pub fn section<K: AsRef<str>, V: Into<Value>>(
        &mut self,
        path: &[&str],
        entries: impl IntoIterator<Item = (K, V)>,
    ) {
        for (index, (key, value)) in entries.into_iter().enumerate() {
            if index == 0 {
                self.table(path);
            }
            self.entry(key.as_ref(), value);
        }
    }

    fn pair(&mut self, key: &str, value: impl FnOnce(&mut String) -> fmt::Result) {
        self.line(|text| {
            text.key(spelt(key))?;
            text.space()?;
            text.keyval_sep()?;
            text.space()?;
            value(text)
        });
    }

    fn line(&mut self, write: impl FnOnce(&mut String) -> fmt::Result) {
        // Writing to a string cannot fail.
        let _ = write(&mut self.text).and_then(|()| self.text.newline());
    }
}

impl fmt::Display for TomlWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // TOML lets the controls beyond ASCII stand bare, but a terminal may obey them. Every string
        // here is in double quotes, so an escape is valid wherever one occurs.
        self.text.chars().try_for_each(|c| match c {
            '\u{80}'..='\u{9f}' => write!(f, "\\u{:04X}", u32::from(c)),
            _ => fmt::Write::write_char(f, c),
        })
    }
}

/// The key bare if it may be, and otherwise in double quotes.
fn spelt(key: &str) -> TomlKey<'_> {
    let key = TomlKeyBuilder::new(key);
    key.as_unquoted().unwrap_or_else(|| key.as_basic())
}

/// A value on one line, with its strings in double quotes.
struct OneLine<'a>(&'a Value);

impl WriteTomlValue for OneLine<'_> {
    fn write_toml_value<W: TomlWrite + ?Sized>(&self, writer: &mut W) -> fmt::Result {
        match self.0 {
            Value::String(text) => writer.value(TomlStringBuilder::new(text).as_basic()),
            Value::Array(items) => writer.value(items.iter().map(OneLine).collect::<Vec<_>>()),
            Value::Table(table) => {
                let entries = table.iter().map(|(key, value)| (spelt(key), OneLine(value)));
                writer.value(entries.collect::<BTreeMap<_, _>>())
            }
            plain => write!(writer, "{plain}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layout_is_the_callers() {
        let mut toml = TomlWriter::default();
        toml.column("pairs", [vec!["U", "R'"]]);
        toml.array_table("piece");
        toml.drawing("shape", "##\n");
        toml.section(&["piece", "none"], [("", 0); 0]);
        toml.section(&["piece", "moves"], [("R'", BTreeMap::from([("order", 4)]))]);
        assert_eq!(
            toml.to_string(),
            "pairs = [\n  [\"U\", \"R'\"],\n]\n\n[[piece]]\nshape = \"\"\"\n##\n\"\"\"\n\n\
             [piece.moves]\n\"R'\" = { order = 4 }\n"
        );
    }

    #[test]
    fn any_text_reads_back_and_cannot_act_on_a_terminal() {
        for name in ["a \"b\" \\ \n\u{1b}\u{7f} ]]>", "\"\u{9b}", "\\\u{85}", ""] {
            let mut toml = TomlWriter::default();
            toml.entry(name, name);
            let text = toml.to_string();
            assert!(!text.trim_end_matches('\n').contains(char::is_control), "{text:?}");
            assert_eq!(text.parse::<toml::Table>().unwrap()[name].as_str(), Some(name));
        }
    }
}
