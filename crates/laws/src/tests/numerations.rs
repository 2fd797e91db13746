//! Laws in other bases and under recurrences, laws in pieces and in blocks, and the tables behind them.

use std::sync::Arc;

use fastrand::Rng;
use num_bigint::BigUint;
use sprague_automata::Numeration;
use sprague_core::{Meter, Quantity, Work};
use sprague_prover::{Coding, Relation, Theorem};
use sprague_rules::{Evaluator, Game, Position};

use super::random::{random_count_condition, random_game, random_game_of_digits};
use super::soundness::{agrees_with_a_table, answers_as_the_engine_does, mutant_is_refuted};
use crate::sample::Sample;
use crate::sieve::Sieve;
use crate::{Aim, LawSearch, find_ranking, words};

/// Fraenkel's (s, t)-Wythoff game.
pub(super) fn wythoff(s: u8, t: u8) -> String {
    format!(
        "position x, y; move (k, y) for k in 0..<x; move (x, k) for k in 0..<y\n\
         move (x - i, y - j) for i in 1..x for j in i..min(y, {s}*i + {t} - 1)\n\
         move (x - j, y - i) for i in 1..y for j in i..min(x, {s}*i + {t} - 1)"
    )
}

/// Fraenkel's game of Mark-t.
pub(super) fn mark(t: u8) -> String {
    format!("position n; move n - k for k in 1..<{t}; move n / {t} if n > 0")
}

fn prove(rules: &str, quantity: Quantity) -> Theorem {
    let game: Arc<Game> = Game::parse("rules", rules).unwrap().into();
    let (mut search, meter) = (LawSearch::new(&game, quantity), &Meter::default());
    meter.attempt(1 << 33, || search.advance(Aim::Theorem, Work::MAX, meter)).unwrap();
    search.theorem().unwrap_or_else(|| panic!("no proof of\n{rules}")).clone()
}

/// Compares a theorem with the engine, and has a copy refuted that is changed at one far position.
fn check(theorem: &Theorem, side: u64, far: &[i64], rules: &str) {
    let table = agrees_with_a_table(theorem, side, rules);
    answers_as_the_engine_does(theorem, table.rows().nth(table.len() / 50).unwrap().key, rules);
    assert!(mutant_is_refuted(theorem, far, 1 << 33, rules), "{rules}");
}

#[test]
fn laws_are_found_in_the_numeration_that_suits_the_rules() {
    let powers = |base| format!("position n; move n - k for k in powers({base}, n)");
    let games: [(String, &[u8], &str); 9] = [
        (mark(5), &[5], "n is 0, or ends in an odd count of base-5 zeros (proved)"),
        (mark(6), &[6], "n is 0, or ends in an odd count of base-6 zeros (proved)"),
        ("position n; move n / d for d in 2..6 if n > 0".into(), &[12], ""),
        (powers(4), &[2], ""),
        (powers(10), &[10], ""),
        (wythoff(1, 2), &[2, 1], "is 2n for some n, and min(x, y) is n times √2, rounded down"),
        (wythoff(1, 3), &[3, 1], "is n times (√13 - 1)/2, rounded down"),
        (wythoff(2, 1), &[2, 2], "even count of linear-recurrence (1, 3, 8, 22, …) zeros"),
        (wythoff(1, 1), &[1, 1], "times the golden ratio"),
    ];
    for (rules, coefficients, sentence) in games {
        let theorem = prove(&rules, Quantity::Outcome);
        assert_eq!(theorem.relation().unwrap().dfa.numeration.coefficients(), coefficients);
        let words = words::describe(&theorem, &Meter::default()).unwrap().concat();
        assert!(words.contains(sentence) && words.is_empty() == sentence.is_empty(), "{words}");
        if theorem.game().variables.len() == 1 {
            check(&theorem, 1 << 16, &[1 << 40], &rules);
        } else {
            check(&theorem, 300, &[1000, 700], &rules);
        }
    }
}

#[test]
fn a_range_of_parts_is_worth_the_xor_of_its_values() {
    // Ruler, by Lenstra, and the same with a heap that is no position.
    let ruler = "position n where n >= 1; move parts i..<n for i in 1..n";
    let gapped = "position n where n != 4; move parts i..<n for i in 0..n";
    let short = "position n; move parts n - k..n - 2 for k in [1, 3, 5]";
    for rules in [ruler, gapped, short] {
        let theorem = prove(rules, Quantity::Grundy);
        agrees_with_a_table(&theorem, 128, rules);
        answers_as_the_engine_does(&theorem, &[24], rules);
    }
}

