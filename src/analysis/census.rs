//! The summary of more positions than could be listed: from a law's automaton, or for sums from a histogram of
//! the values of their parts.

use num_bigint::BigInt;
use sprague_core::wording::counted;
use sprague_core::{Error, Nimber, Quantity, Result, Work};
use sprague_engine::{Domain, PartCounts, Places, Selection, Summary, Verdict};
use sprague_kernels::xor_sums::{MOST_VALUES, Sums, Tally};
use sprague_laws::Polynomial;
use sprague_laws::valuation::Census;
use sprague_rules::Formula;

use super::demand::{Demand, Fallback, Reading};
use super::methods::Found;
use super::questions::Context;
use super::regions::{Totals, quantity_from};
use super::selections::check_can_be_visited;

/// The work of listing one position. A law gets this fraction of the work of listing them all.
const LISTING_WORK: Work = 400;
const LAW_SHARE: Work = 2;
/// The values of at most this many single parts are read from their table before a law is tried.
const MOST_PARTS_TABULATED: u64 = 1 << 22;

/// What is asked about a selection.
pub(super) struct Count<'a> {
    pub(super) selection: &'a Selection,
    pub(super) wanted: Option<Quantity>,
    pub(super) fallback: Fallback,
    /// An expression to add up, and whether that is only over the losses.
    pub(super) term: Option<(&'a Formula, bool)>,
}

/// The totals, with the sum of the term. That is 0 if there is none.
type Counted = (Totals, BigInt);

/// The positions of a box with the automaton of their law, and what that rests on.
struct Lawful {
    census: Census,
    totals: Totals,
}

/// The tally of the single parts of each value.
struct Histogram {
    tallies: Vec<Tally>,
    /// What the term has once for a whole sum. The weights are still those of sums of one part, and include it.
    constant: BigInt,
    /// Its last value is that of the last part.
    totals: Totals,
}

impl Context {
    /// Counts a selection without listing it. `None` if that cannot be done, or would be no quicker.
    pub(super) fn count(&mut self, count: &Count) -> Result<Option<Counted>> {
        let (game, selection) = (self.knowledge.game.clone(), count.selection);
        let condition = selection.checked_condition(&game)?;
        let can_be_listed = check_can_be_visited(selection, "").is_ok();
        let allowance = Places::of(selection).count().saturating_mul(LISTING_WORK / LAW_SHARE);
        let meter = self.meter.clone();
        let counted = meter.attempt(if can_be_listed { allowance } else { Work::MAX }, || {
            match &selection.parts {
                None => self.count_box(count, condition.as_ref()),
                Some(parts) if game.has_grundy_values() => {
                    self.count_sums(count, parts, condition.as_ref())
                }
                Some(_) => Ok(None),
            }
        });
        match counted {
            Err(error) if can_be_listed && !error.is_about_budget() => Ok(None),
            // Listing says best why there are no positions.
            counted => {
                Ok(counted?.flatten().filter(|(totals, _)| totals.counts != Summary::default()))
            }
        }
    }

    fn count_box(&mut self, count: &Count, condition: Option<&Formula>) -> Result<Option<Counted>> {
        let Some(term) = polynomial(count, 1) else { return Ok(None) };
        let Some(Lawful { census, totals }) =
            self.lawful(count.selection, count.wanted, count.fallback, condition)?
        else {
            return Ok(None);
        };
        let counts = census.summary(totals.quantity, &self.meter)?;
        Ok(Some((
            Totals { counts, ..totals },
            census.sum(&term, count.is_over_losses(), &self.meter)?,
        )))
    }

