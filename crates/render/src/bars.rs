//! Bars for charts.

const EIGHTHS: [char; 8] = ['▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'];

/// A bar that is `columns` long when `value` is `most`. Only zero draws nothing.
pub fn bar(value: u64, most: u64, columns: usize) -> String {
    let eighths = (u128::from(value.min(most)) * 8 * columns as u128)
        .div_ceil(u128::from(most.max(1))) as usize;
    let end = (eighths % 8).checked_sub(1).map(|part| EIGHTHS[part]);
    std::iter::repeat_n('█', eighths / 8).chain(end).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_in_proportion() {
        assert_eq!([0, 1, 375, 1000].map(|value| bar(value, 1000, 4)), ["", "▏", "█▌", "████"]);
    }
}
