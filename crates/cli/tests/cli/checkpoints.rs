//! `--checkpoint`: the real program is killed, starved and misled.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{cubarium, printed, refusal};

/// A count that no test waits for.
const ENDLESS: &str = "pack count --pieces dominoes --box 6x6x6 --memory 1G";

pub(crate) fn with_checkpoint(words: &str, file: &Path) -> Command {
    let mut command = cubarium(words);
    command.args(["--checkpoint-every", "0", "--checkpoint"]).arg(file);
    command
}

pub(crate) fn spawn(mut command: Command) -> Child {
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Waits until the file has changed so many times, and says whether the child is still running.
/// Going by the file and not by the clock finds the same kind of moment on a machine of any speed.
pub(crate) fn await_saves(child: &mut Child, file: &Path, saves: u32) -> bool {
    let stamp = || fs::metadata(file).ok().map(|file| (file.len(), file.modified().unwrap()));
    (0..saves).all(|_| {
        let before = stamp();
        while stamp() == before && child.try_wait().unwrap().is_none() {
            sleep(Duration::from_micros(300));
        }
        child.try_wait().unwrap().is_none()
    })
}

/// What a checkpoint has been seen to hold, in order.
#[derive(Default)]
struct History(Vec<Vec<u8>>);

impl History {
    /// Looks at the file. A run that began afresh would save again what an earlier one did.
    fn look(&mut self, file: &Path, words: &str) {
        if let Some(now) = fs::read(file).ok().filter(|now| self.0.last() != Some(now)) {
            assert!(!self.0.contains(&now), "`{words}` went back to an earlier state");
            self.0.push(now);
        }
    }
}

/// Kills the command at random points, each time on other threads and vectors, and then lets it
/// finish. It must print what it does when left alone, and never go back.
pub(crate) fn check_kills(words: &str, kills: u64) {
    let folder = tempfile::tempdir().unwrap();
    let (file, expected) = (folder.path().join("run"), printed(cubarium(words)));
    let mut rng = ChaCha8Rng::seed_from_u64(kills);
    let mut history = History::default();
    let mut resumed = 0;
    for _ in 0..kills {
        let mut command = with_checkpoint(words, &file);
        command.args(["--threads", ["1", "2", "3"][rng.random_range(0..3)]]);
        command.env("CUBARIUM_SIMD", ["portable", "avx2", "avx512"][rng.random_range(0..3)]);
        // The output goes to a file, so that a long list never waits for a reader.
        let output = folder.path().join("output");
        command.stdout(fs::File::create(&output).unwrap()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        for _ in 0..rng.random_range(0..4) {
            await_saves(&mut child, &file, 1);
            history.look(&file, words);
        }
        sleep(Duration::from_micros(rng.random_range(0..5000)));
        let has_ended = child.try_wait().unwrap().is_some();
        child.kill().unwrap();
        if child.wait().unwrap().success() {
            assert_eq!(fs::read_to_string(&output).unwrap(), expected, "{words}");
            fs::remove_file(&file).unwrap();
            history = History::default();
        } else {
            assert!(!has_ended, "`{words}` failed");
            history.look(&file, words);
            // The first state may be that of a new file.
            resumed += usize::from(history.0.len() > 1);
        }
        fs::remove_file(output).unwrap();
    }
    assert!(resumed > 0, "`{words}` was never killed with progress to go on from");
    assert_eq!(printed(with_checkpoint(words, &file)), expected, "{words}");
    assert_eq!(printed(with_checkpoint(words, &file)), expected, "{words}, once more");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "drafts or locks are left");
}

#[test]
fn a_killed_count_gives_the_same_solutions_and_nodes() {
    check_kills("pack count pentominoes-2x5x6 --json --stats", 40);
    check_kills("pack count --pieces dominoes --box 10x10 --json --stats", 20);
    check_kills("pack count pentominoes-6x10 --shard 2/3", 15);
}

#[test]
fn a_killed_list_of_sets_is_the_same() {
    check_kills("pack count --pieces pentominoes --box 5x6 --by-pieces", 20);
    check_kills("pack count pentominoes-6x10 --at-most 2000", 10);
}

#[test]
fn a_wrong_or_damaged_checkpoint_is_refused_by_name_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("soma.ckpt");
    printed(with_checkpoint("pack count soma", &file));
    let whole = fs::read(&file).unwrap();
    let changed = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
    for (words, bytes, cause) in [
        ("pack count diabolical", whole.clone(), "of Soma cube (pack count), and not of Diab"),
        ("pack count soma --strategy as-listed", whole.clone(), "--strategy as-listed)"),
        ("pack count soma --shard 1/2", whole.clone(), "--shard 1/2)"),
        ("pack count soma --copies 0..1", whole.clone(), "the puzzle or an option has changed"),
        ("pack count soma", changed(whole.len() / 2), "checksum is wrong"),
        ("pack count soma", changed(20), "format version 3"),
        ("pack count soma", whole[..whole.len() - 1].to_vec(), "cut short"),
        ("pack count soma", Vec::new(), "the file is empty"),
        ("pack count soma", b"my notes\n".to_vec(), "not a cubarium checkpoint"),
    ] {
        fs::write(&file, &bytes).unwrap();
        let message = refusal(with_checkpoint(words, &file));
        assert!(message.contains("soma.ckpt: ") && message.contains(cause), "{message}");
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
    let astray = refusal(with_checkpoint("pack count soma", &folder.path().join("no/file")));
    assert!(astray.contains("there is no folder"), "{astray}");
    assert!(
        refusal(with_checkpoint("pack count soma", folder.path())).contains("not an ordinary file")
    );
}

#[test]
fn two_runs_cannot_share_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run");
    let mut first = spawn(with_checkpoint(ENDLESS, &file));
    while !file.exists() && first.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1));
    }
    let second = with_checkpoint("pack count soma", &file).output().unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(
        String::from_utf8_lossy(&second.stderr).contains("another run is using this checkpoint")
    );
}

