//! What the rules say of their slips without being played.

use sprague_rules::ir::{Clause, Comparison, Expr, Kind, Leaves, Move, Pattern};
use sprague_rules::{Arithmetic, Game, Value};

/// Whether play could show any slip. For most games the rules alone show that it cannot.
pub(super) fn may_have_slips(game: &Game) -> bool {
    !game.endings.is_empty() || game.moves.iter().any(|rule| may_stand_still(game, rule))
}

/// Whether a rule might leave a position as it is, without being meant as a pass.
pub(super) fn may_stand_still(game: &Game, rule: &Move) -> bool {
    let Leaves::Parts(parts) = &rule.leaves else { return true };
    let [part] = &parts[..] else { return false };
    let fields = match &part.kind {
        Kind::Items(items) if game.variables.len() > 1 => items,
        _ => parts,
    };
    let is_variable = |expr: &Expr, index| matches!(expr.kind, Kind::Variable(own) if own == index);
    let always_changes = |(index, field): (usize, &Expr)| match &field.kind {
        Kind::Arithmetic(Arithmetic::Add | Arithmetic::Subtract, two) => {
            is_variable(&two[0], index) && is_positive(game, rule, &two[1])
        }
        _ => false,
    };
    // With a loop, as in `move n for k in 1..3`, the result was surely meant to use its variable.
    let is_pass = fields.iter().enumerate().all(|(index, field)| is_variable(field, index))
        && rule.clauses.iter().all(|clause| matches!(clause, Clause::If(_)));
    !is_pass && !fields.iter().enumerate().any(always_changes)
}

/// Whether a number in a rule is plainly at least 1.
fn is_positive(game: &Game, rule: &Move, expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Literal(Value::Number(number)) => *number > 0,
        Kind::Arithmetic(Arithmetic::Add | Arithmetic::Multiply, two) => {
            two.iter().all(|operand| is_positive(game, rule, operand))
        }
        Kind::Arithmetic(Arithmetic::Power | Arithmetic::ShiftLeft, two) => {
            is_positive(game, rule, &two[0])
        }
        Kind::Local(slot) => rule.clauses.iter().any(|clause| match clause {
            Clause::For(Pattern::Slot(own), list) => own == slot && are_positive(game, list),
            _ => false,
        }),
        _ => false,
    }
}

fn are_positive(game: &Game, list: &Expr) -> bool {
    match &list.kind {
        Kind::Range(range) => range[0].literal() > Some(0),
        Kind::Literal(items) => items.numbers().all(|number| number > 0),
        Kind::Items(items) => items.iter().all(|item| item.literal() > Some(0)),
        Kind::Defined(id) => are_positive(game, &game.definitions[*id].expr),
        _ => false,
    }
}

/// Whether an ending condition, or anything that is defined for one, compares a number with zero so as
/// to tell the negative ones apart. `hp < 0` does, and `hp <= 0` does not.
pub(super) fn tests_for_negative(game: &Game, condition: &Expr) -> bool {
    use Comparison::{AtLeast, AtMost, Equal, Greater, Less};
    let mut is_visited = vec![false; game.definitions.len()];
    let mut pending = vec![condition];
    while let Some(expr) = pending.pop() {
        match &expr.kind {
            Kind::Compare(comparison, two) => {
                match (two[0].literal(), comparison, two[1].literal()) {
                    (_, Less | AtLeast, Some(..=0))
                    | (Some(..=0), Greater | AtMost, _)
                    | (_, AtMost | Greater | Equal, Some(..0))
                    | (Some(..0), AtLeast | Less | Equal, _) => return true,
                    _ => {}
                }
            }
            Kind::Defined(id) if !is_visited[*id] => {
                is_visited[*id] = true;
                pending.push(&game.definitions[*id].expr);
            }
            _ => {}
        }
        pending.extend(expr.children());
    }
    false
}

/// The positive numbers that are written in the rules, in order.
pub(super) fn constants(game: &Game) -> Vec<i64> {
    fn collect(value: &Value, numbers: &mut Vec<i64>) {
        match value {
            Value::Number(number) => numbers.push(*number),
            Value::Items(items) => items.iter().for_each(|item| collect(item, numbers)),
        }
    }
    let mut pending: Vec<&Expr> = game.moves.iter().flat_map(Move::exprs).collect();
    pending.extend(game.endings.iter().map(|ending| &ending.condition));
    pending.extend(game.definitions.iter().map(|definition| &definition.expr));
    pending.extend(&game.condition);
    let mut numbers = Vec::new();
    while let Some(expr) = pending.pop() {
        if let Kind::Literal(value) = &expr.kind {
            collect(value, &mut numbers);
        }
        pending.extend(expr.children());
    }
    numbers.retain(|&number| number > 0);
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}
