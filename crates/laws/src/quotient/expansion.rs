//! Making a guess at a quotient right about one more sum.
//!
//! The monoid is given *counters*, each of which counts the heaps of one size, until the wrong sum is the
//! least in its class. Each class then gets the outcome of its least sum, which follows from the smaller
//! classes. Lastly, classes that no outcome tells apart are merged.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use sprague_core::{Error, Meter, Result, Work};
use sprague_prover::misere::{Class, HeapOptions, IDENTITY, Monoid};

/// The search ends at a monoid of more classes than this, or one that has more before they are merged.
const MOST_CLASSES: usize = 4096;
const MOST_EXPANDED_CLASSES: usize = 1 << 18;
/// A counter goes this far past the heaps of the wrong sum, since the next wrong sum often has a few more.
const SPARE_COUNT: usize = 2;
/// The work of one product in an expanded monoid.
const PRODUCT_WORK: Work = 15;

/// The heaps of a sum, with the largest first. Sums are ordered as these lists are, so every move leads to a
/// smaller sum, and adding a heap to two sums keeps their order.
pub(super) type HeapSum = Vec<usize>;

/// A monoid, and a class for each of the first heaps.
#[derive(Debug)]
pub(super) struct Guess {
    pub(super) monoid: Arc<Monoid>,
    pub(super) classes: Vec<Class>,
}

/// Counts the heaps of one size exactly up to `most`, and from there on keeps only the parity.
#[derive(Clone, Copy)]
struct Counter {
    heap: usize,
    most: usize,
}

/// A guess with counters. An element is a number: its lowest digit is a class, and the others are the counts.
struct Expanded<'g> {
    guess: &'g Guess,
    counters: Vec<Counter>,
}

impl Guess {
    /// Each class with its least sum, in the order of those.
    pub(super) fn least_sums(&self) -> Vec<(Class, HeapSum)> {
        let least_sums = Expanded { guess: self, counters: Vec::new() }.least_sums();
        least_sums.into_iter().map(|(element, sum)| (element as Class, sum)).collect()
    }

    /// A guess that is right about the sum `wrong`, provided that this one is right about all smaller sums.
    pub(super) fn corrected(
        &self,
        wrong: &HeapSum,
        options: &HeapOptions,
        meter: &Meter,
    ) -> Result<Self> {
        let mut expanded = Expanded { guess: self, counters: Vec::new() };
        loop {
            if expanded.size() > MOST_EXPANDED_CLASSES {
                return Err(self.keeps_growing());
            }
            meter.spend((expanded.size() * self.classes.len()) as Work * PRODUCT_WORK)?;
            let least_sums = expanded.least_sums();
            let element = expanded.element_of(wrong.iter().copied());
            let (_, least) =
                least_sums.iter().find(|(other, _)| *other == element).expect("a sum has it");
            // The first heap in which the two sums differ is one that `wrong` has more of.
            let Some(place) = (0..wrong.len()).find(|&place| least.get(place) != wrong.get(place))
            else {
                let is_loss = expanded.losses(&least_sums, options, meter)?;
                return expanded.merged(&least_sums, &is_loss, meter);
            };
            let heap = wrong[place];
            let copies = wrong.iter().filter(|&&other| other == heap).count();
            expanded.counters.push(Counter { heap, most: copies + SPARE_COUNT });
        }
    }

    fn keeps_growing(&self) -> Error {
        let heap = self.classes.len() - 1;
        Error::out_of_reach(format!(
            "the misère quotient keeps growing at heap {heap}, past the limit of {MOST_CLASSES} classes"
        ))
    }
}

