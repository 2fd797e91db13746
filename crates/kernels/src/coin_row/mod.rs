//! The coin row: take from the front, first 1 or 2 coins, then up to twice the number just taken.
//!
//! Let `best(i, j)` be the mover's total from coin `i` on, when `j` coins were just taken. It is
//! the sum of those coins less the least `best(i + k, k)` over `k ≤ 2j`: a running minimum along
//! each row `i`. Only about `n²/8` states are both reachable and short of "may take everything".
//! Each is read once, by row `i - j`, so no more than `n²/40` are ever kept.

mod choices;
mod columns;
mod sweep;
#[cfg(test)]
mod tests;

use sprague_core::{Error, Meter, Result, Score};

use crate::vector::Vectors;
use choices::Choices;
use sweep::first_total;

/// The longest row.
pub const MAX_COINS: u64 = 100_000;
/// The largest value of a coin, positive or negative.
pub const MAX_VALUE: i64 = 1_000_000_000_000;

/// Both players' totals under best play.
pub fn score(coins: &[i64], meter: &Meter) -> Result<Score> {
    check(coins)?;
    solve(coins, None, Vectors::detect(), meter)
}

/// The totals, and how many coins each turn of best play takes: the fewest, where there is a tie.
pub fn best_play(coins: &[i64], meter: &Meter) -> Result<(Score, Vec<usize>)> {
    check(coins)?;
    let mut choices = Choices::new(coins.len(), meter)?;
    let score = solve(coins, Some(&mut choices), Vectors::detect(), meter)?;
    Ok((score, choices.line()))
}

fn check(coins: &[i64]) -> Result<()> {
    if coins.len() as u64 > MAX_COINS {
        return Err(Error::input(format!(
            "{} coins are past the limit of {MAX_COINS}",
            coins.len()
        )));
    }
    match coins.iter().find(|coin| !(-MAX_VALUE..=MAX_VALUE).contains(coin)) {
        Some(coin) => Err(Error::input(format!("a coin of {coin} is past the limit of ±10^12"))),
        None => Ok(()),
    }
}

fn solve(
    coins: &[i64],
    choices: Option<&mut Choices>,
    vectors: Vectors,
    meter: &Meter,
) -> Result<Score> {
    // Every state is the sum of some of the coins, so these two bound them all.
    let gains: i64 = coins.iter().filter(|&&coin| coin > 0).sum();
    let debts: i64 = coins.iter().filter(|&&coin| coin < 0).sum();
    let first = if gains.max(-debts) < i32::MAX.into() {
        first_total::<i32>(coins, choices, vectors, meter)?
    } else {
        first_total::<i64>(coins, choices, vectors, meter)?
    };
    Ok(Score::new(first, gains + debts - first))
}

/// The rows from which play can take `k` of `n` coins in one turn.
///
/// Turns at most double, so `k - 2` coins must have gone before one that takes `k`.
fn rows_taking(k: usize, n: usize) -> std::ops::Range<usize> {
    k.saturating_sub(2)..(n + 1).saturating_sub(k)
}

/// The most coins that one turn can take.
fn longest_turn(n: usize) -> usize {
    (n / 2 + 1).min(n)
}
