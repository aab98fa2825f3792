//! The instruction sets that kernels are compiled for, chosen at run time.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use fearless_simd::Level;

/// A family of vector instructions. Later variants are faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum VectorPath {
    /// Runs anywhere, with 128-bit vectors where the processor has them (SSE or Neon).
    Portable,
    /// x86 with AVX2 and BMI2.
    Avx2,
    /// x86 with the AVX-512 of Ice Lake and Zen 4.
    Avx512,
}

impl VectorPath {
    /// Every path, whether or not this processor has it.
    pub const ALL: &[Self] = &[Self::Portable, Self::Avx2, Self::Avx512];

    /// The fastest path that this processor has.
    pub fn best() -> Self {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        match Level::new() {
            level if level.as_avx512().is_some() => return Self::Avx512,
            level if level.as_avx2().is_some() => return Self::Avx2,
            _ => {}
        }
        Self::Portable
    }

    /// Whether this processor can run the path.
    pub fn is_available(self) -> bool {
        self <= Self::best()
    }

    /// The token for `fearless_simd::dispatch!`: this path, or the best available one below it.
    pub fn level(self) -> Level {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        match self {
            Self::Portable => return best.as_sse4_2().map_or(best, Level::Sse4_2),
            Self::Avx2 => return best.as_avx2().map_or(best, Level::Avx2),
            Self::Avx512 => {}
        }
        best
    }
}

impl fmt::Display for VectorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}

impl FromStr for VectorPath {
    type Err = ParseVectorPathError;

    fn from_str(text: &str) -> Result<Self, ParseVectorPathError> {
        let name = text.trim().to_ascii_lowercase().replace('-', "");
        Self::ALL.iter().copied().find(|path| path.to_string() == name).ok_or(ParseVectorPathError)
    }
}

/// The text names no vector path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseVectorPathError;

impl fmt::Display for ParseVectorPathError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected portable, avx2 or avx512")
    }
}

impl Error for ParseVectorPathError {}
