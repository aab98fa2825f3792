//! Reading the sets, and what their pieces look like.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use cubarium_files::FileError;
use cubarium_twist::{Definition, Piece, PuzzleError, Set, SetKind, limits};
use serde::Deserialize;
use toml::Spanned;

use super::cycles::is_usable_name;
use super::source::Source;

type Name = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SetTable {
    name: String,
    places: Spanned<Vec<Name>>,
    twists: Option<Spanned<i64>>,
    identical: Option<Vec<Vec<Name>>>,
    hidden_twist: Option<Vec<Name>>,
    #[serde(default)]
    shown_twists: BTreeMap<Name, u8>,
    #[serde(default)]
    solved_twist: BTreeMap<Name, u8>,
    stickers: Option<Spanned<BTreeMap<Name, Vec<String>>>>,
    #[serde(default)]
    held: bool,
    tips_of: Option<Name>,
}

/// The definition with these sets, and no moves yet.
pub(super) fn read(source: &Source<'_>, tables: &[SetTable]) -> Result<Definition, FileError> {
    let mut sets = Vec::new();
    let mut seen = BTreeSet::new();
    for table in tables {
        for place in table.places.get_ref() {
            if !is_usable_name(place.get_ref()) {
                return Err(source
                    .error(place, "a place's name has no spaces, brackets, commas, `+` or `-`"));
            } else if !seen.insert(place.get_ref()) {
                return Err(
                    source.error(place, PuzzleError::RepeatedPlace(place.get_ref().clone()))
                );
            }
        }
        let twists = match &table.twists {
            Some(twists) if !(1..=limits::TWISTS.into()).contains(twists.get_ref()) => {
                return Err(
                    source.error(twists, format!("a set has 1 to {} twists", limits::TWISTS))
                );
            }
            twists => twists.as_ref().map_or(1, |twists| *twists.get_ref() as u8),
        };
        if table.places.get_ref().is_empty() || seen.len() > limits::PLACES {
            return Err(source.error(
                &table.places,
                format!("a set has at least one place, and a puzzle at most {}", limits::PLACES),
            ));
        }
        let places = table.places.get_ref().iter().map(|place| place.get_ref().clone()).collect();
        let mut set = Set::new(&table.name, places, twists);
        set.kind = match (&table.tips_of, table.held) {
            (Some(bases), true) => {
                return Err(source.error(bases, "tips turn, so they are not held"));
            }
            (Some(bases), false) => SetKind::TipsOf(bases.get_ref().clone()),
            (None, true) => SetKind::Held,
            (None, false) => SetKind::Pieces,
        };
        sets.push(set);
    }
    let mut definition = Definition::new(sets);
    let ranges: Vec<Range<usize>> = definition.slots_by_set().map(|(_, slots)| slots).collect();
    for (table, slots) in tables.iter().zip(ranges) {
        Looks { source, definition: &mut definition, slots }.read(table)?;
    }
    Ok(definition)
}

/// By piece: those of `slots` in which it belongs.
pub(super) fn homes(solved: &[Piece], slots: Range<usize>) -> BTreeMap<u16, Vec<usize>> {
    let mut homes: BTreeMap<u16, Vec<usize>> = BTreeMap::new();
    slots.for_each(|slot| homes.entry(solved[slot].id).or_default().push(slot));
    homes
}

/// Works out the solved pieces of one set.
struct Looks<'a> {
    source: &'a Source<'a>,
    definition: &'a mut Definition,
    slots: Range<usize>,
}

