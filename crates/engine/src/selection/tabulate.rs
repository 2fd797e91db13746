//! The table of any selection, made one position at a time.

use sprague_core::{Error, Meter, Quantity, Result, Work};
use sprague_rules::{Evaluator, Field, Formula, Game, Position, no_grundy_values};

use super::filter::Filter;
use super::places::Places;
use crate::dense::Side;
use crate::fold::{Goal, Verdict};
use crate::graph::Moves;
use crate::job::{Asked, Job};
use crate::oracle::{Oracle, Task};
use crate::region::advance;
use crate::table::Table;
use crate::tabulate::box_between;
use crate::verdicts::verdict_of_sum;

/// The work of making one variable of a part, and one item of a list or a text.
const FIELD_WORK: Work = 150;
const ITEM_WORK: Work = 10;
const POSITIONS_BETWEEN_REPORTS: u64 = 1024;

impl Places {
    /// Makes a table of the positions that are in the game and meet the condition. `verdict_at` is given
    /// the place and the parts of each. The table's method is left for the caller to fill in.
    pub fn fill<E: From<Error>>(
        &self,
        game: &Game,
        condition: Option<&Formula>,
        quantity: Quantity,
        meter: &Meter,
        mut verdict_at: impl FnMut(&[u64], &[Position]) -> std::result::Result<Option<Verdict>, E>,
    ) -> std::result::Result<Table, E> {
        let mut table = Table::blank(&self.region(), quantity, String::new(), meter)?;
        let mut filter = Filter::new(game, condition, meter);
        let evaluator = &mut Evaluator::new(game, meter);
        let total = self.count();
        let mut place = vec![0; table.lengths.len()];
        for done in 0..total {
            if done % POSITIONS_BETWEEN_REPORTS == 0 {
                meter.progress(done, Some(total), "positions")?;
            }
            let parts = self.parts(&place, game, evaluator)?;
            meter.spend(Self::work_of(&parts))?;
            if filter.keeps(&parts)?
                && let Some(verdict) = verdict_at(&place, &parts)?
            {
                table.set(&place, verdict)?;
            }
            advance(&mut place, &table.lengths);
        }
        Ok(table)
    }

    /// The work of making these parts.
    pub fn work_of(parts: &[Position]) -> Work {
        let items = |field: &Field| match field {
            Field::Number(_) => 0,
            Field::List(items) | Field::Tuples(_, items) => items.len() as Work,
            Field::Text(text) => text.len() as Work,
        };
        let fields = parts.iter().flat_map(|part| &part.0);
        fields.map(|field| FIELD_WORK + ITEM_WORK * items(field)).sum()
    }
}

impl<'a> Job<'a, Table> {
    /// The job of computing the table of any selection. Unless Grundy values are `wanted`, it falls back
    /// from them to outcomes if play can repeat.
    pub fn tabulate_places(
        game: &'a Game,
        places: &'a Places,
        condition: Option<&'a Formula>,
        wanted: Option<Quantity>,
        meter: &Meter,
    ) -> Result<Self> {
        let quantity = game.quantity(wanted)?;
        let has_sums = game.splits() || places.selection().most_parts() > 1;
        let outcome_only = quantity == Quantity::Outcome;
        let task = Task::new(game.play, game.has_grundy_values(), has_sums, outcome_only);
        let sides = if game.is_numeric() { Some(sides(game, places, meter)?) } else { None };
        let asked = Asked { sides, count: places.count() };
        let read = move |moves: &mut Moves, oracle: &mut dyn Oracle| {
            let quantity = match (oracle.goal(), wanted) {
                (Goal::Outcome, Some(Quantity::Grundy)) => {
                    return Err(no_grundy_values("play can repeat").into());
                }
                (Goal::Outcome, _) => Quantity::Outcome,
                _ => quantity,
            };
            let meter = moves.meter.clone();
            let table = places.fill(game, condition, quantity, &meter, |_, parts| {
                let keys = parts.iter().map(Position::key).collect::<Result<Vec<_>>>()?;
                verdict_of_sum(moves, oracle, keys.iter().map(Vec::as_slice)).map(Some)
            })?;
            Ok(Table { method: oracle.method(), ..table })
        };
        Ok(Self::new(game, task, asked, Box::new(read), meter))
    }
}

/// The box between the first part and the last, in a game of numbers.
fn sides(game: &Game, places: &Places, meter: &Meter) -> Result<Vec<Side>> {
    let evaluator = &mut Evaluator::new(game, meter);
    let mut key = |number| places.parts(&places.nth(number), game, evaluator)?[0].key();
    Ok(box_between(&key(0)?, &key(places.count() - 1)?, game))
}
