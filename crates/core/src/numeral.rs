//! Integers as people type them, and as contest statements print them: `1_000`, `1e9+7`, `2**64`,
//! `2×10⁵`, `1.5e9`, `2\cdot 10^{18}`. The arithmetic is exact.

use num_bigint::{BigInt, Sign};

use crate::wording::{ascii_form, is_blank, quoted};
use crate::{Error, Result};

/// The longest number that is read.
pub const MAX_DIGITS: u32 = 10_000;
/// A digit takes under 4 bits, so a number with more bits than this is surely too long.
const MAX_BITS: u64 = 4 * MAX_DIGITS as u64;

/// The signs that can only mean a product.
const TIMES_SIGNS: [&str; 6] = ["*", "×", "✕", "∗", r"\times", r"\cdot"];
/// The signs that mean a product only beside a power, since `2·5` may be a decimal and `3x4` a board.
const DOUBTFUL_TIMES_SIGNS: [&str; 6] = ["·", "⋅", "∙", "・", "x", "X"];
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Reads a sum or difference of products. A factor is digits, `AeB`, `A^B` or `A**B`.
pub fn parse(text: &str) -> Result<BigInt> {
    if let Ok(number) = text.parse::<i64>() {
        return Ok(number.into());
    }
    let plain: String = text.trim_matches(is_blank).chars().map(ascii_form).collect();
    // A limit that is copied from a statement's source comes between TeX's dollar signs.
    let formula = plain.strip_prefix('$').and_then(|rest| rest.strip_suffix('$'));
    Reader { rest: formula.unwrap_or(&plain) }.sum().map_err(|flaw| flaw.error(text))
}

/// Whether a number has more than [`MAX_DIGITS`] digits.
pub fn is_too_long(number: &BigInt) -> bool {
    // 3 bits a digit is an underestimate, and spares short numbers the power.
    let is_long = number.bits() > u64::from(3 * MAX_DIGITS);
    is_long && number.magnitude() >= BigInt::from(10).pow(MAX_DIGITS).magnitude()
}

/// Whether `c` is a raised digit, as in `10⁹`.
pub fn is_superscript(c: char) -> bool {
    SUPERSCRIPTS.contains(&c)
}

/// Whether a word is a sign that may stand between spaces within one number, as in `2 × 10^9 + 7`.
pub fn is_operator(word: &str) -> bool {
    // Nearly every word of a long input is a number, and those need not be copied.
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let plain: String = word.chars().map(ascii_form).collect();
    ["+", "-"].iter().chain(&TIMES_SIGNS).chain(&DOUBTFUL_TIMES_SIGNS).any(|sign| *sign == plain)
}

/// Whether a word ends with a product's sign, and so needs another factor, as `2\cdot` does.
pub fn ends_with_times_sign(word: &str) -> bool {
    TIMES_SIGNS.iter().any(|sign| word.ends_with(sign))
}

/// Why a text is refused.
#[derive(Clone, Copy, Debug)]
enum Flaw {
    Malformed,
    Fraction,
    NeedlessPoint,
    TooLong,
}

impl Flaw {
    fn error(self, text: &str) -> Error {
        let text = quoted(text);
        Error::input(match self {
            Self::Malformed => {
                format!("{text} is not a whole number; write one like 1000, 1_000, 1e18 or 2*10^9")
            }
            Self::Fraction => format!("{text} is not a whole number, and there are no fractions"),
            Self::NeedlessPoint => {
                format!("{text} has a decimal point; write a whole number without one")
            }
            Self::TooLong => {
                format!("{text} has more than {MAX_DIGITS} digits, which is the limit")
            }
        })
    }
}

type Read<T> = std::result::Result<T, Flaw>;

/// A factor or a product, which is `digits` divided by ten to the power of `places`.
struct Decimal {
    digits: BigInt,
    places: u64,
    has_power: bool,
}

impl Decimal {
    fn times(self, other: Self) -> Read<Self> {
        let digits = self.digits * other.digits;
        // The places may yet take away as many digits as a number can have.
        if digits.bits() > 2 * MAX_BITS {
            return Err(Flaw::TooLong);
        }
        let places = self.places.saturating_add(other.places);
        Ok(Self { digits, places, has_power: self.has_power || other.has_power })
    }

