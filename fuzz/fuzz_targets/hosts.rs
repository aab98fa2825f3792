//! Lists of a cluster's hosts. Only the text is read: nothing is looked up or connected to.

#![no_main]

use libfuzzer_sys::fuzz_target;

// The rest of its crate would bring in all of timely.
#[expect(dead_code)]
#[path = "../../crates/cluster/src/hosts.rs"]
mod hosts;
#[path = "../../crates/cluster/src/limits.rs"]
mod limits;

fuzz_target!(|text: &str| {
    let _ = hosts::Hosts::read(text);
});
