//! Finding the quotient a heap at a time, in the manner of Plambeck and Siegel.
//!
//! A new heap usually fits one of the classes that there are. If it does not, the verifier gives the least sum
//! whose outcome is wrong. The monoid is then expanded until that sum is right, and is verified again. So the
//! least wrong sum only ever grows. If the quotient is infinite, it grows for ever.

use std::sync::Arc;

use sprague_core::{Error, Meter, Result, Work};
use sprague_prover::misere::{Class, HeapOptions, IDENTITY, Monoid, Quotient, Verifier};
use sprague_rules::Game;

use super::expansion::{Guess, HeapSum};

/// The search ends at this heap, since it keeps the moves of them all.
const LAST_HEAP: usize = 1 << 14;

/// A search that can be stopped and taken up again.
#[derive(Debug)]
pub struct QuotientSearch {
    options: HeapOptions,
    /// The quotient of the heaps so far.
    verified: Verifier,
    /// If the next heap needs a larger monoid: the latest guess, and the least sum that it gets wrong.
    unverified: Option<(Guess, HeapSum)>,
    whole: Option<Arc<Quotient>>,
}

impl QuotientSearch {
    /// Stands before heap 0. `None` unless the game is one heap under misère play.
    pub fn new(game: &Arc<Game>, meter: &Meter) -> Result<Option<Self>> {
        let Some(options) = HeapOptions::new(game, meter)? else { return Ok(None) };
        let trivial = Monoid::generated_by(&[], &[false], meter)?.expect("one class is a monoid");
        let verified = Verifier::new(&options, Arc::new(trivial), meter);
        Ok(Some(Self { options, verified, unverified: None, whole: None }))
    }

    /// The moves of the heaps, with the shape of the rules.
    pub fn options(&self) -> &HeapOptions {
        &self.options
    }

    /// The quotient of all the heaps if that is proved, and otherwise that of the heaps so far.
    pub fn quotient(&self) -> Arc<Quotient> {
        self.whole.clone().unwrap_or_else(|| {
            let so_far = Quotient::of_first_heaps(&self.verified);
            Arc::new(so_far.expect("a heap is kept only once it has passed every test"))
        })
    }

    /// Whether `heap` has its class, or the period is proved.
    pub fn covers(&self, heap: u64) -> bool {
        self.whole.is_some() || heap < self.verified.classes().len() as u64
    }

    /// Whether it could ever [cover](Self::covers) `heap`.
    pub fn may_reach(&self, heap: u64) -> bool {
        self.options.shape().is_some() || heap <= LAST_HEAP as u64
    }

    /// Goes on until it [covers](Self::covers) `heap`.
    pub fn reach(&mut self, heap: u64, meter: &Meter) -> Result<()> {
        while !self.covers(heap) {
            let next = self.verified.classes().len();
            if next > LAST_HEAP {
                return Err(Error::out_of_reach(format!(
                    "the classes of the heaps have no proved period by heap {LAST_HEAP}"
                )));
            }
            meter.progress(next as u64, heap.checked_add(1), "heaps")?;
            meter.spend(next as Work)?;
            self.options.reach(next as u16, meter)?;
            if self.unverified.is_some() || !self.try_known_classes(meter)? {
                self.expand(meter)?;
            }
            self.whole = Quotient::of_all_heaps(&self.verified, meter).map(Arc::new);
        }
        Ok(())
    }

    /// Gives the next heap one of the classes that there are, if one fits.
    fn try_known_classes(&mut self, meter: &Meter) -> Result<bool> {
        let monoid = self.verified.monoid().clone();
        let wins_beside = self.verified.wins_beside(&self.options, self.verified.classes().len());
        for class in
            monoid.classes().filter(|&class| !monoid.losing_beside(class).meets(&wins_beside))
        {
            if self.verified.add_heap(&self.options, class, meter)?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Finds the quotient that has the next heap too.
    fn expand(&mut self, meter: &Meter) -> Result<()> {
        loop {
            let (guess, wrong) = self.unverified.get_or_insert_with(|| {
                // The heap starts out as nothing, and must first be told apart from that.
                let classes = [self.verified.classes(), &[IDENTITY]].concat();
                let wrong = vec![classes.len() - 1];
                (Guess { monoid: self.verified.monoid().clone(), classes }, wrong)
            });
            let better = guess.corrected(wrong, &self.options, meter)?;
            match verify(&better, &self.options, meter)? {
                Ok(verified) => {
                    (self.verified, self.unverified) = (verified, None);
                    return Ok(());
                }
                Err(wrong) => self.unverified = Some((better, wrong)),
            }
        }
    }
}

/// Verifies a guess, or finds the least sum that it gets wrong.
fn verify(
    guess: &Guess,
    options: &HeapOptions,
    meter: &Meter,
) -> Result<std::result::Result<Verifier, HeapSum>> {
    let (monoid, least_sums) = (&guess.monoid, guess.least_sums());
    let mut verifier = Verifier::new(options, monoid.clone(), meter);
    let mut least_wrong: Option<HeapSum> = None;
    for (heap, &class) in guess.classes.iter().enumerate() {
        if least_wrong.as_ref().is_some_and(|wrong| wrong[0] < heap) {
            break;
        }
        // These sums are said to lose, though a move in this heap leads to another that is.
        let wins_beside = verifier.wins_beside(options, heap);
        let is_false_loss = |&&(rest, _): &&(Class, HeapSum)| {
            monoid.is_loss(monoid.times(rest, class)) && wins_beside.contains(rest)
        };
        let false_loss = least_sums.iter().find(is_false_loss).map(|(_, rest)| {
            let mut sum = [rest, &[heap][..]].concat();
            sum.sort_unstable_by(|a, b| b.cmp(a));
            sum
        });
        let false_win = verifier.add_heap(options, class, meter)?;
        let has_stopped = false_win.is_some();
        least_wrong = [least_wrong, false_loss, false_win].into_iter().flatten().min();
        if has_stopped {
            break;
        }
    }
    Ok(least_wrong.map_or(Ok(verifier), Err))
}
