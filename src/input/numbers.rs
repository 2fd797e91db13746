//! Integers from a stream, in constant memory, with errors that name the line.

use std::io::{self, Read};
use std::ops::{Range, RangeInclusive};

use sprague_core::wording::{ascii_form, counted, quoted};
use sprague_core::{Error, Meter, Result};

use super::{digits, encoding};

const BUFFER: usize = 1 << 16;
const BATCH: usize = 256;
/// No number is this long, so an endless word is refused without being read.
const LONGEST_WORD: usize = 64;

#[derive(Clone, Copy)]
enum Place {
    InBuffer(usize),
    OnLine(u64),
}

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
    /// The line on which the buffer starts. Lines within it are counted only for an error.
    first_line: u64,
    last_number: Place,
    meter: Meter,
}

impl<'a> Numbers<'a> {
    /// `name` stands for the source in errors.
    pub(crate) fn new(source: impl Read + 'a, name: &str, meter: &Meter) -> Result<Self> {
        Ok(Self {
            source: encoding::utf8(source).map_err(|cause| unreadable(name, &cause))?,
            name: name.to_owned(),
            buffer: vec![0; BUFFER],
            at: 0,
            end: 0,
            bytes_read: 0,
            batch: [(0, 0); BATCH],
            waiting: 0..0,
            first_line: 1,
            last_number: Place::OnLine(1),
            meter: meter.clone(),
        })
    }

