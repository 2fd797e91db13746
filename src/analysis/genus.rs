//! The questions about Conway's genus.

use std::collections::HashMap;

use sprague_core::{Error, Genus, Meter, Quantity, Result, Step, Work};
use sprague_engine::misere::Genera;
use sprague_engine::{Places, Verdict};
use sprague_rules::{Game, Play, Position};

use super::knowledge::Knowledge;
use super::methods::or_inapplicable;
use super::planner::{Method, Situation, answer, trial_allowance};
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

struct Inquiry<'a> {
    knowledge: &'a mut Knowledge,
    parts: &'a [Position],
    meter: &'a Meter,
}

impl Situation for Inquiry<'_> {
    /// A genus that is too large to hold ends the question, since no other method could hold it either.
    type Answer = Result<Genus>;
}

/// Searches the sums that play can reach. It starts afresh in each round.
struct Search;

impl Method<Inquiry<'_>> for Search {
    fn first_round(&self, _: &Inquiry) -> Option<Work> {
        Some(0)
    }

    fn advance(&self, inquiry: &mut Inquiry, _: Work) -> Result<Step<Result<Genus>>> {
        let genus =
            Genera::new(&inquiry.knowledge.game, inquiry.meter).of(&keys(inquiry.parts)?)?;
        Ok(Step::Done(Ok(genus)))
    }
}

/// Reads the genus from the Grundy values, if the game can be proved tame.
struct TameByProof;

impl Method<Inquiry<'_>> for TameByProof {
    fn first_round(&self, _: &Inquiry) -> Option<Work> {
        Some(0)
    }

    fn allowance(&self, _: &Inquiry, round: Work) -> Work {
        trial_allowance(round)
    }

    fn advance(&self, inquiry: &mut Inquiry, round: Work) -> Result<Step<Result<Genus>>> {
        let (parts, meter) = (inquiry.parts, inquiry.meter);
        let proof = inquiry.knowledge.prove_tame(parts, trial_allowance(round), meter);
        Ok(or_inapplicable(proof)?.map(|classes| classes.class_of_sum(parts, meter)?.genus()))
    }
}

fn keys(parts: &[Position]) -> Result<Vec<Vec<i64>>> {
    parts.iter().map(Position::key).collect()
}

impl Analysis {
    /// The genus of a sum, on the clock that is running.
    pub(super) fn genus_of_sum(&mut self, parts: &[Position]) -> Result<Genus> {
        check_has_genus(&self.game.0)?;
        let meter = &self.context.meter;
        let mut inquiry = Inquiry { knowledge: &mut self.context.knowledge, parts, meter };
        answer(&mut inquiry, &[&Search, &TameByProof], meter)?
    }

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
