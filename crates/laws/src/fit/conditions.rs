//! The simple conditions that cases are told apart by: a term against a small number or another term.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;
use sprague_core::{MemoryClaim, Meter, Result, Work};
use sprague_rules::Arithmetic;
use sprague_rules::ir::Comparison;

use super::features::VARIABLE_COST;
use super::operation::UNDEFINED;
use super::phrase::{Binding, Cost, Phrase};
use super::row_set::RowSet;
use super::style;
use super::terms::{Bank, Term, TermId, number_phrase};

/// The work of one condition, and that of deciding it at one row.
const CONDITION_WORK: Work = 150;
const ROW_WORK: Work = 2;
/// This many of the cheapest terms are compared with every small number, and the rest with those up to a cost.
const SHORT_TERMS: usize = 600;
const CHEAP_BOUND: Cost = 1;
/// A variable is also compared with any number up to this, at this cost.
const MOST_THRESHOLD: i64 = 100;
const THRESHOLD_COST: Cost = 5;

/// A comparison, with the rows at which it holds and those at which it fails. At any others it has no value.
#[derive(Clone, Copy)]
pub(super) struct Condition {
    pub(super) test: Test,
    pub(super) cost: Cost,
    pub(super) holds: RowSet,
    pub(super) fails: RowSet,
}

/// A comparison of two terms.
#[derive(Clone, Copy)]
pub(super) struct Test {
    pub(super) left: Term,
    pub(super) comparison: Comparison,
    pub(super) right: Term,
}

/// The cheapest conditions, in order of cost. No two split the rows alike.
pub(super) struct Conditions {
    pub(super) list: Vec<Condition>,
    _memory: MemoryClaim,
}

impl Conditions {
    /// Compares each term with the small numbers, and about `most_pairs` of the cheapest pairs with each other.
    pub(super) fn new(bank: &Bank, most_pairs: usize, meter: &Meter) -> Result<Self> {
        let mut memory = meter.claim("the search for a formula");
        let mut terms: Vec<TermId> = bank.ids().filter(|&id| bank.number(id).is_none()).collect();
        terms.sort_by_key(|&id| bank.cost(id));
        let mut list = Vec::new();
        let mut add = |conditions: Vec<Condition>, rows: usize| {
            meter.spend(ROW_WORK * rows as Work + CONDITION_WORK * conditions.len() as Work)?;
            let mut splitting = conditions
                .into_iter()
                .filter(|each| !each.holds.is_empty() && !each.fails.is_empty());
            splitting.try_for_each(|condition| memory.push(&mut list, condition))
        };
        for (rank, &id) in terms.iter().enumerate() {
            let is_short = rank < SHORT_TERMS || matches!(bank.term(id), Term::Feature(_));
            let most_cost = if is_short { Cost::MAX } else { CHEAP_BOUND };
            add(against_numbers(bank, id, most_cost), bank.values(id).len())?;
            if bank.cost(id) == VARIABLE_COST {
                add(against_own_values(bank, id), MOST_THRESHOLD as usize * bank.values(id).len())?;
            }
        }
        for (a, b) in cheapest_pairs(bank, &terms, most_pairs) {
            add(against_each_other(bank, a, b), 2 * bank.values(a).len())?;
        }
        list.sort_by_cached_key(|condition| condition.cost);
        let mut seen = HashSet::default();
        // The hash is the same for a condition and for its negation.
        let hash = |rows: RowSet| FixedState::default().hash_one(rows);
        list.retain(|condition| seen.insert(hash(condition.holds) ^ hash(condition.fails)));
        Ok(Self { list, _memory: memory })
    }
}

