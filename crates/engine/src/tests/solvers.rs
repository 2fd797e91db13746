use std::collections::HashSet;

use fastrand::Rng;
use sprague_core::{Meter, Outcome, Quantity, Step};
use sprague_rules::{Game, Position};

use super::naive::{Key, Naive, replaced};
use super::random::Writer;
use crate::dense::{Grid, Side};
use crate::graph::Moves;
use crate::oracle::{Oracle, Stop, Task};
use crate::search::Search;
use crate::sweep::Sweep;
use crate::{Job, Memo, Query, Region, Verdict, solve, tabulate};

fn random_game(seed: u64, splitting: bool, cyclic: bool) -> (String, Game) {
    let rules = Writer(Rng::with_seed(seed)).game(splitting, cyclic);
    let game = Game::parse("rules", &rules).unwrap_or_else(|error| panic!("{error}"));
    (rules, game)
}

fn random_sum(naive: &mut Naive, seed: u64, largest: i64) -> Vec<Key> {
    let mut random = Rng::with_seed(seed);
    let count = random.usize(1..=3);
    let largest = largest / count as i64 + 1;
    let mut sum: Vec<Key> =
        std::iter::repeat_with(|| vec![random.i64(0..largest), random.i64(0..largest)])
            .filter(|key| naive.is_position(key))
            .take(count)
            .collect();
    sum.sort();
    sum
}

fn positions(sum: &[Key]) -> Vec<Position> {
    sum.iter().map(|key| Position::of_numbers(key.iter().copied())).collect()
}

