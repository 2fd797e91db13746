//! The running windows of the moves that sweep a line, as a sweep goes from cell to cell.

use sprague_core::{MemoryClaim, Meter, Result};
use sprague_rules::{Evaluator, Game};

use crate::dense::window::Window;
use crate::dense::{Grid, Line, lines};

/// Beyond this value of a loop variable, sliding a window could overflow.
pub(super) const FARTHEST: i64 = 1 << 60;
/// The windows' memory is counted after this many cells, and this many more for each window, so
/// that counting stays a small part of the work.
const CELLS_BETWEEN_AUDITS: usize = 4096;
const CELLS_A_WINDOW: usize = 8;

/// The moves that sweep a line, and a track for each.
pub(super) struct Tracks<'g> {
    pub(super) lines: Vec<Line<'g>>,
    pub(super) tracks: Vec<Track>,
    /// The cells to go until the windows' memory is counted again.
    until_audit: usize,
    claim: MemoryClaim,
}

/// The windows of one move: one for each line that the sweep is in the middle of.
pub(super) struct Track {
    windows: Vec<Window>,
    /// The window of the cell in hand, and whether the move has any options there.
    current: usize,
    pub(super) used: bool,
}

impl Track {
    #[inline(always)]
    pub(super) fn window(&mut self) -> &mut Window {
        &mut self.windows[self.current]
    }
}

impl<'g> Tracks<'g> {
    pub(super) fn new(
        game: &'g Game,
        grid: &Grid,
        evaluator: &mut Evaluator,
        meter: &Meter,
    ) -> Self {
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
        Self { tracks: lines.iter().map(track).collect(), lines, until_audit: 0, claim }
    }

    /// Forgets what the windows hold. Each is filled afresh when it is next used.
    pub(super) fn empty_windows(&mut self) {
        for window in self.tracks.iter_mut().flat_map(|track| &mut track.windows) {
            window.restart(0);
        }
    }

    /// The windows that hold options of the cell in hand.
    #[inline(always)]
    pub(super) fn used_windows(&self) -> impl Iterator<Item = &Window> + Clone {
        self.tracks.iter().filter(|track| track.used).map(|track| &track.windows[track.current])
    }

    /// Hands each move the window that it had at the neighbouring cell, or an empty one at the edge.
    #[inline]
    pub(super) fn step_to(&mut self, key: &[i64], grid: &Grid) -> Result<()> {
        for (line, track) in self.lines.iter().zip(&mut self.tracks) {
            track.current =
                if track.current + 1 == track.windows.len() { 0 } else { track.current + 1 };
            let mut neighbour = key.iter().zip(&line.direction).zip(&grid.sides);
            if neighbour.all(|((value, step), side)| side.contains(value.wrapping_sub(*step))) {
                track.window().shift(line.shift);
            } else {
                track.window().restart(0);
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
