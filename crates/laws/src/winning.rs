//! The winning moves of a recognised game, from heaps of any size.

use std::collections::HashSet;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};
use sprague_core::{Meter, Result};

use crate::heaps::Heaps;
use crate::shape::{Case, Form};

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
        let at =
            |form: &Form, index: &BigInt| heap * form.heap + index * form.index + form.constant;
        let Some((mut index, last)) = index_range(case, heap) else { continue };
        while index <= last {
            let run = (&last - &index).to_u64().unwrap_or(u64::MAX).min(patience.saturating_mul(2));
            let starts: Vec<u64> =
                case.parts.iter().map(|part| heaps.reduced(&at(part, &index))).collect();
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
            let parts: Vec<BigInt> = case.parts.iter().map(|part| at(part, &index)).collect();
            let mut multiset = parts.clone();
            multiset.sort_unstable();
            if case.not_zero.iter().all(|form| !at(form, &index).is_zero())
                && seen.insert(multiset)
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

/// The values of the index that the case's bounds allow; just 0 if it has no index.
fn index_range(case: &Case, heap: &BigInt) -> Option<(BigInt, BigInt)> {
    let (mut firsts, mut lasts) = (Vec::new(), Vec::new());
    for form in &case.at_least_zero {
        let rest = heap * form.heap + form.constant;
        match form.index {
            0 if rest.is_negative() => return None,
            0 => {}
            1.. => firsts.push(-rest.div_floor(&form.index.into())),
            _ => lasts.push(rest.div_floor(&(-form.index).into())),
        }
    }
    Some((
        firsts.into_iter().max().unwrap_or_default(),
        lasts.into_iter().min().unwrap_or_default(),
    ))
}
