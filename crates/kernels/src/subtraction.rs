//! The values of a finite subtraction game, with or without thresholds.
//!
//! No move takes more than the largest amount, so that many values decide the next. While the allowed
//! amounts stay the same, a window of values that comes back goes on coming back, so whole cycles
//! can be jumped. After the last threshold, such a window is handed to the caller.

use sprague_core::{MemoryClaim, Meter, Result, Work};

use crate::sequence::{Piece, Sequence, repeat};
use crate::threshold::Rule;

/// A value is at most the number of amounts, and must fit in 16 bits.
pub const MAX_AMOUNTS: usize = 60_000;
const OPTIONS_BETWEEN_REPORTS: usize = 1 << 20;
/// The work of a heap apart from its options, each of which is a unit.
const HEAP_WORK: Work = 6;
/// The search for a repeated window runs after at least this many new heaps.
const FEWEST_NEW_HEAPS: u64 = 64;

/// What is computed for each heap. An outcome is 0 for a loss and 1 for a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// Its Grundy value.
    Grundy,
    /// Its outcome under normal play.
    Outcomes,
    /// Its outcome under misère play.
    MisereOutcomes,
}

/// A computation that can be stopped and taken up again.
#[derive(Debug)]
pub struct Subtraction {
    /// The heap from which each amount is allowed, with that amount; ascending.
    rules: Vec<Rule>,
    /// The largest amount.
    reach: u64,
    kind: Values,
    sequence: Sequence,
    /// The heap at which to search for a repeat, if the work was stopped on the way there.
    next_search: Option<u64>,
    claim: MemoryClaim,
    meter: Meter,
}

impl Subtraction {
    /// `rules` has at most [`MAX_AMOUNTS`] different amounts, none of them zero.
    pub fn new(rules: &[Rule], kind: Values, meter: &Meter) -> Self {
        let mut rules: Vec<Rule> =
            rules.iter().map(|&(from, amount)| (from.max(amount), amount)).collect();
        rules.sort_unstable_by_key(|&(from, amount)| (amount, from));
        rules.dedup_by_key(|&mut (_, amount)| amount);
        let reach = rules.last().map_or(1, |&(_, amount)| amount);
        rules.sort_unstable();
        let sequence = Sequence::new();
        Self {
            rules,
            reach,
            kind,
            sequence,
            next_search: None,
            claim: meter.claim("the table"),
            meter: meter.clone(),
        }
    }

    /// The same computation, standing after `values`, which are those of the first heaps.
    #[must_use]
    pub fn after(self, values: Vec<u16>) -> Self {
        Self { sequence: Sequence::of(values), ..self }
    }

    /// The values so far.
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    /// The values so far, and the claim on their memory.
    pub fn into_sequence(self) -> (Sequence, MemoryClaim) {
        (self.sequence, self.claim)
    }

    /// An estimate of the work of computing this many heaps one by one.
    pub fn cost(&self, heaps: u64) -> Work {
        heaps.saturating_mul(HEAP_WORK + self.rules.len() as Work)
    }

    /// Goes on until `heap` is known. It stops sooner if the last window of values has come before,
    /// after the last threshold, and then returns how many heaps before.
    pub fn reach(&mut self, heap: u64) -> Result<Option<u64>> {
        while self.sequence.get(heap).is_none() {
            let (start, end) = (self.piece().start, self.piece().end());
            let allowed = self.rules.partition_point(|&(from, _)| from <= end);
            let since = self.rules[..allowed].last().map_or(0, |&(from, _)| from);
            let next = self.rules.get(allowed).map_or(u64::MAX, |&(from, _)| from);
            // The search for a repeat takes linear time, so it runs each time the stretch grows by half.
            let grown = *self.next_search.get_or_insert(end + (end - since) / 2 + FEWEST_NEW_HEAPS);
            let stop = grown.min(next).min(heap.saturating_add(1));
            self.extend(stop, allowed, heap)?;
            self.next_search = None;

            // Only a window that the present amounts act on counts.
            let window = usize::try_from(self.reach).unwrap_or(usize::MAX);
            let first = since.saturating_sub(self.reach).max(start);
            let Some(found) = repeat(&self.piece().values[(first - start) as usize..], window)
            else {
                continue;
            };
            if next == u64::MAX {
                return Ok(Some(found.period));
            }
            if next - stop > 2 * self.reach {
                self.jump_to(next, found.period)?;
            }
        }
        Ok(None)
    }

    /// Lets the last `period` values repeat up to the threshold `next`.
    fn jump_to(&mut self, next: u64, period: u64) -> Result<()> {
        // The next piece starts with the window that the next heap looks back on.
        let start = next - self.reach;
        let mut values = Vec::new();
        self.claim.reserve(&mut values, self.reach as usize)?;
        self.piece().period = period;
        values.extend((start..next).filter_map(|heap| self.sequence.get(heap)));
        self.sequence.pieces.push(Piece { start, values, period: 0 });
        Ok(())
    }

