//! Summing up a box of any size from an automaton, by counting the words that it accepts.

use num_bigint::{BigInt, BigUint};
use sprague_automata::{Dfa, Formula, Linear};
use sprague_core::{Meter, Quantity, Result, Work};
use sprague_engine::{Axis, Region, Summary, Verdict};
use sprague_prover::{Model, Relation};
use sprague_rules::Game;

use super::interface::verdict;

/// The largest value and the last position take a count for each of their bits. Each is left out if that
/// needs more than this.
const WORK_FOR_LARGEST: Work = 1 << 28;

/// The first and the last value of one variable.
type Side = (BigUint, BigUint);

/// Counts the positions of a box and its losses. `None` if the region is no box of natural numbers.
pub(super) fn summary(
    game: &Game,
    law: &Relation,
    region: &Region,
    quantity: Quantity,
    meter: &Meter,
) -> Result<Option<Summary>> {
    let Some(sides) = region.0.iter().map(side).collect::<Option<Vec<Side>>>() else {
        return Ok(None);
    };
    let domain = domain(game, law, meter)?;
    let positions = count(&domain, &sides, meter)?;
    let losses = count(&law.losses(meter)?.dfa, &sides, meter)?;

    let mut last = None;
    if positions > BigInt::ZERO
        && let Some(corner) =
            meter.attempt(WORK_FOR_LARGEST, || last_position(&domain, &sides, meter))?
    {
        last = match (verdict(&law.value(&corner), law.quantity()), quantity) {
            (verdict, Quantity::Outcome) => Some(Verdict::Outcome(verdict.outcome())),
            (verdict @ Verdict::Grundy(_), _) => Some(verdict),
            // The value has more than 64 bits.
            _ => None,
        };
    }
    let mut largest = None;
    if quantity == Quantity::Grundy && positions > BigInt::ZERO {
        largest =
            meter.attempt(WORK_FOR_LARGEST, || largest_value(law, &sides, &positions, meter))?;
    }
    Ok(Some(Summary { wins: positions - &losses, losses, draws: BigInt::ZERO, largest, last }))
}

fn side(axis: &Axis) -> Option<Side> {
    match axis {
        Axis::Range(first, last) => {
            Some((first.to_biguint().unwrap_or_default(), last.to_biguint()?))
        }
        Axis::Fixed(field) => field.number()?.to_biguint().map(|number| (number.clone(), number)),
        Axis::Default => None,
    }
}

/// The automaton of the game's positions, with a track for every variable.
fn domain(game: &Game, law: &Relation, meter: &Meter) -> Result<Dfa> {
    let model = Model::new(game, law.dfa.numeration, meter)?;
    let has_tracks = model.position.iter().map(|&var| Formula::Natural(Linear::var(var)));
    Formula::All(has_tracks.chain([model.domain.clone()]).collect())
        .automaton(model.numeration, meter)
}

/// How many tuples in a box are accepted. This is inclusion and exclusion over the box's corners.
fn count(dfa: &Dfa, sides: &[Side], meter: &Meter) -> Result<BigInt> {
    let mut total = BigInt::ZERO;
    for corner in 0..1u32 << sides.len() {
        // A set bit takes the number just before a side, where there is one, in place of its last.
        let bound = |(i, (first, last)): (usize, &Side)| match corner >> i & 1 {
            0 => Some(last.clone()),
            _ => (*first > BigUint::ZERO).then(|| first - 1u8),
        };
        let Some(bounds) = sides.iter().enumerate().map(bound).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let up_to_corner = BigInt::from(dfa.count_up_to(&bounds, meter)?);
        total += if corner.count_ones() % 2 == 0 { up_to_corner } else { -up_to_corner };
    }
    Ok(total)
}

/// The last in the dictionary of the positions in a box, which must have one.
fn last_position(domain: &Dfa, sides: &[Side], meter: &Meter) -> Result<Vec<BigUint>> {
    let mut sides = sides.to_vec();
    let corner = |sides: &[Side]| sides.iter().map(|(_, last)| last.clone()).collect::<Vec<_>>();
    for axis in 0..sides.len() {
        // Each side in turn is halved until it is one number. The upper half is kept if it has a position.
        while sides[axis].0 < sides[axis].1 && !domain.accepts(&corner(&sides)) {
            let (first, last) = sides[axis].clone();
            let middle = (&first + &last) / 2u8;
            sides[axis] = (&middle + 1u8, last);
            if count(domain, &sides, meter)? == BigInt::ZERO {
                sides[axis] = (first, middle);
            }
        }
    }
    Ok(corner(&sides))
}

/// The least bound on the value that all of the box's `positions` keep to, found by binary search.
fn largest_value(
    law: &Relation,
    sides: &[Side],
    positions: &BigInt,
    meter: &Meter,
) -> Result<BigInt> {
    let is_upper_bound = |value: &BigUint| -> Result<bool> {
        let with_value = [sides, &[(BigUint::ZERO, law.encode(value))]].concat();
        Ok(count(&law.dfa, &with_value, meter)? == *positions)
    };
    let (mut low, mut high) = (BigUint::ZERO, BigUint::ZERO);
    while !is_upper_bound(&high)? {
        low = &high + 1u8;
        high = &low * 2u8;
    }
    while low < high {
        let middle = (&low + &high) / 2u8;
        if is_upper_bound(&middle)? {
            high = middle;
        } else {
            low = middle + 1u8;
        }
    }
    Ok(high.into())
}
