//! The Grundy values of octal games: take from a heap, and leave at most two heaps.
//!
//! A heap has about `n/2` options, but two methods avoid visiting them one by one. In many games a mask
//! splits the values into *common* ones and those of a few *rare* heaps (Berlekamp, Conway and Guy).
//! The rare heaps then give each heap a candidate, in `speculate`, which `verify` confirms with one
//! witness for each smaller value. Where there is no such mask, and for the rare heaps themselves,
//! `scan` searches all the options with vector instructions, many values at a time in `sift`. No value is kept
//! until it is exact.

mod lanes;
mod rarity;
mod scan;
mod sift;
mod speculate;
mod strips;
#[cfg(test)]
mod tests;
mod verify;

use std::panic::resume_unwind;
use std::sync::Mutex;
use std::thread;

use sprague_core::{MemoryClaim, Meter, Result, Work};

use crate::sequence::Sequence;
use crate::vector::Vectors;
use rarity::Rarity;
use sift::Digits;
use verify::Witnesses;

/// A value has at most 15 bits.
pub const LARGEST_VALUE: usize = (1 << 15) - 1;
/// A stretch of speculation doubles from the first length to the second, for as long as it is confirmed.
const STRETCHES: (usize, usize) = (256, 1 << 16);
/// A shorter stretch is verified before a thread could start.
const WORTH_A_THREAD: usize = 1 << 13;
/// The heaps that a thread takes at a time for verifying.
const SHARE: usize = 1 << 13;
/// A smaller heap has too few options to sift.
const WORTH_DIGITS: usize = 4 * scan::BLOCK;
/// The work of a heap that is speculated, and how many options a scan covers in a unit of work.
const SPECULATED_HEAP_WORK: Work = 1000;
const OPTIONS_A_UNIT: Work = 4;

/// What may be left after taking each amount.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code {
    /// The amounts that may leave no heap.
    pub clears: Vec<usize>,
    /// Those that may leave one. None is zero.
    pub shrinks: Vec<usize>,
    /// Those that may leave two.
    pub splits: Vec<Split>,
}

/// An amount that may leave two heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    /// The stones that are taken.
    pub amount: usize,
    /// Whether the two heaps must differ.
    pub unequal: bool,
}

impl Split {
    /// The largest size that the smaller heap can have, when a heap of `heap` is split.
    fn smaller_up_to(self, heap: usize) -> usize {
        heap.saturating_sub(self.amount + usize::from(self.unequal)) / 2
    }
}

impl Code {
    /// The most that a move takes.
    pub fn reach(&self) -> usize {
        self.clears
            .iter()
            .chain(&self.shrinks)
            .copied()
            .chain(self.splits.iter().map(|split| split.amount))
            .max()
            .unwrap_or(0)
    }

    /// Whether some split must be unequal.
    pub fn has_unequal_splits(&self) -> bool {
        self.splits.iter().any(|split| split.unequal)
    }
}

/// A computation that can be stopped and taken up again.
#[derive(Debug)]
pub struct Octal {
    code: Code,
    sequence: Sequence,
    /// A power of two above every value, and so above the xor of any two.
    bound: usize,
    /// The mask and the witnesses, if speculating pays, and the length at which that is judged anew.
    sparse: Option<(Rarity, Witnesses)>,
    /// Otherwise the values in the form that is quickest to scan, if the processor can use it.
    digits: Option<Digits>,
    next_review: usize,
    stretch: usize,
    /// How many heaps to scan before speculating again; it grows while speculation keeps failing.
    backoff: usize,
    vectors: Vectors,
    claim: MemoryClaim,
    meter: Meter,
}

impl Octal {
    /// Stands after `values`, which are those of the first heaps.
    pub fn new(code: &Code, values: Vec<u16>, meter: &Meter) -> Self {
        Self {
            code: code.clone(),
            bound: values
                .iter()
                .max()
                .map_or(1, |&largest| (usize::from(largest) + 1).next_power_of_two()),
            sequence: Sequence::of(values),
            sparse: None,
            digits: None,
            next_review: STRETCHES.0 + 2 * code.reach(),
            stretch: STRETCHES.0,
            backoff: 1,
            vectors: Vectors::detect(),
            claim: meter.claim("the table"),
            meter: meter.clone(),
        }
    }

    /// The values so far.
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    /// The best mask for the values so far, and the heaps that are rare under it.
    pub fn rare_heaps(&self) -> (u16, Vec<usize>) {
        let rarity = Rarity::choose(&self.code, self.sequence.start(), self.bound);
        (rarity.mask, rarity.heaps)
    }

    /// The values so far, and the claim on their memory.
    pub fn into_sequence(self) -> (Sequence, MemoryClaim) {
        (self.sequence, self.claim)
    }

