//! A move of a one-heap game in linear forms, which hold for a heap of any size.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

/// No coefficient is larger, so that nothing here overflows.
const LARGEST: i128 = 1 << 62;

/// `heap × n + index × i + constant`, where `i` is the one loop variable that depends on the heap `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinearForm {
    pub(super) heap: i128,
    pub(super) index: i128,
    pub(super) constant: i128,
}

impl LinearForm {
    pub(super) const HEAP: Self = Self { heap: 1, index: 0, constant: 0 };
    pub(super) const INDEX: Self = Self { heap: 0, index: 1, constant: 0 };

    pub(super) fn of(constant: i128) -> Self {
        Self { heap: 0, index: 0, constant }
    }

    pub(super) fn as_constant(self) -> Option<i128> {
        (self.heap == 0 && self.index == 0).then_some(self.constant)
    }

    /// `self + factor × other`, unless a coefficient would be too large.
    pub(super) fn plus(self, factor: i128, other: Self) -> Option<Self> {
        let term = |a: i128, b: i128| Some(a + factor * b).filter(|term| term.abs() <= LARGEST);
        Some(Self {
            heap: term(self.heap, other.heap)?,
            index: term(self.index, other.index)?,
            constant: term(self.constant, other.constant)?,
        })
    }

    /// Its value at a heap and an index.
    pub fn at(&self, heap: &BigInt, index: &BigInt) -> BigInt {
        heap * self.heap + index * self.index + self.constant
    }

    /// How much it grows when the index grows by one.
    pub fn slope(&self) -> i64 {
        self.index as i64
    }
}

/// A move whose loops over constants are written out. At most one loop is left, over the index.
#[derive(Clone, Debug, Default)]
pub struct LinearMove {
    pub(super) parts: Vec<LinearForm>,
    /// It is a move wherever all of the first forms are at least zero, and none of the others is zero.
    pub(super) at_least_zero: Vec<LinearForm>,
    pub(super) not_zero: Vec<LinearForm>,
    pub(super) has_index: bool,
}

impl LinearMove {
    pub(super) fn is_never_possible(&self) -> bool {
        self.at_least_zero
            .iter()
            .any(|form| form.as_constant().is_some_and(|constant| constant < 0))
    }

    /// The heaps that it leaves.
    pub fn parts(&self) -> &[LinearForm] {
        &self.parts
    }

    /// The first and the last index that the bounds allow. Both are 0 if there is no index.
    pub fn indices(&self, heap: &BigInt) -> Option<(BigInt, BigInt)> {
        let (mut firsts, mut lasts) = (Vec::new(), Vec::new());
        for form in &self.at_least_zero {
            let rest = form.at(heap, &BigInt::ZERO);
            match form.index {
                0 if rest.is_negative() => return None,
                0 => {}
                1.. => firsts.push(-rest.div_floor(&form.index.into())),
                _ => lasts.push(rest.div_floor(&(-form.index).into())),
            }
        }
        Some((
            firsts.into_iter().max().unwrap_or_default(),
            lasts.into_iter().min().unwrap_or_default(),
        ))
    }

    /// The heaps that are left, if this is a move at an index within the bounds.
    pub fn leaves(&self, heap: &BigInt, index: &BigInt) -> Option<Vec<BigInt>> {
        if self.not_zero.iter().any(|form| form.at(heap, index).is_zero()) {
            return None;
        }
        Some(self.parts.iter().map(|part| part.at(heap, index)).collect())
    }
}
