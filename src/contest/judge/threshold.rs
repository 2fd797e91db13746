//! `judge threshold`.

use std::io::{self, Write};

use serde_json::json;
use sprague_core::wording::{counted, joined};
use sprague_kernels::threshold::{self, Rule, Trace};

use super::Style;
use crate::cli::Failure;
use crate::cli::columns::Columns;
use crate::cli::output::{self, Output};
use crate::cli::watch::Watch;
use crate::contest::{Numbers, read_threshold, win_or_loss};

/// The most bits of a mask, and the most rules in a cell, that people are shown.
const WIDEST: usize = 64;
const RULES_SHOWN: usize = 3;

pub(super) fn run(
    input: &mut Numbers,
    style: Style,
    watch: Watch,
    out: &mut Output,
) -> Result<(), Failure> {
    let (stones, rules) = read_threshold(input)?;
    if style == Style::Answer {
        let amounts = threshold::winning_amounts(stones, &rules, &watch.meter)?;
        return Ok(writeln!(out, "{}", win_or_loss(!amounts.is_empty()))?);
    }
    let trace = threshold::trace(stones, &rules, &watch.meter)?;
    drop(watch);
    Ok(if style == Style::Json {
        json(stones, &trace, out)
    } else {
        explain(stones, &rules, &trace, out)
    }?)
}

/// As a binary number: the first item is the rightmost digit.
fn bits(items: &[bool]) -> String {
    items.iter().rev().map(|&bit| if bit { '1' } else { '0' }).collect()
}

fn json(stones: u64, trace: &Trace, out: &mut Output) -> io::Result<()> {
    let outcome = |wins| win_or_loss(wins).to_lowercase();
    let steps = trace.steps.iter().map(|step| {
        json!({
            "stones": step.stones,
            "new_rules": step.new_rules,
            "allowed": bits(&step.allowed),
            "window": bits(&step.window),
            "outcome": outcome(step.wins),
        })
    });
    let cycles = trace
        .jumps
        .iter()
        .map(|jump| json!({"from": jump.from, "to": jump.to, "period": jump.period}));
    let wins = !trace.winning_amounts.is_empty();
    let facts = json!({
        "problem": "threshold",
        "answer": win_or_loss(wins),
        "stones": stones,
        "outcome": outcome(wins),
        "winning_amounts": trace.winning_amounts,
        "steps": steps.collect::<Vec<_>>(),
        "cycles": cycles.collect::<Vec<_>>(),
    });
    output::json(out, &facts)
}

fn explain(stones: u64, rules: &[Rule], trace: &Trace, out: &mut Output) -> io::Result<()> {
    let amounts = &trace.winning_amounts;
    let given =
        if rules.is_empty() { String::new() } else { format!(": {}", some_rules(rules, 8)) };
    writeln!(
        out,
        "A heap of {}, with {}{given}.",
        counted(stones, "stone"),
        counted(rules.len(), "rule")
    )?;
    if amounts.is_empty() {
        writeln!(out, "Loss: no allowed amount leaves a losing heap.")?;
    } else {
        writeln!(out, "Win: take {}, which leaves a losing heap.", joined(amounts, " or "))?;
    }

    writeln!(out, "\nThe b-th bit from the right is about taking b stones:")?;
    writeln!(out, "  allowed  1 if a rule allows it")?;
    writeln!(out, "  window   1 if the heap that it leaves is a win, or is below zero")?;
    writeln!(out, "A heap wins when a bit is 1 in `allowed` and 0 in `window`.")?;
    writeln!(out, "The verdict then enters the window from the right.\n")?;
    steps(trace).write(out)?;

    if trace.jumps.is_empty() {
        return writeln!(out, "\nNo cycle was jumped.");
    }
    writeln!(out, "\nCycles jumped (the window repeats, so it is the same at both ends):\n")?;
    let mut table = Columns::new(["from", "to", "period", "cycles"]);
    for jump in trace.jumps.iter().take(super::LONGEST_LIST) {
        table.row([&jump.from, &jump.to, &jump.period, &((jump.to - jump.from) / jump.period)]);
    }
    table.gap(super::left_out(trace.jumps.len()));
    table.write(out)
}

fn steps(trace: &Trace) -> Columns<5> {
    let clipped = |items: &[bool]| match items.split_at_checked(WIDEST) {
        Some((shown, [_, ..])) => format!("…{}", bits(shown)),
        _ => bits(items),
    };
    let mut table = Columns::new(["stones", "new rules", "allowed", "window", "verdict"]);
    let mut next = 0;
    for step in &trace.steps {
        table.gap(
            (step.stones > next)
                .then(|| format!("{} not shown", counted(step.stones - next, "heap"))),
        );
        let rules = some_rules(&step.new_rules, RULES_SHOWN);
        table.row([
            &step.stones,
            &rules,
            &clipped(&step.allowed),
            &clipped(&step.window),
            &win_or_loss(step.wins),
        ]);
        next = step.stones + 1;
    }
    table
}

fn some_rules(rules: &[Rule], most: usize) -> String {
    let shown = joined(rules.iter().take(most).map(|(a, b)| format!("({a}, {b})")), " ");
    if rules.len() > most { format!("{shown} and {} more", rules.len() - most) } else { shown }
}
