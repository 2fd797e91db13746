//! The values that are the xor of some of a set of numbers: a vector space over GF(2).

/// A basis in reduced row echelon form.
#[derive(Clone, Debug)]
pub(super) struct Span {
    /// The highest bit of each basis vector. No other basis vector has that bit.
    pivots: u64,
    /// Each basis vector without its pivot, indexed by the pivot.
    tails: [u64; 64],
    /// The pivots whose tail may be non-zero. Most inputs soon have none, which makes tests quick.
    tailed: u64,
}

/// The places of the set bits, from the lowest.
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl Span {
    pub(super) const ZERO: Self = Self { pivots: 0, tails: [0; 64], tailed: 0 };

    pub(super) fn rank(&self) -> u32 {
        self.pivots.count_ones()
    }

    /// `value` xor the one member that agrees with it on every pivot.
    #[inline]
    fn reduce(&self, value: u64) -> u64 {
        ones(value & self.tailed).fold(value & !self.pivots, |rest, pivot| rest ^ self.tails[pivot])
    }

    #[inline]
    pub(super) fn contains(&self, value: u64) -> bool {
        self.reduce(value) == 0
    }

    pub(super) fn insert(&mut self, value: u64) {
        let vector = self.reduce(value);
        let Some(pivot) = vector.checked_ilog2() else { return };
        self.pivots |= 1 << pivot;
        self.tails[pivot as usize] = vector ^ 1 << pivot;
        for other in ones(self.tailed | 1 << pivot) {
            let tail = &mut self.tails[other];
            if *tail >> pivot & 1 == 1 {
                *tail ^= vector;
            }
            self.tailed = self.tailed & !(1 << other) | u64::from(*tail != 0) << other;
        }
    }

    /// The pivot bits of `value`, packed. Members are ordered by them, so this is a member's place.
    pub(super) fn place(&self, value: u64) -> u64 {
        let below = |pivot: usize| (self.pivots & ((1 << pivot) - 1)).count_ones();
        ones(value & self.pivots).map(|pivot| 1 << below(pivot)).sum()
    }

    /// How many members are at least `member`.
    pub(super) fn count_from_member(&self, member: u64) -> u128 {
        (1 << self.rank()) - u128::from(self.place(member))
    }

    /// How many members are at least `bound`.
    pub(super) fn count_at_least(&self, bound: u64) -> u128 {
        let Some(bit) = self.reduce(bound).checked_ilog2() else {
            return self.count_from_member(bound);
        };
        // The members that match `bound` above this bit all differ from it here, in the same way.
        let lower = (1u64 << bit) - 1;
        if bound >> bit & 1 == 0 {
            self.count_from_member(bound & !lower)
        } else {
            self.count_from_member(bound | lower) - 1
        }
    }
}
