//! A walk through all that play can reach, which finishes each position after its options.

use sprague_core::{Error, MemoryClaim, Meter, Result, Work};
use sprague_rules::Options;

use crate::search::{Id, Keys};

/// The work of looking up one word of a move.
const WORD_WORK: Work = 8;
/// This follows the parts of each move.
const END_OF_MOVE: Id = Id::MAX;

/// What a walk asks of its caller.
pub(super) trait Visitor {
    /// Fills `options` for one position.
    fn expand(&mut self, key: &[i64], options: &mut Options) -> Result<()>;

    /// Takes in a position, all of whose options have been finished.
    fn finish(&mut self, id: Id, key: &[i64], moves: MovesById) -> Result<()>;
}

/// The moves from one position.
#[derive(Clone, Copy)]
pub(super) struct MovesById<'a>(&'a [Id]);

impl<'a> MovesById<'a> {
    /// The parts that each move leaves.
    pub(super) fn iter(self) -> impl Iterator<Item = &'a [Id]> {
        self.0.split_inclusive(|&part| part == END_OF_MOVE).map(|parts| &parts[..parts.len() - 1])
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unfinished,
    /// Play has led from it to the position in hand.
    OnLineOfPlay,
    Finished,
}

/// The positions that have been met, numbered from 0. A walk that was stopped can be taken up again.
pub(super) struct Walk {
    keys: Keys,
    stages: Vec<Stage>,
    /// The positions that wait for their turn, with the next one last.
    waiting: Vec<Id>,
    claim: MemoryClaim,
    meter: Meter,
}

impl Walk {
    pub(super) fn new(meter: &Meter) -> Self {
        let (keys, claim) = (Keys::new(meter), meter.claim("the search"));
        Self { keys, stages: Vec::new(), waiting: Vec::new(), claim, meter: meter.clone() }
    }

    /// How many positions have been met.
    pub(super) fn len(&self) -> usize {
        self.stages.len()
    }

    /// The number of a position, if it has been finished.
    pub(super) fn finished(&self, key: &[i64]) -> Option<Id> {
        self.keys.find(key).filter(|&id| self.stages.get(id as usize) == Some(&Stage::Finished))
    }

    /// Finishes a position, and returns its number.
    pub(super) fn finish(&mut self, key: &[i64], visitor: &mut impl Visitor) -> Result<Id> {
        let id = self.id(key)?;
        self.claim.push(&mut self.waiting, id)?;
        let walked = self.finish_waiting(visitor);
        for id in self.waiting.drain(..) {
            if self.stages[id as usize] == Stage::OnLineOfPlay {
                self.stages[id as usize] = Stage::Unfinished;
            }
        }
        walked.map(|()| id)
    }

    fn id(&mut self, key: &[i64]) -> Result<Id> {
        self.claim.reserve(&mut self.stages, 1)?;
        let id = self.keys.id(key)?;
        self.stages.resize(self.keys.len(), Stage::Unfinished);
        Ok(id)
    }

    /// A position with unfinished options is expanded again after them, so that no moves need be kept.
    fn finish_waiting(&mut self, visitor: &mut impl Visitor) -> Result<()> {
        let (mut key, mut moves, mut options) = (Vec::new(), Vec::new(), Options::new(&self.meter));
        while let Some(&id) = self.waiting.last() {
            if self.stages[id as usize] == Stage::Finished {
                self.waiting.pop();
                continue;
            }
            self.stages[id as usize] = Stage::OnLineOfPlay;
            self.keys.get(id, &mut key);
            visitor.expand(&key, &mut options)?;
            self.meter.spend(WORD_WORK * (options.words.len() + key.len()) as Work)?;
            moves.clear();
            for (_, parts) in options.iter() {
                for part in parts {
                    moves.push(self.wait_for(part)?);
                }
                moves.push(END_OF_MOVE);
            }
            if self.waiting.last() == Some(&id) {
                visitor.finish(id, &key, MovesById(&moves))?;
                self.stages[id as usize] = Stage::Finished;
            }
        }
        Ok(())
    }

    fn wait_for(&mut self, key: &[i64]) -> Result<Id> {
        let id = self.id(key)?;
        match self.stages[id as usize] {
            Stage::Unfinished => self.claim.push(&mut self.waiting, id)?,
            Stage::OnLineOfPlay => {
                return Err(Error::out_of_reach("play can repeat, so a position has no genus"));
            }
            Stage::Finished => {}
        }
        Ok(id)
    }
}

/// Stores what is known of a position, in a list by number that may have gaps.
pub(super) fn store<T: Clone + Default>(
    list: &mut Vec<T>,
    id: Id,
    item: T,
    claim: &mut MemoryClaim,
) -> Result<()> {
    let missing = (id as usize + 1).saturating_sub(list.len());
    claim.reserve(list, missing)?;
    list.resize(list.len() + missing, T::default());
    list[id as usize] = item;
    Ok(())
}