fn against_numbers(bank: &Bank, id: TermId, most_cost: Cost) -> Vec<Condition> {
    let bounds = &bank.vocabulary.bounds;
    let mut defined = RowSet::default();
    // For each bound, these are the rows that equal it, and the others below it and above the last bound.
    let mut equal = vec![RowSet::default(); bounds.len() + 1];
    let mut just_below = equal.clone();
    for (row, &value) in bank.values(id).iter().enumerate() {
        if value != UNDEFINED {
            defined.insert(row);
            match bounds.binary_search_by_key(&value, |&(bound, _)| bound) {
                Ok(place) => equal[place].insert(row),
                Err(place) => just_below[place].insert(row),
            }
        }
    }
    let mut conditions = Vec::new();
    let mut at_most = RowSet::default();
    for (place, &(bound, bound_cost)) in bounds.iter().enumerate() {
        at_most = at_most | just_below[place] | equal[place];
        if equal[place].is_empty() || bound_cost > most_cost {
            continue;
        }
        for (comparison, holds) in
            [(Comparison::Equal, equal[place]), (Comparison::AtMost, at_most)]
        {
            let test = Test { left: bank.term(id), comparison, right: Term::Number(bound) };
            let cost = bank.cost(id) + bound_cost + test.own_cost(bank);
            conditions.push(Condition { test, cost, holds, fails: defined - holds });
        }
    }
    conditions
}

/// A game may change its ways at a threshold that its rules do not mention.
fn against_own_values(bank: &Bank, id: TermId) -> Vec<Condition> {
    let values = bank.values(id);
    let defined = RowSet::of(values.iter().map(|&value| value != UNDEFINED));
    let at_most = |bound: i64| {
        let holds = RowSet::of(values.iter().map(|&value| value <= bound)) & defined;
        let test = Test {
            left: bank.term(id),
            comparison: Comparison::AtMost,
            right: Term::Number(bound),
        };
        Condition { test, cost: bank.cost(id) + THRESHOLD_COST, holds, fails: defined - holds }
    };
    (1..=MOST_THRESHOLD).map(at_most).collect()
}

/// At most `most` pairs of different `terms`, which are in order of cost. Those that cost least come first.
fn cheapest_pairs(bank: &Bank, terms: &[TermId], most: usize) -> Vec<(TermId, TermId)> {
    let dearest = terms.last().map_or(0, |&id| bank.cost(id));
    let mut pairs = Vec::new();
    for total in 0..=2 * dearest {
        for (place, &b) in terms.iter().enumerate().take_while(|&(_, &b)| 2 * bank.cost(b) <= total)
        {
            let later = &terms[place + 1..];
            let start = later.partition_point(|&a| bank.cost(a) + bank.cost(b) < total);
            let partners =
                later[start..].iter().take_while(|&&a| bank.cost(a) + bank.cost(b) == total);
            // The longer side goes on the left, unless they are alike.
            let ordered = |&a: &TermId| if bank.cost(a) == bank.cost(b) { (b, a) } else { (a, b) };
            pairs.extend(partners.map(ordered).take(most - pairs.len()));
        }
    }
    pairs
}

fn against_each_other(bank: &Bank, a: TermId, b: TermId) -> Vec<Condition> {
    let pairs = || bank.values(a).iter().zip(bank.values(b));
    let defined = RowSet::of(pairs().map(|(&a, &b)| a != UNDEFINED && b != UNDEFINED));
    let less = RowSet::of(pairs().map(|(a, b)| a < b)) & defined;
    let equal = RowSet::of(pairs().map(|(a, b)| a == b)) & defined;
    let condition = |comparison, holds| {
        let test = Test { left: bank.term(a), comparison, right: bank.term(b) };
        let cost = bank.cost(a) + bank.cost(b) + test.own_cost(bank);
        Condition { test, cost, holds, fails: defined - holds }
    };
    vec![
        condition(Comparison::Equal, equal),
        condition(Comparison::AtMost, less | equal),
        condition(Comparison::Less, less),
    ]
}

impl Condition {
    pub(super) fn negated(&self) -> Self {
        Self { test: self.test.negated(), holds: self.fails, fails: self.holds, ..*self }
    }
}

impl Test {
    /// What it costs beyond its two sides.
    pub(super) fn own_cost(self, bank: &Bank) -> Cost {
        style::comparison_cost(bank, self.left, self.comparison, self.right)
    }

    /// `a - b == 0` is `a == b`, and `a - b <= -1` is `a < b`.
    fn without_difference(self, bank: &Bank) -> Self {
        use Comparison::*;
        let (Term::Binary(operation, a, b), Term::Number(bound)) = (self.left, self.right) else {
            return self;
        };
        let comparison = match (self.comparison, bound) {
            _ if operation.arithmetic != Arithmetic::Subtract => return self,
            (comparison, 0) => comparison,
            (AtMost, -1) => Less,
            (Greater, -1) => AtLeast,
            _ => return self,
        };
        Self { left: bank.term(a), comparison, right: bank.term(b) }
    }

