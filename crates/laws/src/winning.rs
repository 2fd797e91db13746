//! The winning moves of a recognised game, from heaps of any size.

use std::collections::HashSet;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use sprague_core::{Meter, Result};

use crate::heaps::Heaps;
use crate::referee::sorted;
use crate::shape::Case;

/// Past this many from one heap, winning moves are not counted.
const MOST_COUNTED: usize = 200_000;

/// The first `listed` moves from `heap` to heaps whose values xor to `target`, in the order of the
/// rules, and how many there are in all.
pub(crate) fn moves(
    cases: &[Case],
    heaps: &Heaps,
    heap: &BigInt,
    target: u64,
    listed: usize,
    meter: &Meter,
) -> Result<(Vec<Vec<BigInt>>, Option<u64>)> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut claim = meter.claim("the winning moves");
    // Once both heaps are in the periodic part, so long a run with no winning move means that none follows.
    let patience =
        heaps.sequence().proved().map_or(u64::MAX, |proved| proved.preperiod + proved.period);
    for case in cases {
        let Some((mut index, last)) = case.indices(heap) else { continue };
        while index <= last {
            let run = (&last - &index).to_u64().unwrap_or(u64::MAX).min(patience.saturating_mul(2));
            let starts: Vec<u64> =
                case.parts.iter().map(|part| heaps.reduced(&part.at(heap, &index))).collect();
            let value = |step: u64| {
                starts.iter().zip(&case.parts).fold(0, |xor, (start, part)| {
                    xor ^ heaps.value(start.wrapping_add_signed(step as i64 * part.index as i64))
                })
            };
            let Some(step) = (0..=run).find(|&step| value(step) == target) else {
                index = (&index + run + 1u8).max(&last - patience);
                continue;
            };
            index += step;
            if let Some(parts) = case.leaves(heap, &index)
                && seen.insert(sorted(&parts))
                && found.len() < listed
            {
                found.push(parts);
            }
            // A huge heap with this many winning splits has them periodically, beyond any counting.
            let most = if (&last - &index).bits() > 40 { 1000 } else { MOST_COUNTED };
            if seen.len() > most && found.len() == listed {
                return Ok((found, None));
            }
            claim.resize(seen.len() as u64 * (256 + heap.bits() / 2))?;
            meter.check()?;
            index += 1;
        }
    }
    Ok((found, Some(seen.len() as u64)))
}
