//! An array of verdicts, in the narrowest cell that holds them.

use sprague_core::{Block, Meter, Outcome, Result, Score};

use crate::fold::{Code, DRAW, Goal, LOSS, Verdict, WIN, outcome_code};

const PAGE: usize = 4096;
/// The cells of outcomes that share a byte.
pub(super) const CELLS_A_BYTE: usize = 4;

/// Every cell starts as zero: no verdict.
#[derive(Debug)]
pub(crate) struct Cells {
    pub(crate) bytes: Block<u8>,
    /// 2 for an outcome; 8, 16, 32 or 64 for a Grundy value; 128 for a score.
    pub(crate) bits: u32,
    pub(crate) goal: Goal,
    pub(crate) len: u64,
    meter: Meter,
}

impl Cells {
    pub(crate) fn new(goal: Goal, len: u64, meter: &Meter) -> Result<Self> {
        let bits = match goal {
            Goal::Outcome => 2,
            Goal::Grundy => 8,
            Goal::Score => 128,
        };
        Self::with_bits(goal, len, bits, meter)
    }

    fn with_bits(goal: Goal, len: u64, bits: u32, meter: &Meter) -> Result<Self> {
        let size = (u128::from(len) * u128::from(bits)).div_ceil(8).try_into().unwrap_or(u64::MAX);
        Ok(Self {
            bytes: Block::zeroed(size, meter, "the table")?,
            bits,
            goal,
            len,
            meter: meter.clone(),
        })
    }

    /// The cell's code; for a score, only whether it is zero means anything.
    #[inline(always)]
    pub(crate) fn code(&self, cell: u64) -> Code {
        // With four cells to a byte, there may be more cells than a `usize` can count.
        let (bytes, quarter, cell) = (&self.bytes[..], (cell / 4) as usize, cell as usize);
        match self.bits {
            2 => Code::from(bytes[quarter] >> (cell % 4 * 2) & 3),
            8 => bytes[cell].into(),
            16 => u16::from_ne_bytes(bytes.as_chunks().0[cell]).into(),
            32 => u32::from_ne_bytes(bytes.as_chunks().0[cell]).into(),
            64 => u64::from_ne_bytes(bytes.as_chunks().0[cell]),
            _ => u64::from_ne_bytes(bytes.as_chunks().0[2 * cell]),
        }
    }

    #[inline]
    pub(crate) fn get(&self, cell: u64) -> Option<Verdict> {
        Some(match (self.code(cell), self.goal) {
            (0, _) => return None,
            (first, Goal::Score) => {
                let second = i64::from_ne_bytes(self.bytes.as_chunks().0[2 * cell as usize + 1]);
                Verdict::Score(Score::new(first as i64 ^ i64::MIN, second))
            }
            (code, goal) => goal.verdict(code),
        })
    }

    /// Writes a cell that has no verdict yet, and widens all the cells if that is needed.
    #[inline(always)]
    pub(crate) fn set_code(&mut self, cell: u64, code: Code) -> Result<()> {
        self.make_room(code)?;
        self.write(cell, code);
        Ok(())
    }

    #[inline(always)]
    fn make_room(&mut self, code: Code) -> Result<()> {
        while code.checked_shr(self.bits).is_some_and(|spill| spill != 0) {
            self.widen()?;
        }
        Ok(())
    }

