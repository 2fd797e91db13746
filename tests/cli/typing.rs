//! Numbers, texts and files as people type, paste and save them.

use crate::{Run, run, sprague, with_game};

/// A game whose one move shows the text that was read.
const TEXTS: &str = "position s: text; move nothing";

/// The value of each part, as `solve` names it.
fn parts(run: Run) -> Vec<String> {
    let value = |line: &str| Some(line.split_once(" = ")?.1.split("  (").next()?.to_owned());
    run.answer().lines().filter_map(value).collect()
}

#[test]
fn limits_are_read_as_statements_print_them() {
    for number in ["2*10^3", "2 × 10³", r"2\cdot 10^{3}", "2x10^3", "0.2E+4", "10³+10³"] {
        assert_eq!(parts(run(&["solve", "nim", number], "")), ["2000"]);
        assert_eq!(parts(run(&["solve", "nim", "-"], format!("1 {number} 3"))), ["1", "2000", "3"]);
        let list = format!("[1,{number}]");
        assert_eq!(parts(run(&["solve", "position xs: list", &list], "")), ["[1,2000]"]);
        let (range, setting) = (format!("1..{number}"), format!("m={number}"));
        let table = ["table", "bash", &range, "--set", &setting, "--summary", "--json"];
        assert_eq!(run(&table, "").json()["wins"], 2000, "{number}");
        let played = run(&["play", "nim", "2001"], format!("take {number}")).answer();
        assert!(played.contains("2001 → 1"), "{played}");
    }
    assert_eq!(parts(with_game("solve {} -1.5*10^3", "position n: int")), ["-1500"]);
    let options = "table nim 4..4 --format csv --base 2² --threads 1e0 --wrap 1.5e1";
    assert_eq!(sprague(options).answer(), "n,grundy\n10,4\n");
    sprague("solve nim 1.25e1").fails(2, "no fractions");
    sprague("table nim 0..1.000").fails(2, "decimal point");
}

#[test]
fn a_raised_power_in_a_move_is_not_taken_for_two_heaps() {
    let played = run(&["play", "kayles", "108"], "to 10²+7").answer();
    assert!(played.contains("108 → 0 plus 107"), "{played}");
}

#[test]
fn rules_take_the_same_literals_and_keep_xor() {
    for literal in ["1.5e3", "15e+2", "15×10²", "(1496) ^ 4"] {
        let rules = format!("position n = {literal}");
        assert_eq!(parts(run(&["solve", &rules], "")), ["1500"]);
    }
    let slips = [
        ("2×10^9", "write `10**9`"),
        ("1.25e1", "no fractions"),
        ("2·10**9", "with `*`"),
        ("10^{9}", "`10**18`"),
        ("n²", "`n**2`"),
        ("len(「ab」)", "straight quotes"),
    ];
    for (slip, phrase) in slips {
        with_game("solve {} 1", &format!("position n; move {slip}")).fails(2, phrase);
    }
}

#[test]
fn quotes_of_any_kind_enclose_a_text() {
    for typed in
        ["“a b”", "‘a b’", "'a b'", "«a b»", "「a b」", "＂a b＂", "„a b“", "\u{FEFF}“a b\""]
    {
        assert_eq!(parts(run(&["solve", TEXTS, typed], "")), ["\"a b\""]);
        let piped = run(&["solve", TEXTS, "-"], format!("don't {typed} (( c"));
        assert_eq!(parts(piped), ["don't", "\"a b\"", "\"((\"", "c"]);
        let setting = format!("t={typed}");
        let rules = "param t = \"\"; position s: text = t";
        assert_eq!(parts(run(&["solve", rules, "--set", &setting], "")), ["\"a b\""]);
        let table = run(&["table", TEXTS, &format!("s={typed}"), "--json"], "").json();
        assert_eq!(table["rows"][0]["position"], "\"a b\"");
        let rules = "position s: text; move s[0..2] if len(s) > 3";
        let played = run(&["play", rules, "a bc"], format!("to {typed}")).answer();
        assert!(played.contains("You win"), "{played}");
    }
    assert_eq!(parts(run(&["solve", "position xs: list", "-"], "【1， 2】 [3]")), ["[1,2]", "[3]"]);
}

#[test]
fn what_is_probably_no_letter_is_refused_in_a_bare_text() {
    let cases = [
        ("“abc", "never closed"),
        ("\"abc”", "never closed"),
        ("abc”", "does not enclose"),
        ("abc'", "does not enclose"),
        ("a，b", "in double quotes"),
        ("（a）", "only looks like `(`"),
        ("０１", "only looks like `0`"),
        ("a\u{A0}b", "invisible character `\\u{a0}`"),
        ("a\u{200B}b", "invisible character `\\u{200b}`"),
    ];
    for (typed, phrase) in cases {
        run(&["solve", TEXTS, typed], "").fails(2, phrase);
    }
    assert_eq!(parts(run(&["solve", TEXTS, "\u{FEFF}ab\u{200B}\u{A0}"], "")), ["ab"]);
    let pasted = run(&["solve", "position s: text = \"a\u{200B}\""], "");
    assert!(pasted.status == 0 && pasted.err.contains("invisible character"), "{pasted:?}");
}

#[test]
fn only_a_number_has_a_first_and_a_last() {
    for range in ["s=0..1111", "0..<11", "s=\"0\"..\"11\"", "s=0…11", "s=0。。11"] {
        run(&["table", TEXTS, range], "").fails(2, "its range is letters and lengths");
    }
    run(&["table", TEXTS, "‘s=0..11’"], "").fails(2, "before any quotes");
    assert!(run(&["table", TEXTS, "\u{FEFF}s=ab"], "").answer().contains("for s = ab;"));
    with_game("table {} [1]..[3]", "position xs: list").fails(2, "its range is items and lengths");
    assert!(with_game("table {} s=\"T..F\"", TEXTS).answer().contains("for s = \"T..F\""));
    assert_eq!(parts(with_game("solve {} T..F", TEXTS)), ["T..F"]);
}

#[test]
fn bytes_of_another_encoding_may_be_only_in_comments() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.game");
    let with_file = |command, pieces: &[&[u8]]| {
        std::fs::write(&path, pieces.concat()).unwrap();
        with_game(command, path.to_str().unwrap())
    };
    // These are GBK, Latin-1 and Shift JIS. The last ends in the byte of a backslash.
    for odd in [&b"\xC8\xA1\xCA\xAF\xD7\xD3"[..], b"\xE9", b"\x95\x5C"] {
        let commented = [b"# Nim ", odd, b"\nposition n #", odd, b"\nmove n - k for k in 1..n"];
        assert_eq!(with_file("solve {} 5 --json", &commented).json()["grundy"], 5);
        assert!(with_file("play {} 5", &commented).answer().starts_with("Nim "));
        for (before, after) in [("position n\nmove ", ""), ("position s: text\nmove \"", "\"")] {
            let run = with_file("solve {} 5", &[before.as_bytes(), odd, after.as_bytes()]);
            assert!(run.err.contains("my.game:2:"), "{run:?}");
            run.fails(2, "save the file as UTF-8");
        }
        run(&["solve", TEXTS, "-"], [b"a\n", odd].concat()).fails(2, "line 2: `");
    }
    let meant = "position s: text = \"\u{FFFD}\"".as_bytes();
    assert_eq!(parts(with_file("solve {}", &[meant])), ["\u{FFFD}"]);
}
