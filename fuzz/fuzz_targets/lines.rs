//! The text around the objects that shards print, and their checksums.

#![no_main]

#[path = "../../crates/api/src/pack/envelope.rs"]
mod envelope;

use libfuzzer_sys::fuzz_target;
use serde_json::Value;

fuzz_target!(|text: &str| {
    let _ = envelope::open_all(text);
    if let Ok(mut object) = serde_json::from_str::<envelope::Object>(text) {
        object.insert("shard".to_owned(), "1/2".into());
        object.retain(|key, value| key != "checksum" && !has_fraction(value));
        let line = Value::from(envelope::sealed(object));
        let log = format!("job {{7}} began\n{line:#}\n{line} done");
        assert_eq!(envelope::open_all(&log).map(|all| all.len()), Ok(2), "{log}");
    }
});

/// Shards print whole numbers only. Others need not read back to the last digit.
fn has_fraction(value: &Value) -> bool {
    match value {
        Value::Array(values) => values.iter().any(has_fraction),
        Value::Object(object) => object.values().any(has_fraction),
        _ => value.is_f64(),
    }
}
