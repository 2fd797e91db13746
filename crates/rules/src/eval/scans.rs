//! The functions that laws over lists are made of. Each takes one pass over its list, or one sort.

use std::collections::HashMap;

use crate::ir::Scan;
use crate::{Arithmetic, Undefined, Value};

/// Applies `scan` to the items of a list or a text. Some scans take a `second` argument.
pub(super) fn apply(
    scan: Scan,
    list: &[Value],
    second: Option<&Value>,
) -> Result<Value, Undefined> {
    let numbers = list.iter().map(Value::number);
    let count = |count: usize| Value::Number(count as i64);
    Ok(match scan {
        Scan::Counts => counts(list).into_iter().collect(),
        Scan::EveryOther => {
            let first = u64::try_from(second.map_or(0, Value::number))
                .map_err(|_| Undefined::Because("`every_other` from a negative place"))?;
            let first = usize::try_from(first).unwrap_or(usize::MAX);
            list.iter().skip(first).step_by(2).cloned().collect()
        }
        Scan::Find => count(list.iter().take_while(|&item| Some(item) != second).count()),
        Scan::Gaps => {
            let gap = |(a, b)| Arithmetic::Subtract.apply(b, a);
            numbers.clone().zip(numbers.skip(1)).map(gap).collect::<Result<_, _>>()?
        }
        Scan::Inversions => Value::Number(sort_and_count_inversions(&mut list.to_vec())),
        Scan::Leading => count(numbers.take_while(|&number| number != 0).count()),
        Scan::Mex => {
            let mut is_present = vec![false; list.len()];
            for number in numbers.filter(|number| (0..list.len() as i64).contains(number)) {
                is_present[number as usize] = true;
            }
            count(is_present.into_iter().take_while(|&is_present| is_present).count())
        }
        Scan::NimProduct => {
            let natural = |number: i64| {
                u64::try_from(number)
                    .map_err(|_| Undefined::Because("the nim product of a negative number"))
            };
            let product = numbers
                .map(natural)
                .try_fold(1, |product, factor| Ok(nim_product(product, factor?, u64::BITS)))?;
            Value::Number(product.try_into().map_err(|_| Undefined::Overflow)?)
        }
        Scan::PrefixSums => {
            let mut total = 0;
            let add = |number| Arithmetic::Add.apply(total, number).inspect(|&sum| total = sum);
            numbers.map(add).collect::<Result<_, _>>()?
        }
        Scan::Reduced => {
            let mut stack = Vec::new();
            for item in list {
                if stack.pop_if(|top| top == item).is_none() {
                    stack.push(item.clone());
                }
            }
            Value::Items(stack.into())
        }
        Scan::RunLengths => {
            let runs = list.chunk_by(PartialEq::eq);
            let wanted = runs.filter(|run| second.is_none_or(|item| run[0] == *item));
            wanted.map(|run| count(run.len())).collect()
        }
    })
}

/// Conway's product of two nimbers that have at most `bits` bits, which is a power of two.
///
/// With `F = 2^(bits / 2)`, a nimber is `high·F + low`, and `F·F = F + F/2`.
fn nim_product(a: u64, b: u64, bits: u32) -> u64 {
    if a <= 1 || b <= 1 {
        return a * b;
    }
    let half = bits / 2;
    let [(a_high, a_low), (b_high, b_low)] = [a, b].map(|each| (each >> half, each % (1 << half)));
    let lows = nim_product(a_low, b_low, half);
    let highs = nim_product(a_high, b_high, half);
    let all = nim_product(a_high ^ a_low, b_high ^ b_low, half);
    (all ^ lows) << half | (lows ^ nim_product(highs, 1 << (half - 1), half))
}

/// How often each different item occurs, in the order in which they first do.
fn counts(list: &[Value]) -> Vec<i64> {
    let mut places = HashMap::new();
    let mut counts = Vec::new();
    for item in list {
        let place = *places.entry(item).or_insert(counts.len());
        if place == counts.len() {
            counts.push(0);
        }
        counts[place] += 1;
    }
    counts
}

/// Sorts by merging, and returns how many pairs had the larger item first.
fn sort_and_count_inversions(items: &mut [Value]) -> i64 {
    if items.len() < 2 {
        return 0;
    }
    let (left, right) = items.split_at_mut(items.len() / 2);
    let mut inversions = sort_and_count_inversions(left) + sort_and_count_inversions(right);
    let mut not_larger = 0;
    for item in right.iter() {
        not_larger += left[not_larger..].iter().take_while(|&other| other <= item).count();
        inversions += (left.len() - not_larger) as i64;
    }
    // The standard sort sees the two sorted halves, and only merges them.
    items.sort();
    inversions
}
