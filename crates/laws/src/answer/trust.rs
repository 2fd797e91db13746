//! Answers from a period that is only conjectured.

use std::time::Duration;

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};
use sprague_core::{Meter, Outcome, Result};
use sprague_engine::{Quantity, Solution, Verdict};
use sprague_rules::{Game, Position};

use crate::Pattern;
use crate::conjecture::Survey;

use super::{solution, verdict};

/// A conjecture is not used for heaps that are this easy to compute.
const ALWAYS_COMPUTED: u64 = 2048;

/// A conjectured period that the user has chosen to trust.
pub(super) struct Guess {
    pub(super) survey: Survey,
    pattern: Pattern,
}

impl Guess {
    /// One that is needed to reach `heap`.
    pub(super) fn trusted(
        game: &Game,
        of: Quantity,
        heap: &BigInt,
        trusting: bool,
        meter: &Meter,
    ) -> Result<Option<Self>> {
        if !trusting
            || of == Quantity::Score
            || game.variables[0].signed
            || *heap <= ALWAYS_COMPUTED.into()
        {
            return Ok(None);
        }
        let survey = Survey::take(game, of, &meter.share(0.1).within(Duration::from_secs(10)))?;
        let beyond = *heap >= (survey.first + survey.values.len() as u64).into();
        Ok(survey.pattern().filter(|_| beyond).map(|pattern| Self { survey, pattern }))
    }

    pub(super) fn value(&self, heap: &BigInt) -> Option<BigUint> {
        let Pattern { preperiod, period, saltus } = self.pattern;
        let cycles = (heap - preperiod).max(BigInt::ZERO) / period;
        let index = (heap - &cycles * period - self.survey.first).to_usize()?;
        (cycles * saltus + self.survey.values[index]).to_biguint()
    }

    pub(super) fn method(&self) -> String {
        let Pattern { preperiod, period, saltus } = self.pattern;
        let checked = self.survey.values.len();
        format!(
            "a conjecture, not a proof: period {period} and saltus {saltus} from heap {preperiod} on, checked for {checked} heaps"
        )
    }

    pub(super) fn solve(&self, sizes: &[&BigInt]) -> Solution<Position> {
        let grundy = self.survey.of == Quantity::Grundy;
        let values: Vec<BigUint> =
            sizes.iter().map(|size| self.value(size).unwrap_or_default()).collect();
        let total = values.iter().fold(BigUint::ZERO, |xor, value| xor ^ value);
        let verdict =
            total.to_u64().map_or(Verdict::Outcome(Outcome::Win), |total| verdict(total, grundy));
        let values = if grundy { values } else { Vec::new() };
        Solution {
            move_count: total.is_zero().then_some(0),
            ..solution(verdict, values, self.method())
        }
    }
}