impl Expanded<'_> {
    /// Every element is below this.
    fn size(&self) -> usize {
        let counts = self.counters.iter().map(|counter| counter.most + 1);
        counts.fold(self.guess.monoid.order(), usize::saturating_mul)
    }

    fn times(&self, first: usize, second: usize) -> usize {
        let (monoid, order) = (&self.guess.monoid, self.guess.monoid.order());
        let mut product =
            usize::from(monoid.times((first % order) as Class, (second % order) as Class));
        let mut weight = order;
        for &Counter { most, .. } in &self.counters {
            let count = first / weight % (most + 1) + second / weight % (most + 1);
            let excess = count.saturating_sub(most).next_multiple_of(2);
            product += (count - excess) * weight;
            weight *= most + 1;
        }
        product
    }

    fn element_of_heap(&self, heap: usize) -> usize {
        let (mut element, mut weight) =
            (usize::from(self.guess.classes[heap]), self.guess.monoid.order());
        for counter in &self.counters {
            if counter.heap == heap {
                element += weight;
            }
            weight *= counter.most + 1;
        }
        element
    }

    fn element_of(&self, heaps: impl Iterator<Item = usize>) -> usize {
        let elements = heaps.map(|heap| self.element_of_heap(heap));
        elements.fold(IDENTITY.into(), |product, element| self.times(product, element))
    }

    /// Each element that some sum has, with its least sum, in the order of those.
    fn least_sums(&self) -> Vec<(usize, HeapSum)> {
        let mut is_found = vec![false; self.size()];
        is_found[usize::from(IDENTITY)] = true;
        let mut found = vec![(IDENTITY.into(), HeapSum::new())];
        for heap in 0..self.guess.classes.len() {
            let of_heap = self.element_of_heap(heap);
            if is_found[of_heap] {
                continue;
            }
            let mut place = 0;
            while let Some((element, sum)) = found.get(place) {
                let product = self.times(*element, of_heap);
                if !std::mem::replace(&mut is_found[product], true) {
                    found.push((product, [&[heap], &sum[..]].concat()));
                }
                place += 1;
            }
        }
        found
    }

    /// For each element, whether its least sum loses. The options of that sum are in earlier elements.
    fn losses(
        &self,
        least_sums: &[(usize, HeapSum)],
        options: &HeapOptions,
        meter: &Meter,
    ) -> Result<Vec<bool>> {
        let options_of = |heap| options.of(heap).map(|parts| self.element_of(parts)).collect();
        let options: Vec<BTreeSet<usize>> = (0..self.guess.classes.len()).map(options_of).collect();
        let mut is_loss = vec![false; self.size()];
        // The sum of no heaps is first, and wins.
        for (element, sum) in &least_sums[1..] {
            let mut has_winning_move = false;
            for place in (0..sum.len()).filter(|&place| place == 0 || sum[place - 1] != sum[place])
            {
                let rest = self.element_of(sum[..place].iter().chain(&sum[place + 1..]).copied());
                let options = &options[sum[place]];
                meter.spend((sum.len() + options.len()) as Work * PRODUCT_WORK)?;
                has_winning_move = options.iter().any(|&option| is_loss[self.times(rest, option)]);
                if has_winning_move {
                    break;
                }
            }
            is_loss[*element] = !has_winning_move;
        }
        Ok(is_loss)
    }

    /// Merges the elements that have the same outcome beside every sum, as Moore's algorithm does the states
    /// of an automaton.
    fn merged(
        &self,
        least_sums: &[(usize, HeapSum)],
        is_loss: &[bool],
        meter: &Meter,
    ) -> Result<Guess> {
        let elements: Vec<usize> = least_sums.iter().map(|&(element, _)| element).collect();
        let generators: Vec<usize> = least_sums
            .iter()
            .filter(|(_, sum)| sum.len() == 1)
            .map(|&(element, _)| element)
            .collect();
        let mut class_of: Vec<usize> = is_loss.iter().map(|&is_loss| is_loss.into()).collect();
        // The first element of each class stands for it.
        let mut firsts: Vec<usize> = Vec::new();
        loop {
            let known = firsts.len();
            for &generator in [usize::from(IDENTITY)].iter().chain(&generators) {
                meter.spend(2 * elements.len() as Work * PRODUCT_WORK)?;
                let (mut numbers, mut finer) = (HashMap::new(), class_of.clone());
                firsts.clear();
                for &element in &elements {
                    let both = (class_of[element], class_of[self.times(element, generator)]);
                    finer[element] = *numbers.entry(both).or_insert_with(|| {
                        firsts.push(element);
                        firsts.len() - 1
                    });
                }
                class_of = finer;
            }
            if firsts.len() > MOST_CLASSES {
                return Err(self.guess.keeps_growing());
            }
            if firsts.len() == known {
                break;
            }
        }

        let class = |element: usize| class_of[element] as Class;
        let products = |&generator: &usize| {
            firsts.iter().map(|&element| class(self.times(element, generator))).collect()
        };
        let generators: Vec<Vec<Class>> = generators.iter().map(products).collect();
        let is_loss: Vec<bool> = firsts.iter().map(|&element| is_loss[element]).collect();
        let monoid = Monoid::generated_by(&generators, &is_loss, meter)?;
        Ok(Guess {
            monoid: Arc::new(monoid.expect("merging classes leaves a monoid")),
            classes: (0..self.guess.classes.len())
                .map(|heap| class(self.element_of_heap(heap)))
                .collect(),
        })
    }
}
