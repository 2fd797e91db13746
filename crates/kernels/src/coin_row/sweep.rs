//! The running minimum, for a block of rows at a time so that it vectorises.

use std::ops::{Range, Sub};

use bytemuck::Pod;
use sprague_core::{Meter, Result};

use super::choices::Choices;
use super::columns::Columns;
use super::{longest_turn, rows_taking};
use crate::vector::Vectors;

/// Rows swept together. A block's rows depend on each other through turns shorter than the block,
/// and those are swept first, in blocks of the next size.
const BLOCKS: [usize; 4] = [1024, 64, 8, 1];

/// A total: 32 bits where the coins allow, which halves the memory and doubles the lanes.
pub(super) trait Total: Pod + Ord + Sub<Output = Self> + Into<i64> {
    const MAX: Self;
    fn narrow(total: i64) -> Self;
}

impl Total for i32 {
    const MAX: Self = Self::MAX;
    fn narrow(total: i64) -> Self {
        total as Self
    }
}

impl Total for i64 {
    const MAX: Self = Self::MAX;
    fn narrow(total: i64) -> Self {
        total
    }
}

struct Sweep<'a, T> {
    /// The sum of the coins from each row on.
    suffix: Vec<T>,
    /// For each row, the least that the opponent is left by the turns tried so far.
    least: Vec<T>,
    /// For each row, the best total of a mover who may take everything.
    unlimited: Vec<T>,
    columns: Columns<T>,
    choices: Option<&'a mut Choices>,
    vectors: Vectors,
}

/// The first player's total. Every sum of some of the coins must be below `T::MAX` in size.
pub(super) fn first_total<T: Total>(
    coins: &[i64],
    choices: Option<&mut Choices>,
    vectors: Vectors,
    meter: &Meter,
) -> Result<i64> {
    let n = coins.len();
    let mut suffix = vec![T::zeroed(); n + 1];
    for (i, coin) in coins.iter().enumerate().rev() {
        suffix[i] = T::narrow(suffix[i + 1].into() + coin);
    }
    let mut sweep = Sweep {
        suffix,
        least: vec![T::MAX; n],
        unlimited: vec![T::zeroed(); n + 1],
        columns: Columns::new(n, BLOCKS[0], meter)?,
        choices,
        vectors,
    };
    for rows in blocks(0..n, BLOCKS[0]) {
        meter.progress((n - rows.end) as u64, Some(n as u64), "coins")?;
        sweep.solve(rows, longest_turn(n), &BLOCKS);
    }
    // No turn from row 0 takes more than two coins, so its limit changes nothing.
    Ok(sweep.unlimited[0].into())
}

/// `rows` in pieces of `size`, from the end.
fn blocks(rows: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    rows.clone().step_by(size).rev().map(move |start| start..rows.end.min(start + size))
}

#[inline(always)]
fn overlap(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}

impl<T: Total> Sweep<'_, T> {
    /// Tries every turn of up to `longest` coins from `rows`, a block of the first of `sizes`.
    fn solve(&mut self, rows: Range<usize>, longest: usize, sizes: &[usize]) {
        let mut short = 0;
        if let [size, next, ..] = *sizes {
            // A turn of `k` reads a state that is written when its own row has tried `2k`.
            short = longest.min(2 * size);
            for part in blocks(rows.clone(), next) {
                self.solve(part, short, &sizes[1..]);
            }
        }
        let n = self.least.len();
        let longest = longest.min(rows.end + 1).min(n - rows.start);
        self.vectors.run(
            #[inline(always)]
            || {
                for k in short + 1..=longest {
                    self.try_turn(overlap(&rows, &rows_taking(k, n)), k);
                }
            },
        );
        for i in rows {
            self.unlimited[i] = self.suffix[i] - self.least[i];
        }
    }

    #[inline(always)]
    fn try_turn(&mut self, rows: Range<usize>, k: usize) {
        let Self { suffix, least, unlimited, columns, choices, .. } = self;
        let mut lower = |start: usize, replies: &[T]| {
            let least = &mut least[start..][..replies.len()];
            if let Some(choices) = choices {
                choices.record(k, start, replies, least);
            }
            for (least, &reply) in least.iter_mut().zip(replies) {
                *least = reply.min(*least);
            }
        };
        // From `split` on, the turn leaves so few coins that the reply is not limited.
        let split = columns.rows(k).end.saturating_sub(k).max(rows.start).min(rows.end);
        if rows.start < split {
            let (straight, wrapped) = columns.pieces(k, rows.start + k..split + k);
            lower(rows.start, straight);
            lower(rows.start + straight.len(), wrapped);
        }
        if split < rows.end {
            lower(split, &unlimited[split + k..rows.end + k]);
        }

        if k.is_multiple_of(2) {
            let rows = overlap(&rows, &columns.rows(k / 2));
            if !rows.is_empty() {
                let (straight, wrapped) = columns.pieces(k / 2, rows.clone());
                for (start, states) in
                    [(rows.start + straight.len(), wrapped), (rows.start, straight)]
                {
                    for ((state, &all), &least) in
                        states.iter_mut().zip(&suffix[start..]).zip(&least[start..])
                    {
                        *state = all - least;
                    }
                }
            }
        }
    }
}
