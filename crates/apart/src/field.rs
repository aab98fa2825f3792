//! The pieces of one assembly where they are now, and which are in each other's way.
//!
//! For each axis there are two graphs. In one, a piece points to those that it *touches* when going
//! forwards; a set can move exactly when no arrow leaves it. In the other it points to all that are
//! *ahead* of it at any distance; a set that no arrow leaves can go for ever. Going backwards is the
//! same as the other pieces going forwards, so three directions are enough.

use std::ops::ControlFlow;

use crate::gaps::{FREE, Gaps, Offset};
use crate::set::Set;
use crate::{ApartError, Face, Placed, PoseId};

/// The directions to take a piece out in, the most comfortable on a table first.
const EXITS: [Face; 6] = [Face::Up, Face::Front, Face::Right, Face::Left, Face::Back, Face::Down];

/// One of the graphs: by piece and axis, where the arrows go.
#[derive(Debug, Default)]
struct Arrows<const W: usize>(Vec<[Set<W>; 3]>);

impl<const W: usize> Arrows<W> {
    /// The pieces of `part` that `piece` would push, and itself.
    fn pushed_by(&self, piece: usize, axis: usize, part: Set<W>) -> Set<W> {
        let (mut reached, mut new) = (Set::only(piece), Set::only(piece));
        while !new.is_empty() && reached != part {
            new = (self.targets(new, axis) & part) - reached;
            reached = reached | new;
        }
        reached
    }

    /// The pieces of `part` that would push `piece`, and itself.
    fn pushing(&self, piece: usize, axis: usize, part: Set<W>) -> Set<W> {
        let mut reached = Set::only(piece);
        loop {
            let before = reached;
            for other in (part - reached).iter() {
                reached.put(other, !(self.0[other][axis] & reached).is_empty());
            }
            if reached == before {
                return reached;
            }
        }
    }

    fn targets(&self, pieces: Set<W>, axis: usize) -> Set<W> {
        pieces.iter().fold(Set::EMPTY, |all, piece| all | self.0[piece][axis])
    }

    /// Whether every piece of `part` would push every other.
    fn ties(&self, part: Set<W>, axis: usize) -> bool {
        part.first().is_none_or(|first| {
            self.pushed_by(first, axis, part) == part && self.pushing(first, axis, part) == part
        })
    }
}

#[derive(Debug, Default)]
pub(crate) struct Field<const W: usize> {
    poses: Vec<PoseId>,
    pub(crate) places: Vec<Offset>,
    /// By piece, other piece and axis: how far the first can go forwards.
    room: Vec<[u32; 3]>,
    touching: Arrows<W>,
    ahead: Arrows<W>,
    /// Scratch, by piece.
    shifts: Vec<Offset>,
    pushed: Vec<Set<W>>,
}

impl<const W: usize> Field<W> {
    pub(crate) fn load(
        &mut self,
        pieces: &[Placed],
        gaps: &mut Gaps<'_>,
    ) -> Result<(), ApartError> {
        let count = pieces.len();
        self.poses.clear();
        self.poses.extend(pieces.iter().map(|piece| piece.pose));
        self.places.clear();
        self.places.extend(pieces.iter().map(|piece| Offset::of(piece.origin - pieces[0].origin)));
        self.room.resize(count * count, [FREE; 3]);
        for arrows in [&mut self.touching, &mut self.ahead] {
            arrows.0.clear();
            arrows.0.resize(count, [Set::EMPTY; 3]);
        }
        self.shifts.resize(count, Offset::default());
        self.pushed.resize(count, Set::EMPTY);
        (0..count).try_for_each(|second| {
            (0..second).try_for_each(|first| self.relate(first, second, gaps))
        })
    }

