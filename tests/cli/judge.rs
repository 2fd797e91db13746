//! The answers of `judge`, and the facts behind them.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::run;

#[test]
fn the_samples_get_the_judges_output() {
    let samples = [
        ("threshold", "1 6 6 1", "Win\n"),
        ("threshold", "1 31 3 5", "Loss\n"),
        ("threshold", "1 19 2 6", "Win\n"),
        ("threshold", "2 31 6 8 3 5", "Win\n"),
        ("threshold", "2 31 3 5 6 9", "Loss\n"),
        ("threshold", "2 31 5 3 9 6", "Loss\n"),
        ("CSP2019", "2 31 35 3 39 6", "Loss\n"),
        ("threshold", "1 0 1 1", "Loss\n"),
        ("threshold", "0 9", "Loss\n"),
        ("nim-count", "3 2 4 5", "5\n"),
        ("p5675", "3 1 2 2", "6\n"),
        ("P5765", "1 0", "1\n"),
        ("nim-count", "0", "0\n"),
        ("split-pairs", "2 4 1 2 3 1 6 1 1 1 1 1 1", "YES\nNO\n"),
        ("P2148", "2 0 2 18446744073709551615 2", "NO\nYES\n"),
        ("split-pairs", "0", ""),
        ("coin-row", "5 1 3 1 7 2", "9\n"),
        ("P2964", "1 7", "7\n"),
        ("coin-row", "0", "0\n"),
        ("Coin-Row", "2 -1000000000000 -5", "-1000000000000\n"),
    ];
    for (problem, input, output) in samples {
        assert_eq!(run(&["judge", problem], input).answer(), output, "{problem} {input}");
        assert!(!run(&["judge", problem, "--explain"], input).answer().is_empty());
        assert!(run(&["judge", problem, "--json"], input).json().get("answer").is_some());
    }
}

#[test]
fn the_count_is_exact_or_modulo_anything() {
    // With 100 empty heaps every choice is lost: 100 × 2^99.
    let input = format!("100{}", " 0".repeat(100));
    let count = 100u128 << 99;
    let judge =
        |option: &[&str]| run(&[&["judge", "nim-count"], option].concat(), &*input).answer();
    assert_eq!(judge(&["--exact"]), format!("{count}\n"));
    assert_eq!(judge(&[]), format!("{}\n", count % 1_000_000_007));
    for (text, modulus) in
        [("1", 1), ("2^64-1", u64::MAX.into()), ("2**64", 1 << 64), ("1e25", 10u128.pow(25))]
    {
        assert_eq!(judge(&["--modulus", text]), format!("{}\n", count % modulus));
    }
    assert!(judge(&["--exact", "--json"]).contains(&format!("\"answer\":{count},")));
    run(&["judge", "nim-count", "--modulus", "0"], "0").fails(2, "at least 1");
    run(&["judge", "coin-row", "--exact"], "0").fails(2, "only to nim-count");
}

#[test]
fn json_gives_the_work() {
    let facts = |problem, input| run(&["judge", problem, "--json"], input).json();
    let threshold = facts("threshold", "2 1000001 1 1 4 2");
    assert_eq!(threshold["winning_amounts"], json!([]));
    assert_eq!(threshold["cycles"][0]["period"], 3);
    let step = json!({"stones": 4, "new_rules": [[4, 2]], "allowed": "11", "window": "01", "outcome": "win"});
    assert_eq!(threshold["steps"][4], step);

    let count = facts("nim-count", "3 2 4 5");
    assert_eq!(count["shares"], json!([2, 2, 1]));
    assert_eq!(count["losing_choices"][0], json!({"chosen": [0, 1], "opened": 0, "others_xor": 4}));

    let case = json!({"outcome": "win", "values": [1, 0], "xor": 1,
        "move": {"pair": 0, "discard": 1, "split": 2, "into": [1, 1]}});
    assert_eq!(facts("split-pairs", "1 4 1 2 3 1")["cases"], json!([case]));

    let coins = facts("coin-row", "5 1 3 1 7 2");
    assert_eq!(coins["score"], json!({"first": 9, "second": 5}));
    assert_eq!(coins["turns"][2], json!({"player": "first", "start": 2, "take": 2, "gain": 8}));
    assert_eq!(coins["coins"], json!([1, 3, 1, 7, 2]));
}

#[test]
fn work_past_a_limit_is_not_decided() {
    let coins = format!("100000{}", " 1".repeat(100_000));
    run(&["judge", "coin-row", "--memory-limit", "50M"], coins).fails(3, "raise --memory-limit");
    let long_period = "5 1000000000000000000 1 13 1 22 1 39 1 48 1 61";
    run(&["judge", "threshold", "--time-limit", "0.0001"], long_period)
        .fails(3, "raise --time-limit");
}

fn spawn(arguments: &[&str]) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sprague"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

#[test]
fn a_silent_pipe_meets_the_time_limit() {
    let mut child = spawn(&["judge", "coin-row", "--time-limit", "0.01"]);
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = spawn(&["judge", "nim-count", "--json"]);
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"3 2 4 5").unwrap();
    let mut complaint = String::new();
    child.stderr.take().unwrap().read_to_string(&mut complaint).unwrap();
    assert_eq!((child.wait().unwrap().code(), complaint.as_str()), (Some(0), ""));
}
