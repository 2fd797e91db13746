use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;
use sprague_core::numeral;

use crate::{Error, Result};

/// A whole number of any size. It displays in full, and parses as a position's number does.
///
/// ```
/// use sprague::Integer;
///
/// let modulus: Integer = "1e9+7".parse()?;
/// assert_eq!(u64::try_from(&modulus)?, 1_000_000_007);
/// assert!("10^30".parse::<Integer>()? > Integer::from(u64::MAX));
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(pub(crate) BigInt);

impl Integer {
    /// The number with these bytes in two's complement, the least significant first.
    ///
    /// # Errors
    ///
    /// If it has more than 10,000 digits, as for a number that is parsed.
    pub fn from_signed_bytes_le(bytes: &[u8]) -> Result<Self> {
        let number = BigInt::from_signed_bytes_le(bytes);
        if numeral::is_too_long(&number) {
            let most = numeral::MAX_DIGITS;
            return Err(Error::input(format!(
                "a number has more than {most} digits, which is the limit"
            )));
        }
        Ok(Self(number))
    }

    /// Its bytes in two's complement, the least significant first.
    pub fn to_signed_bytes_le(&self) -> Vec<u8> {
        self.0.to_signed_bytes_le()
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Integer {
    type Err = Error;

    /// Reads `1000`, `1_000`, `1e18`, `10^18`, `2**64`, `1e9+7`, `2×10⁵` or `1.5e9`, of up to 10,000
    /// digits. The arithmetic is exact, and a fraction is an error.
    fn from_str(text: &str) -> Result<Self> {
        numeral::parse(text).map(Self)
    }
}

macro_rules! convert {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Integer {
            fn from(number: $primitive) -> Self {
                Self(number.into())
            }
        }

        impl TryFrom<&Integer> for $primitive {
            type Error = Error;

            fn try_from(number: &Integer) -> Result<Self> {
                Self::try_from(&number.0).map_err(|_| {
                    Error::input(format!("{number} does not fit in {}", stringify!($primitive)))
                })
            }
        }

        impl TryFrom<Integer> for $primitive {
            type Error = Error;

            fn try_from(number: Integer) -> Result<Self> {
                Self::try_from(&number)
            }
        }
    )*};
}

convert!(i32, i64, i128, u32, u64, u128, usize);
