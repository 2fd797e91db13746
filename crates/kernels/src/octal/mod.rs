//! The Grundy values of octal games: take from a heap, and leave at most two heaps.
//!
//! A heap has about `n/2` options, but two methods avoid visiting them one by one. In many games a mask
//! splits the values into *common* ones and those of a few *rare* heaps (Berlekamp, Conway and Guy).
//! The rare heaps then give each heap a candidate, in `speculate`, which `verify` confirms with one
//! witness for each smaller value. Where there is no such mask, and for the rare heaps themselves,
//! `scan` searches all the options with vector instructions. No value is kept until it is exact.

mod lanes;
mod rarity;
mod scan;
mod speculate;
#[cfg(test)]
mod tests;
mod verify;

use std::panic::resume_unwind;
use std::sync::Mutex;
use std::thread;

use sprague_core::{Claim, Meter, Result};

use crate::sequence::{Period, Piece, Sequence, repeat};
use crate::vector::Vectors;
use rarity::Rarity;
use verify::Witnesses;

/// A stretch of speculation doubles from the first length to the second, for as long as it is confirmed.
const STRETCHES: (usize, usize) = (256, 1 << 16);
/// A shorter stretch is verified before a thread could start.
const WORTH_A_THREAD: usize = 1 << 13;
/// The heaps that a thread takes at a time for verifying.
const SHARE: usize = 1 << 10;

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

    /// How many values must follow a period to prove it, by Guy and Smith's theorem.
    ///
    /// Past that many, the larger heap of any split is in the periodic part, and can grow or shrink by a
    /// period without becoming empty. Unequal splits need one period more: if that makes the heaps equal,
    /// the smaller one must be able to shrink instead.
    pub(crate) fn proving_length(&self, Period { preperiod, period }: Period) -> u64 {
        2 * preperiod.max(1)
            + (2 + u64::from(self.has_unequal_splits())) * period
            + self.reach() as u64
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
    next_review: usize,
    next_period_check: u64,
    stretch: usize,
    /// How many heaps to scan before speculating again; it grows while speculation keeps failing.
    backoff: usize,
    vectors: Vectors,
    claim: Claim,
    meter: Meter,
}

impl Octal {
    /// Stands before heap 0.
    pub fn new(code: &Code, meter: &Meter) -> Self {
        Self {
            code: code.clone(),
            sequence: Sequence {
                pieces: vec![Piece { start: 0, values: Vec::new(), period: 0 }],
                proved: None,
            },
            bound: 1,
            sparse: None,
            next_review: STRETCHES.0 + 2 * code.reach(),
            next_period_check: 32,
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

    /// Goes on until `heap` is known or the period is proved.
    pub fn reach(&mut self, heap: u64) -> Result<()> {
        while self.sequence.proved.is_none() && self.sequence.computed() <= heap {
            self.extend(
                self.next_period_check.min(heap.saturating_add(1)) as usize,
                heap.checked_add(1),
            )?;
            self.check_period();
        }
        Ok(())
    }

    fn check_period(&mut self) {
        let len = self.sequence.computed();
        self.next_period_check = len + len / 4 + 16;
        let Some(found) = repeat(self.sequence.start(), len as usize / 8) else { return };
        match self.code.proving_length(found) {
            needed if needed <= len => {
                (self.sequence.pieces[0].period, self.sequence.proved) = (found.period, Some(found))
            }
            needed => {
                self.next_period_check = self.next_period_check.min(needed.max(len + len / 64))
            }
        }
    }

    /// Computes the heaps below `end`.
    fn extend(&mut self, end: usize, goal: Option<u64>) -> Result<()> {
        // Two bytes a value, one for its witnesses' copy, and the speculation's window.
        self.claim.resize(
            3 * end as u64
                + (STRETCHES.1 * self.bound.min(speculate::MOST_VALUES) / 8).min(16 * end) as u64,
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
                    let helpers = (1..meter.threads())
                        .filter(|_| threaded)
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
        let was_worth_it = (exact - start) * (exact + 10_000) > 4_000_000;
        self.backoff = if was_worth_it { 1 } else { (4 * self.backoff).min(1024) };
        stopped.map(|()| self.backoff)
    }
}
