//! The prover on random games: its model against the evaluator, and its laws against larger tables.

use std::collections::BTreeSet;
use std::time::Duration;

use fastrand::Rng;
use num_bigint::BigUint;
use sprague_automata::{Dfa, Formula, Numeration, Var};
use sprague_core::{Budget, Meter};
use sprague_engine::{Quantity, Query};
use sprague_rules::{Evaluator, Game, Options, Position};

use crate::prover::{Model, Prover, Relation, Ruling};
use crate::sample::{Sample, rankings};
use crate::search::discover;

pub(crate) fn random_game(seed: u64) -> (String, Game) {
    let mut random = Rng::with_seed(seed);
    let mut pick = |choices: &[&'static str]| *random.choice(choices).unwrap();
    let two = seed.is_multiple_of(3);
    let mut rules = format!(
        "position {}{}\n",
        if two { "x, y" } else { "x" },
        pick(&["", "", "", " where x >= 1", " where x != 4"])
    );
    rules += pick(&[
        "",
        "",
        "",
        "play misere\n",
        "lose if x == 5\n",
        "win if x % 7 == 3\nlose if x < 4\n",
    ]);
    for _ in 0..pick(&["1", "22", "22"]).len() {
        let result = match two {
            true => pick(&[
                "(x - k, y)",
                "(x, y - k)",
                "(x - k, y - k)",
                "(x - 2*k, y + k)",
                "(x - k, y / 2)",
                "(min(x, y) - k, y)",
                "(x - k, y) if x > y else (x, y - k)",
            ]),
            false => pick(&[
                "x - k",
                "x - k",
                "x - 2*k",
                "(x - k) / 2",
                "x - k - x % 3",
                "(x - 1) & (x + k)",
                "x - max(k, lowbit(x))",
                "abs(x - k) - k - 1",
                "x - [1, 4, 2][k % 3]",
            ]),
        };
        let list = pick(&[
            "1..x",
            "1..x / 2",
            "[1, 2]",
            "[2, 3]",
            "[1, 4]",
            "1..3",
            "1..x step 2",
            "powers(2, x)",
            "powers(3, x)",
            "fibonacci(x)",
            "1..min(x, 2 + x % 2)",
            "[1, 2 + x % 3]",
            "[1] for (k, j) in [(1 + x / 2, 1), (2, 0), (3, x % 2)] if j < k",
        ]);
        let condition = pick(&[
            "",
            "",
            "",
            " if k % 2 == 1 or x < 6",
            " if x % 3 != 0",
            " if not k in [2, 5]",
            " if (x ^ k) > 3",
            " if k in [1, x / 2]",
            " if (k - 2) & 1 == 0",
            " with r = x - k if 1 < r + 2 <= 2*x",
        ]);
        rules += &format!("move {result} for k in {list}{condition}\n");
    }
    if !two && seed % 7 == 1 {
        rules += pick(&["move i plus x - i for i in 1..<x\n", "move nothing if x > 2\n"]);
    }
    let game = Game::parse("rules", &rules).unwrap();
    (rules, game)
}

pub(crate) fn brief() -> Meter {
    Meter::start(&Budget::default().with_time_limit(Duration::from_millis(150)))
}

fn naturals(key: &[i64]) -> Vec<BigUint> {
    key.iter().map(|&number| (number as u64).into()).collect()
}

#[test]
fn the_move_automata_accept_exactly_the_evaluators_moves() {
    let (meter, mut compared) = (Meter::default(), 0);
    for seed in 0..400 {
        let (rules, game) = random_game(seed);
        let (numeration, hurried) = (Numeration::ALL[seed as usize / 3 % 3], brief());
        let Ok(model) = Model::new(&game, numeration, &meter) else { continue };
        let fails = |(_, failure): &(_, Formula)| {
            !failure.automaton(numeration, &hurried).is_ok_and(|dfa| dfa.is_empty())
        };
        let automata = model.moves.iter().map(|case| {
            let hidden = case
                .fresh
                .iter()
                .copied()
                .filter(|var| !case.parts.concat().contains(var))
                .collect();
            Formula::Exists(hidden, case.context.clone()).automaton(numeration, &hurried)
        });
        let (Ok(automata), false) =
            (automata.collect::<Result<Vec<_>, _>>(), model.failures.iter().any(fails))
        else {
            continue;
        };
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

#[test]
fn proved_laws_hold_in_larger_tables_and_their_mutants_are_refuted() {
    let (meter, mut proved, mut refuted) = (Meter::default(), 0, 0);
    for seed in 0..1000 {
        let (rules, game) = random_game(seed);
        let of = if game.has_grundy_values() && (game.splits() || seed % 2 == 0) {
            Quantity::Grundy
        } else {
            Quantity::Outcome
        };
        if game.splits() && of == Quantity::Outcome {
            continue;
        }
        let Some(proof) = discover(&game, of, &brief().share(0.4)).unwrap().proof else { continue };
        let (law, mut random) = (proof.relation, Rng::with_seed(seed));
        let table =
            Sample::take(&game, of, if game.variables.len() == 1 { 2048 } else { 100 }, &meter)
                .unwrap();
        for (key, value) in table.rows.iter().step_by(table.rows.len() / 60 + 1) {
            assert_eq!(
                law.value(&naturals(key), &meter).unwrap(),
                (*value).into(),
                "{key:?} in\n{rules}"
            );
        }
        proved += 1;
        if seed % 4 != 0 {
            continue;
        }

        let key = &table.rows[random.usize(..table.rows.len() / 20)].0;
        let query = Query { outcome_only: of == Quantity::Outcome, listed: 999, lengths: false };
        let expected =
            sprague_engine::solve(&game, &[Position::of_numbers(key.clone())], query, &meter)
                .unwrap();
        let found = law.solve(&game, &[naturals(key)], query, &meter).unwrap();
        assert_eq!(
            (found.verdict, found.moves),
            (expected.verdict, expected.moves),
            "{key:?} in\n{rules}"
        );

        // The same law but at one position, which may be far beyond any table.
        let far: Vec<i64> = key.iter().map(|number| number + (1 << random.u32(3..40))).collect();
        let is_far = far.iter().zip(0..).map(|(&number, var)| {
            Formula::Zero(sprague_automata::Linear {
                terms: [(var, 1)].into(),
                constant: (-number).into(),
            })
        });
        let (is_far, accepts) = (
            Formula::All(is_far.collect()),
            Formula::Accepts(law.dfa.clone(), law.dfa.tracks.clone()),
        );
        let flipped = Formula::Any(vec![
            Formula::All(vec![accepts.clone(), !is_far.clone()]),
            Formula::All(vec![!accepts, is_far]),
        ]);
        let dfa: Dfa = flipped.automaton(law.dfa.numeration, &meter).unwrap();
        let prover = Prover::new(
            Model::new(&game, dfa.numeration, &meter).unwrap(),
            rankings(&game, &meter),
            &meter,
        )
        .unwrap();
        match prover.decide(&Relation { dfa: dfa.into(), coding: law.coding }, &brief()) {
            Ok(Ruling::Refuted(at, actual)) => {
                assert_eq!(
                    (&at, actual),
                    (&naturals(&far), law.value(&at, &meter).unwrap()),
                    "{rules}"
                );
                refuted += 1;
            }
            ruling => assert!(ruling.is_err(), "a mutant was proved in\n{rules}"),
        }
    }
    // The games run against the clock, so these allow for a machine several times slower.
    assert!(proved > 60 && refuted > 8, "{proved}, {refuted}");
}
