//! The counter that follows the definitions word for word.

use std::collections::BTreeSet;

use cubarium_polycube::{Face, Isometry, Symmetry};

use crate::{Cell, Colour, Puzzle, Shape, Site};

const MOST_STEPS: usize = 6000;
const MOST_PACKINGS: usize = 600;

/// Each piece's kind and cells.
pub(super) type Packing = BTreeSet<(usize, Shape<Colour>)>;

pub(super) struct Naive {
    /// By piece: the first piece with its shape.
    pub(super) kinds: Vec<usize>,
    pub(super) packings: BTreeSet<Packing>,
    placements: Vec<(usize, Shape<Colour>)>,
    maps: Vec<Isometry>,
}

impl Naive {
    /// Lists every packing, unless there are too many.
    pub(super) fn of(puzzle: &Puzzle) -> Option<Self> {
        let room = puzzle.room();
        let allowed = || {
            Symmetry::all().filter(|symmetry| puzzle.flip || symmetry.face(Face::Up) == Face::Up)
        };
        let turns = || allowed().filter(|symmetry| symmetry.is_rotation());
        let forms: Vec<Shape<Colour>> =
            puzzle.pieces.iter().map(|piece| piece.shape.canonical(turns())).collect();
        let kinds: Vec<usize> = forms
            .iter()
            .map(|form| forms.iter().position(|other| other == form).unwrap())
            .collect();
        let mut placements = Vec::new();
        for kind in (0..kinds.len()).filter(|&piece| kinds[piece] == piece) {
            for (shape, anchor) in forms[kind]
                .orientations(turns())
                .iter()
                .flat_map(|shape| room.cells().map(move |anchor| (shape, anchor)))
            {
                let placed = shape.shifted(anchor - shape.cells().next().unwrap());
                if placed.iter().all(|(cell, colour)| {
                    room.get(cell).is_some_and(|site| puzzle.allows(colour, site.colour))
                }) {
                    placements.push((kind, placed));
                }
            }
        }
        let mut naive =
            Self { kinds, packings: BTreeSet::new(), placements, maps: room.symmetries(allowed()) };

        let bounds = |kind: usize| {
            let counts = puzzle
                .pieces
                .iter()
                .zip(&naive.kinds)
                .filter(|(_, own)| **own == kind)
                .map(|(piece, _)| &piece.count);
            counts.fold((0, 0), |(least, most), count| {
                (least + *count.start() as usize, most + *count.end() as usize)
            })
        };
        let copies =
            |packing: &Packing, kind: usize| packing.iter().filter(|(own, _)| *own == kind).count();
        let mut open: Vec<(Packing, Shape<Site>, u32)> = vec![(Packing::new(), room, 0)];
        let mut packings = BTreeSet::new();
        for _ in 0..MOST_STEPS {
            let Some((packing, left, holes)) = open.pop() else {
                naive.packings = packings;
                return Some(naive).filter(|naive| naive.packings.len() <= MOST_PACKINGS);
            };
            let Some((first, site)) = left.iter().next() else {
                packings.extend(
                    naive
                        .kinds
                        .iter()
                        .all(|&kind| copies(&packing, kind) >= bounds(kind).0)
                        .then_some(packing),
                );
                continue;
            };
            if site.is_optional && puzzle.max_holes.is_none_or(|most| holes < most) {
                open.push((packing.clone(), left.filtered(|cell, _| cell != first), holes + 1));
            }
            for (kind, shape) in naive.placements.iter().filter(|(_, shape)| {
                shape.contains(first) && shape.cells().all(|cell| left.contains(cell))
            }) {
                if copies(&packing, *kind) < bounds(*kind).1 {
                    let longer = packing.iter().cloned().chain([(*kind, shape.clone())]).collect();
                    open.push((
                        longer,
                        left.filtered(|cell: Cell, _| !shape.contains(cell)),
                        holes,
                    ));
                }
            }
        }
        None
    }

    /// The least of `among` that a map makes of a packing.
    fn least(
        &self,
        packing: &Packing,
        with_reflections: bool,
        among: &BTreeSet<Packing>,
    ) -> Packing {
        assert!(among.contains(packing), "{packing:?} is no packing");
        let image = |&map: &Isometry| -> Option<Packing> {
            packing
                .iter()
                .map(|(_, shape)| shape.moved(map))
                .map(|moved| self.placements.iter().find(|(_, shape)| *shape == moved).cloned())
                .collect()
        };
        let maps = self.maps.iter().filter(|map| with_reflections || map.symmetry.is_rotation());
        maps.filter_map(image).filter(|image| among.contains(image)).min().unwrap()
    }

    pub(super) fn class(&self, packing: &Packing, with_reflections: bool) -> Packing {
        self.least(packing, with_reflections, &self.packings)
    }

    pub(super) fn classes(&self) -> Vec<Packing> {
        self.packings
            .iter()
            .map(|packing| self.class(packing, true))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// The three counts, if `packings` were all there is.
    pub(super) fn counts(&self, packings: &BTreeSet<Packing>) -> [usize; 3] {
        let classes = |with_reflections: bool| {
            packings
                .iter()
                .map(|packing| self.least(packing, with_reflections, packings))
                .collect::<BTreeSet<_>>()
                .len()
        };
        [classes(true), classes(false), packings.len()]
    }
}
