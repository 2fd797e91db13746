//! Filling a cell with machine code, and with running windows for the moves that sweep a line.

use sprague_core::{MemoryClaim, Meter, Result};
use sprague_rules::{Evaluator, Game};

use super::filled::Filled;
use crate::dense::lines::{self, Line};
use crate::dense::window::{self, Window};
use crate::dense::{Cells, Cursor, Grid};
use crate::fold::{Code, Goal, Stamps, Verdict, better, outcome_code, outcome_of_options};
use crate::jit::{Exit, Folder, LARGEST_MASKED};

/// Beyond this value of a loop variable, sliding a window could overflow.
const FARTHEST: i64 = 1 << 60;
/// The windows' memory is counted after this many cells, and this many more for each window, so
/// that counting stays a small part of the work.
const CELLS_BETWEEN_AUDITS: usize = 4096;
const CELLS_A_WINDOW: usize = 8;

pub(super) struct Compiled<'g> {
    game: &'g Game,
    grid: Grid,
    lines: Vec<Line<'g>>,
    tracks: Vec<Track>,
    /// `None` once the rules have failed to compile for wider cells.
    folder: Option<Folder<'g>>,
    /// Whether every code so far fits a one-word set. Otherwise the code marks `stamps`.
    masked: bool,
    stamps: Stamps,
    stamps_claim: MemoryClaim,
    /// The cells to go until the windows' memory is counted again.
    until_audit: usize,
    claim: MemoryClaim,
    meter: Meter,
}

/// The windows of one move: one for each line that the sweep is in the middle of.
struct Track {
    windows: Vec<Window>,
    /// The window of the cell in hand, and whether the move has any options there.
    current: usize,
    used: bool,
}

impl<'g> Compiled<'g> {
    pub(super) fn new(
        game: &'g Game,
        grid: &Grid,
        cells: &Cells,
        evaluator: &mut Evaluator,
        meter: &Meter,
    ) -> Option<Self> {
        let mut lines = lines::find(game, grid, evaluator);
        let mut claim = meter.claim("the table's lines");
        let windows: u64 = lines.iter().map(|line| line.lag).sum();
        if claim.resize(windows * size_of::<Window>() as u64).is_err() {
            // The table is slower without its lines, but may still fit.
            lines.clear();
        }
        let track = |line: &Line| Track {
            windows: (0..line.lag).map(|_| Window::default()).collect(),
            current: 0,
            used: false,
        };
        Some(Self {
            game,
            grid: grid.clone(),
            tracks: lines.iter().map(track).collect(),
            folder: Some(Folder::compile(game, grid, cells, true, &lines, meter)?),
            lines,
            masked: true,
            stamps: Stamps::default(),
            stamps_claim: meter.claim("the set of a position's options"),
            until_audit: 0,
            claim,
            meter: meter.clone(),
        })
    }

    pub(super) fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Forgets what the windows hold. Each is filled afresh when it is next used.
    pub(super) fn empty_windows(&mut self) {
        for window in self.tracks.iter_mut().flat_map(|track| &mut track.windows) {
            window.restart(0);
        }
    }

    /// Fills the next cells of a row, up to the first that needs [`fill`](Self::fill). Returns how many.
    #[inline]
    pub(super) fn fill_ordinary(&mut self, at: &mut Cursor, count: u64, cells: &mut Cells) -> u64 {
        let Some(folder) = &mut self.folder else { return 0 };
        if !self.lines.is_empty() {
            return 0;
        }
        let (play, stamps) = (self.game.play, &mut self.stamps);
        match cells.goal {
            Goal::Outcome => folder.fill_row(at, count, cells, stamps, |mask, _| {
                (mask & 1 == 0).then(|| outcome_of_options(mask, play))
            }),
            Goal::Grundy if self.masked => folder.fill_row(at, count, cells, stamps, |mask, _| {
                let code = Code::from((mask | 1).trailing_ones());
                (mask & 1 == 0 && code <= LARGEST_MASKED).then_some(code)
            }),
            Goal::Grundy => folder.fill_row(at, count, cells, stamps, |_, stamps| {
                let code = stamps.first_missing();
                (!stamps.contains(0) && 2 * code < stamps.marks.len() as Code).then_some(code)
            }),
            Goal::Score => 0,
        }
    }

