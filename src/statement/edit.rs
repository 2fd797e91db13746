//! Changing a block, and then its counts so that they fit again.

use sprague_rules::Sum;
use sprague_rules::format::{Entry, Form, Format, Repeat, Section};
use sprague_rules::ir::Expr;

use super::fill::{Filler, Purpose, length_of};
use super::input::{Block, enter, pack, take};
use crate::Result;

/// No count is sought above this.
const LARGEST_COUNT: i64 = 1 << 30;

/// The numbers of each value of a section or of a part, unpacked so that they can be changed.
pub(super) type Record = Vec<Vec<i64>>;

pub(super) fn unpacked<'f>(
    entries: impl IntoIterator<Item = &'f Entry>,
    mut words: &[i64],
) -> Record {
    entries.into_iter().map(|entry| take(entry, &mut words).to_vec()).collect()
}

pub(super) fn packed<'f>(
    entries: impl IntoIterator<Item = &'f Entry>,
    record: &Record,
) -> Vec<i64> {
    let mut words = Vec::new();
    entries.into_iter().zip(record).for_each(|(entry, numbers)| pack(entry, numbers, &mut words));
    words
}

impl Block {
    /// Hands `change` the numbers of each value of a round of `section`, those of its parts too.
    pub(super) fn change_values(
        &mut self,
        section: &Section,
        change: &mut impl FnMut(&Entry, &mut Vec<i64>),
    ) {
        let mut changed = |entry: &Entry, old: &mut &[i64], words: &mut Vec<i64>| {
            let mut numbers = take(entry, old).to_vec();
            change(entry, &mut numbers);
            pack(entry, &numbers, words);
        };
        let old_values = std::mem::take(&mut self.values);
        let mut rest = &old_values[..];
        section.entries().for_each(|entry| changed(entry, &mut rest, &mut self.values));
        if let Some(parts) = section.parts() {
            let mut words = Vec::new();
            for mut row in self.rows(parts) {
                parts.entries.iter().for_each(|entry| changed(entry, &mut row, &mut words));
            }
            self.parts = Some(Sum(words).into());
        }
    }

    /// The same for its inner blocks too.
    pub(super) fn change_all(
        &mut self,
        format: &Format,
        depth: usize,
        change: &mut impl FnMut(&Entry, &mut Vec<i64>),
    ) {
        self.change_values(&format.sections[depth], change);
        self.blocks.iter_mut().for_each(|inner| inner.change_all(format, depth + 1, change));
    }
}

impl Filler<'_> {
    /// An edited block with counts that fit it, within the limits. It is entered, and has no inner blocks.
    pub(super) fn repaired(&mut self, depth: usize, edited: &Block) -> Result<Option<Block>> {
        let format = self.walk.format;
        let section = &format.sections[depth];
        let entries: Vec<&Entry> = section.entries().collect();
        let mut record = self.with_fitted_lengths(&entries, &edited.values);
        let mut block = Block { parts: edited.parts.clone(), ..Block::default() };
        if let Some(parts) = section.parts() {
            self.fit(&entries, &mut record, &parts.count, edited.rows(parts).count());
            let entries: Vec<&Entry> = parts.entries.iter().collect();
            if entries.iter().any(|entry| length_of(&entry.form).is_some()) {
                let fitted =
                    |row| packed(entries.iter().copied(), &self.with_fitted_lengths(&entries, row));
                block.parts = Some(Sum(edited.rows(parts).flat_map(fitted).collect()).into());
            }
        }
        if let Some(Repeat::Counted(name)) =
            format.sections.get(depth + 1).map(|inner| inner.repeat)
            && let Some(place) = entries.iter().position(|entry| entry.name == name)
        {
            record[place] = vec![edited.blocks.len() as i64];
        }
        block.values = packed(entries, &record);
        self.fill(depth, &block)
    }

    fn with_fitted_lengths(&mut self, entries: &[&Entry], words: &[i64]) -> Record {
        enter(entries.iter().copied(), words, &mut self.walk.scope);
        let mut record = unpacked(entries.iter().copied(), words);
        for (place, entry) in entries.iter().enumerate() {
            if let Some(length) = length_of(&entry.form) {
                let items = record[place].len() / entry.form.width();
                self.fit(entries, &mut record, length, items);
            }
        }
        record
    }

    /// Changes the last number of a record that `length` depends on, so that it is `wanted` if it can be. A
    /// length is taken to grow with that number.
    fn fit(&mut self, entries: &[&Entry], record: &mut Record, length: &Expr, wanted: usize) {
        let is_its_own = |entry: &&Entry| {
            matches!(entry.form, Form::Number(_))
                && self.purposes[entry.name] == Purpose::Length
                && self.walk.format.uses(length, entry.name)
        };
        let Some(place) = entries.iter().rposition(is_its_own) else { return };
        let mut length_at = |number: i64| {
            self.walk.scope.set(entries[place].name, number.into());
            self.walk.scope.number(length).unwrap_or(i64::MAX)
        };
        if length_at(record[place][0]) == wanted as i64 {
            return;
        }
        let (mut low, mut high) = (0, LARGEST_COUNT);
        while low < high {
            let middle = low.midpoint(high);
            if length_at(middle) < wanted as i64 {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        length_at(low);
        record[place][0] = low;
    }
}
