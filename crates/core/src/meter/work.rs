//! Effort, counted so that it is the same on every machine.

use std::sync::atomic::Ordering::Relaxed;

use super::Meter;
use crate::{Error, ErrorKind, Result};

/// An amount of effort. Each algorithm weighs its own steps, so that a unit takes about a nanosecond
/// on a desktop machine. A count never depends on the clock, the load or the number of threads.
pub type Work = u64;

/// The clock is read each time the count of work passes a multiple of this.
const WORK_BETWEEN_CHECKS: Work = 1 << 16;

impl Meter {
    /// Counts work, and now and then [checks](Self::check) the limits. It also fails once the innermost
    /// [`attempt`](Self::attempt) has used up its allowance. Only one thread may spend a meter.
    #[inline]
    pub fn spend(&self, work: Work) -> Result<()> {
        let before = self.spent();
        let after = before.saturating_add(work);
        self.0.spent.store(after, Relaxed);
        if self.is_out_of_work() {
            return Err(Error::new(ErrorKind::OutOfWork, "a step has used up its allowance"));
        }
        if before / WORK_BETWEEN_CHECKS != after / WORK_BETWEEN_CHECKS {
            self.check()?;
        }
        Ok(())
    }

    /// Fails if the allowance is used up, the time is up, or the user has interrupted. Code that has
    /// passed over errors calls this, so that it takes none of those for a result.
    pub fn check_all(&self) -> Result<()> {
        self.spend(0)?;
        self.check()
    }

    /// All the work that has been counted.
    #[inline]
    pub fn spent(&self) -> Work {
        self.0.spent.load(Relaxed)
    }

    /// Runs `step` with an allowance of work. Returns `None` if that was not enough.
    ///
    /// Attempts nest. If an outer allowance runs out, the error goes on up to that attempt.
    pub fn attempt<T>(
        &self,
        allowance: Work,
        step: impl FnOnce() -> Result<T>,
    ) -> Result<Option<T>> {
        let outer_ceiling =
            self.0.ceiling.fetch_min(self.spent().saturating_add(allowance), Relaxed);
        let result = step();
        self.0.ceiling.store(outer_ceiling, Relaxed);
        match result {
            Err(error) if error.kind() == ErrorKind::OutOfWork && !self.is_out_of_work() => {
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    #[inline]
    fn is_out_of_work(&self) -> bool {
        self.spent() > self.0.ceiling.load(Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_attempt_ends_with_its_allowance_and_the_meter_goes_on() {
        let meter = Meter::default();
        assert_eq!(meter.attempt(10, || meter.spend(10)), Ok(Some(())));
        assert_eq!(meter.attempt(10, || meter.spend(11)), Ok(None));
        assert_eq!((meter.spend(1000), meter.spent()), (Ok(()), 1021));
    }

    #[test]
    fn an_inner_attempt_cannot_outspend_an_outer_one() {
        let meter = Meter::default();
        let nested =
            |outer, inner| meter.attempt(outer, || meter.attempt(inner, || meter.spend(50)));
        assert_eq!(nested(100, 10), Ok(Some(None)));
        assert_eq!(nested(10, 100), Ok(None));
    }
}
