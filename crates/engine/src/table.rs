//! Verdicts over a region.

use num_bigint::BigInt;
use sprague_core::{Meter, Quantity, Result};
use sprague_rules::{Evaluator, Game, Position};

use crate::dense::{Cells, Copier};
use crate::fold::{Goal, Verdict};
use crate::region::{Region, advance};

/// So many heaps get their verdicts at once. Their values stay in the cache, and fill whole bytes of cells.
const HEAPS_A_RUN: u64 = 1 << 14;

/// The verdict at each place of a region that is a position.
#[derive(Debug)]
pub struct Table {
    /// What it covers.
    pub region: Region,
    /// The length of each of the region's ranges.
    pub lengths: Vec<u64>,
    /// What kind of verdict it gives.
    pub quantity: Quantity,
    /// How it was computed.
    pub method: String,
    pub(crate) cells: Cells,
    /// The cell of the first place, and the distance between cells along each range.
    pub(crate) origin: u64,
    pub(crate) strides: Vec<u64>,
}

/// A table in a few numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// How many positions win.
    pub wins: BigInt,
    /// How many lose.
    pub losses: BigInt,
    /// How many are drawn.
    pub draws: BigInt,
    /// The largest Grundy value, or the largest total of the player to move.
    pub largest: Option<BigInt>,
    /// The verdict of the last position.
    pub last: Option<Verdict>,
}

impl Table {
    /// An empty table, for [`set`](Self::set) to fill.
    pub fn blank(
        region: &Region,
        quantity: Quantity,
        method: String,
        meter: &Meter,
    ) -> Result<Self> {
        let lengths = region.lengths()?;
        let goal = match quantity {
            Quantity::Grundy => Goal::Grundy,
            Quantity::Score => Goal::Score,
            _ => Goal::Outcome,
        };
        let strides = (0..lengths.len()).map(|i| lengths[i + 1..].iter().product()).collect();
        let cells = Cells::new(goal, lengths.iter().product(), meter)?;
        Ok(Self { region: region.clone(), lengths, quantity, method, cells, origin: 0, strides })
    }

    #[inline]
    fn cell(&self, place: &[u64]) -> u64 {
        self.origin
            + place.iter().zip(&self.strides).map(|(offset, stride)| offset * stride).sum::<u64>()
    }

    /// Gives a place its verdict, once.
    #[inline]
    pub fn set(&mut self, place: &[u64], verdict: Verdict) -> Result<()> {
        self.cells.set(self.cell(place), self.reduced(verdict))
    }

    /// Fills a blank table of heaps from the offset `first` on. `value_at` gives the Grundy value at an
    /// offset. Where only outcomes are known, it gives 0 for a loss and anything else for a win.
    pub fn set_heaps(
        &mut self,
        first: u64,
        meter: &Meter,
        value_at: impl Fn(u64) -> u16,
    ) -> Result<()> {
        let (mut start, mut values) = (first, Vec::new());
        while start < self.cells.len {
            meter.progress(start, Some(self.cells.len), "heaps")?;
            let end = (start + 1).next_multiple_of(HEAPS_A_RUN).min(self.cells.len);
            values.clear();
            values.extend((start..end).map(&value_at));
            self.cells.set_values(start, &values)?;
            start = end;
        }
        Ok(())
    }

    #[inline]
    fn reduced(&self, verdict: Verdict) -> Verdict {
        if self.quantity == Quantity::Outcome {
            Verdict::Outcome(verdict.outcome())
        } else {
            verdict
        }
    }

    /// The verdict at a place of the region; `None` if that is outside the game.
    #[inline]
    pub fn get(&self, place: &[u64]) -> Option<Verdict> {
        self.cells.get(self.cell(place)).map(|verdict| self.reduced(verdict))
    }

    /// Every place, with the last range running fastest.
    pub fn places(&self) -> impl Iterator<Item = Vec<u64>> + use<> {
        let lengths = self.lengths.clone();
        std::iter::successors(Some(vec![0; lengths.len()]), move |place| {
            let mut next = place.clone();
            advance(&mut next, &lengths).then_some(next)
        })
    }

    /// Writes what `read` makes of each verdict, in the same order, and `blank` where there is none. It says
    /// whether there was such a place. `out` must have an item for each place.
    pub fn copy_into<T: Copy>(&self, out: &mut [T], blank: T, read: impl Fn(Verdict) -> T) -> bool {
        let copier = Copier::new(&self.cells, blank, |verdict| read(self.reduced(verdict)));
        let (length, stride) = self.row_shape();
        let mut has_gaps = false;
        for (start, row) in self.row_starts().zip(out.chunks_mut(length as usize)) {
            has_gaps |= copier.copy_row(start, stride, row);
        }
        has_gaps
    }

    /// The length of a row along the last range, and the distance between its cells.
    fn row_shape(&self) -> (u64, u64) {
        (self.lengths.last().copied().unwrap_or(1), self.strides.last().copied().unwrap_or(0))
    }

    /// The first cell of each such row.
    fn row_starts(&self) -> impl Iterator<Item = u64> {
        let outer_lengths = &self.lengths[..self.lengths.len().saturating_sub(1)];
        let (mut place, mut has_more) = (vec![0; outer_lengths.len()], true);
        std::iter::from_fn(move || {
            let start = has_more.then(|| self.cell(&place))?;
            has_more = advance(&mut place, outer_lengths);
            Some(start)
        })
    }

    /// Every position whose verdict is `wanted`, in the same order.
    pub fn rows<'a>(
        &'a self,
        game: &'a Game,
        wanted: impl Fn(Verdict) -> bool + 'a,
    ) -> impl Iterator<Item = (Position, Verdict)> + 'a {
        let mut evaluator = Evaluator::new(game, &Meter::default());
        let (mut place, mut more) = (vec![0; self.lengths.len()], true);
        std::iter::from_fn(move || {
            while more {
                let verdict = self.get(&place).filter(|&verdict| wanted(verdict));
                let row = verdict.and_then(|verdict| {
                    Some((self.region.position(&place, game, &mut evaluator).ok()?, verdict))
                });
                more = advance(&mut place, &self.lengths);
                if row.is_some() {
                    return row;
                }
            }
            None
        })
    }

    /// Counts the outcomes.
    pub fn summary(&self) -> Summary {
        let mut counts = [0u64; 3];
        let (mut largest, mut last) = (None, None);
        let (length, stride) = self.row_shape();
        for start in self.row_starts() {
            let (row_counts, row_largest, row_last) = self.cells.census(start, stride, length);
            counts = std::array::from_fn(|i| counts[i] + row_counts[i]);
            largest = largest.max(row_largest);
            last = row_last.or(last);
        }
        let [wins, losses, draws] = counts.map(BigInt::from);
        let largest =
            if self.quantity == Quantity::Outcome { None } else { largest.map(BigInt::from) };
        Summary { wins, losses, draws, largest, last: last.map(|verdict| self.reduced(verdict)) }
    }
}
