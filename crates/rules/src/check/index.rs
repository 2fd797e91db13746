//! Checking indices and slices.
//!
//! Only a place that is written with a minus sign counts from the end. So `xs[i - 1]` is still an error
//! where `i` is 0, and not silently the last item.

use super::expression::item_type;
use super::{Checker, build};
use crate::ir::{Clause, Comparison, Expr, Function, Kind, Pattern};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::{self, Form};
use crate::{Arithmetic, Type};

/// Values that must be computed first, each with its slot.
pub(super) type Bindings = Vec<(usize, Expr)>;

impl<'a> Checker<'a> {
    pub(super) fn index(
        &mut self,
        list: &'a syntax::Expr,
        written: &'a syntax::Expr,
        span: Span,
    ) -> Checked<Expr> {
        let (mut list, mut index) = (self.expr(list)?, self.expr(written)?);
        if let Type::Tuple(types) = &list.ty {
            let field = tuple_field(&index, types.len())?;
            let ty = types[field].clone();
            return Ok(Expr { ty, kind: Kind::Field(list.into(), field), span });
        }
        item_type(&list)?;
        let mut bindings = Vec::new();
        if let (Form::Range { first, last, inclusive, .. }, Kind::Range(range)) =
            (&written.form, &mut index.kind)
        {
            if has_minus(first) {
                list = self.once(list, &mut bindings);
                let start = self.once(range[0].clone(), &mut bindings);
                range[0] = self.place_from_end(&list, start.clone(), &mut bindings);
                if has_minus(last) {
                    let end = self.once(range[1].clone(), &mut bindings);
                    range[1] = end_from_back(&list, start, end, *inclusive);
                }
            } else if has_minus(last) && range[1].literal().is_some_and(|last| last < 0) {
                let cause = "after a start from the front, this end does not count from the back";
                self.warn(&Diagnostic::new(last.span, cause).help("write `len(xs) - 1` for `-1`"));
            }
        } else if has_minus(written) {
            list = self.once(list, &mut bindings);
            index = self.place_from_end(&list, index, &mut bindings);
        }
        Ok(build::bound(bindings, self.pick(list, index, span)?, span))
    }

    pub(super) fn open_slice(
        &mut self,
        list: &'a syntax::Expr,
        [first, last]: [Option<&'a syntax::Expr>; 2],
        inclusive: bool,
        span: Span,
    ) -> Checked<Expr> {
        let (list, mut bindings) = (self.expr(list)?, Vec::new());
        item_type(&list)?;
        let list = self.once(list, &mut bindings);
        let first = match first {
            Some(first) => self.place(&list, first, &mut bindings)?,
            None => build::number(0, span),
        };
        let last = match last {
            Some(last) if inclusive => self.place(&list, last, &mut bindings)?,
            Some(end) => one_before(self.place(&list, end, &mut bindings)?),
            None => one_before(length(&list)),
        };
        let ty = list.ty.clone();
        Ok(build::bound(
            bindings,
            build::call(Function::Slice, vec![list, first, last], ty, span),
            span,
        ))
    }

    /// A place in a list that can be used twice.
    pub(super) fn place(
        &mut self,
        list: &Expr,
        written: &'a syntax::Expr,
        bindings: &mut Bindings,
    ) -> Checked<Expr> {
        let place = self.number(written)?;
        Ok(if has_minus(written) { self.place_from_end(list, place, bindings) } else { place })
    }

    /// Adds the length of the list to a place, if that is negative.
    fn place_from_end(&mut self, list: &Expr, place: Expr, bindings: &mut Bindings) -> Expr {
        let (span, place) = (place.span, self.once(place, bindings));
        if let Some(number) = place.literal() {
            let Some(back) = number.checked_neg().filter(|&back| back > 0) else { return place };
            let operands = vec![length(list), build::number(back, span)];
            return build::arithmetic(Arithmetic::Subtract, operands, span);
        }
        let is_negative =
            build::compare(Comparison::Less, place.clone(), build::number(0, span), span);
        let from_end = build::arithmetic(Arithmetic::Add, vec![length(list), place.clone()], span);
        Expr { kind: Kind::If([is_negative, from_end, place].into()), ty: Type::Number, span }
    }

    /// The item of a list or a text at a place, or its items at a range of them.
    pub(super) fn pick(&mut self, list: Expr, index: Expr, span: Span) -> Checked<Expr> {
        let (item, whole) = (item_type(&list)?, list.ty.clone());
        match index.kind {
            Kind::Range(range) if range[2].literal() == Some(1) => {
                let [first, last, _] = *range;
                Ok(build::call(Function::Slice, vec![list, first, last], whole, span))
            }
            Kind::Range(_) => {
                let mut bindings = Vec::new();
                let list = self.once(build::letters(list), &mut bindings);
                let (slot, at) = self.new_local(Type::Number, span);
                let picked = build::call(Function::Index, vec![list, at], item.clone(), span);
                let each_place = Clause::For(Pattern::Slot(slot), index);
                let kind = Kind::Comprehension(picked.into(), vec![each_place]);
                let picked = build::bound(bindings, Expr { kind, ty: item.list(), span }, span);
                if whole == Type::Text {
                    return Ok(build::call(Function::Spelled, vec![picked], whole, span));
                }
                Ok(picked)
            }
            _ => {
                build::expect(&index, &Type::Number).map_err(|error| {
                    error.help("an index is a number, or a range written in place")
                })?;
                if whole != Type::Text {
                    return Ok(build::call(Function::Index, vec![list, index], item, span));
                }
                let code = build::call(Function::Index, vec![list, index], Type::Number, span);
                Ok(Expr { kind: Kind::Items(vec![code]), ty: Type::Text, span })
            }
        }
    }
}

/// Whether a place is written as `-1`, `-k` or `-1 - k`.
pub(super) fn has_minus(written: &syntax::Expr) -> bool {
    match &written.form {
        Form::Prefix(operator, _) => *operator == "-",
        Form::Infix(first, _) | Form::Bracketed(first) => has_minus(first),
        _ => false,
    }
}

/// The last place of a slice. It counts from the back where the start does, and the written end is negative.
fn end_from_back(list: &Expr, start: Expr, last: Expr, is_inclusive: bool) -> Expr {
    let span = last.span;
    // The last place of `a..<b` is already one less than `b`.
    let bounds = [(start, 0), (last.clone(), if is_inclusive { 0 } else { -1 })];
    let from_back = build::arithmetic(Arithmetic::Add, vec![length(list), last.clone()], span);
    bounds.into_iter().fold(from_back, |place, (end, bound)| match end.literal() {
        Some(end) if end < bound => place,
        _ => {
            let is_negative =
                build::compare(Comparison::Less, end, build::number(bound, span), span);
            Expr {
                kind: Kind::If([is_negative, place, last.clone()].into()),
                ty: Type::Number,
                span,
            }
        }
    })
}

fn length(list: &Expr) -> Expr {
    build::call(Function::Len, vec![list.clone()], Type::Number, list.span)
}

fn one_before(place: Expr) -> Expr {
    let span = place.span;
    build::arithmetic(Arithmetic::Subtract, vec![place, build::number(1, span)], span)
}

fn tuple_field(index: &Expr, width: usize) -> Checked<usize> {
    let width = width as i64;
    match index.literal() {
        Some(field) if (-width..width).contains(&field) => Ok(field.rem_euclid(width) as usize),
        _ => {
            let cause = format!("a tuple's index must be a literal from 0 to {}", width - 1);
            Err(Diagnostic::new(index.span, cause).help("use a list to index by a variable"))
        }
    }
}
