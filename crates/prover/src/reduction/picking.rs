//! Whether a rule picks any one item of a list, and looks at no other.

use sprague_rules::ir::{Clause, Expr, Function, Kind, Leaves, Move, Pattern};
use sprague_rules::{Arithmetic, Game};

/// Where a move puts the items that it makes of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// Where that item was.
    InPlace,
    /// At the end of the list.
    AtEnd,
    /// Not in the same way for every move.
    Mixed,
}

/// The expression for the list in the one part that a rule leaves.
pub(super) fn new_list<'r>(rule: &'r Move, list: usize, game: &Game) -> Option<&'r Expr> {
    match &rule.leaves {
        Leaves::Parts(parts) => match &parts[..] {
            [part] if game.variables.len() == 1 => Some(part),
            [Expr { kind: Kind::Items(items), .. }] => items.get(list),
            _ => None,
        },
        Leaves::Each(_) => None,
    }
}

/// The placements that describe a rule. `None` unless it picks any one item, and looks at no other.
pub(super) fn placements(game: &Game, list: usize, rule: &Move) -> Option<Vec<Placement>> {
    let mut picked = Picked { game, list, place: None };
    for clause in &rule.clauses {
        match picked.slot_for_every_place(clause) {
            Some(slot) if picked.place.is_none() => picked.place = Some(slot),
            _ if picked.ignores_others(clause.expr()) => {}
            _ => return None,
        }
    }
    let mut joined = Vec::new();
    flatten(new_list(rule, list, game)?, &mut joined);
    let (first, rest) = joined.split_first()?;
    let are_new = |lists: &[&Expr]| lists.iter().all(|each| picked.ignores_others(each));
    match (&first.kind, rest) {
        (Kind::Call(Function::ReplaceAt, three), _)
            if picked.is_item(three) && are_new(&[&three[2]]) && are_new(rest) =>
        {
            Some(if rest.is_empty() { vec![Placement::InPlace] } else { Vec::new() })
        }
        (Kind::Call(Function::RemoveAt, two), _) if picked.is_item(two) && are_new(rest) => {
            Some(if rest.is_empty() {
                vec![Placement::InPlace, Placement::AtEnd]
            } else {
                vec![Placement::AtEnd]
            })
        }
        (_, [middle @ .., last])
            if picked.is_before(first) && are_new(middle) && picked.is_after(last) =>
        {
            Some(vec![Placement::InPlace])
        }
        _ => None,
    }
}

/// Whether `expr` makes no use of the list.
pub(super) fn ignores_list(game: &Game, list: usize, expr: &Expr) -> bool {
    Picked { game, list, place: None }.ignores_others(expr)
}

/// The lists that an expression joins, in order.
fn flatten<'e>(expr: &'e Expr, lists: &mut Vec<&'e Expr>) {
    match &expr.kind {
        Kind::Call(Function::Join, two) => two.iter().for_each(|side| flatten(side, lists)),
        _ => lists.push(expr),
    }
}

/// The list, and the slot that holds the place of the item that a rule has picked.
struct Picked<'a> {
    game: &'a Game,
    list: usize,
    place: Option<usize>,
}

impl Picked<'_> {
    fn is_list(&self, expr: &Expr) -> bool {
        matches!(expr.kind, Kind::Variable(index) if index == self.list)
    }

    fn is_place(&self, expr: &Expr) -> bool {
        matches!(expr.kind, Kind::Local(slot) if Some(slot) == self.place)
    }

    /// Whether these arguments start with the list and the place.
    fn is_item(&self, arguments: &[Expr]) -> bool {
        self.is_list(&arguments[0]) && self.is_place(&arguments[1])
    }

    /// Whether `expr` is `operation` of 1 and something that passes `test`.
    fn is_one_off(expr: &Expr, operation: Arithmetic, test: impl Fn(&Expr) -> bool) -> bool {
        matches!(&expr.kind, Kind::Arithmetic(own, two) if *own == operation && test(&two[0]) && two[1].literal() == Some(1))
    }

    fn is_last_place(&self, expr: &Expr) -> bool {
        let is_length = |expr: &Expr| matches!(&expr.kind, Kind::Call(Function::Len, one) if self.is_list(&one[0]));
        Self::is_one_off(expr, Arithmetic::Subtract, is_length)
    }

    /// The slot that a clause gives each place of the list, if it does.
    fn slot_for_every_place(&self, clause: &Clause) -> Option<usize> {
        let Clause::For(pattern, list) = clause else { return None };
        match (pattern, &list.kind) {
            (Pattern::Slot(slot), Kind::Range(range)) => {
                let [first, last, step] = &**range;
                let is_whole = first.literal() == Some(0)
                    && self.is_last_place(last)
                    && step.literal() == Some(1);
                is_whole.then_some(*slot)
            }
            (Pattern::Tuple(pair), Kind::Call(Function::Enumerate, one))
                if self.is_list(&one[0]) =>
            {
                if let Pattern::Slot(slot) = pair[0] {
                    Some(slot)
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    fn is_slice(
        &self,
        expr: &Expr,
        is_first: impl Fn(&Expr) -> bool,
        is_last: impl Fn(&Expr) -> bool,
    ) -> bool {
        matches!(&expr.kind, Kind::Call(Function::Slice, three) if self.is_list(&three[0]) && is_first(&three[1]) && is_last(&three[2]))
    }

    /// Whether `expr` is all the items before the picked one.
    fn is_before(&self, expr: &Expr) -> bool {
        let is_previous =
            |last: &Expr| Self::is_one_off(last, Arithmetic::Subtract, |each| self.is_place(each));
        self.is_slice(expr, |first| first.literal() == Some(0), is_previous)
    }

    fn is_after(&self, expr: &Expr) -> bool {
        let is_next =
            |first: &Expr| Self::is_one_off(first, Arithmetic::Add, |each| self.is_place(each));
        self.is_slice(expr, is_next, |last| self.is_last_place(last))
    }

    /// Whether `expr` uses the list and the place only to read the picked item.
    fn ignores_others(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Call(Function::Index, two) if self.is_item(two) => true,
            Kind::Defined(id) => {
                let definition = &self.game.definitions[*id];
                definition.constant || self.ignores_others(&definition.expr)
            }
            _ if self.is_list(expr) || self.is_place(expr) => false,
            _ => expr.children().into_iter().all(|child| self.ignores_others(child)),
        }
    }
}
