//! The values of a format's names, at one place in an input.

use sprague_core::{Budget, Meter, Result};

use super::{Format, Printed, Range, Role};
use crate::ir::Expr;
use crate::{Evaluator, Fault, Layout, Type, Value};

/// The numbers that are allowed at one place in an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The least.
    pub first: i64,
    /// No greater one is allowed.
    pub last: i64,
    /// The distance between neighbours, which is at least 1.
    pub step: i64,
}

impl Limits {
    /// The numbers from `first` to `last`.
    pub const fn between(first: i64, last: i64) -> Self {
        Self { first, last, step: 1 }
    }

    /// Whether a number is allowed.
    pub fn contains(self, number: i64) -> bool {
        (self.first..=self.last).contains(&number)
            && number.abs_diff(self.first).is_multiple_of(self.step as u64)
    }

    /// How many steps lead from the least number to the greatest. `None` if no number is allowed.
    pub fn steps(self) -> Option<u64> {
        (self.first <= self.last).then(|| self.last.abs_diff(self.first) / self.step as u64)
    }

    /// The number that is so many steps from the least.
    pub fn nth(self, steps: u64) -> i64 {
        self.first.wrapping_add_unsigned(steps * self.step as u64)
    }

    /// How many whole steps a number is from the least, within the limits. There must be a number in them.
    pub fn place_of(self, number: i64) -> u64 {
        number.clamp(self.first, self.last).abs_diff(self.first) / self.step as u64
    }
}

/// Computes a format's expressions from the values that its names have been given.
#[derive(Debug)]
pub struct Scope<'f> {
    format: &'f Format,
    evaluator: Evaluator<'f>,
}

impl<'f> Scope<'f> {
    /// A scope in which every name is zero or empty.
    pub fn new(format: &'f Format, meter: &Meter) -> Self {
        let mut evaluator = Evaluator::new(&format.rules, meter);
        let blank =
            |ty: &Type| if *ty == Type::Number { 0.into() } else { Value::Items([].into()) };
        evaluator.stand_at(format.names.iter().map(|name| blank(&name.ty)));
        Self { format, evaluator }
    }

    /// Gives a name a value. That of a bag is sorted.
    pub fn set(&mut self, name: usize, value: Value) {
        let is_bag =
            matches!(self.format.names[name].role, Role::Variable(shape) if shape.is_sorted());
        self.evaluator.set_variable(name, if is_bag { value.sorted() } else { value });
    }

    /// The value of a name.
    pub fn get(&self, name: usize) -> &Value {
        self.evaluator.variable(name)
    }

    /// The value of one of the format's expressions.
    pub fn value(&mut self, expr: &Expr) -> Result<Value> {
        self.evaluator.value(expr).map_err(|fault| fault.at(&self.format.rules.source, ""))
    }

    /// Whether computing an expression would need more memory than so many bytes.
    pub fn is_larger_than(&self, expr: &Expr, bytes: u64) -> bool {
        let meter = Meter::start(&Budget::default().with_memory_limit(bytes));
        let mut evaluator = Evaluator::new(&self.format.rules, &meter);
        evaluator.stand_at((0..self.format.names.len()).map(|name| self.get(name).clone()));
        evaluator.value(expr).err().and_then(Fault::limit).is_some()
    }

    /// The value of an expression for a number.
    pub fn number(&mut self, expr: &Expr) -> Result<i64> {
        Ok(self.value(expr)?.number())
    }

    /// The numbers that a range allows.
    pub fn limits(&mut self, range: &Range) -> Result<Limits> {
        let [first, last, step] = &**range;
        let step = self.number(step)?.max(1);
        Ok(Limits { first: self.number(first)?, last: self.number(last)?, step })
    }

    /// Appends the lines that the `print` statements give.
    pub fn print(&mut self, output: &mut String) -> Result<()> {
        for print in &self.format.prints {
            if let Some(condition) = &print.condition
                && self.number(condition)? == 0
            {
                continue;
            }
            for (place, item) in print.items.iter().enumerate() {
                if place > 0 {
                    output.push(' ');
                }
                *output += &self.spell(item)?;
            }
            output.push('\n');
        }
        Ok(())
    }

    fn spell(&mut self, item: &Printed) -> Result<String> {
        match item {
            Printed::Value(expr) => Ok(self.value(expr)?.spell(&expr.ty, Layout::Bare)),
            Printed::Choice(condition, branches) => {
                let branch = if self.number(condition)? != 0 { 0 } else { 1 };
                self.spell(&branches[branch])
            }
        }
    }
}
