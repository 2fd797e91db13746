//! The check that a monoid gives the misère outcome of every sum of the first heaps.
//!
//! Each heap is given a class, and a sum has the product of its heaps' classes. By induction on play, the
//! sums in losing classes are just the losses if three things hold.
//!
//! 1. No sum without a move is in a losing class.
//! 2. No move leads from a losing class to a losing class.
//! 3. From every other sum, some move leads to a losing class.
//!
//! There are infinitely many sums. But all that matters of one is its *summary*: its class, and the classes
//! beside which it has a move to a losing class. The summary of two sums together follows from their own, so
//! the summaries can be listed. Of two with one class, the one with more such moves passes the third test
//! wherever the other does, so it need not be kept.

use std::collections::HashSet;
use std::sync::Arc;

use sprague_core::{MemoryClaim, Meter, Result, Work};
use sprague_rules::Game;

use super::heap_options::HeapOptions;
use super::monoid::{Class, ClassSet, IDENTITY, Monoid};
use crate::shape::Shape;

/// The memory of a summary apart from its set, and the work of comparing two sets.
const BYTES_A_SUMMARY: usize = 96;
const COMPARING_WORK: usize = 3;

/// A monoid, and classes for the first heaps under which the first and the third test hold.
#[derive(Debug)]
pub struct Verifier {
    game: Arc<Game>,
    pub(super) shape: Option<Arc<Shape>>,
    monoid: Arc<Monoid>,
    classes: Vec<Class>,
    /// For each heap, the classes beside which it has a move to a losing class.
    wins_beside: Vec<ClassSet>,
    /// The summary of the empty sum, and then those that are kept, in the order of their sums.
    summaries: Vec<Summary>,
    /// For each class, the places of the summaries that have it and have a move.
    places: Vec<Vec<usize>>,
    memory: MemoryClaim,
}

#[derive(Debug)]
struct Summary {
    class: Class,
    wins_beside: ClassSet,
    /// The sum is that of the summary at this place, and one more heap. The empty sum has none.
    made_from: Option<(usize, usize)>,
}

impl Verifier {
    /// Stands before heap 0.
    pub fn new(options: &HeapOptions, monoid: Arc<Monoid>, meter: &Meter) -> Self {
        let empty = Summary { class: IDENTITY, wins_beside: monoid.no_classes(), made_from: None };
        Self {
            game: options.game().clone(),
            shape: options.shape().cloned(),
            classes: Vec::new(),
            wins_beside: Vec::new(),
            summaries: vec![empty],
            places: vec![Vec::new(); monoid.order()],
            monoid,
            memory: meter.claim("the check of the misère quotient"),
        }
    }

    /// The game.
    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// The monoid.
    pub fn monoid(&self) -> &Arc<Monoid> {
        &self.monoid
    }

    /// The class of each heap so far.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// The classes beside which `heap` has a move to a losing class. It is at most the next heap.
    pub fn wins_beside(&self, options: &HeapOptions, heap: usize) -> ClassSet {
        let mut is_option = vec![false; self.monoid.order()];
        for parts in options.of(heap) {
            let class =
                parts.fold(IDENTITY, |rest, part| self.monoid.times(rest, self.classes[part]));
            is_option[usize::from(class)] = true;
        }
        let mut beside = self.monoid.no_classes();
        for class in self.monoid.classes().filter(|&class| is_option[usize::from(class)]) {
            beside.add_all(self.monoid.losing_beside(class));
        }
        beside
    }

    /// Gives the next heap a class, unless some sum would then fail the first or the third test. The
    /// result is then the least such sum, with its largest heap first. Sums compare as those lists do.
    pub fn add_heap(
        &mut self,
        options: &HeapOptions,
        class: Class,
        meter: &Meter,
    ) -> Result<Option<Vec<usize>>> {
        assert!(Arc::ptr_eq(options.game(), &self.game), "the moves are those of the game");
        let (heap, kept) = (self.classes.len(), self.summaries.len());
        let wins_beside = self.wins_beside(options, heap);
        let failure = if options.of(heap).next().is_none() {
            // A heap with no move adds nothing to a sum.
            Ok((class != IDENTITY).then(|| vec![heap]))
        } else {
            self.add_sums(heap, class, &wins_beside, meter)
        };
        if failure == Ok(None) {
            self.classes.push(class);
            self.wins_beside.push(wins_beside);
        } else {
            for summary in self.summaries.drain(kept..) {
                self.places[usize::from(summary.class)].pop();
            }
        }
        failure
    }

    /// Adds the heap to each sum that is kept, the new ones too. Stops at a sum that fails the third test.
    fn add_sums(
        &mut self,
        heap: usize,
        heap_class: Class,
        heap_wins_beside: &ClassSet,
        meter: &Meter,
    ) -> Result<Option<Vec<usize>>> {
        let order = self.monoid.order();
        let mut place = 0;
        while let Some(sum) = self.summaries.get(place) {
            // A move is made either in the sum, with the heap beside it, or in the heap.
            let (by_heap, by_sum) =
                (self.monoid.products(heap_class), self.monoid.products(sum.class));
            let wins_beside =
                ClassSet::of(by_heap.iter().zip(by_sum).map(|(&with_heap, &with_sum)| {
                    sum.wins_beside.contains(with_heap) | heap_wins_beside.contains(with_sum)
                }));
            let class = by_heap[usize::from(sum.class)];
            if !self.monoid.is_loss(class) && !wins_beside.contains(IDENTITY) {
                return Ok(Some([vec![heap], self.heaps_of(place)].concat()));
            }
            let alike = &mut self.places[usize::from(class)];
            meter.spend((2 * order + COMPARING_WORK * alike.len()) as Work)?;
            if !alike.iter().any(|&other| self.summaries[other].wins_beside.is_subset(&wins_beside))
            {
                self.memory
                    .resize((self.summaries.len() * (BYTES_A_SUMMARY + order / 8)) as u64)?;
                alike.push(self.summaries.len());
                self.summaries.push(Summary { class, wins_beside, made_from: Some((place, heap)) });
            } else if place == 0 {
                // An earlier sum has the heap's class and no more moves, so it stands for the heap in any sum.
                break;
            }
            place += 1;
        }
        Ok(None)
    }

    fn heaps_of(&self, mut place: usize) -> Vec<usize> {
        let mut heaps = Vec::new();
        while let Some((earlier, heap)) = self.summaries[place].made_from {
            heaps.push(heap);
            place = earlier;
        }
        heaps
    }

    /// Whether the rest of the tests hold too, and the monoid is the least that would pass them.
    pub(super) fn has_quotient(&self) -> bool {
        let monoid = &self.monoid;
        let moves_between_losses = (self.classes.iter().zip(&self.wins_beside))
            .any(|(&class, wins_beside)| monoid.losing_beside(class).meets(wins_beside));
        let is_of_some_sum =
            |class| class == IDENTITY || !self.places[usize::from(class)].is_empty();
        // Two classes are alike if the same classes make losses with them.
        let unlike: HashSet<&ClassSet> =
            monoid.classes().map(|class| monoid.losing_beside(class)).collect();
        !monoid.is_loss(IDENTITY)
            && !moves_between_losses
            && monoid.classes().all(is_of_some_sum)
            && unlike.len() == monoid.order()
    }
}
