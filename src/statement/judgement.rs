//! The output for an input, with what each of its lines rests on.

use serde_json::json;
use sprague_core::wording::{counted, escaped, escaped_lines};
use sprague_engine::Query;
use sprague_rules::format::{Finding, Format, Role};

use super::cases::{Case, Walk};
use super::input::Input;
use super::solver::Solver;
use crate::analysis::Known;
use crate::report::json;
use crate::{Error, ErrorKind, Evidence, Outcome, Result, Value};

/// The work is shown for this many cases.
const CASES_SHOWN: usize = 200;
const COUNTING: Query = Query { outcome_only: false, listed: 0, lengths: false };

/// The answers to an input.
#[derive(Clone, Debug)]
pub struct Judgement {
    output: String,
    cases: Vec<JudgedCase>,
    pub(super) warnings: Vec<String>,
}

#[derive(Clone, Debug)]
struct JudgedCase {
    known: Known,
    /// The line of the input on which it ends, and the byte of the output at which its own ends.
    line: u64,
    output_end: usize,
}

/// The cases of an input. `name` stands for it in an error.
pub(super) fn cases_of(input: &Input, name: &str, walk: &mut Walk) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    walk.each_case(0, &input.root, &mut |walk, block| {
        cases.push(walk.case().map_err(|error| on_line(error, name, block.line))?);
        Ok(())
    })?;
    Ok(cases)
}

fn on_line(error: Error, name: &str, line: u64) -> Error {
    if error.kind() != ErrorKind::Input || line == 0 {
        return error;
    }
    error.within(&format!("{}, line {line}", escaped(name)))
}

impl Judgement {
    pub(super) fn of(
        input: &Input,
        name: &str,
        walk: &mut Walk,
        solver: &mut Solver,
    ) -> Result<Self> {
        let format = walk.format;
        let cases = cases_of(input, name, walk)?;
        let mut solved = cases.iter().zip(solver.solve(&cases)?);
        let counts_moves = format.prints(Finding::MoveCount);
        let prints_defaults =
            format.fields.iter().any(|(name, default)| default.is_some() && format.is_used(*name));
        let mut judgement = Self { output: String::new(), cases: Vec::new(), warnings: Vec::new() };
        walk.each_case(0, &input.root, &mut |walk, block| {
            let (case, known) = solved.next().expect("every case has been solved");
            let mut print = || {
                let move_count = if counts_moves { move_count(case, &known, solver)? } else { 0 };
                if prints_defaults {
                    walk.enter_defaults()?;
                }
                enter_findings(format, &known, judgement.cases.len() as i64 + 1, move_count, walk)?;
                walk.scope.print(&mut judgement.output)
            };
            print().map_err(|error| on_line(error, name, block.line))?;
            judgement.cases.push(JudgedCase {
                known,
                line: block.line,
                output_end: judgement.output.len(),
            });
            Ok(())
        })?;
        Ok(judgement)
    }

    /// What the judge expects: the lines that `print` gives for each case.
    pub fn output(&self) -> &str {
        &self.output
    }

    /// The value of each case.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.cases.iter().map(|case| Value::of(case.known.verdict))
    }

    /// How sure the least sure answer is.
    pub fn evidence(&self) -> Evidence {
        self.cases.iter().map(|case| case.known.evidence).fold(Evidence::Computed, Evidence::and)
    }

    /// How that answer was found, for people. The wording may change.
    pub fn method(&self) -> &str {
        let evidence = self.evidence();
        let least_sure = self.cases.iter().find(|case| case.known.evidence == evidence);
        least_sure.map_or("an input of no cases", |case| &case.known.method)
    }

    /// What in the rules is legal but probably a mistake, for people.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Each case, with its own lines of the output.
    fn each(&self) -> impl Iterator<Item = (&JudgedCase, &str)> {
        let starts = [0].into_iter().chain(self.cases.iter().map(|case| case.output_end));
        self.cases
            .iter()
            .zip(starts)
            .map(|(case, start)| (case, &self.output[start..case.output_end]))
    }

    /// The JSON object that `sprague judge --json` prints.
    pub fn to_json(&self) -> String {
        let case = |(case, output): (&JudgedCase, &str)| {
            let verdict = case.known.verdict;
            json!({
                "line": case.line,
                "output": output,
                "outcome": verdict.outcome().to_string(),
                "grundy": verdict.grundy().map(|value| value.get()),
                "score": verdict.score().map(|score| json!({"first": score.first(), "second": score.second()})),
            })
        };
        json::to_string(&json!({
            "answer": self.output.lines().collect::<Vec<_>>(),
            "evidence": self.evidence().to_string(),
            "method": self.method(),
            "cases": self.each().map(case).collect::<Vec<_>>(),
        }))
    }

    /// The work that `sprague judge --explain` prints.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for (number, (case, output)) in (1..).zip(self.each().take(CASES_SHOWN)) {
            let Known { verdict, method, .. } = &case.known;
            let mut finding = format!("a {} for the player to move", verdict.outcome());
            if let Some(value) = verdict.grundy() {
                finding += &format!(", with Grundy value {}", value.get());
            }
            if let Some(score) = verdict.score() {
                finding += &format!(", by {} to {}", score.first(), score.second());
            }
            text += &format!(
                "Case {number}, up to line {}: {finding}.\n  Method: {method}.\n",
                case.line
            );
            text.extend(output.lines().map(|line| format!("  Output: {line}\n")));
        }
        if self.cases.len() > CASES_SHOWN {
            text += &format!(
                "… and {} more; --json has them all.\n",
                counted(self.cases.len() - CASES_SHOWN, "case")
            );
        }
        escaped_lines(&text)
    }
}

fn move_count(case: &Case, known: &Known, solver: &mut Solver) -> Result<i64> {
    if known.verdict.outcome() == Outcome::Loss && known.verdict.score().is_none() {
        return Ok(0);
    }
    let mut count = None;
    if case.sum.is_some() {
        let (context, sum) = solver.context_of(case)?;
        count = context.good_moves(&sum, COUNTING)?.1.and_then(|count| count.try_into().ok());
    }
    count.ok_or_else(|| {
        Error::out_of_reach("the outcome of a case is known, but its moves could not be counted")
    })
}

fn enter_findings(
    format: &Format,
    known: &Known,
    case: i64,
    move_count: i64,
    walk: &mut Walk,
) -> Result<()> {
    let (outcome, score) = (known.verdict.outcome(), known.verdict.score().unwrap_or_default());
    for (index, name) in format.names.iter().enumerate() {
        let Role::Result(finding) = name.role else { continue };
        let number = match (finding, known.verdict.grundy().unwrap_or_default().get().try_into()) {
            (Finding::Wins, _) => (outcome == Outcome::Win).into(),
            (Finding::Draws, _) => (outcome == Outcome::Draw).into(),
            (Finding::Grundy, Ok(value)) => value,
            (Finding::Grundy, Err(_)) if format.prints(finding) => {
                return Err(Error::out_of_reach("a Grundy value overflows 64 bits"));
            }
            (Finding::Grundy, Err(_)) => continue,
            (Finding::First, _) => score.first(),
            (Finding::Second, _) => score.second(),
            (Finding::MoveCount, _) => move_count,
            (Finding::Case, _) => case,
        };
        walk.scope.set(index, number.into());
    }
    Ok(())
}
