//! JSON objects whose integers may be of any length.

use std::fmt::{self, Display};

use serde::Serialize;

/// One object, with its keys in the order that they were added.
#[derive(Clone, Debug, Default)]
pub(crate) struct Json(Vec<String>);

impl Json {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    pub(crate) fn with(self, key: &str, value: impl Serialize) -> Self {
        // DEL and the C1 controls are valid in JSON as they are, but can act on a terminal.
        let text = serde_json::to_string(&value).unwrap_or_else(|_| "null".to_owned());
        let escape = |c: char| {
            if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }
        };
        self.raw(
            key,
            if text.contains(char::is_control) { text.chars().map(escape).collect() } else { text },
        )
    }

    /// Adds a key that is true, or else absent.
    pub(crate) fn with_flag(self, key: &str, is_set: bool) -> Self {
        if is_set { self.with(key, true) } else { self }
    }

    /// Adds what displays as JSON already: an integer, or another object.
    pub(crate) fn raw(mut self, key: &str, value: impl Display) -> Self {
        self.0.push(format!("\"{key}\":{value}"));
        self
    }

    pub(crate) fn list(self, key: &str, objects: impl IntoIterator<Item = Self>) -> Self {
        self.raw(
            key,
            format!(
                "[{}]",
                objects
                    .into_iter()
                    .map(|object| object.to_string())
                    .collect::<Vec<String>>()
                    .join(",")
            ),
        )
    }

    /// Adds the keys of another object.
    pub(crate) fn and(mut self, other: impl Into<Option<Self>>) -> Self {
        self.0.extend(other.into().into_iter().flat_map(|other| other.0));
        self
    }
}

impl Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", self.0.join(","))
    }
}
