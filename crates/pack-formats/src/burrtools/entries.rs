//! Equal pieces as copies of one shape, which is how BurrTools knows that they are interchangeable.
//!
//! A shape's groups are open to all its copies. That is right for pieces that differ in their groups
//! only where no copy could then borrow the group of a piece that is left out or used elsewhere.

use std::collections::BTreeSet;

use cubarium_files::Losses;
use cubarium_pack::{Group, Piece, PieceKind, Puzzle};

/// Pieces that are written as copies of one shape.
pub(super) struct Entry {
    pub(super) members: Vec<usize>,
    pub(super) least: u64,
    pub(super) most: u64,
    pub(super) groups: Vec<Group>,
}

/// The shapes of a puzzle that has no placed pieces.
pub(super) fn entries(puzzle: &Puzzle, losses: &mut Losses) -> Vec<Entry> {
    let room = puzzle.target.len() as u64;
    let volume = |piece: &Piece| u64::from(*piece.count.start()) * piece.shape.len() as u64;
    let spare_room = room.saturating_sub(puzzle.pieces.iter().map(volume).sum());
    let taken: BTreeSet<u32> =
        puzzle.pieces.iter().flat_map(|piece| &piece.groups).map(|group| group.number).collect();
    let mut unused = (1..).filter(|number| !taken.contains(number));
    let entry = |members: Vec<usize>| {
        let pieces = || members.iter().map(|&piece| &puzzle.pieces[piece]);
        let least: u64 = pieces().map(|piece| u64::from(*piece.count.start())).sum();
        let most: u64 = pieces().map(|piece| u64::from(*piece.count.end())).sum();
        let groups = Group::summed(pieces().flat_map(|piece| piece.groups.clone()));
        // BurrTools keeps a place for every copy that is allowed, so few beyond the room are.
        let too_many = room / puzzle.pieces[members[0]].shape.len() as u64 + 1;
        Entry { members, least, most: most.min(least.max(too_many)), groups }
    };
    let mut entries = Vec::new();
    for kind in puzzle.kinds() {
        if !kind.has_mixed_groups {
            entries.push(entry(kind.pieces));
        } else if let Some(mut groups) = pooled_groups(puzzle, &kind, spare_room) {
            // With just one group, any number of copies could stay in it. A second stops that, and
            // holds nothing, since no other piece has it.
            if groups.len() == 1 {
                groups.extend(unused.next().map(|number| Group { number, copies: 1 }));
            }
            entries.push(Entry { groups, ..entry(kind.pieces) });
        } else {
            losses.of_meaning(true, "equal pieces with different groups as copies of one");
            entries.extend(kind.pieces.into_iter().map(|piece| entry(vec![piece])));
        }
    }
    entries
}

/// The groups of a kind's pieces as those of one shape, if they allow just the same.
fn pooled_groups(puzzle: &Puzzle, kind: &PieceKind, spare_room: u64) -> Option<Vec<Group>> {
    let mut pooled = Vec::new();
    for piece in kind.pieces.iter().map(|&piece| &puzzle.pieces[piece]) {
        let least = u64::from(*piece.count.start());
        let most = u64::from(*piece.count.end()).min(least + spare_room / piece.shape.len() as u64);
        let capped = |group: &Group| Group { copies: group.copies.min(most as u32), ..*group };
        let groups: Vec<Group> = piece.groups.iter().map(capped).collect();
        // Where no piece is compulsory, any copy can be this one.
        let at_hand = if *kind.count.start() == 0 { most } else { least };
        if groups.iter().map(|group| u64::from(group.copies)).sum::<u64>() > at_hand {
            return None;
        }
        pooled.extend(groups.into_iter().filter(|group| group.copies > 0));
    }
    Some(Group::summed(pooled))
}
