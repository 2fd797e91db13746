//! The threshold subtraction game: rule `(a, b)` takes `b` stones from a heap of at least `a`.
//!
//! A heap wins when an allowed amount leads to a loss, so the last few outcomes, the *window*,
//! decide the next. Between two thresholds the allowed amounts are fixed; the window must then
//! repeat, and whole cycles can be jumped.

mod amounts;
mod cycle;
mod tape;
#[cfg(test)]
mod tests;
mod trace;
mod walk;

use sprague_core::{Error, Meter, Result};

pub use trace::{Step, Trace, trace};
pub use walk::Jump;
use walk::Walk;

/// The most stones in the heap, and the highest threshold.
pub const MAX_STONES: u64 = 1_000_000_000_000_000_000;
/// The most stones that one rule takes.
pub const MAX_AMOUNT: u64 = 4096;

/// `(a, b)`: a heap of at least `a` stones, and at least `b`, may lose exactly `b`.
pub type Rule = (u64, u64);

/// Every amount that wins from a heap of `stones`, ascending. With none, the heap is lost.
pub fn winning_amounts(stones: u64, rules: &[Rule], meter: &Meter) -> Result<Vec<u64>> {
    let mut walk = Walk::new(stones, rules, meter)?;
    walk.advance_to(stones)?;
    Ok(walk.winning_amounts())
}

/// The smallest heap to which a rule applies.
fn usable_from((threshold, amount): Rule) -> u64 {
    threshold.max(amount)
}

/// The rules that matter up to `stones`: the first for each amount, in order of becoming usable.
fn schedule(stones: u64, rules: &[Rule]) -> Result<Vec<Rule>> {
    if stones > MAX_STONES {
        return Err(Error::input(format!("a heap of {stones} is past the limit of 10^18 stones")));
    }
    let bad = |&(a, b): &Rule| a > MAX_STONES || !(1..=MAX_AMOUNT).contains(&b);
    if let Some((a, b)) = rules.iter().copied().find(bad) {
        return Err(Error::input(format!(
            "rule ({a}, {b}) needs a threshold of at most 10^18 and an amount from 1 to {MAX_AMOUNT}"
        )));
    }
    let widest = rules.iter().map(|&(_, amount)| amount).max().unwrap_or(0);
    let mut lowest = vec![u64::MAX; widest as usize + 1];
    for &(threshold, amount) in rules {
        lowest[amount as usize] = lowest[amount as usize].min(threshold);
    }
    let first_rules = lowest.into_iter().zip(0..);
    let mut schedule: Vec<Rule> = first_rules.filter(|&rule| usable_from(rule) <= stones).collect();
    schedule.sort_by_key(|&rule| usable_from(rule));
    Ok(schedule)
}
