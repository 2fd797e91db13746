//! One bit for each turn that was tried, from which best play is read back.

use sprague_core::{Block, Meter, Result};

use super::{longest_turn, rows_taking};

/// For each row and `k`: is taking `k` coins better than taking any fewer?
pub(super) struct Choices {
    bits: Block<u64>,
    /// Where the bits for each `k` start.
    starts: Vec<usize>,
    coins: usize,
}

impl Choices {
    pub(super) fn new(coins: usize, meter: &Meter) -> Result<Self> {
        let mut starts = vec![0, 0];
        for k in 1..=longest_turn(coins) {
            starts.push(starts[k] + rows_taking(k, coins).len());
        }
        let words = starts[starts.len() - 1] / 64 + 2;
        Ok(Self { bits: Block::zeroed(words as u64, meter, "the line of play")?, starts, coins })
    }

    fn place(&self, k: usize, row: usize) -> usize {
        self.starts[k] + row - rows_taking(k, self.coins).start
    }

    /// Notes for the rows from `start` on whether taking `k` leaves less than the `least` so far.
    #[inline(always)]
    pub(super) fn record<T: Ord>(&mut self, k: usize, start: usize, replies: &[T], least: &[T]) {
        let mut place = self.place(k, start);
        for (replies, least) in replies.chunks(32).zip(least.chunks(32)) {
            let better = replies.iter().zip(least).map(|(reply, least)| u32::from(reply < least));
            let bits = better.zip(0..).fold(0, |bits, (bit, i): (u32, u32)| bits | bit << i);
            let shifted = u128::from(bits) << (place % 64);
            self.bits[place / 64] |= shifted as u64;
            self.bits[place / 64 + 1] |= (shifted >> 64) as u64;
            place += 32;
        }
    }

    /// The coins taken at each turn: always the last improvement within the limit.
    pub(super) fn line(&self) -> Vec<usize> {
        let (mut line, mut row, mut taken) = (Vec::new(), 0, 1);
        while row < self.coins {
            let improves = |&k: &usize| {
                let place = self.place(k, row);
                self.bits[place / 64] >> (place % 64) & 1 == 1
            };
            taken = (2..=(2 * taken).min(self.coins - row)).rfind(improves).unwrap_or(1);
            line.push(taken);
            row += taken;
        }
        line
    }
}
