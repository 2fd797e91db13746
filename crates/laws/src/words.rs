//! Known families of losing positions, by which a proved automaton can be put in words.

use std::sync::Arc;

use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::{Meter, Result};
use sprague_prover::{Coding, Theorem};

use crate::sample::Sample;

const ZECKENDORF: Numeration = Numeration::ZECKENDORF;

/// Sentences that describe a theorem. Each says how far it is known to be true: it is proved if its own
/// automaton is the theorem's.
pub(crate) fn describe(theorem: &Theorem, sample: &Sample, meter: &Meter) -> Result<Vec<String>> {
    let (Some(law), [x, y]) = (theorem.relation(), &theorem.game().variables[..]) else {
        return Ok(Vec::new());
    };
    if law.coding != Coding::Loses || law.dfa.numeration != ZECKENDORF {
        return Ok(Vec::new());
    }
    let (x, y) = (&x.name, &y.name);
    let is_the_theorem =
        |formula: Formula| formula.automaton(ZECKENDORF, meter).map(|dfa| dfa == *law.dfa);
    let mut sentences = Vec::new();
    if is_the_theorem(wythoff_pair(meter)?)? {
        sentences.push(
            "a position loses when the smaller number ends in an even count of Zeckendorf zeros, \
             and the larger is it with one more zero (proved)"
                .into(),
        );
    }
    if sample.rows().all(|row| is_golden_pair(row.key[0], row.key[1]) == (row.value == 0)) {
        sentences.push(format!(
            "a position loses when min({x}, {y}) is |{x} - {y}| times the golden ratio, rounded down \
             (checked below {}, not proved)",
            sample.side
        ));
    }
    for ((heap, heap_name), (limit, limit_name)) in [((0, x), (1, y)), ((1, y), (0, x))] {
        if is_the_theorem(fibonacci_nim_loss(heap, limit, meter)?)? {
            sentences.push(format!(
                "a position loses when {heap_name} is 0, or the smallest Fibonacci number in the \
                 Zeckendorf sum for {heap_name} is above {limit_name} (proved)"
            ));
        }
    }
    Ok(sentences)
}

/// The state of an automaton that reads a number and the same number with one more zero.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shifted {
    /// The last digit of the first number, which must be the next of the second.
    owed: u8,
    /// Whether the first number's zeros are odd in count, for as long as it has had only zeros.
    has_odd_zeros: Option<bool>,
}

/// Says that one number ends in an even count of zeros, and the other is it with one more zero.
fn wythoff_pair(meter: &Meter) -> Result<Formula> {
    let read = |state: Shifted, digits: &[u8]| {
        let has_odd_zeros = match (state.has_odd_zeros, digits[0]) {
            (Some(is_odd), 0) => Some(!is_odd),
            (Some(true), _) => return None,
            _ => None,
        };
        (digits[1] == state.owed).then_some(Shifted { owed: digits[0], has_odd_zeros })
    };
    let start = Some(Shifted { owed: 0, has_odd_zeros: Some(false) });
    let step =
        |state: &Option<Shifted>, _, digits: &[u8]| Ok(state.and_then(|state| read(state, digits)));
    let accepts = |state: &Option<Shifted>| state.is_some_and(|state| state.owed == 0);
    let dfa = Dfa::build(ZECKENDORF, vec![0, 1], start, step, accepts, meter)?;
    let dfa = Arc::new(dfa.well_formed(false, meter)?);
    Ok(Formula::Any(vec![
        Formula::Accepts(dfa.clone(), vec![0, 1]),
        Formula::Accepts(dfa, vec![1, 0]),
    ]))
}

fn is_golden_pair(x: i64, y: i64) -> bool {
    let gap = (x - y).abs();
    x.min(y) == (gap + (5 * gap * gap).isqrt()) / 2
}

/// Says that the heap is empty, or that its smallest Fibonacci number is above the limit.
fn fibonacci_nim_loss(heap: Var, limit: Var, meter: &Meter) -> Result<Formula> {
    let smallest: Var = 2;
    let is_smallest =
        Formula::Accepts(Dfa::lowest_place(ZECKENDORF, meter)?.into(), vec![heap, smallest]);
    let is_above =
        Formula::Natural(Linear { terms: [(smallest, 1), (limit, -1)].into(), constant: -1 });
    let cannot_take_it = Formula::Exists(vec![smallest], vec![is_smallest, is_above]);
    Ok(Formula::Any(vec![Formula::Zero(Linear::var(heap)), cannot_take_it]))
}
