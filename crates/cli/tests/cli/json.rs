//! The JSON of every command, which scripts rely on.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{cubarium, lines};

/// Commands whose output is pinned. Words are parted as [`cubarium`] says, and `@` is a new folder.
const COMMANDS: &[&str] = &[
    "list",
    "show instant-insanity",
    "show pack/knot.toml",
    "show floppy",
    "show floppy-two-step",
    "show floppy --source",
    "convert|soma|@/soma.def",
    "cover pack/queens.dlx",
    "cover pack/queens.dlx --limit 1",
    "stack count instant-insanity",
    "stack solve instant-insanity",
    "stack explain instant-insanity",
    "stack design 4 --seed 1",
    "pack count diabolical --stats",
    "pack count --pieces soma --box 2x2x2",
    "pack count --pieces pentominoes --box 3x5 --unique",
    "pack count soma --shard 1/1",
    "pack solve pack/knot.toml --steps",
    "pack solve diabolical --hint",
    "pack|solve|diabolical|--output|@/a.svg",
    "pack apart pack/knot.toml --steps",
    "pack apart pack/knot.toml --unique",
    "pack explain diabolical",
    "pack estimate pack/knot.toml",
    "pack enumerate 4",
    "pack enumerate 3 --list",
    "twist table floppy --stats",
    "twist info floppy",
    "twist solve floppy F2",
    "twist solve floppy F2 --method floppy-two-step",
    "twist solve pocket-cube R --fast",
    "twist query floppy --depth 8",
    "twist query floppy --count",
    "twist scramble floppy --seed 1",
    "twist find floppy F2",
    "twist find floppy --discover --limit 1",
    "twist find floppy --sheet --change edges",
    "twist method floppy-two-step",
];
/// Commands whose JSON is tested where they are: they need other files or a person, or are only text.
const ELSEWHERE: [&str; 7] =
    ["cache", "cache list", "cache clear", "completions", "man", "merge", "stack new"];

/// The path to each value, with its type. Values have tests of their own.
fn outline(path: &str, value: &Value, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(object) => {
            return object
                .iter()
                .for_each(|(key, value)| outline(&format!("{path}.{key}"), value, found));
        }
        Value::Array(items) if items.is_empty() => "list",
        Value::Array(items) => {
            return items.iter().for_each(|item| outline(&format!("{path}[]"), item, found));
        }
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "text",
        Value::Bool(_) => "boolean",
        Value::Null => "null",
    };
    found.insert(format!("  {path}: {kind}\n"));
}

#[test]
fn each_commands_keys_and_types_are_pinned() {
    let (folder, mut all) = (tempfile::tempdir().unwrap(), String::new());
    for command in COMMANDS {
        let mut found = BTreeSet::new();
        let objects = lines(cubarium(&command.replace('@', &folder.path().display().to_string())));
        objects.iter().for_each(|object| outline("", object, &mut found));
        assert!(!found.is_empty(), "{command}");
        all += &format!("{}\n{}", command.replace('|', " "), found.into_iter().collect::<String>());
    }
    insta::assert_snapshot!(all);
    for command in
        crate::help::commands().into_iter().filter(|command| !ELSEWHERE.contains(&&command[..]))
    {
        assert!(
            COMMANDS.iter().any(|pinned| pinned.starts_with(&command)),
            "`{command}` is not pinned"
        );
    }
}
