//! What has been learnt about sums of a game under misère play.

use std::sync::Arc;

use sprague_core::{Error, Meter, Quantity, Result, Step, Work};
use sprague_engine::misere::TameTable;
use sprague_laws::Aim;
use sprague_laws::quotient::QuotientSearch;
use sprague_laws::valuation::Valuation;
use sprague_laws::valuation::misere::{ProvedTame, TameClasses};
use sprague_prover::Family;
use sprague_prover::misere::Tameness;
use sprague_rules::Position;

use super::demand::{Demand, Fallback};
use super::heap_tables::to_grow;
use super::knowledge::Knowledge;
use super::methods::{Asked, kernel_valuation};

/// The guesses at which positions of value 0 or 1 are fickle: all of them, as in Nim, or only the smallest, as in
/// Nim whose heaps are one position.
const FICKLE_BOUNDS: [Option<u32>; 5] = [None, Some(1), Some(2), Some(4), Some(8)];

#[derive(Default)]
pub(super) struct Misere {
    /// What is known of the same rules under normal play.
    normal: Option<Box<Knowledge>>,
    /// The proof by induction that the game is tame, once that has been tried.
    tameness: Option<Option<Tameness>>,
    tame_table: Option<Arc<TameTable>>,
    pub(super) quotient: Option<QuotientSearch>,
}

impl Knowledge {
    /// The classes of positions up to the `parts`, if the whole game can be proved tame. `work` is the
    /// allowance that the caller has been given.
    pub(super) fn prove_tame(
        &mut self,
        parts: &[Position],
        work: Work,
        meter: &Meter,
    ) -> Result<Step<Arc<TameClasses>>> {
        let Misere { normal, tameness, .. } = &mut self.misere;
        let normal = normal
            .get_or_insert_with(|| Box::new(Self::new(&Arc::new(self.game.under_normal_play()))));
        let asked = Asked { parts, is_sum: true };
        let Some(demand) = Demand::of_parts(&normal.game, asked, Quantity::Grundy, Fallback::Never)
        else {
            return Ok(Step::Inapplicable);
        };
        let proved =
            |tameness, values: Arc<dyn Valuation>| Arc::new(ProvedTame { tameness, values }) as _;

        let by_ferguson = match normal.wide_interval(meter)? {
            Some(interval) => Tameness::of_interval(&interval),
            None => match normal.shape(meter)? {
                // The quotient of an octal game is quicker to find, and says more.
                Some(shape) if matches!(shape.family(), Family::Octal(_)) => {
                    return Ok(Step::Inapplicable);
                }
                shape => shape.and_then(|shape| Tameness::of_subtraction(&shape)),
            },
        };
        if let Some(tameness) = by_ferguson {
            return Ok(
                kernel_valuation(normal, &demand, meter)?.map(|values| proved(tameness, values))
            );
        }

        meter.aside(|| normal.advance_search(Quantity::Grundy, Aim::Theorem, work, meter))?;
        let Some(values) = normal.automaton(Quantity::Grundy) else {
            let has_finished = normal.has_finished(Quantity::Grundy, Aim::Theorem);
            return Ok(if has_finished { Step::Inapplicable } else { Step::Unfinished });
        };
        if tameness.is_none() {
            let mut proofs = FICKLE_BOUNDS
                .iter()
                .map(|&bound| Tameness::by_induction(values.theorem(), bound, meter));
            *tameness = Some(proofs.find_map(Result::transpose).transpose()?);
        }
        Ok(match tameness.clone().flatten() {
            Some(tameness) => Step::Done(proved(tameness, values.clone())),
            None => Step::Inapplicable,
        })
    }

    /// The classes of the `parts`. It is out of reach unless all that play can reach from them is tame.
    pub(super) fn tabulate_tame(
        &mut self,
        parts: &[Position],
        meter: &Meter,
    ) -> Result<Arc<TameClasses>> {
        let keys = parts.iter().map(Position::key).collect::<Result<Vec<_>>>()?;
        let afresh = || TameTable::new(&self.game, meter);
        let table = self.misere.tame_table.get_or_insert_with(|| Arc::new(afresh()));
        if !keys.iter().all(|key| table.get(key).is_some()) {
            let added = to_grow(table, afresh).insert(&keys, meter);
            if let Err(error) = added {
                if error.stops_one_method() {
                    self.misere.tame_table = None;
                }
                return Err(error);
            }
        }
        Ok(table.clone())
    }

    /// The search for the quotient. `None` unless the game is one heap under misère play.
    pub(super) fn quotient_search(&mut self, meter: &Meter) -> Result<Option<&QuotientSearch>> {
        if self.misere.quotient.is_none() {
            self.misere.quotient = QuotientSearch::new(&self.game, meter)?;
        }
        Ok(self.misere.quotient.as_ref())
    }

    /// Goes on with that search until it covers `goal`. What is done is kept, even on an error.
    pub(super) fn compute_quotient(&mut self, goal: u64, meter: &Meter) -> Result<&QuotientSearch> {
        let is_no_heap_game =
            || Error::out_of_reach("only a game of one heap has a misère quotient");
        self.quotient_search(meter)?;
        self.in_steps(|knowledge, _| {
            let search = knowledge.misere.quotient.as_mut().ok_or_else(is_no_heap_game)?;
            if !search.covers(goal) {
                search.advance(goal, meter)?;
            }
            Ok(search.covers(goal).then_some(()))
        })?;
        self.misere.quotient.as_ref().ok_or_else(is_no_heap_game)
    }
}
