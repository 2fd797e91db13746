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

    /// Gives the next heap its class, or makes one more guess towards that. Progress is reported against `goal`.
    pub fn advance(&mut self, goal: u64, meter: &Meter) -> Result<()> {
        let next = self.verified.classes().len();
        if next > LAST_HEAP {
            return Err(Error::out_of_reach(format!(
                "the classes of the heaps have no proved period by heap {LAST_HEAP}"
            )));
        }
        meter.progress(next as u64, goal.checked_add(1), "heaps")?;
        meter.spend(next as Work)?;
        self.options.reach(next as u16, meter)?;
        if self.unverified.is_some() || !self.try_known_classes(meter)? {
            self.expand(meter)?;
        }
        self.whole = Quotient::of_all_heaps(&self.verified, meter).map(Arc::new);
        Ok(())
    }

    /// The quotient so far, and then any guess that is not yet right, as a list of numbers.
    pub fn to_numbers(&self) -> Vec<u16> {
        let mut numbers = Vec::new();
        self.verified_guess().write(&mut numbers);
        if let Some((guess, _)) = &self.unverified {
            guess.write(&mut numbers);
        }
        numbers
    }

    /// The search that gave those numbers. Nothing in them is trusted, and it is `None` if they are wrong.
    pub fn from_numbers(
        game: &Arc<Game>,
        mut numbers: &[u16],
        meter: &Meter,
    ) -> Result<Option<Self>> {
        let Some(mut search) = Self::new(game, meter)? else { return Ok(None) };
        while !numbers.is_empty() {
            let Some(guess) = Guess::read(&mut numbers, meter)? else { return Ok(None) };
            search.options.reach(guess.classes.len().saturating_sub(1) as u16, meter)?;
            if guess.monoid.is_loss(IDENTITY) {
                return Ok(None);
            }
            search.take(guess, meter)?;
        }
        search.whole = Quotient::of_all_heaps(&search.verified, meter).map(Arc::new);
        Ok(Quotient::of_first_heaps(&search.verified).map(|_| search))
    }

    fn verified_guess(&self) -> Guess {
        Guess { monoid: self.verified.monoid().clone(), classes: self.verified.classes().to_vec() }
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

    /// Makes a guess that has the next heap too, and is right about more sums than the last.
    fn expand(&mut self, meter: &Meter) -> Result<()> {
        let better = match &self.unverified {
            Some((guess, wrong)) => guess.corrected(wrong, &self.options, meter)?,
            None => {
                // The heap starts out as nothing, and must first be told apart from that.
                let mut guess = self.verified_guess();
                let heap = guess.classes.len();
                guess.classes.push(IDENTITY);
                guess.corrected(&vec![heap], &self.options, meter)?
            }
        };
        self.take(better, meter)
    }

    /// Verifies a guess, and keeps it as right or as wrong.
    fn take(&mut self, guess: Guess, meter: &Meter) -> Result<()> {
        match verify(&guess, &self.options, meter)? {
            Ok(verified) => (self.verified, self.unverified) = (verified, None),
            Err(wrong) => self.unverified = Some((guess, wrong)),
        }
        Ok(())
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
