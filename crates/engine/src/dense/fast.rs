//! Filling a cell with machine code, and with running windows for the moves that sweep a line.

use sprague_core::{Claim, Meter, Result};
use sprague_rules::{Evaluator, Game};

use super::lines::{self, Line};
use super::window::{self, Window};
use super::{Cells, Cursor, Filled, Grid};
use crate::Verdict;
use crate::fold::{Code, Goal, Stamps, better, outcome_code, outcome_of_options};
use crate::jit::{Exit, Folder, LARGEST_MASKED};

/// Beyond this, sliding a window could overflow.
const FARTHEST: i64 = 1 << 60;

pub(super) struct Fast<'g> {
    game: &'g Game,
    grid: Grid,
    lines: Vec<Line<'g>>,
    tracks: Vec<Track>,
    /// `None` once the rules have failed to compile for wider cells.
    folder: Option<Folder<'g>>,
    /// Whether every code so far fits a one-word set. Otherwise the code marks `stamps`.
    masked: bool,
    stamps: Stamps,
    /// The cells to go until the windows' memory is counted again.
    until_audit: usize,
    claim: Claim,
    meter: Meter,
}

/// The windows of one move: one for each line that the sweep is in the middle of.
struct Track {
    windows: Vec<Window>,
    /// The window of the cell in hand, and whether the move has any options there.
    current: usize,
    used: bool,
}

impl<'g> Fast<'g> {
    pub(super) fn new(
        game: &'g Game,
        grid: &Grid,
        cells: &Cells,
        evaluator: &mut Evaluator,
        meter: &Meter,
    ) -> Option<Self> {
        let (mut lines, mut claim) =
            (lines::find(game, grid, evaluator), meter.claim("the table's lines"));
        if claim
            .resize(lines.iter().map(|line| line.lag * size_of::<Window>() as u64).sum())
            .is_err()
        {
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
            until_audit: 0,
            claim,
            meter: meter.clone(),
        })
    }

    pub(super) fn has_lines(&self) -> bool {
        !self.lines.is_empty()
    }

    /// Fills the next cells of a row, up to the first that needs [`fill`](Self::fill). Returns how many.
    #[inline]
    pub(super) fn fill_ordinary(&mut self, at: &mut Cursor, count: u64, cells: &mut Cells) -> u64 {
        let Some(folder) = self.folder.as_mut().filter(|_| self.lines.is_empty()) else { return 0 };
        let (play, stamps) = (self.game.play, &mut self.stamps);
        match cells.goal {
            Goal::Outcome => folder.fill_row(at, count, cells, stamps, |mask, _| {
                (mask & 1 == 0).then(|| outcome_of_options(mask, play))
            }),
            Goal::Grundy if self.masked => folder.fill_row(at, count, cells, stamps, |mask, _| {
                Some((mask | 1).trailing_ones().into())
                    .filter(|&code| mask & 1 == 0 && code <= LARGEST_MASKED)
            }),
            Goal::Grundy => folder.fill_row(at, count, cells, stamps, |_, stamps| {
                Some(stamps.first_missing())
                    .filter(|&code| !stamps.contains(0) && 2 * code < stamps.marks.len() as Code)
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
        let with_lines = in_sweep && self.has_lines();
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
        self.adapt(code, cells);
        Ok(Some(Filled::Done))
    }

    /// Keeps up with a code that was just written, and with the cells' width.
    #[inline]
    pub(super) fn adapt(&mut self, code: Code, cells: &Cells) {
        if code <= LARGEST_MASKED || cells.goal != Goal::Grundy {
            return;
        }
        // The xor of two values can be twice as large as either.
        self.stamps.make_room((2 * code).max(1 << cells.bits.min(16)));
        if self.masked || self.folder.as_ref().is_some_and(|folder| folder.bits != cells.bits) {
            self.masked = false;
            self.folder =
                Folder::compile(self.game, &self.grid, cells, false, &self.lines, &self.meter);
        }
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
            self.until_audit = 4096 + 8 * windows.clone().count();
            self.claim.resize(windows.map(Window::size).sum::<usize>() as u64)?;
        }
        self.until_audit -= 1;
        Ok(())
    }
}
