//! A formula with no cases, but perhaps a long one. Terms are tried on a few rows, so millions can be.

use std::ops::ControlFlow;

use sprague_core::{Meter, Result, Work};
use sprague_rules::Arithmetic;
use sprague_rules::ir::Comparison;

use super::conditions::Test;
use super::features::Vocabulary;
use super::operation::UNDEFINED;
use super::phrase::{Cost, Phrase};
use super::terms::{Bank, Column, Term};
use super::{Fitted, Target};

/// Terms are tried on this many rows, and are told apart by them.
const PROBES: usize = 24;
const MOST_TERMS: usize = 150_000;
/// The work of computing a likely term at one more row.
const ROW_WORK: Work = 15;

/// The cheapest term that gives the `wanted` values, or whose comparison with a number gives the truths.
/// The first rows should be varied, since they are the probes.
pub(super) fn find(
    vocabulary: &Vocabulary,
    columns: &[Column],
    (target, wanted): (Target, &[i64]),
    most_cost: Cost,
    meter: &Meter,
) -> Result<Option<Fitted>> {
    let probes = PROBES.min(wanted.len());
    let shortened =
        |column: &Column| Column { values: column.values[..probes].to_vec(), ..*column };
    let probe_columns: Vec<Column> = columns.iter().map(shortened).collect();
    let fit = |bank: &Bank, term, values: &[i64]| -> Option<(Answer, Cost)> {
        let wanted = &wanted[..values.len()];
        match target {
            Target::Number => (values == wanted).then_some((Answer::Value(term), 0)),
            Target::Truth => separating_test(bank, term, values, wanted),
        }
    };
    let mut bank = Bank::new(vocabulary, &probe_columns, MOST_TERMS, meter);
    if target == Target::Number {
        bank.seek(wanted);
    }
    bank.enumerate(most_cost, &mut |bank, term, cost, values| {
        if fit(bank, term, values).is_some() {
            meter.spend(ROW_WORK * wanted.len() as Work)?;
            if let Some((answer, extra_cost)) = fit(bank, term, &bank.values_at(term, columns))
                && cost + extra_cost <= most_cost
            {
                let phrase = answer.phrase(bank);
                return Ok(ControlFlow::Break(Fitted { phrase, cost: cost + extra_cost }));
            }
        }
        Ok(ControlFlow::Continue(()))
    })
}

enum Answer {
    Value(Term),
    When(Test),
}

impl Answer {
    fn phrase(&self, bank: &Bank) -> Phrase {
        match self {
            Self::Value(term) => bank.phrase(*term),
            Self::When(test) => test.phrase(bank),
        }
    }
}

/// A comparison of the term with a small number that holds exactly where `wanted` is not 0.
fn separating_test(
    bank: &Bank,
    term: Term,
    values: &[i64],
    wanted: &[i64],
) -> Option<(Answer, Cost)> {
    // These are the least and the greatest value, at the false rows and then at the true ones.
    let mut spans = [(i64::MAX, i64::MIN); 2];
    for (&value, &truth) in values.iter().zip(wanted) {
        let (least, greatest) = &mut spans[usize::from(truth != 0)];
        (*least, *greatest) = (value.min(*least), value.max(*greatest));
    }
    if spans.iter().any(|&(least, _)| least == UNDEFINED) {
        return None;
    }
    for truth in [true, false] {
        let (least, bound) = spans[usize::from(truth)];
        let mut others = values.iter().zip(wanted).filter(|&(_, &own)| (own != 0) != truth);
        let comparison = if least == bound && others.all(|(&value, _)| value != bound) {
            Comparison::Equal
        } else if bound < spans[usize::from(!truth)].0 {
            Comparison::AtMost
        } else {
            continue;
        };
        let test = Test { left: term, comparison, right: Term::Number(bound) };
        // A difference that is compared with 0 or -1 is written as a comparison of its two sides.
        let cost = if bank.operation(term) == Some(Arithmetic::Subtract) && matches!(bound, -1 | 0)
        {
            1
        } else {
            bank.vocabulary.bounds.iter().find(|&&(number, _)| number == bound)?.1
                + test.own_cost(bank)
        };
        return Some((Answer::When(if truth { test } else { test.negated() }), cost));
    }
    None
}
