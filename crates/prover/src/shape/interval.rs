//! The game in which a move takes from `l` to `r` stones, for any such constants with `1 ≤ l ≤ r`.
//!
//! Its value is `(n mod (l + r)) / l`, rounded down. Write `n = q·(l + r) + m`, and let `v = m / l`. The options of
//! `n` are the heaps from `n - r` to `n - l`.
//!
//! - Those in the same cycle have the remainders from `m - r` to `m - l` that are not negative. Since `m - r < l`,
//!   these have every value below `v`, and none other.
//! - Those in the cycle before have remainders of at least `m + l`, so their values are above `v`.
//!
//! So `v` is the mex. Under misère play the heaps below `l` win, and the next `l` can move only to those, so they
//! lose. The same argument goes on from there: a heap loses when `l ≤ m < 2·l`.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Meter, Quantity, Result, Work};
use sprague_rules::{Game, Play};

use super::linear::{LinearForm, LinearMove};
use super::reader::{Ranges, read_moves};
use crate::theorem::Theorem;

/// Below this, the period is a literal of the rule language.
const LARGEST_AMOUNT: i128 = 1 << 62;

/// A game of one heap whose moves take just the amounts in an interval, with its theorem.
#[derive(Clone, Debug)]
pub struct Interval {
    amounts: RangeInclusive<u64>,
    /// What each move of the rules takes, and whether its loop starts with the most.
    moves: Vec<(Range<u64>, bool)>,
    theorem: Theorem,
}

impl Interval {
    /// `None` unless the rules plainly say so.
    pub fn of(game: &Arc<Game>, meter: &Meter) -> Result<Option<Self>> {
        if !game.is_one_plain_heap() {
            return Ok(None);
        }
        let Some((0, moves)) = read_moves(game, Ranges::Kept, meter)? else { return Ok(None) };
        let Some(ends) = moves.iter().map(amounts).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let Some(amounts) = union(ends.clone()) else { return Ok(None) };
        let moves = moves
            .iter()
            .zip(ends)
            .map(|(each, (least, most))| (least as u64..most as u64 + 1, each.parts[0].index > 0));
        let quantity = if game.play == Play::Misere { Quantity::Outcome } else { Quantity::Grundy };
        let argument = format!(
            "the theorem on taking any amount from {} to {}",
            amounts.start(),
            amounts.end()
        );
        let theorem = Theorem::corollary(game, quantity, None, argument);
        Ok(Some(Self { amounts, moves: moves.collect(), theorem }))
    }

    /// What a move may take.
    pub fn amounts(&self) -> RangeInclusive<u64> {
        self.amounts.clone()
    }

    /// The first `most` of some amounts, in the order of the rules. The stretches are in rising order.
    pub fn in_order(
        &self,
        stretches: &[Range<u64>],
        most: usize,
        meter: &Meter,
    ) -> Result<Vec<u64>> {
        let (mut found, mut claim) = (Vec::new(), meter.claim("the moves"));
        for (place, (own, is_falling)) in self.moves.iter().enumerate() {
            let mut stretches = stretches.to_vec();
            if *is_falling {
                stretches.reverse();
            }
            for stretch in stretches {
                let mut rest = stretch.start.max(own.start)..stretch.end.min(own.end);
                while found.len() < most
                    && let Some(amount) = if *is_falling { rest.next_back() } else { rest.next() }
                {
                    meter.spend(place as Work + 1)?;
                    match self.moves[..place].iter().find(|(earlier, _)| earlier.contains(&amount))
                    {
                        Some((earlier, _)) if *is_falling => rest.end = earlier.start,
                        Some((earlier, _)) => rest.start = earlier.end,
                        None => claim.push(&mut found, amount)?,
                    }
                }
            }
        }
        Ok(found)
    }

    /// The theorem that [`value`](Self::value) is right.
    pub fn theorem(&self) -> &Theorem {
        &self.theorem
    }

