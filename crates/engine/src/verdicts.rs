//! The verdicts of many sums, from one table or one search.

use sprague_core::{Meter, Nimber, Result, Work};
use sprague_rules::{Game, Sum};

use crate::dense::Side;
use crate::fold::{Goal, Verdict};
use crate::graph::Moves;
use crate::job::{Asked, Job};
use crate::oracle::{Attempt, Oracle, Task};

/// The work of looking up one word of a sum.
const WORD_WORK: Work = 5;

/// What is known of some sums, in their order.
#[derive(Clone, Debug, Default)]
pub struct Verdicts {
    /// The verdict of each.
    pub each: Vec<Verdict>,
    /// How they were found, for people.
    pub method: String,
}

impl<'a> Job<'a, Verdicts> {
    /// The job of solving each of the sums, whose parts must be positions of `game`. No move is sought.
    pub fn verdicts(
        game: &'a Game,
        sums: &'a [&'a Sum],
        outcome_only: bool,
        meter: &Meter,
    ) -> Result<Self> {
        let has_sums = game.splits() || sums.iter().any(|sum| sum.part_count(game) != 1);
        let task = Task::new(game.play, game.has_grundy_values(), has_sums, outcome_only);
        let count = sums.iter().map(|sum| sum.part_count(game) as u64).sum();
        let sides = if game.is_numeric() { box_around(sums, game.variables.len()) } else { None };
        let read = move |moves: &mut Moves, oracle: &mut dyn Oracle| {
            let mut each = Vec::new();
            for sum in sums {
                moves.meter.spend(WORD_WORK * sum.0.len() as Work)?;
                each.push(verdict_of_sum(moves, oracle, sum.keys(game))?);
            }
            Ok(Verdicts { each, method: oracle.method() })
        };
        Ok(Self::new(game, task, Asked { sides, count }, Box::new(read), meter))
    }
}

fn box_around(sums: &[&Sum], variables: usize) -> Option<Vec<Side>> {
    let side = |variable: usize| {
        let values = sums.iter().flat_map(|sum| sum.0.iter().skip(variable).step_by(variables));
        let (low, high) = values
            .fold((i64::MAX, i64::MIN), |(low, high), &value| (low.min(value), high.max(value)));
        (low <= high).then_some(Side { low, high })
    };
    (0..variables).map(side).collect()
}

/// Adds the values of the parts where they have them, and otherwise solves the sum as one position.
pub(crate) fn verdict_of_sum<'k>(
    moves: &mut Moves,
    oracle: &mut dyn Oracle,
    keys: impl Iterator<Item = &'k [i64]>,
) -> Attempt<Verdict> {
    if oracle.goal() != Goal::Grundy {
        return oracle.verdict(moves, &keys.collect::<Vec<_>>());
    }
    let mut total = Nimber::default();
    for key in keys {
        total = total + oracle.verdict(moves, &[key])?.grundy().unwrap_or_default();
    }
    Ok(Verdict::Grundy(total))
}
