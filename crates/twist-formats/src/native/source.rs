//! Pointing at a file's values.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;

use cubarium_files::FileError;
use cubarium_twist::Definition;
use toml::Spanned;

/// A file's text, for reporting faults at its values and for finding the places that they name.
pub(super) struct Source<'a> {
    text: &'a str,
    /// The slots by their exact names, once one has been asked for.
    slots: OnceCell<HashMap<String, usize>>,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, slots: OnceCell::new() }
    }

    /// Does as [`Definition::slot`], without a search for a name that is exact. The definition's
    /// places must be the same in every call.
    pub(super) fn find(&self, name: &str, definition: &Definition) -> Option<usize> {
        let index = || definition.places().map(str::to_owned).zip(0..).collect();
        self.slots.get_or_init(index).get(name).copied().or_else(|| definition.slot(name))
    }

    pub(super) fn error<T>(&self, value: &Spanned<T>, message: impl Display) -> FileError {
        FileError::in_span(self.text, value.span(), message)
    }

    /// An error at some bytes of a string's contents, or at the whole string if it has escapes.
    pub(super) fn error_within(
        &self,
        value: &Spanned<String>,
        bytes: Range<usize>,
        message: impl Display,
    ) -> FileError {
        match self.text.get(value.span()).and_then(|raw| raw.find(value.get_ref().as_str())) {
            Some(at) => FileError::in_span(
                self.text,
                value.span().start + at + bytes.start..value.span().start + at + bytes.end,
                message,
            ),
            None => self.error(value, message),
        }
    }

    /// The slot that a string names.
    pub(super) fn slot(
        &self,
        name: &Spanned<String>,
        definition: &Definition,
    ) -> Result<usize, FileError> {
        let unknown = || {
            self.error(name, format!("there is no place `{}`", name.get_ref()))
                .suggesting(name.get_ref(), definition.places())
        };
        self.find(name.get_ref(), definition).ok_or_else(unknown)
    }
}
