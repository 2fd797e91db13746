use proptest::collection::vec;
use proptest::prelude::*;
use sprague_core::{Budget, ErrorKind};

use super::*;

/// `table[i][limit]`: the mover's best total from coin `i` on.
type Table = Vec<Vec<i64>>;

/// The recurrence as the rules give it.
fn cubic(coins: &[i64]) -> Table {
    let n = coins.len();
    let mut best = vec![vec![0; 2 * n + 3]; n + 1];
    for i in (0..n).rev() {
        let all: i64 = coins[i..].iter().sum();
        for limit in 1..=2 * n + 2 {
            best[i][limit] =
                (1..=limit.min(n - i)).map(|k| all - best[i + k][2 * k]).max().unwrap();
        }
    }
    best
}

/// The same table by a running maximum, for rows that are long enough to fill several blocks.
fn quadratic(coins: &[i64]) -> Table {
    let n = coins.len();
    let mut best = vec![vec![0; n + 3]; n + 1];
    for i in (0..n).rev() {
        let (all, mut most) = (coins[i..].iter().sum::<i64>(), i64::MIN);
        for k in 1..=n + 2 {
            if k <= n - i {
                most = most.max(all - best[i + k][n.min(2 * k)]);
            }
            best[i][k] = most;
        }
    }
    best
}

/// Both instruction sets give the table's total, and every turn is the shortest best one.
fn assert_matches(coins: &[i64], best: &Table) {
    let (n, meter) = (coins.len(), Meter::default());
    let expected = Score::new(best[0][2], coins.iter().sum::<i64>() - best[0][2]);
    assert_eq!(score(coins, &meter), Ok(expected));
    assert_eq!(solve(coins, None, Vectors::PORTABLE, &meter), Ok(expected));
    let (score, line) = best_play(coins, &meter).unwrap();
    assert_eq!(score, expected);
    let (mut i, mut limit) = (0, 2);
    for taken in line {
        let all: i64 = coins[i..].iter().sum();
        let is_best = |&k: &usize| all - best[i + k][n.min(2 * k)] == best[i][n.min(limit)];
        assert_eq!((1..=limit.min(n - i)).find(is_best), Some(taken));
        (i, limit) = (i + taken, 2 * taken);
    }
    assert_eq!(i, n);
}

fn rows(lengths: std::ops::Range<usize>) -> impl Strategy<Value = Vec<i64>> {
    let ranges =
        vec![0..=1, 1..=100_000, -5..=5, -9..=-1, -(1 << 28)..=1 << 28, -MAX_VALUE..=MAX_VALUE];
    prop::sample::select(ranges).prop_flat_map(move |values| vec(values, lengths.clone()))
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn agrees_with_the_cubic_recurrence(coins in prop_oneof![rows(0..12), rows(0..200)]) {
        assert_matches(&coins, &cubic(&coins));
    }
}

proptest! {
    #![proptest_config(crate::seeded(12))]

    #[test]
    fn agrees_across_blocks(mut coins in rows(1000..6000), prize in 0..6000usize) {
        // Random coins are played in short turns. A distant prize makes the long ones matter.
        let n = coins.len();
        coins[prize % n] = coins.iter().map(|coin| coin.abs()).sum::<i64>().min(MAX_VALUE);
        assert_matches(&coins, &quadratic(&coins));
    }
}

#[test]
fn totals_at_the_edge_of_32_bits_do_not_wrap() {
    let edge = i64::from(i32::MAX);
    for total in [edge - 1, edge, edge + 1, 1 - edge, -edge, -edge - 1, -edge - 2] {
        let coins = [0, 0, 0, total - total / 2, total / 2];
        assert_matches(&coins, &cubic(&coins));
    }
}

#[test]
fn limits_are_errors() {
    let kind = |coins: &[i64], budget| score(coins, &Meter::start(&budget)).unwrap_err().kind();
    assert_eq!(kind(&[i64::MIN], Budget::default()), ErrorKind::Input);
    assert_eq!(kind(&vec![1; 100_001], Budget::default()), ErrorKind::Input);
    let small = Budget::default().with_memory_limit(1 << 20);
    assert_eq!(kind(&vec![1; 100_000], small), ErrorKind::MemoryLimit);
}
