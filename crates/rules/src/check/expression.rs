//! Checking expressions: names, lists and ranges.

use sprague_core::numeral::is_superscript;
use sprague_core::wording::{is_invisible, quoted};

use super::{Checker, build};
use crate::ir::{Expr, Kind};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::{self, Form, MAX_DEPTH};
use crate::{Arithmetic, Type, Value};

/// Functions that call each other twice over grow exponentially when inlined, and so can tuples.
const MAX_INLINED: usize = 200_000;
const MAX_TYPE_SIZE: usize = 100;

impl<'a> Checker<'a> {
    pub(super) fn expr(&mut self, written: &'a syntax::Expr) -> Checked<Expr> {
        let span = written.span;
        self.inlined += usize::from(self.visible_functions != usize::MAX);
        if self.inlined > MAX_INLINED {
            return Err(Diagnostic::new(
                span,
                "the rules are too large once their functions are written out",
            )
            .help("name a repeated call with `let` or `with`"));
        }
        if self.depth == MAX_DEPTH {
            return Err(build::too_deep(span));
        }
        self.depth += 1;
        let expr = self.form(&written.form, span)?;
        self.depth -= 1;
        if expr.ty.size() > MAX_TYPE_SIZE {
            return Err(Diagnostic::new(span, "this value's type is too large")
                .help("use a list in place of a long tuple"));
        }
        self.within_depth(expr)
    }

    pub(super) fn within_depth(&self, expr: Expr) -> Checked<Expr> {
        if self.height(&expr) > MAX_DEPTH { Err(build::too_deep(expr.span)) } else { Ok(expr) }
    }

    pub(super) fn exprs(&mut self, written: &'a [syntax::Expr]) -> Checked<Vec<Expr>> {
        written.iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn number(&mut self, written: &'a syntax::Expr) -> Checked<Expr> {
        let expr = self.expr(written)?;
        build::expect(&expr, &Type::Number)?;
        Ok(expr)
    }

    pub(super) fn condition(&mut self, written: &'a syntax::Expr) -> Checked<Expr> {
        let expr = self.expr(written)?;
        build::expect(&expr, &Type::Number).map_err(|error| {
            error.help("a condition is a number or a comparison, such as `len(xs) > 0`")
        })?;
        Ok(expr)
    }

    /// A list to go through, and the type of its items.
    pub(super) fn iterable(&mut self, written: &'a syntax::Expr) -> Checked<(Expr, Type)> {
        let list = self.expr(written)?;
        let item = item_type(&list)?;
        Ok((build::letters(list), item))
    }

    fn form(&mut self, form: &'a Form, span: Span) -> Checked<Expr> {
        let (kind, ty) = match form {
            Form::Number(number) => return Ok(build::number(*number, span)),
            Form::Text(text) => {
                self.warn_of_invisible(text, span);
                (Kind::Literal(Value::text(text)), Type::Text)
            }
            Form::Name(name) => return self.name(name, span),
            Form::Bracketed(inner) => return Ok(Expr { span, ..self.expr(inner)? }),
            Form::Tuple(items) => {
                let items = self.exprs(items)?;
                let ty = Type::Tuple(items.iter().map(|item| item.ty.clone()).collect());
                (Kind::Items(items), ty)
            }
            Form::List(items) => return build::list(self.exprs(items)?, span),
            Form::Comprehension(item, clauses) => {
                let outer = self.locals.len();
                let (clauses, item) = (self.clauses(clauses)?, self.expr(item)?);
                self.locals.truncate(outer);
                let ty = item.ty.clone().list();
                (Kind::Comprehension(item.into(), clauses), ty)
            }
            Form::Call(name, arguments) => return self.call(name, arguments, span),
            Form::Index(list, index) => return self.index(list, index, span),
            Form::OpenSlice { list, first, last, inclusive } => {
                return self.open_slice(
                    list,
                    [first.as_deref(), last.as_deref()],
                    *inclusive,
                    span,
                );
            }
            Form::Prefix(operator, operand) => return self.prefix(operator, operand, span),
            Form::Infix(first, rest) => return self.infix(first, rest),
            Form::Compare(first, rest) => return self.comparisons(first, rest, span),
            Form::Range { first, last, inclusive, step } => {
                let (first, mut last) = (self.number(first)?, self.number(last)?);
                if !inclusive {
                    last = build::arithmetic(
                        Arithmetic::Subtract,
                        vec![last, build::number(1, span)],
                        span,
                    );
                }
                let step =
                    step.as_ref().map_or(Ok(build::number(1, span)), |step| self.number(step))?;
                if step.literal().is_some_and(|step| step < 1) {
                    return Err(Diagnostic::new(step.span, "a step must be at least 1")
                        .help("to count down, use `reversed(a..b)`"));
                }
                (Kind::Range(Box::new([first, last, step])), Type::Number.list())
            }
            Form::Conditional { then, condition, otherwise } => {
                let (then, condition, otherwise) =
                    (self.expr(then)?, self.condition(condition)?, self.expr(otherwise)?);
                let ty = build::expect(&otherwise, &then.ty)
                    .map_err(|error| error.help("both sides of `else` need one type"))?;
                (Kind::If(Box::new([condition, then, otherwise])), ty)
            }
        };
        Ok(Expr { kind, ty, span })
    }

    fn warn_of_invisible(&mut self, text: &str, span: Span) {
        if let Some(c) = text.chars().find(|&c| is_invisible(c)) {
            let cause =
                format!("this text holds the invisible character {}", quoted(&c.to_string()));
            self.warn(
                &Diagnostic::new(span, cause).help("if that is not meant, type the text again"),
            );
        }
    }

    fn name(&self, name: &str, span: Span) -> Checked<Expr> {
        let local =
            self.locals.iter().rev().find(|(local, _)| *local == name).map(|(_, meaning)| meaning);
        if let Some(meaning) = local.or_else(|| self.values.get(name)) {
            return Ok(Expr { span, ..meaning.clone() });
        }
        if let Some(truth) = ["false", "true"].iter().position(|&word| word == name) {
            return Ok(build::number(truth as i64, span));
        }
        let error = Diagnostic::new(span, format!("unknown name {}", quoted(name)));
        if self.function_names().any(|function| function == name) {
            return Err(error.help(format!("`{name}` is a function: write `{name}(…)`")));
        }
        if self.read_names.contains(&name) {
            return Err(error.help(format!(
                "for the rules to use what is read, declare it first: `param {name} = 1`"
            )));
        }
        if name.ends_with(is_superscript) {
            return Err(error.help("write a power with `**`, as in `n**2`"));
        }
        let known = self.locals.iter().map(|&(local, _)| local).chain(self.values.keys().copied());
        let advice =
            format!("declare it before it is used, or add a clause such as `for {name} in 1..3`");
        Err(error.suggest(name, known.chain(["true", "false"]), &advice))
    }

    /// A stand-in for `expr` that can be used twice. If it needs a slot, that joins `values`.
    pub(super) fn once(&mut self, expr: Expr, values: &mut Vec<(usize, Expr)>) -> Expr {
        if matches!(expr.kind, Kind::Literal(_) | Kind::Variable(_) | Kind::Local(_)) {
            return expr;
        }
        let (slot, local) = self.new_local(expr.ty.clone(), expr.span);
        values.push((slot, expr));
        local
    }
}

pub(super) fn item_type(list: &Expr) -> Checked<Type> {
    list.ty.item().ok_or_else(|| {
        Diagnostic::new(list.span, format!("expected a list, but this is {}", list.ty))
            .help("a list looks like `[1, 3, 4]`, and a range like `1..n`")
    })
}
