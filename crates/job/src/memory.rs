//! Amounts of memory, as people write them.

use std::error::Error;
use std::fmt;

/// An amount of memory. It parses from forms such as `2G`, `512 MB` and `1.5GiB`; as with
/// `sort -S` and Slurm, every unit is a power of 1024.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(feature = "units")]
        return write!(f, "{}", bytesize::ByteSize(self.0).display().iec());
        #[cfg(not(feature = "units"))]
        return write!(f, "{} B", self.0);
    }
}

#[cfg(feature = "units")]
impl std::str::FromStr for Bytes {
    type Err = ParseBytesError;

    fn from_str(text: &str) -> Result<Self, ParseBytesError> {
        let units = parse_size::Config::new().with_binary();
        units.parse_size(text.trim()).map(Self).map_err(|_| ParseBytesError)
    }
}

/// The text is no amount of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseBytesError;

impl fmt::Display for ParseBytesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected an amount of memory such as 512M or 2G")
    }
}

impl Error for ParseBytesError {}

/// A search needs more memory than its job allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OverBudget {
    /// What the search would take.
    pub needed: Bytes,
    /// What it may take.
    pub budget: Bytes,
}

impl fmt::Display for OverBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this needs {} of memory, and only {} is allowed", self.needed, self.budget)
    }
}

impl Error for OverBudget {}

#[cfg(test)]
#[cfg(feature = "units")]
mod tests {
    use super::*;

    #[test]
    fn amounts_read_as_people_write_them() {
        for text in ["2G", "2g", "2 GB", "2GiB", "2048M", "2147483648", " 2.0G "] {
            assert_eq!(text.parse(), Ok(Bytes(2 << 30)), "{text}");
        }
        for text in ["", "G", "-1G", "2X", "two", "2BBB", "2GBB", "2GiBiB", "1.2.3G", "99999999T"] {
            assert_eq!(text.parse::<Bytes>(), Err(ParseBytesError), "{text}");
        }
    }

    #[test]
    fn amounts_print_with_a_fitting_unit() {
        assert_eq!(Bytes(0).to_string(), "0 B");
        assert_eq!(Bytes(3 << 19).to_string(), "1.5 MiB");
        assert_eq!(Bytes(u64::MAX).to_string(), "16.0 EiB");
    }
}
