//! The public questions about ranges: their table, and its summary.

use num_bigint::BigInt;
use sprague_core::Meter;
use sprague_engine::{Places, Verdict};
use sprague_rules::Formula;

use super::Analysis;
use super::demand::Fallback;
use crate::ranges::LISTS_OF_PARTS;
use crate::{Error, Outcome, Quantity, Ranges, Result, RowSum, Summary, Table};

const ROWS_BETWEEN_REPORTS: u64 = 1024;

impl Analysis {
    /// Makes a table of `quantity`. With `None` it holds the most that can be had: Grundy values or
    /// scores, and otherwise outcomes.
    ///
    /// Ranges in which a param varies are about [a game of their own](Ranges::game), and only an
    /// analysis of that game keeps what is learnt from them.
    ///
    /// # Errors
    ///
    /// If the ranges do not fit this game or hold none of its positions, the rules fail somewhere in
    /// play, or no method can answer within the budget.
    pub fn table(&mut self, ranges: &Ranges, quantity: Option<Quantity>) -> Result<Table> {
        self.begin();
        let fallback =
            if quantity.is_none() { Fallback::IfValueIsOutOfReach } else { Fallback::Never };
        self.ask_about(ranges, |analysis, ranges| analysis.tabulate(ranges, quantity, fallback))
    }

    /// Counts the outcomes in a table. A proved law needs no table for that, so ranges of numbers may
    /// have any length, unless they have parts or a condition.
    ///
    /// # Errors
    ///
    /// As for [`table`](Self::table).
    pub fn summary(&mut self, ranges: &Ranges, quantity: Option<Quantity>) -> Result<Summary> {
        self.begin();
        self.ask_about(ranges, |analysis, ranges| {
            let fallback = fallback_of_summary(quantity);
            let region = ranges.selection.as_box();
            let Some(region) = region.filter(|_| ranges.selection.condition.is_none()) else {
                return Ok(analysis.tabulate(ranges, quantity, fallback)?.summary());
            };
            let totals = analysis.context.summary(&region, quantity, fallback)?;
            Ok(Summary {
                ranges: ranges.clone(),
                counts: totals.counts,
                quantity: totals.quantity,
                method: totals.method,
                evidence: totals.evidence,
                sum: None,
            })
        })
    }

    /// The same, with the [sum](Summary::sum) of an expression over the rows. It goes through them one by one.
    ///
    /// # Errors
    ///
    /// As for [`table`](Self::table), and if the expression is malformed or fails at some row.
    pub fn summary_with_sum(
        &mut self,
        ranges: &Ranges,
        quantity: Option<Quantity>,
        sum: &RowSum,
    ) -> Result<Summary> {
        let meter = self.begin();
        self.ask_about(ranges, |analysis, ranges| {
            let term = ranges.formula(&sum.term).and_then(Formula::numeric).map_err(|error| {
                let note = if ranges.selection.parts.is_some() { LISTS_OF_PARTS } else { "" };
                Error::new(error.kind(), format!("--sum: {error}{note}"))
            })?;
            super::selections::check_can_be_visited(&ranges.selection, "--sum")?;
            let table = analysis.tabulate(ranges, quantity, fallback_of_summary(quantity))?;
            let total = add_up(&table, &term, sum.is_over_losses, &meter)?;
            Ok(Summary { sum: Some((sum.clone(), total)), ..table.summary() })
        })
    }

    /// Puts a question to the analysis of the ranges' game, on the clock that is running. That is this
    /// one, unless the ranges make variables of some params.
    pub(crate) fn ask_about<T>(
        &mut self,
        ranges: &Ranges,
        question: impl FnOnce(&mut Self, &Ranges) -> Result<T>,
    ) -> Result<T> {
        let ranges = ranges.in_game(&self.game)?;
        self.ask_about_game(&ranges.game, |analysis| question(analysis, &ranges))
    }

    pub(super) fn tabulate(
        &mut self,
        ranges: &Ranges,
        quantity: Option<Quantity>,
        fallback: Fallback,
    ) -> Result<Table> {
        let places = Places::of(&ranges.selection);
        let (table, evidence) = self.context.table_of_places(&places, quantity, fallback)?;
        Ok(Table { ranges: ranges.clone(), places, table, evidence, warnings: self.warnings() })
    }
}

fn fallback_of_summary(wanted: Option<Quantity>) -> Fallback {
    if wanted.is_none() { Fallback::IfValueIsSlow } else { Fallback::Never }
}

fn add_up(table: &Table, term: &Formula, is_over_losses: bool, meter: &Meter) -> Result<BigInt> {
    let evaluator = &mut term.evaluator(meter);
    let is_counted = |verdict: Verdict| !is_over_losses || verdict.outcome() == Outcome::Loss;
    let mut total = BigInt::ZERO;
    for (done, (parts, _)) in (0..).zip(table.rows_where(is_counted)) {
        if done % ROWS_BETWEEN_REPORTS == 0 {
            meter.progress(done, None, "rows")?;
        }
        meter.spend(Places::work_of(&parts))?;
        total += term
            .number(&parts, evaluator)
            .map_err(|error| if error.is_about_budget() { error } else { error.within("--sum") })?;
    }
    Ok(total)
}
