//! Rules compiled to machine code with Cranelift.
//!
//! Machine code never reports an error. Wherever the evaluator might raise one, and wherever it runs
//! short of scratch space or fuel, it *bails*, and the evaluator does that position again. So it has
//! only to be right when it finishes.
//!
//! Every value is a fixed number of words: a number is one, a tuple is its items, and a list or a
//! text is a pointer and a length.

#![allow(unsafe_code)]

mod arithmetic;
mod emitter;
mod exit;
mod expression;
mod lists;
mod moves;
mod program;
mod runtime;
mod sink;

use sprague_core::{Meter, Result, Score};
use sprague_rules::{Game, Options};

use crate::dense::{Cells, Cursor, Element, Grid, Line};
use crate::fold::{Code, Goal, Stamps};
pub(crate) use exit::Exit;
use program::{Entry, Program};
use sink::{Lookup, Target};

/// While no code is larger, the codes of all sums of parts fit in a one-word set.
pub(crate) const LARGEST_MASKED: Code = 32;

/// Lists the moves from a position.
pub(crate) struct Expander<'g> {
    game: &'g Game,
    program: Program<'g>,
    entry: Entry,
}

impl<'g> Expander<'g> {
    /// `None` if these rules, or this processor, are beyond the compiler.
    pub(crate) fn compile(game: &'g Game, meter: &Meter) -> Option<Self> {
        let mut program = Program::new(game, meter)?;
        let entry = program.define(None, |emitter| emitter.position(Target::Buffer, &[]))?;
        Some(Self { game, program, entry })
    }

    /// Returns false if the evaluator must do this position.
    #[inline]
    pub(crate) fn expand(&mut self, key: &[i64], options: &mut Options) -> Result<bool> {
        assert!(self.game.is_key(key));
        loop {
            options.clear();
            let (spare, frame) =
                (options.words.spare_capacity_mut().as_mut_ptr_range(), self.program.frame());
            (frame.out, frame.out_end) = (spare.start.cast(), spare.end.cast());
            // SAFETY: the key is whole, and the frame points at the buffer's spare capacity.
            let status = unsafe { self.program.call(self.entry, key, 0) };
            self.program.refuel()?;
            match status {
                // SAFETY: the code wrote that many bytes, within the capacity.
                Ok(bytes) => unsafe { options.words.set_len(bytes as usize / 8) },
                Err(Exit::Ending(index)) => options.ending = Some(index),
                Err(Exit::Full) => {
                    options.reserve(1024.max(2 * options.words.capacity()))?;
                    continue;
                }
                Err(_) => return Ok(false),
            }
            return Ok(true);
        }
    }
}

/// Folds the options of a position straight from a dense table.
pub(crate) struct Folder<'g> {
    program: Program<'g>,
    /// Every move; all but the lines, whose ranges it reports; and one option of each line.
    whole: Entry,
    rest: Entry,
    elements: Vec<Entry>,
    grid: Grid,
    pub(crate) bits: u32,
    /// The stamps that the code may write without looking.
    least_marks: usize,
}

impl<'g> Folder<'g> {
    /// If `masked`, no code in `cells` may pass [`LARGEST_MASKED`], and no stamps are used.
    pub(crate) fn compile(
        game: &'g Game,
        grid: &Grid,
        cells: &Cells,
        masked: bool,
        lines: &[Line],
        meter: &Meter,
    ) -> Option<Self> {
        let mut program = Program::new(game, meter).filter(|_| cells.bits != 64)?;
        let lookup = Lookup { grid, goal: cells.goal, bits: cells.bits, masked };
        let mut define = |lines| {
            program.define(Some(grid), |emitter| emitter.position(Target::Fold(lookup), lines))
        };
        let whole = define(&[])?;
        let rest = if lines.is_empty() { whole } else { define(lines)? };
        let elements = lines
            .iter()
            .map(|line| program.define(Some(grid), |emitter| emitter.element(lookup, line)));
        let elements = elements.collect::<Option<_>>()?;
        let least_marks = if masked { 0 } else { (1 << cells.bits.min(16)) + 1 };
        Some(Self {
            program,
            whole,
            rest,
            elements,
            grid: grid.clone(),
            bits: cells.bits,
            least_marks,
        })
    }