    /// The single parts of a selection that meet a condition, if they have a law that automata can express.
    fn lawful(
        &mut self,
        selection: &Selection,
        wanted: Option<Quantity>,
        fallback: Fallback,
        condition: Option<&Formula>,
    ) -> Result<Option<Lawful>> {
        let (game, meter) = (self.knowledge.game.clone(), self.meter.clone());
        let Some(region) = selection.box_of_parts() else { return Ok(None) };
        let quantity = game.quantity(wanted)?;
        let fallback = if quantity == Quantity::Grundy { fallback } else { Fallback::Never };
        let Some(demand) =
            Demand::of_region(&game, &region, quantity, fallback, Reading::FewPositions, &meter)?
        else {
            return Ok(None);
        };
        self.slips.look_from_region(&game, &region, &meter);
        let too_many = Error::out_of_reach(
            "these are too many positions to go through, and no law of them was proved",
        );
        let found = self.find::<()>(Err(too_many), Some(demand), None, false)?;
        let (evidence, Found::Valuation(law)) = (found.evidence(), found) else { return Ok(None) };
        let Some(mut census) = law.census(&region, &meter)? else { return Ok(None) };
        if let Some((rules, condition)) = condition.map(|condition| condition.written_out(1)) {
            census = census.meeting(&rules, &condition, &meter)?;
        }
        let (quantity, method) = (quantity_from(&*law, wanted), law.method());
        Ok(Some(Lawful {
            census,
            totals: Totals { counts: Summary::default(), quantity, method, evidence },
        }))
    }

    fn count_sums(
        &mut self,
        count: &Count,
        parts: &PartCounts,
        condition: Option<&Formula>,
    ) -> Result<Option<Counted>> {
        let selection = count.selection;
        // The parts of one sum share their params.
        if selection.domains[..selection.params].iter().any(|domain| Domain::count(domain) != 1) {
            return Ok(None);
        }
        let (of_whole, of_part) = match condition {
            Some(condition) if condition.is_about_sum() => (Some(condition), None),
            _ => (None, condition),
        };
        let singles = Selection {
            parts: None,
            condition: of_part.and(selection.condition.clone()),
            ..selection.clone()
        };
        let has_histogram =
            of_whole.is_none() && count.term.is_none_or(|(term, _)| term.is_additive());
        let tabulates_first = has_histogram && Places::of(&singles).count() <= MOST_PARTS_TABULATED;
        if tabulates_first && let Some(histogram) = self.histogram_by_table(&singles, count)? {
            return self.count_by_histogram(histogram, count, parts).map(Some);
        }
        let lawful = self.lawful(&singles, Some(Quantity::Grundy), Fallback::Never, of_part);
        if let Ok(Some(lawful)) = &lawful
            && selection.params == 0
        {
            if has_histogram && let Some(histogram) = self.histogram_by_law(lawful, count)? {
                return self.count_by_histogram(histogram, count, parts).map(Some);
            }
            if let Some(counted) = self.count_by_automaton(lawful, count, parts, of_whole)? {
                return Ok(Some(counted));
            }
        }
        match lawful {
            Err(error) if error.is_about_budget() => Err(error),
            _ if has_histogram && check_can_be_visited(&singles, "").is_ok() => {
                if tabulates_first {
                    // The table has shown already that the values are too large.
                    return Ok(None);
                }
                let histogram = self.histogram_by_table(&singles, count)?;
                histogram
                    .map(|histogram| self.count_by_histogram(histogram, count, parts))
                    .transpose()
            }
            lawful => lawful.map(|_| None),
        }
    }

    /// `None` if the values are too large.
    fn histogram_by_table(
        &mut self,
        singles: &Selection,
        count: &Count,
    ) -> Result<Option<Histogram>> {
        let (game, places) = (self.knowledge.game.clone(), Places::of(singles));
        let (table, evidence) =
            self.table_of_places(&places, Some(Quantity::Grundy), Fallback::Never)?;
        let counts = table.summary();
        let Some(largest) = counts
            .largest
            .as_ref()
            .and_then(|largest| usize::try_from(largest).ok())
            .filter(|&largest| largest < MOST_VALUES)
        else {
            return Ok(None);
        };
        let mut tallies = vec![Tally::default(); largest + 1];
        let mut term = count.term.map(|(term, _)| (term, term.evaluator(&self.meter)));
        let mut constant = None;
        for (part, verdict) in places.rows(&table, &game, |_| true) {
            self.meter.spend(Places::work_of(&part))?;
            let tally = &mut tallies[verdict.grundy().unwrap_or_default().get() as usize];
            tally.count += 1;
            if let Some((term, evaluator)) = &mut term {
                let alone = term.number(&part, evaluator)?;
                if constant.is_none() {
                    constant = Some(
                        2 * &alone - term.number(&[&part[..], &part[..]].concat(), evaluator)?,
                    );
                }
                tally.weight += alone;
            }
        }
        let totals = Totals { counts, quantity: Quantity::Grundy, method: table.method, evidence };
        Ok(Some(Histogram { tallies, constant: constant.unwrap_or_default(), totals }))
    }

