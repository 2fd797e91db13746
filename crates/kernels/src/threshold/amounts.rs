//! The allowed amounts, and the step that decides 64 heaps at once.

use super::tape::{Tape, word_at};

/// The amounts twice over, as a list and as a mask, since either may be the quicker to read.
pub(super) struct Amounts {
    list: Vec<usize>,
    /// Bit `b` is set if `b` may be taken.
    mask: Vec<u64>,
}

impl Amounts {
    /// No amounts yet, and room for any that `tape` can look back.
    pub(super) fn none(tape: &Tape) -> Self {
        Self { list: Vec::new(), mask: vec![0; tape.width() + 2] }
    }

    pub(super) fn allow(&mut self, amount: u64) {
        self.list.push(amount as usize);
        self.mask[amount as usize / 64] |= 1 << (amount % 64);
    }

    pub(super) fn contains(&self, amount: u64) -> bool {
        word_at(&self.mask, amount as usize) & 1 == 1
    }

    /// Which of the next 64 heaps are lost.
    #[inline]
    pub(super) fn next_losses(&self, tape: &Tape) -> u64 {
        let mut open = !self.wins_through(tape);
        let near = self.mask[0];
        if near == 0 {
            return open;
        }
        // Amounts below 64 also act inside the word: its lowest open heap is lost, and closes others.
        let mut losses = 0;
        while open != 0 {
            let heap = open.trailing_zeros();
            losses |= 1 << heap;
            open &= !((near | 1) << heap);
        }
        losses
    }

    /// Which of the next 64 heaps can move to a loss in the window.
    ///
    /// They are the sums of a loss and an amount, so either set can be shifted by each member of
    /// the other. Many amounts make losses rare, so one of the two is always small.
    #[inline]
    fn wins_through(&self, tape: &Tape) -> u64 {
        let span = 64 * tape.width();
        if self.list.len() <= 16 + 2 * tape.width() {
            let window = &tape.surroundings()[1..];
            return self.list.iter().fold(0, |wins, amount| wins | word_at(window, span - amount));
        }
        let mut wins = 0;
        for (i, mut losses) in tape.window().iter().copied().enumerate() {
            while losses != 0 {
                wins |= word_at(&self.mask, span - 64 * i - losses.trailing_zeros() as usize);
                losses &= losses - 1;
            }
        }
        wins
    }
}
