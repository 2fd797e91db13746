//! Sums of different games.

use serde_json::json;

use crate::{run, sprague};

#[test]
fn values_of_different_games_add_at_any_size() {
    let sum = sprague("solve kayles 5 7 --plus nim 3 --plus wythoff 4,9 --json").json();
    assert_eq!((&sum["grundy"], &sum["move_count"]), (&json!(13), &json!(2)));
    assert_eq!(sum["moves"][0], json!({"part": 3, "from": "4,9", "to": ["4,1"]}));
    let huge = sprague("solve nim 2^100+1 --plus 0.FF 2^100 --plus chomp [2,2] --json").json();
    assert_eq!((&huge["grundy"], &huge["evidence"]), (&json!(3), &json!("proved")));
}

/// The small part would have to move to the value of the Nim heap, whatever law or table it is read from.
#[test]
fn no_small_value_is_taken_for_a_huge_one() {
    let small_parts = [
        ["position n; move nothing if n >= 9", "10^25"],
        ["position n; move n - 4 if n >= 10", "19"],
        ["position x, y; move (x - 2, y - 2)", "2,7"],
        ["powers-of-two", "10^25"],
        ["0.A2", "10^25"],
        ["sub:2,3,4", "10^25"],
        ["chomp", "[3,2]"],
    ];
    for [rules, part] in small_parts {
        for heap in ["10^12", "2^64"] {
            let sum = run(&["solve", "nim", heap, "--plus", rules, part, "--json"], "").json();
            assert_eq!(sum["move_count"], 1, "{rules} beside {heap}");
        }
    }
    let [rules, part] = small_parts[1];
    let sum =
        run(&["solve", "nim", "2^64", "--plus", rules, part, "--misere", "--json"], "").json();
    assert_eq!(sum["moves"], json!([{"part": 0, "from": "18446744073709551616", "to": ["0"]}]));
    sprague("solve nim 2^64 --plus kayles 5 --misere").fails(3, "kayles are not known to be tame");
}

#[test]
fn a_setting_is_for_the_last_game_that_has_its_param() {
    let value = |sum: &str| sprague(&format!("solve {sum} --json")).json()["grundy"].clone();
    assert_eq!(value("bash 11 --plus nim 0 --set m=5"), 5);
    assert_eq!(value("bash 11 --set m=5 --plus bash 11 --set m=6"), 5 ^ 4);
    assert_eq!(value("bash 11 --plus bash 11 --set m=6"), 3 ^ 4);
    sprague("solve nim 1 --set m=5 --plus bash 11").fails(2, "`m`");
}

#[test]
fn misere_play_is_for_the_whole_sum() {
    let solve = |sum: &str| sprague(&format!("solve {sum} --misere --json")).json();
    assert_eq!(solve("nim 10^18 --plus bash 10^18+1")["moves"][0]["to"], json!(["0"]));
    // Two uses of one wild game still share its quotient.
    assert_eq!(solve("kayles 10^30 --plus kayles 9")["evidence"], "proved");
}

#[test]
fn a_sum_that_means_nothing_is_refused() {
    sprague("solve nim 3 --plus coin-row").fails(2, "must end in the same way");
    sprague("solve nim 3 --plus wythoff 4").fails(2, "wythoff: ");
    sprague("solve nim 3 --plus nom 4").fails(2, "nom");
    let partizan = "position n, turn = 0; move (n - 1, 1 - turn)";
    run(&["solve", "nim", "3", "--plus", partizan, "4"], "").fails(2, "cannot be in a sum");
}

#[test]
fn a_typed_move_is_read_in_the_game_of_its_part() {
    let arguments = "play kayles 5 --plus nim 5 --plus wythoff 1,2".split(' ').collect::<Vec<_>>();
    let record = run(&arguments, "5 -> 4\npart 1: 1\n9,9\n1 plus 2\nundo\n0,1\nwhy\n").answer();
    for phrase in [
        "part 3, wythoff:  x = 1",
        "that may be `part 1: 5 → 0 plus 4` or `part 2: 5 → 4`",
        "no move leads from 5 to 1",
        "in wythoff, no move leads from",
        "You play part 1: 5 → 1 plus 2",
        "You play part 3: 1,2 → 0,1",
        "The xor is not 0",
    ] {
        assert!(record.contains(phrase), "{phrase}: {record}");
    }
}
