//! The classes of a misère quotient.

use std::sync::Arc;

use sprague_core::wording::counted;
use sprague_core::{Meter, Result};
use sprague_kernels::sequence::Period;
use sprague_prover::Shape;
use sprague_prover::misere::{Class, IDENTITY, Quotient};
use sprague_rules::{Game, Position};

use super::Classes;
use crate::valuation::heap_moves::{self, equivalent_heap};
use crate::valuation::heaps::{heap_of, not_reached};
use crate::valuation::interface::{Basis, MovesFound, moves_where};

/// A quotient, with the shape that gives the moves from a heap of any size.
pub struct QuotientClasses {
    /// The quotient.
    pub quotient: Arc<Quotient>,
    /// The shape of the same rules under normal play, if they have one.
    pub shape: Option<Arc<Shape>>,
}

impl Classes for QuotientClasses {
    type Class = Class;

    fn game(&self) -> &Arc<Game> {
        self.quotient.game()
    }

    fn basis(&self) -> Basis {
        self.quotient.theorem().cloned().map_or(Basis::Computed, Basis::Proved)
    }

    fn method(&self) -> String {
        let name = format!("a misère quotient of order {}", self.quotient.monoid().order());
        match self.quotient.period() {
            Some(Period { preperiod, period }) => format!(
                "{name}, with period {period} from heap {preperiod} on, proved by Plambeck and Siegel's theorem"
            ),
            None => {
                let heaps = counted(self.quotient.classes().end(), "heap");
                format!("{name}, verified for every sum of the first {heaps}")
            }
        }
    }

    fn class(&self, part: &Position, _: &Meter) -> Result<Class> {
        let heap = equivalent_heap(self.quotient.period(), heap_of(part));
        self.quotient.classes().get(heap).ok_or_else(not_reached)
    }

    fn add(&self, first: &Class, second: &Class) -> Class {
        self.quotient.monoid().times(*first, *second)
    }

    fn is_loss(&self, class: &Class) -> bool {
        self.quotient.monoid().is_loss(*class)
    }

    fn winning_moves(
        &self,
        part: &Position,
        rest: &Class,
        listed: usize,
        meter: &Meter,
    ) -> Result<MovesFound> {
        let (monoid, classes) = (self.quotient.monoid(), self.quotient.classes());
        let wins = |left: Class| monoid.losing_beside(*rest).contains(left);
        let by_listing = || {
            let is_good = |to: &[Position]| Ok(wins(self.class_of_sum(to, meter)?));
            moves_where(self.game(), part, listed, meter, &is_good)
        };
        let Some(shape) = &self.shape else { return by_listing() };
        let is_good = |heaps: &[u64]| {
            let classes =
                heaps.iter().map(|&heap| classes.get(heap).expect("the heap was reached"));
            wins(classes.fold(IDENTITY, |total, class| monoid.times(total, class)))
        };
        let found = heap_moves::find(
            shape,
            self.quotient.period(),
            heap_of(part),
            &is_good,
            listed,
            meter,
        )?;
        heap_moves::in_order_of_rules(found, shape, part, by_listing)
    }
}
