//! Rewritten rules against the evaluator, and the theorems that rest on them against a search.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use sprague_core::{Meter, Outcome, Quantity, Work};
use sprague_engine::{Explorer, Query};
use sprague_prover::{Case, Claim, Reduction, game_of_sums};
use sprague_rules::ir::Shape;
use sprague_rules::{Evaluator, Field, Game, Options, Position};

use super::random::{random_game, random_list_condition, random_list_formula, random_list_game};
use crate::{Assumption, Domain, Goal, Progress, independence, items_of};

const WORK_A_GAME: Work = 1 << 25;
const WORK_A_POSITION: Work = 1 << 24;

/// Every tuple of `length` numbers from `first` to `last`.
fn tuples(length: usize, first: i64, last: i64) -> Vec<Vec<i64>> {
    let longer = |start: Vec<i64>| (first..=last).map(move |item| [&start[..], &[item]].concat());
    (0..length).fold(vec![Vec::new()], |all, _| all.into_iter().flat_map(longer).collect())
}

/// The positions of a game of one list or text, up to a length and with `kinds` different items.
fn short_positions(game: &Game, longest: usize, kinds: i64, meter: &Meter) -> Vec<Position> {
    let shape = game.variables[0].shape;
    let first = if shape == Shape::Text { 'a' as i64 } else { 0 };
    let lists = (0..=longest).flat_map(|length| tuples(length, first, first + kinds - 1));
    let keys = lists
        .filter(|items| shape != Shape::Bag || items.is_sorted())
        .map(|items| [&[items.len() as i64], &items[..]].concat());
    let mut evaluator = Evaluator::new(game, meter);
    keys.filter(|key| evaluator.is_position(key).unwrap_or(false))
        .map(|key| game.position_of(&key))
        .collect()
}

/// The Grundy value, or for outcomes 0 for a loss. `None` if a short search cannot tell.
fn true_value(explorer: &mut Explorer, at: &Position, quantity: Quantity) -> Option<u64> {
    let verdict = explorer.verdict(&at.key().unwrap(), WORK_A_POSITION).ok()??;
    match quantity {
        Quantity::Grundy => Some(verdict.grundy()?.get()),
        _ => Some((verdict.outcome() != Outcome::Loss).into()),
    }
}

/// The ending that holds at a position, and the results of its moves. `None` if the rules fail there.
type Play = Option<(Option<Outcome>, BTreeSet<Vec<Position>>)>;

fn play_at(
    game: &Game,
    at: &Position,
    decode: impl Fn(Position) -> Position,
    meter: &Meter,
) -> Play {
    let mut options = Options::new(meter);
    Evaluator::new(game, meter).expand(&at.key().unwrap(), &mut options).ok()?;
    let results =
        options.iter().map(|(_, parts)| parts.map(|key| decode(game.position_of(key))).collect());
    Some((options.ending.map(|ending| game.endings[ending].outcome), results.collect()))
}

#[test]
fn rewritten_rules_have_the_same_positions_moves_and_formulas() {
    let (meter, mut compared) = (&Meter::default(), 0);
    for seed in 0..400 {
        let (rules, game) = random_list_game(seed);
        let formula = random_list_formula(&game, &mut Rng::with_seed(seed));
        let case = Case { lengths: 0..=3, fixed: Vec::new(), condition: None };
        let Ok(reduction) = Reduction::new(&game, &formula, Quantity::Outcome, case, meter) else {
            continue;
        };
        let numeric = reduction.open_game();
        let decode = |at: Position| reduction.decode(&at).unwrap();
        let (old_claim, new_claim) = (
            Claim::formula(&game, &formula, Quantity::Outcome).unwrap(),
            reduction.claim(numeric).unwrap(),
        );

        let first = if game.variables[0].shape == Shape::Text { 'a' as i64 } else { 0 };
        let mut met = BTreeSet::new();
        for items in (0..=3).flat_map(|length| tuples(length, first, first + 2)) {
            let key = [&[items.len() as i64], &items[..], &[0; 3][items.len()..]].concat();
            if !Evaluator::new(numeric, meter).is_position(&key).unwrap_or(false) {
                continue;
            }
            let new_at = numeric.position_of(&key);
            let at = decode(new_at.clone());
            assert_eq!(
                new_claim.reader(meter)(&new_at).ok(),
                old_claim.reader(meter)(&at).ok(),
                "{formula} at {at}"
            );
            let (old, new) =
                (play_at(&game, &at, |same| same, meter), play_at(numeric, &new_at, decode, meter));
            // A move that stands still marks a failure or a longer list, and keeps any proof from succeeding.
            let is_marked = new.as_ref().is_none_or(|(_, moves)| moves.contains(&vec![at.clone()]));
            if !is_marked {
                assert_eq!(new, old, "{rules} at {at}");
                compared += 1;
            }
            met.insert(at);
        }
        assert_eq!(met, short_positions(&game, 3, 3, meter).into_iter().collect(), "{rules}");
    }
    assert!(compared > 5000, "{compared}");
}

