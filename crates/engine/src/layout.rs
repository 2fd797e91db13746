//! The box that a dense table needs, the order in which to fill it, and what that would cost.

use sprague_core::{Result, Work};
use sprague_rules::{Evaluator, Game, Options};

use crate::dense::{Grid, Side, enlarge, probes};
use crate::graph::{Graph, Moves};
use crate::sweep::{CELL_WORK, LINE_WORK, moves_along_lines};

/// The walk from each corner takes this many moves, and notes this many options at each.
const WALK_LENGTH: usize = 12;
const OPTIONS_NOTED: usize = 8;
/// A move may leave very many parts, and this many for each option are enough to see where they go.
const PARTS_NOTED: usize = 4 * OPTIONS_NOTED;
/// The walks stop once they have listed this many words of options.
const MOST_WORDS: usize = 200_000;
/// A position whose moves take more work than this to list is too large to walk from. The walk goes on
/// from one that is this many times as near to zero.
const LONGEST_LISTING: Work = 1 << 22;
const RETREAT: i64 = 1024;
/// A table of fewer moves than this is done before it could be compiled.
const MOVES_WORTH_COMPILING: u64 = 20_000;
/// The evaluator is timed on a position for at most this many steps.
const MOST_STEPS_TIMED: u64 = 50_000;
/// Compiled rules take this many of the evaluator's steps in a unit of work.
const COMPILED_STEPS_A_UNIT: u64 = 3;
/// The evaluator takes about this many steps to slide the window of one line.
const STEPS_A_LINE: u64 = 12;

/// A guess at the box that play stays inside, from a few moves that play really makes.
pub(crate) struct Layout {
    sides: Vec<Side>,
    /// How each variable changed in the moves that were noted.
    steps: Vec<Vec<i64>>,
    most_moves: u64,
    cell_work: Work,
}

impl Layout {
    /// Walks a little way from the corners of the box that is asked for, and grows it to hold what is met.
    pub(crate) fn explore(moves: &mut Moves, asked: &[Side]) -> Result<Self> {
        let mut layout =
            Self { sides: asked.to_vec(), steps: Vec::new(), most_moves: 0, cell_work: CELL_WORK };
        let mut words = 0;
        for start in probes(asked) {
            if words <= MOST_WORDS {
                layout.walk(moves, start, &mut words)?;
            }
        }
        if let Some(grid) = layout.grid() {
            layout.cell_work = cell_work(moves, &grid)?;
        }
        Ok(layout)
    }

    fn walk(&mut self, moves: &mut Moves, mut key: Vec<i64>, words: &mut usize) -> Result<()> {
        let meter = moves.meter.clone();
        let mut options = Options::new(&meter);
        for turn in 0..WALK_LENGTH {
            if *words > MOST_WORDS {
                break;
            }
            match meter
                .attempt(LONGEST_LISTING, || expand_if_possible(moves, &key, &mut options))?
            {
                Some(true) => {}
                Some(false) => break,
                None => {
                    self.most_moves = self.most_moves.max(MOVES_WORTH_COMPILING);
                    *words += MOST_WORDS / WALK_LENGTH;
                    key.iter_mut().for_each(|number| *number /= RETREAT);
                    // So many moves lead far, even if there turn out to be none from here.
                    enlarge(&mut self.sides, &key, moves.game);
                    continue;
                }
            }
            *words += options.words.len();
            let count = options.iter().count();
            self.most_moves = self.most_moves.max(count as u64);

            let spread = options.iter().step_by(count.div_ceil(OPTIONS_NOTED).max(1));
            let noted = spread.chain(options.iter().last());
            let parts: Vec<&[i64]> = noted.flat_map(|(_, parts)| parts).take(PARTS_NOTED).collect();
            if parts.is_empty() {
                break;
            }
            for part in &parts {
                enlarge(&mut self.sides, part, moves.game);
                let step = part.iter().zip(&key).map(|(to, from)| to.saturating_sub(*from));
                self.steps.push(step.collect());
            }
            key = parts[turn % parts.len()].to_vec();
        }
        Ok(())
    }

    /// The box in its order. `None` if it has more cells than any memory.
    pub(crate) fn grid(&self) -> Option<Grid> {
        Grid::new(self.sides.clone(), &self.steps)
    }

    /// How many cells the box has.
    pub(crate) fn cells(&self) -> u64 {
        self.sides.iter().fold(1, |cells, side| cells.saturating_mul(side.len()))
    }

    /// An estimate of the work of filling the box.
    pub(crate) fn cost(&self) -> Work {
        self.cells().saturating_mul(self.cell_work)
    }

    pub(crate) fn is_worth_compiling(&self) -> bool {
        self.cells().saturating_mul(1 + self.most_moves) > MOVES_WORTH_COMPILING
    }

    /// Grows the box to take in a position that play has escaped to.
    pub(crate) fn include(&mut self, key: &[i64], game: &Game) {
        enlarge(&mut self.sides, key, game);
    }
}

/// Returns false if `key` is no position, or if the rules fail there. Play may never come to it.
fn expand_if_possible(moves: &mut Moves, key: &[i64], options: &mut Options) -> Result<bool> {
    let mut expand = || -> Result<bool> {
        if !moves.is_position(key)? {
            return Ok(false);
        }
        moves.expand(key, options)?;
        Ok(true)
    };
    match expand() {
        Err(error) if !error.is_about_budget() => Ok(false),
        expanded => expanded,
    }
}

/// The work of one cell: a constant for each move along a line, and the evaluator's steps for the others.
fn cell_work(moves: &Moves, grid: &Grid) -> Result<Work> {
    let along_lines = moves_along_lines(moves.game, grid, &moves.meter);
    let mut rest = moves.game.clone();
    for &index in along_lines.iter().rev() {
        rest.moves.remove(index);
    }
    let mut evaluator = Evaluator::new(&rest, &moves.meter);
    let mut options = Options::new(&moves.meter);
    let mut most_steps = 0;
    for key in probes(&grid.sides) {
        let before = evaluator.steps();
        evaluator.allow(Some(MOST_STEPS_TIMED));
        if evaluator.is_position(&key).is_ok_and(|is_position| is_position) {
            // Only the steps matter here, and not whether the rules fail.
            _ = evaluator.try_expand(&key, &mut options);
        }
        most_steps = most_steps.max(evaluator.steps() - before);
        if evaluator.is_exhausted() {
            break;
        }
    }
    moves.meter.check_all()?;
    // An average cell is about half as dear as the dearest.
    let steps = most_steps / 2;
    let rules_work = if cfg!(feature = "jit") {
        steps / COMPILED_STEPS_A_UNIT
    } else {
        (steps + STEPS_A_LINE * along_lines.len() as u64) * Evaluator::STEP_WORK
    };
    Ok(CELL_WORK + LINE_WORK * along_lines.len() as Work + rules_work)
}
