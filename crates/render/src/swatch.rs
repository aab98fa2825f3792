//! A label on a coloured ground.

use anstyle::{Ansi256Color, Style};

use crate::text::{padded, printable, width};

/// Grounds from the 256-colour palette on which black reads well, the most unlike first.
const PALETTE: [u8; 24] = [
    210, 117, 221, 114, 183, 215, 80, 218, 149, 111, 180, 250, 205, 44, 229, 72, 141, 173, 159,
    224, 142, 69, 168, 120,
];

/// Colours by name. The first with an initial also answers to that letter.
const NAMED: [(&str, u8); 14] = [
    ("red", 203),
    ("green", 77),
    ("blue", 69),
    ("white", 231),
    ("yellow", 226),
    ("orange", 214),
    ("purple", 141),
    ("cyan", 87),
    ("magenta", 207),
    ("violet", 177),
    ("pink", 218),
    ("brown", 137),
    ("grey", 248),
    ("gray", 248),
];

/// How one kind of cell or face is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swatch {
    label: String,
    ground: Option<u8>,
}

impl Swatch {
    /// A label without colour.
    pub fn plain(label: &str) -> Self {
        Self { label: printable(label), ground: None }
    }

    /// A label on the palette's colour with this number.
    pub fn numbered(label: &str, number: usize) -> Self {
        Self { ground: Some(PALETTE[number % PALETTE.len()]), ..Self::plain(label) }
    }

    /// A label on the colour that it names, such as `red` or `R`, or else as [`Self::numbered`].
    pub fn named(label: &str, number: usize) -> Self {
        let lower = label.to_lowercase();
        match NAMED.iter().find(|(name, _)| *name == lower || name[..1] == lower) {
            Some(&(_, ground)) => Self { ground: Some(ground), ..Self::plain(label) },
            None => Self::numbered(label, number),
        }
    }

    /// The columns that the widest of some swatches needs, with a space on each side.
    pub fn common_width(swatches: &[Self]) -> usize {
        swatches.iter().map(|swatch| width(&swatch.label)).max().unwrap_or(1) + 2
    }

    /// The swatch, at least `columns` wide.
    pub fn draw(&self, columns: usize) -> String {
        let text = padded(&format!(" {} ", self.label), columns);
        let Some(ground) = self.ground else { return text };
        let style = Style::new()
            .fg_color(Some(Ansi256Color(16).into()))
            .bg_color(Some(Ansi256Color(ground).into()));
        format!("{style}{text}{style:#}")
    }
}
