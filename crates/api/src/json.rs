//! Results as JSON.

use std::fmt::{self, Display};
use std::io;

use num_bigint::BigUint;
use serde::ser::Error as _;
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;

/// A result as one line of JSON, without its end. Counts are exact, and nothing in it can act on a terminal.
pub fn to_json(result: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let written =
        result.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, Harmless));
    written.ok().and_then(|()| String::from_utf8(bytes).ok()).unwrap_or_else(|| "null".to_owned())
}

/// Also escapes DEL and the C1 controls, which are valid in JSON as they are.
struct Harmless;

impl Formatter for Harmless {
    fn write_string_fragment<W: ?Sized + io::Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        text.split_inclusive(char::is_control).try_for_each(|part| match part.chars().next_back() {
            Some(last) if last.is_control() => {
                write!(out, "{}\\u{:04x}", &part[..part.len() - last.len_utf8()], u32::from(last))
            }
            _ => out.write_all(part.as_bytes()),
        })
    }
}

/// A count of any size, which is serialised as a plain integer. Past 64 bits, only JSON can hold one.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct BigCount(pub BigUint);

impl Serialize for BigCount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match u64::try_from(&self.0) {
            Ok(small) => serializer.serialize_u64(small),
            Err(_) => RawValue::from_string(self.to_string())
                .map_err(S::Error::custom)?
                .serialize(serializer),
        }
    }
}

impl Display for BigCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<BigUint> for BigCount {
    fn from(count: BigUint) -> Self {
        Self(count)
    }
}

impl PartialEq<u64> for BigCount {
    fn eq(&self, other: &u64) -> bool {
        u64::try_from(&self.0) == Ok(*other)
    }
}

/// For `serialize_with`: a value as the text that it displays as.
pub(crate) fn as_text<S: Serializer>(
    value: &impl Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// For `skip_serializing_if`: a key that is true, or else absent.
pub(crate) fn is_false(flag: &bool) -> bool {
    !flag
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact_and_controls_are_escaped() {
        let counts = [7, 100].map(|bits| BigCount(BigUint::from(1u32) << bits));
        assert_eq!(to_json(&counts), "[128,1267650600228229401496703205376]");
        assert_eq!(to_json(&"a\x1b\x7fé\u{9b}\n"), r#""a\u001b\u007fé\u009b\n""#);
    }
}
