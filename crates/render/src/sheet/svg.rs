//! A sheet laid out on A4 pages, one under the other.

use super::{Card, Section, Sheet};
use crate::figure::{FAINT_INK, Figure, Font, INK, SVG_DEFAULTS, escaped, short};
use crate::printable;

const PIXELS_PER_MM: f64 = 96.0 / 25.4;
const PAGE: [f64; 2] = [210.0 * PIXELS_PER_MM, 297.0 * PIXELS_PER_MM];
const MARGIN: f64 = 48.0;
const ROOM: f64 = PAGE[0] - 2.0 * MARGIN;
/// What a page has left for a figure under the title, a heading and a caption.
const TALLEST_FIGURE: f64 = PAGE[1] - 2.0 * MARGIN - 220.0;
const NARROWEST_CARD: f64 = 150.0;
const GAP: f64 = 18.0;
/// Figures shrink to this share of their size if that makes room for another column.
const LEAST_SQUEEZE: f64 = 0.8;
/// And to this share for a second column.
const LEAST_SQUEEZE_FOR_TWO: f64 = 0.4;
const LINE_SPACING: f64 = 1.35;

const TITLE: Font = Font::new(INK, 24.0).bold().starting();
const HEADING: Font = Font::new(INK, 16.0).bold().starting();
const TEXT: Font = Font::new(FAINT_INK, 13.0).starting();
const CARD_HEADING: Font = Font::new(INK, 13.0).bold();
const CAPTION: Font = Font::new(FAINT_INK, 12.0);

/// Wrapped lines, each in its font.
struct Words(Vec<(String, Font)>);

impl Words {
    fn new(paragraphs: &[(&str, Font)], room: f64) -> Self {
        let mut lines = Vec::new();
        for &(text, font) in paragraphs {
            let letters = (room / font.width_of("n")) as usize;
            for line in text.lines().map(printable) {
                let wrapped = textwrap::wrap(&line, letters.max(1));
                lines.extend(wrapped.into_iter().map(|line| (line.into_owned(), font)));
            }
        }
        Self(lines)
    }

    fn height(&self) -> f64 {
        self.0.iter().map(|(_, font)| font.size() * LINE_SPACING).sum()
    }

    fn write(&self, figure: &mut Figure, x: f64, mut y: f64) {
        for (line, font) in &self.0 {
            figure.text([x, y + font.size() * LINE_SPACING / 2.0], line, *font);
            y += font.size() * LINE_SPACING;
        }
    }
}

struct Pages {
    figure: Figure,
    /// How far down they have been filled.
    y: f64,
}

impl Pages {
    /// Goes on to the next page unless this one has `height` left.
    fn need(&mut self, height: f64) {
        let page = ((self.y - MARGIN) / PAGE[1]).floor();
        if self.y + height > (page + 1.0) * PAGE[1] - MARGIN {
            self.y = (page + 1.0) * PAGE[1] + MARGIN;
        }
    }

    fn write(&mut self, words: &Words) {
        words.write(&mut self.figure, MARGIN, self.y);
        self.y += words.height() + if words.0.is_empty() { 0.0 } else { GAP / 2.0 };
    }

    fn section(&mut self, section: &Section) {
        let widest = section.widest();
        let least = (widest * LEAST_SQUEEZE).clamp(NARROWEST_CARD, (ROOM - GAP) / 2.0 - 1.0);
        let least = least.max(widest * LEAST_SQUEEZE_FOR_TWO);
        let columns =
            (((ROOM + GAP) / (least + GAP)) as usize).clamp(1, section.cards.len().max(1));
        let wide = (ROOM + GAP) / columns as f64 - GAP;
        // Only a figure that is too tall for a page leaves the common scale.
        let scale =
            |card: &Card| (wide / widest).min(TALLEST_FIGURE / card.figure.frame()[3]).min(1.0);

        let mut heading =
            Some(Words::new(&[(&section.heading, HEADING), (&section.text, TEXT)], ROOM));
        for row in section.cards.chunks(columns) {
            let words = |card: &Card| {
                Words::new(&[(&card.heading, CARD_HEADING), (&card.caption, CAPTION)], wide)
            };
            let words: Vec<Words> = row.iter().map(words).collect();
            let high =
                row.iter().map(|card| card.figure.frame()[3] * scale(card)).fold(0.0, f64::max);
            let whole = high + 4.0 + words.iter().map(Words::height).fold(0.0, f64::max);
            // A heading stays with its first row.
            self.need(whole + heading.as_ref().map_or(0.0, |words| words.height() + GAP));
            heading.take().iter().for_each(|words| self.write(words));
            for (column, (card, words)) in row.iter().zip(&words).enumerate() {
                let middle = MARGIN + column as f64 * (wide + GAP) + wide / 2.0;
                let [_, _, own_width, own_height] =
                    card.figure.frame().map(|side| side * scale(card));
                let corner = [middle - own_width / 2.0, self.y + high - own_height];
                self.figure.place(&card.figure, corner, scale(card));
                words.write(&mut self.figure, middle, self.y + high + 4.0);
            }
            self.y += whole + GAP;
        }
        if let Some(words) = heading {
            self.need(words.height());
            self.write(&words);
        }
        self.y += GAP / 2.0;
    }
}

pub(super) fn write(sheet: &Sheet) -> String {
    let mut pages = Pages { figure: Figure::default(), y: MARGIN };
    pages.write(&Words::new(&[(&sheet.title, TITLE), (&sheet.summary, TEXT)], ROOM));
    pages.y += GAP / 2.0;
    sheet.sections.iter().for_each(|section| pages.section(section));
    let width = short(PAGE[0]);
    let height = (pages.y - 1.5 * GAP + MARGIN - 4.0).floor();
    format!(
        r##"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="{}mm" viewBox="0 0 {width} {height}" {SVG_DEFAULTS}>
<title>{}</title>
<style>@page {{ size: A4; margin: 0 }}</style>
<rect width="{width}" height="{height}" fill="#fff"/>
{}</svg>
"##,
        short(height / PIXELS_PER_MM),
        escaped(&sheet.title),
        pages.figure.elements()
    )
}

impl Sheet {
    /// An SVG file as wide as A4. If it is longer than a page, no card crosses a page's edge.
    pub fn to_svg(&self) -> String {
        write(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_card_crosses_the_edge_of_a_page() {
        let chart = |bars: usize| Figure::chart(["a", "b"], &vec![1; bars]);
        let cards =
            (1..60).map(|number| Card::new(chart(number * 7 % 71), "A heading", "A caption"));
        let svg = Sheet::new("", "").with([Section::new("", cards)]).to_svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let groups = document.root_element().children().filter(|node| node.has_tag_name("g"));
        let mut pages = Vec::new();
        for group in groups {
            let transform = group.attribute("transform").unwrap().split(['(', ' ', ')']);
            let top = transform.filter_map(|word| word.parse::<f64>().ok()).nth(1).unwrap();
            let caption = group.next_siblings().find(|node| node.text() == Some("A caption"));
            let bottom: f64 = caption.unwrap().attribute("y").unwrap().parse().unwrap();
            assert_eq!((top / PAGE[1]).floor(), (bottom / PAGE[1]).floor());
            pages.push((top / PAGE[1]) as u32);
        }
        assert!(pages.len() == 59 && pages[58] > 10);
    }
}
