//! The values of a heap game, from heap 0 on, with their periodic stretches folded up.

use memchr::memmem;

/// `G(n + period) = G(n)` for every `n` from `preperiod` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The first heap at which it holds.
    pub preperiod: u64,
    /// The length of a cycle.
    pub period: u64,
}

/// Values from `start` on. If `period` is not zero, the last that many repeat until the next piece.
#[derive(Debug)]
pub(crate) struct Piece {
    pub(crate) start: u64,
    pub(crate) values: Vec<u16>,
    pub(crate) period: u64,
}

impl Piece {
    /// The first heap that is not written out.
    pub(crate) fn end(&self) -> u64 {
        self.start + self.values.len() as u64
    }

    #[inline]
    fn get(&self, heap: u64) -> Option<u16> {
        let written = match heap.checked_sub(self.end()) {
            Some(past) => self.end() - self.period + past.checked_rem(self.period)?,
            None => heap,
        };
        Some(self.values[(written - self.start) as usize])
    }
}

/// The values of the heaps up to some size, or of them all.
#[derive(Debug)]
pub struct Sequence {
    pub(crate) pieces: Vec<Piece>,
}

impl Sequence {
    /// A sequence that stands before heap 0.
    pub(crate) fn new() -> Self {
        Self::of(Vec::new())
    }

    /// The sequence that starts with these values.
    pub fn of(values: Vec<u16>) -> Self {
        Self { pieces: vec![Piece { start: 0, values, period: 0 }] }
    }

    /// The value of a heap, if it is known.
    #[inline]
    pub fn get(&self, heap: u64) -> Option<u16> {
        self.pieces[..self.pieces.partition_point(|piece| piece.start <= heap)].last()?.get(heap)
    }

    /// The first heap after the last that was computed one by one.
    pub fn end(&self) -> u64 {
        self.pieces.last().map_or(0, Piece::end)
    }

    /// Makes the last `period` values go on for ever. The caller must have a theorem that says they do.
    pub fn repeat_for_ever(&mut self, period: u64) {
        if let Some(last) = self.pieces.last_mut() {
            last.period = period;
        }
    }

    /// The heaps that were computed one by one.
    pub fn computed(&self) -> u64 {
        self.pieces.iter().map(|piece| piece.values.len() as u64).sum()
    }

    /// The values from heap 0 up to the first jump.
    pub fn start(&self) -> &[u16] {
        self.pieces.first().map_or(&[], |piece| &piece.values)
    }

    /// The largest value so far, with its first heap.
    pub fn largest(&self) -> Option<(u16, u64)> {
        let all =
            self.pieces.iter().flat_map(|piece| piece.values.iter().copied().zip(piece.start..));
        all.min_by_key(|&(value, _)| std::cmp::Reverse(value))
    }

    /// Of the heaps from `first` to `last`, which are known: how many are zeros, and the largest value.
    pub fn census(&self, first: u64, last: u64) -> (u64, u16) {
        let (mut zeros, mut largest) = (0, 0);
        let mut count = |heaps: std::ops::Range<u64>, times: u64, piece: &Piece| {
            for value in heaps.filter_map(|heap| piece.get(heap)) {
                zeros += times * u64::from(value == 0);
                largest = largest.max(value);
            }
        };
        let ends = self.pieces.iter().skip(1).map(|piece| piece.start).chain([u64::MAX]);
        for (piece, end) in self.pieces.iter().zip(ends) {
            let (from, to) = (first.max(piece.start), end.min(last + 1));
            let repeating = from.max(piece.end());
            count(from..to.min(repeating), 1, piece);
            if let Some(cycles) = to.saturating_sub(repeating).checked_div(piece.period) {
                count(repeating..repeating + cycles.min(1) * piece.period, cycles, piece);
                count(repeating + cycles * piece.period..to, 1, piece);
            }
        }
        (zeros, largest)
    }

    /// The least preperiod and period of `view` of the values, given that the last piece repeats.
    pub fn least_period(&self, view: impl Fn(u16) -> u16) -> Option<Period> {
        let last = self.pieces.last().filter(|piece| piece.period > 0)?;
        let cycle: Vec<u16> = last.values[last.values.len() - last.period as usize..]
            .iter()
            .map(|&value| view(value))
            .collect();
        let divides = |&period: &usize| {
            cycle.len().is_multiple_of(period) && cycle[period..] == cycle[..cycle.len() - period]
        };
        let period = (1..=cycle.len()).find(divides)? as u64;

        // Walk back for as long as the values follow the final cycle.
        let mut preperiod = last.end() - last.period;
        let mut phase = 0;
        for piece in self.pieces.iter().rev() {
            let mut run = 0;
            while preperiod > piece.start {
                // Two periodic sequences that agree for the sum of their periods agree throughout.
                if preperiod > piece.end() && run > piece.period + period {
                    phase = (phase + period - (preperiod - piece.end()) % period) % period;
                    preperiod = piece.end();
                }
                phase = phase.checked_sub(1).unwrap_or(period - 1);
                if piece.get(preperiod - 1).map(&view) != Some(cycle[phase as usize]) {
                    return Some(Period { preperiod, period });
                }
                (preperiod, run) = (preperiod - 1, run + 1);
            }
        }
        Some(Period { preperiod, period })
    }
}

/// The least shift under which the last `window` values match earlier ones, with the first index from
/// which it holds. It takes linear time and constant memory.
pub fn repeat<T: bytemuck::Pod + Eq>(values: &[T], window: usize) -> Option<Period> {
    let (start, size) = (values.len().checked_sub(window.max(1))?, size_of::<T>());
    let bytes: &[u8] = bytemuck::cast_slice(values);
    let finder = memmem::FinderRev::new(&bytes[start * size..]);
    let mut end = bytes.len() - size;
    let period = loop {
        let at = finder.rfind(&bytes[..end])?;
        if at.is_multiple_of(size) {
            break start - at / size;
        }
        end = at + finder.needle().len() - 1;
    };
    let differs = (0..start - period).rfind(|&i| values[i] != values[i + period]);
    Some(Period { preperiod: differs.map_or(0, |i| i as u64 + 1), period: period as u64 })
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(3000))]

        #[test]
        fn repeat_finds_what_trying_every_shift_does(values in vec(prop::sample::select(vec![0u16, 1, 256, 257]), 1..40), window in 1..4usize) {
            let len = values.len();
            let period = (1..len).find(|&p| p + window <= len && (len - window..len).all(|i| values[i] == values[i - p]));
            let naive = period.map(|p| {
                let preperiod = (0..).find(|&from| (from..len - p).all(|i| values[i] == values[i + p])).unwrap();
                Period { preperiod: preperiod as u64, period: p as u64 }
            });
            prop_assert_eq!(repeat(&values, window), naive);
        }
    }
}
