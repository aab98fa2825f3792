//! Lists of cells, as people type them.

use cubarium_pack::Cell;

/// Reads cells of two or three coordinates, between slashes, semicolons, spaces or brackets.
///
/// ```
/// use cubarium_pack_formats::parse_cells;
///
/// let domino = Some(vec![[0, 0, 0].into(), [1, 0, 0].into()]);
/// assert_eq!(parse_cells("0,0,0/1,0,0"), domino);
/// assert_eq!(parse_cells("(0, 0), (1, 0)"), domino);
/// assert_eq!(parse_cells("0,0,0,0"), None);
/// ```
pub fn parse_cells(text: &str) -> Option<Vec<Cell>> {
    let text = text.replace(", ", ",");
    let words = text.split(|c: char| c.is_whitespace() || "/;()[]".contains(c));
    let words = words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty());
    words.map(|word| cell(word).map(Cell::from)).collect()
}

fn cell(word: &str) -> Option<[i32; 3]> {
    let coordinates: Vec<i32> = word.split(',').map(|at| at.parse().ok()).collect::<Option<_>>()?;
    match coordinates[..] {
        [x, y] => Some([x, y, 0]),
        [x, y, z] => Some([x, y, z]),
        _ => None,
    }
}
