//! Integers from a stream, in constant memory, with errors that name the line.

use std::cell::Cell;
use std::io::Read;
use std::num::{IntErrorKind, ParseIntError};
use std::ops::{Range, RangeInclusive};

use sprague_core::wording::{ascii_form, counted, escaped, quoted};
use sprague_core::{Error, Meter, Result};

use super::digits;
use super::encoding::{NOT_TEXT, decode_text, unreadable};
use super::separators::{is_separator, line_ends};

/// The bytes that are read at once: as many as a pipe holds.
const BUFFER: usize = 1 << 16;
/// The numbers that the fast path reads ahead: few enough to stay in the nearest cache.
const BATCH: usize = 256;
/// No number is this long, so an endless word is refused without being read.
const LONGEST_WORD: usize = 64;

/// Where a number stands. Its line is worked out only when it leaves the buffer, or for an error.
#[derive(Clone, Copy)]
enum Place {
    InBuffer(usize),
    OnLine(u64),
}

/// Reads whole numbers from a stream.
pub(crate) struct Numbers<'a> {
    source: Box<dyn Read + 'a>,
    name: String,
    buffer: Vec<u8>,
    /// `buffer[at..end]` is unread.
    at: usize,
    end: usize,
    bytes_read: u64,
    /// `batch[waiting]` are the next numbers, read ahead by the fast path, with where each ends.
    batch: [(u64, usize); BATCH],
    waiting: Range<usize>,
    /// The line on which the buffer starts. Lines within it are counted only when that is asked for.
    first_line: u64,
    /// How many of the buffer's bytes have been counted so, and the line ends among them.
    counted: Cell<(usize, u64)>,
    last_number: Place,
    meter: Meter,
}

impl<'a> Numbers<'a> {
    /// `name` stands for the source in errors.
    pub(crate) fn new(source: impl Read + 'a, name: &str, meter: &Meter) -> Result<Self> {
        let name = escaped(name);
        Ok(Self {
            source: decode_text(source).map_err(|cause| unreadable(&name, &cause))?,
            name,
            buffer: vec![0; BUFFER],
            at: 0,
            end: 0,
            bytes_read: 0,
            batch: [(0, 0); BATCH],
            waiting: 0..0,
            first_line: 1,
            counted: Cell::default(),
            last_number: Place::OnLine(1),
            meter: meter.clone(),
        })
    }

    /// Reads the next number, which must be in `range`. `role` names that number in an error.
    #[inline(always)]
    pub(crate) fn read<T>(
        &mut self,
        range: RangeInclusive<T>,
        role: impl Fn() -> String,
    ) -> Result<T>
    where
        T: Copy + PartialOrd + TryFrom<i128> + Into<i128>,
    {
        let (low, high) = range.into_inner();
        let bounds = || low.into()..=high.into();
        let number = match self.fast_number() {
            Some(number) => number.into(),
            None => self.slow_number(bounds(), &role)?,
        };
        match T::try_from(number) {
            Ok(number) if low <= number && number <= high => Ok(number),
            _ => Err(self.unexpected(&(number.to_string() + " is out of range"), bounds(), &role)),
        }
    }

    /// Reads the next number, or returns `None` at the end of the input.
    #[cfg(feature = "files")]
    pub(crate) fn read_if_any(
        &mut self,
        range: RangeInclusive<i64>,
        role: impl Fn() -> String,
    ) -> Result<Option<i64>> {
        if self.is_at_end()? { Ok(None) } else { self.read(range, role).map(Some) }
    }

    /// Whether nothing but separators is left.
    pub(crate) fn is_at_end(&mut self) -> Result<bool> {
        if self.waiting.is_empty() {
            self.skip_while(is_separator)?;
        }
        Ok(self.waiting.is_empty() && self.peek()?.is_none())
    }

    /// Reads the next word, which is empty at the end of the input. A comma or a semicolon is a letter of
    /// it only if it is one of the `letters`.
    pub(crate) fn read_word(&mut self, letters: &[char]) -> Result<Vec<char>> {
        let is_outside = |c: char| is_separator(c) && !letters.contains(&c);
        self.waiting = 0..0;
        self.skip_while(is_outside)?;
        let (mut word, mut claim) = (Vec::new(), self.meter.claim("the input"));
        while let Some((c, length)) = self.peek()?.filter(|&(c, _)| !is_outside(c)) {
            self.last_number = Place::InBuffer(self.at);
            if matches!(c, char::REPLACEMENT_CHARACTER | '\0') {
                return Err(self.error(&format!("this word {NOT_TEXT}")));
            }
            claim.push(&mut word, if letters.contains(&c) { c } else { ascii_form(c) })?;
            self.skip(c, length)?;
        }
        Ok(word)
    }

    fn skip_while(&mut self, test: impl Fn(char) -> bool) -> Result<()> {
        while let Some((c, length)) = self.peek()?.filter(|&(c, _)| test(c)) {
            self.skip(c, length)?;
        }
        Ok(())
    }

    /// Insists that nothing follows the last of `count` items.
    pub(crate) fn finish(&mut self, count: u64, item: &str) -> Result<()> {
        let Some(word) = self.word()? else { return Ok(()) };
        let expected = format!("expected the input to end after {}", counted(count, item));
        Err(self.error(&format!("{} is one too many; {expected}", quoted(&word))))
    }

    /// An error at the number that was read last.
    pub(crate) fn error(&self, message: &str) -> Error {
        Error::input(format!("{}, line {}: {message}", self.name, self.line()))
    }

    /// The line of the number that was read last.
    pub(crate) fn line(&self) -> u64 {
        let at = match self.last_number {
            Place::InBuffer(at) => at,
            Place::OnLine(line) => return line,
        };
        let (counted, ends) = self.counted.get();
        let ends = ends + line_ends(&self.buffer[counted..at]);
        self.counted.set((at, ends));
        self.first_line + ends
    }

