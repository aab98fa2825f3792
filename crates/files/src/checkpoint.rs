//! A journal in a file.
//!
//! ```text
//! the seal's header │ XXH3-128 of the subject │ the notes and the state's key │ the state │ checksum
//! ```

use std::collections::BTreeMap;
use std::fmt;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use cubarium_job::{Journal, Stored, tail};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::draft::remove_abandoned;
use crate::lock::Lock;
use crate::write::folder_of;
use crate::{Cause, FileError, Seal, destination};

const SEAL: Seal = Seal::new("checkpoint", 1);
const USUAL_INTERVAL: Duration = Duration::from_secs(2);
/// A save waits until the work since the last has taken this many times as long as it will.
const WORK_PER_SAVE: f64 = 25.0;
/// The speed of writing that is assumed until a large save has measured it.
const BYTES_PER_SECOND: f64 = 2e8;
const LARGE_BYTES: u64 = 1 << 24;

type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// A [`Journal`] in a file, which is tied to one subject and held by one run at a time.
///
/// The file is replaced whole, so it survives a crash at any moment. It is saved every two seconds,
/// or less often if that would take over a twenty-fifth of the time, and when this is dropped.
pub struct Checkpoint {
    path: PathBuf,
    label: String,
    subject: u128,
    interval: Option<Duration>,
    is_new: bool,
    on_failure: Box<dyn Fn(&io::Error) + Send + Sync>,
    contents: Mutex<Contents>,
    _lock: Lock,
}

#[derive(Default, Serialize, Deserialize)]
struct Index {
    notes: BTreeMap<String, Vec<u8>>,
    /// The key of the state that the file holds, while that is still needed.
    state_key: Option<String>,
}

struct Contents {
    index: Index,
    /// The state that the file held at first, until it is recalled.
    state: Option<Stored>,
    has_new_notes: bool,
    is_failing: bool,
    saved_at: Instant,
    /// The seconds that the last save took, and the speed of a large one.
    seconds: f64,
    bytes_per_second: f64,
}

impl Checkpoint {
    /// The cause of the error for a checkpoint that another search has made.
    pub const OTHER_SUBJECT: Cause = Cause::new("a checkpoint of another subject");

    /// Opens the file, or makes it if there is none. `subject` must differ between any two runs that
    /// may not go on from each other, and `label` describes it to people.
    ///
    /// A file that is damaged, of another subject or in use is refused, and is not changed.
    pub fn open(path: &Path, label: &str, subject: &[u8]) -> Result<Self, FileError> {
        let path = destination(path).map_err(unwritable)?;
        if fs::metadata(&path).is_ok_and(|found| !found.is_file()) {
            return Err(FileError::new("this is not an ordinary file, and so no checkpoint"));
        }
        let lock = Lock::take(lock_path(&path)).map_err(unwritable)?.ok_or_else(|| {
            FileError::new("another run is using this checkpoint")
                .with_help("give each run a file of its own")
        })?;
        let subject = xxh3_128(subject);
        let is_new = !path.try_exists().map_err(unwritable)?;
        let (index, state) = if is_new { Default::default() } else { read(&path, label, subject)? };
        // A crash in the middle of a save leaves a draft behind.
        remove_abandoned(folder_of(&path));
        let checkpoint = Self {
            path,
            label: label.to_owned(),
            subject,
            interval: None,
            is_new,
            on_failure: Box::new(|_| {}),
            contents: Mutex::new(Contents {
                index,
                state,
                has_new_notes: false,
                is_failing: false,
                saved_at: Instant::now(),
                seconds: 0.0,
                bytes_per_second: BYTES_PER_SECOND,
            }),
            _lock: lock,
        };
        if is_new {
            checkpoint.replace_file(&Index::default(), &|_| Ok(())).map_err(unwritable)?;
        }
        Ok(checkpoint)
    }

    /// Saves this often, whatever it costs.
    #[must_use]
    pub fn with_interval(mut self, interval: Duration) -> Self {
        self.interval = Some(interval);
        self
    }

    /// Calls `report` when saves begin to fail, as on a full disk. The file then stays as it was, and
    /// later saves are tried as usual.
    #[must_use]
    pub fn on_failure(mut self, report: impl Fn(&io::Error) + Send + Sync + 'static) -> Self {
        self.on_failure = Box::new(report);
        self
    }

