//! The ways to lay a table out in rows, with symmetries and without.

use cubarium_job::{Bytes, Job};
use cubarium_state::{Numbering, Space, Symmetry};

use crate::packed::{Codec, FOLDING_BYTES, MOST_SYMMETRIES};
use crate::record::SymmetricDesign;
use crate::rows::{RowShape, TableLayout, best_numbering};
use crate::symmetric::{Candidate, Survey, least_cost};
use crate::{Engine, Request, TableError};

/// A search is left plain unless it would take this many nanoseconds, and also this many for each
/// pair of moves and each facelet, of which the search for symmetries tries at most so many.
const LEAST_WORK: f64 = 25e6;
const FINDING_COST: f64 = 1000.0;
const MOST_FINDING: f64 = 6e5;
/// Unless classes are wanted, symmetries are not used if their maps take more memory than this.
const MOST_FOLDING: Bytes = Bytes(16 << 20);
/// The nanoseconds for a position and a move in good plain rows, and for each cycle of
/// [`RowShape::cost`] in any.
const USUAL_PLAIN_COST: f64 = 0.25;
const PLAIN_COST_PER_CYCLE: f64 = 4.0;

pub(crate) enum Layout {
    Plain(TableLayout),
    /// With the number of positions.
    Symmetric(SymmetricDesign, u64),
}

/// About the nanoseconds that plain rows take for so many positions.
pub(crate) fn plain_cost(space: &Space, positions: u64) -> f64 {
    positions as f64 * space.moves().len() as f64 * USUAL_PLAIN_COST
}

/// The symmetries that a table may use, which may be none. It takes about `cost` nanoseconds without.
pub(crate) fn symmetries_for(
    space: &Space,
    request: &Request,
    cost: f64,
    job: &Job,
) -> Result<Vec<Symmetry>, TableError> {
    let facelets: f64 = space.goals()[0].pieces().iter().map(|piece| f64::from(piece.twists)).sum();
    let finding = (facelets * (space.moves().len() as f64).powi(2)).min(MOST_FINDING);
    let is_wanted = match request.engine {
        _ if request.counts_classes && !request.equivalences.is_empty() => {
            return Err(TableError::ClassesOfEquivalents);
        }
        _ if request.counts_classes => true,
        Some(engine) => matches!(engine, Engine::SymmetricRows | Engine::SymmetricHashed),
        None => cost >= LEAST_WORK + finding * FINDING_COST,
    };
    if !is_wanted || !request.equivalences.is_empty() {
        return Ok(Vec::new());
    }
    let (group, codec) = (space.symmetries(MOST_SYMMETRIES), Codec::of(space));
    let codes: usize = (0..codec.fields.len()).map(|slot| codec.alphabet(slot).len()).sum();
    let folding = Bytes(codes as u64 * group.members.len() as u64 * FOLDING_BYTES);
    if !request.counts_classes {
        return Ok(if folding <= MOST_FOLDING { group.members } else { Vec::new() });
    }
    job.afford(folding)?;
    if group.is_whole { Ok(group.members) } else { Err(TableError::NoClasses(MOST_SYMMETRIES)) }
}

/// The layouts that can meet a request, the quickest first, each with its memory.
pub(crate) struct Layouts<'a> {
    space: &'a Space,
    request: &'a Request,
    numbering: &'a Numbering,
    symmetries: &'a [Symmetry],
    /// Those under the symmetries that are still to come, the slowest first, and the numbering of
    /// plain rows. Each takes time to find, so that waits until it may be the next.
    symmetric: Option<Vec<Candidate>>,
    plain: Option<Numbering>,
    has_plain: bool,
}

impl<'a> Layouts<'a> {
    /// `numbering` ranks every goal of a space without rules.
    pub(crate) fn new(
        space: &'a Space,
        request: &'a Request,
        numbering: &'a Numbering,
        symmetries: &'a [Symmetry],
    ) -> Self {
        // Two bits tell the way home only if every move can be undone.
        let may_fold = symmetries.len() > 1 && (!request.keep_distances || space.is_reversible());
        let has_plain = !request.counts_classes || symmetries.len() <= 1;
        Self {
            space,
            request,
            numbering,
            symmetries,
            symmetric: (!may_fold).then(Vec::new),
            plain: None,
            has_plain,
        }
    }

    fn plain(&mut self) -> &Numbering {
        self.plain.get_or_insert_with(|| best_numbering(self.space, self.numbering))
    }

    fn symmetric(&mut self) -> &mut Vec<Candidate> {
        let survey = || Survey::new(self.space, self.numbering).candidates(self.symmetries);
        self.symmetric.get_or_insert_with(|| survey().into_iter().rev().collect())
    }

    /// Whether symmetric rows of this cost come before the plain ones.
    fn comes_first(&mut self, cost: f64) -> bool {
        let work = self.numbering.size() as f64 * self.space.moves().len() as f64;
        !self.has_plain
            || self.request.engine == Some(Engine::SymmetricRows)
            || cost < plain_cost(self.space, self.numbering.size())
            || cost < work * RowShape::of(&self.plain().radices()).cost() * PLAIN_COST_PER_CYCLE
    }
}

impl Iterator for Layouts<'_> {
    type Item = (Layout, Bytes);

    fn next(&mut self) -> Option<(Layout, Bytes)> {
        let size = self.numbering.size();
        if self.comes_first(least_cost(self.space, size, self.symmetries.len()))
            && let Some(cost) = self.symmetric().last().map(|candidate| candidate.cost)
            && self.comes_first(cost)
        {
            return self
                .symmetric()
                .pop()
                .map(|own| (Layout::Symmetric(own.design, size), own.memory));
        }
        std::mem::take(&mut self.has_plain).then(|| {
            let plain = self.plain().clone();
            let memory = RowShape::of(&plain.radices()).memory(self.space, self.request);
            (Layout::Plain(TableLayout::new(plain)), memory)
        })
    }
}
