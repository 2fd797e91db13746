//! Vector instructions chosen at run time, and the small loops that several kernels share.

use std::ops::BitXor;

/// The instruction set that loops are compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Vectors {
    /// Private, so that it is true only where the processor was asked.
    avx2: bool,
}

impl Vectors {
    /// What every processor of the target has.
    #[cfg(any(test, not(target_arch = "x86_64")))]
    pub(crate) const PORTABLE: Self = Self { avx2: false };

    /// The widest that this processor has.
    pub(crate) fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        return Self {
            avx2: is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        Self::PORTABLE
    }

    pub(crate) fn has_avx2(self) -> bool {
        self.avx2
    }

    /// Runs `work`. Whatever is inlined into it is compiled once for each instruction set.
    #[inline]
    #[allow(unsafe_code)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[target_feature(enable = "avx2")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: `detect` found AVX2 on this processor.
            return unsafe { with_avx2(work) };
        }
        work()
    }
}

/// One bit of each byte, with that of the first byte lowest.
#[inline]
pub(crate) fn bits_of(bytes: &[u8; 64], bit: usize) -> u64 {
    const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;
    /// Multiplying by this moves the lowest bits of eight bytes into the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let eights = bytes.as_chunks::<8>().0;
    u64::from_le_bytes(std::array::from_fn(|place| {
        ((u64::from_le_bytes(eights[place]) >> bit & LOWEST_BITS).wrapping_mul(GATHER) >> 56) as u8
    }))
}

/// Marks the xor of each item of `smaller` with its mirror image in `larger`, which is as long.
#[inline(always)]
pub(crate) fn mark_mirrored_xors<T>(smaller: &[T], larger: &[T], seen: &mut [bool])
where
    T: Copy + BitXor<Output = T> + Into<u32>,
{
    /// Many processors let no load pass a store whose address is unknown, so this many loads come first.
    const BATCH: usize = 8;
    let ((smaller, small_rest), (large_rest, larger)) =
        (smaller.as_chunks::<BATCH>(), larger.as_rchunks::<BATCH>());
    for (a, b) in smaller.iter().zip(larger.iter().rev()) {
        let values: [u32; BATCH] = std::array::from_fn(|i| (a[i] ^ b[BATCH - 1 - i]).into());
        for value in values {
            seen[value as usize] = true;
        }
    }
    for (&a, &b) in small_rest.iter().zip(large_rest.iter().rev()) {
        seen[(a ^ b).into() as usize] = true;
    }
}
