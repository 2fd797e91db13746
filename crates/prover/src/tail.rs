//! Showing from its structure that a formula in one heap `n` repeats, for all large enough `n`.
//!
//! Sums, multiples, quotients and remainders by constants all satisfy f(n + period) = f(n) + saltus.
//! Any operation on operands with no saltus repeats with them, and so does its failing. So a formula
//! that is computed without failing for one whole period never fails, and never changes, after that.

use num_integer::Integer;
use sprague_core::{Error, Meter, Quantity, Result};
use sprague_kernels::sequence::Period;
use sprague_rules::ir::{Comparison, Expr, Function, Kind, Pattern};
use sprague_rules::{Arithmetic, Evaluator, Game, Type, Value};

use crate::scope::Scope;

/// A shift by this many places would give a divisor that does not fit.
const TOO_MANY_PLACES: i128 = 62;
/// No number in a tail is larger, so that a product of two fits in 128 bits.
const LARGEST: i128 = 1 << 62;
/// The most expressions that are looked at. Definitions that refer to each other can multiply them.
const MOST_EXPRESSIONS: usize = 50_000;

/// How a number behaves once `n` is large enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tail {
    /// It is exactly `slope × n + offset`.
    Linear { slope: i128, offset: i128 },
    /// It grows by `saltus` whenever `n` grows by `period`.
    Periodic { period: i128, saltus: i128 },
}

/// The heap from which a claimed Grundy value or outcome repeats, and a period.
pub(crate) fn period_of(
    game: &Game,
    formula: &Expr,
    quantity: Quantity,
    meter: &Meter,
) -> Result<Period> {
    let scope = Scope::new(game, Evaluator::new(game, meter));
    let mut reader = Reader { game, scope, large_enough: 0, named_period: 1, expressions: 0 };
    let mut tail = reader.tail(formula);
    if quantity == Quantity::Outcome {
        tail = tail.and_then(|tail| reader.compared(Comparison::NotEqual, tail));
    }
    // The evaluator may have been stopped by the budget, which says nothing of the formula.
    meter.check_all()?;
    let named = Tail::Periodic { period: reader.named_period, saltus: 0 };
    match tail.and_then(|tail| Tail::of_any_function([tail, named])?.period_without_saltus()) {
        Some(period) => Ok(Period { preperiod: reader.large_enough as u64, period: period as u64 }),
        None => Err(Error::out_of_reach("the prover cannot see that the claim repeats")),
    }
}

fn bounded(number: i128) -> Option<i128> {
    (number.abs() <= LARGEST).then_some(number)
}

impl Tail {
    fn constant(offset: i128) -> Option<Self> {
        Some(Self::Linear { slope: 0, offset: bounded(offset)? })
    }

    fn as_constant(self) -> Option<i128> {
        match self {
            Self::Linear { slope: 0, offset } => Some(offset),
            _ => None,
        }
    }

    fn period_and_saltus(self) -> (i128, i128) {
        match self {
            Self::Linear { slope, .. } => (1, slope),
            Self::Periodic { period, saltus } => (period, saltus),
        }
    }

    fn period_without_saltus(self) -> Option<i128> {
        let (period, saltus) = self.period_and_saltus();
        (saltus == 0).then_some(period)
    }

    /// `self + factor × other`.
    fn plus(self, factor: i128, other: Self) -> Option<Self> {
        if let (Self::Linear { slope, offset }, Self::Linear { slope: rise, offset: shift }) =
            (self, other)
        {
            let (slope, offset) =
                (bounded(slope + factor * rise)?, bounded(offset + factor * shift)?);
            return Some(Self::Linear { slope, offset });
        }
        let period = bounded(self.period_and_saltus().0.lcm(&other.period_and_saltus().0))?;
        let saltus = bounded(self.saltus_over(period)? + factor * other.saltus_over(period)?)?;
        Some(Self::Periodic { period, saltus })
    }

    /// How much it grows over a multiple of its period.
    fn saltus_over(self, longer_period: i128) -> Option<i128> {
        let (period, saltus) = self.period_and_saltus();
        bounded(longer_period / period * saltus)
    }

