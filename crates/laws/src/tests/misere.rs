//! Quotients, tame sums and genera, against a search of the whole sum.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use fastrand::Rng;
use sprague_core::{Meter, Quantity};
use sprague_engine::misere::{Genera, TameTable};
use sprague_engine::{self as engine, Query};
use sprague_prover::misere::{HeapOptions, Monoid, Quotient, Tameness, Verifier};
use sprague_prover::{HeapValues, Shape};
use sprague_rules::{Evaluator, Game, Options, Position};

use super::random::random_heap_rules;
use crate::quotient::QuotientSearch;
use crate::valuation::ProvedAutomaton;
use crate::valuation::misere::{Classes, ProvedTame, QuotientClasses};
use crate::{Aim, LawSearch};

fn misere(text: &str) -> Arc<Game> {
    let game = if Game::is_code(text) { Game::from_code(text) } else { Game::parse("rules", text) };
    Arc::new(game.unwrap().misere().unwrap())
}

/// The search, once it has come to a heap or has taken long enough.
fn search_to(game: &Arc<Game>, heap: u64, meter: &Meter) -> QuotientSearch {
    let mut search = QuotientSearch::new(game, meter).unwrap().unwrap();
    let _ = meter.attempt(1 << 24, || {
        while !search.covers(heap) {
            search.advance(heap, meter)?;
        }
        Ok(())
    });
    search
}

/// Compares a few sums whose numbers are at most `most`. The winning moves may come in another order.
fn assert_agrees(classes: &impl Classes, most: u64, random: &mut Rng, meter: &Meter) {
    let (game, query) = (classes.game(), Query { listed: usize::MAX, ..Query::default() });
    for _ in 0..6 {
        let count = random.usize(1..=4);
        let part = |_| {
            Position::of_numbers(
                game.variables.iter().map(|_| random.u64(..=most) / count.min(2) as u64),
            )
        };
        let parts: Vec<Position> = (0..count).map(part).collect();
        if game.check_positions(&parts, meter).is_err() {
            continue;
        }
        let facts = |solution: engine::Solution<Position>| {
            let moves = solution
                .moves
                .iter()
                .map(|each| (each.part, crate::move_automata::sorted(&each.to)));
            (solution.verdict, solution.move_count, moves.collect::<BTreeSet<_>>())
        };
        let ours = classes.solve_beside(&parts, &Default::default(), query, meter).unwrap();
        let theirs = engine::solve(game, &parts, query, meter).unwrap();
        assert_eq!(facts(ours), facts(theirs), "{parts:?} in {}", game.source.text());
    }
}

#[test]
fn a_quotient_gives_what_a_search_does() {
    let (meter, mut proved) = (&Meter::default(), 0);
    for seed in 0..250 {
        let mut random = Rng::with_seed(seed);
        let before = random.choice(["0", "0", "0", "4", "4!"]).unwrap();
        let code = format!("{before}.{:03o}", random.u16(..512));
        let rules = if seed % 3 == 0 { random_heap_rules(&mut random) } else { code };
        let game = misere(&rules);
        let search = search_to(&game, 200, meter);
        let quotient = search.quotient();
        let Some(last) = quotient.classes().end().checked_sub(1) else { continue };
        let most = if quotient.period().is_some() { 18 } else { last.min(18) };
        proved += usize::from(quotient.period().is_some());

        let numbers = search.to_numbers();
        assert_eq!(
            QuotientSearch::from_numbers(&game, &numbers, meter).unwrap().unwrap().to_numbers(),
            numbers
        );
        assert_agrees(
            &QuotientClasses { quotient, shape: search.options().shape().cloned() },
            most,
            &mut random,
            meter,
        );
    }
    assert!(proved > 60, "{proved}");
}

#[test]
fn a_proved_period_passes_the_verifier_far_beyond_its_proof() {
    let (meter, mut proved) = (&Meter::default(), 0);
    for code in ["0", "4", "4!"]
        .iter()
        .flat_map(|start| (0..64).map(move |digits| format!("{start}.{digits:02o}")))
    {
        let game = misere(&code);
        let quotient = search_to(&game, 200, meter).quotient();
        if quotient.period().is_none() {
            continue;
        }
        let last = 3 * quotient.classes().end();
        let classes = (0..=last).map(|heap| quotient.classes().get(heap).unwrap());
        assert!(
            passes(&game, quotient.monoid(), &classes.collect::<Vec<_>>(), None, meter),
            "{code}"
        );
        proved += 1;
    }
    assert!(proved > 60, "{proved}");
}

/// Whether the prover accepts these classes, in a monoid in which one class may have the other outcome.
fn passes(
    game: &Arc<Game>,
    monoid: &Monoid,
    classes: &[u16],
    flipped: Option<u16>,
    meter: &Meter,
) -> bool {
    let generators: Vec<_> =
        monoid.classes().map(|class| monoid.products(class).to_vec()).collect();
    let is_loss: Vec<_> =
        monoid.classes().map(|class| monoid.is_loss(class) != (Some(class) == flipped)).collect();
    let monoid = Monoid::generated_by(&generators, &is_loss, meter).unwrap().unwrap();
    let mut options = HeapOptions::new(game, meter).unwrap().unwrap();
    options.reach(classes.len() as u16, meter).unwrap();
    let mut verifier = Verifier::new(&options, Arc::new(monoid), meter);
    classes.iter().all(|&class| verifier.add_heap(&options, class, meter).unwrap().is_none())
        && Quotient::of_first_heaps(&verifier).is_some()
}

