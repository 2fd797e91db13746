//! `law`, codes, and answers from a period.

use serde_json::json;

use crate::catalogue::rows;
use crate::{Run, published, sprague, with_game};

impl Run {
    /// The JSON of a law that must not be proved.
    #[track_caller]
    pub(crate) fn unproved(self) -> serde_json::Value {
        assert!(self.status == 3 && self.err.contains("not decided"), "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }
}

#[test]
fn the_published_periods_are_proved() {
    for row in published(include_str!("../data/periods.tsv")) {
        let [game, of, preperiod, period] = row[..] else { panic!("{row:?}") };
        // The benchmark does the one slow game.
        if game != "0.376" {
            let law = sprague(&format!("law {game} --of {of} --json --time-limit 600")).json();
            assert_eq!(
                format!("{} {} {}", law["status"], law["preperiod"], law["period"]),
                format!("\"proved\" {preperiod} {period}"),
                "{game}"
            );
        }
    }
}

#[test]
fn officers_has_its_published_value_at_a_million() {
    assert_eq!(sprague("table 0.6 10^6 --summary --json").json()["last"], 180);
}

#[test]
fn no_trap_is_proved() {
    let factorials = "position n; move n - product(1..k) for k in 1..min(n, 12)";
    assert_ne!(
        with_game("law {} --json --time-limit 1", factorials).unproved()["status"],
        "proved"
    );
    for game in ["0.04", "grundy", "4!.0", "0.161", "0.36", "0.6", "squares"] {
        assert_ne!(
            sprague(&format!("law {game} --json --time-limit 0.3")).unproved()["status"],
            "proved",
            "{game}"
        );
    }
    assert_ne!(sprague("law 0.F6 --json --time-limit 0.3").unproved()["status"], "proved");
    let law = sprague("law 0.6 --json --time-limit 1").unproved();
    assert!(
        law["status"] == "none"
            && law["rare"]["count"].as_u64() > Some(0)
            && law["largest"]["value"].as_u64() > Some(0),
        "{law}"
    );
}

#[test]
fn an_arithmetic_period_is_a_conjecture_and_is_used_only_on_trust() {
    // Nim, in words that the prover cannot express.
    let nim = "position n; move n - k for k in 1..n if (n - k) * (n - k) >= 0";
    let law = with_game("law {} --of grundy --json --time-limit 600", nim).unproved();
    assert_eq!(
        ["status", "preperiod", "period", "saltus"].map(|field| &law[field]),
        [&json!("conjectured"), &json!(0), &json!(1), &json!(1)]
    );
    with_game("solve {} 10^30", nim).fails(3, "proved law");
    let trusted =
        with_game("solve {} 10^30 1 --trust-conjecture --json --time-limit 600", nim).answer();
    assert!(
        trusted.contains(&format!("\"grundy\":{},", 10u128.pow(30) + 1))
            && trusted.contains(r#""evidence":"conjectured""#),
        "{trusted}"
    );
}

#[test]
fn play_and_check_say_when_they_rest_on_a_conjecture() {
    let game = "position n; move n - k for k in 1..3 if isqrt(n) >= 0";
    let play = with_game("play {} 10^15+1 --second --trust-conjecture", game);
    assert!(
        play.out.contains("→ 1000000000000000\n") && play.err.contains("conjecture"),
        "{play:?}"
    );
    if cfg!(unix) {
        let check = with_game("check {} 0..10^15 --input {n} --trust-conjecture -- cat", game);
        assert!(check.status == 1 && check.err.contains("conjecture"), "{check:?}");
    }
}

#[test]
fn codes_mean_what_their_games_do() {
    let same = [
        ("0.77", "kayles"),
        (".137", "dawson"),
        ("4!.0", "grundy"),
        ("0.6", "officers"),
        ("4.[3]", "lasker"),
        ("0.3033", "subtraction"),
        ("sub:4,1,3", "subtraction"),
    ];
    for (code, name) in same {
        assert_eq!(rows(&format!("{code} 0..300")), rows(&format!("{name} 0..300")), "{code}");
        assert_eq!(
            rows(&format!("{code} 0..12 --misere")),
            rows(&format!("{name} 0..12 --misere")),
            "{code}"
        );
    }
    assert_eq!(rows("allbut:2,3 0..300"), rows("0.300[3] 0..300"));
    assert_eq!(rows("0.[30] 0..9").iter().map(|row| row[1]).collect::<Vec<_>>(), [0, 1].repeat(5));
    let threes = |code| sprague(&format!("solve {code} 7 --json")).json()["moves"].clone();
    assert_eq!(threes("0.8!"), json!([{"part": 0, "from": "7", "to": ["1", "2", "3"]}]));
    assert_eq!(threes("0.8").as_array().unwrap().len(), 2);
}

#[test]
fn a_proved_period_answers_for_any_heap() {
    let value =
        |heap: &str| sprague(&format!("solve kayles {heap} --json")).json()["grundy"].clone();
    assert_eq!((value("10^250"), value("10^250+7")), (value("76"), value("83")));
    let far = rows("0.77 10^18..10^18+99");
    assert!(
        far.iter().zip(rows("0.77 76..175")).all(|(far, near)| far[1] == near[1])
            && far.len() == 100
    );
    let summary = sprague("table bash 1..4e30 --summary --json").answer();
    assert!(
        summary.starts_with(&format!("{{\"wins\":3{0},\"losses\":1{0},", "0".repeat(30))),
        "{summary}"
    );
    let threshold = sprague("solve threshold 10^18 --json --set rules=[(1,1),(10^17,2)]").json();
    assert_eq!(
        threshold["outcome"],
        crate::run(
            &["judge", "threshold", "--json"],
            "2 1000000000000000000 1 1 100000000000000000 2"
        )
        .json()["outcome"]
    );
}

#[test]
fn a_malformed_code_is_pointed_at() {
    let cases = [
        ("0.7W", "0.7W\n  |    ^"),
        ("sub:", "expected an amount"),
        ("sub:0", "from 1 to"),
        ("3.7", "must split"),
        ("0.[3", "expected `]`"),
        ("0.", "incomplete"),
        ("*.0", "must split"),
        ("0.{2,2}", "listed already"),
        ("0.{3,2+}", "follows the largest"),
        ("0.{2+,3}", "closes the list"),
        ("0.{2", "expected `,` or `}`"),
        ("0.{64}", "at most 63"),
        ("0.{2!}=", "another mark"),
        ("0.&33", "expected `;`"),
        ("0.&99999999999999999999;", "below 2^64"),
        ("0.[3]7", "nothing may follow"),
    ];
    for (code, phrase) in cases {
        sprague(&format!("law {code}")).fails(2, phrase);
    }
}
