//! Checking a move, and the clauses that it shares with a comprehension.

use sprague_core::wording::counted;

use super::{Checker, build};
use crate::ir::{Clause, Leaves, Move, Pattern};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::{self, MAX_DEPTH};
use crate::{Play, Type, Variable};

impl<'a> Checker<'a> {
    pub(super) fn a_move(
        &mut self,
        result: &'a syntax::Leaves,
        gain: Option<&'a syntax::Expr>,
        clauses: &'a [syntax::Clause],
        keyword: Span,
    ) -> Checked<Move> {
        let clauses = self.clauses(clauses)?;
        let leaves = match result {
            syntax::Leaves::Parts(parts) => {
                let parts = self.exprs(parts)?;
                parts.iter().try_for_each(|part| self.expect_position(&part.ty, part.span))?;
                Leaves::Parts(parts)
            }
            syntax::Leaves::Each(list) => {
                let (list, item) = self.iterable(list)?;
                self.expect_position(&item, list.span)?;
                Leaves::Each(list)
            }
        };
        let gain = gain.map(|gain| self.number(gain)).transpose()?;
        self.locals.clear();
        let mut checked = Move { clauses, leaves, gain, span: keyword };
        if let (Some(first), Some(last)) = (checked.results().first(), checked.results().last()) {
            checked.span = first.span.to(last.span);
        }
        if let Some(gain) = checked.gain.as_ref().filter(|_| self.game.play != Play::Scoring) {
            return Err(Diagnostic::new(gain.span, "a gain counts only in a scoring game")
                .help("add the line `play scoring`"));
        }
        Ok(checked)
    }

    pub(super) fn expect_position(&self, found: &Type, span: Span) -> Checked<()> {
        let mut types: Vec<Type> = self.declared_variables().iter().map(Variable::ty).collect();
        let (count, names) = (types.len(), self.game.names(", "));
        let expected = if count == 1 { types.remove(0) } else { Type::Tuple(types) };
        if expected.join(found).is_some() {
            return Ok(());
        }
        let given = if let Type::Tuple(items) = found { items.len() } else { 1 };
        let cause = if given == count {
            format!("this result is {found}, but a position is {expected}")
        } else {
            format!(
                "this result has {}, but a position has {}",
                counted(given, "value"),
                counted(count, "variable")
            )
        };
        Err(Diagnostic::new(span, cause).help(match found {
            _ if count > 1 => format!("give a value for each of `({names})`"),
            Type::Tuple(_) => "to leave several parts, write `A plus B`".into(),
            Type::List(_) => "to leave a part for each item, write `parts LIST`".into(),
            _ => format!("give the new value of `{names}`"),
        }))
    }

    /// Leaves the names that the clauses bind in scope.
    pub(super) fn clauses(&mut self, clauses: &'a [syntax::Clause]) -> Checked<Vec<Clause>> {
        let mut checked = Vec::new();
        for clause in clauses {
            checked.push(match clause {
                syntax::Clause::For(pattern, list) => {
                    let (list, item) = self.iterable(list)?;
                    Clause::For(self.bind(pattern, item)?, list)
                }
                syntax::Clause::If(condition) => Clause::If(self.condition(condition)?),
                syntax::Clause::With(pattern, value) => {
                    let value = self.expr(value)?;
                    Clause::With(self.bind(pattern, value.ty.clone())?, value)
                }
            });
            if checked.len() > MAX_DEPTH {
                return Err(build::too_deep(checked[MAX_DEPTH].expr().span));
            }
        }
        Ok(checked)
    }

    fn bind(&mut self, pattern: &'a syntax::Pattern, ty: Type) -> Checked<Pattern> {
        let (patterns, span) = match pattern {
            syntax::Pattern::Name(name) => {
                let (slot, local) = self.new_local(ty, name.span);
                self.locals.push((&name.text, local));
                return Ok(Pattern::Slot(slot));
            }
            syntax::Pattern::Tuple(patterns, span) => (patterns, *span),
        };
        let Some(Type::Tuple(types)) = ty.join(&Type::Tuple(vec![Type::Unknown; patterns.len()]))
        else {
            let cause =
                format!("this takes apart a tuple of {}, but the value is {ty}", patterns.len());
            return Err(Diagnostic::new(span, cause)
                .help("a list of pairs looks like `[(3, 5), (6, 8)]` or `enumerate(xs)`"));
        };
        let bound = patterns.iter().zip(types).map(|(pattern, ty)| self.bind(pattern, ty));
        Ok(Pattern::Tuple(bound.collect::<Checked<_>>()?))
    }
}