#[test]
fn laws_with_too_many_states_to_learn_are_found_in_blocks_and_in_pieces() {
    let slow_nim = "position x, y, z where z <= 3; move (x - k, y, z) for k in 1..17\n\
                    move (x, y - k, z) for k in 1..17; move (x, y, k) for k in 0..<z";
    check(&prove(slow_nim, Quantity::Outcome), 200, &[5000, 77, 2], slow_nim);
    let two_periods = "position x, y; move (x - k, y) for k in 1..4; move (x, y - k) for k in 1..6";
    agrees_with_a_table(&prove(two_periods, Quantity::Grundy), 300, two_periods);

    // Circular Nim with five heaps, by Dufour and Heubach.
    let names = ["a", "b", "c", "d", "e"];
    let mut circular = String::from("position a, b, c, d, e");
    for first in 0..5 {
        let (one, other) = (names[first], names[(first + 1) % 5]);
        let result = names.join(", ").replace(one, "i").replace(other, "j");
        circular += &format!(
            "; move ({result}) for i in 0..{one} for j in 0..{other} if i + j < {one} + {other}"
        );
    }
    agrees_with_a_table(&prove(&circular, Quantity::Outcome), 11, &circular);
}

#[test]
fn a_game_that_evens_heaps_out_ends_and_one_that_swaps_them_may_not() {
    let evens = |most| {
        let rules = format!(
            "position x, y; move (x - k, y + k) for k in 1..x - y{most}\n\
             move (x + k, y - k) for k in 1..y - x{most}"
        );
        find_ranking(&Game::parse("rules", &rules).unwrap(), &Meter::default())
    };
    assert!(evens(" - 1").is_ok() && evens("").is_err());
}

#[test]
fn the_automaton_of_a_claim_about_counts_agrees_with_the_evaluator() {
    let game = Game::parse("rules", "position x, y; move (x - 1, y)").unwrap();
    let (meter, random) = (&Meter::default(), &mut Rng::with_seed(1));
    let mut compared = 0;
    for _ in 0..300 {
        let text = random_count_condition(random);
        let (rules, expr) = game.with_formula(&text).unwrap();
        let base = if text.contains("digits") { 5 } else { 2 };
        let numeration = Numeration::of_base(base).unwrap();
        let Ok(claim) = Relation::of_formula(&rules, &expr, Quantity::Outcome, numeration, meter)
        else {
            continue;
        };
        assert_eq!(claim.coding, Coding::Loses);
        let mut evaluator = Evaluator::new(&rules, meter);
        for _ in 0..40 {
            // Shifting both ways gives long runs of zeros, and taking 1 gives long runs of ones.
            let mut number = || {
                let bits = random.u64(..1 << 20) >> random.u32(..21) << random.u32(..12);
                bits.saturating_sub(random.u64(..2))
            };
            let key = [number(), number()];
            let holds = rules.number_at(&expr, &Position::of_numbers(key), &mut evaluator).unwrap();
            assert_eq!(
                claim.dfa.accepts(&key.map(BigUint::from)),
                holds != 0.into(),
                "{text} at {key:?}"
            );
        }
        compared += 1;
    }
    assert!(compared >= 150, "{compared}");
}

fn rows(sample: &Sample) -> Vec<(&[i64], u32)> {
    sample.rows().map(|row| (row.key, row.value)).collect()
}

#[test]
fn a_sieve_makes_the_same_table_as_the_engine() {
    let (meter, mut compared) = (&Meter::default(), 0);
    let games = (0..300).step_by(3).map(random_game).chain((0..100).map(random_game_of_digits));
    for (rules, game) in games {
        let make = || Sieve::new(&game, &find_ranking(&game, meter)?, meter);
        let Ok(Some(sieve)) = meter.attempt(1 << 26, make) else { continue };
        let last = Sample::take(&game, Quantity::Outcome, 16, None, meter).unwrap();
        let Ok(Some(sifted)) = last.sift_next(32, &sieve, meter) else { continue };
        let expected = Sample::take(&game, Quantity::Outcome, 32, None, meter).unwrap();
        assert_eq!(rows(&sifted), rows(&expected), "{rules}");
        compared += 1;
    }
    assert!(compared >= 60, "{compared}");
}

#[test]
fn a_sample_of_a_thin_game_has_every_position_and_grows_long() {
    let rules = "position x, y, z where z <= 2 and y + z < 7 and y != 3; move (x - 1, y, z)";
    let (game, meter) = (Game::parse("rules", rules).unwrap(), &Meter::default());
    let mut last = None;
    while let Some(side) = Sample::next_side(&game, last.as_ref()) {
        last = Some(Sample::take(&game, Quantity::Outcome, side, last.as_ref(), meter).unwrap());
    }
    let sample = last.unwrap();
    // For z = 0, 1 and 2 there are 6, 5 and 4 values of y.
    assert_eq!((sample.side, sample.len()), (1 << 14, 15 << 14));
    assert!(sample.rows().is_sorted_by_key(|row| (row.key.iter().sum::<i64>(), row.key)));
}
