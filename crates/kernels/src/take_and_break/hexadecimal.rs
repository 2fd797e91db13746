//! Hexadecimal games: take from a heap, and leave at most three heaps.
//!
//! Three heaps are a smallest one and a pair, and the set of the values of each total's pairs is kept. The
//! mex is sought one word of 64 values at a time. A word is left as soon as it is full, and the smallest
//! heaps that filled it last time are tried first. So only the word that holds the mex needs every one.

use sprague_core::take_and_break::TakeAndBreak;
use sprague_core::{MemoryClaim, Meter, Result, Work};

use super::value_set::{WORD, merge_xors, words_for};
use crate::vector::{bits_of, mark_mirrored_xors};

/// So many smallest heaps are tried before the first look at whether a word is full. Each later look waits
/// twice as long.
const FIRST_BATCH: usize = 64;
/// Totals that no move reaches any more are dropped once they are this fraction of all that are kept.
const STALE_DIVISOR: usize = 4;

#[derive(Debug)]
pub(super) struct Hexadecimal {
    /// The amounts that may leave no heap, one, two and three, each ascending.
    amounts: [Vec<usize>; 4],
    most_taken: usize,
    pairs: PairSets,
    /// For each word, the smallest heap at which to start.
    starts: Vec<usize>,
}

/// For each total in a range, the set of the values that it has as two heaps.
#[derive(Debug)]
struct PairSets {
    first_total: usize,
    /// Each column has one word of every set, since a search reads that word from one total after another.
    columns: Vec<Vec<u64>>,
    /// How many values the columns have been made wide enough for.
    values_seen: usize,
    /// A byte for each value, since storing a byte is quicker than setting a bit.
    marks: Vec<bool>,
    claim: MemoryClaim,
}

impl Hexadecimal {
    pub(super) fn new(code: &TakeAndBreak, most_taken: usize, meter: &Meter) -> Self {
        let amounts = std::array::from_fn(|heaps| {
            let allowing = code.amounts(most_taken).filter(|(_, digit)| digit.allows(heaps));
            allowing.map(|(amount, _)| amount).collect()
        });
        let pairs = PairSets {
            first_total: 0,
            columns: vec![Vec::new()],
            values_seen: 0,
            marks: vec![false; WORD],
            claim: meter.claim("the values of the pairs"),
        };
        Self { amounts, most_taken, pairs, starts: Vec::new() }
    }

    /// The value of the heap that comes after `values`.
    pub(super) fn next_value(&mut self, values: &[u32], meter: &Meter) -> Result<u32> {
        let heap = values.len();
        self.pairs.follow(values, (heap - heap / 3).saturating_sub(self.most_taken), meter)?;
        let mut seen = self.values_of_few_heaps(values);
        self.starts.resize(seen.len(), 1);
        for (word, seen) in seen.iter_mut().enumerate() {
            meter.spend(self.fill_word(values, word, seen))?;
            if *seen != u64::MAX {
                return Ok((word * WORD) as u32 + seen.trailing_ones());
            }
        }
        Ok((seen.len() * WORD) as u32)
    }

    /// The set of the values of the options that have at most two heaps.
    fn values_of_few_heaps(&self, values: &[u32]) -> Vec<u64> {
        let heap = values.len();
        let rests =
            |heaps: usize| self.amounts[heaps].iter().map_while(move |&k| heap.checked_sub(k));
        let mut seen = vec![0; self.pairs.columns.len()];
        if rests(0).any(|rest| rest == 0) {
            seen[0] |= 1;
        }
        for value in rests(1).filter(|&rest| rest > 0).map(|rest| values[rest] as usize) {
            seen[value / WORD] |= 1 << (value % WORD);
        }
        for rest in rests(2) {
            for (seen, column) in seen.iter_mut().zip(&self.pairs.columns) {
                *seen |= column[rest - self.pairs.first_total];
            }
        }
        seen
    }

    /// Adds the values of the options with three heaps to one word, until it is full. Returns the work.
    fn fill_word(&mut self, values: &[u32], word: usize, seen: &mut u64) -> Work {
        let (heap, amounts) = (values.len(), &self.amounts[3]);
        let most_smallest = heap / 3;
        let (mut start, mut batch, mut tried) = (self.starts[word], FIRST_BATCH, 0);
        while *seen != u64::MAX && tried < most_smallest {
            if start > most_smallest {
                start = 1;
            }
            let end = (start + batch.min(most_smallest - tried)).min(most_smallest + 1);
            // The xor with a smallest heap's low bits is put off, and done once for all that share them.
            let mut by_low_bits = [0; WORD];
            for rest in amounts.iter().map_while(|&amount| heap.checked_sub(amount)) {
                let smallest = &values[start.min(rest)..end.min(rest)];
                for (size, &value) in (start..).zip(smallest) {
                    let column = &self.pairs.columns[word ^ (value as usize / WORD)];
                    by_low_bits[value as usize % WORD] |=
                        column[rest - size - self.pairs.first_total];
                }
            }
            *seen |= merge_xors(&mut by_low_bits);
            self.starts[word] = start;
            (tried, start, batch) = (tried + end - start, end, 2 * batch);
        }
        (tried * amounts.len() + WORD) as Work
    }
}

impl PairSets {
    /// Makes the sets of the totals from `least_total` up to the heap that comes after `values`.
    fn follow(&mut self, values: &[u32], least_total: usize, meter: &Meter) -> Result<()> {
        let stale = least_total - self.first_total;
        if stale * STALE_DIVISOR > self.columns[0].len() {
            for column in &mut self.columns {
                column.drain(..stale.min(column.len()));
            }
            self.first_total = least_total;
        }
        let largest = values[self.values_seen..].iter().copied().max().unwrap_or(0);
        let words = words_for(largest).max(self.columns.len());
        let totals = values.len() + 1 - self.first_total;
        self.claim.resize((words * totals.next_power_of_two() * size_of::<u64>()) as u64)?;
        self.columns.resize(words, vec![0; self.columns[0].len()]);
        self.marks.resize(words * WORD, false);
        self.values_seen = values.len();

        for total in self.first_total + self.columns[0].len()..=values.len() {
            meter.spend((total / 2 + words * size_of::<u64>()) as Work)?;
            self.push(&values[..total]);
        }
        Ok(())
    }

    /// Appends the set of the total that comes after `values`.
    fn push(&mut self, values: &[u32]) {
        let (total, half) = (values.len(), values.len() / 2);
        if half > 0 {
            mark_mirrored_xors(&values[1..=half], &values[total - half..], &mut self.marks);
        }
        for (column, marks) in self.columns.iter_mut().zip(self.marks.as_chunks_mut::<WORD>().0) {
            column.push(bits_of(&std::array::from_fn(|place| marks[place].into()), 0));
            marks.fill(false);
        }
    }
}
