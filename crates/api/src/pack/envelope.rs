//! JSON objects with a version and a checksum, which a batch system may put among other text.
//!
//! The fuzzer includes this file, so it uses nothing else of this crate.

use cubarium_files::{Cause, FileError};
use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

/// The cause of a fault in a file that has JSON, but not a shard's.
pub const NOT_A_SHARD: Cause = Cause::new("not a shard");

const VERSION: u64 = 1;
const RUN_AGAIN: &str = "run the shard again";

pub(super) type Object = Map<String, Value>;

pub(super) fn digest(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}

/// The checksum of an object, however its keys are ordered and spaced.
fn checksum(object: &Object) -> String {
    let mut sorted = Value::Object(object.clone());
    sorted.sort_all_objects();
    digest(sorted.to_string().as_bytes())
}

/// The object with its version and its checksum.
pub(super) fn sealed(mut object: Object) -> Object {
    object.insert("version".to_owned(), VERSION.into());
    object.insert("checksum".to_owned(), checksum(&object).into());
    object
}

/// Every shard's object in a text, with its first character. What lies between them is passed over.
pub(super) fn open_all(text: &str) -> Result<Vec<(Object, &str)>, FileError> {
    let (mut opened, mut at) = (Vec::new(), 0);
    while let Some(begin) = text[at..].find('{').map(|offset| at + offset) {
        let (brace, rest) = text[begin..].split_at(1);
        at = begin + 1;
        if !rest.trim_start().starts_with('"') {
            continue;
        }
        let blame = |message: &str| FileError::at(text, brace, message);
        let mut objects = serde_json::Deserializer::from_str(&text[begin..]).into_iter();
        let Some(Ok(object)) = objects.next() else {
            return Err(blame("this output is damaged or cut short").with_help(RUN_AGAIN));
        };
        at = begin + objects.byte_offset();
        opened.push((open(object, blame)?, brace));
    }
    if opened.is_empty() {
        return Err(FileError::new("there is no output of a shard in it")
            .with_help("a shard prints its output when it has finished"));
    }
    Ok(opened)
}

fn open(mut object: Object, blame: impl Fn(&str) -> FileError) -> Result<Object, FileError> {
    if !object.contains_key("shard") {
        return Err(blame("this is not the output of a shard").with_cause(NOT_A_SHARD));
    }
    if let Some(version) =
        object.get("version").and_then(Value::as_u64).filter(|&own| own != VERSION)
    {
        let message =
            format!("this shard is of format version {version}, and only {VERSION} is known");
        return Err(blame(&message).with_help("a newer cubarium may read it"));
    }
    if object.remove("checksum").is_none_or(|claimed| claimed != checksum(&object)) {
        return Err(
            blame("this output has been changed: its checksum is wrong").with_help(RUN_AGAIN)
        );
    }
    Ok(object)
}
