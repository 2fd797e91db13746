//! The four contest problems: a judge's output, and the work behind it.

use std::fmt::Write;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use sprague::contest::{Explanation, Judge, Problem};
use tsify::Tsify;

use crate::failure::Failure;
use crate::session::Session;
use crate::terms::{Outcome, shown};

const INPUT_NAME: &str = "the input";

#[derive(Deserialize, Tsify)]
pub struct JudgeQuestion {
    #[tsify(type = r#""threshold" | "nim-count" | "split-pairs" | "coin-row""#)]
    problem: String,
    input: String,
}

#[derive(Serialize, Tsify)]
pub struct Output {
    text: String,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Working {
    Window(WindowTrace),
    Line(BestLine),
    Text { text: String },
}

// The next five types are read from the library's JSON, and have its names.

#[derive(Serialize, Deserialize, Tsify)]
pub struct WindowTrace {
    steps: Vec<WindowStep>,
    cycles: Vec<Cycle>,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all(serialize = "camelCase"))]
pub struct WindowStep {
    stones: Digits,
    new_rules: Vec<(Digits, Digits)>,
    /// The masks are strings of bits, with the bit for one stone last.
    allowed: String,
    window: String,
    /// The amounts that win, ascending.
    winning_amounts: Vec<u32>,
    outcome: Outcome,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct Cycle {
    from: Digits,
    to: Digits,
    period: Digits,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct BestLine {
    coins: Vec<Digits>,
    turns: Vec<CoinTurn>,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all(serialize = "camelCase"))]
pub struct CoinTurn {
    start: u32,
    may_take: u32,
    take: u32,
    gain: Digits,
}

/// A whole number of JSON, which JavaScript gets as a string.
#[derive(Serialize, Tsify)]
pub struct Digits(String);

impl<'de> Deserialize<'de> for Digits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_json::Number::deserialize(deserializer).map(|number| Self(number.to_string()))
    }
}

pub fn judge(session: &mut Session, question: &JudgeQuestion) -> Result<Output, Failure> {
    let judge = Judge::new(question.problem.parse()?).with_budget(session.budget.clone());
    let mut text = String::new();
    for answer in judge.answers(question.input.as_bytes(), INPUT_NAME)? {
        // A write to a string cannot fail.
        let _ = writeln!(text, "{}", answer?);
    }
    Ok(Output { text })
}

pub fn working(session: &mut Session, question: &JudgeQuestion) -> Result<Working, Failure> {
    let problem: Problem = question.problem.parse()?;
    let judge = Judge::new(problem).with_budget(session.budget.clone());
    let explanation = judge.explain(question.input.as_bytes(), INPUT_NAME)?;
    Ok(match problem {
        Problem::Threshold => Working::Window(facts(&explanation)?),
        Problem::CoinRow => Working::Line(facts(&explanation)?),
        _ => {
            let mut text = Vec::new();
            explanation.write_text(&mut text)?;
            Working::Text { text: shown(String::from_utf8_lossy(&text)) }
        }
    })
}

fn facts<T: DeserializeOwned>(explanation: &Explanation) -> std::io::Result<T> {
    let mut json = Vec::new();
    explanation.write_json(&mut json)?;
    Ok(serde_json::from_slice(&json)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn work(problem: &str, input: &str) -> serde_json::Value {
        let question = JudgeQuestion { problem: problem.into(), input: input.into() };
        serde_json::to_value(working(&mut Session::default(), &question).unwrap()).unwrap()
    }

    #[test]
    fn the_work_keeps_every_digit() {
        let trace = work("threshold", "1 999999999999999999  1 1");
        let last = trace["steps"].as_array().unwrap().last().unwrap();
        assert_eq!(last["stones"], "999999999999999999");
        assert_eq!(last["winningAmounts"], serde_json::json!([1]));
        assert_eq!(work("coin-row", "2  -5 7")["coins"], serde_json::json!(["-5", "7"]));
    }
}
