//! The questions about Conway's genus.

use std::collections::HashMap;

use sprague_core::{Error, Genus, Meter, Quantity, Result};
use sprague_engine::misere::Genera;
use sprague_engine::{Places, Verdict};
use sprague_rules::{Game, Play, Position};

use super::{Analysis, Evidence};
use crate::{Ranges, Table};

/// The memory that a row's parts and genus take, for each part.
const BYTES_A_PART: u64 = 256;

/// Fails unless the positions of the game have a genus.
pub(super) fn check_has_genus(game: &Game) -> Result<()> {
    if game.play != Play::Misere {
        return Err(Error::input("the genus is about misère play, so add --misere"));
    }
    match game.under_normal_play().why_no_grundy_values() {
        Some(why) => Err(Error::input(format!("this game has no genus, since {why}"))),
        None => Ok(()),
    }
}

pub(super) fn of_sum(game: &Game, parts: &[Position], meter: &Meter) -> Result<Genus> {
    Genera::new(game, meter).of(&keys(parts)?)
}

fn keys(parts: &[Position]) -> Result<Vec<Vec<i64>>> {
    parts.iter().map(Position::key).collect()
}

impl Analysis {
    pub(super) fn tabulate_genus(&mut self, ranges: &Ranges) -> Result<Table> {
        let (game, meter) = (&self.game.0, &self.context.meter);
        check_has_genus(game)?;
        let places = Places::of(&ranges.selection);
        places.check_can_be_listed()?;
        let condition = ranges.selection.checked_condition(game)?;
        let (mut genera, mut rows) = (Genera::new(game, meter), HashMap::new());
        let mut claim = meter.claim("the table");
        let mut table =
            places.fill(game, condition.as_ref(), Quantity::Outcome, meter, |_, parts| {
                meter.progress(rows.len() as u64, None, "positions")?;
                let genus = genera.of(&keys(parts)?)?;
                let verdict = Verdict::Outcome(genus.outcome());
                claim.resize((rows.len() * parts.len()) as u64 * BYTES_A_PART)?;
                rows.insert(parts.to_vec(), genus);
                Ok::<_, Error>(Some(verdict))
            })?;
        if rows.is_empty() {
            return Err(self.context.nothing_selected(&places)?);
        }
        table.method =
            "a search of the sums that play can reach, unless their parts are tame".into();
        let (evidence, warnings) = (Evidence::Computed, self.warnings());
        Ok(Table { ranges: ranges.clone(), places, table, genera: Some(rows), evidence, warnings })
    }
}
