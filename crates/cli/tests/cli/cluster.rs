//! `twist table --hosts`, with real processes on loopback.

use std::fs;
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::sleep;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use tempfile::TempDir;
use wait_timeout::ChildExt;

use crate::checkpoints::{await_saves, spawn};
use crate::{cubarium, object, printed, refusal};

/// A table that is far from done when its first levels have been saved.
const LONG: &str = "twist table rubiks-cube --moves U,R --metric clockwise";

/// A hosts file of ports that were free a moment ago.
pub(crate) struct Site {
    folder: TempDir,
    pub(crate) addresses: Vec<String>,
}

impl Site {
    pub(crate) fn new(count: usize) -> Self {
        // The system gives out only higher ports to callers, so none of these is taken meanwhile.
        static TAKEN: AtomicU32 = AtomicU32::new(0);
        let next = || {
            10_000
                + (std::process::id() % 100 * 200 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 20_000
        };
        let addresses = std::iter::repeat_with(next).map(|port| format!("127.0.0.1:{port}"));
        let addresses: Vec<_> =
            addresses.filter(|own| TcpListener::bind(own).is_ok()).take(count).collect();
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("hosts"), addresses.join("\n")).unwrap();
        Self { folder, addresses }
    }

    /// A file beside the hosts.
    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn process(&self, words: &str, number: usize) -> Command {
        let mut command = cubarium(&format!("{words} --process {number}"));
        command.arg("--hosts").arg(self.folder.path().join("hosts"));
        command
    }

    pub(crate) fn checkpoint(&self, number: usize) -> PathBuf {
        self.folder.path().join(format!("run-{number}"))
    }

    /// Starts every process, each with a checkpoint that it saves at every level.
    pub(crate) fn start(&self, words: &str) -> Vec<Child> {
        let start = |number: usize| {
            let mut command = self.process(words, number);
            command.args(["--checkpoint-every", "0", "--checkpoint"]).arg(self.checkpoint(number));
            spawn(command)
        };
        (1..=self.addresses.len()).map(start).collect()
    }
}

