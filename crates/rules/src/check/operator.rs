//! Checking operators.

use super::expression::item_type;
use super::{Checker, build};
use crate::ir::{Comparison, Expr, Function, Kind};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::{self, Form, MAX_DEPTH, Relation};
use crate::{Arithmetic, Type};

impl<'a> Checker<'a> {
    pub(super) fn prefix(
        &mut self,
        operator: &str,
        operand: &'a syntax::Expr,
        span: Span,
    ) -> Checked<Expr> {
        let from = |minuend, operand| {
            build::arithmetic(
                Arithmetic::Subtract,
                vec![build::number(minuend, span), operand],
                span,
            )
        };
        Ok(match operator {
            "not" => build::not(self.condition(operand)?, span),
            "-" => from(0, self.number(operand)?),
            "~" => from(-1, self.number(operand)?),
            _ => self.number(operand)?,
        })
    }

    pub(super) fn infix(
        &mut self,
        first: &'a syntax::Expr,
        rest: &'a [(&str, syntax::Expr)],
    ) -> Checked<Expr> {
        let (mut left, mut previous) = (self.expr(first)?, first);
        for (operator, written) in rest {
            if *operator == "^" {
                self.caret(previous, written)?;
            }
            let (right, span) = (self.expr(written)?, first.span.to(written.span));
            (left, previous) = (self.within_depth(binary(operator, left, right, span)?)?, written);
        }
        Ok(left)
    }

