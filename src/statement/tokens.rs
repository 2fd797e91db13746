//! The two ways to take an input apart: freely, as a judge does, and strictly, as a validator must.

use sprague_core::wording::{escaped, quoted};

use crate::input::Numbers;
use crate::{Error, Result};

/// Says what is expected, for an error.
pub(super) type Role<'r> = &'r dyn Fn() -> String;

/// The numbers and the words of an input.
pub(super) trait Tokens {
    /// Whether limits are enforced.
    const IS_STRICT: bool;

    fn number(&mut self, role: Role) -> Result<i64>;

    /// The next word, which may be empty.
    fn word(&mut self, letters: &[char]) -> Result<Vec<char>>;

    /// Notes that a line has started, though it may stay empty.
    fn start_line(&mut self) {}

    /// Ends the line that has been started, if one has.
    fn end_line(&mut self) -> Result<()> {
        Ok(())
    }

    fn is_at_end(&mut self) -> Result<bool>;

    /// Insists that nothing follows the last of so many cases.
    fn finish(&mut self, cases: u64) -> Result<()>;

    /// The line of what was read last.
    fn line(&self) -> u64;

    /// An error on that line.
    fn error(&self, message: &str) -> Error;
}

impl Tokens for Numbers<'_> {
    const IS_STRICT: bool = false;

    #[inline(always)]
    fn number(&mut self, role: Role) -> Result<i64> {
        self.read(i64::MIN..=i64::MAX, role)
    }

    fn word(&mut self, letters: &[char]) -> Result<Vec<char>> {
        self.read_word(letters)
    }

    fn is_at_end(&mut self) -> Result<bool> {
        Numbers::is_at_end(self)
    }

    fn finish(&mut self, cases: u64) -> Result<()> {
        Numbers::finish(self, cases, "case")
    }

    fn line(&self) -> u64 {
        Numbers::line(self)
    }

    fn error(&self, message: &str) -> Error {
        Numbers::error(self, message)
    }
}

/// An input that must have one space between the words of a line, a line feed after each, and nothing else.
pub(super) struct StrictTokens<'a> {
    name: String,
    rest: &'a [u8],
    /// The line that `rest` starts on, and that of the last word.
    next_line: u64,
    line: u64,
    is_in_line: bool,
    has_words_in_line: bool,
}

impl<'a> StrictTokens<'a> {
    pub(super) fn new(bytes: &'a [u8], name: &str) -> Self {
        let name = escaped(name);
        Self {
            name,
            rest: bytes,
            next_line: 1,
            line: 1,
            is_in_line: false,
            has_words_in_line: false,
        }
    }

    fn length_of_word(bytes: &[u8]) -> usize {
        bytes.iter().position(u8::is_ascii_whitespace).unwrap_or(bytes.len())
    }

    /// The next word of the line. `None` if there is none, or it does not come after just one space.
    fn next_word(&mut self) -> Option<&'a [u8]> {
        let rest = if self.has_words_in_line { self.rest.strip_prefix(b" ")? } else { self.rest };
        let (word, rest) = rest.split_at(Self::length_of_word(rest));
        if word.is_empty() {
            return None;
        }
        (self.rest, self.line) = (rest, self.next_line);
        (self.is_in_line, self.has_words_in_line) = (true, true);
        Some(word)
    }

    fn unexpected(&mut self, expected: &str) -> Error {
        self.line = self.next_line;
        let after_space = self.rest.strip_prefix(b" ").filter(|_| self.has_words_in_line);
        let found = match after_space.unwrap_or(self.rest) {
            [] | [b'\n' | b'\r', ..] if after_space.is_some() => {
                "a space at the end of the line".into()
            }
            [] => "the end of the input".into(),
            [b'\n', ..] if self.has_words_in_line => "the end of the line".into(),
            [b'\n', ..] => "an empty line".into(),
            [b'\r', ..] => "a carriage return; a line ends with a line feed alone".into(),
            [b' ', ..] => "a space too many".into(),
            [b'\t', ..] => "a tab".into(),
            rest => quoted(&String::from_utf8_lossy(&rest[..Self::length_of_word(rest).max(1)])),
        };
        self.error(&format!("expected {expected}, but found {found}"))
    }
}

impl Tokens for StrictTokens<'_> {
    const IS_STRICT: bool = true;

    fn number(&mut self, role: Role) -> Result<i64> {
        let Some(word) = self.next_word() else { return Err(self.unexpected(&role())) };
        let is_plain = matches!(word, [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
        let word = String::from_utf8_lossy(word);
        word.parse().ok().filter(|_| is_plain).ok_or_else(|| {
            let found = quoted(&word);
            self.error(&format!(
                "expected {}, in plain digits and within 64 bits, but found {found}",
                role()
            ))
        })
    }

    fn word(&mut self, _: &[char]) -> Result<Vec<char>> {
        Ok(String::from_utf8_lossy(self.next_word().unwrap_or_default()).chars().collect())
    }

    fn start_line(&mut self) {
        self.is_in_line = true;
    }

    fn end_line(&mut self) -> Result<()> {
        if !self.is_in_line {
            return Ok(());
        }
        let Some(rest) = self.rest.strip_prefix(b"\n") else {
            return Err(self.unexpected("a line feed"));
        };
        (self.rest, self.next_line) = (rest, self.next_line + 1);
        (self.is_in_line, self.has_words_in_line) = (false, false);
        Ok(())
    }

    fn is_at_end(&mut self) -> Result<bool> {
        Ok(self.rest.is_empty())
    }

    fn finish(&mut self, _: u64) -> Result<()> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.unexpected("the end of the input")) }
    }

    fn line(&self) -> u64 {
        self.line
    }

    fn error(&self, message: &str) -> Error {
        Error::input(format!("{}, line {}: {message}", self.name, self.line))
    }
}
