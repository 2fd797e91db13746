//! The ways to make an input smaller: dropping cases, parts and items, and lowering numbers.

use std::collections::BTreeMap;
use std::ops::Range;

use sprague_core::Work;
use sprague_rules::Sum;
use sprague_rules::format::{Entry, Form, Repeat};

use super::fill::Purpose;
use super::input::{Block, Input};
use super::maker::{Maker, Test};
use super::size::Size;
use crate::Result;
use crate::contest::stretches;

/// Only this many blocks, lists and numbers are changed one at a time. The others get their turn when the
/// input has become shorter.
const MOST_SINGLED_OUT: usize = 32;
/// A number is tried at every value below this.
const LEAST_FEW: i64 = 4;
/// A smaller input is passed over if its answer takes more work than this, which is half a second.
const SPARE_INPUT_WORK: Work = 1 << 29;

/// The way to a block from the root, as the place of each among its neighbours.
type Path = Vec<usize>;

#[derive(Clone)]
pub(crate) enum Edit {
    DropBlocks(Path, Range<usize>),
    /// With `true`, the case is then moved on to a loss, since a failure may need one.
    DropParts(Path, Range<usize>, bool),
    /// Drops the same stretch from each list of a block that has this length.
    DropItems(Path, usize, Range<usize>, bool),
    /// Lowers the size of every number to at most this.
    Cap(i64),
    /// Takes one bit out of every number. What xors to zero still does.
    DropBit(u32),
    /// Lowers all the numbers that are equal together, since a failure may depend on that.
    Replace {
        old: i64,
        new: i64,
    },
    Set {
        place: usize,
        new: i64,
    },
}

