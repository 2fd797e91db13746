//! Tables over a cube of positions, to guess from and to check against.

use sprague_core::{Meter, Result};
use sprague_engine::{Axis, Quantity, Region};
use sprague_rules::{Evaluator, Game, Options};

use crate::answer::outcome_number;

/// The positions of the largest sample, and the side of the largest sample of one variable.
const MOST_CELLS: u64 = 1 << 18;
const LONGEST: u64 = 1 << 14;

pub(crate) struct Sample {
    pub(crate) side: u64,
    pub(crate) of: Quantity,
    /// Each position with its Grundy value, or with 0 to lose, 1 to win and 2 to draw. By sum, then in order.
    pub(crate) rows: Vec<(Vec<i64>, u64)>,
}

impl Sample {
    /// The sides worth trying for this game, each twice the last.
    pub(crate) fn sides(game: &Game) -> impl Iterator<Item = u64> + use<> {
        let count = if game.is_numeric() { game.variables.len() as u32 } else { u32::MAX };
        (2..=LONGEST.ilog2()).map(|bits| 1u64 << bits).take_while(move |side| {
            side.checked_pow(count).is_some_and(|cells| cells <= MOST_CELLS)
        })
    }

    /// It has outcomes in place of Grundy values if play can repeat.
    pub(crate) fn take(game: &Game, of: Quantity, side: u64, meter: &Meter) -> Result<Self> {
        let axis = |signed| {
            Axis::Range(
                if signed { -(side as i64) / 2 } else { 0 }.into(),
                (if signed { side / 2 } else { side } - 1).into(),
            )
        };
        let region = Region(game.variables.iter().map(|variable| axis(variable.signed)).collect());
        let table = sprague_engine::tabulate(
            game,
            &region,
            (of == Quantity::Outcome).then_some(of),
            meter,
        )?;
        let row = |(position, verdict): (sprague_rules::Position, sprague_engine::Verdict)| {
            Ok((
                position.key()?,
                verdict
                    .grundy()
                    .map_or_else(|| outcome_number(verdict.outcome()).into(), |value| value.get()),
            ))
        };
        let mut rows = table.rows(game, |_| true).map(row).collect::<Result<Vec<_>>>()?;
        rows.sort_by_key(|(key, _)| key.iter().map(|value| value.abs()).sum::<i64>());
        Ok(Self { side, of: table.of, rows })
    }
}

/// Weights for the variables whose sum falls with every move from small positions, smallest first.
pub(crate) fn rankings(game: &Game, meter: &Meter) -> Vec<Vec<u8>> {
    let count = game.variables.len().min(8) as u32;
    let cube = |side: u32| {
        (0..side.pow(count))
            .map(move |number| (0..count).map(move |place| number / side.pow(place) % side))
    };
    let (mut evaluator, mut options, mut steps) =
        (Evaluator::new(game, meter), Options::new(meter), std::collections::BTreeSet::new());
    evaluator.allow(Some(200_000));
    for key in cube((600f64.powf(1.0 / f64::from(count)) as u32).clamp(2, 40)) {
        let key: Vec<i64> = key.map(i64::from).collect();
        if game.is_key(&key)
            && game.is_numeric()
            && evaluator.is_position(&key).is_ok_and(|is| is)
            && evaluator.try_expand(&key, &mut options).is_ok()
        {
            let parts = options.iter().flat_map(|(_, parts)| parts);
            steps.extend(parts.map(|part| {
                part.iter()
                    .zip(&key)
                    .map(|(to, from)| i128::from(*to) - i128::from(*from))
                    .collect::<Vec<_>>()
            }));
        }
    }
    let falls = |weights: &Vec<u8>| {
        steps.iter().all(|step| {
            step.iter().zip(weights).map(|(step, &weight)| step * i128::from(weight)).sum::<i128>()
                < 0
        })
    };
    let heaviest = if count <= 2 { 16 } else { 7.min(10 - count) };
    let mut rankings: Vec<Vec<u8>> = cube(heaviest + 1)
        .map(|weights| weights.map(|weight| weight as u8).collect())
        .filter(falls)
        .collect();
    rankings.sort_by_key(|weights| weights.iter().sum::<u8>());
    rankings.truncate(5);
    rankings
}
