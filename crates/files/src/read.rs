//! Reading text within the limits, whole or as it comes.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

use crate::decode::{Decoded, checked};
use crate::limits::{self, FILE_BYTES};
use crate::{FileError, decode};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Reads everything, unpacks it if it is gzipped, and [decodes](decode) it.
pub fn read(reader: impl Read) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    copy_within(FILE_BYTES, reader, &mut bytes, "the file")?;
    if bytes.starts_with(&GZIP_MAGIC) {
        // A dry run refuses a bomb before any memory is taken for it.
        unpack(&bytes, &mut io::sink())?;
        let packed = std::mem::take(&mut bytes);
        unpack(&packed, &mut bytes)?;
    }
    let text = decode(&bytes)?;
    limits::check(&text).map(|()| text)
}

/// Unpacks each member of a gzip file. Zeros may follow the last, to fill a block.
fn unpack(mut packed: &[u8], writer: &mut impl io::Write) -> Result<(), FileError> {
    let mut room = FILE_BYTES;
    while packed.iter().any(|&byte| byte != 0) {
        room -= copy_within(room, GzDecoder::new(&mut packed), writer, "the unpacked file")?;
    }
    Ok(())
}

/// Copies up to `room` bytes, which are what is left of the limit, and returns their number.
fn copy_within(
    room: u64,
    reader: impl Read,
    writer: &mut impl io::Write,
    what: &str,
) -> Result<u64, FileError> {
    match io::copy(&mut reader.take(room + 1), writer) {
        Ok(copied) if copied <= room => Ok(copied),
        Ok(_) => Err(too_long(what)),
        Err(error) => Err(FileError::new(format!("cannot read {what}: {error}"))),
    }
}

fn too_long(what: &str) -> FileError {
    FileError::new(format!("{what} is past the limit of {} MiB", FILE_BYTES >> 20))
}

/// The text that [`read`] gives, in passages of whole lines, each as soon as it has come.
///
/// Plain text comes a line at a time, and may be of any length. Gzip and UTF-16 come as one passage.
#[derive(Debug)]
pub struct LineChunks<R> {
    reader: R,
    has_begun: bool,
}

impl<R: BufRead> LineChunks<R> {
    /// The passages of a file or a pipe.
    pub fn new(reader: R) -> Self {
        Self { reader, has_begun: false }
    }

    /// The next passage, or `None` at the end.
    pub fn next_passage(&mut self) -> Result<Option<String>, FileError> {
        let mut line = Vec::new();
        let length = self.reader.by_ref().take(FILE_BYTES + 1).read_until(b'\n', &mut line);
        match length.map_err(|error| FileError::new(format!("cannot read the file: {error}")))? {
            0 => return Ok(None),
            length if length as u64 > FILE_BYTES => return Err(too_long("a line")),
            _ => {}
        }
        let Decoded { text, is_narrow } = Decoded::new(&line);
        if std::mem::replace(&mut self.has_begun, true) {
            Ok(Some(text))
        } else if is_narrow && !line.starts_with(&GZIP_MAGIC) {
            checked(text).map(Some)
        } else {
            read(line.chain(&mut self.reader)).map(Some)
        }
    }

    /// All that has not been given yet, as one passage.
    pub fn rest(&mut self) -> Result<String, FileError> {
        read(&mut self.reader)
    }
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
        let gzip = gzip.finish().unwrap();
        let variants = [
            "\u{feff}café\u{a0}1\r\rb\r".into(),
            "café 1\r\r\n\r\r\nb\r\r\n\u{1a}".into(),
            b"caf\xe9 1\n\nb\n".to_vec(),
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
            [&gzip[..], &[0; 512]].concat(),
            gzip,
        ];
        for bytes in variants {
            assert_eq!(read(&bytes[..]).as_deref(), Ok(clean), "{bytes:?}");
            let mut passages = LineChunks::new(&bytes[..]);
            let streamed: String =
                std::iter::from_fn(|| passages.next_passage().unwrap()).collect();
            assert_eq!(streamed, clean, "{bytes:?}");
        }
    }

    #[test]
    fn binary_and_cut_files_are_refused() {
        assert!(read(&b"\x89PNG\0\0\0"[..]).unwrap_err().message().contains("not a text file"));
        assert!(read(&b"R\0\n\0"[..]).unwrap_err().help().unwrap().contains("byte-order mark"));
        assert!(read(&b"\x1f\x8b\x08"[..]).unwrap_err().message().contains("unpacked file"));
    }

    #[test]
    fn an_endless_file_is_refused() {
        let error = read(io::repeat(b' ')).unwrap_err();
        assert_eq!(error.message(), "the file is past the limit of 64 MiB");
        for (unit, past) in [("\n", "4000000 lines"), ("a,", "10000000 words")] {
            assert!(limits::check(&unit.repeat(10_000_001)).unwrap_err().message().ends_with(past));
        }
    }
}