impl Maker<'_> {
    /// The edits of a test, the boldest first.
    pub(crate) fn edits(&self, test: &Test) -> Vec<Edit> {
        let mut edits = Vec::new();
        let (mut pending, mut done) = (vec![(Path::new(), &test.input.root)], 0);
        while let Some((path, block)) =
            pending.get(done).cloned().filter(|_| done < MOST_SINGLED_OUT)
        {
            self.add_drops(&path, block, &mut edits);
            let inner = block.blocks.iter().enumerate().take(MOST_SINGLED_OUT);
            pending.extend(inner.map(|(place, inner)| ([&path[..], &[place]].concat(), inner)));
            done += 1;
        }

        let numbers = self.free_numbers(&test.input);
        let largest = numbers.iter().map(|number| number.saturating_abs()).max().unwrap_or(0);
        edits.extend(below(largest).map(Edit::Cap));
        edits.extend((0..i64::BITS - largest.leading_zeros()).rev().map(Edit::DropBit));
        let mut counts = BTreeMap::new();
        numbers.iter().for_each(|&number| *counts.entry(number).or_insert(0) += 1);
        for (old, _) in
            counts.into_iter().rev().filter(|&(_, count)| count > 1).take(MOST_SINGLED_OUT)
        {
            edits.extend(below(old).map(|new| Edit::Replace { old, new }));
        }
        for (place, &old) in numbers.iter().enumerate().take(MOST_SINGLED_OUT) {
            edits.extend(below(old).map(|new| Edit::Set { place, new }));
        }
        edits
    }

    fn add_drops(&self, path: &Path, block: &Block, edits: &mut Vec<Edit>) {
        let sections = &self.filler.walk.format.sections;
        let section = &sections[path.len()];
        edits.extend(
            stretches(block.blocks.len(), 1).map(|blocks| Edit::DropBlocks(path.clone(), blocks)),
        );
        let mut lengths = Vec::new();
        block.clone().change_values(section, &mut |entry, numbers| {
            let length = numbers.len() / entry.form.width();
            if !matches!(entry.form, Form::Number(_))
                && !lengths.contains(&length)
                && lengths.len() < MOST_SINGLED_OUT
            {
                lengths.push(length);
            }
        });
        let is_case = path.len() + 1 == sections.len();
        for to_loss in [false, true].into_iter().filter(|&to_loss| is_case || !to_loss) {
            let count = section.parts().map_or(0, |parts| block.rows(parts).count());
            edits.extend(
                stretches(count, 0).map(|parts| Edit::DropParts(path.clone(), parts, to_loss)),
            );
            for &length in &lengths {
                edits.extend(
                    stretches(length, 0)
                        .map(|items| Edit::DropItems(path.clone(), length, items, to_loss)),
                );
            }
        }
    }

    /// Hands `change` each number that is no count, in the order of the input.
    fn change_numbers(&self, root: &mut Block, mut change: impl FnMut(&mut i64)) {
        let is_free = |entry: &Entry| self.filler.purposes[entry.name] == Purpose::Value;
        root.change_all(self.filler.walk.format, 0, &mut |entry, numbers| {
            numbers.iter_mut().filter(|_| is_free(entry)).for_each(&mut change);
        });
    }

    fn free_numbers(&self, input: &Input) -> Vec<i64> {
        let mut numbers = Vec::new();
        self.change_numbers(&mut input.root.clone(), |number| numbers.push(*number));
        numbers
    }

    /// What shrinking lowers: first the length, and then the numbers.
    fn extent(&self, input: &Input) -> (usize, u128) {
        (
            input.root.size(),
            self.free_numbers(input).iter().map(|number| u128::from(number.unsigned_abs())).sum(),
        )
    }

    /// The test that an edit leads to, if it is smaller and its answer is in reach.
    pub(crate) fn after(&mut self, test: &Test, edit: &Edit) -> Option<Test> {
        let (mut root, meter) = (test.input.root.clone(), self.meter.clone());
        self.apply(edit, &mut root);
        (self.filler.size, self.filler.shares) = (Size::default(), 1);
        let to_loss = match edit {
            Edit::DropParts(path, _, true) | Edit::DropItems(path, _, _, true) => Some(&path[..]),
            _ => None,
        };
        let smaller = || {
            let Some(root) = self.repair(0, &root, to_loss)? else { return Ok(None) };
            let input = Input { root, end_mark: test.input.end_mark.clone() };
            if self.extent(&input) >= self.extent(&test.input) {
                return Ok(None);
            }
            let judgement = self.judge(&input)?;
            Ok(Some(self.as_test(input, &judgement)))
        };
        meter.aside(|| meter.attempt(SPARE_INPUT_WORK, smaller)).ok()??
    }

    fn apply(&self, edit: &Edit, root: &mut Block) {
        let sections = &self.filler.walk.format.sections;
        let mut place = 0;
        match edit {
            Edit::DropBlocks(path, blocks) => drop(at(root, path).blocks.drain(blocks.clone())),
            Edit::DropParts(path, dropped, _) => {
                let (block, Some(parts)) = (at(root, path), sections[path.len()].parts()) else {
                    return;
                };
                let kept =
                    block.rows(parts).enumerate().filter(|(part, _)| !dropped.contains(part));
                block.parts =
                    Some(Sum(kept.flat_map(|(_, row)| row.iter().copied()).collect()).into());
            }
            Edit::DropItems(path, length, items, _) => {
                at(root, path).change_values(&sections[path.len()], &mut |entry, numbers| {
                    let width = entry.form.width();
                    if !matches!(entry.form, Form::Number(_)) && numbers.len() == length * width {
                        numbers.drain(items.start * width..items.end * width);
                    }
                });
            }
            _ => self.change_numbers(root, |number| {
                *number = match *edit {
                    Edit::Cap(cap) => (*number).clamp(-cap, cap),
                    Edit::DropBit(bit) => {
                        (*number >> bit >> 1 << bit) + (*number & ((1 << bit) - 1))
                    }
                    Edit::Replace { old, new } if *number == old => new,
                    Edit::Set { place: wanted, new } if place == wanted => new,
                    _ => *number,
                };
                place += 1;
            }),
        }
    }

    /// An edited block and its inner ones, within the limits. The case at the end of `to_loss` is made to lose.
    fn repair(
        &mut self,
        depth: usize,
        edited: &Block,
        to_loss: Option<&[usize]>,
    ) -> Result<Option<Block>> {
        let Some(mut block) = self.filler.repaired(depth, edited)? else { return Ok(None) };
        if to_loss == Some(&[]) {
            let (case, loses) = self.solve_entered()?;
            return if loses { Ok(None) } else { self.with_outcome(&block, &case, true) };
        }
        let inner = self.filler.walk.format.sections.get(depth + 1).map(|section| section.repeat);
        if matches!(inner, Some(Repeat::Counted(name)) if self.filler.walk.scope.get(name).number() != edited.blocks.len() as i64)
        {
            return Ok(None);
        }
        for (place, inner) in edited.blocks.iter().enumerate() {
            let to_loss = to_loss.and_then(|path| path.strip_prefix(&[place]));
            let Some(inner) = self.repair(depth + 1, inner, to_loss)? else { return Ok(None) };
            block.blocks.push(inner);
        }
        Ok(Some(block))
    }
}

fn at<'b>(root: &'b mut Block, path: &[usize]) -> &'b mut Block {
    path.iter().fold(root, |block, &place| &mut block.blocks[place])
}

/// Numbers between zero and `number`, from the nearest to zero: the least few, and then a binary search.
fn below(number: i64) -> impl Iterator<Item = i64> {
    let size = number.saturating_abs();
    let searched =
        (1..i64::BITS - size.leading_zeros()).map(move |halving| size - (size >> halving));
    let sizes = (0..LEAST_FEW.min(size)).chain(searched.filter(|&size| size >= LEAST_FEW));
    sizes.map(move |size| size * number.signum())
}
