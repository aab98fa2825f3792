//! The places that groups have for the copies of equal pieces, as a flow network.
//!
//! A copy that stays in a group must be some piece that has room in that group. Beyond its least
//! count, a piece can only take the copies that the packing has beyond its kind's least:
//!
//! ```text
//! Copies(kind, group) -> Room(piece, group) -> Piece -> End
//!                                                 '-> Spare(kind) -> End
//! ```

use std::collections::{BTreeMap, BTreeSet};

use crate::Packer;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Node {
    End,
    Copies(usize, u32),
    Room(usize, u32),
    Piece(usize),
    Spare(usize),
}

/// What each edge can still carry. What an edge does carry is on its reverse.
#[derive(Clone, Default)]
pub(super) struct Places(BTreeMap<Node, BTreeMap<Node, u64>>);

impl Places {
    /// The places in a packing that has so many `copies` of each kind.
    pub(super) fn new(packer: &Packer<'_>, copies: &BTreeMap<usize, u64>) -> Self {
        let mut places = Self::default();
        for (&kind, &copies) in copies {
            let own = &packer.board.kinds[kind];
            *places.edge(Node::Spare(kind), Node::End) = copies.saturating_sub(own.least);
            for &member in &own.members {
                let piece = &packer.puzzle.pieces[member];
                let (least, most) = piece.count.clone().into_inner();
                *places.edge(Node::Piece(member), Node::End) = least.into();
                *places.edge(Node::Piece(member), Node::Spare(kind)) = (most - least).into();
                for group in &piece.groups {
                    let room = Node::Room(member, group.number);
                    *places.edge(Node::Copies(kind, group.number), room) = copies;
                    *places.edge(room, Node::Piece(member)) += u64::from(group.copies);
                }
            }
        }
        places
    }

    /// Finds a place in a group for one more copy of a kind. Earlier copies may become other pieces.
    pub(super) fn admit(&mut self, kind: usize, group: u32) -> bool {
        let mut seen = BTreeSet::new();
        let mut path = vec![Node::Copies(kind, group)];
        while let Some(&last) = path.last().filter(|&&last| last != Node::End) {
            seen.insert(last);
            let next = self.open_edges(last).find(|next| !seen.contains(next));
            match next {
                Some(next) => path.push(next),
                None => _ = path.pop(),
            }
        }
        for step in path.windows(2) {
            *self.edge(step[0], step[1]) -= 1;
            *self.edge(step[1], step[0]) += 1;
        }
        !path.is_empty()
    }

    /// Hands out the piece of one of the copies that were admitted.
    pub(super) fn take(&mut self, kind: usize, group: u32) -> Option<usize> {
        let copies = Node::Copies(kind, group);
        let is_taken = |room: &&Node| self.open_edges(**room).any(|back| back == copies);
        let room @ Node::Room(piece, _) = *self.0.get(&copies)?.keys().find(is_taken)? else {
            return None;
        };
        *self.edge(room, copies) -= 1;
        Some(piece)
    }

    fn edge(&mut self, from: Node, to: Node) -> &mut u64 {
        self.0.entry(from).or_default().entry(to).or_default()
    }

    fn open_edges(&self, from: Node) -> impl Iterator<Item = Node> {
        self.0.get(&from).into_iter().flatten().filter(|&(_, &left)| left > 0).map(|(&to, _)| to)
    }
}
