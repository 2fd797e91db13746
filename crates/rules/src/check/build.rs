//! Making typed expressions. What is plainly constant becomes a literal, for the solvers to see.

use crate::ir::{Comparison, Expr, Function, Kind};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::MAX_DEPTH;
use crate::{Arithmetic, Type, Value};

pub(super) fn expect(expr: &Expr, expected: &Type) -> Checked<Type> {
    let mismatch =
        || Diagnostic::new(expr.span, format!("expected {expected}, but this is {}", expr.ty));
    expr.ty.join(expected).ok_or_else(|| match (expected, &expr.ty) {
        (Type::Number, Type::List(_)) => {
            mismatch().help("take one item with `[i]`, or use `len` or `sum`")
        }
        (Type::Number, Type::Text) => mismatch().help("compare it with a text, or use `len`"),
        (Type::List(_), Type::Number) => mismatch().help("a list of one number is written `[x]`"),
        (Type::Text, Type::Number) => mismatch().help("a text is written in quotes"),
        _ => mismatch(),
    })
}

pub(super) fn too_deep(span: Span) -> Diagnostic {
    let cause = format!("this is more than {MAX_DEPTH} operations deep, which is the limit");
    Diagnostic::new(span, cause)
        .help("use a list with `sum`, `any` or `in` in place of a long chain")
}

pub(super) fn number(number: i64, span: Span) -> Expr {
    numeric(Kind::Literal(number.into()), span)
}

fn numeric(kind: Kind, span: Span) -> Expr {
    Expr { kind, ty: Type::Number, span }
}

pub(super) fn arithmetic(operation: Arithmetic, operands: Vec<Expr>, span: Span) -> Expr {
    match operation.of_literals(&operands) {
        Some(result) => number(result, span),
        None => numeric(Kind::Arithmetic(operation, operands), span),
    }
}

pub(super) fn compare(comparison: Comparison, a: Expr, b: Expr, span: Span) -> Expr {
    numeric(Kind::Compare(comparison, Box::new([a, b])), span)
}

pub(super) fn not(operand: Expr, span: Span) -> Expr {
    compare(Comparison::Equal, operand, number(0, span), span)
}

pub(super) fn and(a: Expr, b: Expr, span: Span) -> Expr {
    numeric(Kind::If(Box::new([a, truth(b), number(0, span)])), span)
}

pub(super) fn or(a: Expr, b: Expr, span: Span) -> Expr {
    numeric(Kind::If(Box::new([a, number(1, span), truth(b)])), span)
}

/// 1 if `operand` is not zero.
pub(super) fn truth(operand: Expr) -> Expr {
    let span = operand.span;
    match operand.kind {
        Kind::Compare(..) => operand,
        _ => compare(Comparison::NotEqual, operand, number(0, span), span),
    }
}

pub(super) fn call(function: Function, arguments: Vec<Expr>, ty: Type, span: Span) -> Expr {
    match (function, &arguments[0].kind) {
        (Function::Len, Kind::Literal(list)) => number(list.items().len() as i64, span),
        _ => Expr { kind: Kind::Call(function, arguments), ty, span },
    }
}

/// A text as a list of its letters; any other list as it is.
pub(super) fn letters(list: Expr) -> Expr {
    let span = list.span;
    if list.ty == Type::Text {
        call(Function::Letters, vec![list], Type::Text.list(), span)
    } else {
        list
    }
}

pub(super) fn list(items: Vec<Expr>, span: Span) -> Checked<Expr> {
    let item = items.iter().try_fold(Type::Unknown, |ty, item| {
        expect(item, &ty).map_err(|error| error.help("the items of a list all have one type"))
    })?;
    let kind = known_items(&items).map_or_else(|| Kind::Items(items), Kind::Literal);
    Ok(Expr { kind, ty: item.list(), span })
}

fn known_items(items: &[Expr]) -> Option<Value> {
    let known = |item: &Expr| match &item.kind {
        Kind::Literal(value) => Some(value.clone()),
        Kind::Items(items) => known_items(items),
        _ => None,
    };
    // A literal list inside a literal list is left to the evaluator, which counts its memory.
    let flat = |item: &Expr| match &item.ty {
        Type::Tuple(types) => types.iter().all(|ty| *ty == Type::Number),
        ty => *ty == Type::Number,
    };
    items.iter().map(|item| known(item).filter(|_| flat(item))).collect()
}

/// `body` with each of `values` in its slot, computed first and in order.
pub(super) fn bound(values: Vec<(usize, Expr)>, body: Expr, span: Span) -> Expr {
    values.into_iter().rfold(Expr { span, ..body }, |body, (slot, value)| Expr {
        ty: body.ty.clone(),
        kind: Kind::Let(slot, value.into(), body.into()),
        span,
    })
}
