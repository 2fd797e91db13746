//! Counting lost Nim openings: choose a subset of the heaps, and the heap that must be opened.
//!
//! The opener of a heap of `a` cannot win exactly when the other chosen heaps xor to at least `a`.
//! Each value in the span of the other heaps is the xor of `2^(n - 1 - rank)` subsets of them, so
//! it is enough to count the members of a span that are at least `a`. That span is the span of all
//! the heaps, except for at most 64 heaps that the others cannot make.

mod count;
mod span;
#[cfg(test)]
mod tests;

pub use count::Count;
use span::Span;

/// Takes the heaps one at a time, in constant memory.
#[derive(Debug)]
pub struct Tally {
    heaps: u64,
    all: Span,
    /// The heaps that enlarged `all`, and the span of the other heaps.
    basis: Vec<u64>,
    rest: Span,
    /// How often each byte of a heap had each value.
    bytes: Box<[[u64; 256]; 8]>,
}

impl Default for Tally {
    fn default() -> Self {
        let (all, rest) = (Span::ZERO, Span::ZERO);
        Self { heaps: 0, all, basis: Vec::new(), rest, bytes: Box::new([[0; 256]; 8]) }
    }
}

impl Tally {
    /// Adds a heap.
    #[inline]
    pub fn push(&mut self, heap: u64) {
        self.heaps += 1;
        for (counts, byte) in self.bytes.iter_mut().zip(heap.to_le_bytes()) {
            counts[usize::from(byte)] += 1;
        }
        if !self.rest.contains(heap) {
            if self.all.contains(heap) {
                self.rest.insert(heap);
            } else {
                self.all.insert(heap);
                self.basis.push(heap);
            }
        }
    }

    /// The count, for the heaps that were added.
    pub fn finish(self) -> Openings {
        let rank = self.all.rank();
        // Without a basis heap the rank may drop by one, which doubles the subsets for each value.
        // If every heap is in the basis, it always does, and there is one subset for each value.
        let (exponent, weight) = match self.heaps.checked_sub(u64::from(rank) + 1) {
            Some(exponent) => (exponent, 2),
            None => (0, 1),
        };
        let irreplaceable = self.basis.iter().filter_map(|&heap| {
            let mut others = self.rest.clone();
            self.basis
                .iter()
                .filter(|&&other| other != heap)
                .for_each(|&other| others.insert(other));
            (others.rank() < rank).then(|| (heap, weight * others.count_at_least(heap)))
        });
        let irreplaceable: Vec<(u64, u128)> = irreplaceable.collect();

        // A member's place in the span is a sum over its bits, so bytes can be totalled apart.
        let mut total = u128::from(self.heaps) << rank;
        for (i, counts) in self.bytes.iter().enumerate() {
            for (byte, &count) in (0u64..).zip(counts).filter(|&(_, &count)| count > 0) {
                total -= u128::from(count) * u128::from(self.all.place(byte << (8 * i)));
            }
        }
        for &(heap, share) in &irreplaceable {
            total = total + share - self.all.count_from_member(heap);
        }
        Openings { total, exponent, span: self.all, irreplaceable }
    }
}

impl FromIterator<u64> for Openings {
    fn from_iter<I: IntoIterator<Item = u64>>(heaps: I) -> Self {
        let mut tally = Tally::default();
        heaps.into_iter().for_each(|heap| tally.push(heap));
        tally.finish()
    }
}

/// The lost openings of a row of heaps.
#[derive(Debug)]
pub struct Openings {
    /// Counts are kept in units of `2^exponent`.
    total: u128,
    exponent: u64,
    span: Span,
    /// Each heap outside the span of the others, with its share. No other heap has its size.
    irreplaceable: Vec<(u64, u128)>,
}

impl Openings {
    /// The number of choices in which the first player cannot win.
    pub fn total(&self) -> Count {
        Count::new(self.total, self.exponent)
    }

    /// How many of them open one given heap, whose size is `heap`.
    pub fn share(&self, heap: u64) -> Count {
        let special = self.irreplaceable.iter().find(|&&(size, _)| size == heap);
        let units = special.map_or_else(|| self.span.count_from_member(heap), |&(_, share)| share);
        Count::new(units, self.exponent)
    }

    /// The dimension of the span of the heaps.
    pub fn rank(&self) -> u32 {
        self.span.rank()
    }
}

/// A choice in which the first player cannot win. Heaps are counted from 0.
#[derive(Debug, PartialEq, Eq)]
pub struct Choice {
    /// The heaps in the game, ascending.
    pub chosen: Vec<usize>,
    /// The one that must be opened.
    pub opened: usize,
    /// The xor of the others: the size that a winning move would have to leave.
    pub others_xor: u64,
}

/// The losing choices among the first eight heaps. Any two heaps give at least one.
pub fn first_losing_choices(heaps: &[u64]) -> impl Iterator<Item = Choice> {
    let count = heaps.len().min(8);
    (1..1usize << count).flat_map(move |subset| {
        let chosen = move || (0..count).filter(move |i| subset >> i & 1 == 1);
        let xor = chosen().fold(0, |xor, i| xor ^ heaps[i]);
        chosen().filter(move |&opened| xor ^ heaps[opened] >= heaps[opened]).map(move |opened| {
            Choice { chosen: chosen().collect(), opened, others_xor: xor ^ heaps[opened] }
        })
    })
}
