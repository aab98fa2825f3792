//! The ways to lay a table out in rows, with symmetries and without.

use cubarium_job::Bytes;
use cubarium_state::{Numbering, Space, Symmetry};

use crate::packed::MOST_SYMMETRIES;
use crate::record::SymmetricDesign;
use crate::rows::{RowShape, TableLayout, best_numbering};
use crate::symmetric::{Candidate, Survey};
use crate::{Engine, Request, TableError};

/// With fewer positions times moves than this, a table is done before its symmetries could be found.
const LEAST_WORK: f64 = 2e7;
/// The nanoseconds for a position and a move in good plain rows, and for each cycle of
/// [`RowShape::cost`] in any.
const USUAL_PLAIN_COST: f64 = 0.25;
const PLAIN_COST_PER_CYCLE: f64 = 4.0;

pub(crate) enum Layout {
    Plain(TableLayout),
    /// With the number of positions.
    Symmetric(SymmetricDesign, u64),
}

/// The symmetries that a table may use, which may be none. `positions` is its size, or more.
pub(crate) fn symmetries_for(space: &Space, request: &Request, positions: f64) -> Result<Vec<Symmetry>, TableError> {
    let is_wanted = match request.engine {
        _ if request.counts_classes => true,
        Some(engine) => matches!(engine, Engine::SymmetricRows | Engine::SymmetricHashed),
        None => positions * space.moves().len() as f64 >= LEAST_WORK,
    };
    let may_fold = is_wanted && request.equivalences.is_empty();
    let group = may_fold.then(|| space.symmetries(MOST_SYMMETRIES));
    match group {
        Some(group) if group.is_whole || !request.counts_classes => Ok(group.members),
        _ if request.counts_classes => Err(TableError::NoClasses),
        _ => Ok(Vec::new()),
    }
}

/// The layouts that can meet a request, the quickest first, each with its memory.
pub(crate) struct Layouts<'a> {
    space: &'a Space,
    request: &'a Request,
    numbering: &'a Numbering,
    /// The slowest first.
    symmetric: Vec<Candidate>,
    /// Whether plain rows are still to come, and their numbering once it has been chosen.
    has_plain: bool,
    plain: Option<Numbering>,
}

impl<'a> Layouts<'a> {
    /// `numbering` ranks every goal of a space without rules.
    pub(crate) fn new(space: &'a Space, request: &'a Request, numbering: &'a Numbering, symmetries: &[Symmetry]) -> Self {
        // Two bits tell the way home only if every move can be undone.
        let may_fold = symmetries.len() > 1 && (!request.keep_distances || space.is_reversible());
        let mut symmetric = if may_fold { Survey::new(space, numbering).candidates(symmetries) } else { Vec::new() };
        symmetric.reverse();
        let has_plain = !request.counts_classes || symmetries.len() <= 1;
        Self { space, request, numbering, symmetric, has_plain, plain: None }
    }
}

impl Iterator for Layouts<'_> {
    type Item = (Layout, Bytes);

    fn next(&mut self) -> Option<(Layout, Bytes)> {
        let work = self.numbering.size() as f64 * self.space.moves().len() as f64;
        let is_forced = !self.has_plain || self.request.engine == Some(Engine::SymmetricRows);
        let beats_plain = |candidate: &mut Candidate| {
            // Choosing the best plain rows takes time, so that waits until they may win.
            is_forced || candidate.cost < work * USUAL_PLAIN_COST || {
                let plain = self.plain.get_or_insert_with(|| best_numbering(self.space, self.numbering));
                candidate.cost < work * RowShape::of(&plain.radices()).cost() * PLAIN_COST_PER_CYCLE
            }
        };
        if let Some(Candidate { design, memory, .. }) = self.symmetric.pop_if(beats_plain) {
            return Some((Layout::Symmetric(design, self.numbering.size()), memory));
        }
        std::mem::take(&mut self.has_plain).then(|| {
            let plain = self.plain.take().unwrap_or_else(|| best_numbering(self.space, self.numbering));
            let memory = RowShape::of(&plain.radices()).memory(self.space, self.request);
            (Layout::Plain(TableLayout::new(plain)), memory)
        })
    }
}
