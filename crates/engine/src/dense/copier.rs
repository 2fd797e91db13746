//! Copying cells into an array of any other type.

use super::cells::{CELLS_A_BYTE, Cells};
use crate::fold::{Code, Verdict};

/// A byte of outcomes has a gap unless each of these bits is set in it or in the bit above.
const LOW_BITS: u8 = 0b0101_0101;

/// Narrow cells have few codes, so each code is read once, and rows are then copied by looking it up.
pub(crate) struct Copier<'a, T, F> {
    cells: &'a Cells,
    blank: T,
    read: F,
    /// What each code stands for, unless the cells are too wide for a list of them.
    by_code: Vec<T>,
    /// For outcomes, what each byte of them stands for.
    by_byte: Vec<[T; CELLS_A_BYTE]>,
}

impl<'a, T: Copy, F: Fn(Verdict) -> T> Copier<'a, T, F> {
    /// A cell with no verdict stands for `blank`, and any other for what `read` makes of it.
    pub(crate) fn new(cells: &'a Cells, blank: T, read: F) -> Self {
        let codes: Code = if cells.bits <= u16::BITS { 1 << cells.bits } else { 0 };
        let meaning = |code| if code == 0 { blank } else { read(cells.goal.verdict(code)) };
        let by_code: Vec<T> = (0..codes).map(meaning).collect();
        let mut by_byte = Vec::new();
        if cells.bits == 2 {
            let unpack = |byte: usize| std::array::from_fn(|i| by_code[byte >> (2 * i) & 3]);
            by_byte = (0..=usize::from(u8::MAX)).map(unpack).collect();
        }
        Self { cells, blank, read, by_code, by_byte }
    }

    /// Fills `row` from the cells that are `stride` apart. It says whether any had no verdict.
    pub(crate) fn copy_row(&self, start: u64, stride: u64, row: &mut [T]) -> bool {
        let (bytes, first) = (&self.cells.bytes[..], start as usize);
        match (self.cells.bits, stride) {
            (2, 1) => self.copy_outcomes(start, row),
            (8, 1) => self.copy_codes(bytes[first..].iter().map(|&code| code.into()), row),
            (16, 1) => {
                let codes = bytes.as_chunks().0[first..].iter();
                self.copy_codes(codes.map(|&code| u16::from_ne_bytes(code)), row)
            }
            _ => self.copy_one_by_one(start, stride, row),
        }
    }

    fn copy_one_by_one(&self, start: u64, stride: u64, row: &mut [T]) -> bool {
        let mut has_gaps = false;
        for (offset, item) in (0..).zip(row) {
            let verdict = self.cells.get(start + offset * stride);
            has_gaps |= verdict.is_none();
            *item = verdict.map_or(self.blank, &self.read);
        }
        has_gaps
    }

    fn copy_codes(&self, codes: impl Iterator<Item = u16>, row: &mut [T]) -> bool {
        let mut has_gaps = false;
        for (item, code) in row.iter_mut().zip(codes) {
            has_gaps |= code == 0;
            *item = self.by_code[usize::from(code)];
        }
        has_gaps
    }

    /// The whole bytes of a row go at once, and the cells before and after them one by one.
    fn copy_outcomes(&self, start: u64, row: &mut [T]) -> bool {
        let first_whole = start.next_multiple_of(CELLS_A_BYTE as u64);
        let (head, rest) = row.split_at_mut(((first_whole - start) as usize).min(row.len()));
        let (groups, tail) = rest.as_chunks_mut::<CELLS_A_BYTE>();
        let tail_start = first_whole + (groups.len() * CELLS_A_BYTE) as u64;
        let bytes = &self.cells.bytes[(first_whole / CELLS_A_BYTE as u64) as usize..];

        let mut has_gaps = self.copy_one_by_one(start, 1, head);
        for (group, &byte) in groups.iter_mut().zip(bytes) {
            has_gaps |= (byte | byte >> 1) & LOW_BITS != LOW_BITS;
            *group = self.by_byte[usize::from(byte)];
        }
        has_gaps | self.copy_one_by_one(tail_start, 1, tail)
    }
}
