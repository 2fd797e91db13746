//! The planner.

use sprague_core::Meter;
use sprague_engine as engine;
use sprague_laws as laws;
use sprague_rules as rules;

use crate::{Budget, Error, Game, Position, Quantity, Ranges, Result, Solution, Summary, Table};

pub(crate) struct Lookup(laws::Lookup<'static>);

impl Lookup {
    pub(crate) fn evidence(&self) -> Evidence {
        Evidence::Computed
    }
}

impl std::ops::Deref for Lookup {
    type Target = laws::Lookup<'static>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// How sure an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evidence {
    /// Every value behind it was computed from the rules.
    Computed,
    /// It was read from a law that is proved for every position.
    Proved,
    /// It was read from a law that is not proved.
    Conjectured,
}

impl std::fmt::Display for Evidence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Computed => "computed",
            Self::Proved => "proved",
            Self::Conjectured => "conjectured",
        })
    }
}

/// How much [`Analysis::solve`] is to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    pub(crate) quantity: Option<Quantity>,
    pub(crate) move_limit: usize,
}

impl Default for Query {
    fn default() -> Self {
        Self { quantity: None, move_limit: Self::DEFAULT_MOVE_LIMIT }
    }
}

impl Query {
    /// The most winning moves that are listed, unless another limit is set.
    pub const DEFAULT_MOVE_LIMIT: usize = 20;

    /// Asks for exactly this quantity.
    #[must_use]
    pub fn of(self, quantity: Quantity) -> Self {
        Self { quantity: Some(quantity), ..self }
    }

    /// Lists at most this many winning moves.
    #[must_use]
    pub fn with_move_limit(self, move_limit: usize) -> Self {
        Self { move_limit, ..self }
    }
}

/// A game, a budget, and all that has been learnt about the game.
#[derive(Debug)]
pub struct Analysis {
    game: Game,
    budget: Budget,
    trusts_conjectures: bool,
    meter: Meter,
}

impl Analysis {
    /// Starts an analysis that knows nothing yet.
    pub fn new(game: &Game) -> Self {
        let (budget, meter) = (Budget::default(), Meter::default());
        Self { game: game.clone(), budget, trusts_conjectures: false, meter }
    }

    /// Holds each question to this budget.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Replaces the budget for later questions.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// Says whether a conjecture may answer.
    #[must_use]
    pub fn with_conjectures_trusted(self, trusts_conjectures: bool) -> Self {
        Self { trusts_conjectures, ..self }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game's own warnings, and then those that have turned up so far. The list only grows.
    pub fn warnings(&self) -> Vec<String> {
        let found = self.meter.warnings().into_iter().map(|(_, message)| message);
        self.game.0.warnings.iter().cloned().chain(found).collect()
    }

    /// Solves the sum of `parts`.
    pub fn solve(&mut self, parts: &[Position], query: Query) -> Result<Solution> {
        self.begin();
        let parts: Vec<_> = parts.iter().map(|part| part.0.clone()).collect();
        let outcome_only =
            engine::kind_of_table(&self.game.0, query.quantity)? == Quantity::Outcome;
        let inner = engine::Query { outcome_only, listed: query.move_limit, lengths: false };
        let (solution, evidence) = self.solve_sum(&parts, inner)?;
        if query.quantity == Some(Quantity::Grundy) && solution.grundy().is_none() {
            if solution.can_repeat() {
                return Err(engine::no_grundy_values("play can repeat"));
            }
            let known = format!("the outcome is a {}", solution.verdict.outcome());
            return Err(Error::out_of_reach(format!(
                "{known}, but the Grundy value is out of reach"
            )));
        }
        let parts = parts.into_iter().map(Position).collect();
        let question =
            crate::solution::Question { game: Some(self.game.clone()), parts, query: inner };
        Ok(Solution::new(question, solution.map(Position), evidence, self.warnings()))
    }

    /// Computes a table.
    pub fn table(&mut self, ranges: &Ranges, quantity: Option<Quantity>) -> Result<Table> {
        let meter = self.begin();
        let table =
            laws::tabulate(&self.game.0, &ranges.0, quantity, self.trusts_conjectures, &meter)?;
        let evidence = if table.conjectured { Evidence::Conjectured } else { Evidence::Computed };
        Ok(Table { game: self.game.clone(), table, evidence, warnings: self.warnings() })
    }

    /// Sums a table up.
    pub fn summary(&mut self, ranges: &Ranges, quantity: Option<Quantity>) -> Result<Summary> {
        let meter = self.begin();
        let laws::Totals { summary, of, method } =
            laws::summarise(&self.game.0, &ranges.0, quantity, self.trusts_conjectures, &meter)?;
        let evidence = if method.starts_with("a conjecture") {
            Evidence::Conjectured
        } else {
            Evidence::Computed
        };
        Ok(Summary {
            game: self.game.clone(),
            ranges: ranges.clone(),
            counts: summary,
            quantity: of,
            method,
            evidence,
        })
    }

    /// Starts the clock for one public call, and returns the meter that all of its steps spend.
    pub(crate) fn begin(&self) -> Meter {
        self.meter.restart(&self.budget);
        self.meter.clone()
    }

    /// Solves a sum on the clock that is running.
    pub(crate) fn solve_sum(
        &mut self,
        parts: &[rules::Position],
        query: engine::Query,
    ) -> Result<(engine::Solution<rules::Position>, Evidence)> {
        let solution =
            laws::solve(&self.game.0, parts, query, self.trusts_conjectures, &self.meter)?;
        let evidence = if solution.method.starts_with("a conjecture") {
            Evidence::Conjectured
        } else {
            Evidence::Computed
        };
        Ok((solution, evidence))
    }

    /// Prepares to answer for scattered positions of a region, on the clock that is running.
    pub(crate) fn lookup(
        &mut self,
        region: &engine::Region,
        quantity: Option<Quantity>,
    ) -> Result<Lookup> {
        let (game, region) =
            (Box::leak(Box::new(self.game.0.clone())), Box::leak(Box::new(region.clone())));
        laws::Lookup::new(game, region, quantity, &self.meter).map(Lookup)
    }
}