#[test]
fn the_prover_refuses_any_change_to_the_quotient_of_kayles() {
    let (game, meter) = (misere("0.77"), &Meter::default());
    let quotient = search_to(&game, 40, meter).quotient();
    let (monoid, classes) = (quotient.monoid(), quotient.classes().start());
    assert!(passes(&game, monoid, classes, None, meter));
    for class in monoid.classes() {
        assert!(!passes(&game, monoid, classes, Some(class), meter), "{class}");
        for heap in (0..classes.len()).filter(|&heap| classes[heap] != class).step_by(3) {
            let mut changed = classes.to_vec();
            changed[heap] = class;
            assert!(!passes(&game, monoid, &changed, None, meter), "{heap} {class}");
        }
    }
    let not_commuting = [vec![1, 0, 2], vec![2, 1, 0]];
    assert!(Monoid::generated_by(&not_commuting, &[false, true, false], meter).unwrap().is_none());
}

#[test]
fn whatever_is_found_or_proved_tame_adds_as_a_search_says() {
    let fixed = [
        "0.[3]",
        "4.[3]",
        "0.[7]",
        "0.3[03]",
        "position n; move n - k for k in 1..n / 2",
        "position a, b; move (a - k, b) for k in 1..a; move (a, b - k) for k in 1..b",
        "position a, b; move (a - 1, b); move (a, b - 2); move (a - 1, b - 1)",
    ];
    let (meter, mut by_table, mut by_induction, mut wild) = (&Meter::default(), 0, 0, 0);
    for seed in 0..150 {
        let mut random = Rng::with_seed(seed);
        let game = misere(
            &fixed
                .get(seed as usize)
                .map_or_else(|| random_heap_rules(&mut random), |&text| text.into()),
        );
        let (normal, most) =
            (Arc::new(game.under_normal_play()), if game.variables.len() == 1 { 14 } else { 5 });
        let keys = (0..=most)
            .flat_map(|a| (0..=most).map(move |b| [a, b]))
            .map(|key| key[..game.variables.len()].to_vec());
        let keys: Vec<_> = keys
            .filter(|key| game.check_positions(&[game.position_of(key)], meter).is_ok())
            .collect();
        let mut table = TameTable::new(&game, meter);
        let is_tame = meter.attempt(1 << 22, || table.insert(&keys, meter)) == Ok(Some(()));
        if is_tame {
            assert_agrees(&table, most as u64, &mut random, meter);
        }
        (by_table, wild) = (by_table + usize::from(is_tame), wild + usize::from(!is_tame));

        if let Some(shape) = Shape::of(&normal, meter).unwrap()
            && let Some(tameness) = Tameness::of_subtraction(&shape)
        {
            let mut values = HeapValues::new(&Arc::new(shape), Quantity::Grundy, meter);
            values.reach(most as u64).unwrap();
            assert_agrees(
                &ProvedTame { tameness, values: Arc::new(values) },
                most as u64,
                &mut random,
                meter,
            );
        }
        let mut search = LawSearch::new(&normal, Quantity::Grundy);
        let _ = meter.attempt(1 << 25, || search.advance(Aim::Theorem, 1 << 25, meter));
        let Some(values) = search.theorem().and_then(ProvedAutomaton::new).map(Arc::new) else {
            continue;
        };
        for bound in [None, Some(1), Some(4)] {
            if let Ok(Some(tameness)) = Tameness::by_induction(values.theorem(), bound, meter) {
                assert!(is_tame, "{}", game.source.text());
                assert_agrees(
                    &ProvedTame { tameness, values: values.clone() },
                    most as u64,
                    &mut random,
                    meter,
                );
                by_induction += 1;
            }
        }
    }
    assert!(by_table > 50 && by_induction > 20 && wild > 5, "{by_table} {by_induction} {wild}");
}

/// The misère value of some heaps of a game, beside Nim heaps that are written as negative numbers.
fn misere_value(
    game: &Game,
    mut heaps: Vec<i64>,
    known: &mut HashMap<Vec<i64>, u64>,
    meter: &Meter,
) -> u64 {
    heaps.retain(|&heap| heap != 0);
    heaps.sort_unstable();
    if let Some(&value) = known.get(&heaps) {
        return value;
    }
    let mut seen = BTreeSet::new();
    for (place, &heap) in heaps.iter().enumerate() {
        let mut results: Vec<Vec<i64>> = (heap + 1..=0).map(|smaller| vec![smaller]).collect();
        if heap > 0 {
            let mut options = Options::new(meter);
            Evaluator::new(game, meter).expand(&[heap], &mut options).unwrap();
            results.extend(options.iter().map(|(_, parts)| parts.map(|key| key[0]).collect()));
        }
        for left in results {
            seen.insert(misere_value(
                game,
                [&heaps[..place], &left, &heaps[place + 1..]].concat(),
                known,
                meter,
            ));
        }
    }
    let value =
        if seen.is_empty() { 1 } else { (0..).find(|value| !seen.contains(value)).unwrap() };
    known.insert(heaps, value);
    value
}

#[test]
fn a_genus_is_what_its_definition_says() {
    let meter = &Meter::default();
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let game = misere(&format!(
            "{}.{:03X}",
            random.choice(["0", "0", "4"]).unwrap(),
            random.u16(..4096)
        ));
        let (mut genera, mut known) = (Genera::new(&game, meter), HashMap::new());
        for heap in 0..10 {
            let heaps = vec![heap, random.i64(0..5)];
            let genus = genera.of(&[vec![heaps[0]], vec![heaps[1]]]).unwrap();
            for twos in 0..7 {
                let value = misere_value(
                    &game,
                    [heaps.clone(), vec![-2; twos]].concat(),
                    &mut known,
                    meter,
                );
                assert_eq!(
                    genus.exponent(twos),
                    value,
                    "{heaps:?} {twos} in {}",
                    game.source.text()
                );
            }
        }
    }
}
