//! Each problem's input, read and held to its limits. A count in the input is never trusted to size an
//! allocation.

use std::num::NonZeroU64;

use sprague_core::Result;
use sprague_kernels::coin_row::{MAX_COINS, MAX_VALUE};
use sprague_kernels::split_pairs::Pair;
use sprague_kernels::threshold::{MAX_AMOUNT, MAX_STONES, Rule};

use crate::input::Numbers;

const MAX_RULES: u64 = 100_000;
const MAX_HEAPS: u64 = 10_000_000;

/// The stones and the rules of `threshold`.
pub(super) fn read_threshold(input: &mut Numbers) -> Result<(u64, Vec<Rule>)> {
    let n = input.read(0..=MAX_RULES, || "n, the number of rules".into())?;
    let stones = input.read(0..=MAX_STONES, || "m, the number of stones".into())?;
    let mut rules = Vec::new();
    for i in 1..=n {
        let a = input.read(0..=MAX_STONES, || format!("the threshold a of rule {i} of {n}"))?;
        let b = input.read(1..=MAX_AMOUNT, || format!("the amount b of rule {i} of {n}"))?;
        rules.push((a, b));
    }
    input.finish(n, "rule")?;
    Ok((stones, rules))
}

/// Hands each heap of `nim-count` to `take`.
pub(super) fn read_heaps(
    input: &mut Numbers,
    mut take: impl FnMut(u64) -> Result<()>,
) -> Result<()> {
    let n = input.read(0..=MAX_HEAPS, || "n, the number of heaps".into())?;
    for i in 0..n {
        take(input.read(0..=u64::MAX, move || format!("heap {} of {n}", i + 1))?)?;
    }
    input.finish(n, "heap")
}

/// The number of cases of `split-pairs`.
pub(super) fn read_case_count(input: &mut Numbers) -> Result<u64> {
    input.read(0..=u64::MAX, || "T, the number of cases".into())
}

/// Hands each pair of one case of `split-pairs` to `take`.
pub(super) fn read_pair_case(
    input: &mut Numbers,
    case: u64,
    mut take: impl FnMut(Pair) -> Result<()>,
) -> Result<()> {
    let n = input.read(0..=u64::MAX, || format!("n, the number of heaps in case {case}"))?;
    if n % 2 == 1 {
        let cause = format!("case {case} has an odd number of heaps, {n}; expected an even number");
        return Err(input.error(&format!("{cause}, since heaps come in pairs")));
    }
    for first in (0..n / 2).map(|pair| 2 * pair + 1) {
        let mut pair = [NonZeroU64::MIN; 2];
        for (heap, i) in pair.iter_mut().zip([first, first + 1]) {
            let size =
                input.read(1..=u64::MAX, move || format!("heap {i} of {n} in case {case}"))?;
            // This makes a `NonZeroU64` of the size without testing it again.
            *heap = heap.saturating_add(size - 1);
        }
        take(pair)?;
    }
    Ok(())
}

/// The values of `coin-row`.
pub(super) fn read_coins(input: &mut Numbers) -> Result<Vec<i64>> {
    let n = input.read(0..=MAX_COINS, || "n, the number of coins".into())?;
    let mut coins = Vec::new();
    for i in 1..=n {
        coins.push(input.read(-MAX_VALUE..=MAX_VALUE, || format!("coin {i} of {n}"))?);
    }
    input.finish(n, "coin")?;
    Ok(coins)
}
