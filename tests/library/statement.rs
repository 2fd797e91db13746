//! Problems that are stated in a rules file: their inputs, their outputs and their test data.

use sprague::contest::{Judge, Problem};
use sprague::statement::Statement;
use sprague::{ErrorKind, Game};

const NIM: &str = "position n; move n - k for k in 1..n";

fn statement(rules: &str) -> Statement {
    Statement::of(&Game::parse(rules).unwrap()).unwrap()
}

fn output(rules: &str, input: &str) -> String {
    statement(rules).judge(input.as_bytes(), "in").unwrap().output().into()
}

#[test]
fn the_statements_in_the_catalogue_agree_with_the_tuned_kernels() {
    for problem in [Problem::Threshold, Problem::SplitPairs, Problem::CoinRow] {
        let statement = Statement::of(&Game::named(problem.name()).unwrap()).unwrap();
        // The last tests are at the limits, which takes too long in a build that is not optimised.
        for test in statement.test_data(1, 20).unwrap().take(13) {
            let test = test.unwrap();
            let answers = Judge::new(problem).answers(test.input().as_bytes(), "in").unwrap();
            let lines: String = answers.map(|answer| format!("{}\n", answer.unwrap())).collect();
            assert_eq!(lines, test.answer(), "{}", test.input());
        }
    }
}

#[test]
fn each_kind_of_line_is_read() {
    for (lines, input, expected) in [
        ("read cases; read n in 0..9; print case, grundy", "3\n0\n", "1 3\n2 0\n"),
        ("read cases; read n in 1..9 until n == 0; print n", "4 2 0", "4\n2\n"),
        ("read k in 0..9; read parts[k] n in 1..9; print move_count, sum(n)", "3 3 5 7", "3 15\n"),
        ("read k in 0..9; read parts[k] n in 1..9; print wins", "0", "0\n"),
        (
            "read cases in 1..2; read m in 1..9; read cases in 1..2; read n in 1..9; print m * n",
            "2  3 2 1 2  5 1 7",
            "3\n6\n35\n",
        ),
        (
            "read n in 0..9; print 'a'; print grundy if wins else 'b'; print 'c' if wins",
            "0",
            "a\nb\n",
        ),
    ] {
        assert_eq!(output(&format!("{NIM}; {lines}"), input), expected, "{lines}");
    }
}

#[test]
fn a_param_may_change_from_case_to_case() {
    let rules = "param m = 1; position n; move n - k for k in 1..m
        read cases in 1..9; read n in 1..10**9, m in 1..10**9; print grundy";
    assert_eq!(output(rules, "3  10 3  10 6  1000000000 99999"), "2\n3\n0\n");
}

#[test]
fn a_bad_input_names_its_line() {
    let statement = statement(&format!(
        "{NIM}; read cases in 1..9; read k in 1..5 total 6; read parts[k] n in 1..9; print wins"
    ));
    for (input, line) in
        [("1\n2\n3", 3), ("1\n1\nx\n", 3), ("1\n1\n1\n\n7\n", 5), ("1\n1\n-1\n", 3)]
    {
        let error = statement.judge(input.as_bytes(), "in").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains(&format!("line {line}")), "{input:?}: {error}");
    }

    assert_eq!(statement.validate("1\n2\n3 4\n".as_bytes(), "in").unwrap(), None);
    for input in [
        "1\n2\n3 4",
        "1\n2\n3 4 \n",
        "1\n2\n3 4\n\n",
        "1\n2 3 4\n",
        "1\r\n2\r\n3 4\r\n",
        "1\n2\n3 10\n",
        "2\n4\n1 1 1 1\n3\n1 1 1\n",
    ] {
        assert!(statement.judge(input.as_bytes(), "in").is_ok(), "{input:?}");
        assert!(statement.validate(input.as_bytes(), "in").unwrap().is_some(), "{input:?}");
    }
}

#[test]
#[cfg(target_pointer_width = "32")]
fn test_data_with_more_cases_than_can_be_counted_is_refused() {
    let statement =
        statement(&format!("{NIM}; read cases in 2**32..2**32; read n in 1..9; print wins"));
    assert_eq!(statement.test_data(1, 5).unwrap_err().kind(), ErrorKind::OutOfReach);
}

#[test]
fn test_data_is_valid_and_balanced_and_reaches_the_limits() {
    let statement = statement(&format!(
        "{NIM}; read cases in 1..30; read k in 1..200 total 1000; read parts[k] n in 1..10**9; print wins"
    ));
    let mut data = statement.test_data(3, 20).unwrap();
    let tests: Vec<_> = data.by_ref().map(Result::unwrap).collect();
    assert_eq!(data.shortfall(), None);
    for test in &tests {
        assert_eq!(statement.validate(test.input().as_bytes(), "in").unwrap(), None);
        assert_eq!(statement.judge(test.input().as_bytes(), "in").unwrap().output(), test.answer());
    }
    assert!(tests.iter().any(|test| test.input().lines().any(|line| line == "200")));
    let answers: String = tests.iter().map(|test| test.answer()).collect();
    let (wins, losses) = (answers.matches('1').count(), answers.matches('0').count());
    assert!(wins.abs_diff(losses) < wins / 5, "{wins} and {losses}");
}
