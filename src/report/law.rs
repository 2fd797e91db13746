//! A law as text and as JSON.

use serde_json::json;
use sprague_core::wording::{counted, escaped_lines, joined};

use super::json;
use super::names::{quantity_key, quantity_title};
use crate::{Law, Laws, Status};

/// This many of the last rare heaps are shown.
const RARE_HEAPS_SHOWN: usize = 5;

impl Laws {
    /// Each law for people, as `sprague law` prints them.
    pub fn to_text(&self) -> String {
        self.iter().map(Law::to_text).collect()
    }
}

impl Law {
    /// The law for people: its status, its statements, and its proof or how far it was checked.
    pub fn to_text(&self) -> String {
        let checked = counted(self.checked(), "position");
        let status = match self.status() {
            Status::None if self.checked() == 0 => "no pattern found".into(),
            Status::None => format!("no pattern found in {checked}"),
            status => status.to_string(),
        };
        let mut lines = self.statements();
        lines.extend(
            self.domain().map(|domain| format!("This is for the positions where {domain}")),
        );
        lines.extend(self.words().iter().map(|words| format!("In words: {words}.")));
        if let Some(proof) = self.proof() {
            lines.push(format!("Proof: {proof}."));
        } else if self.status() == Status::Conjectured {
            lines.extend(self.proved_where().map(|cases| format!("It is proved where {cases}")));
            lines.push(format!(
                "It holds at the {checked} that were computed. No proof was found that it goes on."
            ));
        }
        let grows_for_ever = self.pattern().is_some_and(|pattern| pattern.saltus > 0);
        if let Some((value, heap)) = self.largest()
            && !grows_for_ever
        {
            lines.push(format!("The largest value is {value}, first at heap {heap}."));
        }
        if let Some((mask, heaps @ [_, ..])) = self.rare_heaps() {
            let last = joined(&heaps[heaps.len().saturating_sub(RARE_HEAPS_SHOWN)..], ", ");
            lines.push(format!(
                "{} under the mask {mask:#b}; the last: {last}.",
                counted(heaps.len(), "rare heap")
            ));
        }
        let lines: String =
            lines.iter().map(|line| format!("  {}\n", escaped_lines(line))).collect();
        format!("{}: {status}.\n{lines}", quantity_title(self.quantity()))
    }

    /// A sentence for people for each way in which the law is stated. An automaton tells a reader little,
    /// so it is among them only if it is alone. The wording may change.
    pub fn statements(&self) -> Vec<String> {
        let forms = self.0.forms();
        // A formula that only looks up a period's values says no more than the period does.
        let period =
            forms.iter().find(|form| form.pattern().is_some()).and_then(|form| form.expression());
        let lookup = period.filter(|text| text.contains('['));
        let is_lookup = |formula: Option<&str>| formula.is_some() && formula == lookup.as_deref();
        let shown = forms
            .iter()
            .filter(|form| form.relation().is_none() || forms.len() == 1)
            .filter(|form| !is_lookup(form.formula()));
        let of_quotient = self.quotient().map(|quotient| quotient.statements(self.pattern()));
        of_quotient.into_iter().flatten().chain(shown.rev().map(|form| form.sentence())).collect()
    }

    /// The law as one JSON object, as `sprague law --json` prints it.
    pub fn to_json(&self) -> String {
        let pattern = self.pattern();
        let rare = |(mask, heaps): (u16, &[usize])| json!({"mask": mask, "count": heaps.len(), "last": heaps.last()});
        let mut object = json!({
            "status": self.status().to_string(),
            "of": quantity_key(self.quantity()),
            "kind": self.kind().map(|kind| kind.to_string()),
            "preperiod": pattern.map(|pattern| pattern.preperiod),
            "period": pattern.map(|pattern| pattern.period),
            "saltus": pattern.map(|pattern| pattern.saltus),
            "formula": self.formula(),
            "proof": self.proof(),
            "checked": self.checked(),
            "words": self.words(),
            "largest": self.largest().map(|(value, heap)| json!({"value": value, "heap": heap})),
            "rare": self.rare_heaps().map(rare),
            "domain": self.domain(),
            "proved_where": self.proved_where(),
        });
        if let Some(quotient) = self.quotient() {
            let is_whole = quotient.last_heap().is_none();
            object["order"] = json!(is_whole.then(|| quotient.order()));
            object["losing"] = json!(is_whole.then(|| quotient.losing().count()));
            object["quotient"] = quotient.to_json();
        }
        json::to_string(&object)
    }
}