/// Lets children be stopped by signals, even if the tests run under `nohup` or in the background. A
/// signal that is ignored would stay so in them, and one that is handled does not.
#[cfg(unix)]
pub(crate) fn heed_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    for signal in [SIGHUP, SIGINT, SIGTERM] {
        let always = std::sync::Arc::new(true.into());
        signal_hook::flag::register_conditional_default(signal, always).unwrap();
    }
}

#[cfg(unix)]
pub(crate) fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn an_interrupt_saves_at_once() {
    use std::io::{BufRead, BufReader};

    heed_signals();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run");
    let mut first = spawn(with_checkpoint(ENDLESS, &file));
    assert!(await_saves(&mut first, &file, 3));
    first.kill().unwrap();
    first.wait().unwrap();
    for name in ["INT", "TERM"] {
        let before = fs::read(&file).unwrap();
        // There is something new to save only once the search has got somewhere.
        let saved = (0..10).any(|doublings| {
            let mut command = cubarium(ENDLESS);
            command.args(["--checkpoint-every", "9999", "--checkpoint"]).arg(&file);
            let mut child = spawn(command);
            let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
            assert!(notes.next().unwrap().unwrap().starts_with("note: going on from"));
            sleep(Duration::from_millis(100 << doublings));
            signal(&child, name);
            assert_eq!(child.wait().unwrap().code(), Some(130));
            fs::read(&file).unwrap() != before
        });
        assert!(saved, "{name}");
    }
}

/// A limit on the size of files fails a write part way, as a full disk does.
#[cfg(unix)]
pub(crate) fn on_a_full_disk(command: &Command) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh"]);
    shell.arg(command.get_program()).args(command.get_args());
    shell
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_warned_of_and_spoils_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (file, words) =
        (folder.path().join("run"), "pack count --pieces dominoes --box 10x10 --quiet");
    let output = on_a_full_disk(&with_checkpoint(words, &file)).output().unwrap();
    let warning = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && warning.starts_with("warning: cannot save"), "{warning}");
    assert_eq!(String::from_utf8(output.stdout).unwrap(), printed(cubarium(words)));
    assert_eq!(printed(with_checkpoint(words, &file)), printed(cubarium(words)));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_killed_survey_lists_the_same_assemblies() {
    check_kills("pack apart soma --list --json", 20);
    check_kills("pack apart soma --steps --limit 70", 8);
}

#[test]
fn a_killed_table_is_the_same_on_either_engine() {
    check_kills("twist table twist/pocket-cube.tws --json --stats", 25);
    check_kills("twist table slim-tower --farthest 5", 15);
    check_kills("twist table bicube --max-depth 14 --farthest 3 --json --stats", 15);
}

#[test]
fn a_table_is_tied_to_its_options_and_saved_alike() {
    let folder = tempfile::tempdir().unwrap();
    let (file, saved) = (folder.path().join("run"), folder.path().join("table"));
    let save = |mut command: Command| {
        command.arg("--save").arg(&saved);
        printed(command);
        fs::read(&saved).unwrap()
    };
    let expected = save(cubarium("twist table slim-tower"));
    // The first run leaves its last level but one, from which the second goes on.
    for _ in 0..2 {
        assert!(save(with_checkpoint("twist table slim-tower", &file)) == expected);
    }
    for words in [
        "slim-tower",
        "slim-tower --farthest --metric qtm",
        "slim-tower --farthest --max-depth 5",
        "floppy --farthest",
    ] {
        let message = refusal(with_checkpoint(&format!("twist table {words}"), &file));
        assert!(message.contains("this checkpoint is of"), "{message}");
    }
    let mut both = with_checkpoint("twist table floppy", &folder.path().join("./new"));
    both.arg("--save").arg(folder.path().join("new"));
    assert!(refusal(both).contains("name the same file"));
}
