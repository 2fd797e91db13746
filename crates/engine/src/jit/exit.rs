//! The ways out of machine code.

/// How machine code can end other than with a result. It returns these as negative numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Bail,
    /// The buffer of moves is full.
    Full,
    NoPosition,
    /// An option is outside the table, or has no verdict there.
    Unknown,
    Ending(usize),
}

impl Exit {
    pub(super) fn status(self) -> i64 {
        match self {
            Self::Bail => -1,
            Self::Full => -2,
            Self::NoPosition => -3,
            Self::Unknown => -4,
            Self::Ending(index) => -5 - index as i64,
        }
    }

    #[inline(always)]
    pub(super) fn decode(status: i64) -> std::result::Result<u64, Self> {
        match status {
            0.. => Ok(status as u64),
            -1 => Err(Self::Bail),
            -2 => Err(Self::Full),
            -3 => Err(Self::NoPosition),
            -4 => Err(Self::Unknown),
            _ => Err(Self::Ending((-5 - status) as usize)),
        }
    }
}
