//! Ranges of lists, texts, params and sums, with `--where` and `--sum`.

use serde_json::json;

use crate::{run, sprague, with_game};

const LISTS: &str = "position a: list; move remove_at(a, i) for i in 0..<len(a) if a[i] > 0";
const BAGS: &str = "position a: bag";
const TEXTS: &str = "position s: text; move s[0..<i] for i in 0..<len(s) if s[i] == \"R\"";

/// How many positions the ranges have.
#[track_caller]
fn count(game: &str, ranges: &[&str]) -> u64 {
    let arguments = [&["table", game, "--sum", "1", "--json"], ranges].concat();
    run(&arguments, "").json()["sum"].as_u64().unwrap()
}

#[test]
fn lists_and_texts_are_read_in_every_form() {
    for range in
        ["a=[0..5]*1..3", "[0..<6]*1..=3", " [ 0 .. 5 ] × 1..3", "a＝【０。。５】＊１．．３"]
    {
        assert_eq!(count(LISTS, &[range]), 6 + 36 + 216, "{range}");
    }
    assert_eq!(count(LISTS, &["[10^9..1e9+1]*2*1"]), 4);
    assert_eq!(count(LISTS, &["[7]*0..3"]), 4);
    assert_eq!(count(BAGS, &["[0..5]*3"]), 56);
    for range in ["s=\"RB\"*1..3", "“RB”＊1..3", "s='=,'*1..3", "「红蓝」×1..<4"] {
        assert_eq!(count(TEXTS, &[range]), 2 + 4 + 8, "{range}");
    }
}

#[test]
fn a_bare_text_with_a_star_is_still_one_text() {
    let table = with_game("table {} s=RB*3 --format csv", TEXTS);
    assert_eq!(table.out, "s,grundy\nRB*3,1\n");
    assert!(table.err.contains("is the one text"), "{table:?}");
    assert_eq!(count(TEXTS, &["\"RB*3\""]), 1);
}

#[test]
fn formats_hold_lists_and_sums() {
    let csv = with_game("table {} [0..1]*0..1 --format csv", LISTS).answer();
    assert_eq!(csv, "a,grundy\n[],0\n[0],0\n[1],1\n");
    let csv = sprague("table bash m=2 1..2 --parts 2 --unordered --format csv").answer();
    assert_eq!(csv, "m,n,grundy\n2,\"[1,1]\",0\n2,\"[1,2]\",3\n2,\"[2,2]\",0\n");
    let row = json!({"position": "1 2", "parts": ["1", "2"], "outcome": "win", "grundy": 3, "score": null});
    assert_eq!(sprague("table nim 1..2 --parts 2 --json").json()["rows"][1], row);
    let summary = sprague("table nim 0..7 --parts 3 --summary --json").json();
    assert_eq!([&summary["losses"], &summary["sum"]], [&json!(64), &json!(null)]);
    let wide = with_game("table {} [0..99]*1 --of outcome", LISTS).answer();
    assert!(wide.contains("Length 1:\n[0]  [L]\n[1]  W\n"), "{wide}");
}

#[test]
fn letters_stay_text() {
    let range = "\"=\u{1b}\"*1..2";
    for format in ["text", "csv", "json"] {
        let table = run(&["table", TEXTS, range, "--format", format], "").answer();
        assert!(!table.contains('\u{1b}') && !table.contains("\n="), "{table}");
    }
}

#[test]
fn a_condition_picks_rows_but_does_not_stop_play() {
    let csv = sprague("table nim 0..4 --where n%2==0 --format csv").answer();
    assert_eq!(csv, "n,grundy\n0,0\n2,2\n4,4\n");
    assert_eq!(count("nim", &["0..4", "--parts", "2", "--where", "n % 2 == 1"]), 4);
    assert_eq!(count("nim", &["0..4", "--parts", "2", "--where", "sum(n) == 3"]), 4);
    // The rules fail only at a position that is left out, and that play does not reach.
    let fails_at_nine = "position n; move n - 1 if 1 / (n - 9) != 5";
    assert_eq!(count(fails_at_nine, &["0..9", "--where", "n < 9"]), 9);
    sprague("table nim 0..4 --where n>9").fails(2, "meets the condition");
    sprague("table nim 0..4 --where 4/n").fails(2, "--where: division by zero, at n = 0");
    sprague("table nim 0..4 --where n!=2 --format bfile").fails(2, "n = 2 is left out");
}

#[test]
fn a_sum_is_exact_past_64_bits() {
    let summary = sprague("table nim 0..3 --sum n*(10**18)**2 --json").answer();
    assert!(summary.contains(&format!("\"sum\":6{},", "0".repeat(36))), "{summary}");
    let summary = sprague("table nim 1..3 --parts 3 --losing --summary --sum sum(n) --json").json();
    assert_eq!([&summary["losses"], &summary["sum"]], [6, 36]);
}

