//! Boxes, checked against the limits before they are made.

use cubarium_files::FileError;
use cubarium_pack::{PuzzleError, Shape, Site, limits};

use crate::limits::BOX_CELLS;

/// Reads the size of a box, such as `3x4x5` or `6×10`.
pub fn parse_box(text: &str) -> Result<Shape<Site>, FileError> {
    let sides: Option<Vec<i64>> =
        text.split(['x', 'X', '×', '*', ',']).map(|side| side.trim().parse().ok()).collect();
    cuboid(&sides.ok_or_else(|| FileError::new("expected a size such as 3x4x5 or 6x10"))?)
        .map_err(FileError::new)
}

/// The box with two or three sides.
pub(crate) fn cuboid(sides: &[i64]) -> Result<Shape<Site>, String> {
    let sides = match *sides {
        [x, y] => [x, y, 1],
        [x, y, z] => [x, y, z],
        _ => return Err(format!("a box has two or three sides, not {}", sides.len())),
    };
    if sides.iter().any(|&side| side < 1) {
        return Err("each side of a box must be at least 1".to_owned());
    }
    let cells = sides.iter().fold(1, |cells: u128, &side| cells.saturating_mul(side as u128));
    if cells > limits::CELLS as u128 {
        return Err(PuzzleError::TooManyCells(cells).to_string());
    }
    Ok(Shape::cuboid(sides.map(|side| side as i32)).relabelled(|_, ()| Site::default()))
}

/// The number of cells in the box around a shape.
pub(crate) fn box_volume<L: Copy + Ord>(shape: &Shape<L>) -> u128 {
    shape.extent().iter().map(|&side| side as u128).product()
}

/// Every cell of the box around a shape, in reading order, as a label or as a gap.
pub(crate) fn voxels<L: Copy + Ord>(shape: &Shape<L>) -> Result<Vec<Option<L>>, FileError> {
    if box_volume(shape) > BOX_CELLS {
        return Err(FileError::new(format!(
            "a shape is too spread out for this format: the box around it has over {BOX_CELLS} cells"
        )));
    }
    let origin = shape.origin();
    let [wide, deep, _] = shape.extent();
    let mut voxels = vec![None; box_volume(shape) as usize];
    for (cell, label) in shape.iter() {
        let [x, y, z] = (cell - origin).to_array();
        voxels[(x + wide * (y + deep * z)) as usize] = Some(label);
    }
    Ok(voxels)
}
