//! The repeated window, for a heap with small *side variables*, such as the last move or the turn.
//!
//! A *row* is the values at one size of the heap, for all values of the side variables. Suppose that no
//! move raises the heap or lowers it by more than some *reach*, so that this many rows decide the next.
//! If the last such window of rows came `shift` rows earlier too, and from there on the rules do not
//! change when the heap grows by `shift`, then all that follows repeats as well.
//!
//! Automata decide what is supposed of the rules, in `rules`. The evaluator computes the `rows`.

mod rows;
mod rules;

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_core::wording::joined;
use sprague_core::{Error, Meter, Quantity, Result};
use sprague_kernels::sequence::{Period, repeat};
use sprague_rules::{Game, Position};

use crate::theorem::Theorem;
use rows::Rows;
use rules::SideRules;

/// A period is first sought in this many rows, and then in twice as many each time.
const FIRST_ROWS: usize = 64;
/// The rules may have a period of their own, so this many multiples of the values' period are tried.
const MOST_MULTIPLES: u64 = 12;

/// The search for the period of a heap with side variables. It can be stopped and taken up again.
pub struct WindowSearch {
    rules: SideRules,
    rows: Rows,
    /// The next look for a period is at this many rows.
    goal: usize,
}

impl WindowSearch {
    /// `None` unless the game has one heap, which moves lower by a bounded amount, and side variables
    /// that stay small.
    pub fn new(game: &Arc<Game>, quantity: Quantity, meter: &Meter) -> Result<Option<Self>> {
        let Some(rules) = SideRules::of(game, meter)? else { return Ok(None) };
        let rows = Rows::new(game, game.quantity(Some(quantity))?, rules.heap, &rules.ends, meter);
        Ok(Some(Self { goal: FIRST_ROWS.max(2 * rules.reach as usize), rules, rows }))
    }

    /// Computes rows until their period is proved. It is an error if there would be too many.
    pub fn prove(&mut self, meter: &Meter) -> Result<SidePeriod> {
        loop {
            self.rows.extend(self.goal, meter)?;
            let window = (self.rules.reach as usize).max(self.goal / 4);
            if let Some(period) = repeat(self.rows.kinds(), window)
                && self.goes_on_for_ever(period, meter)?
            {
                return Ok(SidePeriod::new(&self.rules, self.rows.take(meter), period));
            }
            self.goal *= 2;
        }
    }

    /// Whether the theorem applies to a period of the rows so far.
    fn goes_on_for_ever(
        &self,
        Period { preperiod, period }: Period,
        meter: &Meter,
    ) -> Result<bool> {
        let periodic_part = &self.rows.kinds()[preperiod as usize..];
        if period == 0 || !periodic_part.starts_with(&periodic_part[period as usize..]) {
            return Ok(false);
        }
        for shift in (1..=MOST_MULTIPLES).map(|multiple| multiple * period) {
            // The earlier window ends before this row, and must lie in the periodic part.
            let earlier_end = (self.rows.kinds().len() as u64).saturating_sub(shift);
            if earlier_end < preperiod + self.rules.reach.max(1) {
                break;
            }
            if self.rules.repeat_from(earlier_end, shift, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The values of a heap with side variables, whose period is proved.
#[derive(Debug)]
pub struct SidePeriod {
    theorem: Theorem,
    rows: Rows,
    period: Period,
}

impl SidePeriod {
    fn new(rules: &SideRules, rows: Rows, period: Period) -> Self {
        let game = &rules.game;
        let limits = rules
            .limited
            .iter()
            .map(|&side| format!("{} <= {}", game.variables[side].name, rules.ends[side] - 1));
        let domain = Some(joined(limits, " and ")).filter(|text| !text.is_empty());
        let argument = format!(
            "a repeated window: no move takes more than {} from {}, and that many rows of values come back",
            rules.reach, game.variables[rules.heap].name
        );
        Self { theorem: Theorem::corollary(game, rows.quantity, domain, argument), rows, period }
    }

    /// The theorem. It has a domain unless the game's own `where` keeps the side variables small.
    pub fn theorem(&self) -> &Theorem {
        &self.theorem
    }

    /// The least preperiod and period along the heap.
    pub fn period(&self) -> Period {
        self.period
    }

    /// The place of the heap among the variables.
    pub fn heap(&self) -> usize {
        self.rows.heap
    }

    /// The keys of one row, in dictionary order. Some may be no positions.
    pub fn keys(&self, heap: u64) -> impl Iterator<Item = Vec<i64>> {
        (0..self.rows.width()).map(move |cell| self.rows.key(heap, cell))
    }

    /// How many values were computed.
    pub fn computed(&self) -> u64 {
        (self.rows.kinds().len() * self.rows.width()) as u64
    }

    /// Whether its rows have room for the side variables of this position.
    pub fn covers(&self, position: &Position) -> bool {
        self.locate(position).is_some()
    }

    /// A position's Grundy value. For outcomes it is 0 for a loss and 1 for a win.
    pub fn value(&self, position: &Position) -> Result<u32> {
        let value = self.locate(position).and_then(|(heap, cell)| self.rows.get(heap, cell));
        value.ok_or_else(|| {
            Error::out_of_reach("the period is proved only where the side variables are small")
        })
    }

    /// The first row that is like the position's, and its cell there.
    fn locate(&self, position: &Position) -> Option<(usize, usize)> {
        let Period { preperiod, period } = self.period;
        let mut numbers = position.naturals()?;
        let heap = &mut numbers[self.rows.heap];
        if *heap > BigUint::from(preperiod) {
            *heap = (&*heap - preperiod) % period + preperiod;
        }
        let key: Vec<i64> = numbers.iter().map(ToPrimitive::to_i64).collect::<Option<_>>()?;
        Some((key[self.rows.heap] as usize, self.rows.cell(&key)?))
    }
}
