//! The five-blank exercise of `docs/exercise.md`. A browser cannot compile its C++, so this is the same
//! program in Rust, and the library's checker marks it.

use serde::{Deserialize, Serialize};
use sprague::Budget;
use sprague::check::Checker;
use sprague::contest::Problem;
use tsify::Tsify;

use crate::failure::Failure;
use crate::session::Session;
use Choice::{A, B, C, D};

/// The code of the choices for each blank, from A to D.
pub const CHOICES: [[&str; 4]; 5] = [
    ["0", "~0ull", "~0ull ^ 1", "1"],
    ["a[j] < i", "a[j] == i", "a[j] != i", "a[j] > 1"],
    ["trans |= bit", "status |= bit", "status += bit", "trans += bit"],
    ["~status | trans", "status & trans", "status | trans", "~status & trans"],
    [
        "trans = status | (trans ^ win)",
        "status = (trans >> 1) ^ win",
        "status = (status << 1) ^ win",
        "trans = (status ^ trans) | win",
    ],
];
/// Each choice is also tried alone, with these in the other blanks.
const KEY: [Choice; 5] = [C, B, A, D, C];

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
pub enum Choice {
    A,
    B,
    C,
    D,
}

#[derive(Deserialize, Tsify)]
pub struct Attempt {
    /// A choice for each blank, or none if it is still empty.
    choices: [Option<Choice>; 5],
}

#[derive(Serialize, Tsify)]
pub struct Marking {
    /// For each blank, what refutes its choice when the other blanks are right.
    blanks: Vec<Option<Refutation>>,
    /// How the whole program did, once every blank is filled.
    program: Option<ProgramResult>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ProgramResult {
    /// It was right on this many inputs.
    Passed(u64),
    Failed(Refutation),
}

#[derive(Serialize, Tsify)]
pub struct Refutation {
    input: String,
    expected: String,
    printed: String,
}

pub fn mark(session: &mut Session, attempt: &Attempt) -> Result<Marking, Failure> {
    let mut blanks = Vec::new();
    for (blank, choice) in attempt.choices.into_iter().enumerate() {
        let mut alone = KEY;
        alone[blank] = choice.unwrap_or(KEY[blank]);
        // The key passes, which is slow to find out, so that is left to the test of the whole program.
        let result = if alone == KEY { None } else { Some(check(alone, &session.budget)?) };
        blanks.push(match result {
            Some(ProgramResult::Failed(refutation)) => Some(refutation),
            _ => None,
        });
    }
    let program = match attempt.choices {
        [Some(a), Some(b), Some(c), Some(d), Some(e)] => {
            Some(check([a, b, c, d, e], &session.budget)?)
        }
        _ => None,
    };
    Ok(Marking { blanks, program })
}

fn check(choices: [Choice; 5], budget: &Budget) -> Result<ProgramResult, Failure> {
    let program = |input: &str| if wins(choices, input) { "Win" } else { "Loss" }.to_owned();
    let report = Checker::new().check_problem(Problem::Threshold, &program, budget)?;
    Ok(match report.counterexample() {
        None => ProgramResult::Passed(report.passed()),
        Some(failure) => ProgramResult::Failed(Refutation {
            input: failure.input().into(),
            expected: failure.expected().trim().into(),
            printed: failure.run().output().into(),
        }),
    })
}

/// Runs the program on an input of the checker's own making. The names are those of the C++.
fn wins(choices: [Choice; 5], input: &str) -> bool {
    let numbers: Vec<u32> = input.split_whitespace().flat_map(str::parse).collect();
    let (m, mut rules) = (numbers[1], numbers[2..].as_chunks::<2>().0.to_vec());
    rules.sort_unstable();

    let mut status: u64 = match choices[0] {
        A => 0,
        B => !0,
        C => !0 ^ 1,
        D => 1,
    };
    let (mut trans, mut win, mut j) = (0u64, false, 0);
    for i in 1..=m {
        let is_due = |a: u32| match choices[1] {
            A => a < i,
            B => a == i,
            C => a != i,
            D => a > 1,
        };
        while j < rules.len() && is_due(rules[j][0]) {
            let bit = 1 << (rules[j][1] - 1);
            match choices[2] {
                A => trans |= bit,
                B => status |= bit,
                C => status = status.wrapping_add(bit),
                D => trans = trans.wrapping_add(bit),
            }
            j += 1;
        }
        win = 0
            != match choices[3] {
                A => !status | trans,
                B => status & trans,
                C => status | trans,
                D => !status & trans,
            };
        let verdict = u64::from(win);
        match choices[4] {
            A => trans = status | (trans ^ verdict),
            B => status = (trans >> 1) ^ verdict,
            C => status = (status << 1) ^ verdict,
            D => trans = (status ^ trans) | verdict,
        }
    }
    win
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lesson is itself tested against the C++ program, which is the twin of `wins`.
    #[test]
    fn each_choice_fares_as_the_lesson_says() {
        let lesson = include_str!("../../../docs/exercise.md").replace("\\|", "|");
        let marked = |choices| mark(&mut Session::default(), &Attempt { choices }).unwrap();
        assert!(matches!(marked(KEY.map(Some)).program, Some(ProgramResult::Passed(200..))));
        for (blank, codes) in CHOICES.iter().enumerate() {
            assert!(lesson.contains(&format!("| {} | `{}` |", blank + 1, codes.join("` | `"))));
            for wrong in [A, B, C, D].into_iter().filter(|&choice| choice != KEY[blank]) {
                let mut choices = [None; 5];
                choices[blank] = Some(wrong);
                let Refutation { input, expected, printed } =
                    marked(choices).blanks.remove(blank).unwrap();
                let input = input.trim().replace('\n', " / ");
                let row =
                    format!("| {}{wrong:?} | `{input}` | {expected} | {printed} |", blank + 1);
                assert!(lesson.contains(&row), "the lesson lacks {row}");
            }
        }
    }
}
