//! Expressions, a function for each level of precedence, loosest first.

use super::Parser;
use crate::ir::Comparison;
use crate::lex::{Kind, STATEMENTS};
use crate::source::{Checked, Span};
use crate::syntax::{Expr, Form, Name, Relation};

/// Python's binary operators between ranges and signs, loosest first.
const LEVELS: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/", "%"]];

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Checked<Expr> {
        self.nested(|parser| {
            let then = parser.disjunction()?;
            if parser.fixed() != "if" || !parser.else_follows() {
                return Ok(then);
            }
            parser.bump();
            let condition = parser.disjunction()?.into();
            parser.expect("else")?;
            let otherwise = parser.expression()?.into();
            Ok(parser
                .finish(then.span, Form::Conditional { then: then.into(), condition, otherwise }))
        })
    }

    pub(super) fn expression_after(&mut self, keyword: &str) -> Checked<Option<Expr>> {
        self.eat(keyword).then(|| self.expression()).transpose()
    }

    fn finish(&self, start: Span, form: Form) -> Expr {
        Expr { form, span: self.since(start) }
    }

    /// Whether the `if` that comes next makes a value, and not a clause.
    fn else_follows(&self) -> bool {
        let mut depth = 0;
        for at in self.at + 1..self.tokens.len() {
            match self.fixed_at(at) {
                "(" | "[" => depth += 1,
                ")" | "]" if depth > 0 => depth -= 1,
                keyword if STATEMENTS.contains(&keyword) => break,
                _ if depth > 0 => {}
                "else" => return true,
                ")" | "]" | "," | "if" | "for" | "with" => break,
                _ => {}
            }
        }
        false
    }

    fn infix(
        &mut self,
        operators: &[&str],
        operand: impl Fn(&mut Self) -> Checked<Expr>,
    ) -> Checked<Expr> {
        let (first, mut rest) = (operand(self)?, Vec::new());
        while operators.contains(&self.fixed()) {
            let operator = self.fixed();
            self.bump();
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.finish(first.span, Form::Infix(first.into(), rest))
        })
    }

    fn prefix(&mut self, operand: fn(&mut Self) -> Checked<Expr>) -> Checked<Expr> {
        let (operator, start) = (self.fixed(), self.bump());
        let operand = self.nested(operand)?;
        Ok(self.finish(start, Form::Prefix(operator, operand.into())))
    }

    fn disjunction(&mut self) -> Checked<Expr> {
        self.infix(&["or"], |parser| parser.infix(&["and"], Self::negation))
    }

    fn negation(&mut self) -> Checked<Expr> {
        if self.fixed() == "not" { self.prefix(Self::negation) } else { self.comparison() }
    }

    fn comparison(&mut self) -> Checked<Expr> {
        let (first, mut rest) = (self.range()?, Vec::new());
        loop {
            let relation = match self.fixed() {
                "==" => Relation::Order(Comparison::Equal),
                "!=" => Relation::Order(Comparison::NotEqual),
                "<" => Relation::Order(Comparison::Less),
                "<=" => Relation::Order(Comparison::AtMost),
                ">" => Relation::Order(Comparison::Greater),
                ">=" => Relation::Order(Comparison::AtLeast),
                "in" => Relation::In,
                "not" if self.fixed_at(self.at + 1) == "in" => {
                    self.bump();
                    Relation::NotIn
                }
                _ if rest.is_empty() => return Ok(first),
                _ => return Ok(self.finish(first.span, Form::Compare(first.into(), rest))),
            };
            self.bump();
            rest.push((relation, self.range()?));
        }
    }

    pub(super) fn range(&mut self) -> Checked<Expr> {
        let first = self.binary(0)?;
        if self.at_open_end() {
            return Ok(first);
        }
        let inclusive = self.eat("..");
        if !inclusive && !self.eat("..<") {
            return Ok(first);
        }
        let last = self.binary(0)?.into();
        let step = self.eat_word("step").then(|| self.binary(0)).transpose()?.map(Box::new);
        Ok(self.finish(first.span, Form::Range { first: first.into(), last, inclusive, step }))
    }

    fn binary(&mut self, level: usize) -> Checked<Expr> {
        match LEVELS.get(level) {
            Some(operators) => self.infix(operators, |parser| parser.binary(level + 1)),
            None => self.signed(),
        }
    }

    fn signed(&mut self) -> Checked<Expr> {
        if ["-", "+", "~"].contains(&self.fixed()) {
            return self.prefix(Self::signed);
        }
        let atom = self.atom()?;
        let base = self.indexed(atom)?;
        if !self.eat("**") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        Ok(self.finish(base.span, Form::Infix(base.into(), vec![("**", exponent)])))
    }

    fn indexed(&mut self, list: Expr) -> Checked<Expr> {
        if !self.eat("[") {
            return Ok(list);
        }
        let (start, list) = (list.span, Box::new(list));
        let form = if self.at_range_sign() {
            let (inclusive, is_open) = (self.fixed() == "..", self.at_open_end());
            self.bump();
            let last = if is_open { None } else { Some(self.binary(0)?.into()) };
            Form::OpenSlice { list, first: None, last, inclusive }
        } else {
            let index = Box::new(self.expression()?);
            if self.at_open_end() {
                self.bump();
                Form::OpenSlice { list, first: Some(index), last: None, inclusive: true }
            } else {
                Form::Index(list, index)
            }
        };
        self.expect("]")?;
        let item = self.finish(start, form);
        self.nested(|parser| parser.indexed(item))
    }

    fn at_range_sign(&self) -> bool {
        matches!(self.fixed(), ".." | "..<")
    }

    /// Whether what comes next is the `..]` of a slice that runs to the end.
    fn at_open_end(&self) -> bool {
        self.at_range_sign() && self.fixed_at(self.at + 1) == "]"
    }

    fn atom(&mut self) -> Checked<Expr> {
        let (kind, start) = (self.peek().kind.clone(), self.peek().span);
        if matches!(kind, Kind::End | Kind::Fixed(_)) && !["(", "["].contains(&self.fixed()) {
            return Err(self.unexpected("a value"));
        }
        self.bump();
        let form = match kind {
            Kind::Number(number) => Form::Number(number),
            Kind::Text(text) => Form::Text(text),
            Kind::Name(text) if self.eat("(") => {
                Form::Call(Name { text, span: start }, self.separated(")", Self::expression)?)
            }
            Kind::Name(text) => Form::Name(text),
            Kind::Fixed("(") => {
                let first = self.expression()?;
                if self.eat(")") {
                    Form::Bracketed(first.into())
                } else {
                    Form::Tuple(self.items(first, ")")?)
                }
            }
            _ if self.eat("]") => Form::List(Vec::new()),
            _ => {
                let (first, clauses) = (self.expression()?, self.clauses()?);
                if clauses.is_empty() {
                    Form::List(self.items(first, "]")?)
                } else {
                    self.expect("]")?;
                    Form::Comprehension(first.into(), clauses)
                }
            }
        };
        Ok(self.finish(start, form))
    }

    /// `first` and the items after it, up to and including `close`.
    fn items(&mut self, first: Expr, close: &str) -> Checked<Vec<Expr>> {
        if !self.eat(",") && self.fixed() != close {
            return Err(self.unexpected(&format!("`,` or `{close}`")));
        }
        Ok(std::iter::once(first).chain(self.separated(close, Self::expression)?).collect())
    }
}
