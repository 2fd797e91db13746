//! What a valuation can do, and the plain way to do each thing.

use std::borrow::Borrow;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use sprague_core::{Error, Meter, Nimber, Outcome, Quantity, Result, Work};
use sprague_engine::{Query, Region, Solution, Summary, Table, Verdict};
use sprague_prover::Theorem;
use sprague_rules::{Evaluator, Game, Position, Sum};

use super::census::Census;
use super::translation::as_bag;
use crate::form::READING_WORK;
use crate::referee::Referee;

/// How far along a range a loss is sought, one position at a time.
pub const LONGEST_SCAN: u64 = 1 << 15;
/// The most moves from one part that are looked at one by one.
const MOST_MOVES_LISTED: usize = 200_000;
/// From a huge part fewer are looked at, so that they have about this many bits in all.
const MOST_BITS_LISTED: u64 = 1 << 26;
/// The work of making a position from one word of its key.
const WORD_WORK: Work = 30;
const POSITIONS_BETWEEN_REPORTS: u64 = 1024;

/// What the values of a [`Valuation`] rest on.
#[derive(Clone, Debug)]
pub enum Basis {
    /// They were computed from the rules.
    Computed,
    /// This theorem gives them.
    Proved(Theorem),
    /// A law that is not proved gives them.
    Conjectured,
}

/// The first moves from one part to a given value.
#[derive(Clone, Debug, Default)]
pub struct MovesFound {
    /// What each of them leaves.
    pub moves: Vec<Vec<Position>>,
    /// How many there are in all, if that is within reach.
    pub count: Option<u64>,
}

/// The values of the positions that a question needs, with their evidence.
///
/// Only [`value`](Self::value) is essential. The other questions have plain answers in terms of it, which
/// an implementation replaces where it knows a quicker way.
pub trait Valuation: Send + Sync {
    /// The game.
    fn game(&self) -> &Arc<Game>;

    /// Whether it gives Grundy values or only outcomes.
    fn quantity(&self) -> Quantity;

    /// How sure it is.
    fn basis(&self) -> Basis;

    /// How the values were found, for people.
    fn method(&self) -> String;

    /// A position's Grundy value. An outcome is 0 for a loss, 1 for a win and 2 for a draw.
    fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint>;

    /// What is known of a position. In a scoring game this has the totals, and the value is the outcome.
    fn verdict(&self, position: &Position, meter: &Meter) -> Result<Verdict> {
        Ok(verdict(&self.value(position, meter)?, self.quantity()))
    }

    /// The same for a sum. It is an error if some part is past what the valuation knows.
    fn verdict_of_parts(&self, parts: &[Position], meter: &Meter) -> Result<Verdict> {
        if self.is_of_sums() {
            let model =
                parts.first().ok_or_else(|| Error::out_of_reach("a law of sums needs a part"))?;
            return self.verdict(&as_bag(model, parts)?, meter);
        }
        if let [part] = parts {
            return self.verdict(part, meter);
        }
        if self.quantity() != Quantity::Grundy {
            return Err(Error::out_of_reach("a sum needs the Grundy values of its parts"));
        }
        verdict_by_xor(self, parts, meter)
    }

    /// The same, for a sum that is one row of words.
    fn verdict_of_sum(&self, sum: &Sum, meter: &Meter) -> Result<Verdict> {
        verdict_by_parts(self, sum, meter)
    }

    /// The solution of a sum, if that is not found by the xor of the values and [`moves_to`](Self::moves_to).
    fn solve_in_its_own_way(
        &self,
        _parts: &[Position],
        _query: Query,
        _meter: &Meter,
    ) -> Option<Result<Solution<Position>>> {
        None
    }

    /// Whether the positions that it values are whole sums, each [as a bag](super::as_bag).
    fn is_of_sums(&self) -> bool {
        false
    }

    /// Whether [`moves_to`](Self::moves_to) can be relied on. If not, only a short search seeks the moves.
    fn can_list_moves(&self) -> bool {
        true
    }

    /// At most `listed` of the moves from `part` to parts whose values xor to `target`.
    fn moves_to(
        &self,
        part: &Position,
        target: &BigUint,
        listed: usize,
        meter: &Meter,
    ) -> Result<MovesFound> {
        moves_by_listing(self, part, target, listed, meter)
    }

    /// The table of a region, as Grundy values or as outcomes.
    fn table(&self, region: &Region, quantity: Quantity, meter: &Meter) -> Result<Table> {
        table_by_position(self, region, quantity, meter)
    }

    /// The summary of a region. `None` if it knows no way but to make the table.
    fn summary(
        &self,
        _region: &Region,
        _quantity: Quantity,
        _meter: &Meter,
    ) -> Result<Option<Summary>> {
        Ok(None)
    }

    /// The positions of a region with an automaton of their values, if it can give one.
    fn census(&self, _region: &Region, _meter: &Meter) -> Result<Option<Census>> {
        Ok(None)
    }