/// Has a goal proved, and checks the result at `positions`. Returns how many of them a theorem covers.
fn check_goal(goal: Goal, positions: &[Position], rules: &str, meter: &Meter) -> usize {
    let Goal { game, formula, quantity, domain } = goal;
    let claim = Claim::formula(game, formula, quantity).unwrap();
    let mut explorer = Explorer::new(game, quantity, meter);
    let holds_at = |domain: &Domain, at: &Position| {
        domain.contains_all(std::slice::from_ref(at), meter).unwrap()
    };
    let (theorem, is_whole) = match goal.prove(WORK_A_GAME, meter).unwrap() {
        Progress::Proved(theorem) => (theorem, true),
        Progress::PartlyProved(theorem) => (theorem, false),
        Progress::Refuted(at, actual) => {
            assert!(holds_at(domain, &at), "{rules}{formula} at {at}");
            assert_ne!(
                claim.reader(meter)(&at).unwrap(),
                actual.clone().into(),
                "{rules}{formula} at {at}"
            );
            assert!(
                true_value(&mut explorer, &at, quantity).is_none_or(|truth| actual == truth.into()),
                "{rules} at {at}"
            );
            return 0;
        }
        Progress::Unproved(_) => return 0,
    };
    let stated =
        Domain::new(game, theorem.domain().into_iter().map(Assumption::stated).collect()).unwrap();
    let covered: Vec<&Position> = positions
        .iter()
        .filter(|at| holds_at(&stated, at) || is_whole && holds_at(domain, at))
        .collect();
    for &at in &covered {
        let truth = true_value(&mut explorer, at, quantity).map(Into::into);
        assert_eq!(
            claim.reader(meter)(at).ok(),
            truth,
            "{rules}{formula}, where {:?}, at {at}",
            theorem.domain()
        );
    }
    covered.len()
}

#[test]
fn what_is_proved_for_short_lists_is_true_of_them() {
    let (meter, mut theorems) = (&Meter::default(), 0);
    for seed in 0..500 {
        let (rules, game) = random_list_game(seed);
        let random = &mut Rng::with_seed(seed);
        let formula = &random_list_formula(&game, random);
        let conditions = random_list_condition(&game, random).into_iter().map(Assumption::stated);
        let domain = &Domain::new(&game, conditions.collect()).unwrap();
        let quantity = game.quantity(random.bool().then_some(Quantity::Outcome)).unwrap();
        let positions = short_positions(&game, 4, 4, meter);
        theorems += usize::from(
            check_goal(Goal { game: &game, formula, quantity, domain }, &positions, &rules, meter)
                > 0,
        );
    }
    assert!(theorems >= 15, "{theorems}");
}

#[test]
fn a_step_or_a_place_past_32_bits_is_written_out_as_it_is() {
    let meter = &Meter::default();
    let rules = "position a: list
        move replace_at(a, 0, a[0] - k) for k in 1..2 step 2**32 + 1 if len(a) > 0";
    let game = &Arc::new(Game::parse("rules", rules).unwrap());
    let domain = &Domain::new(game, vec![Assumption::stated("len(a) == 1")]).unwrap();
    let positions = short_positions(game, 1, 4, meter);
    for formula in ["a[0] % 2 == 0", "a[0] % 2 == len(every_other(a, 2**32))"] {
        let goal = Goal { game, formula, quantity: Quantity::Outcome, domain };
        assert_eq!(check_goal(goal, &positions, rules, meter), 4, "{formula}");
    }
}

