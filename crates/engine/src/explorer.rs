//! The verdicts of scattered positions, from one search that remembers them all.

use sprague_core::{ErrorKind, Meter, Outcome, Quantity, Result, Work};
use sprague_rules::{Game, Options, no_grundy_values};

use crate::fold::{Goal, Verdict};
use crate::graph::{Graph, Moves};
use crate::oracle::{Oracle, Stop, Task, check_cycle_is_allowed};
use crate::search::{LocalRetrograde, Search, Space};

/// The work of copying one word of a move.
const WORD_WORK: Work = 10;

/// Solves one position after another, each with an allowance of work.
pub struct Explorer<'g> {
    moves: Moves<'g>,
    task: Task,
    quantity: Quantity,
    search: Search,
}

impl<'g> Explorer<'g> {
    /// Prepares to find this quantity, which the game must have.
    pub fn new(game: &'g Game, quantity: Quantity, meter: &Meter) -> Self {
        let outcome_only = quantity == Quantity::Outcome;
        let task = Task::new(game.play, game.has_grundy_values(), game.splits(), outcome_only);
        let search = Search::new(task, game.play, meter);
        Self { moves: Moves::new(game, meter), task, quantity, search }
    }

    /// The verdict of a position. `None` if that needs more work or memory than it may have, or
    /// numbers past 64 bits.
    pub fn verdict(&mut self, key: &[i64], allowance: Work) -> Result<Option<Verdict>> {
        let meter = self.moves.meter.clone();
        let verdict = meter.attempt(allowance, || self.solve(key));
        self.search.leave_line_of_play();
        match verdict {
            Ok(Some(Some(verdict))) if self.quantity == Quantity::Outcome => {
                Ok(Some(Verdict::Outcome(verdict.outcome())))
            }
            Err(error) if error.stops_one_method() => Ok(None),
            verdict => Ok(verdict?.flatten()),
        }
    }

    fn solve(&mut self, key: &[i64]) -> Result<Option<Verdict>> {
        let attempt = match self.search.verdict(&mut self.moves, &[key]) {
            Err(Stop::Cycle(position)) => {
                check_cycle_is_allowed(self.task, &position)?;
                if self.task.goal == Goal::Grundy {
                    return Err(no_grundy_values("play can repeat"));
                }
                let meter = &self.moves.meter;
                let mut analysis = LocalRetrograde::new(Space::new(self.task.sums, meter), meter);
                analysis.verdict(&mut self.moves, &[key])
            }
            attempt => attempt,
        };
        match attempt {
            Ok(verdict) => Ok(Some(verdict)),
            Err(Stop::Failed(error)) => Err(error),
            Err(_) => Ok(None),
        }
    }

    /// The parts that each move from `key` leaves.
    pub fn moves(&mut self, key: &[i64]) -> Result<Vec<Vec<Vec<i64>>>> {
        let mut options = Options::new(&self.moves.meter);
        self.moves.expand(key, &mut options)?;
        self.moves.meter.spend(WORD_WORK * options.words.len() as Work)?;
        Ok(options.iter().map(|(_, parts)| parts.map(<[i64]>::to_vec).collect()).collect())
    }

    /// Whether a position is known to lose, from what has been solved so far.
    pub fn is_known_loss(&mut self, key: &[i64]) -> Result<bool> {
        match self.search.recall(&mut self.moves, key) {
            Err(error) if error.kind() == ErrorKind::Input => Ok(false),
            known => Ok(known?.is_some_and(|verdict| verdict.outcome() == Outcome::Loss)),
        }
    }
}