    fn into_whole(self) -> Read<BigInt> {
        if self.places == 0 {
            return Ok(self.digits);
        }
        // No number has more final zeros than bits, so more places would change nothing.
        let divisor = BigInt::from(10).pow(self.places.min(self.digits.bits()) as u32);
        if (&self.digits % &divisor).sign() != Sign::NoSign {
            return Err(Flaw::Fraction);
        }
        // In much of the world `1.000` is a thousand.
        if !self.has_power {
            return Err(Flaw::NeedlessPoint);
        }
        Ok(self.digits / divisor)
    }
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn sum(&mut self) -> Read<BigInt> {
        let mut total = BigInt::ZERO;
        let mut sign = self.sign().unwrap_or(Sign::Plus);
        loop {
            let term = self.product()?;
            // With spaces, `3 + 4` may be two heaps and `10^9 -1` two items of a list.
            let is_spaced = term.has_power && self.eat_spaces();
            let next_sign = self.sign();
            let is_well_formed = match next_sign {
                Some(_) => self.eat_spaces() == is_spaced,
                None => self.rest.is_empty(),
            };
            if !is_well_formed {
                return Err(Flaw::Malformed);
            }
            let value = term.into_whole()?;
            total += if sign == Sign::Minus { -value } else { value };
            match next_sign {
                Some(next_sign) => sign = next_sign,
                None => break,
            }
        }
        if is_too_long(&total) {
            return Err(Flaw::TooLong);
        }
        Ok(total)
    }

    fn product(&mut self) -> Read<Decimal> {
        let mut product = self.factor()?;
        loop {
            let is_doubtful = if self.eat_times_sign(&TIMES_SIGNS) {
                false
            } else if self.eat_times_sign(&DOUBTFUL_TIMES_SIGNS) {
                true
            } else {
                return Ok(product);
            };
            let factor = self.factor()?;
            // After a zero, `x` starts a hexadecimal number.
            let is_zero = product.digits.sign() == Sign::NoSign;
            if is_doubtful && (is_zero || !product.has_power && !factor.has_power) {
                return Err(Flaw::Malformed);
            }
            product = product.times(factor)?;
        }
    }

    fn factor(&mut self) -> Read<Decimal> {
        let whole = self.digits()?;
        let fraction = if self.eat(".") { self.digits()? } else { String::new() };
        let digits = integer(&(whole + &fraction))?;
        let mut places = fraction.len() as u64;
        if self.eat("e") || self.eat("E") {
            let sign = self.sign();
            let exponent = self.digits()?;
            if sign == Some(Sign::Minus) {
                places = places.saturating_add(exponent.parse().unwrap_or(u64::MAX));
                return Ok(Decimal { digits, places, has_power: true });
            }
            let digits = digits * power(10.into(), &exponent)?;
            return Ok(Decimal { digits, places, has_power: true });
        }
        match self.exponent()? {
            None => Ok(Decimal { digits, places, has_power: false }),
            Some(_) if places > 0 => Err(Flaw::Malformed),
            Some(exponent) => {
                Ok(Decimal { digits: power(digits, &exponent)?, places, has_power: true })
            }
        }
    }

    /// Reads the digits of `^9`, `**9`, `^{9}` or `⁹`, if one of those comes next.
    fn exponent(&mut self) -> Read<Option<String>> {
        if self.eat("^") || self.eat("**") {
            let is_braced = self.eat("{");
            let digits = self.digits()?;
            if is_braced && !self.eat("}") {
                return Err(Flaw::Malformed);
            }
            return Ok(Some(digits));
        }
        let lowered = |c| ('0'..='9').zip(SUPERSCRIPTS).find(|&(_, raised)| raised == c);
        let raised = self.take_while(is_superscript);
        let digits: String = raised.chars().filter_map(lowered).map(|(digit, _)| digit).collect();
        Ok(if digits.is_empty() { None } else { Some(digits) })
    }

    /// Reads at least one digit, and drops any underscores among them.
    fn digits(&mut self) -> Read<String> {
        if !self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(Flaw::Malformed);
        }
        Ok(self.take_while(|c| c.is_ascii_digit() || c == '_').replace('_', ""))
    }

    fn sign(&mut self) -> Option<Sign> {
        if self.eat("+") {
            Some(Sign::Plus)
        } else if self.eat("-") {
            Some(Sign::Minus)
        } else {
            None
        }
    }

    /// Passes one of the `signs`, with the spaces round it.
    fn eat_times_sign(&mut self, signs: &[&str]) -> bool {
        let ahead = self.rest.trim_start_matches(is_blank);
        let Some(rest) = signs.iter().find_map(|sign| ahead.strip_prefix(sign)) else {
            return false;
        };
        self.rest = rest.trim_start_matches(is_blank);
        true
    }

    fn eat_spaces(&mut self) -> bool {
        !self.take_while(is_blank).is_empty()
    }

    fn eat(&mut self, wanted: &str) -> bool {
        let rest = self.rest.strip_prefix(wanted);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !is_wanted(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }
}

