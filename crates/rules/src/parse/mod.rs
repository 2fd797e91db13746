//! Tokens to syntax, by recursive descent.

mod expression;
mod format;
mod statement;

use std::ops::Range;

use sprague_core::wording::quoted;

use crate::lex::{Kind, Token, lex};
use crate::source::{Checked, Diagnostic, Source, Span};
use crate::syntax::{Name, Statement};

/// The deepest that brackets and prefix operators nest; it keeps the parser's stack small.
const MAX_NESTING: usize = 64;

/// Every statement, with the span of its keyword. A formula comes last.
pub(crate) fn parse(source: &Source) -> Checked<Vec<(Statement, Span)>> {
    let mut statements = Parser::new(source, 0..source.rules().len())?.statements()?;
    if let Some(start) = source.formula {
        statements.push(Parser::new(source, start..source.text.len())?.formula()?);
    }
    Ok(statements)
}

struct Parser<'a> {
    source: &'a Source,
    tokens: Vec<Token>,
    at: usize,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn new(source: &'a Source, stretch: Range<usize>) -> Checked<Self> {
        Ok(Self { source, tokens: lex(source, stretch)?, at: 0, nesting: 0 })
    }

    fn peek(&self) -> &Token {
        &self.tokens[self.at]
    }

    /// The next token's spelling if it is a keyword or a symbol, or else nothing.
    fn fixed(&self) -> &'static str {
        self.fixed_at(self.at)
    }

    fn fixed_at(&self, at: usize) -> &'static str {
        match self.tokens.get(at) {
            Some(Token { kind: Kind::Fixed(text), .. }) => text,
            _ => "",
        }
    }

    fn bump(&mut self) -> Span {
        self.at += 1;
        self.tokens[self.at - 1].span
    }

    /// From `start` to the last token passed.
    fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at - 1].span)
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.fixed() == text;
        self.at += usize::from(found);
        found
    }

    /// Passes a word that is a keyword only here, such as `step`.
    fn eat_word(&mut self, word: &str) -> bool {
        let found = matches!(&self.peek().kind, Kind::Name(name) if name == word);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Checked<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&quoted(text))) }
    }

    fn name(&mut self, role: &str) -> Checked<Name> {
        match self.peek().kind.clone() {
            Kind::Name(text) => Ok(Name { text, span: self.bump() }),
            Kind::Fixed(word)
                if word.starts_with(char::is_alphabetic) && !self.peek().starts_line =>
            {
                Err(self
                    .unexpected(role)
                    .help(format!("`{word}` is a keyword; choose another name")))
            }
            _ => Err(self.unexpected(role)),
        }
    }

    /// Items between commas, up to and including `close`.
    fn separated<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Checked<T>,
    ) -> Checked<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") && self.fixed() != close {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        if self.nesting == MAX_NESTING {
            let cause = format!("this is nested more than {MAX_NESTING} deep, which is the limit");
            return Err(
                Diagnostic::new(self.peek().span, cause).help("name the inner parts with `let`")
            );
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    /// The error for the next token, with advice for the slips that people often make.
    fn unexpected(&self, expected: &str) -> Diagnostic {
        let Token { kind, span, .. } = self.peek();
        let found = if *kind == Kind::End {
            let is_in_formula = self.source.formula.is_some_and(|start| span.start >= start);
            format!("the end of the {}", if is_in_formula { "formula" } else { "rules" })
        } else {
            quoted(self.source.at(*span))
        };
        let error = Diagnostic::new(*span, format!("expected {expected}, but found {found}"));
        match self.fixed() {
            "=" => error.help("write `==` to compare"),
            "/" => error.help("a comment starts with `#`"),
            ":" if expected.contains(']') => {
                error.help("write a slice as `xs[a..<b]`, `xs[a..]` or `xs[..<b]`")
            }
            "for" if expected.contains(')') => {
                error.help("a list needs its own brackets: `sum([x for x in xs])`")
            }
            "if" => error.help("as a value, `A if COND` needs an `else`"),
            "plus" | "parts" | "nothing" => error.help(
                "this belongs only at the top of a move's result; write a move for each case",
            ),
            _ => error,
        }
    }
}
