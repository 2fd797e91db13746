//! Ranges of lists, texts, sums and params, against `solve` of each position as their plain twin.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::Mutex;

use fastrand::Rng;
use sprague::check::{Checker, OutcomeWords, Report, Template};
use sprague::report::{TableFormat, TableStyle};
use sprague::{
    Analysis, Budget, ErrorKind, Evidence, Game, Outcome, Quantity, Query, Ranges, RowSum, Value,
};

use crate::parts;

const HEAPS: [&str; 6] = [
    "position n; move n - 1; move n - k",
    "position n; move i plus n - k - i for i in 0..n",
    "play misere; position n; move i plus n - k - i for i in 0..n",
    "play scoring; position n; move n - t gain t * n % 3 for t in 1..k",
    "position n; win if n == 2; draw if n == 4; move n - 1; move n - k",
    "position n where n < 7; move n - k; move n + 1 if n % 3 == 1",
];
const ROW_MOVES: [&str; 3] = [
    "move replace_at(a, i, a[i] - k) for i in 0..<len(a)",
    "move remove_at(a, i) for i in 0..<len(a) if a[i] >= k",
    "move a[0..<i] plus a[i + 1..<len(a)] for i in 0..<len(a) if a[i] != k",
];

/// Every sequence of these items and lengths, by length and then in dictionary order.
fn sequences<T: Clone>(items: &[T], lengths: (usize, usize), is_unordered: bool) -> Vec<Vec<T>> {
    let mut level: Vec<Vec<usize>> = vec![Vec::new()];
    let mut all = Vec::new();
    for length in 0..=lengths.1 {
        if length >= lengths.0 {
            let kept = level.iter().filter(|places| !is_unordered || places.is_sorted());
            all.extend(kept.map(|places| places.iter().map(|&i| items[i].clone()).collect()));
        }
        let longer = |start: &Vec<usize>| {
            (0..items.len()).map(|item| [&start[..], &[item]].concat()).collect::<Vec<_>>()
        };
        level = if length < lengths.1 { level.iter().flat_map(longer).collect() } else { level };
    }
    all
}

/// Some rules, a range, a condition, and each value in the range with whether it meets the condition.
fn random_range(rng: &mut Rng) -> (String, String, &'static str, Vec<(String, bool)>) {
    let (first, shortest) = (rng.i64(0..2), rng.usize(0..2));
    let lengths = (shortest, shortest + rng.usize(0..2));
    let times = format!("*{}..{}", lengths.0, lengths.1);
    let play = ["normal", "misere"][rng.usize(0..2)];
    match rng.u8(0..4) {
        0 | 1 => {
            let values = (first..=5).map(|n| (n.to_string(), n % 3 != 2)).collect();
            (HEAPS[rng.usize(..HEAPS.len())].into(), format!("{first}..5"), "n % 3 != 2", values)
        }
        2 => {
            let (shape, moves) = (["list", "bag"][rng.usize(0..2)], ROW_MOVES[rng.usize(0..3)]);
            let lists = sequences(&[first, first + 1, first + 2], lengths, shape == "bag");
            let value = |list: &Vec<i64>| (format!("{list:?}"), list.iter().sum::<i64>() != 2);
            let rules = format!("play {play}; position a: {shape}; {moves}");
            let range = format!("[{first}..{}]{times}", first + 2);
            (rules, range, "sum(a) != 2", lists.iter().map(value).collect())
        }
        _ => {
            let texts =
                sequences(&["R", "B"], lengths, false).into_iter().map(|text| text.concat());
            let moves = "move s[0..<i] for i in 0..<len(s) if s[i] == \"R\" or i >= k";
            let values = texts.map(|text| (format!("{text:?}"), text != "B")).collect();
            let rules = format!("play {play}; position s: text; {moves}");
            (rules, format!("\"RB\"{times}"), "s != \"B\"", values)
        }
    }
}

fn assert_agrees(row: &Value, solved: &Value, quantity: Quantity, context: &str) {
    assert_eq!(row.outcome(), solved.outcome(), "{context}");
    match quantity {
        Quantity::Grundy => assert_eq!(row.grundy(), solved.grundy(), "{context}"),
        Quantity::Score => assert_eq!(row.score(), solved.score(), "{context}"),
        _ => {}
    }
}

