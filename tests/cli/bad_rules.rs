//! Rules and positions that are wrong, endless or probably a slip.

use crate::{sprague, with_game};

#[test]
fn wrong_arguments_are_explained() {
    let cases = [
        ("solve nim 1,000", "write 1000 without one"),
        ("solve nim -1", "`n` may not be negative"),
        ("solve nim", "`n` has no default"),
        ("solve wythoff 3 5", "write a part as `x,y`"),
        ("solve split-pairs 0,3", "it needs `x >= 1 and y >= 1`"),
        ("solve chomp [3,3", "`]`"),
        ("solve wythof 1,2", "did you mean `wythoff`?"),
        ("solve missing.game 1", "cannot read missing.game"),
        ("solve bash 9 --set k=3", "they have `m`"),
        ("solve bash 9 --set m=[3]", "expected a number"),
        ("solve threshold 9 --set rules=[3,5]", "expected a tuple"),
    ];
    for (command, phrase) in cases {
        sprague(command).fails(2, phrase);
    }
}

#[test]
fn an_error_in_play_names_the_position() {
    let rules = "position n; move n - 1 - 0 / (n - 7)";
    for command in ["solve {} 9", "solve {} 90000", "table {} 0..90000"] {
        with_game(command, rules).fails(2, "division by zero, at n = 7");
    }
    with_game("solve {} 1", "position n; move n * 3").fails(3, "overflows 64 bits");
}

#[test]
fn endless_work_ends_with_a_message() {
    let cases = [
        ("position n; move n + 1", "limit"),
        ("position n: int; move n - 1", "limit"),
        ("position n; move n - k*k for k in 1..10**18", "too many"),
        ("position n; move n - k*k for k in 1..10**9", "time limit"),
        ("position n; move n - len(s) for s in subsets(1..60)", "too many subsets"),
        ("position n; move n - len([[0] * 10**5 for i in 1..10**6][n])", "memory limit"),
    ];
    for (rules, phrase) in cases {
        with_game("solve {} 5 --memory-limit 30M --time-limit 0.5", rules).fails(3, phrase);
    }
}

#[test]
fn a_likely_slip_draws_one_warning() {
    let cases = [
        ("position n; move n / 2", "changes nothing"),
        ("position n; move n - 1; move n / 2", "changes nothing"),
        ("position left; move left - 3; lose if left <= 0", "declare `left: int`"),
        ("position n; move n - 1 if n ^ 2 > 0", "write `**`"),
    ];
    for (rules, phrase) in cases {
        for position in ["7", "70000"] {
            let run = with_game(&format!("solve {{}} {position}"), rules);
            assert!(
                run.status == 0
                    && run.err.matches("warning").count() == 1
                    && run.err.contains(phrase),
                "{run:?}"
            );
        }
    }
}
