//! The values of a subtraction game with any fixed set of amounts, such as the squares or the primes.
//!
//! The heaps of value 0 are found by a sieve: going up, a heap loses unless it is a loss plus an amount. The same
//! sieve on the heaps that are left gives those of value 1, and so on, a *layer* for each value (Eppstein, "Faster
//! evaluation of subtraction games", 2018).
//!
//! Here a layer is a set of bits, and the sieve takes a block of heaps at a time. The heaps of a block that can
//! move into the layer are the union of one shifted copy of it for each amount. While the layer has fewer heaps
//! than there are amounts, the two sets change places.
//!
//! # Complexity
//!
//! `O(n·min(A, L) / 256)` for a layer of `L` of the `n` heaps and `A` amounts, and `O(n)` for all layers besides.

use std::ops::Range;

use sprague_core::{Error, MemoryClaim, Meter, Result, Work};

use crate::subtraction::Values;
use crate::vector::Vectors;

/// The heaps must be fewer than this, so that the place of a byte fits in 32 bits.
pub const MOST_HEAPS: u64 = 1 << 34;
/// Sets are read this many words at a time, from any byte, which fills twelve vector registers.
/// The last word only fills in for a shift by some bits.
const LOADED_WORDS: usize = 48;
const BLOCK_WORDS: usize = LOADED_WORDS - 1;
const BLOCK_BITS: usize = 64 * BLOCK_WORDS;
/// A set has this many empty bytes before its first, and at least as many after its last.
const MARGIN: usize = 8 * LOADED_WORDS;
/// The work of reading a set once, that of a block apart from that, and that of giving a heap its value.
const LOAD_WORK: Work = 4;
const BLOCK_WORK: Work = 150;
const HEAP_WORK: Work = 15;

type Words = [u64; LOADED_WORDS];

/// Those of `heaps` that are in the block at `start`.
fn block_of(heaps: Range<usize>, start: usize) -> Words {
    let mut words = [0; LOADED_WORDS];
    if heaps.start <= start && start + BLOCK_BITS <= heaps.end {
        words[..BLOCK_WORDS].fill(u64::MAX);
    } else {
        for heap in heaps.start.max(start)..heaps.end.min(start + BLOCK_BITS) {
            words[(heap - start) / 64] |= 1 << (heap % 64);
        }
    }
    words
}

/// A set of numbers, as bits and as shifts.
#[derive(Debug, Default)]
struct Set {
    bytes: Vec<u8>,
    /// A number is `8·bytes - bits`. This has the bytes of each in rising order, by its bits.
    shifts: [Vec<u32>; 8],
    len: usize,
    /// No number is less than this.
    floor: usize,
}

impl Set {
    /// A number may be left out of the shifts, if they will not be used again.
    #[inline(always)]
    fn insert(&mut self, number: usize, is_shift: bool) {
        self.bytes[MARGIN + number / 8] |= 1 << (number % 8);
        if is_shift {
            self.shifts[number.wrapping_neg() % 8].push(number.div_ceil(8) as u32);
        }
        self.len += 1;
    }

    fn contains(&self, number: usize) -> bool {
        self.bytes[MARGIN + number / 8] >> (number % 8) & 1 == 1
    }

    /// The numbers in the block at `start` that are one of these plus one of `other`, and how often that was read.
    #[inline(always)]
    fn sums(&self, other: &Self, start: usize) -> (Words, usize) {
        let (mut sums, mut loads) = ([0; LOADED_WORDS], 0);
        let window = &other.bytes[..MARGIN + start / 8 + MARGIN];
        let farthest = (start - other.floor) / 8 + MARGIN;
        for (bits, shifts) in self.shifts.iter().enumerate() {
            let shifts = &shifts[..shifts.partition_point(|&bytes| bytes as usize <= farthest)];
            if shifts.is_empty() {
                continue;
            }
            // As bytes, the union is kept in whole vector registers. As words, the compiler splits them up.
            let mut union = [0u8; MARGIN];
            for &bytes in shifts {
                let shifted = &window[MARGIN + start / 8 - bytes as usize..][..MARGIN];
                union.iter_mut().zip(shifted).for_each(|(all, byte)| *all |= byte);
            }
            let union = std::hint::black_box(union);
            let words = union.as_chunks().0;
            let union: Words = std::array::from_fn(|word| u64::from_le_bytes(words[word]));
            for word in 0..BLOCK_WORDS {
                sums[word] |= union[word] >> bits | union[word + 1] << 1 << (63 - bits);
            }
            loads += shifts.len();
        }
        (sums, loads)
    }
}