#[test]
fn what_is_proved_for_params_is_true_of_them() {
    let amounts = [
        "1..l",
        "l..r",
        "1..l + r",
        "[l]",
        "[1, r]",
        "l..r if n != 17",
        "1..l if n < 3*l + 9",
        "l..2*l",
    ];
    let formulas = [
        "n % (l + 1) == 0",
        "n % (l + r) < l",
        "n % (2*l) < l",
        "(n - 1) % (l + r) < l",
        "n % (l + r + 1) == 0",
        "n % (3*l) < l",
        "n % (l + 1) == 1",
    ];
    let conditions =
        ["1 <= l <= r", "l >= 1 and r >= 1", "1 <= l <= r and n < 2**64", "l == 1 || r == 2"];
    let (meter, mut theorems) = (&Meter::default(), 0);
    let positions: Vec<Position> = tuples(2, 0, 4)
        .iter()
        .flat_map(|params| (0..45).map(|heap| Position::of_numbers([params[0], params[1], heap])))
        .collect();
    for (seed, (amount, formula)) in
        amounts.iter().flat_map(|amount| formulas.map(|formula| (amount, formula))).enumerate()
    {
        let play =
            if formula.contains("n - 1") || formula.ends_with('1') { "misere" } else { "normal" };
        let rules =
            format!("play {play}\nposition l, r, n\nmove (l, r, n - k) for k in {amount}\n");
        let game = &Arc::new(Game::parse("rules", &rules).unwrap());
        for condition in [conditions[0], conditions[1 + seed % 3]] {
            let domain = &Domain::new(game, vec![Assumption::stated(condition)]).unwrap();
            let goal = Goal { game, formula, quantity: Quantity::Outcome, domain };
            theorems += usize::from(check_goal(goal, &positions, &rules, meter) > 0);
        }
    }
    assert!(theorems >= 6, "{theorems}");
}

#[test]
fn a_list_of_independent_items_is_worth_their_xor() {
    let (meter, mut independent) = (&Meter::default(), 0);
    for seed in 0..400 {
        let (rules, game) = random_list_game(seed);
        let Some(items) = independence(&game, meter).unwrap() else { continue };
        let mut of_list = Explorer::new(&game, Quantity::Grundy, meter);
        let mut of_item = Explorer::new(items.item_game(), Quantity::Grundy, meter);
        for at in short_positions(&game, 3, 4, meter) {
            let mut values =
                items_of(&items, &at).map(|item| true_value(&mut of_item, &item, Quantity::Grundy));
            let xor = values.try_fold(0, |xor, value| Some(xor ^ value?));
            assert_eq!(xor, true_value(&mut of_list, &at, Quantity::Grundy), "{rules} at {at}");
        }
        independent += 1;
    }
    assert!((20..200).contains(&independent), "{independent}");
}

#[test]
fn a_bag_of_parts_has_the_outcome_of_their_sum() {
    let (meter, mut compared) = (&Meter::default(), 0);
    for seed in 0..150 {
        let (rules, game) = random_game(seed);
        let Ok(sums) = game_of_sums(&game, meter) else { continue };
        let mut explorer = Explorer::new(&sums, Quantity::Outcome, meter);
        for bag in short_positions(&sums, 2, 6, meter) {
            let Field::List(heaps) = &bag.0[0] else { unreachable!() };
            let parts: Vec<Position> =
                heaps.iter().map(|&heap| Position::of_numbers([heap])).collect();
            let Some(value) =
                true_value(&mut explorer, &bag, Quantity::Outcome).filter(|_| !parts.is_empty())
            else {
                continue;
            };
            let sum = sprague_engine::solve(&game, &parts, Query::default(), meter).unwrap();
            assert_eq!(value == 0, sum.verdict.outcome() == Outcome::Loss, "{rules} at {bag}");
            compared += 1;
        }
    }
    assert!(compared > 500, "{compared}");
}
