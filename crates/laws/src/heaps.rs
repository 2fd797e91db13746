//! The values of a recognised game, from its kernel.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use sprague_core::wording::{counted, joined};
use sprague_core::{Error, Meter, Result};
use sprague_kernels::octal::Octal;
use sprague_kernels::sequence::{Period, Sequence};
use sprague_kernels::subtraction::{Subtraction, Values};
use sprague_rules::{Game, Play};

use crate::shape::{Family, Shape};

/// No table reaches this far, so a heap beyond it needs a period.
pub(crate) const FAR: u64 = 1 << 63;

pub(crate) struct Heaps {
    kernel: Kernel,
    /// Whether the values are Grundy values, and not only outcomes.
    pub(crate) grundy: bool,
}

enum Kernel {
    Subtraction(Subtraction),
    Octal(Box<Octal>, bool),
}

/// The heap, or for one that only a period can reach, the end of 64 bits.
fn goal(heap: &BigInt) -> u64 {
    heap.to_u64().filter(|&heap| heap < FAR).unwrap_or(u64::MAX)
}

impl Heaps {
    /// The outcomes of an octal game need its Grundy values, so it has them even if `outcome_only`.
    pub(crate) fn new(game: &Game, shape: &Shape, outcome_only: bool, meter: &Meter) -> Self {
        let values = match game.play {
            Play::Misere => Values::MisereOutcomes,
            _ if outcome_only => Values::Outcomes,
            _ => Values::Grundy,
        };
        match &shape.family {
            Family::Subtraction(rules) => Self {
                kernel: Kernel::Subtraction(Subtraction::new(rules, values, meter)),
                grundy: values == Values::Grundy,
            },
            Family::Octal(code) => Self {
                kernel: Kernel::Octal(Box::new(Octal::new(code, meter)), code.has_unequal_splits()),
                grundy: true,
            },
        }
    }

    pub(crate) fn sequence(&self) -> &Sequence {
        match &self.kernel {
            Kernel::Subtraction(game) => game.sequence(),
            Kernel::Octal(game, _) => game.sequence(),
        }
    }

    /// Computes until `heap` is known, or a subtraction game has `most` values. Returns whether it is.
    pub(crate) fn reach(&mut self, heap: &BigInt, most: u64) -> Result<bool> {
        match &mut self.kernel {
            Kernel::Subtraction(game) => game.reach(goal(heap), most)?,
            Kernel::Octal(game, _) => game.reach(goal(heap))?,
        }
        Ok(self.knows(heap))
    }

    /// Whether `heap` has been reached, and so every smaller one.
    pub(crate) fn knows(&self, heap: &BigInt) -> bool {
        self.sequence().get(goal(heap)).is_some()
    }

    /// The error, with what is known so far.
    pub(crate) fn so_far(&self, error: &Error) -> Error {
        let known = self
            .findings()
            .map(|findings| format!("; no period is proved, and {findings}"))
            .unwrap_or_default();
        Error::new(error.kind(), format!("{error}{known}"))
    }

    /// A heap of at most 64 bits with the same value, and as far from the preperiod as that allows.
    pub(crate) fn reduced(&self, heap: &BigInt) -> u64 {
        match (heap.to_u64().filter(|&heap| heap < FAR), self.sequence().proved()) {
            (None, Some(Period { period, .. })) => {
                FAR + ((heap - FAR) % period).to_u64().unwrap_or(0)
            }
            (heap, _) => heap.unwrap_or(u64::MAX),
        }
    }

    /// The value of a heap that has been reached.
    #[inline]
    pub(crate) fn value(&self, heap: u64) -> u64 {
        self.sequence().get(heap).expect("the heap was reached").into()
    }

    /// The theorem behind a proved period.
    pub(crate) fn theorem(&self) -> &'static str {
        match self.kernel {
            Kernel::Subtraction(_) => {
                "a repeated window: a run of values as long as the largest move comes back after the last threshold"
            }
            Kernel::Octal(_, false) => "Guy and Smith's theorem",
            Kernel::Octal(_, true) => {
                "Guy and Smith's theorem, with a window one period longer for the unequal heaps"
            }
        }
    }

    pub(crate) fn method(&self) -> String {
        match self.sequence().proved() {
            Some(Period { preperiod, period }) => {
                format!("period {period} from heap {preperiod} on, proved by {}", self.theorem())
            }
            None => {
                let family = if matches!(self.kernel, Kernel::Octal(..)) {
                    "an octal"
                } else {
                    "a subtraction"
                };
                format!(
                    "a table of {} of {family} game",
                    counted(self.sequence().computed(), "heap")
                )
            }
        }
    }

    /// The mask with the fewest rare heaps, and those heaps, for a game that splits heaps.
    pub(crate) fn rare_heaps(&self) -> Option<(u16, Vec<usize>)> {
        if let Kernel::Octal(game, _) = &self.kernel { Some(game.rare_heaps()) } else { None }
    }

    /// The largest value and the rare heaps, in words.
    fn findings(&self) -> Option<String> {
        let (value, heap) = self.sequence().largest().filter(|_| self.grundy)?;
        let rare = self.rare_heaps().and_then(|(_, heaps)| {
            Some(format!("{} are rare, the last {}", heaps.len(), heaps.last()?))
        });
        Some(joined(
            [format!("the largest value is {value}, at heap {heap}")].into_iter().chain(rare),
            "; ",
        ))
    }
}
