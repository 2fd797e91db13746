//! What quantities, values and ranges are called in reports.

use sprague_core::wording::{counted, escaped, joined};
use sprague_engine::{Axis, Domain, PartCounts, Verdict};
use sprague_rules::{Field, in_quotes};

use crate::{Quantity, Ranges};

/// A quantity's name for scripts, as in JSON and in the header of CSV.
pub(crate) fn quantity_key(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Grundy => "grundy",
        Quantity::Score => "score",
        Quantity::Genus => "genus",
        _ => "outcome",
    }
}

/// A quantity's name for people, at the start of a heading.
pub(crate) fn quantity_title(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Grundy => "Grundy values",
        Quantity::Score => "Scores",
        Quantity::Genus => "Genera",
        _ => "Outcomes",
    }
}

/// The one word or number that stands for a verdict. For a score it is the total of the player to move.
pub(super) fn verdict_word(verdict: Verdict) -> String {
    match verdict {
        Verdict::Grundy(value) => value.to_string(),
        Verdict::Outcome(outcome) => outcome.to_string(),
        Verdict::Score(score) => score.first().to_string(),
    }
}

/// A title with the ranges that it is about: `Outcomes for x = 0..9, y = 5`.
pub(super) fn heading(title: &str, ranges: &Ranges) -> String {
    let selection = &ranges.selection;
    let domains = ranges.game.variables().zip(&selection.domains);
    let named = domains.filter_map(|(name, domain)| Some(format!("{name} = {}", spelt(domain)?)));
    let named = joined(named, ", ");
    let mut heading = match &selection.parts {
        None if named.is_empty() => format!("{title} at the default position"),
        None => format!("{title} for {named}"),
        Some(parts) if named.is_empty() => format!("{title} for {}", sums(parts)),
        Some(parts) => format!("{title} for {} with {named}", sums(parts)),
    };
    if let Some(condition) = &selection.condition {
        heading += &format!(", where {}", escaped(condition));
    }
    heading
}

/// A variable's values as they are typed, unless it takes its default.
fn spelt(domain: &Domain) -> Option<String> {
    Some(match domain {
        Domain::Sequences(sequences) => sequences.to_string(),
        Domain::Axis(Axis::Range(first, last)) => format!("{first}..{last}"),
        // Without its quotes, such a text would look like a range.
        Domain::Axis(Axis::Fixed(Field::Text(text)))
            if text.contains("..") || text.contains('…') =>
        {
            in_quotes(text)
        }
        Domain::Axis(Axis::Fixed(field)) => field.to_string(),
        Domain::Axis(Axis::Default) => return None,
    })
}

fn sums(parts: &PartCounts) -> String {
    let (fewest, most) = (parts.counts.start(), parts.counts.end());
    let order = if parts.is_unordered { "unordered " } else { "" };
    let from = if fewest < most { format!("{fewest} to ") } else { String::new() };
    format!("{order}sums of {from}{}", counted(most, "part"))
}