#[test]
fn a_table_has_each_position_once_with_the_value_that_solve_gives() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let (rules, range, condition, mut values) = random_range(rng);
        let game = Game::parse(&format!("param k = 9; {rules}")).unwrap();
        let mut ranges = Ranges::parse(&game, &[&range, "k=1..2"]).unwrap();
        let (mut counts, is_unordered) = ((1, 1), rng.bool());
        if rng.u8(0..4) > 0 {
            counts = (rng.usize(1..=2), if values.len() > 6 { 2 } else { 3 });
            let text = format!("{}..{}", counts.0, counts.1);
            let with = if is_unordered { Ranges::with_unordered_parts } else { Ranges::with_parts };
            ranges = with(ranges, &text).unwrap();
        }
        if rng.bool() {
            ranges = ranges.with_condition(condition).unwrap();
            values.retain(|(_, is_kept)| *is_kept);
        }
        let wanted = (seed % 3 == 0).then_some(Quantity::Outcome);
        let table = Analysis::new(&game).table(&ranges, wanted).unwrap();

        let values: Vec<&str> = values.iter().map(|(text, _)| text.as_str()).collect();
        let mut rows = table.sums();
        let mut sum_over_losses = 0;
        for k in 1..=2 {
            let plain = game.with_param("k", &k.to_string()).unwrap();
            for sum in sequences(&values, counts, is_unordered) {
                let context = format!("seed {seed}: {rules}, k = {k}, {sum:?}");
                let sum = parts(&plain, &sum);
                let solved = Analysis::new(&plain).solve(&sum, Query::default()).unwrap();
                let (row, value) = rows.next().expect(&context);
                let typed = sum.iter().map(|part| format!("{k},{part}"));
                assert!(row.iter().map(|part| part.to_string()).eq(typed), "{context}");
                assert_agrees(&value, solved.value(), table.quantity(), &context);
                sum_over_losses += if value.outcome() == Outcome::Loss { k } else { 0 };
            }
        }
        assert!(rows.next().is_none(), "seed {seed}");
        let sum = RowSum::of("k").with_losses_only(true);
        let summary = Analysis::new(&game).summary_with_sum(&ranges, wanted, &sum).unwrap();
        assert_eq!(summary.sum(), Some(sum_over_losses.into()), "seed {seed}");
    }
}

/// These have too many rows for a short search, so dense tables, kernels and long searches answer.
#[test]
fn a_large_table_has_the_values_that_solve_gives() {
    let rng = &mut Rng::with_seed(1);
    for rules in HEAPS {
        let game = Game::parse(&format!("param k = 3; {rules}")).unwrap();
        let ranges = |ranges: &[&str]| Ranges::parse(&game, ranges).unwrap();
        let mut all = vec![ranges(&["k=2..3", "0..11"]).with_parts("2..3").unwrap()];
        if !rules.contains("misere") && !rules.contains("where") {
            all.push(ranges(&["1100..1140"]).with_condition("n % 5 != 0").unwrap());
            all.push(ranges(&["k=1..40", "0..60"]).with_condition("k < n").unwrap());
        }
        if !rules.contains("play") && !rules.contains(" if ") {
            all.push(ranges(&["1100..1140"]).with_parts("1..2").unwrap());
        }
        for ranges in all {
            let table = Analysis::new(&game).table(&ranges, None).unwrap();
            let rows: Vec<_> = table.sums().collect();
            for _ in 0..20 {
                let (parts, value) = &rows[rng.usize(..rows.len())];
                let solved = Analysis::new(table.game()).solve(parts, Query::default()).unwrap();
                assert_agrees(
                    value,
                    solved.value(),
                    table.quantity(),
                    &format!("{rules} {parts:?}"),
                );
            }
        }
    }
}

#[test]
fn the_grids_of_a_table_show_its_rows_in_order() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let (rules, range, condition, _) = random_range(rng);
        let game = Game::parse(&format!("param k = 9; {rules}")).unwrap();
        let mut ranges = Ranges::parse(&game, &[&range, "k=1..2"]).unwrap();
        ranges = match seed % 3 {
            0 => ranges.with_parts("1..2").unwrap(),
            1 => ranges.with_unordered_parts("2..3").unwrap(),
            _ => ranges,
        };
        ranges = ranges.with_condition(condition).unwrap();
        let table = Analysis::new(&game).table(&ranges, Some(Quantity::Outcome)).unwrap();
        let mut text = Vec::new();
        table.write(TableStyle::new(TableFormat::Text), &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let body = text.split_once('\n').unwrap().1.split_whitespace();
        let shown = body.filter_map(|word| match word {
            "W" => Some(Outcome::Win),
            "[L]" => Some(Outcome::Loss),
            "D" => Some(Outcome::Draw),
            _ => None,
        });
        assert!(shown.eq(table.sums().map(|(_, value)| value.outcome())), "{text}");
    }
}

