//! The statements that print a program's output.

use sprague_core::Result;
use sprague_core::wording::joined;
use sprague_rules::format::{Print, Printed};
use sprague_rules::ir::{Expr, Function, Kind};
use sprague_rules::{Game, Layout, Type};

use super::code::{Binding, Code, Sort, in_quotes};
use super::language::Language;
use super::writer::{Writer, no_translation};

/// A piece of a line.
#[derive(Clone)]
enum Piece {
    Literal(String),
    Value(Code),
}

impl Writer {
    pub(super) fn print(&mut self, rules: &Game, print: &Print) -> Result<()> {
        let items: Vec<&Printed> = print.items.iter().collect();
        let Some(condition) = &print.condition else {
            return self.print_rest(rules, Vec::new(), &items);
        };
        let condition = self.translate(rules, condition)?;
        self.when(&condition, |writer| writer.print_rest(rules, Vec::new(), &items))
    }

    /// Prints a line that has the `pieces`, and then the `items`.
    fn print_rest(
        &mut self,
        rules: &Game,
        mut pieces: Vec<Piece>,
        items: &[&Printed],
    ) -> Result<()> {
        let Some((item, rest)) = items.split_first() else {
            pieces.pop();
            self.print_line(pieces);
            return Ok(());
        };
        match item {
            Printed::Value(expr) => self.add_pieces(rules, expr, &mut pieces)?,
            Printed::Choice(condition, branches) => {
                let condition = self.translate(rules, condition)?;
                let [Some(then), Some(otherwise)] =
                    branches.each_ref().map(|branch| self.literal(branch))
                else {
                    let [then, otherwise] =
                        branches.each_ref().map(|branch| [&[branch], rest].concat());
                    self.when(&condition, |writer| {
                        writer.print_rest(rules, pieces.clone(), &then)
                    })?;
                    return self.otherwise(|writer| writer.print_rest(rules, pieces, &otherwise));
                };
                pieces.push(Piece::Value(self.choice(condition, then, otherwise)));
            }
        }
        pieces.push(Piece::Literal(" ".into()));
        self.print_rest(rules, pieces, rest)
    }

    /// An item that is a literal, as the language's own kind of string.
    fn literal(&self, item: &Printed) -> Option<Code> {
        let Printed::Value(Expr { kind: Kind::Literal(value), ty, .. }) = item else { return None };
        let text = value.spell(ty, Layout::Bare);
        Some(Code::whole(in_quotes(&text, '"', self.language), Sort::Letter))
    }

    fn add_pieces(&mut self, rules: &Game, expr: &Expr, pieces: &mut Vec<Piece>) -> Result<()> {
        let code = match (&expr.kind, &expr.ty) {
            (Kind::Literal(value), ty) => {
                pieces.push(Piece::Literal(value.spell(ty, Layout::Bare)));
                return Ok(());
            }
            (Kind::Call(Function::Join | Function::Numeral, operands), Type::Text) => {
                return operands
                    .iter()
                    .try_for_each(|operand| self.add_pieces(rules, operand, pieces));
            }
            _ => self.translate(rules, expr)?,
        };
        let code = match (&code.sort, self.language) {
            (Sort::Truth, Language::Python) => Code::whole(format!("int({code})"), Sort::Number),
            (Sort::Number | Sort::Truth, _) => self.number(code),
            (Sort::Letter, Language::Rust) => {
                Code::whole(format!("char::from({code})"), Sort::Letter)
            }
            (Sort::Letter, _) => code,
            (_, Language::Rust) if code.sort.is_text() => {
                self.helper("String::from_utf8_lossy", &[code], Sort::Letter)
            }
            _ if code.sort.is_text() => code,
            _ if code.sort == Sort::Number.list() => self.helper("spaced", &[code], Sort::Letter),
            _ => return Err(no_translation()),
        };
        pieces.push(Piece::Value(code));
        Ok(())
    }

    fn print_line(&mut self, pieces: Vec<Piece>) {
        let language = self.language;
        let mut merged: Vec<Piece> = Vec::new();
        for piece in pieces {
            match (merged.last_mut(), piece) {
                (Some(Piece::Literal(before)), Piece::Literal(text)) => *before += &text,
                (_, piece) => merged.push(piece),
            }
        }
        let texts = |least: Binding| {
            merged.iter().map(move |piece| match piece {
                Piece::Literal(text) => in_quotes(text, '"', language),
                Piece::Value(code) => code.at_least(least),
            })
        };
        self.statement(match language {
            Language::Cpp => format!("cout << {} << '\\n'", joined(texts(Binding::Sum), " << ")),
            Language::Python if merged.len() == 1 => {
                format!("print({})", joined(texts(Binding::Conditional), ""))
            }
            Language::Python => {
                format!("print({}, sep=\"\")", joined(texts(Binding::Conditional), ", "))
            }
            Language::Rust => {
                let (mut template, mut arguments) = (String::new(), String::new());
                for piece in &merged {
                    match piece {
                        Piece::Literal(text) => {
                            template += &text.replace('{', "{{").replace('}', "}}")
                        }
                        Piece::Value(code) => {
                            template += "{}";
                            arguments += &format!(", {code}");
                        }
                    }
                }
                format!(
                    "writeln!(out, {}{arguments}).unwrap()",
                    in_quotes(&template, '"', language)
                )
            }
        });
    }
}
