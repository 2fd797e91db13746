//! A misère quotient as text and as JSON.

use serde_json::{Value, json};
use sprague_core::wording::joined;

use crate::{Pattern, Quotient};

/// People are shown this many items of each list. The JSON has them all.
const ITEMS_SHOWN: usize = 100;

impl Quotient {
    /// A sentence for people for each of its aspects. `pattern` is the period of its classes, if it has one.
    pub(super) fn statements(&self, pattern: Option<Pattern>) -> Vec<String> {
        let (order, losing) = (self.order(), self.losing().count());
        let size = match (order, losing) {
            (1, _) => "has 1 class, which wins".to_owned(),
            (_, 1) => format!("has {order} classes, of which 1 loses"),
            _ => format!("has {order} classes, of which {losing} lose"),
        };
        let relations = self.relations().map(|(left, right)| format!("{left} = {right}"));
        let mut lines = vec![
            match self.last_heap() {
                None => format!("The misère quotient {size}."),
                Some(last) => {
                    format!("The misère quotient is known only up to heap {last}, where it {size}.")
                }
            },
            format!("Generators: {}", shown(self.generators(), ", ")),
            format!("Relations: {}", shown(relations, ", ")),
            format!("Losing classes: {}", shown(self.losing(), ", ")),
        ];
        let classes: Vec<&str> = self.classes_of_heaps().collect();
        let pattern = pattern.filter(|_| self.last_heap().is_none());
        let (before, cycle) =
            classes.split_at(pattern.map_or(classes.len(), |found| found.preperiod as usize));
        if let Some(last) = before.len().checked_sub(1) {
            lines.push(format!("Classes of heaps 0 to {last}: {}", shown(before.iter(), " ")));
        }
        if let Some(Pattern { preperiod, period, .. }) = pattern {
            lines.push(format!(
                "Period {period}, from heap {preperiod} on: {}",
                shown(cycle.iter(), " ")
            ));
        }
        lines
    }

    pub(super) fn to_json(&self) -> Value {
        json!({
            "order": self.order(),
            "last_heap": self.last_heap(),
            "generators": self.generators().collect::<Vec<_>>(),
            "relations": self.relations().collect::<Vec<_>>(),
            "losing": self.losing().collect::<Vec<_>>(),
            "classes_of_heaps": self.classes_of_heaps().collect::<Vec<_>>(),
        })
    }
}

fn shown(mut items: impl Iterator<Item = impl std::fmt::Display>, separator: &str) -> String {
    let first = joined(items.by_ref().take(ITEMS_SHOWN), separator);
    match items.count() {
        0 if first.is_empty() => "none".into(),
        0 => first,
        more => format!("{first} … and {more} more"),
    }
}
