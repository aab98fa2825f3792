//! What every command works with: its job, and the terminal.

use std::cell::OnceCell;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use anstream::ColorChoice;
use anstyle::{AnsiColor, Style};
use cubarium_job::{Bytes, Job, OverBudget, VectorPath};
use cubarium_render::printable;

use crate::args::Global;
use crate::failure::Failure;
use crate::json::Json;
use crate::memory::share_of_free_memory;
use crate::monitor::Monitor;

const USUAL_COLUMNS: usize = 100;

pub(crate) struct Context {
    job: Job,
    monitor: Arc<Monitor>,
    /// Set once the job has been handed out, and the bar may appear.
    watching: OnceCell<()>,
    pub(crate) is_json: bool,
    is_quiet: bool,
    has_colour: bool,
    pub(crate) may_cache: bool,
    /// A command that writes a file goes on when nobody reads its output any more.
    writes_file: bool,
}

impl Context {
    pub(crate) fn new(global: &Global, writes_file: bool) -> Result<Self, Failure> {
        let monitor = Monitor::start(global.quiet);
        let mut job = Job::new().with_observer(monitor.clone());
        if let Some(threads) = global.threads {
            job = job.with_threads(threads.into());
        }
        if let Some(memory) = global.memory.or_else(share_of_free_memory) {
            job = job.with_memory(memory);
        }
        if let Some(cap) = std::env::var_os("CUBARIUM_SIMD").filter(|cap| !cap.is_empty()) {
            let cap = cap.to_string_lossy();
            job = job.with_vector_path(
                cap.parse::<VectorPath>()
                    .map_err(|error| Failure::new(format!("CUBARIUM_SIMD is `{cap}`: {error}")))?,
            );
        }
        let has_colour = anstream::AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Ok(Self {
            job,
            monitor,
            watching: OnceCell::new(),
            is_json: global.json,
            is_quiet: global.quiet,
            has_colour,
            may_cache: !global.no_cache,
            writes_file,
        })
    }

    pub(crate) fn job(&self) -> &Job {
        self.watching.get_or_init(|| self.monitor.watch());
        &self.job
    }

    /// Refuses a need that is past `--memory`. Unlike [`Self::job`], it lets no bar appear.
    pub(crate) fn afford(&self, needed: Bytes) -> Result<(), OverBudget> {
        self.job.afford(needed)
    }

    /// The job, with the cache for a puzzle's tables.
    pub(crate) fn caching_job(&self, puzzle: &str) -> Job {
        let cache = crate::cache::find().filter(|_| self.may_cache);
        cache.into_iter().fold(self.job().clone(), |job, cache| {
            job.with_store(Arc::new(cache.with_subject(puzzle)))
        })
    }

    /// The width that drawings should keep within.
    pub(crate) fn columns(&self) -> usize {
        terminal_size::terminal_size_of(io::stdout())
            .map_or(USUAL_COLUMNS, |(width, _)| width.0.into())
    }

    /// Prints a result in the form that was asked for. The text may have styles.
    pub(crate) fn emit(
        &self,
        json: impl FnOnce() -> Json,
        text: impl FnOnce() -> String,
    ) -> Result<(), Failure> {
        if self.is_json {
            return self.emit_line(&json());
        }
        let text = text();
        if self.has_colour {
            self.checked(self.monitor.aside(|| anstream::stdout().write_all(text.as_bytes())))
        } else {
            // Stripping beforehand makes one write of many.
            self.print(&anstream::adapter::strip_str(&text).to_string())
        }
    }

    /// Prints what has only a JSON form.
    pub(crate) fn emit_line(&self, json: &Json) -> Result<(), Failure> {
        self.print(&format!("{json}\n"))
    }

    /// Prints text only, for what has no JSON form of its own.
    pub(crate) fn say(&self, text: impl FnOnce() -> String) -> Result<(), Failure> {
        if self.is_json { Ok(()) } else { self.emit(Json::new, text) }
    }

    /// Prints a file's text, in which only what could act on a terminal is changed.
    pub(crate) fn emit_file(&self, text: &str) -> Result<(), Failure> {
        let line =
            |line: &str| line.split('\t').map(printable).collect::<Vec<String>>().join("\t") + "\n";
        self.emit(|| Json::new().with("source", text), || text.lines().map(line).collect())
    }

    /// Prints text that has no styles.
    pub(crate) fn print(&self, text: &str) -> Result<(), Failure> {
        self.checked(self.monitor.aside(|| io::stdout().lock().write_all(text.as_bytes())))
    }

    fn checked(&self, printed: io::Result<()>) -> Result<(), Failure> {
        match printed.map_err(Failure::from) {
            Err(Failure::ClosedPipe) if self.writes_file => Ok(()),
            other => other,
        }
    }

    pub(crate) fn note(&self, message: impl Display) {
        if !self.is_quiet {
            remark(&self.monitor, "note", AnsiColor::Cyan, &message.to_string());
        }
    }

    /// Gives on standard error what was asked for, such as why there is no result, even if quiet.
    pub(crate) fn tell(&self, message: impl Display) {
        let _ =
            self.monitor.aside(|| writeln!(io::stderr(), "{}", printable(&message.to_string())));
    }

    /// Gives a warning, even if quiet.
    pub(crate) fn warn(&self, message: impl Display) {
        remark(&self.monitor, "warning", AnsiColor::Yellow, &message.to_string());
    }

    /// What gives a warning from any thread, even if quiet.
    pub(crate) fn alarm(&self) -> impl Fn(&str) + Send + Sync + use<> {
        let monitor = Arc::clone(&self.monitor);
        move |message| remark(&monitor, "warning", AnsiColor::Yellow, message)
    }

    /// Lets the command take its time after Ctrl-C, since it has something to save.
    pub(crate) fn wait_on_interrupt(&self) {
        self.monitor.be_patient();
    }

    /// Reports bad input that does not stop the command, and passes on any other failure.
    pub(crate) fn complain(&self, failure: Failure) -> Result<(), Failure> {
        let (Failure::Bad(..), Some(message)) = (&failure, failure.rendered()) else {
            return Err(failure);
        };
        let _ = self.monitor.aside(|| writeln!(anstream::stderr(), "{message}"));
        Ok(())
    }
}

fn remark(monitor: &Monitor, label: &str, colour: AnsiColor, message: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let _ = monitor
        .aside(|| writeln!(anstream::stderr(), "{style}{label}{style:#}: {}", printable(message)));
}

impl Drop for Context {
    fn drop(&mut self) {
        self.monitor.finish();
    }
}
