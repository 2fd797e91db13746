//! `check`, with `sprague judge` as a right program and shell scripts as wrong ones.

use std::fs;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::{Run, run, sprague};

const SPRAGUE: &str = env!("CARGO_BIN_EXE_sprague");

fn check(arguments: &str, command: &[&str]) -> Run {
    let arguments: Vec<&str> = ["check"].into_iter().chain(arguments.split(' ')).collect();
    run(&[&arguments[..], &["--"], command].concat(), "")
}

#[track_caller]
fn failure(arguments: &str, command: &[&str]) -> Value {
    let run = check(&format!("{arguments} --json"), command);
    assert_eq!((run.status, run.err.as_str()), (1, ""), "{run:?}");
    serde_json::from_str(&run.out).unwrap()
}

/// A right program for `problem`, but with its input first changed by an awk program.
fn misreading(problem: &str, awk: &str) -> String {
    format!("awk '{awk} {{ print }}' | '{SPRAGUE}' judge {problem}")
}

#[test]
fn a_right_program_passes_each_problem() {
    for problem in ["threshold", "P5675", "split-pairs", "coin-row"] {
        let report =
            check(&format!("{problem} --count 10 --json"), &[SPRAGUE, "judge", problem]).json();
        assert_eq!((&report["status"], &report["input"]), (&json!("passed"), &Value::Null));
        assert!(report["checked"].as_u64().unwrap() > 100);
    }
}

#[test]
fn a_fault_that_needs_a_large_input_is_shrunk_to_its_edge() {
    for (problem, slip, smallest) in [
        ("threshold", "NR == 1 && $2 > 5000 { $2 = 5000 }", "1 5001\n1 1\n"),
        ("threshold", "NR > 1 && $2 > 32 { $2 = 32 }", "1 32\n1 33\n"),
        ("nim-count", "NR == 2 && $1 > 150 { $1 = 0 }", "1\n151\n"),
        ("split-pairs", "NR == 3 && $1 > 1000 { $1 = \"x\" }", "1\n2\n1001 1\n"),
        ("coin-row", "NR == 2 && $1 > 99 { $1 = 99 }", "5\n100\n1\n1\n1\n1\n"),
    ] {
        let report = failure(problem, &["sh", "-c", &misreading(problem, slip)]);
        assert_eq!(report["input"], smallest);
        assert_eq!(report["expected"], run(&["judge", problem], smallest).answer());
    }
}

#[test]
fn the_finding_depends_on_the_seed_and_not_on_the_threads() {
    let program = misreading("coin-row", "NR > 1 && $1 % 1000 == 777 { $1 = 1 }");
    let [one, four, other] = ["--threads 1", "--threads 4", "--seed 2"]
        .map(|option| failure(&format!("coin-row {option}"), &["sh", "-c", &program]));
    assert_eq!(one, four);
    assert_ne!(one["checked"], other["checked"]);
}

#[test]
fn spacing_is_ignored_but_no_other_difference() {
    let judged = |filter: &str| format!("'{SPRAGUE}' judge split-pairs | {filter}");
    check("split-pairs --count 0", &["sh", "-c", &judged("tr '\\n' '\\r'; echo")]).answer();
    for filter in ["tr A-Z a-z", "head -1", "cat; echo NO"] {
        assert_eq!(
            failure("split-pairs", &["sh", "-c", &judged(filter)])["reason"],
            "wrong-answer"
        );
    }
}

#[test]
fn a_crash_and_endless_output_are_failures() {
    let crash = failure("nim-count", &["sh", "-c", "echo 0; echo oops >&2; kill -SEGV $$"]);
    assert_eq!([&crash["reason"], &crash["actual"], &crash["stderr"]], ["crash", "0\n", "oops\n"]);
    assert_eq!(failure("nim-count", &["yes"])["reason"], "output-limit");

    let shown = check("nim-count", &["printf", "\\033[2J\\377"]).out;
    assert!(shown.contains("\\u{1b}[2J") && shown.contains("Seed 1"), "{shown}");
}

