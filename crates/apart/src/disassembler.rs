//! Splitting one assembly, part by part, and writing its moves down as a person would do them.

use crate::blocking::BlockingGraphs;
use crate::finder::SeparationFinder;
use crate::nearest::Outcome;
use crate::set::Set;
use crate::{
    ApartError, Disassembly, Face, KindId, Kit, Limit, Placed, Separation, Slide, Verdict, groups,
};

/// A move of some pieces of a part.
#[derive(Clone, Copy, Debug)]
struct Step<S> {
    part: S,
    moving: S,
    towards: Face,
    distance: Option<u32>,
}

/// Takes apart assemblies whose sets of pieces fit in an `S`.
#[derive(Debug, Default)]
pub(crate) struct Disassembler<S> {
    blocking: BlockingGraphs<S>,
    steps: Vec<Step<S>>,
    waiting: Vec<S>,
}

impl<S: Set> Disassembler<S> {
    pub(crate) fn take_apart(
        &mut self,
        pieces: &[Placed],
        finder: &mut SeparationFinder<'_>,
    ) -> Result<Verdict, ApartError> {
        let kit = finder.gaps.kit;
        let whole = S::of(0..pieces.len());
        let bases = bases(kit, pieces);
        self.blocking.load(pieces, &mut finder.gaps)?;
        self.steps.clear();
        self.waiting.clear();
        self.waiting.push(whole);
        let mut stuck: Vec<Vec<KindId>> = Vec::new();
        let mut is_undecided = false;
        while let Some(part) = self.waiting.pop() {
            let poses = part.iter().map(|piece| pieces[piece].pose);
            if part.len() == 1 || (part != whole && groups::are_one_group(kit, poses.clone())) {
                continue;
            }
            self.blocking.focus(part);
            let mut exit = self.blocking.exit(bases);
            if exit.is_none() {
                match finder.nearest(&mut self.blocking, part, pieces)? {
                    Outcome::Open(position) => {
                        self.record(part, bases, finder.positions.way_back(part, position));
                        exit = self.blocking.exit(bases);
                    }
                    Outcome::Undecided => is_undecided = true,
                    Outcome::Locked if part == whole => return Ok(Verdict::Locked),
                    Outcome::Locked => {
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
        let begin = self.steps.len();
        let weight = |side: S| ((side & bases).len(), side.len());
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
