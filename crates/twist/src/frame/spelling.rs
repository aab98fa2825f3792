//! The spellings that a study has worked out.

use std::sync::OnceLock;

use crate::{Move, Step};

/// The steps that a spelling may use: the study's own, and then the aliases that turn the other side
/// of their cuts.
#[derive(Clone, Debug)]
pub(crate) struct Spellings {
    pub(crate) steps: Vec<Step>,
    /// By step: narrow turns are easier on the hands, and of equal ones the study's own come first.
    pub(crate) costs: Vec<usize>,
    /// From those very steps.
    pub(crate) dictionary: SpellingCache,
}

impl Spellings {
    pub(crate) fn narrowest_first(&self) -> Vec<&Step> {
        let mut steps: Vec<(&Step, &usize)> = self.steps.iter().zip(&self.costs).collect();
        steps.sort_by_key(|&(_, cost)| cost);
        steps.into_iter().map(|(step, _)| step).collect()
    }
}

/// The spellings of some moves, worked out as they are needed.
#[derive(Clone, Debug)]
pub(crate) struct SpellingCache {
    pub(crate) moves: Vec<Move>,
    /// By move and offset: each step that spells it, with the next offset.
    pub(crate) entries: Vec<OnceLock<Vec<(usize, usize)>>>,
}
