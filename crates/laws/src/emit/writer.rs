//! Statements, functions and tables in another language.

use std::fmt::Display;
use std::mem;

use sprague_core::wording::{escaped, joined};
use sprague_core::{Error, Result};
use sprague_rules::Variable;

use super::code::{Binding, Code, Sort};
use super::helpers;
use super::language::Language;
use super::names::Names;

const INDENT: &str = "    ";
/// A table and a comment are broken into lines of about this many characters.
const LINE_LENGTH: usize = 100;
/// No compiler takes kindly to a longer table.
pub(crate) const LONGEST_TABLE: u64 = 1 << 20;

pub(crate) fn no_translation() -> Error {
    Error::out_of_reach(
        "the law is too long to write as code, or uses a function that has no translation",
    )
}

/// A function that has been written.
#[derive(Clone)]
pub(crate) struct Function {
    pub(super) name: String,
    pub(super) result: Returns,
    /// The places of the variables that it takes.
    pub(super) parameters: Vec<usize>,
}

/// What a function gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Returns {
    Number,
    Truth,
    TwoNumbers,
}

/// What a function is to be.
pub(crate) struct Signature<'a> {
    pub(crate) name: &'a str,
    pub(crate) comment: &'a str,
    pub(crate) variables: &'a [Variable],
    pub(crate) result: Returns,
    /// Whether it takes even the variables that it does not use.
    pub(crate) takes_all: bool,
}

/// Code that is being written.
#[derive(Clone)]
pub struct Writer {
    pub(super) language: Language,
    pub(super) names: Names,
    /// The tables and the functions so far.
    definitions: String,
    pub(super) body: Body,
    /// How many expressions have been translated.
    pub(super) steps: usize,
}

/// The function in hand.
#[derive(Clone)]
pub(super) struct Body {
    name: String,
    pub(super) result: Returns,
    pub(super) lines: Vec<String>,
    depth: usize,
    /// What stands for each variable of the rules in hand, and whether that has been used.
    pub(super) variables: Vec<(Code, bool)>,
}

impl Body {
    fn new(name: String, result: Returns) -> Self {
        Self { name, result, lines: Vec::new(), depth: 1, variables: Vec::new() }
    }
}

impl Writer {
    /// A writer that stands in `main`.
    pub(super) fn new(language: Language) -> Self {
        let body = Body::new("main".into(), Returns::Number);
        Self { language, names: Names::new(language), definitions: String::new(), body, steps: 0 }
    }

    /// All that has been defined, after what it needs. `main` is the text that ends it.
    pub(super) fn finish(self, main: &str) -> String {
        let code = self.definitions + main;
        helpers::needed_by(&code, self.language) + code.trim_end() + "\n"
    }

    pub(crate) fn variable(&mut self, index: usize) -> Code {
        let (code, is_used) = &mut self.body.variables[index];
        *is_used = true;
        code.clone()
    }

    pub(super) fn line(&mut self, text: impl Display) {
        self.body.lines.push(format!("{}{text}", INDENT.repeat(self.body.depth)));
    }

    pub(super) fn statement(&mut self, text: impl Display) {
        self.line(format!("{text}{}", self.language.pick(";", "", ";")));
    }

    /// Writes a loop or an `if`. In C++ a body of one statement has no braces.
    pub(super) fn block<T>(
        &mut self,
        head: &str,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (start, scope) = (self.body.lines.len(), self.names.enter());
        self.line(head);
        self.body.depth += 1;
        let written = write(self)?;
        self.body.depth -= 1;
        self.names.leave(scope);
        let lines = &mut self.body.lines;
        match (self.language, &lines[start..]) {
            (Language::Python, _) => lines[start].push(':'),
            (Language::Cpp, [head, only])
                if only.ends_with(';')
                    && !only.trim_start().starts_with(['i', 'f'])
                    && head.len() + only.len() < LINE_LENGTH =>
            {
                lines[start] = format!("{head} {}", only.trim_start());
                lines.pop();
            }
            _ => {
                lines[start] += " {";
                self.line('}');
            }
        }
        Ok(written)
    }

    pub(super) fn when<T>(
        &mut self,
        condition: &Code,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.block(&self.head_of_if(condition), write)
    }

