//! The breadth-first search for the nearest separation of one part.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use cubarium_job::{Bytes, Job};
use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::field::Field;
use crate::gaps::{Gaps, Offset};
use crate::set::Set;
use crate::{ApartError, limits};

/// The new positions between looks at the job.
const POSITIONS_PER_CHECK: usize = 1024;
/// Emptying a table takes as long as it is large, so one larger than this is dropped instead.
const KEPT_CAPACITY: usize = 1 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The field is at this position, where some pieces can leave.
    Open(usize),
    Locked,
    Undecided,
}

/// The positions of a part that have been met, in that order. Its first piece never moves.
#[derive(Debug, Default)]
pub(crate) struct Positions {
    pieces: usize,
    places: Vec<Offset>,
    parents: Vec<u32>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Positions {
    /// Searches from where the field is, where nothing can leave.
    pub(crate) fn search<const W: usize>(
        &mut self,
        field: &mut Field<W>,
        part: Set<W>,
        gaps: &mut Gaps<'_>,
        most: u32,
        job: &Job,
    ) -> Result<Ending, ApartError> {
        self.restart(part.iter().map(|piece| field.places[piece]));
        let mut moves_left = u64::from(most) * limits::MOVES_PER_POSITION;
        let (mut next, mut checked) = (0, 0);
        while next < self.len() {
            field.go_to(part, self.places(next), gaps)?;
            let (known, mut failure) = (self.len(), None);
            let flow = (0..3).try_for_each(|axis| {
                field.moves(part, axis, &mut |moving, room| {
                    for distance in 1..=room as i32 {
                        if moves_left == 0 || self.len() > most as usize {
                            return ControlFlow::Break(());
                        }
                        moves_left -= 1;
                        self.add_moved(next, part, moving, Offset::along(axis, distance));
                    }
                    if self.len() >= checked + POSITIONS_PER_CHECK {
                        checked = self.len();
                        failure = self.check(job).err();
                    }
                    if failure.is_some() {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                })
            });
            failure.map_or(Ok(()), Err)?;
            // Testing positions as they are met spares expanding the last, largest level.
            for position in known..self.len() {
                field.go_to(part, self.places(position), gaps)?;
                if field.can_separate(part) {
                    return Ok(Ending::Open(position));
                }
            }
            if flow.is_break() || self.len() > most as usize {
                return Ok(Ending::Undecided);
            }
            next += 1;
            if next.is_multiple_of(POSITIONS_PER_CHECK) {
                job.check()?;
            }
        }
        Ok(Ending::Locked)
    }

    /// The moves to a position, the last first: the pieces that go forwards, the axis and the distance.
    pub(crate) fn way_back<const W: usize>(
        &self,
        part: Set<W>,
        position: usize,
    ) -> impl Iterator<Item = (Set<W>, usize, u32)> {
        let way = std::iter::successors(Some(position), |&at| Some(self.parents[at] as usize));
        way.take_while(|&at| at != 0).map(move |at| {
            let (mut moved, mut shift) = (Set::EMPTY, [0; 3]);
            let before = self.places(self.parents[at] as usize);
            for (piece, (&from, &to)) in part.iter().zip(before.iter().zip(self.places(at))) {
                if from != to {
                    moved.put(piece, true);
                    shift = to.minus(from).to_array();
                }
            }
            let axis = shift.iter().position(|&distance| distance != 0).unwrap_or(0);
            (if shift[axis] > 0 { moved } else { part - moved }, axis, shift[axis].unsigned_abs())
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.parents.len()
    }

    fn places(&self, position: usize) -> &[Offset] {
        &self.places[position * self.pieces..][..self.pieces]
    }

    fn restart(&mut self, places: impl Iterator<Item = Offset>) {
        if self.numbers.capacity() > KEPT_CAPACITY {
            *self = Self::default();
        }
        self.numbers.clear();
        self.parents.clear();
        self.places.clear();
        self.places.extend(places);
        self.pieces = self.places.len();
        self.keep_if_new(0);
    }

    fn add_moved<const W: usize>(
        &mut self,
        parent: usize,
        part: Set<W>,
        moving: Set<W>,
        shift: Offset,
    ) {
        let (moving, shift) = if part.first() == moving.first() {
            (part - moving, Offset::default().minus(shift))
        } else {
            (moving, shift)
        };
        let begin = self.places.len();
        self.places.extend_from_within(parent * self.pieces..(parent + 1) * self.pieces);
        for (piece, place) in part.iter().zip(&mut self.places[begin..]) {
            *place = place.plus(if moving.has(piece) { shift } else { Offset::default() });
        }
        self.keep_if_new(parent);
    }

    /// Numbers the position that ends `places`, or takes it off if it is known.
    fn keep_if_new(&mut self, parent: usize) {
        let number = self.len() as u32;
        let Self { pieces, places, parents, numbers, hasher } = self;
        let of = |&number: &u32| &places[number as usize * *pieces..][..*pieces];
        let hash = |number: &u32| hasher.hash_one(of(number));
        match numbers.entry(hash(&number), |known| of(known) == of(&number), hash) {
            Entry::Occupied(_) => places.truncate(number as usize * *pieces),
            Entry::Vacant(entry) => {
                entry.insert(number);
                parents.push(parent as u32);
            }
        }
    }

    fn check(&self, job: &Job) -> Result<(), ApartError> {
        // Every thread may be doing the same, and a vector that grows takes twice its length.
        let bytes = 2 * self.len() * (self.pieces * size_of::<Offset>() + 3 * size_of::<u32>());
        job.afford(Bytes(bytes as u64 * job.threads() as u64))?;
        Ok(job.check()?)
    }
}
