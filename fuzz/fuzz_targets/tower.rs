//! Files of towers, which must read back as they were written.

#![no_main]

use cubarium_stack::{read_tower, write_tower};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    let order = text.lines().next().and_then(|line| line.parse().ok());
    if let Ok(tower) = read_tower(text, order) {
        let written = write_tower(&tower);
        let again = read_tower(&written, None).unwrap_or_else(|error| panic!("{error}\n{written}"));
        assert_eq!(write_tower(&again), written);
    }
});