#[test]
fn sums_that_are_far_out_are_read_from_a_law() {
    let game = Game::named("kayles").unwrap();
    let ranges = Ranges::parse(&game, &["10^30..10^30+12"]).unwrap().with_parts("2").unwrap();
    let mut analysis = Analysis::new(&game);
    let table = analysis.table(&ranges, None).unwrap();
    assert_eq!((table.evidence(), table.sums().count()), (Evidence::Proved, 169));
    for (parts, value) in table.sums() {
        let query = Query::default().with_move_limit(0).of(Quantity::Outcome);
        assert_eq!(analysis.solve(&parts, query).unwrap().value().grundy(), value.grundy());
    }
}

#[test]
fn ranges_of_lists_do_not_fit_another_game() {
    let lists = Game::parse("position a: list").unwrap();
    let ranges = Ranges::parse(&lists, &["[0..2]*2"]).unwrap();
    for rules in ["position a: bag", "position a: text", "position a"] {
        let error = Analysis::new(&Game::parse(rules).unwrap()).table(&ranges, None).unwrap_err();
        assert!(error.to_string().contains("for another game"), "{error}");
    }
}

fn numbers(input: &str) -> Vec<u64> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn xor(heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |xor, heap| xor ^ heap)
}

/// Checks a program that says whether the numbers of its input win.
fn check(
    ranges: &Ranges,
    template: &str,
    threads: usize,
    wins: impl Fn(&[u64]) -> bool + Sync,
) -> sprague::Result<Report> {
    let budget = Budget::default().with_threads(NonZeroUsize::new(threads).unwrap());
    Checker::new().check_game(
        &mut Analysis::new(ranges.game()).with_budget(budget),
        ranges,
        &Template::for_ranges(ranges, template)?,
        Some(&OutcomeWords::new("true", "false")?),
        &|input: &str| wins(&numbers(input)).to_string(),
    )
}

fn nim_sums(range: &str, counts: &str) -> Ranges {
    Ranges::parse(&Game::named("nim").unwrap(), &[range]).unwrap().with_parts(counts).unwrap()
}

#[test]
fn a_small_range_is_checked_whole_and_from_the_smallest() {
    let game = Game::named("nim").unwrap().misere().unwrap();
    let ranges = Ranges::parse(&game, &["1..4"]).unwrap().with_unordered_parts("1..3").unwrap();
    let seen = Mutex::new(Vec::new());
    let report = check(&ranges, "{n}", 1, |heaps| {
        seen.lock().unwrap().push(heaps.to_vec());
        (xor(heaps) == 0) == heaps.iter().all(|&heap| heap == 1)
    });
    let (report, seen) = (report.unwrap(), seen.into_inner().unwrap());
    assert!(report.counterexample().is_none() && report.is_exhaustive());
    assert_eq!(report.evidence(), Evidence::Computed);
    let all = sequences(&[1, 2, 3, 4], (1, 3), true);
    assert_eq!(BTreeSet::from_iter(&seen), BTreeSet::from_iter(&all));
    assert!(seen.len() == all.len() && seen[0] == [1] && seen[seen.len() - 1] == [4, 4, 4]);
}

#[test]
fn huge_sums_keep_to_their_ranges_reach_their_limits_and_often_lose() {
    let ranges = nim_sums("5..10^9", "2..300").with_condition("n % 7 != 0").unwrap();
    let seen = Mutex::new(Vec::new());
    let report = check(&ranges, "{n}", 1, |heaps| {
        seen.lock().unwrap().push(heaps.to_vec());
        xor(heaps) != 0
    });
    let (report, seen) = (report.unwrap(), seen.into_inner().unwrap());
    assert!(report.counterexample().is_none() && !report.is_exhaustive());
    assert_eq!(report.evidence(), Evidence::Proved);
    assert_eq!(BTreeSet::from_iter(&seen).len(), seen.len());
    assert!(seen.iter().all(|heaps| (2..=300).contains(&heaps.len())));
    assert!(seen.iter().flatten().all(|heap| (5..=1_000_000_000).contains(heap) && heap % 7 != 0));
    assert_eq!(seen[seen.len() - 1], [1_000_000_000; 300]);
    let last = &seen[seen.len() - 100..];
    assert!(last.iter().filter(|heaps| xor(heaps) == 0).count() >= 30);
}

