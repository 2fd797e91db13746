//! Known families of losing positions, by which a proved automaton can be put in words.

use std::sync::Arc;

use sprague_automata::{Dfa, Formula, Linear, Numeration};
use sprague_core::{Meter, Result};
use sprague_rules::Game;

use crate::prover::{Coding, Relation};
use crate::sample::Sample;

/// Sentences that describe the law, each of which says how far it is known to be true.
pub(crate) fn describe(
    game: &Game,
    law: &Relation,
    sample: &Sample,
    meter: &Meter,
) -> Result<Vec<String>> {
    let zeckendorf = Numeration::Zeckendorf;
    let [x, y] = &game.variables[..] else { return Ok(Vec::new()) };
    if law.coding != Coding::Loses || law.dfa.numeration != zeckendorf {
        return Ok(Vec::new());
    }
    let is_law = |formula: Formula| formula.automaton(zeckendorf, meter).map(|dfa| dfa == *law.dfa);
    let mut words = Vec::new();

    // A state is the digit that the second number owes, and the parity of the zeros while there are only zeros.
    let step = |state: &Option<(u8, Option<bool>)>, _, digits: &[u8]| {
        let alive =
            state.filter(|&(owed, odd)| digits[1] == owed && (digits[0] == 0 || odd != Some(true)));
        Ok(alive.map(|(_, odd)| (digits[0], odd.filter(|_| digits[0] == 0).map(|odd| !odd))))
    };
    let shifted = Dfa::build(
        zeckendorf,
        vec![0, 1],
        Some((0, Some(false))),
        step,
        |state| state.is_some_and(|(owed, _)| owed == 0),
        meter,
    )?;
    let shifted = Arc::new(shifted.well_formed(false, meter)?);
    if is_law(Formula::Any(
        [[0, 1], [1, 0]].map(|order| Formula::Accepts(shifted.clone(), order.into())).into(),
    ))? {
        words.push("a position loses when the smaller number ends in an even count of Zeckendorf zeros, and the larger is it with one more zero (proved)".into());
    }
    let is_golden = |key: &[i64]| {
        let gap = (key[0] - key[1]).abs();
        key[0].min(key[1]) == (gap + (5 * gap * gap).isqrt()) / 2
    };
    if sample.rows.iter().all(|(key, value)| is_golden(key) == (*value == 0)) {
        let (x, y, side) = (&x.name, &y.name, sample.side);
        words.push(format!("a position loses when min({x}, {y}) is |{x} - {y}| times the golden ratio, rounded down (checked below {side}, not proved)"));
    }

    let lowest = Arc::new(Dfa::lowest_place(zeckendorf, meter)?);
    for (heap, limit, names) in [(0, 1, (&x.name, &y.name)), (1, 0, (&y.name, &x.name))] {
        let above = Formula::Natural(Linear { terms: [(2, 1), (limit, -1)].into(), constant: -1 });
        let out_of_reach =
            Formula::Exists(vec![2], vec![Formula::Accepts(lowest.clone(), vec![heap, 2]), above]);
        if is_law(Formula::Any(vec![Formula::Zero(Linear::var(heap)), out_of_reach]))? {
            words.push(format!("a position loses when {0} is 0, or the smallest Fibonacci number in the Zeckendorf sum for {0} is above {1} (proved)", names.0, names.1));
        }
    }
    Ok(words)
}
