//! Unpacking and decoding any bytes.

#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = cubarium_files::read(bytes) {
        assert!(!text.contains(['\r', '\0', '\u{feff}']));
    }
});
