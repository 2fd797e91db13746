//! The values of a heap game, computed by its kernel until a theorem proves their period.

use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;

use sprague_core::{Error, MemoryClaim, Meter, Quantity, Result, Work};
use sprague_kernels::octal::{Code, LARGEST_VALUE, Octal};
use sprague_kernels::sequence::{Sequence, repeat};
use sprague_kernels::subtraction::{Subtraction, Values};
use sprague_kernels::threshold::Rule;
use sprague_rules::Play;

use crate::period::{PeriodicValues, guy_and_smith, guy_and_smith_length, repeated_window};
use crate::shape::{Family, Shape};
use crate::theorem::Theorem;

/// An octal game is first searched for a period when it has this many values.
const FIRST_PERIOD_SEARCH: u64 = 32;
/// A search takes linear time, so the next one waits until the table has grown by a quarter, and by a few
/// values more. It comes sooner for a suspected period, but only after growth by the smaller fraction.
const USUAL_GROWTH_DIVISOR: u64 = 4;
const LEAST_GROWTH: u64 = 16;
const LEAST_GROWTH_DIVISOR: u64 = 64;
/// The last eighth of the values must have come before, for a period to be suspected.
const SUSPECTED_SHARE: usize = 8;

/// The values of the heaps from 0 on. The work can be stopped and taken up again.
#[derive(Debug)]
pub struct HeapValues {
    shape: Arc<Shape>,
    quantity: Quantity,
    state: State,
}

#[derive(Debug)]
enum State {
    Subtraction(Subtraction),
    Octal {
        kernel: Box<Octal>,
        next_period_search: u64,
    },
    Periodic(Arc<PeriodicValues>, Theorem),
    /// The kernel is being turned into its periodic values.
    Changing,
}

impl HeapValues {
    /// Stands before heap 0. It computes [`Shape::quantity`] of what is `wanted`.
    pub fn new(shape: &Arc<Shape>, wanted: Quantity, meter: &Meter) -> Self {
        Self::after(Vec::new(), shape, shape.quantity(wanted), meter)
            .expect("no value is out of range")
    }

    /// Stands after the `known` values, which the kernel computed earlier. `None` if it cannot have done so.
    pub fn after(
        known: Vec<u16>,
        shape: &Arc<Shape>,
        quantity: Quantity,
        meter: &Meter,
    ) -> Option<Self> {
        let most = match shape.family() {
            Family::Subtraction(_) if quantity == Quantity::Outcome => 1,
            Family::Subtraction(rules) => {
                BTreeSet::from_iter(rules.iter().map(|(_, amount)| amount)).len()
            }
            Family::Octal(_) => LARGEST_VALUE,
        };
        if quantity != shape.quantity(quantity)
            || known.iter().any(|&value| usize::from(value) > most)
        {
            return None;
        }
        let state = match shape.family() {
            Family::Subtraction(rules) => {
                let values = match (shape.game().play, quantity) {
                    (Play::Misere, _) => Values::MisereOutcomes,
                    (_, Quantity::Outcome) => Values::Outcomes,
                    _ => Values::Grundy,
                };
                State::Subtraction(Subtraction::new(rules, values, meter).after(known))
            }
            Family::Octal(code) => State::Octal {
                next_period_search: FIRST_PERIOD_SEARCH.max(known.len() as u64),
                kernel: Box::new(Octal::new(code, known, meter)),
            },
        };
        Some(Self { shape: shape.clone(), quantity, state })
    }

    /// The shape of the game.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Whether the values are Grundy values or outcomes. An outcome is 0 for a loss and 1 for a win.
    pub fn quantity(&self) -> Quantity {
        self.quantity
    }

    /// The values so far, which are all of them once there is a [`theorem`](Self::theorem).
    #[inline]
    pub fn sequence(&self) -> &Sequence {
        match &self.state {
            State::Subtraction(kernel) => kernel.sequence(),
            State::Octal { kernel, .. } => kernel.sequence(),
            State::Periodic(values, _) => &values.sequence,
            State::Changing => unreachable!("the state is replaced at once"),
        }
    }