    /// Whether the file was made by this run.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_due_after(&self, contents: &Contents, bytes: u64) -> bool {
        let cost = contents.seconds.max(bytes as f64 / contents.bytes_per_second);
        let affordable = (WORK_PER_SAVE * cost).max(USUAL_INTERVAL.as_secs_f64());
        let wait = self.interval.map_or(affordable, |interval| interval.as_secs_f64());
        contents.saved_at.elapsed().as_secs_f64() >= wait
    }

    fn write(&self, contents: &mut Contents, state_key: Option<&str>, state: Fill<'_>) -> bool {
        let began = Instant::now();
        let old_key =
            std::mem::replace(&mut contents.index.state_key, state_key.map(str::to_owned));
        // The copy of the old state gives up its room.
        contents.state = None;
        let written = self.replace_file(&contents.index, state);
        contents.saved_at = Instant::now();
        let seconds = began.elapsed().as_secs_f64();
        match &written {
            Ok(bytes) => {
                contents.seconds = seconds;
                if *bytes >= LARGE_BYTES {
                    contents.bytes_per_second = *bytes as f64 / seconds;
                }
            }
            Err(error) if !contents.is_failing => (self.on_failure)(error),
            Err(_) => {}
        }
        contents.is_failing = written.is_err();
        if contents.is_failing {
            contents.index.state_key = old_key;
        } else {
            contents.has_new_notes = false;
        }
        !contents.is_failing
    }

    /// Writes the notes, unless that would lose a state.
    fn write_notes(&self, contents: &mut Contents) {
        if contents.has_new_notes && contents.index.state_key.is_none() {
            self.write(contents, None, &|_| Ok(()));
        }
    }

    /// Returns the new file's size.
    fn replace_file(&self, index: &Index, state: Fill<'_>) -> io::Result<u64> {
        SEAL.write(&self.path, &self.label, |out| {
            out.write_all(&self.subject.to_le_bytes())?;
            out.write_all(&postcard::to_stdvec(index).map_err(io::Error::other)?)?;
            state(out)
        })?;
        // The size only times the next save, so a save has not failed for want of it.
        Ok(fs::metadata(&self.path).map_or(0, |file| file.len()))
    }
}

fn read(path: &Path, label: &str, subject: u128) -> Result<(Index, Option<Stored>), FileError> {
    let file = SEAL.open(path).map_err(|error| match error.help() {
        Some(_) => error,
        None => error.with_help("name another file, or remove this one to start afresh"),
    })?;
    let Some(rest) = file.as_ref().strip_prefix(&subject.to_le_bytes()) else {
        let message = if file.label() == label {
            format!("this checkpoint is of {label}, but the puzzle or an option has changed")
        } else {
            format!("this checkpoint is of {}, and not of {label}", file.label())
        };
        return Err(FileError::new(message)
            .with_cause(Checkpoint::OTHER_SUBJECT)
            .with_help("go on with the run that made it, or name another file"));
    };
    let (index, state) = postcard::take_from_bytes::<Index>(rest)
        .map_err(|_| FileError::new("this checkpoint is damaged"))?;
    let length = state.len();
    let state = index.state_key.is_some().then(|| tail(Arc::new(file), length));
    Ok((index, state))
}

/// The hidden file by which a run holds the checkpoint at `path`.
fn lock_path(path: &Path) -> PathBuf {
    let mut name = std::ffi::OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    name.push(".cubarium-lock");
    path.with_file_name(name)
}

fn unwritable(error: io::Error) -> FileError {
    FileError::new(format!("cannot write the checkpoint: {error}"))
}

impl Journal for Checkpoint {
    fn recall(&self, key: &str) -> Option<Stored> {
        let mut contents = self.contents();
        if contents.index.state_key.as_deref() == Some(key) {
            return contents.state.take();
        }
        Some(Arc::new(contents.index.notes.get(key)?.clone()))
    }

    fn note(&self, key: &str, bytes: Vec<u8>) {
        let mut contents = self.contents();
        contents.index.notes.insert(key.to_owned(), bytes);
        contents.index.state_key.take_if(|state_key| state_key.starts_with(key));
        contents.has_new_notes = true;
        if self.is_due_after(&contents, 0) {
            self.write_notes(&mut contents);
        }
    }

    fn is_due(&self, bytes: u64) -> bool {
        self.is_due_after(&self.contents(), bytes)
    }

    fn save(&self, key: &str, write: Fill<'_>) -> bool {
        self.write(&mut self.contents(), Some(key), write)
    }
}

impl Drop for Checkpoint {
    fn drop(&mut self) {
        self.write_notes(&mut self.contents());
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").field("path", &self.path).finish_non_exhaustive()
    }
}
