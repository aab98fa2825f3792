//! Figures with their captions, to be printed as SVG or read as a web page.

mod html;
mod svg;

pub(crate) use self::html::page;
use crate::Figure;

/// A figure with a heading, and perhaps some words under it.
#[derive(Clone, Debug)]
pub struct Card {
    figure: Figure,
    heading: String,
    caption: String,
}

impl Card {
    /// A card. Each line of the caption, which may be empty, stays a line.
    pub fn new(figure: Figure, heading: impl Into<String>, caption: impl Into<String>) -> Self {
        Self { figure, heading: heading.into(), caption: caption.into() }
    }
}

/// Cards that belong together, and are drawn to one scale.
#[derive(Clone, Debug)]
pub struct Section {
    heading: String,
    text: String,
    cards: Vec<Card>,
    is_stepped: bool,
    is_spoiler: bool,
}

impl Section {
    /// Cards under a heading, which may be empty.
    pub fn new(heading: impl Into<String>, cards: impl IntoIterator<Item = Card>) -> Self {
        Self {
            heading: heading.into(),
            text: String::new(),
            cards: cards.into_iter().collect(),
            is_stepped: false,
            is_spoiler: false,
        }
    }

    /// Puts some words before the cards.
    #[must_use]
    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// Has a web page show one card at a time, with buttons to step through them.
    #[must_use]
    pub fn stepped(self) -> Self {
        Self { is_stepped: true, ..self }
    }

    /// Has a web page hide all but the heading until the reader asks for it.
    #[must_use]
    pub fn spoiler(self) -> Self {
        Self { is_spoiler: true, ..self }
    }

    fn widest(&self) -> f64 {
        self.cards.iter().map(|card| card.figure.frame()[2]).fold(1.0, f64::max)
    }
}

/// A document of figures. Callers' text is always written as text, whatever it holds.
#[derive(Clone, Debug)]
pub struct Sheet {
    title: String,
    summary: String,
    sections: Vec<Section>,
}

impl Sheet {
    /// A sheet with a title, and a line under it that may be empty.
    pub fn new(title: impl Into<String>, summary: impl Into<String>) -> Self {
        Self { title: title.into(), summary: summary.into(), sections: Vec::new() }
    }

    /// Adds sections at the end.
    #[must_use]
    pub fn with(mut self, sections: impl IntoIterator<Item = Section>) -> Self {
        self.sections.extend(sections);
        self
    }
}