/// A process's exit status, standard output and standard error.
pub(crate) fn ending(mut child: Child) -> (Option<i32>, String, String) {
    // A process that hangs fails its test, and does not hold up the rest.
    if child.wait_timeout(Duration::from_secs(200)).unwrap().is_none() {
        child.kill().unwrap();
    }
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

/// The one error that a process must end with.
pub(crate) fn error_of(child: Child) -> String {
    let (status, out, errors) = ending(child);
    assert_eq!((status, &out[..]), (Some(2), ""), "{errors}");
    assert!(errors.starts_with("error: ") && errors.lines().count() <= 2, "{errors}");
    errors
}

#[test]
fn processes_of_any_threads_and_vectors_get_the_table_of_one_machine() {
    for (puzzle, count) in [
        ("pocket-cube", 1),
        ("skewb", 2),
        ("dino --max-depth 7", 2),
        ("pocket-cube --metric clockwise", 3),
        ("rubiks-cube --ignore edges --ignore-twist corners --goal R", 3),
        ("floppy", 3),
        ("rubiks-cube --ignore edges --classes", 3),
    ] {
        let (site, words) = (Site::new(count), format!("twist table {puzzle} --stats"));
        let start = |number: usize| {
            let mut command =
                site.process(&format!("{words} --json --quiet --threads {number}"), number);
            command.env("CUBARIUM_SIMD", ["avx512", "portable", "avx2"][number - 1]);
            spawn(command)
        };
        let (children, whole): (Vec<Child>, _) =
            ((1..=count).rev().map(start).collect(), object(&words));
        for (status, out, errors) in children.into_iter().map(ending) {
            assert_eq!((status, &errors[..]), (Some(0), ""), "{puzzle}");
            let part: Value = serde_json::from_str(&out).unwrap();
            for key in ["depths", "total", "complete", "classes"] {
                assert_eq!(part[key], whole[key], "{puzzle}");
            }
            assert_eq!(part["stats"]["bytes_sent"] == 0, count == 1);
        }
    }
}

#[test]
fn a_killed_process_ends_the_others_and_all_go_on_from_their_checkpoints() {
    let (site, mut rng) = (Site::new(3), ChaCha8Rng::seed_from_u64(8));
    for _ in 0..4 {
        let (mut children, victim) = (site.start(LONG), rng.random_range(0..3));
        // The first change may be the making of the file. Any later one shows that all have met.
        let file = site.checkpoint(victim + 1);
        assert!(await_saves(&mut children[victim], &file, 1 + u32::from(!file.exists())));
        sleep(Duration::from_micros(rng.random_range(0..20_000)));
        children[victim].kill().unwrap();
        children.remove(victim).wait().unwrap();
        for error in children.into_iter().map(error_of) {
            let lost = format!("lost process {} ({})", victim + 1, site.addresses[victim]);
            assert!(error.contains(&lost), "{error}");
        }
    }

    // Starting afresh would write over the others' levels.
    let (own, aside) = (site.checkpoint(2), site.folder.path().join("aside"));
    let files =
        [(own.clone(), aside.clone()), (own.with_extension("twin"), aside.with_extension("twin"))];
    files.iter().for_each(|(own, aside)| fs::rename(own, aside).unwrap());
    let errors: Vec<String> = site.start(LONG).into_iter().map(error_of).collect();
    assert!(
        errors.iter().any(|error| error.contains("has saved none of the levels")),
        "{errors:?}"
    );
    files.iter().for_each(|(own, aside)| fs::rename(aside, own).unwrap());

    let (children, whole) = (site.start(LONG), printed(cubarium(LONG)));
    for (status, out, notes) in children.into_iter().map(ending) {
        assert_eq!((status, &out), (Some(0), &whole), "{notes}");
        assert!(notes.starts_with("note: went on from depth"), "{notes}");
    }
}

#[cfg(unix)]
#[test]
fn a_silent_or_interrupted_process_ends_the_others() {
    use crate::checkpoints::{heed_signals, signal};

    heed_signals();
    let site = Site::new(2);
    let [mut first, second] = site.start(LONG).try_into().unwrap();
    assert!(await_saves(&mut first, &site.checkpoint(1), 2));
    signal(&first, "TERM");
    assert!(error_of(second).contains("it was stopped"));
    assert_eq!(ending(first).0, Some(130));

    // The second starts first, so that a short patience is enough for the meeting.
    let site = Site::new(2);
    let mut command = site.process(LONG, 2);
    command.args(["--checkpoint-every", "0", "--checkpoint"]).arg(site.checkpoint(2));
    let mut second = spawn(command);
    while !site.checkpoint(2).with_extension("twin").exists()
        && second.try_wait().unwrap().is_none()
    {
        sleep(Duration::from_millis(1));
    }
    let mut command = site.process(&format!("{LONG} --patience 4"), 1);
    command.arg("--checkpoint").arg(site.checkpoint(1));
    let first = spawn(command);
    assert!(await_saves(&mut second, &site.checkpoint(2), 1));
    signal(&second, "STOP");
    let outcome = ending(first);
    second.kill().unwrap();
    second.wait().unwrap();
    assert!(
        outcome.0 == Some(2) && outcome.2.contains("nothing came from it for 4s"),
        "{outcome:?}"
    );
}

#[test]
fn processes_that_disagree_refuse_to_start() {
    let site = Site::new(3);
    let file = site.checkpoint(3).display().to_string();
    for (odd, cause) in [
        (vec!["--metric", "qtm"], "is building"),
        (vec!["--max-depth", "3"], "to depth 3"),
        (vec!["--goal", "U"], "another goal"),
        (vec!["--checkpoint", &file], "both have a checkpoint"),
    ] {
        let mut commands = [1, 2, 3].map(|number| site.process("twist table pocket-cube", number));
        commands[2].args(odd);
        for error in commands.map(spawn).map(error_of) {
            assert!(error.contains(cause), "{error}");
        }
    }
    let pair = Site::new(2);
    fs::write(pair.folder.path().join("hosts"), site.addresses[..2].join("\n")).unwrap();
    let mut commands =
        [site.process("twist table floppy", 1), pair.process("twist table floppy", 2)];
    commands[1].arg("--key").arg(site.file("cubarium.key"));
    assert!(
        commands.map(spawn).map(error_of).iter().all(|error| error.contains("hosts in its list"))
    );
}

#[test]
fn a_stranger_at_the_port_disturbs_nothing() {
    let site = Site::new(2);
    let mut first = spawn(site.process("twist table skewb", 1));
    let mut connect = || loop {
        match TcpStream::connect(&site.addresses[0]) {
            Ok(stranger) => break stranger,
            Err(_) => assert!(first.try_wait().unwrap().is_none()),
        }
        sleep(Duration::from_millis(2));
    };
    let (_mute, mut chatty) = (connect(), connect());
    chatty.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    assert_eq!(printed(site.process("twist table skewb", 2)), ending(first).1);
}

#[test]
fn what_cannot_start_says_why() {
    let site = Site::new(2);
    for (words, number, cause) in [
        ("floppy --patience 0.05", 1, "did not connect within 50ms"),
        ("floppy --patience 0.05", 2, "cannot reach process 1"),
        ("floppy --patience 0", 1, "the least is 0.01"),
        ("floppy", 0, "numbered from 1 to 2"),
        ("bicube", 1, "only a table of rows"),
        ("rubiks-cube", 1, "too many positions"),
        ("domino --memory 1M", 1, "allow more with --memory"),
        ("floppy --farthest 1", 1, "cannot be used with"),
    ] {
        let message = refusal(site.process(&format!("twist table {words}"), number));
        assert!(message.contains(cause), "{message}");
    }
    let _taken = TcpListener::bind(&site.addresses[0]).unwrap();
    assert!(refusal(site.process("twist table floppy", 1)).contains("cannot listen as process 1"));
}
