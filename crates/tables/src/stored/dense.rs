//! A few bits for each rank.
//!
//! Where every move can be undone, a neighbour is at most one level nearer or farther, so the depth
//! modulo 3 tells the way home. Otherwise the whole depth is kept. A mark is stored plus one, which
//! leaves 0 for a position that was not reached, and each of its bits lies in a plane of its own.
//!
//! ```text
//! the numbering's layout, u64 × count │ planes, each a bit a rank, filled to a whole byte
//! ```

use std::io;
use std::io::Write;
use std::sync::Arc;

use cubarium_job::Stored;
use cubarium_state::{Numbering, Position, Space};

use super::bytes::{DENSE, tail};
use super::{ReadError, Reader, write_list};
use crate::table::Distances;

pub(crate) struct Dense {
    numbering: Numbering,
    period: Option<usize>,
    plane_bytes: usize,
    planes: usize,
    /// The planes are at its end.
    bytes: Stored,
}

impl Dense {
    pub(crate) fn period_in(space: &Space) -> Option<usize> {
        space.is_reversible().then_some(3)
    }

    /// What is stored for a depth.
    pub(crate) fn code(period: Option<usize>, depth: usize) -> usize {
        period.map_or(depth, |period| depth % period) + 1
    }

    pub(crate) fn read(
        space: &Space,
        mut reader: Reader<'_>,
        bytes: Stored,
    ) -> Result<Self, ReadError> {
        let layout: Vec<u32> = reader.list()?.into_iter().map(|code| code as u32).collect();
        let numbering = Numbering::with_layout(&space.goals()[0], &space.effects(), &layout)
            .map_err(|_| ReadError::Damaged)?;
        let plane_bytes =
            usize::try_from(numbering.size().div_ceil(8)).or(Err(ReadError::Damaged))?;
        let planes = reader.0.len() / plane_bytes;
        if !(1..=32).contains(&planes) || planes * plane_bytes != reader.0.len() {
            return Err(ReadError::Damaged);
        }
        Ok(Self { numbering, period: Self::period_in(space), plane_bytes, planes, bytes })
    }

    fn all_planes(&self) -> &[u8] {
        tail(&self.bytes, self.planes * self.plane_bytes)
    }
}

impl Distances for Dense {
    fn mark(&self, position: &Position) -> Option<usize> {
        let rank = self.numbering.rank(position)?;
        let bit = |plane: &[u8]| usize::from(plane[(rank / 8) as usize] >> (rank % 8) & 1);
        let planes = self.all_planes().chunks(self.plane_bytes);
        planes.rfold(0, |code, plane| code << 1 | bit(plane)).checked_sub(1)
    }

    fn period(&self) -> Option<usize> {
        self.period
    }

    fn write(&self, _: &Space, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&[DENSE])?;
        write_list(out, &self.numbering.layout().into_iter().map(u64::from).collect::<Vec<u64>>())?;
        out.write_all(self.all_planes())
    }
}

/// The planes of a [`Dense`] while they are filled.
pub(crate) struct Planes {
    numbering: Numbering,
    period: Option<usize>,
    plane_bytes: usize,
    bytes: Vec<u8>,
}

impl Planes {
    pub(crate) fn new(space: &Space, numbering: Numbering, deepest: usize) -> Self {
        let period = Dense::period_in(space);
        let greatest =
            Dense::code(period, deepest.min(period.map_or(deepest, |period| period - 1)));
        let plane_bytes = numbering.size().div_ceil(8) as usize;
        let bytes = vec![0; (greatest.ilog2() as usize + 1) * plane_bytes];
        Self { numbering, period, plane_bytes, bytes }
    }

    /// Marks a position, and says whether it has a rank.
    pub(crate) fn set(&mut self, position: &Position, depth: usize) -> bool {
        let Some(rank) = self.numbering.rank(position) else { return false };
        let code = Dense::code(self.period, depth);
        for (bit, plane) in self.bytes.chunks_mut(self.plane_bytes).enumerate() {
            plane[(rank / 8) as usize] |= (code >> bit & 1) as u8 * (1 << (rank % 8));
        }
        true
    }

    /// Fills one plane with runs of up to 32 bits, each given with its length.
    pub(crate) fn fill(&mut self, plane: usize, runs: impl Iterator<Item = (u32, usize)>) {
        let mut words = self.bytes[plane * self.plane_bytes..][..self.plane_bytes].chunks_mut(4);
        let mut flush = |bits: u64| match words.next() {
            Some(word @ [_, _, _, _]) => word.copy_from_slice(&(bits as u32).to_le_bytes()),
            Some(end) => end.copy_from_slice(&bits.to_le_bytes()[..end.len()]),
            None => {}
        };
        let mut bits = 0;
        let mut held = 0;
        for (run, length) in runs {
            bits |= u64::from(run) << held;
            held += length;
            if held >= 32 {
                flush(bits);
                bits >>= 32;
                held -= 32;
            }
        }
        flush(bits);
    }

    pub(crate) fn finish(self) -> Dense {
        let Self { numbering, period, plane_bytes, bytes } = self;
        Dense {
            numbering,
            period,
            plane_bytes,
            planes: bytes.len() / plane_bytes,
            bytes: Arc::new(bytes),
        }
    }
}