#[test]
fn bad_ranges_are_explained() {
    let by_part = "position n; let big = n > 3; move n - 1";
    let cases = [
        ("{}", LISTS, "or a range such as"),
        ("{} [0..5]", LISTS, "items and lengths"),
        ("{} [0..5]*", LISTS, "the lengths must follow"),
        ("{} [0,1]*3", LISTS, "the items are one range"),
        ("{} [5..0]*3", LISTS, "is empty"),
        ("{} [0..5]*-1..3", LISTS, "cannot be negative"),
        ("{} [0..2^64]*3", LISTS, "64 bits"),
        ("{} [0..5]*10^8", LISTS, "at most 10^7 items"),
        ("{} [-2..-1]*1", LISTS, "may not be negative"),
        ("{} [0..5]*2 --format bfile", LISTS, "cannot hold lists"),
        ("{} [0..5]*2 --plot lists.png", LISTS, "cannot show lists"),
        ("{} \"\"*3", TEXTS, "no letters"),
        ("{} \"a..z\"*3", TEXTS, "`.` comes twice"),
        ("{} RB*1..3", TEXTS, "all of those quotes"),
        ("{} [0..5]*3", "nim", "add --parts"),
        ("{} 0..5 --parts 0..2", "nim", "at least one part"),
        ("{} 0..5 --unordered", "nim", "--parts"),
        ("{} 0..5 --parts 2 --format bfile", "nim", "or sums"),
        ("{} 0..5 --parts 2 --sum n", "nim", "the list of its values"),
        ("{} 0..5 --parts 2 --sum big", by_part, "of one part"),
        ("{} 0..5 --parts 2", "position n, turn = 0", "has no sums"),
        ("{} 0..5 --sum n --format csv", "nim", "text or as JSON"),
        ("{} 0..5 --summary --losing", "nim", "cannot be used with"),
        ("{} 0..5 --where m", "nim", "unknown name `m`"),
        ("{} 0..5 m=-1..3", "bash", "--set"),
        ("{} 0..5 amounts=1..3", "subtraction", "only a number can vary"),
    ];
    for (arguments, game, phrase) in cases {
        with_game(&format!("table {arguments}"), game).fails(2, phrase);
    }
    with_game("table {} [1..10^9]*1..10^5", LISTS).fails(3, "at most 10^8");
    with_game("table {} [0]*1..10^7", LISTS).fails(3, "at most 10^10 items");
    sprague("table nim 0..10^30 --parts 2").fails(3, "at most 10^8");
    sprague("table nim 0..10^18 --sum isqrt(n)").fails(3, "more than 2^32");
}

#[cfg(unix)]
#[test]
fn check_shows_the_parts_of_a_sum_as_lists() {
    let input = r"{len(x)}\n{[(x[i], y[i]) for i in 0..<len(x)]}\n";
    let ranges = ["wythoff", "0..50", "0..50", "--parts", "2..3", "--where", "x < y"];
    let rest = ["--input", input, "--json", "--", "echo", "0"];
    let report = run(&[&["check"], &ranges[..], &rest].concat(), "");
    assert_eq!((report.status, report.err.as_str()), (1, ""));
    let report: serde_json::Value = serde_json::from_str(&report.out).unwrap();
    assert_eq!([&report["position"], &report["input"]], ["0,1 0,2", "2\n0 1\n0 2\n"]);
}

#[cfg(unix)]
#[test]
fn check_says_what_it_cannot_do() {
    let scores =
        "play scoring; position a: bag; move remove_at(a, i) gain a[i] for i in 0..<len(a)";
    with_game("check {} [1..2]*1..2 --input {a} --win A --loss B -- echo A", scores)
        .fails(2, "--draw");
    sprague("check nim 0..10^30 --parts 2 --input {n} -- true").fails(2, "64 bits");
    sprague("check nim 0..9 --parts 2 --input {n+1} -- true").fails(2, "the list of its values");
    sprague("check threshold --parts 2 -- true").fails(2, "takes no RANGE");
    let sparse = sprague("check nim 1..10^9 --where n<4 --input {n} -- cat");
    assert!(sparse.status == 0 && sparse.err.contains("only 0 of the 200"), "{sparse:?}");
}

#[cfg(unix)]
#[test]
fn check_of_sums_says_when_it_rests_on_a_conjecture() {
    let unprovable = "position n; move n - k for k in 1..n if (n - k) * (n - k) >= 0";
    let options = "--input {xor(n)} --count 3 --trust-conjecture -- cat";
    let report = with_game(&format!("check {{}} 10^12..10^12+2 --parts 2 {options}"), unprovable);
    assert!(report.status == 0 && report.err.contains("rest on a conjecture"), "{report:?}");
}
