//! Fitting a formula to examples: the one that a person would find easiest to read.
//!
//! | Module | Job |
//! |---|---|
//! | `features` | The numbers that a position has, such as `n` or `xor(xs)`. |
//! | `terms` | Arithmetic on those, from cheap to costly. |
//! | `style` | What makes a term costlier than its length. |
//! | `conditions` | Comparisons of terms, as sets of examples. |
//! | `cases`, `single` | The two searches: for a few short cases, and for one long term. |
//! | `exceptions` | A formula for the large positions, with the small ones that break it listed. |
//!
//! The searches see a few hundred examples. What they find is checked against all the others by the
//! evaluator, and the examples that it gets wrong join the few.

mod cases;
mod conditions;
mod exceptions;
mod features;
mod operation;
mod phrase;
mod row_set;
mod single;
mod style;
mod terms;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use oorandom::Rand64;
use sprague_core::{Meter, Result, Work};
use sprague_rules::{Evaluator, Game};

use cases::Reach;
use conditions::Conditions;
use features::VARIABLE_COST;
pub(crate) use features::{Operations, Vocabulary};
pub(crate) use phrase::{Binding, Cost, Phrase};
use row_set::{MOST_ROWS, RowSet};
use terms::{Bank, Column};

/// The searches start with this many examples, and gain at most this many from each wrong formula.
const FIRST_ROWS: usize = 256;
const ROWS_ADDED: usize = 32;
/// Every third row is one of the smallest examples, where special cases lie.
const SMALL_ROW_SPACING: usize = 3;
/// Values from this one up count as one kind when the first rows are chosen.
const MOST_KINDS: i64 = 3;
/// A formula of at most this cost is taken as it is. For a dearer one, a single term is sought too.
const PLAINLY_CHEAP: Cost = 10;
/// A formula that costs this much may be shorter with its small cases listed as exceptions.
const WORTH_AN_EXCEPTION: Cost = 16;
/// Up to this many features are favoured, if the first is the answer at one fraction of the rows, and each
/// later one at another. What they cost above a variable is then divided.
const MOST_FAVOURED: usize = 8;
const LIKELY_FRACTION: usize = 5;
const HELPFUL_FRACTION: usize = 100;
const FAVOUR_DIVISOR: Cost = 4;
/// The work of checking a formula at one example, apart from the evaluator's.
const CHECKING_WORK: Work = 100;
/// A search may copy the examples this many times: for the large ones, and for a formula's mistakes.
const COPIES_OF_EXAMPLES: usize = 2;

/// What a formula must give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// It must be true where the example's number is not 0.
    Truth,
    Number,
}

/// A position's key, and the number that a formula must give there.
pub(crate) type Example<'a> = (&'a [i64], i64);

/// A formula that fits.
#[derive(Clone, Debug)]
pub(crate) struct Fitted {
    pub(crate) phrase: Phrase,
    pub(crate) cost: Cost,
}

/// How hard to look for a formula.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// How many terms and pairs of terms the conditions are made of.
    terms: usize,
    pairs: usize,
    reach: Reach,
    /// The work for a single long term, and that for everything.
    single_work: Work,
    work: Work,
}

impl Effort {
    /// This takes about a tenth of a second, and finds most laws.
    pub(crate) const QUICK: Self = Self {
        terms: 700,
        pairs: 1500,
        reach: Reach { pairs: 200_000, splits: 12 },
        single_work: 1 << 25,
        work: 1 << 28,
    };
    /// This takes about a second.
    pub(crate) const THOROUGH: Self = Self {
        terms: 4000,
        pairs: 8000,
        reach: Reach { pairs: 2_000_000, splits: 24 },
        single_work: 1 << 29,
        work: 3 << 29,
    };
}

/// The search for one formula.
#[derive(Clone, Copy)]
pub(crate) struct Fitter<'a> {
    pub(crate) game: &'a Game,
    pub(crate) vocabulary: &'a Vocabulary,
    pub(crate) target: Target,
    pub(crate) effort: Effort,
    pub(crate) most_cost: Cost,
    /// A formula may list exceptions whose numbers are at most this, since none of those can have been missed.
    pub(crate) largest_exception: Option<i64>,
    pub(crate) meter: &'a Meter,
}