    fn piece(&mut self) -> &mut Piece {
        let last = self.sequence.pieces.len() - 1;
        &mut self.sequence.pieces[last]
    }

    /// Computes the heaps below `stop`, with the first `allowed` rules.
    fn extend(&mut self, stop: u64, allowed: usize, goal: u64) -> Result<()> {
        let amounts: Vec<usize> =
            self.rules[..allowed].iter().map(|&(_, amount)| amount as usize).collect();
        let mut seen = vec![usize::MAX; amounts.len() + 2];
        let last = self.sequence.pieces.len() - 1;
        let piece = &mut self.sequence.pieces[last];
        while piece.end() < stop {
            let batch = 1 + OPTIONS_BETWEEN_REPORTS / (1 + amounts.len());
            let count = (stop - piece.end()).min(batch as u64) as usize;
            self.meter.spend(count as Work * (HEAP_WORK + amounts.len() as Work))?;
            if piece.end() > 0 {
                self.meter.progress(piece.end(), goal.checked_add(1), "heaps")?;
            }
            self.claim.reserve(&mut piece.values, count)?;
            for at in piece.values.len()..piece.values.len() + count {
                let options = amounts.iter().map(|amount| piece.values[at - amount]);
                let value = match self.kind {
                    Values::Grundy if amounts.len() < 64 => {
                        options.fold(0u64, |mask, value| mask | 1 << value).trailing_ones() as u16
                    }
                    Values::Grundy => {
                        options.for_each(|value| seen[usize::from(value)] = at);
                        seen.iter().take_while(|&&stamp| stamp == at).count() as u16
                    }
                    Values::MisereOutcomes if amounts.is_empty() => 1,
                    _ => 1 ^ options.fold(1, |all_win, value| all_win & value),
                };
                piece.values.push(value);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    const HEAPS: usize = 12_000;

    pub(crate) fn naive(rules: &[Rule], kind: Values, heaps: usize) -> Vec<u16> {
        let mut values: Vec<u16> = Vec::new();
        for heap in 0..heaps as u64 {
            let legal = rules.iter().filter(|&&(a, b)| heap >= a && heap >= b);
            let options: Vec<u16> = legal.map(|(_, b)| values[(heap - b) as usize]).collect();
            values.push(match kind {
                Values::Grundy => (0..).find(|value| !options.contains(value)).unwrap(),
                _ => (options.contains(&0) || options.is_empty() && kind == Values::MisereOutcomes)
                    .into(),
            });
        }
        values
    }

    proptest! {
        #![proptest_config(crate::seeded(600))]

        #[test]
        fn values_counts_and_least_periods_agree_with_play(
            rules in prop_oneof![9 => vec((prop_oneof![0..9u64, 0..3000u64], 1..14u64), 0..5), 1 => vec((0..1u64, 1..80u64), 200)],
            kind in prop::sample::select(vec![Values::Grundy, Values::Outcomes, Values::MisereOutcomes]),
            (first, count) in (0..4000usize, 1..8000usize),
        ) {
            let (values, mut game) = (naive(&rules, kind, HEAPS), Subtraction::new(&rules, kind, &Meter::default()));
            let period = game.reach(first as u64).unwrap().or_else(|| game.reach(u64::MAX).unwrap());
            let (mut sequence, _) = game.into_sequence();
            sequence.repeat_for_ever(period.unwrap());
            prop_assert!((0..HEAPS).all(|heap| sequence.get(heap as u64) == Some(values[heap])));
            let range = &values[first..first + count];
            let zeros = range.iter().filter(|&&value| value == 0).count() as u64;
            prop_assert_eq!(sequence.census(first as u64, (first + count - 1) as u64), (zeros, *range.iter().max().unwrap()));
            prop_assert_eq!(sequence.least_period(|value| value), repeat(&values, HEAPS / 2));
            let outcomes: Vec<u16> = values.iter().map(|&value| value.min(1)).collect();
            prop_assert_eq!(sequence.least_period(|value| value.min(1)), repeat(&outcomes, HEAPS / 2));
        }
    }

    #[test]
    fn a_rule_that_changes_nothing_leaves_the_preperiod_at_zero() {
        let mut game =
            Subtraction::new(&[(0, 1), (10u64.pow(18), 3)], Values::Grundy, &Meter::default());
        let period = game.reach(u64::MAX).unwrap().unwrap();
        let (mut sequence, _) = game.into_sequence();
        sequence.repeat_for_ever(period);
        let least = sequence.least_period(|value| value).unwrap();
        assert_eq!((least.preperiod, least.period), (0, 2));
    }
}
