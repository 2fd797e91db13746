//! Tables over a box of positions.
//!
//! One sweep fills every cell whose options are all in cells filled before it. That is usually all
//! that matter, but the order is only a guess and play may leave the box. So a cell that is asked for
//! and still empty is resolved depth first; that either fills it, or shows why it cannot be filled.

mod cells;
#[cfg(feature = "jit")]
mod fast;
mod grid;
#[cfg(feature = "jit")]
mod lines;
#[cfg(feature = "jit")]
mod window;

use foldhash::{HashSet, HashSetExt};
use sprague_core::wording::{counted, joined};
use sprague_core::{ErrorKind, Meter, Nimber, Result};
use sprague_rules::{Evaluator, Game, Options};

pub(crate) use cells::Cells;
pub(crate) use grid::{Cursor, Grid, Side, enlarge, probes};
#[cfg(feature = "jit")]
pub(crate) use {
    lines::{Line, MOST_LINES},
    window::Element,
};

use crate::fold::{Fold, Goal};
use crate::oracle::{Attempt, Oracle, Stop};
use crate::{Graph, Verdict};

const CELLS_BETWEEN_REPORTS: u64 = 1 << 14;

/// What a table of results needs from a solver that has one already.
pub(crate) trait Dense {
    fn grid(&self) -> &Grid;
    /// Whether every position in the box has its verdict.
    fn is_complete(&self) -> bool;
    /// Hands over the cells, and leaves the solver empty.
    fn take_cells(&mut self) -> Result<Cells>;
}

/// Whether a sweep of this grid would cost little more than a step for each cell.
#[cfg_attr(not(feature = "jit"), expect(unused_variables))]
pub(crate) fn has_lines(game: &Game, grid: &Grid, meter: &Meter) -> bool {
    #[cfg(feature = "jit")]
    return !lines::find(game, grid, &mut Evaluator::new(game, meter)).is_empty();
    #[cfg(not(feature = "jit"))]
    false
}

/// What came of an attempt to fill one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Filled {
    Done,
    /// The cell is outside the game.
    NoPosition,
    /// An option has no verdict yet, or the rules fail here.
    Blocked,
}

pub(crate) struct Sweep<'g> {
    game: &'g Game,
    grid: Grid,
    cells: Cells,
    blocked: u64,
    evaluator: Evaluator<'g>,
    options: Options,
    fold: Fold,
    #[cfg(feature = "jit")]
    fast: Option<Box<fast::Fast<'g>>>,
    meter: Meter,
}

impl<'g> Sweep<'g> {
    /// Sweeps the box, on the evaluator alone unless `compile` is set.
    pub(crate) fn run(
        game: &'g Game,
        goal: Goal,
        grid: Grid,
        compile: bool,
        meter: &Meter,
    ) -> Result<Self> {
        let mut sweep = Self {
            game,
            cells: Cells::new(goal, grid.len, meter)?,
            grid,
            blocked: 0,
            evaluator: Evaluator::new(game, meter),
            options: Options::new(meter),
            fold: Fold::new(goal, game.play),
            #[cfg(feature = "jit")]
            fast: None,
            meter: meter.clone(),
        };
        if compile {
            #[cfg(feature = "jit")]
            {
                sweep.fast =
                    fast::Fast::new(game, &sweep.grid, &sweep.cells, &mut sweep.evaluator, meter)
                        .map(Box::new);
            }
        }
        sweep.fill_all()?;
        Ok(sweep)
    }

    fn fill_all(&mut self) -> Result<()> {
        let grid = self.grid.clone();
        let (&variable, outer) = grid.order.split_last().unwrap_or((&0, &[]));
        let key = (0..grid.sides.len()).map(|variable| grid.first(variable)).collect();
        let mut at = Cursor { key, cell: 0, variable, direction: grid.directions[variable] };
        let (run, mut next_report) = (grid.sides[variable].len(), 0);
        for row in 0..grid.len / run {
            at.key[variable] = grid.first(variable);
            at.cell = grid.cell(&at.key).unwrap_or_default();
            for start in (0..run).step_by(CELLS_BETWEEN_REPORTS as usize) {
                if row * run + start >= next_report {
                    next_report = row * run + start + CELLS_BETWEEN_REPORTS;
                    self.meter.progress(row * run + start, Some(grid.len), "positions")?;
                }
                self.fill_row(&mut at, CELLS_BETWEEN_REPORTS.min(run - start))?;
            }
            for &variable in outer.iter().rev() {
                at.key[variable] = at.key[variable].wrapping_add(grid.directions[variable]);
                if grid.sides[variable].contains(at.key[variable]) {
                    break;
                }
                at.key[variable] = grid.first(variable);
            }
        }
        Ok(())
    }

