//! The operations that a fitted formula may use: what each costs, computes and is called.

use sprague_core::wording::joined;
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
    operation!(Multiply, 1, "*", Product, "$a times $b"),
    operation!(Add, 1, "+", Sum, "$a plus $b"),
    operation!(Subtract, 1, "-", Sum, "$a less $b"),
    operation!(Divide, 2, "/", Product, "$a divided by $b and rounded down"),
    operation!(Xor, 2, "^", Bitwise, "$a xor $b"),
    operation!(Min, 2, "min", Whole, "the smaller of $a and $b"),
    operation!(Max, 2, "max", Whole, "the larger of $a and $b"),
    operation!(And, 3, "&", Bitwise, "the bitwise and of $a and $b"),
    operation!(Or, 3, "|", Bitwise, "the bitwise or of $a and $b"),
    operation!(Gcd, 5, "gcd", Whole, "the greatest common divisor of $a and $b"),
];

/// The remainder, which also gives each feature its parity.
pub(super) static REMAINDER: &Operation = &BINARY[0];

/// Bits, quotients and divisors must not be negative. That keeps formulas alike in any language.
#[inline(always)]
fn apply(arithmetic: Arithmetic, a: i64, b: i64) -> i64 {
    let is_allowed = match arithmetic {
        Add | Subtract | Multiply | Min | Max | Abs => a != UNDEFINED && b != UNDEFINED,
        Remainder => a != UNDEFINED && b > 0,
        _ => a >= 0 && b >= 0,
    };
    if is_allowed { arithmetic.apply(a, b).unwrap_or(UNDEFINED) } else { UNDEFINED }
}

impl Operation {
    pub(super) fn is_commutative(&self) -> bool {
        !matches!(self.arithmetic, Subtract | Divide | Remainder)
    }

    /// Whether its result is one of its two operands.
    pub(super) fn is_choice(&self) -> bool {
        matches!(self.arithmetic, Min | Max)
    }

    /// Whether the prover can express it, given whether its second operand is a constant.
    pub(super) fn is_provable(&self, has_constant: bool) -> bool {
        match self.arithmetic {
            Multiply | Divide | Remainder => has_constant,
            Add | Subtract | Min | Max | Abs | And | Or | Xor | Lowbit => true,
            _ => false,
        }
    }

    /// The operation on its operands. One that is commutative may have any number of them.
    pub(super) fn phrase(&self, operands: &[Phrase]) -> Phrase {
        let Self { symbol, binding, .. } = *self;
        let operand = |(place, operand): (usize, &Phrase)| match binding {
            Binding::Whole => operand.text.clone(),
            // Languages differ on how tightly operations on bits bind, so theirs have brackets.
            Binding::Bitwise => operand.above(Binding::Product),
            _ if place == 0 && operand.binding == binding => operand.text.clone(),
            _ => operand.above(binding),
        };
        let texts = operands.iter().enumerate().map(operand);
        let text = match binding {
            Binding::Whole => format!("{symbol}({})", joined(texts, ", ")),
            _ => joined(texts, &format!(" {symbol} ")),
        };
        let is_self_explanatory = operands.len() > 1 || self.arithmetic == Abs;
        if is_self_explanatory && operands.iter().all(Phrase::is_plain) {
            return Phrase::plain(text, binding);
        }
        let mut words = operands.iter().map(Phrase::grouped_words);
        let first = words.next().unwrap_or_default();
        let fill = |a: String, b: String| self.words.replace("$a", &a).replace("$b", &b);
        let words =
            if operands.len() == 1 { fill(first, String::new()) } else { words.fold(first, fill) };
        Phrase { text, words, binding }
    }
}
