//! The parts of a sum, as people type them.

use std::io::Read;

use sprague_core::Meter;

use super::encoding::read_text;
use crate::{Budget, Error, Game, Position, Result};

/// The most text that is read for one sum.
const MAX_TEXT_BYTES: usize = 64 << 20;
/// Some editors put a byte-order mark before a text, or Ctrl-Z after it.
const EDITOR_MARKS: [char; 2] = ['\u{FEFF}', '\u{1A}'];

impl Game {
    /// Reads a sum, with one text for each part. With no texts, it has one part of all the defaults.
    ///
    /// # Errors
    ///
    /// If a part is malformed or outside the game, or the budget runs out in the rules' conditions.
    pub fn parts(&self, texts: &[impl AsRef<str>], budget: &Budget) -> Result<Vec<Position>> {
        let meter = Meter::start(budget);
        if texts.is_empty() {
            return Ok(vec![Position(self.0.position(None, &meter)?)]);
        }
        texts
            .iter()
            .map(|text| self.0.position(Some(text.as_ref()), &meter).map(Position))
            .collect()
    }

    /// Reads a sum whose parts have white space between them. `name` stands for the source in errors.
    ///
    /// ```
    /// use sprague::{Budget, Game};
    ///
    /// let parts = Game::named("wythoff")?.read_parts(&b"1, 2\n3,5"[..], "input", &Budget::default())?;
    /// assert_eq!(parts.len(), 2);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`parts`](Self::parts), and if the source cannot be read or holds no part.
    pub fn read_parts(
        &self,
        source: impl Read,
        name: &str,
        budget: &Budget,
    ) -> Result<Vec<Position>> {
        let meter = Meter::start(budget);
        let text = read_text(source, name, MAX_TEXT_BYTES)?;
        let mut parts = Vec::new();
        for (number, line) in (1..).zip(text.trim_matches(EDITOR_MARKS).lines()) {
            for word in words(line) {
                let part = self.0.position(Some(word), &meter);
                let part = part.map_err(|error| error.within(&format!("{name}, line {number}")))?;
                parts.push(Position(part));
            }
        }
        if parts.is_empty() {
            return Err(Error::input(format!("{name} holds no position")));
        }
        Ok(parts)
    }
}

/// Splits at white space that is outside quotes and brackets, and not just after a comma.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> {
    let mut scanner = Scanner::default();
    line.split(move |c| scanner.is_separator(c)).filter(|word| !word.is_empty())
}

/// What surrounds the next character of a line.
#[derive(Default)]
struct Scanner {
    open_brackets: i32,
    in_quotes: bool,
    after_backslash: bool,
    after_comma: bool,
}

impl Scanner {
    /// Takes the next character, and says whether it stands between two words.
    fn is_separator(&mut self, c: char) -> bool {
        match c {
            '"' if !self.after_backslash => self.in_quotes = !self.in_quotes,
            '[' | '(' if !self.in_quotes => self.open_brackets += 1,
            ']' | ')' if !self.in_quotes => self.open_brackets -= 1,
            _ => {}
        }
        self.after_backslash = self.in_quotes && c == '\\' && !self.after_backslash;
        if !c.is_whitespace() {
            self.after_comma = c == ',';
            return false;
        }
        !self.in_quotes && self.open_brackets <= 0 && !self.after_comma
    }
}