    fn histogram_by_law(
        &self,
        Lawful { census, totals }: &Lawful,
        count: &Count,
    ) -> Result<Option<Histogram>> {
        let (Some(alone), Some(twice)) = (polynomial(count, 1), polynomial(count, 2)) else {
            return Ok(None);
        };
        let Some(tallies) = census.histogram(&alone, &self.meter)? else { return Ok(None) };
        let totals =
            Totals { counts: census.summary(Quantity::Grundy, &self.meter)?, ..totals.clone() };
        Ok(Some(Histogram { tallies, constant: 2 * alone.constant() - twice.constant(), totals }))
    }

    fn count_by_histogram(
        &self,
        histogram: Histogram,
        count: &Count,
        parts: &PartCounts,
    ) -> Result<Counted> {
        let Histogram { mut tallies, constant, totals } = histogram;
        tallies.iter_mut().for_each(|tally| tally.weight -= &constant * &tally.count);
        let sums = Sums { parts: parts.counts.clone(), is_unordered: parts.is_unordered };
        let [all, losses] = sums.tally(&tallies, &self.meter)?;
        let quantity = count.wanted.unwrap_or(Quantity::Grundy);
        // The last sum has the last part again and again.
        let last = totals
            .counts
            .last
            .and_then(Verdict::grundy)
            .map(|value| if parts.counts.end() % 2 == 1 { value } else { Nimber::default() });
        let (last, largest) = match quantity {
            Quantity::Grundy => (
                last.map(Verdict::Grundy),
                sums.largest_value(&tallies, &self.meter)?.map(BigInt::from),
            ),
            _ => (last.map(|value| Verdict::Outcome(value.outcome())), None),
        };
        let counts = Summary {
            wins: &all.count - &losses.count,
            losses: losses.count.clone(),
            draws: BigInt::ZERO,
            largest,
            last,
        };
        let summed = if count.is_over_losses() { losses } else { all };
        let singles = counted(tallies.iter().map(|tally| &tally.count).sum::<BigInt>(), "part");
        let method = format!("the histogram of the values of {singles}, from {}", totals.method);
        Ok((Totals { counts, quantity, method, ..totals }, summed.weight + constant * summed.count))
    }

    /// Counts with an automaton that reads all the parts of a sum at once.
    fn count_by_automaton(
        &self,
        lawful: &Lawful,
        count: &Count,
        parts: &PartCounts,
        condition: Option<&Formula>,
    ) -> Result<Option<Counted>> {
        let (meter, quantity) = (&self.meter, count.wanted.unwrap_or(Quantity::Grundy));
        let (mut counts, mut sum, mut largest_values) =
            (Summary::default(), BigInt::ZERO, Vec::new());
        // The longest sums come first, since they are the likeliest to be out of reach.
        for part_count in parts.counts.clone().rev() {
            let Some(mut sums) = lawful.census.of_sums(part_count, parts.is_unordered, meter)?
            else {
                return Ok(None);
            };
            let Some(term) = polynomial(count, part_count) else { return Ok(None) };
            if let Some((rules, condition)) =
                condition.map(|condition| condition.written_out(part_count))
            {
                sums = sums.meeting(&rules, &condition, meter)?;
            }
            let own = sums.summary(quantity, meter)?;
            if own != Summary::default() {
                counts.last = if largest_values.is_empty() { own.last } else { counts.last };
                largest_values.push(own.largest);
            }
            counts.wins += own.wins;
            counts.losses += own.losses;
            sum += sums.sum(&term, count.is_over_losses(), meter)?;
        }
        counts.largest =
            largest_values.into_iter().collect::<Option<Vec<_>>>().into_iter().flatten().max();
        Ok(Some((Totals { counts, quantity, ..lawful.totals.clone() }, sum)))
    }
}

impl Count<'_> {
    fn is_over_losses(&self) -> bool {
        self.term.is_some_and(|(_, is_over_losses)| is_over_losses)
    }
}

/// The term for sums of so many parts, if it is a polynomial. With no term that is zero.
fn polynomial(count: &Count, parts: usize) -> Option<Polynomial> {
    let Some((term, _)) = count.term else { return Some(Polynomial::default()) };
    let (rules, expr) = term.written_out(parts);
    Polynomial::of(&rules, &expr)
}
