//! Checking `read` and `print`.
//!
//! The rules have been checked already. Their definitions are now checked again, with every name that is
//! read as a variable, so that a limit or a printed value may use any `let` or function.

mod lines;

use sprague_core::wording::quoted;

use super::{Checker, build};
use crate::format::{Finding, Format, Name, Print, Printed, Repeat, Role, Section};
use crate::ir::{Expr, Kind};
use crate::params::Settings;
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::{self, Form, Item, Statement, ValueItem};
use crate::{Game, Play, Type};

const FINDINGS: [(&str, Finding); 7] = [
    ("wins", Finding::Wins),
    ("draws", Finding::Draws),
    ("grundy", Finding::Grundy),
    ("first", Finding::First),
    ("second", Finding::Second),
    ("move_count", Finding::MoveCount),
    ("case", Finding::Case),
];

/// Every value that some `read` statement has, those of a part too.
pub(super) fn read_items(statements: &[(Statement, Span)]) -> impl Iterator<Item = &ValueItem> {
    let items = statements.iter().flat_map(|(statement, _)| match statement {
        Statement::Read(items, _) => &items[..],
        _ => &[],
    });
    items.flat_map(|item| match item {
        Item::Value(value) => std::slice::from_ref(&**value),
        Item::Parts { items, .. } => items,
        Item::Cases(..) => &[],
    })
}

pub(crate) fn check_format(game: &Game, statements: &[(Statement, Span)]) -> Checked<Format> {
    let settings = Settings { values: game.settings.values.clone(), ..Settings::default() };
    let mut checker = FormatChecker {
        game,
        checker: Checker::new(&game.source, settings),
        names: Vec::new(),
        is_known: Vec::new(),
        sections: vec![Section { repeat: Repeat::Once, lines: Vec::new() }],
        has_read_parts: false,
    };
    for item in read_items(statements) {
        checker.declare_read(item, statements)?;
    }
    let (mut fields, mut condition) = (Vec::new(), None);
    for (statement, span) in statements {
        match statement {
            Statement::Position(variables, written) => {
                fields = checker.fields(variables)?;
                condition = written
                    .as_ref()
                    .map(|written| checker.checker.condition(written))
                    .transpose()?;
            }
            Statement::Param(name, written) => checker.param(name, written)?,
            Statement::Let(..) | Statement::Function(..) => {
                checker.checker.statement(statement, *span)?
            }
            _ => {}
        }
    }
    for (statement, span) in statements {
        if let Statement::Read(items, until) = statement {
            checker.line(items, until.as_ref(), *span)?;
        }
    }
    checker.check_last_section(statements)?;
    checker.declare_findings(&fields);
    let mut prints = Vec::new();
    for (statement, _) in statements {
        if let Statement::Print(items, condition) = statement {
            prints.push(checker.print(items, condition.as_ref())?);
        }
    }
    let FormatChecker { checker, names, sections, .. } = checker;
    Ok(Format { rules: checker.game, names, sections, fields, condition, prints })
}

struct FormatChecker<'a> {
    game: &'a Game,
    checker: Checker<'a>,
    names: Vec<Name>,
    /// For each name, whether it has a value at the place in the input that is being checked.
    is_known: Vec<bool>,
    sections: Vec<Section>,
    has_read_parts: bool,
}

impl<'a> FormatChecker<'a> {
    /// Adds a name, and returns its number with the expression that stands for it.
    fn add_name(&mut self, text: &str, ty: Type, role: Role) -> (usize, Expr) {
        let index = self.names.len();
        self.names.push(Name { text: text.into(), ty: ty.clone(), role });
        self.is_known.push(false);
        (index, Expr { kind: Kind::Variable(index), ty, span: Span::default() })
    }

    fn find(&self, text: &str) -> Option<usize> {
        self.names.iter().position(|name| name.text == text)
    }

    fn declare_read(
        &mut self,
        item: &'a ValueItem,
        statements: &[(Statement, Span)],
    ) -> Checked<()> {
        let (syntax::Name { text, span }, ty) = (&item.name, type_of(item));
        let error = |cause: &str| Diagnostic::new(*span, format!("{} {cause}", quoted(text)));
        if self.find(text).is_some() {
            return Err(error("is read twice").help("choose another name"));
        }
        let is_own_let =
            |(each, _): &(_, _)| matches!(each, Statement::Let(name, _) if name.text == *text);
        if statements.iter().any(is_own_let) {
            return Err(error("is a `let`, so it cannot be read").help("declare it with `param`"));
        }
        let variable = self.game.variables.iter().find(|variable| variable.name == *text);
        let (role, declared) = match (variable, self.game.param_type(text)) {
            (Some(variable), _) => (Role::Variable(variable.shape), variable.ty()),
            (None, Ok(declared)) => (Role::Param, declared.clone()),
            (None, Err(_)) => (Role::Other, Type::Unknown),
        };
        if declared.join(&ty).is_none() {
            return Err(error(&format!("is {declared}, but this reads {ty}")).help(
                "a number is read as `n in 1..9`, a list as `a[n] in 1..9`, pairs as \
                 `a[n] in (1..9, 1..9)`, and a text as `s[n] in \"ab\"`",
            ));
        }
        let (_, expr) = self.add_name(text, ty, role);
        self.checker.declare(&item.name, expr)
    }

