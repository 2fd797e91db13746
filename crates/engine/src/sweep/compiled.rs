//! Filling a cell with machine code, and with running windows for the moves that sweep a line.

use sprague_core::{MemoryClaim, Meter, Result};
use sprague_rules::{Evaluator, Game};

use super::filled::Filled;
use super::tracks::{FARTHEST, Tracks};
use crate::dense::{Cells, Cursor, Grid, window};
use crate::fold::{Code, Goal, Stamps, Verdict, better, outcome_code, outcome_of_options};
use crate::jit::{Exit, Folder, LARGEST_MASKED};

pub(super) struct Compiled<'g> {
    game: &'g Game,
    grid: Grid,
    pub(super) tracks: Tracks<'g>,
    /// `None` once the rules have failed to compile for wider cells.
    folder: Option<Folder<'g>>,
    /// Whether every code so far fits a one-word set. Otherwise the code marks `stamps`.
    masked: bool,
    stamps: Stamps,
    stamps_claim: MemoryClaim,
    meter: Meter,
}

impl<'g> Compiled<'g> {
    pub(super) fn new(
        game: &'g Game,
        grid: &Grid,
        cells: &Cells,
        evaluator: &mut Evaluator,
        meter: &Meter,
    ) -> Option<Self> {
        let tracks = Tracks::new(game, grid, evaluator, meter);
        Some(Self {
            game,
            grid: grid.clone(),
            folder: Some(Folder::compile(game, grid, cells, true, &tracks.lines, meter)?),
            tracks,
            masked: true,
            stamps: Stamps::default(),
            stamps_claim: meter.claim("the set of a position's options"),
            meter: meter.clone(),
        })
    }

    /// Fills the next cells of a row, up to the first that needs [`fill`](Self::fill). Returns how many.
    #[inline]
    pub(super) fn fill_ordinary(&mut self, at: &mut Cursor, count: u64, cells: &mut Cells) -> u64 {
        let Some(folder) = &mut self.folder else { return 0 };
        if !self.tracks.lines.is_empty() {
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
        let with_lines = in_sweep && !self.tracks.lines.is_empty();
        if with_lines {
            self.tracks.step_to(key, &self.grid)?;
        }
        let Some(folder) = &mut self.folder else { return Ok(None) };
        self.stamps.clear();
        let mut folded = folder.fold(with_lines, key, cells, &mut self.stamps)?;
        let mut best =
            if cells.goal == Goal::Score && folded == Ok(1) { Some(folder.score()) } else { None };
        if with_lines && folded.is_ok() {
            for (i, track) in self.tracks.tracks.iter_mut().enumerate() {
                let (first, last) = folder.range(i);
                track.used = first <= last;
                if track.used {
                    let window = track.window();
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
                        window::first_missing(self.tracks.used_windows(), mask, &self.stamps)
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
            self.folder = Folder::compile(
                self.game,
                &self.grid,
                cells,
                false,
                &self.tracks.lines,
                &self.meter,
            );
        }
        Ok(())
    }
}
