//! The prover on random games: its model against the evaluator, and its laws against larger tables.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use num_bigint::BigUint;
use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::{Meter, Quantity, Work};
use sprague_engine::{Query, Region};
use sprague_prover::{
    Claim, Coding, Decision, Model, MoveFormula, Relation, Theorem, by_induction,
};
use sprague_rules::{Evaluator, Game, Options, Position};

use super::random::random_game;
use crate::sample::Sample;
use crate::valuation::{self, ProvedAutomaton, Valuation};
use crate::{Aim, LawSearch, find_ranking};

/// Work is counted alike on every machine, so the same games are proved on each.
const WORK_A_GAME: Work = 1 << 25;

fn naturals(key: &[i64]) -> Vec<BigUint> {
    key.iter().map(|&number| (number as u64).into()).collect()
}

#[test]
fn the_move_automata_accept_exactly_the_evaluators_moves() {
    let (meter, mut compared) = (Meter::default(), 0);
    for seed in 0..400 {
        let (rules, game) = random_game(seed);
        let numeration = Numeration::ALL[seed as usize / 3 % 3];
        let Ok(model) = Model::new(&game, numeration, &meter) else { continue };
        let automaton = |each: &MoveFormula| {
            let hidden =
                each.fresh.iter().copied().filter(|var| !each.parts.concat().contains(var));
            Formula::Exists(hidden.collect(), each.conditions.clone()).automaton(numeration, &meter)
        };
        let build = || {
            model.rule_out_failures(&meter)?;
            model.moves.iter().map(automaton).collect::<Result<Vec<_>, _>>()
        };
        let Ok(Some(automata)) = meter.attempt(WORK_A_GAME, build) else { continue };
        // Listing the moves takes time with the square of the states.
        if automata.iter().any(|dfa| dfa.states() > 60) {
            continue;
        }
        let (mut evaluator, mut options, mut random) =
            (Evaluator::new(&game, &meter), Options::new(&meter), Rng::with_seed(seed));
        for _ in 0..6 {
            let key: Vec<i64> = model.position.iter().map(|_| random.i64(0..14)).collect();
            let mut expected = BTreeSet::new();
            if evaluator.is_position(&key).unwrap() {
                evaluator.expand(&key, &mut options).unwrap();
                expected.extend(
                    options.iter().map(|(_, parts)| parts.flat_map(naturals).collect::<Vec<_>>()),
                );
            }
            let fixed: Vec<(Var, BigUint)> = (0..).zip(naturals(&key)).collect();
            let mut found = BTreeSet::new();
            for (case, dfa) in model.moves.iter().zip(&automata) {
                let vars = case.parts.concat();
                let new: Vec<Var> = vars
                    .iter()
                    .copied()
                    .filter(|var| !model.position.contains(var))
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .collect();
                for solution in dfa.solutions(&fixed, &new, 999, &meter).unwrap() {
                    let all: Vec<_> =
                        fixed.iter().cloned().chain(new.iter().copied().zip(solution)).collect();
                    found.insert(
                        vars.iter()
                            .map(|var| {
                                all.iter().find(|(other, _)| other == var).unwrap().1.clone()
                            })
                            .collect::<Vec<_>>(),
                    );
                }
            }
            assert_eq!(found, expected, "{key:?} in {numeration}\n{rules}");
            compared += 1;
        }
    }
    assert!(compared > 400, "{compared}");
}

pub(super) fn prove_briefly(
    game: &Arc<Game>,
    quantity: Quantity,
    meter: &Meter,
) -> Option<Theorem> {
    let mut search = LawSearch::new(game, quantity);
    meter.attempt(WORK_A_GAME, || search.advance(Aim::Theorem, Work::MAX, meter)).unwrap();
    search.theorem().cloned()
}

