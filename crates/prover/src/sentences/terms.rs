//! The small formulas that sentences are built from.

use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::{Error, Meter, Result};
use sprague_rules::ir::Comparison;

/// Something that a proof must show can never happen, in words and as a formula.
pub(crate) type Impossibility = (String, Formula);

/// Shows that none of these can happen. The error has the words of the first that can.
pub(crate) fn rule_out(
    failures: &[Impossibility],
    numeration: Numeration,
    meter: &Meter,
) -> Result<()> {
    for (words, failure) in failures {
        if failure.is_satisfiable(numeration, meter)? {
            return Err(Error::out_of_reach(words));
        }
    }
    Ok(())
}

/// `a + factor × b`.
pub(crate) fn add_multiple(a: &Linear, factor: i128, b: &Linear) -> Result<Linear> {
    a.plus(factor, b).ok_or_else(|| Error::out_of_reach("the prover's constants are at most 2^62"))
}

pub(super) fn multiple(factor: i128, form: &Linear) -> Result<Linear> {
    add_multiple(&Linear::default(), factor, form)
}

pub(super) fn difference(a: &Linear, b: &Linear) -> Result<Linear> {
    add_multiple(a, -1, b)
}

pub(crate) fn compare(comparison: Comparison, a: &Linear, b: &Linear) -> Result<Formula> {
    Ok(match comparison {
        Comparison::Equal => Formula::Zero(difference(a, b)?),
        Comparison::NotEqual => !Formula::Zero(difference(a, b)?),
        Comparison::AtLeast => Formula::Natural(difference(a, b)?),
        Comparison::AtMost => Formula::Natural(difference(b, a)?),
        Comparison::Greater => Formula::Natural(difference(&difference(a, b)?, &Linear::of(1))?),
        Comparison::Less => compare(Comparison::Greater, b, a)?,
    })
}

/// Says that exactly one of the two holds.
pub(crate) fn differ(a: Formula, b: Formula) -> Formula {
    Formula::Any(vec![Formula::All(vec![a.clone(), !b.clone()]), Formula::All(vec![!a, b])])
}

/// Says in binary that `var` is a power of two.
pub(crate) fn is_power_of_two(var: Var, meter: &Meter) -> Result<Formula> {
    Ok(Formula::Accepts(Dfa::weight_of_place(Numeration::BINARY, 1, meter)?.into(), vec![var]))
}
