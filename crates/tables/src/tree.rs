//! Every position of a space in turn, with a shortest solution.
//!
//! A breadth-first search remembers only where each position came from. Positions that were found
//! one after the other have nearly the same ancestors, so making the next takes a move or two.

use std::ops::ControlFlow;

use cubarium_job::{Bytes, Job, Progress};
use cubarium_state::{Move, Numbering, Position, RankedMoves, Space, Transformation};
use fixedbitset::FixedBitSet;

use crate::fields::ones;
use crate::packed::{Bucket, Codec, MoveFilter, PackedMoves, bytes_per_key};
use crate::{Request, Table, TableError};

/// Ranks are used while the positions that are wanted are at least one in so many.
const SPARSEST: u64 = 200;
const MOST_COMPILED_STEPS: usize = 1 << 22;
/// Often enough to cancel promptly, and too seldom to cost time.
const VISITS_PER_REPORT: u64 = 1 << 14;
/// A position's parent and move, and its rank.
const LINK_BYTES: u64 = 8;
const RANK_BYTES: u64 = 8;
/// So few positions do not repay compiling the moves for ranks.
const QUICKLY_HASHED: u64 = 10_000;

/// A position that [`for_each_position`] has come to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Visit<'a> {
    /// The position.
    pub position: &'a Position,
    /// The index of the goal that it is nearest to.
    pub goal: usize,
    /// The indices of moves whose inverses, in this order, make it of that goal. Backwards, the moves
    /// are a shortest solution.
    pub undone: &'a [usize],
}

/// The positions that have been seen, by rank or by key.
enum Seen {
    Ranks { moves: RankedMoves, bits: FixedBitSet, frontier: Vec<u64> },
    Keys { codec: Codec, turns: PackedMoves, move_filter: Box<MoveFilter>, all: Bucket },
}

