//! The values of a finite subtraction game, with or without thresholds.
//!
//! No move takes more than the largest amount, so that many values decide the next. While the allowed
//! amounts stay the same, a window of values that comes back proves a period.

use sprague_core::{Claim, Meter, Result};

use crate::sequence::{Piece, Sequence, repeat};
use crate::threshold::Rule;

/// A value is at most the number of amounts, and must fit in 16 bits.
pub const MAX_AMOUNTS: usize = 60_000;
const WORK_BETWEEN_REPORTS: usize = 1 << 20;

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
    claim: Claim,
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
        let sequence = Sequence {
            pieces: vec![Piece { start: 0, values: Vec::new(), period: 0 }],
            proved: None,
        };
        Self { rules, reach, kind, sequence, claim: meter.claim("the table"), meter: meter.clone() }
    }

    /// The values so far.
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    /// Goes on until `heap` is known or the period is proved, or `most` heaps have been computed.
    pub fn reach(&mut self, heap: u64, most: u64) -> Result<()> {
        while self.sequence.proved.is_none()
            && self.sequence.get(heap).is_none()
            && self.sequence.computed() < most
        {
            let (start, end) = (self.piece().start, self.piece().end());
            let allowed = self.rules.partition_point(|&(from, _)| from <= end);
            let since = self.rules[..allowed].last().map_or(0, |&(from, _)| from);
            let next = self.rules.get(allowed).map_or(u64::MAX, |&(from, _)| from);
            // The search for a repeat takes linear time, so it runs each time the stretch grows by half.
            let stop = next.min(heap.saturating_add(1)).min(end + (end - since) / 2 + 64);
            self.extend(stop, allowed, heap)?;

            // Only a window that the present amounts act on counts.
            let (window, first) =
                (self.reach as usize, since.saturating_sub(self.reach).max(start));
            let Some(found) = repeat(&self.piece().values[(first - start) as usize..], window)
            else {
                continue;
            };
            if next == u64::MAX {
                self.piece().period = found.period;
                self.sequence.proved = self.sequence.least_period(|value| value);
            } else if next - stop > 2 * self.reach {
                // The next piece starts with the window that the next heap looks back on.
                self.piece().period = found.period;
                let (start, mut values) = (next - self.reach, Vec::new());
                self.claim.reserve(&mut values, window)?;
                values.extend((start..next).filter_map(|heap| self.sequence.get(heap)));
                self.sequence.pieces.push(Piece { start, values, period: 0 });
            }
        }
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
            let count =
                ((stop - piece.end()) as usize).min(1 + WORK_BETWEEN_REPORTS / (1 + amounts.len()));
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
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    const HEAPS: usize = 12_000;

    fn naive(rules: &[Rule], kind: Values) -> Vec<u16> {
        let mut values: Vec<u16> = Vec::new();
        for heap in 0..HEAPS as u64 {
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
            let (values, mut game) = (naive(&rules, kind), Subtraction::new(&rules, kind, &Meter::default()));
            game.reach(first as u64, u64::MAX).unwrap();
            game.reach(u64::MAX, 100_000).unwrap();
            let sequence = game.sequence();
            prop_assert!((0..HEAPS).all(|heap| sequence.get(heap as u64) == Some(values[heap])));
            let range = &values[first..first + count];
            let zeros = range.iter().filter(|&&value| value == 0).count() as u64;
            prop_assert_eq!(sequence.census(first as u64, (first + count - 1) as u64), (zeros, *range.iter().max().unwrap()));
            prop_assert_eq!(sequence.proved(), repeat(&values, HEAPS / 2));
            let outcomes: Vec<u16> = values.iter().map(|&value| value.min(1)).collect();
            prop_assert_eq!(sequence.least_period(|value| value.min(1)), repeat(&outcomes, HEAPS / 2));
        }
    }

    #[test]
    fn a_rule_that_changes_nothing_leaves_the_preperiod_at_zero() {
        let mut game =
            Subtraction::new(&[(0, 1), (10u64.pow(18), 3)], Values::Grundy, &Meter::default());
        game.reach(u64::MAX, u64::MAX).unwrap();
        assert_eq!(
            game.sequence().proved().map(|found| (found.preperiod, found.period)),
            Some((0, 2))
        );
    }
}
