//! The stages by which a puzzle is solved fast.

use cubarium_files::{FileError, TomlWriter};
use cubarium_twist::{Puzzle, ReductionStage};
use serde::Deserialize;
use toml::Spanned;

use super::source::Source;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StageTable {
    moves: Spanned<String>,
    #[serde(default)]
    subgroup: String,
    #[serde(default)]
    pieces: Vec<String>,
    #[serde(default)]
    alike: String,
}

impl StageTable {
    pub(super) fn stage(&self) -> ReductionStage {
        let mut stage = ReductionStage::default();
        (stage.moves, stage.subgroup) = (self.moves.get_ref().clone(), self.subgroup.clone());
        (stage.pieces, stage.alike) = (self.pieces.clone(), self.alike.clone());
        stage
    }

    pub(super) fn check(&self, source: &Source<'_>, puzzle: &Puzzle) -> Result<(), FileError> {
        puzzle
            .check_stage(&self.stage())
            .map_err(|error| source.error(&self.moves, format!("in this stage: {error}")))
    }
}

pub(super) fn write(toml: &mut TomlWriter, stage: &ReductionStage) {
    toml.array_table("reduction");
    for (key, moves) in
        [("moves", &stage.moves), ("subgroup", &stage.subgroup), ("alike", &stage.alike)]
    {
        if !moves.is_empty() {
            toml.entry(key, moves.as_str());
        }
    }
    if !stage.pieces.is_empty() {
        toml.entry("pieces", stage.pieces.clone());
    }
}
