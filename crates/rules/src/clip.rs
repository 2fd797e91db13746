//! Ends a long loop where its results turn negative.
//!
//! `move n - k for k in 1..1e9` needs no guard, since what is negative is no move. But a heap of 5 should
//! not cost a billion steps.

use crate::ir::{Clause, Ending, Expr, Kind, Leaves, Move, Pattern};
use crate::{Arithmetic, Variable};

/// A shorter loop is left as it was written.
const LONG: i64 = 1024;

impl Move {
    /// Turns `for k in a..LAST` into `for k in a..min(LAST, n)`, if a result is `n - k` and nothing that
    /// is skipped could fail or warn.
    pub(crate) fn clip(&mut self, variables: &[Variable], endings: &[Ending]) {
        let (Leaves::Parts(parts), Some(Clause::For(Pattern::Slot(slot), list))) =
            (&self.leaves, self.clauses.last_mut())
        else {
            return;
        };
        let Kind::Range(range) = &mut list.kind else { return };
        let may_fail = &mut |kind: &Kind| {
            use Arithmetic::{Add, Subtract};
            !matches!(
                kind,
                Kind::Literal(_)
                    | Kind::Variable(_)
                    | Kind::Local(_)
                    | Kind::Items(_)
                    | Kind::Arithmetic(Add | Subtract, _)
            )
        };
        let [part] = &parts[..] else { return };
        if range[1].literal() < Some(LONG) || !endings.is_empty() || part.contains(may_fail) {
            return;
        }
        let fields = match &part.kind {
            Kind::Items(items) if variables.len() > 1 => items,
            _ => parts,
        };
        let heap = fields.iter().zip(variables).find_map(|(field, variable)| match &field.kind {
            Kind::Arithmetic(Arithmetic::Subtract, two) if !variable.signed => {
                match (&two[0].kind, &two[1].kind) {
                    (Kind::Variable(_), Kind::Local(taken)) if taken == slot => Some(&two[0]),
                    _ => None,
                }
            }
            _ => None,
        });
        if let Some(heap) = heap {
            let kind = Kind::Arithmetic(Arithmetic::Min, vec![range[1].clone(), heap.clone()]);
            range[1] = Expr { kind, ..range[1].clone() };
        }
    }
}
