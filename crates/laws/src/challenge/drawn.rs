//! Trying to refute a guess at random positions of any game, which are too large to be solved.

use sprague_core::{Meter, Result, Work};
use sprague_rules::{Field, Game, Variable};

use super::tester::{Test, Tester};
use crate::examples::{Drawer, Examples, Size, Subject};
use crate::form::Form;

/// Each size gets this many positions, and this much work for them all and for each one.
const DRAWS_A_SIZE: usize = 150;
const WORK_A_SIZE: Work = 1 << 24;
const WORK_A_POSITION: Work = 1 << 22;
/// The examples use the low seeds.
const SEED: u64 = 1 << 32;
/// Lists are tested past a constant of the rules only if it is at most this, since it may be no length.
const LONGEST_CONSTANT: i64 = 100;
/// No landmark is larger, so that the rules have some room before they overflow.
const FARTHEST: i64 = 1 << 60;

/// These have few enough moves to be tested in most games.
const MODEST_SIZES: [Size; 5] = [
    Size { length: 8, item: 12, number: 100, param: 20 },
    Size { length: 15, item: 5, number: 400, param: 6 },
    Size { length: 40, item: 3, number: 300, param: 100 },
    Size { length: 24, item: 40, number: 3000, param: 40 },
    Size { length: 5, item: 200, number: 3000, param: 1000 },
];
/// These can be tested where the moves are few.
const VAST_SIZE: Size = Size { length: 6, item: 1 << 30, number: 1 << 50, param: 1 << 20 };
/// This is for the numbers that are not at a landmark.
const SMALL_SIZE: Size = Size { length: 3, item: 6, number: 12, param: 6 };

/// What came of a challenge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Challenge {
    Survived,
    /// It was not refuted, but the positions past this constant of the rules have too many moves to test.
    UntestedPast(i64),
    /// It is wrong at this position, or at one of its options.
    Refuted(Vec<i64>),
}

/// Tests a guess that fits the `examples`.
pub(crate) fn challenge_at_random(
    subject: Subject,
    form: &dyn Form,
    examples: &Examples,
    meter: &Meter,
) -> Result<Challenge> {
    let Subject { game, survey, domain, .. } = subject;
    let mut reach = vec![0; game.variables.len()];
    examples.all().iter().for_each(|example| extend_reach(&mut reach, game, &example.key));

    let largest = survey.constants.last().map_or(0, |&largest| largest.min(FARTHEST));
    let constants: Vec<i64> = survey.telling_constants().map(|each| each.min(FARTHEST)).collect();
    let powers = (1..FARTHEST.ilog2()).map(|exponent| 1 << exponent).collect();
    let long = Size { length: 2 * largest.min(LONGEST_CONSTANT) + 4, ..SMALL_SIZE };
    let mut trials = Vec::from(MODEST_SIZES.map(|size| (size, Vec::new())));
    trials.extend([(VAST_SIZE, Vec::new()), (SMALL_SIZE, powers)]);
    if largest > SMALL_SIZE.item {
        trials.extend([
            (SMALL_SIZE, constants),
            (SMALL_SIZE, vec![2 * largest + 2]),
            (long, Vec::new()),
        ]);
    }

    let mut drawer = Drawer::new(game, survey, domain, SEED, meter);
    let mut tester = Tester::new(subject, form, meter);
    for (size, landmarks) in trials {
        drawer.landmarks = landmarks;
        let find_failure = || {
            for _ in 0..DRAWS_A_SIZE {
                let Some((_, key)) = drawer.position(size)? else { continue };
                match tester.test(&key, WORK_A_POSITION)? {
                    Test::Failed(key) => return Ok(Some(key)),
                    Test::Passed => extend_reach(&mut reach, game, &key),
                    Test::Unfinished | Test::NoPosition => {}
                }
            }
            Ok(None)
        };
        if let Some(Some(key)) = meter.attempt(WORK_A_SIZE, find_failure)? {
            return Ok(Challenge::Refuted(key));
        }
    }
    let is_tested =
        |(variable, reach): (&Variable, &i64)| variable.default.is_some() || *reach / 2 >= largest;
    let is_past = game.variables.iter().zip(&reach).all(is_tested) || largest <= SMALL_SIZE.item;
    Ok(if is_past { Challenge::Survived } else { Challenge::UntestedPast(largest) })
}

/// Raises how far each variable has been tested: its size, its largest item, or the length of its text.
fn extend_reach(reach: &mut [i64], game: &Game, key: &[i64]) {
    for (reach, field) in reach.iter_mut().zip(game.position_of(key).0) {
        let size = match field {
            Field::Number(number) => i64::try_from(number.magnitude()).unwrap_or(i64::MAX),
            Field::List(items) | Field::Tuples(_, items) => {
                items.iter().map(|item| item.saturating_abs()).max().unwrap_or(0)
            }
            Field::Text(text) => text.chars().count() as i64,
        };
        *reach = size.max(*reach);
    }
}
