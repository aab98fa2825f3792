//! Every number in a `limits` module is in the manual's page of limits.

/// The constants of a module whose values the manual has in none of the ways that it writes numbers.
pub(super) fn unstated<'a>(module: &'a str, manual: &str) -> Vec<&'a str> {
    let words = |text: &str| -> String {
        let words = text.split(|c: char| c.is_whitespace() || "|±".contains(c));
        words.map(|word| format!("{} ", word.trim_end_matches([',', '.', ';']))).collect()
    };
    let manual = format!(" {}", words(manual));
    let is_stated =
        |value: u64| spellings(value).iter().any(|one| manual.contains(&format!(" {one} ")));
    let constants = module.lines().filter_map(constant);
    constants.filter(|&(_, value)| !is_stated(value)).map(|(name, _)| name).collect()
}

/// The name and the value on a line such as `pub const CELLS: usize = 1 << 18;`.
fn constant(line: &str) -> Option<(&str, u64)> {
    let (name, rest) = line.split_once(" const ")?.1.split_once(':')?;
    let value = rest.split_once('=')?.1.replace(['_', ' ', ';'], "");
    let (base, shift) = value.split_once("<<").unwrap_or((&value, "0"));
    Some((name, base.parse::<u64>().ok()? << shift.parse::<u32>().ok()?))
}

fn spellings(value: u64) -> Vec<String> {
    let digits: Vec<char> = value.to_string().chars().collect();
    let thousands: Vec<String> = digits.rchunks(3).rev().map(String::from_iter).collect();
    let raised = value.max(1).ilog2().to_string();
    let raised =
        raised.bytes().filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0')));
    let mut all = vec![thousands.join(",")];
    all.extend(value.is_power_of_two().then(|| format!("2{}", String::from_iter(raised))));
    for (size, unit) in [(1_000_000, "million"), (1 << 20, "MiB"), (1 << 30, "GiB")] {
        all.extend(value.is_multiple_of(size).then(|| format!("{} {unit}", value / size)));
    }
    all
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_limit_must_be_in_the_manual_as_a_whole_number() {
        let module = "pub const A: u64 = 1 << 24;\npub(crate) const B: u8 = 63;\npub const C: u64 = 4_000_000;";
        assert_eq!(super::unstated(module, "| 2²⁴; 63, or 4 million |"), [""; 0]);
        assert_eq!(super::unstated(module, "16 MiB, 630 or 14,000,000"), ["B", "C"]);
    }
}
