use sprague_core::Meter;
use sprague_engine::custom::Choice;
use sprague_engine::{self as engine, Query};

use crate::custom::{Moves, Rules};
use crate::solution::Question;
use crate::{
    Analysis, Budget, Evidence, Game, Law, Outcome, Position, Quantity, Ranges, Result, Solution,
    Table, Value,
};

/// Answers single questions about any game. Each call starts a new [`Analysis`], so use one of those to
/// ask several questions about one game.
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

    /// Solves the sum of `parts`. A proved law answers for positions of any size.
    ///
    /// # Errors
    ///
    /// If a part is not a position of this game, the rules fail somewhere in play, or the budget
    /// runs out.
    pub fn solve(&self, game: &Game, parts: &[Position]) -> Result<Solution> {
        // A position may have been made by another game, and is then read as if it had been typed for this one.
        let budget = self.budget.clone().started();
        let meter = Meter::start(&budget);
        let retyped =
            |part: &Position| game.0.position(Some(&part.to_string()), &meter).map(Position);
        let parts = parts.iter().map(retyped).collect::<Result<Vec<_>>>()?;
        let query = crate::Query { quantity: self.quantity(), move_limit: self.query.listed };
        Analysis::new(game).with_budget(budget).solve(&parts, query)
    }

    /// Computes a table. Each variable without a default needs a range, `n=0..100`, or a value, `y=5`.
    ///
    /// # Errors
    ///
    /// If a range is malformed, the rules fail somewhere in play, or the budget runs out.
    pub fn table(&self, game: &Game, ranges: &[&str]) -> Result<Table> {
        self.analyse(game).table(&Ranges::parse(game, ranges)?, self.quantity())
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
        Ok(self.analyse(game).laws(self.quantity())?.best().clone())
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
        let play = rules.play();
        let solution = engine::custom::solve(play, expander(rules), parts, self.query, &meter)?;
        let question = Question { game: None, play, parts: parts.to_vec(), query: self.query };
        let warnings = meter.warning_messages();
        Ok(Solution::new(question, solution, Evidence::Computed, warnings))
    }

    /// The value of each of `positions` alone, in a game that is given as code. One search serves them all.
    ///
    /// ```
    /// use sprague::{Solver, custom};
    ///
    /// let take_one_or_two = custom::from_fn(|&n: &u32| n.saturating_sub(2)..n);
    /// let values = Solver::new().values_custom(&take_one_or_two, &[3, 4, 5])?;
    /// assert_eq!(values.iter().map(|value| value.grundy().unwrap().get()).collect::<Vec<_>>(), [0, 1, 2]);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve_custom`](Self::solve_custom).
    pub fn values_custom<R: Rules>(
        &self,
        rules: &R,
        positions: &[R::Position],
    ) -> Result<Vec<Value>> {
        let (meter, outcome_only) = (Meter::start(&self.budget), self.query.outcome_only);
        let verdicts = engine::custom::verdicts(
            rules.play(),
            expander(rules),
            positions,
            outcome_only,
            &meter,
        )?;
        Ok(verdicts.into_iter().map(Value::of).collect())
    }

    fn analyse(&self, game: &Game) -> Analysis {
        Analysis::new(game).with_budget(self.budget.clone())
    }

    fn quantity(&self) -> Option<Quantity> {
        self.query.outcome_only.then_some(Quantity::Outcome)
    }
}

/// The rules as the engine takes them: a function that lists a position's moves, or gives its ending.
fn expander<R: Rules>(
    rules: &R,
) -> impl Fn(&R::Position, &mut Vec<Choice<R::Position>>) -> Option<Outcome> {
    |position, choices| {
        let ending = rules.ending(position);
        if ending.is_none() {
            rules.moves(position, &mut Moves { choices });
        }
        ending
    }
}
