//! What a check found, for people and for scripts.

use std::time::Duration;

use serde_json::json;
use sprague_core::wording::{bytes, counted, escaped_lines, joined, quoted};

use super::program::{Exit, OUTPUT_LIMIT, Run, tokens};
use crate::report::json;
use crate::{Evidence, Position};

/// People are shown about a screen of each text. JSON has it all.
const LINES_SHOWN: usize = 24;
const COLUMNS_SHOWN: usize = 200;

/// An input that the program gets wrong: the smallest that was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// In a game, these are the position's parts, and the same with the variables named.
    pub(super) position: Option<(Vec<Position>, String)>,
    pub(super) input: String,
    pub(super) expected: String,
    pub(super) run: Run,
}

impl Counterexample {
    /// The position behind the input, in a check of a game, unless it is a sum of several parts.
    pub fn position(&self) -> Option<&Position> {
        if let [position] = self.parts() { Some(position) } else { None }
    }

    /// The parts behind the input, in a check of a game.
    pub fn parts(&self) -> &[Position] {
        self.position.as_ref().map_or(&[], |(parts, _)| parts)
    }

    /// The input.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The right output.
    pub fn expected(&self) -> &str {
        &self.expected
    }

    /// What the program did instead.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The kind of failure, for scripts.
    fn reason_key(&self) -> &'static str {
        match self.run.exit() {
            Exit::Finished => "wrong-answer",
            Exit::Crashed(_) => "crash",
            Exit::OutputLimit => "output-limit",
            Exit::TimeLimit | Exit::Cancelled => "timeout",
        }
    }

    /// The kind of failure, for people.
    fn reason(&self, run_limit: Duration) -> String {
        match self.run.exit() {
            Exit::Finished => format!("a wrong answer{}", self.difference().unwrap_or_default()),
            Exit::Crashed(status) => format!("the program crashed, with {status}"),
            Exit::OutputLimit => format!("more than {} of output", bytes(OUTPUT_LIMIT as u64)),
            Exit::TimeLimit | Exit::Cancelled => {
                format!("the program ran for more than {} s (--run-limit)", run_limit.as_secs_f64())
            }
        }
    }

    /// Says where the outputs first differ, if the right one has several words.
    fn difference(&self) -> Option<String> {
        if tokens(&self.expected).eq(tokens(self.run.output())) {
            return Some(", with the right words but other line breaks".into());
        }
        if tokens(&self.expected).count() < 2 {
            return None;
        }
        let mut pairs = (1..).zip(tokens(&self.expected).zip(tokens(self.run.output())));
        let (place, (expected, actual)) =
            pairs.find(|(_, (expected, actual))| expected != actual)?;
        Some(format!(", with {} for {} as word {place}", quoted(actual), quoted(expected)))
    }
}

/// What a check found.
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) counterexample: Option<Counterexample>,
    pub(super) passed: u64,
    pub(super) slowest: Duration,
    pub(super) is_exhaustive: bool,
    pub(super) evidence: Evidence,
    pub(super) shortfall: Option<String>,
    pub(super) warnings: Vec<String>,
    pub(super) seed: u64,
    pub(super) run_limit: Duration,
}

impl Report {
    /// An input that the program gets wrong, or `None` if it passed.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }

    /// How many inputs passed before the first failure.
    pub fn passed(&self) -> u64 {
        self.passed
    }

    /// How long the slowest run that passed took.
    pub fn slowest(&self) -> Duration {
        self.slowest
    }

    /// Whether the inputs were every position in the ranges, and not a sample.
    pub fn is_exhaustive(&self) -> bool {
        self.is_exhaustive
    }

    /// How sure the right answers were.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }

    /// How far the inputs went, for people, if the program passed but the limits were out of reach.
    pub fn shortfall(&self) -> Option<&str> {
        self.shortfall.as_deref()
    }

    /// What makes a pass say less than it seems to, for people.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The seed of the random inputs.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The JSON object that `sprague check --json` prints.
    pub fn to_json(&self) -> String {
        let failure = self.counterexample();
        let position = failure.and_then(|failure| failure.position.as_ref());
        let object = json!({
            "status": if failure.is_some() { "failed" } else { "passed" },
            "reason": failure.map(Counterexample::reason_key),
            "position": position.map(|(parts, _)| joined(parts, " ")),
            "input": failure.map(Counterexample::input),
            "expected": failure.map(Counterexample::expected),
            "actual": failure.map(|failure| failure.run.output()),
            "stderr": failure.map(|failure| failure.run.errors()),
            "checked": self.passed,
            "seed": self.seed,
            "evidence": self.evidence.to_string(),
            "shortfall": self.shortfall,
        });
        json::to_string(&object)
    }

    /// The report that `sprague check` prints.
    pub fn to_text(&self) -> String {
        let passed = counted(self.passed, "input");
        let seed = self.seed;
        let Some(failure) = &self.counterexample else {
            let scope =
                if self.is_exhaustive { "the whole range".into() } else { format!("seed {seed}") };
            let slowest = self.slowest.as_secs_f64();
            let shortfall =
                self.shortfall().map(|shortfall| format!("But {}\n", escaped_lines(shortfall)));
            return format!("Passed {passed} ({scope}). The slowest took {slowest:.2} s.\n")
                + &shortfall.unwrap_or_default();
        };
        let mut text = format!("Failed: {}.\n", failure.reason(self.run_limit));
        if let Some((_, description)) = &failure.position {
            let shown: String = description.chars().take(COLUMNS_SHOWN).collect();
            let rest = if shown.len() < description.len() { "…" } else { "" };
            text += &format!("Position: {shown}{rest}\n");
        }
        text += &block("Smallest input found", &failure.input);
        text += &block("Expected", &failure.expected);
        text += &block("Actual", failure.run.output());
        if !failure.run.errors().is_empty() {
            text += &block("Standard error", failure.run.errors());
        }
        text + &format!("Seed {seed}; {passed} passed before the first failure.\n")
    }
}

/// Puts a text under a heading, cut short, and with nothing in it that could command a terminal.
fn block(heading: &str, text: &str) -> String {
    if text.is_empty() {
        return format!("{heading}: nothing\n");
    }
    let mut block = format!("{heading}:\n");
    let mut is_cut = text.lines().nth(LINES_SHOWN).is_some();
    for line in text.lines().take(LINES_SHOWN) {
        let shown: String = line.chars().take(COLUMNS_SHOWN).map(visible).collect();
        let is_long = line.chars().nth(COLUMNS_SHOWN).is_some();
        block += &format!("  {shown}{}\n", if is_long { "…" } else { "" });
        is_cut |= is_long;
    }
    if is_cut {
        block += "  … cut short; --json has more\n";
    }
    block
}

fn visible(c: char) -> String {
    match c {
        '\t' | '\\' | '\'' | '"' => c.to_string(),
        _ => c.escape_debug().to_string(),
    }
}
