//! The check of a program against a statement, on whole inputs.

use std::cell::RefCell;

use super::checker::Checker;
use super::program::{OUTPUT_LIMIT, Program};
use super::report::Report;
use super::target::Target;
use crate::statement::{Maker, Statement, Test};
use crate::{Evidence, Result};

/// A target is shared while cases are run, though only the thread that started the check uses it.
struct Inputs<'s>(RefCell<Maker<'s>>);

impl Target for Inputs<'_> {
    type Case = Test;

    // The solver learns from each answer. A larger batch would hold more long inputs at once.
    const BATCH: Option<usize> = Some(4);

    fn input(&self, test: &Test) -> Result<String> {
        Ok(test.text.clone())
    }

    fn expected(&self, test: &Test) -> Result<String> {
        Ok(test.expected.clone())
    }

    fn smaller(&self, test: &Test, skip: usize) -> impl Iterator<Item = Option<Test>> {
        let edits = self.0.borrow().edits(test);
        edits.into_iter().skip(skip).map(move |edit| self.0.borrow_mut().after(test, &edit))
    }
}

impl Checker {
    /// Tests a program on inputs in the format of a statement, within its budget: tiny ones, random ones of
    /// rising size, and the largest. If the limits are out of reach it tests what it can, and the report
    /// has a [shortfall](Report::shortfall).
    ///
    /// ```
    /// use sprague::Game;
    /// use sprague::check::Checker;
    /// use sprague::statement::Statement;
    ///
    /// let game = Game::parse("position n; move n - k for k in 1..3; read n in 1..10**9; print wins")?;
    /// let report = Checker::new().check_statement(&Statement::of(&game)?, &|_input: &str| "1".to_string())?;
    /// assert_eq!(report.counterexample().unwrap().input(), "4\n");
    /// # Ok::<(), sprague::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no input keeps to the limits, the rules fail somewhere in play, the program cannot be run, or the
    /// budget runs out before a failure is found.
    pub fn check_statement(&self, statement: &Statement, program: &impl Program) -> Result<Report> {
        let meter = &statement.begin();
        let mut maker = Maker::new(statement, self.seed, meter)?;
        // A program may spend a few more bytes on a line than the answer does.
        maker.most_output = OUTPUT_LIMIT / 2;
        let sizes = maker.limits.of_check(self.count, self.seed);
        let inputs = Inputs(RefCell::new(maker));
        let (mut obstacle, mut evidence) = (None, Vec::new());
        let tests = sizes.map_while(|size| {
            inputs.0.borrow_mut().test(size).map_err(|error| obstacle = Some(error)).ok()
        });
        let tests =
            tests.filter(|test| !test.is_repeat).inspect(|test| evidence.push(test.evidence));
        let scorecard = self.run(&inputs, tests, program, meter)?;
        if let (None, Some(obstacle)) = (&scorecard.failure, obstacle) {
            return Err(obstacle);
        }
        let of_failure = scorecard.failure.as_ref().map(|failure| failure.case.evidence);
        let evidence = evidence[..scorecard.passed]
            .iter()
            .copied()
            .chain(of_failure)
            .fold(Evidence::Computed, Evidence::and);
        let shortfall = inputs.0.borrow().shortfall().filter(|_| scorecard.failure.is_none());
        let warnings = meter.warning_messages();
        Ok(Report { evidence, shortfall, warnings, ..self.report(scorecard, |_| None) })
    }
}