    /// `None` if the evaluator must decide this cell.
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        key: &[i64],
        cell: u64,
        in_sweep: bool,
        cells: &mut Cells,
    ) -> Result<Option<Filled>> {
        let with_lines = in_sweep && !self.lines.is_empty();
        if with_lines {
            self.step_along_lines(key)?;
        }
        let Some(folder) = &mut self.folder else { return Ok(None) };
        self.stamps.clear();
        let mut folded = folder.fold(with_lines, key, cells, &mut self.stamps)?;
        let mut best =
            if cells.goal == Goal::Score && folded == Ok(1) { Some(folder.score()) } else { None };
        if with_lines && folded.is_ok() {
            for (i, track) in self.tracks.iter_mut().enumerate() {
                let (first, last) = folder.range(i);
                track.used = first <= last;
                if track.used {
                    let window = &mut track.windows[track.current];
                    let slid = if -FARTHEST < first && last < FARTHEST {
                        window.slide(first, last + 1, |k| folder.element(i, key, k, cells))
                    } else {
                        Err(Exit::Bail)
                    };
                    folded = slid.and(folded).map(|mask| mask | window.word(0));
                    best = window.best.map_or(best, |score| better(best, score));
                }
            }
        }
        let code = match (folded, cells.goal) {
            (Ok(mask), Goal::Grundy) if mask & 1 == 0 && !self.stamps.contains(0) => {
                match (with_lines, self.masked) {
                    (false, true) => Code::from((mask | 1).trailing_ones()),
                    (false, false) => self.stamps.first_missing(),
                    (true, _) => {
                        let windows = self
                            .tracks
                            .iter()
                            .filter(|track| track.used)
                            .map(|track| &track.windows[track.current]);
                        window::first_missing(windows, mask, &self.stamps)
                    }
                }
            }
            (Ok(mask), Goal::Outcome) if mask & 1 == 0 => outcome_of_options(mask, self.game.play),
            (Ok(_), Goal::Score) if best.is_none() && self.game.payoff.is_some() => {
                return Ok(None);
            }
            (Ok(_), Goal::Score) => {
                cells.set(cell, Verdict::Score(best.unwrap_or_default()))?;
                return Ok(Some(Filled::Done));
            }
            (Err(Exit::Ending(index)), _) => outcome_code(self.game.endings[index].outcome),
            (Ok(_) | Err(Exit::Unknown), _) => return Ok(Some(Filled::Blocked)),
            (Err(Exit::NoPosition), _) => return Ok(Some(Filled::NoPosition)),
            (Err(_), _) => return Ok(None),
        };
        cells.set_code(cell, code)?;
        self.adapt(code, cells)?;
        Ok(Some(Filled::Done))
    }

    /// Keeps up with a code that was just written, and with the cells' width.
    #[inline]
    pub(super) fn adapt(&mut self, code: Code, cells: &Cells) -> Result<()> {
        if code <= LARGEST_MASKED || cells.goal != Goal::Grundy {
            return Ok(());
        }
        // The xor of two values can be twice as large as either.
        let largest = (2 * code).max(1 << cells.bits.min(16));
        if largest >= self.stamps.marks.len() as Code {
            self.stamps_claim.resize(Stamps::bytes_for(largest))?;
            self.stamps.make_room(largest);
        }
        if self.masked || self.folder.as_ref().is_some_and(|folder| folder.bits != cells.bits) {
            self.masked = false;
            self.folder =
                Folder::compile(self.game, &self.grid, cells, false, &self.lines, &self.meter);
        }
        Ok(())
    }

    /// Hands each move the window that it had at the neighbouring cell, or an empty one at the edge.
    #[inline]
    fn step_along_lines(&mut self, key: &[i64]) -> Result<()> {
        for (line, track) in self.lines.iter().zip(&mut self.tracks) {
            track.current =
                if track.current + 1 == track.windows.len() { 0 } else { track.current + 1 };
            let mut neighbour = key.iter().zip(&line.direction).zip(&self.grid.sides);
            let window = &mut track.windows[track.current];
            if neighbour.all(|((value, step), side)| side.contains(value.wrapping_sub(*step))) {
                window.shift(line.shift);
            } else {
                window.restart(0);
            }
        }
        if self.until_audit == 0 {
            let windows = self.tracks.iter().flat_map(|track| &track.windows);
            self.until_audit = CELLS_BETWEEN_AUDITS + CELLS_A_WINDOW * windows.clone().count();
            self.claim.resize(windows.map(Window::size).sum::<usize>() as u64)?;
        }
        self.until_audit -= 1;
        Ok(())
    }
}
