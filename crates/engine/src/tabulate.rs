//! Computing a table, with whichever solver the plan picks.

use sprague_core::{Error, Meter, Result};
use sprague_rules::{Evaluator, Field, Game, Play};

use crate::dense::Side;
use crate::fold::Goal;
use crate::oracle::{Attempt, Oracle, Stop};
use crate::plan::{self, Task};
use crate::region::advance;
use crate::{Axis, Moves, Quantity, Region, Table, Verdict};

/// What a table of `game` holds: `wanted`, if the game has such verdicts, or else the fullest.
pub fn kind_of_table(game: &Game, wanted: Option<Quantity>) -> Result<Quantity> {
    let fullest = match game.play {
        Play::Scoring => Quantity::Score,
        _ if game.has_grundy_values() => Quantity::Grundy,
        _ => Quantity::Outcome,
    };
    match wanted {
        None => Ok(fullest),
        Some(of) if of == fullest || of == Quantity::Outcome => Ok(of),
        Some(Quantity::Score) => Err(Error::input("only a game with `play scoring` has scores")),
        Some(_) => Err(no_grundy_values(game.why_no_grundy_values().unwrap_or_default())),
    }
}

/// The error for a request for Grundy values, in a game that has none.
pub fn no_grundy_values(why: &str) -> Error {
    Error::input(format!("this game has no Grundy values, since {why}; ask for outcomes"))
}

/// Computes a table. Left to itself, it falls back from Grundy values to outcomes if play can repeat.
pub fn tabulate(
    game: &Game,
    region: &Region,
    wanted: Option<Quantity>,
    meter: &Meter,
) -> Result<Table> {
    let (of, lengths) = (kind_of_table(game, wanted)?, region.lengths()?);
    let task =
        Task::new(game.play, game.has_grundy_values(), game.splits(), of == Quantity::Outcome);
    let evaluator = &mut Evaluator::new(game, meter);
    let ends = [vec![0; lengths.len()], lengths.iter().map(|length| length - 1).collect()];
    let [first, last] = ends.map(|place| region.position(&place, game, evaluator)?.key());
    let (first, last) = (first?, last?);
    let side = |((&a, &b), variable): ((&i64, &i64), &sprague_rules::Variable)| {
        let floor = if variable.signed { i64::MIN } else { 0 };
        Side { low: a.min(b).max(floor), high: a.max(b).max(floor) }
    };
    let asked = game.is_numeric().then(|| {
        (first.iter().zip(&last).zip(&game.variables).map(side).collect(), lengths.iter().product())
    });
    plan::run(&mut Moves::new(game, meter), task, asked, &mut |moves, oracle| {
        let of = match (oracle.goal(), wanted) {
            (Goal::Outcome, Some(Quantity::Grundy)) => {
                return Err(no_grundy_values("play can repeat").into());
            }
            (Goal::Outcome, _) => Quantity::Outcome,
            _ => of,
        };
        Filler { moves, region, lengths: &lengths, first: &first, of }.fill(oracle)
    })
}

struct Filler<'a, 'g> {
    moves: &'a mut Moves<'g>,
    region: &'a Region,
    lengths: &'a [u64],
    /// The key of the first place.
    first: &'a [i64],
    of: Quantity,
}

impl Filler<'_, '_> {
    fn fill(&mut self, oracle: &mut dyn Oracle) -> Attempt<Table> {
        let (region, meter) = (self.region, self.moves.meter.clone());
        let last = self.key(&self.lengths.iter().map(|length| length - 1).collect::<Vec<_>>())?;
        let is_box = region
            .0
            .iter()
            .all(|axis| matches!(axis, Axis::Range(..) | Axis::Fixed(Field::Number(_))));
        let corner = |oracle: &mut dyn Oracle, key| {
            oracle.as_dense().and_then(|dense| dense.grid().cell(key))
        };
        if is_box && let Some((origin, _)) = corner(oracle, self.first).zip(corner(oracle, &last)) {
            // The solver's own cells serve, which halves the memory.
            if oracle.as_dense().is_some_and(|dense| !dense.is_complete()) {
                self.visit(oracle, &mut |_, _| Ok(()))?;
            }
            let method = oracle.method();
            let dense = oracle.as_dense().ok_or(Stop::Abandoned)?;
            let strides =
                region.ranges().map(|(variable, ..)| dense.grid().strides[variable]).collect();
            let (region, lengths) = (region.clone(), self.lengths.to_vec());
            return Ok(Table {
                region,
                lengths,
                of: self.of,
                method,
                conjectured: false,
                cells: dense.take_cells()?,
                origin,
                strides,
            });
        }
        let mut table = Table::blank(region, self.of, String::new(), &meter)?;
        self.visit(oracle, &mut |place, verdict| table.set(place, verdict))?;
        Ok(Table { method: oracle.method(), ..table })
    }

    fn key(&mut self, place: &[u64]) -> Result<Vec<i64>> {
        let (region, game) = (self.region, self.moves.game);
        if game.is_numeric() && !region.0.contains(&Axis::Default) {
            let mut key = self.first.to_vec();
            region
                .ranges()
                .zip(place)
                .for_each(|((variable, ..), &offset)| key[variable] += offset as i64);
            return Ok(key);
        }
        self.moves.evaluate(|evaluator| region.position(place, game, evaluator)?.key())
    }

    fn visit(
        &mut self,
        oracle: &mut dyn Oracle,
        found: &mut dyn FnMut(&[u64], Verdict) -> Result<()>,
    ) -> Attempt<()> {
        let (mut place, total) = (vec![0; self.lengths.len()], self.lengths.iter().product());
        for done in 0..total {
            if done % 1024 == 0 {
                self.moves.meter.progress(done, Some(total), "positions")?;
            }
            let key = self.key(&place)?;
            if self.moves.is_position(&key)? {
                found(&place, oracle.verdict(self.moves, &[&key])?)?;
            }
            advance(&mut place, self.lengths);
        }
        Ok(())
    }
}
