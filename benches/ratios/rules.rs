//! Games from their rules, against the obvious brute force.

use std::iter::repeat_with;

use fastrand::Rng;
use serde_json::Value;

use crate::race::{Rival, Runner, Track, input};

const DIGITS: &str = "position n; move n - d for d in digits(n) if d > 0";

const CUBES: &str = "position n; move n - k**3 for k in 1..iroot(n, 3)";
const SLICES: &str = "param a = [0]; play scoring; position i = 0
    move i + k gain sum(a[i..<i + k]) - sum(a[i + k..]) % 2 for k in 1..min(3, len(a) - i)";

pub(crate) fn run(track: &Track) {
    fixed_sets(track);
    let tables: [(&str, &[&str], [&str; 2], f64); 5] = [
        ("a digit of the heap, values to 10^7", &[DIGITS, "0..10^7"], ["digits", "10000000"], 1.0),
        ("euclid, values to 3000²", &["euclid", "0..3000", "0..3000"], ["euclid", "3000"], 1.0),
        ("wythoff, values to 1500²", &["wythoff", "0..1500", "0..1500"], ["wythoff", "1500"], 10.0),
        ("half, values to 10^5", &["half", "0..10^5"], ["half", "100000"], 10.0),
        (
            "wythoff, outcomes to 3000²",
            &["wythoff", "0..3000", "0..3000", "--of", "outcome"],
            ["wythoff-outcomes", "3000"],
            10.0,
        ),
    ];
    for (job, ours, theirs, target) in tables {
        track.race(&format!("rules: {job}"), || {
            (
                Runner::sprague(&["table", "--summary", "--json"]).with(ours),
                Some(brute_force(&theirs, target)),
            )
        });
    }
    track.race("rules: chomp, the value of 10 × 10", || {
        let board = format!("{:?}", [10; 10]);
        (
            Runner::sprague(&["solve", "--json", "chomp", &board]),
            Some(brute_force(&["chomp", "10"], 2.0)),
        )
    });
    track.race("rules: coin-row, n = 2000", || {
        let mut random = Rng::with_seed(1);
        let coins: Vec<u32> = repeat_with(|| random.u32(1..=100_000)).take(2000).collect();
        let mut rival = brute_force(&["coin-row", "0"], 0.5);
        rival.runner = rival.runner.reading(&input("coins.in", "2000", [&coins]));
        (
            Runner::sprague(&["solve", "--json", "coin-row", "--set", &format!("coins={coins:?}")]),
            Some(rival),
        )
    });
    track.race("rules: a score that sums a slice of 50,000 numbers", || {
        let mut random = Rng::with_seed(1);
        let numbers = repeat_with(|| random.i32(-1000..=1000)).take(50_000);
        let setting = format!("a=@{}", input("slices.in", "", [numbers]).display());
        (Runner::sprague(&["solve", SLICES, "--set", &setting]), None)
    });
    track.race("rules: 10^9 outcomes", || {
        // No law is within reach of these rules, so every outcome is computed.
        let rules = "position n; move n - 1; move n - 2 - isqrt(n) % 3";
        (Runner::sprague(&["table", rules, "0..<10^9", "--of", "outcome", "--summary"]), None)
    });
}

fn fixed_sets(track: &Track) {
    let sets = [
        ("squares", "squares", [6, 7], &["squares", "1000000"][..]),
        ("cubes", CUBES, [7, 7], &["set", "10000000", "cubes"]),
        ("primes", "primes", [5, 6], &["set", "100000", "primes"]),
    ];
    for (name, game, [values, outcomes], theirs) in sets {
        let table = |power: u32| {
            Runner::sprague(&["table", "--summary", "--json", game, &format!("0..10^{power}")])
        };
        track.race(&format!("amounts: {name}, values to 10^{values}"), || {
            (table(values), Some(brute_force(theirs, 4.0)))
        });
        track.race(&format!("amounts: {name}, outcomes to 10^{outcomes}"), || {
            let size = 10u64.pow(outcomes).to_string();
            let rival = brute_force(&["set-outcomes", &size, name], 20.0);
            (table(outcomes).with(&["--of", "outcome"]), Some(rival))
        });
    }
}

fn brute_force(arguments: &[&str], target: f64) -> Rival {
    let agrees = |theirs: &str, ours: &str| {
        let ours: Value = serde_json::from_str(ours).unwrap();
        let answer = [&ours["last"], &ours["grundy"], &ours["score"]["first"]]
            .into_iter()
            .find(|value| !value.is_null());
        answer.unwrap().to_string().replace("\"win\"", "1").replace("\"loss\"", "0")
            == theirs.trim()
    };
    Rival { runner: Runner::baseline("brute_force").with(arguments), target, agrees: Some(agrees) }
}