    #[inline]
    fn relate(
        &mut self,
        first: usize,
        second: usize,
        gaps: &mut Gaps<'_>,
    ) -> Result<(), ApartError> {
        let offset = self.places[second].minus(self.places[first]);
        let Some([forwards, backwards]) =
            gaps.between(self.poses[first], self.poses[second], offset)
        else {
            return Err(ApartError::Overlap(first, second));
        };
        for (piece, other, room) in [(first, second, forwards), (second, first, backwards)] {
            self.room[piece * self.poses.len() + other] = room;
            let (touching, ahead) = (&mut self.touching.0[piece], &mut self.ahead.0[piece]);
            for (axis, gap) in room.into_iter().enumerate() {
                touching[axis].put(other, gap == 0);
                ahead[axis].put(other, gap != FREE);
            }
        }
        Ok(())
    }

    /// Puts the pieces of `part` at `places`. Only pairs that moved against each other are looked up.
    pub(crate) fn go_to(
        &mut self,
        part: Set<W>,
        places: &[Offset],
        gaps: &mut Gaps<'_>,
    ) -> Result<(), ApartError> {
        let mut moved = Set::<W>::EMPTY;
        for (piece, &place) in part.iter().zip(places) {
            self.shifts[piece] = place.minus(self.places[piece]);
            moved.put(piece, place != self.places[piece]);
            self.places[piece] = place;
        }
        let mut others = part;
        for piece in moved.iter() {
            others.put(piece, false);
            for other in others.iter() {
                if self.shifts[other] != self.shifts[piece] {
                    self.relate(piece.min(other), piece.max(other), gaps)?;
                }
            }
        }
        Ok(())
    }

    /// Whether some pieces of `part` can leave the others.
    pub(crate) fn can_separate(&self, part: Set<W>) -> bool {
        !(0..3).all(|axis| self.ahead.ties(part, axis))
    }

    /// The pieces that are best taken out of `part`, if any can leave: few, and none of `bases`.
    pub(crate) fn exit(&self, part: Set<W>, bases: Set<W>) -> Option<(Set<W>, Face)> {
        let axis = |face: Face| face.axis() as usize;
        let is_forwards = |face: Face| face == face.axis().face();
        let alone = EXITS.into_iter().find_map(|face| {
            let piece = if is_forwards(face) {
                (part - bases)
                    .iter()
                    .find(|&piece| (self.ahead.0[piece][axis(face)] & part).is_empty())
            } else {
                (part - bases - self.ahead.targets(part, axis(face))).iter().last()
            };
            Some((Set::only(piece?), face))
        });
        alone.or_else(|| {
            let open = EXITS.into_iter().filter(|&face| !self.ahead.ties(part, axis(face)));
            let leaving = open.flat_map(|face| {
                let with = if is_forwards(face) { Arrows::pushed_by } else { Arrows::pushing };
                part.iter().map(move |piece| (with(&self.ahead, piece, axis(face), part), face))
            });
            leaving
                .filter(|&(set, _)| set != part)
                .min_by_key(|&(set, _)| ((set & bases).len(), set.len()))
        })
    }

    /// Gives `visit` each set of `part` that can go forwards on `axis`, and how far, until it breaks.
    /// Nothing may be able to leave.
    pub(crate) fn moves(
        &mut self,
        part: Set<W>,
        axis: usize,
        visit: &mut impl FnMut(Set<W>, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.touching.ties(part, axis) {
            return ControlFlow::Continue(());
        }
        for piece in part.iter() {
            self.pushed[piece] = self.touching.pushed_by(piece, axis, part);
        }
        self.extend(Set::EMPTY, part, (part, axis), visit)
    }

    /// Visits the sets that add some of `open` to `moving`. Each is met once, by its first new piece.
    fn extend(
        &self,
        moving: Set<W>,
        mut open: Set<W>,
        (part, axis): (Set<W>, usize),
        visit: &mut impl FnMut(Set<W>, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for piece in open.iter() {
            let larger = moving | self.pushed[piece];
            if larger != part && (larger - moving - open).is_empty() {
                let still = part - larger;
                let room = |piece: usize| {
                    let row = &self.room[piece * self.poses.len()..];
                    (self.ahead.0[piece][axis] & still).iter().map(move |other| row[other][axis])
                };
                visit(larger, larger.iter().flat_map(room).min().unwrap_or(0))?;
                self.extend(larger, open - larger, (part, axis), visit)?;
            }
            open.put(piece, false);
        }
        ControlFlow::Continue(())
    }
}
