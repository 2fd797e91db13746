//! Terms, built from cheap to costly. Of those that have the same value at every row, one is kept.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use foldhash::HashSet;
use foldhash::quality::FixedState;
use sprague_core::{MemoryClaim, Meter, Result, Work};
use sprague_rules::Arithmetic;

use super::features::Vocabulary;
use super::operation::{BINARY, Operation, REMAINDER, UNARY, UNDEFINED};
use super::phrase::{Binding, Cost, Phrase};

/// No term costs more.
const DEAREST_TERM: Cost = 24;
/// The work of making a term, and that of its value at one row.
const TERM_WORK: Work = 40;
const VALUE_WORK: Work = 3;

/// The place of a term in its bank.
pub(super) type TermId = usize;

#[derive(Clone, Copy)]
pub(super) enum Term {
    Feature(usize),
    Number(i64),
    Unary(&'static Operation, TermId),
    Binary(&'static Operation, TermId, TermId),
}

/// One feature's value at each row, and what the feature costs in this search.
#[derive(Clone)]
pub(super) struct Column {
    pub(super) values: Vec<i64>,
    pub(super) cost: Cost,
}

/// Terms, with their values at some rows.
pub(super) struct Bank<'a> {
    pub(super) vocabulary: &'a Vocabulary,
    columns: &'a [Column],
    rows: usize,
    most_terms: usize,
    terms: Vec<(Term, Cost)>,
    /// The values of each term in turn.
    values: Vec<i64>,
    by_cost: Vec<Vec<TermId>>,
    /// The hashes of those values. If two were ever alike, the only loss would be one term.
    seen: HashSet<u64>,
    /// The values of the term in hand.
    scratch: Vec<i64>,
    memory: MemoryClaim,
    meter: &'a Meter,
}

/// Is shown each term, with its cost and its values, and says whether to go on.
pub(super) type Visitor<'v, T> =
    &'v mut dyn FnMut(&Bank, Term, Cost, &[i64]) -> Result<ControlFlow<T>>;

impl<'a> Bank<'a> {
    pub(super) fn new(
        vocabulary: &'a Vocabulary,
        columns: &'a [Column],
        most_terms: usize,
        meter: &'a Meter,
    ) -> Self {
        let rows = columns[0].values.len();
        Self {
            vocabulary,
            columns,
            rows,
            most_terms,
            terms: Vec::new(),
            values: Vec::new(),
            by_cost: vec![Vec::new(); DEAREST_TERM as usize + 1],
            seen: HashSet::default(),
            scratch: vec![0; rows],
            memory: meter.claim("the search for a formula"),
            meter,
        }
    }

