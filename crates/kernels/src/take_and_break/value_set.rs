//! Sets of Grundy values as rows of bits, and the xor of a whole set with one value.

/// The values in one word of a set.
pub(super) const WORD: usize = u64::BITS as usize;
/// The places in a word that lack each bit.
const WITHOUT_BIT: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

/// The words in a set that can hold the xor of any values up to `largest`.
pub(super) fn words_for(largest: u32) -> usize {
    (largest as usize / WORD + 1).next_power_of_two()
}

/// The values of a word, each with one of its low bits flipped.
#[inline(always)]
fn flipped(word: u64, bit: usize) -> u64 {
    (word & WITHOUT_BIT[bit]) << (1 << bit) | word >> (1 << bit) & WITHOUT_BIT[bit]
}

/// Adds to `set` the xor of `value` with each value of `other`.
#[inline]
pub(super) fn add_xors(set: &mut [u64], other: &[u64], value: u32) {
    let value = value as usize;
    for (place, &word) in other.iter().enumerate().filter(|&(_, &word)| word != 0) {
        let bits = (0..WITHOUT_BIT.len()).filter(|bit| value >> bit & 1 == 1);
        set[place ^ (value / WORD)] |= bits.fold(word, flipped);
    }
}

/// The union of the words, when the values of each are xored with its place. The words are used up.
#[inline(always)]
pub(super) fn merge_xors(words: &mut [u64; WORD]) -> u64 {
    for bit in (0..WITHOUT_BIT.len()).rev() {
        let (without, with) = words.split_at_mut(1 << bit);
        without.iter_mut().zip(with).for_each(|(word, other)| *word |= flipped(*other, bit));
    }
    words[0]
}
