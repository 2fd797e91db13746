//! Verdicts at scattered positions of a region of any size.

use std::cell::OnceCell;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use sprague_automata::{Dfa, Formula, Linear, Var};
use sprague_core::{Error, Meter, Outcome, Result};
use sprague_engine::{Axis, Quantity, Region, Table, Verdict, kind_of_table};
use sprague_rules::ir::{Comparison, Expr, Kind};
use sprague_rules::{Game, Position};

use super::table::{extent, heap_range, reached};
use super::{SMALL_BITS, Sought, tabulate, verdict};
use crate::beyond::naturals;
use crate::heaps::Heaps;
use crate::prover::{Coding, Relation};

/// How far along a table a loss is sought.
const LONGEST_SCAN: u64 = 1 << 15;

/// The verdicts of a region: from a proved law if the region is large and there is one, else from a table.
pub struct Lookup<'a> {
    game: &'a Game,
    region: &'a Region,
    source: Source,
}

enum Source {
    Table(Table),
    Heaps(Heaps),
    /// With an automaton for each variable, of the losses in which that is at least a further number.
    Law(Relation, Vec<OnceCell<Option<Dfa>>>),
}

impl<'a> Lookup<'a> {
    /// Does whatever work the whole region needs.
    pub fn new(
        game: &'a Game,
        region: &'a Region,
        wanted: Option<Quantity>,
        meter: &Meter,
    ) -> Result<Self> {
        let (of, lookup) = (kind_of_table(game, wanted)?, |source| Self { game, region, source });
        // A default is taken to be as large as the numbers that it comes from.
        let defaults = region.0.iter().filter(|axis| **axis == Axis::Default).count() as u64;
        if game.is_numeric() && extent(region) * (1 + defaults) > SMALL_BITS {
            if let Some((_, last)) = heap_range(game, region)
                && let Some((heaps, _)) = reached(game, &last, of, meter)?
            {
                return Ok(lookup(Source::Heaps(heaps)));
            }
            if let Some(law) = Sought::default().proved_law(game, of, false, meter) {
                let losses = vec![OnceCell::new(); game.variables.len()];
                return Ok(lookup(Source::Law(law.clone(), losses)));
            }
        }
        region.lengths().map_err(|error| {
            error.within(match of {
                Quantity::Grundy => "no law of the Grundy values was proved",
                _ => "no law was proved",
            })
        })?;
        tabulate(game, region, wanted, false, meter).map(|table| lookup(Source::Table(table)))
    }

    /// Whether some position of the region is a draw.
    pub fn has_draws(&self) -> bool {
        matches!(&self.source, Source::Table(table) if table.summary().draws != BigInt::ZERO)
    }

    /// The outcome of a position of the region, and its Grundy value or its mover's total if it has one.
    pub fn at(&self, position: &Position, meter: &Meter) -> Result<(Outcome, Option<BigInt>)> {
        let outside =
            || Error::input(format!("{} is outside the game", self.game.describe(position)));
        let verdict = match &self.source {
            Source::Table(table) => table.get(&self.place(position)).ok_or_else(outside)?,
            Source::Heaps(heaps) => {
                let heap = position.0[0].number().ok_or_else(outside)?;
                verdict(heaps.value(heaps.reduced(heap)), heaps.grundy)
            }
            Source::Law(law, _) => {
                let value = law.value(&naturals(position).ok_or_else(outside)?, meter)?;
                let outcome = law.verdict(&value).outcome();
                return Ok((outcome, (law.coding != Coding::Loses).then(|| value.into())));
            }
        };
        let total = verdict.score().map(|score| score.first().into());
        Ok((verdict.outcome(), verdict.grundy().map(|value| value.get().into()).or(total)))
    }

    /// The least value of `variable`, from its own to the end of its range, at which `position` loses.
    /// Variables with defaults follow it. `None` if none is found soon.
    pub fn next_loss(&self, position: &Position, variable: usize, meter: &Meter) -> Option<BigInt> {
        let mut ranges = self.region.ranges().enumerate();
        let (axis, (_, _, last)) = ranges.find(|(_, range)| range.0 == variable)?;
        let start = position.0[variable].number()?;
        let mut steps = 0..=(last - start).to_u64().unwrap_or(u64::MAX).min(LONGEST_SCAN);
        let step = match &self.source {
            Source::Table(table) => {
                let mut place = self.place(position);
                let first = place[axis];
                steps.find(|step| {
                    place[axis] = first + step;
                    table.get(&place).map(Verdict::outcome) == Some(Outcome::Loss)
                })
            }
            Source::Heaps(heaps) => {
                let first = heaps.reduced(start);
                steps.find(|step| heaps.value(first + step) == 0)
            }
            Source::Law(law, losses) => {
                let dfa =
                    losses[variable].get_or_init(|| self.losses_from(law, variable, meter).ok());
                let numbers = naturals(position)?;
                let is_fixed = |&i: &usize| i != variable && self.region.0[i] != Axis::Default;
                let fixed =
                    (0..numbers.len()).filter(is_fixed).map(|i| (i as Var, numbers[i].clone()));
                let fixed: Vec<(Var, BigUint)> =
                    fixed.chain([(numbers.len() as Var, numbers[variable].clone())]).collect();
                let found = dfa.as_ref()?.solutions(&fixed, &[variable as Var], 1, meter).ok()?;
                return found.concat().pop().map(BigInt::from).filter(|found| found <= last);
            }
        };
        step.map(|step| start + step)
    }

    fn place(&self, position: &Position) -> Vec<u64> {
        self.region.offsets(position).filter_map(|offset| offset.to_u64()).collect()
    }

    fn losses_from(&self, law: &Relation, variable: usize, meter: &Meter) -> Result<Dfa> {
        let (game, numeration) = (self.game, law.dfa.numeration);
        let accepts =
            |Relation { dfa, .. }| Formula::Accepts(Clone::clone(&dfa), dfa.tracks.clone());
        let terms = [(variable as Var, 1), (game.variables.len() as Var, -1)].into();
        let mut all =
            vec![accepts(law.losses(meter)?), Formula::Natural(Linear { terms, constant: 0 })];
        for (i, (axis, variable)) in self.region.0.iter().zip(&game.variables).enumerate() {
            if let (Axis::Default, Some(default)) = (axis, &variable.default) {
                let like = |kind| Expr { kind, ..default.clone() };
                let sides = [like(Kind::Variable(i)), default.clone()];
                let follows = like(Kind::Compare(Comparison::Equal, sides.into()));
                all.push(accepts(Relation::of_claim(game, &follows, true, numeration, meter)?));
            }
        }
        Formula::All(all).automaton(numeration, meter)
    }
}
