//! Machine code for arithmetic. A check is emitted only where the bounds do not rule its failure out.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use sprague_rules::Arithmetic;

use super::emitter::{Emitter, Word};
use super::exit::Exit;
use super::runtime;

/// Below this a double holds every integer, and its square root rounds down correctly.
const EXACT_IN_A_DOUBLE: i64 = 1 << 50;

impl Emitter<'_, '_> {
    /// An operation that takes one number ignores `b`.
    pub(super) fn arithmetic(&mut self, operation: Arithmetic, a: Word, b: Word) -> Word {
        use Arithmetic::*;
        let (x, y) = (a.value, b.value);
        // For operands that are not negative: every bit that either may have.
        let bits = (a.low >= 0 && b.low >= 0)
            .then(|| ((a.high | b.high) as u64 + 1).next_power_of_two() - 1);
        let bitwise =
            |value| bits.map_or(Word::any(value), |bits| Word::any(value).within(0, bits as i64));
        match operation {
            Add | Subtract | Multiply => self.ring(operation, a, b),
            Divide | Remainder if b.low >= 0 => self.divide(operation == Divide, a, b),
            Power if b.low == b.high && (1..=4).contains(&b.low) => {
                (1..b.low).fold(a, |power, _| self.ring(Multiply, power, a))
            }
            Power if (a.low, a.high) == (2, 2) => {
                let one = self.constant(1);
                self.arithmetic(ShiftLeft, one, b)
            }
            ShiftLeft => {
                let (b, one) = (self.require(b, 0, 62), self.constant(1));
                let factor = Word {
                    value: self.code.ins().ishl(one.value, y),
                    low: 1 << b.low.min(62),
                    high: 1 << b.high.min(62),
                };
                self.ring(Multiply, a, factor)
            }
            ShiftRight => {
                self.require(b, 0, i64::MAX);
                let most = self.constant(63);
                let count = if b.high > 63 { self.code.ins().smin(y, most.value) } else { y };
                Word {
                    value: self.code.ins().sshr(x, count),
                    low: a.low.min(0),
                    high: a.high.max(0),
                }
            }
            And => {
                let high = [a, b].iter().filter(|word| word.low >= 0).map(|word| word.high).min();
                let both = Word::any(self.code.ins().band(x, y));
                high.map_or(both, |high| both.within(0, high))
            }
            Or => bitwise(self.code.ins().bor(x, y)),
            Xor => bitwise(self.code.ins().bxor(x, y)),
            Min => Word {
                value: self.code.ins().smin(x, y),
                low: a.low.min(b.low),
                high: a.high.min(b.high),
            },
            Max => Word {
                value: self.code.ins().smax(x, y),
                low: a.low.max(b.low),
                high: a.high.max(b.high),
            },
            Abs | Lowbit => {
                let a = self.require(a, -i64::MAX, i64::MAX);
                let negated = self.code.ins().ineg(x);
                let value = if operation == Abs {
                    self.code.ins().smax(x, negated)
                } else {
                    self.code.ins().band(x, negated)
                };
                Word { value, low: 0, high: a.high.max(-a.low) }
            }
            Isqrt if a.high < EXACT_IN_A_DOUBLE => {
                let a = self.require(a, 0, i64::MAX);
                let double = self.code.ins().fcvt_from_sint(F64, x);
                let root = self.code.ins().sqrt(double);
                Word {
                    value: self.code.ins().fcvt_to_sint_sat(I64, root),
                    low: 0,
                    high: a.high.isqrt(),
                }
            }
            Ilog2 => {
                self.require(a, 1, i64::MAX);
                let zeros = self.code.ins().clz(x);
                bit_count(self.code.ins().bxor_imm_s(zeros, 63))
            }
            Popcount => {
                self.require(a, 0, i64::MAX);
                bit_count(self.code.ins().popcnt(x))
            }
            TrailingZeros | TrailingOnes => {
                let bits = if operation == TrailingOnes { self.code.ins().bnot(x) } else { x };
                let zero = self.constant(0);
                self.exit_if(IntCC::Equal, bits, zero.value, Exit::Bail);
                bit_count(self.code.ins().ctz(bits))
            }
            _ => {
                let index = self.constant(self.runtime.operations.len() as i64);
                self.runtime.operations.push(operation);
                self.help(runtime::arithmetic as *const (), &[index.value, x, y]);
                let result = self.result(0);
                match operation {
                    Isqrt => result.within(0, i64::MAX.isqrt()),
                    Gcd | Lcm | IsPrime => result.within(0, i64::MAX),
                    _ => result,
                }
            }
        }
    }

    fn ring(&mut self, operation: Arithmetic, a: Word, b: Word) -> Word {
        let corners =
            [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)].map(|(a, b)| {
                match operation {
                    Arithmetic::Add => i128::from(a) + i128::from(b),
                    Arithmetic::Subtract => i128::from(a) - i128::from(b),
                    _ => i128::from(a) * i128::from(b),
                }
            });
        let clamped = corners.map(|corner| corner.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        let (code, x, y) = (self.code.ins(), a.value, b.value);
        let value = if clamped.map(i128::from) == corners {
            match operation {
                Arithmetic::Add => code.iadd(x, y),
                Arithmetic::Subtract => code.isub(x, y),
                _ => code.imul(x, y),
            }
        } else {
            let (value, overflowed) = match operation {
                Arithmetic::Add => code.sadd_overflow(x, y),
                Arithmetic::Subtract => code.ssub_overflow(x, y),
                _ => code.smul_overflow(x, y),
            };
            let bail = self.exit(Exit::Bail);
            self.leave_if(overflowed, bail);
            value
        };
        Word {
            value,
            low: clamped.into_iter().fold(i64::MAX, i64::min),
            high: clamped.into_iter().fold(i64::MIN, i64::max),
        }
    }

    /// The quotient or the remainder, rounding down, for a divisor that is not negative.
    pub(super) fn divide(&mut self, quotient_wanted: bool, a: Word, b: Word) -> Word {
        let b = self.require(b, 1, i64::MAX);
        let quotient = if a.low >= 0 && (a.high | b.high) <= u32::MAX.into() {
            let [x, y] = [a, b].map(|word| self.code.ins().ireduce(I32, word.value));
            let narrow = self.code.ins().udiv(x, y);
            self.code.ins().uextend(I64, narrow)
        } else if a.low >= 0 {
            self.code.ins().udiv(a.value, b.value)
        } else {
            // For a negative `a`, the floor of a / b is !(!a / b).
            let sign = self.code.ins().sshr_imm_s(a.value, 63);
            let folded = self.code.ins().bxor(a.value, sign);
            let quotient = self.code.ins().udiv(folded, b.value);
            self.code.ins().bxor(quotient, sign)
        };
        if quotient_wanted {
            return Word { value: quotient, low: a.low.min(0), high: a.high.max(0) / b.low };
        }
        let multiple = self.code.ins().imul(quotient, b.value);
        Word { value: self.code.ins().isub(a.value, multiple), low: 0, high: b.high - 1 }
    }
}

fn bit_count(value: Value) -> Word {
    Word { value, low: 0, high: 63 }
}
