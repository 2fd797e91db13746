//! Numbers the distinct keys from 0, and stores each in about a byte a word.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use sprague_core::{Error, ErrorKind, MemoryClaim, Meter, Result};

pub(crate) type Id = u32;
/// Searches keep a flag in the top bit of an id.
pub(crate) const ID_LIMIT: Id = 1 << 31;
/// A large table takes seconds to rebuild, so the time limit is checked after this many keys.
const KEYS_BETWEEN_CHECKS: usize = 1 << 16;
/// The first table has room for this many keys.
const LEAST_CAPACITY: usize = 128;
/// A slot takes nine bytes, and one slot in eight stays empty.
const TABLE_BYTES_A_KEY: u64 = 11;

pub(crate) struct Keys {
    /// For each key its id, then its length and its words as variable-length integers.
    records: Vec<u8>,
    /// Where each id's record starts. The table holds the same, to save a lookup a cache miss.
    starts: Vec<usize>,
    table: HashTable<usize>,
    packed: Vec<u8>,
    claim: MemoryClaim,
    table_claim: MemoryClaim,
    meter: Meter,
}

impl Keys {
    pub(crate) fn new(meter: &Meter) -> Self {
        let [claim, table_claim] = [(); 2].map(|()| meter.claim("the search"));
        Self {
            records: Vec::new(),
            starts: Vec::new(),
            table: HashTable::new(),
            packed: Vec::new(),
            claim,
            table_claim,
            meter: meter.clone(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len()
    }

    /// The id of `key`: the next one, if the key is new.
    #[inline]
    pub(crate) fn id(&mut self, key: &[i64]) -> Result<Id> {
        if self.table.len() == self.table.capacity() {
            self.grow_table()?;
        }
        pack(key, &mut self.packed);
        let hash = hash(&self.packed);
        match self.find_packed(&self.packed, hash) {
            Some(id) => Ok(id),
            None => self.insert(hash),
        }
    }

    /// The id of `key`, if it has one.
    pub(crate) fn find(&self, key: &[i64]) -> Option<Id> {
        let mut packed = Vec::new();
        pack(key, &mut packed);
        self.find_packed(&packed, hash(&packed))
    }

    #[inline(always)]
    fn find_packed(&self, packed: &[u8], hash: u64) -> Option<Id> {
        // No packed key is the start of another, since each begins with its length.
        let &start =
            self.table.find(hash, |&start| self.records[start + 4..].starts_with(packed))?;
        Some(Id::from_le_bytes(self.records[start..].as_chunks().0[0]))
    }

    fn insert(&mut self, hash_of_new: u64) -> Result<Id> {
        let (id, start) = (self.starts.len() as Id, self.records.len());
        if id == ID_LIMIT {
            return Err(Error::new(ErrorKind::OutOfReach, "a search holds at most 2^31 positions"));
        }
        self.claim.reserve(&mut self.records, 4 + self.packed.len())?;
        self.claim.push(&mut self.starts, start)?;
        self.records.extend(id.to_le_bytes());
        self.records.extend_from_slice(&self.packed);
        self.table.insert_unique(hash_of_new, start, |_| unreachable!("there is room"));
        Ok(id)
    }

    /// Rebuilding in the order of the records reads memory in order, and needs no second table. An
    /// error leaves a table with no room, so the next lookup starts again.
    #[cold]
    fn grow_table(&mut self) -> Result<()> {
        let capacity = LEAST_CAPACITY.max(2 * self.len());
        self.table = HashTable::new();
        self.table_claim.resize(TABLE_BYTES_A_KEY * capacity as u64)?;
        let mut table = HashTable::with_capacity(capacity);
        for (id, &start) in self.starts.iter().enumerate() {
            if (id + 1).is_multiple_of(KEYS_BETWEEN_CHECKS) {
                self.meter.check()?;
            }
            let end = self.starts.get(id + 1).copied().unwrap_or(self.records.len());
            let hash = hash(&self.records[start + 4..end]);
            table.insert_unique(hash, start, |_| unreachable!("there is room"));
        }
        self.table = table;
        Ok(())
    }

    /// Replaces the contents of `key` with the key of `id`.
    pub(crate) fn get(&self, id: Id, key: &mut Vec<i64>) {
        let mut bytes = self.records[self.starts[id as usize] + 4..].iter();
        let mut next = || {
            let mut zigzag = 0;
            for (shift, &byte) in (0..).step_by(7).zip(&mut bytes) {
                zigzag |= u64::from(byte & 0x7F) << shift;
                if byte < 0x80 {
                    break;
                }
            }
            (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64)
        };
        key.clear();
        for _ in 0..next() {
            key.push(next());
        }
    }
}

#[inline]
fn pack(key: &[i64], packed: &mut Vec<u8>) {
    packed.clear();
    if key.iter().fold(key.len() as u64, |all, &word| all | word as u64) < 64 {
        packed.push(2 * key.len() as u8);
        packed.extend(key.iter().map(|&word| 2 * word as u8));
        return;
    }
    for &word in [key.len() as i64].iter().chain(key) {
        let mut zigzag = (word << 1 ^ word >> 63) as u64;
        while zigzag >= 0x80 {
            packed.push(zigzag as u8 | 0x80);
            zigzag >>= 7;
        }
        packed.push(zigzag as u8);
    }
}

#[inline]
fn hash(packed: &[u8]) -> u64 {
    FixedState::default().hash_one(packed)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use sprague_core::Budget;

    use super::*;

    #[test]
    fn ids_agree_with_a_hash_map_and_keys_come_back() {
        let (mut keys, mut plain) = (Keys::new(&Meter::default()), HashMap::new());
        let (mut random, mut stored) = (fastrand::Rng::with_seed(3), Vec::new());
        for _ in 0..20_000 {
            let shift = random.choice([0, 40, 56, 57, 62]).unwrap();
            let key: Vec<i64> = (0..random.usize(..4)).map(|_| random.i64(..) >> shift).collect();
            let (id, next) = (keys.id(&key).unwrap(), plain.len() as Id);
            keys.get(id, &mut stored);
            assert_eq!(stored, key);
            assert_eq!(id, *plain.entry(key).or_insert(next));
        }
    }

    #[test]
    fn keys_keep_their_ids_after_a_limit_has_been_reached() {
        for limit in (1..40).map(|steps| steps * 10_000) {
            let meter = Meter::start(&Budget::default().with_memory_limit(limit));
            let mut keys = Keys::new(&meter);
            let stored = (0..).take_while(|&number| keys.id(&[number]).is_ok()).count();
            meter.restart(&Budget::default());
            for number in (0..=stored as Id).rev() {
                assert_eq!(keys.id(&[number.into()]).unwrap(), number);
            }
        }
    }
}