    fn fill_row(&mut self, at: &mut Cursor, mut count: u64) -> Result<()> {
        #[cfg(feature = "jit")]
        let mut in_stride = true;
        while count > 0 {
            #[cfg(feature = "jit")]
            if let Some(fast) = self.fast.as_mut().filter(|_| in_stride) {
                count -= fast.fill_ordinary(at, count, &mut self.cells);
                if count == 0 {
                    break;
                }
            }
            let filled = self.fill(&at.key, at.cell, true)?;
            self.blocked += u64::from(filled == Filled::Blocked);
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
    #[cfg_attr(not(feature = "jit"), expect(unused_variables))]
    fn fill(&mut self, key: &[i64], cell: u64, in_sweep: bool) -> Result<Filled> {
        #[cfg(feature = "jit")]
        if let Some(fast) = &mut self.fast
            && let Some(filled) = fast.fill(key, cell, in_sweep, &mut self.cells)?
        {
            return Ok(filled);
        }
        self.fill_plainly(key, cell)
    }

    #[inline(never)]
    fn fill_plainly(&mut self, key: &[i64], cell: u64) -> Result<Filled> {
        let expanded = self.evaluator.is_position(key).and_then(|is_position| {
            is_position.then(|| self.evaluator.try_expand(key, &mut self.options)).transpose()
        });
        match expanded.map_err(|fault| fault.limit()) {
            Ok(Some(())) => match self.fold_options(cell) {
                Ok(true) => Ok(Filled::Done),
                Err(error) if error.kind() == ErrorKind::MemoryLimit => Err(error),
                _ => Ok(Filled::Blocked),
            },
            Ok(None) => Ok(Filled::NoPosition),
            Err(Some(limit)) => Err(limit),
            Err(None) => Ok(Filled::Blocked),
        }
    }

    /// Fills the cell from `options` if they have the verdicts that it needs.
    fn fold_options(&mut self, cell: u64) -> Result<bool> {
        let known = |key| self.cells.get(self.grid.cell(key)?);
        let mut complete = true;
        self.fold.start();
        for (gain, mut parts) in self.options.iter() {
            let option = match self.cells.goal {
                Goal::Grundy => parts
                    .map(|key| known(key)?.grundy())
                    .sum::<Option<Nimber>>()
                    .map(Verdict::Grundy),
                _ => parts.next().and_then(known),
            };
            match option {
                Some(option) => self.fold.add(gain, option)?,
                None => complete = false,
            }
        }
        let verdict = self
            .options
            .ending
            .map_or(self.fold.finish(), |index| Verdict::Outcome(self.game.endings[index].outcome));
        let settled = complete || self.fold.has_losing_option();
        if settled {
            self.cells.set(cell, verdict)?;
            #[cfg(feature = "jit")]
            if let Some(fast) = &mut self.fast {
                fast.adapt(self.cells.code(cell), &self.cells);
            }
        }
        Ok(settled)
    }

    /// Fills the cell of a position that play really reaches, and whatever cells that needs.
    fn resolve(&mut self, graph: &mut dyn Graph, root: u64) -> Attempt<()> {
        let (mut stack, mut open) = (vec![(root, false)], HashSet::new());
        let (mut claim, mut open_claim) =
            (self.meter.claim("the search"), self.meter.claim("the search"));
        let (mut key, mut work) = (vec![0; self.grid.sides.len()], 0);
        while let Some((cell, expanded)) = stack.pop() {
            if expanded {
                open.remove(&cell);
            }
            self.grid.key(cell, &mut key);
            if self.cells.code(cell) != 0 || self.fill(&key, cell, false)? == Filled::Done {
                continue;
            }
            graph.expand(&key, &mut self.options)?;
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
            work += 1 + self.options.words.len() as u64;
            if work > CELLS_BETWEEN_REPORTS {
                work = 0;
                open_claim.resize(32 * open.len() as u64)?;
                self.meter.check()?;
            }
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
        if let Some(fast) = &self.fast {
            let lines = if fast.has_lines() { " and running totals along its lines" } else { "" };
            return format!("a table of {shape}, with compiled rules{lines}");
        }
        format!("a table of {shape}")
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
        self.blocked == 0
    }

    fn take_cells(&mut self) -> Result<Cells> {
        let empty = Cells::new(self.cells.goal, 0, &self.meter)?;
        Ok(std::mem::replace(&mut self.cells, empty))
    }
}
