//! Statements and their clauses.

use sprague_core::Outcome;

use super::Parser;
use crate::Play;
use crate::lex::{Kind, STATEMENTS};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::{Clause, Form, Leaves, Name, Pattern, Shape, Statement, Variable};

/// The most numbers in each tuple of a list in a position.
const MAX_TUPLE_WIDTH: usize = 16;
/// These words start a statement too, but are not reserved, so they may also be names.
const UNRESERVED_STATEMENTS: [&str; 3] = ["payoff", "read", "print"];

impl Parser<'_> {
    pub(super) fn statements(&mut self) -> Checked<Vec<(Statement, Span)>> {
        let mut statements = Vec::new();
        loop {
            while self.eat(";") {}
            if self.peek().kind == Kind::End {
                return Ok(statements);
            }
            let keyword = self.peek().span;
            statements.push((self.statement()?, keyword));
            if self.fixed() != ";" && !self.at_statement() && self.peek().kind != Kind::End {
                return Err(self.unfinished());
            }
        }
    }

    /// Reads a formula as a `let` that has no name, so that it cannot meet one of the user's.
    pub(super) fn formula(&mut self) -> Checked<(Statement, Span)> {
        let expr = self.expression()?;
        while self.eat(";") {}
        if self.peek().kind != Kind::End {
            return Err(self.unexpected("just one expression"));
        }
        let span = expr.span;
        Ok((Statement::Let(Name { text: String::new(), span }, expr), span))
    }

    fn at_statement(&self) -> bool {
        self.peek().starts_line
            && match &self.peek().kind {
                Kind::Name(word) => UNRESERVED_STATEMENTS.contains(&word.as_str()),
                _ => STATEMENTS.contains(&self.fixed()),
            }
    }

    fn unfinished(&self) -> Diagnostic {
        let error = self.unexpected("the end of the statement");
        match self.fixed() {
            "" if self.peek().starts_line => self.no_statement(),
            "," => error.help("bracket a result of several variables, `(x - 1, y)`, and give each move its own statement"),
            "gain" => error.help("`gain` comes straight after the result, before the clauses"),
            "where" => error.help("a move's condition starts with `if`"),
            keyword if STATEMENTS.contains(&keyword) => error.help("start a new line, or put `;` before it"),
            _ => error,
        }
    }

    fn no_statement(&self) -> Diagnostic {
        let written = self.source.at(self.peek().span);
        let known = [&STATEMENTS[..], &UNRESERVED_STATEMENTS].concat();
        let advice = format!("a statement starts with one of: {}", known.join(", "));
        self.unexpected("a statement").suggest(written, known.into_iter(), &advice)
    }

    fn statement(&mut self) -> Checked<Statement> {
        if self.eat_word("payoff") {
            return Ok(Statement::Payoff(self.expression()?));
        }
        if self.eat_word("read") {
            return self.read();
        }
        if self.eat_word("print") {
            return self.print();
        }
        let keyword = self.fixed();
        if !STATEMENTS.contains(&keyword) {
            return Err(self.no_statement());
        }
        self.bump();
        Ok(match keyword {
            "param" | "let" => {
                let name = self.name("a name")?;
                self.expect("=")?;
                let statement = if keyword == "let" { Statement::Let } else { Statement::Param };
                statement(name, self.expression()?)
            }
            "fn" => {
                let name = self.name("the function's name")?;
                self.expect("(")?;
                let arguments = self.separated(")", |parser| parser.name("an argument's name"))?;
                self.expect("=")?;
                Statement::Function(name, arguments, self.expression()?)
            }
            "play" => Statement::Play(self.play()?),
            "position" => {
                let mut variables = vec![self.variable()?];
                while self.eat(",") {
                    variables.push(self.variable()?);
                }
                Statement::Position(variables, self.expression_after("where")?)
            }
            "move" => Statement::Move {
                result: self.result()?,
                gain: self.expression_after("gain")?,
                clauses: self.clauses()?,
            },
            _ => {
                self.expect("if")?;
                let outcome = match keyword {
                    "win" => Outcome::Win,
                    "lose" => Outcome::Loss,
                    _ => Outcome::Draw,
                };
                Statement::Ending(outcome, self.expression()?)
            }
        })
    }

    fn play(&mut self) -> Checked<Play> {
        let plays = [
            ("normal", Play::Normal),
            ("misere", Play::Misere),
            ("misère", Play::Misere),
            ("scoring", Play::Scoring),
        ];
        let play = plays.into_iter().find(|(word, _)| self.eat_word(word));
        play.map(|(_, play)| play).ok_or_else(|| self.unexpected("`normal`, `misere` or `scoring`"))
    }

    fn variable(&mut self) -> Checked<Variable> {
        let name = self.name("a variable's name")?;
        let (shape, signed) =
            if self.eat(":") { self.variable_type()? } else { (Shape::Number, false) };
        Ok(Variable { name, shape, signed, default: self.expression_after("=")? })
    }

    fn variable_type(&mut self) -> Checked<(Shape, bool)> {
        let shapes = [("text", Shape::Text), ("list", Shape::List), ("bag", Shape::Bag)];
        let shape = shapes
            .into_iter()
            .find(|(word, _)| self.eat_word(word))
            .map_or(Shape::Number, |(_, shape)| shape);
        if shape == Shape::Text || shape != Shape::Number && !self.eat_word("of") {
            return Ok((shape, false));
        }
        if shape == Shape::Number || !self.eat("(") {
            return Ok((shape, self.number_type()?));
        }
        let start = self.peek().span;
        let signs = self.separated(")", Self::number_type)?;
        let error = |cause: &str| Diagnostic::new(self.since(start), cause);
        if !(2..=MAX_TUPLE_WIDTH).contains(&signs.len()) {
            return Err(error(&format!("a tuple here has from 2 to {MAX_TUPLE_WIDTH} numbers")));
        }
        if signs.contains(&!signs[0]) {
            return Err(error("the numbers of a tuple here are all `nat` or all `int`")
                .help("use `int`, and say in a `where` which may not be negative"));
        }
        Ok((Shape::Tuples { width: signs.len(), is_bag: shape == Shape::Bag }, signs[0]))
    }

    /// Reads `nat` or `int`, and returns whether the number may be negative.
    fn number_type(&mut self) -> Checked<bool> {
        if self.eat_word("nat") {
            Ok(false)
        } else if self.eat_word("int") {
            Ok(true)
        } else {
            Err(self.unexpected("a type").help(
                "the types are nat, int, text, list and bag, as in `list of int` or `bag of (nat, nat)`",
            ))
        }
    }

    fn result(&mut self) -> Checked<Leaves> {
        if self.eat("nothing") {
            return Ok(Leaves::Parts(Vec::new()));
        }
        if let Some(list) = self.expression_after("parts")? {
            return Ok(Leaves::Each(list));
        }
        let mut parts = vec![self.expression()?];
        while let Some(part) = self.expression_after("plus")? {
            parts.push(part);
        }
        match parts.iter().find(|part| matches!(part.form, Form::Conditional { .. })) {
            Some(part) if parts.len() > 1 => {
                Err(Diagnostic::new(part.span, "`if … else` beside `plus` is ambiguous")
                    .help("put it in brackets, or write one move for each case"))
            }
            _ => Ok(Leaves::Parts(parts)),
        }
    }

    pub(super) fn clauses(&mut self) -> Checked<Vec<Clause>> {
        let mut clauses = Vec::new();
        loop {
            clauses.push(if self.eat("for") {
                let pattern = self.patterns()?;
                self.expect("in")?;
                Clause::For(pattern, self.expression()?)
            } else if self.eat("with") {
                let pattern = self.patterns()?;
                self.expect("=")?;
                Clause::With(pattern, self.expression()?)
            } else if let Some(condition) = self.expression_after("if")? {
                Clause::If(condition)
            } else {
                return Ok(clauses);
            });
        }
    }

    /// One pattern, or several between commas.
    fn patterns(&mut self) -> Checked<Pattern> {
        let (start, mut patterns) = (self.peek().span, Vec::new());
        while patterns.is_empty() || self.eat(",") {
            if self.eat("(") {
                patterns.push(self.nested(Self::patterns)?);
                self.expect(")")?;
            } else {
                patterns.push(Pattern::Name(self.name("a name")?));
            }
        }
        Ok(if patterns.len() == 1 {
            patterns.remove(0)
        } else {
            Pattern::Tuple(patterns, self.since(start))
        })
    }
}
