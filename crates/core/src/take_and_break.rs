//! Take-and-break games: take some stones from a heap, and break up what is left.
//!
//! This is what a code such as `0.77` says, in the notation of Guy and Smith as Siegel's CGSuite extends it.

use std::ops::ControlFlow;

use crate::partitions::each_partition;

/// How the heaps that one move leaves must compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sizes {
    /// They may have any sizes.
    Any,
    /// No two are equal.
    AllDifferent,
    /// Some two differ.
    NotAllEqual,
    /// They are all equal.
    AllEqual,
}

/// One way to leave heaps, none of them empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Break {
    /// How many heaps are left.
    pub heaps: usize,
    /// Whether any larger number is allowed too. `heaps` is then at least 2.
    pub or_more: bool,
    /// How they must compare. For fewer than two heaps this is [`Sizes::Any`].
    pub sizes: Sizes,
}

/// What may be left after one amount is taken, with the fewest heaps first.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Digit(pub Vec<Break>);

/// The digits of a code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TakeAndBreak {
    /// The digits for adding 1, 2, … to a heap that is not empty. The last allows something.
    pub adding: Vec<Digit>,
    /// The digits for taking 0, 1, 2, …. The first leaves at least two heaps.
    pub taking: Vec<Digit>,
    /// The digits that follow those again and again. If there are any, one allows something.
    pub repeating: Vec<Digit>,
}

impl Break {
    /// Visits each way to share out `rest` stones, with the fewest heaps first and then in dictionary order.
    fn each_way<B>(
        self,
        rest: u64,
        visit: &mut impl FnMut(&[u64]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let most = if self.or_more { rest } else { self.heaps as u64 };
        for heaps in self.heaps as u64..=most {
            let count = heaps as usize;
            match self.sizes {
                Sizes::Any => each_partition(rest, count, 0, visit)?,
                Sizes::AllDifferent => each_partition(rest, count, 1, visit)?,
                Sizes::NotAllEqual => each_partition(rest, count, 0, &mut |parts| {
                    if parts[0] == parts[count - 1] {
                        ControlFlow::Continue(())
                    } else {
                        visit(parts)
                    }
                })?,
                Sizes::AllEqual if rest > 0 && rest.is_multiple_of(heaps) => {
                    visit(&vec![rest / heaps; count])?;
                }
                Sizes::AllEqual => {}
            }
        }
        ControlFlow::Continue(())
    }
}

impl Digit {
    /// Whether it may leave just this many heaps, of any sizes.
    pub fn allows(&self, heaps: usize) -> bool {
        self.0.contains(&Break { heaps, or_more: false, sizes: Sizes::Any })
    }

    /// Whether leaving no heap is written as leaving an empty one. One move then serves for no heap and for
    /// one, and it is a plain subtraction.
    pub fn leaves_empty_heap(&self) -> bool {
        self.allows(0) && self.allows(1)
    }

    /// Visits what each of its moves leaves of any of the `rests`.
    fn each_move<B>(
        &self,
        rests: impl Iterator<Item = u64> + Clone,
        visit: &mut impl FnMut(&[u64]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut breaks = &self.0[..];
        if self.leaves_empty_heap() {
            rests.clone().try_for_each(|rest| visit(&[rest]))?;
            breaks = &breaks[2..];
        }
        for each in breaks {
            rests.clone().try_for_each(|rest| each.each_way(rest, visit))?;
        }
        ControlFlow::Continue(())
    }
}

impl TakeAndBreak {
    /// Every way to leave heaps that some digit allows.
    pub fn breaks(&self) -> impl Iterator<Item = Break> {
        let digits = self.adding.iter().chain(&self.taking).chain(&self.repeating);
        digits.flat_map(|digit| digit.0.iter().copied())
    }

    /// Each amount up to `heap` whose digit allows something, with that digit.
    pub fn amounts(&self, heap: usize) -> impl Iterator<Item = (usize, &Digit)> {
        let digits = self.taking.iter().chain(self.repeating.iter().cycle());
        (0..=heap).zip(digits).filter(|(_, digit)| !digit.0.is_empty())
    }

    /// The most that a move takes and the most heaps that it leaves, if both are bounded, no move adds
    /// stones, and the heaps may have any sizes.
    pub fn bounds(&self) -> Option<(usize, usize)> {
        let is_plain = |each: Break| !each.or_more && each.sizes == Sizes::Any;
        if !self.adding.is_empty() || !self.repeating.is_empty() || !self.breaks().all(is_plain) {
            return None;
        }
        let (most_taken, _) = self.amounts(self.taking.len()).last()?;
        Some((most_taken, self.breaks().map(|each| each.heaps).max()?))
    }

    /// Whether it has finitely many digits, each at most F and with no mark.
    pub fn is_hexadecimal(&self) -> bool {
        self.bounds().is_some_and(|(_, most_heaps)| most_heaps <= 3)
    }

    /// Visits what each move from `heap` leaves, in the order of the rules that the code is written out as.
    pub fn each_move<B>(
        &self,
        heap: u64,
        visit: &mut impl FnMut(&[u64]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if heap > 0 {
            for (amount, digit) in (1..).zip(&self.adding) {
                digit.each_move([heap + amount].into_iter(), visit)?;
            }
        }
        for (amount, digit) in (0..=heap).zip(&self.taking) {
            digit.each_move([heap - amount].into_iter(), visit)?;
        }
        for (first, digit) in (self.taking.len() as u64..).zip(&self.repeating) {
            let amounts = (first..=heap).step_by(self.repeating.len());
            digit.each_move(amounts.map(|amount| heap - amount), visit)?;
        }
        ControlFlow::Continue(())
    }
}
