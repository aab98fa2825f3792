//! The counts below the nodes of one small table that a walk has finished.
//!
//! Pieces that differ only where no other piece comes leave the same options alive, and so do the
//! same pieces in exchanged places. A settled node's open anchors are those that have live options,
//! so its options and its stock say all that lies below it.

use std::sync::Arc;

use hashbrown::HashTable;

use super::block::Block;
use super::node::Node;
use super::table::{Table, mixed};

/// The memory at which it is emptied, with the room that its vectors take to grow.
pub(super) const MOST_BYTES: usize = 8 << 20;
/// A larger tree is not remembered, so that a leg's sums grow too slowly ever to overflow.
const MOST_NODES: u64 = 1 << 20;

/// What lies below a node. Its nodes are counted each time, so that work does not depend on what
/// a thread happens to remember.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Subtree {
    pub(super) nodes: u64,
    pub(super) solutions: u64,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    hash: u64,
    /// Its node's place in the keys.
    number: u32,
    nodes: u32,
    solutions: u32,
}

#[derive(Debug, Default)]
pub(super) struct Memo {
    table: Option<Arc<Table>>,
    entries: HashTable<Entry>,
    live: Vec<Block>,
    stock: Vec<u32>,
}

impl Memo {
    /// Forgets all, unless it is about this table.
    pub(super) fn turn_to(&mut self, table: &Arc<Table>) {
        if !self.table.as_ref().is_some_and(|own| Arc::ptr_eq(own, table)) {
            *self = Self { table: Some(Arc::clone(table)), ..Self::default() };
        }
    }

    #[inline(always)]
    pub(super) fn recall(&self, node: &Node) -> Option<Subtree> {
        let hash = hash(node);
        let is_same = |entry: &Entry| {
            let number = entry.number as usize;
            entry.hash == hash
                && self.live[number * node.live.len()..].starts_with(&node.live)
                && self.stock[number * node.stock.len()..].starts_with(&node.stock)
        };
        let entry = self.entries.find(hash, is_same)?;
        Some(Subtree { nodes: entry.nodes.into(), solutions: entry.solutions.into() })
    }

    pub(super) fn remember(&mut self, node: &Node, Subtree { nodes, solutions }: Subtree) {
        if nodes > MOST_NODES {
            return;
        }
        let each = size_of_val(&node.live[..]) + size_of_val(&node.stock[..]) + size_of::<Entry>();
        if 2 * each * self.entries.len() > MOST_BYTES {
            self.entries.clear();
            self.live.clear();
            self.stock.clear();
        }
        let entry = Entry {
            hash: hash(node),
            number: self.entries.len() as u32,
            nodes: nodes as u32,
            solutions: solutions as u32,
        };
        self.entries.insert_unique(entry.hash, entry, |entry| entry.hash);
        self.live.extend(&node.live);
        self.stock.extend(&node.stock);
    }
}

#[inline(always)]
fn hash(node: &Node) -> u64 {
    let stock = node.stock.iter().fold(0u64, |sum, &left| sum.rotate_left(5) ^ u64::from(left));
    node.live.iter().fold(stock, |sum, &block| mixed(sum, block))
}
