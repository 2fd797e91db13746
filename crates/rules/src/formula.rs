//! An expression that a user gives apart from the rules, about one part or about a whole sum.

use num_bigint::BigInt;
use sprague_core::wording::{joined, quoted};
use sprague_core::{Error, Meter, Result};

use crate::ir::{Clause, Expr, Function, Kind};
use crate::{Arithmetic, Diagnostic, Evaluator, Field, Game, Layout, Position, Type, Value};

/// A checked expression, with the copy of the rules that it was checked in.
#[derive(Clone, Debug)]
pub struct Formula {
    rules: Game,
    expr: Expr,
    is_about_sum: bool,
}

impl Formula {
    /// Checks an expression about one part.
    pub fn of_part(game: &Game, text: &str) -> Result<Self> {
        let (rules, expr) = game.with_expression(text)?;
        Ok(Self { rules, expr, is_about_sum: false })
    }

    /// Checks an expression about a sum, in which a variable stands for the list of its values in the
    /// parts. A param is the same in all of them, so it stays one value.
    pub fn of_sum(game: &Game, text: &str) -> Result<Self> {
        let mut listing = game.clone();
        listing.settings.formula_is_about_sum = true;
        let (rules, expr) = listing.with_expression(text)?;
        let formula = Self { rules, expr, is_about_sum: true };
        // A `let` or a function of the rules still sees the variables of one part.
        for (index, variable) in game.variables.iter().enumerate() {
            if !variable.is_param && formula.reads(index) {
                let name = quoted(&variable.name);
                return Err(formula.error(format!(
                    "this uses a `let` or a function of the rules that needs the {name} of one part"
                )));
            }
        }
        Ok(formula)
    }

    /// The same formula, provided that it gives a number.
    pub fn numeric(self) -> Result<Self> {
        if self.expr.ty == Type::Number {
            return Ok(self);
        }
        Err(self.error(format!("expected a number, but this is {}", self.expr.ty)))
    }

    fn error(&self, cause: String) -> Error {
        self.rules.source.error(&Diagnostic::new(self.expr.span, cause))
    }

    /// Whether it is about a whole sum, and not one part.
    pub fn is_about_sum(&self) -> bool {
        self.is_about_sum
    }

    /// Whether the value may depend on this variable.
    pub fn uses(&self, variable: usize) -> bool {
        self.reads(variable) || self.reads(self.rules.variables.len() + variable)
    }

    /// Whether it reads this one of the evaluator's variables, itself or through definitions.
    fn reads(&self, variable: usize) -> bool {
        self.rules.reads(&self.expr, |kind| matches!(*kind, Kind::Variable(own) if own == variable))
    }

    /// The same as an expression, with the rules that it belongs to. For a sum those have the variables of so
    /// many parts in a row, and no condition. There must be no param among the variables then.
    pub fn written_out(&self, parts: usize) -> (Game, Expr) {
        fn write_out(expr: &mut Expr, variables: usize, parts: usize) {
            expr.children_mut().into_iter().for_each(|child| write_out(child, variables, parts));
            if let (Kind::Variable(list), Some(ty)) = (&expr.kind, expr.ty.item()) {
                let item = |part| Expr {
                    kind: Kind::Variable(part * variables + list - variables),
                    ty: ty.clone(),
                    ..*expr
                };
                expr.kind = Kind::Items((0..parts).map(item).collect());
            }
        }
        let (mut rules, mut expr) = (self.rules.clone(), self.expr.clone());
        if self.is_about_sum {
            write_out(&mut expr, rules.variables.len(), parts);
            rules.variables = vec![rules.variables; parts].concat();
            (rules.condition, rules.moves) = (None, Vec::new());
        }
        (rules, expr)
    }

    /// Whether a formula about a sum is plainly a constant plus one term for each part, as `sum(n)` is.
    pub fn is_additive(&self) -> bool {
        self.adds_up(&self.expr)
    }

    fn adds_up(&self, expr: &Expr) -> bool {
        let is_list = |kind: &Kind| matches!(*kind, Kind::Variable(index) if index >= self.rules.variables.len());
        let is_fixed = |expr: &Expr| !expr.contains(&mut |kind| is_list(kind));
        let is_of_each = |list: &Expr| match &list.kind {
            Kind::Comprehension(item, clauses) => {
                matches!(&clauses[0], Clause::For(_, list) if is_list(&list.kind))
                    && clauses[1..].iter().map(Clause::expr).chain([&**item]).all(is_fixed)
            }
            kind => is_list(kind),
        };
        match &expr.kind {
            _ if is_fixed(expr) => true,
            Kind::Arithmetic(Arithmetic::Add | Arithmetic::Subtract, two) => {
                two.iter().all(|term| self.adds_up(term))
            }
            Kind::Arithmetic(Arithmetic::Multiply, two) => {
                two.iter().any(is_fixed) && two.iter().all(|term| self.adds_up(term))
            }
            Kind::Call(Function::Len | Function::Fold(Arithmetic::Add), one) => is_of_each(&one[0]),
            Kind::Call(Function::Count, two) => is_of_each(&two[0]) && is_fixed(&two[1]),
            _ => false,
        }
    }

    /// An evaluator for [`number`](Self::number).
    pub fn evaluator(&self, meter: &Meter) -> Evaluator<'_> {
        Evaluator::new(&self.rules, meter)
    }

    /// The value of a [`numeric`](Self::numeric) formula. There must be a part, and only one unless the
    /// formula is about a sum.
    pub fn number(&self, parts: &[Position], evaluator: &mut Evaluator) -> Result<BigInt> {
        if self.is_about_sum {
            Ok(self.value_of_sum(parts, evaluator)?.number().into())
        } else {
            self.rules.number_at(&self.expr, &parts[0], evaluator)
        }
    }

    /// The value of any formula, as text that is laid out by `layout`.
    pub fn spell(&self, parts: &[Position], layout: Layout, meter: &Meter) -> Result<String> {
        if self.is_about_sum {
            Ok(self.value_of_sum(parts, &mut self.evaluator(meter))?.spell(&self.expr.ty, layout))
        } else {
            self.rules.spell(&self.expr, &parts[0], layout, meter)
        }
    }

    /// The evaluator holds the variables of the first part, and after those the list of each one's values.
    fn value_of_sum(&self, parts: &[Position], evaluator: &mut Evaluator) -> Result<Value> {
        let value = |field: &Field| {
            field.value().ok_or_else(|| {
                Error::out_of_reach("an expression about several parts needs numbers of 64 bits")
            })
        };
        let mut values = parts[0].0.iter().map(value).collect::<Result<Vec<_>>>()?;
        for variable in 0..self.rules.variables.len() {
            values.push(parts.iter().map(|part| value(&part.0[variable])).collect::<Result<_>>()?);
        }
        evaluator.stand_at(values);
        let value = evaluator.value(&self.expr);
        value.map_err(|fault| fault.at(&self.rules.source, &self.rules.describe_sum(parts)))
    }
}

impl Game {
    /// A sum with its variables named, each with its values in the parts: `k = 2, n = [3,4,5]`.
    pub fn describe_sum(&self, parts: &[Position]) -> String {
        let named = self.variables.iter().enumerate().map(|(index, variable)| {
            let values = joined(parts.iter().map(|part| &part.0[index]), ",");
            match parts.first() {
                Some(part) if variable.is_param => format!("{} = {}", variable.name, part.0[index]),
                _ => format!("{} = [{values}]", variable.name),
            }
        });
        joined(named, ", ")
    }
}
