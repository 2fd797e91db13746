//! Judging `threshold`.

use std::io::{self, Write};

use serde_json::json;
use sprague_core::Meter;
use sprague_core::wording::{counted, joined};
use sprague_kernels::threshold::{self, Rule, Trace};

use super::lists::{LONGEST_LIST, note_rest};
use crate::contest::Answer;
use crate::contest::formats::read_threshold;
use crate::input::Numbers;
use crate::report::columns::Columns;
use crate::report::json;
use crate::{Outcome, Result};

/// The most bits of a mask that people are shown.
const BITS_SHOWN: usize = 64;
/// The most rules that fit in the opening sentence, and in a cell of the table.
const RULES_IN_A_SENTENCE: usize = 8;
const RULES_IN_A_CELL: usize = 3;

pub(super) fn answer(input: &mut Numbers, meter: &Meter) -> Result<Answer> {
    let (stones, rules) = read_threshold(input)?;
    let amounts = threshold::winning_amounts(stones, &rules, meter)?;
    Ok(Answer::Threshold(outcome(!amounts.is_empty())))
}

/// A heap and its rules, with the steps of the algorithm.
pub(super) struct Working {
    stones: u64,
    rules: Vec<Rule>,
    trace: Trace,
}

impl Working {
    pub(super) fn read(input: &mut Numbers, meter: &Meter) -> Result<Self> {
        let (stones, rules) = read_threshold(input)?;
        let trace = threshold::trace(stones, &rules, meter)?;
        Ok(Self { stones, rules, trace })
    }

    pub(super) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let Trace { winning_amounts, steps, jumps } = &self.trace;
        let steps = steps.iter().map(|step| {
            json!({
                "stones": step.stones,
                "new_rules": step.new_rules,
                "allowed": binary(&step.allowed),
                "window": binary(&step.window),
                "outcome": outcome(step.wins).to_string(),
            })
        });
        let cycles = jumps
            .iter()
            .map(|jump| json!({"from": jump.from, "to": jump.to, "period": jump.period}));
        let result = outcome(!winning_amounts.is_empty());
        let object = json!({
            "problem": "threshold",
            "answer": Answer::Threshold(result).to_string(),
            "stones": self.stones,
            "outcome": result.to_string(),
            "winning_amounts": winning_amounts,
            "steps": steps.collect::<Vec<_>>(),
            "cycles": cycles.collect::<Vec<_>>(),
        });
        json::write(&object, out)
    }

    pub(super) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_result(out)?;
        self.write_steps(out)?;
        self.write_jumps(out)
    }

    fn write_result(&self, out: &mut impl Write) -> io::Result<()> {
        let stones = counted(self.stones, "stone");
        write!(out, "A heap of {stones}, with {}", counted(self.rules.len(), "rule"))?;
        if !self.rules.is_empty() {
            write!(out, ": {}", first_rules(&self.rules, RULES_IN_A_SENTENCE))?;
        }
        writeln!(out, ".")?;
        let amounts = &self.trace.winning_amounts;
        if amounts.is_empty() {
            writeln!(out, "Loss: no allowed amount leaves a losing heap.")
        } else {
            writeln!(out, "Win: take {}, which leaves a losing heap.", joined(amounts, " or "))
        }
    }

    fn write_steps(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "\nThe b-th bit from the right is about taking b stones:")?;
        writeln!(out, "  allowed  1 if a rule allows it")?;
        writeln!(out, "  window   1 if the heap that it leaves is a win, or is below zero")?;
        writeln!(out, "A heap wins when a bit is 1 in `allowed` and 0 in `window`.")?;
        writeln!(out, "The verdict then enters the window from the right.\n")?;
        let mut table = Columns::new(["stones", "new rules", "allowed", "window", "verdict"]);
        let mut next_heap = 0;
        for step in &self.trace.steps {
            if step.stones > next_heap {
                table.gap(format!("{} not shown", counted(step.stones - next_heap, "heap")));
            }
            table.row([
                &step.stones,
                &first_rules(&step.new_rules, RULES_IN_A_CELL),
                &clipped_binary(&step.allowed),
                &clipped_binary(&step.window),
                &Answer::Threshold(outcome(step.wins)),
            ]);
            next_heap = step.stones + 1;
        }
        write!(out, "{table}")
    }

    fn write_jumps(&self, out: &mut impl Write) -> io::Result<()> {
        let jumps = &self.trace.jumps;
        if jumps.is_empty() {
            return writeln!(out, "\nNo cycle was jumped.");
        }
        writeln!(out, "\nCycles jumped (the window repeats, so it is the same at both ends):\n")?;
        let mut table = Columns::new(["from", "to", "period", "cycles"]);
        for jump in jumps.iter().take(LONGEST_LIST) {
            table.row([&jump.from, &jump.to, &jump.period, &((jump.to - jump.from) / jump.period)]);
        }
        note_rest(&mut table, jumps.len());
        write!(out, "{table}")
    }
}

fn outcome(wins: bool) -> Outcome {
    if wins { Outcome::Win } else { Outcome::Loss }
}

/// Writes bits as a binary number, with the first as the rightmost digit.
fn binary(bits: &[bool]) -> String {
    bits.iter().rev().map(|&bit| if bit { '1' } else { '0' }).collect()
}

fn clipped_binary(bits: &[bool]) -> String {
    if bits.len() > BITS_SHOWN {
        format!("…{}", binary(&bits[..BITS_SHOWN]))
    } else {
        binary(bits)
    }
}

fn first_rules(rules: &[Rule], most: usize) -> String {
    let shown = joined(rules.iter().take(most).map(|(a, b)| format!("({a}, {b})")), " ");
    if rules.len() > most { format!("{shown} and {} more", rules.len() - most) } else { shown }
}
