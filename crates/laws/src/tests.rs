//! Recognised games against the engine, which knows nothing of their shapes.

use fastrand::Rng;
use num_bigint::BigInt;
use sprague_core::Meter;
use sprague_engine::{self as engine, Quantity, Query, Region};
use sprague_rules::{Game, Narrowed, Position};

use crate::shape::Shape;
use crate::{Lookup, Settled, Solver, Status, find_laws, prove, solve, summarise, tabulate};

/// Rules that are an octal or a subtraction game, or that only look like one.
pub(crate) fn random_rules(random: &mut Rng) -> String {
    let mut pick = |choices: &[&'static str]| *random.choice(choices).unwrap();
    let mut rules = format!(
        "play {}\nposition n{}\n",
        pick(&["normal", "normal", "normal", "misere"]),
        pick(&["", "", "", " where n >= 1", " where n > 1", " where 2 > 1 and n > 0"])
    );
    for _ in 0..pick(&["1", "22", "333"]).len() {
        let amounts = pick(&[
            "[1]",
            "[2]",
            "[3]",
            "[1, 2]",
            "[2, 5]",
            "1..min(3, n)",
            "2..<4",
            "[4, 1] if k < n",
            "[1] for a in [-1, 1] for k in a..min(3, n) if a > 0",
            "[1] for a in [1, 0] for k in 1..a*n + 3 if a == 0",
        ]);
        rules += &match pick(&["take", "take", "all", "split", "split"]) {
            "take" => format!(
                "move n - k for k in {amounts}{}\n",
                pick(&[
                    "",
                    "",
                    " if n > k",
                    " if n >= 40",
                    " if n == k",
                    " if n != 7",
                    " if n < 30",
                    " if 2*k <= n"
                ])
            ),
            "all" => format!(
                "move nothing for k in {amounts} if {}\n",
                pick(&["n == k", "n == k", "n >= k", "k <= n <= k + 1"])
            ),
            _ => format!(
                "move {} for k in {amounts} for i in {}{}\n",
                pick(&["i plus n - k - i", "n - i - k plus i", "i + 1 plus n - k - 1 - i"]),
                pick(&[
                    "0..n",
                    "1..n - k - 1",
                    "1..(n - k) / 2",
                    "0..<(n - k + 1) / 2",
                    "2..n",
                    "1..n / 3"
                ]),
                pick(&[
                    "",
                    "",
                    "",
                    " if 2*i != n - k",
                    " if i < n - k - i",
                    " if i != 5",
                    " if i > 0 and i < n - k"
                ]),
            ),
        };
    }
    rules
}

#[test]
fn whatever_is_recognised_gets_the_engines_answers() {
    let (meter, mut recognised, mut proved) = (Meter::default(), 0, 0);
    for seed in 0..1200 {
        let mut random = Rng::with_seed(seed);
        let rules = random_rules(&mut random);
        let game = Game::parse("rules", &rules).unwrap();
        if Shape::of(&game, &meter).is_none() {
            continue;
        }
        recognised += 1;
        let (region, of) = (
            Region::parse(&game, &[format!("{}..400", random.i32(-2..99))]).unwrap(),
            random.bool().then_some(Quantity::Outcome),
        );
        let (ours, theirs) = (
            tabulate(&game, &region, of, false, &meter).unwrap(),
            engine::tabulate(&game, &region, of, &meter).unwrap(),
        );
        assert!(ours.places().all(|place| ours.get(&place) == theirs.get(&place)), "{rules}");
        assert_eq!(
            summarise(&game, &region, of, false, &meter).unwrap().summary,
            theirs.summary(),
            "{rules}"
        );
        proved += u32::from(ours.method.contains("proved"));

        let count = if game.has_grundy_values() { random.usize(1..4) } else { 1 };
        let parts: Vec<Position> =
            (0..count).map(|_| Position::of_numbers([random.u32(1..400)])).collect();
        let query =
            Query { listed: random.usize(..30), outcome_only: random.bool(), lengths: false };
        let (ours, theirs) = (
            solve(&game, &parts, query, false, &meter).unwrap(),
            engine::solve(&game, &parts, query, &meter).unwrap(),
        );
        assert_eq!(
            (
                if query.outcome_only && theirs.values.is_empty() {
                    engine::Verdict::Outcome(ours.verdict.outcome())
                } else {
                    ours.verdict
                },
                ours.moves,
                ours.move_count
            ),
            (theirs.verdict, theirs.moves, theirs.move_count),
            "{parts:?} in {rules}"
        );
    }
    assert!(recognised > 150 && proved > 100, "{recognised}, {proved}");
}

#[test]
fn every_short_codes_proved_laws_hold_far_beyond_their_proofs() {
    let meter = Meter::default();
    let codes = ["0", "4", "4!"]
        .into_iter()
        .flat_map(|start| (0..64).map(move |digits| format!("{start}.{digits:02o}")));
    let mut proved = 0;
    for code in codes {
        let game = Game::from_code(&code).unwrap();
        let region = Region::parse(&game, &["0..2500"]).unwrap();
        if !tabulate(&game, &region, None, false, &meter).unwrap().method.contains("proved") {
            continue;
        }
        let table = engine::tabulate(&game, &region, None, &meter).unwrap();
        for law in find_laws(&game, None, &meter).unwrap().0 {
            let value = |heap| {
                table
                    .get(&[heap])
                    .unwrap()
                    .grundy()
                    .unwrap()
                    .get()
                    .min(if law.of == Quantity::Outcome { 1 } else { u64::MAX })
            };
            let holds = |from, period| {
                (from..=2500 - period).all(|heap| value(heap) == value(heap + period))
            };
            let pattern = law.pattern.unwrap();
            assert!(
                law.status() == Status::Proved && holds(pattern.preperiod, pattern.period),
                "{code}"
            );
            assert!(
                pattern.preperiod == 0 || !holds(pattern.preperiod - 1, pattern.period),
                "{code}"
            );
            assert!((1..pattern.period).all(|period| !holds(1250, period)), "{code}");
            proved += 1;
        }
    }
    assert!(proved > 150, "{proved}");
}

#[test]
fn a_loop_that_is_written_out_in_only_one_pass_keeps_its_amounts() {
    let rules = "position n; move n - k - 1 for a in [-1, 1] for k in a..min(3, n) if a > 0";
    let laws = find_laws(&Game::parse("rules", rules).unwrap(), None, &Meter::default()).unwrap();
    assert_eq!(laws.best().cycle, [0, 0, 1, 1, 2, 2]);
}

#[test]
fn moves_from_huge_heaps_are_legal_and_leave_zero() {
    let (meter, game) = (Meter::default(), Game::from_code("0.77").unwrap());
    let solved = |parts: &[Position]| solve(&game, parts, Query::default(), false, &meter).unwrap();
    for offset in 0..12 {
        let parts = [BigInt::from(10).pow(250) + offset, BigInt::from(u64::MAX), 70.into()]
            .map(|heap| Position::of_numbers([heap]));
        let solution = solved(&parts);
        assert_eq!(
            solution.moves.is_empty(),
            solution.verdict.outcome() == sprague_core::Outcome::Loss
        );
        for each in solution.moves {
            let size = |part: &Position| part.numbers().unwrap().remove(0);
            let taken = size(&parts[each.part]) - each.to.iter().map(size).sum::<BigInt>();
            assert!(taken == 1.into() || taken == 2.into());
            let after = [&parts[..each.part], &parts[each.part + 1..], &each.to].concat();
            assert_eq!(solved(&after).verdict.grundy().unwrap().get(), 0);
        }
    }
}

/// A solver that has kept a law from a huge position, and a fresh engine, on smaller ones.
#[test]
fn what_a_solver_keeps_changes_no_answer() {
    let (meter, mut random) = (Meter::default(), Rng::with_seed(1));
    for (rules, most) in [
        ("position n; move n - k for k in [1, 3, 4]", 5000),
        ("position n; move i plus n - k - i for k in [1, 2] for i in 0..n - k", 300),
        ("position n; move n - k for k in 1..n / 2", 5000),
        ("position x, y; move (x - k, y) for k in 1..x; move (x - 1, y - 2); move (x, y - 1)", 90),
    ] {
        let game = Game::parse("rules", rules).unwrap();
        let part = |number: &mut dyn FnMut() -> u64| {
            Position::of_numbers(game.variables.iter().map(|_| number()))
        };
        let mut solver = Solver::new(&game);
        let query = Query { outcome_only: true, ..Query::default() };
        solver.solve(&[part(&mut || 1 << 60)], query, &meter).unwrap();
        for _ in 0..20 {
            let parts = [part(&mut || random.u64(..most))];
            let query = Query { outcome_only: random.bool(), ..query };
            let ours = solver.solve(&parts, query, &meter).unwrap();
            let theirs = engine::solve(&game, &parts, query, &meter).unwrap();
            assert_eq!(
                (ours.verdict.outcome(), &ours.moves),
                (theirs.verdict.outcome(), &theirs.moves)
            );
            assert!(query.outcome_only || ours.grundy() == theirs.grundy(), "{parts:?} in {rules}");
        }
    }
}

#[test]
fn a_lookup_from_a_law_agrees_with_one_from_a_table() {
    let (meter, mut random) = (Meter::default(), Rng::with_seed(2));
    for (rules, axes) in [
        ("position n; move n - k for k in [2, 4, 7]", 1),
        ("position n, limit = n - 1; move (n - k, 2*k) for k in 1..min(limit, n)", 1),
        (
            "position x, y; move (x - 2*i, y + i) for i in 1..x; move (x + i, y - 2*i) for i in 1..y",
            2,
        ),
    ] {
        let game = Game::parse("rules", rules).unwrap();
        let regions =
            ["1..200", "1..10^30"].map(|range| Region::parse(&game, &vec![range; axes]).unwrap());
        let [table, law] = regions
            .each_ref()
            .map(|region| Lookup::new(&game, region, Some(Quantity::Outcome), &meter).unwrap());
        for _ in 0..100 {
            let numbers: Vec<String> = (0..axes).map(|_| random.u32(1..140).to_string()).collect();
            let position = game.position(Some(&numbers.join(",")), &meter).unwrap();
            assert_eq!(
                law.at(&position, &meter).unwrap().0,
                table.at(&position, &meter).unwrap().0
            );
            let axis = random.usize(..axes);
            let loss = law.next_loss(&position, axis, &meter);
            assert_eq!(loss, table.next_loss(&position, axis, &meter), "{position} in {rules}");
        }
    }
}

#[test]
fn a_variable_that_never_changes_is_solved_as_a_constant() {
    let (meter, mut random, mut narrowed) = (Meter::default(), Rng::with_seed(3), 0);
    for _ in 0..150 {
        let mut pick = |choices: &[&'static str]| *random.choice(choices).unwrap();
        let rules = format!(
            "position k, n, j = k + 1{}\nlet gap = j - 1\n{}\nmove {} for d in {}",
            pick(&["", " where n >= k % 2"]),
            pick(&["", "", "play misere", "lose if n == gap + 7"]),
            pick(&[
                "(k, n - d, j)",
                "(k, n - d, j)",
                "(k, n - d, 1 + j % 2)",
                "(k, n - d - 1, j) plus (k, 1, j)"
            ]),
            pick(&["[1, 2, k]", "k..j + gap", "1..n / j", "[gap, 2 * j]", "j..k * 2000"]),
        );
        let game = Game::parse("rules", &rules).unwrap();
        if game.splits() && !game.has_grundy_values() {
            continue;
        }
        let (k, count) = (random.u32(1..9), if game.has_grundy_values() { 2 } else { 1 });
        let part =
            |_| game.position(Some(&format!("{k},{}", random.u32(300..900))), &meter).unwrap();
        let parts: Vec<Position> = (0..count).map(part).collect();
        let ours = solve(&game, &parts, Query::default(), false, &meter).unwrap();
        let theirs = engine::solve(&game, &parts, Query::default(), &meter).unwrap();
        assert_eq!(
            (ours.verdict, ours.moves),
            (theirs.verdict, theirs.moves),
            "{parts:?} in {rules}"
        );
        narrowed += u32::from(ours.method != theirs.method);
    }
    assert!(narrowed > 50, "{narrowed}");
}

/// A formula is checked in a fresh copy of the source, which still has the variable.
#[test]
fn a_formula_is_about_the_narrowed_game() {
    let wide = Game::parse("rules", "position k, n; move (k, n - d) for d in [1, k]").unwrap();
    let game = Narrowed::of(&wide, &Position::of_numbers([2, 0])).unwrap().game;
    let finding = prove(&game, "n % (k + 1)", Quantity::Grundy, &Meter::default()).unwrap();
    assert!(matches!(finding.result, Settled::Proved(_)), "{finding:?}");
}
