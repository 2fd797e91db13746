//! The check of a game's ranges. A box has one table or law, and any other position is solved on its own.

use num_traits::ToPrimitive;
use sprague_core::Meter;
use sprague_engine::{Domain, Places, Region};
use sprague_rules::Formula;

use super::checker::Checker;
use super::positions::Positions;
use super::program::Program;
use super::report::Report;
use super::solved::{Cases, Solved};
use super::template::Template;
use super::words::{OutcomeWords, no_word_for_draws};
use crate::analysis::Lookup;
use crate::{Analysis, Error, ErrorKind, Evidence, Position, Quantity, Ranges, Result};

/// A box with more settings of its params than this, and more positions than the next, is not worth
/// a table or a law for each setting. The check draws only a few of them.
const MOST_SETTINGS: u64 = 1000;
const MOST_POSITIONS_OF_MANY_SETTINGS: u64 = 10_000_000;

/// One check, with ranges and a template that are for the game of the analysis that it is run with.
pub(super) struct GameCheck<'a> {
    pub(super) checker: &'a Checker,
    pub(super) ranges: &'a Ranges,
    pub(super) template: &'a Template,
    pub(super) words: Option<&'a OutcomeWords>,
    pub(super) program: &'a dyn Program,
    pub(super) meter: &'a Meter,
}

impl GameCheck<'_> {
    pub(super) fn run(&self, analysis: &mut Analysis) -> Result<Report> {
        let selection = &self.ranges.selection;
        let condition = selection.checked_condition(&self.ranges.game.0)?;
        if let Some(region) = selection.as_box()
            && !self.has_too_many_settings()
        {
            // The cause of an error may lie where the condition or the drawn params never lead.
            let may_avoid_errors = condition.is_some() || selection.params > 0;
            match self.right_answers(analysis, &region) {
                Ok(lookup) => return self.run_on_box(&region, lookup, condition.as_ref()),
                Err(error) if error.is_about_budget() || !may_avoid_errors => return Err(error),
                Err(_) => {}
            }
        }
        self.run_on_each(analysis, condition.as_ref())
    }

    fn has_too_many_settings(&self) -> bool {
        let selection = &self.ranges.selection;
        let counts = selection.domains[..selection.params].iter().map(Domain::count);
        counts.fold(1, u64::saturating_mul) > MOST_SETTINGS
            && Places::of(selection).count() > MOST_POSITIONS_OF_MANY_SETTINGS
    }

    /// Prepares the answers for a box: only the outcomes if there are words for them.
    fn right_answers(&self, analysis: &mut Analysis, region: &Region) -> Result<Lookup> {
        let (quantity, advice) = match self.words {
            Some(_) => (Some(Quantity::Outcome), "narrow the range"),
            None => (None, "narrow the range, or check only who wins, with --win and --loss"),
        };
        let lookup = analysis.lookup(region, quantity).map_err(|error| match error.kind() {
            ErrorKind::OutOfReach => Error::out_of_reach(format!("{error}; {advice}")),
            _ => error,
        })?;
        if self.words.is_some_and(|words| !words.has_draw()) && lookup.has_draws() {
            return Err(no_word_for_draws());
        }
        Ok(lookup)
    }

    fn run_on_box(
        &self,
        region: &Region,
        lookup: Lookup,
        condition: Option<&Formula>,
    ) -> Result<Report> {
        let Self { checker, ranges, template, words, program, meter } = *self;
        let game = &ranges.game.0;
        let evidence = lookup.evidence();
        let positions = Positions { game, region, condition, lookup, template, words, meter };
        let (cases, missing) = positions.cases(checker.seed, checker.count)?;
        if cases.is_empty() {
            meter.check()?;
            return Err(Error::input("no position of the game was found in this range"));
        }
        let scorecard = checker.run(&positions, cases.into_iter(), program, meter)?;
        let report = checker.report(scorecard, |case| Some(self.described(vec![case])));
        let warnings = self.warnings(if condition.is_some() { missing } else { 0 }, &report);
        let is_exhaustive = positions.is_tried_whole(checker.count);
        Ok(Report { is_exhaustive, evidence, warnings, ..report })
    }

    fn run_on_each(&self, analysis: &mut Analysis, condition: Option<&Formula>) -> Result<Report> {
        let Self { checker, ranges, template, words, program, meter } = *self;
        self.check_parts_fit_in_lists()?;
        let target = Solved::new(analysis, ranges, condition, template, words, meter)?;
        let mut cases = Cases::new(&target, checker.seed, checker.count)?;
        let scorecard = checker.run(&target, &mut cases, program, meter)?;
        if scorecard.failure.is_none()
            && let Some(error) = cases.take_error(scorecard.passed)
        {
            return Err(error);
        }
        let of_failure = scorecard.failure.as_ref().map(|failure| failure.case.evidence());
        let of_each = cases.evidence[..scorecard.passed].iter().copied().chain(of_failure);
        let evidence = of_each.fold(Evidence::Computed, Evidence::and);
        let report = checker.report(scorecard, |case| Some(self.described(case.parts)));
        let warnings = self.warnings(cases.missing, &report);
        Ok(Report { is_exhaustive: cases.is_exhaustive, evidence, warnings, ..report })
    }

    /// The template shows the parts of a sum as lists, whose items have 64 bits.
    fn check_parts_fit_in_lists(&self) -> Result<()> {
        let selection = &self.ranges.selection;
        for (variable, first, last) in selection.number_ranges() {
            if selection.parts.is_some() && (first.to_i64().is_none() || last.to_i64().is_none()) {
                let name = &self.ranges.game.0.variables[variable].name;
                return Err(Error::input(format!(
                    "with --parts, the numbers of an input must fit in 64 bits, but `{name}` passes that"
                )));
            }
        }
        Ok(())
    }

    fn described(&self, parts: Vec<sprague_rules::Position>) -> (Vec<Position>, String) {
        let description = self.ranges.describe(&parts);
        (parts.into_iter().map(Position).collect(), description)
    }

    /// A pass says less than it seems to if some random inputs are `missing`.
    fn warnings(&self, missing: u32, report: &Report) -> Vec<String> {
        if missing == 0 || report.counterexample().is_some() {
            return Vec::new();
        }
        let count = self.checker.count;
        vec![format!(
            "only {} of the {count} random inputs could be drawn, since so few positions of these \
             ranges are in the game and meet any --where",
            count - missing
        )]
    }
}
