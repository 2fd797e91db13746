use sprague_core::Meter;
use sprague_engine::{self as engine, Quantity, Query, Region};
use sprague_laws as laws;

use crate::custom::{Moves, Rules};
use crate::{Budget, Game, Law, Position, Result, Solution, Table};

/// Answers questions about games. It picks the method; these settings say only what is wanted.
///
/// ```
/// use std::time::Duration;
/// use sprague::{Budget, Game, Solver};
///
/// let budget = Budget::default()
///     .with_time_limit(Duration::from_secs(5))
///     .with_progress(|progress| eprintln!("{progress}"));
/// let table = Solver::new().with_budget(budget).table(&Game::named("kayles")?, &["n=0..5"])?;
/// let values: Vec<u64> = table.rows().map(|(_, value)| value.grundy().unwrap().get()).collect();
/// assert_eq!(values, [0, 1, 2, 3, 1, 4]);
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    budget: Budget,
    query: Query,
}

impl Solver {
    /// A solver with the default [`Budget`], which lists up to 20 moves.
    pub fn new() -> Self {
        Self::default()
    }

    /// Holds each call to this budget.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Lists at most this many winning moves. With 0 and [`outcomes_only`](Self::outcomes_only), they are
    /// not even counted.
    #[must_use]
    pub fn with_move_limit(self, listed: usize) -> Self {
        Self { query: Query { listed, ..self.query }, ..self }
    }

    /// Leaves Grundy values out where that saves work or memory.
    #[must_use]
    pub fn outcomes_only(self) -> Self {
        Self { query: Query { outcome_only: true, ..self.query }, ..self }
    }

    /// Solves the sum of `parts`. A proved period answers for heaps of any size.
    ///
    /// # Errors
    ///
    /// If a part is not a position of this game, the rules fail somewhere in play, or the budget
    /// runs out.
    pub fn solve(&self, game: &Game, parts: &[Position]) -> Result<Solution> {
        let meter = Meter::start(&self.budget);
        let question = crate::solution::Question {
            game: Some(game.clone()),
            parts: parts.to_vec(),
            query: self.query,
        };
        // A position may have been made by another game.
        let parts = parts.iter().map(|part| game.0.position(Some(&part.to_string()), &meter));
        let solution =
            laws::solve(&game.0, &parts.collect::<Result<Vec<_>>>()?, self.query, false, &meter)?;
        Ok(Solution::new(
            question,
            solution.map(Position),
            crate::Evidence::Computed,
            warnings(game, &meter),
        ))
    }

    /// Computes a table. Each variable without a default needs a range, `n=0..100`, or a value, `y=5`.
    ///
    /// # Errors
    ///
    /// If a range is malformed, the rules fail somewhere in play, or the budget runs out.
    pub fn table(&self, game: &Game, ranges: &[&str]) -> Result<Table> {
        let (meter, of) =
            (Meter::start(&self.budget), self.query.outcome_only.then_some(Quantity::Outcome));
        let table = laws::tabulate(&game.0, &Region::parse(&game.0, ranges)?, of, false, &meter)?;
        Ok(Table {
            game: game.clone(),
            table,
            evidence: crate::Evidence::Computed,
            warnings: warnings(game, &meter),
        })
    }

    /// Looks for the game's law: that of the Grundy values, unless the outcomes' is surer.
    ///
    /// The search ends with a proof or with the budget, and a game may have no law, so set a time limit.
    /// Reaching it is no error: the [`Law`] says how far the search got.
    ///
    /// # Errors
    ///
    /// If the rules fail somewhere in play.
    pub fn law(&self, game: &Game) -> Result<Law> {
        let of = self.query.outcome_only.then_some(Quantity::Outcome);
        Ok(Law(laws::find_laws(&game.0, of, &Meter::start(&self.budget))?.best().clone()))
    }

    /// Solves the sum of `parts` in a game that is given as code. See [`custom`](crate::custom).
    ///
    /// # Errors
    ///
    /// If play can repeat in a scoring game, or the budget runs out.
    pub fn solve_custom<R: Rules>(
        &self,
        rules: &R,
        parts: &[R::Position],
    ) -> Result<Solution<R::Position>> {
        let meter = Meter::start(&self.budget);
        let expand = |position: &R::Position, choices: &mut Vec<_>| {
            rules.ending(position).or_else(|| {
                rules.moves(position, &mut Moves { choices });
                None
            })
        };
        let solution = engine::custom::solve(rules.play(), expand, parts, self.query, &meter)?;
        let question =
            crate::solution::Question { game: None, parts: parts.to_vec(), query: self.query };
        Ok(Solution::new(question, solution, crate::Evidence::Computed, slips(&meter).collect()))
    }
}

fn warnings(game: &Game, meter: &Meter) -> Vec<String> {
    game.0.warnings.iter().cloned().chain(slips(meter)).collect()
}

fn slips(meter: &Meter) -> impl Iterator<Item = String> {
    meter.warnings().into_iter().map(|(_, message)| message)
}
