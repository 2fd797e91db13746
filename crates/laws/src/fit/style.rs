//! What a person would not write. The shortest formula is often a trick, such as `(a | b) % 2 == 0` for
//! two even numbers, so an odd use of an operation costs extra.

use sprague_rules::Arithmetic::{self, *};
use sprague_rules::ir::Comparison;

use super::phrase::Cost;
use super::terms::{Bank, Term, TermId};

/// What a slightly odd term costs extra, and what a very odd one does.
const ODD: Cost = 2;
const MOST_ODDITY: Cost = 4;
/// Every extra cost that a term may have.
pub(super) const ODDITIES: [Cost; 3] = [0, ODD, MOST_ODDITY];

fn is_bitwise(operation: Option<Arithmetic>) -> bool {
    matches!(operation, Some(And | Or | Xor))
}

/// What the outermost operation of a term costs beyond its usual. `None` if the term is not worth
/// trying: nobody would write it, it differs from another only in order, or it may not be used.
#[inline(always)]
pub(super) fn oddity(bank: &Bank, term: Term) -> Option<Cost> {
    match term {
        Term::Feature(_) | Term::Number(_) => Some(0),
        Term::Unary(operation, a) => {
            let is_allowed = bank.number(a).is_none() && bank.vocabulary.allows(operation, false);
            let is_plain = match (operation.arithmetic, bank.term(a)) {
                (Abs, Term::Binary(_, _, b)) => bank.number(b).is_none(),
                (_, inner) => !matches!(bank.operation(inner), Some(Remainder | Min | Max | Abs)),
            };
            is_allowed.then_some(if is_plain { 0 } else { MOST_ODDITY })
        }
        Term::Binary(operation, a, b) => {
            let is_in_order = match (bank.number(a), bank.number(b)) {
                (Some(_), Some(_)) => false,
                (Some(_), None) => operation.arithmetic == Subtract,
                (None, Some(_)) => true,
                (None, None) => !operation.is_commutative() || a <= b,
            };
            if !is_in_order || !bank.vocabulary.allows(operation, bank.number(b).is_some()) {
                return None;
            }
            binary_oddity(bank, operation.arithmetic, a, b)
        }
    }
}

#[inline(always)]
fn binary_oddity(bank: &Bank, operation: Arithmetic, a: TermId, b: TermId) -> Option<Cost> {
    let [left, right] = [a, b].map(|operand| bank.operation(bank.term(operand)));
    let has_bits = is_bitwise(left) || is_bitwise(right);
    let has_remainder = left == Some(Remainder) || right == Some(Remainder);
    let has_extreme = [left, right].iter().any(|inner| matches!(inner, Some(Min | Max | Abs)));
    Some(match (operation, bank.number(b)) {
        (Xor, Some(1)) => MOST_ODDITY,
        (And | Or | Xor | Gcd, Some(_)) => return None,
        (And | Or | Xor, None)
            if has_bits && left != Some(operation) && right != Some(operation) =>
        {
            ODD
        }
        (And | Or | Xor, None) if has_extreme => ODD,
        (And | Or | Xor, None) => 0,
        (Add | Subtract, None) if has_remainder => MOST_ODDITY,
        (Subtract, None) if matches!(right, Some(Add | Subtract)) => ODD,
        (Add | Subtract, None) if repeats_operand(bank, a, b) => return None,
        (Add | Subtract, Some(_)) => 0,
        (Multiply, Some(_)) => 0,
        (Multiply, None) if !has_remainder && !has_bits => ODD,
        (Min | Max, Some(_)) => MOST_ODDITY,
        _ if has_bits => MOST_ODDITY,
        (Remainder, Some(modulus)) if is_reducible(bank, a, modulus) => return None,
        (Remainder, Some(2)) if has_extreme => 0,
        (Remainder, _) if left == Some(Remainder) || has_extreme => MOST_ODDITY,
        (Remainder | Divide, None) if !is_fixed(bank, bank.term(b)) => ODD,
        (Min | Max | Multiply, None) if has_remainder => MOST_ODDITY,
        _ => 0,
    })
}

/// Whether a simpler term leaves the same remainder: `(a + 2) % 2` is `a % 2`, and `7 * a % 4` is
/// `3 * a % 4`.
fn is_reducible(bank: &Bank, term: TermId, modulus: i64) -> bool {
    let Term::Binary(operation, _, last) = bank.term(term) else { return false };
    match (operation.arithmetic, bank.number(last)) {
        (Add | Subtract, Some(addend)) => addend % modulus == 0,
        (Multiply, Some(factor)) => factor > modulus,
        _ => false,
    }
}

/// Whether a sum or a difference of these has one of them twice, as `a - b - b` does.
fn repeats_operand(bank: &Bank, a: TermId, b: TermId) -> bool {
    let holds = |outer: TermId, inner: TermId| match bank.term(outer) {
        Term::Binary(operation, c, d) if matches!(operation.arithmetic, Add | Subtract) => {
            c == inner || d == inner
        }
        _ => false,
    };
    a == b || holds(a, b) || holds(b, a)
}

/// Whether no move changes a term, so that it makes a natural modulus.
fn is_fixed(bank: &Bank, term: Term) -> bool {
    match term {
        Term::Feature(index) => bank.vocabulary.features[index].is_fixed,
        Term::Number(_) => true,
        Term::Unary(_, a) => is_fixed(bank, bank.term(a)),
        Term::Binary(_, a, b) => is_fixed(bank, bank.term(a)) && is_fixed(bank, bank.term(b)),
    }
}

/// What a comparison costs beyond its two sides.
pub(super) fn comparison_cost(
    bank: &Bank,
    left: Term,
    comparison: Comparison,
    right: Term,
) -> Cost {
    let sides = [left, right].map(|side| bank.operation(side));
    let is_against_number = matches!(right, Term::Number(_));
    // `n / 2 <= 5` and `a + 1 == 3` hide a plainer comparison.
    let hides_a_bound = is_against_number
        && matches!(left, Term::Binary(operation, _, b) if operation.arithmetic != Remainder && bank.number(b).is_some());
    let is_equation = comparison == Comparison::Equal;
    let orders_bits = !is_equation && sides.into_iter().any(is_bitwise);
    let mixes_remainder = !is_against_number
        && (sides[0] == Some(Remainder)) != (sides[1] == Some(Remainder))
        && !is_fixed(bank, left)
        && !is_fixed(bank, right);
    let oddities = [hides_a_bound, orders_bits, orders_bits, mixes_remainder];
    Cost::from(!is_equation && !is_against_number)
        + ODD * oddities.into_iter().map(Cost::from).sum::<Cost>()
}
