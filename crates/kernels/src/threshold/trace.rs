//! The bit-window method laid out step by step.

use std::collections::BTreeSet;

use sprague_core::{Meter, Result};

use super::walk::{Jump, Walk};
use super::{Rule, schedule, usable_from};

/// Heaps up to this size are traced in full.
const IN_FULL: u64 = 64;
/// Of a longer trace: the first heaps, the first heaps that allow a new amount, the last heaps.
const OPENING: u64 = 16;
const THRESHOLDS: usize = 64;
const ENDING: u64 = 8;

/// How a heap was decided.
#[derive(Debug)]
pub struct Trace {
    /// Every amount that wins, ascending.
    pub winning_amounts: Vec<u64>,
    /// The heaps worth showing, ascending; the last is the heap that was asked about.
    pub steps: Vec<Step>,
    /// The cycles that were jumped.
    pub jumps: Vec<Jump>,
}

/// The method's state at one heap. Item `i` of each list is about taking `i + 1` stones.
#[derive(Debug)]
pub struct Step {
    /// The heap.
    pub stones: u64,
    /// The rules that allow a new amount from this heap on.
    pub new_rules: Vec<Rule>,
    /// Whether the amount may be taken.
    pub allowed: Vec<bool>,
    /// Whether the heap that it leaves is a win; heaps below zero are.
    pub window: Vec<bool>,
    /// Whether the player to move wins.
    pub wins: bool,
}

/// Solves a heap as [`winning_amounts`](super::winning_amounts) does, and records the work.
pub fn trace(stones: u64, rules: &[Rule], meter: &Meter) -> Result<Trace> {
    let schedule = schedule(stones, rules)?;
    let opening = if stones <= IN_FULL { stones } else { OPENING };
    let mut shown: BTreeSet<u64> = (0..opening).collect();
    shown.extend(schedule.iter().take(THRESHOLDS).map(|&rule| usable_from(rule)));
    shown.extend(stones.saturating_sub(ENDING - 1)..=stones);

    let mut walk = Walk::new(stones, &schedule, meter)?;
    walk.jumps = Some(Vec::new());
    let mut steps = Vec::new();
    for heap in shown {
        walk.advance_to(heap)?;
        steps.push(Step {
            stones: heap,
            new_rules: schedule.iter().copied().filter(|&rule| usable_from(rule) == heap).collect(),
            allowed: (1..=walk.reach).map(|amount| walk.is_allowed(amount)).collect(),
            window: (1..=walk.reach).map(|amount| !walk.leads_to_loss(amount)).collect(),
            wins: !walk.winning_amounts().is_empty(),
        });
    }
    let winning_amounts = walk.winning_amounts();
    Ok(Trace { winning_amounts, steps, jumps: walk.jumps.unwrap_or_default() })
}