#[test]
fn sweeps_and_searches_agree_with_plain_recursion() {
    let (meter, mut compared, mut with_lines) = (Meter::default(), 0, 0);
    for (seed, compiles) in (0..250).flat_map(|seed| [(seed, true), (seed, false)]) {
        let (rules, game) = random_game(seed, seed % 5 == 0, false);
        if game.splits() && !game.has_grundy_values() {
            continue;
        }
        let task = Task::new(game.play, game.has_grundy_values(), game.splits(), seed % 3 == 0);
        let high = if seed % 8 == 1 { 90 } else { 24 };
        let sides = vec![
            Side { low: if game.variables[0].signed { -3 } else { 0 }, high },
            Side { low: 0, high: high + 3 },
        ];
        // Some orders are bad ones, which leaves the work to the depth-first pass.
        let steps =
            [vec![vec![-1, 0]], vec![vec![0, -1], vec![1, -1]], vec![vec![-1, 0], vec![0, 1]]];
        let grid = Grid::new(sides, &steps[(seed % 7).saturating_sub(4) as usize]).unwrap();
        let mut sweep = Sweep::new(&game, task.goal, grid, compiles, &meter).unwrap();
        if !compiles && seed % 10 != 9 {
            sweep.interpret_lines();
        }
        // Half of the sweeps are stopped many times on the way.
        let mut allowance = if seed % 2 == 0 { 300 } else { u64::MAX };
        while meter.attempt(allowance, || sweep.fill_all()).unwrap().is_none() {
            allowance += allowance / 2;
        }
        with_lines += u32::from(sweep.method().contains("lines"));
        let mut search = Search::new(task, game.play, &meter);
        let (mut naive, mut moves) = (Naive::new(&game), Moves::new(&game, &meter));
        for key in (0..=high).flat_map(|x| (0..=high).map(move |y| vec![x, y])) {
            if !naive.is_position(&key) {
                continue;
            }
            let expected = match (naive.verdict(&vec![key.clone()]), sweep.goal()) {
                (verdict, crate::fold::Goal::Outcome) => Verdict::Outcome(verdict.outcome()),
                (verdict, _) => verdict,
            };
            assert_eq!(
                search.verdict(&mut moves, &[&key]).unwrap(),
                expected,
                "{key:?} in\n{rules}"
            );
            match sweep.verdict(&mut moves, &[&key]) {
                Err(Stop::Escaped(_)) => {}
                verdict => {
                    assert_eq!(verdict.unwrap(), expected, "{key:?} in\n{rules}");
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 400_000 && with_lines > 120, "{compared}, {with_lines}");
}

#[test]
fn tables_and_their_summaries_agree_with_plain_recursion() {
    for seed in 0..120 {
        let (rules, game) = random_game(seed, false, false);
        let ranges =
            [["x=3..45", "y=2..40"], ["x=0..6", "y=0..5"], ["x=-2..60", "y=7"]][seed as usize % 3];
        let (region, of) =
            (Region::parse(&game, &ranges).unwrap(), (seed % 4 == 0).then_some(Quantity::Outcome));
        let (table, mut naive) =
            (tabulate(&game, &region, of, &Meter::default()).unwrap(), Naive::new(&game));
        let (mut outcomes, mut last) = (Vec::new(), None);
        for place in table.places() {
            let key = region
                .position(
                    &place,
                    &game,
                    &mut sprague_rules::Evaluator::new(&game, &Meter::default()),
                )
                .unwrap()
                .key()
                .unwrap();
            let expected = naive.is_position(&key).then(|| naive.verdict(&vec![key.clone()]));
            let expected = expected.map(|verdict| {
                if of.is_some() { Verdict::Outcome(verdict.outcome()) } else { verdict }
            });
            assert_eq!(table.get(&place), expected, "{key:?} in\n{rules}");
            outcomes.extend(expected.map(Verdict::outcome));
            last = expected.or(last);
        }
        let count = |outcome| outcomes.iter().filter(|&&other| other == outcome).count().into();
        let summary = table.summary();
        assert_eq!(
            [summary.wins, summary.losses, summary.draws],
            [Outcome::Win, Outcome::Loss, Outcome::Draw].map(count)
        );
        assert_eq!(summary.last, last);
    }
}

#[test]
fn sums_get_their_verdict_and_exactly_their_good_moves() {
    for seed in 0..500 {
        let (rules, game) = random_game(seed, true, false);
        let mut naive = Naive::new(&game);
        let sum = random_sum(&mut naive, seed, if game.has_grundy_values() { 60 } else { 7 });
        let solution = solve(
            &game,
            &positions(&sum),
            Query { listed: usize::MAX, ..Query::default() },
            &Meter::default(),
        )
        .unwrap();
        let verdict = naive.verdict(&sum);
        assert_eq!(solution.verdict, verdict, "{sum:?} in\n{rules}");

        let (mut expected, mut seen) = (naive.moves(&sum).1, HashSet::new());
        expected.retain(|(part, gain, left)| {
            let after = replaced(&sum, *part, left);
            let good = match (verdict, naive.verdict(&after)) {
                (Verdict::Score(best), Verdict::Score(reply)) => {
                    (best.first(), best.second()) == (gain + reply.second(), reply.first())
                }
                (_, reply) => [(Outcome::Win, Outcome::Loss), (Outcome::Draw, Outcome::Draw)]
                    .contains(&(verdict.outcome(), reply.outcome())),
            };
            good && seen.insert((*part, *gain, after))
        });
        let listed = solution.map(|position| position.key().unwrap());
        assert_eq!(listed.move_count, Some(expected.len() as u64));
        assert_eq!(
            listed
                .moves
                .into_iter()
                .map(|each| (each.part, each.gain, each.to))
                .collect::<Vec<_>>(),
            expected,
            "{rules}"
        );
    }
}

#[test]
fn games_with_cycles_agree_with_the_fixed_point() {
    let (mut draws, mut lengths) = (0, 0);
    for seed in 0..500 {
        let (rules, game) = random_game(seed, false, true);
        let mut naive = Naive::new(&game);
        let mut sum = random_sum(&mut naive, seed, 9);
        sum.truncate(2);
        let solution = solve(&game, &positions(&sum), Query::default(), &Meter::default()).unwrap();
        let (outcome, length) = naive.forced(&sum).get(&sum).copied().unwrap_or((Outcome::Draw, 0));
        assert_eq!(solution.verdict.outcome(), outcome, "{sum:?} in\n{rules}");
        assert!(solution.length.is_none_or(|found| found == length), "{sum:?} in\n{rules}");
        // The winner's quickest move, and the loser's slowest, is one move nearer to the end.
        let query = Query { lengths: true, listed: usize::MAX, ..Query::default() };
        let timed = solve(&game, &positions(&sum), query, &Meter::default()).unwrap();
        let after = timed.moves.iter().filter_map(|each| each.length);
        let best = if outcome == Outcome::Win { after.min() } else { after.max() };
        assert_eq!(best.map_or(0, |best| best + 1), length, "{sum:?} in\n{rules}");
        draws += u32::from(outcome == Outcome::Draw);
        lengths += u32::from(solution.length.is_some());
    }
    assert!(draws > 20 && lengths > 20, "{draws}, {lengths}");
}

#[test]
fn a_search_that_is_stopped_and_taken_up_again_gives_the_same_answer() {
    let mut stops = 0;
    for seed in 0..150 {
        let (rules, game) = random_game(seed, seed % 2 == 0, seed % 4 == 1);
        let (meter, mut memo) = (Meter::default(), Memo::default());
        // The second sum is solved from what the first has left in the memo.
        for round in 0..2 {
            let largest = if game.has_grundy_values() && seed % 4 != 1 { 40 } else { 7 };
            let mut sum = random_sum(&mut Naive::new(&game), 2 * seed + round, largest);
            sum.truncate(2);
            let parts = positions(&sum);
            let mut job = Job::solve(&game, &parts, Query::default(), &meter).unwrap();
            let mut allowance = 500;
            let resumed = loop {
                match meter.step(allowance, || job.by_search(&mut memo)).unwrap() {
                    Step::Done(solution) => break solution,
                    _ => (allowance, stops) = (2 * allowance, stops + 1),
                }
            };
            let whole = solve(&game, &parts, Query::default(), &meter).unwrap();
            assert_eq!(resumed.verdict.outcome(), whole.verdict.outcome(), "{sum:?} in\n{rules}");
            assert_eq!(resumed.move_count, whole.move_count, "{sum:?} in\n{rules}");
            assert_eq!(resumed.grundy(), whole.grundy(), "{sum:?} in\n{rules}");
        }
    }
    assert!(stops > 500, "{stops}");
}

#[test]
fn cells_widen_as_values_grow() {
    let game = Game::parse(
        "rules",
        "position n; move n - k for k in 1..n; move i plus n - i for i in 1..min(2, n - 1)",
    )
    .unwrap();
    let last = 70_000;
    let table = tabulate(
        &game,
        &Region::parse(&game, &[format!("1..{last}")]).unwrap(),
        None,
        &Meter::default(),
    )
    .unwrap();
    // These splits are enough for the values of Lasker's Nim: 1, 2, 4, 3, 5, 6, 8, 7, …
    for n in 1..=last {
        let expected = [n - 1, n, n, n + 1][n as usize % 4];
        assert_eq!(table.get(&[n - 1]).unwrap().grundy().unwrap().get(), expected);
    }
}
