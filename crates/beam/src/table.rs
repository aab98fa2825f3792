//! A byte for each of a fixed set of keys, found by a perfect hash.
//!
//! A key picks a bucket, which holds a *pilot*: the number of a hash that takes its keys to bytes of their own.

use fixedbitset::FixedBitSet;

/// The bytes for each bucket, and the share of them that is used.
const BUCKET: usize = 4;
const LOAD: f64 = 0.88;

/// Two bytes for each pilot, and then the values. A key that is not one of the set gets any value.
#[derive(Debug)]
pub(crate) struct Table(pub(crate) Vec<u8>);

/// A number below `size`, by the upper bits of a hash.
#[inline]
pub(crate) fn within(hash: u64, size: usize) -> usize {
    (((hash >> 32) * size as u64) >> 32) as usize
}

/// A key without its lowest byte, which a table does not tell keys apart by.
#[inline]
pub(crate) fn known_part(key: u64) -> u64 {
    key & !0xff
}

#[inline]
fn slot(key: u64, pilot: u16, size: usize) -> usize {
    let salt = u64::from(pilot).wrapping_mul(0x517c_c1b7_2722_0a95);
    within((known_part(key) ^ salt).wrapping_mul(0x9e37_79b9_7f4a_7c15), size)
}

impl Table {
    /// The keys must differ, and look random.
    pub(crate) fn new(mut all: Vec<(u64, u8)>) -> Self {
        all.sort_unstable_by_key(|entry| entry.0);
        let mut buckets = (all.len() as f64 / LOAD) as usize / BUCKET + 1;
        loop {
            match Self::with_buckets(&all, buckets) {
                Some(table) => return table,
                None => buckets += buckets / 8 + 1,
            }
        }
    }

    /// Gives each bucket, the fullest first, the first pilot that takes its keys to free bytes.
    fn with_buckets(sorted: &[(u64, u8)], count: usize) -> Option<Self> {
        let (mut pilots, mut values) = (vec![[0; 2]; count], vec![0; count * BUCKET]);
        let mut buckets =
            Vec::from_iter(sorted.chunk_by(|a, b| within(a.0, count) == within(b.0, count)));
        buckets.sort_by_key(|bucket| std::cmp::Reverse(bucket.len()));
        let mut taken = FixedBitSet::with_capacity(values.len());
        let mut slots = Vec::new();
        for bucket in buckets {
            let fits = |&pilot: &u16| {
                slots.clear();
                bucket.iter().map(|entry| slot(entry.0, pilot, values.len())).all(|slot| {
                    let is_free = !taken.contains(slot) && !slots.contains(&slot);
                    slots.push(slot);
                    is_free
                })
            };
            pilots[within(bucket[0].0, count)] = (0..=u16::MAX).find(fits)?.to_le_bytes();
            for (&slot, &(_, value)) in slots.iter().zip(bucket) {
                taken.insert(slot);
                values[slot] = value;
            }
        }
        Some(Self([pilots.as_flattened(), &values].concat()))
    }

    fn halves(&self) -> (&[[u8; 2]], &[u8]) {
        let (pilots, values) = self.0.split_at(self.0.len() / (2 + BUCKET) * 2);
        (pilots.as_chunks().0, values)
    }

    pub(crate) fn largest(&self) -> u8 {
        self.halves().1.iter().copied().max().unwrap_or(0)
    }

    /// Puts each key's value in its place. There are two passes, so that the cache misses of each overlap.
    #[inline]
    pub(crate) fn look_up(&self, keys: &mut [u64]) {
        let (pilots, values) = self.halves();
        for key in &mut *keys {
            let pilot = u16::from_le_bytes(pilots[within(*key, pilots.len())]);
            *key = slot(*key, pilot, values.len()) as u64;
        }
        keys.iter_mut().for_each(|key| *key = values[*key as usize].into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys::mix;

    #[test]
    fn every_key_has_its_own_value() {
        for count in [1, 2, 5, 100, 20_000] {
            let table = Table::new((0..count).map(|own| (mix(own), own as u8)).collect());
            let mut keys = Vec::from_iter((0..count).map(mix));
            table.look_up(&mut keys);
            assert!(keys.into_iter().eq((0..count).map(|own| own % 256)), "{count}");
        }
    }
}
