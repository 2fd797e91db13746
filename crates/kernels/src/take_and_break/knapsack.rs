//! Any code that adds no stones, as a knapsack problem whose items are the sizes of heap.
//!
//! A table has a set of values for each count of heaps and each total. As soon as a size's value is known,
//! that size joins every table. A move's heaps are all smaller than the heap that it is made in, so the
//! tables then hold every option of the next heap.

use std::sync::Arc;

use sprague_core::take_and_break::{Break, Sizes, TakeAndBreak};
use sprague_core::{MemoryClaim, Meter, Result, Work};

use super::value_set::{WORD, add_xors, words_for};

/// The tables start with room for this many totals, and are made anew with twice as many when they are full.
const FIRST_TOTALS: usize = 32;
/// The work of adding one word of a set to another.
const WORD_WORK: Work = 4;

#[derive(Debug)]
pub(super) struct Knapsack {
    code: Arc<TakeAndBreak>,
    /// The heaps may have any sizes in the first table. The others are empty unless the code has their mark.
    any: Table,
    all_different: Table,
    not_all_equal: Table,
    /// The sizes below this have joined the tables.
    next_size: usize,
    claim: MemoryClaim,
}

/// For each count of heaps and each total, the values of the ways to share that total out.
#[derive(Clone, Debug, Default)]
struct Table {
    /// The largest count. If the code has a `+`, its sets are for that many heaps or more.
    most_heaps: usize,
    is_open_ended: bool,
    totals: usize,
    words: usize,
    /// The sets of one total lie together, and the totals ascend.
    sets: Vec<u64>,
}

impl Knapsack {
    pub(super) fn new(code: &Arc<TakeAndBreak>, meter: &Meter) -> Self {
        let [any, all_different, not_all_equal] = Default::default();
        let claim = meter.claim("the values of the ways to break a heap");
        Self { code: code.clone(), any, all_different, not_all_equal, next_size: 1, claim }
    }

    /// The value of the heap that comes after `values`.
    pub(super) fn next_value(&mut self, values: &[u32], meter: &Meter) -> Result<u32> {
        let heap = values.len();
        let words = words_for(values.iter().copied().max().unwrap_or(0));
        if heap >= self.any.totals || words > self.any.words {
            self.start_again((heap + 1).next_power_of_two().max(FIRST_TOTALS), words)?;
        }
        while self.next_size < heap {
            let size = self.next_size;
            let tables = [&self.any, &self.all_different, &self.not_all_equal, &self.not_all_equal];
            let words: usize = tables.iter().map(|table| table.words_from(size)).sum();
            meter.spend(words as Work * WORD_WORK)?;
            self.add_size(size, values[size]);
            self.next_size += 1;
        }

        let mut seen = vec![0; self.any.words];
        for (amount, digit) in self.code.amounts(heap) {
            meter.spend((digit.0.len() * self.any.words_a_total()) as Work)?;
            for &each in &digit.0 {
                self.add_options(&mut seen, values, heap - amount, each);
            }
        }
        let full_words = seen.iter().take_while(|&&word| word == u64::MAX).count();
        Ok((full_words * WORD) as u32 + seen.get(full_words).map_or(0, |word| word.trailing_ones()))
    }

    /// Makes larger tables, which no size has joined.
    fn start_again(&mut self, totals: usize, words: usize) -> Result<()> {
        let is_open_ended = self.code.breaks().any(|each| each.or_more);
        // Beside a `+`, the last count must differ from every count that is meant exactly.
        let row = |each: Break| each.heaps + usize::from(is_open_ended && !each.or_more);
        let most_heaps = self.code.breaks().map(row).max().unwrap_or(0);
        let mut blank = Table { most_heaps, is_open_ended, totals, words, sets: Vec::new() };
        let length = totals as u64 * blank.words_a_total() as u64;
        self.claim.resize(3 * length * size_of::<u64>() as u64)?;
        blank.sets = vec![0; length as usize];

        let has = |sizes| self.code.breaks().any(|each| each.sizes == sizes);
        self.not_all_equal = if has(Sizes::NotAllEqual) { blank.clone() } else { Table::default() };
        // No heaps at all have the total 0 and the value 0.
        blank.sets[0] = 1;
        self.all_different =
            if has(Sizes::AllDifferent) { blank.clone() } else { Table::default() };
        (self.any, self.next_size) = (blank, 1);
        Ok(())
    }

    /// Lets the heaps have one more size, which is larger than all the others.
    fn add_size(&mut self, size: usize, value: u32) {
        // Heaps are not all equal if the new size joins some smaller ones. It may then join again.
        for total in size + 1..self.not_all_equal.totals {
            let smaller = self.any.sets_of(total - size);
            let start = total * self.any.words_a_total();
            self.any.add_heap(&mut self.not_all_equal.sets[start..], smaller, value);
            self.not_all_equal.add_to_total(total, size, value);
        }
        // Going up, a size joins sets that it has joined already. Going down, it does not.
        for total in size..self.any.totals {
            self.any.add_to_total(total, size, value);
        }
        for total in (size..self.all_different.totals).rev() {
            self.all_different.add_to_total(total, size, value);
        }
    }

    /// Adds the values of the ways to share out `rest` stones.
    fn add_options(&self, seen: &mut [u64], values: &[u32], rest: usize, each: Break) {
        let table = match each.sizes {
            Sizes::Any => &self.any,
            Sizes::AllDifferent => &self.all_different,
            Sizes::NotAllEqual => &self.not_all_equal,
            Sizes::AllEqual => return add_equal_heaps(seen, values, rest, each),
        };
        let counts = if each.or_more { usize::MAX } else { 1 };
        for set in table.sets_of(rest).chunks(table.words).skip(each.heaps).take(counts) {
            add_xors(seen, set, 0);
        }
    }
}

/// Equal heaps cancel in pairs.
fn add_equal_heaps(seen: &mut [u64], values: &[u32], rest: usize, each: Break) {
    let most = if each.or_more { rest } else { each.heaps.min(rest) };
    for heaps in (each.heaps..=most).filter(|&heaps| rest.is_multiple_of(heaps)) {
        add_xors(seen, &[1], if heaps % 2 == 0 { 0 } else { values[rest / heaps] });
    }
}

impl Table {
    fn words_a_total(&self) -> usize {
        (self.most_heaps + 1) * self.words
    }

    /// The words in the sets of the totals from `first` on.
    fn words_from(&self, first: usize) -> usize {
        self.totals.saturating_sub(first) * self.words_a_total()
    }

    fn sets_of(&self, total: usize) -> &[u64] {
        &self.sets[total * self.words_a_total()..][..self.words_a_total()]
    }

    /// Adds to the sets of a total the ways that have a heap of this size and value.
    fn add_to_total(&mut self, total: usize, size: usize, value: u32) {
        let (mut sets, length) = (std::mem::take(&mut self.sets), self.words_a_total());
        let (before, own) = sets.split_at_mut(total * length);
        self.add_heap(own, &before[(total - size) * length..][..length], value);
        self.sets = sets;
    }

    /// Adds to the sets of one total the ways of another, each with one more heap.
    fn add_heap(&self, sets: &mut [u64], others: &[u64], value: u32) {
        for (heaps, other) in others.chunks(self.words).enumerate() {
            if heaps < self.most_heaps || self.is_open_ended {
                let row = (heaps + 1).min(self.most_heaps);
                add_xors(&mut sets[row * self.words..], other, value);
            }
        }
    }
}
