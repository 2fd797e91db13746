//! Judging from text, and test data.

use std::io::{self, Read};

use sprague::contest::{Answer, Judge, Problem};
use sprague::{Budget, Outcome};

/// What a right program prints.
pub(crate) fn output(problem: Problem, input: &str) -> String {
    let answers = Judge::new(problem).answers(input.as_bytes(), "input").unwrap();
    answers.map(|answer| format!("{}\n", answer.unwrap())).collect()
}

#[test]
fn the_judge_agrees_with_the_test_data() {
    for &problem in Problem::ALL {
        assert_eq!(problem.to_string().to_uppercase().parse(), Ok(problem));
        for test in problem.test_data(3, 6, &Budget::default()) {
            let test = test.unwrap();
            assert_eq!(output(problem, test.input()), test.answer());
        }
    }
}

#[test]
fn cases_are_answered_before_the_input_ends() {
    let endless = "1000000 2 1 2 ".as_bytes().chain(io::repeat(b' '));
    let mut answers = Judge::new(Problem::SplitPairs).answers(endless, "input").unwrap();
    assert_eq!(answers.next(), Some(Ok(Answer::SplitPairs(Outcome::Win))));
}

#[test]
fn an_error_is_the_last_item() {
    let answers = Judge::new(Problem::SplitPairs).answers("1 2 1 1 7 7".as_bytes(), "mine");
    let items: Vec<_> = answers.unwrap().collect();
    let [Ok(_), Err(error)] = &items[..] else { panic!("{items:?}") };
    assert!(error.to_string().starts_with("mine, line 1: `7` is one too many"));
}

#[test]
fn a_count_has_any_modulus_or_none() {
    let count = |modulus| {
        let judge = Judge::new(Problem::NimCount).with_modulus(modulus)?;
        judge.answers("3 2 4 5".as_bytes(), "input")?.next().unwrap()
    };
    assert_eq!(count(None), Ok(Answer::NimCount(5.into())));
    assert_eq!(count(Some(3.into())), Ok(Answer::NimCount(2.into())));
    assert!(count(Some(0.into())).is_err());
}
