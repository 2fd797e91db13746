//! The table of any selection: a box that a condition thins out, or lists, texts and sums.

use sprague_core::{Error, Meter, Quantity, Result};
use sprague_engine::{Job, Places, Region, Selection, Table, Verdict};
use sprague_laws::valuation::Valuation;
use sprague_rules::{Evaluator, Formula, Position};

use super::demand::{Demand, Fallback, Reading};
use super::evidence::Evidence;
use super::methods::Found;
use super::questions::Context;
use super::regions::quantity_from;

/// Computing an expression at this many positions takes a quarter of an hour.
const MOST_VISITED: u64 = 1 << 32;
/// Slips in the rules are looked for from this many of the positions, evenly spaced.
const STARTS_FOR_SLIPS: u64 = 8;

/// Fails if there are too many positions for `option` to look at each.
pub(super) fn check_can_be_visited(selection: &Selection, option: &str) -> Result<()> {
    let places = Places::of(selection);
    if selection.as_box().is_none() {
        places.check_can_be_listed()
    } else if places.count() > MOST_VISITED {
        Err(Error::out_of_reach(format!(
            "{option} goes through the positions one by one, and these ranges have more than 2^32; \
             narrow them"
        )))
    } else {
        Ok(())
    }
}

impl Context {
    pub(super) fn table_of_places(
        &mut self,
        places: &Places,
        wanted: Option<Quantity>,
        fallback: Fallback,
    ) -> Result<(Table, Evidence)> {
        let condition = places.selection().checked_condition(&self.knowledge.game)?;
        let (table, evidence) = match (places.selection().as_box(), &condition) {
            (Some(region), None) => return self.table(&region, wanted, fallback),
            (Some(region), Some(condition)) => {
                self.thinned_table(&region, places, condition, wanted, fallback)?
            }
            (None, _) => self.listed_table(places, condition.as_ref(), wanted)?,
        };
        if places.rows(&table, &self.knowledge.game, |_| true).next().is_none() {
            return Err(self.nothing_selected(places)?);
        }
        Ok((table, evidence))
    }

    /// Makes the table of the whole box, which has the quickest methods, and keeps what meets the condition.
    fn thinned_table(
        &mut self,
        region: &Region,
        places: &Places,
        condition: &Formula,
        wanted: Option<Quantity>,
        fallback: Fallback,
    ) -> Result<(Table, Evidence)> {
        check_can_be_visited(places.selection(), "--where")?;
        let (whole, evidence) = match self.table(region, wanted, fallback) {
            // The cause may lie at a position that the condition leaves out.
            Err(error) if !error.is_about_budget() && places.check_can_be_listed().is_ok() => {
                return self.listed_table(places, Some(condition), wanted);
            }
            found => found?,
        };
        let read = |place: &[u64], _: &[Position]| Ok::<_, Error>(whole.get(place));
        let game = &self.knowledge.game;
        let mut table = places.fill(game, Some(condition), whole.quantity, &self.meter, read)?;
        table.method = whole.method;
        Ok((table, evidence))
    }

    /// Asks for the verdict of each position in turn.
    fn listed_table(
        &mut self,
        places: &Places,
        condition: Option<&Formula>,
        wanted: Option<Quantity>,
    ) -> Result<(Table, Evidence)> {
        places.check_can_be_listed()?;
        let game = self.knowledge.game.clone();
        self.look_for_slips(places);
        // Parts can be added only by their values, whatever is wanted of the whole.
        let has_sums = places.selection().most_parts() > 1;
        let needed = if has_sums { Quantity::Grundy } else { game.quantity(wanted)? };
        let region = places.selection().box_of_parts();
        let demand = match &region {
            Some(region) => {
                let (fallback, reading) = (Fallback::Never, Reading::EveryPosition);
                Demand::of_region(&game, region, needed, fallback, reading, &self.meter)?
            }
            None => None,
        };
        let job = Job::tabulate_places(&game, places, condition, wanted, &self.meter);
        let found = self.find(job, demand, region.as_ref(), has_sums)?;
        let evidence = found.evidence();
        let law = match found {
            Found::Computed(table) => return Ok((table, evidence)),
            Found::Valuation(law) => law,
        };
        let quantity = quantity_from(&*law, wanted);
        let mut table = places.fill(&game, condition, quantity, &self.meter, |_, parts| {
            verdict_of_sum(&*law, parts, quantity, &self.meter).map(Some)
        })?;
        table.method = law.method();
        Ok((table, evidence))
    }

    fn look_for_slips(&mut self, places: &Places) {
        let game = &self.knowledge.game;
        let evaluator = &mut Evaluator::new(game, &self.meter);
        let last = places.count() - 1;
        let steps = last.min(STARTS_FOR_SLIPS - 1);
        for step in 0..=steps {
            let place = places.nth(last * step / steps.max(1));
            // An error here is met again when the table is filled, and is reported then.
            if let Ok(parts) = places.parts(&place, game, evaluator)
                && game.check_positions(&parts, &self.meter).is_ok()
            {
                self.slips.look_from_sum(game, &parts, &self.meter);
            }
        }
    }

    /// The error for a selection that has no positions. It says why the first place has none.
    pub(super) fn nothing_selected(&self, places: &Places) -> Result<Error> {
        let game = &self.knowledge.game;
        let evaluator = &mut Evaluator::new(game, &self.meter);
        let first = &places.parts(&places.nth(0), game, evaluator)?[0];
        let why_not = game.why_not_a_position(first, evaluator)?;
        Ok(Error::input(match (&places.selection().condition, why_not) {
            (None, Some(why)) => {
                format!(
                    "no position of the game is in this range; at {} {why}",
                    game.describe(first)
                )
            }
            _ => "no position of the game in this range meets the condition of --where".into(),
        }))
    }
}

/// Reads the verdict of a sum from a law, for a table.
fn verdict_of_sum(
    law: &dyn Valuation,
    parts: &[Position],
    quantity: Quantity,
    meter: &Meter,
) -> Result<Verdict> {
    let verdict = law.verdict_of_parts(parts, meter)?;
    if quantity == Quantity::Grundy
        && verdict.grundy().is_none_or(|value| i64::try_from(value.get()).is_err())
    {
        return Err(Error::out_of_reach(
            "a table holds values of at most 63 bits; `solve` gives larger ones",
        ));
    }
    Ok(verdict)
}