    pub(super) fn head_of_if(&self, condition: &Code) -> String {
        let condition = self.truth(condition.clone());
        if self.language == Language::Cpp {
            format!("if ({condition})")
        } else {
            format!("if {condition}")
        }
    }

    /// The `else` of the `if` that has just been written.
    pub(super) fn otherwise(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let is_closed = self.body.lines.pop_if(|line| line.trim_start() == "}").is_some();
        self.block(if is_closed { "} else" } else { "else" }, write)
    }

    /// Gives a value a name, and returns what stands for it.
    pub(super) fn declare(&mut self, wanted: &str, value: &Code, is_mutable: bool) -> Code {
        let name = self.names.local(wanted);
        let ty = value.sort.name(self.language);
        let (mutable, borrowed) = (if is_mutable { "mut " } else { "" }, value.is_borrowed);
        self.statement(match self.language {
            Language::Cpp if value.text.is_empty() => format!("{ty} {name}"),
            Language::Cpp => format!("{ty} {name} = {value}"),
            Language::Python => format!("{name} = {value}"),
            Language::Rust if value.narrow.is_some() || value.text == "Vec::new()" => {
                format!("let {mutable}{name}: {ty} = {value}")
            }
            Language::Rust => format!("let {mutable}{name} = {value}"),
        });
        Code {
            is_borrowed: borrowed,
            ..Code::whole(name, value.sort.clone()).natural_if(value.is_natural)
        }
    }

