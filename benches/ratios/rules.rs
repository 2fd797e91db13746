//! Games from their rules, against the obvious brute force.

use std::iter::repeat_with;

use fastrand::Rng;
use serde_json::Value;

use crate::race::{Rival, Runner, Track, input};

const DIGITS: &str = "position n; move n - d for d in digits(n) if d > 0";

pub(crate) fn run(track: &Track) {
    let tables: [(&str, &[&str], [&str; 2], f64); 6] = [
        ("squares, values to 10^6", &["squares", "0..10^6"], ["squares", "1000000"], 0.67),
        ("a digit of the heap, values to 10^7", &[DIGITS, "0..10^7"], ["digits", "10000000"], 0.67),
        ("euclid, values to 3000²", &["euclid", "0..3000", "0..3000"], ["euclid", "3000"], 0.67),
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
    track.race("rules: 10^9 outcomes", || {
        // No law is within reach of these rules, so every outcome is computed.
        let rules = "position n; move n - 1; move n - 2 - popcount(n) % 3";
        (Runner::sprague(&["table", rules, "0..<10^9", "--of", "outcome", "--summary"]), None)
    });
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
