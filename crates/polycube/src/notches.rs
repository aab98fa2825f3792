//! Which shapes a saw can make.

use crate::{Axis, Shape};

impl<L: Copy + Ord> Shape<L> {
    /// Whether a saw can make it from a plain stick, by straight cuts across the stick's length that
    /// each come in from one side. The stick is the box around it, and runs along a longest side.
    pub fn is_notchable(&self) -> bool {
        let shape = self.normalised();
        let extent = self.extent();
        let is_notchable_along = |length: Axis| {
            let across: Vec<Axis> = Axis::ALL.into_iter().filter(|&axis| axis != length).collect();
            // All that a saw can take from a slice is what lies outside the box around its cells.
            (0..extent[length as usize]).all(|at| {
                let slice = shape.filtered(|cell, _| cell.along(length) == at);
                let area: i64 =
                    across.iter().map(|&axis| i64::from(slice.extent()[axis as usize])).product();
                area == slice.len() as i64
            })
        };
        Axis::ALL
            .into_iter()
            .filter(|&axis| extent.iter().all(|&side| side <= extent[axis as usize]))
            .any(is_notchable_along)
    }
}
