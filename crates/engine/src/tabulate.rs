//! Computing a table, from any oracle.

use sprague_core::{Meter, Quantity, Result, Work};
use sprague_rules::{Evaluator, Field, Game, no_grundy_values};

use crate::dense::Side;
use crate::fold::{Goal, Verdict};
use crate::graph::Moves;
use crate::job::{Asked, Job};
use crate::oracle::{Attempt, Dense, Oracle, Stop, Task};
use crate::region::{Axis, Region, advance};
use crate::table::Table;

/// The work of making one position's key and looking up its verdict.
const VISIT_WORK: Work = 60;
const POSITIONS_BETWEEN_REPORTS: u64 = 1024;

/// Computes a table with no planner. See [`Job::finish`].
pub fn tabulate(
    game: &Game,
    region: &Region,
    wanted: Option<Quantity>,
    meter: &Meter,
) -> Result<Table> {
    Job::tabulate(game, region, wanted, meter)?.finish()
}

impl<'a> Job<'a, Table> {
    /// The job of computing a table. Unless Grundy values are `wanted`, it falls back from them to
    /// outcomes if play can repeat.
    pub fn tabulate(
        game: &'a Game,
        region: &'a Region,
        wanted: Option<Quantity>,
        meter: &Meter,
    ) -> Result<Self> {
        let quantity = game.quantity(wanted)?;
        let lengths = region.lengths()?;
        let evaluator = &mut Evaluator::new(game, meter);
        let first_place = vec![0; lengths.len()];
        let last_place: Vec<u64> = lengths.iter().map(|length| length - 1).collect();
        let first = region.position(&first_place, game, evaluator)?.key()?;
        let last = region.position(&last_place, game, evaluator)?.key()?;

        let outcome_only = quantity == Quantity::Outcome;
        let task = Task::new(game.play, game.has_grundy_values(), game.splits(), outcome_only);
        let sides = game.is_numeric().then(|| box_between(&first, &last, game));
        let asked = Asked { sides, count: lengths.iter().product() };
        let read = move |moves: &mut Moves, oracle: &mut dyn Oracle| {
            let quantity = match (oracle.goal(), wanted) {
                (Goal::Outcome, Some(Quantity::Grundy)) => {
                    return Err(no_grundy_values("play can repeat").into());
                }
                (Goal::Outcome, _) => Quantity::Outcome,
                _ => quantity,
            };
            Filler { moves, region, lengths: &lengths, first: &first, last: &last, quantity }
                .fill(oracle)
        };
        Ok(Self::new(game, task, asked, Box::new(read), meter))
    }
}

pub(crate) fn box_between(first: &[i64], last: &[i64], game: &Game) -> Vec<Side> {
    let mut sides = Vec::new();
    for ((&a, &b), variable) in first.iter().zip(last).zip(&game.variables) {
        let floor = if variable.signed { i64::MIN } else { 0 };
        sides.push(Side { low: a.min(b).max(floor), high: a.max(b).max(floor) });
    }
    sides
}

struct Filler<'a, 'g> {
    moves: &'a mut Moves<'g>,
    region: &'a Region,
    lengths: &'a [u64],
    /// The keys of the first place and of the last.
    first: &'a [i64],
    last: &'a [i64],
    quantity: Quantity,
}

impl Filler<'_, '_> {
    fn fill(&mut self, oracle: &mut dyn Oracle) -> Attempt<Table> {
        let Some(origin) = oracle.as_dense().and_then(|dense| self.origin_in(dense)) else {
            let mut table =
                Table::blank(self.region, self.quantity, String::new(), &self.moves.meter)?;
            self.visit(oracle, &mut |place, verdict| table.set(place, verdict))?;
            return Ok(Table { method: oracle.method(), ..table });
        };
        // The oracle's own cells become the table, which halves the memory.
        if oracle.as_dense().is_some_and(|dense| !dense.is_complete()) {
            self.visit(oracle, &mut |_, _| Ok(()))?;
        }
        let method = oracle.method();
        let dense = oracle.as_dense().ok_or(Stop::Abandoned)?;
        let strides =
            self.region.ranges().map(|(variable, ..)| dense.grid().strides[variable]).collect();
        Ok(Table {
            region: self.region.clone(),
            lengths: self.lengths.to_vec(),
            quantity: self.quantity,
            method,
            cells: dense.take_cells()?,
            origin,
            strides,
        })
    }

    /// The cell of the first place, if the region is a box that lies inside the dense table.
    fn origin_in(&self, dense: &dyn Dense) -> Option<u64> {
        let is_side = |axis: &Axis| matches!(axis, Axis::Range(..) | Axis::Fixed(Field::Number(_)));
        if self.region.0.iter().all(is_side) && dense.grid().cell(self.last).is_some() {
            dense.grid().cell(self.first)
        } else {
            None
        }
    }

    fn key(&mut self, place: &[u64]) -> Result<Vec<i64>> {
        let (region, game) = (self.region, self.moves.game);
        if game.is_numeric() && !region.0.contains(&Axis::Default) {
            let mut key = self.first.to_vec();
            for ((variable, ..), &offset) in region.ranges().zip(place) {
                key[variable] += offset as i64;
            }
            return Ok(key);
        }
        self.moves.evaluate(|evaluator| region.position(place, game, evaluator)?.key())
    }

    /// Hands `found` the verdict of each place that is a position.
    fn visit(
        &mut self,
        oracle: &mut dyn Oracle,
        found: &mut dyn FnMut(&[u64], Verdict) -> Result<()>,
    ) -> Attempt<()> {
        let total = self.lengths.iter().product();
        let mut place = vec![0; self.lengths.len()];
        for done in 0..total {
            if done % POSITIONS_BETWEEN_REPORTS == 0 {
                self.moves.meter.progress(done, Some(total), "positions")?;
            }
            self.moves.meter.spend(VISIT_WORK)?;
            let key = self.key(&place)?;
            if self.moves.is_position(&key)? {
                found(&place, oracle.verdict(self.moves, &[&key])?)?;
            }
            advance(&mut place, self.lengths);
        }
        Ok(())
    }
}
