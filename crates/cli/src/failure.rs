//! Errors as the user sees them, and exit statuses.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use cubarium_api::files::FileError;
use cubarium_api::render::printable;
use cubarium_api::{Error, ErrorKind};

use crate::advice::advised;

pub(crate) const INTERRUPTED: u8 = 130;

/// How a command ended that ran to its end. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Done = 0,
    NothingFound = 1,
    /// Some of the input was bad, and has been reported.
    PartlyBad = 2,
}

/// Why a command stopped.
#[derive(Clone, Debug)]
pub(crate) enum Failure {
    /// Bad usage or input, or a job past a limit: the name of the input, if any, and the fault.
    Bad(Option<String>, FileError),
    Interrupted,
    /// Nobody reads the output any more.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self::Bad(None, FileError::new(message))
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        match self {
            Self::Bad(origin, error) => Self::Bad(origin, error.with_help(help)),
            other => other,
        }
    }

    /// The message for standard error, if there is one.
    pub(crate) fn rendered(&self) -> Option<String> {
        let (origin, error) = match self {
            Self::Bad(origin, error) => (origin.as_deref().map(printable), error),
            Self::Interrupted => return Some("interrupted".to_owned()),
            Self::ClosedPipe => return None,
        };
        let (message, help) = (printable(error.message()), error.help().map(printable));
        let Some(place) = error.location() else {
            let [red, cyan] = [AnsiColor::BrightRed, AnsiColor::BrightCyan]
                .map(|colour| Style::new().bold().fg_color(Some(colour.into())));
            let origin = origin.map(|origin| origin + ": ").unwrap_or_default();
            let help = help.map(|help| format!("\n{cyan}help{cyan:#}: {help}")).unwrap_or_default();
            return Some(format!("{red}error{red:#}: {origin}{message}{help}"));
        };
        let shown = |bytes: usize| printable(&place.excerpt[..bytes].replace('\t', " "));
        let annotation = AnnotationKind::Primary
            .span(shown(place.span.start).len()..shown(place.span.end).len());
        let snippet = Snippet::source(shown(place.excerpt.len()))
            .line_start(place.line)
            .path(origin)
            .annotation(annotation);
        let report = Level::ERROR
            .primary_title(message)
            .element(snippet)
            .elements(help.map(|help| Level::HELP.message(help)));
        Some(Renderer::styled().render(&[report]))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        if *error.kind() == ErrorKind::Cancelled {
            return Self::Interrupted;
        }
        let error = advised(error);
        Self::Bad(error.origin().map(str::to_owned), error.fault().clone())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::new(format!("cannot write the output: {error}"))
        }
    }
}

/// Reports a failure, and gives the exit status.
pub(crate) fn conclude(result: Result<Outcome, Failure>) -> ExitCode {
    if let Some(message) = result.as_ref().err().and_then(Failure::rendered) {
        let _ = writeln!(anstream::stderr(), "{message}");
    }
    ExitCode::from(match result {
        Ok(outcome) => outcome as u8,
        Err(Failure::Bad(..)) => Outcome::PartlyBad as u8,
        Err(Failure::Interrupted) => INTERRUPTED,
        Err(Failure::ClosedPipe) => 0,
    })
}
