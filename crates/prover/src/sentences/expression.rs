//! Conditions and numbers, translated operation by operation.

use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::Result;
use sprague_rules::ir::{Comparison, Expr, Function, Kind, Pattern};
use sprague_rules::{Arithmetic, Type, Value};

use super::counts::has_power;
use super::lists::Symbol;
use super::terms::{add_multiple, compare, difference, multiple};
use super::translator::{Isolated, TOO_MANY_PLACES, Translator};

/// One of the ways to translate an expression: [`Translator::number`], `power` or `condition`.
type Translation<'g, T> = fn(&mut Translator<'g>, &Expr) -> Result<T>;

impl<'g> Translator<'g> {
    /// Says that the position in hand passes the `where`.
    pub(crate) fn domain(&mut self) -> Result<Formula> {
        match &self.game.condition {
            Some(condition) => self.condition(condition),
            None => Ok(Formula::All(Vec::new())),
        }
    }

    /// Says that `expr` is not zero.
    pub(crate) fn condition(&mut self, expr: &Expr) -> Result<Formula> {
        match self.constant(expr)? {
            Some(Value::Number(0)) => Ok(Formula::Any(Vec::new())),
            Some(_) => Ok(Formula::All(Vec::new())),
            None => self.closed(|this| this.varying_condition(expr)),
        }
    }

    fn varying_condition(&mut self, expr: &Expr) -> Result<Formula> {
        match &expr.kind {
            Kind::If(three) => {
                let branches = self.branches(three, Self::condition)?;
                Ok(Formula::Any(branches.into_iter().map(Isolated::close).collect()))
            }
            Kind::Let(slot, value, body) => {
                self.bind(&Pattern::Slot(*slot), value)?;
                self.condition(body)
            }
            // These are how the truth of a number and `not` are written.
            Kind::Compare(comparison @ (Comparison::NotEqual | Comparison::Equal), two)
                if two[1].literal() == Some(0) && may_be_condition(&two[0].kind) =>
            {
                let holds = self.condition(&two[0])?;
                Ok(if *comparison == Comparison::Equal { !holds } else { holds })
            }
            Kind::Compare(comparison, two) => self.comparison(*comparison, two),
            Kind::Call(Function::Count, two) => self.is_among(&two[1], &two[0]),
            Kind::Call(Function::Any, one) => self.some_item_is(true, &one[0]),
            Kind::Call(Function::All, one) => Ok(!self.some_item_is(false, &one[0])?),
            // A named condition is read as one, and not by way of a variable for its 0 or 1.
            Kind::Defined(id) => self.condition(&self.game.definitions[*id].expr),
            _ => {
                let form = self.number_with_counts(expr)?;
                self.compare_counts(Comparison::NotEqual, &form, &Linear::default())
            }
        }
    }

    fn comparison(&mut self, comparison: Comparison, two: &[Expr; 2]) -> Result<Formula> {
        let [a, b] = two;
        if a.ty != Type::Number {
            let are_equal = self.symbol(a)?.equals(&self.symbol(b)?)?;
            return match comparison {
                Comparison::Equal => Ok(are_equal),
                Comparison::NotEqual => Ok(!are_equal),
                _ => Err(self.inexpressible(a)),
            };
        }
        // Powers of two are in the same order as their exponents.
        let has_constant = two.iter().any(|side| self.scope.is_constant(side));
        if !has_constant && two.iter().any(|side| has_power(&side.kind)) {
            return compare(comparison, &self.power(a)?, &self.power(b)?);
        }
        let (a, b) = (self.number_with_counts(a)?, self.number_with_counts(b)?);
        self.compare_counts(comparison, &a, &b)
    }

    /// Translates each side of an `if` by itself, in the context that it is the one taken.
    fn branches<T>(
        &mut self,
        [test, then, otherwise]: &[Expr; 3],
        translate: Translation<'g, T>,
    ) -> Result<Vec<Isolated<T>>> {
        let test = self.condition(test)?.shared();
        let mut branches = Vec::new();
        for (guard, branch) in [(test.clone(), then), (!test, otherwise)] {
            branches.push(self.isolated(|this| {
                this.assume(guard);
                translate(this, branch)
            })?);
        }
        Ok(branches)
    }

