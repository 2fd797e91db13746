//! A whole program: it reads the input of a format, applies a law to each case, and prints the answers.

use sprague_core::wording::joined;
use sprague_core::{Error, Quantity, Result};
use sprague_rules::format::{Entry, Finding, Form, Format, Item, Line, Parts, Repeat, Role};
use sprague_rules::ir::{Comparison, Expr, Kind};
use sprague_rules::{Arithmetic, Type};

use super::code::{Code, Sort};
use super::language::Language;
use super::reading::{read_list, read_numbers, read_word, repetition};
use super::writer::{Function, Writer, comment, no_translation};
use crate::law::Law;

impl Law {
    /// A program for a format. The law's game has the params that are read as its first variables. If the law
    /// `is_of_sums`, its last variable is the bag of the parts. `heading` is for a comment at the top.
    pub fn emit_program(
        &self,
        format: &Format,
        is_of_sums: bool,
        heading: &str,
        language: Language,
    ) -> Result<String> {
        let mut writer = Writer::new(language);
        let function = self.write_function(false, &mut writer)?;
        let blank = (Code::number(0), false);
        writer.body.variables = vec![blank; format.names.len()];
        let mut main = Main { law: self, format, function, is_of_sums, total: None, case: None };
        main.write(&mut writer)?;
        let lines = writer.body.lines.join("\n");
        let main = match language {
            Language::Cpp => format!("int main() {{\n{lines}\n}}\n"),
            Language::Python => format!("def main() -> None:\n{lines}\n\n\nmain()\n"),
            Language::Rust => format!("fn main() {{\n{lines}\n}}\n"),
        };
        let allowance = language.pick("", "", "#![allow(non_snake_case, unused_variables)]\n\n");
        let gap = if heading.is_empty() { "" } else { "\n" };
        Ok(comment(heading, language) + gap + allowance + &writer.finish(&main))
    }
}

struct Main<'a> {
    law: &'a Law,
    format: &'a Format,
    function: Function,
    is_of_sums: bool,
    /// The xor of the values of the parts, once that has been written.
    total: Option<Code>,
    /// The variable that counts the cases, if they are numbered.
    case: Option<Code>,
}

impl Main<'_> {
    fn write(&mut self, writer: &mut Writer) -> Result<()> {
        let opening: &[&str] = match writer.language {
            Language::Cpp => &["ios::sync_with_stdio(false)", "cin.tie(nullptr)"],
            Language::Python => &["tokens = sys.stdin.read().split()[::-1]"],
            Language::Rust => &[
                "let mut input = String::new()",
                "stdin().read_to_string(&mut input).unwrap()",
                "let mut tokens = input.split_ascii_whitespace().peekable()",
                "let mut out = BufWriter::new(stdout())",
            ],
        };
        opening.iter().for_each(|statement| writer.statement(statement));
        if self.format.prints(Finding::Case) {
            self.case = Some(writer.declare("case_number", &Code::number(0), true));
        }
        self.section(0, writer)
    }

    fn section(&mut self, depth: usize, writer: &mut Writer) -> Result<()> {
        let sections = &self.format.sections;
        for line in &sections[depth].lines {
            self.line(line, writer)?;
        }
        let head = match sections.get(depth + 1).map(|section| section.repeat) {
            None => return self.answer(writer),
            Some(Repeat::Counted(name))
                if writer.language == Language::Cpp && !self.format.is_used(name) =>
            {
                format!("while ({}-- > 0)", writer.variable(name))
            }
            Some(Repeat::Counted(name)) => {
                let count = writer.variable(name);
                repetition(&count, writer)
            }
            Some(_) => writer
                .language
                .pick("while (!(cin >> ws).eof())", "while tokens", "while tokens.peek().is_some()")
                .into(),
        };
        writer.block(&head, |writer| self.section(depth + 1, writer))
    }

    fn line(&mut self, line: &Line, writer: &mut Writer) -> Result<()> {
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

    fn translate(&self, expr: &Expr, writer: &mut Writer) -> Result<Code> {
        writer.translate(&self.format.rules, expr)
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

    fn column_of(&self, name: usize) -> Option<usize> {
        self.format.names.iter().position(|column| column.role == Role::Column(name))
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
            let sort = Some(&format.names[column].ty)
                .filter(|ty| **ty == Type::Number.list())
                .and_then(Sort::of);
            let list = writer.empty_list(
                &format!("{}_values", format.names[column].text),
                sort.ok_or_else(no_translation)?,
            );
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
            total.as_ref().map_or(Ok(()), |total| self.add_part(total, writer))
        })?;
        self.total = total;
        Ok(())
    }

    fn add_part(&self, total: &Code, writer: &mut Writer) -> Result<()> {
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
    fn answer(&mut self, writer: &mut Writer) -> Result<()> {
        let format = self.format;
        let result = match (self.total.clone(), format.parts().filter(|_| !self.is_of_sums)) {
            (Some(total), _) => total,
            (None, Some(parts)) => self.total_of_columns(parts, writer)?,
            (None, None) => self.apply_law(writer)?,
        };
        let (mut value, mut second, mut draws) =
            (result, Code::number(0), writer.truth(Code::number(0)));
        let wins = match self.law.quantity {
            Quantity::Grundy => {
                if self.format.prints(Finding::Grundy)
                    && self.format.prints(Finding::Wins)
                    && value.text.contains('(')
                {
                    value = writer.declare("value", &value, false);
                }
                writer.truth(value.clone())
            }
            Quantity::Score => {
                [value, second] = declare_pair(&value, writer);
                draws = writer.compare(Comparison::Equal, value.clone(), second.clone());
                writer.compare(Comparison::Greater, value.clone(), second.clone())
            }
            _ => writer.is_zero(value.clone()),
        };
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
}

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
