//! Tables and their summaries: from a kernel, a proved law or the engine.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};
use sprague_core::{Error, ErrorKind, Meter, Result};
use sprague_engine::{
    self as engine, Axis, Quantity, Region, Summary, Table, Verdict, kind_of_table,
};
use sprague_rules::Game;

use crate::beyond::naturals;
use crate::heaps::{FAR, Heaps};
use crate::shape::Shape;

use super::trust::Guess;
use super::{SMALL_BITS, Sought, verdict};

/// A kernel's value takes 16 bits and the engine's outcome 2, so past this the engine makes the table.
const MOST_OUTCOMES: u64 = 1 << 26;

/// The heaps of a region that has one range, from the first that is a position.
pub(super) fn heap_range(game: &Game, region: &Region) -> Option<(BigInt, BigInt)> {
    match &region.0[..] {
        [Axis::Range(first, last)] if game.is_numeric() && *last >= 1.into() => {
            Some((first.clone(), last.clone()))
        }
        [Axis::Fixed(field)] => field
            .number()
            .filter(|&heap| *heap >= 1.into())
            .map(|heap| (heap.clone(), heap.clone())),
        _ => None,
    }
}

/// A recognised game's values as far as `last`, with its least heap.
pub(super) fn reached(
    game: &Game,
    last: &BigInt,
    of: Quantity,
    meter: &Meter,
) -> Result<Option<(Heaps, u64)>> {
    let Some(shape) = Shape::of(game, meter) else { return Ok(None) };
    let mut heaps = Heaps::new(game, &shape, of == Quantity::Outcome, meter);
    let most = if of == Quantity::Outcome && last.bits() < 38 { MOST_OUTCOMES } else { u64::MAX };
    let known = heaps.reach(last, most).map_err(|error| heaps.so_far(&error))?;
    Ok(known.then_some((heaps, shape.floor)))
}

/// The bits of the box that reaches from zero to the far corner of a region.
pub(super) fn extent(region: &Region) -> u64 {
    let bits = |axis: &Axis| match axis {
        Axis::Range(_, last) => last.bits(),
        Axis::Fixed(field) => field.number().map_or(0, BigInt::bits),
        Axis::Default => 0,
    };
    region.0.iter().map(bits).sum()
}

/// A small table far from zero, a position at a time from a proved automaton.
fn far_table(game: &Game, region: &Region, of: Quantity, meter: &Meter) -> Option<Result<Table>> {
    (game.is_numeric()
        && extent(region) > 32
        && region.lengths().ok()?.iter().product::<u64>() <= 1 << 20)
        .then_some(())?;
    let law = Sought::default().proved_law(game, of, false, meter)?.clone();
    let evaluator = &mut sprague_rules::Evaluator::new(game, meter);
    Some(Table::blank(region, of, law.method(), meter).and_then(|mut table| {
        for place in table.places() {
            let position = region.position(&place, game, evaluator)?;
            let (None, Some(numbers)) =
                (game.why_not_a_position(&position, evaluator)?, naturals(&position))
            else {
                continue;
            };
            let value = law.value(&numbers, meter)?;
            (of == Quantity::Outcome || value.bits() < 64).then_some(()).ok_or_else(too_large)?;
            table.set(&place, law.verdict(&value))?;
        }
        Ok(table)
    }))
}

fn too_large() -> Error {
    Error::new(
        ErrorKind::OutOfReach,
        "a table holds values of at most 63 bits; `solve` gives larger ones",
    )
}

/// Computes a table. If `trusting`, a conjectured period may answer for large heaps.
pub fn tabulate(
    game: &Game,
    region: &Region,
    wanted: Option<Quantity>,
    trusting: bool,
    meter: &Meter,
) -> Result<Table> {
    let table = by_best_method(game, region, wanted, trusting, meter)?;
    if table.rows(game, |_| true).next().is_none() {
        let evaluator = &mut sprague_rules::Evaluator::new(game, meter);
        let position = region.position(&vec![0; table.lengths.len()], game, evaluator)?;
        let (at, why) = (
            game.describe(&position),
            game.why_not_a_position(&position, evaluator)?.unwrap_or_default(),
        );
        return Err(Error::input(format!(
            "no position of the game is in this range; at {at} {why}"
        )));
    }
    Ok(table)
}