    /// The proof of the period, once there is one.
    pub fn theorem(&self) -> Option<&Theorem> {
        match &self.state {
            State::Periodic(_, theorem) => Some(theorem),
            _ => None,
        }
    }

    /// For an octal game with no period yet, the mask with the fewest rare heaps, and those heaps.
    pub fn rare_heaps(&self) -> Option<(u16, Vec<usize>)> {
        match &self.state {
            State::Octal { kernel, .. } => Some(kernel.rare_heaps()),
            _ => None,
        }
    }

    /// For a subtraction game with no period yet, the work of computing this many heaps one by one.
    pub fn subtraction_cost(&self, heaps: u64) -> Option<Work> {
        match &self.state {
            State::Subtraction(kernel) => Some(kernel.cost(heaps)),
            _ => None,
        }
    }

    /// Goes on until `heap` is known or the period is proved.
    pub fn reach(&mut self, heap: u64) -> Result<()> {
        self.advance(heap, u64::MAX)
    }

    /// The same, but it stops once it has come `most_heaps` further.
    pub fn advance(&mut self, heap: u64, most_heaps: u64) -> Result<()> {
        let last = heap.min(self.sequence().end().saturating_add(most_heaps));
        let proved = match (&mut self.state, self.shape.family()) {
            (State::Subtraction(kernel), Family::Subtraction(rules)) => {
                reach_by_subtraction(kernel, rules, last)?
            }
            (State::Octal { kernel, next_period_search }, Family::Octal(code)) => {
                reach_by_octal(kernel, code, next_period_search, last, heap)?
            }
            _ => None,
        };
        if let Some((period, theorem)) = proved {
            self.become_periodic(period, theorem);
        }
        Ok(())
    }

    fn become_periodic(&mut self, period: u64, theorem: &'static str) {
        let (mut sequence, memory): (Sequence, MemoryClaim) =
            match mem::replace(&mut self.state, State::Changing) {
                State::Subtraction(kernel) => kernel.into_sequence(),
                State::Octal { kernel, .. } => kernel.into_sequence(),
                State::Periodic(..) | State::Changing => {
                    unreachable!("only a kernel finds a period")
                }
            };
        sequence.repeat_for_ever(period);
        let least_heap = self.shape.least_heap();
        let values =
            Arc::new(PeriodicValues::new(sequence, self.quantity, least_heap, theorem, memory));
        self.state = State::Periodic(values.clone(), Theorem::by_period(self.shape.game(), values));
    }
}

/// A period, and the name of the theorem that proves it.
type ProvedPeriod = (u64, &'static str);

fn reach_by_subtraction(
    kernel: &mut Subtraction,
    rules: &[Rule],
    heap: u64,
) -> Result<Option<ProvedPeriod>> {
    let Some(period) = kernel.reach(heap)? else { return Ok(None) };
    match repeated_window(rules, kernel.sequence(), period) {
        Some(theorem) => Ok(Some((period, theorem))),
        None => Err(Error::out_of_reach(
            "the kernel's period fails its theorem, which is a fault in sprague",
        )),
    }
}

/// Computes up to the heap `last`, on the way to `goal`.
fn reach_by_octal(
    kernel: &mut Octal,
    code: &Code,
    next_period_search: &mut u64,
    last: u64,
    goal: u64,
) -> Result<Option<ProvedPeriod>> {
    while kernel.sequence().end() <= last {
        let end = (*next_period_search).min(last.saturating_add(1));
        kernel.extend(usize::try_from(end).unwrap_or(usize::MAX), goal.checked_add(1))?;
        if end < *next_period_search && end <= goal {
            break;
        }
        *next_period_search = end + end / USUAL_GROWTH_DIVISOR + LEAST_GROWTH;
        let values = kernel.sequence().start();
        let Some(suspected) = repeat(values, values.len() / SUSPECTED_SHARE) else { continue };
        if let Some(theorem) = guy_and_smith(code, values, suspected) {
            return Ok(Some((suspected.period, theorem)));
        }
        // The next search comes sooner if the suspected period could be proved by then, but not at once.
        let provable = guy_and_smith_length(code, suspected).max(end + end / LEAST_GROWTH_DIVISOR);
        *next_period_search = (*next_period_search).min(provable);
    }
    Ok(None)
}
