//! Why play ends: something falls with every move, and cannot fall for ever.

use sprague_automata::{Formula, Linear, Var};
use sprague_core::{Error, Result};
use sprague_rules::ir::Comparison;

use crate::sentences::{Model, add_multiple, compare};

/// The variables for the ranks before and after a move, far above any that rules need.
const RANKS: [Var; 2] = [1 << 28, (1 << 28) + 1];
/// More numbers than this are not sorted, since each of their orders is a case of its own.
const MOST_SORTED: usize = 5;

/// Weighted sums of the position's variables, which are compared in dictionary order.
///
/// With `n` variables, a sum may also have the variables from `n` to `2n - 1`. Those stand for the
/// position's numbers in rising order.
///
/// A move *lowers* the ranking if one sum falls from a value that is not negative, and no earlier sum
/// rises. That cannot go on for ever. Anyone can make a ranking, and each proof checks the one it is given.
#[derive(Clone, Debug)]
pub struct Ranking(pub Vec<Linear>);

impl Ranking {
    /// Says that going from `position` to `part` does not lower the ranking.
    pub fn is_not_lowered(&self, position: &[Var], part: &[Var]) -> Result<Formula> {
        let mut later_sums_fail: Option<Formula> = None;
        for sum in self.0.iter().rev() {
            let [rises, does_not_fall] = if is_about_order(sum, position) {
                changes_of_rank(sum, position, part)?
            } else {
                changes_of_sum(sum, position, part)?
            };
            later_sums_fail = Some(match later_sums_fail {
                None => does_not_fall,
                Some(later) => Formula::Any(vec![rises, Formula::All(vec![does_not_fall, later])]),
            });
        }
        Ok(later_sums_fail.unwrap_or(Formula::All(Vec::new())))
    }

    /// Says that some move leaves a part to which the ranking is not lowered.
    pub fn fails_at_some_move(&self, model: &Model) -> Result<Formula> {
        let mut ways = Vec::new();
        for each in &model.moves {
            for part in &each.parts {
                let mut conditions = each.conditions.clone();
                conditions.push(self.is_not_lowered(&model.position, part)?);
                let variables = [each.fresh.clone(), model.position.clone()].concat();
                ways.push(Formula::Exists(variables, conditions));
            }
        }
        Ok(Formula::Any(ways))
    }

    /// Says that `ranks` are the position's ranks: natural numbers whose list is earlier in the dictionary
    /// after each move that lowers the ranking. All the negative values of a sum have rank 0.
    pub(crate) fn has_ranks(&self, position: &[Var], ranks: &[Var]) -> Result<Formula> {
        let each = self.0.iter().zip(ranks).map(|(sum, &rank)| has_rank(sum, position, rank));
        Ok(Formula::All(each.collect::<Result<_>>()?))
    }
}

fn is_about_order(sum: &Linear, position: &[Var]) -> bool {
    sum.terms.keys().any(|&var| var as usize >= position.len())
}

/// Says that a sum rises in going from `position` to `part`, and that it does not fall from a value
/// that is not negative.
fn changes_of_sum(sum: &Linear, position: &[Var], part: &[Var]) -> Result<[Formula; 2]> {
    let (before, after) = (sum_at(sum, position)?, sum_at(sum, part)?);
    let mut does_not_fall = compare(Comparison::AtLeast, &after, &before)?;
    if !before.is_natural() {
        let is_negative = !Formula::Natural(before.clone());
        does_not_fall = Formula::Any(vec![does_not_fall, is_negative]);
    }
    Ok([compare(Comparison::Greater, &after, &before)?, does_not_fall])
}

/// Says that the rank by a sum rises, and that it does not fall.
fn changes_of_rank(sum: &Linear, position: &[Var], part: &[Var]) -> Result<[Formula; 2]> {
    let [before, after] = RANKS;
    let ranks = [has_rank(sum, position, before)?.shared(), has_rank(sum, part, after)?.shared()];
    let change = |comparison| -> Result<Formula> {
        let compared = compare(comparison, &Linear::var(after), &Linear::var(before))?;
        Ok(Formula::Exists(RANKS.into(), [&ranks[..], &[compared]].concat()))
    };
    Ok([change(Comparison::Greater)?, change(Comparison::AtLeast)?])
}

/// Says that `rank` is one more than the sum, or is 0 if the sum is negative.
fn has_rank(sum: &Linear, position: &[Var], rank: Var) -> Result<Formula> {
    let by_sum = |variables: &[Var]| -> Result<Formula> {
        let (sum, rank) = (sum_at(sum, variables)?, Linear::var(rank));
        let is_next = compare(Comparison::Equal, &rank, &add_multiple(&sum, 1, &Linear::of(1))?)?;
        let is_below_all = Formula::All(vec![!Formula::Natural(sum), Formula::Zero(rank)]);
        Ok(Formula::Any(vec![is_next, is_below_all]))
    };
    if !is_about_order(sum, position) {
        return by_sum(position);
    }
    if position.len() > MOST_SORTED {
        return Err(Error::out_of_reach("the ranking sorts too many variables"));
    }
    let mut cases = Vec::new();
    for order in orders(position) {
        let mut case = vec![by_sum(&[position, &order].concat())?];
        for pair in order.windows(2) {
            case.push(compare(Comparison::AtMost, &Linear::var(pair[0]), &Linear::var(pair[1]))?);
        }
        cases.push(Formula::All(case));
    }
    Ok(Formula::Any(cases))
}

/// Every order of some variables.
fn orders(variables: &[Var]) -> Vec<Vec<Var>> {
    let Some((&first, others)) = variables.split_first() else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for order in orders(others) {
        for place in 0..=order.len() {
            all.push([&order[..place], &[first], &order[place..]].concat());
        }
    }
    all
}

/// A sum about the variables 0, 1, …, with `variables` in their places.
fn sum_at(sum: &Linear, variables: &[Var]) -> Result<Linear> {
    let mut total = add_multiple(&Linear::default(), sum.constant, &Linear::of(1))?;
    for (&place, &weight) in &sum.terms {
        let Some(&var) = variables.get(place as usize) else {
            return Err(Error::out_of_reach("the ranking is about another game"));
        };
        total = add_multiple(&total, weight, &Linear::var(var))?;
    }
    Ok(total)
}