fn integer(digits: &str) -> Read<BigInt> {
    if digits.len() > MAX_DIGITS as usize {
        return Err(Flaw::TooLong);
    }
    digits.parse().map_err(|_| Flaw::Malformed)
}

/// Computes a power, unless its size shows at once that it is too long.
fn power(base: BigInt, exponent: &str) -> Read<BigInt> {
    let exponent: u32 = exponent.parse().map_err(|_| Flaw::TooLong)?;
    let least_bits = base.bits().saturating_sub(1) * u64::from(exponent);
    if least_bits > MAX_BITS {
        return Err(Flaw::TooLong);
    }
    Ok(base.pow(exponent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_refused(flaw: Flaw, texts: &[&str]) {
        for text in texts {
            assert_eq!(parse(text), Err(flaw.error(text)), "{text}");
        }
    }

    #[test]
    fn every_spelling_is_read() {
        let cases: [(i128, &[&str]); 11] = [
            (0, &["0", "0.0e5", "0e-9"]),
            (1000, &["1_000", "1e3", "\u{FEFF}1000\u{200B}", "10000e-1", "8*125", "2³×5³"]),
            (250_000, &["2.5E5", "2.5e+5", "0.25*10**6", "２．５×１０＾５"]),
            (200_000, &["2×10⁵", r"2\times10^5", r"2\cdot 10^5", r"$2 \times 10^{5}$", "10^5·2"]),
            (2_000_000_000, &["2*10^9", "2·10^9", "2⋅10^9", "2 × 10^9", "2x10^9", "2 x 1e9"]),
            (1_000_000_007, &["1e9+7", "1e+9+7", "10⁹+7", "10^9 + 7"]),
            (1_000_000_000_000_000_000, &["10^18", "10¹⁸", "10^{18}"]),
            // A float would round this.
            (9_007_199_254_740_993, &["9.007199254740993e15"]),
            (1 << 64, &["2**64"]),
            ((1 << 63) - 1, &["2^63-1", "2^63−1", "2⁶³ − 1"]),
            (-4, &["-2^2", "−2²", "-0.4e1", "2-2*3"]),
        ];
        for (value, texts) in cases {
            for text in texts {
                assert_eq!(parse(text), Ok(BigInt::from(value)), "{text}");
            }
        }
    }

    #[test]
    fn anything_else_is_refused() {
        assert_refused(Flaw::Malformed, &["", "-", "x", "1e", "_1", "1 2", "--1", "1,000", "1."]);
        assert_refused(Flaw::Malformed, &["2^3^4", "2^3²", "2²3", "⁹", "10^{9", "10^-1", "2*"]);
        assert_refused(Flaw::Fraction, &["1.5", "1.25e1", "1e-3", "1e-99999999999999999999"]);
    }

    #[test]
    fn what_may_mean_two_things_is_refused() {
        assert_refused(Flaw::Malformed, &["3x4", "0x1e5", "1·5×10^9", "2.10^9", "1.000.000"]);
        assert_refused(Flaw::Malformed, &["3 + 4", "3 -4", "10^9 -1"]);
        assert_refused(Flaw::NeedlessPoint, &["1.000", "2.0"]);
    }

    #[test]
    fn length_is_limited_before_any_long_work() {
        assert_eq!(parse("10^10000-1").unwrap().to_string().len(), 10_000);
        assert_eq!(parse("0.5e10000").unwrap().to_string().len(), 10_000);
        let long_product = "10^9999*".repeat(100_000) + "1";
        assert_refused(Flaw::TooLong, &["10^10000", "9^999999999", "1e99999999999999999999"]);
        assert_refused(Flaw::TooLong, &["9⁹⁹⁹⁹⁹⁹⁹⁹⁹", "1.5e999999999", "10^5000*10^5000"]);
        assert_refused(Flaw::TooLong, &[&long_product]);
    }
}
