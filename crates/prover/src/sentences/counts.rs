//! Counts of a number's digits, such as `popcount(n)` and `trailing_zeros(n)`.
//!
//! No automaton can set such a count beside the number, since the count has far fewer digits. But one can
//! follow it modulo a constant, or up to a constant, and for some counts it can find two to their power.
//! So a count first gets a stand-in variable, which goes through sums and names. It is replaced where it
//! is put to one of those uses, and any other use is refused. No stand-in ever enters a formula.

use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::{Error, Meter, Result};
use sprague_rules::ir::{Clause, Comparison, Expr, Function, Kind, Pattern, Scan};
use sprague_rules::{Arithmetic, Span, Value};

use super::terms::{add_multiple, compare, difference, multiple};
use super::translator::{TOO_MANY_PLACES, Translator};

/// The stand-ins are numbered from here, far above any variable that rules need.
const FIRST_STAND_IN: Var = 1 << 29;
/// A count is followed through at most this many values. The automaton may grow with the cube of that.
const MOST_VALUES: i128 = 130;
/// Two to the power of a count may have at most this added to it, since each place doubles its automaton.
const LARGEST_ADDEND: i128 = 7;

/// A count of the digits of a variable.
#[derive(Clone, Copy)]
pub(super) struct Count {
    of: Var,
    what: Counted,
    span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Counted {
    DigitSum,
    TrailingZeros,
    TrailingOnes,
    /// The zeros that end the list of its digits, in any base. Zero is written with one.
    TrailingZeroDigits,
    /// The places below the highest digit.
    LowerPlaces,
}

/// What is kept of a count.
#[derive(Clone, Copy)]
enum Reduction {
    Modulo(u32),
    /// Any larger count is taken to be this.
    UpTo(u32),
}

impl Reduction {
    fn of(self, count: u32) -> u32 {
        match self {
            Self::Modulo(modulus) => count % modulus,
            Self::UpTo(cap) => count.min(cap),
        }
    }
}

/// Whether an expression of this kind is a count for which an automaton can find two to its power.
pub(crate) fn has_power(kind: &Kind) -> bool {
    use Arithmetic::*;
    matches!(kind, Kind::Arithmetic(TrailingZeros | TrailingOnes | Ilog2, _))
}

/// The number and the base, if `list` is `[d == 0 for d in reversed(digits(number, base))]`.
fn zeros_from_lowest(list: &Expr) -> Option<&[Expr]> {
    if let Kind::Comprehension(item, clauses) = &list.kind
        && let [Clause::For(Pattern::Slot(slot), source)] = &clauses[..]
        && let Kind::Compare(Comparison::Equal, sides) = &item.kind
        && matches!(sides[0].kind, Kind::Local(digit) if digit == *slot)
        && sides[1].literal() == Some(0)
        && let Kind::Call(Function::Reversed, one) = &source.kind
        && let Kind::Call(Function::Digits, two) = &one[0].kind
    {
        return Some(two);
    }
    None
}

fn stand_ins(form: &Linear) -> impl Iterator<Item = (Var, i128)> {
    form.terms.range(FIRST_STAND_IN..).map(|(&var, &factor)| (var, factor))
}

impl Translator<'_> {
    /// A form with a stand-in for `expr`, if that is a count of digits.
    pub(super) fn count(&mut self, expr: &Expr) -> Result<Option<Linear>> {
        let two = Some(Value::Number(2));
        // The least operand is the least for which the rules and the automaton both give a count.
        let (what, operand, base, least) = match &expr.kind {
            Kind::Arithmetic(operation, one) => match operation {
                Arithmetic::Popcount => (Counted::DigitSum, &one[0], two, 0),
                Arithmetic::TrailingZeros => (Counted::TrailingZeros, &one[0], two, 1),
                Arithmetic::TrailingOnes => (Counted::TrailingOnes, &one[0], two, 0),
                Arithmetic::Ilog2 => (Counted::LowerPlaces, &one[0], two, 1),
                _ => return Ok(None),
            },
            Kind::Call(Function::Fold(Arithmetic::Add), one) => match &one[0].kind {
                Kind::Call(Function::Digits, two) => {
                    (Counted::DigitSum, &two[0], self.constant(&two[1])?, 0)
                }
                _ => return Ok(None),
            },
            Kind::Call(Function::Scan(Scan::Leading), one) => match zeros_from_lowest(&one[0]) {
                Some(two) => (Counted::TrailingZeroDigits, &two[0], self.constant(&two[1])?, 0),
                None => return Ok(None),
            },
            _ => return Ok(None),
        };
        let base = base.and_then(|base| u64::try_from(base.number()).ok());
        if base.and_then(Numeration::of_base) != Some(self.numeration) {
            return Err(self.inexpressible(expr));
        }
        let operand = self.number(operand)?;
        let of = self.operand(&operand, least, expr)?;
        self.counts.push(Count { of, what, span: expr.span });
        Ok(Some(Linear::var(FIRST_STAND_IN + self.counts.len() as Var - 1)))
    }

