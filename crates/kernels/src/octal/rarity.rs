//! Which values are rare.
//!
//! A value is *common* if it has an odd number of bits under the mask, and otherwise *rare*. The xor of
//! two common values is rare, so only a split with a rare heap can have a common value. Some games need
//! the heap's parity as one more bit; that adds up too, if all the splits take amounts of one parity.

use super::Code;

#[derive(Debug)]
pub(super) struct Rarity {
    pub(super) mask: u16,
    /// The parity of the splits' amounts, if a heap's parity counts.
    parity: Option<usize>,
    /// The rare heaps from 1 on, ascending.
    pub(super) heaps: Vec<usize>,
}

impl Rarity {
    /// The mask with the fewest rare heaps: the most negative term of a Walsh-Hadamard transform.
    pub(super) fn choose(code: &Code, values: &[u16], bound: usize) -> Self {
        let parity = code.splits.first().map_or(0, |split| split.amount % 2);
        let parity_adds_up = code.splits.iter().all(|split| split.amount % 2 == parity);
        let mut terms = vec![0i64; 2 * bound.max(2)];
        for (heap, &value) in values.iter().enumerate().skip(1) {
            terms[2 * usize::from(value) + (heap + parity) % 2] += 1;
        }
        crate::walsh_hadamard::transform::<i64>(&mut terms);
        let best = (2..terms.len())
            .filter(|mask| parity_adds_up || mask % 2 == 0)
            .min_by_key(|&mask| terms[mask])
            .unwrap_or(2);
        let mut rarity = Self {
            mask: (best / 2) as u16,
            parity: (best % 2 == 1).then_some(parity),
            heaps: Vec::new(),
        };
        rarity.note(values, 1);
        rarity
    }

    /// Whether speculating is likely to be quicker than scanning.
    pub(super) fn pays(&self, len: usize, bound: usize) -> bool {
        let recent = self.heaps.iter().rev().take_while(|&&heap| heap > len / 2).count();
        recent * 32 < len && self.heaps.len() * (1 + bound / 256) < len / 4
    }

    /// Adds the rare ones among the heaps from `start` on.
    pub(super) fn note(&mut self, values: &[u16], start: usize) {
        for (heap, &value) in values.iter().enumerate().skip(start) {
            if !self.is_common(value, heap) {
                self.heaps.push(heap);
            }
        }
    }

    #[inline(always)]
    pub(super) fn is_common(&self, value: u16, heap: usize) -> bool {
        ((value & self.mask).count_ones() as usize + self.parity.map_or(0, |parity| heap + parity))
            % 2
            == 1
    }

    /// A value without the mask's lowest bit. This keeps xor, and the order of a heap's common values.
    #[inline(always)]
    pub(super) fn index(&self, value: u16) -> usize {
        let below = (self.mask & self.mask.wrapping_neg()) - 1;
        usize::from(value & below | value >> 1 & !below)
    }

    /// The common value of `heap` that has this index.
    pub(super) fn common_value(&self, index: usize, heap: usize) -> u16 {
        let (bit, index) = (self.mask & self.mask.wrapping_neg(), index as u16);
        let value = index & (bit - 1) | (index & !(bit - 1)) << 1;
        if self.is_common(value, heap) { value } else { value | bit }
    }
}
