//! Finding why play ends.
//!
//! The first guess is that every move lowers the sum of the variables. While automata can find a move that
//! does not lower the guess, that move becomes an example, and new weights are solved for from the examples.
//! If none do, the position's numbers in rising order get weights too. That suits a game that evens heaps out.

mod cone;
mod measures;

use sprague_automata::{Formula, Linear, Var};
use sprague_core::{Error, Meter, Result, Work};
use sprague_prover::{Model, Ranking, express};
use sprague_rules::Game;

use cone::{Cone, MOST_INEQUALITIES, dot};
use measures::{MOST_MEASURES, measures};

/// Each example gives two inequalities.
const MOST_EXAMPLES: usize = (MOST_INEQUALITIES - MOST_MEASURES) / 2;
/// No measure of an example is larger, so that sums of multiples of them fit in 128 bits.
const LARGEST_MEASURE: i128 = 1 << 80;
/// The numbers of a position with more variables than this are not sorted, which would take too long.
const MOST_SORTED: usize = 4;
/// The search among such rankings is given up after this much work, which is about half a second.
const MOST_WORK_SORTED: Work = 1 << 29;

type Step<'m> = (&'m [Var], Formula);

/// A move, as the value of each measure before it, and how far that falls.
struct Example {
    before: Vec<i128>,
    fall: Vec<i128>,
}

/// A ranking that every move lowers. The error says why there is none.
pub fn find_ranking(game: &Game, meter: &Meter) -> Result<Ranking> {
    let model = express(game, meter)?;
    model.rule_out_failures(meter)?;
    let total = Linear { terms: model.position.iter().map(|&var| (var, 1)).collect(), constant: 0 };
    let ranking = Ranking(vec![total]);
    // Most games pass, and that is quickest to see with every variable hidden.
    if !ranking.fails_at_some_move(&model)?.is_satisfiable(model.numeration, meter)? {
        return Ok(ranking);
    }
    let steps = steps(&model);
    let mut measures = measures(&model);
    let count = model.position.len();
    match improve(ranking, &model, &steps, &measures, meter) {
        Err(error) if error.stops_one_method() && (2..=MOST_SORTED).contains(&count) => {
            measures.truncate(MOST_MEASURES - count);
            // The first guess is the largest number, then the second largest, and so on.
            let falling = (count..2 * count).rev().map(|place| Linear::var(place as Var));
            measures.extend(falling.clone());
            let find = || improve(Ranking(falling.collect()), &model, &steps, &measures, meter);
            match meter.attempt(MOST_WORK_SORTED, find) {
                Ok(Some(ranking)) => Ok(ranking),
                Err(limit) if limit.is_about_budget() => Err(limit),
                _ => Err(error),
            }
        }
        found => found,
    }
}

/// For each part that a move leaves, its variables, and a formula about only those and the position.
fn steps(model: &Model) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    for each in &model.moves {
        for part in &each.parts {
            let hidden = each.fresh.iter().copied().filter(|var| !part.contains(var)).collect();
            steps.push((&part[..], Formula::Exists(hidden, each.conditions.clone()).shared()));
        }
    }
    steps
}

/// Solves for new weights until no move is found that does not lower the ranking.
fn improve(
    mut ranking: Ranking,
    model: &Model,
    steps: &[Step],
    measures: &[Linear],
    meter: &Meter,
) -> Result<Ranking> {
    let mut examples = Vec::new();
    while let Some([before, after]) = move_that_does_not_lower(&ranking, model, steps, meter)? {
        let example = Example::new(measures, &before, &after);
        if examples.len() == MOST_EXAMPLES {
            return Err(may_not_end());
        }
        examples.push(example.ok_or_else(may_not_end)?);
        ranking = solve(measures, &examples, meter)?;
    }
    Ok(ranking)
}

fn may_not_end() -> Error {
    Error::out_of_reach(
        "the prover found no weighted sum of the variables that every move lowers, \
         and no list of them in dictionary order, so play may not end",
    )
}

/// The position before such a move, and a part that it leaves.
fn move_that_does_not_lower(
    ranking: &Ranking,
    model: &Model,
    steps: &[Step],
    meter: &Meter,
) -> Result<Option<[Vec<i64>; 2]>> {
    for (part, is_move) in steps {
        let fails =
            Formula::All(vec![is_move.clone(), ranking.is_not_lowered(&model.position, part)?]);
        let failures = fails.automaton(model.numeration, meter)?;
        if failures.is_empty() {
            continue;
        }
        let mut shown: Vec<Var> = [&model.position[..], part].concat();
        shown.sort_unstable();
        shown.dedup();
        let numbers = failures.solutions(&[], &shown, 1, meter)?.concat();
        let read = |variables: &[Var]| -> Option<Vec<i64>> {
            let number = |var| i64::try_from(numbers.get(shown.binary_search(var).ok()?)?).ok();
            variables.iter().map(number).collect()
        };
        let (before, after) = read(&model.position).zip(read(part)).ok_or_else(may_not_end)?;
        return Ok(Some([before, after]));
    }
    Ok(None)
}

impl Example {
    /// `None` if a measure is too large there.
    fn new(measures: &[Linear], before: &[i64], after: &[i64]) -> Option<Self> {
        let mut example = Self { before: Vec::new(), fall: Vec::new() };
        for measure in measures {
            let (before, after) = (value_at(measure, before)?, value_at(measure, after)?);
            example.before.push(before);
            example.fall.push(before - after);
        }
        Some(example)
    }
}

fn value_at(measure: &Linear, position: &[i64]) -> Option<i128> {
    let mut numbers = [position, position].concat();
    numbers[position.len()..].sort_unstable();
    let mut value = measure.constant;
    for (&var, factor) in &measure.terms {
        value = value.checked_add(factor * i128::from(numbers[var as usize]))?;
    }
    (value.abs() <= LARGEST_MEASURE).then_some(value)
}

/// A ranking that lowers every example.
///
/// Each sum is the lightest that lowers some example and raises none, and later sums see to the rest. Light
/// sums are the likeliest to hold for the moves that are not among the examples.
fn solve(measures: &[Linear], examples: &[Example], meter: &Meter) -> Result<Ranking> {
    let mut rest: Vec<&Example> = examples.iter().collect();
    let mut sums = Vec::new();
    while !rest.is_empty() {
        let mut cone = Cone::new(measures.len());
        for example in &rest {
            cone.require(&example.fall, meter)?;
            cone.require(&example.before, meter)?;
        }
        let lowers_one = |weights: &&[i128]| rest.iter().any(|each| dot(weights, &each.fall) > 0);
        let lightest = cone.rays().filter(lowers_one).min_by_key(|ray| ray.iter().sum::<i128>());
        let weights = lightest.ok_or_else(may_not_end)?;
        rest.retain(|example| dot(weights, &example.fall) == 0);

        let mut sum = Linear::default();
        for (&weight, measure) in weights.iter().zip(measures) {
            sum = sum.plus(weight, measure).ok_or_else(may_not_end)?;
        }
        sums.push(sum);
    }
    Ok(Ranking(sums))
}