    pub(super) fn negated(self) -> Self {
        let comparison = match self.comparison {
            Comparison::Equal => Comparison::NotEqual,
            Comparison::NotEqual => Comparison::Equal,
            Comparison::Less => Comparison::AtLeast,
            Comparison::AtLeast => Comparison::Less,
            Comparison::AtMost => Comparison::Greater,
            Comparison::Greater => Comparison::AtMost,
        };
        Self { comparison, ..self }
    }

    pub(super) fn phrase(self, bank: &Bank) -> Phrase {
        self.without_difference(bank).phrase_as_it_is(bank)
    }

    fn phrase_as_it_is(self, bank: &Bank) -> Phrase {
        if let Some(phrase) = self.phrase_of_zero(bank) {
            return phrase;
        }
        let (symbol, verb) = match self.comparison {
            Comparison::Equal => ("==", "is"),
            Comparison::NotEqual => ("!=", "is not"),
            Comparison::Less => ("<", "is less than"),
            Comparison::AtMost => ("<=", "is at most"),
            Comparison::Greater => (">", "is more than"),
            Comparison::AtLeast => (">=", "is at least"),
        };
        let (mut left, mut right) = (bank.phrase(self.left), bank.phrase(self.right));
        // An equation that gives a variable has it on the left.
        let is_equation = matches!(self.comparison, Comparison::Equal | Comparison::NotEqual);
        let is_sum = matches!(left.binding, Binding::Sum | Binding::Bitwise);
        if is_equation && is_sum && matches!(self.right, Term::Feature(_)) && right.is_plain() {
            (left, right) = (right, left);
        }
        let words = match (self.left, self.right) {
            (Term::Unary(operation, a), Term::Number(1))
                if is_equation && operation.arithmetic == Arithmetic::Popcount =>
            {
                format!("{} {verb} a power of 2", bank.phrase(bank.term(a)).words)
            }
            _ => format!("{} {verb} {}", left.words, right.words),
        };
        comparison(&left, symbol, &right, words)
    }

    /// Some comparisons with 0 have a name: even, odd, a multiple, too small for a quotient, or a feature that is a condition.
    fn phrase_of_zero(self, bank: &Bank) -> Option<Phrase> {
        let is_zero = match (self.comparison, self.right) {
            (Comparison::Equal, Term::Number(0)) => true,
            (Comparison::NotEqual, Term::Number(0)) => false,
            _ => return None,
        };
        let left = bank.phrase(self.left);
        match self.left {
            Term::Feature(index) if bank.vocabulary.features[index].is_condition => {
                Some(if is_zero { negation(&left) } else { left })
            }
            Term::Binary(operation, a, b) if operation.arithmetic == Arithmetic::Divide => {
                let comparison = if is_zero { Comparison::Less } else { Comparison::AtLeast };
                Some(
                    Self { left: bank.term(a), comparison, right: bank.term(b) }
                        .phrase_as_it_is(bank),
                )
            }
            Term::Binary(operation, a, b) if operation.arithmetic == Arithmetic::Remainder => {
                let [dividend, divisor] = [a, b].map(|id| bank.phrase(bank.term(id)).words);
                let (symbol, number, meaning) = match (bank.number(b), is_zero) {
                    (Some(2), true) => ("==", 0, "even".into()),
                    (Some(2), false) => ("==", 1, "odd".into()),
                    (_, true) => ("==", 0, format!("a multiple of {divisor}")),
                    (_, false) => ("!=", 0, format!("not a multiple of {divisor}")),
                };
                let words = format!("{dividend} is {meaning}");
                Some(comparison(&left, symbol, &number_phrase(number), words))
            }
            _ => None,
        }
    }
}

fn comparison(left: &Phrase, symbol: &str, right: &Phrase, words: String) -> Phrase {
    let [left, right] = [left, right].map(|side| side.above(Binding::Bitwise));
    Phrase { text: format!("{left} {symbol} {right}"), words, binding: Binding::Comparison }
}

fn negation(condition: &Phrase) -> Phrase {
    Phrase {
        text: format!("not {}", condition.above(Binding::Product)),
        words: format!("it is not so that {}", condition.grouped_words()),
        binding: Binding::Comparison,
    }
}
