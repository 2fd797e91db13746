//! The public questions about ranges: their table, and its summary.

use num_bigint::BigInt;
use sprague_core::Meter;
use sprague_engine::{Axis, Places, Verdict};
use sprague_rules::Formula;

use super::Analysis;
use super::census::Count;
use super::demand::Fallback;
use super::regions::Totals;
use crate::ranges::LISTS_OF_PARTS;
use crate::{Error, Outcome, Quantity, Ranges, Result, RowSum, Summary, Table};

/// So few positions are listed in a moment, which also shows any error in the rules at them.
const MOST_ALWAYS_LISTED: u64 = 100_000;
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

    /// Counts the outcomes in a table. That needs no table if a law can count the positions, or if they are
    /// sums, which are counted from the values of their parts. The ranges may then have any length.
    ///
    /// # Errors
    ///
    /// As for [`table`](Self::table).
    pub fn summary(&mut self, ranges: &Ranges, quantity: Option<Quantity>) -> Result<Summary> {
        self.begin();
        let quantity = self.counted_quantity(quantity)?;
        self.ask_about(ranges, |analysis, ranges| {
            let fallback = fallback_of_summary(quantity);
            let region = ranges.selection.as_box().filter(|_| ranges.selection.condition.is_none());
            let is_plain_box =
                region.as_ref().is_some_and(|region| !region.0.contains(&Axis::Default));
            let count =
                Count { selection: &ranges.selection, wanted: quantity, fallback, term: None };
            if !is_plain_box && let Some((totals, _)) = analysis.count_if_many(&count)? {
                return Ok(summary_of(ranges, totals));
            }
            match region {
                Some(region) => {
                    Ok(summary_of(ranges, analysis.context.summary(&region, quantity, fallback)?))
                }
                None => Ok(analysis.tabulate(ranges, quantity, fallback)?.summary()),
            }
        })
    }

    /// The same, with the [sum](Summary::sum) of an expression over the rows. It goes through them one by one,
    /// unless the expression is a polynomial, or has a term for each part of a sum.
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
        let quantity = self.counted_quantity(quantity)?;
        self.ask_about(ranges, |analysis, ranges| {
            let term = ranges.formula(&sum.term).and_then(Formula::numeric).map_err(|error| {
                let note = if ranges.selection.parts.is_some() { LISTS_OF_PARTS } else { "" };
                Error::new(error.kind(), format!("--sum: {error}{note}"))
            })?;
            let (selection, fallback) = (&ranges.selection, fallback_of_summary(quantity));
            let count = Count {
                selection,
                wanted: quantity,
                fallback,
                term: Some((&term, sum.is_over_losses)),
            };
            if let Some((totals, total)) = analysis.count_if_many(&count)? {
                return Ok(Summary {
                    sum: Some((sum.clone(), total)),
                    ..summary_of(ranges, totals)
                });
            }
            super::selections::check_can_be_visited(selection, "--sum")?;
            let table = analysis.tabulate(ranges, quantity, fallback)?;
            let total = add_up(&table, &term, sum.is_over_losses, &meter)?;
            Ok(Summary { sum: Some((sum.clone(), total)), ..table.summary() })
        })
    }

    /// A summary has no use for a genus but its outcome.
    fn counted_quantity(&self, wanted: Option<Quantity>) -> Result<Option<Quantity>> {
        if wanted != Some(Quantity::Genus) {
            return Ok(wanted);
        }
        super::genus::check_has_genus(&self.game.0)?;
        Ok(Some(Quantity::Outcome))
    }

    fn count_if_many(&mut self, count: &Count) -> Result<Option<(Totals, BigInt)>> {
        if Places::of(count.selection).count() <= MOST_ALWAYS_LISTED {
            Ok(None)
        } else {
            self.context.count(count)
        }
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
        if quantity == Some(Quantity::Genus) {
            return self.tabulate_genus(ranges);
        }
        let places = Places::of(&ranges.selection);
        let (table, evidence) = self.context.table_of_places(&places, quantity, fallback)?;
        Ok(Table {
            ranges: ranges.clone(),
            places,
            table,
            genera: None,
            evidence,
            warnings: self.warnings(),
        })
    }
}

fn summary_of(ranges: &Ranges, Totals { counts, quantity, method, evidence }: Totals) -> Summary {
    Summary { ranges: ranges.clone(), counts, quantity, method, evidence, sum: None }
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
