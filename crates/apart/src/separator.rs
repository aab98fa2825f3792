//! Taking an assembly apart, one separation after another.
//!
//! Moves can be undone, and fewer pieces can do whatever more could. So which separation is taken
//! first never decides whether the whole comes apart, and a part is locked in one of its positions
//! exactly when it is locked as it lay in the assembly. That is how locked parts are remembered.

use hashbrown::HashSet;

use crate::field::Field;
use crate::gaps::{Gaps, Offset};
use crate::nearest::{Allowance, Ending, Positions};
use crate::set::{Set, Wide};
use crate::{
    ApartError, Cell, Disassembly, Face, Job, KindId, Kit, Limit, Placed, PoseId, Separation,
    Shape, Slide, Verdict, groups, limits, replay,
};

/// The pieces of locked parts that are remembered at most, in about 25 MB.
const REMEMBERED_PIECES: usize = 1 << 20;

/// Tests one assembly, given as its pieces where they lie.
pub fn take_apart(pieces: &[Shape], job: &Job) -> Result<Verdict, ApartError> {
    let mut kit = Kit::new();
    let kind = kit.add_kind([]);
    let place =
        |shape: &Shape| Ok(Placed { pose: kit.add_pose(kind, shape)?, origin: shape.origin() });
    let pieces: Vec<Placed> = pieces.iter().map(place).collect::<Result<_, ApartError>>()?;
    Separator::new(&kit, job).take_apart(&pieces)
}

/// Tests assemblies of one kit, on the calling thread. What it remembers makes later tests faster,
/// and never changes a verdict.
#[derive(Debug)]
pub struct Separator<'k> {
    few: Bench<u16>,
    some: Bench<u64>,
    many: Bench<Wide>,
    finder: Finder<'k>,
}

impl<'k> Separator<'k> {
    /// A separator that knows nothing yet. It leaves room in the job's memory for one on each thread.
    pub fn new(kit: &'k Kit, job: &Job) -> Self {
        let finder = Finder {
            job: job.clone(),
            max_positions: limits::POSITIONS,
            gaps: Gaps::new(kit),
            positions: Positions::default(),
            locked: HashSet::new(),
            remembered: 0,
        };
        Self { few: Bench::default(), some: Bench::default(), many: Bench::default(), finder }
    }

    /// Lets the search for one separation meet this many positions, and not [`limits::POSITIONS`].
    #[must_use]
    pub fn with_max_positions(mut self, most: u32) -> Self {
        self.finder.max_positions = most.min(u32::MAX - 1);
        self.finder.locked.clear();
        self
    }

    /// Tests an assembly. Any moves have been replayed cell by cell before they are returned.
    pub fn take_apart(&mut self, pieces: &[Placed]) -> Result<Verdict, ApartError> {
        let kit = self.finder.gaps.kit;
        if pieces.iter().any(|piece| piece.pose.0 as usize >= kit.poses.len()) {
            return Err(ApartError::ForeignPiece);
        } else if pieces.len() < 2 {
            return Ok(Verdict::Apart(Disassembly::default()));
        }
        let Some(bounds) = bounds(kit, pieces) else { return Ok(Verdict::Undecided(Limit::Size)) };
        let verdict = match pieces.len() {
            ..=16 => self.few.take_apart(pieces, &mut self.finder)?,
            17..=64 => self.some.take_apart(pieces, &mut self.finder)?,
            65..=limits::PIECES => self.many.take_apart(pieces, &mut self.finder)?,
            _ => Verdict::Undecided(Limit::Pieces),
        };
        match verdict.disassembly() {
            Some(disassembly) if !replay::is_sound(kit, pieces, bounds, disassembly) => {
                Err(ApartError::Unsound)
            }
            _ => Ok(verdict),
        }
    }
}

/// The origin and extent of the box around the pieces, if it is within the limits.
fn bounds(kit: &Kit, pieces: &[Placed]) -> Option<(Cell, [i32; 3])> {
    let (mut low, mut high) = ([i32::MAX; 3], [i32::MIN; 3]);
    for piece in pieces {
        let (origin, extent) = (piece.origin.to_array(), kit.pose(piece.pose).extent);
        for axis in 0..3 {
            low[axis] = low[axis].min(origin[axis]);
            high[axis] = high[axis]
                .max(origin[axis].checked_add(extent[axis]).filter(|_| extent[axis] > 0)?);
        }
    }
    let extent = [0, 1, 2].map(|axis| high[axis].saturating_sub(low[axis]));
    let fits = extent.iter().all(|&side| side <= limits::SIDE)
        && extent.iter().product::<i32>() as usize <= limits::BOX_CELLS;
    fits.then(|| (low.into(), extent))
}

/// What outlives an assembly.
#[derive(Debug)]
struct Finder<'k> {
    job: Job,
    max_positions: u32,
    gaps: Gaps<'k>,
    positions: Positions,
    /// Parts as they lay in their assemblies, from their first pieces.
    locked: HashSet<Vec<(PoseId, Offset)>>,
    remembered: usize,
}

