use std::fmt;

use crate::wording::joined;
use crate::{Nimber, Outcome};

/// Conway's genus of a position, which says how it behaves under misère play beside Nim heaps of size 2.
///
/// It displays as in `4^146`. The base is the Grundy value under normal play. The exponents are the misère
/// values of the position with 0, 1, 2, … such heaps beside it, up to the two that then alternate for ever.
/// If one is above 9 they are all in brackets, as in `8^(8,10)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genus {
    grundy: Nimber,
    exponents: Box<[u64]>,
}

impl Genus {
    /// There are at least two `exponents`, and the last two alternate for ever. This is for sprague's own
    /// crates, and no part of the API.
    #[doc(hidden)]
    pub fn new(grundy: Nimber, mut exponents: Vec<u64>) -> Self {
        while let [.., before, _, last] = exponents[..]
            && before == last
        {
            exponents.pop();
        }
        Self { grundy, exponents: exponents.into() }
    }

    /// The genus of a tame position. A Nim heap of size 2 is firm, so beside one the values simply xor. This too
    /// is no part of the API.
    #[doc(hidden)]
    pub fn of_tame(grundy: u64, is_firm: bool) -> Self {
        let misere_value = if is_firm { grundy } else { grundy ^ 1 };
        Self::new(Nimber::new(grundy), vec![misere_value, grundy ^ 2, grundy])
    }

    /// The Grundy value under normal play.
    pub fn grundy(&self) -> Nimber {
        self.grundy
    }

    /// The shortest list of at least two exponents whose last two then alternate.
    pub fn exponents(&self) -> &[u64] {
        &self.exponents
    }

    /// The misère value of the position beside this many Nim heaps of size 2. That is 1 where there is no
    /// move, and otherwise the mex of the options' values.
    pub fn exponent(&self, heaps: usize) -> u64 {
        let past_the_list = heaps.saturating_sub(self.exponents.len() - 2);
        self.exponents[heaps - past_the_list + past_the_list % 2]
    }

    /// Who wins the position alone under misère play.
    pub fn outcome(&self) -> Outcome {
        if self.exponents[0] == 0 { Outcome::Loss } else { Outcome::Win }
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exponents = if self.exponents.iter().all(|&exponent| exponent <= 9) {
            joined(&self.exponents, "")
        } else {
            format!("({})", joined(&self.exponents, ","))
        };
        f.pad(&format!("{}^{exponents}", self.grundy))
    }
}