fn by_best_method(
    game: &Game,
    region: &Region,
    wanted: Option<Quantity>,
    trusting: bool,
    meter: &Meter,
) -> Result<Table> {
    let (of, lengths) = (kind_of_table(game, wanted)?, region.lengths()?);
    let Some((first, last)) = heap_range(game, region) else {
        return far_table(game, region, of, meter)
            .unwrap_or_else(|| engine::tabulate(game, region, wanted, meter));
    };
    let fill = |of, method, verdict: &dyn Fn(u64) -> Result<Option<Verdict>>| {
        let (mut table, len) = (Table::blank(region, of, method, meter)?, lengths.iter().product());
        for offset in 0..len {
            if offset % (1 << 16) == 0 {
                meter.progress(offset, Some(len), "heaps")?;
            }
            verdict(offset)?.map_or(Ok(()), |verdict| table.set(&[offset], verdict))?;
        }
        Ok(table)
    };
    if let Some((heaps, floor)) = reached(game, &last, of, meter)? {
        let skipped = (floor - &first).max(BigInt::ZERO);
        let (start, skipped) =
            (heaps.reduced(&(first + &skipped)), skipped.to_u64().unwrap_or(u64::MAX));
        return fill(of, heaps.method(), &|offset| {
            Ok(offset
                .checked_sub(skipped)
                .map(|offset| verdict(heaps.value(start + offset), heaps.grundy)))
        });
    }
    if let Some(table) = far_table(game, region, of, meter) {
        return table;
    }
    let Some(guess) = Guess::trusted(game, of, &last, trusting, meter)? else {
        return engine::tabulate(game, region, wanted, meter);
    };
    let mut table = fill(guess.survey.of, guess.method(), &|offset| {
        let value = guess
            .value(&(&first + offset))
            .map(|value| value.to_u64().filter(|&value| value < FAR).ok_or_else(too_large));
        Ok(value.transpose()?.map(|value| verdict(value, guess.survey.of == Quantity::Grundy)))
    })?;
    table.conjectured = true;
    Ok(table)
}

/// A table's summary, with what it is of and how it was computed.
#[derive(Debug)]
pub struct Totals {
    /// The counts.
    pub summary: Summary,
    /// What kind of verdicts were counted.
    pub of: Quantity,
    /// How they were computed.
    pub method: String,
}

impl From<&Table> for Totals {
    fn from(table: &Table) -> Self {
        Self { summary: table.summary(), of: table.of, method: table.method.clone() }
    }
}

/// Sums a table up. A proved law needs no table for that, so its ranges may have any length.
pub fn summarise(
    game: &Game,
    region: &Region,
    wanted: Option<Quantity>,
    trusting: bool,
    meter: &Meter,
) -> Result<Totals> {
    let of = kind_of_table(game, wanted)?;
    let range = heap_range(game, region);
    let known =
        range.as_ref().map(|(_, last)| reached(game, last, of, meter)).transpose()?.flatten();
    let Some(((first, last), (heaps, floor))) = range.zip(known) else {
        let huge = game.is_numeric()
            && extent(region) > SMALL_BITS + 8
            && !region.0.contains(&Axis::Default);
        if huge && let Some(law) = Sought::default().proved_law(game, of, wanted.is_none(), meter) {
            let of = if law.coding == crate::Coding::Loses { Quantity::Outcome } else { of };
            if let Some(summary) = law.summary(game, region, of, meter)? {
                return Ok(Totals { summary, of, method: law.method() });
            }
        }
        return Ok((&tabulate(game, region, wanted, trusting, meter)?).into());
    };
    let (first, sequence) = (first.max(floor.into()), heaps.sequence());
    let (count, start) = (&last - &first + 1u8, heaps.reduced(&first));
    // Whole cycles are cut from the far end, so that what is left has 64 bits.
    let period = sequence.proved().map_or(1, |proved| proved.period);
    let cut = (&count + start - FAR - 3 * period).max(BigInt::ZERO) / period;
    let end = (&count + start - 1u8 - &cut * period).to_u64().unwrap_or(FAR);
    let (zeros, largest) = sequence.census(start, end);
    let losses = if cut.is_zero() {
        zeros.into()
    } else {
        cut * sequence.census(FAR, FAR + period - 1).0 + zeros
    };
    let last = verdict(heaps.value(end), heaps.grundy);
    let last = Some(if of == Quantity::Outcome { Verdict::Outcome(last.outcome()) } else { last });
    let summary = Summary {
        wins: count - &losses,
        losses,
        draws: BigInt::ZERO,
        largest: (of == Quantity::Grundy).then(|| largest.into()),
        last,
    };
    Ok(Totals { summary, of, method: heaps.method() })
}
