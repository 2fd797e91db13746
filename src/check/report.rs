//! What a check found, for people and for scripts.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::json;
use sprague_core::wording::{bytes, counted, quoted};
use sprague_rules::Position;

use super::hunt::{Fault, Findings, tokens};
use super::program::{End, MOST_OUTPUT};
use crate::cli::output::{self, Output};

const LINES_SHOWN: usize = 24;
const COLUMNS_SHOWN: usize = 200;

pub(super) struct Report<C> {
    pub(super) findings: Findings<C>,
    /// Where the fault is in a game: the position, and the same with its variables named.
    pub(super) position: Option<(Position, String)>,
    /// Whether the cases were all that there are.
    pub(super) whole: bool,
    pub(super) seed: u64,
    pub(super) run_limit: Duration,
}

impl<C> Report<C> {
    pub(super) fn json(&self, out: &mut Output) -> io::Result<()> {
        let fault = self.findings.fault.as_ref();
        let facts = json!({
            "status": if fault.is_some() { "failed" } else { "passed" },
            "reason": fault.map(|fault| self.reason(fault).0),
            "position": self.position.as_ref().map(|(position, _)| position.to_string()),
            "input": fault.map(|fault| &fault.input),
            "expected": fault.map(|fault| &fault.expected),
            "actual": fault.map(|fault| &fault.run.output),
            "stderr": fault.map(|fault| &fault.run.errors),
            "checked": self.findings.passed,
            "seed": self.seed,
        });
        output::json(out, &facts)
    }

    pub(super) fn explain(&self, out: &mut Output) -> io::Result<()> {
        let (passed, seed) = (counted(self.findings.passed, "input"), self.seed);
        let Some(fault) = &self.findings.fault else {
            let scope = if self.whole { "the whole range".into() } else { format!("seed {seed}") };
            let slowest = self.findings.slowest.as_secs_f64();
            return writeln!(out, "Passed {passed} ({scope}). The slowest took {slowest:.2} s.");
        };
        writeln!(out, "Failed: {}.", self.reason(fault).1)?;
        if let Some((_, named)) = &self.position {
            writeln!(out, "Position: {named}")?;
        }
        block("Smallest input found", &fault.input, out)?;
        block("Expected", &fault.expected, out)?;
        block("Actual", &fault.run.output, out)?;
        if !fault.run.errors.is_empty() {
            block("Standard error", &fault.run.errors, out)?;
        }
        writeln!(out, "Seed {seed}; {passed} passed before the first failure.")
    }

    /// A name for scripts, and words for people.
    fn reason(&self, fault: &Fault<C>) -> (&'static str, String) {
        match fault.run.end {
            End::Exited(status) if status.success() => {
                ("wrong-answer", format!("a wrong answer{}", difference(fault).unwrap_or_default()))
            }
            End::Exited(status) => ("crash", format!("the program crashed, with {status}")),
            End::TooMuchOutput => {
                ("output-limit", format!("more than {} of output", bytes(MOST_OUTPUT as u64)))
            }
            End::TooSlow | End::CalledOff => {
                let limit = self.run_limit.as_secs_f64();
                ("timeout", format!("the program ran for more than {limit} s (--run-limit)"))
            }
        }
    }
}

/// Where long answers first differ.
fn difference<C>(fault: &Fault<C>) -> Option<String> {
    tokens(&fault.expected).nth(1)?;
    let mut pairs = (1..).zip(tokens(&fault.expected).zip(tokens(&fault.run.output)));
    let (place, (expected, actual)) = pairs.find(|(_, (expected, actual))| expected != actual)?;
    Some(format!(", with {} for {} as word {place}", quoted(actual), quoted(expected)))
}

/// A text under a heading, cut short, and with nothing in it that could command a terminal.
fn block(heading: &str, text: &str, out: &mut Output) -> io::Result<()> {
    if text.is_empty() {
        return writeln!(out, "{heading}: nothing");
    }
    writeln!(out, "{heading}:")?;
    let mut is_cut = text.lines().nth(LINES_SHOWN).is_some();
    for line in text.lines().take(LINES_SHOWN) {
        let visible = |c: char| match c {
            '\t' | '\\' | '\'' | '"' => c.to_string(),
            _ => c.escape_debug().to_string(),
        };
        let shown: String = line.chars().take(COLUMNS_SHOWN).map(visible).collect();
        let is_long = line.chars().nth(COLUMNS_SHOWN).is_some();
        writeln!(out, "  {shown}{}", if is_long { "…" } else { "" })?;
        is_cut |= is_long;
    }
    if is_cut {
        writeln!(out, "  … cut short; --json has more")?;
    }
    Ok(())
}
