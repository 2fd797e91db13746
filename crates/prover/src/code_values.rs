//! The values of a code whose moves may leave three heaps or more, computed until a theorem proves their period.

use std::sync::Arc;

use sprague_core::take_and_break::TakeAndBreak;
use sprague_core::{Meter, Quantity, Result, Work};
use sprague_kernels::sequence::repeat;
use sprague_kernels::take_and_break::Kernel;
use sprague_rules::{Game, Play};

use crate::arithmetic_period::{ArithmeticPeriod, austin, guy_and_smith};
use crate::theorem::Theorem;

/// A search for a period takes linear time, so the next waits until the table has grown by an eighth, and by a
/// few values more.
const GROWTH_DIVISOR: usize = 8;
const LEAST_GROWTH: usize = 32;

/// The Grundy values of the heaps from 0 on. The work can be stopped and taken up again.
#[derive(Debug)]
pub struct CodeValues {
    game: Arc<Game>,
    code: Arc<TakeAndBreak>,
    kernel: Kernel,
    next_period_search: usize,
    proved: Option<ProvedPeriod>,
}

/// A period that goes on for ever.
#[derive(Clone, Debug)]
pub struct ProvedPeriod {
    /// The least preperiod, period and saltus.
    pub least: ArithmeticPeriod,
    /// The multiple that the theorem is about. Any saltus is a power of two, and the values of its first cycle
    /// are below twice that.
    pub cycle: ArithmeticPeriod,
    /// The proof.
    pub theorem: Theorem,
}

impl CodeValues {
    /// Whether the game is a code of this kind, under normal play.
    pub fn suits(game: &Game) -> bool {
        game.play == Play::Normal && game.code.as_deref().is_some_and(Kernel::suits)
    }

    /// Stands after the `known` values, which the kernel computed earlier. `None` unless it suits the game.
    pub fn new(game: &Arc<Game>, known: Vec<u32>, meter: &Meter) -> Option<Self> {
        let code = game.code.clone().filter(|_| Self::suits(game))?;
        let next_period_search = known.len().max(LEAST_GROWTH);
        let kernel = Kernel::new(&code, known, meter);
        Some(Self { game: game.clone(), code, kernel, next_period_search, proved: None })
    }

    /// The game.
    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// Its digits.
    pub fn code(&self) -> &TakeAndBreak {
        &self.code
    }

    /// The values that have been computed.
    pub fn values(&self) -> &[u32] {
        self.kernel.values()
    }

    /// The period, once it is proved.
    pub fn proved(&self) -> Option<&ProvedPeriod> {
        self.proved.as_ref()
    }

    /// Whether `heap` has been computed, or the period is proved.
    pub fn covers(&self, heap: u64) -> bool {
        self.proved.is_some() || heap < self.values().len() as u64
    }

    /// Goes on until it [covers](Self::covers) the heap `last`. Progress is reported against `goal`.
    pub fn reach(&mut self, last: u64, goal: u64, meter: &Meter) -> Result<()> {
        while !self.covers(last) {
            let end = last.saturating_add(1).min(self.next_period_search as u64) as usize;
            self.kernel.extend(end, goal.checked_add(1))?;
            if end == self.next_period_search {
                meter.spend(end as Work)?;
                self.proved = self.prove_period();
                self.next_period_search = end + end / GROWTH_DIVISOR + LEAST_GROWTH;
            }
        }
        Ok(())
    }

    fn prove_period(&self) -> Option<ProvedPeriod> {
        let (code, values) = (&self.code, self.values());
        // The differences repeat whether or not there is a saltus. Either theorem asks that half of them do.
        let differences: Vec<u32> =
            values.windows(2).map(|two| two[1].wrapping_sub(two[0])).collect();
        let found = repeat(&differences, differences.len() / 2)?;
        let (preperiod, period) = (found.preperiod as usize, found.period as usize);
        let saltus = values[preperiod + period].checked_sub(values[preperiod])?;
        let least = ArithmeticPeriod { preperiod, period, saltus };
        let (cycle, argument) = if guy_and_smith(code, values, least) {
            let cycle = ArithmeticPeriod { preperiod: preperiod.max(1), ..least };
            (cycle, "Guy and Smith's theorem, with a longer window for the larger number of heaps")
        } else {
            (austin(code, values, least)?, "Austin's theorem")
        };
        let theorem = Theorem::corollary(&self.game, Quantity::Grundy, None, argument.into());
        Some(ProvedPeriod { least, cycle, theorem })
    }
}
