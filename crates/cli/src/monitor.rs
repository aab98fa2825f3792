//! The progress bar, and Ctrl-C.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use cubarium_api::job::{Observer, Progress};
use cubarium_api::render::with_commas;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::failure::INTERRUPTED;

/// A command that ends within this time shows no bar.
const MOMENT: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
/// After Ctrl-C, a step that cannot be cancelled, such as waiting for input, gets this long.
const GRACE: Duration = Duration::from_secs(1);
const BAR_LENGTH: f64 = 1000.0;
/// An estimate beyond this many seconds, a thousand years, is not spelled out.
const LONGEST_ESTIMATE: f64 = 3.2e10;

/// The latest report, and the bar once it is shown.
struct State {
    activity: String,
    fraction: Option<f64>,
    found: u64,
    /// When the work that `fraction` measures began or was taken up again, and its fraction then.
    began: (Instant, f64),
    bar: Option<ProgressBar>,
    is_over: bool,
}

pub(crate) struct Monitor {
    is_interrupted: AtomicBool,
    /// Whether only a second Ctrl-C may end the program by force.
    is_patient: AtomicBool,
    /// Present if a bar may be shown.
    state: Option<Mutex<State>>,
}

impl Monitor {
    pub(crate) fn start(is_quiet: bool) -> Arc<Self> {
        let state = State {
            activity: "preparing".to_owned(),
            fraction: None,
            found: 0,
            began: (Instant::now(), 0.0),
            bar: None,
            is_over: false,
        };
        let state = (!is_quiet && std::io::stderr().is_terminal()).then(|| Mutex::new(state));
        let monitor =
            Arc::new(Self { is_interrupted: false.into(), is_patient: false.into(), state });
        let handler = Arc::clone(&monitor);
        crate::signals::on_interrupt(move || handler.interrupt());
        monitor
    }

    /// Lets the bar appear after a moment. It is called once the input is read, since that may be typed.
    pub(crate) fn watch(self: &Arc<Self>) {
        if self.state.is_some() {
            let monitor = Arc::clone(self);
            let _ = thread::Builder::new().spawn(move || {
                thread::sleep(MOMENT);
                while monitor.draw() {
                    thread::sleep(TICK);
                }
            });
        }
    }

    pub(crate) fn be_patient(&self) {
        self.is_patient.store(true, Ordering::Relaxed);
    }

    fn interrupt(&self) {
        let is_first = !self.is_interrupted.swap(true, Ordering::Relaxed);
        if is_first && self.is_patient.load(Ordering::Relaxed) {
            return;
        }
        thread::sleep(GRACE);
        if let Some(Ok(state)) = self.state.as_ref().map(Mutex::try_lock) {
            state.bar.iter().for_each(ProgressBar::finish_and_clear);
        }
        std::process::exit(INTERRUPTED.into());
    }

    fn lock(&self) -> Option<MutexGuard<'_, State>> {
        self.state.as_ref().map(|state| state.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Brings the bar up to date, and says whether it is still wanted.
    fn draw(&self) -> bool {
        let Some(mut state) = self.lock().filter(|state| !state.is_over) else { return false };
        let found = if state.found > 0 {
            format!(", {} found", with_commas(state.found))
        } else {
            String::new()
        };
        let (began, at_first) = state.began;
        let seconds_left = (state.fraction.filter(|&done| done > at_first))
            .map(|done| began.elapsed().as_secs_f64() * (1.0 - done) / (done - at_first));
        let left = match seconds_left {
            Some(seconds @ ..LONGEST_ESTIMATE) => {
                format!(", about {} left", HumanDuration(Duration::from_secs_f64(seconds.max(1.0))))
            }
            Some(seconds) if seconds.is_finite() => ", over a thousand years left".to_owned(),
            _ => String::new(),
        };
        let template = if state.fraction.is_some() {
            "{bar:24} {percent:>3}% {wide_msg}"
        } else {
            "{spinner} {elapsed} {wide_msg}"
        };
        let (message, position) = (
            format!("{}{found}{left}", state.activity),
            state.fraction.unwrap_or(0.0) * BAR_LENGTH,
        );
        let bar = state.bar.get_or_insert_with(|| ProgressBar::new(BAR_LENGTH as u64));
        ProgressStyle::with_template(template).into_iter().for_each(|style| bar.set_style(style));
        bar.set_position(position as u64);
        bar.set_message(message);
        bar.tick();
        true
    }

    /// Runs `print` with the bar off the screen.
    pub(crate) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.lock().as_ref().and_then(|state| state.bar.as_ref()) {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub(crate) fn finish(&self) {
        if let Some(mut state) = self.lock() {
            state.is_over = true;
            state.bar.take().iter().for_each(ProgressBar::finish_and_clear);
        }
    }
}

impl Observer for Monitor {
    fn progress(&self, progress: Progress<'_>) {
        if let Some(mut state) = self.lock() {
            // A large step back is a new search, and a small one a corrected estimate.
            if state
                .fraction
                .is_none_or(|before| progress.fraction.is_none_or(|now| now < before / 4.0))
            {
                state.began = (Instant::now(), progress.fraction.unwrap_or(0.0));
            }
            progress.activity.clone_into(&mut state.activity);
            (state.fraction, state.found) = (progress.fraction, progress.found);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }
}