    /// Writes a function of some variables, whose body is written by `write`.
    pub(crate) fn function(
        &mut self,
        signature: &Signature,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Function> {
        let language = self.language;
        let name = self.names.global(signature.name);
        let outer_locals = self.names.replace_locals(Vec::new());
        let outer_body = mem::replace(&mut self.body, Body::new(name.clone(), signature.result));
        for variable in signature.variables {
            let code = Code::whole(
                self.names.local(&variable.name),
                Sort::of(&variable.ty()).ok_or_else(no_translation)?,
            );
            self.body.variables.push((
                Code { is_borrowed: true, ..code.natural_if(!variable.signed) },
                signature.takes_all,
            ));
        }
        write(self)?;
        let Body { mut lines, variables, .. } = mem::replace(&mut self.body, outer_body);
        self.names.replace_locals(outer_locals);

        let parameters: Vec<usize> =
            (0..variables.len()).filter(|&index| variables[index].1).collect();
        let declared =
            joined(parameters.iter().map(|&index| parameter(&variables[index].0, language)), ", ");
        let result = match signature.result {
            Returns::Number => Sort::Number.name(language),
            Returns::Truth => Sort::Truth.name(language),
            Returns::TwoNumbers => {
                language.pick("pair<long long, long long>", "tuple", "(i64, i64)").into()
            }
        };
        if let (Language::Rust, Some(last)) = (language, lines.last_mut()) {
            *last = last.replacen("return ", "", 1).trim_end_matches(';').to_owned();
        }
        let (comment, lines) = (comment(signature.comment, language), lines.join("\n"));
        let allowance = if signature.takes_all { "#[allow(unused)]\n" } else { "" };
        self.define(&match language {
            Language::Cpp => format!("{comment}{result} {name}({declared}) {{\n{lines}\n}}\n"),
            Language::Python => format!("{comment}def {name}({declared}) -> {result}:\n{lines}\n"),
            Language::Rust => {
                format!("{comment}{allowance}fn {name}({declared}) -> {result} {{\n{lines}\n}}\n")
            }
        });
        Ok(Function { name, result: signature.result, parameters })
    }

    pub(super) fn define(&mut self, text: &str) {
        self.definitions += text;
        self.definitions += self.language.gap();
    }

    /// Calls a function. `argument` gives the value of each variable that it takes.
    pub(crate) fn call(
        &mut self,
        function: &Function,
        mut argument: impl FnMut(&mut Self, usize) -> Result<Code>,
    ) -> Result<Code> {
        let arguments = function
            .parameters
            .iter()
            .map(|&index| argument(self, index))
            .collect::<Result<Vec<_>>>()?;
        let sort = if function.result == Returns::Truth { Sort::Truth } else { Sort::Number };
        Ok(self
            .helper(&function.name, &arguments, sort)
            .natural_if(function.result != Returns::TwoNumbers))
    }

    /// Calls the function in hand, which gives a natural number.
    pub(crate) fn recurse(&self, argument: Code) -> Code {
        self.helper(&self.body.name, &[argument], Sort::Number).natural_if(true)
    }

    /// Calls a function by its name.
    pub(super) fn helper(&self, name: &str, arguments: &[Code], sort: Sort) -> Code {
        let argument = |code: &Code| self.number(code.clone()).argument(self.language);
        Code::whole(format!("{name}({})", joined(arguments.iter().map(argument), ", ")), sort)
    }

    /// Calls a helper that says whether something holds.
    pub(crate) fn test(&self, name: &str, arguments: &[Code]) -> Code {
        self.helper(name, arguments, Sort::Truth)
    }

    /// Returns a number, or the condition for a loss, as the function in hand does.
    pub(crate) fn give(&mut self, value: Code) {
        let value = match (self.body.result, &value.sort) {
            (Returns::Truth, _) => self.truth(value),
            (_, Sort::Truth) if self.language == Language::Python => {
                Code::whole(format!("int({value})"), Sort::Number)
            }
            _ => self.number(value),
        };
        self.statement(format!("return {value}"));
    }

    /// Returns a Grundy value, or an outcome that is 0 for a loss.
    pub(crate) fn give_value(&mut self, value: Code) {
        let is_outcome = self.body.result == Returns::Truth;
        self.give(if is_outcome { self.is_zero(value) } else { value });
    }

    pub(crate) fn give_value_if(&mut self, condition: &Code, value: Code) -> Result<()> {
        self.when(condition, |writer| {
            writer.give_value(value);
            Ok(())
        })
    }

    pub(crate) fn give_pair(&mut self, [first, second]: [Code; 2]) {
        let pair = format!("{}, {}", self.number(first), self.number(second));
        let pair = self.language.pick(format!("{{{pair}}}"), pair.clone(), format!("({pair})"));
        self.statement(format!("return {pair}"));
    }

    /// Defines a constant list of numbers.
    pub(crate) fn table(&mut self, wanted: &str, numbers: impl IntoIterator<Item = i64>) -> Code {
        let numbers: Vec<i64> = numbers.into_iter().collect();
        let name = self.names.global(wanted);
        let mut items = joined(numbers.iter().map(|&number| Code::number(number)), ", ");
        if items.len() + name.len() > LINE_LENGTH / 2 {
            items = format!("\n{}", wrapped(&(items + ","), INDENT));
        }
        self.define(&match self.language {
            Language::Cpp => format!("const vector<long long> {name} = {{{items}}};\n"),
            Language::Python => format!("{name} = [{items}]\n"),
            Language::Rust => format!("static {name}: [i64; {}] = [{items}];\n", numbers.len()),
        });
        Code::new(name, Binding::Whole, Sort::Number.list())
            .natural_if(numbers.iter().all(|&number| number >= 0))
    }
}

fn parameter(Code { text: name, sort, .. }: &Code, language: Language) -> String {
    match (language, sort.item()) {
        (Language::Cpp, None) => format!("{} {name}", sort.name(language)),
        (Language::Cpp, Some(_)) => format!("const {}& {name}", sort.name(language)),
        (Language::Rust, Some(item)) => format!("{name}: &[{}]", item.name(language)),
        _ => format!("{name}: {}", sort.name(language)),
    }
}

/// Each line of a text as a comment. A line must not end in a backslash, which C++ would join to the next.
pub(super) fn comment(text: &str, language: Language) -> String {
    let lines = text.lines().map(|line| wrapped(&escaped(line), language.pick("// ", "# ", "// ")));
    let is_open = |line: &str| line.ends_with('\\') || line.ends_with("??/");
    let lines: String = lines.collect();
    lines
        .lines()
        .map(|line| if is_open(line) { format!("{line}.\n") } else { format!("{line}\n") })
        .collect()
}

/// Breaks a text at its spaces, into lines that each start with `margin`.
fn wrapped(text: &str, margin: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LINE_LENGTH => *line += &format!(" {word}"),
            _ => lines.push(format!("{margin}{word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
