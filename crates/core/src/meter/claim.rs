//! Memory, counted against the limit before it is allocated.

use std::sync::atomic::Ordering::Relaxed;

use super::Meter;
use crate::machine::default_memory_limit;
use crate::wording::bytes;
use crate::{Error, ErrorKind, Result};

/// Any machine can spare this much, so small jobs never pay for asking how much there is.
const ALWAYS_AVAILABLE: u64 = 16 << 20;

impl Meter {
    /// Opens an empty claim on memory; `purpose` names it in the error if it cannot grow.
    pub fn claim(&self, purpose: &'static str) -> MemoryClaim {
        MemoryClaim { meter: self.clone(), purpose, bytes: 0 }
    }

    /// The most bytes that can be claimed in all.
    pub fn memory_limit(&self) -> u64 {
        self.call().budget.memory_limit()
    }

    /// The limit, if `bytes` is more than it.
    fn passed_memory_limit(&self, bytes: u64) -> Option<u64> {
        let limit = match self.call().budget.memory {
            Some(limit) => limit,
            None if bytes <= ALWAYS_AVAILABLE => return None,
            None => default_memory_limit(),
        };
        (bytes > limit).then_some(limit)
    }
}

/// Memory counted against the limit until this is dropped. Claim first, then allocate.
#[derive(Debug)]
pub struct MemoryClaim {
    meter: Meter,
    purpose: &'static str,
    bytes: u64,
}

impl MemoryClaim {
    /// Sets the size of the claim, unless that would pass the limit.
    pub fn resize(&mut self, size: u64) -> Result<()> {
        let claimed = &self.meter.0.claimed;
        let wanted = (claimed.load(Relaxed) - self.bytes).saturating_add(size);
        if size > self.bytes
            && let Some(limit) = self.meter.passed_memory_limit(wanted)
        {
            let (purpose, wanted, limit) = (self.purpose, bytes(wanted), bytes(limit));
            let message =
                format!("{purpose} would need {wanted}, past the memory limit of {limit}");
            return Err(self.meter.call().stopped(ErrorKind::MemoryLimit, &message));
        }
        // No allocation can be larger, whatever the limit. So a count that was claimed fits in a `usize`.
        if isize::try_from(size).is_err() {
            return Err(self.refusal_of(size));
        }
        claimed.fetch_add(size.wrapping_sub(self.bytes), Relaxed);
        self.bytes = size;
        Ok(())
    }

    /// Makes room in `items` for `more` items, and adds the growth to the claim.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<()> {
        if items.capacity() - items.len() >= more { Ok(()) } else { self.grow(items, more) }
    }

    /// Appends `item`, and adds any growth to the claim.
    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<()> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<()> {
        let capacity = items.len().saturating_add(more).max(items.capacity() / 2 * 3).max(16);
        let growth = (capacity - items.capacity()).saturating_mul(size_of::<T>());
        self.resize(self.bytes.saturating_add(growth as u64))?;
        items.try_reserve_exact(capacity - items.len()).map_err(|_| self.refused())
    }

    /// The error for memory that the limit allows but the system will not give.
    pub(crate) fn refused(&self) -> Error {
        self.refusal_of(self.bytes)
    }

    fn refusal_of(&self, size: u64) -> Error {
        let message = format!("the system refused {} for {}", bytes(size), self.purpose);
        Error::new(ErrorKind::MemoryLimit, message)
    }
}

impl Drop for MemoryClaim {
    fn drop(&mut self) {
        self.meter.0.claimed.fetch_sub(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;

    #[test]
    fn claims_share_the_limit_and_return_their_memory() {
        let meter = Meter::start(&Budget::default().with_memory_limit(1000));
        let (mut first, mut second) = (meter.claim("a table"), meter.claim("a stack"));
        first.resize(600).unwrap();
        let error = second.resize(600).unwrap_err();
        assert_eq!(
            error.to_string(),
            "a stack would need 1.2 KiB, past the memory limit of 1000 B"
        );
        drop(first);
        second.resize(1000).unwrap();
    }

    #[test]
    fn no_limit_allows_more_than_an_allocation_can_hold() {
        let meter = Meter::start(&Budget::default().with_memory_limit(u64::MAX));
        let error = meter.claim("a list").resize(isize::MAX as u64 + 1).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::MemoryLimit);
    }

    #[test]
    fn the_default_memory_limit_is_finite() {
        let error = Meter::default().claim("a table").resize(1 << 60).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::MemoryLimit);
    }
}
