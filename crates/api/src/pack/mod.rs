//! Polycubes in a shape.

mod document;

pub use self::document::read_document;
