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

use super::random::{random_game, random_game_of_digits};
use crate::sample::Sample;
use crate::valuation::{self, ProvedAutomaton, Valuation};
use crate::{Aim, LawSearch, find_ranking};

/// Work is counted alike on every machine, so the same games are proved on each.
const WORK_A_GAME: Work = 1 << 25;

fn naturals(key: &[i64]) -> Vec<BigUint> {
    key.iter().map(|&number| (number as u64).into()).collect()
}

type Generator = fn(u64) -> (String, Arc<Game>);

#[test]
fn the_move_automata_accept_exactly_the_evaluators_moves() {
    let compared = compare_moves(random_game, 400, &[&[2], &[1, 1], &[3]]);
    assert!(compared > 400, "{compared}");
}

#[test]
fn the_move_automata_do_so_in_other_bases_and_under_other_recurrences() {
    for coefficients in [&[5][..], &[2, 1], &[3, 1], &[2, 2], &[3, 2], &[1, 1, 1]] {
        let compared = compare_moves(random_game, 150, &[coefficients]);
        assert!(compared > 50, "{compared} under {coefficients:?}");
    }
}

#[test]
fn the_move_automata_do_so_with_counts_lists_and_ranges() {
    let compared = compare_moves(random_game_of_digits, 600, &[&[2], &[2], &[5], &[2], &[2, 1]]);
    assert!(compared > 1000, "{compared}");
}

/// Returns at how many positions the moves were compared. The games take the recurrences in turn.
fn compare_moves(generator: Generator, games: u64, recurrences: &[&[u8]]) -> u32 {
    let (meter, mut compared) = (Meter::default(), 0);
    for seed in 0..games {
        let (rules, game) = generator(seed);
        let coefficients = recurrences[seed as usize / 3 % recurrences.len()];
        let numeration = Numeration::of_recurrence(coefficients).unwrap();
        let results = |each: &MoveFormula| each.range.map_or(each.parts.concat(), Vec::from);
        let Ok(model) = Model::new(&game, numeration, &meter) else { continue };
        let automaton = |each: &MoveFormula| {
            let hidden = each.fresh.iter().copied().filter(|var| !results(each).contains(var));
            Formula::Exists(hidden.collect(), each.conditions.clone()).automaton(numeration, &meter)
        };
        let build = || {
            model.rule_out_failures(&meter)?;
            model.moves.iter().map(automaton).collect::<Result<Vec<_>, _>>()
        };
        let Ok(Some(automata)) = meter.attempt(WORK_A_GAME, build) else { continue };
        // Listing the moves takes time with the square of the states.
        if automata.iter().any(|dfa| dfa.states() > 250) {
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
                let vars = results(case);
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
                    let number =
                        |var| all.iter().find(|(other, _)| other == var).unwrap().1.clone();
                    let mut numbers: Vec<BigUint> = vars.iter().map(number).collect();
                    if case.range.is_some() {
                        let [first, end] = [0, 1].map(|at| u64::try_from(&numbers[at]).unwrap());
                        numbers = (first..end).map(BigUint::from).collect();
                    }
                    found.insert(numbers);
                }
            }
            assert_eq!(found, expected, "{key:?} in {numeration}\n{rules}");
            compared += 1;
        }
    }
    compared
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
    let (proved, refuted) = prove_and_check(random_game, 1000, 2048);
    // `docs/proofs.md` quotes these bounds.
    assert!(proved >= 350 && refuted >= 60, "{proved}, {refuted}");
}

#[test]
fn so_do_those_of_games_with_counts_lists_and_ranges() {
    let (proved, refuted) = prove_and_check(random_game_of_digits, 300, 200);
    assert!(proved >= 60 && refuted >= 10, "{proved}, {refuted}");
}

/// Returns how many laws were proved, and how many of their mutants were refuted. A law of one
/// variable is compared with this many heaps.
fn prove_and_check(generator: Generator, games: u64, heaps: u64) -> (u32, u32) {
    let (meter, mut proved, mut refuted) = (Meter::default(), 0, 0);
    for seed in 0..games {
        let (rules, game) = generator(seed);
        let has_values = game.has_grundy_values() && (game.splits() || seed % 2 == 0);
        let quantity = if has_values { Quantity::Grundy } else { Quantity::Outcome };
        if game.splits() && !has_values {
            continue;
        }
        let Some(theorem) = prove_briefly(&game, quantity, &meter) else { continue };
        let side = if game.variables.len() == 1 { heaps } else { 100 };
        let table = agrees_with_a_table(&theorem, side, &rules);
        proved += 1;
        if seed % 4 == 0 {
            let mut random = Rng::with_seed(seed);
            let key = table.rows().nth(random.usize(..table.len() / 20)).unwrap().key;
            answers_as_the_engine_does(&theorem, key, &rules);
            // The mutant is wrong at one position, which may be far beyond any table.
            let mut far = key.to_vec();
            for (variable, number) in far.iter_mut().enumerate() {
                if !table.covers(variable) {
                    *number += 1 << random.u32(3..40);
                }
            }
            refuted += u32::from(mutant_is_refuted(&theorem, &far, 4 * WORK_A_GAME, &rules));
        }
    }
    (proved, refuted)
}

/// Compares a theorem with the engine's table of this side, and returns that.
pub(super) fn agrees_with_a_table(theorem: &Theorem, side: u64, rules: &str) -> Sample {
    let (law, meter) = (theorem.relation().unwrap(), &Meter::default());
    let table = Sample::take(theorem.game(), theorem.quantity(), side, None, meter).unwrap();
    for row in table.rows() {
        assert_eq!(law.value(&naturals(row.key)), row.value.into(), "{:?} in\n{rules}", row.key);
    }
    table
}

pub(super) fn answers_as_the_engine_does(theorem: &Theorem, key: &[i64], rules: &str) {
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
pub(super) fn mutant_is_refuted(theorem: &Theorem, far: &[i64], work: Work, rules: &str) -> bool {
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
    match meter.attempt(work, || by_induction(&mutant, &ranking, meter)) {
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
