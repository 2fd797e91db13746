//! A take-and-break code in words.

use std::collections::BTreeMap;

use sprague_core::take_and_break::{Break, Digit, Sizes, TakeAndBreak};
use sprague_core::wording::joined;

use super::one_of;

const NUMBERS: [&str; 7] = ["no", "one", "two", "three", "four", "five", "six"];

pub(super) fn of(code: &TakeAndBreak) -> String {
    let added = (1..).zip(&code.adding).map(|(amount, digit)| (format!("{amount}"), digit));
    let step = code.repeating.len();
    let repeated = (code.taking.len()..).zip(&code.repeating).map(|(first, digit)| {
        (format!("any of {first}, {}, {}, …", first + step, first + 2 * step), digit)
    });
    let taken = code.taking.iter().enumerate().map(|(amount, digit)| (amount.to_string(), digit));
    let clauses = [clauses("add", added), clauses("take", taken.chain(repeated))].concat();
    if clauses.is_empty() { "there is no move".into() } else { joined(clauses, "; or ") }
}

/// A clause for each different digit, with all of its amounts. Digits of fewer heaps come first.
fn clauses<'c>(verb: &str, amounts: impl Iterator<Item = (String, &'c Digit)>) -> Vec<String> {
    let mut by_digit: BTreeMap<Vec<Break>, (&Digit, Vec<String>)> = BTreeMap::new();
    for (amount, digit) in amounts.filter(|(_, digit)| !digit.0.is_empty()) {
        let most_heaps_first = digit.0.iter().rev().copied().collect();
        by_digit.entry(most_heaps_first).or_insert((digit, Vec::new())).1.push(amount);
    }
    let clause = |(digit, amounts): (&Digit, Vec<String>)| {
        format!("{verb} {} and leave {}", one_of(&amounts), of_digit(digit))
    };
    by_digit.into_values().map(clause).collect()
}

fn of_digit(digit: &Digit) -> String {
    let runs = digit.0.chunk_by(|earlier, later| earlier.sizes == later.sizes);
    joined(runs.map(of_counts), ", or ")
}

/// Words some breaks that all have the same mark.
fn of_counts(breaks: &[Break]) -> String {
    let count = |each: &Break| {
        let number = NUMBERS.get(each.heaps).map_or(each.heaps.to_string(), |&word| word.into());
        if each.or_more { format!("{number} or more") } else { number }
    };
    let counts = one_of(&breaks.iter().map(count).collect::<Vec<_>>());
    let last = breaks[breaks.len() - 1];
    match last.sizes {
        Sizes::Any if last.heaps < 2 => format!("{counts} heap"),
        Sizes::Any => format!("{counts} heaps"),
        Sizes::AllDifferent => format!("{counts} unequal heaps"),
        Sizes::NotAllEqual => format!("{counts} heaps that are not all equal"),
        Sizes::AllEqual => format!("{counts} equal heaps"),
    }
}
