//! A whole program: it reads the input of a format, applies a law to each case, and prints the answers.

mod answer;
mod input;

use sprague_core::Result;
use sprague_rules::format::{Finding, Format, Repeat, Role};
use sprague_rules::ir::Expr;

use super::code::Code;
use super::language::Language;
use super::reading::repetition;
use super::writer::{Function, Writer, comment};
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

/// The program's `main`, as it is being written.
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

    /// Reads the lines at one depth of the input, and then loops over the next depth or answers the case.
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

    fn translate(&self, expr: &Expr, writer: &mut Writer) -> Result<Code> {
        writer.translate(&self.format.rules, expr)
    }

    /// The name of the list that has one variable of every part.
    fn column_of(&self, name: usize) -> Option<usize> {
        self.format.names.iter().position(|column| column.role == Role::Column(name))
    }
}
