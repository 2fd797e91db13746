//! The parts of a sum, as people type them.

use std::io::Read;
use std::iter::repeat_n;

use sprague_core::wording::{ascii_form, escaped, quoted};
use sprague_core::{MemoryClaim, Meter, Work, numeral};
use sprague_rules as rules;
use sprague_rules::ir::Shape;

use super::encoding::{Decoded, NOT_TEXT, read_text};
use super::words;
use crate::{Budget, Error, ErrorKind, Game, Position, Result};

/// The most text that is read for one sum.
const MAX_TEXT_BYTES: usize = 64 << 20;
/// The most equal parts that one `of` gives.
const MAX_COPIES: usize = 10_000_000;
/// The work of reading one part, and about what it holds in memory.
const PART_WORK: Work = 300;
const BYTES_A_PART: u64 = 64;
const BYTES_A_LETTER: u64 = 4;
/// Some editors put a byte-order mark before a text, or Ctrl-Z after it.
const EDITOR_MARKS: [char; 2] = ['\u{FEFF}', '\u{1A}'];

impl Game {
    /// Reads a sum, with one text for each part. With no texts, it has one part of all the defaults.
    ///
    /// `1000 of 5` is that many equal parts, in one text or in three. Where a position is one list, texts that
    /// are all bare numbers are its items.
    ///
    /// # Errors
    ///
    /// If a part is malformed or outside the game, or the budget runs out in the rules' conditions.
    pub fn parts(&self, texts: &[impl AsRef<str>], budget: &Budget) -> Result<Vec<Position>> {
        let meter = Meter::start(budget);
        if texts.is_empty() {
            return Ok(vec![Position(self.0.position(None, &meter)?)]);
        }
        let mut sum = TypedSum::new(self, &meter);
        sum.add(&texts.iter().map(AsRef::as_ref).collect::<Vec<_>>())?;
        Ok(sum.parts)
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
        let name = escaped(name);
        let Decoded { text, is_lossy } = read_text(source, &name, MAX_TEXT_BYTES)?;
        let is_bad_byte = |c| c == '\0' || is_lossy && c == char::REPLACEMENT_CHARACTER;
        let mut sum = TypedSum::new(self, &meter);
        sum.claim(text.len() as u64)?;
        for (number, line) in (1..).zip(text.trim_matches(EDITOR_MARKS).lines()) {
            let words: Vec<&str> = words(line, &self.0).collect();
            let added = match words.iter().find(|word| word.contains(is_bad_byte)) {
                Some(word) => Err(Error::input(format!("{} {NOT_TEXT}", quoted(word)))),
                None => sum.add(&words),
            };
            added.map_err(|error| match error.kind() {
                ErrorKind::Input => error.within(&format!("{name}, line {number}")),
                _ => error,
            })?;
        }
        let parts = sum.parts;
        if parts.is_empty() {
            return Err(Error::input(format!("{name} holds no position")));
        }
        Ok(parts)
    }
}

/// A sum that is being read.
struct TypedSum<'a> {
    game: &'a rules::Game,
    parts: Vec<Position>,
    bytes: u64,
    claim: MemoryClaim,
    meter: &'a Meter,
}

impl<'a> TypedSum<'a> {
    fn new(game: &'a Game, meter: &'a Meter) -> Self {
        Self {
            game: &game.0,
            parts: Vec::new(),
            bytes: 0,
            claim: meter.claim("the parts of the sum"),
            meter,
        }
    }

    /// Adds the parts that some arguments, or the words of a line, stand for.
    fn add(&mut self, mut words: &[&str]) -> Result<()> {
        // Any word at all may be a text.
        let has_copies = self.game.variables[0].shape != Shape::Text;
        let is_bare = |word: &&str| {
            !word.contains("of") && !word.contains(|c| matches!(ascii_form(c), '[' | '('))
        };
        if words.len() > 1 && self.game.takes_bare_row() && words.iter().all(is_bare) {
            return self.add_copies(&words.join(" "), 1);
        }
        while let [word, rest @ ..] = words {
            words = rest;
            match (rest, word.split_once(" of ")) {
                (["of", part, rest @ ..], _) if has_copies => {
                    self.add_copies(part, copies(word)?)?;
                    words = rest;
                }
                (_, Some((count, part))) if has_copies => self.add_copies(part, copies(count)?)?,
                _ => self.add_copies(word, 1)?,
            }
        }
        Ok(())
    }

    fn add_copies(&mut self, text: &str, count: usize) -> Result<()> {
        self.meter.spend(PART_WORK * count as Work)?;
        self.claim((BYTES_A_PART + BYTES_A_LETTER * text.len() as u64) * count as u64)?;
        let part = Position(self.game.position(Some(text), self.meter)?);
        self.parts.extend(repeat_n(part, count));
        Ok(())
    }

    fn claim(&mut self, more_bytes: u64) -> Result<()> {
        self.bytes += more_bytes;
        self.claim.resize(self.bytes)
    }
}

/// The count before an `of`.
fn copies(text: &str) -> Result<usize> {
    let count = numeral::parse(text.trim())?
        .try_into()
        .ok()
        .filter(|count| (1..=MAX_COPIES).contains(count));
    count.ok_or_else(|| {
        Error::input(format!("{} of a part: the count must be from 1 to 10^7", quoted(text)))
    })
}
