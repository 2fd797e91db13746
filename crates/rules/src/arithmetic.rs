//! The operations from numbers to a number, in 64 bits. Nothing wraps.

use num_integer::{Integer, Roots};

/// An operation on one or two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is the language's operator or function of that name")]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Min,
    Max,
    Gcd,
    Lcm,
    Abs,
    Isqrt,
    Iroot,
    Ilog2,
    Popcount,
    Lowbit,
    TrailingZeros,
    TrailingOnes,
    IsPrime,
}

/// Why an operation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    /// The result exists, but not in 64 bits.
    Overflow,
    /// There is none, for this reason.
    Because(&'static str),
}

impl Arithmetic {
    /// Applies the operation. One that takes a single number ignores `b`.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Result<i64, Undefined> {
        if let Some(reason) = self.why_undefined(a, b) {
            return Err(Undefined::Because(reason));
        }
        let wide = |value: i128| i64::try_from(value).ok();
        let result = match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide if b == -1 => a.checked_neg(),
            Self::Divide => Some(Integer::div_floor(&a, &b)),
            Self::Remainder if b == -1 => Some(0),
            Self::Remainder => Some(a.mod_floor(&b)),
            // Past 64 only 0, 1 and -1 have powers, and those depend only on the parity.
            Self::Power => a.checked_pow(b.min(64 + b % 2) as u32),
            Self::And => Some(a & b),
            Self::Or => Some(a | b),
            Self::Xor => Some(a ^ b),
            Self::ShiftLeft => wide(i128::from(a) << b.min(64)),
            Self::ShiftRight => Some(a >> b.min(63)),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => a.unsigned_abs().gcd(&b.unsigned_abs()).try_into().ok(),
            Self::Lcm => wide(i128::from(a).lcm(&b.into())),
            Self::Abs => a.checked_abs(),
            Self::Isqrt => Some(a.isqrt()),
            Self::Iroot => Some(a.nth_root(b.min(64) as u32)),
            Self::Ilog2 => Some(a.ilog2().into()),
            Self::Popcount => Some(a.count_ones().into()),
            Self::Lowbit => wide(i128::from(a) & -i128::from(a)),
            Self::TrailingZeros => Some(a.trailing_zeros().into()),
            Self::TrailingOnes => Some(a.trailing_ones().into()),
            Self::IsPrime => Some((a > 1 && primal::is_prime(a as u64)).into()),
        };
        result.ok_or(Undefined::Overflow)
    }

    /// Why the operands are outside the operation's domain, if they are.
    #[inline]
    pub(crate) fn why_undefined(self, a: i64, b: i64) -> Option<&'static str> {
        Some(match self {
            Self::Divide | Self::Remainder if b == 0 => "division by zero",
            Self::Power if b < 0 => "a negative exponent",
            Self::ShiftLeft | Self::ShiftRight if b < 0 => "a shift by a negative count",
            Self::Isqrt if a < 0 => "`isqrt` of a negative number",
            Self::Iroot if a < 0 => "`iroot` of a negative number",
            Self::Iroot if b < 1 => "`iroot` of a degree below 1",
            Self::Ilog2 if a < 1 => "`ilog2` of a number below 1",
            Self::Popcount if a < 0 => "`popcount` of a negative number",
            Self::TrailingZeros if a == 0 => "`trailing_zeros` of 0",
            Self::TrailingOnes if a == -1 => "`trailing_ones` of -1",
            _ => return None,
        })
    }

    /// Where folding a list with this operation starts; `None` if an empty list has no result.
    pub fn identity(self) -> Option<i64> {
        match self {
            Self::Add | Self::Xor | Self::Gcd => Some(0),
            Self::Multiply | Self::Lcm => Some(1),
            _ => None,
        }
    }
}
