//! Filling a table over a box of positions.
//!
//! One sweep fills every cell whose options are all in cells filled before it. That is usually all
//! that matter, but the order is only a guess and play may leave the box. So a cell that is asked for
//! and still empty is resolved depth first; that either fills it, or shows why it cannot be filled.

#[cfg(feature = "jit")]
mod compiled;
mod filled;
mod interpreted;
mod tracks;

use foldhash::{HashSet, HashSetExt};
use sprague_core::wording::{counted, joined};
use sprague_core::{ErrorKind, Meter, Result, Score, Work};
use sprague_rules::{Evaluator, Fault, Game, Options};

#[cfg(feature = "jit")]
use self::compiled::Compiled;
use self::filled::Filled;
use self::interpreted::{Interpreted, verdict_of_option};
use self::tracks::Tracks;
use crate::dense::{Cells, Cursor, Grid};
use crate::fold::{Fold, Goal, Verdict};
use crate::graph::Graph;
use crate::oracle::{Attempt, Dense, Oracle, Stop};

/// The work of a cell apart from its moves, and that of each move which sweeps a line.
pub(crate) const CELL_WORK: Work = 8;
pub(crate) const LINE_WORK: Work = 30;
/// The work of following one word of a cell's options, where the sweep could not fill it.
const RESOLVING_WORK: Work = 10;
const BYTES_AN_OPEN_CELL: u64 = 32;
const CELLS_BETWEEN_REPORTS: u64 = 1 << 14;

/// The moves, by their places in the rules, that a sweep of this grid would do in constant time.
pub(crate) fn moves_along_lines(game: &Game, grid: &Grid, meter: &Meter) -> Vec<usize> {
    let lines = crate::dense::lines::find(game, grid, &mut Evaluator::new(game, meter));
    lines.iter().map(|line| line.index).collect()
}

pub(crate) struct Sweep<'g> {
    game: &'g Game,
    grid: Grid,
    cells: Cells,
    /// Whether every position in the box is known to have its verdict.
    is_complete: bool,
    /// The cell that the sweep has come to, until it has been through them all.
    cursor: Option<Cursor>,
    rows_done: u64,
    evaluator: Evaluator<'g>,
    options: Options,
    /// What the mover collects if there are no `options`, in a scoring game.
    payoff: i64,
    fold: Fold,
    #[cfg(feature = "jit")]
    compiled: Option<Box<Compiled<'g>>>,
    interpreted: Option<Box<Interpreted<'g>>>,
    meter: Meter,
}

impl<'g> Sweep<'g> {
    /// Stands before the first cell. It will go through every move with the evaluator unless `compile` is set.
    pub(crate) fn new(
        game: &'g Game,
        goal: Goal,
        grid: Grid,
        compile: bool,
        meter: &Meter,
    ) -> Result<Self> {
        let cells = Cells::new(goal, grid.len, meter)?;
        let variable = grid.order.last().copied().unwrap_or(0);
        let key = (0..grid.sides.len()).map(|variable| grid.first(variable)).collect();
        let cursor = Some(Cursor { key, cell: 0, variable, direction: grid.directions[variable] });
        let mut sweep =
            Self { is_complete: true, cursor, ..Self::resume(game, grid, cells, meter) };
        if compile {
            #[cfg(feature = "jit")]
            {
                let Self { grid, cells, evaluator, .. } = &mut sweep;
                sweep.compiled = Compiled::new(game, grid, cells, evaluator, meter).map(Box::new);
            }
            if !cfg!(feature = "jit") {
                sweep.interpret_lines();
            }
        }
        Ok(sweep)
    }

    /// Makes the evaluator keep running totals along lines, as compiled rules do.
    pub(crate) fn interpret_lines(&mut self) {
        self.interpreted = Interpreted::new(self.game, &self.grid, &self.meter).map(Box::new);
    }

    /// Takes up cells that were swept before.
    pub(crate) fn resume(game: &'g Game, grid: Grid, cells: Cells, meter: &Meter) -> Self {
        Self {
            game,
            grid,
            fold: Fold::new(cells.goal, game.play),
            cells,
            is_complete: false,
            cursor: None,
            rows_done: 0,
            evaluator: Evaluator::new(game, meter),
            options: Options::new(meter),
            payoff: 0,
            #[cfg(feature = "jit")]
            compiled: None,
            interpreted: None,
            meter: meter.clone(),
        }
    }