    /// The least value of `variable`, from its own to the end of its range, at which `position` loses.
    /// Variables that take their defaults follow it. `None` if none is found soon.
    fn next_loss(
        &self,
        region: &Region,
        position: &Position,
        variable: usize,
        meter: &Meter,
    ) -> Result<Option<BigInt>> {
        let game = self.game();
        let evaluator = &mut Evaluator::new(game, meter);
        let mut offsets: Vec<BigInt> = region.offsets(position).map(BigInt::from).collect();
        let Some((axis, (_, first, last))) =
            region.ranges().enumerate().find(|(_, range)| range.0 == variable)
        else {
            return Ok(None);
        };
        for _ in 0..=LONGEST_SCAN {
            let number = first + &offsets[axis];
            if number > *last {
                break;
            }
            let position = region.position_at(offsets.iter().cloned(), game, evaluator)?;
            if game.why_not_a_position(&position, evaluator)?.is_none()
                && self.value(&position, meter)? == BigUint::ZERO
            {
                return Ok(Some(number));
            }
            offsets[axis] += 1;
        }
        Ok(None)
    }
}

/// The verdict that a value of `quantity` stands for. A Grundy value past 64 bits is only a win.
pub fn verdict(value: &BigUint, quantity: Quantity) -> Verdict {
    match (u64::try_from(value), quantity) {
        (Ok(value), Quantity::Grundy) => Verdict::Grundy(Nimber::new(value)),
        (Ok(0), _) => Verdict::Outcome(Outcome::Loss),
        (Ok(2), _) => Verdict::Outcome(Outcome::Draw),
        _ => Verdict::Outcome(Outcome::Win),
    }
}

/// Reads the verdict of a sum, one position at a time.
pub(super) fn verdict_by_parts(
    valuation: &(impl Valuation + ?Sized),
    sum: &Sum,
    meter: &Meter,
) -> Result<Verdict> {
    meter.spend(WORD_WORK * sum.0.len() as Work)?;
    let game = valuation.game();
    if valuation.quantity() == Quantity::Grundy
        && !valuation.is_of_sums()
        && sum.part_count(game) > 1
    {
        // A million parts take far less memory one at a time.
        return verdict_by_xor(valuation, sum.keys(game).map(|key| game.position_of(key)), meter);
    }
    valuation.verdict_of_parts(&sum.positions(game), meter)
}

fn verdict_by_xor(
    valuation: &(impl Valuation + ?Sized),
    parts: impl IntoIterator<Item = impl Borrow<Position>>,
    meter: &Meter,
) -> Result<Verdict> {
    let mut total = BigUint::ZERO;
    for part in parts {
        meter.spend(READING_WORK)?;
        total ^= valuation.value(part.borrow(), meter)?;
    }
    Ok(verdict(&total, Quantity::Grundy))
}

/// Finds the moves to a value by going through the first of all the moves.
pub(super) fn moves_by_listing(
    valuation: &(impl Valuation + ?Sized),
    part: &Position,
    target: &BigUint,
    listed: usize,
    meter: &Meter,
) -> Result<MovesFound> {
    moves_where(valuation.game(), part, listed, meter, &|to| {
        let mut total = BigUint::ZERO;
        for part in to {
            total ^= valuation.value(part, meter)?;
        }
        Ok(total == *target)
    })
}

/// Finds the moves whose results pass a test, by going through the first of all the moves.
pub(super) fn moves_where(
    game: &Arc<Game>,
    part: &Position,
    listed: usize,
    meter: &Meter,
    is_good: &dyn Fn(&[Position]) -> Result<bool>,
) -> Result<MovesFound> {
    let most = MOST_MOVES_LISTED.min((MOST_BITS_LISTED / part.bits().max(1)) as usize);
    let choices = Referee::new(game.clone()).choices(part, most, meter)?;
    let mut moves = Vec::new();
    for (_, to) in choices.moves {
        meter.check()?;
        if is_good(&to)? {
            moves.push(to);
        }
    }
    let count = choices.whole.then_some(moves.len() as u64);
    moves.truncate(listed);
    Ok(MovesFound { moves, count })
}

/// Makes a table by reading one value after another.
pub(super) fn table_by_position(
    valuation: &(impl Valuation + ?Sized),
    region: &Region,
    quantity: Quantity,
    meter: &Meter,
) -> Result<Table> {
    let game = valuation.game();
    let evaluator = &mut Evaluator::new(game, meter);
    let mut table = Table::blank(region, quantity, valuation.method(), meter)?;
    let total = table.lengths.iter().product();
    for (done, place) in (0..).zip(table.places()) {
        if done % POSITIONS_BETWEEN_REPORTS == 0 {
            meter.progress(done, Some(total), "positions")?;
        }
        let position = region.position(&place, game, evaluator)?;
        if game.why_not_a_position(&position, evaluator)?.is_some() {
            continue;
        }
        let verdict = valuation.verdict(&position, meter)?;
        let fits = verdict.grundy().is_some_and(|value| i64::try_from(value.get()).is_ok());
        if quantity == Quantity::Grundy && !fits {
            return Err(Error::out_of_reach(
                "a table holds values of at most 63 bits; `solve` gives larger ones",
            ));
        }
        table.set(&place, verdict)?;
    }
    Ok(table)
}
