//! The walk up from the empty heap, jumping cycles on the way.

use std::iter::Peekable;
use std::vec;

use sprague_core::{Meter, Result, Work};

use super::amounts::Amounts;
use super::cycle::Landmark;
use super::tape::Tape;
use super::{Rule, schedule, usable_from};

const WORDS_BETWEEN_REPORTS: u64 = 1 << 14;
/// The work of deciding a word of heaps, for each word of the window.
const WORD_WORK: Work = 50;

/// Whole cycles that were skipped: the window is the same at both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    /// The first heap that was skipped.
    pub from: u64,
    /// The heap at which the walk went on.
    pub to: u64,
    /// The least period of the outcomes in between.
    pub period: u64,
}

pub(super) struct Walk<'a> {
    /// The next heap to decide.
    heap: u64,
    tape: Tape,
    amounts: Amounts,
    upcoming: Peekable<vec::IntoIter<Rule>>,
    /// The largest amount that is ever allowed.
    pub(super) reach: u64,
    /// The jumps so far, if they are being recorded.
    pub(super) jumps: Option<Vec<Jump>>,
    goal: u64,
    words: u64,
    meter: &'a Meter,
}

impl<'a> Walk<'a> {
    /// Stands at heap 0, ready to walk as far as `goal`.
    pub(super) fn new(goal: u64, rules: &[Rule], meter: &'a Meter) -> Result<Self> {
        let schedule = schedule(goal, rules)?;
        let reach = schedule.iter().map(|&(_, amount)| amount).max().unwrap_or(0);
        let tape = Tape::new(reach);
        let amounts = Amounts::none(&tape);
        let upcoming = schedule.into_iter().peekable();
        Ok(Self { heap: 0, tape, amounts, upcoming, reach, jumps: None, goal, words: 0, meter })
    }

    /// Decides every heap below `heap`, and allows the amounts that are usable at it.
    pub(super) fn advance_to(&mut self, heap: u64) -> Result<()> {
        while let Some(rule) = self.upcoming.next_if(|&rule| usable_from(rule) <= heap) {
            self.cross_to(usable_from(rule))?;
            self.amounts.allow(rule.1);
        }
        self.cross_to(heap)
    }

    pub(super) fn is_allowed(&self, amount: u64) -> bool {
        self.amounts.contains(amount)
    }

    pub(super) fn leads_to_loss(&self, amount: u64) -> bool {
        self.tape.is_loss(amount)
    }

    pub(super) fn winning_amounts(&self) -> Vec<u64> {
        (1..=self.reach).filter(|&b| self.is_allowed(b) && self.leads_to_loss(b)).collect()
    }

    /// Moves to `end` with the amounts unchanged.
    fn cross_to(&mut self, end: u64) -> Result<()> {
        if let Some(period) = self.find_period(end)? {
            let (from, to) = (self.heap, end - (end - self.heap) % period);
            if to > from && self.jumps.is_some() {
                let period = self.least_period(period)?;
                self.jumps.get_or_insert_default().push(Jump { from, to, period });
            }
            self.heap = to;
        }
        self.step_to(end)
    }

    /// Brent's method: walks on until the window repeats, or until `end` is near.
    fn find_period(&mut self, end: u64) -> Result<Option<u64>> {
        let mut words = 2 * self.tape.width() as u64;
        while end - self.heap > 64 * (words + 1) {
            self.step()?;
            let mut landmark = Landmark::new(&self.tape);
            for _ in 0..words {
                let (entered, departed) = self.step()?;
                if let Some(period) = landmark.follow(entered, departed, &self.tape) {
                    return Ok(Some(period));
                }
            }
            words *= 2;
        }
        Ok(None)
    }

    /// Divides a period by each of its factors that leaves a period.
    fn least_period(&mut self, mut period: u64) -> Result<u64> {
        let (heap, tape) = (self.heap, self.tape.clone());
        let (mut rest, mut factor) = (period, 2);
        while rest > 1 {
            if factor * factor > rest {
                factor = rest;
            }
            if rest % factor != 0 {
                factor += 1;
                continue;
            }
            rest /= factor;
            self.step_to(heap + period / factor)?;
            if self.tape.window() == tape.window() {
                period /= factor;
            }
            (self.heap, self.tape) = (heap, tape.clone());
        }
        Ok(period)
    }

    fn step_to(&mut self, end: u64) -> Result<()> {
        while self.heap < end {
            self.step()?;
        }
        self.tape.rewind((self.heap - end) as usize);
        self.heap = end;
        Ok(())
    }

    /// Decides 64 heaps. Returns the words that enter and leave the window.
    #[inline]
    fn step(&mut self) -> Result<(u64, u64)> {
        self.words += 1;
        if self.words.is_multiple_of(WORDS_BETWEEN_REPORTS) {
            self.meter.progress(self.heap, Some(self.goal), "stones")?;
            self.meter.spend(WORDS_BETWEEN_REPORTS * WORD_WORK * self.tape.width() as Work)?;
        }
        let losses = self.amounts.next_losses(&self.tape);
        self.heap += 64;
        Ok((losses, self.tape.push(losses)))
    }
}
