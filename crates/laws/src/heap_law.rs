//! The law of a heap game, from the values that its kernel has computed.

use std::sync::Arc;

use sprague_core::{Error, Meter, Quantity, Result};
use sprague_prover::{Family, HeapValues};

use crate::form::Form;
use crate::guess::formula::Formula;
use crate::guess::period::{MARGIN, Periodic, find_pattern, periodic_form, seen_as};
use crate::law::Law;

impl Law {
    /// What `heaps` shows of a quantity. `stopped` is why no more heaps were computed, if there is no proof.
    pub fn of_heaps(
        heaps: &HeapValues,
        quantity: Quantity,
        stopped: Option<Error>,
        meter: &Meter,
    ) -> Result<Self> {
        let (game, sequence) = (heaps.shape().game(), heaps.sequence());
        let mut law = Self::none(game, quantity, None);
        let form = match heaps.theorem() {
            Some(theorem) => {
                let theorem = if quantity == Quantity::Outcome {
                    theorem.of_outcomes(meter)?
                } else {
                    theorem.clone()
                };
                periodic_form(law.theorem.insert(theorem), quantity)
            }
            None => {
                law.stop_reason = stopped;
                // If the kernel has used up the memory, its reason for stopping says so already.
                conjectured_period(heaps, quantity, meter).unwrap_or(None)
            }
        };
        law.checked = sequence.computed();
        if quantity == Quantity::Grundy {
            law.largest_value = sequence.largest().map(|(value, heap)| (value.into(), heap));
            law.rare_heaps = if form.is_none() { heaps.rare_heaps() } else { None };
        }
        if let Some(form) = form {
            let formula = form.expression();
            law.forms.push(Arc::new(form));
            // Induction could prove this law too, and would give its formula, so scripts may rely on that.
            if !heaps.shape().is_as_written()
                && !game.splits()
                && law.theorem.is_some()
                && let Some(text) = formula
            {
                law.forms.push(Arc::new(Formula::new(game, text, quantity)?));
            }
        }
        Ok(law)
    }
}

/// The period that an octal game's values suggest. A subtraction game's is proved as soon as it shows.
fn conjectured_period(
    heaps: &HeapValues,
    quantity: Quantity,
    meter: &Meter,
) -> Result<Option<Periodic>> {
    let Family::Octal(code) = heaps.shape().family() else { return Ok(None) };
    let values = heaps.sequence().start();
    if (values.len() as u64) < MARGIN * code.reach() as u64 {
        return Ok(None);
    }
    let pattern = if quantity == Quantity::Outcome {
        let mut claim = meter.claim("the search for a period");
        claim.resize(values.len() as u64)?;
        find_pattern(&values.iter().map(|&value| value > 0).collect::<Vec<_>>(), quantity, meter)?
    } else {
        // An octal game's values have never been seen to follow an arithmetic period.
        find_pattern(values, quantity, meter)?.filter(|pattern| pattern.saltus == 0)
    };
    let value = |heap| seen_as(quantity, values[heap as usize]).into();
    Ok(pattern.map(|pattern| {
        Periodic::new(&heaps.shape().game().variables[0].name, quantity, pattern, value)
            .with_head(value)
    }))
}
