use std::fmt;

use sprague_laws::valuation::Basis;

/// How sure an answer is. It displays as the `evidence` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evidence {
    /// Every value behind it was computed from the rules.
    Computed,
    /// It was read from a law that is proved for every position.
    Proved,
    /// It was read from a law that is not proved. That happens only if conjectures are trusted.
    Conjectured,
}

impl Evidence {
    /// This is the only place where an answer becomes proved, and it takes a theorem.
    pub(super) fn of(basis: &Basis) -> Self {
        match basis {
            Basis::Computed => Self::Computed,
            Basis::Proved(_) => Self::Proved,
            Basis::Conjectured => Self::Conjectured,
        }
    }

    /// The evidence that two answers have together.
    pub(crate) fn and(self, other: Self) -> Self {
        if self == Self::Computed || other == Self::Conjectured { other } else { self }
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Computed => "computed",
            Self::Proved => "proved",
            Self::Conjectured => "conjectured",
        })
    }
}