    fn count_for(&self, stand_in: Var) -> Count {
        self.counts[(stand_in - FIRST_STAND_IN) as usize]
    }

    /// The form itself, unless it has a stand-in.
    pub(super) fn without_counts(&self, form: Linear) -> Result<Linear> {
        let first = stand_ins(&form).next();
        match first {
            Some((stand_in, _)) => Err(self.misused(stand_in)),
            None => Ok(form),
        }
    }

    fn misused(&self, stand_in: Var) -> Error {
        self.inexpressible_at(self.count_for(stand_in).span)
    }

    /// A form with no stand-ins that leaves the same remainder. The modulus must be positive.
    pub(super) fn congruent(&mut self, form: &Linear, modulus: i128) -> Result<Linear> {
        self.reduced(form, modulus, Reduction::Modulo(modulus as u32))
    }

    /// Compares two forms, either of which may have stand-ins.
    pub(super) fn compare_counts(
        &mut self,
        comparison: Comparison,
        a: &Linear,
        b: &Linear,
    ) -> Result<Formula> {
        let excess = difference(a, b)?;
        let Some((first, first_factor)) = stand_ins(&excess).next() else {
            return compare(comparison, &excess, &Linear::default());
        };
        let pulls_one_way = |(&var, factor): (&Var, &i128)| {
            var >= FIRST_STAND_IN && factor.signum() == first_factor.signum()
        };
        if !excess.terms.iter().all(pulls_one_way) {
            return Err(self.misused(first));
        }
        // Once one count outweighs the constant, the sign of the whole is settled.
        let cap = excess.constant.abs() + 1;
        let capped = self.reduced(&excess, cap + 1, Reduction::UpTo(cap as u32))?;
        compare(comparison, &capped, &Linear::default())
    }

    /// Replaces each stand-in by a fresh variable for what is kept of its count, which has so many `values`.
    fn reduced(&mut self, form: &Linear, values: i128, reduction: Reduction) -> Result<Linear> {
        let mut reduced = form.clone();
        for (stand_in, factor) in stand_ins(form) {
            if values > MOST_VALUES {
                return Err(self.misused(stand_in));
            }
            let Count { of, what, .. } = self.count_for(stand_in);
            let dfa = counter(what, reduction, values as u32, self.numeration, &self.meter)?;
            reduced.terms.remove(&stand_in);
            reduced = add_multiple(&reduced, factor, &self.result_of(dfa, vec![of]))?;
        }
        Ok(reduced)
    }

