//! The four contest games, on plain numbers.

use pyo3::prelude::*;
use sprague::nim_count::{self, Count};
use sprague::{coin_row, split_pairs, threshold};

use crate::budget::Budget;
use crate::failure::{Failure, Result};
use crate::integers::{check_order, read_each, read_list, read_small};
use crate::terms::{outcome_name, to_score};

fn read_pairs(pairs: &Bound<'_, PyAny>) -> Result<Vec<(u64, u64)>> {
    read_each(pairs, |pair| {
        check_order(pair, "two ints")?;
        match read_list(pair)?[..] {
            [first, second] => Ok((first, second)),
            _ => Err(Failure::input("expected a pair of ints")),
        }
    })
}

fn read_coins(coins: &Bound<'_, PyAny>) -> Result<Vec<i64>> {
    check_order(coins, "the coins")?;
    read_list(coins)
}

#[pyfunction]
pub(crate) fn threshold_outcome(
    stones: &Bound<'_, PyAny>,
    rules: &Bound<'_, PyAny>,
    budget: &Budget,
) -> Result<&'static str> {
    let (py, stones, rules) = (stones.py(), read_small(stones)?, read_pairs(rules)?);
    budget.run(py, |budget| Ok(outcome_name(threshold::outcome(stones, &rules, budget)?)))
}

#[pyfunction]
pub(crate) fn threshold_winning_amounts(
    stones: &Bound<'_, PyAny>,
    rules: &Bound<'_, PyAny>,
    budget: &Budget,
) -> Result<Vec<u64>> {
    let (py, stones, rules) = (stones.py(), read_small(stones)?, read_pairs(rules)?);
    budget.run(py, |budget| Ok(threshold::winning_amounts(stones, &rules, budget)?))
}

/// A count as `factor` and `exponent`, which stand for `factor << exponent`.
fn as_pair(count: Count) -> (u128, u64) {
    (count.factor(), count.exponent())
}

#[pyfunction]
pub(crate) fn nim_count_lost_openings(heaps: &Bound<'_, PyAny>) -> Result<(u128, u64)> {
    let (py, heaps) = (heaps.py(), read_list(heaps)?);
    Ok(py.detach(|| as_pair(nim_count::lost_openings(heaps))))
}

#[pyfunction]
pub(crate) fn nim_count_shares(heaps: &Bound<'_, PyAny>) -> Result<Vec<(u128, u64)>> {
    let (py, heaps) = (heaps.py(), read_list(heaps)?);
    Ok(py.detach(|| nim_count::shares(&heaps).into_iter().map(as_pair).collect()))
}

#[pyfunction]
pub(crate) fn split_pairs_grundy(pairs: &Bound<'_, PyAny>) -> Result<u64> {
    Ok(split_pairs::grundy(read_pairs(pairs)?)?.get())
}

/// The pair, the heap of it that is discarded, and what the other becomes.
type Split = (usize, usize, (u64, u64));

#[pyfunction]
pub(crate) fn split_pairs_winning_move(pairs: &Bound<'_, PyAny>) -> Result<Option<Split>> {
    let split = split_pairs::winning_move(&read_pairs(pairs)?)?;
    Ok(split.map(|split| (split.pair, split.discard, split.into)))
}

#[pyfunction]
pub(crate) fn coin_row_score<'py>(
    coins: &Bound<'py, PyAny>,
    budget: &Budget,
) -> Result<Bound<'py, PyAny>> {
    let (py, coins) = (coins.py(), read_coins(coins)?);
    Ok(to_score(py, budget.run(py, |budget| Ok(coin_row::score(&coins, budget)?))?)?)
}

#[pyfunction]
pub(crate) fn coin_row_best_play<'py>(
    coins: &Bound<'py, PyAny>,
    budget: &Budget,
) -> Result<(Bound<'py, PyAny>, Vec<usize>)> {
    let (py, coins) = (coins.py(), read_coins(coins)?);
    let (score, turns) = budget.run(py, |budget| Ok(coin_row::best_play(&coins, budget)?))?;
    Ok((to_score(py, score)?, turns))
}
