//! The ways to the other outcome that know nothing of the game, and only change the numbers of a case.

use sprague_rules::Sum;
use sprague_rules::format::{Entry, Form};

use crate::Result;
use crate::statement::cases::Case;
use crate::statement::fill::Purpose;
use crate::statement::input::Block;
use crate::statement::maker::Maker;

/// At most this many changes of one number are tried.
const NUDGES: usize = 32;
/// Each change copies the block, so a long block gets fewer: about this many words are copied in all.
const WORDS_NUDGED: usize = 1 << 16;
/// Even the longest block gets this many changes.
const FEWEST_NUDGES: usize = 2;
/// One in so many of those changes sets its number to zero.
const NUDGES_FOR_A_ZERO: u64 = 8;
/// The numbers of the smallest new draws may have this many bits.
const FEWEST_BITS: u32 = 2;

impl Maker<'_> {
    /// The block with its numbers xoring to zero, and with its parts or items in equal pairs. Many games are Nim
    /// in disguise, and in many the second player can copy the first.
    pub(super) fn by_symmetry(&mut self, block: &Block, _: &Case) -> Result<Vec<Block>> {
        let (section, mut total) = (self.section(), 0);
        let is_free = |entry: &Entry| self.filler.purposes[entry.name] == Purpose::Value;
        let (mut balanced, mut paired) = (block.clone(), block.clone());
        balanced.change_values(section, &mut |entry, numbers| {
            if is_free(entry) {
                total = numbers.iter().fold(total, |total, number| total ^ number);
            }
        });
        balanced.change_values(section, &mut |entry, numbers| {
            if let Some(number) =
                numbers.iter_mut().find(|number| is_free(entry) && **number ^ total < **number)
            {
                *number ^= std::mem::take(&mut total);
            }
        });
        match section.parts() {
            Some(parts) => {
                paired.parts = Some(Sum(in_pairs(&block.rows(parts).collect::<Vec<_>>())).into())
            }
            None => paired.change_values(section, &mut |entry, numbers| {
                if !matches!(entry.form, Form::Number(_)) {
                    *numbers = in_pairs(&numbers.chunks(entry.form.width()).collect::<Vec<_>>());
                }
            }),
        }
        Ok(vec![balanced, paired])
    }

    /// The block with one number changed a little, in several ways. The ends of a row often matter most.
    pub(super) fn nudged(&mut self, block: &Block, _: &Case) -> Result<Vec<Block>> {
        let (section, mut count) = (self.section(), 0);
        block.clone().change_values(section, &mut |_, numbers| count += numbers.len());
        let mut blocks = Vec::new();
        if count == 0 {
            return Ok(blocks);
        }
        for turn in 0..tries_for(count) {
            let rng = &mut self.filler.rng;
            let anywhere = rng.index(count);
            let mut place =
                rng.choose(&[0, 1.min(count - 1), count - 1, anywhere, anywhere]) as isize;
            let change = (turn as i64 / 2 + 1) * if turn % 2 == 0 { -1 } else { 1 };
            let (is_least, mut nudged) = (rng.uniform(1..=NUDGES_FOR_A_ZERO) == 1, block.clone());
            nudged.change_values(section, &mut |entry, numbers| {
                if let Some(number) =
                    usize::try_from(place).ok().and_then(|place| numbers.get_mut(place))
                {
                    *number = match &entry.form {
                        Form::Word { letters, .. } => u32::from(rng.choose(letters)).into(),
                        _ if is_least => 0,
                        _ => number.saturating_add(change),
                    };
                }
                place -= numbers.len() as isize;
            });
            blocks.push(nudged);
        }
        Ok(blocks)
    }

    /// New draws of falling size, since small cases have both outcomes.
    pub(super) fn smaller_draws(&mut self, block: &Block, _: &Case) -> Result<Vec<Block>> {
        let (size, mut blocks) = (self.filler.size, Vec::new());
        let mut drawn = Ok(None);
        for turn in 0..tries_for(block.size()) as u32 {
            self.filler.size.numbers =
                (size.numbers * (NUDGES as u32 - turn) / NUDGES as u32).max(FEWEST_BITS);
            self.filler.size.is_extreme = false;
            drawn = self.filler.draw(self.depth_of_cases());
            let Ok(found) = &mut drawn else { break };
            blocks.extend(found.take());
        }
        self.filler.size = size;
        drawn.map(|_| blocks)
    }
}

/// How many changes are tried on a block of so many words.
fn tries_for(words: usize) -> usize {
    NUDGES.min(FEWEST_NUDGES + WORDS_NUDGED / words.max(1))
}

/// Makes every second item a copy of the one before, and drops an odd one out.
fn in_pairs(items: &[&[i64]]) -> Vec<i64> {
    items.chunks_exact(2).flat_map(|pair| [pair[0], pair[0]].concat()).collect()
}