    /// The period of the values.
    pub fn period(&self) -> u64 {
        self.amounts.start() + self.amounts.end()
    }

    /// The remainders of the heaps that have a value. Under misère play only those of the losses are known.
    pub fn remainders_of(&self, value: u64) -> Range<u64> {
        let (least, is_misere) =
            (*self.amounts.start(), self.theorem.quantity() == Quantity::Outcome);
        let start = least.saturating_mul(value.saturating_add(is_misere.into()));
        start.min(self.period())..start.saturating_add(least).min(self.period())
    }

    /// The Grundy value of a heap. Under misère play it is 0 for a loss and 1 for a win.
    pub fn value(&self, heap: &BigUint) -> u64 {
        let remainder = u64::try_from(heap % self.period()).expect("it is below the period");
        match self.theorem.quantity() {
            Quantity::Grundy => remainder / self.amounts.start(),
            _ => (!self.remainders_of(0).contains(&remainder)).into(),
        }
    }

    /// The same in the rule language: the value, or for outcomes the condition for a loss.
    pub fn formula(&self, quantity: Quantity) -> String {
        let remainder = format!("{} % {}", self.theorem.game().variables[0].name, self.period());
        let losing = self.remainders_of(0);
        match (quantity, losing.start, losing.end - losing.start) {
            (Quantity::Grundy, _, 1) => remainder,
            (Quantity::Grundy, _, least) => format!("{remainder} / {least}"),
            (_, only, 1) => format!("{remainder} == {only}"),
            (_, 0, _) => format!("{remainder} < {}", losing.end),
            _ => format!("{} <= {remainder} < {}", losing.start, losing.end),
        }
    }
}

/// The least and the greatest amount that a move takes, if it takes each of those from every heap that has it.
/// The greatest is the smaller if the move is never possible.
fn amounts(each: &LinearMove) -> Option<(i128, i128)> {
    let ([part], []) = (&each.parts[..], &each.not_zero[..]) else { return None };
    // The amount is `heap - part`. From here on, the index of a form stands for that.
    let amount = LinearForm::HEAP.plus(-1, *part)?;
    let (mut least, mut most) = (i128::MIN, i128::MAX);
    let mut bounds = Vec::new();
    for &bound in &each.at_least_zero {
        bounds.push(match amount.index {
            0 => bound,
            sign @ (-1 | 1) => bound
                .plus(-sign * bound.index, amount)?
                .plus(sign * bound.index, LinearForm::INDEX)?,
            _ => return None,
        });
    }
    if amount.index == 0 {
        least = amount.as_constant().filter(|_| !each.has_index)?;
        most = least;
    }
    for bound in bounds.iter().filter(|bound| bound.heap == 0) {
        match bound.index {
            0 if bound.constant < 0 => return Some((1, 0)),
            0 => {}
            1.. => least = least.max(-bound.constant.div_euclid(bound.index)),
            _ => most = most.min(bound.constant.div_euclid(-bound.index)),
        }
    }
    if least > most {
        return Some((1, 0));
    }
    // Every other bound must hold as soon as the heap has the amount, and go on holding.
    let holds_at = |bound: &LinearForm, amount: i128| {
        (bound.heap + bound.index).checked_mul(amount).is_some_and(|sum| sum >= -bound.constant)
    };
    let is_implied = |bound: &LinearForm| {
        bound.heap == 0 || bound.heap > 0 && holds_at(bound, least) && holds_at(bound, most)
    };
    (least >= 1 && most < LARGEST_AMOUNT && bounds.iter().all(is_implied)).then_some((least, most))
}

/// The union of some intervals, if that is one interval.
fn union(mut intervals: Vec<(i128, i128)>) -> Option<RangeInclusive<u64>> {
    intervals.retain(|(least, most)| least <= most);
    intervals.sort_unstable();
    let (least, mut most) = *intervals.first()?;
    for (start, end) in intervals {
        if start > most + 1 {
            return None;
        }
        most = most.max(end);
    }
    Some(least as u64..=most as u64)
}
