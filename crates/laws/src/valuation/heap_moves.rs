//! The winning moves of a heap game, from heaps of any size.

use std::collections::HashSet;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use sprague_core::{Meter, Result};
use sprague_prover::{HeapValues, LinearMove, Theorem};
use sprague_rules::Position;

use super::interface::MovesFound;
use crate::move_automata::sorted;

/// No table reaches this far, so a heap from here on is in the periodic part.
pub(super) const FAR: u64 = 1 << 63;
/// Past this many from one heap, winning moves are not counted.
const MOST_COUNTED: usize = 200_000;
/// If the splits still to come need this many bits, then this many winning ones are enough to show that
/// they recur periodically, beyond any counting.
const ENDLESS_BITS: u64 = 40;
const MOST_COUNTED_IF_ENDLESS: usize = 1000;
/// The memory for remembering one move, apart from its digits.
const BYTES_A_MOVE: u64 = 256;

/// A heap of at most 64 bits that has the same value, as do its neighbours.
pub(super) fn equivalent_heap(heaps: &HeapValues, heap: &BigInt) -> u64 {
    match (heap.to_u64(), heaps.theorem().and_then(Theorem::period)) {
        (Some(heap), _) if heap < FAR => heap,
        (_, Some(proved)) => FAR + ((heap - FAR) % proved.period).to_u64().unwrap_or(0),
        _ => u64::MAX,
    }
}

/// The value of a heap that has been reached.
#[inline]
pub(super) fn value_at(heaps: &HeapValues, heap: u64) -> u16 {
    heaps.sequence().get(heap).expect("the heap was reached")
}

/// The first `listed` moves from `heap` to heaps whose values xor to `target`, in the order of the rules.
pub(super) fn find(
    heaps: &HeapValues,
    heap: &BigInt,
    target: u64,
    listed: usize,
    meter: &Meter,
) -> Result<MovesFound> {
    let mut moves = Vec::new();
    let mut seen = HashSet::new();
    let mut claim = meter.claim("the winning moves");
    for each in heaps.shape().moves() {
        let Some((mut index, last)) = each.indices(heap) else { continue };
        while let Some(found) = next_index(heaps, each, heap, target, index, &last) {
            if let Some(parts) = each.leaves(heap, &found)
                && seen.insert(sorted(&parts))
                && moves.len() < listed
            {
                moves.push(parts.into_iter().map(|heap| Position::of_numbers([heap])).collect());
            }
            let is_endless = (&last - &found).bits() > ENDLESS_BITS;
            let most = if is_endless { MOST_COUNTED_IF_ENDLESS } else { MOST_COUNTED };
            if seen.len() > most && moves.len() == listed {
                return Ok(MovesFound { moves, count: None });
            }
            claim.resize(seen.len() as u64 * (BYTES_A_MOVE + heap.bits() / 2))?;
            meter.check()?;
            index = found + 1;
        }
    }
    Ok(MovesFound { moves, count: Some(seen.len() as u64) })
}

/// The first index from `index` to `last` at which a move's parts have values that xor to `target`.
fn next_index(
    heaps: &HeapValues,
    each: &LinearMove,
    heap: &BigInt,
    target: u64,
    mut index: BigInt,
    last: &BigInt,
) -> Option<BigInt> {
    // After twice this many splits, both heaps have been through a whole period. If none of them hits the
    // target, then none does until the second heap is this small.
    let head = heaps
        .theorem()
        .and_then(Theorem::period)
        .map_or(u64::MAX, |proved| proved.preperiod + proved.period);
    while index <= *last {
        let most_steps = (last - &index).to_u64().unwrap_or(u64::MAX).min(head.saturating_mul(2));
        let starts: Vec<u64> = each
            .parts()
            .iter()
            .map(|part| equivalent_heap(heaps, &part.at(heap, &index)))
            .collect();
        let total_after = |step: u64| {
            let mut total = 0;
            for (start, part) in starts.iter().zip(each.parts()) {
                let heap = start.wrapping_add_signed(step as i64 * part.slope());
                total ^= u64::from(value_at(heaps, heap));
            }
            total
        };
        if let Some(step) = (0..=most_steps).find(|&step| total_after(step) == target) {
            return Some(index + step);
        }
        index = (index + most_steps + 1u8).max(last - head);
    }
    None
}
