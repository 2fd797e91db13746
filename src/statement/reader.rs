//! Reading an input by its format. A count in the input is never trusted to size an allocation.

use sprague_core::wording::{counted, quoted};
use sprague_core::{MemoryClaim, Meter, Work};
use sprague_rules::Sum;
use sprague_rules::format::{Entry, Form, Format, Item, Limits, Line, Parts, Range, Repeat, Scope};
use sprague_rules::ir::Expr;

use super::cases::enter_columns;
use super::fill::length_of;
use super::input::{Block, Input};
use super::tokens::Tokens;
use crate::input::bound;
use crate::{Error, ErrorKind, Result};

/// Room is made for at most this many numbers before they have been seen.
const MOST_RESERVED: u64 = 1 << 20;
/// The work of one round of a section, and its memory apart from its words.
const BLOCK_WORK: Work = 200;
const BYTES_A_BLOCK: u64 = 256;
const PURPOSE: &str = "the input";

/// Reads all of an input.
pub(super) fn read(format: &Format, tokens: impl Tokens, meter: &Meter) -> Result<Input> {
    let mut reader = Reader {
        format,
        tokens,
        scope: Scope::new(format, meter),
        case: 0,
        part: None,
        totals: vec![0; format.names.len()],
        flaw: None,
        may_be_end_mark: false,
        end_mark: None,
        is_used: (0..format.names.len()).map(|name| format.is_used(name)).collect(),
        bytes: 0,
        claim: meter.claim(PURPOSE),
        words_claim: meter.claim(PURPOSE),
        meter,
    };
    let root = reader.block(0)?.unwrap_or_default();
    reader.tokens.finish(reader.case)?;
    Ok(Input { root, end_mark: reader.end_mark })
}

struct Reader<'f, T> {
    format: &'f Format,
    tokens: T,
    scope: Scope<'f>,
    /// The case in hand, and the part in hand with how many there are, counted from 1.
    case: u64,
    part: Option<(u64, u64)>,
    /// What each name that has a `total` has added up to.
    totals: Vec<i128>,
    /// The first limit that the line in hand breaks. The mark of the end may do so.
    flaw: Option<Error>,
    may_be_end_mark: bool,
    end_mark: Option<Block>,
    /// Whether some limit or length needs the value of each name.
    is_used: Vec<bool>,
    bytes: u64,
    claim: MemoryClaim,
    words_claim: MemoryClaim,
    meter: &'f Meter,
}

