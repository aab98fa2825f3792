//! A label on a coloured ground.

#[cfg(feature = "terminal")]
use anstyle::{Ansi256Color, Style};

#[cfg(feature = "pictures")]
use crate::figure::Paint;
#[cfg(feature = "terminal")]
use crate::terminal::{padded, width};
use crate::text::printable;

/// A colour on which black reads well: its number among a terminal's 256, and its RGB for pictures.
type Background = (u8, u32);

/// The most unlike come first.
const PALETTE: [Background; 24] = [
    (210, 0xf28b82),
    (117, 0x7fc4f0),
    (221, 0xf9d45c),
    (114, 0x86cf8e),
    (183, 0xc6a8f0),
    (215, 0xf9ab62),
    (80, 0x5fd0c8),
    (218, 0xf7b1d3),
    (149, 0xbcd95e),
    (111, 0x8fa8f5),
    (180, 0xd2ad85),
    (250, 0xb8bfc7),
    (205, 0xf078b8),
    (44, 0x38bcd8),
    (229, 0xf6efa6),
    (72, 0x62b394),
    (141, 0xa98cf0),
    (173, 0xdd9068),
    (159, 0xb4ecf2),
    (224, 0xfad4c8),
    (142, 0xb8b24e),
    (69, 0x6a9cf0),
    (168, 0xdb7e9c),
    (120, 0xa4f0a0),
];

/// Colours by name. The first with an initial also answers to that letter.
const NAMED: [(&str, Background); 17] = [
    ("red", (203, 0xf0564e)),
    ("green", (77, 0x4cbf6b)),
    ("blue", (69, 0x4f8ff0)),
    ("white", (231, 0xffffff)),
    ("yellow", (226, 0xffdf3d)),
    ("orange", (214, 0xff9f2e)),
    ("purple", (141, 0xa98cf0)),
    ("cyan", (87, 0x62e3ee)),
    ("magenta", (207, 0xf06ee0)),
    ("violet", (177, 0xcf8ff5)),
    ("pink", (218, 0xf7b1d3)),
    ("brown", (137, 0xb5865a)),
    ("grey", (248, 0xa8adb3)),
    ("black", (243, 0x767c85)),
    ("gray", (248, 0xa8adb3)),
    ("lime", (155, 0xb5ee4a)),
    ("ivory", (230, 0xf3e9c0)),
];

/// What a picture shows in place of no colour.
#[cfg(feature = "pictures")]
const NEUTRAL: Paint = Paint(0xd3d7dd);

/// How one kind of cell or face is drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Swatch {
    label: String,
    ground: Option<Background>,
    /// The block that its piece is glued into, and that piece.
    glue: Option<[usize; 2]>,
}

impl Swatch {
    /// A label without colour.
    pub fn plain(label: &str) -> Self {
        Self { label: printable(label), ground: None, glue: None }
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

    /// The same colour with another label.
    #[must_use]
    pub fn with_label(self, label: &str) -> Self {
        Self { label: printable(label), ..self }
    }

    /// Says that it is on the piece with this number, which is glued into that block. A picture draws a
    /// band between neighbours of one block, and a terminal puts the block's letter after the label.
    #[must_use]
    pub fn with_glue(self, block: usize, piece: usize) -> Self {
        Self { glue: Some([block, piece]), ..self }
    }

    /// Puts the letter of a block after its label, wherever it is drawn.
    #[must_use]
    pub fn with_block_named(self, block: usize) -> Self {
        let label = match u8::try_from(block) {
            Ok(block @ ..26) => format!("{}·{}", self.label, char::from(b'a' + block)),
            _ => format!("{}·{}", self.label, block.saturating_add(1)),
        };
        Self { label, ..self }
    }

    #[cfg(feature = "terminal")]
    fn text(&self) -> String {
        self.glue.iter().fold(self.clone(), |own, &[block, _]| own.with_block_named(block)).label
    }

    /// The columns that the widest of some swatches needs, with a space on each side.
    #[cfg(feature = "terminal")]
    pub fn common_width(swatches: &[Self]) -> usize {
        swatches.iter().map(|swatch| width(&swatch.text())).max().unwrap_or(1) + 2
    }

    /// The swatch, at least `columns` wide.
    #[cfg(feature = "terminal")]
    pub fn draw(&self, columns: usize) -> String {
        let text = padded(&format!(" {} ", self.text()), columns);
        let Some((ground, _)) = self.ground else { return text };
        let style = Style::new()
            .fg_color(Some(Ansi256Color(16).into()))
            .bg_color(Some(Ansi256Color(ground).into()));
        format!("{style}{text}{style:#}")
    }

    #[cfg(feature = "pictures")]
    pub(crate) fn label(&self) -> &str {
        &self.label
    }

    #[cfg(feature = "pictures")]
    pub(crate) fn unglued(self) -> Self {
        Self { glue: None, ..self }
    }

    #[cfg(feature = "pictures")]
    pub(crate) fn glue(&self) -> Option<[usize; 2]> {
        self.glue
    }

    #[cfg(feature = "pictures")]
    pub(crate) fn paint(&self) -> Paint {
        self.ground.map_or(NEUTRAL, |(_, rgb)| Paint(rgb))
    }
}
