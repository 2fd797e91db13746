//! From a statement to test data, a program and its check.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::{is_installed, run};

const HEAPS: &str = "read cases in 1..3; read k in 1..50; read parts[k] n in 1..10**18";
const WINNER: &str = r#"print "Case " + text(case) + ":", "A\"" if wins else "B""#;

/// One problem for each kind of law, and for each kind of line.
fn problems() -> [String; 7] {
    [
        format!(
            "position n; move i plus n - k - i for k in 1..2 for i in 0..n - k; {HEAPS}; print grundy"
        ),
        format!("position n; move n - k for k in 1..n / 2; {HEAPS}; {WINNER}"),
        format!("play misere; position n; move n - k for k in 1..n; {HEAPS}; {WINNER}"),
        format!(
            "param m = 2; position int; move int - k for k in 1..m
             read cases; read int in 1..10**9, m in 1..10**9 until int == 0; {WINNER}"
        ),
        format!(
            "position a: list; move add_at(a, i, -k) for i in 0..<len(a) for k in 1..a[i]
             read n in 1..100; read a[n] in 0..10**9; {WINNER}"
        ),
        format!(
            "position s: text; move s[..<i] + s[i + 2..] for i in 0..<len(s) - 1 if s[i] == s[i + 1]
             read s[1..200] in 'abc'; {WINNER}"
        ),
        "play scoring; position a: bag; move remove_at(a, i) gain a[i] for i in 0..<len(a)
         read n in 1..100; read a[n] in 1..10**9; print first - second"
            .into(),
    ]
}

/// Writes the program for some rules, and returns the command that runs it.
fn built(rules: &str, (language, tool): (&str, &str), folder: &Path) -> Command {
    let emitted = run(&["law", rules, "--emit", language, "--program", "--time-limit", "600"], "");
    assert_eq!(emitted.out.contains("Conjectured"), emitted.status == 3, "{emitted:?}");
    let (source, binary) = (folder.join(format!("main.{language}")), folder.join("main"));
    fs::write(&source, &emitted.out).unwrap();
    let mut command = Command::new(tool);
    command.arg(source);
    if language == "python" {
        return command;
    }
    let compiled = command.arg("-o").arg(&binary).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&compiled.stderr), "", "{}", emitted.out);
    Command::new(binary)
}

#[test]
fn emitted_programs_answer_the_test_data() {
    let folder = tempfile::tempdir().unwrap();
    let (path, data) = (folder.path(), folder.path().to_str().unwrap());
    let languages = [("cpp", "g++"), ("python", "python3"), ("rust", "rustc")];
    for rules in problems() {
        let made = run(&["gen", &rules, "--trust-conjecture", "--force", "--out", data], "");
        assert!(made.status == 0 && !made.err.contains("out of reach"), "{made:?}");
        for language in languages.into_iter().filter(|(_, tool)| is_installed(tool)) {
            let mut program = built(&rules, language, path);
            for test in 1..=20 {
                let input = File::open(path.join(format!("{test:02}.in"))).unwrap();
                let answer = fs::read(path.join(format!("{test:02}.out"))).unwrap();
                let output = program.stdin(input).output().unwrap().stdout;
                assert_eq!(output, answer, "{language:?}, test {test} of {rules}");
            }
        }
    }
}

#[test]
fn a_plain_xor_fails_where_heaps_split_in_three() {
    let xor = "read t; while read k && read heaps; do x=0; for n in $heaps; do x=$((x ^ n)); done
        if [ $x = 0 ]; then echo Second player wins.; else echo First player wins.; fi; done";
    let checked = run(&["check", "examples/simple-nim.game", "--json", "--", "sh", "-c", xor], "");
    let report: serde_json::Value = serde_json::from_str(&checked.out).unwrap();
    let input = report["input"].as_str().unwrap();
    assert_eq!((checked.status, input.lines().count()), (1, 3), "{input}");
    assert!(input.split_whitespace().count() <= 6, "{input}");
    assert_eq!(
        run(&["judge", "examples/simple-nim.game", "--validate"], input).answer(),
        "Valid.\n"
    );
}

#[test]
fn line_breaks_matter_only_to_a_strict_check() {
    let rules = "position n; read cases in 1..3; read n in 1..9; print n";
    let status = |options: &[&str]| {
        let on_one_line = ["--count", "1", "--", "awk", r#"NR > 1 { printf "%s ", $1 }"#];
        run(&[&["check", rules], options, &on_one_line].concat(), "").status
    };
    assert_eq!((status(&[]), status(&["--strict"])), (0, 1));
}

#[test]
fn many_equal_parts_and_bare_rows_are_typed_briefly() {
    let json = |arguments: &[&str]| run(&[&["solve", "--json"], arguments].concat(), "").json();
    assert_eq!(json(&["nim", "3 of 7", "2"]), json(&["nim", "7", "7", "7", "2"]));
    assert_eq!(json(&["chomp", "3", "3", "2"]), json(&["chomp", "[3,3,2]"]));

    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "3 5\n6 8\n").unwrap();
    let setting = format!("rules=@{}", file.path().display());
    assert_eq!(
        json(&["threshold", "31", "--set", &setting]),
        json(&["threshold", "31", "--set", "rules=[(3,5),(6,8)]"])
    );
}

#[test]
fn a_count_of_moves_past_64_bits_is_left_out() {
    let rules = "position n; move n - k for k in 10**18..4*10**18";
    let count =
        |parts: &str| run(&["solve", rules, parts, "--json"], "").json()["move_count"].take();
    assert_eq!(count("3 of 2e18"), 3 * 10u64.pow(18));
    assert!(count("19 of 2e18").is_null());
}
