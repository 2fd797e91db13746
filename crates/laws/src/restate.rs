//! Finding a formula for a law that is proved as an automaton.
//!
//! The automaton gives any number of examples. The prover then compares each formula that fits them with
//! the automaton, and a position at which the two differ becomes one more example.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Meter, Quantity, Result, Work};
use sprague_prover::{Claim, Decision, Relation, Theorem, assignment, by_induction};
use sprague_rules::Field;

use crate::domain::Domain;
use crate::examples::{Drawer, Size, size_of_key};
use crate::fit::{Cost, Effort, Fitter, Operations, Vocabulary};
use crate::form::Form;
use crate::guess::formula::{DEAREST_GUESS, Formula, target_of};
use crate::ranking::find_ranking;
use crate::survey::Survey;

/// This many positions are drawn below each of these bounds, and each starts a run along one variable.
const BOUNDS: [i64; 7] = [4, 8, 16, 32, 100, 400, 5000];
const DRAWS_A_BOUND: usize = 120;
const RUN_LENGTH: i64 = 8;
/// This many losses are taken from the line through each draw.
const LOSSES_A_LINE: usize = 2;
/// The work of one example, and the most for comparing one formula with the automaton.
const EXAMPLE_WORK: Work = 1500;
const COMPARING_WORK: Work = 1 << 29;
/// This many formulas may be refuted before the search moves on.
const MOST_REFUTED: usize = 8;
/// A proved formula cannot mislead, so it may be longer than a guess. Past this nobody would read it.
const DEAREST_FORMULA: Cost = 110;

/// A formula that says the same as a theorem.
pub(crate) struct Restatement {
    pub(crate) form: Arc<dyn Form>,
    /// Whether the prover has shown that it does. If not, it only fits the examples.
    pub(crate) is_proved: bool,
}

/// The most readable formula that is found for a theorem that has an automaton.
pub(crate) fn restate(
    theorem: &Theorem,
    is_worth_a_long_search: bool,
    meter: &Meter,
) -> Result<Option<Restatement>> {
    let Some(law) = theorem.relation() else { return Ok(None) };
    let (game, quantity) = (theorem.game(), theorem.quantity());
    let survey = Survey::of(game);
    let mut examples = examples(theorem, law, &survey, meter)?;
    let mut unproved = None;
    let mut operations = Operations::All;
    let mut efforts = vec![(Effort::QUICK, DEAREST_GUESS)];
    // No operation of a formula reads the digits of a recurrence, so a long search would be in vain.
    if is_worth_a_long_search && law.dfa.numeration.is_positional() {
        efforts.push((Effort::THOROUGH, DEAREST_FORMULA));
    }
    for (effort, most_cost) in efforts {
        for _ in 0..MOST_REFUTED {
            let vocabulary = &Vocabulary::new(game, &survey, &[], operations, meter)?;
            let fitter = Fitter {
                game,
                vocabulary,
                target: target_of(quantity),
                effort,
                most_cost,
                largest_exception: Some(i64::MAX),
                meter,
            };
            let borrowed: Vec<_> = examples.iter().map(|(key, value)| (&key[..], *value)).collect();
            let Some(found) = fitter.fit(&borrowed)? else { break };
            let form = Arc::new(Formula::of_phrase(game, found.phrase, quantity)?);
            let claim = form.claim(game, quantity, meter)?;
            match meter.attempt(COMPARING_WORK, || decide(theorem, &claim, meter)) {
                Ok(Some(Decision::Proved(_))) => {
                    return Ok(Some(Restatement { form, is_proved: true }));
                }
                Ok(Some(Decision::Refuted { at, .. })) => {
                    let Some(example) = at.key().ok().and_then(|key| example(law, key)) else {
                        break;
                    };
                    // The first examples are sure to be among the rows that a formula is fitted to.
                    examples.insert(0, example);
                }
                Err(error) if error.is_about_budget() => return Err(error),
                _ if operations == Operations::Provable => break,
                _ => {
                    if found.cost <= DEAREST_GUESS {
                        unproved = Some(Restatement { form, is_proved: false });
                    }
                    operations = Operations::Provable;
                }
            }
        }
    }
    Ok(unproved)
}

/// A formula may need other digits than the theorem has, and is then proved from the rules.
fn decide(theorem: &Theorem, claim: &Claim, meter: &Meter) -> Result<Decision> {
    match theorem.decide(claim, meter) {
        Err(error) if error.stops_one_method() => {
            by_induction(claim, &find_ranking(theorem.game(), meter)?, meter)
        }
        decided => decided,
    }
}

/// Positions from the smallest up, each with the number that a formula must give there.
fn examples(
    theorem: &Theorem,
    law: &Relation,
    survey: &Survey,
    meter: &Meter,
) -> Result<Vec<(Vec<i64>, i64)>> {
    let (game, everywhere) = (theorem.game(), Domain::default());
    let mut drawer = Drawer::new(game, survey, &everywhere, 0, meter);
    let losses = law.losses(meter)?;
    let mut keys = Vec::new();
    for bound in BOUNDS {
        let size = Size { length: 0, item: 0, number: bound, param: bound };
        for _ in 0..DRAWS_A_BOUND {
            let Some((_, mut key)) = drawer.position(size)? else { continue };
            let variable = drawer.up_to(key.len() as i64 - 1) as usize;
            keys.extend(losses_in_line(&losses, &key, variable, meter)?);
            for _ in 0..RUN_LENGTH {
                let given = key.iter().map(|&number| Some(Field::Number(number.into()))).collect();
                keys.extend(drawer.key(given)?);
                key[variable] += 1;
            }
        }
    }
    keys.sort_by_cached_key(|key| (size_of_key(key), key.clone()));
    keys.dedup();
    meter.spend(EXAMPLE_WORK * keys.len() as Work)?;
    Ok(keys.into_iter().filter_map(|key| example(law, key)).collect())
}

/// The first losses that differ from `key` in one variable alone. Losses are seldom met by chance.
fn losses_in_line(
    losses: &Relation,
    key: &[i64],
    variable: usize,
    meter: &Meter,
) -> Result<Vec<Vec<i64>>> {
    let mut fixed = assignment(&naturals(key));
    let (track, _) = fixed.remove(variable);
    let numbers = losses.dfa.solutions(&fixed, &[track], LOSSES_A_LINE, meter)?.concat();
    let loss = |number| {
        Some([&key[..variable], &[i64::try_from(number).ok()?], &key[variable + 1..]].concat())
    };
    Ok(numbers.into_iter().filter_map(loss).collect())
}

fn naturals(key: &[i64]) -> Vec<BigUint> {
    key.iter().map(|number| number.unsigned_abs().into()).collect()
}

/// `None` if the value does not fit in 64 bits.
fn example(law: &Relation, key: Vec<i64>) -> Option<(Vec<i64>, i64)> {
    let value = i64::try_from(law.value(&naturals(&key))).ok()?;
    Some((key, if law.quantity() == Quantity::Outcome { (value == 0).into() } else { value }))
}
