//! Conditions and numbers, operation by operation. This is trusted, as [`Translator`] is.

use std::sync::Arc;

use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::Result;
use sprague_rules::ir::{Comparison, Expr, Function, Kind, Pattern};
use sprague_rules::{Arithmetic, Type, Value};

use super::translate::{Apart, LONGEST_LIST, Translator, compare, difference, scaled};

/// How an expression's value is turned into a form: as it is, or as a power of two.
type Reading<'g> = fn(&mut Translator<'g>, &Expr) -> Result<Linear>;

impl<'g> Translator<'g> {
    /// That `expr` is not zero.
    pub(super) fn condition(&mut self, expr: &Expr) -> Result<Formula> {
        if let Some(value) = self.constant(expr)? {
            return Ok(if value == Value::Number(0) {
                Formula::Any(Vec::new())
            } else {
                Formula::All(Vec::new())
            });
        }
        self.closed(|this| match &expr.kind {
            Kind::If(three) => {
                let branches = this.branches(three, Self::condition)?.into_iter();
                let closed = |(holds, fresh, context): Apart<Formula>| {
                    Formula::Exists(fresh, [context, vec![holds]].concat())
                };
                Ok(Formula::Any(branches.map(closed).collect()))
            }
            Kind::Let(slot, value, body) => {
                this.name(&Pattern::Slot(*slot), value).and_then(|()| this.condition(body))
            }
            Kind::Compare(Comparison::NotEqual, two)
                if two[1].literal() == Some(0) && !two[0].contains(&mut counts_bits) =>
            {
                this.condition(&two[0])
            }
            Kind::Compare(comparison, two) => {
                // Powers of two are in the same order as their exponents.
                let read: Reading = if two.iter().any(|side| counts_bits(&side.kind)) {
                    Self::power
                } else {
                    Self::number
                };
                compare(*comparison, &read(this, &two[0])?, &read(this, &two[1])?)
            }
            Kind::Call(Function::Count, two) => {
                let (list, item) = (this.numbers(&two[0])?, this.number(&two[1])?);
                list.iter()
                    .map(|other| compare(Comparison::Equal, &item, other))
                    .collect::<Result<_>>()
                    .map(Formula::Any)
            }
            _ => Ok(!Formula::Zero(this.number(expr)?)),
        })
    }

    /// Reads each side of an `if` apart, in the context that it is the one taken.
    fn branches<T>(
        &mut self,
        [test, then, otherwise]: &[Expr; 3],
        read: fn(&mut Self, &Expr) -> Result<T>,
    ) -> Result<Vec<Apart<T>>> {
        let test = self.condition(test)?;
        let side = |(guard, branch)| {
            self.apart(|this| {
                this.context.push(guard);
                read(this, branch)
            })
        };
        [(test.clone(), then), (!test, otherwise)].into_iter().map(side).collect()
    }

    fn numbers(&mut self, list: &Expr) -> Result<Vec<Linear>> {
        if let Kind::Items(items) = &list.kind {
            return items.iter().map(|item| self.number(item)).collect();
        }
        let known = self
            .constant(list)?
            .filter(|known| list.ty == Type::Number.list() && known.items().len() <= LONGEST_LIST);
        Ok(known.ok_or_else(|| self.beyond(list))?.numbers().map(Linear::of).collect())
    }

    /// A fresh integer that is the form of whichever branch holds. Exactly one must.
    fn one_of(&mut self, branches: Vec<Apart<Linear>>, natural: bool) -> Result<Linear> {
        let result =
            self.unknown(natural || branches.iter().all(|(form, ..)| form.is_natural()))?;
        let branches = branches.into_iter().map(|(form, fresh, mut context)| {
            context.push(compare(Comparison::Equal, &result, &form)?);
            Ok(Formula::Exists(fresh, context))
        });
        self.context.push(Formula::Any(branches.collect::<Result<_>>()?));
        Ok(result)
    }

    fn either(
        &mut self,
        test: Formula,
        then: Linear,
        otherwise: Linear,
        natural: bool,
    ) -> Result<Linear> {
        self.one_of(
            vec![(then, Vec::new(), vec![test.clone()]), (otherwise, Vec::new(), vec![!test])],
            natural,
        )
    }

