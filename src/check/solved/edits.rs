//! The ways to make a choice smaller: dropping parts and items, and lowering numbers.

use std::collections::BTreeMap;
use std::ops::Range;

use num_bigint::{BigInt, BigUint};

use super::choice::{Choice, Choices};
use crate::contest::stretches;

/// Of a long choice, only this many lists and numbers are changed one at a time. The others get their
/// turn when it has become shorter.
const MOST_SINGLED_OUT: usize = 32;
/// An offset is tried at every value below this.
const LEAST_FEW: u8 = 4;
/// An offset is lowered by a half, a quarter and so on, but by at most this many such fractions.
const MOST_HALVINGS: u64 = 64;

#[derive(Clone)]
pub(super) enum Edit {
    DropParts(Range<usize>),
    DropItems {
        part: usize,
        range: usize,
        items: Range<usize>,
    },
    /// Lowers every offset to at most this.
    Cap(BigUint),
    /// Takes one bit out of every number. What xors to zero still does.
    DropBit(u64),
    /// Lowers all the offsets that are equal together, since a failure may depend on that.
    Replace {
        old: BigUint,
        new: BigUint,
    },
    Set {
        index: usize,
        new: BigUint,
    },
}

impl Choices<'_> {
    /// The edits of a choice, the boldest first.
    pub(super) fn edits(&self, choice: &Choice) -> Vec<Edit> {
        let fewest_parts = *self.part_counts.start();
        let mut edits: Vec<_> =
            stretches(choice.parts.len(), fewest_parts).map(Edit::DropParts).collect();
        for (part, lists) in choice.parts.iter().enumerate().take(MOST_SINGLED_OUT) {
            for (range, (items, bounds)) in lists.iter().zip(&self.part).enumerate() {
                let dropped = stretches(items.len(), *bounds.lengths.start());
                edits.extend(dropped.map(|items| Edit::DropItems { part, range, items }));
            }
        }

        let mut counts = BTreeMap::new();
        for offset in choice.offsets() {
            *counts.entry(offset).or_insert(0) += 1;
        }
        let Some((&largest, _)) = counts.last_key_value() else { return edits };
        edits.extend(below(largest).map(Edit::Cap));
        edits.extend((0..=largest.bits().min(MOST_HALVINGS)).rev().map(Edit::DropBit));
        let repeated = counts.into_iter().rev().filter(|&(_, count)| count > 1);
        for (old, _) in repeated.take(MOST_SINGLED_OUT) {
            edits.extend(below(old).map(|new| Edit::Replace { old: old.clone(), new }));
        }
        let lowerable = choice.offsets().enumerate().filter(|(_, old)| **old > BigUint::ZERO);
        for (index, old) in lowerable.take(MOST_SINGLED_OUT) {
            edits.extend(below(old).map(|new| Edit::Set { index, new }));
        }
        edits
    }

    pub(super) fn edited(&self, choice: &Choice, edit: &Edit) -> Choice {
        let mut choice = choice.clone();
        match edit {
            Edit::DropParts(parts) => drop(choice.parts.drain(parts.clone())),
            Edit::DropItems { part, range, items } => {
                choice.parts[*part][*range].drain(items.clone());
            }
            _ => {}
        }
        for (place, (offset, bounds)) in self.offsets_mut(&mut choice).enumerate() {
            match edit {
                Edit::Cap(cap) if *offset > *cap => *offset = cap.clone(),
                Edit::DropBit(bit) => {
                    let lowered = without_bit(&bounds.number(offset), *bit);
                    *offset = bounds.offset(&lowered).unwrap_or_default();
                }
                Edit::Replace { old, new } if *offset == *old => *offset = new.clone(),
                Edit::Set { index, new } if place == *index => *offset = new.clone(),
                _ => {}
            }
        }
        choice
    }
}

/// Removes one bit from a number, and moves the higher bits down.
fn without_bit(number: &BigInt, bit: u64) -> BigInt {
    let low = number - (number >> bit << bit);
    (number >> (bit + 1) << bit) + low
}

/// Values below `offset`, rising: the least few, and then a binary search.
fn below(offset: &BigUint) -> impl Iterator<Item = BigUint> {
    let least = (0..LEAST_FEW).map(BigUint::from).filter(move |value| value < offset);
    let halvings = 1..offset.bits().min(MOST_HALVINGS);
    let searched = halvings.map(move |halving| offset - (offset >> halving));
    least.chain(searched.filter(|value| *value >= LEAST_FEW.into()))
}