    fn param(&mut self, name: &'a syntax::Name, written: &'a syntax::Expr) -> Checked<()> {
        if self.find(&name.text).is_some() {
            return Ok(());
        }
        let value = self.checker.expr(written)?;
        let value = self.checker.as_it_is_set(name, value);
        self.checker.define(name, value)
    }

    fn fields(&mut self, variables: &'a [syntax::Variable]) -> Checked<Vec<(usize, Option<Expr>)>> {
        let mut fields = Vec::new();
        for (index, syntax::Variable { name, shape, default, .. }) in variables.iter().enumerate() {
            if let Some(read) = self.find(&name.text) {
                fields.push((read, None));
                continue;
            }
            let Some(default) = default else {
                let cause = format!("no `read` gives {} a value", quoted(&name.text));
                let advice = format!("add `read {} in 1..100`, or give it a default", name.text);
                return Err(Diagnostic::new(name.span, cause).help(advice));
            };
            let (default, ty) = (self.checker.expr(default)?, self.game.variables[index].ty());
            build::expect(&default, &ty)?;
            let (own, expr) = self.add_name(&name.text, ty, Role::Variable(*shape));
            self.checker.declare(name, expr)?;
            fields.push((own, Some(default)));
        }
        Ok(fields)
    }

    /// Makes known what `print` sees beside the names that were read.
    fn declare_findings(&mut self, fields: &[(usize, Option<Expr>)]) {
        if !self.has_read_parts {
            fields.iter().for_each(|&(name, _)| self.is_known[name] = true);
        }
        for (text, finding) in FINDINGS {
            if !self.checker.values.contains_key(text) {
                let (index, expr) = self.add_name(text, Type::Number, Role::Result(finding));
                self.checker.values.insert(text, expr);
                self.is_known[index] = self.why_missing(finding).is_none();
            }
        }
    }

    fn why_missing(&self, finding: Finding) -> Option<String> {
        match finding {
            Finding::Grundy => self
                .game
                .why_no_grundy_values()
                .map(|why| format!("this game has no Grundy values, since {why}")),
            Finding::First | Finding::Second if self.game.play != Play::Scoring => {
                Some("only a game with `play scoring` has totals".into())
            }
            _ => None,
        }
    }

    fn print(
        &mut self,
        items: &'a [syntax::Expr],
        condition: Option<&'a syntax::Expr>,
    ) -> Checked<Print> {
        Ok(Print {
            items: items.iter().map(|item| self.printed(item)).collect::<Checked<_>>()?,
            condition: condition.map(|condition| self.condition(condition)).transpose()?,
        })
    }

    fn printed(&mut self, written: &'a syntax::Expr) -> Checked<Printed> {
        match &written.form {
            Form::Bracketed(inner) => self.printed(inner),
            Form::Conditional { then, condition, otherwise } => {
                let branches = [self.printed(then)?, self.printed(otherwise)?];
                Ok(Printed::Choice(self.condition(condition)?, branches.into()))
            }
            _ => self.expr(written).map(Printed::Value),
        }
    }

    fn condition(&mut self, written: &'a syntax::Expr) -> Checked<Expr> {
        let condition = self.checker.condition(written)?;
        self.known(condition)
    }

    fn expr(&mut self, written: &'a syntax::Expr) -> Checked<Expr> {
        let expr = self.checker.expr(written)?;
        self.known(expr)
    }

    /// The expression, provided that every name which it needs has a value here.
    fn known(&self, expr: Expr) -> Checked<Expr> {
        let needs = |name| {
            self.checker
                .game
                .reads(&expr, |kind| matches!(*kind, Kind::Variable(own) if own == name))
        };
        let Some(name) = (0..self.names.len()).find(|&name| !self.is_known[name] && needs(name))
        else {
            return Ok(expr);
        };
        let Name { text, role, .. } = &self.names[name];
        let cause = match role {
            Role::Result(finding) => self.why_missing(*finding).unwrap_or_default(),
            _ if !self.has_read_parts => {
                format!("this needs {}, which has not been read yet", quoted(text))
            }
            _ => format!("this needs {}, which has no single value here", quoted(text)),
        };
        Err(Diagnostic::new(expr.span, cause))
    }
}

/// The type of what an item reads, which its spelling shows.
fn type_of(item: &ValueItem) -> Type {
    match (&item.limits.form, &item.length) {
        (Form::Text(_), _) => Type::Text,
        (_, None) => Type::Number,
        (Form::Tuple(ranges), _) => Type::Tuple(vec![Type::Number; ranges.len()]).list(),
        _ => Type::Number.list(),
    }
}