    /// What `number` and `power` do alike: names and branches.
    fn structure(&mut self, expr: &Expr, read: Reading<'g>) -> Result<Linear> {
        match &expr.kind {
            Kind::Defined(id) => read(self, &self.game.definitions[*id].expr),
            Kind::Let(slot, value, body) => {
                self.name(&Pattern::Slot(*slot), value).and_then(|()| read(self, body))
            }
            Kind::If(three) => {
                let branches = self.branches(three, read)?;
                self.one_of(branches, false)
            }
            Kind::Arithmetic(operation @ (Arithmetic::Min | Arithmetic::Max), two) => {
                let (a, b) = (read(self, &two[0])?, read(self, &two[1])?);
                let keep_first = compare(
                    if *operation == Arithmetic::Min {
                        Comparison::AtMost
                    } else {
                        Comparison::AtLeast
                    },
                    &a,
                    &b,
                )?;
                let natural = *operation == Arithmetic::Max && (a.is_natural() || b.is_natural());
                self.either(keep_first, a, b, natural)
            }
            _ => Err(self.beyond(expr)),
        }
    }

    /// The value of `expr`.
    pub(super) fn number(&mut self, expr: &Expr) -> Result<Linear> {
        if expr.ty != Type::Number {
            return Err(self.beyond(expr));
        }
        if let Some(value) = self.constant(expr)? {
            return scaled(&Linear::default(), 1, &Linear::of(value.number()));
        }
        match &expr.kind {
            Kind::Variable(index) => Ok(self.variables[*index].clone()),
            Kind::Local(slot) => self.scope.symbol(*slot).ok_or_else(|| self.beyond(expr)),
            Kind::Compare(..) => self
                .condition(expr)
                .and_then(|test| self.either(test, Linear::of(1), Linear::of(0), true)),
            Kind::Call(Function::Index, two) => {
                let (list, index) = (self.numbers(&two[0])?, self.number(&two[1])?);
                let within = Formula::All(vec![
                    Formula::Natural(index.clone()),
                    compare(Comparison::Less, &index, &Linear::of(list.len() as i64))?,
                ]);
                self.fails_unless(within, expr);
                let branches = list.into_iter().zip(0..).map(|(item, i)| {
                    Ok((
                        item,
                        Vec::new(),
                        vec![compare(Comparison::Equal, &index, &Linear::of(i))?],
                    ))
                });
                let branches = branches.collect::<Result<_>>()?;
                self.one_of(branches, false)
            }
            Kind::Arithmetic(operation, operands)
                if !matches!(operation, Arithmetic::Min | Arithmetic::Max) =>
            {
                let a = self.number(&operands[0])?;
                let b = operands
                    .get(1)
                    .map_or(Ok(Linear::default()), |operand| self.number(operand))?;
                self.arithmetic(*operation, &a, &b, expr)
            }
            _ => self.structure(expr, Self::number),
        }
    }

    fn arithmetic(
        &mut self,
        operation: Arithmetic,
        a: &Linear,
        b: &Linear,
        expr: &Expr,
    ) -> Result<Linear> {
        use Arithmetic::*;
        let (zero, by) = (Linear::default(), b.terms.is_empty().then_some(b.constant));
        match (operation, by) {
            (Add, _) => scaled(a, 1, b),
            (Subtract, _) => difference(a, b),
            (Multiply, Some(factor)) => scaled(&zero, factor, a),
            (Multiply, None) if a.terms.is_empty() => scaled(&zero, a.constant, b),
            (ShiftLeft, Some(places @ 0..62)) => scaled(&zero, 1 << places, a),
            (ShiftRight, Some(places @ 0..62)) => {
                self.arithmetic(Divide, a, &Linear::of(1 << places), expr)
            }
            (Divide | Remainder, Some(divisor @ 1..)) => {
                let (quotient, remainder) = (self.unknown(a.is_natural())?, self.unknown(true)?);
                self.context.push(compare(
                    Comparison::Equal,
                    a,
                    &scaled(&remainder, divisor, &quotient)?,
                )?);
                self.context.push(compare(Comparison::Less, &remainder, b)?);
                Ok(if operation == Divide { quotient } else { remainder })
            }
            (Abs, _) => {
                self.either(Formula::Natural(a.clone()), a.clone(), difference(&zero, a)?, true)
            }
            (And | Or | Xor, _) => {
                let bit: fn(u8, u8) -> u8 = match operation {
                    And => |a, b| a & b,
                    Or => |a, b| a | b,
                    _ => |a, b| a ^ b,
                };
                let operands = vec![self.operand(a, 0, expr)?, self.operand(b, 0, expr)?];
                self.applied(Dfa::bitwise(bit, &self.meter)?, operands, expr)
            }
            (Lowbit, _) => self.lowbit(a, 0, expr),
            _ => Err(self.beyond(expr)),
        }
    }