/// A computation that can be stopped and taken up again.
#[derive(Debug)]
pub struct Layers {
    heaps: usize,
    amounts: Set,
    /// For each bit of a word, the amounts below a block's length shifted by it, after a block of zeros.
    near_amounts: Vec<[u64; BLOCK_WORDS + LOADED_WORDS]>,
    /// By block, the heaps that have no value yet.
    left: Vec<Words>,
    /// The layer in hand, its value, and the next of its blocks.
    layer: Set,
    value: u16,
    block: usize,
    /// The Grundy value of each heap. There are none if only the losses are wanted, which are the one layer.
    values: Vec<u16>,
    is_finished: bool,
    _claim: MemoryClaim,
    meter: Meter,
}

impl Layers {
    /// Stands before the heaps from 0 to `last`. The amounts are in rising order, from 1 to `last`.
    pub fn new(amounts: &[u64], last: u64, kind: Values, meter: &Meter) -> Result<Self> {
        assert!(last < MOST_HEAPS);
        let (values, mut claim) =
            (if kind == Values::Grundy { last + 1 } else { 0 }, meter.claim("the table"));
        claim.resize(2 * values + last / 2 + 16 * amounts.len() as u64)?;
        // The last block reaches past the last heap, and its end must fit in a `usize` too.
        if usize::try_from(last + BLOCK_BITS as u64).is_err() {
            return Err(Error::out_of_reach("these are too many heaps"));
        }
        let heaps = last as usize + 1;
        let blocks = heaps.div_ceil(BLOCK_BITS);
        let empty =
            || Set { bytes: vec![0; blocks * BLOCK_BITS / 8 + 2 * MARGIN], ..Set::default() };
        let (mut set, mut near_amounts) = (empty(), vec![[0; BLOCK_WORDS + LOADED_WORDS]; 64]);
        amounts.iter().for_each(|&amount| set.insert(amount as usize, true));
        for (bit, shifted) in near_amounts.iter_mut().enumerate() {
            for place in amounts
                .iter()
                .map(|&amount| amount as usize + bit)
                .take_while(|&place| place < BLOCK_BITS)
            {
                shifted[BLOCK_WORDS + place / 64] |= 1 << (place % 64);
            }
        }
        // Under misère play the heaps that have no move are wins.
        let first = if kind == Values::MisereOutcomes {
            amounts.first().map_or(heaps, |&least| least as usize)
        } else {
            0
        };
        Ok(Self {
            heaps,
            amounts: set,
            near_amounts,
            left: (0..blocks).map(|block| block_of(first..heaps, block * BLOCK_BITS)).collect(),
            layer: empty(),
            value: 0,
            block: 0,
            values: vec![0; values as usize],
            is_finished: false,
            _claim: claim,
            meter: meter.clone(),
        })
    }

    /// An estimate of the work for so many heaps and amounts.
    pub fn cost(heaps: u64, amounts: u64, kind: Values) -> Work {
        // Games of this kind seldom have more than this many layers with a large share of the heaps.
        const USUAL_LAYERS: Work = 32;
        let of_layer =
            (heaps / BLOCK_BITS as u64).saturating_mul(BLOCK_WORK + LOAD_WORK * amounts / 2);
        if kind == Values::Grundy {
            of_layer.saturating_mul(USUAL_LAYERS).saturating_add(HEAP_WORK * heaps)
        } else {
            of_layer
        }
    }

    /// Goes on until every heap has its value.
    // Inlined into a caller that is optimised for size, its loops would not be vectorised.
    #[inline(never)]
    pub fn finish(&mut self) -> Result<()> {
        let vectors = Vectors::detect();
        while !self.is_finished {
            while self.block < self.left.len() {
                let work = vectors.run(
                    #[inline(always)]
                    || self.sieve_block(),
                );
                self.block += 1;
                self.meter.spend(work)?;
            }
            self.meter.progress(self.value.into(), None, "values")?;
            let first_left = self.left.iter().position(|block| *block != [0; LOADED_WORDS]);
            match first_left.filter(|_| !self.values.is_empty()) {
                Some(block) => self.start_layer(block)?,
                None => self.is_finished = true,
            }
        }
        Ok(())
    }

    fn start_layer(&mut self, block: usize) -> Result<()> {
        self.value = self
            .value
            .checked_add(1)
            .ok_or_else(|| Error::out_of_reach("the values pass 16 bits"))?;
        self.layer.bytes.fill(0);
        self.layer.shifts.iter_mut().for_each(Vec::clear);
        (self.layer.len, self.layer.floor, self.block) = (0, block * BLOCK_BITS, block);
        Ok(())
    }

