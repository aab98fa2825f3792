//! Times and ranges of numbers, as people type them.

use std::ops::RangeInclusive;
use std::time::Duration;

/// Reads a time such as `30` or `0.5`.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok().filter(|&seconds| seconds <= 1e9);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 30 or 0.5")
}

/// Reads `3`, `0..2`, `0-2`, `1..`, `..4` or `any`. Both ends are included, and an open end is `MOST`.
fn parse_range<const MOST: u64, T: TryFrom<u64>>(
    text: &str,
) -> Result<RangeInclusive<T>, &'static str> {
    let text = if text.trim().eq_ignore_ascii_case("any") { ".." } else { text };
    let end = |end: &str, open: u64| {
        if end.trim().is_empty() { Some(open) } else { end.trim().parse().ok() }
    };
    let ends = match ["..=", "..", "-"].iter().find_map(|dots| text.split_once(dots)) {
        Some((least, most)) => end(least, 0).zip(end(most, MOST)),
        None => text.trim().parse().ok().map(|only| (only, only)),
    };
    ends.filter(|(least, most)| least <= most)
        .and_then(|(least, most)| Some(least.try_into().ok()?..=most.try_into().ok()?))
        .ok_or("expected a number, a range such as 0..2, ..4 or 10.., or `any`")
}

/// Reads a range of sizes or depths.
pub fn parse_sizes(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    parse_range::<{ usize::MAX as u64 }, _>(text)
}

/// Reads a range of copies of a piece.
pub fn parse_copies(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    parse_range::<{ u32::MAX as u64 }, _>(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_reads_alike_in_every_spelling() {
        for text in ["2..5", "2..=5", "2-5", " 2 .. 5 "] {
            assert_eq!((parse_sizes(text), parse_copies(text)), (Ok(2..=5), Ok(2..=5)), "{text}");
        }
        assert_eq!([parse_sizes("3"), parse_sizes("..4")], [Ok(3..=3), Ok(0..=4)]);
        assert_eq!(
            (parse_sizes("1.."), parse_copies("Any")),
            (Ok(1..=usize::MAX), Ok(0..=u32::MAX))
        );
        assert!(
            ["", " ", "5..2", "x", "1,3", "1..2..3", "4294967296"]
                .iter()
                .all(|text| parse_copies(text).is_err())
        );
    }
}
