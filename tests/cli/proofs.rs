//! `law` by automata, `prove`, and what can be done with a proved law.

use std::process::Command;

use serde_json::{Value, json};

use crate::catalogue::rows;
use crate::{is_installed, run, sprague, with_game};

const MISERE_NIM: &str = "play misere; position a, b, c; move (k, b, c) for k in 0..<a; move (a, k, c) for k in 0..<b; move (a, b, k) for k in 0..<c";
/// A relative of Wythoff's game and one of Mark, both by Fraenkel.
const TWO_WYTHOFF: &str = "position x, y; move (k, y) for k in 0..<x; move (x, k) for k in 0..<y; move (x - i, y - j) for i in 1..x for j in 1..y if abs(i - j) < 2";
const MARK_5: &str = "position n; move n - k for k in 1..4; move n / 5 if n > 0";
const TWO_FOR_ONE: &str = "examples/two-for-one.game";

fn prove(game: &str, flag: &str, claim: &str) -> (i32, Value) {
    let run = run(&["prove", game, flag, claim, "--json", "--time-limit", "120"], "");
    (run.status, serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}")))
}

#[test]
fn laws_are_proved_from_the_rules_alone_and_so_are_their_formulas() {
    let with_formulas = ["split-pairs", "nim", "lasker", "powers-of-two", "staircase"]
        .map(|game| (game, "grundy", true));
    let outcomes = ["half", "moore", TWO_FOR_ONE].map(|game| (game, "outcome", true));
    let others = [
        ("mock-turtles", "grundy"),
        ("allbut:2,3,7", "grundy"),
        ("wythoff", "outcome"),
        ("fibonacci-nim", "outcome"),
        (MISERE_NIM, "outcome"),
    ];
    for (game, of, has_formula) in
        with_formulas.into_iter().chain(outcomes).chain(others.map(|(game, of)| (game, of, false)))
    {
        let law = with_game(&format!("law {{}} --of {of} --json --time-limit 120"), game).json();
        assert_eq!(law["status"], "proved", "{game}");
        if has_formula {
            let (flag, formula) = (
                if of == "grundy" { "--grundy" } else { "--loses" },
                law["formula"].as_str().unwrap(),
            );
            assert_eq!(prove(game, flag, formula).0, 0, "{game}: {formula}");
        }
    }
}

#[test]
fn a_game_whose_positions_start_late_has_a_law_too() {
    let law = with_game(
        "law {} --of grundy --json --time-limit 120",
        "position n where n >= 100; move n - 1",
    )
    .json();
    assert_eq!((&law["status"], &law["formula"].is_string()), (&json!("proved"), &true));
}

#[test]
fn a_wrong_claim_gets_its_counterexample() {
    let (status, refuted) = prove("split-pairs", "--grundy", "trailing_ones((x-1) & (y-1))");
    let fields = ["status", "counterexample", "claimed", "actual", "checked"]
        .map(|field| refuted[field].clone());
    assert_eq!(
        (status, fields),
        (1, [json!("refuted"), json!("1,2"), json!(0), json!(1), json!(1)])
    );
    assert_eq!(
        prove("nim", "--grundy", "n + (n == 2**40)").1["counterexample"],
        (1u64 << 40).to_string()
    );
    assert_eq!(prove("sub:1,2,999", "--grundy", "n % 3").1["counterexample"], "999");
    assert_eq!(prove("lasker", "--loses", "n == 0 or n == 10**12").1["actual"], "win");
    assert_eq!(prove("lasker", "--loses", "n == 0").0, 0);
    run(&["prove", "nim", "--loses", "n == 0; move 0"], "").fails(2, "one expression");
}

#[test]
fn nothing_is_proved_of_play_that_may_not_end_or_that_cannot_be_expressed() {
    let (status, endless) = prove("position n; move n - 1; move n + 1", "--loses", "n % 2 == 0");
    assert_eq!((status, &endless["counterexample"]), (1, &json!("0")), "0 is a draw");
    for game in ["position n; move n + 1", "position n: int; move n - 1"] {
        for claim in ["n % 2 == 0", "n % 2 == 1"] {
            let run = run(&["prove", game, "--loses", claim, "--time-limit", "0.5"], "");
            assert!(run.status == 3 && run.out.starts_with("Unproved"), "{run:?}");
        }
    }
    let ruler = "position n where n >= 1; move parts [n - j for j in 1..i] for i in 0..<n";
    let (status, ruler) = prove(ruler, "--grundy", "lowbit(n)");
    assert!(
        status == 3
            && ruler["reason"].as_str().unwrap().contains("any number of parts")
            && ruler["checked"].as_u64() > Some(30),
        "{ruler}"
    );
}