impl Fitter<'_> {
    /// A formula that is right at all the examples, which should be in order of size.
    pub(crate) fn fit(&self, examples: &[Example]) -> Result<Option<Fitted>> {
        if examples.is_empty() || self.vocabulary.features.is_empty() {
            return Ok(None);
        }
        let mut memory = self.meter.claim("the search for a formula");
        memory.resize((COPIES_OF_EXAMPLES * size_of_val(examples)) as u64)?;
        let exact = self.fit_exactly(examples)?;
        let most_cost = exact.as_ref().map_or(self.most_cost, |found| found.cost.saturating_sub(1));
        match self.largest_exception {
            Some(largest) if most_cost >= WORTH_AN_EXCEPTION => {
                Ok(exceptions::fit(&Fitter { most_cost, ..*self }, largest, examples)?.or(exact))
            }
            _ => Ok(exact),
        }
    }

    fn fit_exactly(&self, examples: &[Example]) -> Result<Option<Fitted>> {
        Ok(self.meter.attempt(self.effort.work, || self.refine(examples))?.flatten())
    }

    fn refine(&self, examples: &[Example]) -> Result<Option<Fitted>> {
        let mut random = Rand64::new(1);
        let features = self.vocabulary.features.iter();
        let mut columns: Vec<Column> = features
            .map(|feature| Column { values: Vec::new(), cost: feature.cost, is_favoured: false })
            .collect();
        let mut wanted = Vec::new();
        let mut new_rows = first_rows(examples, &mut random);
        // Once no single term fits, none will fit more rows.
        let mut no_single_up_to = 0;
        while wanted.len() + new_rows.len() <= MOST_ROWS {
            let keys: Vec<&[i64]> = new_rows.iter().map(|&(key, _)| key).collect();
            self.vocabulary.read(&keys, &mut columns, self.meter)?;
            wanted.extend(new_rows.iter().map(|&(_, value)| value));
            if self.target == Target::Number && wanted.len() == new_rows.len() {
                favour_likely_answers(&mut columns, &wanted);
            }

            let mut found = self.with_cases(&columns, &wanted)?;
            let most_cost =
                found.as_ref().map_or(self.most_cost, |found| found.cost.saturating_sub(1));
            if most_cost >= PLAINLY_CHEAP && most_cost > no_single_up_to {
                match self.single(&columns, &wanted, most_cost)? {
                    Some(single) => found = Some(single),
                    None => no_single_up_to = most_cost,
                }
            }
            let Some(found) = found else { return Ok(None) };
            let wrong = mistakes(self.game, &found.phrase.text, self.target, examples, self.meter)?;
            if wrong.is_empty() {
                return Ok(Some(found));
            }
            new_rows = varied(&wrong, ROWS_ADDED, &mut random);
        }
        Ok(None)
    }

    fn with_cases(&self, columns: &[Column], wanted: &[i64]) -> Result<Option<Fitted>> {
        let Effort { terms, pairs, reach, .. } = self.effort;
        let mut bank = Bank::new(self.vocabulary, columns, terms, self.meter);
        bank.fill()?;
        let conditions = Conditions::new(&bank, pairs, self.meter)?;
        cases::find(
            &bank,
            &conditions.list,
            (self.target, wanted),
            reach,
            self.most_cost,
            self.meter,
        )
    }

    fn single(
        &self,
        columns: &[Column],
        wanted: &[i64],
        most_cost: Cost,
    ) -> Result<Option<Fitted>> {
        let find =
            || single::find(self.vocabulary, columns, (self.target, wanted), most_cost, self.meter);
        Ok(self.meter.attempt(self.effort.single_work, find)?.flatten())
    }
}

/// The features that are often the answer itself are likely to be in the formula, so they get cheap. They
/// are chosen one by one, each for the rows that the earlier ones leave unexplained.
fn favour_likely_answers(columns: &mut [Column], wanted: &[i64]) {
    let is_answer = |(value, wanted): (&i64, &i64)| {
        value.unsigned_abs() > 1 && value.checked_abs() == wanted.checked_abs()
    };
    let answers: Vec<RowSet> = columns
        .iter()
        .map(|column| RowSet::of(column.values.iter().zip(wanted).map(is_answer)))
        .collect();
    let mut unexplained = RowSet::of(wanted.iter().map(|_| true));
    for chosen in 0..MOST_FAVOURED {
        let explained = |index: usize| (answers[index] & unexplained).len();
        let best = (0..columns.len())
            .min_by_key(|&index| (Reverse(explained(index)), columns[index].cost));
        let enough = wanted.len() / if chosen == 0 { LIKELY_FRACTION } else { HELPFUL_FRACTION };
        let Some(best) = best.filter(|&best| explained(best) > enough) else { break };
        unexplained = unexplained - answers[best];
        let column = &mut columns[best];
        column.is_favoured = true;
        column.cost = VARIABLE_COST + (column.cost - VARIABLE_COST).div_ceil(FAVOUR_DIVISOR);
    }
}

/// The examples at which a formula is wrong, or has no value.
pub(crate) fn mistakes<'e>(
    game: &Game,
    formula: &str,
    target: Target,
    examples: &[Example<'e>],
    meter: &Meter,
) -> Result<Vec<Example<'e>>> {
    let Ok((rules, expr)) = game.with_formula(formula) else { return Ok(examples.to_vec()) };
    let mut evaluator = Evaluator::new(&rules, meter);
    let mut wrong = Vec::new();
    for &(key, wanted) in examples {
        meter.spend(CHECKING_WORK)?;
        let is_right = evaluator.value_at(&expr, key).is_ok_and(|value| match target {
            Target::Truth => (value.number() != 0) == (wanted != 0),
            Target::Number => value.number() == wanted,
        });
        if !is_right {
            wrong.push((key, wanted));
        }
    }
    meter.check_all()?;
    Ok(wrong)
}

/// Takes examples of each value in turn, so that a rare one is well represented in any stretch of them.
fn first_rows<'e>(examples: &[Example<'e>], random: &mut Rand64) -> Vec<Example<'e>> {
    let mut kinds: BTreeMap<i64, Vec<&Example>> = BTreeMap::new();
    for example in examples {
        kinds.entry(example.1.clamp(-1, MOST_KINDS)).or_default().push(example);
    }
    let kinds: Vec<Vec<&Example>> =
        kinds.values().map(|kind| varied(kind, FIRST_ROWS, random)).collect();
    let in_turn =
        (0..FIRST_ROWS).flat_map(|turn| kinds.iter().filter_map(move |kind| kind.get(turn)));
    in_turn.map(|&&example| example).take(FIRST_ROWS).collect()
}

/// At most `count` different examples: some of the first, and some from anywhere.
fn varied<T: Copy>(examples: &[T], count: usize, random: &mut Rand64) -> Vec<T> {
    let mut chosen: Vec<usize> = Vec::new();
    while chosen.len() < count.min(examples.len()) {
        let start = if chosen.len() % SMALL_ROW_SPACING == 1 {
            0
        } else {
            random.rand_range(0..examples.len() as u64) as usize
        };
        let mut onwards = (start..examples.len()).chain(0..start);
        chosen.extend(onwards.find(|place| !chosen.contains(place)));
    }
    chosen.into_iter().map(|place| examples[place]).collect()
}
