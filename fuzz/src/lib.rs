//! What the fuzz targets share.

use cubarium_twist_formats::twist::job::Bytes;
use cubarium_twist_formats::twist::{Job, Puzzle};

/// One thread, and little memory.
pub fn job() -> Job {
    Job::new().with_threads(1).with_memory(Bytes(32 << 20))
}

/// The built-in twisty puzzle of this name.
pub fn twisty(name: &str) -> Puzzle {
    let file = cubarium_twist_formats::BUILT_INS.iter().find(|file| file.name == name).unwrap();
    cubarium_twist_formats::read(file.text).unwrap()
}

/// Some true bytes after changes of four bytes each: a place, what to do there, and a value.
/// Random bytes would never get past a stored format's first check.
pub fn changed(bytes: &[u8], changes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for &[low, high, action, value] in changes.as_chunks::<4>().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % bytes.len().max(1);
        match action % 8 {
            0 => bytes.insert(at, value),
            1 => bytes.truncate(at),
            _ if bytes.is_empty() => {}
            2 => drop(bytes.remove(at)),
            _ => bytes[at] = value,
        }
    }
    bytes
}

/// A small pool of pieces with several sets, symmetric packings and a mirror pair.
pub fn packing() -> cubarium_pack_formats::pack::Puzzle {
    use cubarium_pack_formats::pack::{Definition, Puzzle, Shape};
    let pieces = cubarium_pack_formats::PieceList::named("tetracubes").unwrap().pieces;
    let pieces = pieces.into_iter().skip(3).map(|piece| piece.with_count(0..=2)).collect();
    Puzzle::new(Definition::new(&Shape::cuboid([2, 2, 3]), pieces)).unwrap()
}
