//! Sums of different games.

mod methods;

use std::fmt;
use std::sync::Arc;

use sprague_core::Meter;
use sprague_engine as engine;
use sprague_rules::{self as rules, Play};

use super::{Analysis, Evidence, Query, check_has_value};
use crate::solution::Question;
use crate::{Budget, Error, Game, Position, Quantity, Result, Solution};

/// One part of a sum of different games. It displays as its position.
#[derive(Clone, Debug)]
pub struct Part {
    game: Game,
    position: Position,
}

impl Part {
    /// A position of a game. Parts are of one game if they are given clones of one [`Game`].
    pub fn new(game: &Game, position: Position) -> Self {
        Self { game: game.clone(), position }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The part with its game and its variables named: `nim, n = 3`.
    pub fn describe(&self) -> String {
        format!("{}, {}", self.game.0.source.name(), self.game.describe(&self.position))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position.fmt(f)
    }
}

/// An [`Analysis`] for sums whose parts are of different games. It keeps what it learns about each game.
///
/// ```
/// use sprague::{Game, MixedAnalysis, Part, Query};
///
/// let (kayles, nim) = (Game::named("kayles")?, Game::named("nim")?);
/// let parts = [Part::new(&kayles, kayles.position("10^30")?), Part::new(&nim, nim.position("100")?)];
/// let solution = MixedAnalysis::new().solve(&parts, Query::default())?;
/// assert_eq!((solution.moves()[0].part(), solution.moves()[0].to()[0].to_string()), (1, "1".into()));
/// # Ok::<(), sprague::Error>(())
/// ```
///
/// Under normal play the Grundy values add, and under misère play so do the genera of tame parts. Any other sum
/// is searched as one position.
#[derive(Debug, Default)]
pub struct MixedAnalysis {
    /// One for each game that has been met. They all spend the same meter.
    analyses: Vec<Analysis>,
    budget: Budget,
    trusts_conjectures: bool,
    meter: Meter,
}

/// A sum, as its methods see it.
#[derive(Clone, Copy)]
pub(crate) struct MixedSum<'a> {
    /// For each part, the place of its game among the analyses.
    pub(crate) games: &'a [usize],
    pub(crate) parts: &'a [rules::Position],
}

impl MixedAnalysis {
    /// Starts an analysis that knows nothing yet. It has the default [`Budget`], and trusts no conjecture.
    pub fn new() -> Self {
        Self::default()
    }

