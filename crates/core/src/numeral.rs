//! Integers as people type them in an argument: `1_000`, `1e18`, `10^18`, `2**64`, `1e9+7`.

use num_bigint::BigInt;

use crate::wording::{ascii_form, quoted};
use crate::{Error, Result};

/// The longest number that is read.
pub const MAX_DIGITS: u32 = 10_000;

/// Reads a sum or difference of terms, each of them digits, `AeB`, `A^B` or `A**B`.
pub fn parse(text: &str) -> Result<BigInt> {
    let plain: String = text.chars().map(ascii_form).collect();
    let signed = if plain.starts_with(['+', '-']) { plain } else { format!("+{plain}") };
    let terms = signed.split(['+', '-']).skip(1);
    let mut total = BigInt::ZERO;
    for (sign, term) in signed.matches(['+', '-']).zip(terms) {
        let value = parse_term(term, text)?;
        total += if sign == "-" { -value } else { value };
    }
    // 3 bits a digit is an underestimate, and spares short numbers the power.
    let long = total.bits() > u64::from(3 * MAX_DIGITS);
    if long && total.magnitude() >= BigInt::from(10).pow(MAX_DIGITS).magnitude() {
        return Err(too_long(text));
    }
    Ok(total)
}

fn parse_term(term: &str, whole: &str) -> Result<BigInt> {
    let digits = |part: &str| {
        let plain = part.replace('_', "");
        if !part.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(malformed(whole));
        }
        if plain.len() > MAX_DIGITS as usize {
            return Err(too_long(whole));
        }
        plain.parse::<BigInt>().map_err(|_| malformed(whole))
    };
    let power = |base: BigInt, exponent: &str| {
        let exponent = u32::try_from(digits(exponent)?).map_err(|_| too_long(whole))?;
        let least_bits = base.bits().saturating_sub(1) * u64::from(exponent);
        if least_bits > u64::from(4 * MAX_DIGITS) {
            return Err(too_long(whole));
        }
        Ok(base.pow(exponent))
    };
    if let Some((base, exponent)) = term.split_once("**").or_else(|| term.split_once('^')) {
        power(digits(base)?, exponent)
    } else if let Some((factor, exponent)) = term.split_once(['e', 'E']) {
        Ok(digits(factor)? * power(BigInt::from(10), exponent)?)
    } else {
        digits(term)
    }
}

fn malformed(text: &str) -> Error {
    let text = quoted(text);
    Error::input(format!("{text} is not a whole number; write one like 1000, 1_000, 1e18 or 10^18"))
}

fn too_long(text: &str) -> Error {
    Error::input(format!("{} has more than {MAX_DIGITS} digits, which is the limit", quoted(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_read() {
        let cases: [(&str, i128); 8] = [
            ("0", 0),
            ("1_000", 1000),
            ("2e3", 2000),
            ("10^18", 1_000_000_000_000_000_000),
            ("2**64", 1 << 64),
            ("1e9+7", 1_000_000_007),
            ("2^61-1", (1 << 61) - 1),
            ("-2^2", -4),
        ];
        for (text, value) in cases {
            assert_eq!(parse(text), Ok(BigInt::from(value)), "{text}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "-", "x", "1.5", "1e", "1e-3", "2^3^4", "_1", "1 2", "--1", "1,000"] {
            assert_eq!(parse(text), Err(malformed(text)), "{text}");
        }
    }

    #[test]
    fn length_is_limited_before_any_long_work() {
        assert_eq!(parse("10^10000-1").unwrap().to_string().len(), 10_000);
        for text in ["10^10000", "9^999999999", "1e99999999999999999999"] {
            assert_eq!(parse(text), Err(too_long(text)));
        }
    }
}