    /// The next number, which must be in `range`; `role` says what it is, if it is not.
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
        let number = match self.plain_number() {
            Some(number) => number.into(),
            None => self.any_number(bounds(), &role)?,
        };
        match T::try_from(number) {
            Ok(number) if low <= number && number <= high => Ok(number),
            _ => Err(self.unexpected(&(number.to_string() + " is out of range"), bounds(), &role)),
        }
    }

    /// The same, or `None` at the end of the input.
    pub(crate) fn read_if_any(
        &mut self,
        range: RangeInclusive<i64>,
        role: impl Fn() -> String,
    ) -> Result<Option<i64>> {
        while self.waiting.is_empty() {
            match self.peek()? {
                None => return Ok(None),
                Some((c, length)) if is_separator(c) => self.pass(c, length)?,
                Some(_) => break,
            }
        }
        self.read(range, role).map(Some)
    }

    /// Insists that nothing follows the last of `count` items.
    pub(crate) fn finish(&mut self, count: u64, item: &str) -> Result<()> {
        let Some(word) = self.word()? else { return Ok(()) };
        let (word, promised) = (quoted(&word), counted(count, item));
        Err(self
            .error(&format!("{word} is one too many; expected the input to end after {promised}")))
    }

    /// An error at the number that was read last.
    pub(crate) fn error(&self, message: &str) -> Error {
        Error::input(format!("{}, line {}: {message}", self.name, self.line()))
    }

    fn line(&self) -> u64 {
        match self.last_number {
            Place::InBuffer(at) => self.first_line + line_ends(&self.buffer[..at]),
            Place::OnLine(line) => line,
        }
    }

    /// The fast path, for as long as the input is clean.
    #[inline(always)]
    fn plain_number(&mut self) -> Option<u64> {
        if self.waiting.is_empty() {
            self.waiting = 0..digits::scan(&self.buffer[..self.end], self.at, &mut self.batch);
        }
        let (number, end) = self.batch[self.waiting.next()?];
        (self.at, self.last_number) = (end, Place::InBuffer(end));
        Some(number)
    }

    /// The plain path, a character at a time.
    #[inline(never)]
    fn any_number(
        &mut self,
        bounds: RangeInclusive<i128>,
        role: &dyn Fn() -> String,
    ) -> Result<i128> {
        let Some(word) = self.word()? else {
            return Err(self.unexpected("the input ends too soon", bounds, role));
        };
        word.parse().map_err(|error: std::num::ParseIntError| {
            let cause = match error.kind() {
                _ if word.contains(char::REPLACEMENT_CHARACTER) => "is not UTF-8 or UTF-16 text",
                std::num::IntErrorKind::InvalidDigit => "is not a whole number in plain digits",
                _ => "is out of range",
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
            self.pass(c, length)?;
        }
        Ok(Some(word).filter(|word| !word.is_empty()))
    }

    /// The two bytes of a CRLF go together, so that no refill counts them apart.
    fn pass(&mut self, c: char, length: usize) -> Result<()> {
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

    #[cold]
    fn refill(&mut self) -> Result<bool> {
        self.meter.progress(self.bytes_read, None, "bytes of input")?;
        let mut counted = 0;
        if let Place::InBuffer(at) = self.last_number {
            (self.first_line, counted) = (self.line(), at);
            self.last_number = Place::OnLine(self.first_line);
        }
        self.first_line += line_ends(&self.buffer[counted..self.at]);
        self.buffer.copy_within(self.at..self.end, 0);
        (self.at, self.end) = (0, self.end - self.at);
        let count = self.source.read(&mut self.buffer[self.end..]);
        let count = count.map_err(|cause| unreadable(&self.name, &cause))?;
        self.end += count;
        self.bytes_read += count as u64;
        Ok(count > 0)
    }
}

/// Counts LF, CRLF and a lone CR as one line end each.
fn line_ends(bytes: &[u8]) -> u64 {
    let Some((&first, rest)) = bytes.split_first() else { return 0 };
    let ends = |(&before, &byte): (&u8, &u8)| {
        u8::from((byte == b'\r') | (byte == b'\n') & (before != b'\r'))
    };
    // Sums that fit a byte vectorise best.
    let chunks = bytes.chunks(224).zip(rest.chunks(224));
    let sums = chunks.map(|(before, bytes)| before.iter().zip(bytes).map(ends).sum::<u8>());
    sums.chain([ends((&0, &first))]).map(u64::from).sum()
}

pub(crate) fn unreadable(name: &str, cause: &io::Error) -> Error {
    Error::input(format!("cannot read {name}: {cause}"))
}

fn is_separator(c: char) -> bool {
    const BYTE_ORDER_MARK: char = '\u{FEFF}';
    const ZERO_WIDTH_SPACE: char = '\u{200B}';
    const CTRL_Z: char = '\u{1A}';
    c.is_whitespace()
        || matches!(ascii_form(c), ',' | ';' | BYTE_ORDER_MARK | ZERO_WIDTH_SPACE | CTRL_Z)
}

/// A limit as the docs write it.
fn bound(limit: i128) -> String {
    let (sign, size) = (if limit < 0 { "-" } else { "" }, limit.unsigned_abs());
    match size.checked_ilog10() {
        _ if size == u64::MAX.into() => "2^64 - 1".into(),
        Some(zeros @ 6..) if size == 10u128.pow(zeros) => format!("{sign}10^{zeros}"),
        _ => limit.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives a byte at a time, so that the fast path never has enough to look at.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let room = buffer.len().min(1);
            self.0.read(&mut buffer[..room])
        }
    }

    /// Each number with its line, and the error that ends the input.
    fn read_all(source: impl Read) -> (Vec<(i128, u64)>, Error) {
        let mut input = Numbers::new(source, "input", &Meter::default()).unwrap();
        let mut numbers = Vec::new();
        loop {
            match input.read(-9999..=i128::from(u64::MAX), || "a number".into()) {
                Ok(number) => numbers.push((number, input.line())),
                Err(error) => return (numbers, error),
            }
        }
    }

    #[test]
    fn the_fast_path_reads_what_the_plain_one_does() {
        let mut random = fastrand::Rng::with_seed(7);
        let gaps =
            [" ", " ", " ", "\n", "\r\n", "\r", "\t", "  \n\n", ",", "; ", "\u{A0}", "\u{C}"];
        let odd = ["-12", "+7", "007", "４2", "1.5", "9:", "/", "1é", "18446744073709551616"];
        let mut total = 0;
        for round in 0..2000 {
            let mut text = String::new();
            for _ in 0..if round % 500 == 0 { 8000 } else { 40 } {
                match random.u32(..100) {
                    0 if round % 500 != 0 => text += random.choice(odd).unwrap(),
                    1 => text += &u64::MAX.to_string(),
                    _ => text += &(random.u64(..) >> random.u32(..64)).to_string(),
                }
                text += random.choice(gaps).unwrap();
            }
            let fast = read_all(text.as_bytes());
            assert_eq!(fast, read_all(Trickle(text.as_bytes())), "{text:?}");
            if round % 500 == 0 {
                let lines = text.replace("\r\n", "\n").replace('\r', "\n");
                assert_eq!(fast.0.last().unwrap().1, lines.trim_end().lines().count() as u64);
            }
            total += fast.0.len();
        }
        assert!(total > 80_000, "most inputs should be read to their end");
    }
}
