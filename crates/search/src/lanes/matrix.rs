//! A problem compiled for the bit-sliced engine.

use hashbrown::HashMap;

use super::plane::{GROUP, LANES, Plane};
use crate::incidence::Incidence;
use crate::packed::{Field, NodeLayout};

/// Past these sizes a batch no longer fits the caches, and the sparse engine is faster.
const MAX_ITEMS: usize = 4096;
const MAX_USES: usize = 1 << 21;
const MAX_GATES: usize = 1 << 15;
/// A walk holds a batch of nodes at every depth. Past this many bytes of them, it is too deep.
const MAX_PATH_BYTES: usize = 8 << 20;
/// A node is taken to have one child for each so many options of a mean anchor, and at least two.
const OPTIONS_PER_CHILD: usize = 8;
/// Options up to this long are padded to one length, so that the loops over them unroll.
pub(super) const MAX_STRIDE: usize = 8;
/// The kernel is compiled for no shorter options.
const MIN_STRIDE: usize = 4;

/// The number of a plane. An option is alive in the lanes where all its gates are set.
///
/// The first gates are the bits of a node, then come one that is always set and the thresholds.
pub(super) type Gate = u16;

/// The words of nodes, and the candidates, that a level gathers before it is expanded.
pub(super) const LEVEL_WORDS: usize = 32 * LANES;
pub(super) const LEVEL_CANDIDATES: usize = 1 << 16;

/// A gate that is set where a field holds `least` or more.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threshold {
    pub(super) field: Field,
    pub(super) least: u32,
}

/// An item other than an anchor that must be used.
#[derive(Clone, Debug)]
pub(super) struct RequiredItem {
    /// Set where the item needs more uses.
    pub(super) owed: Gate,
    /// The gates through which options use it.
    pub(super) through: Vec<Gate>,
}

#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    pub(super) layout: NodeLayout,
    pub(super) options: usize,
    /// The gates of all options, one after another.
    pub(super) gates: Vec<Gate>,
    /// The common length of options in `gates`, or 0 if `offsets` must be read.
    pub(super) stride: usize,
    pub(super) offsets: Vec<u32>,
    /// For each word of a node, what each option takes from it.
    pub(super) deltas: Vec<Vec<u64>>,
    pub(super) thresholds: Vec<Threshold>,
    pub(super) required_items: Vec<RequiredItem>,
    /// Where each gate's list of live options begins in a batch's scratch, and then its size.
    pub(super) list_offsets: Vec<u32>,
    /// The most options in a solution, and the children that a node is expected to have.
    depth: usize,
    children: usize,
}

impl Matrix {
    /// Compiles the problem, if it suits this engine.
    pub(crate) fn new(problem: &Incidence) -> Option<Self> {
        if problem.item_count() > MAX_ITEMS || problem.all_uses().len() > MAX_USES {
            return None;
        }
        let layout = NodeLayout::new(problem)?;
        let words = layout.words();
        let always = 64 * words;
        let mut thresholds: Vec<Threshold> = Vec::new();
        let mut known: HashMap<(usize, u32), usize> = HashMap::new();
        let mut gate_for = |field: Field, least: u32| -> Gate {
            if field.width == 1 && least == 1 {
                return field.bit as Gate;
            }
            *known.entry((field.bit, least)).or_insert_with(|| {
                thresholds.push(Threshold { field, least });
                always + thresholds.len()
            }) as Gate
        };

        let longest = problem.options().map(|option| problem.uses(option).len()).max().unwrap_or(0);
        let stride = if longest <= MAX_STRIDE { longest.max(MIN_STRIDE) } else { 0 };
        let mut gates: Vec<Gate> = Vec::new();
        let mut offsets = vec![0];
        let mut deltas = vec![vec![0; problem.option_count()]; words];
        let mut through: Vec<Vec<Gate>> = vec![Vec::new(); problem.item_count()];
        for option in problem.options() {
            for used in problem.uses(option) {
                let field = layout.fields[used.item.index()];
                let gate = gate_for(field, used.times);
                gates.push(gate);
                deltas[field.bit / 64][option.index()] |= u64::from(used.times) << (field.bit % 64);
                if field.bit >= layout.anchors && !through[used.item.index()].contains(&gate) {
                    through[used.item.index()].push(gate);
                }
            }
            gates.resize(gates.len().max(offsets.len() * stride), always as Gate);
            offsets.push(gates.len() as u32);
        }
        let required_items: Vec<RequiredItem> =
            (layout.fields.iter().zip(problem.bounds()).zip(through))
                .filter(|((field, bounds), _)| field.bit >= layout.anchors && bounds.least > 0)
                .map(|((&field, _), through)| RequiredItem {
                    owed: gate_for(field, field.slack + 1),
                    through,
                })
                .collect();

        let gate_count = always + 1 + thresholds.len();
        if gate_count > MAX_GATES {
            return None;
        }
        let mut list_offsets = vec![GROUP as u32; gate_count + 1];
        gates.iter().for_each(|&gate| list_offsets[usize::from(gate) + 1] += 1);
        list_offsets[0] = 0;
        (0..gate_count).for_each(|gate| list_offsets[gate + 1] += list_offsets[gate]);
        let options = problem.option_count();
        let anchors_by_option = problem.options().map(|option| {
            let bits = problem.uses(option).iter().map(|used| layout.fields[used.item.index()].bit);
            bits.filter(|&bit| bit < layout.anchors).count()
        });
        let anchors_by_option: Vec<usize> = anchors_by_option.collect();
        let depth = layout.anchors / anchors_by_option.iter().copied().min().unwrap_or(1);
        let options_per_anchor = anchors_by_option.iter().sum::<usize>() / layout.anchors.max(1);
        Some(Self {
            depth,
            children: (options_per_anchor / OPTIONS_PER_CHILD).max(2),
            layout,
            options,
            gates,
            stride,
            offsets,
            deltas,
            thresholds,
            required_items,
            list_offsets,
        })
    }

    fn node_bytes(&self) -> usize {
        size_of::<u64>() * (self.layout.words() + 1)
    }

    /// Whether its solutions are so long that the sparse engine, which holds one node, serves better.
    pub(crate) fn is_deep(&self) -> bool {
        self.depth * LANES * self.node_bytes() > MAX_PATH_BYTES
    }

    /// The memory that a walker is expected to take at most.
    pub(crate) fn walker_bytes(&self) -> u64 {
        let gathered = (LEVEL_WORDS / self.layout.words()).max(LANES);
        let candidates = (self.options * gathered / LANES).min(LEVEL_CANDIDATES + self.options);
        let level = (gathered + LANES * self.children) * self.node_bytes() + 4 * candidates;
        let batch =
            2 * size_of::<Plane>() * (self.options + self.gate_count()) + 4 * self.gates.len();
        self.depth as u64 * level as u64 + batch as u64
    }

    pub(super) fn gate_count(&self) -> usize {
        self.list_offsets.len() - 1
    }

    /// The gate that is set in every lane that holds a node.
    pub(super) fn occupied(&self) -> usize {
        64 * self.layout.words()
    }

    /// An option's gates. `STRIDE` must be `self.stride`.
    #[inline(always)]
    pub(super) fn gates_of<const STRIDE: usize>(&self, option: u32) -> &[Gate] {
        let option = option as usize;
        if STRIDE == 0 {
            &self.gates[self.offsets[option] as usize..self.offsets[option + 1] as usize]
        } else {
            &self.gates[option * STRIDE..][..STRIDE]
        }
    }
}