    /// Two to the power of `expr`.
    pub(crate) fn power(&mut self, expr: &Expr) -> Result<Linear> {
        match self.constant(expr)? {
            Some(Value::Number(exponent)) if (0..TOO_MANY_PLACES).contains(&exponent.into()) => {
                return Ok(Linear::of(1 << exponent));
            }
            Some(_) => return Err(self.inexpressible(expr)),
            None => {}
        }
        let addend = |operand: &Expr| {
            operand.literal().filter(|&addend| (0..=LARGEST_ADDEND).contains(&addend.into()))
        };
        match &expr.kind {
            Kind::Arithmetic(Arithmetic::Add, two) => match (addend(&two[0]), addend(&two[1])) {
                (_, Some(addend)) => multiple(1 << addend, &self.power(&two[0])?),
                (Some(addend), _) => multiple(1 << addend, &self.power(&two[1])?),
                _ => Err(self.inexpressible(expr)),
            },
            // Powers of two are in the same order as their exponents.
            Kind::Arithmetic(operation @ (Arithmetic::Min | Arithmetic::Max), two) => {
                let (a, b) = (self.power(&two[0])?, self.power(&two[1])?);
                self.arithmetic(*operation, &a, &b, expr)
            }
            Kind::Defined(_) | Kind::Let(..) | Kind::If(_) => self.structure(expr, Self::power),
            _ => {
                let exponent = self.number_with_counts(expr)?;
                self.power_of_count(&exponent, expr)
            }
        }
    }

    /// Two to the power of `exponent`, which is the value of `expr`, if that is one count and little more.
    fn power_of_count(&mut self, exponent: &Linear, expr: &Expr) -> Result<Linear> {
        let is_simple =
            exponent.terms.len() == 1 && (0..=LARGEST_ADDEND).contains(&exponent.constant);
        let (true, Some((stand_in, 1))) = (is_simple, stand_ins(exponent).next()) else {
            return Err(self.inexpressible(expr));
        };
        let Count { of, what, .. } = self.count_for(stand_in);
        let lowest_bit = |meter| Dfa::lowest_place(Numeration::BINARY, meter);
        let (dfa, operand) = match what {
            Counted::DigitSum | Counted::TrailingZeroDigits => return Err(self.misused(stand_in)),
            Counted::LowerPlaces => (Dfa::highest_bit(&self.meter)?, Linear::var(of)),
            Counted::TrailingZeros => (lowest_bit(&self.meter)?, Linear::var(of)),
            Counted::TrailingOnes => {
                (lowest_bit(&self.meter)?, Linear { constant: 1, ..Linear::var(of) })
            }
        };
        let operand = self.variable_for(&operand)?;
        multiple(1 << exponent.constant, &self.result_of(dfa, vec![operand]))
    }
}

/// The state of an automaton that counts digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Counting {
    /// The count, if the number ends here.
    count: u32,
    /// For trailing digits, 1 once they have ended. For the lower places, how many places have been read.
    progress: u32,
    /// The second number so far, and the weight of its next place. Neither grows past what could match.
    claimed: u32,
    weight: u32,
}

/// Number 1 is what is kept of the count for number 0, which is below `values`.
fn counter(
    what: Counted,
    reduction: Reduction,
    values: u32,
    numeration: Numeration,
    meter: &Meter,
) -> Result<Dfa> {
    let step = |state: &Counting, _, digits: &[u8]| {
        let Counting { count, progress, claimed, weight } = *state;
        let (count, progress) = match (what, u32::from(digits[0])) {
            (Counted::DigitSum, digit) => (count + digit, 0),
            (Counted::TrailingZeros | Counted::TrailingZeroDigits, 0)
            | (Counted::TrailingOnes, 1)
                if progress == 0 =>
            {
                (count + 1, 0)
            }
            (Counted::TrailingZeros | Counted::TrailingZeroDigits | Counted::TrailingOnes, _) => {
                (count, 1)
            }
            (Counted::LowerPlaces, 0) => (count, reduction.of(progress + 1)),
            (Counted::LowerPlaces, _) => (progress, reduction.of(progress + 1)),
        };
        Ok(Counting {
            count: reduction.of(count),
            progress,
            claimed: (claimed + weight * u32::from(digits[1])).min(values),
            weight: (weight * numeration.base() as u32).min(values),
        })
    };
    // The trailing zeros have not ended only if the number is zero.
    let accepts = |state: &Counting| match (what, state.progress) {
        (Counted::TrailingZeros, 0) => false,
        (Counted::TrailingZeroDigits, 0) => state.claimed == reduction.of(1),
        _ => state.claimed == state.count,
    };
    let start = Counting { count: 0, progress: 0, claimed: 0, weight: 1 };
    Dfa::build(numeration, vec![0, 1], start, step, accepts, meter)
}