impl Looks<'_> {
    fn slot(&self, name: &Name) -> Result<usize, FileError> {
        let slot = self.source.slot(name, self.definition)?;
        if self.slots.contains(&slot) {
            Ok(slot)
        } else {
            Err(self.source.error(name, format!("`{}` is of another set", name.get_ref())))
        }
    }

    fn read(&mut self, table: &SetTable) -> Result<(), FileError> {
        let twists = self.definition.solved[self.slots.start].twists;
        if let Some(stickers) = &table.stickers {
            self.read_stickers(stickers, twists)?;
            self.follow_stickers(twists, table.identical.is_none(), table.hidden_twist.is_none());
        }
        let mut homes = homes(&self.definition.solved, self.slots.clone());
        for group in table.identical.iter().flatten() {
            let id = |name: &Name| Ok(self.definition.solved[self.slot(name)?].id);
            let ids: BTreeSet<u16> = group.iter().map(id).collect::<Result<_, FileError>>()?;
            let Some(&least) = ids.first() else { continue };
            let others: Vec<usize> =
                ids.iter().skip(1).filter_map(|id| homes.remove(id)).flatten().collect();
            others.iter().for_each(|&slot| self.definition.solved[slot].id = least);
            homes.entry(least).or_default().extend(others);
        }
        let hidden = table.hidden_twist.iter().flatten().map(|name| (name, 1));
        for (name, shown) in
            hidden.chain(table.shown_twists.iter().map(|(name, &shown)| (name, shown)))
        {
            if twists.checked_rem(shown) != Some(0) {
                return Err(self
                    .source
                    .error(name, format!("the twists that show must divide the set's {twists}")));
            }
            // What is said of one piece holds for all that are identical to it.
            let id = self.definition.solved[self.slot(name)?].id;
            for &slot in &homes[&id] {
                let piece = &mut self.definition.solved[slot];
                *piece = Piece { id, twist: piece.twist % shown, twists: shown };
            }
        }
        for (name, &twist) in &table.solved_twist {
            let slot = self.slot(name)?;
            if twist >= twists {
                return Err(self
                    .source
                    .error(name, format!("a twist is from 0 to {}", twists - 1)));
            }
            self.definition.solved[slot].twist = twist % self.definition.solved[slot].twists;
        }
        Ok(())
    }

    fn read_stickers(
        &mut self,
        stickers: &Spanned<BTreeMap<Name, Vec<String>>>,
        twists: u8,
    ) -> Result<(), FileError> {
        self.definition.stickers.resize(self.definition.solved.len(), Vec::new());
        for (name, colours) in stickers.get_ref() {
            if colours.is_empty() || !colours.len().is_multiple_of(twists.into()) {
                return Err(self.source.error(
                    name,
                    format!(
                        "a place with {twists} twists has {twists} stickers, or a multiple of that"
                    ),
                ));
            }
            let slot = self.slot(name)?;
            self.definition.stickers[slot] =
                colours.iter().map(|colour| colour.to_lowercase()).collect();
        }
        match self
            .slots
            .clone()
            .find(|&slot| self.definition.stickers[slot].is_empty())
            .and_then(|slot| self.definition.places().nth(slot))
        {
            Some(place) => {
                Err(self.source.error(stickers, format!("place `{place}` has no stickers")))
            }
            None => Ok(()),
        }
    }

    /// Pieces with the same colours are identical, and a twist that changes no colour is hidden.
    fn follow_stickers(&mut self, twists: u8, finds_identical: bool, finds_hidden: bool) {
        let Definition { stickers, solved, .. } = &mut *self.definition;
        let untwisted = |slot: usize, twist: u8| -> Vec<&String> {
            stickers[slot]
                .chunks(twists.into())
                .flat_map(|run| run.iter().cycle().skip(twist.into()).take(run.len()))
                .collect()
        };
        let mut firsts: BTreeMap<Vec<&String>, u16> = BTreeMap::new();
        for slot in self.slots.clone() {
            let shown = (1..twists)
                .find(|&twist| finds_hidden && untwisted(slot, twist) == untwisted(slot, 0))
                .unwrap_or(twists);
            let alike = (0..shown)
                .filter(|_| finds_identical)
                .find_map(|twist| Some((*firsts.get(&untwisted(slot, twist))?, twist)));
            let (id, twist) = alike.unwrap_or((slot as u16, 0));
            firsts.entry(untwisted(slot, twist)).or_insert(id);
            solved[slot] = Piece { id, twist, twists: shown };
        }
    }
}