#[test]
fn a_hang_is_ended_with_all_its_children() {
    let folder = tempfile::tempdir().unwrap();
    let pids = folder.path().join("pids");
    // With job control the second child has a process group of its own.
    let script = "sleep 100 & echo $! >> \"$0\"; set -m; sleep 100 & echo $! >> \"$0\"; wait";
    let command = ["bash", "-c", script, pids.to_str().unwrap()];
    assert_eq!(failure("nim-count --run-limit 1", &command)["reason"], "timeout");
    check("nim-count --time-limit 1", &command).fails(3, "0 of");

    let pids = fs::read_to_string(pids).unwrap();
    let runs = |pid: &str| {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat"));
        stat.is_ok_and(|stat| stat.contains("(sleep) S"))
    };
    let started = Instant::now();
    while pids.lines().any(runs) {
        assert!(started.elapsed() < Duration::from_secs(30), "still running: {pids}");
    }
    assert!(pids.lines().count() >= 4);
}

#[test]
fn no_shell_reads_the_command() {
    assert_eq!(failure("nim-count", &["echo", "$HOME;", "*"])["actual"], "$HOME; *\n");
    check("nim-count", &["echo 0"]).fails(2, "no shell");
    check("nim-count", &["./no-such-program"]).fails(2, "cannot run `./no-such-program`");
    sprague("check nim-count ./a.out").fails(2, "after `--`");
}

#[test]
fn a_small_range_of_a_game_is_tried_whole() {
    let options = r"examples/two-for-one.game 0..12 0..12 --input {x}\t{y}\n --win A --loss B";
    let right = r#"{ print (($1 - $2) ^ 2 > 1 ? "A" : "B") }"#;
    assert_eq!(check(&format!("{options} --json"), &["awk", right]).json()["checked"], 169);
    let report = failure(options, &["awk", &format!("$1 == 11 && $2 == 7 {{ next }} {right}")]);
    assert_eq!(
        [&report["position"], &report["input"], &report["expected"]],
        ["11,7", "11\t7\n", "A\n"]
    );
}

#[test]
fn a_huge_range_is_tried_at_its_rare_losses() {
    let program = "{ for (n = $1 + 1; n % 2 == 0; ) n /= 2; print (n == 1 && $1 < 1e6 ? -1 : 1) }";
    let report = failure("half 0..10^15 --input {n} --win 1 --loss -1", &["awk", program]);
    assert_eq!(report["position"], "1048575");
}

#[test]
fn without_words_the_value_is_expected() {
    check(
        r"bash 0..50 --set m=5 --input {n}\n{m+1}",
        &["sh", "-c", "read n; read m; echo $((n % m))"],
    )
    .answer();
    let report = failure(r"chomp [3,2] --input {{{len(rows)}}}{rows}\\", &["true"]);
    assert_eq!([&report["input"], &report["expected"]], ["{2}3 2\\", "0\n"]);
    let report = failure(r"coin-row --input {len(coins)}\n{coins}", &["true"]);
    assert_eq!([&report["input"], &report["expected"]], ["5\n1 3 1 7 2", "9\n"]);
    let report =
        failure(r"threshold -3..9 --input {n}\n{rules} --win A\nB --loss C\\n\tD", &["true"]);
    assert_eq!([&report["input"], &report["expected"]], ["0\n3 5\n6 8", "C\\n\tD\n"]);
}

#[test]
fn a_mistake_in_the_options_is_named() {
    for (arguments, phrase) in [
        ("nim 0..9", "a game needs --input"),
        ("threshold 0..9", "takes no RANGE"),
        ("nim --input {n}", "needs a range"),
        ("nim 0..9 --input {m}", "no variable or param `m`"),
        ("nim 0..9 --input {n", "has no `}`"),
        (r"nim 0..9 --input {n}\q", "escapes"),
        ("nim 0..9 --input {n} --win A", "--loss"),
        ("nim 0..9 --input {n} --win A --loss A", "the same"),
        ("put-or-take 0..9 --input {n} --win A --loss B", "--draw"),
        ("ruler n=-5..0 --input {n}", "no position"),
    ] {
        check(arguments, &["true"]).fails(2, phrase);
    }
    assert!(check("wythoff 0..3 0..3 --input {x}", &["true"]).err.contains("not told `y`"));
}
