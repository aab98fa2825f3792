//! Pointing at a file's values.

use std::fmt::Display;
use std::ops::Range;

use cubarium_files::FileError;
use cubarium_twist::Definition;
use toml::Spanned;

/// Reports a fault at a value of the file.
#[derive(Clone, Copy)]
pub(super) struct Source<'a>(pub(super) &'a str);

impl Source<'_> {
    pub(super) fn error<T>(self, value: &Spanned<T>, message: impl Display) -> FileError {
        FileError::in_span(self.0, value.span(), message)
    }

    /// An error at some bytes of a string's contents, or at the whole string if it has escapes.
    pub(super) fn error_within(
        self,
        value: &Spanned<String>,
        bytes: Range<usize>,
        message: impl Display,
    ) -> FileError {
        match self.0.get(value.span()).and_then(|raw| raw.find(value.get_ref().as_str())) {
            Some(at) => FileError::in_span(
                self.0,
                value.span().start + at + bytes.start..value.span().start + at + bytes.end,
                message,
            ),
            None => self.error(value, message),
        }
    }

    /// The slot that a string names.
    pub(super) fn slot(
        self,
        name: &Spanned<String>,
        definition: &Definition,
    ) -> Result<usize, FileError> {
        let unknown = || {
            self.error(name, format!("there is no place `{}`", name.get_ref()))
                .suggesting(name.get_ref(), definition.places())
        };
        definition.slot(name.get_ref()).ok_or_else(unknown)
    }
}
