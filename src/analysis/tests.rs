//! The planner against the engine alone, which is its plain twin.

use fastrand::Rng;
use num_bigint::BigInt;
use sprague_core::Meter;
use sprague_engine::{self as engine, Region};
use sprague_rules::{Narrowed, Position};

use super::demand::Fallback;
use crate::{Analysis, Claim, ClaimStatus, Evidence, Game, Outcome, Quantity, Query};

fn by_engine(game: &Game, parts: &[Position], query: engine::Query) -> engine::Solution<Position> {
    engine::solve(&game.0, parts, query, &Meter::default()).unwrap()
}

#[test]
fn a_loop_that_is_written_out_in_only_one_pass_keeps_its_amounts() {
    let rules = "position n; move n - k - 1 for a in [-1, 1] for k in a..min(3, n) if a > 0";
    let laws = Analysis::new(&Game::parse(rules).unwrap()).laws(None).unwrap();
    assert!(laws.best().to_text().contains("Period 6, from heap 0 on: 0 0 1 1 2 2\n"));
}

#[test]
fn moves_from_huge_heaps_are_legal_and_leave_zero() {
    let mut analysis = Analysis::new(&Game::from_code("0.77").unwrap());
    let mut solved =
        |parts: &[Position]| analysis.solve_sum(parts, engine::Query::default()).unwrap().0;
    for offset in 0..12 {
        let heaps = [BigInt::from(10).pow(250) + offset, BigInt::from(u64::MAX), 70.into()];
        let parts = heaps.map(|heap| Position::of_numbers([heap]));
        let solution = solved(&parts);
        assert_eq!(solution.moves.is_empty(), solution.verdict.outcome() == Outcome::Loss);
        for each in solution.moves {
            let size = |part: &Position| part.numbers().unwrap().remove(0);
            let taken = size(&parts[each.part]) - each.to.iter().map(size).sum::<BigInt>();
            assert!(taken == 1.into() || taken == 2.into());
            let after = [&parts[..each.part], &parts[each.part + 1..], &each.to].concat();
            assert_eq!(solved(&after).verdict.grundy().unwrap().get(), 0);
        }
    }
}

/// The first position leaves a period, a law, a table or a search behind.
#[test]
fn what_an_analysis_keeps_changes_no_answer() {
    let mut random = Rng::with_seed(1);
    for (rules, first, most) in [
        ("position n; move n - k for k in [1, 3, 4]", 1 << 60, 5000),
        ("position n; move i plus n - k - i for k in [1, 2] for i in 0..n - k", 1 << 60, 300),
        ("position n; move n - k for k in 1..n / 2", 1 << 60, 5000),
        (
            "position x, y; move (x - k, y) for k in 1..x; move (x - 1, y - 2); move (x, y - 1)",
            1 << 60,
            90,
        ),
        ("position n; move n - k*k for k in 1..isqrt(n)", 4000, 5000),
        (
            "position n; move n / d for d in [2, 3, 5, 7] if n > 0 and popcount(n) != d",
            1 << 50,
            1 << 50,
        ),
    ] {
        let game = Game::parse(rules).unwrap();
        let part = |number: &mut dyn FnMut() -> u64| {
            Position::of_numbers(game.variables().map(|_| number()))
        };
        let mut analysis = Analysis::new(&game);
        let query = engine::Query { outcome_only: true, ..engine::Query::default() };
        analysis.solve_sum(&[part(&mut || first)], query).unwrap();
        for _ in 0..20 {
            let parts = [part(&mut || random.u64(..most))];
            let query = engine::Query { outcome_only: random.bool(), ..query };
            let (ours, _) = analysis.solve_sum(&parts, query).unwrap();
            let theirs = by_engine(&game, &parts, query);
            assert_eq!(ours.verdict.outcome(), theirs.verdict.outcome(), "{parts:?} in {rules}");
            assert_eq!(
                (&ours.moves, ours.move_count),
                (&theirs.moves, theirs.move_count),
                "{parts:?} in {rules}"
            );
            assert!(query.outcome_only || ours.grundy() == theirs.grundy(), "{parts:?} in {rules}");
        }
    }
}

