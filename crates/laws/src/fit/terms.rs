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
use super::style::{self, ODDITIES};

/// No term costs more.
const DEAREST_TERM: Cost = 24;
/// The work of judging the style of a term, that of making it, and that of its value at one row.
const STYLE_WORK: Work = 5;
const TERM_WORK: Work = 40;
const VALUE_WORK: Work = 3;
/// Nearly every term that is not the one sought differs from it in this many rows.
const ROWS_GLANCED_AT: usize = 2;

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
    /// Whether it is often the answer itself.
    pub(super) is_favoured: bool,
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
    /// The values of the only terms that a visitor cares for, if it cares for no others.
    sought: Option<&'a [i64]>,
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
            sought: None,
            memory: meter.claim("the search for a formula"),
            meter,
        }
    }

    /// Lets [`enumerate`](Self::enumerate) pass over terms that do not have these values.
    pub(super) fn seek(&mut self, values: &'a [i64]) {
        self.sought = Some(values);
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
        self.add_choices()?;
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

    /// Keeps the least and the greatest of two or three favoured features, since a score is often one
    /// of the items, chosen in that way.
    fn add_choices(&mut self) -> Result<()> {
        let is_favoured = |&id: &TermId| match self.term(id) {
            Term::Feature(index) => self.columns[index].is_favoured,
            _ => false,
        };
        let favoured: Vec<TermId> = self.ids().filter(is_favoured).collect();
        self.choose_between(&favoured, &favoured)?;
        let is_of_two = |&id: &TermId| match self.term(id) {
            Term::Binary(operation, a, b) => {
                operation.is_choice() && [a, b].iter().all(|id| favoured.contains(id))
            }
            _ => false,
        };
        let of_two: Vec<TermId> = self.ids().filter(is_of_two).collect();
        self.choose_between(&favoured, &of_two)
    }

    fn choose_between(&mut self, firsts: &[TermId], seconds: &[TermId]) -> Result<()> {
        for operation in BINARY.iter().filter(|operation| operation.is_choice()) {
            for (&a, &b) in firsts.iter().flat_map(|a| seconds.iter().map(move |b| (a, b))) {
                let choice = Term::Binary(operation, a, b);
                self.compute(choice)?;
                self.keep_if_new(choice, self.cost(a) + operation.cost + self.cost(b))?;
            }
        }
        Ok(())
    }

    /// Shows `visit` the terms up to a cost, the cheapest first. Those that are not kept are no
    /// part of any later one.
    pub(super) fn enumerate<T>(&mut self, most_cost: Cost, visit: Visitor<T>) -> Result<Option<T>> {
        for cost in 1..=most_cost.min(DEAREST_TERM) {
            let cheaper = self.by_cost[..cost as usize].to_vec();
            let leaves = self.leaves(cost).into_iter().map(|leaf| (leaf, 0));
            let with_oddity = |oddity: Cost| {
                compounds(&cheaper[..(cost - oddity) as usize]).map(move |term| (term, oddity))
            };
            let mut terms = leaves
                .chain(ODDITIES.into_iter().filter(|&oddity| oddity < cost).flat_map(with_oddity));
            // The nested loops are much quicker when they drive the iteration themselves.
            let found =
                terms.find_map(|(term, oddity)| self.show(term, cost, oddity, visit).transpose());
            if found.is_some() {
                return found.transpose();
            }
        }
        Ok(None)
    }

    /// Shows `visit` a term, and keeps it, if it has the `oddity` that would give it this cost.
    #[inline(always)]
    fn show<T>(
        &mut self,
        term: Term,
        cost: Cost,
        oddity: Cost,
        visit: Visitor<T>,
    ) -> Result<Option<T>> {
        self.meter.spend(STYLE_WORK)?;
        if style::oddity(self, term) != Some(oddity) {
            return Ok(None);
        }
        if self.len() >= self.most_terms && self.is_plainly_not_sought(term) {
            // The work is counted as if it were done, so that this short cut changes no result.
            return self.spend_on_term().map(|()| None);
        }
        self.compute(term)?;
        if let ControlFlow::Break(found) = visit(self, term, cost, &self.scratch)? {
            return Ok(Some(found));
        }
        self.keep_if_new(term, cost).map(|()| None)
    }

    fn is_plainly_not_sought(&self, term: Term) -> bool {
        let sought = self.sought.and_then(<[i64]>::first_chunk::<ROWS_GLANCED_AT>);
        let (Some(sought), Term::Binary(operation, a, b)) = (sought, term) else { return false };
        let mut first_values = [0; ROWS_GLANCED_AT];
        (operation.columnwise)(self.values(a), self.values(b), &mut first_values);
        first_values != *sought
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
        self.spend_on_term()
    }

    fn spend_on_term(&self) -> Result<()> {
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

    /// The outermost operation of a term, if it has one.
    #[inline(always)]
    pub(super) fn operation(&self, term: Term) -> Option<Arithmetic> {
        match term {
            Term::Feature(index) => self.vocabulary.features[index].operation,
            Term::Number(_) => None,
            Term::Unary(operation, _) | Term::Binary(operation, ..) => Some(operation.arithmetic),
        }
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
        let (operation, operands) = match term {
            Term::Feature(index) => return self.vocabulary.features[index].phrase.clone(),
            Term::Number(number) => return number_phrase(number),
            Term::Unary(operation, a) => (operation, vec![self.term(a)]),
            Term::Binary(operation, ..) if operation.is_commutative() => {
                let mut operands = self.operands(term, operation.arithmetic);
                // People write `2 * n` and `a - b + c + 1`, with the variables in their order.
                let is_product = operation.arithmetic == Arithmetic::Multiply;
                operands.sort_by_key(|&operand| {
                    let is_late = matches!(operand, Term::Number(_)) != is_product;
                    let is_difference = self.operation(operand) == Some(Arithmetic::Subtract);
                    (is_late, !is_difference, self.first_feature(operand))
                });
                (operation, operands)
            }
            Term::Binary(operation, a, b) => (operation, vec![self.term(a), self.term(b)]),
        };
        operation
            .phrase(&operands.into_iter().map(|operand| self.phrase(operand)).collect::<Vec<_>>())
    }

    /// What a chain of one operation joins: `a`, `b` and `c` in `a + (b + c)`.
    fn operands(&self, term: Term, chained: Arithmetic) -> Vec<Term> {
        match term {
            Term::Binary(operation, a, b) if operation.arithmetic == chained => {
                [a, b].into_iter().flat_map(|id| self.operands(self.term(id), chained)).collect()
            }
            _ => vec![term],
        }
    }

    fn first_feature(&self, term: Term) -> Option<usize> {
        match term {
            Term::Feature(index) => Some(index),
            Term::Number(_) => None,
            Term::Unary(_, a) => self.first_feature(self.term(a)),
            Term::Binary(_, a, b) => {
                self.first_feature(self.term(a)).or_else(|| self.first_feature(self.term(b)))
            }
        }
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

#[cfg(test)]
mod tests {
    use sprague_rules::Game;

    use super::*;
    use crate::fit::Operations;
    use crate::survey::Survey;

    #[test]
    fn seeking_finds_the_same_terms_for_the_same_work() {
        let game = Game::parse("rules", "position x, y; move (x - 1, y)").unwrap();
        let meter = &Meter::default();
        let vocabulary =
            Vocabulary::new(&game, &Survey::of(&game), &[], Operations::All, meter).unwrap();
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..20 {
            let keys: Vec<[i64; 2]> =
                (0..6).map(|_| [random.i64(0..9), random.i64(0..9)]).collect();
            let empty = |cost| Column { values: Vec::new(), cost, is_favoured: false };
            let mut columns: Vec<_> = vocabulary.features.iter().map(|it| empty(it.cost)).collect();
            let slices: Vec<&[i64]> = keys.iter().map(|key| &key[..]).collect();
            vocabulary.read(&slices, &mut columns, meter).unwrap();
            let factor = random.i64(2..5);
            let wanted: Vec<i64> = keys.iter().map(|[x, y]| factor * x + y).collect();

            let search = |seeks: bool| {
                let (meter, mut found) = (Meter::default(), Vec::new());
                let mut bank = Bank::new(&vocabulary, &columns, 200, &meter);
                if seeks {
                    bank.seek(&wanted);
                }
                let note = &mut |bank: &Bank, term, _, values: &[i64]| {
                    if values == wanted {
                        found.push(bank.phrase(term).text);
                    }
                    Ok(ControlFlow::<()>::Continue(()))
                };
                bank.enumerate(11, note).unwrap();
                (found, meter.spent())
            };
            let plain = search(false);
            assert!(!plain.0.is_empty());
            assert_eq!(search(true), plain);
        }
    }
}
