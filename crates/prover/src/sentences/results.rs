//! The result of a move, taken apart into its parts.

use sprague_rules::ir::{Clause, Expr, Kind, Leaves, Pattern};

/// A filtered list of parts is at most this long, since each choice among them is a move of its own.
const MOST_OPTIONAL_PARTS: usize = 3;

/// A part that a move leaves where the condition holds, or always if there is none.
pub(super) struct OptionalPart {
    pub(super) result: Expr,
    pub(super) condition: Option<Expr>,
}

/// The parts that a move may leave. `None` unless they are written out, though perhaps with a filter, as in
/// `parts [x for x in [a, b] if x > 0]`.
pub(super) fn optional_parts(leaves: &Leaves) -> Option<Vec<OptionalPart>> {
    match leaves {
        Leaves::Parts(results) | Leaves::Each(Expr { kind: Kind::Items(results), .. }) => {
            let always = |result: &Expr| OptionalPart { result: result.clone(), condition: None };
            Some(results.iter().map(always).collect())
        }
        Leaves::Each(Expr { kind: Kind::Comprehension(result, clauses), .. }) => {
            let [Clause::For(Pattern::Slot(slot), list), Clause::If(filter)] = &clauses[..] else {
                return None;
            };
            let Kind::Items(items) = &list.kind else { return None };
            let at = |item: &Expr, body: &Expr| Expr {
                kind: Kind::Let(*slot, item.clone().into(), body.clone().into()),
                ..body.clone()
            };
            let filtered = |item: &Expr| OptionalPart {
                result: at(item, result),
                condition: Some(at(item, filter)),
            };
            (items.len() <= MOST_OPTIONAL_PARTS).then(|| items.iter().map(filtered).collect())
        }
        Leaves::Each(_) => None,
    }
}
