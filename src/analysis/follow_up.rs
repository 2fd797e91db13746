//! The questions that follow the verdict of a sum: its good moves, and a loss that is near it. A kept
//! valuation answers them with no planning.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Quantity, Result};
use sprague_engine::{Axis, Move, Query, Region};
use sprague_laws::valuation::{self, Valuation};
use sprague_rules::{Field, Position, Sum};

use super::demand::Fallback;
use super::questions::Context;

impl Context {
    /// The first kept valuation that knows the verdict of a sum.
    fn valuation_of(&self, sum: &Sum) -> Option<&dyn Valuation> {
        let knows = |law: &&dyn Valuation| law.verdict_of_sum(sum, &self.meter).is_ok();
        self.valuations.iter().map(Arc::as_ref).find(knows)
    }

    /// The first good moves from a sum whose verdict has been found, and how many there are in all.
    pub(crate) fn good_moves(
        &mut self,
        sum: &Sum,
        query: Query,
    ) -> Result<(Vec<Move<Position>>, Option<u64>)> {
        let parts = sum.positions(&self.knowledge.game);
        if let Some(law) = self.valuation_of(sum) {
            let solution = valuation::solve(law, &parts, query, &self.meter)?;
            if query.listed > 0 || solution.move_count.is_some() {
                return Ok((solution.moves, solution.move_count));
            }
        }
        let (solution, _) = self.solve(&parts, query, Fallback::IfValueIsSlow)?;
        Ok((solution.moves, solution.move_count))
    }

    /// What some moves from a part leave that is worth `value`, if a kept valuation can tell.
    pub(crate) fn moves_to(
        &self,
        part: &Sum,
        value: u64,
        listed: usize,
    ) -> Result<Vec<Vec<Position>>> {
        let can_tell =
            |law: &&dyn Valuation| law.quantity() == Quantity::Grundy && law.can_list_moves();
        let Some(law) = self.valuation_of(part).filter(can_tell) else { return Ok(Vec::new()) };
        let part = self.knowledge.game.position_of(&part.0);
        Ok(law.moves_to(&part, &BigUint::from(value), listed, &self.meter)?.moves)
    }

    /// The least value of a variable, from its own up to `last`, at which a part loses, if a kept valuation
    /// finds one soon. The variables that `follow` keep their defaults.
    pub(crate) fn next_loss(
        &self,
        part: &Sum,
        variable: usize,
        last: i64,
        follows: &[bool],
    ) -> Result<Option<i64>> {
        let Some(law) = self.valuation_of(part).filter(|law| !law.is_of_sums()) else {
            return Ok(None);
        };
        let part = self.knowledge.game.position_of(&part.0);
        let axis = |(index, field): (usize, &Field)| match field.number() {
            Some(first) if index == variable => Axis::Range(first.clone(), last.into()),
            _ if follows[index] => Axis::Default,
            _ => Axis::Fixed(field.clone()),
        };
        let region = Region(part.0.iter().enumerate().map(axis).collect());
        let found = law.next_loss(&region, &part, variable, &self.meter)?;
        Ok(found.and_then(|number| number.try_into().ok()))
    }
}
