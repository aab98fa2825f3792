//! What a table keeps at its bookmark: a hash of the space, a [`Record`], and then any bulk.

use std::io;
use std::io::Write;

use cubarium_job::{BadBookmark, Bookmark, Stored};
use cubarium_state::Space;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::packed::{CodeMap, Terms};
use crate::table::Classes;
use crate::{Reason, Stats, Table};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Record {
    /// A finished table of which only the counts were wanted.
    Counted(Counts),
    Rows(RowsHeader),
    Hashed(HashedHeader),
    CountedClasses(Counts, Classes),
    SymmetricRows(SymmetricHeader),
    /// With the maps of its symmetries.
    SymmetricHashed(HashedHeader, Vec<CodeMap>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Counts {
    depths: Vec<u64>,
    deepest: usize,
    is_complete: bool,
    stats: Stats,
}

impl Record {
    pub(crate) fn recall(
        bookmark: &Bookmark,
        space: &Space,
    ) -> Result<Option<(Self, Stored)>, BadBookmark> {
        match bookmark.recall_with_bulk::<(u64, Self)>()? {
            Some(((hash, record), bulk)) if hash == hash_of(space) => Ok(Some((record, bulk))),
            Some(_) => Err(BadBookmark),
            None => Ok(None),
        }
    }

    pub(crate) fn save(
        self,
        bookmark: &Bookmark,
        space: &Space,
        bulk: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> bool {
        bookmark.save_with_bulk(&(hash_of(space), self), bulk)
    }
}

impl Counts {
    /// Keeps a table's counts in place of its levels.
    pub(crate) fn note(table: &Table, bookmark: &Bookmark) {
        let &Table { deepest, is_complete, stats, .. } = table;
        let counts = Self { depths: table.depths.clone(), deepest, is_complete, stats };
        let record = match table.classes.clone() {
            Some(classes) => Record::CountedClasses(counts, classes),
            None => Record::Counted(counts),
        };
        bookmark.note(&(hash_of(&table.space), record));
    }

    pub(crate) fn into_table(
        self,
        space: &Space,
        classes: Option<Classes>,
    ) -> Result<Table, BadBookmark> {
        let Self { depths, deepest, is_complete, stats } = self;
        let total = depths.iter().try_fold(0, |total: u64, &count| total.checked_add(count));
        total.filter(|&total| total > 0).ok_or(BadBookmark)?;
        let space = space.clone();
        let farthest = Vec::new();
        Ok(Table { space, depths, classes, deepest, is_complete, farthest, distances: None, stats })
    }
}

fn hash_of(space: &Space) -> u64 {
    xxh3_64(&space.fingerprint())
}

/// All that the cost model chose, so that a release with another still finds each bit in its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedLayout {
    pub(crate) features: Vec<u32>,
    pub(crate) column_digits: usize,
    pub(crate) block_rows: usize,
    pub(crate) shards: usize,
}

/// What comes before the bitmaps.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RowsHeader {
    pub(crate) reason: Reason,
    pub(crate) layout: SavedLayout,
    pub(crate) shard: usize,
    pub(crate) depths: Vec<u64>,
    pub(crate) lookups: u64,
    pub(crate) grew: Vec<u64>,
    pub(crate) planes: usize,
}

/// What comes before the keys.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct HashedHeader {
    pub(crate) reason: Reason,
    pub(crate) key_words: usize,
    /// By level: its keys, and its new classes.
    pub(crate) sizes: Vec<u64>,
    pub(crate) depths: Vec<u64>,
    pub(crate) lookups: u64,
}

/// All that was chosen for symmetric rows, in the codes of the space.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SymmetricDesign {
    pub(crate) symmetries: Vec<CodeMap>,
    /// By orbit, then by code: the first code that looks like it.
    pub(crate) looks: Terms<u32>,
    /// What the recolourings that generate the columns make of the goal.
    pub(crate) generators: Vec<Vec<u32>>,
}

/// What comes before the counts and the entries of symmetric rows.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SymmetricHeader {
    pub(crate) reason: Reason,
    pub(crate) design: SymmetricDesign,
    /// The index of the shard, and the number of shards.
    pub(crate) shard: [usize; 2],
    pub(crate) depths: Vec<u64>,
    pub(crate) classes: Vec<u64>,
    pub(crate) lookups: u64,
    /// Some rows and columns of the next level, and the most that were wanted.
    pub(crate) examples: Vec<(usize, usize)>,
    pub(crate) most_examples: usize,
}
