//! The settings of a check, and its kinds.

use std::time::Duration;

use sprague_core::Meter;

use super::game::GameCheck;
use super::program::Program;
use super::report::{Counterexample, Report};
use super::runner::{Runner, Scorecard};
use super::shrink::shrink;
use super::target::Target;
use super::template::Template;
use super::words::OutcomeWords;
use crate::contest::Problem;
use crate::{Analysis, Budget, Error, Evidence, Position, Ranges, Result};

/// Tests programs. An output is right if its words are, however they are spaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checker {
    pub(super) seed: u64,
    pub(super) count: u32,
    run_limit: Duration,
    compares_lines: bool,
}

impl Default for Checker {
    fn default() -> Self {
        Self { seed: 1, count: 200, run_limit: Duration::from_secs(10), compares_lines: false }
    }
}

impl Checker {
    /// A checker that draws 200 random inputs from seed 1, and gives each run ten seconds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws the random inputs from this seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tries this many random inputs, beside the small ones and those at the edges.
    #[must_use]
    pub fn with_count(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// Fails a run that takes longer than this.
    #[must_use]
    pub fn with_run_limit(self, run_limit: Duration) -> Self {
        Self { run_limit, ..self }
    }

    /// Says whether an output must also break its lines where the right one does. Spaces within a line, and
    /// empty lines at the end, are still free.
    #[must_use]
    pub fn with_strict_lines(self, compares_lines: bool) -> Self {
        Self { compares_lines, ..self }
    }

    /// Tests a program for a contest problem: on small inputs, edge cases, random ones and the largest.
    ///
    /// # Errors
    ///
    /// If the program cannot be run, or the budget runs out before a failure is found.
    pub fn check_problem(
        &self,
        problem: Problem,
        program: &impl Program,
        budget: &Budget,
    ) -> Result<Report> {
        let cases = problem.check_inputs(self.seed, self.count.into());
        let scorecard = self.run(&problem, cases, program, &Meter::start(budget))?;
        Ok(self.report(scorecard, |_| None))
    }

    /// Tests a program on positions of a game, within the budget of the analysis.
    ///
    /// The program must print one of the `words`. Without them it must print the value that a table
    /// has: a Grundy value, the mover's total, or `win`, `loss` or `draw`.
    ///
    /// ```
    /// use sprague::check::{Checker, OutcomeWords, Template};
    /// use sprague::{Analysis, Game, Ranges};
    ///
    /// let game = Game::named("half")?;
    /// let report = Checker::new().check_game(
    ///     &mut Analysis::new(&game),
    ///     &Ranges::parse(&game, &["2..100"])?,
    ///     &Template::parse(&game, r"{n}\n")?,
    ///     Some(&OutcomeWords::new("First", "Second")?),
    ///     &|_input: &str| "First".to_string(),
    /// )?;
    /// assert_eq!(report.counterexample().unwrap().position(), Some(&game.position("3")?));
    /// # Ok::<(), sprague::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a right answer is out of reach and no smaller input has failed, the ranges have a draw that has no word, the program
    /// cannot be run, or the budget runs out before a failure is found.
    pub fn check_game(
        &self,
        analysis: &mut Analysis,
        ranges: &Ranges,
        template: &Template,
        words: Option<&OutcomeWords>,
        program: &impl Program,
    ) -> Result<Report> {
        let meter = &analysis.begin();
        if !template.is_for(analysis.game()) {
            return Err(Error::input("the template was made for another game"));
        }
        analysis.ask_about(ranges, |analysis, ranges| {
            let template = &template.read_again_for(ranges)?;
            GameCheck { checker: self, ranges, template, words, program, meter }.run(analysis)
        })
    }

    /// Runs the cases, and shrinks the first that fails.
    pub(super) fn run<T: Target>(
        &self,
        target: &T,
        cases: impl Iterator<Item = T::Case>,
        program: &dyn Program,
        meter: &Meter,
    ) -> Result<Scorecard<T::Case>> {
        let runner = Runner {
            target,
            program,
            run_limit: self.run_limit,
            compares_lines: self.compares_lines,
            meter,
        };
        let mut scorecard = runner.first_failure(cases, "inputs")?;
        scorecard.failure = scorecard.failure.map(|failure| shrink(&runner, failure));
        Ok(scorecard)
    }

    /// `position` gives the parts behind a failing case and their description, if it has any.
    pub(super) fn report<Case>(
        &self,
        scorecard: Scorecard<Case>,
        position: impl FnOnce(Case) -> Option<(Vec<Position>, String)>,
    ) -> Report {
        Report {
            counterexample: scorecard.failure.map(|failure| Counterexample {
                position: position(failure.case),
                input: failure.input,
                expected: failure.expected,
                run: failure.run,
            }),
            passed: scorecard.passed as u64,
            slowest: scorecard.slowest,
            is_exhaustive: false,
            evidence: Evidence::Computed,
            shortfall: None,
            warnings: Vec::new(),
            seed: self.seed,
            run_limit: self.run_limit,
        }
    }
}