    /// Holds each question to this budget, for all the games together.
    #[must_use]
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.set_budget(budget);
        self
    }

    /// Replaces the budget for later questions.
    pub fn set_budget(&mut self, budget: Budget) {
        self.analyses.iter_mut().for_each(|analysis| analysis.set_budget(budget.clone()));
        self.budget = budget;
    }

    /// As for [`Analysis::with_conjectures_trusted`].
    #[must_use]
    pub fn with_conjectures_trusted(mut self, is_trusting: bool) -> Self {
        self.analyses
            .iter_mut()
            .for_each(|analysis| analysis.context.trusts_conjectures = is_trusting);
        Self { trusts_conjectures: is_trusting, ..self }
    }

    /// What in the rules of any of the games is legal but probably a mistake.
    pub fn warnings(&self) -> Vec<String> {
        let written = self.analyses.iter().flat_map(|analysis| analysis.game.warnings());
        written.cloned().chain(self.meter.warning_messages()).collect()
    }

    /// Solves the sum of `parts`.
    ///
    /// # Errors
    ///
    /// As for [`Analysis::solve`], and if there are no parts, or the games do not all end in the same way: under
    /// normal play, under misère play or with a score. A game whose sides differ, or that has a payoff, stands alone.
    pub fn solve(&mut self, parts: &[Part], query: Query) -> Result<Solution<Part>> {
        self.begin();
        self.solve_on_the_clock(parts, query)
    }

    fn solve_on_the_clock(&mut self, parts: &[Part], query: Query) -> Result<Solution<Part>> {
        let meter = self.meter.clone();
        let games = self.admit(parts)?;
        let mut positions = Vec::new();
        for part in parts {
            positions.push(part.position.0.clone());
            part.game.0.check_positions(&positions[positions.len() - 1..], &meter)?;
        }
        if query.quantity == Some(Quantity::Genus) {
            if games.iter().any(|&game| game != games[0]) {
                return Err(Error::input("a genus is computed for the parts of one game"));
            }
            let genus = self.analyses[games[0]].genus_of_sum(&positions)?;
            return Ok(self
                .solve_on_the_clock(parts, query.of(Quantity::Outcome))?
                .with_genus(genus));
        }
        for part in parts {
            part.game.0.quantity(query.quantity)?;
        }
        let outcome_only = query.quantity == Some(Quantity::Outcome);
        let inner_query = engine::Query { outcome_only, listed: query.move_limit, lengths: false };
        let (mut solution, evidence) =
            self.solve_sum(MixedSum { games: &games, parts: &positions }, inner_query)?;
        if query.quantity == Some(Quantity::Grundy) {
            check_has_value(&solution)?;
        }

        let with_game = |engine::Move { part, to, gain, length }| {
            let to = Vec::into_iter(to)
                .map(|left| Part::new(&parts[part].game, Position(left)))
                .collect();
            engine::Move { part, to, gain, length }
        };
        let moves = std::mem::take(&mut solution.moves).into_iter().map(with_game).collect();
        let solution =
            engine::Solution { moves, ..solution.map(|_| unreachable!("the moves are taken")) };
        let question = Question {
            game: None,
            play: parts[0].game.0.play,
            parts: parts.to_vec(),
            query: inner_query,
        };
        Ok(Solution::new(question, solution, evidence, self.warnings()))
    }

    /// Starts the clock for one public call, and returns the meter that all of its steps spend.
    pub(crate) fn begin(&self) -> Meter {
        self.meter.restart(&self.budget);
        self.meter.clone()
    }

    /// The analysis of each game that has been met.
    pub(crate) fn analyses(&self) -> &[Analysis] {
        &self.analyses
    }

    /// The place of each part's game among the analyses. It fails unless the parts can be one sum.
    pub(crate) fn admit(&mut self, parts: &[Part]) -> Result<Vec<usize>> {
        let first =
            &parts.first().ok_or_else(|| Error::input("a sum needs at least one part"))?.game.0;
        let mut places = Vec::new();
        for Part { game, .. } in parts {
            let name = game.0.source.name();
            if let Some(why) = game.0.why_one_part().filter(|_| parts.len() > 1) {
                return Err(Error::input(format!("{name} cannot be in a sum, since {why}")));
            }
            if game.0.play != first.play {
                return Err(Error::input(format!(
                    "the games of a sum must end in the same way, but {} is played {} and {name} {}",
                    first.source.name(),
                    in_words(first.play),
                    in_words(game.0.play)
                )));
            }
            places.push(self.place_of(game));
        }
        Ok(places)
    }

    fn place_of(&mut self, game: &Game) -> usize {
        let is_of_game = |known: &Analysis| Arc::ptr_eq(&known.game.0, &game.0);
        if let Some(place) = self.analyses.iter().position(is_of_game) {
            return place;
        }
        let mut analysis = Analysis::new(game)
            .with_budget(self.budget.clone())
            .with_conjectures_trusted(self.trusts_conjectures);
        analysis.context.meter = self.meter.clone();
        self.analyses.push(analysis);
        self.analyses.len() - 1
    }

    /// Solves a sum on the clock that is running.
    pub(crate) fn solve_sum(
        &mut self,
        sum: MixedSum,
        query: engine::Query,
    ) -> Result<(engine::Solution<rules::Position>, Evidence)> {
        let first = sum.games.first().copied().unwrap_or(0);
        if sum.games.iter().all(|&game| game == first) {
            return self.analyses[first].solve_sum(sum.parts, query);
        }
        methods::solve(&mut self.analyses, sum, query, &self.meter)
    }
}

/// Goes on with all that the analysis has learnt, and with its budget.
impl From<Analysis> for MixedAnalysis {
    fn from(analysis: Analysis) -> Self {
        Self {
            budget: analysis.budget.clone(),
            trusts_conjectures: analysis.context.trusts_conjectures,
            meter: analysis.context.meter.clone(),
            analyses: vec![analysis],
        }
    }
}

fn in_words(play: Play) -> &'static str {
    match play {
        Play::Misere => "misère",
        Play::Scoring => "for a score",
        _ => "normally",
    }
}
