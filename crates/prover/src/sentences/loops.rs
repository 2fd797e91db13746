//! The clauses of a move or a comprehension. A loop becomes a variable where it can, and is otherwise
//! written out.

use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::Result;
use sprague_rules::Arithmetic;
use sprague_rules::ir::{Clause, Comparison, Expr, Function, Kind, Pattern};

use super::terms::{add_multiple, compare};
use super::translator::{LONGEST_LIST, Translator};

/// Each item of a range that is written out is a move with automata of its own.
const LONGEST_RANGE_WRITTEN_OUT: i64 = 32;

/// What is done at the end of each way through some clauses. It is given the loops' counters.
type Body<'a, 'g> = &'a mut dyn FnMut(&mut Translator<'g>, &[Var]) -> Result<()>;

impl<'g> Translator<'g> {
    /// Runs `body` for each way through the clauses, with what they say in the context.
    pub(super) fn each_way(
        &mut self,
        clauses: &[Clause],
        counters: &[Var],
        body: Body<'_, 'g>,
    ) -> Result<()> {
        let Some((clause, inner)) = clauses.split_first() else { return body(self, counters) };
        match clause {
            Clause::If(condition) => {
                let holds = self.condition(condition)?;
                self.assume(holds);
            }
            Clause::With(pattern, value) => self.bind(pattern, value)?,
            Clause::For(pattern, list) => {
                if let Pattern::Slot(slot) = pattern
                    && !self.is_to_be_written_out(list)?
                    && let Some((counter, item)) = self.any_item(list)?
                {
                    self.scope.bind_symbol(*slot, item.into());
                    return self.each_way(inner, &[counters, &[counter]].concat(), body);
                }
                return self.write_out(pattern, list, |this| this.each_way(inner, counters, body));
            }
        }
        self.each_way(inner, counters, body)
    }

    /// Says that some item of a list is true, or with `truth` false that some item is false.
    pub(super) fn some_item_is(&mut self, truth: bool, list: &Expr) -> Result<Formula> {
        let is_so = |holds: Formula| if truth { holds } else { !holds };
        let Kind::Comprehension(item, clauses) = &list.kind else {
            let items = self.numbers(list)?.into_iter();
            return Ok(Formula::Any(items.map(|item| is_so(!Formula::Zero(item))).collect()));
        };
        let (context_before, fresh_before) = (self.context.len(), self.fresh.len());
        let mut ways = Vec::new();
        self.isolated(|this| {
            this.each_way(clauses, &[], &mut |this, _| {
                let holds = is_so(this.condition(item)?);
                let conditions = [&this.context[context_before..], &[holds]].concat();
                ways.push(Formula::Exists(this.fresh[fresh_before..].to_vec(), conditions));
                Ok(())
            })
        })?;
        Ok(Formula::Any(ways))
    }

    fn is_to_be_written_out(&mut self, list: &Expr) -> Result<bool> {
        let (true, Kind::Range(range)) = (self.writes_out_ranges, &list.kind) else {
            return Ok(false);
        };
        let (Some(first), Some(last)) = (self.constant(&range[0])?, self.constant(&range[1])?)
        else {
            return Ok(false);
        };
        Ok(last.number().saturating_sub(first.number()) < LONGEST_RANGE_WRITTEN_OUT)
    }

    /// Runs `body` once for each item of a list. Inside another loop, that changes the order of the
    /// moves, but not the game.
    fn write_out(
        &mut self,
        pattern: &Pattern,
        list: &Expr,
        mut body: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if let Kind::Items(items) = &list.kind {
            for item in items {
                self.isolated(|this| {
                    this.bind(pattern, item)?;
                    body(this)
                })?;
            }
        } else if let Some(known) = self.constant(list)? {
            if known.items().len() > LONGEST_LIST {
                return Err(self.inexpressible(list));
            }
            for item in known.items() {
                self.scope.bind(pattern, item.clone());
                self.isolated(&mut body)?;
            }
        } else {
            for item in self.items(list)? {
                self.bind_symbol(pattern, item);
                self.isolated(&mut body)?;
            }
        }
        Ok(())
    }

    /// A fresh counter, and the item that it stands for. `None` unless the list is a range, or holds
    /// weights of the numeration.
    pub(super) fn any_item(&mut self, list: &Expr) -> Result<Option<(Var, Linear)>> {
        let (first, step, last, stride) = match &list.kind {
            Kind::Range(range) => match (self.number(&range[0])?, self.number(&range[2])?) {
                (first, step) if step.terms.is_empty() && step.constant > 0 => {
                    (first, step.constant, &range[1], None)
                }
                _ => return Err(self.inexpressible(list)),
            },
            Kind::Call(Function::Fibonacci, one) if self.numeration == Numeration::ZECKENDORF => {
                (Linear::default(), 1, &one[0], Some(1))
            }
            Kind::Call(Function::Powers, two) => {
                let base = self.constant(&two[0])?.map(|base| base.number());
                let Some(stride) = base.and_then(|base| self.places_in(base)) else {
                    return Ok(None);
                };
                (Linear::default(), 1, &two[1], Some(stride))
            }
            _ => return Ok(None),
        };
        let bounds = self.upper_bounds(last)?;
        let counter = self.fresh_natural();
        let item = add_multiple(&first, step, &Linear::var(counter))?;
        for bound in bounds {
            self.assume(compare(Comparison::AtMost, &item, &bound)?);
        }
        if let Some(stride) = stride {
            let is_weight = Dfa::weight_of_place(self.numeration, stride, &self.meter)?;
            self.assume(Formula::Accepts(is_weight.into(), vec![counter]));
        }
        Ok(Some((counter, item)))
    }

    /// How many places multiplying by `factor` moves a number up, if that is what it does.
    fn places_in(&self, factor: i64) -> Option<u32> {
        let base = self.numeration.base() as i64;
        let places = factor.checked_ilog(base)?;
        (self.numeration.is_positional() && places > 0 && base.pow(places) == factor)
            .then_some(places)
    }

    /// Reads `min(a, b)` as two bounds, which is cheaper than a variable for the least.
    fn upper_bounds(&mut self, last: &Expr) -> Result<Vec<Linear>> {
        let mut pending = vec![last];
        let mut bounds = Vec::new();
        while let Some(bound) = pending.pop() {
            match &bound.kind {
                Kind::Arithmetic(Arithmetic::Min, two) => pending.extend(two),
                _ => bounds.push(self.number(bound)?),
            }
        }
        Ok(bounds)
    }
}
