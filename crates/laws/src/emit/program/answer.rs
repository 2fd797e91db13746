//! The statements of a program that apply the law to a case, and print the answer.

use sprague_core::wording::joined;
use sprague_core::{Quantity, Result};
use sprague_rules::Arithmetic;
use sprague_rules::format::{Finding, Parts, Role};
use sprague_rules::ir::{Comparison, Expr};

use super::Main;
use crate::emit::code::{Code, Sort};
use crate::emit::writer::{Writer, no_translation};

/// The expressions for what a `print` may ask about a case.
struct Findings {
    wins: Code,
    draws: Code,
    /// The Grundy value, or the first player's score.
    value: Code,
    /// The second player's score.
    second: Code,
}

impl Main<'_> {
    /// Adds the value of the part in hand to the xor of those before it.
    pub(super) fn add_part(&self, total: &Code, writer: &mut Writer) -> Result<()> {
        let value = self.apply_law(writer)?;
        writer.statement(format!("{total} ^= {value}"));
        Ok(())
    }

    /// The xor of the values of parts that have been kept in lists.
    fn total_of_columns(&self, parts: &Parts, writer: &mut Writer) -> Result<Code> {
        let columns = parts
            .entries
            .iter()
            .filter_map(|entry| Some((entry.name, self.column_of(entry.name)?)));
        let columns: Vec<(usize, Code)> =
            columns.map(|(name, column)| (name, writer.variable(column))).collect();
        let total = writer.declare("total", &Code::number(0), true);
        let last =
            writer.apply(Arithmetic::Subtract, writer.length(&columns[0].1), Code::number(1));
        let each = writer.loop_over_range("i", Code::number(0), last, Code::number(1));
        writer.block(&each.head, |writer| {
            for (name, column) in &columns {
                writer.body.variables[*name].0 = writer.item(column, each.items[0].clone());
            }
            self.add_part(&total, writer)
        })?;
        Ok(total)
    }

    /// Computes the defaults of the variables that are `wanted`, and of those that they need.
    fn declare_defaults(&self, mut wanted: Vec<usize>, writer: &mut Writer) -> Result<()> {
        let defaults: Vec<(usize, &Expr)> = self
            .format
            .fields
            .iter()
            .filter_map(|(name, default)| Some((*name, default.as_ref()?)))
            .collect();
        for (name, default) in defaults.iter().rev() {
            if wanted.contains(name) {
                wanted.extend(
                    defaults
                        .iter()
                        .map(|&(earlier, _)| earlier)
                        .filter(|&earlier| self.format.uses(default, earlier)),
                );
            }
        }
        for (name, default) in defaults.into_iter().filter(|(name, _)| wanted.contains(name)) {
            let (own, mut value) = (&self.format.names[name], self.translate(default, writer)?);
            if matches!(own.role, Role::Variable(shape) if shape.is_sorted()) {
                value = writer.helper("sorted", &[value.clone()], value.sort);
            }
            writer.body.variables[name].0 = writer.declare(&own.text, &writer.number(value), false);
        }
        Ok(())
    }

    /// Calls the law's function on the position whose values have been read.
    fn apply_law(&self, writer: &mut Writer) -> Result<Code> {
        let (format, variables) = (self.format, &self.law.game.variables);
        let name_of =
            |index: usize| format.names.iter().position(|name| name.text == variables[index].name);
        let mut wanted: Vec<usize> =
            self.function.parameters.iter().filter_map(|&index| name_of(index)).collect();
        wanted.extend(
            format.fields.iter().map(|&(name, _)| name).filter(|&name| format.is_used(name)),
        );
        self.declare_defaults(wanted, writer)?;
        writer.call(&self.function, |writer, index| {
            let name = name_of(index).ok_or_else(no_translation)?;
            if !self.is_of_sums || variables[index].is_param {
                return Ok(writer.variable(name));
            }
            let heaps = writer.variable(self.column_of(name).ok_or_else(no_translation)?);
            Ok(writer.helper("sorted", &[heaps], Sort::Number.list()))
        })
    }

    /// Solves the case that has been read, and prints its lines.
    pub(super) fn answer(&mut self, writer: &mut Writer) -> Result<()> {
        let format = self.format;
        let result = match (self.total.clone(), format.parts().filter(|_| !self.is_of_sums)) {
            (Some(total), _) => total,
            (None, Some(parts)) => self.total_of_columns(parts, writer)?,
            (None, None) => self.apply_law(writer)?,
        };
        let Findings { wins, draws, value, second } = self.findings(result, writer);
        if let Some(case) = &self.case {
            writer.statement(format!("{case} += 1"));
        }
        for (index, name) in format.names.iter().enumerate() {
            let Role::Result(finding) = name.role else { continue };
            writer.body.variables[index].0 = match finding {
                Finding::Wins => wins.clone(),
                Finding::Draws => draws.clone(),
                Finding::Grundy | Finding::First => value.clone(),
                Finding::Second => second.clone(),
                Finding::Case | Finding::MoveCount => self.case.clone().unwrap_or(Code::number(0)),
            };
        }
        format.prints.iter().try_for_each(|print| writer.print(&format.rules, print))
    }

    /// What can be printed of the law's `result`.
    fn findings(&self, result: Code, writer: &mut Writer) -> Findings {
        if self.law.quantity == Quantity::Score {
            let [first, second] = declare_pair(&result, writer);
            return Findings {
                wins: writer.compare(Comparison::Greater, first.clone(), second.clone()),
                draws: writer.compare(Comparison::Equal, first.clone(), second.clone()),
                value: first,
                second,
            };
        }
        let is_grundy = self.law.quantity == Quantity::Grundy;
        let is_used_twice =
            self.format.prints(Finding::Grundy) && self.format.prints(Finding::Wins);
        let is_call = result.text.contains('(');
        let value = if is_grundy && is_used_twice && is_call {
            writer.declare("value", &result, false)
        } else {
            result
        };
        // A law of the outcomes says whether the position loses.
        let wins =
            if is_grundy { writer.truth(value.clone()) } else { writer.is_zero(value.clone()) };
        Findings { wins, draws: writer.truth(Code::number(0)), value, second: Code::number(0) }
    }
}

/// Gives names to the two scores.
fn declare_pair(pair: &Code, writer: &mut Writer) -> [Code; 2] {
    let names = ["first", "second"].map(|name| writer.names.local(name));
    let both = joined(&names, ", ");
    writer.statement(writer.language.pick(
        format!("auto [{both}] = {pair}"),
        format!("{both} = {pair}"),
        format!("let ({both}) = {pair}"),
    ));
    names.map(|name| Code::whole(name, Sort::Number))
}
