//! A vector drawing that grows to hold what is put in it.

use std::collections::HashMap;
use std::fmt::{self, Display, Write};

use unicode_width::UnicodeWidthStr;

use crate::printable;

/// A place in a drawing: right and down, in CSS pixels.
pub(crate) type Point = [f64; 2];

pub(crate) const INK: Paint = Paint(0x1c2128);
pub(crate) const FAINT_INK: Paint = Paint(0x5b6470);
pub(crate) const RULE: Paint = Paint(0xc9ced6);
pub(crate) const PAPER: Paint = Paint(0xffffff);

/// The width of a usual letter, for each unit of its size. Fonts differ, so this errs on the wide side.
pub(crate) const LETTER_WIDTH: f64 = 0.58;
/// What every drawing inherits.
pub(crate) const SVG_DEFAULTS: &str = r#"font-family="system-ui,'Segoe UI',Helvetica,Arial,sans-serif" stroke-linejoin="round" stroke-linecap="round""#;
const MARGIN: f64 = 3.0;

/// A colour, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Paint(pub(crate) u32);

impl Paint {
    /// This colour with a `share` of another mixed in.
    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        let (own, other) = (self.0.to_be_bytes(), other.0.to_be_bytes());
        Self(u32::from_be_bytes(std::array::from_fn(|at| {
            (f64::from(own[at]) * (1.0 - share) + f64::from(other[at]) * share).round() as u8
        })))
    }
}

impl Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    paint: Paint,
    width: f64,
    is_dashed: bool,
}

impl Pen {
    pub(crate) const fn new(paint: Paint, width: f64) -> Self {
        Self { paint, width, is_dashed: false }
    }

    pub(crate) const fn dashed(self) -> Self {
        Self { is_dashed: true, ..self }
    }
}

impl Display for Pen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dashes = if self.is_dashed { r#" stroke-dasharray="4 4""# } else { "" };
        write!(f, r#"stroke="{}" stroke-width="{}"{dashes}"#, self.paint, self.width)
    }
}

/// How words are written. They are centred on their place unless told otherwise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Font {
    size: f64,
    paint: Paint,
    is_bold: bool,
    /// The share of the text that lies left of its place.
    anchor: f64,
}

impl Font {
    pub(crate) const fn new(paint: Paint, size: f64) -> Self {
        Self { size, paint, is_bold: false, anchor: 0.5 }
    }

    pub(crate) const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub(crate) const fn starting(self) -> Self {
        Self { anchor: 0.0, ..self }
    }

    pub(crate) const fn ending(self) -> Self {
        Self { anchor: 1.0, ..self }
    }

    /// The font, made small enough for `text` to take no more than `room`.
    pub(crate) fn fitting(self, text: &str, room: f64) -> Self {
        Self { size: self.size * (room / self.width_of(text)).min(1.0), ..self }
    }

    pub(crate) const fn size(self) -> f64 {
        self.size
    }

    pub(crate) fn width_of(self, text: &str) -> f64 {
        text.width() as f64 * self.size * LETTER_WIDTH * if self.is_bold { 1.15 } else { 1.0 }
    }
}

/// The text as it may stand between the tags of HTML or XML.
pub(crate) fn escaped(text: &str) -> String {
    quick_xml::escape::partial_escape(legal(text)).into_owned()
}

/// The text as it may stand in a quoted attribute.
pub(crate) fn attribute(text: &str) -> String {
    quick_xml::escape::escape(legal(text)).into_owned()
}