    /// The cells, unless a table of results has taken them.
    pub(crate) fn into_cells(self) -> Option<(Grid, Cells)> {
        (self.cells.len == self.grid.len).then_some((self.grid, self.cells))
    }

    /// Goes through the cells that are left. If it runs out of work, the next call goes on.
    pub(crate) fn fill_all(&mut self) -> Result<()> {
        let Some(mut at) = self.cursor.take() else { return Ok(()) };
        let filled = self.fill_rows(&mut at);
        if filled.is_err() {
            self.cursor = Some(at);
            // The cell in hand will be done again, and has moved the windows already.
            if let Some(tracks) = self.tracks() {
                tracks.empty_windows();
            }
        }
        filled
    }

    fn fill_rows(&mut self, at: &mut Cursor) -> Result<()> {
        let grid = self.grid.clone();
        let row_length = grid.sides[at.variable].len();
        let line_count = self.tracks().map_or(0, |tracks| tracks.lines.len());
        let cell_work = CELL_WORK + LINE_WORK * line_count as Work;
        let mut next_report = 0;
        while self.rows_done < grid.len / row_length {
            at.cell = grid.cell(&at.key).unwrap_or_default();
            let first_left = at.key[at.variable].abs_diff(grid.first(at.variable));
            for start in (first_left..row_length).step_by(CELLS_BETWEEN_REPORTS as usize) {
                let done = self.rows_done * row_length + start;
                if done >= next_report {
                    next_report = done + CELLS_BETWEEN_REPORTS;
                    self.meter.progress(done, Some(grid.len), "positions")?;
                }
                let count = CELLS_BETWEEN_REPORTS.min(row_length - start);
                self.meter.spend(count * cell_work)?;
                self.fill_row(at, count)?;
            }
            self.rows_done += 1;
            grid.start_next_row(&mut at.key);
        }
        Ok(())
    }

