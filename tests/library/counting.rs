//! Summaries that are counted from a law or a histogram, against the rows of the same table.

use fastrand::Rng;
use sprague::{Analysis, Game, Outcome, Quantity, Ranges, RowSum};

type Term = fn(&[i64]) -> i64;

#[test]
fn counting_agrees_with_listing() {
    let (mut rng, mut by_histogram) = (Rng::with_seed(1), 0);
    for name in ["nim", "kayles", "lasker", "sub:2,3,7"] {
        let game = Game::load(name).unwrap();
        let mut analysis = Analysis::new(&game);
        // With its law in hand, an analysis counts these ranges, though it could just list them.
        analysis.laws(Some(Quantity::Grundy)).unwrap();
        for _ in 0..5 {
            let (range, parts) = *rng.choice(&[("3..520", "2"), ("0..52", "1..3")]).unwrap();
            let ranges = Ranges::parse(&game, &[range]).unwrap();
            let ranges = if rng.bool() {
                ranges.with_parts(parts)
            } else {
                ranges.with_unordered_parts(parts)
            };
            let condition = *rng.choice(&["n >= 0", "n % 3 != 1", "sum(n) % 5 < 2"]).unwrap();
            let ranges = ranges.unwrap().with_condition(condition).unwrap();
            let terms: [(&str, Term); 2] = [
                ("2 * sum(n) + 1", |heaps| 2 * heaps.iter().sum::<i64>() + 1),
                ("n[0] * n[0]", |heaps| heaps[0] * heaps[0]),
            ];
            let ((text, term), only_losses) = (terms[rng.usize(..2)], rng.bool());

            let sum = RowSum::of(text).with_losses_only(only_losses);
            let counted = analysis.summary_with_sum(&ranges, None, &sum).unwrap();
            let table = analysis.table(&ranges, None).unwrap();
            let listed = table.summary();
            let rows = table.sums().filter(|row| !only_losses || row.1.outcome() == Outcome::Loss);
            let heaps = |parts: Vec<_>| -> Vec<i64> {
                parts
                    .iter()
                    .map(|part: &sprague::Position| part.to_string().parse().unwrap())
                    .collect()
            };
            let total: i64 = rows.map(|(parts, _)| term(&heaps(parts))).sum();
            assert_eq!(
                (
                    counted.wins(),
                    counted.losses(),
                    counted.largest(),
                    counted.last(),
                    counted.sum()
                ),
                (
                    listed.wins(),
                    listed.losses(),
                    listed.largest(),
                    listed.last(),
                    Some(total.into())
                ),
                "{name}, {ranges:?}, {text}"
            );
            by_histogram += u32::from(counted.method().contains("histogram"));
        }
    }
    // The others have a condition or a term that needs an automaton of the whole sum.
    assert!((3..17).contains(&by_histogram), "{by_histogram}");
}
