//! A board's placements as pieces that can slide.

use cubarium_apart::{ApartError, Kit, Placed, PoseId, Separator, Verdict};

use crate::board::PlacementId;
use crate::packing::named;
use crate::{Cell, Group, Packer};

pub(super) struct Rig<'a> {
    packer: &'a Packer<'a>,
    pub(super) kit: Kit,
    /// The pieces that were placed beforehand.
    placed: Vec<Placed>,
    /// By run: its pose, and the step from its origin to its first cell. A run may have no placement.
    poses: Vec<Option<(PoseId, Cell)>>,
}

impl<'a> Rig<'a> {
    pub(super) fn new(packer: &'a Packer<'a>) -> Result<Self, ApartError> {
        let (puzzle, board, mut kit) = (packer.puzzle, &packer.board, Kit::new());
        let mut placed = Vec::new();
        for piece in &puzzle.placed {
            let kind = kit.add_base(piece.group.map(|number| Group { number, copies: 1 }));
            placed.push(Placed {
                pose: kit.add_pose(kind, &piece.cells.unlabelled())?,
                origin: piece.cells.origin(),
            });
        }
        let groups = |members: &'a [usize]| {
            members.iter().flat_map(|&piece| puzzle.pieces[piece].groups.iter().copied())
        };
        let kinds: Vec<_> =
            board.kinds.iter().map(|kind| kit.add_kind(groups(&kind.members))).collect();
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

    /// The verdict on a class of packings.
    ///
    /// Classes follow the symmetries of the room that placed pieces leave, which those pieces need
    /// not have: a box has its opening on one side. So with placed pieces every packing of the class
    /// is tested, and `placements` becomes the one that comes apart soonest.
    pub(super) fn test(
        &self,
        separator: &mut Separator<'_>,
        placements: &mut Vec<PlacementId>,
    ) -> Result<Verdict, ApartError> {
        let rank = |verdict: &Verdict| match verdict {
            Verdict::Apart(disassembly) => (0, disassembly.level().first()),
            Verdict::Undecided(_) => (1, 0),
            Verdict::Locked => (2, 0),
        };
        let mut best = separator.take_apart(&self.pieces(placements))?;
        let Some(stock) = self.packer.stock.as_ref().ok().filter(|_| !self.placed.is_empty())
        else {
            return Ok(best);
        };
        let mut images = self.packer.images(stock, placements);
        images.retain(|image| image != placements);
        images.sort_unstable();
        images.dedup();
        for image in images {
            if rank(&best) <= (0, 1) {
                break;
            }
            let verdict = separator.take_apart(&self.pieces(&image))?;
            if rank(&verdict) < rank(&best) {
                (best, *placements) = (verdict, image);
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
