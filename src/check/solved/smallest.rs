//! The choices of a selection of any size, from the smallest up.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::choice::{Choice, Choices, least_offsets};

/// A choice grows only in this many of its last items and parts. Otherwise a long one would have as many
/// next choices as items.
const GROWING_ITEMS: usize = 12;
/// The walk ends once the choices that it has made have this many items in all, to bound its memory.
const MOST_ITEMS_MADE: usize = 1 << 21;

impl Choices<'_> {
    /// The smallest choices, once each, by rising [size](Choice::size).
    pub(super) fn rising(&self) -> impl Iterator<Item = Choice> {
        let least = self.least();
        let mut waiting = BTreeSet::from([(least.size(), least)]);
        let mut items_made = 0;
        std::iter::from_fn(move || {
            let (_, choice) = waiting.pop_first()?;
            // What grows from a choice is larger than it, so nothing that has left comes back.
            for next in self.grown(&choice) {
                if items_made > MOST_ITEMS_MADE {
                    break;
                }
                items_made += next.length();
                waiting.insert((next.size(), self.sorted(next)));
            }
            Some(choice)
        })
    }

    /// The choices with one offset higher, one item more, or one part more.
    fn grown(&self, choice: &Choice) -> impl Iterator<Item = Choice> {
        let count = choice.offsets().count();
        let params = self.params.len();
        let raised = (0..params).chain(count.saturating_sub(GROWING_ITEMS).max(params)..count);
        let raised = raised.filter_map(|index| {
            let mut next = choice.clone();
            let (offset, bounds) = self.offsets_mut(&mut next).nth(index)?;
            *offset += 1u8;
            if *offset <= bounds.last_offset { Some(next) } else { None }
        });

        let parts = choice.parts.len().saturating_sub(GROWING_ITEMS)..choice.parts.len();
        let lists = parts.flat_map(|part| (0..self.part.len()).map(move |range| (part, range)));
        let can_grow = |&(part, range): &(usize, usize)| {
            choice.parts[part][range].len() < *self.part[range].lengths.end()
        };
        let longer = lists.filter(can_grow).map(|(part, range)| {
            let mut next = choice.clone();
            next.parts[part][range].push(BigUint::ZERO);
            next
        });

        let mut wider = None;
        if choice.parts.len() < *self.part_counts.end() {
            wider.insert(choice.clone()).parts.push(least_offsets(&self.part));
        }
        raised.chain(longer).chain(wider)
    }
}
