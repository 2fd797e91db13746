//! Solving a sum from the values of its parts.

use std::collections::hash_map::{Entry, HashMap};

use num_bigint::BigUint;
use sprague_core::{ErrorKind, Meter, Outcome, Quantity, Result};
use sprague_engine::{Move, Query, Solution};
use sprague_rules::Position;

use super::interface::{Valuation, verdict};

/// Solves the sum of `parts`. If the valuation has only outcomes, there must be one part.
pub fn solve(
    valuation: &dyn Valuation,
    parts: &[Position],
    query: Query,
    meter: &Meter,
) -> Result<Solution<Position>> {
    const PARTS_BETWEEN_REPORTS: usize = 256;
    let mut values = Vec::new();
    for part in parts {
        if values.len() % PARTS_BETWEEN_REPORTS == PARTS_BETWEEN_REPORTS - 1 {
            meter.progress(values.len() as u64, Some(parts.len() as u64), "parts")?;
        }
        values.push(valuation.value(part, meter)?);
    }
    let total = values.iter().fold(BigUint::ZERO, |xor, value| xor ^ value);
    let mut solution = Solution {
        verdict: verdict(&total, valuation.quantity()),
        values: Vec::new(),
        length: None,
        moves: Vec::new(),
        move_count: None,
        method: valuation.method(),
    };
    // A good move leaves a total of 0, or keeps a draw.
    let target = |value: &BigUint| match solution.verdict.outcome() {
        Outcome::Draw => total.clone(),
        _ => value ^ &total,
    };
    if solution.verdict.outcome() == Outcome::Loss {
        solution.move_count = Some(0);
    } else if query.wants_moves() {
        let targets: Vec<BigUint> = values.iter().map(target).collect();
        solution.move_count =
            list_moves(valuation, parts, &targets, query.listed, &mut solution.moves, meter)?;
    }
    if valuation.quantity() == Quantity::Grundy {
        solution.values = values;
    }
    Ok(solution)
}

/// Lists the first moves that take a part to its target, and returns how many there are in all.
fn list_moves(
    valuation: &dyn Valuation,
    parts: &[Position],
    targets: &[BigUint],
    listed: usize,
    moves: &mut Vec<Move<Position>>,
    meter: &Meter,
) -> Result<Option<u64>> {
    let mut count = Some(0);
    // Equal parts have the same moves.
    let mut known = HashMap::new();
    for (index, (part, target)) in parts.iter().zip(targets).enumerate() {
        let room = listed - moves.len();
        if room == 0 && count.is_none() {
            break;
        }
        let found = match known.entry(part) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => match valuation.moves_to(part, target, room, meter) {
                Ok(found) => entry.insert(found),
                Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::OutOfWork) => {
                    return Err(error);
                }
                // The verdict stands, though the search for its moves has passed a limit.
                Err(_) => return Ok(None),
            },
        };
        for to in found.moves.iter().take(room) {
            moves.push(Move { part: index, to: to.clone(), gain: 0, length: None });
        }
        count = count.zip(found.count).map(|(so_far, more)| so_far + more);
    }
    Ok(count)
}