    /// A fresh integer that equals the form of whichever branch holds. Exactly one must.
    fn one_of(&mut self, branches: Vec<Isolated<Linear>>, is_natural: bool) -> Result<Linear> {
        let is_natural = is_natural || branches.iter().all(|branch| branch.result.is_natural());
        let chosen = self.fresh_integer(is_natural)?;
        let mut cases = Vec::new();
        for Isolated { result, fresh, context } in branches {
            let result = compare(Comparison::Equal, &chosen, &result)?;
            cases.push(Isolated { result, fresh, context }.close());
        }
        self.assume(Formula::Any(cases));
        Ok(chosen)
    }

    /// The same, where each case is a condition and a form.
    pub(super) fn by_cases(
        &mut self,
        cases: impl IntoIterator<Item = (Formula, Linear)>,
        is_natural: bool,
    ) -> Result<Linear> {
        let branch = |(guard, result)| Isolated { result, fresh: Vec::new(), context: vec![guard] };
        self.one_of(cases.into_iter().map(branch).collect(), is_natural)
    }

    fn either(
        &mut self,
        test: Formula,
        [then, otherwise]: [&Linear; 2],
        is_natural: bool,
    ) -> Result<Linear> {
        self.by_cases([(test.clone(), then.clone()), (!test, otherwise.clone())], is_natural)
    }

    /// 1 where a condition holds, and 0 elsewhere.
    pub(super) fn truth_value(&mut self, condition: Formula) -> Result<Linear> {
        self.either(condition.shared(), [&Linear::of(1), &Linear::of(0)], true)
    }

    /// Translates what a number and its power of two have in common: names and branches.
    pub(super) fn structure(
        &mut self,
        expr: &Expr,
        translate: Translation<'g, Linear>,
    ) -> Result<Linear> {
        match &expr.kind {
            Kind::Defined(id) => translate(self, &self.game.definitions[*id].expr),
            Kind::Let(slot, value, body) => {
                self.bind(&Pattern::Slot(*slot), value)?;
                translate(self, body)
            }
            Kind::If(three) => {
                let branches = self.branches(three, translate)?;
                self.one_of(branches, false)
            }
            _ => Err(self.inexpressible(expr)),
        }
    }

    /// The value of `expr`.
    pub(crate) fn number(&mut self, expr: &Expr) -> Result<Linear> {
        let form = self.number_with_counts(expr)?;
        self.without_counts(form)
    }

    /// The value of `expr`, with a stand-in for each count of digits that it adds up.
    pub(super) fn number_with_counts(&mut self, expr: &Expr) -> Result<Linear> {
        if expr.ty != Type::Number {
            return Err(self.inexpressible(expr));
        }
        if let Some(value) = self.constant(expr)? {
            // Taking a multiple holds the constant to the bound on coefficients.
            return multiple(1, &Linear::of(value.number()));
        }
        if let Some(count) = self.count(expr)? {
            return Ok(count);
        }
        let symbol = match &expr.kind {
            Kind::Variable(index) => return Ok(self.variables[*index].clone()),
            Kind::Local(slot) => self.scope.symbol(*slot),
            Kind::Field(tuple, index) => self.items(tuple)?.into_iter().nth(*index),
            Kind::Compare(..) => {
                let holds = self.condition(expr)?;
                return self.truth_value(holds);
            }
            Kind::Call(function, arguments) => {
                return self.number_from_list(*function, arguments, expr);
            }
            Kind::Arithmetic(operation, operands) => {
                return self.operation(*operation, operands, expr);
            }
            Kind::If(_) => return self.structure(expr, Self::number),
            _ => return self.structure(expr, Self::number_with_counts),
        };
        match symbol {
            Some(Symbol::Number(form)) => Ok(form),
            _ => Err(self.inexpressible(expr)),
        }
    }

    /// The value of `expr`, which is an operation on numbers. It may have stand-ins.
    fn operation(
        &mut self,
        operation: Arithmetic,
        operands: &[Expr],
        expr: &Expr,
    ) -> Result<Linear> {
        use Arithmetic::*;
        let mut a = self.number_with_counts(&operands[0])?;
        let Some(second) = operands.get(1) else {
            return self.arithmetic(operation, &self.without_counts(a)?, &Linear::default(), expr);
        };
        if a.terms.is_empty() && (operation == ShiftLeft || operation == Power && a.constant == 2) {
            let power = match self.power(second) {
                Err(error) if error.stops_one_method() => return Err(self.inexpressible(expr)),
                power => power?,
            };
            return multiple(if operation == ShiftLeft { a.constant } else { 1 }, &power);
        }
        let b = self.number_with_counts(second)?;
        match (operation, b.terms.is_empty().then_some(b.constant)) {
            (Add | Subtract | Multiply, _) => return self.arithmetic(operation, &a, &b, expr),
            (Remainder, Some(modulus @ 1..)) => a = self.congruent(&a, modulus)?,
            // A mask sees only the bits up to its highest.
            (And, Some(mask @ 0..)) => a = self.congruent(&a, 2 << mask.max(1).ilog2())?,
            _ => {}
        }
        self.arithmetic(operation, &self.without_counts(a)?, &self.without_counts(b)?, expr)
    }

