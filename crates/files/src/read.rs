//! From bytes to clean text.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

use crate::FileError;
use crate::limits::{self, FILE_BYTES};

/// Reads everything, unpacks it if it is gzipped, and [decodes](decode) it.
pub fn read(reader: impl Read) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    copy_within_limit(reader, &mut bytes, "the file")?;
    if bytes.starts_with(&[0x1f, 0x8b]) {
        // A dry run refuses a bomb before any memory is taken for it.
        copy_within_limit(MultiGzDecoder::new(&bytes[..]), &mut io::sink(), "the unpacked file")?;
        let packed = std::mem::take(&mut bytes);
        copy_within_limit(MultiGzDecoder::new(&packed[..]), &mut bytes, "the unpacked file")?;
    }
    let text = decode(&bytes)?;
    limits::check(&text).map(|()| text)
}

fn copy_within_limit(
    reader: impl Read,
    writer: &mut impl io::Write,
    what: &str,
) -> Result<(), FileError> {
    match io::copy(&mut reader.take(FILE_BYTES + 1), writer) {
        Ok(0..=FILE_BYTES) => Ok(()),
        Ok(_) => {
            Err(FileError::new(format!("{what} is past the limit of {} MiB", FILE_BYTES >> 20)))
        }
        Err(error) => Err(FileError::new(format!("cannot read {what}: {error}"))),
    }
}

/// Decodes UTF-8, UTF-16 or, failing those, Windows-1252. Every line then ends in `\n`, no-break
/// spaces are spaces, and byte-order marks and zero-width spaces are gone.
pub fn decode(bytes: &[u8]) -> Result<String, FileError> {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (raw, _, is_damaged) = encoding.decode(bytes);
    // Old DOS tools end a file with Ctrl-Z.
    let raw = raw.trim_end_matches('\u{1a}');
    if is_damaged || raw.contains('\0') {
        return Err(FileError::new("this is not a text file, or it is damaged"));
    }
    if raw.is_ascii() && !raw.contains('\r') {
        return Ok(raw.to_owned());
    }
    let mut text = String::with_capacity(raw.len());
    let mut chars = raw.chars().peekable();
    while let Some(next) = chars.next() {
        match next {
            '\r' => {
                // A file that was converted twice ends its lines with two CRs and an LF.
                let mut ahead = chars.clone();
                if !(chars.peek() == Some(&'\n')
                    || (ahead.next(), ahead.next()) == (Some('\r'), Some('\n')))
                {
                    text.push('\n');
                }
            }
            '\u{a0}' | '\u{202f}' => text.push(' '),
            '\u{feff}' | '\u{200b}' => {}
            other => text.push(other),
        }
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn every_usual_way_of_saving_reads_alike() {
        let clean = "café 1\n\nb\n";
        let utf16 = |to_bytes: fn(u16) -> [u8; 2], bom: &str| -> Vec<u8> {
            format!("{bom}café 1\r\n\r\nb\r\n").encode_utf16().flat_map(to_bytes).collect()
        };
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(clean.as_bytes()).unwrap();
        let variants = [
            "\u{feff}café\u{a0}1\r\rb\r".into(),
            "café 1\r\r\n\r\r\nb\r\r\n\u{1a}".into(),
            b"caf\xe9 1\n\nb\n".to_vec(),
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_le_bytes, ""),
            utf16(u16::to_be_bytes, "\u{feff}"),
            gzip.finish().unwrap(),
        ];
        for bytes in variants {
            assert_eq!(read(&bytes[..]).as_deref(), Ok(clean), "{bytes:?}");
        }
    }

    #[test]
    fn binary_and_cut_files_are_refused() {
        assert!(read(&b"\x89PNG\0\0\0"[..]).unwrap_err().message().contains("not a text file"));
        assert!(read(&b"\x1f\x8b\x08"[..]).unwrap_err().message().contains("unpacked file"));
    }

    #[test]
    fn an_endless_file_is_refused() {
        let error = copy_within_limit(io::repeat(b' '), &mut io::sink(), "the file").unwrap_err();
        assert_eq!(error.message(), "the file is past the limit of 64 MiB");
        for (unit, past) in [("\n", "4000000 lines"), ("a,", "10000000 words")] {
            assert!(limits::check(&unit.repeat(10_000_001)).unwrap_err().message().ends_with(past));
        }
    }
}
