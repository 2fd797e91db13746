use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use sprague_core::{Budget, ErrorKind};

use super::*;

/// Whether each heap up to `stones` wins, straight from the rules.
fn naive_wins(stones: u64, rules: &[Rule]) -> Vec<bool> {
    let mut wins = Vec::new();
    for heap in 0..=stones {
        wins.push(rules.iter().any(|&rule| is_winning(rule, heap, &wins)));
    }
    wins
}

fn is_winning((a, b): Rule, heap: u64, wins: &[bool]) -> bool {
    heap >= a && heap >= b && !wins[(heap - b) as usize]
}

fn naive_amounts(stones: u64, rules: &[Rule]) -> Vec<u64> {
    let wins = naive_wins(stones, rules);
    let winning = rules.iter().filter(|&&rule| is_winning(rule, stones, &wins));
    winning.map(|rule| rule.1).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// Narrow and wide windows, few and many amounts, thresholds crowded and far apart.
fn games() -> impl Strategy<Value = (u64, Vec<Rule>)> {
    let widest = prop_oneof![Just(6u64), Just(64), Just(65), Just(300), Just(MAX_AMOUNT)];
    let most = prop_oneof![3 => Just(6usize), 1 => Just(64), 1 => Just(400)];
    let highest = prop_oneof![Just(10u64), Just(500), Just(60_000)];
    (widest, most, highest).prop_flat_map(|(widest, most, highest)| {
        let stones = prop_oneof![0..200u64, 0..60_000u64, 0..60_000u64];
        (stones, vec((0..=highest, 1..=widest), 0..most))
    })
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn agrees_with_play((stones, rules) in games()) {
        let amounts = winning_amounts(stones, &rules, &Meter::default()).unwrap();
        prop_assert_eq!(amounts, naive_amounts(stones, &rules));
    }

    #[test]
    fn every_traced_fact_is_true((stones, rules) in games()) {
        let wins = naive_wins(stones, &rules);
        let trace = trace(stones, &rules, &Meter::default()).unwrap();
        prop_assert_eq!(trace.steps.last().unwrap().stones, stones);
        for step in &trace.steps {
            prop_assert_eq!(step.wins, wins[step.stones as usize]);
            for (i, amount) in (1..=step.window.len().min(100) as u64).enumerate() {
                let left = step.stones.checked_sub(amount);
                let allowed = left.is_some() && rules.iter().any(|&(a, b)| b == amount && a <= step.stones);
                prop_assert_eq!(step.allowed[i], allowed);
                prop_assert_eq!(step.window[i], left.is_none_or(|left| wins[left as usize]));
            }
        }
        for jump in &trace.jumps {
            let (from, to, period) = (jump.from as usize, jump.to as usize, jump.period as usize);
            let repeats = |p: usize| (from..to).all(|heap| wins[heap] == wins[heap - p]);
            prop_assert!(repeats(period) && (to - from) % period == 0);
            prop_assert!((1..period).all(|p| period % p != 0 || !repeats(p)));
        }
    }
}

#[test]
fn a_period_of_millions_is_jumped() {
    let rules = [13, 22, 39, 48, 61].map(|amount| (0, amount));
    let trace = trace(MAX_STONES, &rules, &Meter::default()).unwrap();
    let [jump] = trace.jumps[..] else { panic!("expected one jump: {:?}", trace.jumps) };
    assert_eq!(jump.period, 5_425_890);
    let same_phase = MAX_STONES % jump.period + 2 * jump.period;
    assert_eq!(trace.winning_amounts, naive_amounts(same_phase, &rules));
}

#[test]
fn published_periods_are_found() {
    // From Althöfer and Bültermann's family {s, 4s, 12s + 1, 16s + 1}.
    for (s, period) in [(2, 675), (5, 8346), (17, 290_310), (26, 1_019_643)] {
        let rules = [s, 4 * s, 12 * s + 1, 16 * s + 1].map(|amount| (1, amount));
        assert_eq!(trace(MAX_STONES, &rules, &Meter::default()).unwrap().jumps[0].period, period);
    }
}

#[test]
fn limits_are_errors() {
    for (stones, rule) in [(5, (1, 0)), (5, (1, 4097)), (5, (u64::MAX, 1)), (u64::MAX, (1, 1))] {
        let error = winning_amounts(stones, &[rule], &Meter::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
    }
    let hurried = Meter::start(&Budget::default().with_time_limit(Duration::ZERO));
    let rules = [13, 22, 39, 48, 61].map(|amount| (0, amount));
    let error = winning_amounts(MAX_STONES, &rules, &hurried).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TimeLimit);
}