    /// Only a sum, a difference or a product may be given stand-ins.
    pub(super) fn arithmetic(
        &mut self,
        operation: Arithmetic,
        a: &Linear,
        b: &Linear,
        expr: &Expr,
    ) -> Result<Linear> {
        use Arithmetic::*;
        let constant_b = b.terms.is_empty().then_some(b.constant);
        match (operation, constant_b) {
            (Add, _) => add_multiple(a, 1, b),
            (Subtract, _) => difference(a, b),
            (Multiply, Some(factor)) => multiple(factor, a),
            (Multiply, None) if a.terms.is_empty() => multiple(a.constant, b),
            (ShiftLeft, Some(places @ 0..TOO_MANY_PLACES)) => multiple(1 << places, a),
            (ShiftRight, Some(places @ 0..TOO_MANY_PLACES)) => {
                self.arithmetic(Divide, a, &Linear::of(1 << places), expr)
            }
            (Divide | Remainder, Some(divisor @ 1..)) => {
                let quotient = self.fresh_integer(a.is_natural())?;
                let remainder = self.fresh_integer(true)?;
                self.assume(compare(
                    Comparison::Equal,
                    a,
                    &add_multiple(&remainder, divisor, &quotient)?,
                )?);
                self.assume(compare(Comparison::Less, &remainder, b)?);
                Ok(if operation == Divide { quotient } else { remainder })
            }
            (Min, _) => self.either(compare(Comparison::AtMost, a, b)?, [a, b], false),
            (Max, _) => {
                let is_natural = a.is_natural() || b.is_natural();
                self.either(compare(Comparison::AtLeast, a, b)?, [a, b], is_natural)
            }
            (Abs, _) => self.either(Formula::Natural(a.clone()), [a, &multiple(-1, a)?], true),
            (And | Or | Xor | Lowbit, _) if self.numeration != Numeration::BINARY => {
                Err(self.inexpressible(expr))
            }
            (And, _) => self.bitwise(|a, b| a & b, [a, b], expr),
            (Or, _) => self.bitwise(|a, b| a | b, [a, b], expr),
            (Xor, _) => self.bitwise(|a, b| a ^ b, [a, b], expr),
            (Lowbit, _) => {
                let operand = self.operand(a, 0, expr)?;
                let dfa = Dfa::lowest_place(Numeration::BINARY, &self.meter)?;
                Ok(self.result_of(dfa, vec![operand]))
            }
            _ => Err(self.inexpressible(expr)),
        }
    }

    fn bitwise(
        &mut self,
        on_bits: fn(u8, u8) -> u8,
        [a, b]: [&Linear; 2],
        expr: &Expr,
    ) -> Result<Linear> {
        let operands = vec![self.operand(a, 0, expr)?, self.operand(b, 0, expr)?];
        Ok(self.result_of(Dfa::bitwise(on_bits, &self.meter)?, operands))
    }

    /// A variable for an operand of `expr`, which counts as failing unless the operand is at least `least`.
    pub(super) fn operand(&mut self, form: &Linear, least: i64, expr: &Expr) -> Result<Var> {
        let excess = difference(form, &Linear::of(least))?;
        if !excess.is_natural() {
            self.fails_unless(Formula::Natural(excess), expr);
        }
        self.variable_for(form)
    }

    /// A fresh variable that an automaton relates to the operands.
    pub(super) fn result_of(&mut self, dfa: Dfa, mut operands: Vec<Var>) -> Linear {
        let result = self.fresh_natural();
        operands.push(result);
        self.assume(Formula::Accepts(dfa.into(), operands));
        Linear::var(result)
    }
}

fn may_be_condition(kind: &Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        If(_)
            | Compare(..)
            | Let(..)
            | Defined(_)
            | Call(Function::Count | Function::Any | Function::All, _)
    )
}