    /// Computes the heaps below `end`. `goal` is the count of heaps that progress is reported against.
    // Inlined into a caller that is optimised for size, its loops would not be vectorised.
    #[inline(never)]
    pub fn extend(&mut self, end: usize, goal: Option<u64>) -> Result<()> {
        // The work is counted beforehand, since what is really done depends on the threads.
        let new_heaps = end.saturating_sub(self.sequence.start().len()) as Work;
        let heap_work =
            if self.sparse.is_some() { SPECULATED_HEAP_WORK } else { end as Work / OPTIONS_A_UNIT };
        self.meter.spend(new_heaps.saturating_mul(heap_work))?;
        // A value takes two bytes, with one more for its witnesses' copy. Speculation has a window too.
        self.claim.resize(
            (3 + self.digits.as_ref().map_or(0, |_| Digits::BYTES_A_HEAP)) * end as u64
                + (STRETCHES.1 * self.bound.min(speculate::MOST_VALUES) / 8)
                    .min(end.saturating_mul(16)) as u64,
        )?;
        let values = &mut self.sequence.pieces[0].values;
        values.reserve_exact(end.saturating_sub(values.len()));
        while self.sequence.start().len() < end {
            let len = self.sequence.start().len();
            if len >= self.next_review {
                self.review();
            }
            let stop = end.min(self.next_review);
            let scanned =
                if self.sparse.is_some() { self.speculate(stop, goal)? } else { scan::BLOCK };
            self.scan(stop.min(self.sequence.start().len() + scanned), goal)?;
        }
        Ok(())
    }

    fn review(&mut self) {
        let values = self.sequence.start();
        self.next_review = 2 * values.len();
        self.sparse = None;
        let rarity = Rarity::choose(&self.code, values, self.bound);
        if !self.code.splits.is_empty() && rarity.pays(values.len(), self.bound) {
            self.sparse = Some((rarity, Witnesses::choose(&self.code, values, self.bound)));
        }
        let has_digits =
            self.sparse.is_none() && self.vectors.has_avx2() && values.len() >= WORTH_DIGITS;
        self.digits = has_digits.then(Digits::default);
    }

    fn scan(&mut self, end: usize, goal: Option<u64>) -> Result<()> {
        let values = &mut self.sequence.pieces[0].values;
        while values.len() < end {
            let start = values.len();
            self.meter.progress(start as u64, goal, "heaps")?;
            scan::block(
                &self.code,
                values,
                end,
                &mut self.bound,
                self.digits.as_mut(),
                self.meter.threads(),
                self.vectors,
            )?;
            if let Some((rarity, _)) = &mut self.sparse {
                rarity.note(values, start);
            }
        }
        Ok(())
    }

    /// Speculates towards `end`, each stretch while the one before is being verified. Keeps what is
    /// confirmed, and returns how many heaps should be scanned next.
    fn speculate(&mut self, end: usize, goal: Option<u64>) -> Result<usize> {
        let Self {
            code, sparse: Some((rarity, witnesses)), vectors, bound, stretch, meter, ..
        } = self
        else {
            return Ok(0);
        };
        let values = &mut self.sequence.pieces[0].values;
        let (start, mut exact, mut stuck) =
            (values.len(), values.len(), *bound > speculate::MOST_VALUES);
        let stopped = loop {
            if exact == values.len() && (stuck || exact == end) {
                break Ok(());
            }
            witnesses.follow(values);
            let pending = values[exact..].to_vec();
            let threaded = meter.threads() > 1 && pending.len() >= WORTH_A_THREAD;
            // Alone, there is no gain in running ahead of what is verified.
            let stop = if stuck || !threaded && !pending.is_empty() {
                values.len()
            } else if meter.threads() > 1 {
                // The other threads would have nothing to do during a stretch far longer than what they verify.
                end.min(values.len() + (2 * pending.len()).max(WORTH_A_THREAD).min(*stretch))
            } else {
                end.min(values.len() + *stretch)
            };
            let shares = Mutex::new((exact..).step_by(SHARE).zip(pending.chunks(SHARE)));
            let verify = || {
                let shares = std::iter::from_fn(|| shares.lock().ok()?.next());
                shares
                    .flat_map(|(start, candidates)| {
                        witnesses.doubts(rarity, start, candidates, *vectors)
                    })
                    .collect::<Vec<_>>()
            };
            let doubts =
                thread::scope(|scope| {
                    let helpers = (1..if threaded { meter.threads() } else { 1 })
                        .filter_map(|_| thread::Builder::new().spawn_scoped(scope, verify).ok());
                    let helpers: Vec<_> = helpers.collect();
                    speculate::extend(code, rarity, values, stop, *bound, *vectors);
                    let mut doubts = verify();
                    doubts.extend(helpers.into_iter().flat_map(|helper| {
                        helper.join().unwrap_or_else(|panic| resume_unwind(panic))
                    }));
                    doubts
                });
            stuck |= values.len() < stop;
            if let Some(wrong) = witnesses.settle(code, values, doubts, *vectors) {
                (exact, *stretch) = (wrong, (*stretch / 8).max(STRETCHES.0));
                break Ok(());
            }
            exact += pending.len();
            *stretch = (*stretch + pending.len()).min(STRETCHES.1);
            if let Err(error) = meter.progress(exact as u64, goal, "heaps") {
                break Err(error);
            }
        };
        values.truncate(exact);
        witnesses.follow(values);
        // A false start costs as much as scanning a few million options.
        let was_worth_it = (exact - start).saturating_mul(exact + 10_000) > 4_000_000;
        self.backoff = if was_worth_it { 1 } else { (4 * self.backoff).min(1024) };
        stopped.map(|()| self.backoff)
    }
}
