//! The sum of a long slice of a constant list, from the running totals of that list.

use super::Evaluator;
use super::fault::Evaluated;
use crate::ir::{Expr, Function, Kind};
use crate::{Arithmetic, Span, Value};

/// A shorter slice is just added up.
const SHORTEST_SLICE: usize = 32;

/// A constant list with the total before each place. It has none if some sum of its items might overflow.
#[derive(Debug)]
pub(super) struct RunningTotals {
    list: Value,
    totals: Option<Vec<i64>>,
}

impl Evaluator<'_> {
    /// Adds up a slice, which is given as its list and its two ends. The spans are the slice's and the sum's.
    pub(super) fn sum_of_slice(&mut self, slice: &[Expr], spans: [Span; 2]) -> Evaluated<Value> {
        let arguments = [self.value(&slice[0])?, self.value(&slice[1])?, self.value(&slice[2])?];
        let is_constant = match slice[0].kind {
            Kind::Literal(_) => true,
            Kind::Defined(id) => self.game.definitions[id].constant,
            _ => false,
        };
        let [list, first, last] = &arguments;
        if is_constant
            && let [Ok(first), Ok(last)] = [first, last].map(|end| usize::try_from(end.number()))
            && last < list.items().len()
            && last.saturating_sub(first) >= SHORTEST_SLICE
            && let Some(totals) = self.running_totals(list)?
        {
            return Ok((totals[last + 1] - totals[first]).into());
        }
        let items = self.call(Function::Slice, &arguments, spans[0])?;
        self.call(Function::Fold(Arithmetic::Add), &[items], spans[1])
    }

    fn running_totals(&mut self, list: &Value) -> Evaluated<Option<&[i64]>> {
        let is_same = |known: &RunningTotals| std::ptr::eq(known.list.items(), list.items());
        let place = self.totals.iter().position(is_same).unwrap_or(self.totals.len());
        if place == self.totals.len() {
            let length = list.items().len() as u64;
            self.allocate(length)?;
            self.work(length)?;
            let totals = list.running_totals().map(|(totals, _)| totals);
            self.totals.push(RunningTotals { list: list.clone(), totals });
        }
        Ok(self.totals[place].totals.as_deref())
    }
}
