//! Checking the functions that change a list at some places. `add_at` and `swap` are written with
//! `replace_at`, so that every solver knows them already.

use super::call::{arity, list_call};
use super::expression::item_type;
use super::index::has_minus;
use super::{Checker, build};
use crate::ir::{Expr, Function};
use crate::source::{Checked, Span};
use crate::syntax::{self, Name};
use crate::{Arithmetic, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edit {
    Replace,
    Remove,
    Add,
    Swap,
}

impl<'a> Checker<'a> {
    pub(super) fn edit(
        &mut self,
        name: &Name,
        edit: Edit,
        arguments: &'a [syntax::Expr],
        span: Span,
    ) -> Checked<Expr> {
        let count = if edit == Edit::Remove { 2 } else { 3 };
        arity(name, count..=count, arguments.len(), span)?;
        let (mut list, mut bindings) = (self.expr(&arguments[0])?, Vec::new());
        item_type(&list)?;
        let reads_items = matches!(edit, Edit::Add | Edit::Swap);
        if reads_items || has_minus(&arguments[1]) {
            list = self.once(list, &mut bindings);
        }
        let mut place = self.place(&list, &arguments[1], &mut bindings)?;
        if reads_items {
            place = self.once(place, &mut bindings);
        }
        let replaced =
            |list, place, item| list_call(Function::ReplaceAt, vec![list, place, item], span);
        let edited = match edit {
            Edit::Remove => list_call(Function::RemoveAt, vec![list, place], span)?,
            Edit::Replace => replaced(list, place, self.expr(&arguments[2])?)?,
            Edit::Add => {
                build::expect(&list, &Type::Number.list())?;
                let operands = vec![
                    self.pick(list.clone(), place.clone(), span)?,
                    self.number(&arguments[2])?,
                ];
                replaced(list, place, build::arithmetic(Arithmetic::Add, operands, span))?
            }
            Edit::Swap => {
                let other = self.place(&list, &arguments[2], &mut bindings)?;
                let other = self.once(other, &mut bindings);
                let own_item = self.pick(list.clone(), place.clone(), span)?;
                let other_item = self.pick(list.clone(), other.clone(), span)?;
                replaced(replaced(list, place, other_item)?, other, own_item)?
            }
        };
        Ok(build::bound(bindings, edited, span))
    }
}