impl<T: Tokens> Reader<'_, T> {
    /// Reads one round of a section. `None` if that is the mark of the end.
    fn block(&mut self, depth: usize) -> Result<Option<Block>> {
        self.bytes += BYTES_A_BLOCK;
        self.claim.resize(self.bytes)?;
        self.meter.spend(BLOCK_WORK)?;
        let sections = &self.format.sections;
        let is_case = depth + 1 == sections.len();
        self.case += u64::from(is_case);
        let mut block = Block::default();
        for line in &sections[depth].lines {
            if self.line(line, &mut block)? {
                self.case -= u64::from(is_case);
                self.end_mark = Some(block);
                return Ok(None);
            }
        }
        block.line = self.tokens.line();
        match sections.get(depth + 1).map(|section| section.repeat) {
            Some(Repeat::Counted(name)) => {
                for _ in 0..self.as_count(self.scope.get(name).number(), "the number of cases")? {
                    block.blocks.extend(self.block(depth + 1)?);
                }
            }
            Some(_) => self.blocks_to_the_end(depth + 1, &mut block.blocks)?,
            None => {}
        }
        Ok(Some(block))
    }

    fn blocks_to_the_end(&mut self, depth: usize, blocks: &mut Vec<Block>) -> Result<()> {
        while !self.tokens.is_at_end()? {
            let Some(block) = self.block(depth)? else { return Ok(()) };
            blocks.push(block);
        }
        match self.format.sections[depth].lines.first().and_then(|line| line.until.as_ref()) {
            Some(until) if T::IS_STRICT => {
                let until = quoted(self.format.rules.source.at(until.span));
                Err(self
                    .tokens
                    .error(&format!("the input ends before a line for which {until} holds")))
            }
            _ => Ok(()),
        }
    }

    /// Reads a line into a block, and returns whether it is the mark of the end.
    fn line(&mut self, line: &Line, block: &mut Block) -> Result<bool> {
        self.may_be_end_mark = line.until.is_some();
        for item in &line.items {
            match item {
                Item::Value(entry) => self.value(entry, &mut block.values)?,
                Item::Parts(parts) => {
                    block.parts = Some(self.parts(parts)?.into());
                    enter_columns(self.format, block, |name| self.is_used[name], &mut self.scope);
                }
            }
        }
        self.tokens.end_line()?;
        self.may_be_end_mark = false;
        let flaw = self.flaw.take();
        match &line.until {
            Some(until) if self.number(until)? != 0 => Ok(true),
            _ => flaw.map_or(Ok(false), Err),
        }
    }

    fn parts(&mut self, parts: &Parts) -> Result<Sum> {
        let count = self.number(&parts.count)?;
        let count = self.as_count(count, "the number of parts")?;
        self.start_items(parts.is_by_line)?;
        let mut words = Vec::new();
        self.words_claim
            .reserve(&mut words, count.min(MOST_RESERVED) as usize * parts.entries.len())?;
        if !T::IS_STRICT && parts.entries.iter().all(|entry| matches!(entry.form, Form::Number(_)))
        {
            self.rows_of_numbers(&parts.entries, count, &mut words)?;
            return Ok(Sum(words));
        }
        for part in 1..=count {
            self.meter.spend(BLOCK_WORK)?;
            self.part = Some((part, count));
            for entry in &parts.entries {
                self.value(entry, &mut words)?;
            }
            if parts.is_by_line {
                self.tokens.end_line()?;
            }
        }
        self.part = None;
        Ok(Sum(words))
    }

    /// The quick way, where no length or limit has to be computed.
    fn rows_of_numbers(
        &mut self,
        entries: &[Entry],
        count: u64,
        words: &mut Vec<i64>,
    ) -> Result<()> {
        let (format, case) = (self.format, self.case);
        for part in 1..=count {
            for entry in entries {
                let number =
                    self.tokens.number(&|| role(format, entry, None, Some((part, count)), case))?;
                self.words_claim.push(words, number)?;
            }
        }
        Ok(())
    }

    fn value(&mut self, entry: &Entry, words: &mut Vec<i64>) -> Result<()> {
        let mut start = words.len();
        if !matches!(entry.form, Form::Number(_)) {
            self.words_claim.push(words, 0)?;
            start += 1;
        }
        match &entry.form {
            Form::Number(range) => {
                let limits = self.limits(range)?;
                let number = self.item(entry, None, limits)?;
                self.add_to_total(entry, number)?;
                self.words_claim.push(words, number)?;
            }
            Form::List { length, ranges, is_by_line } => {
                self.list(entry, length, ranges, *is_by_line, words)?
            }
            Form::Word { lengths, letters } => self.word(entry, lengths, letters, words)?,
        }
        let is_number = matches!(entry.form, Form::Number(_));
        if !is_number {
            words[start - 1] = (words.len() - start) as i64;
        }
        if is_number || self.is_used[entry.name] {
            self.scope.set(entry.name, entry.form.value(&words[start..]));
        }
        Ok(())
    }

    fn list(
        &mut self,
        entry: &Entry,
        length: &Expr,
        ranges: &[Range],
        is_by_line: bool,
        words: &mut Vec<i64>,
    ) -> Result<()> {
        let length = self.number(length)?;
        let length = self.as_count(length, "the length of a list")?;
        let limits = ranges.iter().map(|range| self.limits(range)).collect::<Result<Vec<_>>>()?;
        self.start_items(is_by_line)?;
        for item in 1..=length {
            for &limits in &limits {
                let number = self.item(entry, Some((item, length)), limits)?;
                self.words_claim.push(words, number)?;
            }
            if is_by_line {
                self.tokens.end_line()?;
            }
        }
        Ok(())
    }

    fn word(
        &mut self,
        entry: &Entry,
        lengths: &Range,
        letters: &[char],
        words: &mut Vec<i64>,
    ) -> Result<()> {
        let lengths = self.scope.limits(lengths).map_err(|error| self.placed(error))?;
        self.tokens.start_line();
        let word = if lengths.last > 0 { self.tokens.word(letters)? } else { Vec::new() };
        let name = role(self.format, entry, None, self.part, self.case);
        // A length that the input itself gives is no mere limit.
        let is_enforced = T::IS_STRICT
            || word.is_empty()
            || length_of(&entry.form).is_some_and(|length| length.literal().is_none());
        if is_enforced && !lengths.contains(word.len() as i64) {
            let (length, allowed) = (counted(word.len(), "letter"), in_words(lengths));
            self.note_flaw(&format!("{name} has {length}, but its length must be {allowed}"))?;
        }
        if let Some(stranger) = word.iter().find(|c| T::IS_STRICT && !letters.contains(c)) {
            let (stranger, letters) =
                (quoted(&stranger.to_string()), quoted(&String::from_iter(letters)));
            self.note_flaw(&format!(
                "{name} has the letter {stranger}, which is not one of {letters}"
            ))?;
        }
        self.words_claim.reserve(words, word.len())?;
        words.extend(word.into_iter().map(|c| i64::from(u32::from(c))));
        Ok(())
    }

    /// Reads one number of a value.
    fn item(
        &mut self,
        entry: &Entry,
        item: Option<(u64, u64)>,
        limits: Option<Limits>,
    ) -> Result<i64> {
        let (format, part, case) = (self.format, self.part, self.case);
        let role = || role(format, entry, item, part, case);
        let number = self.tokens.number(&role)?;
        if let Some(limits) = limits.filter(|limits| !limits.contains(number)) {
            self.note_flaw(&format!("{} is {number}, but must be {}", role(), in_words(limits)))?;
        }
        Ok(number)
    }

    fn add_to_total(&mut self, entry: &Entry, number: i64) -> Result<()> {
        let Some(total) = entry.total.filter(|_| T::IS_STRICT) else { return Ok(()) };
        self.totals[entry.name] += i128::from(number);
        if self.totals[entry.name] > total.into() {
            let (name, total) = (quoted(&self.format.names[entry.name].text), bound(total.into()));
            self.note_flaw(&format!("{name} has now added up to more than its total of {total}"))?;
        }
        Ok(())
    }

    fn start_items(&mut self, is_by_line: bool) -> Result<()> {
        if is_by_line {
            return self.tokens.end_line();
        }
        self.tokens.start_line();
        Ok(())
    }

    /// The limits, if they are enforced.
    fn limits(&mut self, range: &Range) -> Result<Option<Limits>> {
        let limits = T::IS_STRICT.then(|| self.scope.limits(range)).transpose();
        limits.map_err(|error| self.placed(error))
    }

    fn number(&mut self, expr: &Expr) -> Result<i64> {
        self.scope.number(expr).map_err(|error| self.placed(error))
    }

    fn as_count(&mut self, count: i64, what: &str) -> Result<u64> {
        if count < 0 {
            self.note_flaw(&format!("{what} is {count}, which is negative"))?;
        }
        Ok(count.max(0) as u64)
    }

    /// Fails at once, unless the line may yet turn out to be the mark of the end.
    fn note_flaw(&mut self, message: &str) -> Result<()> {
        let flaw = self.tokens.error(message);
        if !self.may_be_end_mark {
            return Err(flaw);
        }
        self.flaw.get_or_insert(flaw);
        Ok(())
    }

    /// Adds the line of the input to an error in the rules.
    fn placed(&self, error: Error) -> Error {
        if error.kind() == ErrorKind::Input { self.tokens.error(&error.to_string()) } else { error }
    }
}

/// Names a value for an error, as in "item 2 of 5 of `a` in case 3".
fn role(
    format: &Format,
    entry: &Entry,
    item: Option<(u64, u64)>,
    part: Option<(u64, u64)>,
    case: u64,
) -> String {
    let mut role = quoted(&format.names[entry.name].text);
    if let Some((item, length)) = item {
        role = format!("item {item} of {length} of {role}");
    }
    if let Some((part, count)) = part {
        role += &format!(" of part {part} of {count}");
    }
    let [_, .., last] = &format.sections[..] else { return role };
    let mut of_case = last.lines.iter().flat_map(|line| &line.items).flat_map(Item::entries);
    if of_case.any(|own| own.name == entry.name) { format!("{role} in case {case}") } else { role }
}

fn in_words(Limits { first, last, step }: Limits) -> String {
    let (from, to) = (bound(first.into()), bound(last.into()));
    match step {
        _ if first == last => from,
        1 => format!("from {from} to {to}"),
        _ => format!("from {from} to {to} in steps of {step}"),
    }
}