    /// Takes a number from the fast path, which works for as long as the input is clean.
    #[inline(always)]
    fn fast_number(&mut self) -> Option<u64> {
        if self.waiting.is_empty() {
            self.waiting = 0..digits::scan(&self.buffer[..self.end], self.at, &mut self.batch);
        }
        let (number, end) = self.batch[self.waiting.next()?];
        self.at = end;
        self.last_number = Place::InBuffer(end);
        Some(number)
    }

    /// Reads a number of any form, a character at a time.
    #[inline(never)]
    fn slow_number(
        &mut self,
        bounds: RangeInclusive<i128>,
        role: &dyn Fn() -> String,
    ) -> Result<i128> {
        let Some(word) = self.word()? else {
            return Err(self.unexpected("the input ends too soon", bounds, role));
        };
        word.parse().map_err(|error: ParseIntError| {
            let cause = if word.contains([char::REPLACEMENT_CHARACTER, '\0']) {
                NOT_TEXT
            } else if *error.kind() == IntErrorKind::InvalidDigit {
                "is not a whole number in plain digits"
            } else {
                "is out of range"
            };
            self.unexpected(&format!("{} {cause}", quoted(&word)), bounds, role)
        })
    }

    #[cold]
    fn unexpected(
        &self,
        cause: &str,
        bounds: RangeInclusive<i128>,
        role: &dyn Fn() -> String,
    ) -> Error {
        if bounds == (i64::MIN.into()..=i64::MAX.into()) {
            return self.error(&format!("{cause}; expected {}, a whole number of 64 bits", role()));
        }
        let (low, high) = (bound(*bounds.start()), bound(*bounds.end()));
        self.error(&format!("{cause}; expected {}, from {low} to {high}", role()))
    }

    /// The next run of characters between separators, with digits and signs in their ASCII forms.
    fn word(&mut self) -> Result<Option<String>> {
        let mut word = String::new();
        while let Some((c, length)) = self.peek()? {
            if !is_separator(c) {
                self.last_number = Place::InBuffer(self.at);
                word.push(ascii_form(c));
                if word.len() > LONGEST_WORD {
                    return Err(self.error(&format!("{} is too long for a number", quoted(&word))));
                }
            } else if !word.is_empty() {
                self.refuse_thousands(&word)?;
                break;
            }
            self.skip(c, length)?;
        }
        Ok(if word.is_empty() { None } else { Some(word) })
    }

    /// Steps over a character. The two bytes of a CRLF go together, so that no refill counts them apart.
    fn skip(&mut self, c: char, length: usize) -> Result<()> {
        self.at += if c == '\r' && self.ahead(2)? == b"\r\n" { 2 } else { length };
        Ok(())
    }

    /// Commas separate numbers, but nobody who writes `1,000` means 1 and 0.
    fn refuse_thousands(&mut self, word: &str) -> Result<()> {
        if self.ahead(1)? == b","
            && let [_, b'0', tens @ b'0'..=b'9', units @ b'0'..=b'9', ref after @ ..] =
                *self.ahead(5)?
            && !after.first().is_some_and(u8::is_ascii_digit)
            && word.trim_start_matches('-').len() <= 3
        {
            let number = quoted(&format!("{word},0{}{}", char::from(tens), char::from(units)));
            let remedy = "a comma separates two numbers here, so write it without";
            return Err(self.error(&format!("{number} looks like one number; {remedy}")));
        }
        Ok(())
    }

    /// The next character, and its length in bytes.
    fn peek(&mut self) -> Result<Option<(char, usize)>> {
        Ok(match *self.ahead(1)? {
            [] => None,
            [byte] if byte.is_ascii() => Some((byte.into(), 1)),
            _ => self.ahead(4)?.utf8_chunks().next().map(|chunk| {
                match chunk.valid().chars().next() {
                    Some(c) => (c, c.len_utf8()),
                    None => (char::REPLACEMENT_CHARACTER, 1),
                }
            }),
        })
    }

    /// The next `count` bytes, or fewer at the end of the input.
    #[inline]
    fn ahead(&mut self, count: usize) -> Result<&[u8]> {
        while self.end - self.at < count && self.refill()? {}
        Ok(&self.buffer[self.at..self.end.min(self.at + count)])
    }

    /// Drops what has been read and fetches more. Returns false at the end of the input.
    #[cold]
    fn refill(&mut self) -> Result<bool> {
        self.meter.progress(self.bytes_read, None, "bytes of input")?;
        let mut counted = 0;
        if let Place::InBuffer(at) = self.last_number {
            self.first_line = self.line();
            counted = at;
            self.last_number = Place::OnLine(self.first_line);
        }
        self.first_line += line_ends(&self.buffer[counted..self.at]);
        self.counted.take();
        self.buffer.copy_within(self.at..self.end, 0);
        self.end -= self.at;
        self.at = 0;
        let count = self.source.read(&mut self.buffer[self.end..]);
        let count = count.map_err(|cause| unreadable(&self.name, &cause))?;
        self.end += count;
        self.bytes_read += count as u64;
        Ok(count > 0)
    }
}

/// Writes a limit as the docs do, with a large power of ten as `10^18`.
pub(crate) fn bound(limit: i128) -> String {
    if limit == u64::MAX.into() {
        return "2^64 - 1".into();
    }
    let sign = if limit < 0 { "-" } else { "" };
    let size = limit.unsigned_abs();
    match size.checked_ilog10() {
        Some(zeros @ 6..) if size == 10u128.pow(zeros) => format!("{sign}10^{zeros}"),
        _ => limit.to_string(),
    }
}

#[cfg(test)]
mod tests;
