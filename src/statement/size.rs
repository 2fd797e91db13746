//! How large a made-up input is, and the order in which sizes are tried.

use crate::random::Rng;

/// The inputs of a check that are so small that they could be worked by hand.
const TINY_INPUTS: u32 = 60;
/// Until the largest inputs, a list has at most this many bits in its length, and so has the count of cases.
const USUAL_LENGTH_BITS: u32 = 10;
const USUAL_CASE_BITS: u32 = 4;
/// The ways to be as large as the limits allow.
const LARGEST_STYLES: u32 = 3;

/// The most bits that an input uses of each kind of range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub(super) numbers: u32,
    /// Of the numbers that give the length of a list or of a sum.
    pub(super) lengths: u32,
    pub(super) cases: u32,
    /// Whether lengths and counts are the most that those bits allow, and numbers often are.
    pub(super) is_extreme: bool,
}

impl Size {
    pub(super) const FULL: Self = Self::new(u64::BITS, u64::BITS, u64::BITS);
    const TINY: Self = Self::new(3, 2, 2);

    pub(super) const fn new(numbers: u32, lengths: u32, cases: u32) -> Self {
        Self { numbers, lengths, cases, is_extreme: false }
    }

    pub(super) fn is_tiny(self) -> bool {
        self.numbers <= Self::TINY.numbers && self.lengths <= Self::TINY.lengths
    }

    /// Combines two sizes, one kind of range at a time.
    pub(super) fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self {
            numbers: combine(self.numbers, other.numbers),
            lengths: combine(self.lengths, other.lengths),
            cases: combine(self.cases, other.cases),
            ..self
        }
    }

    /// The sizes of `count` tests: a fifth that are tiny, then rising ones, and last a quarter at the limits.
    /// This is the size that the limits allow.
    pub(super) fn of_tests(self, count: u32) -> impl Iterator<Item = Self> {
        let (first_rising, first_largest) = ((count + 2) / 5, count - (count + 2) / 4);
        (0..count).map(move |index| match index {
            _ if index < first_rising => Self::TINY,
            _ if index < first_largest => {
                self.share(index - first_rising + 1, first_largest - first_rising + 1)
            }
            _ => self.largest(index - first_largest),
        })
    }

    /// The sizes of a check: tiny ones, `count` that rise, and a win and a loss in each style of the largest.
    pub(crate) fn of_check(self, count: u32, seed: u64) -> impl Iterator<Item = Self> {
        let tiny = (0..TINY_INPUTS)
            .map(|index| Self::TINY.zip(Self::TINY, |bits, _| bits.min(index.div_ceil(4))));
        let usual = self.zip(Self::new(u64::BITS, USUAL_LENGTH_BITS, USUAL_CASE_BITS), u32::min);
        let mut rng = Rng::new(seed);
        let rising = (0..count).map(move |index| {
            // The last quarter has the whole of each range. Short lists of large numbers must come up too.
            let size = usual.share((4 * index / 3).min(count), count);
            let mut some_of =
                |bits: u32| if rng.flip() { bits } else { rng.uniform(0..=bits.into()) as u32 };
            Self::new(some_of(size.numbers).max(1), some_of(size.lengths), usual.cases)
        });
        tiny.chain(rising).chain((0..2 * LARGEST_STYLES).map(move |index| self.largest(index)))
    }

    /// So much of the way from tiny to this.
    fn share(self, part: u32, whole: u32) -> Self {
        Self::TINY.zip(self, |tiny, most| {
            tiny + (u64::from(most.saturating_sub(tiny)) * u64::from(part) / u64::from(whole))
                as u32
        })
    }

    /// One case that is as long as can be, a few that are long, or as many as can be.
    fn largest(self, index: u32) -> Self {
        let cases = [0, self.cases, USUAL_CASE_BITS][(index / 2 % LARGEST_STYLES) as usize];
        Self { cases, is_extreme: true, ..self }
    }
}
