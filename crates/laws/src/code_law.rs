//! The law of a code whose moves may leave three heaps or more, from the values that its kernel has computed.

use std::sync::Arc;

use sprague_core::{Error, Meter, Quantity, Result};
use sprague_kernels::sequence::{Period, Sequence};
use sprague_prover::{ArithmeticPeriod, CodeValues};

use crate::form::{Form, Pattern};
use crate::guess::formula::Formula;
use crate::guess::period::{MARGIN, Periodic, find_pattern};
use crate::law::Law;

impl Law {
    /// What `heaps` shows of a quantity. `stopped` is why no more heaps were computed, if there is no proof.
    pub fn of_code(
        heaps: &CodeValues,
        quantity: Quantity,
        stopped: Option<Error>,
        meter: &Meter,
    ) -> Result<Self> {
        let (game, values) = (heaps.game(), heaps.values());
        let mut law = Self::none(game, quantity, stopped.filter(|_| heaps.proved().is_none()));
        law.checked = values.len() as u64;
        let is_outcome = quantity == Quantity::Outcome;
        let pattern = match heaps.proved() {
            Some(proved) => {
                let ArithmeticPeriod { preperiod, period, saltus } = proved.least;
                law.theorem = Some(if is_outcome {
                    proved.theorem.of_outcomes(meter)?
                } else {
                    proved.theorem.clone()
                });
                Some(Pattern {
                    preperiod: preperiod as u64,
                    period: period as u64,
                    saltus: saltus.into(),
                })
            }
            // If the kernel has used up the memory, its reason for stopping says so already.
            None => conjectured_pattern(heaps, meter).unwrap_or(None),
        };
        if quantity == Quantity::Grundy && pattern.is_none_or(|pattern| pattern.saltus == 0) {
            let largest = (0..).zip(values).min_by_key(|&(_, &value)| std::cmp::Reverse(value));
            law.largest_value = largest.map(|(heap, &value)| (value.into(), heap));
        }
        let Some(pattern) = pattern else { return Ok(law) };

        let pattern = if is_outcome { pattern_of_outcomes(values, pattern) } else { pattern };
        let value = |heap: u64| {
            let grundy = values[heap as usize];
            if is_outcome { u32::from(grundy > 0) } else { grundy }
        };
        let form =
            Periodic::new(&game.variables[0].name, quantity, pattern, value).with_head(value);
        let formula = form.expression().filter(|_| law.theorem.is_some());
        law.forms.push(Arc::new(form));
        // Induction could prove this law too, and would give its formula, so scripts may rely on that.
        if let Some(text) = formula {
            law.forms.push(Arc::new(Formula::new(game, text, quantity)?));
        }
        Ok(law)
    }

    /// The same proved law, in the words of another proof of it if that has a formula.
    #[must_use]
    pub fn restated_as(self, other: Self) -> Self {
        if other.theorem.is_none() || other.formula().is_none() || other.pattern() != self.pattern()
        {
            return self;
        }
        Self { forms: other.forms, words: other.words, ..self }
    }
}

/// The period, perhaps with a saltus, that the values so far suggest.
pub fn conjectured_pattern(heaps: &CodeValues, meter: &Meter) -> Result<Option<Pattern>> {
    let digits = heaps.code().taking.len() + heaps.code().repeating.len();
    if (heaps.values().len() as u64) < MARGIN * digits as u64 {
        return Ok(None);
    }
    find_pattern(heaps.values(), Quantity::Grundy, meter)
}

/// The least period of the outcomes, if the values follow `pattern` and go on for two cycles.
fn pattern_of_outcomes(values: &[u32], pattern: Pattern) -> Pattern {
    // With a saltus, no heap after the first cycle loses.
    let two_cycles = &values[..(pattern.preperiod + 2 * pattern.period) as usize];
    let mut outcomes = Sequence::of(two_cycles.iter().map(|&value| u16::from(value > 0)).collect());
    outcomes.repeat_for_ever(pattern.period);
    let Period { preperiod, period } =
        outcomes.least_period(|outcome| outcome).expect("it repeats");
    Pattern { preperiod, period, saltus: 0 }
}
