//! The moves from one position, flat, so that machine code can write them too.
//!
//! A *key* is a position as words: a number is one word, and a list or a text is the count of its
//! numbers and then those. A move is its gain, the length of the rest, and each part as a length and a key.

use sprague_core::{MemoryClaim, Meter, Result};

/// What a player can do at one position.
#[derive(Debug)]
pub struct Options {
    /// The first ending condition that holds, by its place in the rules. There are then no moves.
    pub ending: Option<usize>,
    /// The moves in the order in which the rules produce them, repeats included.
    pub words: Vec<i64>,
    claim: MemoryClaim,
}

impl Options {
    /// An empty buffer, whose growth counts against the memory limit.
    pub fn new(meter: &Meter) -> Self {
        Self { ending: None, words: Vec::new(), claim: meter.claim("the moves from one position") }
    }

    /// Makes it ready for another position.
    pub fn clear(&mut self) {
        self.ending = None;
        self.words.clear();
    }

    /// Makes room for `more` words.
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        self.claim.reserve(&mut self.words, more)
    }

    /// Adds a move; `parts` holds each part as a length and a key.
    #[inline]
    pub fn push(&mut self, gain: i64, parts: &[i64]) -> Result<()> {
        self.reserve(2 + parts.len())?;
        self.words.extend([gain, parts.len() as i64]);
        self.words.extend_from_slice(parts);
        Ok(())
    }

    /// Each move's gain, and the parts that it leaves.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (i64, Parts<'_>)> {
        let mut words = &self.words[..];
        std::iter::from_fn(move || {
            let (&[gain, length], rest) = words.split_first_chunk()?;
            let (parts, rest) = rest.split_at(length as usize);
            words = rest;
            Some((gain, Parts(parts)))
        })
    }
}

/// The keys of the parts that one move leaves.
#[derive(Clone, Debug)]
pub struct Parts<'a>(&'a [i64]);

impl<'a> Parts<'a> {
    pub(crate) fn new(words: &'a [i64]) -> Self {
        Self(words)
    }

    pub(crate) fn words(&self) -> &'a [i64] {
        self.0
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = &'a [i64];

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (&length, rest) = self.0.split_first()?;
        let (key, rest) = rest.split_at(length as usize);
        self.0 = rest;
        Some(key)
    }
}
