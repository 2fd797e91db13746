//! A move of a one-heap game in linear forms, which hold for a heap of any size.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use crate::referee::sorted;

/// No coefficient is larger, so that nothing here overflows.
const LARGEST: i128 = 1 << 62;

/// `heap × n + index × i + constant`, where `i` is the one loop variable that depends on the heap `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub(crate) heap: i128,
    pub(crate) index: i128,
    pub(crate) constant: i128,
}

impl Form {
    pub(super) const HEAP: Self = Self { heap: 1, index: 0, constant: 0 };
    pub(super) const INDEX: Self = Self { heap: 0, index: 1, constant: 0 };

    pub(super) fn of(constant: i128) -> Self {
        Self { heap: 0, index: 0, constant }
    }

    pub(crate) fn at(&self, heap: &BigInt, index: &BigInt) -> BigInt {
        heap * self.heap + index * self.index + self.constant
    }

    /// `self + factor × other`.
    pub(super) fn plus(self, factor: i128, other: Self) -> Option<Self> {
        let term = |a: i128, b: i128| Some(a + factor * b).filter(|term| term.abs() <= LARGEST);
        Some(Self {
            heap: term(self.heap, other.heap)?,
            index: term(self.index, other.index)?,
            constant: term(self.constant, other.constant)?,
        })
    }
}

/// A move with its constant loops written out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Case {
    /// The heaps that it leaves.
    pub(crate) parts: Vec<Form>,
    /// It is a move wherever all of these are at least zero, and none of the others is zero.
    pub(crate) at_least_zero: Vec<Form>,
    pub(crate) not_zero: Vec<Form>,
    pub(crate) has_index: bool,
}

impl Case {
    /// The first and last index that the bounds allow; just 0 if there is no index.
    pub(crate) fn indices(&self, heap: &BigInt) -> Option<(BigInt, BigInt)> {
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
    pub(crate) fn leaves(&self, heap: &BigInt, index: &BigInt) -> Option<Vec<BigInt>> {
        let is_move = self.not_zero.iter().all(|form| !form.at(heap, index).is_zero());
        is_move.then(|| self.parts.iter().map(|part| part.at(heap, index)).collect())
    }

    /// Every move from `heap`, in order.
    pub(crate) fn moves(&self, heap: &BigInt) -> impl Iterator<Item = Vec<BigInt>> {
        let indices = self.indices(heap).into_iter().flat_map(|(first, last)| {
            std::iter::successors(Some(first), |index| Some(index + 1))
                .take_while(move |index| *index <= last)
        });
        indices.filter_map(|index| self.leaves(heap, &index))
    }

    /// Whether some index leaves these heaps, in any order.
    pub(crate) fn leads(&self, heap: &BigInt, to: &[BigInt]) -> bool {
        let Some((first, last)) = self.indices(heap) else { return false };
        let fits = |index: &BigInt| {
            (&first..=&last).contains(&index)
                && self.leaves(heap, index).is_some_and(|left| sorted(&left) == sorted(to))
        };
        match self.parts.iter().find(|part| part.index != 0) {
            Some(part) => {
                to.iter().any(|to| fits(&((to - part.at(heap, &BigInt::ZERO)) / part.index)))
            }
            None => fits(&first),
        }
    }
}