    /// The quotient by a positive constant. Its period is the first over which the growth divides exactly.
    fn divided_by(self, divisor: i128) -> Option<Self> {
        let (period, saltus) = self.period_and_saltus();
        let common = saltus.gcd(&divisor);
        Some(Self::Periodic {
            period: bounded(period * (divisor / common))?,
            saltus: saltus / common,
        })
    }

    fn remainder_by(self, divisor: i128) -> Option<Self> {
        Some(Self::Periodic { period: self.divided_by(divisor)?.period_and_saltus().0, saltus: 0 })
    }

    /// The tail of any function of these operands, if none of them grows.
    fn of_any_function(operands: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut period = 1;
        for operand in operands {
            period = bounded(period.lcm(&operand.period_without_saltus()?))?;
        }
        Some(Self::Periodic { period, saltus: 0 })
    }
}

struct Reader<'g> {
    game: &'g Game,
    scope: Scope<'g, Tail>,
    /// Every tail that has been found holds from this heap on.
    large_enough: i128,
    /// A period of every value that was given a name. Such a value can fail even if it is never used.
    named_period: i128,
    expressions: usize,
}

impl Reader<'_> {
    fn tail(&mut self, expr: &Expr) -> Option<Tail> {
        self.expressions += 1;
        if expr.ty != Type::Number || self.expressions > MOST_EXPRESSIONS {
            return None;
        }
        if let Some(value) = self.scope.constant(expr) {
            return Tail::constant(value.ok()?.number().into());
        }
        match &expr.kind {
            Kind::Variable(_) => Some(Tail::Linear { slope: 1, offset: 0 }),
            Kind::Local(slot) => self.scope.symbol(*slot),
            Kind::Defined(id) => self.tail(&self.game.definitions[*id].expr),
            Kind::Let(slot, value, body) => {
                match self.scope.constant(value) {
                    Some(constant) => self.scope.bind(&Pattern::Slot(*slot), constant.ok()?),
                    None => {
                        let tail = self.tail(value)?;
                        self.named_period =
                            bounded(self.named_period.lcm(&tail.period_and_saltus().0))?;
                        self.scope.bind_symbol(*slot, tail);
                    }
                }
                self.tail(body)
            }
            Kind::If(three) => self.choice(three),
            Kind::Compare(comparison, two) => {
                let difference = self.tail(&two[0])?.plus(-1, self.tail(&two[1])?)?;
                self.compared(*comparison, difference)
            }
            Kind::Arithmetic(operation, operands) => {
                let operands = operands
                    .iter()
                    .map(|operand| self.tail(operand))
                    .collect::<Option<Vec<_>>>()?;
                self.arithmetic(*operation, &operands)
            }
            Kind::Call(function @ (Function::Index | Function::Count), two) => {
                let list = self.scope.constant(&two[0])?.ok()?;
                let operand = self.tail(&two[1])?;
                if *function == Function::Count && self.outgrows(operand, &list) {
                    return Tail::constant(0);
                }
                Tail::of_any_function([operand])
            }
            _ => None,
        }
    }

    fn choice(&mut self, [test, then, otherwise]: &[Expr; 3]) -> Option<Tail> {
        let test = self.tail(test)?;
        let test = self.compared(Comparison::NotEqual, test)?;
        match test.as_constant() {
            Some(0) => self.tail(otherwise),
            Some(_) => self.tail(then),
            None => Tail::of_any_function([test, self.tail(then)?, self.tail(otherwise)?]),
        }
    }

    fn arithmetic(&mut self, operation: Arithmetic, operands: &[Tail]) -> Option<Tail> {
        let zero = Tail::constant(0)?;
        let (a, b) = (operands[0], operands[operands.len() - 1]);
        match (operation, a.as_constant(), b.as_constant()) {
            (Arithmetic::Add, ..) => a.plus(1, b),
            (Arithmetic::Subtract, ..) => a.plus(-1, b),
            (Arithmetic::Multiply, _, Some(factor)) => zero.plus(factor, a),
            (Arithmetic::Multiply, Some(factor), _) => zero.plus(factor, b),
            (Arithmetic::Divide, _, Some(divisor @ 1..)) => a.divided_by(divisor),
            (Arithmetic::ShiftRight, _, Some(places @ 0..TOO_MANY_PLACES)) => {
                a.divided_by(1 << places)
            }
            (Arithmetic::Remainder, _, Some(divisor @ 1..)) => a.remainder_by(divisor),
            // A mask keeps only bits that the remainder by the next power of two has.
            (Arithmetic::And, _, Some(mask @ 1..)) => a.remainder_by(2 << mask.ilog2()),
            _ => Tail::of_any_function(operands.iter().copied()),
        }
    }

    /// The tail of a comparison of `difference` with zero.
    fn compared(&mut self, comparison: Comparison, difference: Tail) -> Option<Tail> {
        let Tail::Linear { slope, offset } = difference else {
            return Tail::of_any_function([difference]);
        };
        let sign = if slope == 0 { offset } else { slope };
        if slope != 0 {
            // Past the root of a line, it has the sign of its slope.
            self.large_enough = self.large_enough.max(Integer::div_floor(&-offset, &slope) + 1);
        }
        Tail::constant(comparison.holds(sign.cmp(&0)).into())
    }

    /// Whether `item` is a line that passes every number in the list. If so, `large_enough` is raised to
    /// where it has.
    fn outgrows(&mut self, item: Tail, list: &Value) -> bool {
        if !matches!(item, Tail::Linear { slope, .. } if slope != 0) {
            return false;
        }
        for number in list.numbers() {
            let difference = Tail::constant(number.into()).and_then(|number| item.plus(-1, number));
            let Some(difference) = difference else { return false };
            self.compared(Comparison::Equal, difference);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use sprague_rules::Position;

    use super::*;

    fn random_formula(random: &mut Rng, depth: u32) -> String {
        let shapes = [
            "(A + A)",
            "(A - A)",
            "(A * K)",
            "(A * A)",
            "(A / K)",
            "(A % K)",
            "(A % K)",
            "(A % K)",
            "(A & K)",
            "(A >> 1)",
            "(A < A)",
            "(A == K)",
            "(A >= 9 * K)",
            "(A if A else A)",
            "(A and A)",
            "min(A, A)",
            "(A in [1, K, 40])",
            "[3, 1, 4, 1, 5][A]",
            "(K / A)",
            "twice(A)",
            "odd",
            "abs(A)",
            "(A ^ K)",
            "first(A, K / A)",
        ];
        let shape = if depth == 0 { random.choice(["n", "n", "K"]) } else { random.choice(shapes) };
        let fill = |letter: char| match letter {
            'A' => {
                let depth = random.u32(..depth);
                random_formula(random, depth)
            }
            'K' => random.u32(1..8).to_string(),
            letter => letter.into(),
        };
        shape.unwrap().chars().map(fill).collect()
    }

    #[test]
    fn a_formula_repeats_as_its_structure_says() {
        let game = Game::parse(
            "rules",
            "position n; fn twice(v) = v + v; fn first(u, v) = u; let odd = n % 2; move n - 1",
        )
        .unwrap();
        let (meter, mut random, mut repeating) = (Meter::default(), Rng::with_seed(1), 0);
        for _ in 0..6000 {
            let text = random_formula(&mut random, 5);
            let quantity = if random.bool() { Quantity::Outcome } else { Quantity::Grundy };
            let Ok((rules, expr)) = game.with_formula(&text) else { continue };
            let Ok(Period { preperiod, period }) = period_of(&rules, &expr, quantity, &meter)
            else {
                continue;
            };
            let mut evaluator = Evaluator::new(&rules, &meter);
            let mut value = |heap: u64| {
                let value =
                    rules.number_at(&expr, &Position::of_numbers([heap]), &mut evaluator).ok()?;
                Some(if quantity == Quantity::Outcome {
                    u8::from(value == 0.into()).into()
                } else {
                    value
                })
            };
            for heap in preperiod..preperiod + 60 {
                let later = heap + period * random.u64(1..50);
                assert_eq!(value(heap), value(later), "{text} at {heap} and {later}");
            }
            repeating += u32::from(period > 1 || preperiod > 1);
        }
        assert!(repeating > 1500, "{repeating}");
    }
}
