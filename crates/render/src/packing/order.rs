//! An order in which to build a packing for which none is given.
//!
//! It is found backwards, by taking out one part at a time along a straight line. Taking a part out
//! never blocks another, so any choice is as good as any other for getting to the end, and the
//! choice can go to what is easiest by hand.

use std::cmp::Reverse;

use cubarium_polycube::{Axis, Cell, Face};

use super::{Part, Slide};

/// The ways out, the handiest first. Nothing rests on a part that lifts out, and the front and the
/// right are the sides that a picture shows.
const WAYS: [Face; 6] = [Face::Up, Face::Front, Face::Right, Face::Back, Face::Left, Face::Down];

/// Slides that take out all parts but the last. Where parts interlock, a slide has no direction.
pub(super) fn straight_out(parts: &[Part]) -> Vec<Slide> {
    // For each axis, the cells by the line that they are on, and then by their place along it.
    let key = |cell: Cell, axis: Axis| {
        let mut coordinates = cell.to_array();
        coordinates.swap(axis as usize, 2);
        coordinates
    };
    let lines = Axis::ALL.map(|axis| {
        let mut cells: Vec<([i32; 3], usize)> = (parts.iter().enumerate())
            .flat_map(|(index, part)| part.cells.cells().map(move |cell| (key(cell, axis), index)))
            .collect();
        cells.sort_unstable();
        cells
    });
    let is_free = |part: usize, way: Face, is_in: &[bool]| {
        let line = &lines[way.axis() as usize];
        parts[part].cells.cells().all(|cell| {
            let own = key(cell, way.axis());
            let (before, after) = line.split_at(line.partition_point(|(other, _)| *other < own));
            let is_in_line = |(other, _): &&([i32; 3], usize)| other[..2] == own[..2];
            let is_clear = |&(_, other): &([i32; 3], usize)| other == part || !is_in[other];
            if way == way.axis().face() {
                after.iter().take_while(is_in_line).all(is_clear)
            } else {
                before.iter().rev().take_while(is_in_line).all(is_clear)
            }
        })
    };

    let mut left: Vec<usize> = (0..parts.len()).collect();
    left.sort_by_cached_key(|&part| {
        parts[part].cells.cells().map(|cell| (cell.z, Reverse(cell.y), Reverse(cell.x))).max()
    });
    let mut is_in = vec![true; parts.len()];
    let mut slides = Vec::new();
    while left.len() > 1 {
        let free = WAYS.into_iter().find_map(|way| {
            Some((left.iter().position(|&part| is_free(part, way, &is_in))?, way.normal()))
        });
        let (place, offset) = free.unwrap_or_default();
        let part = left.remove(place);
        is_in[part] = false;
        slides.push(Slide::new([part], offset).leaving());
    }
    slides
}

#[cfg(test)]
mod tests {
    use cubarium_polycube::Shape;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::Swatch;

    #[test]
    fn a_part_goes_a_way_that_is_clear_whenever_there_is_one() {
        let mut directed = 0;
        let mut locked = 0;
        for seed in 0..100 {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let cube = Shape::cuboid([3, 3, 3]);
            let owners = Shape::labelled(cube.cells().map(|cell| (cell, rng.random_range(0..9u8))));
            let parts: Vec<Part> = (0..9)
                .map(|part| Part::new("", Swatch::plain(""), owners.filtered(|_, own| own == part)))
                .collect();
            let mut rest = owners;
            let slides = straight_out(&parts);
            let mut left: Vec<usize> = (0..9).collect();
            for slide in &slides {
                let is_clear = |part: usize, step: Cell| {
                    parts[part].cells.cells().all(|cell| {
                        [cell + step, cell + step + step]
                            .iter()
                            .all(|&at| rest.get(at).is_none_or(|own| usize::from(own) == part))
                    })
                };
                if slide.offset == Cell::default() {
                    let is_stuck =
                        |&part: &usize| WAYS.iter().all(|way| !is_clear(part, way.normal().into()));
                    assert!(left.iter().all(is_stuck), "seed {seed}");
                    locked += 1;
                } else {
                    assert!(is_clear(slide.parts[0], slide.offset), "seed {seed}");
                    directed += 1;
                }
                rest = rest.filtered(|_, own| usize::from(own) != slide.parts[0]);
                left.retain(|&part| part != slide.parts[0]);
            }
            assert_eq!(left.len(), 1);
        }
        assert!(directed > 100 && locked > 0, "{directed} and {locked}");
    }
}
