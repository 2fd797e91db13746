//! The Walsh–Hadamard transform, which turns a convolution by xor into a product.

use std::ops::{Add, Sub};

/// Transforms some terms in place. Their count must be a power of two.
pub(crate) fn transform<T>(terms: &mut [T])
where
    for<'a> &'a T: Add<Output = T> + Sub<Output = T>,
{
    for half in (0..terms.len().ilog2()).map(|level| 1 << level) {
        for block in terms.chunks_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            for (a, b) in low.iter_mut().zip(high) {
                (*a, *b) = (&*a + &*b, &*a - &*b);
            }
        }
    }
}
