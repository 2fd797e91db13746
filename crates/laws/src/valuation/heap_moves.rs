//! The winning moves of a heap game, from heaps of any size.

use std::collections::HashSet;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use sprague_core::{Meter, Result};
use sprague_kernels::sequence::Period;
use sprague_prover::{LinearMove, Shape};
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
/// A heap of more bits than this has too many splits for the evaluator to go through.
const LISTED_HEAP_BITS: u64 = 15;
/// The memory for remembering one move, apart from its digits.
const BYTES_A_MOVE: u64 = 256;

/// A heap of at most 64 bits that has the same value, as do its neighbours.
pub(super) fn equivalent_heap(proved: Option<Period>, heap: &BigInt) -> u64 {
    match (heap.to_u64(), proved) {
        (Some(heap), _) if heap < FAR => heap,
        (_, Some(proved)) => FAR + ((heap - FAR) % proved.period).to_u64().unwrap_or(0),
        _ => u64::MAX,
    }
}

/// The moves that were `found`, or the same from `by_listing` if only that has the order of the rules.
pub(super) fn in_order_of_rules(
    found: MovesFound,
    shape: &Shape,
    part: &Position,
    by_listing: impl FnOnce() -> Result<MovesFound>,
) -> Result<MovesFound> {
    let has_few_moves = !shape.game().splits() || part.bits() <= LISTED_HEAP_BITS;
    if shape.is_as_written() || found.moves.is_empty() || !has_few_moves {
        return Ok(found);
    }
    let in_order = by_listing()?;
    Ok(if in_order.count.is_some() { in_order } else { found })
}

/// The first `listed` moves from `heap` that leave good heaps, in the order of the shape's moves. `is_good` is
/// given [equivalent heaps](equivalent_heap), and must be the same for those.
pub(super) fn find(
    shape: &Shape,
    proved: Option<Period>,
    heap: &BigInt,
    is_good: &impl Fn(&[u64]) -> bool,
    listed: usize,
    meter: &Meter,
) -> Result<MovesFound> {
    let mut moves = Vec::new();
    let mut seen = HashSet::new();
    let mut claim = meter.claim("the winning moves");
    for each in shape.moves() {
        let Some((mut index, last)) = each.indices(heap) else { continue };
        while let Some(found) = next_index(proved, each, heap, is_good, index, &last) {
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

/// The first index from `index` to `last` at which a move leaves good heaps.
fn next_index(
    proved: Option<Period>,
    each: &LinearMove,
    heap: &BigInt,
    is_good: &impl Fn(&[u64]) -> bool,
    mut index: BigInt,
    last: &BigInt,
) -> Option<BigInt> {
    // After twice this many splits, both heaps have been through a whole period. If none of them is
    // good, then none is until the second heap is this small.
    let head = proved.map_or(u64::MAX, |proved| proved.preperiod + proved.period);
    while index <= *last {
        let most_steps = (last - &index).to_u64().unwrap_or(u64::MAX).min(head.saturating_mul(2));
        let mut left: Vec<u64> = each
            .parts()
            .iter()
            .map(|part| equivalent_heap(proved, &part.at(heap, &index)))
            .collect();
        for step in 0..=most_steps {
            if is_good(&left) {
                return Some(index + step);
            }
            for (heap, part) in left.iter_mut().zip(each.parts()) {
                *heap = heap.wrapping_add_signed(part.slope());
            }
        }
        index = (index + most_steps + 1u8).max(last - head);
    }
    None
}
