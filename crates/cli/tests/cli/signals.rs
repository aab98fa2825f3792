//! Signals that stop a run, and those that it was told to ignore.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::checkpoints::{heed_signals, signal, spawn};
use crate::cubarium;

/// The exit status of a batch that gets a signal between its scrambles, and the number of its answers.
fn signalled(name: &str, prelude: &str) -> (Option<i32>, usize) {
    heed_signals();
    let inner = cubarium("twist solve floppy --scrambles - --json --no-cache");
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{prelude} exec \"$@\""), "sh"]);
    shell.arg(inner.get_program()).args(inner.get_args()).stdin(Stdio::piped());
    let mut child = spawn(shell);
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    writeln!(input, "R").unwrap();
    answers.next().unwrap().unwrap();
    signal(&child, name);
    if !prelude.is_empty() {
        input.write_all("R F\n".repeat(200).as_bytes()).unwrap();
        drop(input);
    }
    let count = 1 + answers.count();
    (child.wait().unwrap().code(), count)
}

#[test]
fn a_signal_stops_a_run_unless_it_was_ignored_at_the_start() {
    for name in ["HUP", "INT", "TERM"] {
        assert_eq!(signalled(name, &format!("trap '' {name};")), (Some(0), 201), "{name}");
        assert_eq!(signalled(name, ""), (Some(130), 1), "{name}");
    }
}
