//! The states that are waiting to be read: a ring buffer for each `j`.

use std::ops::Range;

use bytemuck::Pod;
use sprague_core::{Block, Meter, Result};

/// `best(i, j)` for the rows `i` that were written but not yet read.
pub(super) struct Columns<T> {
    cells: Block<T>,
    /// Column `j` is `cells[starts[j]..starts[j + 1]]`.
    starts: Vec<usize>,
    coins: usize,
}

impl<T: Pod> Columns<T> {
    /// Room for a sweep that works on up to `block` rows at once.
    pub(super) fn new(coins: usize, block: usize, meter: &Meter) -> Result<Self> {
        let mut starts = vec![0, 0];
        for j in 1..=coins / 4 + 1 {
            // A state waits `j` rows for its reader.
            starts.push(starts[j] + limited_rows(j, coins).len().min(j + block));
        }
        let cells = Block::zeroed(starts[starts.len() - 1] as u64, meter, "the coin row's table")?;
        Ok(Self { cells, starts, coins })
    }

    /// The rows that column `j` holds.
    #[inline(always)]
    pub(super) fn rows(&self, j: usize) -> Range<usize> {
        limited_rows(j, self.coins)
    }

    /// Some of the rows of column `j`, in two pieces since the ring may wrap. `rows` is not empty.
    #[inline(always)]
    pub(super) fn pieces(&mut self, j: usize, rows: Range<usize>) -> (&mut [T], &mut [T]) {
        let ring = &mut self.cells[self.starts[j]..self.starts[j + 1]];
        let (wrapped, straight) = ring.split_at_mut(rows.start % ring.len());
        let before_wrap = straight.len().min(rows.len());
        (&mut straight[..before_wrap], &mut wrapped[..rows.len() - before_wrap])
    }
}

/// The rows that play reaches by taking `j`, with more than `2j` coins still left.
#[inline(always)]
fn limited_rows(j: usize, coins: usize) -> Range<usize> {
    (2 * j - 2).max(j)..coins.saturating_sub(2 * j)
}