impl Finder<'_> {
    fn nearest<S: Set>(
        &mut self,
        field: &mut Field<S>,
        part: S,
        pieces: &[Placed],
    ) -> Result<Ending, ApartError> {
        // A whole assembly does not come up twice.
        let key = part.first().filter(|_| part.len() < pieces.len()).map(|first| {
            let placed = |piece: usize| {
                (pieces[piece].pose, Offset::of(pieces[piece].origin - pieces[first].origin))
            };
            part.iter().map(placed).collect::<Vec<(PoseId, Offset)>>()
        });
        if key.as_ref().is_some_and(|key| self.locked.contains(key)) {
            return Ok(Ending::Locked);
        }
        let ending = self.positions.search(
            field,
            part,
            &mut self.gaps,
            &Allowance { positions: self.max_positions, job: &self.job },
        )?;
        if let Some(key) = key.filter(|_| ending == Ending::Locked) {
            self.remembered += key.len();
            if self.remembered > REMEMBERED_PIECES {
                self.locked.clear();
                self.remembered = key.len();
            }
            self.locked.insert(key);
        }
        Ok(ending)
    }
}

/// A move of some pieces of a part.
#[derive(Clone, Copy, Debug)]
struct Step<S> {
    part: S,
    moving: S,
    towards: Face,
    distance: Option<u32>,
}

/// Room to work on assemblies whose sets of pieces fit in an `S`.
#[derive(Debug, Default)]
struct Bench<S> {
    field: Field<S>,
    steps: Vec<Step<S>>,
    waiting: Vec<S>,
}

impl<S: Set> Bench<S> {
    fn take_apart(
        &mut self,
        pieces: &[Placed],
        finder: &mut Finder<'_>,
    ) -> Result<Verdict, ApartError> {
        let kit = finder.gaps.kit;
        let whole = S::of(0..pieces.len());
        let bases = bases(kit, pieces);
        self.field.load(pieces, &mut finder.gaps)?;
        self.steps.clear();
        self.waiting.clear();
        self.waiting.push(whole);
        let (mut stuck, mut is_undecided): (Vec<Vec<KindId>>, _) = (Vec::new(), false);
        while let Some(part) = self.waiting.pop() {
            let poses = part.iter().map(|piece| pieces[piece].pose);
            if part.len() == 1 || (part != whole && groups::are_one_group(kit, poses.clone())) {
                continue;
            }
            self.field.focus(part);
            let mut exit = self.field.exit(bases);
            if exit.is_none() {
                match finder.nearest(&mut self.field, part, pieces)? {
                    Ending::Open(position) => {
                        self.record(part, bases, finder.positions.way_back(part, position));
                        exit = self.field.exit(bases);
                    }
                    Ending::Undecided => is_undecided = true,
                    Ending::Locked if part == whole => return Ok(Verdict::Locked),
                    Ending::Locked => {
                        stuck.push(poses.map(|pose| kit.pose(pose).kind).collect());
                        match groups::can_stay(kit, &stuck, finder.max_positions.into()) {
                            Some(true) => {}
                            Some(false) => return Ok(Verdict::Locked),
                            None => return Ok(Verdict::Undecided(Limit::Positions)),
                        }
                    }
                }
            }
            if let Some((moving, towards)) = exit {
                self.steps.push(Step { part, moving, towards, distance: None });
                self.waiting.extend([part.without(moving), moving]);
            }
        }
        Ok(if is_undecided {
            Verdict::Undecided(Limit::Positions)
        } else {
            Verdict::Apart(self.disassembly())
        })
    }

    /// Adds moves, which come last first, as a person would do them: by moving the lesser side.
    fn record(&mut self, part: S, bases: S, moves: impl Iterator<Item = (S, usize, u32)>) {
        let (begin, weight) = (self.steps.len(), |side: S| ((side & bases).len(), side.len()));
        self.steps.extend(moves.map(|(forwards, axis, distance)| {
            let face = cubarium_polycube::Axis::ALL[axis].face();
            let (moving, towards) = if weight(forwards) <= weight(part.without(forwards)) {
                (forwards, face)
            } else {
                (part.without(forwards), face.opposite())
            };
            Step { part, moving, towards, distance: Some(distance) }
        }));
        self.steps[begin..].reverse();
    }

    fn disassembly(&self) -> Disassembly {
        let splits: Vec<&[Step<S>]> =
            self.steps.split_inclusive(|step| step.distance.is_none()).collect();
        let listed = |set: S| {
            let mut pieces = Vec::with_capacity(set.len());
            pieces.extend(set.iter());
            pieces
        };
        let separation = |(index, steps): (usize, &&[Step<S>])| {
            let Step { part, moving, .. } = steps[steps.len() - 1];
            let splitting = |side: S| {
                (index + 1..splits.len())
                    .take(part.len())
                    .find(|&later| splits[later][0].part == side)
            };
            let slide = |step: &Step<S>| Slide {
                pieces: listed(step.moving),
                towards: step.towards,
                distance: step.distance,
            };
            Separation {
                pieces: listed(part),
                slides: steps.iter().map(slide).collect(),
                removed: splitting(moving),
                remaining: splitting(part.without(moving)),
            }
        };
        Disassembly { separations: splits.iter().enumerate().map(separation).collect() }
    }
}

/// The pieces that had better stay: those that the kit names, or else any frame, which is a piece
/// with over twice the mean cells of the others.
fn bases<S: Set>(kit: &Kit, pieces: &[Placed]) -> S {
    let size = |piece: usize| kit.pose(pieces[piece].pose).shape.len();
    let all = 0..pieces.len();
    let named = S::of(all.clone().filter(|&piece| kit.kind(pieces[piece].pose).is_base));
    if !named.is_empty() {
        return named;
    }
    let cells: usize = all.clone().map(size).sum();
    S::of(all.filter(|&piece| size(piece) * (pieces.len() - 1) > 2 * (cells - size(piece))))
}