#[test]
fn a_fault_that_needs_a_large_sum_is_shrunk_the_same_on_any_threads() {
    let ranges = nim_sums("1..10^9", "1..300");
    let reads_fifty = |heaps: &[u64]| xor(&heaps[..heaps.len().min(50)]) != 0;
    let report = check(&ranges, "{n}", 1, reads_fifty).unwrap();
    let failure = report.counterexample().unwrap();
    assert_eq!((numbers(failure.input()), failure.parts().len()), (vec![1; 51], 51));
    assert_eq!(report.to_json(), check(&ranges, "{n}", 4, reads_fifty).unwrap().to_json());

    let report = check(&ranges, "{n}", 1, |heaps| !xor(heaps).is_multiple_of(1 << 20)).unwrap();
    let heaps = numbers(report.counterexample().unwrap().input());
    assert!(heaps.len() <= 2 && xor(&heaps) == 1 << 20, "{heaps:?}");
}

#[test]
fn a_fault_in_a_list_is_shrunk_within_the_lengths() {
    let game = Game::parse("position a: list; move a[1..<len(a)] if len(a) > 0").unwrap();
    let ranges = Ranges::parse(&game, &["[3..10^9]*2..200"]).unwrap();
    let slips = |row: &[u64]| row.len() > 8 && row.iter().any(|&item| item > 5000);
    let report = check(&ranges, "{a}", 1, |row| (row.len() % 2 == 1) != slips(row)).unwrap();
    let mut row = report.counterexample().unwrap().position().unwrap().list(0).unwrap().to_vec();
    row.sort_unstable();
    assert_eq!(row, [3, 3, 3, 3, 3, 3, 3, 3, 5001]);
}

#[test]
fn an_answer_that_is_out_of_reach_is_no_pass_but_hides_no_failure() {
    // The square overflows once an item passes 2^32.
    let game = Game::parse("position a: list; move [] if len(a) > 0 with x = a[0] * a[0] if x > 0");
    let ranges = Ranges::parse(&game.unwrap(), &["[1..10^18]*1..3"]).unwrap();
    let error = check(&ranges, "{a}", 2, |_| true).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfReach);
    assert!(error.to_string().starts_with("the check is not complete"), "{error}");
    let report = check(&ranges, "{a}", 2, |row| row[0] < 100).unwrap();
    assert_eq!(report.counterexample().unwrap().input(), "100");
}

#[test]
fn a_template_and_an_analysis_of_the_plain_game_take_a_varying_param() {
    let game = Game::named("bash").unwrap();
    let ranges = Ranges::parse(&game, &["m=1..6", "0..30"]).unwrap();
    let template = Template::parse(&game, "{m} {n}").unwrap();
    let forgets_m = |input: &str| (numbers(input)[1] % 2).to_string();
    let report =
        Checker::new().check_game(&mut Analysis::new(&game), &ranges, &template, None, &forgets_m);
    assert_eq!(report.unwrap().counterexample().unwrap().input(), "2 2");
}

#[test]
fn a_cell_has_the_parts_of_its_row() {
    let game = Game::named("split-pairs").unwrap();
    let ranges = Ranges::parse(&game, &["0..2", "1..2"]).unwrap();
    let table = Analysis::new(&game).table(&ranges, None).unwrap();
    assert_eq!(ranges.cell_count(), 6);
    assert_eq!(table.parts_at(&[2, 0]), Some(vec![game.position("2,1").unwrap()]));
    assert_eq!((table.parts_at(&[0, 0]), table.parts_at(&[3, 0])), (None, None));

    let sums = Ranges::parse(&game, &["1..2", "1"]).unwrap().with_parts("1..2").unwrap();
    let table = Analysis::new(&game).table(&sums, None).unwrap();
    assert!(ranges.is_of_numbers() && !sums.is_of_numbers());
    let by_cell = (0..sums.cell_count()).map(|offset| table.parts_at(&[offset]).unwrap());
    assert!(by_cell.eq(table.sums().map(|(parts, _)| parts)));
    assert_eq!(Ranges::parse(&game, &["1..10^20", "1..9"]).unwrap().cell_count(), u64::MAX);
}