    /// The same for an operand of `expr`, which must be shown to be at least `least`.
    fn operand(&mut self, form: &Linear, least: i64, expr: &Expr) -> Result<Var> {
        let excess = difference(form, &Linear::of(least))?;
        if !excess.is_natural() {
            self.fails_unless(Formula::Natural(excess), expr);
        }
        self.named(form)
    }

    /// A fresh variable that `dfa` relates to the operands.
    fn applied(&mut self, dfa: Dfa, mut operands: Vec<Var>, expr: &Expr) -> Result<Linear> {
        if self.numeration != Numeration::Binary {
            return Err(self.beyond(expr));
        }
        operands.push(self.fresh());
        let result = Linear::var(operands[operands.len() - 1]);
        self.context.push(Formula::Accepts(Arc::new(dfa), operands));
        Ok(result)
    }

    fn lowbit(&mut self, form: &Linear, least: i64, expr: &Expr) -> Result<Linear> {
        let operand = self.operand(form, least, expr)?;
        self.applied(Dfa::lowest_place(Numeration::Binary, &self.meter)?, vec![operand], expr)
    }

    /// Two to the power of `expr`, which is how a count of bits can be expressed.
    pub(super) fn power(&mut self, expr: &Expr) -> Result<Linear> {
        match (self.constant(expr)?, &expr.kind) {
            (Some(Value::Number(exponent @ 0..62)), _) => Ok(Linear::of(1 << exponent)),
            (None, Kind::Arithmetic(Arithmetic::TrailingZeros, one)) => {
                self.number(&one[0]).and_then(|form| self.lowbit(&form, 1, expr))
            }
            (None, Kind::Arithmetic(Arithmetic::TrailingOnes, one)) => {
                let next = scaled(&self.number(&one[0])?, 1, &Linear::of(1))?;
                self.lowbit(&next, 1, expr)
            }
            (None, Kind::Arithmetic(Arithmetic::Add, two)) => {
                match (two[0].literal(), two[1].literal()) {
                    (_, Some(places @ 0..8)) => {
                        scaled(&Linear::default(), 1 << places, &self.power(&two[0])?)
                    }
                    (Some(places @ 0..8), _) => {
                        scaled(&Linear::default(), 1 << places, &self.power(&two[1])?)
                    }
                    _ => Err(self.beyond(expr)),
                }
            }
            (None, _) => self.structure(expr, Self::power),
            _ => Err(self.beyond(expr)),
        }
    }

    /// That `var` has a single digit 1: it is a power of the base, or a Fibonacci number.
    pub(super) fn is_weight(&self, var: Var) -> Result<Formula> {
        let own_lowest = Formula::Accepts(
            Arc::new(Dfa::lowest_place(self.numeration, &self.meter)?),
            vec![var, var],
        );
        Ok(Formula::All(vec![own_lowest, !Formula::Zero(Linear::var(var))]))
    }
}

pub(super) fn counts_bits(kind: &Kind) -> bool {
    matches!(kind, Kind::Arithmetic(Arithmetic::TrailingZeros | Arithmetic::TrailingOnes, _))
}

/// One item of a tuple, as an expression of its own.
pub(super) fn field(tuple: &Expr, index: usize) -> Option<Expr> {
    let kind = match &tuple.kind {
        Kind::Items(items) => return items.get(index).cloned(),
        Kind::If(three) => Kind::If(Box::new([
            three[0].clone(),
            field(&three[1], index)?,
            field(&three[2], index)?,
        ])),
        Kind::Let(slot, value, body) => Kind::Let(*slot, value.clone(), field(body, index)?.into()),
        _ => return None,
    };
    Some(Expr { kind, ty: Type::Number, span: tuple.span })
}
