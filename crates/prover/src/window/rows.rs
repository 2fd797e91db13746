//! The values of a heap with side variables, row by row, straight from the definition.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use sprague_core::{Error, MemoryClaim, Meter, Outcome, Quantity, Result, Work};
use sprague_rules::{Evaluator, Game, Options, Play};

/// No period is sought in more cells than this.
const MOST_CELLS: usize = 1 << 24;
/// The work of one cell and of one of its options, apart from the evaluator's.
const CELL_WORK: Work = 100;
const OPTION_WORK: Work = 20;
/// What a different row takes, apart from its cells.
const BYTES_A_KIND: usize = 80;

/// A cell has no value if it is no position.
type Row = Arc<[Option<u32>]>;

#[derive(Debug)]
pub(super) struct Rows {
    game: Arc<Game>,
    pub(super) quantity: Quantity,
    pub(super) heap: usize,
    /// For each side variable, the number after its last value. The heap's is 1.
    ends: Vec<u64>,
    /// For each size of the heap, the place of its row among the different ones.
    kinds: Vec<u32>,
    different: Vec<Row>,
    places: HashMap<Row, u32>,
    memory: MemoryClaim,
}

/// A position whose value is not yet known.
struct Pending {
    cell: usize,
    /// The values of its options in earlier rows, and the cells of those in its own.
    earlier: Vec<u32>,
    beside: Vec<usize>,
}

impl Rows {
    pub(super) fn new(
        game: &Arc<Game>,
        quantity: Quantity,
        heap: usize,
        ends: &[u64],
        meter: &Meter,
    ) -> Self {
        Self {
            game: game.clone(),
            quantity,
            heap,
            ends: ends.to_vec(),
            kinds: Vec::new(),
            different: Vec::new(),
            places: HashMap::new(),
            memory: meter.claim("the rows of a period"),
        }
    }

    /// Takes the rows away, and leaves none.
    pub(super) fn take(&mut self, meter: &Meter) -> Self {
        mem::replace(self, Self::new(&self.game, self.quantity, self.heap, &self.ends, meter))
    }

    /// A number for each row, which is the same for rows that are.
    pub(super) fn kinds(&self) -> &[u32] {
        &self.kinds
    }

    pub(super) fn width(&self) -> usize {
        self.ends.iter().product::<u64>() as usize
    }

    pub(super) fn key(&self, heap: u64, mut cell: usize) -> Vec<i64> {
        let mut key = vec![0; self.ends.len()];
        for (number, &end) in key.iter_mut().zip(&self.ends).rev() {
            *number = (cell % end as usize) as i64;
            cell /= end as usize;
        }
        key[self.heap] = heap as i64;
        key
    }

    /// The place of a key within its row. `None` if a side variable is too large.
    pub(super) fn cell(&self, key: &[i64]) -> Option<usize> {
        let mut sides =
            key.iter().zip(&self.ends).enumerate().filter(|&(variable, _)| variable != self.heap);
        sides.try_fold(0, |cell, (_, (&number, &end))| {
            ((number as u64) < end).then(|| cell * end as usize + number as usize)
        })
    }

    pub(super) fn get(&self, heap: usize, cell: usize) -> Option<u32> {
        self.different[*self.kinds.get(heap)? as usize][cell]
    }

    /// Computes rows until there are `count`.
    pub(super) fn extend(&mut self, count: usize, meter: &Meter) -> Result<()> {
        if count.saturating_mul(self.width()) > MOST_CELLS {
            return Err(Error::out_of_reach(format!(
                "no period was proved in the first {} heaps",
                self.kinds.len()
            )));
        }
        let game = self.game.clone();
        let (mut evaluator, mut options) = (Evaluator::new(&game, meter), Options::new(meter));
        while self.kinds.len() < count {
            let row: Row = self.next_row(&mut evaluator, &mut options, meter)?.into();
            let row_bytes = BYTES_A_KIND + size_of_val(&*row);
            self.memory.resize(
                (count * size_of::<u32>() + (self.different.len() + 1) * row_bytes) as u64,
            )?;
            let kind = *self.places.entry(row.clone()).or_insert_with(|| {
                self.different.push(row);
                self.different.len() as u32 - 1
            });
            self.kinds.push(kind);
        }
        Ok(())
    }

    fn next_row(
        &self,
        evaluator: &mut Evaluator,
        options: &mut Options,
        meter: &Meter,
    ) -> Result<Vec<Option<u32>>> {
        let heap = self.kinds.len();
        let (mut row, mut pending) = (vec![None; self.width()], Vec::new());
        for (cell, value) in row.iter_mut().enumerate() {
            meter.spend(CELL_WORK)?;
            let key = self.key(heap as u64, cell);
            if !evaluator
                .is_position(&key)
                .map_err(|fault| fault.at(&self.game.source, &self.game.describe_key(&key)))?
            {
                continue;
            }
            evaluator.expand(&key, options)?;
            match options.ending {
                Some(ending) => {
                    *value = Some((self.game.endings[ending].outcome == Outcome::Win).into())
                }
                None => pending.push(self.pending(cell, options, meter)?),
            }
        }
        // A move may leave the heap as it is, so a cell may have to wait for others in its row.
        while !pending.is_empty() {
            let waiting = pending.len();
            meter.spend(CELL_WORK * waiting as Work)?;
            pending.retain_mut(|Pending { cell, earlier, beside }| {
                let is_ready = beside.iter().all(|&other| row[other].is_some());
                if is_ready {
                    earlier.extend(beside.iter().filter_map(|&other| row[other]));
                    row[*cell] = Some(self.value_of(earlier));
                }
                !is_ready
            });
            if pending.len() == waiting {
                return Err(Error::out_of_reach("play can repeat"));
            }
        }
        Ok(row)
    }

    fn pending(&self, cell: usize, options: &Options, meter: &Meter) -> Result<Pending> {
        let disagreement = || {
            Error::out_of_reach(
                "the prover and the evaluator disagree on a move, which is a fault in sprague",
            )
        };
        let mut pending = Pending { cell, earlier: Vec::new(), beside: Vec::new() };
        for key in options.iter().flat_map(|(_, parts)| parts) {
            meter.spend(OPTION_WORK)?;
            let (heap, cell) = (key[self.heap] as usize, self.cell(key).ok_or_else(disagreement)?);
            if heap == self.kinds.len() {
                pending.beside.push(cell);
            } else {
                pending.earlier.push(self.get(heap, cell).ok_or_else(disagreement)?);
            }
        }
        Ok(pending)
    }

    /// The value of a position whose options have these values.
    fn value_of(&self, options: &mut [u32]) -> u32 {
        if self.quantity == Quantity::Outcome {
            let wins_unmoved = options.is_empty() && self.game.play == Play::Misere;
            return (wins_unmoved || options.contains(&0)).into();
        }
        options.sort_unstable();
        options.iter().fold(0, |mex, &value| mex + u32::from(value == mex))
    }
}
