//! The statements of a program that read a line of its input.

use sprague_core::{Error, Result};
use sprague_rules::Type;
use sprague_rules::format::{Entry, Form, Item, Line, Parts, Role};
use sprague_rules::ir::{Expr, Kind};

use super::Main;
use crate::emit::code::{Code, Sort};
use crate::emit::language::Language;
use crate::emit::reading::{read_list, read_numbers, read_word, repetition};
use crate::emit::writer::{Writer, no_translation};

impl Main<'_> {
    pub(super) fn line(&mut self, line: &Line, writer: &mut Writer) -> Result<()> {
        let is_number =
            |item: &Item| matches!(item, Item::Value(Entry { form: Form::Number(_), .. }));
        for run in line.items.chunk_by(|a, b| is_number(a) && is_number(b)) {
            match &run[0] {
                Item::Parts(parts) => self.parts(parts, writer)?,
                Item::Value(_) => {
                    self.entries(&run.iter().flat_map(Item::entries).collect::<Vec<_>>(), writer)?
                }
            }
        }
        let Some(until) = &line.until else { return Ok(()) };
        let until = self.translate(until, writer)?;
        writer.when(&until, |writer| {
            writer.statement("break");
            Ok(())
        })
    }

    /// Reads some values. Numbers that come together are read together.
    fn entries(&self, entries: &[&Entry], writer: &mut Writer) -> Result<()> {
        let is_number = |entry: &&Entry| matches!(entry.form, Form::Number(_));
        for run in entries.chunk_by(|a, b| is_number(a) && is_number(b)) {
            let names: Vec<String> = run
                .iter()
                .map(|entry| writer.names.local(&self.format.names[entry.name].text))
                .collect();
            let is_bag = matches!(self.format.names[run[0].name].role, Role::Variable(shape) if shape.is_sorted());
            match &run[0].form {
                Form::Number(_) => read_numbers(&names, writer),
                Form::List { length, ranges, .. } => {
                    let length = self.translate(length, writer)?;
                    read_list(&names[0], &length, ranges.len(), is_bag, writer);
                }
                Form::Word { letters, .. }
                    if writer.language != Language::Python
                        && !letters.iter().all(char::is_ascii) =>
                {
                    return Err(Error::out_of_reach(
                        "letters outside ASCII can be read only by a program in Python",
                    ));
                }
                Form::Word { lengths, .. } => {
                    let longest = self.translate(&lengths[1], writer)?;
                    let may_be_empty =
                        lengths[1].literal().is_none() && !self.is_positive(&lengths[1]);
                    read_word(&names[0], may_be_empty.then_some(longest), writer);
                }
            }
            for (entry, name) in run.iter().zip(names) {
                let sort =
                    Sort::of(&self.format.names[entry.name].ty).ok_or_else(no_translation)?;
                writer.body.variables[entry.name].0 =
                    Code::whole(name, sort).natural_if(self.least(entry) >= Some(0));
            }
        }
        Ok(())
    }

    /// The least number that a value may have, if its limits plainly say so.
    fn least(&self, entry: &Entry) -> Option<i64> {
        match &entry.form {
            Form::Number(range) => range[0].literal(),
            Form::List { ranges, .. } => ranges.iter().map(|range| range[0].literal()).min()?,
            Form::Word { .. } => None,
        }
    }

    /// Whether an expression is just a name whose limits start above zero.
    fn is_positive(&self, expr: &Expr) -> bool {
        let is_named =
            |entry: &&Entry| matches!(expr.kind, Kind::Variable(name) if name == entry.name);
        self.format.entries().find(is_named).is_some_and(|entry| self.least(entry) > Some(0))
    }

    /// Reads the parts. Their values are added up as they come, unless the law needs something that comes later.
    fn parts(&mut self, parts: &Parts, writer: &mut Writer) -> Result<()> {
        let format = self.format;
        let last_name = parts.entries[parts.entries.len() - 1].name;
        let comes_last = format.sections[format.sections.len() - 1].parts().is_some()
            && format.entries().last().is_some_and(|last| last.name == last_name);
        let is_streamed = comes_last && !self.is_of_sums;
        let mut columns = Vec::new();
        for entry in &parts.entries {
            let Some(column) =
                self.column_of(entry.name).filter(|&column| !is_streamed || format.is_used(column))
            else {
                continue;
            };
            if format.names[column].ty != Type::Number.list() {
                return Err(no_translation());
            }
            let name = format!("{}_values", format.names[column].text);
            let list = writer.empty_list(&name, Sort::Number.list());
            writer.body.variables[column].0 = list.clone().natural_if(self.least(entry) >= Some(0));
            columns.push((entry.name, list));
        }
        let total = is_streamed.then(|| writer.declare("total", &Code::number(0), true));
        let count = self.translate(&parts.count, writer)?;
        let head = repetition(&count, writer);
        writer.block(&head, |writer| {
            self.entries(&parts.entries.iter().collect::<Vec<_>>(), writer)?;
            for (name, list) in &columns {
                let item = writer.variable(*name);
                writer.push(list, item);
            }
            if let Some(total) = &total {
                self.add_part(total, writer)?;
            }
            Ok(())
        })?;
        self.total = total;
        Ok(())
    }
}
