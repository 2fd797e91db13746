//! The tables of heaps that the kernels compute, which are kept between questions.

use std::sync::Arc;

use sprague_core::{Error, Meter, Quantity, Result};
use sprague_prover::{CodeValues, HeapValues, Shape};

use super::knowledge::Knowledge;

/// What is kept, ready to grow. An earlier answer may still be reading it, and it is then made afresh.
pub(super) fn to_grow<T>(kept: &mut Arc<T>, afresh: impl FnOnce() -> T) -> &mut T {
    if Arc::get_mut(kept).is_none() {
        *kept = Arc::new(afresh());
    }
    Arc::get_mut(kept).expect("nothing else holds it")
}

impl Knowledge {
    pub(super) fn heaps(&self, quantity: Quantity) -> Option<&Arc<HeapValues>> {
        self.heaps.get(&quantity)
    }

    /// Computes heaps until `goal` is known or the period is proved. What is done is kept, even on an error.
    pub(super) fn compute_heaps(
        &mut self,
        shape: &Arc<Shape>,
        wanted: Quantity,
        goal: u64,
        meter: &Meter,
    ) -> Result<Arc<HeapValues>> {
        let afresh = || HeapValues::new(shape, wanted, meter);
        self.in_steps(|knowledge, most_heaps| {
            let heaps =
                knowledge.heaps.entry(shape.quantity(wanted)).or_insert_with(|| Arc::new(afresh()));
            if heaps.sequence().get(goal).is_none() {
                to_grow(heaps, afresh).advance(goal, most_heaps)?;
            }
            Ok(heaps.sequence().get(goal).map(|_| heaps.clone()))
        })
    }

    /// Frees the memory of values that will not be continued.
    pub(super) fn forget_heaps(&mut self, quantity: Quantity) {
        self.heaps.remove(&quantity);
    }

    /// The same as [`compute_heaps`](Self::compute_heaps), for a code that leaves more heaps. It stops at the heap
    /// `last`, and reports its progress against `goal`.
    pub(super) fn compute_code(
        &mut self,
        last: u64,
        goal: u64,
        meter: &Meter,
    ) -> Result<Arc<CodeValues>> {
        let game = self.game.clone();
        if !CodeValues::suits(&game) {
            return Err(Error::out_of_reach("the game is no code with a kernel"));
        }
        let afresh = || CodeValues::new(&game, Vec::new(), meter).expect("it suits the game");
        self.in_steps(|knowledge, most_heaps| {
            let heaps = knowledge.code_values.get_or_insert_with(|| Arc::new(afresh()));
            if !heaps.covers(last) {
                let heaps = to_grow(heaps, afresh);
                heaps.reach(
                    last.min(most_heaps.saturating_add(heaps.values().len() as u64)),
                    goal,
                    meter,
                )?;
            }
            Ok(heaps.covers(last).then(|| heaps.clone()))
        })
    }

    /// Calls `step` until it has a result. It is told how many heaps it may compute, so that any checkpoint can
    /// be saved between two calls.
    pub(super) fn in_steps<T>(
        &mut self,
        mut step: impl FnMut(&mut Self, u64) -> Result<Option<T>>,
    ) -> Result<T> {
        loop {
            if let Some(result) = self.take_step(&mut step)? {
                return Ok(result);
            }
        }
    }
}

#[cfg(not(feature = "files"))]
impl Knowledge {
    fn take_step<T>(
        &mut self,
        step: impl FnOnce(&mut Self, u64) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        step(self, u64::MAX)
    }

    pub(super) fn has_checkpoint(&self) -> bool {
        false
    }

    pub(super) fn save(&mut self) -> Result<()> {
        Ok(())
    }
}