    /// Keeps the cheapest terms, and then every other feature and its parity, whatever they cost.
    pub(super) fn fill(&mut self) -> Result<()> {
        let most_terms = self.most_terms;
        self.enumerate(DEAREST_TERM, &mut |bank, _, _, _| {
            Ok(if bank.len() < most_terms {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })?;
        self.most_terms = usize::MAX;
        let two = self.ids().find(|&id| self.number(id) == Some(2));
        for (index, feature) in self.columns.iter().enumerate() {
            self.compute(Term::Feature(index))?;
            self.keep_if_new(Term::Feature(index), feature.cost)?;
        }
        for id in self.ids() {
            if let (Term::Feature(_), Some(two)) = (self.term(id), two) {
                let parity = Term::Binary(REMAINDER, id, two);
                self.compute(parity)?;
                self.keep_if_new(parity, self.cost(id) + REMAINDER.cost + self.cost(two))?;
            }
        }
        Ok(())
    }

    /// Shows `visit` the terms up to a cost, the cheapest first. Those that are not kept are no
    /// part of any later one.
    pub(super) fn enumerate<T>(&mut self, most_cost: Cost, visit: Visitor<T>) -> Result<Option<T>> {
        for cost in 1..=most_cost.min(DEAREST_TERM) {
            let cheaper = self.by_cost[..cost as usize].to_vec();
            for term in self.leaves(cost).into_iter().chain(compounds(&cheaper)) {
                if !self.is_worth_trying(term) {
                    continue;
                }
                self.compute(term)?;
                if let ControlFlow::Break(found) = visit(self, term, cost, &self.scratch)? {
                    return Ok(Some(found));
                }
                self.keep_if_new(term, cost)?;
            }
        }
        Ok(None)
    }

    fn leaves(&self, cost: Cost) -> Vec<Term> {
        let numbers = self.vocabulary.numbers.iter().filter(|(_, own)| *own == cost);
        let features = self.columns.iter().enumerate();
        let features = features.filter(|(_, feature)| feature.cost == cost);
        numbers
            .map(|&(number, _)| Term::Number(number))
            .chain(features.map(|(index, _)| Term::Feature(index)))
            .collect()
    }

    /// Leaves out the terms that nobody would write, and those that differ from another only in order.
    fn is_worth_trying(&self, term: Term) -> bool {
        let (operation, a, b) = match term {
            Term::Feature(_) | Term::Number(_) => return true,
            Term::Unary(operation, a) => {
                return self.number(a).is_none() && self.vocabulary.allows(operation, false);
            }
            Term::Binary(operation, a, b) => (operation, a, b),
        };
        let is_usual = match (self.number(a), self.number(b), operation.arithmetic) {
            (Some(_), Some(_), _) => false,
            (Some(_), None, arithmetic) => arithmetic == Arithmetic::Subtract,
            (None, Some(number), Arithmetic::Xor) => number == 1,
            (None, Some(_), Arithmetic::And | Arithmetic::Or | Arithmetic::Gcd) => false,
            (None, Some(_), _) => true,
            (None, None, _) => !operation.is_commutative() || a <= b,
        };
        is_usual && self.vocabulary.allows(operation, self.number(b).is_some())
    }

    fn compute(&mut self, term: Term) -> Result<()> {
        let column = |id: TermId| &self.values[id * self.rows..][..self.rows];
        match term {
            Term::Feature(index) => self.scratch.copy_from_slice(&self.columns[index].values),
            Term::Number(number) => self.scratch.fill(number),
            Term::Unary(operation, a) => {
                (operation.columnwise)(column(a), column(a), &mut self.scratch)
            }
            Term::Binary(operation, a, b) => {
                (operation.columnwise)(column(a), column(b), &mut self.scratch);
            }
        }
        self.meter.spend(TERM_WORK + VALUE_WORK * self.rows as Work)
    }

    fn keep_if_new(&mut self, term: Term, cost: Cost) -> Result<()> {
        if self.len() >= self.most_terms {
            return Ok(());
        }
        let mut defined = self.scratch.iter().filter(|&&value| value != UNDEFINED);
        let is_mostly_defined = 2 * defined.clone().count() >= self.rows;
        let varies = defined.next().is_some_and(|first| defined.any(|value| value != first));
        let is_useful = is_mostly_defined && varies || matches!(term, Term::Number(_));
        if is_useful && self.seen.insert(FixedState::default().hash_one(&self.scratch)) {
            if let Some(same_cost) = self.by_cost.get_mut(cost as usize) {
                same_cost.push(self.terms.len());
            }
            self.memory.push(&mut self.terms, (term, cost))?;
            self.memory.reserve(&mut self.values, self.rows)?;
            self.values.extend_from_slice(&self.scratch);
        }
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.terms.len()
    }

    pub(super) fn ids(&self) -> std::ops::Range<TermId> {
        0..self.len()
    }

    pub(super) fn term(&self, id: TermId) -> Term {
        self.terms[id].0
    }

    pub(super) fn cost(&self, id: TermId) -> Cost {
        self.terms[id].1
    }

    pub(super) fn values(&self, id: TermId) -> &[i64] {
        &self.values[id * self.rows..][..self.rows]
    }

    /// The number, if the term is one.
    pub(super) fn number(&self, id: TermId) -> Option<i64> {
        if let Term::Number(number) = self.term(id) { Some(number) } else { None }
    }

    /// A term's values at other rows than the bank's own.
    pub(super) fn values_at(&self, term: Term, columns: &[Column]) -> Vec<i64> {
        let (operation, a, b) = match term {
            Term::Feature(index) => return columns[index].values.clone(),
            Term::Number(number) => return vec![number; columns[0].values.len()],
            Term::Unary(operation, a) => (operation, a, a),
            Term::Binary(operation, a, b) => (operation, a, b),
        };
        let [a, b] = [a, b].map(|operand| self.values_at(self.term(operand), columns));
        let mut results = vec![0; a.len()];
        (operation.columnwise)(&a, &b, &mut results);
        results
    }

    pub(super) fn phrase(&self, term: Term) -> Phrase {
        let (operation, mut a, mut b) = match term {
            Term::Feature(index) => return self.vocabulary.features[index].phrase.clone(),
            Term::Number(number) => return number_phrase(number),
            Term::Unary(operation, a) => {
                return operation.phrase(&[self.phrase(self.term(a))], false);
            }
            Term::Binary(operation, a, b) => (operation, self.term(a), self.term(b)),
        };
        let repeats = |operand: Term| matches!(operand, Term::Binary(inner, ..) if inner.arithmetic == operation.arithmetic);
        // People write `2 * n`, and `a + b + c` with no brackets.
        let is_coefficient =
            operation.arithmetic == Arithmetic::Multiply && matches!(b, Term::Number(_));
        if is_coefficient || operation.is_commutative() && repeats(b) {
            (a, b) = (b, a);
        }
        operation.phrase(&[self.phrase(a), self.phrase(b)], repeats(a))
    }
}

pub(super) fn number_phrase(number: i64) -> Phrase {
    Phrase::plain(number.to_string(), Binding::Whole)
}

/// Every operation on cheaper terms that has the next cost, given the terms of each lower cost.
fn compounds(by_cost: &[Vec<TermId>]) -> impl Iterator<Item = Term> {
    let cost_left = |operation: &Operation| by_cost.len().saturating_sub(operation.cost as usize);
    let unary = UNARY.iter().flat_map(move |operation| {
        by_cost[cost_left(operation)].iter().map(move |&a| Term::Unary(operation, a))
    });
    let binary = BINARY.iter().flat_map(move |operation| {
        let both = cost_left(operation);
        (1..both).rev().flat_map(move |left| {
            by_cost[left].iter().flat_map(move |&a| {
                by_cost[both - left].iter().map(move |&b| Term::Binary(operation, a, b))
            })
        })
    });
    binary.chain(unary)
}
