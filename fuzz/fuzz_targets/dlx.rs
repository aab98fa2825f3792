//! Knuth's exact-cover text.

#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    let _ = cubarium_dlx::DlxFile::read(text);
});
