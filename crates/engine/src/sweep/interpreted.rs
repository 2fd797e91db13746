//! Filling a cell with the evaluator, and with running windows for the moves that sweep a line. This is
//! for rules that cannot be compiled, as in a browser.

use sprague_core::{Meter, Nimber, Result, Score};
use sprague_rules::ir::{Clause, Move, Pattern};
use sprague_rules::{Evaluator, Fault, Game, Options, Parts};

use super::filled::Filled;
use super::tracks::{FARTHEST, Track, Tracks};
use crate::dense::{Cells, Element, Grid, Line, window};
use crate::fold::{Goal, Stamps, Verdict, better, outcome_code, outcome_of_options, score_after};

/// Why the windows cannot decide a cell.
enum Obstacle {
    /// An option is outside the table, or has no verdict there yet.
    UnknownOption,
    /// The cell is unusual, so all of its moves are to be gone through.
    NeedsPlainFill,
    Fault(Fault),
}

impl From<Fault> for Obstacle {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

type Folded<T> = std::result::Result<T, Obstacle>;

pub(super) struct Interpreted<'g> {
    game: &'g Game,
    pub(super) tracks: Tracks<'g>,
    /// The moves that sweep no line.
    other_moves: Vec<&'g Move>,
    reader: OptionReader<'g>,
    /// The Grundy values that the other moves reach.
    stamps: Stamps,
}

impl<'g> Interpreted<'g> {
    /// `None` if no move sweeps a line.
    pub(super) fn new(game: &'g Game, grid: &Grid, meter: &Meter) -> Option<Self> {
        let mut evaluator = Evaluator::new(game, meter);
        let tracks = Tracks::new(game, grid, &mut evaluator, meter);
        if tracks.lines.is_empty() {
            return None;
        }
        let is_line = |index| tracks.lines.iter().any(|line| line.index == index);
        let others = game.moves.iter().enumerate().filter(|&(index, _)| !is_line(index));
        let other_moves = others.map(|(_, rule)| rule).collect();
        let reader = OptionReader { grid: grid.clone(), evaluator, options: Options::new(meter) };
        Some(Self { game, tracks, other_moves, reader, stamps: Stamps::default() })
    }

    /// Fills the cell after the last one. `None` if all of its moves must be gone through.
    pub(super) fn fill(
        &mut self,
        key: &[i64],
        cell: u64,
        cells: &mut Cells,
    ) -> Result<Option<Filled>> {
        self.tracks.step_to(key, &self.reader.grid)?;
        match self.verdict(key, cells) {
            Ok(verdict) => cells.set(cell, verdict).map(|()| Some(Filled::Done)),
            // An outcome may be a win whatever the unknown options are, and the plain fill sees that.
            Err(Obstacle::UnknownOption) if cells.goal != Goal::Outcome => {
                Ok(Some(Filled::Blocked))
            }
            Err(Obstacle::UnknownOption | Obstacle::NeedsPlainFill) => Ok(None),
            Err(Obstacle::Fault(fault)) => fault.limit().map_or(Ok(None), Err),
        }
    }

    fn verdict(&mut self, key: &[i64], cells: &Cells) -> Folded<Verdict> {
        let reader = &mut self.reader;
        if !reader.evaluator.is_position(key)? || reader.evaluator.ending_at(key)?.is_some() {
            return Err(Obstacle::NeedsPlainFill);
        }
        let (mut outcomes, mut best): (u64, Option<Score>) = (0, None);
        self.stamps.clear();
        for rule in &self.other_moves {
            reader.expand(rule, &rule.clauses)?;
            for (gain, parts) in reader.options.iter() {
                match reader.element(gain, parts, cells)? {
                    Element::Code(code) if cells.goal == Goal::Grundy => self.stamps.insert(code),
                    Element::Code(code) => outcomes |= 1 << code,
                    Element::Score(score) => best = better(best, score),
                    Element::Nothing => {}
                }
            }
        }
        for (line, track) in self.tracks.lines.iter().zip(&mut self.tracks.tracks) {
            reader.slide(line, track, cells)?;
        }

        let windows = self.tracks.used_windows();
        match cells.goal {
            Goal::Grundy => Ok(cells.goal.verdict(window::first_missing(windows, 0, &self.stamps))),
            Goal::Outcome => {
                let outcomes = windows.fold(outcomes, |all, window| all | window.word(0));
                Ok(cells.goal.verdict(outcome_of_options(outcomes, self.game.play)))
            }
            Goal::Score => {
                // With no move, the score is the game's payoff.
                let best = windows.filter_map(|window| window.best).fold(best, better);
                best.map(Verdict::Score).ok_or(Obstacle::NeedsPlainFill)
            }
        }
    }
}

/// Looks up the options of the position in the evaluator's hand.
struct OptionReader<'g> {
    grid: Grid,
    evaluator: Evaluator<'g>,
    options: Options,
}

impl OptionReader<'_> {
    fn expand(&mut self, rule: &Move, clauses: &[Clause]) -> Folded<()> {
        Ok(self.evaluator.expand_rule(rule, clauses, &mut self.options)?)
    }

    /// Brings a line's window to the range that its loop has at this position.
    fn slide(&mut self, line: &Line, track: &mut Track, cells: &Cells) -> Folded<()> {
        track.used = false;
        if !self.evaluator.passes(line.before)? {
            return Ok(());
        }
        let first = self.evaluator.value(line.first)?.number();
        let last = self.evaluator.value(line.last)?.number();
        if first > last {
            return Ok(());
        }
        if first <= -FARTHEST || FARTHEST <= last {
            return Err(Obstacle::NeedsPlainFill);
        }
        track.used = true;
        track.window().slide(first, last + 1, |k| {
            self.evaluator.bind(&Pattern::Slot(line.slot), k.into());
            self.expand(line.rule, line.after)?;
            match self.options.iter().next() {
                Some((gain, parts)) => self.element(gain, parts, cells),
                None => Ok(Element::Nothing),
            }
        })
    }

    fn element(&self, gain: i64, parts: Parts, cells: &Cells) -> Folded<Element> {
        Ok(match verdict_of_option(parts, &self.grid, cells).ok_or(Obstacle::UnknownOption)? {
            Verdict::Grundy(value) => Element::Code(value.get() + 1),
            Verdict::Outcome(outcome) => Element::Code(outcome_code(outcome)),
            Verdict::Score(reply) => {
                Element::Score(score_after(gain, reply).map_err(|_| Obstacle::NeedsPlainFill)?)
            }
        })
    }
}

/// The verdict of the parts that a move leaves, if the table has it.
#[inline]
pub(super) fn verdict_of_option(mut parts: Parts, grid: &Grid, cells: &Cells) -> Option<Verdict> {
    let known = |key| cells.get(grid.cell(key)?);
    match cells.goal {
        Goal::Grundy => {
            parts.map(|key| known(key)?.grundy()).sum::<Option<Nimber>>().map(Verdict::Grundy)
        }
        _ => parts.next().and_then(known),
    }
}
