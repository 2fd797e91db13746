//! Guessing why play ends: a weighted sum of the variables that every move lowers.

use std::collections::BTreeSet;

use sprague_core::{Meter, Result};
use sprague_prover::Ranking;
use sprague_rules::{Evaluator, Game, Options};

/// With more variables than this, the prover's automata would be too large anyway.
const MOST_VARIABLES: u32 = 8;
/// Moves are collected from a cube of about this many positions, in at most this many steps.
const POSITIONS: u32 = 600;
const LONGEST_SIDE: u32 = 40;
const MOST_STEPS: u64 = 200_000;
/// The prover is given this many guesses, and the heaviest weight falls as the variables multiply them.
const MOST_GUESSES: usize = 5;
const HEAVIEST_WEIGHT: [u32; MOST_VARIABLES as usize] = [16, 16, 7, 6, 5, 4, 3, 2];

/// The lightest weights whose sum falls with every move from small positions.
pub fn guess_rankings(game: &Game, meter: &Meter) -> Result<Vec<Ranking>> {
    let variables = game.variables.len() as u32;
    if !game.is_numeric() || variables > MOST_VARIABLES {
        return Ok(Vec::new());
    }
    let changes = changes_near_zero(game, meter)?;
    let lowers = |weights: &Ranking, change: &Vec<i128>| {
        change
            .iter()
            .zip(weights)
            .map(|(change, &weight)| change * i128::from(weight))
            .sum::<i128>()
            < 0
    };
    let mut rankings: Vec<Ranking> = cube(HEAVIEST_WEIGHT[variables as usize - 1] + 1, variables)
        .map(|weights| weights.into_iter().map(|weight| weight as u8).collect())
        .filter(|weights| changes.iter().all(|change| lowers(weights, change)))
        .collect();
    rankings.sort_by_key(|weights| weights.iter().sum::<u8>());
    rankings.truncate(MOST_GUESSES);
    Ok(rankings)
}

/// How much each variable changes, for each part that a move from a small position leaves.
fn changes_near_zero(game: &Game, meter: &Meter) -> Result<BTreeSet<Vec<i128>>> {
    let variables = game.variables.len() as u32;
    let fits = |side: &u32| side.checked_pow(variables).is_some_and(|cells| cells <= POSITIONS);
    let side = (2..=LONGEST_SIDE).rfind(fits).unwrap_or(2);
    let mut evaluator = Evaluator::new(game, meter);
    evaluator.allow(Some(MOST_STEPS));
    let mut options = Options::new(meter);
    let mut changes = BTreeSet::new();
    for key in cube(side, variables) {
        let key: Vec<i64> = key.into_iter().map(i64::from).collect();
        let is_position = evaluator.is_position(&key).is_ok_and(|is_position| is_position);
        if is_position && evaluator.try_expand(&key, &mut options).is_ok() {
            for part in options.iter().flat_map(|(_, parts)| parts) {
                let change =
                    part.iter().zip(&key).map(|(&to, &from)| i128::from(to) - i128::from(from));
                changes.insert(change.collect());
            }
        }
    }
    meter.check_all()?;
    Ok(changes)
}

/// Every list of `dimensions` numbers below `side`, with the first running fastest.
fn cube(side: u32, dimensions: u32) -> impl Iterator<Item = Vec<u32>> {
    let digits =
        move |number: u32| (0..dimensions).map(|place| number / side.pow(place) % side).collect();
    (0..side.pow(dimensions)).map(digits)
}
