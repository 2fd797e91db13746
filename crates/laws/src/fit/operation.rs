//! The operations that a fitted formula may use: what each costs, computes and is called.

use sprague_rules::Arithmetic::{self, *};

use super::phrase::{Binding, Cost, Phrase};

/// This stands for the value of a term at a row where it has none.
pub(super) const UNDEFINED: i64 = i64::MIN;

/// Computes an operation at every row, from the columns of its operands.
type Columnwise = fn(&[i64], &[i64], &mut [i64]);

pub(super) struct Operation {
    pub(super) arithmetic: Arithmetic,
    pub(super) cost: Cost,
    pub(super) columnwise: Columnwise,
    /// The operator, or the name of the function.
    symbol: &'static str,
    binding: Binding,
    /// What it means, with `$a` and `$b` for the operands.
    words: &'static str,
}

/// Each operation gets a loop of its own, in which the compiler knows which operation that is.
macro_rules! operation {
    ($arithmetic:ident, $cost:literal, $symbol:literal, $binding:ident, $words:literal) => {
        Operation {
            arithmetic: $arithmetic,
            cost: $cost,
            columnwise: |left, right, results| {
                for ((result, &a), &b) in results.iter_mut().zip(left).zip(right) {
                    *result = apply($arithmetic, a, b);
                }
            },
            symbol: $symbol,
            binding: Binding::$binding,
            words: $words,
        }
    };
}

/// The costs follow how readily an editorial uses each operation.
pub(super) static UNARY: [Operation; 7] = [
    operation!(Abs, 2, "abs", Whole, "the size of $a"),
    operation!(Lowbit, 4, "lowbit", Whole, "the largest power of 2 that divides $a"),
    operation!(TrailingZeros, 4, "trailing_zeros", Whole, "the number of binary zeros that end $a"),
    operation!(TrailingOnes, 4, "trailing_ones", Whole, "the number of binary ones that end $a"),
    operation!(Popcount, 4, "popcount", Whole, "the number of binary ones in $a"),
    operation!(Ilog2, 4, "ilog2", Whole, "the place of the highest binary one in $a"),
    operation!(Isqrt, 6, "isqrt", Whole, "the whole square root of $a"),
];
pub(super) static BINARY: [Operation; 11] = [
    operation!(Remainder, 1, "%", Product, "$a modulo $b"),
    operation!(Add, 1, "+", Sum, "$a plus $b"),
    operation!(Subtract, 1, "-", Sum, "$a less $b"),
    operation!(Divide, 2, "/", Product, "$a divided by $b and rounded down"),
    operation!(Xor, 2, "^", Bitwise, "$a xor $b"),
    operation!(Min, 2, "min", Whole, "the smaller of $a and $b"),
    operation!(Max, 2, "max", Whole, "the larger of $a and $b"),
    operation!(Multiply, 2, "*", Product, "$a times $b"),
    operation!(And, 3, "&", Bitwise, "the bitwise and of $a and $b"),
    operation!(Or, 3, "|", Bitwise, "the bitwise or of $a and $b"),
    operation!(Gcd, 5, "gcd", Whole, "the greatest common divisor of $a and $b"),
];

/// The remainder, which also gives each feature its parity.
pub(super) static REMAINDER: &Operation = &BINARY[0];

/// Bits and divisors must not be negative. That keeps formulas alike in any language.
#[inline(always)]
fn apply(arithmetic: Arithmetic, a: i64, b: i64) -> i64 {
    let is_allowed = match arithmetic {
        Add | Subtract | Multiply | Min | Max | Abs => a != UNDEFINED && b != UNDEFINED,
        Divide | Remainder => a != UNDEFINED && b > 0,
        _ => a >= 0 && b >= 0,
    };
    if is_allowed { arithmetic.apply(a, b).unwrap_or(UNDEFINED) } else { UNDEFINED }
}

impl Operation {
    pub(super) fn is_commutative(&self) -> bool {
        !matches!(self.arithmetic, Subtract | Divide | Remainder)
    }

    /// Whether the prover can express it, given whether its second operand is a constant.
    pub(super) fn is_provable(&self, has_constant: bool) -> bool {
        match self.arithmetic {
            Multiply | Divide | Remainder => has_constant,
            Add | Subtract | Min | Max | Abs | And | Or | Xor | Lowbit => true,
            _ => false,
        }
    }

    /// The operation on one operand or two. `repeats` says that the first is the same operation.
    pub(super) fn phrase(&self, operands: &[Phrase], repeats: bool) -> Phrase {
        let symbol = self.symbol;
        let text = match (operands, self.binding) {
            // `min(min(a, b), c)` reads better as `min(a, b, c)`.
            ([a, b], Binding::Whole) if repeats => {
                format!("{}, {})", &a.text[..a.text.len() - 1], b.text)
            }
            ([a, b], Binding::Whole) => format!("{symbol}({}, {})", a.text, b.text),
            // Languages differ on how tightly operations on bits bind, so theirs have brackets.
            ([a, b], Binding::Bitwise) => {
                let left = if repeats { a.text.clone() } else { a.above(Binding::Product) };
                format!("{left} {symbol} {}", b.above(Binding::Product))
            }
            ([a, b], binding) => {
                let left = if a.binding == binding { a.text.clone() } else { a.above(binding) };
                format!("{left} {symbol} {}", b.above(binding))
            }
            _ => format!("{symbol}({})", operands[0].text),
        };
        let is_self_explanatory = operands.len() == 2 || self.arithmetic == Abs;
        if is_self_explanatory && operands.iter().all(Phrase::is_plain) {
            return Phrase::plain(text, self.binding);
        }
        let mut words = self.words.to_owned();
        for (mark, operand) in ["$a", "$b"].into_iter().zip(operands) {
            words = words.replace(mark, &operand.grouped_words());
        }
        Phrase { text, words, binding: self.binding }
    }
}
