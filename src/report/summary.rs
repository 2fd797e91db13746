//! A table in a few numbers.

use serde::Serialize;
use serde_json::{Value, json};
use sprague_core::wording::{counted, escaped};
use sprague_engine::{self as engine, Verdict};

use super::json::{self, AsText, InFull};
use super::names::{heading, quantity_key, quantity_title, verdict_word};
use crate::{Evidence, Integer, Summary};

#[derive(Serialize)]
struct SummaryJson<'a> {
    wins: InFull<Integer>,
    losses: InFull<Integer>,
    draws: InFull<Integer>,
    largest: Option<InFull<Integer>>,
    last: Option<Value>,
    sum: Option<InFull<Integer>>,
    of: &'a str,
    method: &'a str,
    evidence: AsText<Evidence>,
}

impl Summary {
    /// The report that `sprague table --summary` prints.
    pub fn to_text(&self) -> String {
        let engine::Summary { wins, losses, draws, largest, last } = &self.counts;
        let positions = counted(wins + losses + draws, "position");
        let mut text = heading(quantity_title(self.quantity), &self.ranges);
        text += &format!("\n{positions}: {wins} winning, {losses} losing, {draws} drawn.\n");
        if let Some(last) = last {
            if let Some(largest) = largest {
                text += &format!("Largest value: {largest}. ");
            }
            text += &format!("Last value: {}.\n", verdict_word(*last));
        }
        if let Some((sum, total)) = &self.sum {
            let rows =
                if sum.is_over_losses { "the losing positions" } else { "all the positions" };
            text += &format!("Sum of {} over {rows}: {total}.\n", escaped(&sum.term));
        }
        text + &format!("Method: {}.\n", self.method)
    }

    /// The JSON object that `sprague table --summary --json` prints.
    pub fn to_json(&self) -> String {
        let last = self.counts.last.map(|verdict| match verdict {
            Verdict::Grundy(value) => json!(value.get()),
            Verdict::Outcome(outcome) => json!(outcome.to_string()),
            Verdict::Score(score) => json!(score.first()),
        });
        json::to_string(&SummaryJson {
            wins: InFull(self.wins()),
            losses: InFull(self.losses()),
            draws: InFull(self.draws()),
            largest: self.largest().map(InFull),
            last,
            sum: self.sum().map(InFull),
            of: quantity_key(self.quantity),
            method: &self.method,
            evidence: AsText(self.evidence),
        })
    }
}