    /// `^` is xor, but people type it for a power. It binds loosely, so `n - 2^k` is `(n - 2) ^ k`:
    /// what matters is what stands right beside it.
    fn caret(&mut self, mut left: &syntax::Expr, mut right: &syntax::Expr) -> Checked<()> {
        let is_plainly_xor = is_plainly_xor(left, right);
        loop {
            match (&left.form, &right.form) {
                (Form::Infix(_, rest), _) => left = &rest[rest.len() - 1].1,
                (Form::Prefix(_, operand), _) => left = operand,
                (_, Form::Infix(first, _)) => right = first,
                _ => break,
            }
        }
        let diagnostic = Diagnostic::new(left.span.to(right.span), "`^` is xor, not a power");
        match (&left.form, &right.form) {
            (Form::Number(a), Form::Number(b)) => Err(diagnostic
                .help(format!("write `{a}**{b}` for the power, or `({a}) ^ {b}` for xor"))),
            (Form::Number(2), _) | (_, Form::Number(2)) if !is_plainly_xor => {
                self.warn(&diagnostic.help("write `**` for a power, or `(2)` if xor is meant"));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// `a < b < c` is `a < b and b < c`, with `b` computed once.
    pub(super) fn comparisons(
        &mut self,
        first: &'a syntax::Expr,
        rest: &'a [(Relation, syntax::Expr)],
        span: Span,
    ) -> Checked<Expr> {
        if rest.len() > MAX_DEPTH {
            return Err(build::too_deep(span));
        }
        let (mut left, mut links) = (self.expr(first)?, Vec::new());
        for (i, (relation, right)) in rest.iter().enumerate() {
            let (mut right, mut values) = (self.expr(right)?, Vec::new());
            // A slot holds 64 bits, so what may pass that is computed for each comparison.
            if i + 1 < rest.len() && !may_grow_large(&right) {
                right = self.once(right, &mut values);
            }
            links.push((values, self.relate(*relation, left, right.clone(), span)?));
            left = right;
        }
        let chain = links.into_iter().rfold(None, |later, (values, link)| {
            let body = match later {
                Some(later) => build::and(link, later, span),
                None => link,
            };
            Some(build::bound(values, body, span))
        });
        Ok(chain.unwrap_or(left))
    }

    fn relate(&mut self, relation: Relation, left: Expr, right: Expr, span: Span) -> Checked<Expr> {
        match relation {
            Relation::Order(comparison) => {
                build::expect(&right, &left.ty)?;
                Ok(build::compare(comparison, left, right, span))
            }
            Relation::In => self.membership(left, right, span),
            Relation::NotIn => Ok(build::not(self.membership(left, right, span)?, span)),
        }
    }

    fn membership(&mut self, item: Expr, list: Expr, span: Span) -> Checked<Expr> {
        build::expect(&item, &item_type(&list)?)?;
        let range = match list.kind {
            Kind::Range(range) if range[2].literal().is_some() => range,
            _ => return Ok(build::truth(count(list, item, span))),
        };
        // A range may be far too long to list.
        let mut values = Vec::new();
        let item = self.once(item, &mut values);
        let [first, last, step] = range.map(|bound| self.once(bound, &mut values));
        let at_most =
            |a: &Expr, b: &Expr| build::compare(Comparison::AtMost, a.clone(), b.clone(), span);
        let mut inside = build::and(at_most(&first, &item), at_most(&item, &last), span);
        if step.literal() != Some(1) {
            let phase =
                |number| build::arithmetic(Arithmetic::Remainder, vec![number, step.clone()], span);
            inside = build::and(
                inside,
                build::compare(Comparison::Equal, phase(item), phase(first), span),
                span,
            );
        }
        Ok(build::bound(values, inside, span))
    }
}

/// Whether an expression is plain arithmetic with a power, a product or a shift to the left.
fn may_grow_large(expr: &Expr) -> bool {
    use Arithmetic::{Multiply, Power, ShiftLeft};
    // Copying a comparison would double the rules with each chain that is nested in another.
    expr.ty == Type::Number
        && expr
            .contains(&mut |kind| matches!(kind, Kind::Arithmetic(Power | Multiply | ShiftLeft, _)))
        && !expr.contains(&mut |kind| matches!(kind, Kind::Compare(..) | Kind::Comprehension(..)))
}

/// How often `item` occurs in a list, or as a substring in a text.
pub(super) fn count(list: Expr, item: Expr, span: Span) -> Expr {
    let function = if list.ty == Type::Text { Function::Occurrences } else { Function::Count };
    build::call(function, vec![list, item], Type::Number, span)
}

fn binary(operator: &str, left: Expr, right: Expr, span: Span) -> Checked<Expr> {
    let has_items = |expr: &Expr| matches!(expr.ty, Type::List(_) | Type::Text);
    let unknown = left.ty == Type::Unknown || right.ty == Type::Unknown;
    let operation = match operator {
        "+" if has_items(&left) || has_items(&right) && unknown => {
            let ty = build::expect(&right, &left.ty)?;
            return Ok(build::call(Function::Join, vec![left, right], ty, span));
        }
        "*" if has_items(&left) || has_items(&right) => {
            let (list, times) = if has_items(&left) { (left, right) } else { (right, left) };
            build::expect(&times, &Type::Number)?;
            let ty = list.ty.clone();
            return Ok(build::call(Function::Repeat, vec![list, times], ty, span));
        }
        "+" => Some(Arithmetic::Add),
        "-" => Some(Arithmetic::Subtract),
        "*" => Some(Arithmetic::Multiply),
        "/" => Some(Arithmetic::Divide),
        "%" => Some(Arithmetic::Remainder),
        "**" => Some(Arithmetic::Power),
        "&" => Some(Arithmetic::And),
        "|" => Some(Arithmetic::Or),
        "^" => Some(Arithmetic::Xor),
        "<<" => Some(Arithmetic::ShiftLeft),
        ">>" => Some(Arithmetic::ShiftRight),
        _ => None,
    };
    build::expect(&left, &Type::Number)?;
    build::expect(&right, &Type::Number)?;
    Ok(match operation {
        // The unknown operand may yet turn out to be a list.
        Some(operation @ (Arithmetic::Add | Arithmetic::Multiply)) if unknown => {
            Expr { ty: Type::Unknown, ..build::arithmetic(operation, vec![left, right], span) }
        }
        Some(operation) => build::arithmetic(operation, vec![left, right], span),
        None if operator == "and" => build::and(left, right, span),
        None => build::or(left, right, span),
    })
}

/// Whether a 2 before `^` belongs to the operator before it, as in `x / 2 ^ y / 2` or `n % 2 ^ turn`.
fn is_plainly_xor(left: &syntax::Expr, right: &syntax::Expr) -> bool {
    let operator_before_two = |operand: &syntax::Expr| match &operand.form {
        Form::Infix(_, rest) => match rest.last() {
            Some((operator, last)) if matches!(last.form, Form::Number(2)) => Some(*operator),
            _ => None,
        },
        _ => None,
    };
    let has_spaces = right.span.start > left.span.end + 1;
    match operator_before_two(left) {
        Some("%" | "&" | ">>" | "**") if has_spaces => true,
        None | Some("+" | "-") => false,
        operator => operator == operator_before_two(right),
    }
}
