//! The four contest problems: a judge's output, and the work behind it.

use std::fmt::Write;
use std::io;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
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

// The next five types are read from the library's JSON, once two facts have been added to it.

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
    winning_amounts: Vec<usize>,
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
    start: usize,
    may_take: usize,
    take: usize,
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
        Problem::Threshold => Working::Window(facts(&explanation, add_winning_amounts)?),
        Problem::CoinRow => Working::Line(facts(&explanation, add_limits)?),
        _ => {
            let mut text = Vec::new();
            explanation.write_text(&mut text)?;
            Working::Text { text: shown(String::from_utf8_lossy(&text)) }
        }
    })
}

fn facts<T: DeserializeOwned>(explanation: &Explanation, add: fn(&mut Value)) -> io::Result<T> {
    let mut text = Vec::new();
    explanation.write_json(&mut text)?;
    let mut json = serde_json::from_slice(&text)?;
    add(&mut json);
    Ok(serde_json::from_value(json)?)
}

fn add_winning_amounts(trace: &mut Value) {
    for step in trace["steps"].as_array_mut().into_iter().flatten() {
        let bits = |mask: &str| step[mask].as_str().unwrap_or_default().chars().rev();
        let by_amount = (1..).zip(bits("allowed").zip(bits("window")));
        let winning = by_amount.filter(|&(_, bits)| bits == ('1', '0'));
        step["winning_amounts"] = winning.map(|(amount, _)| amount).collect::<Vec<u32>>().into();
    }
}

fn add_limits(line: &mut Value) {
    let mut coins_left = line["coins"].as_array().map_or(0, Vec::len) as u64;
    // The first player is limited as if one coin had just been taken.
    let mut last_take = 1;
    for turn in line["turns"].as_array_mut().into_iter().flatten() {
        turn["may_take"] = coins_left.min(2 * last_take).into();
        last_take = turn["take"].as_u64().unwrap_or_default();
        coins_left -= last_take;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn work(problem: &str, input: &str) -> Value {
        let question = JudgeQuestion { problem: problem.into(), input: input.into() };
        serde_json::to_value(working(&mut Session::default(), &question).unwrap()).unwrap()
    }

    #[test]
    fn the_work_keeps_every_digit() {
        let trace = work("threshold", "1 999999999999999999  1 1");
        let last = trace["steps"].as_array().unwrap().last().unwrap();
        assert_eq!(last["stones"], "999999999999999999");
        assert_eq!(last["winningAmounts"], serde_json::json!([1]));
        assert_eq!(work("coin-row", "5  1 3 1 7 2")["turns"][3]["mayTake"], 1);
        assert_eq!(work("coin-row", "2  -5 7")["coins"], serde_json::json!(["-5", "7"]));
    }
}
