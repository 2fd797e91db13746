//! The analysis of one game, which every question goes through.
//!
//! | Module | Job |
//! |---|---|
//! | `planner` | Deals out work to a list of methods, in growing rounds. |
//! | `questions` | Turns a sum into a job for the engine and a `demand` on laws, and reads the answer. |
//! | `regions`, `selections` | The same for a box of numbers, and for any other ranges. |
//! | `verdicts`, `follow_up` | The same for the many sums of a judge's input, and what is then asked of one. |
//! | `census` | Counts ranges that are too many to list. |
//! | `start` | Answers for a start that is too large to be written out. |
//! | `items` | Turns a list of independent items into a sum. |
//! | `tables`, `scopes` | The public questions about ranges, and about laws and claims. |
//! | `methods`, `formulas` | The ways to find the values of positions. |
//! | `law_report`, `claim` | The ways to find a law for its own sake, and to settle a user's claim. |
//! | `genus`, `mixed` | The public questions about Conway's genus, and about sums of different games. |
//! | `knowledge`, `heap_tables`, `misere` | What is kept between questions. |
//! | `checkpoint` | The part of that which can be saved in a file. |
//!
//! A *law* gives the value of every position. A *kernel* is a fast routine for subtraction games or octal
//! games, and a game's *shape* says which of those its rules are. A *slice* is the game that is left when
//! the variables that never change have values. A *valuation* is anything that values can be read from.

mod census;
#[cfg(feature = "files")]
mod checkpoint;
mod claim;
mod demand;
mod evidence;
mod follow_up;
mod formulas;
mod genus;
mod heap_tables;
mod items;
mod knowledge;
mod law_report;
mod lookup;
mod methods;
mod misere;
mod mixed;
mod planner;
mod query;
mod questions;
mod regions;
mod scopes;
mod selections;
mod start;
mod tables;
#[cfg(test)]
mod tests;
mod verdicts;

use std::fmt;

use sprague_core::Meter;
use sprague_engine as engine;
use sprague_rules::no_grundy_values;

use crate::solution::Question;
use crate::{Budget, Error, Game, Position, Quantity, Result, Solution};
use demand::Fallback;
pub use evidence::Evidence;
pub(crate) use lookup::Lookup;
pub(crate) use mixed::MixedSum;
pub use mixed::{MixedAnalysis, Part};
pub use query::Query;
pub(crate) use questions::Context;
pub(crate) use verdicts::Known;

/// A game, a budget, and all that has been learnt about the game.
///
/// It picks the method for each question, and keeps what that finds. So a law is proved once, however
/// many questions need it, and a search that ran out of time goes on when it is asked again.
///
/// ```
/// use sprague::{Analysis, Claim, ClaimStatus, Evidence, Game, Query};
///
/// let game = Game::parse("position n; move n - k for k in 1..n / 2")?;
/// let mut analysis = Analysis::new(&game);
///
/// let finding = analysis.prove(&Claim::loses("n & (n + 1) == 0"))?;
/// assert_eq!(finding.status(), ClaimStatus::Proved);
///
/// let solution = analysis.solve(&[game.position("10^30")?], Query::default())?;
/// assert_eq!(solution.evidence(), Evidence::Proved);
/// # Ok::<(), sprague::Error>(())
/// ```
///
/// Effort is counted in work and not in time. So the same questions in the same order get the same
/// answers on any machine and with any number of threads, unless the budget runs out.
pub struct Analysis {
    game: Game,
    budget: Budget,
    context: Context,
}

impl Analysis {
    /// Starts an analysis that knows nothing yet. It has the default [`Budget`], and trusts no conjecture.
    pub fn new(game: &Game) -> Self {
        let context = Context::new(&game.0, Meter::default());
        Self { game: game.clone(), budget: Budget::default(), context }
    }

    /// Holds each question to this budget. What the analysis keeps counts against its memory limit, and
    /// so does each [`Table`](crate::Table) that it has made, until that is dropped.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Replaces the budget for later questions.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// Says whether a law that is not proved may answer for positions that are too large to compute.
    /// Such an answer has [`Evidence::Conjectured`].
    #[must_use]
    pub fn with_conjectures_trusted(mut self, is_trusting: bool) -> Self {
        self.context.trusts_conjectures = is_trusting;
        self
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What in the rules is legal but probably a mistake. The list grows as more of the game is seen.
    pub fn warnings(&self) -> Vec<String> {
        let found = self.context.meter.warning_messages();
        self.game.0.warnings.iter().cloned().chain(found).collect()
    }

    /// Solves the sum of `parts`.
    ///
    /// # Errors
    ///
    /// If a part is not a position of this game, the rules fail somewhere in play, or no method can
    /// answer within the budget.
    pub fn solve(&mut self, parts: &[Position], query: Query) -> Result<Solution> {
        self.begin();
        self.solve_on_the_clock(parts, query)
    }

    fn solve_on_the_clock(&mut self, parts: &[Position], query: Query) -> Result<Solution> {
        let meter = self.context.meter.clone();
        let inner_parts: Vec<_> = parts.iter().map(|part| part.0.clone()).collect();
        self.game.0.check_positions(&inner_parts, &meter)?;
        if query.quantity == Some(Quantity::Genus) {
            let genus = self.genus_of_sum(&inner_parts)?;
            return Ok(self
                .solve_on_the_clock(parts, query.of(Quantity::Outcome))?
                .with_genus(genus));
        }
        let outcome_only = self.game.0.quantity(query.quantity)? == Quantity::Outcome;
        let inner_query = engine::Query { outcome_only, listed: query.move_limit, lengths: false };
        let needs_value = query.quantity == Some(Quantity::Grundy);
        let fallback =
            if needs_value { Fallback::IfValueIsOutOfReach } else { Fallback::IfValueIsSlow };
        let (solution, evidence) = self.context.solve(&inner_parts, inner_query, fallback)?;
        if needs_value {
            check_has_value(&solution)?;
        }
        let parts = inner_parts.into_iter().map(Position).collect();
        let question = Question::about(&self.game, parts, inner_query);
        Ok(Solution::new(question, solution.map(Position), evidence, self.warnings()))
    }

    /// Starts the clock for one public call, and returns the meter that all of its steps spend.
    pub(crate) fn begin(&self) -> Meter {
        self.context.meter.restart(&self.budget);
        self.context.meter.clone()
    }

    /// Solves a sum on the clock that is running.
    pub(crate) fn solve_sum(
        &mut self,
        parts: &[sprague_rules::Position],
        query: engine::Query,
    ) -> Result<(engine::Solution<sprague_rules::Position>, Evidence)> {
        self.context.solve(parts, query, Fallback::IfValueIsSlow)
    }

    /// Prepares to answer for scattered positions of a region, on the clock that is running.
    pub(crate) fn lookup(
        &mut self,
        region: &engine::Region,
        quantity: Option<Quantity>,
    ) -> Result<Lookup> {
        self.context.lookup(region, quantity)
    }
}

fn check_has_value<P>(solution: &engine::Solution<P>) -> Result<()> {
    if solution.grundy().is_some() {
        return Ok(());
    }
    if solution.can_repeat() {
        return Err(no_grundy_values("play can repeat"));
    }
    let outcome = solution.verdict.outcome();
    Err(Error::out_of_reach(format!(
        "the outcome is a {outcome}, but the Grundy value is out of reach"
    )))
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis")
            .field("game", &self.game)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