    fn tracks(&mut self) -> Option<&mut Tracks<'g>> {
        #[cfg(feature = "jit")]
        if let Some(compiled) = &mut self.compiled {
            return Some(&mut compiled.tracks);
        }
        self.interpreted.as_mut().map(|interpreted| &mut interpreted.tracks)
    }

    fn fill_row(&mut self, at: &mut Cursor, mut count: u64) -> Result<()> {
        #[cfg(feature = "jit")]
        let mut in_stride = true;
        while count > 0 {
            #[cfg(feature = "jit")]
            if in_stride && let Some(compiled) = &mut self.compiled {
                count -= compiled.fill_ordinary(at, count, &mut self.cells);
                if count == 0 {
                    break;
                }
            }
            let filled = self.fill(&at.key, at.cell, true)?;
            self.is_complete &= filled != Filled::Blocked;
            #[cfg(feature = "jit")]
            {
                // The cell that ends a stride is done twice, so wait for an ordinary one.
                in_stride = filled == Filled::Done;
            }
            at.advance();
            count -= 1;
        }
        Ok(())
    }

    /// `in_sweep` says that this is the cell after the last one, in the order of the sweep.
    #[inline(always)]
    fn fill(&mut self, key: &[i64], cell: u64, in_sweep: bool) -> Result<Filled> {
        #[cfg(feature = "jit")]
        if let Some(compiled) = &mut self.compiled
            && let Some(filled) = compiled.fill(key, cell, in_sweep, &mut self.cells)?
        {
            return Ok(filled);
        }
        if in_sweep
            && let Some(interpreted) = &mut self.interpreted
            && let Some(filled) = interpreted.fill(key, cell, &mut self.cells)?
        {
            return Ok(filled);
        }
        self.fill_plainly(key, cell)
    }

    #[inline(never)]
    fn fill_plainly(&mut self, key: &[i64], cell: u64) -> Result<Filled> {
        match self.expand_plainly(key) {
            Ok(true) => {}
            Ok(false) => return Ok(Filled::NoPosition),
            // A fault in the rules is an error only if play really reaches this cell.
            Err(fault) => return fault.limit().map_or(Ok(Filled::Blocked), Err),
        }
        match self.fold_options(cell) {
            Ok(true) => Ok(Filled::Done),
            Err(error) if error.kind() == ErrorKind::MemoryLimit => Err(error),
            _ => Ok(Filled::Blocked),
        }
    }

    /// Fills `options` with the evaluator. Returns false if `key` is no position.
    fn expand_plainly(&mut self, key: &[i64]) -> std::result::Result<bool, Fault> {
        if !self.evaluator.is_position(key)? {
            return Ok(false);
        }
        self.evaluator.try_expand(key, &mut self.options)?;
        if self.options.words.is_empty() {
            self.payoff = self.evaluator.payoff_at(key)?;
        }
        Ok(true)
    }

    /// Fills the cell from `options` if they have the verdicts that it needs.
    fn fold_options(&mut self, cell: u64) -> Result<bool> {
        let mut complete = true;
        self.fold.start();
        for (gain, parts) in self.options.iter() {
            match verdict_of_option(parts, &self.grid, &self.cells) {
                Some(option) => self.fold.add(gain, option)?,
                None => complete = false,
            }
        }
        let verdict = match self.options.ending {
            Some(index) => Verdict::Outcome(self.game.endings[index].outcome),
            None if self.cells.goal == Goal::Score && self.options.words.is_empty() => {
                Verdict::Score(Score::new(self.payoff, 0))
            }
            None => self.fold.finish(),
        };
        let settled = complete || self.fold.has_losing_option();
        if settled {
            self.cells.set(cell, verdict)?;
            #[cfg(feature = "jit")]
            if let Some(compiled) = &mut self.compiled {
                compiled.adapt(self.cells.code(cell), &self.cells)?;
            }
        }
        Ok(settled)
    }

    /// Fills the cell of a position that play really reaches, and whatever cells that needs.
    fn resolve(&mut self, graph: &mut dyn Graph, root: u64) -> Attempt<()> {
        let mut stack = vec![(root, false)];
        let mut open = HashSet::new();
        let mut claim = self.meter.claim("the search");
        let mut open_claim = self.meter.claim("the search");
        let mut key = vec![0; self.grid.sides.len()];
        while let Some((cell, expanded)) = stack.pop() {
            if expanded {
                open.remove(&cell);
            }
            self.grid.key(cell, &mut key);
            if self.cells.code(cell) != 0 || self.fill(&key, cell, false)? == Filled::Done {
                continue;
            }
            graph.expand(&key, &mut self.options)?;
            if self.options.words.is_empty() {
                self.payoff = graph.payoff(&key)?.unwrap_or(0);
            }
            if self.fold_options(cell)? {
                continue;
            }
            if !open.insert(cell) {
                return Err(Stop::Cycle(graph.describe(&key)));
            }
            claim.push(&mut stack, (cell, true))?;
            for part in self.options.iter().flat_map(|(_, parts)| parts) {
                let cell = self.grid.cell(part).ok_or_else(|| Stop::Escaped(part.to_vec()))?;
                if self.cells.code(cell) == 0 {
                    claim.push(&mut stack, (cell, false))?;
                }
            }
            open_claim.resize(BYTES_AN_OPEN_CELL * open.capacity() as u64)?;
            self.meter.spend(RESOLVING_WORK * (1 + self.options.words.len() as Work))?;
        }
        Ok(())
    }
}

impl Oracle for Sweep<'_> {
    fn goal(&self) -> Goal {
        self.cells.goal
    }

    #[inline]
    fn verdict(&mut self, graph: &mut dyn Graph, parts: &[&[i64]]) -> Attempt<Verdict> {
        let cell = self.grid.cell(parts[0]).ok_or_else(|| Stop::Escaped(parts[0].to_vec()))?;
        loop {
            match self.cells.get(cell) {
                Some(verdict) => return Ok(verdict),
                None => self.resolve(graph, cell)?,
            }
        }
    }

    fn method(&self) -> String {
        let shape = match &self.grid.sides[..] {
            [_] => counted(self.grid.len, "position"),
            sides => joined(sides.iter().map(|side| side.len()), " × ") + " positions",
        };
        #[cfg(feature = "jit")]
        if let Some(compiled) = &self.compiled {
            let lines = if compiled.tracks.lines.is_empty() {
                ""
            } else {
                " and running totals along its lines"
            };
            return format!("a table of {shape}, with compiled rules{lines}");
        }
        let lines =
            if self.interpreted.is_some() { ", with running totals along its lines" } else { "" };
        format!("a table of {shape}{lines}")
    }

    fn as_dense(&mut self) -> Option<&mut dyn Dense> {
        Some(self)
    }
}

impl Dense for Sweep<'_> {
    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn is_complete(&self) -> bool {
        self.is_complete
    }

    fn take_cells(&mut self) -> Result<Cells> {
        let empty = Cells::new(self.cells.goal, 0, &self.meter)?;
        Ok(std::mem::replace(&mut self.cells, empty))
    }
}
