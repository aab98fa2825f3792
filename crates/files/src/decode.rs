//! From bytes to clean text.

use encoding::all::{UTF_8, WINDOWS_1252};
use encoding::types::{RawDecoder, StringWriter};
use encoding::{DecoderTrap, Encoding};

use crate::FileError;

/// Decodes UTF-8, UTF-16 that has a byte-order mark, and Windows-1252. A byte of the last changes no
/// character but its own, so a file that two editors have saved reads as it was meant.
///
/// Every line then ends in `\n`, no-break spaces are spaces, and byte-order marks and zero-width
/// spaces are gone.
pub fn decode(bytes: &[u8]) -> Result<String, FileError> {
    checked(Decoded::new(bytes).text)
}

/// Clean text, which may yet turn out to be of a binary file.
pub(crate) struct Decoded {
    pub(crate) text: String,
    /// Whether a byte 10 is always the end of a line in its encoding.
    #[cfg_attr(not(feature = "gzip"), expect(dead_code, reason = "only passages ask"))]
    pub(crate) is_narrow: bool,
}

impl Decoded {
    pub(crate) fn new(bytes: &[u8]) -> Self {
        let (text, encoding) = encoding::decode(bytes, DecoderTrap::Call(as_windows_1252), UTF_8);
        // Windows-1252 has a character for every byte, so there is no error to lose.
        let text = cleaned(text.unwrap_or_default());
        Self { text, is_narrow: encoding.name() == UTF_8.name() }
    }
}

fn as_windows_1252(_: &mut dyn RawDecoder, bytes: &[u8], text: &mut dyn StringWriter) -> bool {
    WINDOWS_1252.decode_to(bytes, DecoderTrap::Replace, text).is_ok()
}

/// Refuses what no text has.
pub(crate) fn checked(text: String) -> Result<String, FileError> {
    if text.contains('\0') {
        let error = FileError::new("this is not a text file, or it is damaged");
        return Err(error.with_help("if it is UTF-16 without a byte-order mark, save it as UTF-8"));
    }
    Ok(text)
}

fn cleaned(mut raw: String) -> String {
    // Old DOS tools end a file with Ctrl-Z.
    raw.truncate(raw.trim_end_matches('\u{1a}').len());
    if raw.is_ascii() && !raw.contains('\r') {
        return raw;
    }
    let mut text = String::with_capacity(raw.len());
    for (at, next) in raw.char_indices() {
        match next {
            // A file that was converted twice ends its lines with two CRs and an LF.
            '\r' if ["\r\n", "\r\r\n"].iter().any(|end| raw[at..].starts_with(end)) => {}
            '\r' => text.push('\n'),
            '\u{a0}' | '\u{202f}' => text.push(' '),
            '\u{feff}' | '\u{200b}' => {}
            other => text.push(other),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_of_windows_1252_changes_no_other_character() {
        let mixed = b"gr\xc3\xbcn gr\xfcn \x93\xe2\x82\xac\x80\x94\n\xe9\xe8\xc3\xa9 caf\xe9";
        assert_eq!(decode(mixed).unwrap(), "grün grün “€€”\néèé café");
        assert_eq!(decode(b"\xef\xbb\xbfgr\xc3\xbcn # gr\xfcn").unwrap(), "grün # grün");
    }

    #[test]
    fn every_byte_of_windows_1252_is_one_character() {
        for byte in 0x80..=0xff {
            let text = decode(&[b'a', byte, b'z', byte]).unwrap();
            assert!(text.chars().count() == 4 && !text.contains('\u{fffd}'), "{byte}: {text}");
        }
    }
}
