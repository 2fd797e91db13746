//! Proofs that are within reach however the rules are written, and guesses that must not be believed.

use serde_json::Value;

use crate::{run, with_game};

const SILVER_DOLLAR: &str = "position a, b, c, d where a < b < c < d; move (x, b, c, d) for x in 0..<a; \
    move (a, x, c, d) for x in 0..<b; move (a, b, x, d) for x in 0..<c; move (a, b, c, x) for x in 0..<d";

fn prove(game: &str, loses: &str) -> Value {
    let limits = ["--time-limit", "120", "--memory-limit", "50M"];
    let run = run(&[&["prove", game, "--loses", loses, "--json"], &limits[..]].concat(), "");
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"))
}

fn law(game: &str, of: &str) -> Value {
    let run = with_game(&format!("law {{}} --of {of} --json --time-limit 120"), game);
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"))
}

#[test]
fn a_game_with_no_positions_is_bad_input() {
    for position in
        ["n where n < 0", "n where 1 > 2", "n where n % 2 == 2", "n: int where n < 0 < n"]
    {
        let game = format!("position {position}; move n - 1");
        with_game("prove {} --grundy 7", &game).fails(2, "no positions");
        with_game("law {}", &game).fails(2, "no positions");
    }
    assert_eq!(prove("position n where n == 10**15; move n - 1", "1")["status"], "proved");
}

#[test]
fn long_chains_of_conditions_are_proved() {
    // The second game has no period to compare with, so it needs induction.
    let chain =
        |term: &dyn Fn(u32) -> String, joint| (0..40).map(term).collect::<Vec<_>>().join(joint);
    let nested = (0..14).fold("n % 2 == 0".to_owned(), |inner, k| {
        format!("not (n == {} or not ({inner}))", 2 * k + 1)
    });
    for game in ["sub:1", "position n; move n - k for k in 1..n step 2"] {
        for claim in [
            chain(&|k| format!("n % 80 == {}", 2 * k), " or "),
            chain(&|k| format!("n % 80 != {}", 2 * k + 1), " and "),
            nested.clone(),
        ] {
            assert_eq!(prove(game, &claim)["status"], "proved", "{claim}");
        }
    }
    let odd = chain(&|k| format!("k == {}", 2 * k + 1), " or ");
    let game = format!("position n; move n - k for k in 1..n if k > 80 and k % 2 == 1 or {odd}");
    assert_eq!(prove(&game, "n % 2 == 0")["status"], "proved");
}

#[test]
fn play_is_seen_to_end_by_weights_by_dictionary_order_and_by_a_bound() {
    assert_eq!(prove(SILVER_DOLLAR, "b - a == d - c")["status"], "proved");
    let refill = "position a, b; move (a - 1, k) for k in 0..2*b + 5; move (a, k) for k in 0..<b";
    assert_eq!(prove(refill, "b == a % 2 and a < 2 or a >= 2 and b == 0")["status"], "refuted");
    let refill = "position a, b; move (a - 1, 3*b + 1); move (a, k) for k in 0..<b";
    assert_eq!(prove(refill, "b == 0")["status"], "proved");
    assert_eq!(prove(refill, "b == 0 and a != 10**12")["counterexample"], "1000000000000,0");
    let race = "position n where n <= 100; move n + k for k in 1..10";
    assert_eq!(prove(race, "n % 11 == 1")["status"], "proved");
}

#[test]
fn an_octal_game_is_recognised_however_it_is_spelt() {
    for (code, moves) in [
        ("0.137", "move max(i - 1, 0) plus max(n - i - 2, 0) for i in 0..<n"),
        ("0.137", "move (i - 2 if i > 1 else 0) plus (0 if i == n else n - i - 1) for i in 1..n"),
        ("0.137", "move parts [x for x in [i - 1, n - i - 2] if x > 0] for i in 0..<n"),
        ("0.77", "move a plus b for a in 0..n for b in 0..n if a + b == n - 1 or a + b == n - 2"),
        ("0.77", "move l plus n - 1 - r for l in 0..<n for r in l..min(l + 1, n - 1)"),
        ("0.07", "move min(i, n - 2 - i) plus max(i, n - 2 - i) for i in 0..n - 2"),
        ("sub:3,17,140", "move m for m in max(n - 140, 0)..<n if n - m in [3, 17, 140]"),
    ] {
        let facts = |game: &str| {
            let law = law(game, "grundy");
            let value = with_game("solve {} 10^40 --json", game).json()["grundy"].clone();
            [law["status"].clone(), law["preperiod"].clone(), law["period"].clone(), value]
        };
        assert_eq!(facts(&format!("position n; {moves}")), facts(code), "{moves}");
    }
}

#[test]
fn a_move_from_a_wide_range_that_starts_far_out_is_found() {
    let late = "position n; move n - k for k in 1234567..3456789";
    let solved = with_game("solve {} 2e6 --trust-conjecture --json --time-limit 120", late).json();
    assert_eq!((&solved["grundy"], &solved["move_count"]), (&1.into(), &765_434.into()));
}

#[test]
fn patterns_that_break_past_the_table_are_not_conjectured() {
    let dividing = "position n; move n / d for d in 2..6 if n > 0";
    assert_eq!(law(dividing, "outcome")["period"], Value::Null);
    let fifths = "position n; move n - k for k in 1..4; move n / 5 if n > 0";
    assert_eq!(law(fifths, "grundy")["period"], Value::Null);
    for condition in ["", " if popcount(k) > 0"] {
        let late = format!("position n; move n - k for k in 123456789..345678901{condition}");
        let solved = with_game("solve {} 2e8 --trust-conjecture --json --time-limit 3", &late);
        assert!(solved.status == 3 || solved.out.contains(r#""outcome":"win""#), "{solved:?}");
    }
}