#[test]
fn claims_may_count_bits_and_moves_may_leave_a_range_of_parts() {
    let mark = "position n; move n - 1; move n / 2 if n > 0";
    let values = "0 if n == 0 or trailing_zeros(n) % 2 == 1 else 2 - popcount(n) % 2";
    assert_eq!(prove(mark, "--grundy", values).1["status"], "proved");
    let late = prove(mark, "--loses", "n == 0 or trailing_zeros(n) % 2 == 1 and popcount(n) <= 30");
    assert_eq!(late.1["counterexample"], ((1u64 << 32) - 2).to_string());

    assert_eq!(prove("ruler", "--grundy", "lowbit(n)").1["status"], "proved");
    let capped = prove("ruler", "--grundy", "min(lowbit(n), 2**30)");
    assert_eq!(capped.1["counterexample"], (1u64 << 31).to_string());
    let fours = "position n; move n - k for k in powers(4, n)";
    assert_eq!(prove(fours, "--loses", "n % 5 in [0, 2]").1["status"], "proved");
}

#[test]
fn laws_in_other_numerations_answer_for_huge_positions() {
    let answer =
        |command: &str, game| with_game(&format!("{command} --json --time-limit 120"), game);
    assert_eq!(answer("solve {} 5^101 --of outcome", MARK_5).json()["outcome"], "loss");
    // The losses are n√2, rounded down, and that plus 2n. Here n is 10^30.
    let smaller = 1_414_213_562_373_095_048_801_688_724_209_u128;
    let larger = smaller + 2 * 10u128.pow(30);
    let solved = answer(&format!("solve {{}} {smaller},10^40 --of outcome"), TWO_WYTHOFF).json();
    assert_eq!(solved["moves"][0]["to"][0], format!("{smaller},{larger}"));
    let command = format!("table {{}} 0..{larger} 0..{larger} --of outcome --summary");
    let summary = answer(&command, TWO_WYTHOFF).answer();
    assert!(summary.contains(&format!(r#""losses":{},"#, 2 * 10u128.pow(30) + 1)), "{summary}");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("law.dot");
    answer(&format!("law {{}} --of outcome --dot {}", path.display()), TWO_WYTHOFF).answer();
    let drawing = std::fs::read_to_string(path).unwrap();
    assert!(
        drawing.contains("Ostrowski (1, 3, 7, 17, …) digits") && drawing.contains("\"20"),
        "{drawing}"
    );
}

#[test]
fn a_claim_is_settled_by_a_period_that_is_too_long_for_automata() {
    let bash = "position n; move n - k for k in 1..min(n, 1000)";
    assert_eq!(prove(bash, "--loses", "n % 1001 == 0").1["status"], "proved");
    let late = prove(bash, "--loses", "n % 1001 == 0 and n != 700700");
    assert_eq!((late.0, &late.1["counterexample"]), (1, &json!("700700")));
}

#[test]
fn a_proved_law_answers_for_huge_positions() {
    let solve =
        |position: &str| sprague(&format!("solve {position} --json --time-limit 600")).answer();
    assert!(solve("wythoff 10^100,10^100").contains(r#""to":["0,0"]"#));
    let nim = solve("nim 10^30 10^35 7");
    assert!(
        nim.contains(&format!(r#""to":["{}"]}}],"move_count":1"#, 10u128.pow(30) ^ 7)),
        "{nim}"
    );
    for (game, parts) in [("fibonacci-nim", "10^250"), ("split-pairs", "10^18,10^17")] {
        let solved: Value = serde_json::from_str(&solve(&format!("{game} {parts}"))).unwrap();
        assert!(
            solve(&format!("{game} {}", solved["moves"][0]["to"][0].as_str().unwrap()))
                .starts_with(r#"{"outcome":"loss""#)
        );
    }
    let summary =
        with_game("table {} 0..<10^18 0..<10^18 --of outcome --summary --json", TWO_FOR_ONE)
            .answer();
    assert!(summary.contains(r#""losses":2999999999999999998,"#), "{summary}");
}

#[test]
fn a_certificate_that_is_too_large_for_mona_draws_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.mona");
    let write = |command: &[&str]| {
        let options = ["--time-limit", "120", "--certificate", path.to_str().unwrap()];
        let run = run(&[command, &options].concat(), "");
        assert_eq!(run.status, 0, "{run:?}");
        run.err
    };
    assert!(write(&["law", "sub:5,13,30"]).contains("MONA may run out of memory"));
    let claim = ["prove", "0.07", "--loses", "n % 34 in [5, 9, 21, 25, 29] or n in [0, 1, 15, 35]"];
    assert!(write(&claim).contains("MONA may run out of memory"));
    assert_eq!(write(&["law", "kayles"]), "");
}

#[test]
fn mona_accepts_each_certificate_and_rejects_a_damaged_one() {
    if !is_installed("mona") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.mona");
    let is_valid = || {
        String::from_utf8(Command::new("mona").arg("-q").arg(&path).output().unwrap().stdout)
            .unwrap()
    };
    let ternary = "position n; move n - k for k in powers(3, n)";
    let values = [
        "split-pairs",
        "nim",
        "lasker",
        "powers-of-two",
        "mock-turtles",
        "staircase",
        "allbut:2,3,7",
        "sub:1,3,4",
        "ruler",
        ternary,
    ]
    .map(|game| (game, "grundy"));
    for (game, of) in values.into_iter().chain(
        ["wythoff", "fibonacci-nim", "half", "moore", MISERE_NIM, TWO_FOR_ONE, MARK_5, TWO_WYTHOFF]
            .map(|game| (game, "outcome")),
    ) {
        run(
            &[
                "law",
                game,
                "--of",
                of,
                "--time-limit",
                "120",
                "--certificate",
                path.to_str().unwrap(),
            ],
            "",
        )
        .answer();
        assert!(is_valid().starts_with("Formula is valid"), "{game}: {}", is_valid());
        // Every automaton but the adder now starts in another state.
        let text = std::fs::read_to_string(&path).unwrap();
        let (adder, others) = text.split_at(text.find("pred automaton1").unwrap());
        std::fs::write(&path, adder.to_owned() + &others.replace("(0 notin Q0", "(0 in Q0"))
            .unwrap();
        assert!(is_valid().starts_with("Formula is unsatisfiable"), "{game}: {}", is_valid());
    }
}

#[test]
fn emitted_code_gives_the_tables_values() {
    let folder = tempfile::tempdir().unwrap();
    let games = [
        ("split-pairs", "grundy", "1..20 1..20"),
        ("kayles", "grundy", "0..200"),
        ("mock-turtles", "grundy", "1..70"),
        ("wythoff", "outcome", "0..20 0..20"),
    ];
    for (language, tool) in [("cpp", "g++"), ("python", "python3"), ("rust", "rustc")]
        .into_iter()
        .filter(|(_, tool)| is_installed(tool))
    {
        for (game, of, ranges) in games {
            let (code, table) = (
                sprague(&format!("law {game} --of {of} --time-limit 120 --emit {language}"))
                    .answer(),
                rows(&format!("{game} {ranges} --of {of}")),
            );
            let checks = table.iter().map(|row| {
                let (value, position) = row.split_last().unwrap();
                let arguments = format!("{position:?}").replace('[', "(").replace(']', ")");
                let test = if of == "grundy" {
                    format!("grundy{arguments} == {value}")
                } else {
                    format!("loses{arguments} == (0 == {value})")
                };
                format!("assert{}({test});\n", if language == "rust" { "!" } else { "" })
            });
            let checks: String = checks.collect();
            let (source, program) =
                (folder.path().join(format!("law.{language}")), folder.path().join("law"));
            let text = match language {
                "cpp" => format!("{code}#include <cassert>\nint main() {{\n{checks}}}"),
                "rust" => format!("{code}fn main() {{\n{checks}}}"),
                _ => code + &checks,
            };
            std::fs::write(&source, text).unwrap();
            let mut command = Command::new(tool);
            let compiled = language != "python";
            assert!(
                command
                    .arg(&source)
                    .args(
                        compiled
                            .then_some(["-o".as_ref(), program.as_os_str()])
                            .into_iter()
                            .flatten()
                    )
                    .status()
                    .unwrap()
                    .success(),
                "{game} in {language}"
            );
            assert!(
                !compiled || Command::new(&program).status().unwrap().success(),
                "{game} in {language}"
            );
        }
    }
}