#[test]
fn a_second_question_costs_next_to_nothing() {
    let cases = [
        ("wythoff", "10^20,10^19", "10^30,7"),
        ("0.16", "10^20", "10^30"),
        ("squares", "200000", "199000"),
    ];
    for (name, first, second) in cases {
        let game = Game::load(name).unwrap();
        let mut analysis = Analysis::new(&game);
        let mut work_of = |position: &str| {
            let before = analysis.context.meter.spent();
            analysis.solve(&[game.position(position).unwrap()], Query::default()).unwrap();
            analysis.context.meter.spent() - before
        };
        let (first, second) = (work_of(first), work_of(second));
        assert!(second < first / 10, "{name}: {first}, then {second}");
    }
}

#[test]
fn a_lookup_from_a_law_agrees_with_one_from_a_table() {
    let (meter, mut random) = (Meter::default(), Rng::with_seed(2));
    for (rules, axes) in [
        ("position n; move n - k for k in [2, 4, 7]", 1),
        ("position n, k = 6; move (n - d, k) for d in [2, k]", 1),
        ("position n, limit = n - 1; move (n - k, 2*k) for k in 1..min(limit, n)", 1),
        (
            "position x, y; move (x - 2*i, y + i) for i in 1..x; move (x + i, y - 2*i) for i in 1..y",
            2,
        ),
    ] {
        let game = Game::parse(rules).unwrap();
        let [table, law] = ["1..200", "1..10^30"].map(|range| {
            let region = Region::parse(&game.0, &vec![range; axes]).unwrap();
            Analysis::new(&game).lookup(&region, Some(Quantity::Outcome)).unwrap()
        });
        assert_eq!(law.evidence(), Evidence::Proved);
        for _ in 0..100 {
            let numbers: Vec<String> = (0..axes).map(|_| random.u32(1..140).to_string()).collect();
            let position = game.position(&numbers.join(",")).unwrap().0;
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
    let (mut random, mut sliced) = (Rng::with_seed(3), 0);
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
        let game = Game::parse(&rules).unwrap();
        if game.0.splits() && !game.0.has_grundy_values() {
            continue;
        }
        let (k, count) = (random.u32(1..9), if game.0.has_grundy_values() { 2 } else { 1 });
        let part = |_| game.position(&format!("{k},{}", random.u32(300..900))).unwrap().0;
        let parts: Vec<Position> = (0..count).map(part).collect();
        let (ours, _) = Analysis::new(&game).solve_sum(&parts, engine::Query::default()).unwrap();
        let theirs = by_engine(&game, &parts, engine::Query::default());
        assert_eq!(
            (ours.verdict, ours.moves),
            (theirs.verdict, theirs.moves),
            "{parts:?} in {rules}"
        );
        sliced += u32::from(ours.method != theirs.method);
    }
    assert!(sliced > 10, "{sliced}");
}

/// Some of these rules only look like an interval or a fixed set.
#[test]
fn intervals_and_fixed_sets_have_the_values_and_moves_of_play() {
    let (mut random, mut by_theorem, mut by_sieve) = (Rng::with_seed(4), 0, 0);
    for _ in 0..120 {
        let (least, more) = (random.u32(1..200), random.u32(130..300));
        let mut pick = |choices: &[&'static str]| *random.choice(choices).unwrap();
        let rules = format!(
            "play {}; param l = {least}; param r = l + {more}; position n; move n - {}{}",
            pick(&["normal", "normal", "misere"]),
            pick(&[
                "k for k in l..r",
                "k for k in l..min(r, n)",
                "k - 1 for k in l..r",
                "k for k in l..r step 2",
                "(r + l - k) for k in l..r",
                "k for k in l + 50..r; move n - (r - k) for k in 60..r - l",
                "k*k for k in 1..isqrt(n)",
                "k*k for k in 1..isqrt(n / 2)",
                "k**3 for k in 1..iroot(n, 3)",
                "k for k in primes(n)",
                "k for k in primes(n - 1)",
            ]),
            pick(&["", "", "", " if n > 300", " if k != 151", "; move n - r - 1", "; move n - 1"]),
        );
        let game = Game::parse(&rules).unwrap();
        let parts = [Position::of_numbers([random.u32(20_000..30_000)])];
        let (ours, _) = Analysis::new(&game).solve_sum(&parts, engine::Query::default()).unwrap();
        let theirs = by_engine(&game, &parts, engine::Query::default());
        by_theorem += u32::from(ours.method.contains("any amount"));
        by_sieve += u32::from(ours.method.contains("sieve"));
        assert_eq!(
            (ours.verdict, ours.moves, ours.move_count),
            (theirs.verdict, theirs.moves, theirs.move_count),
            "{parts:?} in {rules}"
        );
    }
    assert!(by_theorem > 10 && by_sieve > 10, "{by_theorem}, {by_sieve}");
}

#[test]
fn the_moves_of_a_long_sum_are_counted_as_they_are_listed() {
    // No kernel takes these rules, and some moves are there twice.
    let rules =
        "position n; move n - k for k in 1..n; move n / 2 if n > 0; move 1 plus n - 1 if n > 1";
    let (game, mut random) = (Game::parse(rules).unwrap(), Rng::with_seed(5));
    let mut analysis = Analysis::new(&game);
    for _ in 0..20 {
        let small = (0..60).map(|_| random.u64(..64));
        let parts: Vec<_> =
            small.chain([1 << 40; 2]).map(|heap| Position::of_numbers([heap])).collect();
        let [counted, listed] = [1, 10_000].map(|listed| {
            let query = engine::Query { listed, ..engine::Query::default() };
            analysis.solve_sum(&parts, query).unwrap().0
        });
        assert_eq!(counted.move_count, Some(listed.moves.len() as u64));
    }
}

/// Every slice has a period that divides 10^18 less some small heap, so a near table stands for a far one.
#[test]
fn slices_far_away_agree_with_a_table_near_zero() {
    const COMMON_PERIOD: u64 = 3 * 4 * 5 * 7;
    let far = 10u64.pow(18) / COMMON_PERIOD * COMMON_PERIOD;
    let meter = &Meter::default();
    for rules in [
        "position n, k where k >= 1; move (n - d, k) for d in 1..k",
        "position k, n where k >= 1; move (k, n - d) for d in 1..k if n - d >= n % 1",
    ] {
        let game = Game::parse(rules).unwrap();
        let region = |first: u64| {
            Region::parse(&game.0, &[format!("n={first}..{}", first + 30), "k=-1..4".into()])
                .unwrap()
        };
        let near = engine::tabulate(&game.0, &region(0), None, meter).unwrap();
        let mut analysis = Analysis::new(&game);
        let (table, evidence) =
            analysis.context.table(&region(far), None, Fallback::IfValueIsOutOfReach).unwrap();
        assert_eq!(evidence, Evidence::Proved);
        assert!(near.places().all(|place| near.get(&place) == table.get(&place)), "{rules}");
        assert_eq!(
            analysis.context.summary(&region(far), None, Fallback::IfValueIsSlow).unwrap().counts,
            near.summary(),
            "{rules}"
        );
    }
}

/// A formula is checked in a fresh copy of the source, which still has the variable.
#[test]
fn a_formula_is_about_the_narrowed_game() {
    let wide = Game::parse("position k, n; move (k, n - d) for d in [1, k]").unwrap();
    let game = Game(Narrowed::of(&wide.0, &Position::of_numbers([2, 0])).unwrap().game);
    let finding = Analysis::new(&game).prove(&Claim::grundy("n % (k + 1)")).unwrap();
    assert_eq!(finding.status(), ClaimStatus::Proved);
}
