//! The theorems on periods: when do values that have repeated for a while repeat for ever?

use std::collections::BTreeSet;

use sprague_core::{MemoryClaim, Quantity};
use sprague_kernels::octal::Code;
use sprague_kernels::sequence::{Period, Sequence};
use sprague_kernels::threshold::Rule;

const REPEATED_WINDOW: &str = "a repeated window: a run of values as long as the largest move comes back after the last threshold";
const GUY_AND_SMITH: &str = "Guy and Smith's theorem";
const GUY_AND_SMITH_UNEQUAL: &str =
    "Guy and Smith's theorem, with a window one period longer for the unequal heaps";

/// The values of every heap of a game whose period is proved.
#[derive(Debug)]
pub(crate) struct PeriodicValues {
    pub(crate) sequence: Sequence,
    /// What the sequence holds, and its least preperiod and period.
    pub(crate) quantity: Quantity,
    pub(crate) period: Period,
    /// The least heap that is a position.
    pub(crate) least_heap: u64,
    /// The name of the theorem that proves the period.
    pub(crate) theorem: &'static str,
    _memory: MemoryClaim,
}

impl PeriodicValues {
    /// `sequence` must go on for ever, by the theorem that is named.
    pub(crate) fn new(
        sequence: Sequence,
        quantity: Quantity,
        least_heap: u64,
        theorem: &'static str,
        memory: MemoryClaim,
    ) -> Self {
        let period = sequence.least_period(|value| value).expect("the sequence is periodic");
        Self { sequence, quantity, period, least_heap, theorem, _memory: memory }
    }

    /// A heap's Grundy value. For outcomes it is 0 for a loss and 1 for a win.
    pub(crate) fn value(&self, heap: u64, quantity: Quantity) -> u16 {
        let value = self.sequence.get(heap).expect("a periodic sequence has every heap");
        if quantity == Quantity::Outcome { value.min(1) } else { value }
    }

    pub(crate) fn period_of_outcomes(&self) -> Period {
        self.sequence.least_period(|value| value.min(1)).expect("the sequence is periodic")
    }
}

/// The theorem of the repeated window, for a subtraction game. Returns its name if it applies.
///
/// No move takes more than the largest amount, so that many values decide the next. If the last such
/// window equals the one `period` heaps earlier, and every rule was in force by then, all that follows
/// repeats too.
pub(crate) fn repeated_window(
    rules: &[Rule],
    values: &Sequence,
    period: u64,
) -> Option<&'static str> {
    let window = rules.iter().map(|&(_, amount)| amount).max().unwrap_or(1);
    let earlier_end = values.end().checked_sub(period)?;
    // An amount may have several rules, and is allowed from the first of them on.
    let in_force: BTreeSet<u64> =
        rules.iter().filter(|&&(from, _)| from <= earlier_end).map(|&(_, amount)| amount).collect();
    let all_in_force = rules.iter().all(|(_, amount)| in_force.contains(amount));
    let mut earlier_window = earlier_end.checked_sub(window)?..earlier_end;
    let comes_back = earlier_window.all(|heap| values.get(heap) == values.get(heap + period));
    (period > 0 && all_in_force && comes_back).then_some(REPEATED_WINDOW)
}

/// How many Grundy values of an octal game must follow a period for Guy and Smith's theorem to apply.
///
/// Past that many, the larger heap of any split is in the periodic part, and can grow or shrink by a
/// period without becoming empty. Unequal splits need one period more: if shrinking would make the
/// heaps equal, the smaller one must be able to shrink instead.
pub(crate) fn guy_and_smith_length(code: &Code, Period { preperiod, period }: Period) -> u64 {
    let periods = if code.has_unequal_splits() { 3 } else { 2 };
    2 * preperiod.max(1) + periods * period + code.reach() as u64
}

/// Guy and Smith's theorem, for the Grundy values of an octal game. Returns its name if it applies.
pub(crate) fn guy_and_smith(code: &Code, values: &[u16], period: Period) -> Option<&'static str> {
    if (values.len() as u64) < guy_and_smith_length(code, period) || period.period == 0 {
        return None;
    }
    let periodic_part = &values[period.preperiod as usize..];
    if !periodic_part.starts_with(&periodic_part[period.period as usize..]) {
        return None;
    }
    Some(if code.has_unequal_splits() { GUY_AND_SMITH_UNEQUAL } else { GUY_AND_SMITH })
}

#[cfg(test)]
mod tests {
    use sprague_core::Meter;
    use sprague_kernels::octal::{Octal, Split};
    use sprague_kernels::subtraction::{Subtraction, Values};

    use super::*;

    #[test]
    fn kayles_needs_168_values_and_its_true_preperiod() {
        let splits = [1, 2].map(|amount| Split { amount, unequal: false }).into();
        let code = Code { clears: vec![1, 2], shrinks: vec![1, 2], splits };
        let mut kayles = Octal::new(&code, Vec::new(), &Meter::default());
        kayles.extend(168, None).unwrap();
        let applies = |count: usize, preperiod| {
            let values = &kayles.sequence().start()[..count];
            guy_and_smith(&code, values, Period { preperiod, period: 12 }).is_some()
        };
        assert_eq!([applies(168, 71), applies(167, 71), applies(168, 70)], [true, false, false]);
    }

    #[test]
    fn a_window_proves_nothing_before_the_last_threshold() {
        let mut game = Subtraction::new(&[(0, 1)], Values::Grundy, &Meter::default());
        assert_eq!(game.reach(u64::MAX), Ok(Some(2)));
        assert!(repeated_window(&[(0, 1)], game.sequence(), 2).is_some());
        assert!(repeated_window(&[(0, 1)], game.sequence(), 3).is_none());
        assert!(repeated_window(&[(0, 1), (1000, 2)], game.sequence(), 2).is_none());
    }
}
