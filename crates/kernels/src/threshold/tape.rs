//! The window of recent outcomes, a bit a heap, oldest first. A set bit is a loss.
//!
//! Heaps below zero are clear bits: counting them as wins rules out taking more than there is.

/// Words written between two slides of the window back to the start of its buffer.
const SLACK: usize = 256;

/// The 64 bits of `words` that start at bit `at`.
#[inline]
pub(super) fn word_at(words: &[u64], at: usize) -> u64 {
    let pair = &words[at / 64..][..2];
    ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (at % 64)) as u64
}

#[derive(Clone)]
pub(super) struct Tape {
    /// The word before the window, the window, then a zero word for the heaps not yet decided.
    words: Vec<u64>,
    /// The window's length in words.
    width: usize,
}

impl Tape {
    /// A window wide enough to look `reach` heaps back, before heap 0.
    pub(super) fn new(reach: u64) -> Self {
        let width = (reach as usize).div_ceil(64).max(1);
        Self { words: vec![0; width + 2], width }
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    /// The window between the word before it and the zero word.
    #[inline]
    pub(super) fn surroundings(&self) -> &[u64] {
        &self.words[self.words.len() - self.width - 2..]
    }

    #[inline]
    pub(super) fn window(&self) -> &[u64] {
        &self.surroundings()[1..=self.width]
    }

    /// Whether the heap `distance` below the next one is lost.
    pub(super) fn is_loss(&self, distance: u64) -> bool {
        word_at(self.surroundings(), 64 * (self.width + 1) - distance as usize) & 1 == 1
    }

    /// Appends 64 outcomes, and returns the 64 that leave the window.
    #[inline]
    pub(super) fn push(&mut self, losses: u64) -> u64 {
        if self.words.len() > self.width + SLACK {
            self.words.drain(..self.words.len() - self.width - 2);
        }
        let end = self.words.len() - 1;
        self.words[end] = losses;
        self.words.push(0);
        self.words[end - self.width]
    }

    /// Takes back the last `count` outcomes, fewer than 64, of the word just pushed.
    pub(super) fn rewind(&mut self, count: usize) {
        let start = self.words.len() - self.width - 2;
        let words = &mut self.words[start..];
        for i in (1..=self.width).rev() {
            words[i] = word_at(words, 64 * i - count);
        }
    }
}