    /// The set of codes as a mask, with bit 0 for "not known"; in a scoring game, 1 if there is a move.
    #[inline(always)]
    pub(crate) fn fold(
        &mut self,
        without_lines: bool,
        key: &[i64],
        cells: &Cells,
        stamps: &mut Stamps,
    ) -> Result<std::result::Result<u64, Exit>> {
        assert!(stamps.marks.len() >= self.least_marks);
        self.program.refuel()?;
        let frame = self.program.frame();
        (frame.marks, frame.marks_len, frame.stamp) =
            (stamps.marks.as_mut_ptr(), stamps.marks.len(), stamps.stamp.into());
        Ok(self.call(if without_lines { self.rest } else { self.whole }, key, 0, cells))
    }

    /// Folds and fills up to `count` cells of a row, for as long as `decide` gives a code that fits.
    /// This is [`fold`](Self::fold) with its checks taken out of the loop. Returns how many were filled.
    #[inline(never)]
    pub(crate) fn fill_row(
        &mut self,
        row: &mut Cursor,
        count: u64,
        cells: &mut Cells,
        stamps: &mut Stamps,
        decide: impl Fn(u64, &Stamps) -> Option<Code>,
    ) -> u64 {
        assert!(stamps.marks.len() >= self.least_marks && self.fits(&row.key, cells));
        let uses_stamps = self.least_marks > 0;
        self.program.frame().marks_len = stamps.marks.len();
        for done in 0..count {
            let frame = self.program.frame();
            frame.cells = cells.bytes.as_ptr();
            if uses_stamps {
                stamps.clear();
                (frame.marks, frame.stamp) = (stamps.marks.as_mut_ptr(), stamps.stamp.into());
            }
            // SAFETY: as in `call`; the row stays in the grid, and the cells do not widen.
            let mask = unsafe { self.program.call(self.whole, &row.key, 0) };
            match mask.ok().and_then(|mask| decide(mask, stamps)) {
                Some(code) if code >> self.bits == 0 && !self.program.is_low_on_fuel() => {
                    cells.write(row.cell, code)
                }
                _ => return done,
            }
            row.advance();
        }
        count
    }

    #[inline(always)]
    fn fits(&self, key: &[i64], cells: &Cells) -> bool {
        debug_assert!(self.grid.cell(key).is_some());
        cells.bits == self.bits && cells.len == self.grid.len && key.len() == self.grid.sides.len()
    }

    /// What one value of `k` contributes to a line.
    #[inline(always)]
    pub(crate) fn element(
        &mut self,
        line: usize,
        key: &[i64],
        k: i64,
        cells: &Cells,
    ) -> std::result::Result<Element, Exit> {
        Ok(match self.call(self.elements[line], key, k, cells)? {
            0 => Element::Nothing,
            _ if cells.goal == Goal::Score => Element::Score(self.score()),
            code => Element::Code(code),
        })
    }

    #[inline(always)]
    fn call(
        &mut self,
        entry: Entry,
        key: &[i64],
        k: i64,
        cells: &Cells,
    ) -> std::result::Result<u64, Exit> {
        assert!(self.fits(key, cells));
        self.program.frame().cells = cells.bytes.as_ptr();
        // SAFETY: these are the cells that the code was compiled for, and it checks that each option is
        // in the grid, given that the key is. Only the folds mark stamps, and `fold` has just set them.
        unsafe { self.program.call(entry, key, k) }
    }

    /// The best score that the last call found.
    #[inline]
    pub(crate) fn score(&mut self) -> Score {
        let [first, second] = self.program.frame().score;
        Score::new(first, second)
    }

    /// The first and the last `k` of a line, after a fold without the lines.
    #[inline]
    pub(crate) fn range(&mut self, line: usize) -> (i64, i64) {
        self.program.frame().ranges[line].into()
    }
}
