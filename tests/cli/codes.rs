//! CGSuite's notation, and the games whose moves leave three heaps or more.

use serde_json::json;

use crate::catalogue::rows;
use crate::{published, run, sprague, with_game};

#[test]
fn each_code_has_its_published_values() {
    for row in published(include_str!("../data/codes.tsv")) {
        let [code, values] = row[..] else { panic!("{row:?}") };
        if values == "-" {
            sprague(&format!("table {code} 0..15 --of grundy")).fails(2, "play can repeat");
            continue;
        }
        let found: Vec<String> =
            rows(&format!("{code} 0..15")).iter().map(|row| row[1].to_string()).collect();
        assert_eq!(found.join(","), values, "{code}");
    }
}

#[test]
fn a_code_may_be_typed_as_it_is_printed() {
    for (typed, code) in [
        ("0·77", "0.77"),
        ("·137", "0.137"),
        ("０⋅３ｆ", "0.3F"),
        ("0.{3, 2}", "0.C"),
        ("G.0", "{4}.0"),
    ] {
        let table = |game| with_game("table {} 0..20 --format csv", game).answer();
        assert_eq!(table(typed), table(code));
    }
}

#[test]
fn a_missing_file_is_not_read_as_a_code() {
    for name in ["c.in", "nim.gam", "game.txt", "nim.1"] {
        run(&["solve", name, "5"], "").fails(2, "cannot read");
    }
}

#[test]
fn the_published_arithmetic_periods_are_found_and_proved() {
    for row in published(include_str!("../data/arithmetic-periods.tsv")) {
        let [code, preperiod, period, saltus, theorem] = row[..] else { panic!("{row:?}") };
        // These take seconds each, and the test below has one of each kind.
        if theorem == "-" {
            continue;
        }
        let method = sprague(&format!("solve {code} 10^30 --json")).json()["method"].to_string();
        let saltus = if saltus == "0" { String::new() } else { format!(" and saltus {saltus}") };
        let author = if theorem == "austin" { "Austin" } else { "Guy and Smith" };
        let expected =
            format!("period {period}{saltus} from heap {preperiod} on, proved by {author}");
        assert!(method.contains(&expected), "{code}: {method}");
    }
}

#[test]
fn a_law_is_proved_only_by_a_theorem() {
    let facts = |law: serde_json::Value| {
        json!(["status", "preperiod", "period", "saltus"].map(|key| &law[key]))
    };
    let law = |code| sprague(&format!("law {code} --json --time-limit 600"));
    assert_eq!(facts(law("0.28").json()), json!(["proved", 1, 53, 16]));
    assert_eq!(law("0.C").json()["formula"], "abs(1 - n) / 2");
    // Austin's theorem does not apply here, but induction does.
    assert_eq!(facts(law("0.FF").json()), json!(["proved", 0, 1, 1]));
    assert_eq!(facts(law("0.129").unproved()), json!(["conjectured", 55, 9, 3]));
    for seconds in ["0.01", "0.05", "1"] {
        assert_ne!(
            sprague(&format!("law 0.F6 --json --time-limit {seconds}")).unproved()["period"],
            43
        );
    }
}

#[test]
fn any_number_of_heaps_is_in_reach() {
    let solution = sprague("solve {2+}.0 300 1 2 --json --moves 1 --of outcome").json();
    assert_eq!(
        (&solution["outcome"], solution["moves"].as_array().unwrap().len()),
        (&json!("win"), 1)
    );
    assert_eq!(rows("{2+}.0 300"), [[300, 299]]);
}
