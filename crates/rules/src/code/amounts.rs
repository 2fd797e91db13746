//! The codes that list amounts: `sub:1,3,4` and `allbut:2,3`.

use sprague_core::numeral;

use super::{Written, one_of};
use crate::source::Checked;
use crate::{Diagnostic, Span};

const LISTS: &str = "list the amounts, each at least 1, as in `sub:1,3,4` or `allbut:2,3`";
const MAX_AMOUNTS: usize = 50_000;
const MAX_AMOUNT: i64 = 1_000_000_000_000_000_000;

/// Reads a list that is `start` bytes into the code, and sorts it.
pub(super) fn read(list: &str, mut start: usize) -> Checked<Vec<i64>> {
    let mut amounts = Vec::new();
    for item in list.split(',') {
        let error =
            |cause| Diagnostic::new(Span { start, end: start + item.len() }, cause).help(LISTS);
        amounts.push(match numeral::parse(item.trim()).map(i64::try_from) {
            _ if amounts.len() == MAX_AMOUNTS => {
                return Err(error("a list has at most 50,000 amounts"));
            }
            Ok(Ok(amount @ 1..=MAX_AMOUNT)) => amount,
            Ok(_) => return Err(error("an amount is from 1 to 10^18")),
            Err(_) => return Err(error("expected an amount")),
        });
        start += item.len() + 1;
    }
    amounts.sort_unstable();
    amounts.dedup();
    Ok(amounts)
}

pub(super) fn only(amounts: &[i64]) -> Written {
    Written {
        words: format!("take {}", one_of(amounts)),
        moves: format!("move n - k for k in {amounts:?}\n"),
    }
}

/// A move for each stretch of allowed amounts, since each then sweeps a line.
pub(super) fn all_but(banned: &[i64]) -> Written {
    let starts = [1].into_iter().chain(banned.iter().map(|amount| amount + 1));
    let ends = banned.iter().map(|amount| Some(amount - 1)).chain([None]);
    let moves = starts.zip(ends).filter_map(|(first, last)| match last {
        Some(last) => {
            (first <= last).then(|| format!("move n - k for k in {first}..min({last}, n)\n"))
        }
        None => Some(format!("move n - k for k in {first}..n\n")),
    });
    Written { words: format!("take any number but {}", one_of(banned)), moves: moves.collect() }
}
