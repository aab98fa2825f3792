//! The sizes past which a file is refused, beside [those of each puzzle](cubarium_pack::limits).

use cubarium_files::FileError;

/// The most problems in a file, and the most shapes in one of BurrTools'.
pub const PROBLEMS: usize = 100_000;
/// The most faulty ones. Finding the line of each takes a pass over the file.
pub const FAULTS: usize = 100;
/// The most cells in all of a file's problems and stored solutions, where shapes can be reused.
pub const FILE_CELLS: usize = 1 << 24;
/// The most cells, filled or not, in the box around a shape that is written out cell by cell.
pub const BOX_CELLS: u128 = 1 << 24;

/// The most colours in a file.
pub const COLOURS: u8 = 63;

/// The deepest nesting of XML. A stored disassembly nests once for each piece.
pub const XML_DEPTH: usize = 200;
/// The most tags and attributes in XML.
pub const XML_MARKS: usize = 4_000_000;

/// Takes problems or shapes as they are read, while they are within the limits.
pub(crate) fn gather<T>(
    items: impl Iterator<Item = Result<T, FileError>>,
    cells_of: impl Fn(&T) -> usize,
) -> Result<Vec<Result<T, FileError>>, FileError> {
    let mut gathered = Vec::new();
    let mut cells = 0;
    let mut faults = Vec::new();
    for item in items {
        match &item {
            Ok(item) => cells += cells_of(item),
            Err(fault) => faults.push(fault.clone()),
        }
        if faults.len() > FAULTS {
            let first = faults.swap_remove(0);
            return Err(
                first.saying(format!("{}; the file has over {FAULTS} faults", first.message()))
            );
        } else if cells > FILE_CELLS {
            return Err(FileError::new(format!(
                "the file's shapes have over {FILE_CELLS} cells in all"
            )));
        } else if gathered.len() == PROBLEMS {
            return Err(FileError::new(format!("the file has over {PROBLEMS} problems or shapes")));
        }
        gathered.push(item);
    }
    Ok(gathered)
}
