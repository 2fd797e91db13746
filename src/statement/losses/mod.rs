//! From a case to one like it with the other outcome. Random cases nearly all win, and a program that always
//! says so would pass on them.

mod by_edits;
mod by_moves;

use sprague_core::Work;
use sprague_rules::format::Section;

use super::cases::Case;
use super::input::Block;
use super::maker::Maker;
use crate::Result;

/// Each way gets this much work, which is a few hundredths of a second, and more for a long case.
const LEAST_WORK: Work = 1 << 25;
const WORK_A_WORD: Work = 5000;

/// Makes some blocks that may have the wanted outcome. They need not keep to the limits.
type Way<'f> = fn(&mut Maker<'f>, &Block, &Case) -> Result<Vec<Block>>;

/// How many ways there are, and the place of the one that also leads from a loss to a win.
pub(super) const WAYS: usize = 4;
const NUDGING: usize = 1;
/// A way that has failed this often in a row gets only one turn in so many.
const MOST_FAILURES: u32 = 4;
const TURNS_BETWEEN_RETRIES: u64 = 64;

/// How well one way to a loss has done in this game.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    turns: u64,
    work: Work,
    successes: u64,
    failures_in_a_row: u32,
}

impl Record {
    fn note(&mut self, work: Work, has_succeeded: bool) {
        self.work += work;
        self.successes += u64::from(has_succeeded);
        self.failures_in_a_row = if has_succeeded { 0 } else { self.failures_in_a_row + 1 };
    }

    fn work_a_success(&self) -> Work {
        self.work / (self.successes + 1)
    }
}

impl<'f> Maker<'f> {
    pub(super) fn depth_of_cases(&self) -> usize {
        self.filler.walk.format.sections.len() - 1
    }

    fn section(&self) -> &'f Section {
        &self.filler.walk.format.sections[self.depth_of_cases()]
    }

    /// A case that is like `block` and has the wanted outcome, if one is found soon. The blocks around it
    /// must have been entered.
    pub(super) fn with_outcome(
        &mut self,
        block: &Block,
        case: &Case,
        loses: bool,
    ) -> Result<Option<Block>> {
        let ways: [Way; WAYS] =
            [Self::by_symmetry, Self::nudged, Self::at_next_loss, Self::after_moves];
        let mut order: Vec<usize> = if loses { (0..WAYS).collect() } else { vec![NUDGING] };
        order.sort_by_key(|&way| self.records[way].work_a_success());
        for way in order {
            let record = &mut self.records[way];
            record.turns += 1;
            if loses
                && record.failures_in_a_row >= MOST_FAILURES
                && !record.turns.is_multiple_of(TURNS_BETWEEN_RETRIES)
            {
                continue;
            }
            let before = self.meter.spent();
            let found = self.try_way(ways[way], block, case, loses)?;
            if loses {
                self.records[way].note(self.meter.spent() - before, found.is_some());
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        self.try_way(Self::smaller_draws, block, case, loses)
    }

    fn try_way(
        &mut self,
        way: Way<'f>,
        block: &Block,
        case: &Case,
        loses: bool,
    ) -> Result<Option<Block>> {
        let (meter, allowance) =
            (self.meter.clone(), LEAST_WORK + WORK_A_WORD * block.size() as Work);
        let search =
            || way(self, block, case).and_then(|blocks| self.first_with_outcome(&blocks, loses));
        match meter.attempt(allowance, search) {
            Err(error) if error.is_about_budget() => Err(error),
            found => Ok(found.ok().flatten().flatten()),
        }
    }

    fn first_with_outcome(&mut self, edited: &[Block], loses: bool) -> Result<Option<Block>> {
        for block in edited {
            if let Some(block) = self.filler.repaired(self.depth_of_cases(), block)?
                && self.solve_entered()?.1 == loses
            {
                return Ok(Some(block));
            }
        }
        Ok(None)
    }
}