/// Visits the positions up to `max_depth`, the nearest first, in an order that depends on the space
/// alone. A space that cannot fit is refused before the first.
pub fn for_each_position(
    space: &Space,
    max_depth: Option<usize>,
    job: &Job,
    mut visit: impl FnMut(Visit<'_>) -> ControlFlow<()>,
) -> Result<(), TableError> {
    let inverses: Vec<Move> = space.moves().iter().map(Move::inverse).collect();
    let undoing: Vec<Transformation> = inverses.iter().map(|step| step.effect().clone()).collect();
    let (mut seen, total) = Seen::new(space, (&inverses, &undoing), max_depth, job)?;
    // By depth: each position's parent in the level before, and the move from it.
    let mut levels: Vec<Vec<(u32, u32)>> =
        vec![(0..space.goals().len() as u32).map(|goal| (goal, 0)).collect()];
    let mut visited = 0;
    while let Some(level) = levels.last().filter(|level| !level.is_empty()) {
        let depth = levels.len() - 1;
        let mut ancestors = vec![u32::MAX; depth + 1];
        let mut undone = vec![0; depth];
        let mut line = vec![space.goals()[0].clone(); depth + 1];
        for at in 0..level.len() as u32 {
            let mut stale = depth + 1;
            let mut ancestor = at;
            while stale > 0 && std::mem::replace(&mut ancestors[stale - 1], ancestor) != ancestor {
                (stale, ancestor) = (stale - 1, levels[stale - 1][ancestor as usize].0);
            }
            for own in stale..=depth {
                let step = levels[own][ancestors[own] as usize].1 as usize;
                line[own] = match own.checked_sub(1) {
                    Some(before) => {
                        undone[before] = step;
                        line[before].after(&undoing[step])
                    }
                    None => space.goals()[ancestors[0] as usize].clone(),
                };
            }
            if visit(Visit { position: &line[depth], goal: ancestors[0] as usize, undone: &undone })
                .is_break()
            {
                return Ok(());
            }
            visited += 1;
            if visited % VISITS_PER_REPORT == 0 {
                job.report(Progress::new(
                    "listing",
                    total.map(|total| visited as f64 / total as f64),
                    0,
                ))?;
            }
        }
        if max_depth == Some(depth) || total == Some(visited) {
            break;
        }
        levels.push(seen.next_level(depth, job)?);
    }
    Ok(())
}

impl Seen {
    /// Starts from the goals. Also gives the number of positions, unless there are rules.
    fn new(
        space: &Space,
        (inverses, undoing): (&[Move], &[Transformation]),
        max_depth: Option<usize>,
        job: &Job,
    ) -> Result<(Self, Option<u64>), TableError> {
        let codec = Codec::of(space);
        let mut total = None;
        if space.rules().is_empty() {
            // Counting takes a small part of the time that listing does.
            let table = Table::build(
                space,
                &max_depth.into_iter().fold(Request::new(), Request::with_max_depth),
                job,
            )?;
            let ranks = Self::ranks(space, undoing, table.total(), job);
            let each = if ranks.is_some() {
                LINK_BYTES + RANK_BYTES
            } else {
                LINK_BYTES + bytes_per_key(codec.words)
            };
            let fitting = (job.memory().0 / each).min(u32::MAX.into());
            if table.total() > fitting {
                let sums = table
                    .depths()
                    .iter()
                    .scan(0, |sum, count| Some(*sum + count).inspect(|&next| *sum = next));
                let depth_that_fits =
                    sums.take_while(|&sum| sum <= fitting).count().saturating_sub(1);
                let needed = Bytes(table.total().saturating_mul(each));
                return Err(TableError::TooLarge { needed, budget: job.memory(), depth_that_fits });
            }
            total = Some(table.total());
            if let Some(ranks) = ranks {
                return Ok((ranks, total));
            }
        }
        let mut all = Bucket::new(codec.words);
        space
            .goals()
            .iter()
            .filter_map(|goal| codec.encode(goal))
            .for_each(|key| _ = all.insert(&key));
        all.close_level();
        let move_filter = Box::new(MoveFilter::new(space.rules(), inverses, &codec));
        Ok((
            Self::Keys { turns: PackedMoves::new(&codec, undoing), codec, move_filter, all },
            total,
        ))
    }

    fn ranks(space: &Space, undoing: &[Transformation], wanted: u64, job: &Job) -> Option<Self> {
        let numbering = Numbering::new(&space.goals()[0], undoing).ok()?;
        (wanted > QUICKLY_HASHED
            && numbering.size() / SPARSEST <= wanted
            && wanted <= job.memory().0)
            .then_some(())?;
        let frontier: Vec<u64> =
            space.goals().iter().map(|goal| numbering.rank(goal)).collect::<Option<_>>()?;
        let moves =
            numbering.compile_within(undoing, MOST_COMPILED_STEPS, || job.check().is_err()).ok()?;
        let mut bits = FixedBitSet::with_capacity(usize::try_from(numbering.size()).ok()?);
        bits.extend(frontier.iter().map(|&rank| rank as usize));
        Some(Self::Ranks { moves, bits, frontier })
    }

    fn next_level(&mut self, depth: usize, job: &Job) -> Result<Vec<(u32, u32)>, TableError> {
        let mut level = Vec::new();
        match self {
            Self::Ranks { moves, bits, frontier } => {
                for (rank, parent) in std::mem::take(frontier).into_iter().zip(0..) {
                    job.check()?;
                    for (child, step) in moves.neighbours(rank).zip(0..) {
                        if !bits.put(child as usize) {
                            frontier.push(child);
                            level.push((parent, step));
                        }
                    }
                }
            }
            Self::Keys { codec, turns, move_filter, all } => {
                let mut key = Vec::new();
                let (mut codes, mut tally) = (Vec::new(), Vec::new());
                let mut child = vec![0; codec.words];
                for (place, parent) in all.level(depth).zip(0..) {
                    let needed = Bytes(all.len() as u64 * (8 + bytes_per_key(codec.words)));
                    if needed > job.memory() || all.len() > Bucket::CAPACITY {
                        return Err(TableError::TooLarge {
                            needed,
                            budget: job.memory(),
                            depth_that_fits: depth,
                        });
                    }
                    job.check()?;
                    key.clear();
                    key.extend(all.keys_at(place..place + 1).flatten());
                    codec.unpack(&key, &mut codes);
                    for set in 0..turns.len().div_ceil(64) {
                        for step in ones(move_filter.allowed(set, &codes, &mut tally))
                            .map(|bit| 64 * set + bit)
                        {
                            turns.apply(step, &key, &codes, &mut child);
                            let is_admitted =
                                move_filter.admits(codec, |slot| codec.fields[slot].read(&child));
                            level.extend(
                                (is_admitted && all.insert(&child))
                                    .then_some((parent, step as u32)),
                            );
                        }
                    }
                }
                all.close_level();
            }
        }
        Ok(level)
    }
}
