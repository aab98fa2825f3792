//! Files of towers, which must read back as they were written.

#![no_main]

use cubarium_stack::Tower;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    let order = text.lines().next().and_then(|line| line.parse().ok());
    if let Ok(tower) = Tower::read(text, order) {
        let written = tower.write();
        let again =
            Tower::read(&written, None).unwrap_or_else(|error| panic!("{error}\n{written}"));
        assert_eq!(again.write(), written);
    }
});
