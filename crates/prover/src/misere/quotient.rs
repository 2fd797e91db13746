//! A misère quotient that has been verified, and the theorem on its period (Plambeck and Siegel).
//!
//! The verifier knows a heap only by its class and the classes of its options. Suppose that the classes have
//! repeated for as long as a [theorem on periods](crate::period) asks of Grundy values, and let them go on so.
//! The same pairing of moves then shows that each later heap has the options' classes of the heap one period
//! before it. So the verifier would meet nothing new.

use std::sync::Arc;

use sprague_core::{Meter, Quantity};
use sprague_kernels::sequence::{Period, Sequence, repeat};
use sprague_rules::Game;

use super::monoid::{Class, Monoid};
use super::verifier::Verifier;
use crate::period::{PeriodicValues, guy_and_smith, repeated_window};
use crate::shape::Family;
use crate::theorem::Theorem;

const PLAMBECK_AND_SIEGEL: &str =
    "Plambeck and Siegel's theorem, on a misère quotient that is verified for every sum";

/// The classes of the sums of a heap game under misère play. Two sums are in one class if adding any third
/// gives them the same outcome.
#[derive(Debug)]
pub struct Quotient {
    game: Arc<Game>,
    monoid: Arc<Monoid>,
    classes: Sequence,
    /// The least period of the classes and the theorem on the outcomes of one heap, if every heap is known.
    whole: Option<(Period, Theorem)>,
}

impl Quotient {
    /// The quotient of the heaps that `verifier` has been given. `None` if its monoid is not that.
    pub fn of_first_heaps(verifier: &Verifier) -> Option<Self> {
        verifier.has_quotient().then(|| Self {
            game: verifier.game().clone(),
            monoid: verifier.monoid().clone(),
            classes: Sequence::of(verifier.classes().to_vec()),
            whole: None,
        })
    }

    /// The quotient of all heaps, if the classes so far prove a period.
    pub fn of_all_heaps(verifier: &Verifier, meter: &Meter) -> Option<Self> {
        let (shape, classes) = (verifier.shape.as_ref()?, verifier.classes());
        let suspected = repeat(classes, classes.len() / 2)?;
        let theorem = match shape.family() {
            Family::Octal(code) => guy_and_smith(code, classes, suspected),
            Family::Subtraction(rules) => {
                repeated_window(rules, &Sequence::of(classes.to_vec()), suspected.period)
            }
        };
        let mut quotient = theorem.and_then(|_| Self::of_first_heaps(verifier))?;
        let outcome = |&class: &Class| u16::from(!quotient.monoid.is_loss(class));
        let mut outcomes = Sequence::of(classes.iter().map(outcome).collect());
        outcomes.repeat_for_ever(suspected.period);
        quotient.classes.repeat_for_ever(suspected.period);
        let values = PeriodicValues::new(
            outcomes,
            Quantity::Outcome,
            shape.least_heap(),
            PLAMBECK_AND_SIEGEL,
            meter.claim("the outcomes"),
        );
        quotient.whole = Some((suspected, Theorem::by_period(&quotient.game, Arc::new(values))));
        Some(quotient)
    }

    /// The game.
    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// The classes, and how they multiply.
    pub fn monoid(&self) -> &Monoid {
        &self.monoid
    }

    /// The class of each heap that is known.
    pub fn classes(&self) -> &Sequence {
        &self.classes
    }

    /// The least preperiod and period of the heaps' classes, if every heap is known.
    pub fn period(&self) -> Option<Period> {
        self.whole.as_ref().map(|(period, _)| *period)
    }

    /// The theorem on the outcomes of one heap that follows, if every heap is known.
    pub fn theorem(&self) -> Option<&Theorem> {
        self.whole.as_ref().map(|(_, theorem)| theorem)
    }
}
