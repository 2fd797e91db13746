//! Giving an input as many losses as wins.

use sprague_core::Work;

use super::cases::Case;
use super::input::Block;
use super::maker::Maker;
use crate::{Outcome, Result};

/// The cases of an input are moved to a wanted outcome for this much work, and then copy those that have it.
const MOVING_WORK: Work = 1 << 25;
/// Among this many first cases, that goes on until there is one to copy.
const FEWEST_MOVED: usize = 8;
/// At most this many wins or losses in a row make up for too many of the other.
const MOST_SURPLUS: i64 = 2;

impl Maker<'_> {
    /// Moves cases to the outcome that has been the rarer. `losses` says which lose now, and `start` is
    /// the work that had been spent before the first.
    pub(super) fn balance(
        &mut self,
        depth: usize,
        block: &mut Block,
        losses: &mut impl Iterator<Item = bool>,
        start: Work,
    ) -> Result<()> {
        let last_depth = self.depth_of_cases();
        if depth == last_depth {
            return self.balance_cases(std::slice::from_mut(block), losses, start);
        }
        self.filler.walk.enter(depth, block);
        self.sharing(block.blocks.len(), |maker| {
            if depth + 1 == last_depth {
                return maker.balance_cases(&mut block.blocks, losses, start);
            }
            block
                .blocks
                .iter_mut()
                .try_for_each(|inner| maker.balance(depth + 1, inner, losses, start))
        })
    }

    fn balance_cases(
        &mut self,
        blocks: &mut [Block],
        losses: &mut impl Iterator<Item = bool>,
        start: Work,
    ) -> Result<()> {
        let depth = self.depth_of_cases();
        // These are the places of the wins so far, and of the losses.
        let mut places = [Vec::new(), Vec::new()];
        for (place, mut loses) in (0..blocks.len()).zip(losses) {
            let wanted = self.surplus > 0;
            let like = &places[usize::from(wanted)];
            let mut found = None;
            let may_move =
                self.meter.spent() < start + MOVING_WORK || like.is_empty() && place < FEWEST_MOVED;
            if loses != wanted && may_move {
                self.filler.walk.enter(depth, &blocks[place]);
                let case = self.filler.walk.case()?;
                found = self.with_outcome(&blocks[place], &case, wanted)?;
            } else if loses != wanted && !like.is_empty() {
                found = Some(Block::clone(&blocks[self.filler.rng.choose::<usize>(like)]));
            }
            if let Some(found) = found {
                (blocks[place], loses) = (found, wanted);
            }
            places[usize::from(loses)].push(place);
            // A debt from small inputs, which may have only one outcome, is not paid off by the large ones.
            self.surplus =
                (self.surplus + if loses { -1 } else { 1 }).clamp(-MOST_SURPLUS, MOST_SURPLUS);
        }
        // The outcomes must not come in an order that a program could rely on.
        self.filler.rng.shuffle(blocks);
        Ok(())
    }

    /// The case that has been entered, and whether it loses.
    pub(super) fn solve_entered(&mut self) -> Result<(Case, bool)> {
        let case = self.filler.walk.case()?;
        let known = self.solver.solve(std::slice::from_ref(&case))?;
        Ok((case, known[0].verdict.outcome() == Outcome::Loss))
    }
}
