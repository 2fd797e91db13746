//! The questions about a box of positions: its table, its summary, and verdicts scattered over it.

use sprague_core::{Error, ErrorKind, Quantity, Result};
use sprague_engine::{Axis, Job, Region, Summary, Table};
use sprague_laws::valuation::Valuation;
use sprague_rules::{Evaluator, Game};

use super::demand::{Demand, Fallback, Reading};
use super::evidence::Evidence;
use super::lookup::Lookup;
use super::methods::Found;
use super::questions::Context;

/// A table's summary, with what it counts and how that was found.
#[derive(Clone)]
pub(super) struct Totals {
    pub(super) counts: Summary,
    pub(super) quantity: Quantity,
    pub(super) method: String,
    pub(super) evidence: Evidence,
}

impl Context {
    pub(super) fn table(
        &mut self,
        region: &Region,
        wanted: Option<Quantity>,
        fallback: Fallback,
    ) -> Result<(Table, Evidence)> {
        // A table that no memory could hold is refused before any law is sought for it.
        region.lengths()?;
        let found = self.find_region(region, wanted, fallback, Reading::EveryPosition)?;
        let evidence = found.evidence();
        Ok((self.read_table(found, region, wanted)?, evidence))
    }

    pub(super) fn summary(
        &mut self,
        region: &Region,
        wanted: Option<Quantity>,
        fallback: Fallback,
    ) -> Result<Totals> {
        // A law can count a box without reading its positions, but a variable's default makes it no box.
        let reading = if region.0.contains(&Axis::Default) {
            Reading::EveryPosition
        } else {
            Reading::FewPositions
        };
        let found = self.find_region(region, wanted, fallback, reading)?;
        let evidence = found.evidence();
        if let Found::Valuation(law) = &found {
            let quantity = quantity_from(&**law, wanted);
            if let Some(counts) = law.summary(region, quantity, &self.meter)? {
                if counts == Summary::default() {
                    return Err(self.no_positions(region)?);
                }
                return Ok(Totals { counts, quantity, method: law.method(), evidence });
            }
        }
        let table = self.read_table(found, region, wanted)?;
        Ok(Totals {
            counts: table.summary(),
            quantity: table.quantity,
            method: table.method,
            evidence,
        })
    }

    pub(super) fn lookup(&mut self, region: &Region, wanted: Option<Quantity>) -> Result<Lookup> {
        let source = match self.find_region(region, wanted, Fallback::Never, Reading::FewPositions)
        {
            Err(error) if error.kind() == ErrorKind::OutOfReach => {
                let needs_values = self.knowledge.game.quantity(wanted)? == Quantity::Grundy;
                return Err(error.within(if needs_values {
                    "no law of the Grundy values was proved"
                } else {
                    "no law was proved"
                }));
            }
            found => found?,
        };
        if let Found::Computed(table) = &source {
            self.check_has_positions(table)?;
        }
        Ok(Lookup { game: self.knowledge.game.clone(), region: region.clone(), source })
    }

    fn find_region(
        &mut self,
        region: &Region,
        wanted: Option<Quantity>,
        fallback: Fallback,
        reading: Reading,
    ) -> Result<Found<Table>> {
        let game = self.knowledge.game.clone();
        let quantity = game.quantity(wanted)?;
        self.slips.look_from_region(&game, region, &self.meter);
        let fallback = if quantity == Quantity::Grundy { fallback } else { Fallback::Never };
        let demand = Demand::of_region(&game, region, quantity, fallback, reading, &self.meter)?;
        self.find(Job::tabulate(&game, region, wanted, &self.meter), demand, Some(region), false)
    }

    fn read_table(
        &self,
        found: Found<Table>,
        region: &Region,
        wanted: Option<Quantity>,
    ) -> Result<Table> {
        let table = match found {
            Found::Computed(table) => table,
            Found::Valuation(law) => {
                law.table(region, quantity_from(&*law, wanted), &self.meter)?
            }
        };
        self.check_has_positions(&table)?;
        Ok(table)
    }

    fn check_has_positions(&self, table: &Table) -> Result<()> {
        match table.rows(&self.knowledge.game, |_| true).next() {
            Some(_) => Ok(()),
            None => Err(self.no_positions(&table.region)?),
        }
    }

    /// The error for a region that is all outside the game.
    fn no_positions(&self, region: &Region) -> Result<Error> {
        let game: &Game = &self.knowledge.game;
        let evaluator = &mut Evaluator::new(game, &self.meter);
        let first = region.position(&vec![0; region.ranges().count()], game, evaluator)?;
        let why = game.why_not_a_position(&first, evaluator)?.unwrap_or_default();
        Ok(Error::input(format!(
            "no position of the game is in this range; at {} {why}",
            game.describe(&first)
        )))
    }
}

/// What a table holds that is read from this valuation.
pub(super) fn quantity_from(law: &dyn Valuation, wanted: Option<Quantity>) -> Quantity {
    if wanted == Some(Quantity::Outcome) { Quantity::Outcome } else { law.quantity() }
}
