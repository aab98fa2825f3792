//! Finding a puzzle's sets by name.

use std::collections::HashMap;
use std::ops::Range;

use cubarium_files::{FileError, Token};
use cubarium_twist::{Definition, Set};

/// What a body must know of a set.
#[derive(Clone)]
pub(crate) struct Extent {
    pub(crate) slots: Range<usize>,
    pub(crate) twists: u8,
}

#[derive(Default)]
pub(crate) struct Sets {
    /// The names in the order of the file.
    names: Vec<String>,
    extents: HashMap<String, Extent>,
    places: usize,
}

impl Sets {
    pub(crate) fn of(definition: &Definition) -> Self {
        let mut sets = Self::default();
        definition.sets.iter().for_each(|set| sets.push(set));
        sets
    }

    pub(crate) fn push(&mut self, set: &Set) {
        let slots = self.places..self.places + set.places.len();
        self.places = slots.end;
        self.names.push(set.name.clone());
        self.extents.entry(set.name.clone()).or_insert(Extent { slots, twists: set.twists });
    }

    /// The places of all the sets together.
    pub(crate) fn places(&self) -> usize {
        self.places
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.extents.contains_key(name)
    }

    /// The set with this name, or failing that the first with it in another letter case.
    pub(crate) fn find(&self, name: Token<'_>) -> Result<Extent, FileError> {
        let known = self.names.iter().map(String::as_str);
        let found = (self.extents.get(name.as_str()))
            .or_else(|| self.extents.get(known.clone().find(|known| name.is(known))?));
        found.cloned().ok_or_else(|| {
            name.error(format!("`{name}` is not one of the sets"))
                .with_help("if the list before it is done, it lacks its `End`")
                .suggesting(&name, known)
        })
    }
}