    /// Adds the heaps of the next block to the layer, and returns the work.
    #[inline(always)]
    fn sieve_block(&mut self) -> Work {
        let (start, mut left) = (self.block * BLOCK_BITS, self.left[self.block]);
        if left == [0; LOADED_WORDS] {
            return LOAD_WORK;
        }
        let (len, is_sparse) = (self.layer.len, self.layer.len < self.amounts.len);
        let (reached, loads) = if is_sparse {
            self.layer.sums(&self.amounts, start)
        } else {
            self.amounts.sums(&self.layer, start)
        };
        let mut free: Words = std::array::from_fn(|word| left[word] & !reached[word]);
        for word in 0..BLOCK_WORDS {
            // The word in hand stays in a register, since each heap must wait for the one before.
            let mut own = free[word];
            while own != 0 {
                let bit = own.trailing_zeros() as usize;
                let near = &self.near_amounts[bit][BLOCK_WORDS - word..][..LOADED_WORDS];
                own &= (own - 1) & !near[word];
                free.iter_mut().zip(near).for_each(|(free, near)| *free &= !near);
                left[word] &= !(1 << bit);
                let heap = start + 64 * word + bit;
                self.layer.insert(heap, is_sparse);
                if let Some(value) = self.values.get_mut(heap) {
                    *value = self.value;
                }
            }
        }
        self.left[self.block] = left;
        BLOCK_WORK + LOAD_WORK * loads as Work + HEAP_WORK * (self.layer.len - len) as Work
    }

    /// How many heaps it is for.
    pub fn heaps(&self) -> u64 {
        self.heaps as u64
    }

    /// The value of a heap, once the work is finished. An outcome is 0 for a loss and 1 for a win.
    #[inline]
    pub fn get(&self, heap: u64) -> Option<u16> {
        let heap =
            usize::try_from(heap).ok().filter(|&heap| self.is_finished && heap < self.heaps)?;
        Some(self.values.get(heap).copied().unwrap_or_else(|| (!self.layer.contains(heap)).into()))
    }

    /// Of the heaps from `first` to `last`, which are known: how many are zeros, and the largest value.
    pub fn census(&self, first: u64, last: u64) -> (u64, u16) {
        let (first, end) = (first as usize, last as usize + 1);
        if let Some(values) = self.values.get(first..end) {
            return (
                values.iter().filter(|&&value| value == 0).count() as u64,
                values.iter().copied().max().unwrap_or(0),
            );
        }
        let below = |end: usize| {
            let words = self.layer.bytes[MARGIN..].as_chunks().0[..end / 64].iter();
            let whole = words.map(|&word| u64::from(u64::from_le_bytes(word).count_ones()));
            whole.sum::<u64>()
                + (end / 64 * 64..end).filter(|&heap| self.layer.contains(heap)).count() as u64
        };
        let zeros = below(end) - below(first);
        (zeros, (zeros < (end - first) as u64).into())
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::btree_set;
    use proptest::prelude::*;

    use super::*;

    #[test]
    #[cfg(target_pointer_width = "32")]
    fn heaps_whose_last_block_passes_32_bits_are_refused() {
        assert!(Layers::new(&[1], (1 << 32) - 100, Values::Outcomes, &Meter::default()).is_err());
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn the_layers_give_the_values_of_play(
            amounts in prop_oneof![btree_set(1..9000u64, 0..150), btree_set(1..70u64, 0..9), btree_set(2900..3100u64, 0..40)],
            last in prop_oneof![0..13_000u64, Just(BLOCK_BITS as u64 - 1), Just(2 * BLOCK_BITS as u64)],
            kind in prop::sample::select(vec![Values::Grundy, Values::Outcomes, Values::MisereOutcomes]),
        ) {
            let amounts: Vec<u64> = amounts.into_iter().filter(|&amount| amount <= last).collect();
            let rules: Vec<_> = amounts.iter().map(|&amount| (0, amount)).collect();
            let values = crate::subtraction::tests::naive(&rules, kind, last as usize + 1);
            let meter = Meter::default();
            let mut layers = Layers::new(&amounts, last, kind, &meter).unwrap();
            // The work is stopped again and again.
            while meter.attempt(5000, || layers.finish()).unwrap().is_none() {}
            prop_assert!((0..=last).all(|heap| layers.get(heap) == Some(values[heap as usize])));
            let range = &values[last as usize / 3..];
            let zeros = range.iter().filter(|&&value| value == 0).count() as u64;
            prop_assert_eq!(layers.census(last / 3, last), (zeros, *range.iter().max().unwrap()));
        }
    }
}