/// The text without the characters that XML cannot hold in any form.
fn legal(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// A length, to a tenth of a pixel.
pub(crate) fn short(length: f64) -> f64 {
    // Adding zero turns −0 into 0.
    (length * 10.0).round() / 10.0 + 0.0
}

/// One picture, to be put on a [`Sheet`](crate::Sheet).
#[derive(Clone, Debug, Default)]
pub struct Figure {
    elements: String,
    /// The top left and bottom right corners of all that has been drawn.
    bounds: Option<[Point; 2]>,
    /// By block and the pixel at the middle of an edge of one of its stickers: that sticker's piece and middle.
    pub(crate) seams: HashMap<(usize, [i64; 2]), (usize, Point)>,
}

impl Figure {
    /// Makes room for a point, whether or not anything is drawn there.
    pub(crate) fn cover(&mut self, [x, y]: Point) {
        let [low, high] = self.bounds.unwrap_or([[x, y]; 2]);
        self.bounds = Some([[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]);
    }

    /// The left, top, width and height of the drawing with its margin.
    pub(crate) fn frame(&self) -> [f64; 4] {
        let [low, high] = self.bounds.unwrap_or_default();
        let [width, height] = [0, 1].map(|axis| high[axis] - low[axis] + 2.0 * MARGIN);
        [low[0] - MARGIN, low[1] - MARGIN, width, height].map(short)
    }

    pub(crate) fn elements(&self) -> &str {
        &self.elements
    }

    fn add(&mut self, element: fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = self.elements.write_fmt(element);
    }

    fn listed(&mut self, points: &[Point]) -> String {
        points.iter().for_each(|&point| self.cover(point));
        let pairs = points.iter().map(|&[x, y]| format!("{},{}", short(x), short(y)));
        pairs.collect::<Vec<String>>().join(" ")
    }

    pub(crate) fn polygon(&mut self, corners: &[Point], fill: Paint, pen: Pen) {
        let points = self.listed(corners);
        self.add(format_args!(r#"<polygon points="{points}" fill="{fill}" {pen}/>"#));
    }

    pub(crate) fn rectangle(&mut self, [x, y]: Point, [wide, high]: Point, fill: Paint, pen: Pen) {
        self.polygon(&[[x, y], [x + wide, y], [x + wide, y + high], [x, y + high]], fill, pen);
    }

    pub(crate) fn disc(&mut self, [x, y]: Point, radius: f64, fill: Paint, pen: Pen) {
        self.cover([x - radius, y - radius]);
        self.cover([x + radius, y + radius]);
        let [x, y, radius] = [x, y, radius].map(short);
        self.add(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" {pen}/>"#));
    }

    /// Draws several open lines, each through its points.
    pub(crate) fn lines(&mut self, lines: impl IntoIterator<Item: AsRef<[Point]>>, pen: Pen) {
        let path: String =
            lines.into_iter().map(|line| format!("M{}", self.listed(line.as_ref()))).collect();
        if !path.is_empty() {
            self.add(format_args!(r#"<path d="{path}" fill="none" {pen}/>"#));
        }
    }

    /// Draws the head of an arrow that comes from `from` and ends at `tip`.
    pub(crate) fn arrowhead(&mut self, from: Point, tip: Point, size: f64, paint: Paint) {
        let (sin, cos) = (tip[1] - from[1]).atan2(tip[0] - from[0]).sin_cos();
        let barb =
            |side: f64| [tip[0] - size * (cos + side * sin), tip[1] - size * (sin - side * cos)];
        self.polygon(&[tip, barb(0.45), barb(-0.45)], paint, Pen::new(paint, 1.0));
    }

    /// Writes one line, with its middle at the height of `at`.
    pub(crate) fn text(&mut self, [x, y]: Point, text: &str, font: Font) {
        if text.is_empty() {
            return;
        }
        let width = font.width_of(text);
        self.cover([x - width * font.anchor, y - font.size * 0.6]);
        self.cover([x + width * (1.0 - font.anchor), y + font.size * 0.6]);
        let [x, y, size] = [x, y + font.size * 0.35, font.size].map(short);
        let anchor =
            ["", r#" text-anchor="middle""#, r#" text-anchor="end""#][(2.0 * font.anchor) as usize];
        let weight = if font.is_bold { r#" font-weight="600""# } else { "" };
        self.add(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{}"{anchor}{weight}>{}</text>"#,
            font.paint,
            escaped(text)
        ));
    }

    /// Draws another figure at some scale, with the top left of its frame at `corner`.
    pub(crate) fn place(&mut self, other: &Self, corner: Point, scale: f64) {
        let [left, top, wide, high] = other.frame().map(|length| length * scale);
        self.cover(corner);
        self.cover([corner[0] + wide, corner[1] + high]);
        self.add(format_args!(
            r#"<g transform="translate({} {}) scale({scale:.4})">{}</g>"#,
            short(corner[0] - left),
            short(corner[1] - top),
            other.elements
        ));
        self.elements.push('\n');
    }

    /// The figure with a few words under it.
    #[must_use]
    pub fn titled(mut self, title: &str) -> Self {
        let [left, top, wide, high] = self.frame();
        self.text([left + wide / 2.0, top + high + 7.0], title, Font::new(FAINT_INK, 11.0));
        self
    }

    /// Figures in a row, `gap` pixels apart, with their middles level.
    pub fn row(figures: impl IntoIterator<Item = Self>, gap: f64) -> Self {
        let mut row = Self::default();
        let mut x = 0.0;
        for figure in figures {
            let [_, _, wide, high] = figure.frame();
            row.place(&figure, [x, -high / 2.0], 1.0);
            x += wide + gap;
        }
        row
    }

    /// Figures one under the other, `gap` pixels apart, with their middles in line.
    pub fn column(figures: impl IntoIterator<Item = Self>, gap: f64) -> Self {
        let mut column = Self::default();
        let mut y = 0.0;
        for figure in figures {
            let [_, _, wide, high] = figure.frame();
            column.place(&figure, [-wide / 2.0, y], 1.0);
            y += high + gap;
        }
        column
    }
}
