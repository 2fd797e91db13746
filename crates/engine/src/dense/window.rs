//! The options of one move along one line, kept up to date as its range slides.

use sprague_core::Score;

use crate::fold::{Code, Stamps, better};

/// What one value of `k` contributes.
pub(crate) enum Element {
    /// It is not a move.
    Nothing,
    Code(Code),
    Score(Score),
}

#[derive(Default)]
pub(crate) struct Window {
    /// The values of `k` that are counted: `start..end`.
    start: i64,
    end: i64,
    /// A bit for each code among them, and a bit for each of those words that is full.
    bits: Vec<u64>,
    full: Vec<u64>,
    /// How many words at the start of `full` are themselves full.
    solid: usize,
    /// How often each code occurs. Most ranges only grow, so counting starts when one first shrinks.
    counts: Option<Vec<u32>>,
    pub(crate) best: Option<Score>,
}

impl Window {
    /// Starts a new line.
    pub(crate) fn restart(&mut self, at: i64) {
        (self.start, self.end, self.solid, self.best) = (at, at, 0, None);
        self.bits.clear();
        self.full.clear();
        self.counts.iter_mut().for_each(Vec::clear);
    }

    /// Steps along the line, where the same options have other values of `k`.
    #[inline]
    pub(crate) fn shift(&mut self, by: i64) {
        (self.start, self.end) = (self.start + by, self.end + by);
    }

    /// Makes the range `start..end`. If `element` fails, the window is left part of the way there.
    #[inline]
    pub(crate) fn slide<E>(
        &mut self,
        start: i64,
        end: i64,
        mut element: impl FnMut(i64) -> Result<Element, E>,
    ) -> Result<(), E> {
        let surplus = (start - self.start).max(0) + (self.end - end).max(0);
        if self.start == self.end || surplus >= (end - start).min(self.end - self.start) {
            self.restart(start);
        } else if surplus > 0 && (self.counts.is_none() || self.best.is_some()) {
            // Neither a plain set nor a maximum can forget.
            self.counts.get_or_insert_default();
            self.restart(start);
        }
        while self.start < start {
            self.remove(element(self.start)?);
            self.start += 1;
        }
        while self.end > end {
            self.remove(element(self.end - 1)?);
            self.end -= 1;
        }
        while self.start > start {
            self.add(element(self.start - 1)?);
            self.start -= 1;
        }
        while self.end < end {
            self.add(element(self.end)?);
            self.end += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, element: Element) {
        match element {
            Element::Nothing => {}
            Element::Score(score) => self.best = better(self.best, score),
            Element::Code(code) => {
                let word = code as usize / 64;
                if word >= self.bits.len() {
                    self.bits.resize(word + 1, 0);
                    self.full.resize(word / 64 + 1, 0);
                    self.counts.iter_mut().for_each(|counts| counts.resize(64 * (word + 1), 0));
                }
                self.bits[word] |= 1 << (code % 64);
                // Code 0 is no value, so the first word is full without it.
                if self.bits[word] | u64::from(word == 0) == u64::MAX {
                    self.full[word / 64] |= 1 << (word % 64);
                    self.solid += self.full[self.solid..]
                        .iter()
                        .take_while(|&&full| full == u64::MAX)
                        .count();
                }
                self.counts.iter_mut().for_each(|counts| counts[code as usize] += 1);
            }
        }
    }

    #[inline]
    fn remove(&mut self, element: Element) {
        if let (Element::Code(code), Some(counts)) = (element, &mut self.counts) {
            counts[code as usize] -= 1;
            if counts[code as usize] == 0 {
                let word = code as usize / 64;
                self.bits[word] &= !(1 << (code % 64));
                self.full[word / 64] &= !(1 << (word % 64));
                self.solid = self.solid.min(word / 64);
            }
        }
    }

    /// The codes from `64 * word` on, as bits.
    #[inline]
    pub(crate) fn word(&self, word: usize) -> u64 {
        self.bits.get(word).copied().unwrap_or(0)
    }

    /// The memory that it holds, in bytes.
    pub(crate) fn size(&self) -> usize {
        size_of::<Self>()
            + 8 * self.bits.capacity()
            + self.counts.as_ref().map_or(0, |counts| 4 * counts.capacity())
    }
}

/// The least code that is in none of the windows, nor among the bits of `mask`, nor stamped.
#[inline]
pub(crate) fn first_missing<'a>(
    windows: impl Iterator<Item = &'a Window> + Clone,
    mask: u64,
    stamps: &Stamps,
) -> Code {
    let mut group = windows.clone().map(|window| window.solid).max().unwrap_or(0);
    loop {
        let mut words = !windows
            .clone()
            .fold(0, |full, window| full | window.full.get(group).copied().unwrap_or(0));
        while words != 0 {
            let word = 64 * group + words.trailing_zeros() as usize;
            // Code 0 is no value.
            let taken = if word == 0 { mask | 1 } else { 0 };
            let mut free = !windows.clone().fold(taken, |taken, window| taken | window.word(word));
            while free != 0 {
                let code = 64 * word as Code + Code::from(free.trailing_zeros());
                if !stamps.contains(code) {
                    return code;
                }
                free &= free - 1;
            }
            words &= words - 1;
        }
        group += 1;
    }
}
