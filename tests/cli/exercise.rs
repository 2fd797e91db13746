//! The lesson in `docs/exercise.md`, against its program.

use std::process::Command;

use serde_json::Value;

use crate::{is_installed, run};

const RIGHT: &str = "CBADC";

fn checked(answers: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("exercise");
    let mut compiler = Command::new("g++");
    compiler.args(["-O1", "-Wall", "-Werror", &format!("-DANSWERS={answers}")]);
    assert!(
        compiler
            .arg("examples/threshold-exercise.cpp")
            .arg("-o")
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    let run = run(&["check", "threshold", "--json", "--", program.to_str().unwrap()], "");
    assert_eq!(run.status, i32::from(answers != RIGHT), "{answers}: {run:?}");
    serde_json::from_str(&run.out).unwrap()
}

#[test]
fn check_passes_the_right_answers_and_refutes_each_wrong_one_as_the_lesson_shows() {
    if !is_installed("g++") {
        return;
    }
    assert_eq!(checked(RIGHT)["status"], "passed");
    let lesson = std::fs::read_to_string("docs/exercise.md").unwrap();
    for (blank, right) in RIGHT.char_indices() {
        for wrong in "ABCD".chars().filter(|&letter| letter != right) {
            let report = checked(&format!("{}{wrong}{}", &RIGHT[..blank], &RIGHT[blank + 1..]));
            let [input, expected, actual] =
                ["input", "expected", "actual"].map(|field| report[field].as_str().unwrap().trim());
            let row = format!(
                "| {}{wrong} | `{}` | {expected} | {actual} |",
                blank + 1,
                input.replace('\n', " / ")
            );
            assert!(lesson.contains(&row), "the lesson lacks {row}");
        }
    }
}
