//! Arithmetic on integers of any size, for positions past 64 bits. It knows no lists.

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use crate::ir::{Expr, Kind};
use crate::{Arithmetic, Game, Undefined};

/// A power or a shift may make a number this long, and no longer.
const MAX_BITS: u64 = 1 << 20;

impl Game {
    /// The value of `expr` with the position's `variables`. `None` if it has none or needs a list.
    pub fn exact(&self, expr: &Expr, variables: &[BigInt]) -> Option<BigInt> {
        let (locals, defined) = (vec![None; self.slots], vec![None; self.definitions.len()]);
        Exact { game: self, variables, locals, defined }.value(expr)
    }
}

struct Exact<'a> {
    game: &'a Game,
    variables: &'a [BigInt],
    locals: Vec<Option<BigInt>>,
    defined: Vec<Option<BigInt>>,
}

impl Exact<'_> {
    fn value(&mut self, expr: &Expr) -> Option<BigInt> {
        match &expr.kind {
            Kind::Literal(_) => expr.literal().map(BigInt::from),
            Kind::Variable(index) => self.variables.get(*index).cloned(),
            Kind::Local(slot) => self.locals[*slot].clone(),
            Kind::Defined(id) => {
                if self.defined[*id].is_none() {
                    self.defined[*id] = self.value(&self.game.definitions[*id].expr);
                }
                self.defined[*id].clone()
            }
            Kind::Let(slot, value, body) => {
                self.locals[*slot] = Some(self.value(value)?);
                self.value(body)
            }
            Kind::If(three) => {
                let branch = if self.value(&three[0])?.sign() == Sign::NoSign { 2 } else { 1 };
                self.value(&three[branch])
            }
            Kind::Compare(comparison, two) => {
                Some(comparison.holds(self.value(&two[0])?.cmp(&self.value(&two[1])?)).into())
            }
            Kind::Arithmetic(operation, operands) => {
                let a = self.value(&operands[0])?;
                let b =
                    operands.get(1).map_or(Some(BigInt::ZERO), |operand| self.value(operand))?;
                operation.exact(&a, &b).ok()
            }
            _ => None,
        }
    }
}

impl Arithmetic {
    /// [`apply`](Self::apply) without the bound of 64 bits.
    pub fn exact(self, a: &BigInt, b: &BigInt) -> Result<BigInt, Undefined> {
        match self.why_undefined(clamped(a), clamped(b)) {
            Some(reason) => Err(Undefined::Because(reason)),
            None => self.result_unless_too_long(a, b).ok_or(Undefined::Overflow),
        }
    }

    fn result_unless_too_long(self, a: &BigInt, b: &BigInt) -> Option<BigInt> {
        let short = |bits: u64| (bits <= MAX_BITS).then_some(());
        Some(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => short(a.bits() + b.bits()).map(|()| a * b)?,
            Self::Divide => a.div_floor(b),
            Self::Remainder => a.mod_floor(b),
            Self::Power => {
                short(a.bits().checked_mul(b.to_u64()?)?).and(b.to_u32()).map(|b| a.pow(b))?
            }
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::ShiftLeft => {
                short(a.bits().checked_add(b.to_u64()?)?).map(|()| a << clamped(b))?
            }
            Self::ShiftRight => a >> clamped(b).min(a.bits() as i64 + 1),
            Self::Min => a.min(b).clone(),
            Self::Max => a.max(b).clone(),
            Self::Gcd => a.gcd(b),
            Self::Lcm => short(a.bits() + b.bits()).map(|()| a.lcm(b))?,
            Self::Abs => a.abs(),
            Self::Isqrt => a.sqrt(),
            Self::Iroot => a.nth_root(clamped(b).min(a.bits() as i64 + 1).try_into().ok()?),
            Self::Ilog2 => (a.bits() - 1).into(),
            Self::Popcount => a.magnitude().count_ones().into(),
            Self::Lowbit => a & -a,
            Self::TrailingZeros => a.trailing_zeros()?.into(),
            Self::TrailingOnes => (a + 1u8).trailing_zeros()?.into(),
            Self::IsPrime => self.apply(a.to_i64()?, 0).ok()?.into(),
        })
    }
}

/// The nearest number of 64 bits.
fn clamped(number: &BigInt) -> i64 {
    number.to_i64().unwrap_or(if number.is_negative() { i64::MIN } else { i64::MAX })
}
