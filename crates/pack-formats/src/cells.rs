//! Lists of cells, as people type them.

use cubarium_pack::Shape;

/// Reads cells of two or three coordinates, between slashes, semicolons, spaces or brackets.
///
/// ```
/// use cubarium_pack_formats::pack::Shape;
/// use cubarium_pack_formats::parse_cells;
///
/// let domino = Some(Shape::cuboid([2, 1, 1]));
/// assert_eq!(parse_cells("0,0,0/1,0,0"), domino);
/// assert_eq!(parse_cells("(0, 0), (1, 0)"), domino);
/// assert_eq!(parse_cells("0,0,0,0"), None);
/// ```
pub fn parse_cells(text: &str) -> Option<Shape> {
    let text = text.replace(", ", ",");
    let words = text.split(|c: char| c.is_whitespace() || "/;()[]".contains(c));
    let words = words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty());
    words.map(cell).collect::<Option<Vec<[i32; 3]>>>().map(Shape::new)
}

fn cell(word: &str) -> Option<[i32; 3]> {
    let coordinates: Vec<i32> = word.split(',').map(|at| at.parse().ok()).collect::<Option<_>>()?;
    match coordinates[..] {
        [x, y] => Some([x, y, 0]),
        [x, y, z] => Some([x, y, z]),
        _ => None,
    }
}
