//! Test data for a statement.

use std::{fmt, vec};

use super::{Maker, Size, Statement};
use crate::contest::TestCase;
use crate::{Evidence, Result};

/// Tests that are made one at a time. It ends after the first error.
pub struct TestData<'s> {
    maker: Maker<'s>,
    sizes: vec::IntoIter<Size>,
    count: u32,
    evidence: Evidence,
}

impl Statement {
    /// Makes `count` tests: a fifth that are tiny, then rising ones, and last a quarter at the limits. Losses
    /// are as common as wins. In one release, a seed and a count give the same tests anywhere.
    ///
    /// Where the answers at the limits are out of reach, the tests stay smaller, and
    /// [`TestData::shortfall`] says so.
    ///
    /// # Errors
    ///
    /// If no input keeps to the limits, the rules fail somewhere in play, or the budget runs out. An item
    /// may be such an error too.
    pub fn test_data(&self, seed: u64, count: u32) -> Result<TestData<'_>> {
        let maker = Maker::new(self, seed, &self.begin())?;
        let sizes: Vec<Size> = maker.limits.of_tests(count).collect();
        Ok(TestData { maker, sizes: sizes.into_iter(), count, evidence: Evidence::Computed })
    }
}

impl TestData<'_> {
    /// How sure the least sure answer so far is.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }

    /// What in the rules is legal but probably a mistake, for people.
    pub fn warnings(&self) -> Vec<String> {
        self.maker.meter.warning_messages()
    }

    /// How far the tests so far went, for people, if the limits were out of reach.
    pub fn shortfall(&self) -> Option<String> {
        self.maker.shortfall()
    }
}

impl Iterator for TestData<'_> {
    type Item = Result<TestCase>;

    fn next(&mut self) -> Option<Self::Item> {
        let (done, size) = (u64::from(self.count) - self.sizes.len() as u64, self.sizes.next()?);
        let progress = self.maker.meter.progress(done, Some(self.count.into()), "inputs");
        let test = progress.and_then(|()| self.maker.test(size));
        match &test {
            Ok(test) => self.evidence = self.evidence.and(test.evidence),
            Err(_) => self.sizes = vec::IntoIter::default(),
        }
        Some(test.map(|test| TestCase::new(test.text, test.expected)))
    }
}

impl fmt::Debug for TestData<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TestData").field("count", &self.count).finish_non_exhaustive()
    }
}