#[test]
fn proved_laws_hold_in_larger_tables_and_their_mutants_are_refuted() {
    let (meter, mut proved, mut refuted) = (Meter::default(), 0, 0);
    for seed in 0..1000 {
        let (rules, game) = random_game(seed);
        let has_values = game.has_grundy_values() && (game.splits() || seed % 2 == 0);
        let quantity = if has_values { Quantity::Grundy } else { Quantity::Outcome };
        if game.splits() && !has_values {
            continue;
        }
        let Some(theorem) = prove_briefly(&game, quantity, &meter) else { continue };
        let law = theorem.relation().unwrap();
        let side = if game.variables.len() == 1 { 2048 } else { 100 };
        let table = Sample::take(&game, quantity, side, None, &meter).unwrap();
        for row in table.rows() {
            assert_eq!(
                law.value(&naturals(row.key)),
                row.value.into(),
                "{:?} in\n{rules}",
                row.key
            );
        }
        proved += 1;
        if seed % 4 == 0 {
            let mut random = Rng::with_seed(seed);
            let key = table.rows().nth(random.usize(..table.len() / 20)).unwrap().key;
            answers_as_the_engine_does(&theorem, key, &rules);
            // The mutant is wrong at one position, which may be far beyond any table.
            let far: Vec<i64> =
                key.iter().map(|number| number + (1 << random.u32(3..40))).collect();
            refuted += u32::from(mutant_is_refuted(&theorem, &far, &rules));
        }
    }
    // `docs/proofs.md` quotes these bounds.
    assert!(proved >= 350 && refuted >= 60, "{proved}, {refuted}");
}

fn answers_as_the_engine_does(theorem: &Theorem, key: &[i64], rules: &str) {
    let (game, meter, law) =
        (theorem.game(), &Meter::default(), ProvedAutomaton::new(theorem).unwrap());
    let parts = [Position::of_numbers(key.iter().copied())];
    let query = Query {
        outcome_only: theorem.quantity() == Quantity::Outcome,
        listed: 999,
        lengths: false,
    };
    let expected = sprague_engine::solve(game, &parts, query, meter).unwrap();
    let found = valuation::solve(&law, &parts, query, meter).unwrap();
    assert_eq!(
        (found.verdict, found.moves),
        (expected.verdict, expected.moves),
        "{key:?} in\n{rules}"
    );

    let ranges: Vec<String> = key.iter().map(|first| format!("{first}..{}", first + 20)).collect();
    let region = Region::parse(game, &ranges).unwrap();
    let expected =
        sprague_engine::tabulate(game, &region, Some(law.quantity()), meter).unwrap().summary();
    assert_eq!(
        law.summary(&region, law.quantity(), meter).unwrap(),
        Some(expected),
        "{ranges:?} in\n{rules}"
    );
}

/// Returns false if the prover needs too much work to tell.
fn mutant_is_refuted(theorem: &Theorem, far: &[i64], rules: &str) -> bool {
    let (game, law, meter) = (theorem.game(), theorem.relation().unwrap(), &Meter::default());
    let equals = |(&number, var): (&i64, Var)| {
        Formula::Zero(Linear { terms: [(var, 1)].into(), constant: (-number).into() })
    };
    let is_far = Formula::All(far.iter().zip(0..).map(equals).collect());
    let flipped = Formula::Any(vec![
        Formula::All(vec![law.accepts_its_tracks(), !is_far.clone()]),
        Formula::All(vec![!law.accepts_its_tracks(), is_far]),
    ]);
    let dfa = flipped.automaton(law.dfa.numeration, meter).unwrap();
    let mutant =
        Claim::automaton(game, &Relation { dfa: dfa.into(), coding: law.coding }, meter).unwrap();
    let ranking = find_ranking(game, meter).unwrap();
    match meter.attempt(4 * WORK_A_GAME, || by_induction(&mutant, &ranking, meter)) {
        Ok(Some(Decision::Refuted { at, actual })) => {
            assert_eq!(
                (at.key().unwrap(), actual),
                (far.to_vec(), law.value(&naturals(far))),
                "{rules}"
            );
            true
        }
        Ok(Some(Decision::Proved(_))) => panic!("a mutant was proved in\n{rules}"),
        _ => false,
    }
}

#[test]
fn the_prover_refuses_what_its_proofs_do_not_allow_for() {
    let meter = &Meter::default();
    let nim: Arc<Game> = Game::parse("rules", "position n; move k for k in 0..<n").unwrap().into();
    // This accepts the empty word alone, so it takes 0 for a loss only if that is written with no digits.
    let dfa = Dfa::build(
        Numeration::BINARY,
        vec![0],
        true,
        |_, _, _| Ok(false),
        |&is_start| is_start,
        meter,
    )
    .unwrap();
    assert!(
        Claim::automaton(&nim, &Relation { dfa: dfa.into(), coding: Coding::Loses }, meter)
            .is_err()
    );

    let misere = Arc::new(nim.misere().unwrap());
    assert!(Claim::formula(&misere, "n", Quantity::Grundy).is_err());
    let theorem = prove_briefly(&nim, Quantity::Grundy, meter).unwrap();
    assert!(
        theorem
            .decide(&Claim::formula(&misere, "n == 0", Quantity::Outcome).unwrap(), meter)
            .is_err()
    );
}
