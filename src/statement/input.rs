//! An input as values, and as the text that its format lays out.

use std::fmt::Write;
use std::sync::Arc;

use sprague_rules::Sum;
use sprague_rules::format::{Entry, Form, Format, Item, Parts, Scope};

/// A whole input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Input {
    pub(super) root: Block,
    /// The line that an `until` holds for, if the cases end with one.
    pub(super) end_mark: Option<Block>,
}

/// One round of a section of the format.
///
/// Values are *packed* as in a key: a number is one word, and a list is the count of its numbers and then those.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Block {
    pub(super) values: Vec<i64>,
    /// The values of each part in turn, if the section has the parts.
    pub(super) parts: Option<Arc<Sum>>,
    /// The rounds of the next section.
    pub(super) blocks: Vec<Block>,
    /// The line of the file on which it ends, if it was read from one.
    pub(super) line: u64,
}

/// Takes the numbers of one value from the start of some packed values.
pub(super) fn take<'w>(entry: &Entry, words: &mut &'w [i64]) -> &'w [i64] {
    let (start, length) =
        if let Form::Number(_) = entry.form { (0, 1) } else { (1, words[0] as usize) };
    let (own, rest) = words[start..].split_at(length);
    *words = rest;
    own
}

/// Appends one value to some packed values.
pub(super) fn pack(entry: &Entry, numbers: &[i64], words: &mut Vec<i64>) {
    if !matches!(entry.form, Form::Number(_)) {
        words.push(numbers.len() as i64);
    }
    words.extend_from_slice(numbers);
}

/// Gives some names their packed values.
pub(super) fn enter<'f>(
    entries: impl IntoIterator<Item = &'f Entry>,
    mut words: &[i64],
    scope: &mut Scope,
) {
    for entry in entries {
        scope.set(entry.name, entry.form.value(take(entry, &mut words)));
    }
}

impl Block {
    /// The packed values of each part.
    pub(super) fn rows<'b>(&'b self, parts: &'b Parts) -> impl Iterator<Item = &'b [i64]> {
        let mut rest = self.parts.as_deref().map_or(&[][..], |sum| &sum.0);
        std::iter::from_fn(move || {
            let all = rest;
            if all.is_empty() {
                return None;
            }
            for entry in &parts.entries {
                take(entry, &mut rest);
            }
            Some(&all[..all.len() - rest.len()])
        })
    }

    /// How many words it has in all.
    pub(super) fn size(&self) -> usize {
        let inner = self.blocks.iter().map(Self::size).sum::<usize>();
        self.values.len() + self.parts.as_ref().map_or(0, |sum| sum.0.len()) + inner
    }
}

impl Input {
    /// The text, with one space between values and a line feed after each line.
    pub(super) fn to_text(&self, format: &Format) -> String {
        let mut writer = Writer { format, text: String::new(), is_in_line: false };
        writer.block(0, &self.root, usize::MAX);
        if let Some(end_mark) = &self.end_mark {
            writer.block(1, end_mark, 1);
        }
        writer.text
    }
}

struct Writer<'f> {
    format: &'f Format,
    text: String,
    /// Whether a line has been started, though it may still be empty.
    is_in_line: bool,
}

impl Writer<'_> {
    fn block(&mut self, depth: usize, block: &Block, most_lines: usize) {
        let mut values = &block.values[..];
        for line in self.format.sections[depth].lines.iter().take(most_lines) {
            for item in &line.items {
                match item {
                    Item::Value(entry) => self.value(entry, take(entry, &mut values)),
                    Item::Parts(parts) => self.parts(parts, block),
                }
            }
            self.end_line();
        }
        for inner in &block.blocks {
            self.block(depth + 1, inner, usize::MAX);
        }
    }

    fn parts(&mut self, parts: &Parts, block: &Block) {
        self.start_items(parts.is_by_line);
        for mut row in block.rows(parts) {
            for entry in &parts.entries {
                self.value(entry, take(entry, &mut row));
            }
            if parts.is_by_line {
                self.end_line();
            }
        }
    }

    fn value(&mut self, entry: &Entry, numbers: &[i64]) {
        let is_by_line = matches!(entry.form, Form::List { is_by_line: true, .. });
        self.start_items(is_by_line);
        if let Form::Word { .. } = entry.form {
            if !numbers.is_empty() {
                self.start_word();
            }
            self.text.extend(numbers.iter().filter_map(|&code| char::from_u32(code as u32)));
            return;
        }
        for item in numbers.chunks(entry.form.width()) {
            for number in item {
                self.start_word();
                _ = write!(self.text, "{number}");
            }
            if is_by_line {
                self.end_line();
            }
        }
    }

    fn start_items(&mut self, is_by_line: bool) {
        if is_by_line {
            self.end_line();
        } else {
            self.is_in_line = true;
        }
    }

    fn start_word(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push(' ');
        }
        self.is_in_line = true;
    }

    fn end_line(&mut self) {
        if std::mem::take(&mut self.is_in_line) {
            self.text.push('\n');
        }
    }
}
