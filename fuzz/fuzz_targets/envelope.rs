//! The envelope of every binary file.

#![no_main]

use cubarium_files::Seal;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let seal = Seal::new("table", 1);
    let _ = (seal.label(file.path()), seal.open(file.path()).map(|sealed| sealed.as_ref().len()));
});
