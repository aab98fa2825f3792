//! A board's placements as pieces that can slide.

use cubarium_apart::{ApartError, Kit, Placed, PoseId, Separator, Verdict};
use cubarium_job::{Bytes, Job};

use crate::board::PlacementId;
use crate::kinds::Kind;
use crate::packing::named;
use crate::{Cell, Group, Packer};

pub(super) struct SlidingKit<'a> {
    packer: &'a Packer<'a>,
    kit: Kit,
    /// The pieces that were placed beforehand.
    placed: Vec<Placed>,
    /// By run: its pose, and the step from its origin to its first cell. A run may have no placement.
    poses: Vec<Option<(PoseId, Cell)>>,
}

impl<'a> SlidingKit<'a> {
    pub(super) fn new(packer: &'a Packer<'a>) -> Result<Self, ApartError> {
        let puzzle = packer.puzzle;
        let board = &packer.board;
        let mut kit = Kit::new();
        let mut placed = Vec::new();
        for piece in &puzzle.placed {
            let kind = kit.add_base(piece.group.map(|number| Group { number, copies: 1 }));
            placed.push(Placed {
                pose: kit.add_pose(kind, &piece.cells.unlabelled())?,
                origin: piece.cells.origin(),
            });
        }
        let add = |kind: &Kind| {
            let groups = kind.groups(puzzle);
            if kind.is_mixed { kit.add_mixed_kind(groups) } else { kit.add_kind(groups) }
        };
        let kinds: Vec<_> = board.kinds.iter().map(add).collect();
        let mut poses = vec![None; board.runs.len()];
        for (run, pose) in
            board.runs.iter().zip(&mut poses).filter(|(run, _)| !run.placements.is_empty())
        {
            let shape = board.kinds[run.kind].orientations[run.orientation].unlabelled();
            *pose = Some((
                kit.add_pose(kinds[run.kind], &shape)?,
                shape.cells().next().unwrap_or_default(),
            ));
        }
        Ok(Self { packer, kit, placed, poses })
    }

    /// A separator that leaves room for the search, and for one more on each of the job's threads.
    pub(super) fn separator(&self, job: &Job, max_positions: u32) -> Separator<'_> {
        let half = job.clone().with_memory(Bytes(job.memory().0 / 2));
        Separator::new(&self.kit, &half).with_max_positions(max_positions)
    }

    /// The verdict on a packing as it lies.
    pub(super) fn test(
        &self,
        separator: &mut Separator<'_>,
        placements: &[PlacementId],
    ) -> Result<Verdict, ApartError> {
        let verdict = separator.take_apart(&self.pieces(placements))?;
        Ok(self.packer.confirm(placements, verdict))
    }

    /// The verdict on a class of packings that may be several assemblies. `placements` becomes the
    /// packing of the class that comes apart soonest.
    pub(super) fn test_every_way_round(
        &self,
        separator: &mut Separator<'_>,
        placements: &mut Vec<PlacementId>,
    ) -> Result<Verdict, ApartError> {
        let rank = |verdict: &Verdict| match verdict {
            Verdict::Apart(disassembly) => (0, disassembly.level().first()),
            Verdict::Undecided(_) => (1, 0),
            Verdict::Locked => (2, 0),
        };
        let mut best = self.test(separator, placements)?;
        let Ok(stock) = &self.packer.stock else { return Ok(best) };
        let mut images = self.packer.images(stock, placements);
        images.retain(|image| image != placements);
        images.sort_unstable();
        images.dedup();
        for image in images {
            if rank(&best) <= (0, 1) {
                break;
            }
            let verdict = self.test(separator, &image)?;
            if rank(&verdict) < rank(&best) {
                best = verdict;
                *placements = image;
            }
        }
        Ok(best)
    }

    /// The pieces in the order of the packing's placements.
    fn pieces(&self, placements: &[PlacementId]) -> Vec<Placed> {
        let board = &self.packer.board;
        let mut pieces = Vec::with_capacity(self.placed.len() + placements.len());
        pieces.extend(&self.placed);
        pieces.extend(named(self.packer.puzzle, board, placements).into_iter().filter_map(
            |(_, placement)| {
                let (pose, head) = self.poses[board.run_index(placement)]?;
                Some(Placed {
                    pose,
                    origin: board.cells[board.cells_of(placement)[0] as usize].0 - head,
                })
            },
        ));
        pieces
    }
}
