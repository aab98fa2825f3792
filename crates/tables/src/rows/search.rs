//! The loop over levels.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cubarium_job::{Job, Progress};
use cubarium_state::{Numbering, Space};

use super::bitmap::Bitmap;
use super::level::{Before, Span, Stepper};
use super::marks::Marks;
use super::routes::Routes;
use super::shape::Shape;
use super::wide::set_bits;
use crate::table::Distances;
use crate::{Engine, Reason, Request, Stats, Table, TableError, forecast};

/// The words that a thread takes at a time.
const SPAN_WORDS: usize = 1 << 15;
/// Compiling a step costs about as much as hashing this many positions, with a margin.
const HASHES_PER_STEP: u64 = 12;
const ALWAYS_AFFORDABLE_STEPS: u64 = 1 << 18;
const BYTES_PER_STEP: u64 = 64;

/// Builds the table, unless compiling the moves would cost more than a hashed search.
pub(crate) fn build(
    space: &Space,
    numbering: Numbering,
    request: &Request,
    reason: Reason,
    job: &Job,
) -> Result<Option<Table>, TableError> {
    let shape = Shape::of(&numbering.radices());
    let (size, moves) = (numbering.size(), space.effects());
    let most_steps = (size.saturating_mul(moves.len() as u64) / HASHES_PER_STEP)
        .min(job.memory().0 / BYTES_PER_STEP);
    let most_steps =
        usize::try_from(most_steps.max(ALWAYS_AFFORDABLE_STEPS)).unwrap_or(usize::MAX / 4);
    let compiled = numbering.compile(&moves, most_steps, || job.check().is_ok());
    job.check()?;
    let Some(compiled) = compiled else { return Ok(None) };
    let stepper = Stepper::new(Routes::new(compiled.into_stages(), &shape, moves.len()), &shape);

    let mut search = Search::new(&stepper, &shape)?;
    for rank in space.goals().iter().filter_map(|goal| numbering.rank(goal)) {
        search.add_goal(shape.locate(rank));
    }
    let mut marks = request.keep_distances.then(|| Marks::new(space, shape));
    let mut depths = vec![space.goals().len() as u64];
    loop {
        if let Some(marks) = &mut marks {
            marks.record(depths.len() - 1, &search.seen, &search.before)?;
        }
        if depths.iter().sum::<u64>() == size || !request.allows(depths.len()) {
            break;
        }
        let gained =
            search.next_level(&Outlook::new(&depths, size, moves.len(), &search, request), job)?;
        // The numbering comes from the group's order, so this checks the table against it.
        assert!(gained > 0, "the search ended short of the group's {size} positions");
        depths.push(gained);
    }

    let newest =
        search.seen.words().iter().zip(search.before.words()).map(|(seen, before)| seen & !before);
    let ranks = newest
        .enumerate()
        .flat_map(|(word, bits)| set_bits(bits).map(move |bit| shape.rank_at(word, bit as u32)));
    let mut farthest: Vec<_> =
        ranks.take(request.farthest).filter_map(|rank| numbering.unrank(rank)).collect();
    farthest.sort_unstable();
    let (lookups, deepest) = (search.lookups, depths.len() - 1);
    drop(search);
    Ok(Some(Table {
        space: space.clone(),
        deepest,
        is_complete: depths.iter().sum::<u64>() == size,
        depths,
        farthest,
        distances: marks
            .map(|marks| Box::new(marks.finish(space, numbering, deepest)) as Box<dyn Distances>),
        stats: Stats { engine: Engine::Rows, reason, positions_per_lookup: shape.columns, lookups },
    }))
}

struct Search<'a> {
    stepper: &'a Stepper,
    /// The positions up to the latest level, and up to the one before.
    seen: Bitmap,
    before: Bitmap,
    /// By block: whether the latest level added to it, and the positions that it lacks.
    grew: Vec<bool>,
    unseen: Vec<u64>,
    lookups: u64,
}

impl<'a> Search<'a> {
    fn new(stepper: &'a Stepper, shape: &Shape) -> Result<Self, TableError> {
        let blocks = stepper.routes.blocks();
        Ok(Self {
            stepper,
            seen: Bitmap::new(shape)?,
            before: Bitmap::new(shape)?,
            grew: vec![false; blocks],
            unseen: vec![(stepper.routes.rows.radix() * shape.columns) as u64; blocks],
            lookups: 0,
        })
    }

    fn add_goal(&mut self, (word, bit): (usize, u32)) {
        self.seen.words_mut()[word] |= bit;
        self.grew[word / self.stepper.block_words] = true;
        self.unseen[word / self.stepper.block_words] -= 1;
    }

    /// Finds the next level, and returns its size.
    fn next_level(&mut self, outlook: &Outlook, job: &Job) -> Result<u64, TableError> {
        let blocks = SPAN_WORDS.div_ceil(self.stepper.block_words);
        let mut grew = vec![false; self.grew.len()];
        let words = self.before.words_mut().chunks_mut(blocks * self.stepper.block_words);
        let spans =
            words.zip(grew.chunks_mut(blocks)).zip(self.unseen.chunks_mut(blocks)).enumerate();
        let spans = spans.map(|(index, ((words, grew), unseen))| Span {
            first_block: index * blocks,
            words,
            grew,
            unseen,
        });
        let span_count = spans.len() as f64;

        let before = Before { seen: self.seen.padded(), grew: &self.grew };
        let [positions, lookups, done] = [0; 3].map(AtomicU64::new);
        job.for_each(
            spans,
            || job.path().level(),
            |&mut level, span| {
                let gain = self.stepper.step(level, before, span);
                lookups.fetch_add(gain.lookups, Relaxed);
                let found = positions.fetch_add(gain.positions, Relaxed);
                job.report(outlook.progress(done.fetch_add(1, Relaxed) as f64 / span_count, found))
            },
        )?;
        self.lookups += lookups.into_inner();
        self.grew = grew;
        std::mem::swap(&mut self.seen, &mut self.before);
        Ok(positions.into_inner())
    }
}

/// The work behind and ahead of a level, in passes over the whole table.
struct Outlook {
    activity: String,
    found: u64,
    done: f64,
    this_level: f64,
    ahead: f64,
}

impl Outlook {
    fn new(
        depths: &[u64],
        size: u64,
        moves: usize,
        search: &Search<'_>,
        request: &Request,
    ) -> Self {
        let blocks = search.grew.len() as f64;
        let rows = blocks * search.stepper.routes.rows.radix() as f64;
        let (mut unseen, mut passes) = (size as f64, Vec::new());
        let later = forecast::later_levels(depths, size);
        for level in depths.iter().map(|&count| count as f64).chain(later) {
            // A row is pulled if it is not full, from the neighbours whose blocks grew. New positions
            // cluster, so they reach fewer blocks than random ones would.
            unseen = (unseen - level).max(0.0);
            let spread = 1.0 - (-level / blocks / 4.0).exp();
            passes.push(spread * (1.0 - (-unseen / rows).exp()) + 0.3 / moves as f64);
        }
        passes.truncate(request.max_depth.unwrap_or(usize::MAX));
        let (behind, rest) = passes.split_at(depths.len() - 1);
        Self {
            activity: format!("depth {}", depths.len()),
            found: depths.iter().sum(),
            done: behind.iter().sum(),
            this_level: rest[0],
            ahead: rest.iter().sum(),
        }
    }

    fn progress(&self, share_of_level: f64, found: u64) -> Progress<'_> {
        let fraction = (self.done + share_of_level * self.this_level) / (self.done + self.ahead);
        Progress::new(&self.activity, Some(fraction), self.found + found)
    }
}