    /// Writes a cell that has no verdict yet, with a code that fits.
    #[inline(always)]
    pub(crate) fn write(&mut self, cell: u64, code: Code) {
        let (bytes, quarter, cell) = (&mut self.bytes[..], (cell / 4) as usize, cell as usize);
        match self.bits {
            2 => bytes[quarter] |= (code as u8) << (cell % 4 * 2),
            8 => bytes[cell] = code as u8,
            16 => bytes.as_chunks_mut().0[cell] = (code as u16).to_ne_bytes(),
            32 => bytes.as_chunks_mut().0[cell] = (code as u32).to_ne_bytes(),
            _ => bytes.as_chunks_mut().0[cell] = code.to_ne_bytes(),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: u64, verdict: Verdict) -> Result<()> {
        match verdict {
            Verdict::Grundy(value) => self.set_code(cell, value.get() + 1),
            Verdict::Outcome(outcome) => self.set_code(cell, outcome_code(outcome)),
            Verdict::Score(score) => {
                self.set_code(2 * cell, (score.first() ^ i64::MIN) as Code)?;
                self.set_code(2 * cell + 1, score.second() as Code)
            }
        }
    }

    /// Writes Grundy values from the cell `start` on. Cells of outcomes keep only whether each is zero.
    pub(crate) fn set_values(&mut self, start: u64, values: &[u16]) -> Result<()> {
        if self.goal == Goal::Outcome {
            self.write_outcomes(start, values);
            return Ok(());
        }
        let code = |value: u16| Code::from(value) + 1;
        let largest = values.iter().copied().max().unwrap_or(0);
        self.make_room(code(largest))?;
        if self.bits == u8::BITS {
            // The compiler can take many cells at once here, which it cannot through `write`.
            for (byte, &value) in self.bytes[start as usize..].iter_mut().zip(values) {
                *byte = code(value) as u8;
            }
        } else {
            for (cell, &value) in (start..).zip(values) {
                self.write(cell, code(value));
            }
        }
        Ok(())
    }

    /// Whole bytes go at once, if the first cell starts one.
    fn write_outcomes(&mut self, start: u64, values: &[u16]) {
        let code = |value: u16| if value == 0 { LOSS } else { WIN };
        let starts_a_byte = start.is_multiple_of(CELLS_A_BYTE as u64);
        let groups = if starts_a_byte { values.as_chunks::<CELLS_A_BYTE>().0 } else { &[] };
        let bytes = &mut self.bytes[(start / CELLS_A_BYTE as u64) as usize..];
        for (byte, group) in bytes.iter_mut().zip(groups) {
            *byte = (0..CELLS_A_BYTE).map(|i| (code(group[i]) as u8) << (2 * i)).sum();
        }
        let written = groups.len() * CELLS_A_BYTE;
        for (cell, &value) in (start + written as u64..).zip(&values[written..]) {
            self.write(cell, code(value));
        }
    }

    /// Of `count` cells that are `stride` apart: the wins, losses and draws, the largest value or
    /// first total, and the last verdict.
    pub(crate) fn census(
        &self,
        start: u64,
        stride: u64,
        count: u64,
    ) -> ([u64; 3], Option<i128>, Option<Verdict>) {
        let cells = (0..count).map(|i| start + i * stride);
        let last = cells.clone().rev().find_map(|cell| self.get(cell));
        if self.goal == Goal::Score {
            let scores = cells.filter_map(|cell| self.get(cell)?.score());
            let counts = [Outcome::Win, Outcome::Loss, Outcome::Draw].map(|outcome| {
                scores.clone().filter(|score| score.outcome() == outcome).count() as u64
            });
            return (counts, scores.map(|score| score.first().into()).max(), last);
        }
        // A loss and the Grundy value 0 have the same code.
        let (bytes, run) = (&self.bytes[..], start as usize..(start + count) as usize);
        let [known, losses, threes, largest] = match (self.bits, stride) {
            (8, 1) => tally_run(&bytes[run], |&code| code.into()),
            (16, 1) => tally_run(&bytes.as_chunks().0[run], |&code| u16::from_ne_bytes(code)),
            _ => tally(cells.map(|cell| self.code(cell))),
        };
        let draws = if self.goal == Goal::Outcome { threes } else { 0 };
        ([known - losses - draws, losses, draws], largest.checked_sub(1).map(i128::from), last)
    }

    #[cold]
    fn widen(&mut self) -> Result<()> {
        let mut wider = Self::with_bits(self.goal, self.len, 2 * self.bits, &self.meter)?;
        let size = self.bits as usize / 8;
        // Skipping blank pages leaves those of the wider cells unmapped.
        let used = self
            .bytes
            .chunks(PAGE)
            .enumerate()
            .filter(|(_, page)| **page != [0; PAGE][..page.len()]);
        for cell in used.flat_map(|(i, page)| i * PAGE / size..(i * PAGE + page.len()) / size) {
            wider.write(cell as u64, self.code(cell as u64));
        }
        *self = wider;
        Ok(())
    }
}

/// How many codes are not zero, how many are `LOSS` and `DRAW`, and the largest.
#[inline]
fn tally(codes: impl Iterator<Item = Code>) -> [u64; 4] {
    codes.fold([0; 4], |[known, losses, draws, largest], code| {
        [
            known + u64::from(code != 0),
            losses + u64::from(code == LOSS),
            draws + u64::from(code == DRAW),
            largest.max(code),
        ]
    })
}

/// The same for cells in a row. Counters of 16 bits let the compiler take many cells at once.
#[inline]
fn tally_run<T>(cells: &[T], code: impl Fn(&T) -> u16) -> [u64; 4] {
    let mut totals = [0; 4];
    for chunk in cells.chunks(u16::MAX.into()) {
        let count = |wanted: Code| {
            u64::from(chunk.iter().map(|cell| u16::from(code(cell) == wanted as u16)).sum::<u16>())
        };
        totals[0] += chunk.len() as u64 - count(0);
        totals[1] += count(LOSS);
        totals[2] += count(DRAW);
        totals[3] = totals[3].max(chunk.iter().map(&code).fold(0, u16::max).into());
    }
    totals
}

#[cfg(test)]
mod tests {
    use sprague_core::{Budget, Nimber};

    use super::*;

    #[test]
    fn outcomes_that_are_2_to_the_32_cells_apart_do_not_mix() {
        // Only the pages that are written take any memory.
        let meter = Meter::start(&Budget::default().with_memory_limit(2 << 30));
        let far = (1 << 32) + 1;
        let mut cells = Cells::new(Goal::Outcome, far + 1, &meter).unwrap();
        cells.write(far, LOSS);
        assert_eq!([cells.code(1), cells.code(far)], [0, LOSS]);
    }

    #[test]
    fn runs_of_values_fill_the_cells_as_single_verdicts_do() {
        const LEN: u64 = 100;
        let (mut random, meter) = (fastrand::Rng::with_seed(1), Meter::default());
        for goal in [Goal::Outcome, Goal::Grundy].repeat(200) {
            let [mut fast, mut plain] = [(); 2].map(|()| Cells::new(goal, LEN, &meter).unwrap());
            let mut start = random.u64(..8);
            while start < LEN {
                // These lie on each side of each width of a cell.
                let largest = random.choice([1, 1, 1, 254, 255, u16::MAX - 1, u16::MAX]).unwrap();
                let values: Vec<u16> = (0..random.u64(..=LEN - start))
                    .map(|_| random.choice([0, 1, largest]).unwrap())
                    .collect();
                fast.set_values(start, &values).unwrap();
                for value in values.into_iter().map(|value| Nimber::new(value.into())) {
                    let verdict = match goal {
                        Goal::Outcome => Verdict::Outcome(value.outcome()),
                        _ => Verdict::Grundy(value),
                    };
                    plain.set(start, verdict).unwrap();
                    start += 1;
                }
            }
            assert_eq!((fast.bits, &fast.bytes[..]), (plain.bits, &plain.bytes[..]));
        }
    }
}
